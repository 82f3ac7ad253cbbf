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
        "Form H as on sheet 4, and find its eigenvalues. Divide the largest by the smallest.",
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
            "The bowl's curvatures belong to H, not to A.",
            from_result=np.sqrt,
        ),
        Mistake(
            "a difference for a ratio",
            "Ask how many times steeper the bowl is.",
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
        "Slice off a batch, take one step on its gradient alone, and go on to the next.",
        Worked(
            "The first batch has the errors (−2, −6), with mean −4, so θ moves to 2. The last "
            "has one error, −6, so θ moves on by 3.",
            [[1], [1], [1]],
            [2, 6, 8],
            [0],
            0.5,
            2,
        ),
        "Let a start go up in steps of the batch size. Slice A and y alike from there. Step "
        "on that slice's gradient, dividing by its own length.",
    ],
    ready_made=DESCENDERS,
    mistakes=[
        Mistake(
            "a flipped sign",
            "You are climbing. Step against the gradient.",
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
            "The last batch may be short. Average over the rows that it really has.",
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
            "The gradient is −4, so the velocity is 1, and θ is 1. Then it is −3, so the "
            "velocity is 0.5 × 1 + 0.75 = 1.25.",
            [[1]],
            [4],
            0.25,
            2,
            0.5,
        ),
        "Make two separate arrays of zeros before the loop. In each step, shrink the velocity "
        "by the momentum, subtract the rate times the gradient, and add the result to θ.",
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
            "Some libraries do that, but the lesson's rule does not.",
            with_inputs=lambda A, y, rate, steps, beta: (A, y, rate * (1 - beta), steps, beta),
        ),
        Mistake(
            "the gradient taken after coasting",
            "That is Nesterov's method. The heavy ball looks at the slope where it stands.",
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
        "Walk along the curve, keeping the best pass so far and how long ago it was.",
        Worked(
            "6 is one failure. 3 is a new best, so the count starts again. Then come two "
            "failures, and we never see the 1.",
            [5, 6, 3, 4, 4, 1],
            2,
        ),
        "Keep the best position and a count of failures. A new best resets the count; "
        "anything else adds to it. Leave the loop when it reaches the patience, and return "
        "after the loop.",
    ],
    mistakes=[
        Mistake(
            "looking into the future",
            "Training would have stopped before it ever saw that value.",
            lambda curve, patience: np.argmin(curve),
        ),
        Mistake(
            "giving up too soon",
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
        "The velocity is still growing. It must be within 0.1% of where it settles, which can "
        "take a hundred steps.",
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
        "Once the velocity has settled, the rule's new value equals its old one. If you "
        "simulate, go on until you are within 0.1% of that: a hundred steps are enough.",
        Worked(
            "Each step halves the velocity and subtracts 1. So it goes −1, −1.5, −1.75, and "
            "only −2 would stay as it is.",
            4,
            0.25,
            0.5,
        ),
        "Write the momentum rule with the same v on both sides. Collect the terms with v on "
        "one side, and divide.",
    ],
    mistakes=[
        flipped_sign("The ball rolls downhill, against the gradient."),
        Mistake(
            "no momentum",
            "That is the very first step. Later ones inherit from it.",
            lambda slope, rate, beta: -rate * slope,
        ),
        Mistake(
            "only one earlier step kept",
            "The step before that one lives on too, and so on back to the start.",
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
    because="This is the noise floor, which is roughly proportional to the rate.",
    wrong={
        "b": ("a noise floor taken for slow progress", "Is there any trend in the last 20 passes?"),
        "c": ("noise taken for being stuck", "Longer steps make each batch's error larger."),
        "d": ("more steps taken for more accuracy", "A smaller batch gives a noisier gradient."),
    },
)

question(
    "fair_comparison",
    section=(5, "A gradient from a few rows"),
    right="c",
    because="One has read 400,000 rows and the other 100. Compare per pass.",
    wrong={
        "a": ("comparing per step", "How many rows does each method read in one step?"),
        "b": ("exactness taken for efficiency", "An exact gradient has a cost. How large is it?"),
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
    because="Weight can be traded between such features at almost no cost, which makes a nearly "
    "flat direction.",
    wrong={
        "a": ("a cause that standardising has removed", "Standardised features have no units."),
        "c": (
            "the target blamed for the bowl's shape",
            "The Hessian is AᵀA/m. Does y appear in it?",
        ),
        "d": (
            "the rate blamed for the bowl's shape",
            "The condition number belongs to the data, before any step is taken.",
        ),
    },
)
