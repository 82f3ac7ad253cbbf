"""Lesson 5: mini-batches and momentum."""

import math
from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (50 * r.randint(14, 30), r.choice([16, 32, 64]), r.randint(3, 9)),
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


# Each run: what is seen, and why its remedy works.
RUNS = [
    (
        N_(
            "With batches of {size} rows and standardised features, the training MSE falls "
            "quickly, and then jitters a little above its floor for {passes} passes."
        ),
        N_(
            "Each batch's gradient is noisy, and a constant rate keeps θ jumping around the "
            "minimum. Smaller steps lower that noise floor."
        ),
    ),
    (
        N_(
            "With batches of {size} rows, the training MSE has fallen steadily for {passes} "
            "passes. The validation MSE fell at first, and has risen ever since."
        ),
        N_(
            "The model is now learning accidental details of the training rows. More passes "
            "would make that worse, so keep the pass with the lowest validation error."
        ),
    ),
    (
        N_(
            "The learning rate of a batch descent is {percent}% of the stability limit. After "
            "{passes} steps, the training and validation MSEs are still falling slowly. The "
            "features' standard deviations range from 1 to {spread}."
        ),
        N_(
            "The rate is already near the limit. Features of very different scales make the loss "
            "a narrow valley, in which θ moves very slowly. Standardising makes the bowl rounder."
        ),
    ),
    (
        N_(
            "The learning rate of a batch descent is {percent}% of the stability limit. After "
            "{passes} steps, the training and validation MSEs are still falling slowly. Every "
            "feature has the mean 0 and the standard deviation 1."
        ),
        N_(
            "The features are already standardised, but the steps are much shorter than they "
            "could be. A rate that is ten times larger is still below the stability limit."
        ),
    ),
]


def _run(random: Random) -> Inputs:
    """Draw a run. A number that its text does not show is zero, so that no two look the same."""
    case, passes = random.randrange(4), 10 * random.randint(5, 30)
    variant = random.randrange(4)  # every case has equally many versions
    size = 8 * 2**variant if case < 2 else 0
    percent = [0, 0, 80 + 5 * variant, 1 + variant][case]
    spread = 200 * (1 + variant) if case == 2 else 0
    return case, *RUNS[case], size, passes, percent, spread


@drill(
    draw=_run,
    ask="{symptom} What would help most?",
    options=[
        ("Let the learning rate decay.", "noise blamed", "Decay helps when the MSE jitters."),
        (
            "Keep an earlier pass's weights.",
            "overfitting blamed",
            "That helps when the validation error rises.",
        ),
        (
            "Standardise the features.",
            "a narrow valley blamed",
            "That helps when features of very different scales make descent slow.",
        ),
        (
            "Multiply the learning rate by ten.",
            "too small a rate blamed",
            "That helps when descent is slow, and the rate is far below the stability limit.",
        ),
    ],
    working="{reason}",
    minutes=2,
)
def remedy_for_a_run(
    case: int, symptom: str, reason: str, size: int, passes: int, percent: int, spread: int
) -> int:
    return case


@drill(
    draw=lambda r: (
        r.randint(1, 4),
        r.choice([0.1, 0.2, 0.3]),
        r.choice([0.7, 0.8, 0.9]),
        r.choice([-8, -7, -6, 6, 7, 8]),
        r.choice([-5, -4, -2, 2, 3]),
    ),
    ask="Descent with momentum starts at θ = {start}, with the velocity v = 0. The learning rate "
    "is α = {rate}, and the momentum is β = {beta}. The gradient is {first} in the first step, and "
    "{second} in the second. Where is θ after these two steps?",
    working="Each step sets v ← βv − α∇J, and adds v to θ. The first v is −{rate} × {first} = "
    "{v_1}. The second is {beta} × {v_1} − {rate} × {second} = {v_2}. So θ = {start} + {v_1} + "
    "{v_2} = {answer}.",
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
    rubric=[
        "1 point: finds both velocities, {v_1} and {v_2}, or finds these two moves of θ with "
        "another form of the rule.",
        "1 point: adds both velocities to the start, even if a velocity was wrong. The right "
        "velocities give {answer}.",
    ],
    decimals=2,
    minutes=4,
)
def two_steps_with_momentum(start: int, rate: float, beta: float, first: int, second: int) -> float:
    v_1 = -rate * first
    v_2 = beta * v_1 - rate * second
    return start + v_1 + v_2


