"""The loop, the formula and mini-batch descent, against each other and independent code."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h


def plain_loop(X, y, rate, steps, momentum=0.0):
    """Return θ and the MSE at each step of descent over all the rows, using no helpers."""
    A = np.column_stack([np.ones(len(X)), X])
    thetas, velocity = [np.zeros(A.shape[1])], 0
    for _ in range(steps):
        velocity = momentum * velocity - rate * A.T @ (A @ thetas[-1] - y) / len(y)
        thetas.append(thetas[-1] + velocity)
    return np.array(thetas), np.mean((np.array(thetas) @ A.T - np.asarray(y)) ** 2, axis=1)


def assert_loop_matches_formula(X, y, rate, steps, validation=None):
    """Check that gradient_descent and sweep give the same run, and return the loop's."""
    loop = h.gradient_descent(X, y, learning_rate=rate, steps=steps, validation=validation)
    [formula] = h.sweep(X, y, [rate], steps=steps, validation=validation)
    assert loop.diverged is formula.diverged
    assert loop.learning_rate == formula.learning_rate
    assert loop.model.feature_names == formula.model.feature_names
    assert_allclose(loop.mse, formula.mse, rtol=1e-9, atol=1e-15, strict=True)
    largest = np.abs(formula.model.theta).max()
    assert_allclose(loop.model.theta, formula.model.theta, rtol=0, atol=1e-9 * largest)
    if validation is None:
        assert loop.validation_mse is formula.validation_mse is None
    else:
        assert_allclose(loop.validation_mse, formula.validation_mse, rtol=1e-9, atol=1e-15)
    return loop


