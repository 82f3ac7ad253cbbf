"""Sheet 10: bias and variance."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import sum_for_mean
from regression_course.tasks.random_data import between, features, numbers

A_ROOT = "a square root too many"


def _curves(generator: Generator, rows: int) -> Floats:
    return features(generator, rows - 1, between(generator, 2, 2 + rows // 5))


def _curves_and_truth(generator: Generator, rows: int) -> Inputs:
    curves = _curves(generator, rows)
    return curves, numbers(generator, curves.shape[1])


@task(
    make_inputs=_curves_and_truth,
    section=(10, "Three parts of an error"),
    hints=[
        "First average the researchers' curves, and then compare that one curve with the truth.",
        Worked(
            "The mean curve is (2, 6). It differs from the truth by 1 and −3. The mean of "
            "their squares is (1 + 9)/2 = 5.",
            [[1, 4], [3, 8]],
            [1, 9],
        ),
        "Take the mean of each column, with axis=0, to get the mean curve. Then compute "
        "the MSE between the mean curve and the truth.",
    ],
    mistakes=[
        Mistake(
            "the variance included",
            "Your result is the mean of each researcher's own squared error, which is bias² plus "
            "variance. The bias is the error of the mean curve.",
            lambda curves, truth: np.mean((curves - truth) ** 2),
        ),
        Mistake(
            "squaring after averaging over the wines",
            "A positive bias for one wine must not cancel a negative bias for another. Square "
            "each wine's bias, and then take the mean.",
            lambda curves, truth: np.mean(curves - truth) ** 2,
        ),
        sum_for_mean(lambda curves, truth: np.sum((curves.mean(axis=0) - truth) ** 2)),
        Mistake(
            A_ROOT,
            "Each part of the MSE is a mean of squares, so do not take a square root.",
            from_result=np.sqrt,
        ),
    ],
)
def squared_bias(curves: Floats, truth: Floats) -> float:
    return float(np.mean((curves.mean(axis=0) - truth) ** 2))


@task(
    make_inputs=lambda generator, rows: (_curves(generator, rows),),
    section=(10, "Three parts of an error"),
    hints=[
        "For each wine, measure how the researchers' predictions spread around their mean.",
        Worked(
            "The first wine's predictions are 1 away from their mean, and the second wine's "
            "are 2 away. So the variances are 1 and 4, and their mean is 2.5.",
            [[1, 4], [3, 8]],
        ),
        "Subtract the mean curve from every curve. Square the differences, and take the "
        "mean of all of them.",
    ],
    mistakes=[
        Mistake(
            "the spread along each curve",
            "Your result is the spread within each row, which is one researcher's curve. The "
            "variance is the spread within each column, which is one wine.",
            with_inputs=lambda curves: (curves.T,),
        ),
        Mistake(
            "no mean over the wines",
            "Your result has one variance for each wine. Return the mean of these variances.",
            lambda curves: curves.var(axis=0),
        ),
        Mistake(
            "one mean for the whole table",
            "Compare each prediction with the mean prediction for the same wine, and not with "
            "the mean of the whole array.",
            lambda c: c.var(),
        ),
        Mistake(
            "m − 1 in place of m",
            "Divide by the number of researchers, and not by that number minus one. Only then "
            "do the three parts add up to the MSE.",
            lambda curves: curves.var(axis=0, ddof=1).mean(),
        ),
        Mistake(
            A_ROOT,
            "Each part of the MSE is a mean of squares, so do not take a square root.",
            lambda c: c.std(axis=0).mean(),
        ),
    ],
)
def refit_variance(curves: Floats) -> float:
    return float(np.mean((curves - curves.mean(axis=0)) ** 2))


def _growing_problem(generator: Generator, rows: int) -> Inputs:
    columns, scored = between(generator, 1, 1 + rows // 10), between(generator, 2, rows)
    count = between(generator, 2, 2 + rows // 12)
    sizes = sorted(generator.choice(np.arange(columns + 2, rows + 1), count, False).tolist())
    A, A_valid = (add_ones(features(generator, each, columns)) for each in (rows + 1, scored))
    return A, numbers(generator, rows + 1), A_valid, numbers(generator, scored), sizes


def _mse_after(A: Floats, y: Floats, A_new: Floats, y_new: Floats) -> float:
    return float(np.mean((A_new @ np.linalg.lstsq(A, y)[0] - y_new) ** 2))


@task(
    make_inputs=_growing_problem,
    section=(10, "How many rows does a flexible model need?"),
    hints=[
        "For each size, fit to A[:size] and y[:size], and score on all the validation rows.",
        Worked(
            "The fit to one row predicts 2. Its validation residuals are 1 and 3, so its MSE "
            "is 5. The fit to two rows predicts 4. Its residuals are −1 and 1, so its MSE is "
            "1.",
            [[1], [1]],
            [2, 6],
            [[1], [1]],
            [3, 5],
            [1, 2],
        ),
        "Start with an empty list. For each size, store the first rows of A and y in new "
        "variables, and solve the normal equations with those variables. Then append the "
        "MSE on the validation rows to the list.",
    ],
    ready_made=["learning_curve"],
    mistakes=[
        Mistake(
            "the training error",
            "Your results are training errors. Compute the MSE of each fit on the validation rows.",
            lambda A, y, A_new, y_new, sizes: [_mse_after(*[A[:n], y[:n]] * 2) for n in sizes],
        ),
        Mistake(
            "every row used each time",
            "Your fits use all the training rows. Each fit must use only as many rows as its "
            "size says.",
            lambda A, y, A_new, y_new, sizes: [_mse_after(A, y, A_new, y_new)] * len(sizes),
        ),
        Mistake(
            "the first size used each time",
            "Every fit gives the result for the first size. Each one needs its own number of "
            "rows, taken from the whole of A and y.",
            with_inputs=lambda *given: (*given[:4], given[4][:1] * len(given[4])),
        ),
        sum_for_mean(lambda *given: np.multiply(validation_by_size(*given), len(given[3]))),
        Mistake(
            "one row too many",
            "Each of your results is that of a fit to size + 1 rows.",
            with_inputs=lambda *given: (*given[:4], [size + 1 for size in given[4]]),
        ),
    ],
)
def validation_by_size(
    A: Floats, y: Floats, A_valid: Floats, y_valid: Floats, sizes: list[int]
) -> list[float]:
    return [_mse_after(A[:size], y[:size], A_valid, y_valid) for size in sizes]


def _weights_and_penalty(generator: Generator, rows: int) -> Inputs:
    """There are weights of each sign on both sides of the penalty."""
    penalty = between(generator, 5, 15 if rows % 2 else 35) / 10
    near = [-penalty - 0.4, penalty - 0.2, penalty + 0.3, 0.3 - penalty]
    return np.round([*near, *numbers(generator, rows - 4)], 1), penalty


@task(
    make_inputs=_weights_and_penalty,
    section=(10, "Why the lasso gives zeros"),
    hints=[
        "For a positive θ, the derivative with respect to θ is θ − w + γ. Find the θ at "
        "which this derivative is zero. For which values of w is this θ really positive?",
        Worked(
            "Each weight moves towards zero by 1. So 3 becomes 2, and −2 becomes −1. The "
            "weight 0.5 reaches zero, and stays at zero.",
            [3, 0.5, -2],
            1,
        ),
        "Subtract the penalty from the absolute value of each weight. Replace any "
        "negative result by zero. Then give each result the sign of its original weight.",
    ],
    ready_made=["Lasso"],
    mistakes=[
        Mistake(
            "a weight pushed past zero",
            "The penalty moves a weight towards zero, but never past zero. A small weight "
            "becomes exactly zero.",
            lambda weights, penalty: weights - penalty * np.sign(weights),
        ),
        Mistake(
            "large weights left unshrunk",
            "The weights that do not become zero must also move towards zero.",
            lambda weights, penalty: weights * (np.abs(weights) > penalty),
        ),
        Mistake(
            "negative weights lost",
            "A weight that is far below zero must stay below zero.",
            lambda weights, penalty: np.maximum(weights - penalty, 0),
        ),
        Mistake(
            "the sign lost",
            "A weight that does not become zero keeps its sign.",
            from_result=np.abs,
        ),
        Mistake(
            "ridge in place of the lasso",
            "Your result is what ridge would give. The lasso's penalty uses |θ|, whose "
            "derivative is 1 for every positive θ and −1 for every negative θ.",
            lambda weights, penalty: weights / (1 + penalty),
        ),
    ],
)
def lasso_weights(weights: Floats, penalty: float) -> Floats:
    return weights - np.clip(weights, -penalty, penalty)


@task(
    make_inputs=lambda generator, rows: (
        between(generator, 5, 40) / 10 * (-1) ** rows,
        between(generator, 3, 60) / 10,
    ),
    section=(10, "Three parts of an error"),
    hints=[
        "The bias is (1 − c) times the true weight. Add the squared bias and the "
        "variance. Then set the derivative of this sum with respect to c to zero.",
        Worked(
            "The sum is 4(1 − c)² + c². Its derivative, −8(1 − c) + 2c, is zero when 10c = 8.", 2, 1
        ),
        "The squared bias contains the factor (1 − c)², and the variance contains the "
        "factor c². Differentiate their sum, and set the derivative to zero. Move the "
        "terms with c to one side, and solve for c.",
    ],
    tolerance=1e-3,
    mistakes=[
        Mistake(
            "the share that is taken away",
            "Your result is 1 − c. To check a formula, try a variance of zero: the weight is "
            "then exact, so c should be 1.",
            from_result=lambda right: 1 - right,
        ),
        Mistake(
            "a variance that grows like c",
            "Multiplying an estimate by c multiplies its variance by c².",
            lambda weight, variance: 1 - variance / (2 * weight**2),
        ),
        Mistake(
            "the variance squared",
            "The variance is already a mean of squares, so do not square it again.",
            with_inputs=lambda weight, variance: (weight, variance**2),
        ),
    ],
)
def best_shrinkage(true_weight: float, variance: float) -> float:
    return 1 / (1 + variance / true_weight**2)


question(
    "read_a_closed_gap",
    section=(10, "How many rows does a flexible model need?"),
    right="c",
    because="The two errors are almost equal, so the variance is small. The rest of the MSE "
    "is bias or noise.",
    wrong={
        "a": (
            "more rows as a cure for bias",
            "More rows reduce the gap between the two errors. How large is that gap now?",
        ),
        "b": (
            "a penalty as a cure for bias",
            "A stronger penalty cannot lower the training MSE, and the training MSE is "
            "already too high.",
        ),
        "d": (
            "averaging as a cure for bias",
            "Taking the mean of many fits does not remove the bias, because all the fits share it.",
        ),
    },
)

question(
    "what_a_penalty_trades",
    section=(10, "Three parts of an error"),
    right="b",
    because="The penalty moves every fit towards a horizontal line. So the fits are more "
    "similar to each other, but further from the truth.",
    wrong={
        "a": (
            "a gain with no cost",
            "With a huge penalty, the fit is almost a horizontal line. Is its bias small?",
        ),
        "c": ("bias and variance swapped", "With a huge penalty, would fifty fits differ much?"),
        "d": (
            "noise taken for a fault of the model",
            "The noise belongs to the data, so a penalty cannot change it.",
        ),
    },
)

question(
    "a_rising_training_error",
    section=(10, "How many rows does a flexible model need?"),
    right="a",
    because="With few rows, a model also fits their noise, so its training MSE is "
    "misleadingly low.",
    wrong={
        "b": (
            "the rows blamed",
            "The same happens with good rows. What is the training MSE of a line that is "
            "fitted to only two points?",
        ),
        "c": (
            "overfitting read backwards",
            "Overfitting makes the training MSE lower, not higher.",
        ),
        "d": (
            "descent blamed",
            "The same happens when you solve the normal equations, without gradient descent.",
        ),
    },
)
