"""Lesson 3: gradient descent."""

import math
from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


def _point_and_gradient(random: Random) -> Inputs | None:
    theta_0, theta_1, first, second = (
        random.choice([-1, 1]) * random.randint(1, 9) for _each in range(4)
    )
    # Someone who always steps towards zero must not earn the point on some papers.
    is_towards_zero = theta_0 * first > 0 and theta_1 * second > 0
    return None if is_towards_zero else (theta_0, theta_1, first, second)


@drill(
    draw=_point_and_gradient,
    ask="At θ₀ = {theta_0} and θ₁ = {theta_1}, the gradient of the loss is ({first}, {second}). "
    "What does a small step of descent do?",
    options=[
        "θ₀ rises, and θ₁ rises.",
        "θ₀ rises, and θ₁ falls.",
        "θ₀ falls, and θ₁ rises.",
        "θ₀ falls, and θ₁ falls.",
    ],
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


def _two_rows(random: Random) -> Inputs | None:
    x, y = sorted(random.sample(range(2, 6), 2)), sorted(random.sample(range(1, 16), 2))
    theta, rate = random.randint(2, 3), random.choice([0.02, 0.04, 0.06])
    errors = theta * np.array(x) - y
    return (x, y, theta, rate) if errors.all() else None


@drill(
    draw=_two_rows,
    ask="The model is ŷ = θx, and J = MSE/2. Take one step of descent on these two rows, from "
    "θ = {theta} and with α = {rate}. What is the new θ?\n\n"
    "| x | y |\n|--:|--:|\n| {x[0]} | {y[0]} |\n| {x[1]} | {y[1]} |",
    working="The errors ŷ − y are {errors}. Multiply each by its x, and take the mean: the "
    "gradient is {gradient}. Then θ = {theta} − {rate} × {gradient} = {answer}.",
    rubric=[
        "1 point: finds the gradient, {gradient}.",
        "1 point: subtracts {rate} times the gradient from {theta}, even if the gradient was "
        "wrong.",
    ],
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
    decimals=2,
    minutes=5,
)
def one_step_of_descent(x: list[int], y: list[int], theta: int, rate: float) -> float:
    errors = theta * np.array(x) - y
    gradient = errors @ x / 2
    return float(theta - rate * gradient)


def _two_summaries(random: Random) -> Inputs | None:
    mean, deviation = random.randint(30, 50), random.choice([4, 5, 10])
    test_mean = mean + random.choice([-3, -2, 2, 3])
    test_deviation = deviation + random.choice([-1, 1])
    x = mean + random.choice([-1, 1]) * random.randint(3, 2 * deviation)
    return (mean, deviation, test_mean, test_deviation, x) if (x - mean) % deviation else None


@drill(
    draw=_two_summaries,
    ask="The table describes one feature. A test row has the value {x}. What is its "
    "standardised value?\n\n| Rows | Mean | Standard deviation |\n|---|--:|--:|\n"
    "| Training | {mean} | {deviation} |\n| Test | {test_mean} | {test_deviation} |",
    working="Use the mean and the standard deviation of the training rows: "
    "z = ({x} − {mean}) / {deviation} = {answer}.",
    mistakes=[
        Mistake(
            "the test rows' statistics",
            "The weights were trained with the mean and standard deviation of the training rows.",
            lambda x, test_mean, test_deviation: (x - test_mean) / test_deviation,
        ),
        Mistake("no scaling", "Divide by the standard deviation too.", lambda x, mean: x - mean),
        Mistake("no centring", "Subtract the mean first.", lambda x, deviation: x / deviation),
    ],
    decimals=2,
    minutes=2,
)
def standardise_a_test_value(
    mean: int, deviation: int, test_mean: int, test_deviation: int, x: int
) -> float:
    return (x - mean) / deviation


def _two_results(random: Random) -> Inputs:
    low = random.randint(20, 70)
    mses = [low / 10, (low + random.randint(5, 20)) / 10]
    short, long = sorted(n / 10 for n in random.sample(range(3, 16), 2))
    lengths = random.choices([(0, long), (short, long), (short, 0)], [2, 1, 1])[0]
    order = random.sample([0, 1], 2)
    return [mses[run] for run in order], [lengths[run] for run in order]


@drill(
    draw=_two_results,
    ask="A report shows where two runs of descent ended. Both trained the same linear model on "
    "the same rows, with J = MSE/2, but they started at different points. What can you "
    "conclude?\n\n| Run | Training MSE | Length of the gradient |\n|---|--:|--:|\n"
    "| 1 | {mses[0]} | {lengths[0]} |\n| 2 | {mses[1]} | {lengths[1]} |",
    options=[
        "Run 1 reached a minimum, and run 2 did not.",
        "Run 2 reached a minimum, and run 1 did not.",
        "Neither of the two runs reached a minimum.",
        "The numbers in the table cannot all be right.",
    ],
    shuffle=False,
    hint="What is the gradient at a minimum? Can this loss have a minimum that is not its "
    "lowest point?",
    working="The gradient is zero only at a minimum. This loss is convex, so no other point has "
    "a lower MSE than a minimum. {finding}",
    minutes=2,
)
def where_two_runs_ended(mses: list[float], lengths: list[float]) -> int:
    if all(lengths):
        finding = N_("Here neither gradient is zero, so both runs can still improve.")
        return 2
    run = lengths.index(0) + 1
    if mses[run - 1] > min(mses):
        finding = N_("Here run {run} has a zero gradient and the higher MSE, which is impossible.")
        return 3
    finding = N_("Here only run {run} has a zero gradient, and it also has the lower MSE.")
    return run - 1


def _nudges(random: Random) -> Inputs:
    theta, h = random.randint(1, 5), random.choice([0.01, 0.02, 0.05])
    loss = random.randint(20, 80) / 10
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
    decimals=1,
    minutes=2,
)
def gradient_by_nudging(
    theta: int, h: float, below: float, above: float, down: float, up: float
) -> float:
    rise, run = up - down, 2 * h
    return rise / run


