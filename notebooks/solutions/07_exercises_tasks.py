"""Sheet 7: diagnostics and uncertainty."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from regression_course.tasks import Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import sum_for_mean, swapped_results
from regression_course.tasks.random_data import between, design, design_and_target, features


def _residuals(A: Floats, y: Floats) -> Floats:
    return y - A @ np.linalg.lstsq(A, y)[0]


@task(
    make_inputs=design_and_target,
    section=(7, "How large is the noise?"),
    hints=[
        "Fit the model first. Then s comes from the sum of the squared residuals and the "
        "degrees of freedom.",
        Worked(
            "The fit predicts 3 for every row, so RSS = 4 + 0 + 4 = 8. Three rows minus one "
            "parameter leave 2 degrees of freedom, so s = √(8/2) = 2.",
            [[1], [1], [1]],
            [1, 3, 5],
        ),
        "Solve the normal equations, and add the squared residuals. Divide the sum by the "
        "number of rows of A minus its number of columns. Then take the square root.",
    ],
    ready_made=["diagnose", "OLS"],
    mistakes=[
        Mistake(
            "dividing by m",
            "Divide by the degrees of freedom: the number of rows minus the number of entries "
            "of θ.",
            lambda A, y: _residuals(A, y).std(),
        ),
        Mistake(
            "dividing by m − 1",
            "Divide by the degrees of freedom: the number of rows minus the number of entries "
            "of θ.",
            lambda A, y: _residuals(A, y).std(ddof=1),
        ),
        Mistake(
            "dividing by m − 2",
            "Dividing by m − 2 is right only when there is one feature. Count the columns of A.",
            lambda A, y: _residuals(A, y).std(ddof=2),
        ),
        Mistake(
            "the intercept counted twice",
            "A already includes the column of ones, so its number of columns is the number of "
            "parameters.",
            lambda A, y: _residuals(A, y).std(ddof=A.shape[1] + 1),
        ),
        Mistake(
            "variance for standard deviation",
            "You returned s². Take its square root, so that s has the same unit as y.",
            from_result=np.square,
        ),
    ],
)
def residual_deviation(A: Floats, y: Floats) -> float:
    return float(_residuals(A, y).std(ddof=A.shape[1]))


@task(
    make_inputs=design,
    section=(7, "Measure the leverage"),
    hints=[
        "Each row of A gets one number. To check your result, use the fact that the sum "
        "of the leverages equals the number of columns.",
        Worked(
            "The inverse of AᵀA has 1/3 and 1/2 on its diagonal, and zeros elsewhere. So each "
            "row's leverage is 1/3 + x²/2.",
            [[1, -1], [1, 0], [1, 1]],
        ),
        "Calculate the inverse of AᵀA once. For each row, multiply the inverse by the "
        "row. Then take the dot product of the row with that result.",
    ],
    ready_made=["diagnose", "OLS"],
    mistakes=[
        Mistake(
            "the whole hat matrix",
            "You returned a whole matrix. The leverages are the entries on its diagonal.",
            lambda A: A @ np.linalg.pinv(A),
        ),
        Mistake(
            "H for AᵀA",
            "Your leverages are m times too large. Use AᵀA without dividing it by m.",
            lambda A: len(A) * leverages(A),
        ),
        Mistake(
            "no intercept", "The column of ones is part of A.", with_inputs=lambda A: (A[:, 1:],)
        ),
    ],
)
def leverages(A: Floats) -> Floats:
    return np.sum(np.linalg.qr(A).Q ** 2, axis=1)


def _without_intercept(X: Floats, column: int) -> float:
    return float(
        X[:, column].var() / np.mean(_residuals(np.delete(X, column, 1), X[:, column]) ** 2)
    )


def _table_and_column(generator: Generator, rows: int) -> tuple[Floats, int]:
    columns = between(generator, 2 + rows // 12, 2 + rows // 7)
    return features(generator, rows, columns), between(generator, 0, columns - 1)


@task(
    make_inputs=_table_and_column,
    section=(7, "Features that repeat each other"),
    hints=[
        "Treat the chosen column as the target, and all the other columns as its features.",
        Worked(
            "A fit to the other column predicts (1, 1, 3, 3), so RSS = 4. Always predicting "
            "the mean gives TSS = 8. So R² is 0.5, and the VIF is 1/(1 − 0.5) = 2.",
            [[0, 0], [2, 0], [2, 1], [4, 1]],
            0,
        ),
        "Split X into the chosen column and the other columns. Predict the chosen column "
        "from the others, with an intercept. Calculate R², and put it into the formula "
        "for the VIF.",
    ],
    ready_made=["variance_inflation", "variance_inflation_factor"],
    mistakes=[
        Mistake(
            "R² itself",
            "That is the right R². One more step turns it into a VIF.",
            from_result=lambda right: 1 - 1 / right,
        ),
        Mistake(
            "the fraction upside down",
            "A VIF is never below 1.",
            from_result=lambda right: 1 / right,
        ),
        Mistake(
            "no intercept",
            "X has no column of ones, and this regression needs one.",
            _without_intercept,
        ),
    ],
)
def vif(X: Floats, column: int) -> float:
    return np.linalg.inv(np.corrcoef(X.T))[column, column]


@task(
    make_inputs=design_and_target,
    section=(7, "The standard error from one sample"),
    hints=[
        "You need s, the size of the noise, and the diagonal of the inverse of AᵀA.",
        Worked(
            "The fit predicts 2 for every row, so RSS = 12, and s = √(12/3) = 2. The inverse "
            "of AᵀA is 1/4, so the standard error is 2 × √(1/4) = 1.",
            [[1], [1], [1], [1]],
            [1, 1, 1, 5],
        ),
        "Calculate s as in the first task. Take the diagonal of the inverse of AᵀA, and "
        "take the square root of each entry. Multiply the results by s.",
    ],
    ready_made=["diagnose", "OLS"],
    mistakes=[
        Mistake(
            "no square root",
            "Take the square root of each entry of the diagonal before you multiply by s.",
            lambda A, y: standard_errors(A, y) ** 2 / residual_deviation(A, y),
        ),
        Mistake(
            "variances for standard errors", "One square root is missing.", from_result=np.square
        ),
        Mistake(
            "the noise left out",
            "Noisier data must give larger standard errors.",
            lambda A, y: standard_errors(A, y) / residual_deviation(A, y),
        ),
        Mistake(
            "s under the root",
            "Your results have √s as a factor. A standard error has s itself.",
            lambda A, y: standard_errors(A, y) / np.sqrt(residual_deviation(A, y)),
        ),
        Mistake(
            "dividing by m",
            "Estimate the noise with the degrees of freedom.",
            lambda A, y: standard_errors(A, y) * np.sqrt(1 - A.shape[1] / len(y)),
        ),
    ],
)
def standard_errors(A: Floats, y: Floats) -> Floats:
    return residual_deviation(A, y) * np.linalg.norm(np.linalg.pinv(A), axis=1)


def _fixed_level(fixed: float) -> Mistake:
    hint = "Your interval always contains the same share. Calculate its ends from level."
    return Mistake("the level ignored", hint, lambda thetas, _: bootstrap_interval(thetas, fixed))


@task(
    make_inputs=lambda generator, rows: (
        features(generator, rows, between(generator, 2, 4)),
        0.5 if rows == 4 else between(generator, 60, 99) / 100,
    ),
    section=(7, "The bootstrap"),
    hints=[
        "Some values lie outside the interval. Half of those must be below it, and half above it.",
        Worked(
            "The level is 0.5, so a quarter of the values are left out at each end. The value "
            "a quarter of the way along the sorted list is 2. The value three quarters of "
            "the way along is 4.",
            [[1], [2], [3], [4], [9]],
            0.5,
        ),
        "Calculate the share of the values that lies below each end of the interval. Then "
        "find both ends for each column, with axis=0. np.quantile takes shares, and "
        "np.percentile takes percentages.",
    ],
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (low, high)."
        ),
        _fixed_level(0.9),
        _fixed_level(0.95),
        Mistake(
            "too much cut from each end",
            "Your interval leaves out 1 − level at each end. Each end should leave out only half "
            "of that.",
            lambda thetas, level: tuple(np.quantile(thetas, [1 - level, level], axis=0)),
        ),
        Mistake(
            "shares where percentages belong",
            "np.percentile counts from 0 to 100, and np.quantile from 0 to 1.",
            lambda thetas, level: tuple(
                np.percentile(thetas, [(1 - level) / 2, (1 + level) / 2], axis=0)
            ),
        ),
        Mistake(
            "one interval for the whole table",
            "Each parameter needs its own interval. NumPy gives one for each column with axis=0.",
            lambda thetas, level: bootstrap_interval(thetas.ravel(), level),
        ),
    ],
)
def bootstrap_interval(thetas: Floats, level: float) -> tuple[Floats, ...]:
    return tuple(np.percentile(thetas, [50 - 50 * level, 50 + 50 * level], axis=0))


@task(
    make_inputs=design_and_target,
    section=(7, "Measure the leverage"),
    hints=[
        "Each row is predicted by a fit to all of the other rows.",
        Worked(
            "For each of the three rows, the fit to the other two predicts 4, 3 and 2. The "
            "residuals are −3, 0 and 3, so the MSE is 18/3.",
            [[1], [1], [1]],
            [1, 3, 5],
        ),
        "For each row, delete it from A and from y, fit to the remaining rows, and "
        "predict the deleted row. Keep each squared residual, and take their mean after "
        "the loop.",
    ],
    ready_made=["cross_val_score", "cross_val_predict", "RidgeCV"],
    mistakes=[
        Mistake(
            "the training MSE",
            "This is the training MSE. Each row must be predicted by a fit that does not "
            "include that row.",
            lambda A, y: np.mean(_residuals(A, y) ** 2),
        ),
        Mistake(
            "the correction not squared",
            "Correct each residual first, and square afterwards.",
            lambda A, y: np.mean(_residuals(A, y) ** 2 / (1 - leverages(A))),
        ),
        Mistake(
            "residuals shrunk, not stretched",
            "Leaving a row out of the fit makes its residual larger, but your correction "
            "makes it smaller.",
            lambda A, y: np.mean((_residuals(A, y) * (1 - leverages(A))) ** 2),
        ),
        sum_for_mean(lambda A, y: len(y) * leave_one_out_mse(A, y)),
    ],
)
def leave_one_out_mse(A: Floats, y: Floats) -> float:
    fits = [np.linalg.lstsq(np.delete(A, row, 0), np.delete(y, row))[0] for row in range(len(y))]
    return float(np.mean((y - np.sum(A * fits, axis=1)) ** 2))


question(
    "read_a_residual_plot",
    section=(7, "A funnel"),
    right="c",
    because="The spread grows with the prediction, but the usual intervals assume the same "
    "spread in every row.",
    wrong={
        "a": ("a funnel taken for a curve", "Follow the smoother. Does it bend away from zero?"),
        "b": ("only the mean checked", "Compare the spread on the left with that on the right."),
        "d": (
            "uneven noise taken for outliers",
            "The spread grows steadily from left to right. The points on the right are part "
            "of that pattern.",
        ),
    },
)

question(
    "weight_and_cause",
    section=(7, "What a weight means"),
    right="d",
    because="A weight compares rows that have equal values of the other features.",
    wrong={
        "a": (
            "a weight taken for a cause",
            "Nobody changed any house. The model compares different houses.",
        ),
        "b": (
            "the other features forgotten",
            "Houses with more rooms are usually larger too. Which feature is equal in the "
            "houses that this weight compares?",
        ),
        "c": (
            "a surprising sign taken for an error",
            "A sign can change when a related feature is added.",
        ),
    },
)

question(
    "which_interval",
    section=(7, "How sure is a prediction?"),
    right="a",
    because="One apartment has its own noise, and more data does not remove that noise.",
    wrong={
        "b": (
            "the average taken for one case",
            "The confidence interval is a range for the mean price of all such apartments.",
        ),
        "c": (
            "noise that more data removes",
            "With more rows, h approaches 0. What happens to √(1 + h)?",
        ),
        "d": ("the two intervals confused", "Compare √h with √(1 + h) when h is near 0."),
    },
)
