"""Sheet 11: other losses."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import (
    flipped_sign,
    missing_1_over_m,
    sum_for_mean,
    wrong_steps,
)
from regression_course.tasks.random_data import between, design, design_and_target, numbers

FITTERS = ["LogisticRegression", "Logit", "GLM", "minimize"]


def _threshold(generator: Generator) -> float:
    return int(generator.choice([5, 8, 13, 17, 22, 26])) / 10


def _huber(errors: Floats, threshold: float) -> Floats:
    inner = np.minimum(np.abs(errors), threshold)
    return inner * (np.abs(errors) - inner / 2)


@task(
    make_inputs=lambda g, rows: (np.array([-3.5, 0.4, *numbers(g, rows - 2)]), _threshold(g)),
    section=(11, "Huber's loss"),
    hints=[
        "Choose between the two formulas for each error by its size, and then take the mean.",
        Worked(
            "1 is within the threshold, and costs 1/2. −5 is beyond it, and costs 2 × 5 − 4/2 "
            "= 8. Their mean is 4.25.",
            [1, -5],
            2,
        ),
        "Take the errors' sizes. Work out both formulas for all of them, and let np.where "
        "choose. An if cannot judge a whole array.",
    ],
    ready_made=["huber"],
    mistakes=[
        sum_for_mean(lambda errors, threshold: _huber(errors, threshold).sum()),
        Mistake(
            "a threshold of 1",
            "Use the threshold that you are given.",
            with_inputs=lambda errors, threshold: (errors, 1),
        ),
        Mistake(
            "large negative errors left squared",
            "Compare the size of each error with the threshold.",
            lambda errors, t: np.where(errors <= t, errors**2 / 2, _huber(errors, t)).mean(),
        ),
        Mistake(
            "a jump at the threshold",
            "Your losses are right up to the threshold, and wrong beyond it. At the threshold, "
            "both formulas must give the same loss.",
            lambda e, t: np.where(np.abs(e) <= t, e**2 / 2, t * np.abs(e)).mean(),
        ),
        Mistake(
            "the straight part for a threshold of 1",
            "Your losses are right up to the threshold, and wrong beyond it. At the threshold, "
            "both formulas must give the same loss.",
            lambda e, t: np.where(np.abs(e) <= t, e**2 / 2, np.abs(e) - 1 / 2).mean(),
        ),
    ],
)
def mean_huber_loss(errors: Floats, threshold: float) -> float:
    return float(_huber(errors, threshold).mean())


def _huber_problem(generator: Generator, rows: int) -> Inputs:
    A, y = design_and_target(generator, rows)
    return A, y, np.round(numbers(generator, A.shape[1]) / 4, 1), _threshold(generator)


@task(
    make_inputs=_huber_problem,
    section=(11, "One loop for every loss"),
    hints=[
        "It is lesson 3's gradient, with each error clipped before it meets the features.",
        Worked(
            "The errors are (−1, 10), so the pulls are (−1, 2). The first column gives (−1 + "
            "2)/2, and the second (−1 + 6)/2.",
            [[1, 1], [1, 3]],
            [2, -7],
            [0, 1],
            2,
        ),
        "Find the errors. Keep each between minus and plus the threshold, with np.clip. Then "
        "go on as for sheet 3's gradient.",
    ],
    mistakes=[
        flipped_sign(
            "Your vector points downhill. The gradient points uphill, and its errors are ŷ − y."
        ),
        missing_1_over_m(from_inputs=lambda A, y, t, cap: A.T @ np.clip(A @ t - y, -cap, cap)),
        Mistake(
            "no clipping",
            "That is the gradient of the squared loss.",
            with_inputs=lambda A, y, theta, threshold: (A, y, theta, np.inf),
        ),
        Mistake(
            "the gradient clipped",
            "Clip each row's error, before you add the rows up.",
            lambda A, y, theta, cap: np.clip(A.T @ (A @ theta - y) / len(y), -cap, cap),
        ),
        Mistake(
            "a threshold of 1",
            "Use the threshold that you are given.",
            with_inputs=lambda A, y, theta, threshold: (A, y, theta, 1),
        ),
    ],
)
def capped_gradient(A: Floats, y: Floats, theta: Floats, threshold: float) -> Floats:
    return A.T @ np.clip(A @ theta - y, -threshold, threshold) / len(y)


def _sigmoid(z: Floats) -> Floats:
    return (1 + np.tanh(z / 2)) / 2


@task(
    points=0,
    make_inputs=lambda generator, rows: (numbers(generator, rows),),
    section=(11, "Second sitting: will this wine score 7 or more?"),
    hints=[
        "A score of 0 becomes 0.5. A large score becomes nearly 1, and a very negative one "
        "nearly 0.",
        Worked("exp(−1.098612) is 1/3, and 1/(1 + 1/3) = 0.75.", [0, 1.098612]),
        "Change the sign of each score, and put it through np.exp. Add 1. Then divide 1 by all of "
        "that, in brackets.",
    ],
    ready_made=["expit"],
    mistakes=[
        Mistake(
            "p and 1 − p swapped",
            "A large score must give a probability near 1, and yours gives one near 0.",
            with_inputs=lambda scores: (-scores,),
        ),
        Mistake(
            "missing brackets",
            "A probability is never above 1. The whole of 1 + exp(−score) belongs below the line.",
            lambda scores: 1 + np.exp(-scores),
        ),
    ],
)
def to_probability(scores: Floats) -> Floats:
    return _sigmoid(scores)


def _yes_or_no(generator: Generator, rows: int) -> tuple[Floats, Floats]:
    """Along the first feature the targets take turns, so that no line separates them."""
    (A,) = design(generator, rows + 1)
    return A, (A[:, 1].argsort().argsort() % 3 == 1).astype(float)


def _scored_problem(generator: Generator, rows: int) -> Inputs:
    A, y = _yes_or_no(generator, rows)
    return A, y, np.round(numbers(generator, A.shape[1]) / 10, 2)


@task(
    make_inputs=_scored_problem,
    section=(11, "Second sitting: will this wine score 7 or more?"),
    hints=[
        "A row costs minus the logarithm of the probability that was given to its own target.",
        Worked(
            "That score gives p = 0.75. The first row costs −log 0.75 = 0.288, and the second "
            "−log 0.25 = 1.386.",
            [[1], [1]],
            [1, 0],
            [1.098612],
        ),
        "Put the scores through the sigmoid. Add the term for a 1 and the term for a 0. Take "
        "the mean, and change the sign of all of it.",
    ],
    ready_made=["log_loss"],
    mistakes=[
        flipped_sign("The logarithm of a probability is negative, and a loss is not."),
        sum_for_mean(lambda A, y, theta: np.sum(np.logaddexp(0, A @ theta) - y * (A @ theta))),
        Mistake(
            "only the rows with a 1",
            "A row with a 0 has a loss too.",
            lambda A, y, theta: -np.mean(y * np.log(_sigmoid(A @ theta))),
        ),
        Mistake(
            "p and 1 − p swapped",
            "Your results are what you get if p and 1 − p change places. p is the probability of "
            "a 1, and it is near 1 when Aθ is large.",
            with_inputs=lambda A, y, theta: (A, y, -theta),
        ),
    ],
)
def mean_log_loss(A: Floats, y: Floats, theta: Floats) -> float:
    return float(np.mean(np.logaddexp(0, A @ theta) - y * (A @ theta)))


def _descend(
    A: Floats, y: Floats, rate: float, steps: int, bend: Callable[[Floats], Floats] = _sigmoid
) -> Floats:
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta = theta - rate * A.T @ (bend(A @ theta) - y) / len(y)
    return theta


@task(
    make_inputs=lambda g, rows: (*_yes_or_no(g, rows), between(g, 3, 11) / 100, between(g, 2, 7)),
    section=(11, "Derive the pull"),
    hints=[
        "Each step moves against Aᵀ(p − y)/m, with p worked out afresh.",
        Worked(
            "At zero each p is 0.5, so the pulls are (−0.5, 0.5). The gradient is (0, −1), "
            "and θ moves by 0.5 against it.",
            [[1, 2], [1, -2]],
            [1, 0],
            0.5,
            1,
        ),
        "Take the loop from sheet 3. Inside it, put the predictions through the sigmoid "
        "before you subtract y. Nothing else changes.",
    ],
    ready_made=FITTERS,
    mistakes=[
        Mistake(
            "no sigmoid",
            "The prediction is the sigmoid of Aθ, and not Aθ itself.",
            partial(_descend, bend=lambda z: z),
        ),
        *wrong_steps(),
        Mistake(
            "p and 1 − p swapped",
            "Your results are what you get if p and 1 − p change places. p is the probability of "
            "a 1, and it is near 1 when Aθ is large.",
            partial(_descend, bend=lambda z: _sigmoid(-z)),
        ),
        Mistake(
            "probabilities that are never updated",
            "Your result is what you get if every p stays at 0.5. Each step needs p at the "
            "current θ.",
            partial(_descend, bend=lambda z: _sigmoid(0 * z)),
        ),
    ],
)
def logistic_descend(A: Floats, y: Floats, learning_rate: float, steps: int) -> Floats:
    return _descend(A, y, learning_rate, steps)


def _newton(
    A: Floats,
    y: Floats,
    steps: int,
    curvature: Callable[[Floats], Floats] = lambda p: p * (1 - p),
    share: float = 1,
) -> Floats:
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        p = _sigmoid(A @ theta)
        theta = theta - share * np.linalg.solve(A.T @ (curvature(p)[:, None] * A), A.T @ (p - y))
    return theta


@task(
    make_inputs=lambda generator, rows: (*_yes_or_no(generator, rows), between(generator, 1, 3)),
    section=(11, "A safe rate"),
    hints=[
        "Work out p, the gradient and H afresh in each step. The last two are both means.",
        Worked(
            "At zero each p is 0.5. The gradient is 0.5 − 0.75 = −0.25, and H = 0.5 × 0.5. So "
            "d = −1, and θ moves to 1.",
            [[1], [1], [1], [1]],
            [1, 1, 1, 0],
            1,
        ),
        "To multiply each row of A by its own number, first make those numbers a column, with "
        "[:, None]. Then form H, solve for d, and subtract it.",
    ],
    ready_made=FITTERS,
    mistakes=[
        Mistake(
            "the Hessian of the squared loss",
            "Each row's part is multiplied by its own p(1 − p).",
            partial(_newton, curvature=np.ones_like),
        ),
        Mistake(
            "a Hessian that is never updated",
            "Your result is what you get if H keeps its first value. H depends on p, so it "
            "changes with each step.",
            partial(_newton, curvature=lambda p: np.full_like(p, 1 / 4)),
        ),
        Mistake(
            "1/m in the gradient alone",
            "The gradient and the Hessian must both be means, or both be sums.",
            lambda A, y, steps: _newton(A, y, steps, share=1 / len(y)),
        ),
        Mistake(
            "a flipped sign",
            "You are climbing. Step against the gradient.",
            partial(_newton, share=-1),
        ),
    ],
)
def newton_fit(A: Floats, y: Floats, steps: int) -> Floats:
    return _newton(A, y, steps)


question(
    "what_huber_resists",
    section=(11, "One wild point"),
    right="b",
    because="It caps the error, but each pull is still multiplied by the row's features.",
    wrong={
        "a": ("leverage taken for a large error", "Which factor of the gradient is clipped?"),
        "c": ("a cap on everything", "Which factor of the gradient is clipped?"),
        "d": ("the loss taken for a way of training", "Another loss has another minimum."),
    },
)

question(
    "read_an_accuracy",
    section=(11, "Does it work?"),
    right="d",
    because="A share of right answers means little without its baseline.",
    wrong={
        "a": ("all the rows taken for the faulty ones", "Nearly all of those rows have no fault."),
        "b": ("a score with no baseline", "How well would a model do that ignores the features?"),
        "c": ("a high score taken for overfitting", "This score is from the test rows."),
    },
)

question(
    "a_safe_logistic_rate",
    section=(11, "A safe rate"),
    right="a",
    because="The curvature is at most a quarter as large, so four times the rate is safe.",
    wrong={
        "b": ("a guarantee taken for the exact edge", "Is p(1 − p) always at its largest?"),
        "c": ("the factor upside down", "Does a flatter bowl allow longer steps, or shorter?"),
        "d": ("not exploding taken for converging", "A run can jump about for ever."),
    },
)
