"""Each drill's answer, found in another way: by a library, by simulation, or from its words."""

import math
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
from scipy import special, stats

import helpers as h


def least_squares(*columns, y):
    return np.linalg.lstsq(np.column_stack(columns), y, rcond=None)[0]


def derivative(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def descend(theta, gradient, rate, steps):
    for _step in range(steps):
        theta = theta - rate * gradient(theta)
    return theta


def only(flags):
    (position,) = np.flatnonzero(list(flags))
    return position


def the_missing_residual(v):
    A = np.c_[np.ones(5), range(5)]
    return -np.dot(v.residuals, A[:4, 0]) / A[4, 0]


def the_faulty_line(v):
    """Only the first faulty line leaves its own variable wrong after the first step from θ ≠ 0."""
    A, y, theta = np.array([[1, -1], [1, 0.5], [1, 2]]), np.array([3.0, -1, 2]), np.array([0.5, -2])
    rate = float(v.code.split()[2])
    errors = A @ theta - y
    right = [A @ theta, errors, errors @ A / 3, theta - rate * errors @ A / 3]
    names = {"np": np, "A": A, "y": y, "theta": theta, "rate": rate}
    for position, line in enumerate(v.code.splitlines()[3:]):
        try:
            exec(line.strip(), names)
        except ValueError:
            return position
        found = names[line.split()[0]]
        if np.shape(found) != right[position].shape or not np.allclose(found, right[position]):
            return position


def which_way_each_weight_moves(v):
    rises = descend(np.zeros(2), lambda _: np.array([v.first, v.second]), 0.01, 1) > 0
    return [(True, True), (True, False), (False, True), (False, False)].index(tuple(rises))


def steps_to_come_near(v):
    rate, curvatures = Fraction(str(v.rate)), [Fraction(str(c)) for c in (v.flat, v.steep)]
    return next(
        k for k in count() if all(abs(v.start * (1 - rate * c) ** k) < v.goal for c in curvatures)
    )


def two_steps_with_momentum(v):
    before, now = v.start, v.start  # in the form that needs no velocity
    for gradient in (v.first, v.second):
        before, now = now, now + v.beta * (now - before) - v.rate * gradient
    return now


def the_pass_that_is_kept(v):
    for end in range(v.patience + 1, 11):
        if min(v.errors[end - v.patience : end]) > min(v.errors[: end - v.patience]):
            return np.argmin(v.errors[:end]) + 1


def ridge_on_one_feature(v):
    x = np.array([-1, 1]) * (v.squares / 2) ** 0.5
    return h.least_squares(x[:, None], v.weight * x, ridge=v.penalty).weights[0]


def error_with_collinearity(v):
    r = v.r2**0.5
    return v.error * np.linalg.inv([[1, r], [r, 1]])[0, 0] ** 0.5


def read_a_residual_plot(v):
    def kind(r):
        r, x = np.array(r), np.arange(32)
        if np.var(r - np.polyval(np.polyfit(x, r, 2), x)) < 0.2 * np.var(r):
            return "curve"
        if np.sort(abs(r))[-1] > 4 * np.sort(abs(r))[-2]:
            return "outlier"
        return "grows" if abs(r[24:]).mean() > 2 * abs(r[:8]).mean() else "no problem"

    return only(kind(r) in v.finding for r in v.residuals)


def count_the_features(v):
    table = pd.DataFrame({"a": np.arange(99) % v.districts, "b": np.arange(99) % v.kinds})
    return v.numbers + pd.get_dummies(table.astype(str), drop_first=True).shape[1]


def another_reference(v):
    y = v.intercept + np.array([0, v.north, v.south])
    return least_squares([1, 1, 1], [1, 0, 0], [0, 0, 1], y=y)[2]


def slope_with_an_interaction(v):
    return np.diff([v.a + v.b * x + v.c + v.d * x for x in (7, 7 + v.step)])[0]


def inside_which_budget(v):
    pairs = [v.between, v.inside, v.outside, v.corner]
    return only(np.linalg.norm(p) <= v.budget < np.linalg.norm(p, 1) for p in pairs)


def pull_of_a_larger_error(v):
    pulls = [derivative(lambda e: special.huber(v.delta, e), v.error * k) for k in (1, v.times)]
    return only(
        math.isclose(pulls[1], pulls[0] * k, rel_tol=1e-4) for k in (v.times, 1, v.times**2, 0)
    )


def by_words(name, *words):
    return lambda v: only(word in getattr(v, name) for word in words)


SHORT = {
    "residual_of_a_row": lambda v: v.y - np.polyval([v.weight, v.intercept], v.x),
    "rmse_of_four_rows": lambda v: math.dist(v.actual, v.predicted) / 2,
    "r2_from_two_errors": lambda v: h.r2(y := np.array([-1, 1]) * v.spread**0.5, y + v.mse**0.5),
    "weight_in_another_unit": lambda v: least_squares(
        [{"m": 1000, "dm": 100, "cm": 10}[v.unit] / {"cm": 10, "mm": 1}[v.smaller]], y=[v.weight]
    )[0],
    "judge_a_table_of_scores": lambda v: only(
        [
            v.test < v.test_base,
            v.train < v.train_base and v.test > v.test_base,
            v.train > v.train_base,
        ]
    ),
    "slope_through_four_points": lambda v: np.polyfit(v.x, v.y, 1)[0],
    "intercept_from_the_means": lambda v: np.polyfit(
        [v.x_mean - 1, v.x_mean + 1], [v.y_mean - v.slope, v.y_mean + v.slope], 1
    )[1],
    "solve_the_normal_equations": lambda v: np.linalg.solve([[v.m, v.b], [v.b, v.d]], [v.u, v.v])[
        1
    ],
    "the_dependent_column": lambda v: only(
        np.linalg.matrix_rank([[1] * 4, v.x, c]) == 2
        for c in (v.dependent, v.squares, v.nearly, v.shuffled)
    ),
    "one_step_of_descent": lambda v: (
        v.theta - v.rate * derivative(lambda t: h.mse(v.y, np.multiply(t, v.x)) / 2, v.theta)
    ),
    "standardise_a_test_value": lambda v: h.standardize(
        v.mean + np.array([[-1], [1]]) * v.variance**0.5, [[v.x]]
    )[1][0, 0],
    "gradient_by_nudging": lambda v: np.polyfit([v.below, v.above], [v.down, v.up], 1)[0],
    "limit_from_a_hessian": lambda v: 2 / np.linalg.eigvalsh([[v.a, v.b], [v.b, v.d]]).max(),
    "position_after_some_steps": lambda v: descend(
        v.start, lambda t: v.curvature * (t - v.best), v.rate, v.steps
    ),
    "which_curve_has_this_rate": lambda v: only(
        np.allclose(ys, [1 + descend(2, lambda t: v.curvature * t, v.rate, k) ** 2 for k in xs])
        for xs, ys in v.plot.panels
    ),
    "limit_after_rescaling": lambda v: (
        2 / np.mean((v.factor * np.array([-1, 1]) * (2 / v.limit) ** 0.5) ** 2)
    ),
    "steps_in_some_passes": lambda v: sum(len(range(0, v.m, v.size)) for _ in range(v.passes)),
    "a_step_with_decay": lambda v: (
        Fraction(str(v.rate)) * v.gradient / (1 + Fraction(str(v.decay)) * v.p)
    ),
    "remedy_for_a_run": by_words("symptom", "jitters", "has risen", "condition number"),
    "the_ridge_objective": lambda v: v.rss + v.penalty * np.linalg.norm([v.first, v.second]) ** 2,
    "rows_in_each_fit": lambda v: math.floor(
        v.rows * (1 - Fraction(v.percent, 100)) * (1 - Fraction(1, v.folds))
    ),
    "choose_a_degree": lambda v: only(error <= np.min(v.folded) for error in v.folded),
    "spot_the_leak": lambda v: only(
        any(word in step for word in ("twice", "tax", "over all", "on the test"))
        for step in v.steps
    ),
    "interval_from_a_table": lambda v: stats.norm.ppf(
        stats.norm.cdf(-v.t),
        dict(zip(v.names, v.weights, strict=True))[v.name],
        dict(zip(v.names, v.errors, strict=True))[v.name],
    ),
    "noise_from_the_residuals": lambda v: np.std(
        np.array([1, -1] + [0] * (v.m - 2)) * (v.rss / 2) ** 0.5, ddof=v.n + 1
    ),
    "which_interval": by_words("wish", "one particular", "mean rent", "a hall"),
    "fill_a_gap": lambda v: np.nanmedian(np.where(np.equal(v.train, 999), np.nan, v.train)),
    "back_from_a_logarithm": lambda v: math.e**v.intercept * (math.e**v.weight) ** v.area,
    "choose_a_split": by_words("table", "unrelated", "consecutive days", "patients"),
    "p_value_from_shuffles": lambda v: np.mean(np.abs([v.slope, *v.shuffled]) >= v.slope),
    "f_for_a_group": lambda v: (Fraction(v.small, v.large) - 1) * Fraction(v.m - v.n - 1, v.q),
    "chance_of_a_false_alarm": lambda v: stats.binom.sf(0, v.count, v.level),
    "what_a_p_value_says": lambda v: only(text.startswith("If the true") for text in v.options),
    "bias_from_refits": lambda v: h.mse([v.truth] * 4, v.fits) - np.var(v.fits),
    "variance_from_refits": lambda v: np.var(v.fits),
    "error_with_more_rows": lambda v: (v.times * (v.noise + v.bias) + v.variance) / v.times,
    "more_rows_or_more_bend": by_words("verdict", "of variance", "is bias", "close to the noise"),
    "huber_loss_of_two_rows": lambda v: special.huber(v.delta, [v.small, v.large]).mean(),
    "pull_on_the_intercept": lambda v: derivative(
        lambda b: special.huber(v.delta, np.add(v.errors, b)).mean(), 0
    ),
    "probability_from_a_score": lambda v: special.expit(np.polyval([v.weight, v.intercept], v.x)),
    "log_loss_of_two_rows": lambda v: -stats.bernoulli.logpmf([1, 0], [v.first, v.second]).mean(),
}


def answer_to(name, inputs):
    return float((SHORT.get(name) or globals()[name])(inputs))
