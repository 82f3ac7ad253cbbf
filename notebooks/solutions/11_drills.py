"""Lesson 11: Huber's loss, and logistic regression."""

import math
from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


def _logistic_model(random: Random) -> Inputs | None:
    intercept, tenths, x = random.randint(-6, -1), random.randint(2, 9), random.randint(2, 9)
    z_in_tenths = 10 * intercept + tenths * x
    return (intercept, tenths / 10, x) if z_in_tenths % 10 and abs(z_in_tenths) < 30 else None


@drill(
    draw=_logistic_model,
    ask="A logistic regression has θ₀ = {intercept} and θ₁ = {weight}. What probability of class 1 "
    "does it give for x = {x}?",
    working="The log-odds are z = {intercept} + {weight} × {x} = {z}. The sigmoid turns z into the "
    "probability 1 / (1 + exp(−z)) = {answer}.",
    mistakes=[
        Mistake("the log-odds", "That is z. Apply the sigmoid to z.", lambda z: z),
        Mistake(
            "the probability of class 0",
            "The sigmoid contains exp(−z), and not exp(z).",
            from_result=lambda p: 1 - p,
        ),
        Mistake(
            "the odds",
            "exp(z) gives the odds. To get the probability, apply the sigmoid to z.",
            lambda z: math.exp(z),
        ),
    ],
    decimals=3,
)
def probability_from_a_score(intercept: int, weight: float, x: int) -> float:
    z = intercept + weight * x
    return 1 / (1 + math.exp(-z))


