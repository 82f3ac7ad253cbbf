"""Lesson 6: overfitting, ridge and cross-validation."""

from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


def _three_errors(random: Random) -> Inputs:
    """Draw MSEs for which cross-validation and the test set prefer neighbouring degrees."""
    best = random.randrange(4)
    train, folded = [start := random.randint(50, 90)], [start + random.randint(2, 4)]
    for position in range(1, 4):
        gain = random.randint(5, 8) if position <= best else random.randint(1, 2)
        train.append(train[-1] - gain)
        folded.append(folded[-1] - gain + (1 if position <= best else random.randint(5, 7)))
    test = [error + random.randint(1, 3) for error in folded]
    lucky = random.choice([position for position in range(4) if abs(position - best) == 1])
    test[lucky] = test[best] - random.randint(1, 2)
    return train, folded, test


@drill(
    draw=_three_errors,
    ask="You have fitted four polynomials. You must choose one of them, and then report a fair "
    "estimate of its MSE on new rows. Which should you choose?\n\n"
    "| Degree | Training MSE | Cross-validated MSE | Test MSE |\n"
    "|---|---|---|---|\n"
    "| 1 | {train[0]} | {folded[0]} | {test[0]} |\n"
    "| 2 | {train[1]} | {folded[1]} | {test[1]} |\n"
    "| 3 | {train[2]} | {folded[2]} | {test[2]} |\n"
    "| 4 | {train[3]} | {folded[3]} | {test[3]} |",
    options=["Degree 1", "Degree 2", "Degree 3", "Degree 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "the lowest training error",
            "The training MSE is always lowest for the highest degree.",
            lambda train: np.argmin(train),
        ),
        Mistake(
            "a choice made on the test set",
            "If the test set guides your choice, the test MSE is too optimistic.",
            lambda test: np.argmin(test),
        ),
    ],
    hint="Which column are you allowed to use for a choice?",
    working="Choose the degree with the lowest cross-validated MSE, which is {lowest}. If the "
    "test rows guided the choice, the test MSE would be too optimistic.",
    minutes=2,
)
def choose_a_degree(train: list[int], folded: list[int], test: list[int]) -> int:
    lowest = min(folded)
    return folded.index(lowest)


@drill(
    draw=lambda r: (
        r.randint(10, 40),
        r.randint(2, 6),
        r.choice([-4, -3, -2, 2, 3]),
        r.choice([-3, -2, 3, 4]),
        r.randint(2, 4),
    ),
    ask="A fit has θ₀ = {intercept}, θ₁ = {first} and θ₂ = {second}. The sum of its "
    "squared residuals is {rss}. What is the value of the total that ridge minimises, "
    "with γ = {penalty}?",
    working="The intercept is not penalised. The sum of the squared weights is {squares}, so "
    "the total is {rss} + {penalty} × {squares} = {answer}.",
    mistakes=[
        Mistake(
            "the intercept penalised",
            "Ridge penalises only the weights, and not the intercept.",
            lambda answer, penalty, intercept: answer + penalty * intercept**2,
        ),
        Mistake(
            "the lasso's penalty",
            "Ridge squares each weight.",
            lambda rss, penalty, first, second: rss + penalty * (abs(first) + abs(second)),
        ),
        Mistake(
            "the penalty alone",
            "Add the squared residuals.",
            lambda penalty, squares: penalty * squares,
        ),
    ],
    minutes=2,
)
def the_ridge_objective(rss: int, intercept: int, first: int, second: int, penalty: int) -> int:
    squares = first**2 + second**2
    return rss + penalty * squares


# Each step: as it should be, with a leak, and why that leaks.
STEPS = [
    (
        N_("The rows are split at random, after all repeated listings have been removed."),
        N_("The rows are split at random, with many apartments listed twice."),
        N_(
            "A copy of a test row can be among the training rows, so the model has already "
            "seen its price."
        ),
    ),
    (
        N_("The features are the area, the floor number and the age of the building."),
        N_("The features are the area, the floor number and the tax paid on the sale."),
        N_("The tax is calculated from the price, and is not known before the sale."),
    ),
    (
        N_("The features most correlated with the price on the training rows are kept."),
        N_("The features most correlated with the price over all the rows are kept."),
        N_("The test rows' prices have helped to choose the features."),
    ),
    (
        N_("Of {tries} penalties, the one that was best in a study of another city is kept."),
        N_("Of {tries} penalties, the one with the lowest error on the test rows is kept."),
        N_("The test rows have helped to choose the penalty."),
    ),
]


