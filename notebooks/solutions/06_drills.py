"""Lesson 6: overfitting, ridge and cross-validation."""

from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (
        r.choice([10, 15, 20, 30, 40]),
        r.choice([-3, -2, 1.5, 2, 3, 4]),
        r.choice([2, 5, 10, 20, 25, 60]),
    ),
    ask="A feature has the mean zero and Σx² = {squares}. Its least-squares weight is "
    "{weight}. Ridge minimises the sum of the squared residuals plus γθ₁². What "
    "weight does ridge give, with γ = {penalty}?",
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
)
def ridge_on_one_feature(squares: int, weight: float, penalty: int) -> float:
    products = weight * squares
    return products / (squares + penalty)


@drill(
    draw=lambda r: (
        r.randint(10, 40),
        r.randint(2, 6),
        r.choice([-4, -3, -2, 2, 3]),
        r.choice([-3, -1, 1, 4]),
        r.choice([0.5, 2, 3]),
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
def the_ridge_objective(rss: int, intercept: int, first: int, second: int, penalty: float) -> float:
    squares = first**2 + second**2
    return float(rss + penalty * squares)


@drill(
    draw=lambda r: (100 * r.randint(3, 40), r.choice([10, 20, 25, 40]), r.choice([3, 4, 5, 10])),
    ask="You have {rows} rows, and keep {percent}% of them as the test set. You choose γ "
    "by cross-validation with {folds} folds. On how many rows is the model trained in "
    "each round? Round down to a whole number.",
    working="{training} rows are left for training. Each round holds out one of the {folds} "
    "folds, so it fits {training} × {others} / {folds} rows, which gives {answer}.",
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


def _three_errors(random: Random) -> Inputs:
    train = sorted(random.sample(range(10, 40), 4), reverse=True)
    folded, test = random.sample(range(3), 2)
    low = train[0] + random.randint(2, 6)

    def valley(at: int) -> list[int]:
        return [low + abs(n - at) * 4 + random.randint(0, 2) for n in range(4)]

    return train, valley(folded), valley(test)


@drill(
    draw=_three_errors,
    ask="You have fitted four polynomials, and will report the test MSE of the one that you "
    "choose. Which should you choose?\n\n"
    "| Degree | Training MSE | Cross-validated | Test |\n"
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


# Each step: as it should be, with a leak, and why that leaks.
STEPS = [
    (
        N_("The rows are split at random, and each apartment has just one row."),
        N_(
            "The rows are split at random. Many apartments were listed twice, and have two "
            "identical rows."
        ),
        N_(
            "A copy of a test row can be among the training rows, so the model has already "
            "seen its price."
        ),
    ),
    (
        N_("The features are the area, the floor number and the age of the building."),
        N_("The features are the area, the floor number and the tax that was paid on the sale."),
        N_("The tax is calculated from the price, and is not known before the sale."),
    ),
    (
        N_("The features most correlated with the price on the training rows are kept."),
        N_("The features most correlated with the price over all the rows are kept."),
        N_("The test rows' prices have helped to choose the features."),
    ),
    (
        N_(
            "Of {tries} penalties, the one with the lowest cross-validated error on the training "
            "rows is kept."
        ),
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
    "reports the error on its test rows. Which step makes that error look too small?",
    options=["{steps[0]}", "{steps[1]}", "{steps[2]}", "{steps[3]}"],
    hint="Look for information that would not be available for an apartment that is not yet sold.",
    working="{reason}",
)
def spot_the_leak(leak: int, steps: list[str], reason: str, rows: int, tries: int) -> int:
    return leak
