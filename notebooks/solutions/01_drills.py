"""Lesson 1: predictions, and how wrong they are."""

from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (
        r.randint(2, 9),
        r.choice([1.5, 2.5, 3.5]),
        r.choice([3, 5, 7]),
        r.randint(5, 30),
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
    decimals=1,
    minutes=2,
)
def residual_of_a_row(intercept: int, weight: float, x: int, y: int) -> float:
    predicted = intercept + weight * x
    return float(y - predicted)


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
        "The line may be correctly fitted, but it is not useful on new rows.",
        "These numbers cannot all be right.",
    ],
    # The cause of a wrong choice depends on the table. Elsewhere, each mistake gives the answer.
    mistakes=[
        Mistake(
            "the training row not checked",
            "On the training rows, this line has a higher MSE than the baseline. Can least "
            "squares give such a line?",
            lambda answer: 1 if answer == 2 else answer,
        ),
        Mistake(
            "the wrong two scores compared",
            "The line's test MSE is a little higher than its training MSE, which is common. "
            "Compare it with the baseline on the test rows.",
            lambda answer: 1 if answer == 0 else answer,
        ),
        Mistake(
            "a possible table taken for an impossible one",
            "The line has a lower MSE than the baseline on the training rows, as it should. On "
            "the test rows, least squares guarantees nothing.",
            lambda: 2,
        ),
    ],
    working="Always predicting the mean is a horizontal line, so on the training rows least "
    "squares cannot have a higher MSE than the baseline. First compare {train} with "
    "{train_base}: if the line's MSE is higher, the table has a mistake. Otherwise, "
    "compare {test} with {test_base}: the line is useful if its test MSE is lower.",
)
def judge_a_table_of_scores(train: int, train_base: int, test: int, test_base: int) -> int:
    return 2 if train > train_base else 0 if test < test_base else 1


def _four_predictions(random: Random) -> Inputs | None:
    actual = [random.randint(7, 20) for _row in range(4)]
    residuals = [size * random.choice([-1, 1]) for size in random.sample(range(1, 7), 4)]
    has_a_whole_root = sum(each**2 for each in residuals) ** 0.5 % 1 == 0
    return None if has_a_whole_root else (actual, np.subtract(actual, residuals).tolist())


@drill(
    draw=_four_predictions,
    ask="The table shows a model's predictions for four test rows. What is its RMSE?\n\n"
    "| Row | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n"
    "| Actual | {actual[0]} | {actual[1]} | {actual[2]} | {actual[3]} |\n"
    "| Predicted | {predicted[0]} | {predicted[1]} | {predicted[2]} | {predicted[3]} |",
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
    rubric=[
        "1 point: the squared residuals add up to {total}.",
        "1 point: divides that sum by 4 and takes the square root, even if the sum was wrong. "
        "The right sum gives {answer}.",
    ],
    decimals=2,
    minutes=4,
)
def rmse_of_four_rows(actual: list[int], predicted: list[int]) -> float:
    residuals = np.subtract(actual, predicted)
    total = residuals @ residuals
    mse = total / 4
    return float(mse**0.5)


@drill(
    draw=lambda r: (r.randint(6, 36), r.choice([41, 43, 47, 53, 59, 61, 67, 71])),
    ask="On some test rows, a model has an MSE of {mse}. Always predicting the mean of "
    "those rows would give an MSE of {spread}. What is the model's R²?",
    working="R² compares the MSE of the model with the MSE of predicting the mean: R² = 1 − "
    "{mse} / {spread} = {answer}.",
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
    decimals=2,
    minutes=2,
)
def r2_from_two_errors(mse: int, spread: int) -> float:
    return 1 - mse / spread


def _four_lines(random: Random) -> Inputs | None:
    floor = random.randint(20, 60)
    train = [floor + extra for extra in random.sample([0, *random.sample(range(2, 13), 3)], 4)]
    test = [mse + random.randint(-4, 8) for mse in train]
    is_misleading = len(set(test)) == 4 and np.argmin(test) != np.argmin(train)
    return (train, test) if is_misleading else None