def _two_features(random: Random) -> Inputs:
    deviations = random.choice(
        [
            [random.randint(90, 110) / 100 for _each in range(2)],
            random.sample([random.randint(20, 90), random.randint(2, 9) / 100], 2),
        ]
    )
    means = [round(deviation * random.randint(6, 12), 1) for deviation in deviations]
    return random.choice([means, [0, 0]]), deviations


@drill(
    draw=_two_features,
    ask="A model has an intercept and these two features, whose correlation is 0. You want its "
    "loss to be about equally steep in every direction. What is the least that you must do to "
    "the features?\n\n| Feature | Mean | Standard deviation |\n|---|--:|--:|\n"
    "| x₁ | {means[0]} | {deviations[0]} |\n| x₂ | {means[1]} | {deviations[1]} |",
    options=[
        "Neither centre nor scale them.",
        "Centre them, but do not scale them.",
        "Scale them, but do not centre them.",
        "Both centre and scale them.",
    ],
    shuffle=False,
    hint="A narrow valley has two possible causes. Look at the means, and then at the standard "
    "deviations.",
    working="{on_means} {on_deviations}",
    minutes=2,
)
def what_two_features_need(means: list[float], deviations: list[float]) -> int:
    must_centre, must_scale = any(means), max(deviations) > 2 * min(deviations)
    on_means = (
        N_("The means are large compared with the standard deviations, so centring is needed.")
        if must_centre
        else N_("The means are already 0, so centring would change nothing.")
    )
    on_deviations = (
        N_("The standard deviations are very different, so scaling is needed.")
        if must_scale
        else N_("The standard deviations are already near 1, so scaling would change little.")
    )
    return must_centre + 2 * must_scale


# The loop calls functions for the gradient and the step, since other questions ask for their
# formulas. Each numbered line is given first as it should be, and then with its faults.
LOOP = """\
theta = {0}  # 1
for step in range({steps}):
    grad = {1}  # 2
    if {2}:  # 3
        break
    theta = {3}  # 4"""
