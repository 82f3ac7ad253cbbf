"""Lesson 10: bias and variance."""

from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


def _refits(random: Random) -> Inputs | None:
    fits = [random.randint(4, 16) for _fit in range(4)]
    return (fits, random.randint(5, 15)) if sum(fits) % 4 == 0 else None


@drill(
    draw=_refits,
    ask="At one x, the true value is {truth}. Fitted to four samples, a model predicts {fits} "
    "there. Going by these fits, what is its squared bias?",
    working="The mean fit is {centre}. The bias is its distance from the truth, so the squared "
    "bias is ({centre} − {truth})² = {answer}.",
    mistakes=[
        Mistake(
            "squares taken before the mean",
            "That adds the variance. Average the fits first.",
            lambda fits, truth: np.mean(np.subtract(fits, truth) ** 2),
        ),
        Mistake(
            "the bias not squared",
            "It enters the MSE as a square.",
            lambda centre, truth: abs(centre - truth),
        ),
        Mistake(
            "the variance", "Bias compares the mean fit with the truth.", lambda fits: np.var(fits)
        ),
    ],
)
def bias_from_refits(fits: list[int], truth: int) -> float:
    centre = sum(fits) / 4
    return (centre - truth) ** 2


@drill(
    draw=_refits,
    ask="At one x, the true value is {truth}. Fitted to four samples, a model predicts {fits} "
    "there. What is the variance of these fits? Divide by their number.",
    working="The mean fit is {centre}, and the fits differ from it by {distances}. The mean of "
    "their squares is {answer}. The truth plays no part.",
    mistakes=[
        Mistake(
            "distances from the truth",
            "That adds the squared bias. Measure from the mean fit.",
            lambda fits, truth: np.mean(np.subtract(fits, truth) ** 2),
        ),
        Mistake(
            "a sum for a mean",
            "Divide by the number of fits.",
            from_result=lambda variance: 4 * variance,
        ),
        Mistake("the standard deviation", "The variance is its square.", from_result=np.sqrt),
    ],
)
def variance_from_refits(fits: list[int], truth: int) -> float:
    centre = sum(fits) / 4
    distances = np.subtract(fits, centre)
    return float(np.mean(distances**2))


@drill(
    draw=lambda r: (
        r.randint(2, 12),
        r.randint(2, 12),
        (times := r.choice([2, 4, 5])) * r.randint(1, 6),
        times,
    ),
    ask="A model's MSE on new rows is made of noise {noise}, squared bias {bias} and variance "
    "{variance}. The variance is inversely proportional to the number of rows. What MSE do you "
    "expect with {times} times as many?",
    working="More rows change neither the noise nor the bias. So it is {noise} + {bias} + "
    "{variance} / {times} = {answer}.",
    mistakes=[
        Mistake(
            "everything shrunk",
            "Only one of the three parts depends on the sample.",
            lambda noise, bias, variance, times: (noise + bias + variance) / times,
        ),
        Mistake(
            "the bias shrunk too",
            "More rows do not make a model more flexible.",
            lambda noise, bias, variance, times: noise + (bias + variance) / times,
        ),
        Mistake(
            "the noise left out", "No model can predict it.", lambda answer, noise: answer - noise
        ),
    ],
    minutes=2,
)
def error_with_more_rows(noise: int, bias: int, variance: int, times: int) -> float:
    return noise + bias + variance / times


VERDICTS = [
    N_("The gap between the two errors is wide, which is variance. More rows close it."),
    N_(
        "The two errors have met, far above the noise. What is left is bias, which more rows "
        "cannot remove."
    ),
    N_("Both errors are at the level of the noise, which nothing in these features can predict."),
]


def _learning_curve(random: Random) -> Inputs:
    case, noise, far = random.randrange(3), random.randint(20, 40), random.randint(25, 50)
    errors = [(noise - 12, noise + far), (noise + far, noise + far + 1), (noise - 1, noise + 1)]
    return noise, *errors[case], VERDICTS[case]


@drill(
    draw=_learning_curve,
    ask="The noise alone would give an MSE of {noise}. With all the rows that you have, the "
    "training MSE is {train}, and the validation MSE is {validation}. What would help most?",
    options=[
        ("More rows.", "variance blamed", "That shows as a gap between the two errors."),
        (
            "A more flexible model.",
            "bias blamed",
            "That shows as a training error far above the noise.",
        ),
        (
            "Neither would help much.",
            "the noise blamed",
            "Compare the validation error with the noise.",
        ),
    ],
    shuffle=False,
    working="{verdict}",
    minutes=2,
)
def more_rows_or_more_bend(noise: int, train: int, validation: int, verdict: str) -> int:
    return 0 if validation - train > noise / 2 else 1 if train > 1.5 * noise else 2


def _budgets(random: Random) -> Inputs:
    budget = random.randint(6, 14)

    def pair(is_wanted: tuple[bool, bool]) -> list[int]:
        while True:
            a, b = (random.randint(-budget, budget) for _weight in range(2))
            sizes = abs(a) + abs(b), (a * a + b * b) ** 0.5
            if budget not in sizes and (sizes[0] < budget, sizes[1] < budget) == is_wanted:
                return [a, b]

    inside, outside = pair((True, True)), pair((False, False))
    return budget, pair((False, True)), inside, outside, [random.choice([-1, 1]) * budget, 0]


@drill(
    draw=_budgets,
    ask="Ridge's budget is θ₁² + θ₂² ≤ {budget}², and the lasso's is |θ₁| + |θ₂| ≤ {budget}. Which "
    "weights can ridge afford, but not the lasso?",
    options=[
        "({between})",
        ("({inside})", "a point inside the diamond", "Both can afford that."),
        ("({outside})", "a point outside the circle", "Neither can afford that."),
        ("({corner})", "a corner of the diamond", "On an axis, the two budgets reach equally far."),
    ],
    working="For ({between}), the sizes add up to more than {budget}, but the squares to less than "
    "{budget}². The lasso's diamond reaches ridge's circle only on the axes, where a "
    "weight is zero.",
)
def inside_which_budget(
    budget: int, between: list[int], inside: list[int], outside: list[int], corner: list[int]
) -> int:
    return 0
