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
    ask="A line has the intercept {intercept} and the slope {weight}. What is the "
    "residual of a row with x = {x} and y = {y}?",
    working="The prediction is ŷ = {intercept} + {weight} × {x} = {predicted}. The residual is y − "
    "ŷ = {y} − {predicted} = {answer}.",
    mistakes=[
        Mistake(
            "the sign reversed", "A residual is actual minus predicted.", from_result=lambda r: -r
        ),
        Mistake(
            "the prediction itself",
            "Your number is the prediction. Now subtract it from y.",
            lambda predicted: predicted,
        ),
        Mistake(
            "no intercept",
            "The prediction must include the intercept.",
            lambda y, weight, x: y - weight * x,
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
    "{total} / 4 = {mse}, and its square root is {answer}.",
    mistakes=[
        Mistake(
            "no square root",
            "Your number is the MSE. The RMSE is its square root.",
            lambda mse: mse,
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
    ask="On some test rows, a model has an MSE of {mse}. Always predicting the mean of "
    "those rows would give an MSE of {spread}. What is the model's R²?",
    working="R² = 1 − {mse} / {spread} = {answer}. R² is negative when always predicting the "
    "mean gives a lower MSE than the model.",
    mistakes=[
        Mistake(
            "the share that is left",
            "You have divided the two MSEs. Now subtract the result from 1.",
            lambda mse, spread: mse / spread,
        ),
        Mistake(
            "the two errors swapped",
            "Divide the MSE of the model by the MSE of predicting the mean.",
            with_inputs=lambda mse, spread: (spread, mse),
        ),
        Mistake(
            "roots taken first",
            "R² compares the two MSEs. Do not take their square roots.",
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
    ask="A line predicts a plant's mass in g from its height in {unit}. Its slope is "
    "{weight}. You convert the heights to {smaller} (1 {unit} = {factor} {smaller}), "
    "and fit the line again. What is the new slope?",
    working="The predictions stay the same. Every height is multiplied by {factor}, so the "
    "slope must be divided by {factor}. It is {weight} / {factor} = {answer} g per "
    "{smaller}.",
    mistakes=[
        Mistake(
            "the conversion reversed",
            "The new unit is smaller. Does one more of the new unit add more mass than "
            "before, or less?",
            lambda weight, factor: weight * factor,
        ),
        Mistake(
            "a weight without a unit",
            "The slope is the mass added by one unit of height, so it changes when that unit "
            "changes.",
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
    ask="A report says that a line with an intercept was fitted by least squares. What "
    "can you conclude from the report's table?\n\n| MSE | The line | The baseline |\n"
    "|---|---|---|\n| Training rows | {train} | {train_base} |\n| Test rows | {test} | "
    "{test_base} |",
    options=[
        (
            "The line is useful on new rows.",
            "the baseline overlooked",
            "Compare the line with the baseline in each row of the table.",
        ),
        (
            "The line may be correctly fitted, but it is not useful on new rows.",
            "the training row not checked",
            "Is the line's MSE lower than the baseline on the training rows? Is it lower on "
            "the test rows?",
        ),
        (
            "These numbers cannot all be right.",
            "a test score taken for a guarantee",
            "Least squares is certain to have the lowest MSE of all lines only on its "
            "training rows.",
        ),
    ],
    working="Always predicting the mean is a horizontal line, so on the training rows least "
    "squares cannot have a higher MSE than the baseline. First compare {train} with "
    "{train_base}: if the line's MSE is higher, the table has a mistake. Otherwise, "
    "compare {test} with {test_base}: the line is useful if its test MSE is lower.",
)
def judge_a_table_of_scores(train: int, train_base: int, test: int, test_base: int) -> int:
    return 2 if train > train_base else 0 if test < test_base else 1
