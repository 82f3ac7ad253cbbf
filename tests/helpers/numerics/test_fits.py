"""Least squares, its statistics and the estimator, against scikit-learn and statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator
from statsmodels.stats.outliers_influence import variance_inflation_factor

import helpers as h


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("rows", "ridge"), [(3000, 0), (3000, 7.5), (6, 0), (3, 0.1), (1, 1.0)])
def test_least_squares_and_ridge(rows, ridge, intercept):
    generator = np.random.default_rng(rows)
    X, y = generator.normal(2, 1, (rows, 5)), generator.normal(size=rows)
    peer = (Ridge(ridge) if ridge else LinearRegression()).set_params(fit_intercept=intercept)
    peer.fit(X, y)
    model = h.least_squares(X, y, intercept=intercept, ridge=ridge)
    assert_allclose(model.theta, [peer.intercept_, *peer.coef_], rtol=1e-9, atol=1e-12)


def test_a_large_offset_costs_nothing():
    steps = np.arange(5000.0)
    assert h.least_squares(1e12 + steps, 3 * steps).weights == pytest.approx([3], rel=1e-13)


def test_dependent_columns_are_named(wine):
    X = wine.X.assign(bound=wine.X["total sulfur dioxide"] - wine.X["free sulfur dioxide"])
    with pytest.raises(ValueError, match="'free sulfur dioxide'.*'total sulfur.*'bound'") as caught:
        h.least_squares(X, wine.y)
    assert caught.value.spare == [11]


@pytest.mark.parametrize("value", [0, 0.1, 1e9 / 3])
def test_a_constant_column(wine, value):
    X = wine.X.assign(year=value)
    with pytest.raises(ValueError, match="'year' is constant"):
        h.least_squares(X, wine.y)
    Z = h.standardize(X)
    assert not Z[:, -1].any()
    assert h.condition_number(Z) == h.condition_number(X) == np.inf
    run = h.gradient_descent(Z, wine.y, learning_rate=0.5, steps=5000)
    assert run.mse[-1] == pytest.approx(0.5403729395)


@pytest.mark.parametrize(("rows", "share", "seed"), [(150, 0.25, 0), (7, 0.5, 3), (4898, 0.2, 12)])
def test_split_and_standardize(rows, share, seed):
    X, y = np.random.default_rng(seed).normal(size=(rows, 2)), np.arange(rows)
    parts = h.split(X, y, test_size=share, seed=seed)
    theirs = train_test_split(X, y, test_size=share, random_state=seed)
    for ours, other in zip(parts, theirs, strict=True):
        assert_array_equal(ours, other)
    assert_allclose(
        h.standardize(*parts[:2])[1], StandardScaler().fit(parts[0]).transform(parts[1])
    )


def test_diagnosis_matches_statsmodels(wine):
    A = sm.add_constant(wine.X.to_numpy())
    peer, ours = sm.OLS(wine.y.to_numpy(), A).fit(), h.diagnose(wine.X, wine.y)
    new = peer.get_prediction(sm.add_constant(wine.X_test.to_numpy()))
    pairs = [
        (ours.standard_errors, peer.bse),
        (ours.leverage, peer.get_influence().hat_matrix_diag),
        (ours.standardized_residuals, peer.get_influence().resid_studentized_internal),
        (ours.theta_intervals(0.9), peer.conf_int(0.1).T),
        (ours.confidence_intervals(wine.X_test), new.conf_int().T),
        (ours.prediction_intervals(wine.X_test), new.conf_int(obs=True).T),
        (h.variance_inflation(wine.X), [variance_inflation_factor(A, j) for j in range(1, 12)]),
    ]
    for found, expected in pairs:
        assert_allclose(found, expected, rtol=1e-6, atol=1e-9)


def test_bootstrap_matches_robust_standard_errors():
    generator = np.random.default_rng(0)
    x = generator.uniform(0, 3, 400)
    y = 1 + 2 * x + x**2 * generator.normal(size=400)
    robust = sm.OLS(y, sm.add_constant(x)).fit(cov_type="HC1").bse
    assert_allclose(h.bootstrap(x, y).std(axis=0), robust, rtol=0.08)


# The checks fit unscaled data, where the estimator rightly warns, and skip the array API.
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_the_estimator_passes_scikit_learns_checks():
    results = check_estimator(h.GradientDescentRegressor(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_the_estimator_in_a_grid_search(wine):
    pipeline = make_pipeline(StandardScaler(), h.GradientDescentRegressor())
    search = GridSearchCV(pipeline, {"gradientdescentregressor__learning_rate": ["auto", 0.1]})
    predictions = search.fit(wine.X, wine.y).predict(wine.X_test)
    assert h.mse(wine.y_test, predictions) == pytest.approx(0.6598453518, rel=1e-5)


def test_the_estimator_never_hands_back_a_bad_fit_in_silence(wine):
    with pytest.warns(ConvergenceWarning, match="Standardise"):
        h.GradientDescentRegressor().fit(wine.X, wine.y)
    with pytest.raises(ValueError, match="stability limit"):
        h.GradientDescentRegressor(0.1).fit(wine.X, wine.y)
