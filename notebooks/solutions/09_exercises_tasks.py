"""Sheet 9: tests, interactions and influence."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from regression_course.tasks import Mistake, Worked, question, task
from regression_course.tasks.random_data import between, design_and_target, numbers, two_vectors


def _rss(A: Floats, y: Floats) -> float:
    return float(np.sum((y - A @ np.linalg.lstsq(A, y)[0]) ** 2))


def _shuffles(generator: Generator, rows: int) -> tuple[Floats, float]:
    """The observed value ties with a shuffled one, and is negative for an odd count."""
    shuffled = np.round(numbers(generator, rows) - 2, 1)
    return shuffled, float(
        np.sort(np.abs(shuffled))[between(generator, 1, rows - 1)] * (-1) ** rows
    )


@task(
    make_inputs=_shuffles,
    section=(9, "A p-value by shuffling"),
    hints=[
        "Count the shuffles that are at least as far from zero, and count our own order too.",
        Worked("Only −3 is at least 2 away from zero. So p = (1 + 1)/(4 + 1).", [-3, 1, 0, 1], -2),
        "Compare the sizes, of the shuffled slopes and of ours. Count those that are at least "
        "as large. Add 1 above and below, each in brackets.",
    ],
    mistakes=[
        Mistake(
            "our own order not counted",
            "Add 1 to the count and 1 to the number of shuffles, so that p is never 0.",
            lambda shuffled, observed: np.mean(abs(shuffled) >= abs(observed)),
        ),
        Mistake(
            "1 added to the count alone",
            "Our own order is one more case in the denominator too.",
            lambda shuffled, observed: (np.sum(abs(shuffled) >= abs(observed)) + 1) / len(shuffled),
        ),
        Mistake(
            "one tail only",
            "A slope of the other sign can be just as extreme. Compare absolute values.",
            lambda shuffled, observed: (np.sum(shuffled >= observed) + 1) / (len(shuffled) + 1),
        ),
        Mistake(
            "the observed value's sign kept",
            "The observed slope can be negative, so it needs an absolute value too.",
            lambda shuffled, observed: (
                (np.sum(abs(shuffled) >= observed) + 1) / (len(shuffled) + 1)
            ),
        ),
        Mistake(
            "ties left out",
            "At least as extreme includes equal.",
            lambda shuffled, observed: permutation_p_value(shuffled, abs(observed) + 1e-9),
        ),
    ],
)
def permutation_p_value(shuffled: Floats, observed: float) -> float:
    return float(np.mean(np.abs(np.append(shuffled, observed)) >= abs(observed)))


@task(
    make_inputs=design_and_target,
    section=(9, "Adjusted R²"),
    hints=[
        "Divide RSS and TSS each by its own degrees of freedom.",
        Worked(
            "The fit predicts (1, 1, 3, 3), so RSS = 4, and TSS = 8. Then 1 − (4/2)/(8/3) = 0.25.",
            [[1, 0], [1, 0], [1, 1], [1, 1]],
            [0, 2, 2, 4],
        ),
        "Fit, and find RSS and TSS. Divide RSS by the rows minus the columns of A, and TSS by "
        "the rows minus 1. Take their ratio from 1.",
    ],
    ready_made=["OLS"],
    mistakes=[
        Mistake(
            "plain R²",
            "Neither sum of squares has been divided by its degrees of freedom.",
            lambda A, y: 1 - _rss(A, y) / _rss(A[:, :1], y),
        ),
        Mistake(
            "the intercept counted twice",
            "A's columns include the ones already.",
            lambda A, y: 1 - _rss(A, y) / (len(y) - A.shape[1] - 1) / y.var(ddof=1),
        ),
        Mistake(
            "the intercept not counted",
            "The intercept uses a degree of freedom too.",
            lambda A, y: 1 - _rss(A, y) / (len(y) - A.shape[1] + 1) / y.var(ddof=1),
        ),
        Mistake(
            "TSS divided by m",
            "The mean uses one degree of freedom.",
            lambda A, y: 1 - _rss(A, y) / (len(y) - A.shape[1]) / y.var(),
        ),
    ],
)
def adjusted_r2(A: Floats, y: Floats) -> float:
    return float(1 - _rss(A, y) / (len(y) - A.shape[1]) / y.var(ddof=1))


def _nested(generator: Generator, rows: int) -> tuple[Floats, Floats, Floats]:
    large, y = design_and_target(generator, rows)
    return large[:, : between(generator, 1, large.shape[1] - 1)], large, y


def _added(small: Floats, large: Floats) -> int:
    return large.shape[1] - small.shape[1]


@task(
    make_inputs=_nested,
    section=(9, "Second sitting: a group of features"),
    hints=[
        "The gain for each added column, divided by the large model's s².",
        Worked(
            "RSS falls from 8 to 4, for one added column. The large model's s² is 4/(4 − 2) = "
            "2. So F = 4/2.",
            [[1], [1], [1], [1]],
            [[1, 0], [1, 0], [1, 1], [1, 1]],
            [0, 2, 2, 4],
        ),
        "Find the RSS of each model. Divide the fall by the number of added columns. Work out "
        "the large model's s² on a line of its own, and divide by it.",
    ],
    ready_made=["OLS"],
    mistakes=[
        Mistake(
            "the gain not divided by q",
            "The numerator is the gain for each added feature.",
            lambda small, large, y: f_statistic(small, large, y) * _added(small, large),
        ),
        Mistake(
            "the small model's RSS in the denominator",
            "Estimate the noise from the large model, which is right in either case.",
            lambda small, large, y: f_statistic(small, large, y) * _rss(large, y) / _rss(small, y),
        ),
        Mistake(
            "the intercept counted twice",
            "The large model's columns include the ones already.",
            lambda small, large, y: (
                f_statistic(small, large, y) * (1 - 1 / (len(y) - large.shape[1]))
            ),
        ),
        Mistake(
            "the subtraction reversed",
            "The small model has the larger RSS, and F is never negative.",
            from_result=np.negative,
        ),
    ],
)
def f_statistic(A_small: Floats, A_large: Floats, y: Floats) -> float:
    gain = (_rss(A_small, y) - _rss(A_large, y)) / _added(A_small, A_large)
    return gain / (_rss(A_large, y) / (len(y) - A_large.shape[1]))


def _two_groups(generator: Generator, rows: int) -> tuple[Floats, Floats, Floats]:
    x, y = two_vectors(generator, rows)
    return x, (generator.permutation(rows) < between(generator, 2, rows - 2)) * 1.0, y


def _fit(y: Floats, *columns: Floats) -> Floats:
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), *columns]), y)[0]


@task(
    make_inputs=_two_groups,
    section=(9, "Interactions"),
    hints=[
        "The model has an intercept and three features: x, group, and their product.",
        Worked(
            "In group 0, y rises by 1. In group 1 it rises by 4. The weight of the product is "
            "the difference, 3.",
            [0, 1, 0, 1],
            [0, 0, 1, 1],
            [1, 2, 5, 9],
        ),
        "Stand the four columns side by side, and solve the normal equations. The answer is "
        "one entry of θ, as it is.",
    ],
    mistakes=[
        Mistake(
            "the slope of group 1",
            "That is one group's slope. The task asks how far it is from the other's.",
            lambda x, group, y: _fit(y[group == 1], x[group == 1])[1],
        ),
        Mistake(
            "the group's own column left out",
            "Without it, the two lines are forced to share an intercept.",
            lambda x, group, y: _fit(y, x, x * group)[2],
        ),
        Mistake(
            "the difference in intercepts",
            "That is the weight of the group's own column. Take that of the product.",
            lambda x, group, y: _fit(y, x, group, x * group)[2],
        ),
        Mistake("the groups swapped", "Return group 1 minus group 0.", from_result=np.negative),
    ],
)
def slope_difference(x: Floats, group: Floats, y: Floats) -> float:
    slopes = [_fit(y[group == label], x[group == label])[1] for label in (0, 1)]
    return float(slopes[1] - slopes[0])


def _room(A: Floats) -> Floats:
    """1 − h for each row."""
    return 1 - np.sum(np.linalg.qr(A).Q ** 2, axis=1)


@task(
    make_inputs=design_and_target,
    section=(9, "Cook's distance"),
    hints=[
        "Take r²/(n + 1) for each standardised residual r, and multiply by h/(1 − h).",
        Worked(
            "Each h is 1/3, and s² = 4. For a residual of 2, r² = 4/(4 × 2/3) = 1.5. With one "
            "parameter, multiply by (1/3)/(2/3).",
            [[1], [1], [1]],
            [1, 3, 5],
        ),
        "Find the residuals, the leverages and s, as on sheet 7. Divide each residual by s√(1 "
        "− h). Then use the formula, where n + 1 is the number of columns of A.",
    ],
    ready_made=["diagnose", "OLS"],
    mistakes=[
        Mistake(
            "residuals divided by s alone",
            "A standardised residual is divided by s√(1 − h).",
            lambda A, y: cooks_distances(A, y) * _room(A),
        ),
        Mistake(
            "residuals not standardised",
            "D has no unit. Divide each residual by s√(1 − h) first.",
            lambda A, y: cooks_distances(A, y) * _room(A) * _rss(A, y) / (len(y) - A.shape[1]),
        ),
        Mistake(
            "not divided by the number of parameters",
            "The formula has n + 1 in its denominator.",
            lambda A, y: cooks_distances(A, y) * A.shape[1],
        ),
        Mistake(
            "the intercept counted twice",
            "A has n + 1 columns already.",
            lambda A, y: cooks_distances(A, y) * A.shape[1] / (A.shape[1] + 1),
        ),
    ],
)
def cooks_distances(A: Floats, y: Floats) -> Floats:
    fits = [np.linalg.lstsq(np.delete(A, row, 0), np.delete(y, row))[0] for row in range(len(y))]
    moves = (fits - np.linalg.lstsq(A, y)[0]) @ A.T
    return np.sum(moves**2, axis=1) / A.shape[1] / (_rss(A, y) / (len(y) - A.shape[1]))


question(
    "read_two_intervals",
    section=(9, "The same by formula"),
    right="b",
    because="B's interval leaves out zero, and A's allows both zero and a large weight.",
    wrong={
        "a": ("not significant taken for no effect", "A's interval also includes 2."),
        "c": (
            "significance taken for size",
            "Look at where each interval lies, not only at whether it includes zero.",
        ),
        "d": ("size taken for significance", "Does its interval leave out zero?"),
    },
)

question(
    "read_a_p_value",
    section=(9, "A p-value by shuffling"),
    right="d",
    because="A p-value is about the data, assuming the null hypothesis.",
    wrong={
        "a": (
            "p taken for the probability of the hypothesis",
            "The calculation starts by assuming that the weight is zero.",
        ),
        "b": ("p taken for an effect size", "With enough rows, a tiny effect gets a tiny p."),
        "c": (
            "p taken for the chance of repeating it",
            "That chance is the power, which depends on the true weight.",
        ),
    },
)

question(
    "best_of_forty",
    section=(9, "How to find an effect that is not there"),
    right="a",
    because="With no effects at all, 5% of 40 tests is two.",
    wrong={
        "b": ("the number of tests ignored", "How many of 40 useless foods would pass?"),
        "c": (
            "weak evidence taken for disproof",
            "They may be real. This study just cannot show it.",
        ),
        "d": ("not significant taken for no effect", "A large p can also mean too few rows."),
    },
)
