import re
from functools import cache

import numpy as np

import helpers as h
from tests.regression_course.exam.independent.printed import table_in
from tests.regression_course.exam.independent.tools import derivative, descend, only

# Two uncorrelated features, each with the mean 0 and the standard deviation 1.
SQUARE = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
RIGHT_LINES = [
    "theta = np.zeros(3)",
    "grad = A.T @ (A @ theta - y) / 4",
    "if grad @ grad < 1e-12:",
    "theta = theta - grad / 2",
]


def _finds_the_best_theta(code):
    A, y = np.column_stack([np.ones(4), SQUARE]), np.array([1.0, 4, 6, 12])
    names = {"np": np, "A": A, "y": y, "move": lambda theta, grad: theta - grad / 2}
    names["gradient"] = lambda A, y, theta: A.T @ (A @ theta - y) / len(y)
    try:
        exec(code, names)
    except ValueError:
        return False
    return np.allclose(names["theta"], np.linalg.lstsq(A, y, rcond=None)[0], atol=1e-4)


@cache
def _line_that_mends(code):
    assert not _finds_the_best_theta(code)
    return only(
        _finds_the_best_theta(re.sub(rf"\S.*# {number}", line, code))
        for number, line in enumerate(RIGHT_LINES, 1)
    )


def the_faulty_line(v):
    """The code fails when it is run, and replacing only one of its lines makes it work."""
    assert not re.search(r"\.T|- y|theta -", v.version.ask), "other questions ask for these"
    return _line_that_mends(v.code)


def which_way_each_weight_moves(v):
    rises = descend(np.zeros(2), lambda _: np.array([v.first, v.second]), 0.01, 1) > 0
    assert any(rises != np.less([v.theta_0, v.theta_1], 0)), "a step towards zero must be wrong"
    return [(True, True), (True, False), (False, True), (False, False)].index(tuple(rises))


def one_step_of_descent(v):
    x, y = table_in(v.version.ask).T
    assert len(x) == 2 and v.rate < 2 / np.mean(x**2) and all(v.theta * x != y)
    return v.theta - v.rate * derivative(lambda t: h.mse(y, t * x) / 2, v.theta)


def standardise_a_test_value(v):
    return h.standardize(v.mean + np.array([[-1], [1]]) * v.deviation, [[v.x]])[1][0, 0]


def where_two_runs_ended(v):
    """A run is above the floor exactly if its gradient is not zero."""
    _runs, mses, lengths = table_in(v.version.ask).T
    if lengths.all():
        return 2
    floor = mses[only(lengths == 0)]
    return mses.argmin() if np.array_equal(mses > floor, lengths > 0) else 3


def gradient_by_nudging(v):
    return np.polyfit([v.below, v.above], [v.down, v.up], 1)[0]


def what_two_features_need(v):
    X = v.means + SQUARE * v.deviations
    choices = [X, X - X.mean(0), X / X.std(0), h.standardize(X)]
    ratios = [np.linalg.cond(np.column_stack([np.ones(4), each])) for each in choices]
    assert not any(1.3 < ratio < 10 for ratio in ratios), "each bowl is clearly round or narrow"
    return np.argmax(np.less(ratios, 2))


def effect_of_a_standardised_weight(v):
    training = v.mean + np.array([[-1], [1]]) * v.deviation
    before, after = v.weight * h.standardize(training, [[50], [50 + v.extra]])[1][:, 0]
    return after - before


def loss_after_a_small_change(v):
    assert v.first * v.second < 0
    plane = np.array([v.loss, v.first, v.second])
    return plane @ [1, v.up, -v.down]


def rate_for_the_same_steps(v):
    def first_step(rate, scale=1, copies=1):
        x, y = np.tile([[1, 2], [3, 5]], copies)
        return rate * derivative(lambda t: scale * h.mse(y, t * x) / 2, 0)

    scale = v.times ** (("multiply" in v.change) - ("divide" in v.change))
    copies = v.times if "copies" in v.change else 1
    rates = [float(option.split()[-1]) for option in v.version.options]
    return only(np.isclose(first_step(rate, scale, copies), first_step(v.rate)) for rate in rates)


def step_that_meets_the_tolerance(v):
    rows = table_in(v.version.ask)
    squares = (rows[:, 1:] ** 2).sum(axis=1) / v.tolerance**2
    assert len(rows) == 5 and squares[0] > 1 and abs(squares - 1).min() > 0.09
    return rows[squares < 1][0, 0]


def advise_on_a_training_curve(v):
    ((_steps, mses, *_levels),) = v.plot.panels
    assert min(mses) >= v.floor and mses[0] > v.baseline
    if mses[-1] > 1.5 * mses[0]:
        return ["diverges", "smaller learning rate", round(mses[-1])]
    if mses[-1] < 1.01 * v.floor:
        return ["has reached the floor", v.floor]
    assert mses[-1] > 2 * v.floor and all(np.diff(mses) < 0)
    return ["has not converged", "larger learning rate", round(mses[-1])]


def were_the_later_steps_needed(v):
    """The table's first row is what descent really gives on rows with these statistics."""
    first, _middle, last = table_in(v.version.ask)
    X = SQUARE @ np.linalg.cholesky([[1, v.correlation], [v.correlation, 1]]).T
    y = 30 + X @ last[2:] + last[1] ** 0.5 * SQUARE.prod(axis=1)
    run = h.gradient_descent(X, y, learning_rate=0.5, steps=20)
    assert np.allclose(first[1:], [run.mse[-1], *run.model.weights], atol=0.006)
    assert first[1] < 1.01 * last[1]
    if "predictions" in v.aim:
        return ["Yes", first[1], last[1]]
    moved = abs(last[2:] - first[2:]).max()
    assert not 0.04 < moved < 1
    return ["No," if moved > 1 else "Yes", first[2], last[2]]


def read_a_gradient_check(v):
    measured, coded = table_in(v.version.ask).T
    ratio = coded @ measured / (measured @ measured)
    assert np.allclose(coded, ratio * measured)
    # With the curvature 1, half of the stability limit is 1.
    if abs(descend(1, lambda t: ratio * t, 1, 5)) < 1:
        return ["agrees", "would converge"]
    return ["would diverge", "wrong sign" if ratio < 0 else f"{ratio:.0f} times"]
