"""What the interval explorer draws and says, against statsmodels."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.stats import kstest

import helpers as h
from helpers.explorers.scenes.intervals import normal_draws
from tests.support.by_hand import with_ones

DRAWS = normal_draws(3)


@pytest.fixture(scope="module")
def page(mount):
    return mount(h.interval_explorer(seed=3))


def test_the_draws_are_normal():
    assert kstest(DRAWS.ravel(), "norm").pvalue > 0.01


@pytest.mark.parametrize(
    ("noise", "rows", "correlation"), [(1, 20, 0), (3, 5, 0.5), (0.25, 200, 0.99), (2, 37, 0.95)]
)
def test_each_interval(page, noise, rows, correlation):
    intervals = []
    for u, v, e in DRAWS[:, :rows].transpose(0, 2, 1):
        X, y = np.c_[u, correlation * u + np.sqrt(1 - correlation**2) * v], u + noise * e
        intervals.append(sm.OLS(y, with_ones(X)).fit().conf_int()[1])
    low, high = np.transpose(intervals)
    caught = (low <= 1) & (high >= 1)

    verdict = page.move(samples=100, noise=noise, rows=rows, correlation=correlation)
    assert verdict.startswith(f"Caught: {caught.sum()} of 100.") and 88 <= caught.sum() < 100
    assert f"reaches {np.median(high - low) / 2:.2g} either" in verdict
    assert verdict.endswith(f": {np.sum(low * high > 0)} of 100.")
    for name, chosen in [("hits", caught), ("misses", ~caught)]:
        assert_allclose(page.shape(name)[:, 1].reshape(-1, 3)[:, :2], np.c_[low, high][chosen])
    assert_allclose(page.shape("features"), X)
    assert_allclose(page.shape("target"), np.c_[u, y])
