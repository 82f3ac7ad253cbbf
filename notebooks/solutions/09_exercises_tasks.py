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
        "Count the shuffled slopes that are at least as far from zero as the observed "
        "slope. The real data counts as one more shuffle.",
        Worked("Only −3 is at least 2 away from zero. So p = (1 + 1)/(4 + 1).", [-3, 1, 0, 1], -2),
        "Take the absolute values of the shuffled slopes and of the observed slope. Count "
        "the shuffled ones that are at least as large. Add 1 to that count, add 1 to the "
        "number of shuffles, and only then divide.",
    ],
    mistakes=[
        Mistake(
            "our own order not counted",
            "Add 1 to the count and 1 to the number of shuffles, so that p is never 0.",
            lambda shuffled, observed: np.mean(abs(shuffled) >= abs(observed)),
        ),
        Mistake(
            "1 added to the count alone",
            "The real data counts as one more shuffle, so add 1 to the number of shuffles too.",
            lambda shuffled, observed: (np.sum(abs(shuffled) >= abs(observed)) + 1) / len(shuffled),
        ),
        Mistake(
            "one tail only",
            "A slope with the opposite sign can be just as far from zero. Compare absolute values.",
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
            "A shuffled slope that is exactly as far from zero as the observed slope must be "
            "counted too.",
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
        "Divide the RSS by its degrees of freedom, and divide the TSS by its degrees of freedom.",
        Worked(
            "The fit predicts (1, 1, 3, 3), so RSS = 4, and TSS = 8. Then 1 − (4/2)/(8/3) = 0.25.",
            [[1, 0], [1, 0], [1, 1], [1, 1]],
            [0, 2, 2, 4],
        ),
        "Fit the model, and find the RSS and the TSS. Divide the RSS by the number of "
        "rows minus the number of columns of A. Divide the TSS by the number of rows "
        "minus 1. Divide the first result by the second, and subtract that ratio from 1.",
    ],
    ready_made=["OLS"],
    mistakes=[
        Mistake(
            "plain R²",
            "Your result is the ordinary R². Divide the RSS and the TSS by their degrees of "
            "freedom first.",
            lambda A, y: 1 - _rss(A, y) / _rss(A[:, :1], y),
        ),
        Mistake(
            "the intercept counted twice",
            "A has the column of ones, so its number of columns already counts the intercept.",
            lambda A, y: 1 - _rss(A, y) / (len(y) - A.shape[1] - 1) / y.var(ddof=1),
        ),
        Mistake(
            "the intercept not counted",
            "The intercept is a fitted parameter too, so subtract it when you count the "
            "degrees of freedom.",
            lambda A, y: 1 - _rss(A, y) / (len(y) - A.shape[1] + 1) / y.var(ddof=1),
        ),
        Mistake(
            "TSS divided by m",
            "The mean is one fitted parameter, so the TSS has m − 1 degrees of freedom.",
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
    section=(9, "Part 2: a group of features"),
    hints=[
        "Find how much the RSS falls for each added column. Divide that by the large "
        "model's s², which is its RSS divided by its degrees of freedom.",
        Worked(
            "One column is added, and the RSS falls from 8 to 4. The large model's s² is 4/(4 "
            "− 2) = 2. So F = 4/2.",
            [[1], [1], [1], [1]],
            [[1, 0], [1, 0], [1, 1], [1, 1]],
            [0, 2, 2, 4],
        ),
        "Find the RSS of each model. Divide their difference by the number of added "
        "columns. Compute the large model's s² in a separate line of code, and then "
        "divide by s².",
    ],
    ready_made=["OLS"],
    mistakes=[
        Mistake(
            "the gain not divided by q",
            "Divide the fall in the RSS by the number of added features.",
            lambda small, large, y: f_statistic(small, large, y) * _added(small, large),
        ),
        Mistake(
            "the small model's RSS in the denominator",
            "Compute s² from the large model. That model is valid whether or not the added "
            "features have an effect.",
            lambda small, large, y: f_statistic(small, large, y) * _rss(large, y) / _rss(small, y),
        ),
        Mistake(
            "the intercept counted twice",
            "A_large has the column of ones, so its number of columns already counts the "
            "intercept.",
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
            "When x rises by 1, y rises by 1 in group 0, and by 4 in group 1. The weight of "
            "the product is the difference between these slopes, which is 3.",
            [0, 1, 0, 1],
            [0, 0, 1, 1],
            [1, 2, 5, 9],
        ),
        "Build a matrix with four columns: the ones and the three features. Solve the "
        "normal equations. The answer is one entry of θ, with no further calculation.",
    ],
    mistakes=[
        Mistake(
            "the slope of group 1",
            "Your result is the slope of one group. The task asks for the difference between "
            "the two slopes.",
            lambda x, group, y: _fit(y[group == 1], x[group == 1])[1],
        ),
        Mistake(
            "the group's own column left out",
            "The model also needs group itself as a feature. Without that feature, the two "
            "lines must have the same intercept.",
            lambda x, group, y: _fit(y, x, x * group)[2],
        ),
        Mistake(
            "the difference in intercepts",
            "Your result is the weight of group, which is the difference between the "
            "intercepts. Return the weight of the product.",
            lambda x, group, y: _fit(y, x, group, x * group)[2],
        ),
        Mistake(
            "the groups swapped",
            "Return the slope in group 1 minus the slope in group 0.",
            from_result=np.negative,
        ),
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
        "For each row, square the standardised residual and divide by n + 1. Then "
        "multiply by h/(1 − h), where h is the row's leverage.",
        Worked(
            "Each h is 1/3, and s² = 4. For a residual of 2, the squared standardised "
            "residual is 4/(4 × 2/3) = 1.5. There is one parameter, so divide by 1. Then "
            "multiply by (1/3)/(2/3).",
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
            "To standardise a residual, divide it by s√(1 − h), and not by s alone.",
            lambda A, y: cooks_distances(A, y) * _room(A),
        ),
        Mistake(
            "residuals not standardised",
            "The formula uses standardised residuals. Divide each residual by s√(1 − h) first.",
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
    because="B's interval does not contain zero, so B's weight is significant. A's interval "
    "contains both zero and large weights.",
    wrong={
        "a": (
            "not significant taken for no effect",
            "A's interval contains zero, but it also contains 2. The true weight could be either.",
        ),
        "c": (
            "significance taken for size",
            "Significant does not mean large. Look at which weights each interval contains.",
        ),
        "d": (
            "size taken for significance",
            "A significant weight has an interval that does not contain zero. Is that true of A?",
        ),
    },
)

question(
    "read_a_p_value",
    section=(9, "A p-value by shuffling"),
    right="d",
    because="A p-value is the probability of a result at least as extreme as ours, if the "
    "null hypothesis is true.",
    wrong={
        "a": (
            "p taken for the probability of the hypothesis",
            "The calculation starts by assuming that the weight is zero.",
        ),
        "b": ("p taken for an effect size", "With enough rows, a tiny effect gets a tiny p."),
        "c": (
            "p taken for the chance of repeating it",
            "That probability is the power of the test, and it depends on the true weight.",
        ),
    },
)

question(
    "best_of_forty",
    section=(9, "How to find an effect that is not there"),
    right="a",
    because="Even if no food has an effect, about 5% of the tests are significant, and 5% of "
    "40 is two.",
    wrong={
        "b": (
            "the number of tests ignored",
            "If none of the 40 foods had an effect, how many would be significant by chance?",
        ),
        "c": (
            "weak evidence taken for disproof",
            "The effects may be real. But this study is not enough to show that.",
        ),
        "d": (
            "not significant taken for no effect",
            "A large p-value can also mean that the sample was too small.",
        ),
    },
)