LINES = [
    ["np.zeros(A.shape[1])", "np.zeros(A.shape[0])", "np.zeros(len(A))"],
    ["gradient(A, y, theta)", "gradient(A, A @ theta, theta)", "gradient(A[:1], y[:1], theta)"],
    ["np.linalg.norm(grad) < 1e-6", "np.linalg.norm(grad) > 1e-6", "np.mean(grad) < 1e-6"],
    ["move(theta, grad)", "move(grad, theta)", "move(theta, theta)"],
]
REASONS = [
    N_("θ needs one entry for each column of `A`, and not one for each row."),
    N_("The gradient must compare the predictions with the targets `y`, on all the rows."),
    N_("The loop must stop only when the length of the gradient is small."),
    N_("The step must start from the current θ, and use the gradient."),
]


def _faulty_loop(random: Random) -> Inputs:
    faulty = random.randrange(4)
    lines = [random.choice(each[1:]) if n == faulty else each[0] for n, each in enumerate(LINES)]
    code = LOOP.format(*lines, steps=random.choice([1000, 2000, 5000]))
    return 50 * random.randint(2, 10), random.randint(3, 6), code, faulty + 1


@drill(
    draw=_faulty_loop,
    ask="This code should run batch gradient descent until the length of the gradient is below "
    "1e-6. The matrix `A` has {rows} rows and {columns} columns, and `y` holds the targets. The "
    "function `gradient(A, y, theta)` returns the gradient, and `move(theta, grad)` returns θ "
    "after one step at a safe learning rate. Both functions are correct. Which numbered line is "
    "wrong?\n\n```\n{code}\n```",
    options=["Line 1", "Line 2", "Line 3", "Line 4"],
    shuffle=False,
    hint="Check the shape of θ, the arguments of each function, and the rule for stopping.",
    working="{reason} So line {line} should use `{mended}`.",
)
def the_faulty_line(rows: int, columns: int, code: str, line: int) -> int:
    mended, reason = LINES[line - 1][0], REASONS[line - 1]
    return line - 1


@drill(
    draw=lambda r: (
        r.choice([60, 70, 80, 90]),
        r.choice([20, 25]),
        50 * r.randint(3, 9),
        r.choice([4, 6, 8, 12, 15]),
    ),
    ask="A model predicts an apartment's monthly rent in euros from standardised features. Before "
    "standardising, area had the mean {mean} m² and the standard deviation {deviation} m². The "
    "weight of the standardised area is {weight}. By how many euros does the prediction rise if "
    "the area grows by {extra} m², and the other features stay the same?",
    working="The weight is the effect of one standard deviation. The area grows by {extra} / "
    "{deviation} = {share} standard deviations, so the prediction rises by {weight} × {share} = "
    "{answer} euros.",
    mistakes=[
        Mistake(
            "a weight read in the original unit",
            "The weight is the effect of one standard deviation, and not of one square metre.",
            lambda weight, extra: weight * extra,
        ),
        Mistake(
            "the mean subtracted from a change",
            "The mean is subtracted from both the old and the new area, so it cancels.",
            lambda weight, extra, mean, deviation: weight * (extra - mean) / deviation,
        ),
    ],
    decimals=1,
)
def effect_of_a_standardised_weight(mean: int, deviation: int, weight: int, extra: int) -> float:
    share = extra / deviation
    return weight * share


@drill(
    draw=lambda r: (
        r.randint(21, 89) / 10,
        *r.sample([r.randint(2, 9), -r.randint(2, 9)], 2),
        *r.sample([0.01, 0.02, 0.03], 2),
    ),
    ask="At the current θ, the loss is {loss} and its gradient is ({first}, {second}). You add "
    "{up} to θ₀, and subtract {down} from θ₁. Use the gradient to estimate the new loss.",
    working="Multiply each partial derivative by the change in its parameter, and add the "
    "results: {first} × {up} + {second} × (−{down}) = {change}. So the new loss is about "
    "{loss} + {change} = {answer}.",
    mistakes=[
        Mistake(
            "only the change in the loss",
            "Add this change to the old loss.",
            lambda change: change,
        ),
        Mistake(
            "the sign reversed",
            "Where a partial derivative is positive, the loss rises when its parameter rises.",
            lambda loss, change: loss - change,
        ),
        Mistake(
            "a fall taken for a rise",
            "θ₁ falls, so its change is negative.",
            lambda loss, first, second, up, down: loss + first * up + second * down,
        ),
    ],
    decimals=2,
)
def loss_after_a_small_change(
    loss: float, first: int, second: int, up: float, down: float
) -> float:
    change = first * up - second * down
    return loss + change


