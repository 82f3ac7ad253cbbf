"""Sheet 6: overfitting, ridge and honest validation."""

import numpy as np
from numpy.random import Generator

from helpers.numerics import closed_form, metrics
from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import sum_for_mean
from regression_course.tasks.random_data import between, design_and_target, numbers


@task(
    make_inputs=lambda generator, rows: (
        numbers(generator, rows),
        between(generator, 2, min(5, 2 + rows // 5)) if rows != 7 else 1,
    ),
    section=(6, "Curves from a linear model"),
    hints=[
        "The result has one row for each value of x, and one column for each power.",
        Worked("The row for 2 is (2, 4, 8), and the row for 3 is (3, 9, 27).", [2, 3], 3),
        "Make a list that holds x to each power, from 1 up to and including the degree. "
        "Then join these arrays as the columns of one table.",
    ],
    ready_made=["PolynomialFeatures", "vander", "polyvander"],
    mistakes=[
        Mistake(
            "a column of ones",
            "Start at the first power. The fit adds its own intercept.",
            from_result=add_ones,
        ),
        Mistake(
            "powers from 0 to degree − 1",
            "The powers must run from 1 up to the degree itself.",
            from_result=lambda right: add_ones(right[:, :-1]),
        ),
        Mistake(
            "the top power missing",
            "The last column must be x to the power of the degree.",
            from_result=lambda right: right[:, :-1],
        ),
        Mistake(
            "rows and columns swapped",
            "Each power is a feature, so it is a column.",
            from_result=np.transpose,
        ),
        Mistake("powers in falling order", "The first column is x itself.", from_result=np.fliplr),
    ],
)
def powers(x: Floats, degree: int) -> Floats:
    return np.vander(x, degree + 1, increasing=True)[:, 1:]


@task(
    make_inputs=lambda generator, rows: (
        *design_and_target(generator, rows),
        between(generator, 3, 80) / 10,
    ),
    section=(6, "Ridge: make large weights costly"),
    hints=[
        "Start from the normal equations. Add the penalty to every diagonal entry of the "
        "matrix, except the intercept's entry.",
        Worked(
            "AᵀA has 2 and 2 on its diagonal, and Aᵀy is (6, 4). The penalty changes the "
            "second 2 to 4. So the entries of θ are 6/2 and 4/4.",
            [[1, -1], [1, 1]],
            [1, 5],
            2,
        ),
        "Make the lesson's matrix D, with as many columns as A: its diagonal is one zero "
        "and then ones. Add the penalty times D to AᵀA, and solve as on sheet 2.",
    ],
    ready_made=["least_squares", "Ridge", "ridge_regression"],
    mistakes=[
        Mistake(
            "a penalised intercept",
            "Your result is what you get if θ₀ is penalised too. The penalty is on the other "
            "weights only.",
            lambda A, y, penalty: (
                closed_form.least_squares(A, y, intercept=False, ridge=penalty).weights
            ),
        ),
        Mistake(
            "no penalty",
            "This is plain least squares.",
            lambda A, y, penalty: np.linalg.lstsq(A, y)[0],
        ),
        Mistake(
            "the penalty added to every entry",
            "Add the penalty only to the diagonal, and not to every entry of the matrix.",
            lambda A, y, penalty: np.linalg.solve(A.T @ A + penalty, A.T @ y),
        ),
        Mistake(
            "the penalty weighed against the mean error",
            "Your penalty is m times too large. In this course, as in scikit-learn, the "
            "penalty term is added to the sum of the squared residuals, and not to their "
            "mean.",
            with_inputs=lambda A, y, penalty: (A, y, penalty * len(y)),
        ),
        Mistake(
            "a factor of 2",
            "Your penalty is doubled. The derivatives of both sums have a factor of "
            "2, so that factor cancels.",
            with_inputs=lambda A, y, penalty: (A, y, 2 * penalty),
        ),
    ],
)
def fit_ridge(A: Floats, y: Floats, penalty: float) -> Floats:
    return closed_form.least_squares(A[:, 1:], y, ridge=penalty).theta


def _tables_with_repeats(generator: Generator, rows: int) -> Inputs:
    """So few values occur that rows repeat, and others nearly do."""
    columns = between(generator, 2, 2 + rows // 12)
    pool = generator.choice([-1.5, 1, 1.5, 2], (rows, columns))
    sizes = rows, between(generator, 3, rows + 2)
    return tuple(pool[generator.integers(rows, size=size)] for size in sizes)


def _equal_rows(train: Floats, test: Floats) -> np.ndarray:
    """A table of booleans, with a row for each test row and a column for each training row."""
    return np.all(test[:, None] == train, axis=2)


@task(
    make_inputs=_tables_with_repeats,
    section=(6, "A clean test set"),
    hints=[
        "For each test row, ask whether some training row is equal to it in every column.",
        Worked(
            "(1, 2) is a training row, and it is in the test set twice, so it counts twice. "
            "(1, 4) is not a training row, although each of its numbers occurs in one.",
            [[1, 2], [3, 4]],
            [[1, 2], [1, 4], [1, 2]],
        ),
        "Convert each training row to a tuple, because two tuples are equal only if all "
        "their entries are. Then count the test rows whose tuple is one of those.",
    ],
    mistakes=[
        Mistake(
            "a match in any one column",
            "Every column must match. Note that for NumPy arrays, `row in table` is True if just "
            "one column does.",
            lambda train, test: sum(row in train for row in test),
        ),
        Mistake(
            "distinct rows counted",
            "A leaked row that is in the test set twice counts twice.",
            lambda train, test: count_leaked_rows(train, np.unique(test, axis=0)),
        ),
        Mistake(
            "pairs counted",
            "A test row counts once, however many copies the training set has.",
            lambda train, test: _equal_rows(train, test).sum(),
        ),
        Mistake(
            "swapped arguments",
            "Count test rows, not training rows.",
            with_inputs=lambda train, test: (test, train),
        ),
    ],
)
def count_leaked_rows(X_train: Floats, X_test: Floats) -> int:
    return int(_equal_rows(X_train, X_test).any(axis=1).sum())


def _fold_errors(A: Floats, y: Floats, folds: Floats, leak: bool = False) -> Floats:
    held_out = [folds == fold for fold in np.unique(folds)]
    fitted = [np.full(len(y), True) if leak else ~rows for rows in held_out]
    thetas = [np.linalg.lstsq(A[rows], y[rows])[0] for rows in fitted]
    return np.array([metrics.mse(y[r], A[r] @ t) for r, t in zip(held_out, thetas, strict=True)])


@task(
    make_inputs=lambda generator, rows: (
        *design_and_target(generator, rows),
        generator.permutation(rows) % between(generator, 3, 6) if rows > 5 else np.arange(rows),
    ),
    section=(6, "Cross-validation"),
    hints=[
        "For each fold: fit on all the other rows, and measure on the fold.",
        Worked(
            "Without fold 0, the fit predicts 6. The residuals on fold 0 are −5 and −3, so "
            "the MSE is 17. Without fold 1, the fit predicts 2, and the MSE is 17 again.",
            [[1], [1], [1], [1]],
            [1, 3, 5, 7],
            [0, 0, 1, 1],
        ),
        "Loop over the fold numbers. Fit to the rows outside the fold, and store the MSE "
        "of the rows inside it. After the loop, take the mean of these MSEs.",
    ],
    ready_made=["cross_val_score", "cross_validate", "cross_val_predict"],
    mistakes=[
        Mistake(
            "the held-out rows used in the fit",
            "Each fold must be scored by a model that has never seen it.",
            lambda A, y, folds: _fold_errors(A, y, folds, leak=True).mean(),
        ),
        sum_for_mean(lambda A, y, folds: _fold_errors(A, y, folds).sum()),
        Mistake(
            "only the last fold counted",
            "Your result is the MSE of the last fold alone. It should be the mean over all folds.",
            lambda A, y, folds: _fold_errors(A, y, folds)[-1],
        ),
        Mistake(
            "the last fold left out",
            "Your result is the mean over all folds but the last. Every fold counts.",
            lambda A, y, folds: _fold_errors(A, y, folds)[:-1].mean(),
        ),
    ],
    also_right=[
        lambda A, y, folds: np.average(_fold_errors(A, y, folds), weights=np.bincount(folds))
    ],
)
def cross_validated_mse(A: Floats, y: Floats, folds: Floats) -> float:
    return float(_fold_errors(A, y, folds).mean())


question(
    "read_a_validation_curve",
    section=(6, "Curves from a linear model"),
    right="b",
    because="The validation MSE estimates the error on new rows.",
    wrong={
        "a": (
            "choosing by the training error",
            "The training MSE is always lowest at the smallest penalty, even if the model "
            "overfits.",
        ),
        "c": (
            "a small gap taken for a good model",
            "Both errors are high there. That is underfitting.",
        ),
        "d": (
            "every gap taken for a fault",
            "It is normal that the training MSE is lower, because the model was fitted to the "
            "training rows.",
        ),
    },
)

question(
    "lasso_zero",
    section=(6, "Ridge and the lasso, weight by weight"),
    right="d",
    because="The lasso can remove a useful feature if other features give the same information.",
    wrong={
        "a": (
            "a zero weight taken for no relation",
            "What if another feature nearly repeats density?",
        ),
        "b": ("ridge taken for a selector", "Ridge shrinks weights, but keeps every feature."),
        "c": (
            "the selection taken as fixed",
            "Look at the lasso's coefficient paths in the lesson. What happens at a very "
            "small penalty?",
        ),
    },
)

question(
    "spot_the_leak",
    section=(6, "Optional: two leaks, measured"),
    right="a",
    because="The held-out targets helped to choose the features. Each round must choose its "
    "features from its own training rows.",
    wrong={
        "b": (
            "shuffling taken for a leak",
            "With independent rows, their order carries no information.",
        ),
        "c": ("the remedy taken for the fault", "That is what a pipeline does to prevent a leak."),
        "d": (
            "reuse across folds taken for a leak",
            "Each fold's model is scored only on rows that it has not seen.",
        ),
    },
)
