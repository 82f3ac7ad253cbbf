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
    ask="At one value of x, the truth is {truth}. A model is fitted to four different "
    "samples, and the four fits predict {fits} at that x. What squared bias do these "
    "predictions give?",
    working="The mean prediction is {centre}. The bias is the difference between that mean "
    "and the truth, so the squared bias is ({centre} − {truth})² = {answer}.",
    mistakes=[
        Mistake(
            "squares taken before the mean",
            "Your result also includes the variance. Take the mean of the predictions first, "
            "and square afterwards.",
            lambda fits, truth: np.mean(np.subtract(fits, truth) ** 2),
        ),
        Mistake(
            "the bias not squared",
            "Your result is the size of the bias. The question asks for its square.",
            lambda centre, truth: abs(centre - truth),
        ),
        Mistake(
            "the variance",
            "Your result is the variance. The bias compares the mean prediction with the truth.",
            lambda fits: np.var(fits),
        ),
    ],
)
def bias_from_refits(fits: list[int], truth: int) -> float:
    centre = sum(fits) / 4
    return (centre - truth) ** 2


@drill(
    draw=_refits,
    ask="At one value of x, the truth is {truth}. A model is fitted to four different "
    "samples, and the four fits predict {fits} at that x. What is the variance of "
    "these predictions? Divide by the number of predictions.",
    working="The mean prediction is {centre}, and the predictions differ from it by "
    "{distances}. The mean of the squares of these differences is {answer}. The "
    "variance does not depend on the truth.",
    mistakes=[
        Mistake(
            "distances from the truth",
            "Your result also includes the squared bias. Measure the differences from the "
            "mean prediction, and not from the truth.",
            lambda fits, truth: np.mean(np.subtract(fits, truth) ** 2),
        ),
        Mistake(
            "a sum for a mean",
            "Divide by the number of fits.",
            from_result=lambda variance: 4 * variance,
        ),
        Mistake(
            "the standard deviation",
            "Your result is the standard deviation. The variance is its square.",
            from_result=np.sqrt,
        ),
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
    ask="A model's MSE on new rows is the sum of noise {noise}, squared bias {bias} and "
    "variance {variance}. Assume that twice as many training rows give half the "
    "variance, and so on. What MSE do you expect with {times} times as many training "
    "rows?",
    working="More rows change neither the noise nor the bias. So the MSE is {noise} + {bias} "
    "+ {variance} / {times} = {answer}.",
    mistakes=[
        Mistake(
            "everything shrunk",
            "Only one of the three parts becomes smaller with more rows.",
            lambda noise, bias, variance, times: (noise + bias + variance) / times,
        ),
        Mistake(
            "the bias shrunk too",
            "More rows do not make a model more flexible.",
            lambda noise, bias, variance, times: noise + (bias + variance) / times,
        ),
        Mistake(
            "the noise left out",
            "The noise is still a part of the MSE, because more rows do not remove it.",
            lambda answer, noise: answer - noise,
        ),
    ],
    minutes=2,
)
def error_with_more_rows(noise: int, bias: int, variance: int, times: int) -> float:
    return noise + bias + variance / times


VERDICTS = [
    N_(
        "The validation MSE is far above the training MSE, which is a sign of variance. "
        "More rows reduce the variance."
    ),
    N_(
        "The two errors are almost equal, and both are far above the noise. The cause is "
        "bias, which more rows cannot remove."
    ),
    N_("Both errors are close to the noise. No model can predict the noise from these features."),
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
        (
            "More rows.",
            "variance blamed",
            "More rows help when the validation MSE is far above the training MSE.",
        ),
        (
            "A more flexible model.",
            "bias blamed",
            "A more flexible model helps when the training MSE is far above the noise.",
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
    ask="Ridge allows the weights with θ₁² + θ₂² ≤ {budget}². The lasso allows the "
    "weights with |θ₁| + |θ₂| ≤ {budget}. Which pair of weights does ridge allow, but "
    "the lasso does not?",
    options=[
        "({between})",
        ("({inside})", "a point inside the diamond", "Both methods allow this pair."),
        ("({outside})", "a point outside the circle", "Neither method allows this pair."),
        (
            "({corner})",
            "a corner of the diamond",
            "This pair is on an axis, where the circle and the diamond meet. Both methods "
            "allow it.",
        ),
    ],
    working="For ({between}), the sum of the absolute values is more than {budget}, but the "
    "sum of the squares is less than {budget}². The lasso's diamond is inside ridge's "
    "circle, and touches it only on the axes, where one weight is zero.",
)
def inside_which_budget(
    budget: int, between: list[int], inside: list[int], outside: list[int], corner: list[int]
) -> int:
    return 0
