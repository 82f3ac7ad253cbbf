"""Lesson 3: gradient descent."""

from random import Random

import numpy as np

from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (
        sorted(r.sample(range(1, 5), 2)),
        r.sample(range(1, 13), 2),
        r.randint(1, 3),
        r.choice([0.05, 0.1, 0.2]),
    ),
    ask="The model is ŷ = θx, and J = MSE/2. Two rows have x = {x} and y = {y}. Take one step of "
    "descent from θ = {theta}, with α = {rate}. What is the new θ?",
    working="The errors ŷ − y are {errors}. Multiply each by its x, and take the mean: the "
    "gradient is {gradient}. Then θ = {theta} − {rate} × {gradient} = {answer}.",
    mistakes=[
        Mistake(
            "a step uphill",
            "Move in the direction opposite to the gradient.",
            lambda theta, rate, gradient: theta + rate * gradient,
        ),
        Mistake(
            "a gradient twice too large",
            "Divide by m. The half in J cancels the square's factor of two.",
            lambda theta, rate, gradient: theta - 2 * rate * gradient,
        ),
        Mistake(
            "errors not multiplied by x",
            "By the chain rule, each error is multiplied by its row's x.",
            lambda theta, rate, errors: theta - rate * errors.mean(),
        ),
    ],
    minutes=5,
    points=2,
)
def one_step_of_descent(x: list[int], y: list[int], theta: int, rate: float) -> float:
    errors = theta * np.array(x) - y
    gradient = errors @ x / 2
    return float(theta - rate * gradient)


@drill(
    draw=lambda r: (
        r.randint(20, 40),
        r.choice([4, 16, 25, 64]),
        r.randint(20, 40),
        r.choice([9, 36, 100]),
        r.randint(10, 50),
    ),
    ask="On the training rows, a feature has the mean {mean} and the variance {variance}. On the "
    "test rows, these are {test_mean} and {test_variance}. A test row has the value {x}. What "
    "is its standardised value?",
    working="Use only the training rows. Their standard deviation is √{variance} = "
    "{deviation}, so z = ({x} − {mean}) / {deviation} = {answer}.",
    mistakes=[
        Mistake(
            "the test rows' statistics",
            "The weights were trained with the mean and standard deviation of the training rows.",
            lambda x, test_mean, test_variance: (x - test_mean) / test_variance**0.5,
        ),
        Mistake(
            "the variance for the deviation",
            "The standard deviation is the square root of the variance.",
            lambda x, mean, variance: (x - mean) / variance,
        ),
        Mistake("no centring", "Subtract the mean first.", lambda x, deviation: x / deviation),
    ],
    minutes=2,
)
def standardise_a_test_value(
    mean: int, variance: int, test_mean: int, test_variance: int, x: int
) -> float:
    deviation = float(variance**0.5)
    return (x - mean) / deviation


def _nudges(random: Random) -> Inputs:
    theta, h, loss = (
        random.randint(1, 5),
        random.choice([0.01, 0.05, 0.1]),
        random.randint(20, 80) / 10,
    )
    change = h * random.choice([-8, -6, -5, -3, -2, 2, 3, 4, 7])
    return tuple(
        round(n, 3) for n in (theta, h, theta - h, theta + h, loss - change, loss + change)
    )


@drill(
    draw=_nudges,
    ask="To check a gradient at θ = {theta}, you change θ a little in both directions: "
    "J({below}) = {down} and J({above}) = {up}. What should the gradient be?",
    working="J changes by {up} − {down} = {rise}, while θ moves by twice {h}. The derivative "
    "is {rise} / {run} = {answer}.",
    mistakes=[
        Mistake(
            "half the distance",
            "θ was changed in both directions, so the distance between the two points is twice "
            "the change.",
            from_result=lambda slope: 2 * slope,
        ),
        Mistake(
            "the sign reversed",
            "Subtract the loss at the smaller θ from the loss at the larger θ.",
            from_result=lambda slope: -slope,
        ),
        Mistake(
            "a change for a derivative",
            "Divide the change in J by the change in θ.",
            lambda rise: rise,
        ),
    ],
    minutes=2,
)
def gradient_by_nudging(
    theta: int, h: float, below: float, above: float, down: float, up: float
) -> float:
    rise, run = up - down, 2 * h
    return rise / run


LINES = [
    "theta = np.zeros(A.shape[1])",
    "y_pred = A @ theta",
    "errors = y_pred - y",
    "gradient = A.T @ errors / len(y)",
    "theta = theta - rate * gradient",
]
FAULTS = [
    (1, "y_pred = A @ theta + 1"),
    (1, "y_pred = A * theta"),
    (2, "errors = y - y_pred"),
    (2, "errors = (y_pred - y) ** 2"),
    (2, "errors = np.abs(y_pred - y)"),
    (3, "gradient = A @ errors / len(y)"),
    (3, "gradient = errors.mean()"),
    (3, "gradient = A.T @ y / len(y)"),
    (4, "theta = theta + rate * gradient"),
    (4, "theta = -rate * gradient"),
    (4, "theta = rate * (theta - gradient)"),
]


def _faulty_loop(random: Random) -> Inputs:
    line, fault = random.choice(FAULTS)
    body = [f"    {fault if n == line else LINES[n]}  # {n}" for n in range(1, 5)]
    rate, steps = (
        random.choice([0.05, 0.1, 0.2, 0.25, 0.3]),
        random.choice([400, 500, 800, 1000, 2000]),
    )
    return (
        "\n".join([f"rate = {rate}", LINES[0], f"for step in range({steps}):", *body]),
        line,
        LINES[line],
    )


@drill(
    draw=_faulty_loop,
    ask="This loop should find the least-squares θ. `A` holds a column of ones and "
    "standardised features, and the rate is safe. Which is the first line that differs "
    "from the lesson's formulas, ŷ = Aθ, ∇J = Aᵀ(ŷ − y)/m and θ ← θ − α∇J?\n\n```\n{code}\n"
    "```",
    options=["Line 1", "Line 2", "Line 3", "Line 4"],
    shuffle=False,
    hint="Compare each line with its formula. Check the signs, and the shapes of the arrays.",
    working="Line {line} should read `{mended}`.",
)
def the_faulty_line(code: str, line: int, mended: str) -> int:
    return line - 1


@drill(
    draw=lambda r: tuple(r.choice([-1, 1]) * r.randint(1, 9) for _each in range(4)),
    ask="At θ₀ = {theta_0} and θ₁ = {theta_1}, the gradient of the loss is ({first}, {second}). "
    "What does a small step of descent do?",
    options=["Both rise.", "θ₀ rises, and θ₁ falls.", "θ₀ falls, and θ₁ rises.", "Both fall."],
    mistakes=[
        Mistake(
            "a step uphill",
            "Move in the direction opposite to the gradient.",
            from_result=lambda option: 3 - option,
        ),
        Mistake(
            "a step towards zero",
            "The gradient decides, and not the sign of θ.",
            lambda theta_0, theta_1: 2 * (theta_0 > 0) + (theta_1 > 0),
        ),
    ],
    hint="Each parameter follows its own entry of the gradient.",
    working="Each parameter changes by −α times its own entry of the gradient, here {first} and "
    "{second}. So it rises where that entry is negative, and falls where it is positive.",
    minutes=2,
)
def which_way_each_weight_moves(theta_0: int, theta_1: int, first: int, second: int) -> int:
    return 2 * (first > 0) + (second > 0)
