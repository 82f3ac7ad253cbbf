"""Lesson 10: bias and variance."""

from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill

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
    case, noise = random.randrange(3), random.randint(30, 90)
    far, below, above = noise + random.randint(-5, 5), random.randint(0, 2), random.randint(1, 2)
    errors = [
        (noise - random.randint(8, 12), noise + far),
        (noise + far, noise + far + above),
        (noise - below, noise + above),
    ]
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
def bias_from_refits(fits: list[int], truth: int) -> int:
    centre = sum(fits) // 4
    return (centre - truth) ** 2


CHANGES = [
    N_("You fit a polynomial to {rows} rows, and raise its ridge penalty from {low} to {high}."),
    N_("You fit a polynomial to {rows} rows, and lower its degree from {high} to {low}."),
    N_("You fit a polynomial to {rows} rows, and lower its ridge penalty from {high} to {low}."),
    N_("You fit a polynomial to {rows} rows, and raise its degree from {low} to {high}."),
    N_("You fit a cubic by least squares, and raise the number of rows from {rows} to {high}."),
    N_("You fit a cubic by least squares, and lower the number of rows from {high} to {rows}."),
]
EFFECTS = [
    N_(
        "The model becomes less flexible. Its mean curve is further from the truth, but its fits "
        "to different samples are more similar."
    ),
    N_(
        "The model becomes more flexible. Its mean curve is nearer to the truth, but its fits to "
        "different samples are less similar."
    ),
    N_("The model is as flexible as before. Larger samples give fits that are more similar."),
    N_("The model is as flexible as before. Smaller samples give fits that are less similar."),
]


def _change(random: Random) -> Inputs:
    kind, rows = random.randrange(6), random.randrange(40, 125, 5)
    penalties = random.choice([1, 2, 5]), random.choice([100, 200, 500])
    degrees = random.randint(1, 2), random.randint(4, 7)
    sizes = rows, rows * random.randint(4, 12)
    return CHANGES[kind], rows, *[penalties, degrees, penalties, degrees, sizes, sizes][kind]


@drill(
    draw=_change,
    ask="The true relation between x and y is strongly curved. {change} What usually happens to "
    "the squared bias and the variance?",
    options=[
        "The squared bias rises, and the variance falls.",
        "The squared bias falls, and the variance rises.",
        "The squared bias hardly changes, and the variance falls.",
        "The squared bias hardly changes, and the variance rises.",
    ],
    hint="Ask two questions. Can the model now follow the truth more closely? Will its fits to "
    "different samples now be more similar?",
    working="{effect}",
    minutes=2,
)
def what_a_change_does(change: str, rows: int, low: int, high: int) -> int:
    case = [0, 0, 1, 1, 2, 3][CHANGES.index(change)]
    effect = EFFECTS[case]
    return case


@drill(
    draw=lambda r: (
        r.randint(2, 12),
        r.randint(2, 12),
        (times := r.choice([2, 4, 5])) * r.randint(1, 6),
        times,
    ),
    ask="A model's MSE on new rows has three parts: the noise is {noise}, the squared bias is "
    "{bias}, and the variance is {variance}. Assume that any part which more training rows can "
    "reduce is inversely proportional to the number of rows. What MSE do you expect with {times} "
    "times as many training rows?",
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
def error_with_more_rows(noise: int, bias: int, variance: int, times: int) -> int:
    return noise + bias + variance // times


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
    decimals=1,
)
def variance_from_refits(fits: list[int], truth: int) -> float:
    centre = sum(fits) / 4
    distances = np.subtract(fits, centre)
    return float(np.mean(distances**2))


def _allowed_by(ridge: int, lasso: int, a: int, b: int) -> int:
    """Return 0 for both methods, 1 for ridge alone, 2 for the lasso alone, and 3 for neither."""
    return 2 * (a * a + b * b > ridge**2) + (abs(a) + abs(b) > lasso)


def _budgets(random: Random) -> Inputs | None:
    case, ridge = random.randrange(4), random.randint(12, 20)
    lasso = ridge + random.randint(3, 4)
    pairs = [
        (a, b)
        for a in range(1, lasso)
        for b in range(1, a + 1)
        if _allowed_by(ridge, lasso, a, b) == case
        and 0 < abs(a + b - lasso) <= 4
        and abs(a * a + b * b - ridge**2) > 5
    ]
    if not pairs:
        return None
    weights = random.sample(random.choice(pairs), 2)
    return ridge, lasso, *(random.choice([-1, 1]) * weight for weight in weights)


@drill(
    draw=_budgets,
    ask="A penalty acts as a budget for the size of the weights θ₁ and θ₂. When θ₂ = 0, ridge's "
    "budget allows θ₁ to be at most {ridge}, and the lasso's budget allows it to be at most "
    "{lasso}. Which of the budgets allow θ₁ = {a} together with θ₂ = {b}?",
    options=[
        "Both budgets.",
        "Only ridge's budget.",
        "Only the lasso's budget.",
        "Neither budget.",
    ],
    shuffle=False,
    hint="Ridge limits the sum of the squares of the weights. The lasso limits the sum of their "
    "absolute values. First find each limit from the case θ₂ = 0.",
    working="Ridge allows a sum of squares up to {ridge}² = {limit}, and these weights have {a}² "
    "+ {b}² = {squares}. The lasso allows a sum of absolute values up to {lasso}, and these "
    "weights have the sum {size}.",
)
def inside_which_budget(ridge: int, lasso: int, a: int, b: int) -> int:
    limit, squares, size = ridge**2, a * a + b * b, abs(a) + abs(b)
    return _allowed_by(ridge, lasso, a, b)


def _one_large_part(random: Random) -> Inputs:
    case, truth = random.randrange(3), random.randint(30, 80)

    def around(centre: int, is_wide: bool) -> list[int]:
        near, far = (random.randint(4, 6), random.randint(7, 9)) if is_wide else (1, 2)
        return random.sample([centre - far, centre - near, centre + near, centre + far], 4)

    bias = random.choice([-1, 1]) * (random.randint(6, 8) if case == 1 else random.randint(1, 2))
    return truth, around(truth, case == 0), around(truth + bias, case == 2)


@drill(
    draw=_one_large_part,
    ask="At one value of x, the truth is {truth}. Four new rows with that x have the targets "
    "{targets}. A model is fitted to four different samples, and the four fits predict {fits} at "
    "that x. Which part of the MSE is the largest there?",
    options=[
        (
            "The noise.",
            "the noise blamed",
            "The noise is large when the targets are far from the truth.",
        ),
        (
            "The squared bias.",
            "bias blamed",
            "The bias is large when the mean prediction is far from the truth.",
        ),
        (
            "The variance.",
            "variance blamed",
            "The variance is large when the predictions are far from each other.",
        ),
    ],
    shuffle=False,
    working="The noise compares the targets with the truth, and is {parts[0]}. The squared bias "
    "compares the mean prediction, {centre}, with the truth, and is {parts[1]}. The variance "
    "compares the predictions with their mean, and is {parts[2]}.",
    minutes=2,
)
def the_largest_part(truth: int, targets: list[int], fits: list[int]) -> int:
    centre = sum(fits) / 4
    parts = [np.mean(np.subtract(targets, truth) ** 2), (centre - truth) ** 2, np.var(fits)]
    return int(np.array(parts).argmax())
