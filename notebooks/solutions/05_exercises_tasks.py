"""Sheet 5: mini-batches and momentum."""

import numpy as np
from numpy.random import Generator

from helpers.numerics import surface
from helpers.numerics.inputs import Floats
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import flipped_sign, missing_1_over_m
from regression_course.tasks.random_data import between, descent_problem, design, numbers

DESCENDERS = ["stochastic_descent", "SGDRegressor"]


@task(
    make_inputs=design,
    section=(5, "Why batch descent is slow"),
    hints=[
        "Compare the largest curvature of H with the smallest.",
        Worked(
            "H has the rows (1, 0) and (0, 4), so its eigenvalues are 1 and 4. Their ratio is 4/1.",
            [[1, -2], [1, 2]],
        ),
        "Compute H as on sheet 4, and find its eigenvalues. Divide the largest by the smallest.",
    ],
    ready_made=["condition_number", "cond"],
    mistakes=[
        Mistake(
            "the fraction upside down",
            "A condition number is never below 1.",
            from_result=lambda right: 1 / right,
        ),
        Mistake(
            "the condition number of A",
            "The curvatures are the eigenvalues of H. Your result is the square root of their "
            "ratio.",
            from_result=np.sqrt,
        ),
        Mistake(
            "a difference for a ratio",
            "You subtracted the two curvatures. The condition number says how many times "
            "larger one is than the other.",
            lambda A: np.ptp(np.linalg.eigvalsh(A.T @ A / len(A))),
        ),
    ],
)
def bowl_condition(A: Floats) -> float:
    return surface.condition_number(A[:, 1:])


def _gradient(A: Floats, y: Floats, theta: Floats) -> Floats:
    return A.T @ (A @ theta - y) / len(y)


def _pass(
    A: Floats, y: Floats, theta: Floats, rate: float, size: int, divisor: float | None = None
) -> Floats:
    for rows in np.split(np.arange(len(y)), range(size, len(y), size)):
        share = len(rows) / (divisor or len(rows))
        theta = theta - rate * share * _gradient(A[rows], y[rows], theta)
    return theta


