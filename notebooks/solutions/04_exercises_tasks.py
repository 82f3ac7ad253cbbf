"""Sheet 4: the learning rate."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import missing_1_over_m, times
from regression_course.tasks.random_data import between, features, numbers


def _rate_and_curvature(generator: Generator, rows: int) -> Inputs:
    """The product αλ is never 0, 1 or 2, and is above 1 for even row counts."""
    curvature = 0.25 if rows == 12 else float(generator.choice([2, 4, 5, 8, 10]))
    product = 0.92 if rows == 7 else between(generator, 11, 69) / 100
    return round((product if rows % 2 else 2 - product) / curvature, 6), curvature


@task(
    make_inputs=lambda generator, rows: (
        *_rate_and_curvature(generator, rows),
        between(generator, 1, 7),
    ),
    section=(4, "The limit in one dimension"),
    hints=[
        "Every step multiplies the distance by the same factor.",
        Worked(
            "The factor is 1 − 0.75 × 2 = −0.5. So the distance goes 1, −0.5, 0.25, −0.125.",
            0.75,
            2,
            3,
        ),
        "Calculate the factor from the rate and the curvature. Raise the whole factor to a "
        "power: the number of steps.",
    ],
    mistakes=[
        Mistake(
            "the sign dropped",
            "A negative distance means the other side of the minimum. Keep the sign.",
            from_result=abs,
        ),
        Mistake(
            "one step too few",
            "After one step, the factor has been applied once.",
            with_inputs=lambda rate, curvature, steps: (rate, curvature, steps - 1),
        ),
        Mistake(
            "one step too many",
            "After one step, the factor has been applied once.",
            with_inputs=lambda rate, curvature, steps: (rate, curvature, steps + 1),
        ),
        Mistake(
            "steps of equal length",
            "The steps are not equally long. Each step multiplies the current distance by the "
            "factor.",
            lambda rate, curvature, steps: 1 - steps * rate * curvature,
        ),
    ],
)
def distance_after(learning_rate: float, curvature: float, steps: int) -> float:
    return float(np.prod(np.full(steps, 1 - learning_rate * curvature)))


def curvatures(A: Floats) -> Floats:
    """The eigenvalues of AᵀA/m, largest first."""
    return np.linalg.svdvals(A) ** 2 / len(A)


def _large_or_small_design(generator: Generator, rows: int) -> Inputs:
    """With small features, it is the column of ones that sets the limit."""
    unit = 10 if rows % 2 else 0.5
    return (add_ones(np.round(features(generator, rows) / unit, 2)),)


@task(
    make_inputs=_large_or_small_design,
    section=(4, "The limit in twelve dimensions"),
    hints=[
        "Calculate the Hessian H from A. Each eigenvalue has its own limit. Which eigenvalue "
        "has the smallest limit?",
        Worked(
            "H has the rows (1, 0) and (0, 4), so its eigenvalues are 1 and 4. The limit is 2/4.",
            [[1, -2], [1, 2]],
        ),
        "Form AᵀA, and divide it by the number of rows. Take the largest eigenvalue of that, "
        "and divide 2 by it.",
    ],
    ready_made=["stability_limit"],
    mistakes=[
        missing_1_over_m(with_inputs=lambda A: (A * np.sqrt(len(A)),)),
        times(
            0.5,
            "a factor of 2",
            "At your rate the steps only begin to overshoot. At which rate does the distance "
            "begin to grow?",
        ),
        times(
            2,
            "a factor of ½ in H",
            "H has no factor ½. The ½ in J cancels the 2 from the derivative of the square.",
        ),
        Mistake(
            "the smallest eigenvalue",
            "Your result is 2/λmin. The most curved direction diverges first, so the limit "
            "comes from the largest eigenvalue.",
            lambda A: 2 / curvatures(A)[-1],
        ),
        Mistake(
            "λmax itself",
            "Your result is the largest eigenvalue. A steeper bowl should give a smaller rate.",
            from_result=lambda right: 2 / right,
        ),
        Mistake(
            "the fraction upside down",
            "A steeper bowl should give a smaller rate.",
            from_result=lambda right: 1 / right,
        ),
        Mistake(
            "the largest entry of H",
            "The largest curvature is an eigenvalue of H, which is usually not one of its entries.",
            lambda A: 2 * len(A) / np.max(A.T @ A),
        ),
        Mistake(
            "no intercept",
            "The column of ones is part of H.",
            with_inputs=lambda A: (A[:, 1:],),
        ),
        Mistake(
            "a second column of ones",
            "A has its column of ones already.",
            lambda A: 2 / curvatures(add_ones(A))[0],
        ),
        Mistake(
            "the textbook rate",
            "2/(λmin + λmax) is safe, but it is not the limit.",
            lambda A: 2 / curvatures(A)[[0, -1]].sum(),
        ),
    ],
)
def max_stable_rate(A: Floats) -> float:
    return 2 / curvatures(A)[0]


def _sweep_results(generator: Generator, rows: int) -> Inputs:
    """One run has ended in inf, and one in nan."""
    errors = np.round(numbers(generator, rows) + 3.1, 1)
    errors[-2:] = np.inf, np.nan
    order = generator.permutation(rows) if rows > 4 else np.arange(rows)
    if rows == 7:  # the best comes first or last
        order = np.argsort(errors)[:: generator.choice([1, -1])]
    return np.arange(1, rows + 1)[order] / 100, errors[order]


@task(
    make_inputs=_sweep_results,
    section=(4, "Choose a rate"),
    hints=[
        "Ignore the runs that diverged. Then find the smallest MSE among the other runs.",
        Worked(
            "The last run diverged. Of the others, 0.6 is the smaller MSE, and its rate is 0.1.",
            [0.01, 0.1, 1],
            [0.9, 0.6, np.nan],
        ),
        "In both arrays, keep only the runs with a finite MSE. Find the position of the "
        "smallest MSE, and return the rate at that position.",
    ],
    mistakes=[
        Mistake(
            "only the errors filtered",
            "Your result is what you get if the diverged runs are removed from the MSEs, but "
            "not from the rates. The positions in the two arrays then no longer agree.",
            lambda rates, errors: rates[np.argmin(errors[np.isfinite(errors)])],
        ),
        Mistake(
            "NaN chosen as the minimum",
            "You returned the rate of the run whose MSE is NaN. That run diverged. np.isfinite "
            "is False for such runs.",
            lambda rates, errors: rates[np.argmin(errors)],
        ),
        Mistake(
            "the error instead of the rate",
            "Your result is the MSE of the best run. Return the rate of that run.",
            lambda rates, errors: np.nanmin(errors),
        ),
        Mistake(
            "the position instead of the rate",
            "Your result is the position of the best run. Return the rate of that run.",
            lambda rates, errors: np.nanargmin(errors),
        ),
    ],
)
def choose_rate(learning_rates: Floats, validation_mse: Floats) -> float:
    return learning_rates[np.argsort(validation_mse)[0]]


@task(
    make_inputs=lambda generator, rows: (
        *_rate_and_curvature(generator, rows),
        float(generator.choice([0.255, 0.105, 0.03, 0.007, 0.0003])),  # no power of any factor
    ),
    section=(4, "The limit in one dimension"),
    hints=[
        "Count steps in a loop, or use logarithms to find the number of steps. Ignore the sign "
        "of the distance.",
        Worked(
            "The factor is −0.5, so the absolute distances are 0.5, 0.25 and 0.125. The third "
            "step is the first to give at most 0.2.",
            0.75,
            2,
            0.2,
        ),
        "Start at a distance of 1 and a count of 0. While the absolute distance is above the "
        "share, multiply the distance by the factor and add one to the count.",
    ],
    mistakes=[
        Mistake(
            "one step too few",
            "After that many steps the distance is still too large.",
            from_result=lambda right: right - 1,
        ),
        Mistake(
            "one step too many",
            "The distance was small enough one step earlier.",
            from_result=lambda right: right + 1,
        ),
        Mistake(
            "a fraction of a step",
            "The number of steps must be a whole number.",
            lambda rate, curvature, share: np.log(share) / np.log(abs(1 - rate * curvature)),
        ),
        Mistake(
            "rounding to the nearest step",
            "If you round down, the distance is still too large. Always round up.",
            lambda rate, curvature, share: round(np.log(share) / np.log(abs(1 - rate * curvature))),
        ),
        Mistake(
            "overshooting counted as arriving",
            "A negative distance can still be a large one.",
            lambda rate, curvature, share: (
                1 if rate * curvature > 1 else steps_needed(rate, curvature, share)
            ),
        ),
    ],
)
def steps_needed(learning_rate: float, curvature: float, share: float) -> int:
    return next(k for k in range(1000) if abs(distance_after(learning_rate, curvature, k)) <= share)


question(
    "falls_then_rises",
    section=(4, "The limit in twelve dimensions"),
    right="d",
    because="The distance in one direction grew from the first step. At first, the shrinking "
    "distances in the other directions hid this growth.",
    wrong={
        "a": (
            "divergence taken for overfitting",
            "This is the training MSE. Fitting noise would lower it.",
        ),
        "b": (
            "a limit that changes along the way",
            "The Hessian of this loss is the same everywhere.",
        ),
        "c": (
            "divergence taken for a passing overshoot",
            "Below the limit, the MSE falls at every step.",
        ),
    },
)

question(
    "read_the_eigenvalues",
    section=(4, "The limit in twelve dimensions"),
    right="b",
    because="The limit is 2/4 = 0.5, and the run diverges if the distance grows in even one "
    "direction.",
    wrong={
        "a": (
            "the limit taken from the smallest eigenvalue",
            "The distance must shrink in every direction. Calculate 1 − αλ for both eigenvalues.",
        ),
        "c": (
            "directions that cancel",
            "Each direction has its own factor, whatever the other does.",
        ),
        "d": (
            "divergence taken for a matter of time",
            "The factor 1 − αλ is the same at every step.",
        ),
    },
)

question(
    "choosing_a_rate",
    section=(4, "Choose a rate"),
    right="c",
    because="The best of many scores is partly luck, so it is not a fair estimate for new data.",
    wrong={
        "a": (
            "choosing not counted as fitting",
            "Choosing the best of 20 rates also adapts the model to the test rows.",
        ),
        "b": ("a leak taken for too coarse a sweep", "More rates would make this fault worse."),
        "d": ("the direction of the bias reversed", "You kept the luckiest of 20 results."),
    },
)
