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
        "Huber's loss has two formulas. The size of each error decides which formula applies to "
        "it. Then take the mean of the losses.",
        Worked(
            "The error 1 is within the threshold, so its loss is 1/2. The error −5 is beyond the "
            "threshold, so its loss is 2 × 5 − 4/2 = 8. The mean of the two losses is 4.25.",
            [1, -5],
            2,
        ),
        "Take the absolute value of each error. Compute both formulas for all the errors, and let "
        "np.where choose between them. An if statement cannot test a whole array at once.",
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
        "This is the gradient of lesson 3, with one change. Limit the size of each error to the "
        "threshold, before you multiply the errors by the features.",
        Worked(
            "The errors are (−1, 10), so the pulls are (−1, 2). The first column of A gives "
            "(1 × (−1) + 1 × 2)/2, and the second column gives (1 × (−1) + 3 × 2)/2.",
            [[1, 1], [1, 3]],
            [2, -7],
            [0, 1],
            2,
        ),
        "Compute the errors. Use np.clip to keep each error between minus the threshold and plus "
        "the threshold. Then continue as you did for the gradient on sheet 3.",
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
            "Limit the size of each row's error first, and take the mean over the rows afterwards.",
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
    section=(11, "The sigmoid"),
    hints=[
        "The sigmoid turns z = 0 into 0.5. It turns a large z into nearly 1, and a very negative z "
        "into nearly 0.",
        Worked("exp(−1.098612) is 1/3, and 1/(1 + 1/3) = 0.75.", [0, 1.098612]),
        "Change the sign of each value, and apply np.exp. Add 1 to the result. Then divide 1 by "
        "that whole sum, which needs brackets.",
    ],
    ready_made=["expit"],
    mistakes=[
        Mistake(
            "p and 1 − p swapped",
            "A large z must give a probability near 1, and yours gives one near 0.",
            with_inputs=lambda scores: (-scores,),
        ),
        Mistake(
            "missing brackets",
            "A probability is never above 1. The whole sum 1 + exp(−z) must be in the denominator.",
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
    section=(11, "Train it with the log loss"),
    hints=[
        "For each row, take the probability that the model gives to the row's actual class. The "
        "row's loss is the logarithm of that probability, with its sign changed.",
        Worked(
            "Both rows have p = 0.75. The first row has class 1, so its loss is −log 0.75 = 0.288. "
            "The second row has class 0, so its loss is −log 0.25 = 1.386.",
            [[1], [1]],
            [1, 0],
            [1.098612],
        ),
        "Compute z for each row, and apply the sigmoid. Add the term for class 1 and the term for "
        "class 0. Take the mean, and change the sign of the result.",
    ],
    ready_made=["log_loss"],
    mistakes=[
        flipped_sign("The logarithm of a probability is negative, and a loss is not."),
        sum_for_mean(lambda A, y, theta: np.sum(np.logaddexp(0, A @ theta) - y * (A @ theta))),
        Mistake(
            "only the rows with a 1",
            "A row of class 0 has a loss too.",
            lambda A, y, theta: -np.mean(y * np.log(_sigmoid(A @ theta))),
        ),
        Mistake(
            "p and 1 − p swapped",
            "Your results are what you get if p and 1 − p change places. p is the probability of "
            "class 1, and it is near 1 when Aθ is large.",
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
        "Each step moves θ against the gradient, Aᵀ(p − y)/m. Compute p again in every step.",
        Worked(
            "At θ = 0 each p is 0.5, so the pulls are (−0.5, 0.5). The gradient is (0, −1). The "
            "step subtracts 0.5 times the gradient from θ.",
            [[1, 2], [1, -2]],
            [1, 0],
            0.5,
            1,
        ),
        "Start with your loop from sheet 3. Inside the loop, apply the sigmoid to the values of z "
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
            "class 1, and it is near 1 when Aθ is large.",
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
        "Compute p, the gradient and H again in every step. The gradient and H are both means "
        "over the rows, so both are divided by m.",
        Worked(
            "At θ = 0 each p is 0.5. The mean of y is 0.75, so the gradient is 0.5 − 0.75 = −0.25. "
            "H is 0.5 × 0.5 = 0.25. So d = −1, and θ moves to 1.",
            [[1], [1], [1], [1]],
            [1, 1, 1, 0],
            1,
        ),
        "To multiply each row of A by its own number, first make those numbers a column, with "
        "[:, None]. Then compute H, solve the equations for d, and subtract d from θ.",
    ],
    ready_made=FITTERS,
    mistakes=[
        Mistake(
            "the Hessian of the squared loss",
            "In H, each row must be multiplied by its own value of p(1 − p).",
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
            "Your steps increase the loss. Subtract d from θ.",
            partial(_newton, share=-1),
        ),
    ],
)
def newton_fit(A: Floats, y: Floats, steps: int) -> Floats:
    return _newton(A, y, steps)


question(
    "what_huber_resists",
    section=(11, "One outlier that you can move"),
    right="b",
    because="Huber's loss limits each pull, but the pull is still multiplied by the row's "
    "features, which can have any size.",
    wrong={
        "a": (
            "an unusual feature taken for a large error",
            "A row adds pull × feature to the gradient. Which factor is limited?",
        ),
        "c": (
            "a limit on both factors",
            "A row adds pull × feature to the gradient. Which factor is limited?",
        ),
        "d": (
            "the loss taken for a way of training",
            "A different loss has its minimum at a different θ.",
        ),
    },
)

question(
    "read_an_accuracy",
    section=(11, "More features"),
    right="d",
    because="An accuracy means little until you compare it with the baseline's accuracy.",
    wrong={
        "a": (
            "all the rows taken for the faulty ones",
            "That would be the recall. The accuracy also counts the rows with no fault.",
        ),
        "b": (
            "a score with no baseline",
            "Which accuracy can a model reach if it ignores the features?",
        ),
        "c": ("a high score taken for overfitting", "This score is from the test rows."),
    },
)

question(
    "a_safe_logistic_rate",
    section=(11, "A safe rate"),
    right="a",
    because="The curvature is at most a quarter as large, so four times the rate is safe.",
    wrong={
        "b": ("a guarantee taken for the exact limit", "Is p(1 − p) always at its largest?"),
        "c": (
            "the factor upside down",
            "Does a smaller curvature allow a larger rate, or a smaller rate?",
        ),
        "d": (
            "not exploding taken for converging",
            "The loss can go up and down for ever, and never converge.",
        ),
    },
)
