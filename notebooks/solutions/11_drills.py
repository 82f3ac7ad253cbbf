"""Lesson 11: Huber's loss, and logistic regression."""

import math

import numpy as np

from regression_course.tasks import Mistake, drill


@drill(
    draw=lambda r: (
        delta := r.randint(2, 5),
        r.choice([-1, 1]) * r.randint(1, delta - 1),
        r.choice([-1, 1]) * (delta + r.randint(2, 9)),
    ),
    ask="Huber's loss is error²/2 if |error| ≤ δ, and δ × |error| − δ²/2 otherwise. Two rows have "
    "the errors {small} and {large}. What is their mean loss, with δ = {delta}?",
    working="The first error is within δ, so its loss is {small}² / 2 = {square}. The second error "
    "is beyond δ, so its loss is {line}. The mean of the two losses is {answer}.",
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
)
def huber_loss_of_two_rows(delta: int, small: int, large: int) -> float:
    square, line = small**2 / 2, delta * abs(large) - delta**2 / 2
    return (square + line) / 2


@drill(
    draw=lambda r: (
        r.randint(2, 4),
        r.sample(
            [
                r.randint(-1, 1),
                r.randint(-2, 2),
                r.randint(5, 9),
                r.choice([-1, 1]) * r.randint(10, 40),
            ],
            4,
        ),
    ),
    ask="Four rows have the errors ŷ − y = {errors}. What is the derivative of the mean Huber loss "
    "with respect to the intercept, with δ = {delta}?",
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
)
def pull_on_the_intercept(delta: int, errors: list[int]) -> float:
    pulls = np.clip(errors, -delta, delta)
    return float(pulls.mean())


@drill(
    draw=lambda r: (r.randint(-6, -1), r.choice([0.2, 0.4, 0.5, 0.6, 0.8]), r.randint(3, 9)),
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
)
def probability_from_a_score(intercept: int, weight: float, x: int) -> float:
    z = intercept + weight * x
    return 1 / (1 + math.exp(-z))


@drill(
    draw=lambda r: (r.randint(2, 19) / 20, r.randint(1, 18) / 20),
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
)
def log_loss_of_two_rows(first: float, second: float) -> float:
    other = 1 - second
    losses = -np.log([first, other])
    return float(losses.mean())


@drill(
    draw=lambda r: (
        delta := r.randint(2, 9),
        delta * r.choice([0.1, 0.2, 0.25, 2, 3, 5]),
        r.choice([2, 3, 4]),
    ),
    ask="Under Huber's loss with δ = {delta}, a row has the error {error}. Suppose that this error "
    "were {times} times as large. What would happen to the row's pull, which is the derivative "
    "of its loss?",
    options=[
        (
            "It would be {times} times as large.",
            "the threshold overlooked",
            "Beyond δ, the derivative of the loss is constant.",
        ),
        (
            "It would stay the same.",
            "a limit applied below the threshold",
            "Within δ, Huber's loss equals the squared loss.",
        ),
        (
            "It would be {square} times as large.",
            "the loss taken for the pull",
            "The pull is the loss's derivative.",
        ),
        (
            "It would fall to zero.",
            "a limited pull taken for no pull",
            "Huber's loss limits a row's pull, but never ignores the row.",
        ),
    ],
    working="The pull equals the error, but is at most δ = {delta}. So the pull is {before} at "
    "first, and {after} with the larger error.",
    minutes=2,
)
def pull_of_a_larger_error(delta: int, error: float, times: int) -> int:
    square = times**2
    before, after = min(error, delta), min(error * times, delta)
    return int(before == after)