def _study(random: Random) -> Inputs:
    leak = random.randrange(4)
    steps = [step[n == leak] for n, step in enumerate(STEPS)]
    return leak, steps, STEPS[leak][2], 100 * random.randint(4, 30), random.choice([20, 30, 50])


@drill(
    draw=_study,
    ask="A study of {rows} sales predicts an apartment's price before it is sold, and "
    "reports the error on its test rows. Which step can make that error look too small?",
    options=["{steps[0]}", "{steps[1]}", "{steps[2]}", "{steps[3]}"],
    hint="Look for information that would not be available for an apartment that is not yet sold.",
    working="{reason}",
)
def spot_the_leak(leak: int, steps: list[str], reason: str, rows: int, tries: int) -> int:
    return leak


def _four_fits(random: Random) -> Inputs:
    """Draw the weights of four fits to uncorrelated features, for which each fit has a formula."""
    rows, small, large = 100, random.choice([20, 30, 40, 50]), random.choice([200, 300, 400])
    sizes = [random.randint(150, 250), random.randint(70, 120), random.randint(15, 30)]
    plain = [sizes[0], random.choice([-1, 1]) * sizes[1], random.choice([-1, 1]) * sizes[2]]
    cut = random.randint(35, 60)
    fits = [
        plain,
        [round(weight * rows / (rows + small)) for weight in plain],
        [round(weight * rows / (rows + large)) for weight in plain],
        [weight - max(-cut, min(cut, weight)) for weight in plain],
    ]
    kinds = random.sample(range(4), 4)
    return small, large, random.choice([small, large]), kinds, [fits[kind] for kind in kinds]


@drill(
    draw=_four_fits,
    ask="Four models predict rent from the same standardised features. In some order, they are "
    "least squares, ridge with γ = {small}, ridge with γ = {large}, and the lasso. The table shows "
    "their weights. Which fit is ridge with γ = {penalty}?\n\n"
    "| Fit | Area | Floor number | Age |\n"
    "|---|---|---|---|\n"
    "| 1 | {area[0]} | {storey[0]} | {age[0]} |\n"
    "| 2 | {area[1]} | {storey[1]} | {age[1]} |\n"
    "| 3 | {area[2]} | {storey[2]} | {age[2]} |\n"
    "| 4 | {area[3]} | {storey[3]} | {age[3]} |",
    options=["Fit 1", "Fit 2", "Fit 3", "Fit 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "least squares taken for ridge",
            "The fit with the largest weights has no penalty.",
            lambda plain: plain - 1,
        ),
        Mistake(
            "the lasso taken for ridge",
            "Ridge shrinks weights, but it is the lasso that sets them to exactly zero.",
            lambda lasso: lasso - 1,
        ),
        Mistake(
            "the two penalties swapped",
            "A larger penalty gives smaller weights.",
            lambda weak, strong, answer: weak + strong - 2 - answer,
        ),
    ],
    working="Fit {lasso} has a weight of exactly zero, so it is the lasso. Fit {plain} has the "
    "largest weights, so it is least squares. A larger penalty gives smaller weights, so fit "
    "{weak} has γ = {small}, and fit {strong} has γ = {large}.",
    minutes=2,
)
def which_fit_is_ridge(
    small: int, large: int, penalty: int, kinds: list[int], fits: list[list[int]]
) -> int:
    area, storey, age = zip(*fits, strict=True)
    plain, weak, strong, lasso = (kinds.index(kind) + 1 for kind in range(4))
    return (weak if penalty == small else strong) - 1


