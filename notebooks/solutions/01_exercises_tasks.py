"""Sheet 1: predictions and their errors."""

import numpy as np
from numpy.random import Generator

from helpers.numerics import metrics
from helpers.numerics.inputs import Floats
from regression_course.tasks import Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import broadcasting, flipped_sign, sum_for_mean, times
from regression_course.tasks.random_data import numbers, two_vectors


@task(
    make_inputs=lambda generator, rows: (numbers(generator, rows), *numbers(generator, 2).tolist()),
    section=(1, "What regression is"),
    hints=[
        "Each prediction starts at the intercept and rises by the slope for each unit of x.",
        Worked("At x = 0 the prediction is 1. At x = 2 it is 1 + 3 × 2 = 7.", *([0, 2], 3, 1)),
        "NumPy does arithmetic on every entry of an array at once. So multiply, add, and "
        "return the result.",
    ],
    mistakes=[
        Mistake(
            "no intercept",
            "What should the prediction be at x = 0?",
            with_inputs=lambda x, slope, intercept: (x, slope, 0.0),
        ),
        Mistake(
            "swapped arguments",
            "Which of the two numbers multiplies x?",
            with_inputs=lambda x, slope, intercept: (x, intercept, slope),
        ),
    ],
)
def predict_line(x: Floats, slope: float, intercept: float) -> Floats:
    return np.polyval([slope, intercept], x)


@task(
    make_inputs=two_vectors,
    section=(1, "What makes a line good"),
    hints=[
        "The MSE has three steps: find the residuals, square them, and take the mean.",
        Worked(
            "The residuals are 1 and −3. Their squares are 1 and 9, and (1 + 9)/2 = 5.",
            [3, 5],
            [2, 8],
        ),
        "Subtract one array from the other. Square each entry, with **. Only then take the mean.",
    ],
    ready_made=["mse", "rmse", "mean_squared_error", "root_mean_squared_error"],
    mistakes=[
        sum_for_mean(lambda y, y_pred: np.sum((y - y_pred) ** 2)),
        Mistake(
            "RMSE for MSE",
            "You have taken a square root, which gives the RMSE. The MSE has no square root.",
            from_result=np.sqrt,
        ),
        times(0.5, "a factor of 2", "Your result is the loss J, which is half of the MSE."),
        flipped_sign("Squares are never negative, so neither is their mean."),
        broadcasting(lambda y, y_pred: np.mean((y[:, None] - y_pred) ** 2)),
        Mistake(
            "MAE for MSE",
            "You have taken absolute values, which gives the MAE. The MSE uses squares.",
            metrics.mae,
        ),
        Mistake(
            "squaring after averaging",
            "Positive and negative residuals cancel each other. Square each one before you "
            "take the mean.",
            lambda y, y_pred: np.mean(y - y_pred) ** 2,
        ),
        Mistake(
            "no square",
            "Positive and negative residuals are cancelling each other.",
            lambda y, y_pred: np.mean(y - y_pred),
        ),
        Mistake(
            "m − 1 for m",
            "Divide by the number of rows, m, and not by m − 1.",
            lambda y, y_pred: np.sum((y - y_pred) ** 2) / (len(y) - 1),
        ),
    ],
)
def mean_squared_error(y: Floats, y_pred: Floats) -> float:
    return metrics.mse(y, y_pred)


@task(
    make_inputs=two_vectors,
    section=(1, "How wrong is it?"),
    hints=[
        "How far is each prediction from the actual value? It does not matter whether it "
        "is too high or too low.",
        Worked(
            "The residuals are 1 and −3. Their absolute values are 1 and 3, and (1 + 3)/2 = 2.",
            [3, 5],
            [2, 8],
        ),
        "Subtract one array from the other. Take the absolute value of each entry. Only "
        "then take the mean.",
    ],
    ready_made=["mae", "mean_absolute_error"],
    mistakes=[
        sum_for_mean(lambda y, y_pred: np.sum(np.abs(y - y_pred))),
        broadcasting(lambda y, y_pred: np.mean(np.abs(y[:, None] - y_pred))),
        Mistake(
            "the absolute value taken last",
            "Positive and negative residuals cancel each other. Take the absolute value of "
            "each one before you take the mean.",
            lambda y, y_pred: abs(np.mean(y - y_pred)),
        ),
        Mistake(
            "no absolute value",
            "Positive and negative residuals are cancelling each other.",
            lambda y, y_pred: np.mean(y - y_pred),
        ),
    ],
)
def mean_absolute_error(y: Floats, y_pred: Floats) -> float:
    return metrics.mae(y, y_pred)


def _tss(y: Floats) -> float:
    return float(len(y) * y.var())


def _good_and_poor_predictions(generator: Generator, rows: int) -> tuple[Floats, Floats]:
    """R² is positive for an even number of rows, and nearly always negative otherwise."""
    y, guesses = two_vectors(generator, rows)
    return y, guesses if rows % 2 else np.round(0.75 * y + 0.25 * guesses, 1)