@drill(
    draw=_four_lines,
    ask="One of these four lines was fitted to the training rows by least squares. The others "
    "were drawn by eye. Which is the least-squares line?\n\n"
    "| Line | A | B | C | D |\n|---|---|---|---|---|\n"
    "| Training MSE | {train[0]} | {train[1]} | {train[2]} | {train[3]} |\n"
    "| Test MSE | {test[0]} | {test[1]} | {test[2]} | {test[3]} |",
    options=["Line A", "Line B", "Line C", "Line D"],
    shuffle=False,
    working="No line has a lower training MSE than the least-squares line, so it is the line "
    "with the training MSE {floor}. Another line can still have a lower test MSE, because the "
    "fit does not use the test rows.",
    mistakes=[
        Mistake(
            "the lowest test MSE",
            "Least squares does not use the test rows.",
            lambda test: np.argmin(test),
        )
    ],
    hint="Which score does least squares make as small as possible?",
    minutes=2,
)
def find_the_least_squares_line(train: list[int], test: list[int]) -> int:
    floor = min(train)
    return train.index(floor)


@drill(
    draw=lambda r: (
        [r.randint(11, 39), r.randint(2, 4), r.randint(5, 9), r.randint(-3, -2)],
        10 * r.randint(5, 9),
        r.randint(2, 4),
        r.randint(6, 15),
    ),
    ask="A linear model predicts an apartment's price, in thousands, from three features: its "
    "area in m², its number of rooms, and its age in years, in that order. Its parameters, from "
    "θ₀ to θ₃, are {theta}. What price does it predict, in thousands, for an apartment of {area} "
    "m² that has {rooms} rooms and is {age} years old?",
    working="The prediction is the dot product of the parameters with 1, {area}, {rooms} and "
    "{age}. It is {theta[0]} + {theta[1]} × {area} + {theta[2]} × {rooms} + {theta[3]} × {age} = "
    "{answer}.",
    mistakes=[
        Mistake(
            "no intercept",
            "The prediction must include the intercept.",
            lambda answer, theta: answer - theta[0],
        ),
        Mistake(
            "a minus sign lost",
            "The weight of age is negative, so age lowers the prediction.",
            lambda answer, theta, age: answer - 2 * theta[3] * age,
        ),
    ],
)
def predict_from_three_features(theta: list[int], area: int, rooms: int, age: int) -> int:
    return theta[0] + theta[1] * area + theta[2] * rooms + theta[3] * age


