"""Data on which a helper could give a wrong number and say nothing."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Ridge

import helpers as h
from helpers.numerics.closed_form import DependentColumnsError

BY_NAME = {
    "least squares": lambda X, y, new: h.least_squares(X, y).predict(new),
    "descent": lambda X, y, new: h.gradient_descent(
        X, y, learning_rate=1e-5, steps=9
    ).model.predict(new),
    "batches": lambda X, y, new: h.stochastic_descent(
        X, y, learning_rate=1e-5, passes=2
    ).model.predict(new),
    "confidence": lambda X, y, new: h.diagnose(X, y).confidence_intervals(new),
    "prediction": lambda X, y, new: h.diagnose(X, y).prediction_intervals(new),
    "standardize": lambda X, y, new: h.standardize(X, new)[1],
    "validation": lambda X, y, new: (
        h.sweep(X, y, [1e-5], steps=9, validation=(new, y))[0].validation_mse
    ),
    "batch validation": lambda X, y, new: (
        h.stochastic_descent(X, y, learning_rate=1e-5, passes=2, validation=(new, y)).validation_mse
    ),
}


@pytest.mark.parametrize("use", BY_NAME.values(), ids=BY_NAME)
def test_columns_are_matched_by_name(wine, use):
    X, y = wine.X[:200], wine.y[:200]
    expected = use(X.to_numpy(), y, X.to_numpy())
    for new in (X[X.columns[::-1]], X.to_numpy(), pd.DataFrame(X.to_numpy())):
        assert_allclose(use(X, y, new), expected)
    with pytest.raises(ValueError, match=r"'ph'.*'pH'.*to_numpy"):
        use(X, y, X.rename(columns={"pH": "ph"}))


def test_a_decaying_rate_has_diverged_unless_it_recovers(wine):
    limit = h.stability_limit(wine.Z)
    late = h.stochastic_descent(wine.Z, wine.y, learning_rate=3 * limit, decay=0.03, passes=100)
    soon = h.stochastic_descent(wine.Z, wine.y, learning_rate=1.2 * limit, decay=0.5, passes=100)
    assert late.diverged and late.mse[-1] > 1e20
    assert not soon.diverged and soon.mse[-1] < 0.6


def test_within_one_percent_is_true_of_a_nearly_perfect_fit():
    generator = np.random.default_rng(0)
    x = h.standardize(generator.normal(size=200))
    y = 100 * x + 50 + generator.normal(0, 0.01, 200)
    floor = np.polyfit(x, y, 1, full=True)[1][0] / 200
    bowl = h.learning_rate_explorer(x, y).prepared.views[0].facts
    assert (bowl["nearness"], bowl["nearGap"]) == ("1%", pytest.approx(0.01 * floor))
    step = h.steps_to_floor(x, y, learning_rate=0.3)
    errors = h.gradient_descent(x, y, learning_rate=0.3, steps=step).mse
    assert errors[-1] <= 1.01 * floor < errors[-2]
    with pytest.warns(ConvergenceWarning):
        h.GradientDescentRegressor(0.3, step - 1).fit(x[:, None], y)
    assert h.learning_rate_explorer(x, 100 * x + 50).prepared.views[0].facts["nearness"] != "1%"


@pytest.mark.parametrize(("spread", "offset"), [(0.2, 273.15), (0.002, 273.15), (5, 1.7e9)])
def test_standardising_keeps_copies_dependent(spread, offset):
    generator = np.random.default_rng(0)
    celsius, other = generator.normal(20, spread, 300), generator.normal(size=300)
    X = np.column_stack([celsius, other, celsius + offset])
    Z = h.standardize(X)
    assert_allclose(Z, (X - X.mean(axis=0)) / X.std(axis=0), atol=1e-6)
    with pytest.raises(DependentColumnsError, match="columns 0, 2 are"):
        h.least_squares(Z, other + generator.normal(size=300))


def test_a_column_that_is_constant_but_for_rounding_becomes_zeros():
    shares = np.random.default_rng(0).dirichlet([1, 1, 1], 100)
    total = shares.sum(axis=1)
    assert np.ptp(total) > 0 and not h.standardize(total).any()


def exact_ridge(X, y, penalty):
    table = np.array([[Fraction(value) for value in row] for row in np.column_stack([X, y])])
    table = table - table.sum(axis=0) / len(table)
    system = table[:, :-1].T @ table + penalty * np.eye(X.shape[1], X.shape[1] + 1, dtype=int)
    for row in range(len(system)):
        system[row] /= system[row, row]
        for other in set(range(len(system))) - {row}:
            system[other] -= system[other, row] * system[row]
    return system[:, -1].astype(float)


@pytest.mark.parametrize("layout", ["tt", "txt", "xtdet", "t2x", "cc", "ctx"])
def test_ridge_on_repeated_timestamps_agrees_with_exact_arithmetic(layout):
    generator = np.random.default_rng(0)
    t = 1.7e12 + generator.integers(0, 3e10, 80)
    x, d = generator.normal(size=80), generator.integers(2, size=80)
    columns = {"t": t, "2": 2 * t, "x": x, "d": d, "e": 1 - d, "c": np.full(80, 0.1)}
    X = np.column_stack([columns[letter] for letter in layout]).astype(float)
    y = 1.8e-10 * t + x + d + generator.normal(size=80)
    assert_allclose(h.least_squares(X, y, ridge=1).weights, exact_ridge(X, y, 1), rtol=1e-7)


def test_ridge_with_more_columns_than_rows():
    generator = np.random.default_rng(0)
    X, y = generator.normal(size=(12, 60)), generator.normal(size=12)
    assert_allclose(h.least_squares(X, y, ridge=0.1).weights, Ridge(0.1).fit(X, y).coef_)


def test_the_bootstrap_skips_resamples_that_miss_a_rare_feature():
    generator = np.random.default_rng(0)
    X = pd.DataFrame({"x": generator.normal(size=500), "rare": np.arange(500) < 5})
    y = X["x"] + 3 * X["rare"] + generator.normal(size=500)
    draws = np.random.default_rng(0)
    kept = np.cumsum([draws.integers(500, size=500).min() < 5 for _ in range(1100)])
    skipped = np.argmax(kept == 1000) + 1 - 1000
    with pytest.warns(UserWarning, match=f"Skipped {skipped} resamples.*'rare'"):
        thetas = h.bootstrap(X, y)
    low, high = np.percentile(thetas[:, 2], [2.5, 97.5])
    assert thetas.shape == (1000, 3) and low < 3 < high
    with pytest.raises(ValueError, match="Most resamples"):
        h.bootstrap(np.eye(40)[:, :20], np.arange(40), resamples=10)
