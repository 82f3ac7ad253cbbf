from fractions import Fraction

import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import only


def ridge_on_one_feature(v):
    x = np.array([-1, 1]) * (v.squares / 2) ** 0.5
    return h.least_squares(x[:, None], v.weight * x, ridge=v.penalty).weights[0]


def the_ridge_objective(v):
    return v.rss + v.penalty * np.linalg.norm([v.first, v.second]) ** 2


def spot_the_leak(v):
    return only(
        any(word in step for word in ("twice", "tax", "over all", "on the test"))
        for step in v.steps
    )


def rows_in_each_fit(v):
    rows = v.rows * (1 - Fraction(v.percent, 100)) * (1 - Fraction(1, v.folds))
    assert rows.denominator == 1, "the folds are equal"
    return rows


def choose_a_degree(v):
    assert all(np.diff(v.train) < 0) and all(np.less(v.train, v.folded))
    best = only(error <= np.min(v.folded) for error in v.folded)
    assert only(error <= np.min(v.test) for error in v.test) != best
    return best


def which_fit_is_ridge(v):
    assert sum(0 in fit for fit in v.fits) == 1
    X = np.tile([[1, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]], (25, 1))
    y = X @ max(v.fits, key=np.linalg.norm)
    ridge = h.least_squares(X, y, ridge=v.penalty).weights
    return only(np.allclose(fit, ridge, rtol=0, atol=0.51) for fit in v.fits)


def ridge_after_a_change_of_unit(v):
    def share_of_the_slope(x):
        x = h.standardize(x) if "pipeline" in v.preparation else x
        return h.least_squares(x, km[:, 0], ridge=v.penalty).predict(x).std() / km.std()

    km = np.linspace(1, 3, v.rows)[:, None]
    units = [km, 1000 * km] if "from kilometres" in v.conversion else [1000 * km, km]
    before, after = map(share_of_the_slope, units)
    return only([after > before + 1e-6, after < before - 1e-6, abs(after - before) <= 1e-6])


def advice_on_a_penalty(v):
    penalties = [0.01, 0.1, 1, 10, 100, 1000]
    row = only(f"chosen γ = {penalty}. " in v.version.ask for penalty in penalties)
    best = only(error == min(v.folded) for error in v.folded)
    assert all(np.diff(v.train) >= 0) and all(np.less(v.train, v.folded)) and 0 < best < 5
    overfits, underfits = v.folded[row] > 3 * v.train[row], v.train[row] > 2 * v.folded[best]
    assert overfits == (row < best) != underfits
    fault = ["overfits", "weights smaller"] if overfits else ["underfits", "become larger"]
    return [*fault, f"γ = {penalties[best]},", v.train[row], v.folded[row]]


def what_the_folds_show(v):
    straight, curved, largest = np.array([v.straight, v.curved, v.largest])
    assert curved.mean() > 1.1 * straight.mean()
    assert all(curved < largest**2) and all(largest**2 < 40 * curved)
    if all(curved > straight):
        assert largest.max() < 2 * largest.min()
        return ["Yes:", largest.max()]
    fold = only(curved >= straight)
    assert (40 * curved[fold] - largest[fold] ** 2) / 39 < straight[fold]
    return ["No:", f"fold {fold + 1}", largest[fold]]