@drill(
    draw=lambda r: (
        10 * r.randint(1, 9) + r.randint(1, 9),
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
    decimals=2,
    minutes=2,
)
def weight_in_another_unit(weight: int, unit: str, smaller: str, factor: int) -> float:
    return weight / factor


def _two_sets(random: Random) -> Inputs | None:
    train, test = random.sample(range(4, 21), 5), random.sample(range(4, 21), 3)
    if sum(train) % 5 or sum(test) % 3:
        return None
    sizes = [abs(y - sum(train) // 5) for y in test]
    return (train, test) if min(sizes) > 0 and max(sizes) < 10 else None


@drill(
    draw=_two_sets,
    ask="Five training rows have the targets {train}. Three test rows have the targets {test}. "
    "You will compare a model's test MSE with the baseline on the same test rows. What is that "
    "baseline MSE?",
    working="The baseline is the MSE of always predicting the training mean, which is {mean}. "
    "The test residuals are then {residuals}, and their squares add up to {total}. The MSE is "
    "{total} / 3 = {answer}.",
    mistakes=[
        Mistake(
            "the mean of the test rows",
            "The baseline predicts the mean of the training rows.",
            lambda test: np.var(test),
        ),
        Mistake(
            "the training rows scored",
            "Predict the training mean, and score that prediction on the test rows.",
            lambda train: np.var(train),
        ),
        Mistake("a sum for a mean", "Divide by the number of rows.", lambda total: total),
        Mistake(
            "the prediction itself",
            "Your number is the training mean. Now find its MSE on the test rows.",
            lambda mean: mean,
        ),
    ],
    rubric=[
        "1 point: predicts the training mean, {mean}, for every test row.",
        "1 point: finds the MSE of one constant prediction on the three test rows, even if the "
        "constant was wrong. The right constant gives {answer}.",
    ],
    decimals=1,
    minutes=4,
)
def baseline_on_the_test_rows(train: list[int], test: list[int]) -> float:
    mean = sum(train) / 5
    residuals = np.subtract(test, mean)
    total = residuals @ residuals
    return float(total / 3)


def _a_score(random: Random) -> Inputs:
    score, hundredths = random.choice(["R²", "RMSE", "MAE", "MSE"]), random.randint(11, 89)
    return score, [hundredths / 100, hundredths / 10, hundredths]


@drill(
    draw=_a_score,
    ask="A line predicts the width of a leaf in cm. On the test rows, its {score} is {values[0]}. "
    "You convert all the widths to mm (1 cm = 10 mm), and fit the line again. What is its "
    "{score} on the test rows now?",
    options=["{values[0]}", "{values[1]}", "{values[2]}"],
    shuffle=False,
    working="Every residual is multiplied by 10. So the RMSE and the MAE are multiplied by 10, "
    "and the MSE by 100. R² stays the same, because the RSS and the TSS are both multiplied by "
    "100. The new {score} is {new}.",
    hint="Every residual is multiplied by 10. Does this score have the unit of the target, the "
    "square of that unit, or no unit?",
    minutes=2,
)
def score_in_another_unit(score: str, values: list[float]) -> int:
    new = values[{"R²": 0, "RMSE": 1, "MAE": 1, "MSE": 2}[score]]
    return values.index(new)


def _equal_maes(random: Random) -> Inputs | None:
    mae = random.randint(3, 5)
    cuts = [sorted(random.sample(range(1, 4 * mae), 3)) for _model in range(3)]
    sizes = sorted((np.diff([0, *each, 4 * mae]) for each in cuts), key=lambda each: each @ each)
    # The RMSEs must differ clearly, and in the same order as the largest residuals.
    if (np.diff([(each @ each, max(each)) for each in sizes], axis=0) < (8, 2)).any():
        return None
    lists = [[int(size) * random.choice([-1, 1]) for size in each] for each in sizes]
    if random.random() < 0.5:
        return mae, N_("Which model has the lowest RMSE?"), *lists
    return mae, N_("Which model has the highest RMSE?"), *reversed(lists)


@drill(
    draw=_equal_maes,
    ask="Three models all have an MAE of {mae} on the same four test rows. Each option lists "
    "the residuals of one model. {question}",
    options=["{right}", "{middle}", "{opposite}"],
    working="Squaring gives a large residual more influence than a small one. So if the MAE is "
    "the same, residuals of very different sizes give a higher RMSE than residuals of similar "
    "sizes. The answer is the model with the residuals {right}.",
    hint="Square the residuals. Their signs then make no difference, and the largest counts most.",
)
def same_mae_other_rmse(
    mae: int, question: str, right: list[int], middle: list[int], opposite: list[int]
) -> int:
    return 0


@drill(
    draw=lambda r: (-r.randint(1, 19) / 20, 20 * r.randint(2, 16)),
    ask="On some test rows, a model has R² = {r2}. Always predicting the mean of those rows "
    "would give an MSE of {spread}. What is the model's MSE on those rows?",
    working="R² is 1 minus the ratio of the two MSEs, so that ratio is 1 − {r2} = {ratio}. The "
    "model's MSE is {ratio} × {spread} = {answer}. A negative R² means that the model is worse "
    "than predicting the mean.",
    mistakes=[
        Mistake(
            "a minus sign lost",
            "R² is negative, so the model's MSE is higher than the MSE of predicting the mean.",
            lambda r2, spread: (1 + r2) * spread,
        ),
        Mistake(
            "only the difference",
            "Your number is the difference between the two MSEs.",
            lambda r2, spread: -r2 * spread,
        ),
    ],
)
def mse_from_a_negative_r2(r2: float, spread: int) -> int:
    ratio = 1 - r2
    return round(ratio * spread)
