"""Lesson 5: mini-batches and momentum."""

import math
from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (50 * r.randint(4, 40), r.choice([16, 32, 64, 128]), r.randint(3, 9)),
    ask="There are {m} training rows, in batches of {size}. The last batch of a pass may be "
    "smaller, and is used too. How many steps do {passes} passes take?",
    working="{m} / {size} = {ratio}, so a pass has {batches} batches. Each batch gives one "
    "step: {passes} × {batches} = {answer}.",
    mistakes=[
        Mistake(
            "the last batch left out",
            "The smaller last batch counts too, so round the number of batches up.",
            lambda m, size, passes: m // size * passes,
        ),
        Mistake(
            "a single pass", "Every pass goes through all the batches.", lambda batches: batches
        ),
        Mistake(
            "a step for each row", "One step uses a whole batch.", lambda m, passes: m * passes
        ),
    ],
    minutes=2,
)
def steps_in_some_passes(m: int, size: int, passes: int) -> int:
    ratio = m / size
    batches = math.ceil(ratio)
    return passes * batches


@drill(
    draw=lambda r: (
        r.choice([0.2, 0.3, 0.4, 0.6, 0.8]),
        r.choice([0.1, 0.2, 0.25, 0.5]),
        r.randint(2, 12),
        r.choice([2, 3, 4, 5]),
    ),
    ask="In pass p = 0, 1, 2, …, the rate is α / (1 + decay × p), with α = {rate} and decay = "
    "{decay}. At p = {p}, the gradient is {gradient}. How far does θ move in this step?",
    working="The rate is {rate} / (1 + {decay} × {p}) = {now}. The length of the step is this "
    "rate times the gradient: {now} × {gradient} = {answer}.",
    mistakes=[
        Mistake("the rate itself", "A step is the rate times the gradient.", lambda now: now),
        Mistake(
            "no decay",
            "In this pass, the rate is already smaller than α.",
            lambda rate, gradient: rate * gradient,
        ),
        Mistake(
            "the one left out",
            "The divisor starts with “1 +”. Without that, the first pass would divide by zero.",
            lambda rate, decay, p, gradient: rate * gradient / (decay * p),
        ),
    ],
    minutes=2,
)
def a_step_with_decay(rate: float, decay: float, p: int, gradient: int) -> float:
    now = rate / (1 + decay * p)
    return now * gradient


@drill(
    draw=lambda r: (
        r.randint(0, 3),
        r.choice([0.1, 0.2, 0.5]),
        r.choice([0.5, 0.8, 0.9]),
        r.choice([-10, -8, -6, 4, 6, 10]),
        r.choice([-5, -4, -2, 2, 3]),
    ),
    ask="Momentum repeats v ← βv − α∇J and θ ← θ + v. Start at θ = {start} and v = 0, with α = "
    "{rate} and β = {beta}. The first gradient is {first}, and the second is {second}. Where "
    "is θ after two steps?",
    working="The first v is −{rate} × {first} = {v_1}. The second is {beta} × {v_1} − {rate} × "
    "{second} = {v_2}. So θ = {start} + {v_1} + {v_2} = {answer}.",
    mistakes=[
        Mistake(
            "no momentum",
            "The second step also includes β times the first step.",
            lambda start, v_1, rate, second: start + v_1 - rate * second,
        ),
        Mistake("only the last step", "θ moves in both steps.", lambda start, v_2: start + v_2),
        Mistake(
            "a step uphill",
            "θ moves in the direction opposite to the gradient.",
            lambda start, v_1, v_2: start - v_1 - v_2,
        ),
    ],
    minutes=5,
    points=2,
)
def two_steps_with_momentum(start: int, rate: float, beta: float, first: int, second: int) -> float:
    v_1 = -rate * first
    v_2 = beta * v_1 - rate * second
    return start + v_1 + v_2


def _validation_errors(random: Random) -> Inputs | None:
    errors = [random.randint(80, 95)]
    for _pass in range(9):
        errors.append(errors[-1] + random.choice([-9, -7, -4, -3, 1, 2, 3]))
    patience = random.randint(2, 3)
    best, stop = _stopping(errors, patience)
    is_clear = len(set(errors)) == 10 and best > 1 and stop - best == patience
    return (errors, patience) if is_clear else None


def _stopping(errors: list[int], patience: int) -> tuple[int, int]:
    best = 1
    for now, error in enumerate(errors, 1):
        best = now if error < errors[best - 1] else best
        if now - best == patience:
            break
    return best, now


@drill(
    draw=_validation_errors,
    ask="Early stopping ends a run when {patience} passes have followed the best pass "
    "without a lower validation error. If the run did not stop, passes 1 to 10 would "
    "give the validation errors {errors}. Which pass's weights does early stopping "
    "keep?",
    working="Pass {answer} has the lowest error so far, and the next {patience} errors are "
    "not lower. So the run stops after pass {stop}, and keeps pass {answer}. The "
    "later passes never happen.",
    mistakes=[
        Mistake("the pass where it stopped", "Go back to the best pass.", lambda stop: stop),
        Mistake(
            "a look into the future",
            "The run has stopped before that pass.",
            lambda errors: errors.index(min(errors)) + 1,
        ),
    ],
)
def the_pass_that_is_kept(errors: list[int], patience: int) -> int:
    best, stop = _stopping(errors, patience)
    return best


SYMPTOMS = [
    N_(
        "With batches of {size} rows, the training MSE falls quickly, and then jitters a little "
        "above its floor for {passes} passes."
    ),
    N_(
        "With batches of {size} rows, the training MSE has fallen steadily for {passes} passes. "
        "The validation MSE fell at first, and has risen ever since."
    ),
    N_(
        "With all the rows in each step and a rate just under the stability limit, the "
        "training MSE is still falling very slowly after {passes} steps. The condition "
        "number is {kappa}."
    ),
]
REASONS = [
    N_(
        "Each batch's gradient is noisy, and a constant rate keeps θ jumping around the minimum. "
        "Smaller steps lower that noise floor."
    ),
    N_(
        "The model is now learning accidental details of the training rows. More passes "
        "would make that worse, so keep the pass with the lowest validation error."
    ),
    N_(
        "A larger rate would diverge, and θ moves very slowly in the least curved "
        "direction. Standardising makes the bowl rounder, and momentum makes the steps in "
        "that direction longer."
    ),
]


@drill(
    draw=lambda r: (
        case := r.randrange(3),
        SYMPTOMS[case],
        REASONS[case],
        2 ** r.randint(3, 5) * (case < 2),
        10 * r.randint(5, 30),
        1000 * r.randint(2, 9) * (case == 2),
    ),
    ask="{symptom} What is the best thing to do?",
    options=[
        ("Let the rate decay.", "noise blamed", "Decay helps when the error jitters."),
        (
            "Keep the weights of an earlier pass.",
            "overfitting blamed",
            "That helps when the validation error rises.",
        ),
        (
            "Standardise the features, or add momentum.",
            "a narrow valley blamed",
            "That helps when the error falls steadily, but very slowly.",
        ),
        (
            "Make the rate ten times larger.",
            "too small a rate blamed",
            "The rate may then be above the stability limit. And a larger rate reduces "
            "neither noise nor overfitting.",
        ),
    ],
    working="{reason}",
    minutes=2,
)
def remedy_for_a_run(
    case: int, symptom: str, reason: str, size: int, passes: int, kappa: int
) -> int:
    return case