def _pass_problem(generator: Generator, rows: int) -> Inputs:
    A, y, rate, _ = descent_problem(generator, rows)
    return A, y, numbers(generator, A.shape[1]), rate, between(generator, 2, 2 + rows // 4)


@task(
    make_inputs=_pass_problem,
    section=(5, "A gradient from a few rows"),
    hints=[
        "Take the first batch of rows, and make one step with its gradient. Then do the "
        "same with the next batch.",
        Worked(
            "The first batch has the errors (−2, −6), with mean −4, so θ moves to 2. The last "
            "batch has one error, −6, so θ increases by 3.",
            [[1], [1], [1]],
            [2, 6, 8],
            [0],
            0.5,
            2,
        ),
        "Loop over the positions at which the batches start. For each, take the same rows "
        "from A and from y. Compute the gradient of those rows, dividing by their "
        "number, and update θ.",
    ],
    ready_made=DESCENDERS,
    mistakes=[
        Mistake(
            "a flipped sign",
            "Your steps make the loss larger. Move in the direction opposite to the gradient.",
            with_inputs=lambda A, y, theta, rate, size: (A, y, theta, -rate, size),
        ),
        Mistake(
            "a factor of 2",
            "Your steps follow the gradient of the MSE. J is half of the MSE.",
            with_inputs=lambda A, y, theta, rate, size: (A, y, theta, 2 * rate, size),
        ),
        Mistake(
            "only the first batch used",
            "Your result is what one step on the first batch gives. A pass takes a step for every"
            " batch, each from the θ that the last step reached.",
            with_inputs=lambda A, y, theta, rate, size: (A[:size], y[:size], theta, rate, size),
        ),
        missing_1_over_m(
            from_inputs=lambda A, y, theta, rate, size: _pass(A, y, theta, rate, size, 1)
        ),
        Mistake(
            "dividing by all the rows",
            "A batch's gradient is an average over that batch.",
            lambda A, y, theta, rate, size: _pass(A, y, theta, rate, size, len(y)),
        ),
        Mistake(
            "the last batch treated as full",
            "The last batch may have fewer rows. Divide by the number of rows that it really has.",
            lambda A, y, theta, rate, size: _pass(A, y, theta, rate, size, size),
        ),
        Mistake(
            "the last batch dropped",
            "A pass uses every row, even if the last batch is short.",
            lambda A, y, theta, rate, size: _pass(A, y[: len(y) // size * size], theta, rate, size),
        ),
    ],
)
def one_pass(A: Floats, y: Floats, theta: Floats, learning_rate: float, batch_size: int) -> Floats:
    return _pass(A, y, theta, learning_rate, batch_size)


def _heavy_ball(
    A: Floats, y: Floats, rate: float, steps: int, beta: float, ahead: float = 0.0
) -> Floats:
    before = theta = np.zeros(A.shape[1])
    for _ in range(steps):
        coast = beta * (theta - before)
        before, theta = theta, theta + coast - rate * _gradient(A, y, theta + ahead * coast)
    return theta


@task(
    make_inputs=lambda generator, rows: (
        *descent_problem(generator, rows),
        int(generator.integers(6, 10)) / 10,
    ),
    section=(5, "Momentum"),
    hints=[
        "Keep a velocity between steps. Update it first, and then add it to θ.",
        Worked(
            "The first gradient is −4, so the velocity is 1, and θ is 1. The second gradient "
            "is −3, so the velocity is 0.5 × 1 + 0.75 = 1.25.",
            [[1]],
            [4],
            0.25,
            2,
            0.5,
        ),
        "Make two separate arrays of zeros before the loop. In each step, multiply the "
        "velocity by the momentum, and subtract the rate times the gradient. Then add "
        "this new velocity to θ.",
    ],
    ready_made=DESCENDERS,
    mistakes=[
        Mistake(
            "no momentum",
            "Your result is that of plain descent. With momentum, each step keeps a share of the "
            "velocity of the step before it.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, rate, steps, 0.0),
        ),
        Mistake(
            "a flipped sign",
            "Your θ moves uphill. It should move against the gradient.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, -rate, steps, beta),
        ),
        missing_1_over_m(
            with_inputs=lambda A, y, rate, steps, beta: (A, y, rate * len(y), steps, beta)
        ),
        Mistake(
            "a factor of 2",
            "Your steps follow the gradient of the MSE. J is half of the MSE.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, 2 * rate, steps, beta),
        ),
        Mistake(
            "one step too few",
            "Your result is what one step fewer gives. The very first step must already move θ.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, rate, steps - 1, beta),
        ),
        Mistake(
            "the gradient scaled by 1 − β",
            "You multiply the gradient by 1 − β. Some libraries do that, but the lesson's "
            "rule does not.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, rate * (1 - beta), steps, beta),
        ),
        Mistake(
            "the gradient computed after moving by βv",
            "That is a different method, called Nesterov's. The lesson's rule computes the "
            "gradient at the current θ, before θ moves.",
            lambda A, y, rate, steps, beta: _heavy_ball(A, y, rate, steps, beta, ahead=1),
        ),
    ],
)
def momentum_descend(
    A: Floats, y: Floats, learning_rate: float, steps: int, momentum: float
) -> Floats:
    return _heavy_ball(A, y, learning_rate, steps, momentum)


def _validation_curve(generator: Generator, rows: int) -> Inputs:
    """New lows that come soon, at the very end of the patience, or just too late."""
    patience = between(generator, 1 if rows > 5 else 2, 4)
    waits = [between(generator, 1, patience) for _ in range(between(generator, 0, 1 + rows // 6))]
    waits += [patience] * between(generator, 0, 2)
    if rows == 5:
        waits = []  # the very first entry stays the best
    waits += [patience + 1] * (rows != 7)
    curve = [2.0 * len(waits) + between(generator, 1, 9) / 10]
    for wait in waits:
        best = min(curve)
        # Some of these tie with the best, which is not a new low.
        curve += (best + generator.integers(0, 6, wait - 1) / 10).tolist()
        curve.append(best - between(generator, 1, 19) / 10)
    curve += [min(curve)] * between(generator, 0, 1)
    return np.round(curve, 1), patience


@task(
    make_inputs=_validation_curve,
    section=(5, "When to stop"),
    hints=[
        "Read the entries in order. Remember the best pass so far, and how many passes "
        "have followed it.",
        Worked(
            "6 is not lower than 5, so we have waited one pass. 3 is a new best, so the count "
            "starts again. The next two entries are not lower, so we stop, and never read "
            "the 1.",
            [5, 6, 3, 4, 4, 1],
            2,
        ),
        "Store the best position, and count the passes since then. A lower entry sets the "
        "count to zero, and any other entry increases it. Leave the loop when the count "
        "reaches the patience, and return after the loop.",
    ],
    mistakes=[
        Mistake(
            "looking into the future",
            "You return the lowest entry of the whole array. Training stops before it reaches "
            "that entry.",
            lambda curve, patience: np.argmin(curve),
        ),
        Mistake(
            "stopping too soon",
            "Your results are those for a patience that is smaller by 1. A new best on the last "
            "pass of your patience still counts.",
            with_inputs=lambda curve, patience: (curve, patience - 1),
        ),
        Mistake(
            "the pass where training stopped",
            "Return the best pass, whose weights you would keep.",
            lambda curve, patience: min(early_stop(curve, patience) + patience, len(curve) - 1),
        ),
        Mistake(
            "counting from 1",
            "Each of your positions is too large by 1. Positions count from 0 here.",
            from_result=lambda right: right + 1,
        ),
    ],
)
def early_stop(validation_mse: Floats, patience: int) -> int:
    bests = [int(np.argmin(validation_mse[: now + 1])) for now in range(len(validation_mse))]
    return next((best for now, best in enumerate(bests) if now - best >= patience), bests[-1])


def _simulated_for(steps: int) -> Mistake:
    return Mistake(
        "a simulation stopped too early",
        "The velocity is still growing. It must be within 0.1% of the terminal velocity, "
        "which can take a hundred steps.",
        lambda slope, rate, beta: terminal_velocity(slope, rate, beta) * (1 - beta**steps),
    )


@task(
    make_inputs=lambda generator, rows: (
        float(generator.choice([-4, -2.5, 3, 6])),
        between(generator, 2, 40) / 100,
        0.9 if rows == 5 else between(generator, 3, 8) / 10,
    ),
    tolerance=1e-3,  # a simulation only approaches the answer
    section=(5, "Momentum"),
    hints=[
        "At the terminal velocity, the rule gives a new velocity that equals the old one. "
        "If you use a loop, you must get within 0.1% of that value: a hundred steps are "
        "enough.",
        Worked(
            "Each step halves the velocity and subtracts 1. So the velocities are −1, −1.5, "
            "−1.75, and so on. Only −2 would not change.",
            4,
            0.25,
            0.5,
        ),
        "Write the momentum rule with the same v on both sides. Collect the terms with v on "
        "one side, and divide.",
    ],
    mistakes=[
        flipped_sign("θ moves downhill, so the velocity and the gradient have opposite signs."),
        Mistake(
            "no momentum",
            "That is the velocity after the first step. Each later step also keeps a fraction "
            "of the previous velocity.",
            lambda slope, rate, beta: -rate * slope,
        ),
        Mistake(
            "only one earlier step kept",
            "You include only one earlier step. The velocity contains a part of every earlier "
            "step.",
            lambda slope, rate, beta: -rate * slope * (1 + beta),
        ),
        *[_simulated_for(steps) for steps in (5, 10, 15, 20, 25, 30, 40, 50)],
    ],
)
def terminal_velocity(slope: float, learning_rate: float, momentum: float) -> float:
    return float(np.sum(-learning_rate * slope * momentum ** np.arange(1000)))


question(
    "read_a_noise_floor",
    section=(5, "The noise floor"),
    right="a",
    because="The gap has reached the noise floor. A smaller rate gives a lower noise floor.",
    wrong={
        "b": (
            "a noise floor taken for slow progress",
            "Is the gap still falling in the last 20 passes?",
        ),
        "c": (
            "noise taken for being stuck",
            "With longer steps, the noise in each gradient moves θ further.",
        ),
        "d": ("more steps taken for more accuracy", "A smaller batch gives a noisier gradient."),
    },
)

question(
    "fair_comparison",
    section=(5, "A gradient from a few rows"),
    right="c",
    because="Batch descent has used 400,000 rows, and the other method only 100. Compare them "
    "after the same number of passes.",
    wrong={
        "a": ("comparing per step", "How many rows does each method read in one step?"),
        "b": (
            "exactness taken for efficiency",
            "How much more calculation does an exact gradient need?",
        ),
        "d": (
            "a rule in place of a measurement",
            "That depends on the data and on the accuracy that you need.",
        ),
    },
)

question(
    "read_a_condition_number",
    section=(5, "Why batch descent is slow"),
    right="b",
    because="If one such feature's weight rises and the other's falls, the loss hardly "
    "changes. So the smallest curvature is very small.",
    wrong={
        "a": ("a cause that standardising has removed", "Standardised features have no units."),
        "c": (
            "the target blamed for the bowl's shape",
            "The Hessian is AᵀA/m. Does y appear in it?",
        ),
        "d": (
            "the rate blamed for the bowl's shape",
            "The condition number depends only on the features. The rate does not change it.",
        ),
    },
)
