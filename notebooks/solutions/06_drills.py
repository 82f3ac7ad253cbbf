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
    ask="A centred feature has Σx² = {squares}, and its least-squares weight is {weight}. What "
    "weight does ridge give, if it minimises RSS + γθ₁² with γ = {penalty}?",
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
            "Recover Σxy from the least-squares weight first.",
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
    ask="A fit has θ₀ = {intercept}, θ₁ = {first} and θ₂ = {second}, and its squared residuals add "
    "up to {rss}. What is the RSS plus ridge's penalty, with γ = {penalty}?",
    working="The intercept is not penalised. The squared weights add up to {squares}, so it is "
    "{rss} + {penalty} × {squares} = {answer}.",
    mistakes=[
        Mistake(
            "the intercept penalised",
            "Only the weights are.",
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
    ask="You have {rows} rows, and set {percent}% of them aside as the test set. You choose γ by "
    "cross-validation with {folds} folds. On how many rows is each of those models trained? "
    "Round down.",
    working="{training} rows are left for training. Each model leaves out one fold of {folds}, so "
    "it sees {training} × {others} / {folds}, which gives {answer}.",
    mistakes=[
        Mistake(
            "the test rows used",
            "Cross-validation never sees them.",
            lambda rows, others, folds: rows * others // folds,
        ),
        Mistake(
            "the size of one fold",
            "That fold is for validation. The others are for training.",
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
            "That always favours the most flexible model.",
            lambda train: np.argmin(train),
        ),
        Mistake(
            "a choice made on the test set",
            "Its score would then be too good.",
            lambda test: np.argmin(test),
        ),
    ],
    hint="Which column may guide a choice?",
    working="Choose by cross-validation, whose lowest error is {lowest}. The test rows must not "
    "guide the choice, or their score would no longer be honest.",
    minutes=2,
)
def choose_a_degree(train: list[int], folded: list[int], test: list[int]) -> int:
    lowest = min(folded)
    return folded.index(lowest)


# Each step: as it should be, with a leak, and why that leaks.
STEPS = [
    (
        N_("The rows are split at random, and each flat has just one row."),
        N_(
            "The rows are split at random. Many flats were listed twice, and have two identical "
            "rows."
        ),
        N_(
            "A test row's twin can stand among the training rows, so the model has already seen "
            "its price."
        ),
    ),
    (
        N_("The features are the area, the floor and the age of the building."),
        N_("The features are the area, the floor and the tax that was paid on the sale."),
        N_("The tax is worked out from the price, and is not known before the sale."),
    ),
    (
        N_("The features that follow the price best on the training rows are kept."),
        N_("The features that follow the price best over all the rows are kept."),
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
    ask="A study of {rows} sales predicts a flat's price before it is sold, and reports the error "
    "on its test rows. Which step makes that error look too small?",
    options=["{steps[0]}", "{steps[1]}", "{steps[2]}", "{steps[3]}"],
    hint="Look for something that would not be at hand for a flat that is still unsold.",
    working="{reason}",
)
def spot_the_leak(leak: int, steps: list[str], reason: str, rows: int, tries: int) -> int:
    return leak