@pytest.mark.parametrize("validated", [False, True], ids=["alone", "with validation"])
@pytest.mark.parametrize("columns", ["raw", "standardised", "dependent"])
@pytest.mark.parametrize(
    ("share_of_limit", "diverges", "overflows"),
    [(0.5, False, False), (0.999, False, False), (1.01, True, False), (3, True, True)],
    ids=["stable", "oscillating", "diverging", "overflowing"],
)
def test_the_loop_and_the_formula_give_the_same_run(
    wine, columns, share_of_limit, diverges, overflows, validated
):
    repeated_and_constant = np.column_stack([wine.Z, 2 * wine.Z[:, 0], np.full(len(wine.Z), 0.1)])
    X = {"raw": wine.X, "standardised": wine.Z, "dependent": repeated_and_constant}[columns]
    # These rows have much larger errors, so the validation curve is the first to overflow.
    validation = (100 * X[:50], wine.y[:50]) if validated else None
    rate = share_of_limit * h.stability_limit(X)
    run = assert_loop_matches_formula(X, wine.y, rate, 500, validation)
    assert run.diverged is diverges
    assert (len(run.mse) < 501) is overflows


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_the_plain_loop_on_awkward_data(seed):
    generator = np.random.default_rng(seed)
    m, n = generator.choice([1, 2, 5, 40, 2500]), generator.integers(1, 8)
    X = (generator.normal(size=(m, n)) + generator.normal(size=n)) * 10.0 ** generator.integers(
        -5, 6, n
    )
    if seed % 3 == 0:
        X[:, -1] = [0, 0.1, X[:, 0]][seed // 3 % 3]
    y = generator.normal(size=m) + 3
    rates = h.stability_limit(X) * np.array([1e-9, 0.01, 0.5, 0.99, 1.02])
    X_valid, y_valid = X[::2] * 1.1, y[::2]
    for rate, run in zip(
        rates, h.sweep(X, y, rates, steps=60, validation=(X_valid, y_valid)), strict=True
    ):
        assert_loop_matches_formula(X, y, rate, 60, (X_valid, y_valid))
        thetas, curve = plain_loop(X, y, rate, 60)
        assert_allclose(run.mse, curve, rtol=1e-9, atol=1e-15)
        assert np.linalg.norm(run.model.theta - thetas[-1]) <= 1e-9 * np.linalg.norm(thetas[-1])
        held_out = np.mean((thetas[:, :1] + thetas[:, 1:] @ X_valid.T - y_valid) ** 2, axis=1)
        assert_allclose(run.validation_mse, held_out, rtol=1e-9, atol=1e-15)


@pytest.mark.parametrize(("features", "rate"), [("X", 8e-5), ("X", 9e-5), ("Z", 0.6), ("Z", 0.62)])
def test_agrees_with_the_plain_loop_on_wine(wine, features, rate):
    X = np.asarray(getattr(wine, features))
    thetas, curve = plain_loop(X, wine.y.to_numpy(), rate, 1000)
    run = h.gradient_descent(X, wine.y, learning_rate=rate, steps=1000)
    assert_allclose(run.mse, curve, rtol=1e-9)
    assert_allclose(run.model.theta, thetas[-1], rtol=1e-9)


@pytest.mark.parametrize(("offset", "noise"), [(0, 1e-9), (1e9, 1e-2), (1e6, 1e-6)])
def test_the_floor_matches_exact_arithmetic(offset, noise):
    generator = np.random.default_rng(0)
    x = generator.normal(size=50)
    y = offset + 2 * x + noise * generator.normal(size=50)
    exact = [np.array([Fraction(value) for value in column]) for column in (x, y)]
    dx, dy = (column - column.sum() / 50 for column in exact)
    floor = float((dy @ dy - (dx @ dy) ** 2 / (dx @ dx)) / 50)
    run = h.gradient_descent(x, y, learning_rate=0.5, steps=500)
    [formula] = h.sweep(x, y, [0.5], steps=500)
    assert formula.mse[-1] == pytest.approx(floor, rel=1e-5, abs=0)
    assert run.mse[-1] == pytest.approx(floor, rel=1e-5, abs=0)


def test_a_perfect_fit_is_never_negative():
    x = np.linspace(-1, 1, 20)
    run = h.gradient_descent(x, 3 * x + 1, learning_rate=1.0, steps=500)
    [formula] = h.sweep(x, 3 * x + 1, [1.0], steps=500)
    for curve in (run.mse, formula.mse):
        assert curve.min() >= 0 and curve[-1] < 1e-28


@pytest.mark.parametrize(("factor", "diverged"), [(0.999999, False), (1, False), (1.000001, True)])
def test_diverged_is_right_for_a_short_run_at_the_limit(wine, factor, diverged):
    rate = factor * h.stability_limit(wine.Z)
    run = assert_loop_matches_formula(wine.Z, wine.y, rate, 3)
    assert run.mse[-1] < run.mse[0]
    assert run.diverged is diverged


@pytest.mark.parametrize("rate", [1.0, 1e200, 1e308])
def test_a_diverging_run_stops_at_its_last_finite_step(wine, rate):
    run = assert_loop_matches_formula(wine.X, wine.y, rate, 1000, (wine.X_test, wine.y_test))
    assert run.diverged and len(run.mse) == len(run.validation_mse) < 1000
    assert np.isfinite([*run.mse, *run.validation_mse, *run.model.theta]).all()
    assert rate > 1 or run.mse[-1] > 1e295


def test_zero_steps_leave_theta_at_zero():
    run = assert_loop_matches_formula([1, 2], [3, 4], 0.1, 0)
    assert run.mse == pytest.approx([12.5]) and not run.model.theta.any()


def test_full_batch_with_momentum_is_the_heavy_ball(wine):
    thetas, curve = plain_loop(wine.Z, wine.y.to_numpy(), 0.9, 50, momentum=0.7)
    run = h.stochastic_descent(wine.Z, wine.y, learning_rate=0.9, passes=50, momentum=0.7)
    assert_allclose(run.mse, curve, rtol=1e-9)
    assert_allclose(run.model.theta, thetas[-1], rtol=1e-9)


def test_single_rows_match_scikit_learn_given_the_same_order(wine):
    from sklearn.linear_model import SGDRegressor

    peer = SGDRegressor(penalty=None, learning_rate="constant", shuffle=False)
    generator = np.random.default_rng(4)
    for finished in range(3):
        order = generator.permutation(len(wine.y))
        peer.set_params(eta0=0.002 / (1 + finished)).partial_fit(wine.Z[order], wine.y.iloc[order])
    run = h.stochastic_descent(
        wine.Z, wine.y, learning_rate=0.002, passes=3, batch_size=1, decay=1, seed=4
    )
    assert_allclose(run.model.theta, [*peer.intercept_, *peer.coef_], rtol=1e-8)


def test_single_rows_diverge_far_below_the_batch_limit(wine):
    run = h.stochastic_descent(wine.Z, wine.y, learning_rate=0.4, passes=5, batch_size=1)
    assert run.diverged and np.isfinite(run.mse).all()
