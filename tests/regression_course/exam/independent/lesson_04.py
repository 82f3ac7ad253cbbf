from fractions import Fraction
from itertools import count

import numpy as np
from pytest import approx

import helpers as h
from tests.regression_course.exam.independent.printed import table_in
from tests.regression_course.exam.independent.tools import descend, only


def _is_an_eigenvector(vector, v):
    directions = np.linalg.eigh([[v.a, v.b], [v.b, v.d]])[1]
    return np.isclose(vector @ directions, 0).any()


def how_descent_moves(v):
    after = round(descend(v.distance, lambda t: v.curvature * t, v.rate, 1), 9)
    return only([after > 0, after == 0, -v.distance < after < 0, after < -v.distance])


def limit_from_a_hessian(v):
    assert v.b and v.a != v.d, "the eigenvalues cannot be read off"
    assert v.v[1] > 0 > v.w[1], "with two orders, two papers could have the same Hessian"
    assert _is_an_eigenvector(v.v, v) and _is_an_eigenvector(v.w, v) and np.dot(v.v, v.w) == 0
    return 2 / np.linalg.eigvalsh([[v.a, v.b], [v.b, v.d]]).max()


def score_to_report_after_a_sweep(v):
    return min(table_in(v.version.ask), key=lambda row: row[1])[2]


def position_after_some_steps(v):
    assert "after 3 steps" in v.version.ask and 1 < v.rate * v.curvature < 2
    return descend(v.start, lambda t: v.curvature * (t - v.best), v.rate, 3)


def limit_after_rescaling(v):
    return 2 / np.mean((v.factor * np.array([-1, 1]) * (2 / v.limit) ** 0.5) ** 2)


def which_curve_has_this_rate(v):
    assert np.histogram(np.multiply(v.rates, v.curvature), [0, 1, 2])[0].tolist() == [2, 2]
    return only(
        np.allclose(ys, [1 + descend(2, lambda t: v.curvature * t, v.rate, k) ** 2 for k in xs])
        for xs, ys in v.plot.panels
    )


def find_an_eigenvector(v):
    vectors = [np.array(option.strip("()").split(","), float) for option in v.options]
    return only(_is_an_eigenvector(vector, v) for vector in vectors)


def entry_of_a_hessian(v):
    """For a quadratic loss, this mixed difference is the second derivative."""
    X = table_in(v.version.ask)

    def loss(*theta):
        return h.mse([1, 2, 3, 4], X @ theta) / 2

    return loss(1, 1) - loss(1, 0) - loss(0, 1) + loss(0, 0)


def steps_to_come_near(v):
    rate, curvatures = Fraction(str(v.rate)), [Fraction(str(c)) for c in (v.flat, v.steep)]

    def steps_to(goal):
        distances = (max(abs(v.start * (1 - rate * c) ** k) for c in curvatures) for k in count())
        return next(k for k, distance in enumerate(distances) if distance < goal)

    assert 7 <= steps_to(0.98 * v.goal) == steps_to(1.02 * v.goal) <= 14
    return steps_to(v.goal)


def one_step_by_components(v):
    directions = np.array([[1, 1], [1, -1]])
    hessian = directions @ np.diag([v.first, v.second]) @ np.linalg.inv(directions)
    return descend(np.array([v.u_1, v.u_2]), lambda u: hessian @ u, 0.1, 1)[0]


def review_a_sweep(v):
    """The table is what the course's own sweep gives on four rows with these statistics."""
    z, noise = np.array([[-1, -1, 1, 1], [-1, 1, -1, 1]])
    y = v.price - (v.baseline - v.floor) ** 0.5 * z + v.floor**0.5 * noise
    runs = h.sweep(v.mean + v.deviation * z, y, v.rates, steps=100)
    mses = [run.mse[-1] for run in runs if not run.diverged]
    printed = table_in(v.version.ask.replace("diverged", "0"))[:, 1]
    assert printed[printed > 0] == approx(mses, abs=0.051)
    assert ("diverged" in v.version.ask) == runs[-1].diverged
    if min(mses) < 1.001 * v.floor:
        return ["Yes", v.floor]
    assert min(mses) > 1.05 * v.baseline
    assert f"chooses α = {v.rates[len(mses) - 1]:.8f}".rstrip("0") in v.version.ask
    advice = "should standardise" if runs[-1].diverged else "try rates above"
    return ["No:", round(min(mses), 1), advice]


def is_a_falling_run_safe(v):
    assert all(np.diff(table_in(v.version.ask)[:, 1]) < 0)
    end = abs(descend(1, lambda t: v.largest * t, v.rate, 50))
    assert not 0.05 < end < 20, "the rate is clearly on one side of the limit"
    return ["will diverge" if end > 1 else "will converge", v.rate]


def should_the_rate_be_doubled(v):
    """The curvature is found from the plot's first step, and the doubled rate is tried on it."""
    ((_steps, path),) = v.plot.panels
    curvature = path[1] / (v.rate * v.best)

    def distance(rate):
        return abs(descend(v.best, lambda u: curvature * u, rate, 15))

    assert distance(v.rate) == approx(abs(path[-1] - v.best), abs=0.02)
    if distance(2 * v.rate) > v.best:
        assert distance(v.rate / 2) < distance(v.rate)
        return ["would diverge", v.rate / 2]
    assert distance(2 * v.rate) < distance(v.rate)
    return ["faster", 2 * v.rate]