@drill(
    draw=lambda r: (
        r.choice([20, 30, 40, 50, 60, 70, 80]),
        r.choice([-6, -5, -4, -3, -2, 2, 3, 4, 5, 6]),
        r.choice([4, 6, 8, 12, 15, 25]),
    ),
    ask="A model has an intercept and one feature, which has the mean zero and Σx² = {squares}. "
    "The feature's least-squares weight is {weight}. What weight does ridge give it, with the "
    "penalty γ = {penalty}?",
    working="Least squares divides Σxy by Σx², so Σxy = {weight} × {squares} = {products}. Ridge "
    "adds γ to the divisor: {products} / ({squares} + {penalty}) = {answer}.",
    mistakes=[
        Mistake(
            "the penalty not weighed against the data",
            "γ is added to Σx², and not to one.",
            lambda weight, penalty: weight / (1 + penalty),
        ),
        Mistake(
            "the penalty subtracted",
            "Ridge shrinks the weight, so the divisor grows.",
            lambda products, squares, penalty: products / (squares - penalty),
        ),
        Mistake(
            "the weight taken for Σxy",
            "First calculate Σxy from the least-squares weight.",
            lambda weight, squares, penalty: weight / (squares + penalty),
        ),
    ],
    decimals=2,
)
def ridge_on_one_feature(squares: int, weight: int, penalty: int) -> float:
    products = weight * squares
    return products / (squares + penalty)


@drill(
    draw=lambda r: (200 * r.randint(3, 30), r.choice([10, 20, 30, 40]), r.choice([4, 5, 10])),
    ask="You have {rows} rows, and keep {percent}% of them as the test set. You choose γ "
    "by cross-validation with {folds} folds. On how many rows is the model trained in "
    "each round?",
    working="{training} rows are left for training. Each round holds out one of the {folds} "
    "folds, so it fits {training} × {others} / {folds} = {answer} rows.",
    mistakes=[
        Mistake(
            "the test rows used",
            "Cross-validation never uses the test rows.",
            lambda rows, others, folds: rows * others // folds,
        ),
        Mistake(
            "the size of one fold",
            "That is the size of the held-out fold. The model is trained on all the other folds.",
            lambda training, folds: training // folds,
        ),
        Mistake(
            "no fold left out",
            "Each model is scored on rows that it has not seen.",
            lambda training: training,
        ),
    ],
    minutes=2,
)
def rows_in_each_fit(rows: int, percent: int, folds: int) -> int:
    training, others = rows * (100 - percent) // 100, folds - 1
    return training * others // folds


CONVERSIONS = [N_("from kilometres to metres"), N_("from metres to kilometres")]
PREPARATIONS = [
    N_("The model uses the distance as it is, without standardising it."),
    N_("The model is a pipeline that first standardises the distance."),
]
EFFECTS = [
    N_(
        "The distances become larger numbers, so the same line needs a smaller weight. That "
        "weight costs less, so ridge shrinks it less, and the fit is closer to least squares."
    ),
    N_(
        "The distances become smaller numbers, so the same line needs a larger weight. That "
        "weight costs more, so ridge shrinks it more, and the line is closer to horizontal."
    ),
    N_(
        "Standardising removes the unit. Ridge gets the same numbers as before, so it gives the "
        "same predictions."
    ),
]


@drill(
    draw=lambda r: (
        10 * r.randint(3, 20),
        r.choice([5, 10, 20, 50, 100]),
        r.choice(CONVERSIONS),
        r.choice([PREPARATIONS[0], *PREPARATIONS]),
    ),
    ask="A ridge model predicts the duration of {rows} trips from their distance, with γ = "
    "{penalty}. {preparation} You convert the distances {conversion}, and fit again with the same "
    "γ. What happens to the predictions?",
    options=[
        "They move towards those of least squares.",
        "They move towards the mean duration.",
        "They stay exactly as they were before.",
    ],
    hint="Which numbers does ridge get? How large a weight does the same line need now?",
    working="{effect}",
    minutes=2,
)
def ridge_after_a_change_of_unit(rows: int, penalty: int, conversion: str, preparation: str) -> int:
    case = CONVERSIONS.index(conversion) if preparation == PREPARATIONS[0] else 2
    effect = EFFECTS[case]
    return case