def _four_hessians(random: Random) -> Inputs | None:
    """Draw the eigenvalues of four Hessians. The first has the largest ratio, by far."""
    low = random.randint(2, 6)
    slowest = [low, low * random.choice([60, 80, 100, 150])]
    flattest = [1, random.choice([15, 20, 25, 30])]
    steepest = [high := random.choice([40, 50, 60, 80]), high * random.choice([20, 25, 30])]
    # The fourth pair can be on either side of the first, so that its place gives nothing away.
    other = [middle := random.randint(2, 20), middle * random.choice([10, 20, 30])]
    is_clear = steepest[1] > max(slowest[1], other[1])
    return (slowest, flattest, steepest, other) if is_clear else None


@drill(
    draw=_four_hessians,
    ask="Four losses each have two parameters. Each option gives the eigenvalues of one loss's "
    "Hessian. On which loss is batch descent slowest, if every run uses the best learning rate "
    "for its own loss, and no momentum?",
    options=[
        "{slowest}",
        (
            "{flattest}",
            "the smallest eigenvalue alone",
            "This loss is also little curved in its other direction, so it allows a large rate.",
        ),
        (
            "{steepest}",
            "the largest eigenvalue alone",
            "This loss needs the smallest rate, but its other direction is strongly curved too.",
        ),
        "{other}",
    ],
    hint="Compare the condition numbers.",
    working="The number of steps grows with the condition number, which is the largest "
    "eigenvalue divided by the smallest. For {slowest}, it is {kappa}. For the other losses, it "
    "is at most {rest}.",
    minutes=2,
)
def the_slowest_valley(
    slowest: list[int], flattest: list[int], steepest: list[int], other: list[int]
) -> int:
    ratios = [high / low for low, high in (slowest, flattest, steepest, other)]
    kappa, rest = ratios[0], max(ratios[1:])
    return ratios.index(max(ratios))


def _validation_errors(random: Random) -> Inputs:
    """Draw ten errors: one short rise, then the rise that ends the run, and then a new fall."""
    best, patience = random.randint(4, 6), 3
    errors = sorted(random.sample(range(60, 96, 4), best - 1), reverse=True)
    rise = random.randint(1, best - 2)
    errors.insert(rise, errors[rise - 1] + random.randint(1, 3))
    lowest = errors[-1]
    errors += random.sample(range(lowest + 1, lowest + 4), patience)
    errors += sorted(random.sample(range(lowest - 6, lowest), 10 - len(errors)), reverse=True)
    return errors, patience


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


@drill(
    draw=lambda r: (
        r.choice([-3, -2, 2, 3]),
        r.choice([-4, -3, -2, 2, 3, 4]),
        r.choice([-6, -5, -4, -3, 3, 4, 5, 6]),
        r.choice([0.01, 0.02, 0.03]),
    ),
    ask="A linear model has an intercept and two features. One row has x₁ = {first} and x₂ = "
    "{second}, and its error ŷ − y is {error}. Stochastic gradient descent takes one step on this "
    "row alone, with J = MSE/2 and α = {rate}. What is the row's error after the step?",
    working="With x₀ = 1 for the intercept, xᵀx = 1 + {first}² + {second}² = {squares}. The step "
    "multiplies the row's error by 1 − αxᵀx = {factor}. So the new error is {factor} × {error} = "
    "{answer}.",
    mistakes=[
        Mistake(
            "the intercept left out",
            "The step changes the intercept too, and its feature is x₀ = 1.",
            lambda error, rate, squares: error * (1 - rate * (squares - 1)),
        ),
        Mistake(
            "a step uphill",
            "θ moves in the direction opposite to the gradient.",
            lambda error, rate, squares: error * (1 + rate * squares),
        ),
        Mistake(
            "the change in the error",
            "That is the change in the prediction. Add it to the old error.",
            lambda error, answer: answer - error,
        ),
    ],
    decimals=2,
    minutes=4,
)
def error_after_a_step_on_one_row(first: int, second: int, error: int, rate: float) -> float:
    squares = 1 + first**2 + second**2
    factor = 1 - rate * squares
    return factor * error


def _decaying_rate(random: Random) -> Inputs:
    rate, decay = random.choice([0.2, 0.3, 0.4, 0.6, 0.8]), random.choice([0.1, 0.2, 0.3, 0.4])
    # With p = 5, the divisor could be a whole number, which would be easier.
    return rate, decay, random.choice([2, 3, 4, 6, 7, 8, 9]), random.randint(2, 5)


@drill(
    draw=_decaying_rate,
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
    decimals=3,
    minutes=2,
)
def a_step_with_decay(rate: float, decay: float, p: int, gradient: int) -> float:
    now = rate / (1 + decay * p)
    return now * gradient
