"""Lesson 1: predictions, and how wrong they are."""

from random import Random

import numpy as np

from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (
        r.randint(-9, 9),
        r.choice([-2, 0.5, 1.5, 2, 3]),
        r.randint(2, 9),
        r.randint(1, 20),
    ),
    ask="A line has the intercept {intercept} and the weight {weight}. What is the residual of a "
    "row with x = {x} and y = {y}?",
    working="The prediction is ŷ = {intercept} + {weight} × {x} = {predicted}. The residual is y − "
    "ŷ = {y} − {predicted} = {answer}.",
    mistakes=[
        Mistake(
            "the sign reversed", "A residual is actual minus predicted.", from_result=lambda r: -r
        ),
        Mistake("the prediction itself", "Compare it with y.", lambda predicted: predicted),
        Mistake(
            "no intercept", "The prediction has two terms.", lambda y, weight, x: y - weight * x
        ),
    ],
    minutes=2,
)
def residual_of_a_row(intercept: int, weight: float, x: int, y: int) -> float:
    predicted = intercept + weight * x
    return float(y - predicted)


def _four_predictions(random: Random) -> Inputs:
    actual = [random.randint(7, 20) for _row in range(4)]
    return actual, [y + random.randint(-5, 5) for y in actual]


@drill(
    draw=_four_predictions,
    ask="Four test rows have the targets {actual}. A model predicts {predicted}. What is its RMSE?",
    working="The residuals are {residuals}, and their squares add up to {total}. The MSE is "
    "{total} / 4 = {mse}, and its root is {answer}.",
    mistakes=[
        Mistake(
            "no square root", "That is the MSE, in the target's unit squared.", lambda mse: mse
        ),
        Mistake(
            "the MAE",
            "Square the residuals before you average them.",
            lambda residuals: abs(residuals).mean(),
        ),
        Mistake("a sum for a mean", "Divide by the number of rows.", lambda total: total**0.5),
    ],
)
def rmse_of_four_rows(actual: list[int], predicted: list[int]) -> float:
    residuals = np.subtract(actual, predicted)
    total = residuals @ residuals
    mse = total / 4
    return float(mse**0.5)


@drill(
    draw=lambda r: (r.randint(2, 60), r.choice([20, 25, 40, 50, 80])),
    ask="On some test rows, a model has an MSE of {mse}. Predicting those rows' own mean would "
    "give an MSE of {spread}. What is the model's R²?",
    working="R² = 1 − {mse} / {spread} = {answer}. It is negative whenever the mean would have "
    "done better.",
    mistakes=[
        Mistake(
            "the share that is left",
            "R² is the share of the error that is removed.",
            lambda mse, spread: mse / spread,
        ),
        Mistake(
            "the two errors swapped",
            "The model's error goes on top.",
            with_inputs=lambda mse, spread: (spread, mse),
        ),
        Mistake(
            "roots taken first",
            "R² compares squared errors.",
            lambda mse, spread: 1 - (mse / spread) ** 0.5,
        ),
    ],
    minutes=2,
)
def r2_from_two_errors(mse: int, spread: int) -> float:
    return 1 - mse / spread


@drill(
    draw=lambda r: (
        r.randint(11, 99) / 10,
        *r.choice([("cm", "mm", 10), ("m", "cm", 100), ("dm", "mm", 100), ("dm", "cm", 10)]),
    ),
    ask="A line predicts a plant's mass in g from its height in {unit}, with the weight {weight}. "
    "You measure the same plants in {smaller}, of which {factor} make one {unit}, and fit "
    "again. What is the new weight?",
    working="The predictions stay the same. Every height is {factor} times as large a number, so "
    "the weight is {weight} / {factor} = {answer} g per {smaller}.",
    mistakes=[
        Mistake(
            "the conversion reversed",
            "Does a smaller step in height add more mass, or less?",
            lambda weight, factor: weight * factor,
        ),
        Mistake(
            "a weight without a unit",
            "A weight is target per feature, so it follows the feature's unit.",
            lambda weight: weight,
        ),
    ],
    minutes=2,
)
def weight_in_another_unit(weight: float, unit: str, smaller: str, factor: int) -> float:
    return weight / factor


def _four_scores(random: Random) -> Inputs:
    base, other = random.randint(40, 60), random.randint(40, 60)
    low, high = random.randint(8, 20), random.randint(5, 25)
    return random.choice(
        [
            (low, base, low + 4, other),
            (low, base, other + high, other),
            (base + high, base, other + high, other),
        ]
    )


@drill(
    draw=_four_scores,
    ask="A report says that it fitted a line by least squares, with an intercept. What follows "
    "from its table?\n\n"
    "| MSE | The line | The baseline |\n"
    "|---|---|---|\n"
    "| Training rows | {train} | {train_base} |\n"
    "| Test rows | {test} | {test_base} |",
    options=[
        (
            "The line is useful on new rows.",
            "the baseline overlooked",
            "Compare the line with the baseline in each row of the table.",
        ),
        (
            "The fit may be right, but it is of no use on new rows.",
            "the training row not checked",
            "Does the line beat the baseline on training rows? And on test rows?",
        ),
        (
            "These numbers cannot all be right.",
            "a test score taken for a guarantee",
            "Least squares promises the lowest error on its training rows only.",
        ),
    ],
    working="The baseline is a line too, so least squares cannot lose to it on training rows: "
    "compare {train} with {train_base}. If that holds, the test rows decide: compare "
    "{test} with {test_base}.",
)
def judge_a_table_of_scores(train: int, train_base: int, test: int, test_base: int) -> int:
    return 2 if train > train_base else 0 if test < test_base else 1