CHANGES = [
    N_("You now multiply the loss J by {times}."),
    N_("You now use {times} copies of every training row, and J is still MSE/2."),
    N_("You now divide the loss J by {times}."),
]
EFFECTS = [
    N_("The gradient is multiplied by {times} too, so the learning rate must be divided by it."),
    N_("The gradient is a mean over the rows, so copies of all the rows do not change it."),
    N_("The gradient is divided by {times} too, so the learning rate must be multiplied by it."),
]


@drill(
    draw=lambda r: (r.randint(1, 30) / 100, r.choice([2, 4, 5, 10]), r.choice(CHANGES)),
    ask="You ran descent on J = MSE/2 with α = {rate}. {change} Which learning rate gives exactly "
    "the same steps as before?",
    options=["α = {smaller}", "α = {rate}", "α = {larger}"],
    shuffle=False,
    hint="What does this change do to the gradient?",
    working="A step is the same if α times the gradient is the same. {effect} So α = {needed}.",
    minutes=2,
)
def rate_for_the_same_steps(rate: float, times: int, change: str) -> int:
    smaller, larger, case = rate / times, rate * times, CHANGES.index(change)
    effect, needed = EFFECTS[case], [smaller, rate, larger][case]
    return case


def _shrinking_gradients(random: Random) -> Inputs | None:
    tolerance, start = random.choice([0.2, 0.3, 0.4, 0.5]), random.randint(10, 40)
    size = tolerance / 0.8 ** random.randint(0, 2)
    tops = random.sample([sign * size * random.uniform(0.7, 0.9) for sign in (1, -1)], 2)
    first, second = ([round(top * 0.8**row, 2) for row in range(5)] for top in tops)
    lengths = list(map(math.hypot, first, second))
    is_clear = all(abs(length / tolerance - 1) > 0.05 for length in lengths)
    steps = list(range(start, start + 5))
    return (tolerance, steps, first, second) if is_clear and lengths[0] > tolerance else None


@drill(
    draw=_shrinking_gradients,
    ask="A run stops when the length of its gradient is below the tolerance {tolerance}. The "
    "table shows the two entries of the gradient in a run without this rule. At which step "
    "would the rule first be met?\n\n| Step | First entry | Second entry |\n|--:|--:|--:|\n"
    "{table}",
    working="To find a length, square the entries, add them, and take the square root. The "
    "length is {before} at step {earlier}, and {after} at step {answer}.",
    mistakes=[
        Mistake(
            "each entry checked alone",
            "The length depends on both entries, and it is larger than either of them.",
            lambda tolerance, steps, first, second: (
                steps[0] + sum(np.maximum(np.abs(first), np.abs(second)) >= tolerance)
            ),
        ),
        Mistake(
            "the absolute values added",
            "Square the entries, add them, and take the square root.",
            lambda tolerance, steps, first, second: (
                steps[0] + sum(np.abs(first) + np.abs(second) >= tolerance)
            ),
        ),
    ],
    minutes=4,
)
def step_that_meets_the_tolerance(
    tolerance: float, steps: list[int], first: list[float], second: list[float]
) -> int:
    table = "\n".join(f"| {{steps[{n}]}} | {{first[{n}]}} | {{second[{n}]}} |" for n in range(5))
    lengths = np.hypot(first, second)
    row = int(np.argmax(lengths < tolerance))
    earlier, (before, after) = steps[row - 1], lengths[row - 1 : row + 1].round(3)
    return steps[row]