def _growing_error(random: Random) -> Inputs:
    """Draw an error that stays within δ, crosses it, or is beyond it from the start."""
    delta, times = random.randint(9, 20), random.randint(2, 4)
    within = range(2, math.ceil(delta / times))
    crossing = range(delta // times + 1, delta)
    beyond = range(delta + 1, delta + 6)
    return delta, random.choice(random.choice([within, crossing, beyond])), times


@drill(
    draw=_growing_error,
    ask="Under Huber's loss with δ = {delta}, a row has the error {error}. Suppose that this error "
    "were {times} times as large. What would happen to the row's pull, which is the derivative "
    "of its loss?",
    options=[
        (
            "It would be exactly {times} times as large.",
            "the threshold overlooked",
            "The larger error is beyond δ, and a pull is never larger than δ.",
        ),
        (
            "It would stay exactly as large as it is.",
            "a limit applied below the threshold",
            "The first error is below δ, so its pull can still grow.",
        ),
        (
            "It would grow by a factor below {times}.",
            "the errors not compared with δ",
            "That happens only if the error starts below δ, and ends above it.",
        ),
    ],
    working="The pull equals the error, but is at most δ = {delta}. So the pull is {before} at "
    "first, and {after} with the larger error.",
    minutes=2,
)
def pull_of_a_larger_error(delta: int, error: int, times: int) -> int:
    before, after = min(error, delta), min(error * times, delta)
    return {before * times: 0, before: 1}.get(after, 2)


SCORES = [N_("What is the filter's precision?"), N_("What is the filter's recall?")]
DIVISORS = [
    N_("The precision divides them by all the messages that were predicted to be spam."),
    N_("The recall divides them by all the messages that are actually spam."),
]


@drill(
    draw=lambda r: (
        r.choice(SCORES),
        r.randint(110, 190),
        *r.sample(range(6, 30), 2),
        r.randint(31, 69),
    ),
    ask="An email filter has this confusion matrix. Spam is the positive class. {question} Give it "
    "as a number between 0 and 1.\n\n"
    "| Emails | Predicted wanted | Predicted spam |\n"
    "|---|---|---|\n"
    "| Actually wanted | {passed} | {blocked} |\n"
    "| Actually spam | {missed} | {found} |",
    working="There are {found} true positives. {divisor} That gives {found} / ({found} + {wrong}) "
    "= {answer}.",
    mistakes=[
        Mistake(
            "precision and recall swapped",
            "Precision divides by the predicted positives, and recall by the actual positives.",
            lambda found, blocked, missed, wrong: found / (found + blocked + missed - wrong),
        ),
        Mistake(
            "the accuracy",
            "The true negatives count in the accuracy, but not in the precision or the recall.",
            lambda passed, blocked, missed, found: (
                (passed + found) / (passed + blocked + missed + found)
            ),
        ),
    ],
    decimals=2,
    minutes=2,
)
def precision_or_recall(question: str, passed: int, blocked: int, missed: int, found: int) -> float:
    score = SCORES.index(question)
    divisor, wrong = DIVISORS[score], (blocked, missed)[score]
    return found / (found + wrong)


def _two_probabilities(random: Random) -> Inputs | None:
    first, second = random.randint(2, 19), random.randint(1, 18)
    needs_two_logarithms = first + second != 20
    return (first / 20, second / 20) if needs_two_logarithms else None


@drill(
    draw=_two_probabilities,
    ask="For two rows, a model predicts class 1 with the probabilities {first} and {second}. The "
    "first row actually has class 1, and the second row has class 0. What is the mean log loss, "
    "with the natural logarithm?",
    working="The model gives the actual classes the probabilities {first} and {other}. Take each "
    "logarithm and change its sign, to get the losses {losses}. Their mean is {answer}.",
    mistakes=[
        Mistake(
            "class 0 treated as class 1",
            "The second row has class 0, and the probability of class 0 is 1 − p.",
            lambda first, second: -np.log([first, second]).mean(),
        ),
        Mistake(
            "base ten", "Use the natural logarithm.", from_result=lambda loss: loss / math.log(10)
        ),
        Mistake("the minus left out", "A loss is never negative.", from_result=lambda loss: -loss),
    ],
    decimals=3,
)
def log_loss_of_two_rows(first: float, second: float) -> float:
    other = 1 - second
    losses = -np.log([first, other])
    return float(losses.mean())


@drill(
    draw=lambda r: (
        delta := r.randint(3, 6),
        r.choice([-1, 1]) * r.randint(2, delta - 1),
        r.choice([-1, 1]) * (delta + r.randint(2, 9)),
    ),
    ask="Two rows have the errors {small} and {large}. What is their mean Huber loss, with δ = "
    "{delta}?",
    working="The first error is within δ, so its loss is {small}² / 2 = {square}. The second error "
    "is beyond δ, so its loss is {delta} × {size} − {delta}² / 2 = {line}. The mean of the two "
    "losses is {answer}.",
    mistakes=[
        Mistake(
            "both errors squared",
            "Beyond δ, the loss is a straight line.",
            lambda square, large: (square + large**2 / 2) / 2,
        ),
        Mistake(
            "a sum for a mean", "Divide by the number of rows.", from_result=lambda mean: 2 * mean
        ),
        Mistake(
            "the constant left out",
            "Subtract δ²/2 from the loss of the large error, so that the two formulas agree at δ.",
            lambda square, delta, large: (square + delta * abs(large)) / 2,
        ),
    ],
    rubric=[
        "1 point: finds the loss of the large error, {line}.",
        "1 point: finds the loss of the small error, {square}, and takes the mean of the two "
        "losses, even if the other loss was wrong. The right losses give {answer}.",
    ],
    decimals=2,
    minutes=4,
)
def huber_loss_of_two_rows(delta: int, small: int, large: int) -> float:
    size = abs(large)
    square, line = small**2 / 2, delta * size - delta**2 / 2
    return (square + line) / 2


# Each comparison: the question, and its answer.
COMPARISONS = [
    (
        N_("Whose probability rises by the largest amount?"),
        N_(
            "Every z rises by {weight}. The sigmoid is steep in the middle, and almost horizontal "
            "at both ends. So the probability that starts at {middle} rises most."
        ),
    ),
    (
        N_("Whose odds are multiplied by the largest factor?"),
        N_(
            "The odds are exp(z), and every z rises by {weight}. So every customer's odds are "
            "multiplied by the same factor, exp({weight})."
        ),
    ),
]


def _three_customers(random: Random) -> Inputs:
    percents = [random.randint(3, 12), random.randint(40, 55), random.randint(88, 97)]
    probabilities = [percent / 100 for percent in random.sample(percents, 3)]
    # Three of the four options are customers, so three versions in four ask for a customer.
    return random.randint(2, 6) / 10, probabilities, *COMPARISONS[random.randrange(4) // 3]


@drill(
    draw=_three_customers,
    ask="A logistic regression predicts whether a customer will buy. The number of visits to the "
    "shop has the weight {weight}. Customers 1, 2 and 3 have the probabilities {probabilities}. "
    "Each makes one more visit, and no other feature changes. {question}",
    options=["Customer 1", "Customer 2", "Customer 3", "It is the same for all three."],
    shuffle=False,
    hint="One more visit adds the same amount to every z. What does that do to the odds, and "
    "where is the sigmoid steepest?",
    working="{reason}",
    minutes=2,
)
def one_more_visit(weight: float, probabilities: list[float], question: str, reason: str) -> int:
    middle = sorted(probabilities)[1]
    return probabilities.index(middle) if question == COMPARISONS[0][0] else 3


def _four_errors(random: Random) -> Inputs:
    """Draw two errors within δ, and two beyond it whose pulls do not cancel."""
    delta, sign = random.randint(3, 6), random.choice([-1, 1])
    small = random.sample([error for error in range(1 - delta, delta) if error], 2)
    large = [sign * random.randint(7, 9), sign * random.randint(10, 40)]
    return delta, random.sample(small + large, 4)


@drill(
    draw=_four_errors,
    ask="For four rows, the errors ŷ − y are {errors}. What is the derivative of the mean Huber "
    "loss with respect to the intercept, with δ = {delta}?",
    working="A row's pull is its error, limited to ±{delta}. So the pulls are {pulls}. The "
    "intercept's feature is one in every row, so the derivative is the mean pull, {answer}.",
    mistakes=[
        Mistake(
            "the pulls of least squares",
            "Huber's loss limits the size of each pull to δ.",
            lambda errors: np.mean(errors),
        ),
        Mistake(
            "large errors ignored",
            "A row with a large error still has a pull, of size δ.",
            lambda errors, delta: sum(e for e in errors if abs(e) <= delta) / 4,
        ),
        Mistake(
            "a sum for a mean", "Divide by the number of rows.", from_result=lambda mean: 4 * mean
        ),
    ],
    decimals=2,
)
def pull_on_the_intercept(delta: int, errors: list[int]) -> float:
    pulls = np.clip(errors, -delta, delta)
    return float(pulls.mean())
