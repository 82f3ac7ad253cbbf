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
        Worked("At x = 0 the line is at 1. At x = 2 it is at 1 + 3 × 2 = 7.", *([0, 2], 3, 1)),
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
        "Read the name backwards: take the errors, square them, average them.",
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
            "The MSE stays in squared units, so it takes no root.",
            from_result=np.sqrt,
        ),
        times(0.5, "a factor of 2", "You have J, which is half of the MSE."),
        flipped_sign("Squares are never negative, so neither is their mean."),
        broadcasting(lambda y, y_pred: np.mean((y[:, None] - y_pred) ** 2)),
        Mistake(
            "MAE for MSE",
            "Absolute values remove the sign too, but this metric squares.",
            metrics.mae,
        ),
        Mistake(
            "squaring after averaging",
            "Errors of opposite sign cancel unless each is squared first.",
            lambda y, y_pred: np.mean(y - y_pred) ** 2,
        ),
        Mistake(
            "no square",
            "Errors of opposite sign are cancelling each other.",
            lambda y, y_pred: np.mean(y - y_pred),
        ),
        Mistake(
            "m − 1 for m",
            "This is a plain average: every row counts.",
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
        "How far is each prediction from its target, ignoring the direction?",
        Worked(
            "The residuals are 1 and −3. Their sizes are 1 and 3, and (1 + 3)/2 = 2.",
            [3, 5],
            [2, 8],
        ),
        "Subtract one array from the other. Drop the sign of each entry. Only then take the mean.",
    ],
    ready_made=["mae", "mean_absolute_error"],
    mistakes=[
        sum_for_mean(lambda y, y_pred: np.sum(np.abs(y - y_pred))),
        broadcasting(lambda y, y_pred: np.mean(np.abs(y[:, None] - y_pred))),
        Mistake(
            "the absolute value taken last",
            "Errors of opposite sign cancel unless each loses its sign first.",
            lambda y, y_pred: abs(np.mean(y - y_pred)),
        ),
        Mistake(
            "no absolute value",
            "Errors of opposite sign are cancelling each other.",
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
    section=(1, "How wrong is it?"),
    hints=[
        "Compare your model's squared errors with those of always predicting the mean of y.",
        Worked(
            "RSS = 1 + 0 + 1 = 2. The mean of y is 3, so TSS = 4 + 0 + 4 = 8. Then 1 − 2/8 = 0.75.",
            [1, 3, 5],
            [2, 3, 4],
        ),
        "Add up the squared residuals. Do the same with the mean of y as the prediction. "
        "Divide the first by the second, and take that from 1.",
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
            "TSS measures the spread of the actual values, not of the predictions.",
            with_inputs=lambda y, y_pred: (y_pred, y),
        ),
        Mistake(
            "the squared correlation",
            "That is R² only for a least-squares fit with an intercept, on its own data. "
            "R² can be negative.",
            lambda y, y_pred: np.corrcoef(y, y_pred)[0, 1] ** 2,
        ),
        Mistake(
            "the explained sum of squares",
            "That shortcut holds only for a least-squares fit with an intercept, on its own data. "
            "Use RSS.",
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
            "The baseline predicts the mean of y, not zero.",
            lambda y, y_pred: 1 - metrics.mse(y, y_pred) / np.mean(y**2),
        ),
        Mistake(
            "the mean of the predictions in TSS",
            "The baseline knows nothing of your model: it uses the actual values alone.",
            lambda y, y_pred: 1 - metrics.mse(y, y_pred) / metrics.baseline_mse(y_pred, y),
        ),
        Mistake(
            "a negative R² cut off at zero",
            "A model can do worse than the mean, and R² should say so.",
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
        "Nudge a guess upwards. How many errors grow, and how many shrink?",
        Worked(
            "Guessing 2 misses by 7 + 1 + 0 = 8 in all. Guessing 1 or 3 misses by 9.", [9, 1, 2]
        ),
        "A guess improves while more values lie on one side of it than on the other. So sort "
        "the values, and find the one with equally many on each side.",
    ],
    mistakes=[
        Mistake(
            "the best constant for MSE",
            "The mean minimises squared errors. Try your guess on 1, 2 and 30.",
            np.mean,
        ),
        Mistake(
            "the middle of the unsorted values",
            "The order of the rows should not matter.",
            lambda y: y[len(y) // 2],
        ),
        Mistake(
            "the error instead of the constant",
            "Your number is the MAE of the best guess. Return the guess itself.",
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
            "A residual is a plain difference between two heights.",
        ),
        "d": (
            "the shortest distance to the line",
            "A residual is measured straight up or down, because it is an error in y.",
        ),
    },
)

question(
    "read_a_weight",
    section=(1, "Real flowers"),
    right="d",
    because="A weight is the change in the prediction for one unit of the feature.",
    wrong={
        "a": ("a weight read as a percentage", "A weight has a unit: target per feature."),
        "b": ("the intercept forgotten", "Put x = 50 into the whole formula."),
        "c": ("a prediction taken for a fact", "Real flats lie above and below the line."),
    },
)

question(
    "negative_r2",
    section=(1, "R² can be negative"),
    right="a",
    because="RSS is larger than TSS, so the mean of those rows would have done better.",
    wrong={
        "b": (
            "R² taken for a correlation",
            "R² compares errors. It says nothing about the direction of a slope.",
        ),
        "c": ("R² taken for a square", "Look at its formula. Can RSS be larger than TSS?"),
        "d": ("R² taken for a share of the rows", "R² is made of sums of squares, not of counts."),
    },
)