@task(
    make_inputs=_good_and_poor_predictions,
    section=(1, "A score with no unit: R²"),
    hints=[
        "Compare two sums of squared residuals: one for the given predictions, and one "
        "for always predicting the mean of y.",
        Worked(
            "RSS = 1 + 0 + 1 = 2. The mean of y is 3, so TSS = 4 + 0 + 4 = 8. Then 1 − 2/8 = 0.75.",
            [1, 3, 5],
            [2, 3, 4],
        ),
        "Add the squared residuals. Do the same with the mean of y as every prediction. "
        "Divide the first sum by the second, and subtract the result from 1.",
    ],
    ready_made=["r2", "r2_score"],
    mistakes=[
        flipped_sign("A perfect model should score +1."),
        Mistake(
            "the unexplained share",
            "A perfect model would get 0 from your function. It should get 1.",
            from_result=lambda right: 1 - right,
        ),
        Mistake(
            "swapped arguments",
            "The TSS measures how much the actual values vary. You have used the predictions.",
            with_inputs=lambda y, y_pred: (y_pred, y),
        ),
        Mistake(
            "the squared correlation",
            "Your formula equals R² only for a least-squares fit on its own training rows. It "
            "can never be negative, but R² can. Use the RSS and the TSS.",
            lambda y, y_pred: np.corrcoef(y, y_pred)[0, 1] ** 2,
        ),
        Mistake(
            "the explained sum of squares",
            "Your formula equals R² only for a least-squares fit on its own training rows. "
            "Use the RSS, which is the sum of the squared residuals.",
            lambda y, y_pred: np.sum((y_pred - y.mean()) ** 2) / _tss(y),
        ),
        Mistake(
            "a mean divided by a sum",
            "The top and the bottom of the fraction must both be sums, or both be means.",
            lambda y, y_pred: 1 - metrics.mse(y, y_pred) / _tss(y),
        ),
        Mistake(
            "a sum divided by a mean",
            "The top and the bottom of the fraction must both be sums, or both be means.",
            lambda y, y_pred: 1 - len(y) * metrics.mse(y, y_pred) / y.var(),
        ),
        Mistake(
            "TSS not centred",
            "In the TSS, subtract the mean of y from each actual value before you square it.",
            lambda y, y_pred: 1 - metrics.mse(y, y_pred) / np.mean(y**2),
        ),
        Mistake(
            "the mean of the predictions in TSS",
            "The TSS uses only the actual values and their own mean. It does not use the "
            "predictions.",
            lambda y, y_pred: 1 - metrics.mse(y, y_pred) / metrics.baseline_mse(y_pred, y),
        ),
        Mistake(
            "a negative R² cut off at zero",
            "A model can be worse than always predicting the mean. R² is then negative, so do "
            "not replace it with 0.",
            from_result=lambda right: max(right, 0),
        ),
        broadcasting(lambda y, y_pred: 1 - np.sum((y[:, None] - y_pred) ** 2) / _tss(y)),
    ],
)
def r_squared(y: Floats, y_pred: Floats) -> float:
    return metrics.r2(y, y_pred)


@task(
    make_inputs=lambda generator, rows: (numbers(generator, rows | 1),),  # odd, so there is no tie
    section=(1, "How wrong is it?"),
    hints=[
        "Choose a constant, and then raise it a little. From how many values does it move "
        "away? Towards how many does it move?",
        Worked(
            "For the constant 2, the absolute residuals add up to 7 + 1 + 0 = 8. For the "
            "constant 1 or 3, they add up to 9.",
            [9, 1, 2],
        ),
        "If more values are on one side of the constant, moving it towards that side "
        "lowers the MAE. So sort the values, and find the one with equally many values on "
        "each side.",
    ],
    mistakes=[
        Mistake(
            "the best constant for MSE",
            "The mean gives the lowest MSE, but not always the lowest MAE. For the values 1, "
            "2 and 30, try some other constants.",
            np.mean,
        ),
        Mistake(
            "the middle of the unsorted values",
            "The order of the rows should not matter.",
            lambda y: y[len(y) // 2],
        ),
        Mistake(
            "the error instead of the constant",
            "Your number is the MAE of the best constant. Return the constant itself.",
            lambda y: np.mean(np.abs(y - np.median(y))),
        ),
    ],
)
def best_constant_for_mae(y: Floats) -> float:
    return float(np.median(y))


question(
    "read_a_residual",
    section=(1, "What makes a line good"),
    right="b",
    because="A residual is actual minus predicted: 2 − 4.",
    wrong={
        "a": (
            "predicted minus actual",
            "The size is right. Which value comes first in the subtraction?",
        ),
        "c": (
            "the prediction, or the squared error, taken for the residual",
            "A residual is the actual value of y minus the predicted value. Nothing is squared.",
        ),
        "d": (
            "the shortest distance to the line",
            "A residual is measured vertically, because it is a difference between two values "
            "of y.",
        ),
    },
)

question(
    "read_a_weight",
    section=(1, "Real flowers"),
    right="d",
    because="A weight is the change in the prediction when the feature grows by 1.",
    wrong={
        "a": (
            "a weight read as a percentage",
            "A weight is not a percentage. The unit of this weight is euros per m².",
        ),
        "b": ("the intercept forgotten", "Put x = 50 into the whole formula."),
        "c": (
            "a prediction taken for a fact",
            "The line gives only a prediction. Actual rents can be above or below the line.",
        ),
    },
)

question(
    "negative_r2",
    section=(1, "R² can be negative"),
    right="a",
    because="The RSS is larger than the TSS, so always predicting the mean of those rows "
    "would have been better.",
    wrong={
        "b": (
            "R² taken for a correlation",
            "R² compares two sums of squares. It does not say whether the line rises or falls.",
        ),
        "c": ("R² taken for a square", "Look at its formula. Can RSS be larger than TSS?"),
        "d": (
            "R² taken for a share of the rows",
            "R² is calculated from sums of squares. It does not count wrong predictions.",
        ),
    },
)
