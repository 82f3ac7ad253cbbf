"""What the learning-rate explorer draws and says, against a plain loop."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from tests.browser.mounted import digits
from tests.support.by_hand import descend, floor_of, limit_of, mse_of, path_in_plane, x, y

X = np.c_[x, x + np.cos(3 * x)]
FEATURES = {"raw": X, "standardised": (X - X.mean(axis=0)) / X.std(axis=0)}
FLOOR = floor_of(X, y)


@pytest.fixture(scope="module")
def page(mount):
    return mount(h.learning_rate_explorer(X, y))


@pytest.mark.parametrize(
    ("view", "share", "steps", "headline"),
    [
        ("standardised", 0.5, 100, "Converging"),
        ("standardised", 0.5, 3, "Converging"),  # unfinished, but it needs under 100 steps
        ("standardised", 0.02, 100, "Crawling"),
        ("standardised", 0.02, 1000, "Converging"),
        ("standardised", 0.89, 100, "Converging"),
        ("standardised", 0.91, 100, "Oscillating"),
        ("standardised", 0.999, 10, "Oscillating"),
        ("raw", 0.05, 100, "Crawling"),
    ],
)
def test_the_verdict_below_the_limit(page, view, share, steps, headline):
    features = FEATURES[view]
    rate = share * limit_of(features)
    errors = mse_of(descend(features, y, rate, 2500), features, y)
    needed = np.flatnonzero(errors <= 1.01 * FLOOR)[0]

    verdict = page.move(view=view, rate=rate, steps=steps)
    assert verdict.startswith(f"{headline}. α = {rate} is {100 * share:.3g}% of the limit")
    assert f"At step {steps} the MSE is {errors[steps]:.4g}." in verdict
    if needed <= steps:
        assert verdict.endswith(f"It came within 1% of the floor at step {needed}.")
    else:
        assert verdict.endswith(f"Coming within 1% of the floor would take {needed:,} steps.")
    if headline == "Oscillating":
        assert f"each swing keeps {100 * swing(features, rate):.3g}% of the last" in verdict


def swing(features, rate):
    """The size of the second swing across the valley, beside the first."""
    across = path_in_plane(features, y, rate, 1)[:, 1]
    return -across[1] / across[0]


@pytest.mark.parametrize(
    ("view", "share", "where"),
    [("standardised", 1.001, "100.1% of the limit"), ("raw", 3, "3 times the limit")],
)
def test_the_verdict_over_the_limit(page, view, share, where):
    features = FEATURES[view]
    rate = share * limit_of(features)
    error = mse_of(descend(features, y, rate, 3)[-1], features, y)
    assert page.move(view=view, rate=rate, steps=3) == (
        f"Diverged. α = {rate} is {where}. Each swing across the valley is "
        f"{swing(features, rate):.4g} times the last, so the MSE grows for ever. "
        f"At step 3 the MSE is {digits(error, 4)}."
    )
    assert "red" in page.colour("mse")


def test_the_verdict_on_a_run_that_overflows(page):
    verdict = page.move(view="raw", rate=5 * limit_of(X), steps=1000)
    assert verdict.startswith("Diverged.") and "the MSE is beyond 1e+300" in verdict


def test_the_verdicts_on_a_hopeless_crawl(mount):
    # With a centred feature, the intercept's distance shrinks by 1 − α a step, all on its own.
    huge = 3e8 * (x - x.mean())
    page, rate = mount(h.learning_rate_explorer(huge, y)), limit_of(huge) / 2
    needed = np.log(0.01 * floor_of(x, y) / y.mean() ** 2) / (2 * np.log1p(-rate))
    verdict = page.move(view="raw", rate=rate)
    assert verdict.startswith("Crawling.") and f"would take about {needed:.1e} steps" in verdict
    verdict = page.move(rate=rate / 12)
    assert verdict.startswith("Crawling.") and "It will not reach the floor" in verdict
    verdict = page.move(view="standardised")
    assert verdict.startswith("Crawling.") and "is under 0.1% of the limit" in verdict


def test_a_run_that_starts_at_the_bottom_does_not_oscillate(mount):
    verdict = mount(h.learning_rate_explorer(x, 0 * y)).move(rate=4)
    assert verdict.startswith("Converging. θ = 0 is already the best fit")


@pytest.mark.parametrize("view", FEATURES)
def test_the_picture(page, view):
    features = FEATURES[view]
    rate = 0.98 * limit_of(features)
    errors = mse_of(descend(features, y, rate, 60), features, y)
    path = path_in_plane(features, y, rate, 60)
    page.move(view=view, rate=rate, steps=60)

    for name, expected in [("mse", errors), ("gap", errors - FLOOR)]:
        steps, heights = page.shape(name).T
        assert (steps[0], steps[-1]) == (0, 60) and "blue" in page.colour(name)
        assert_allclose(heights, expected[steps.astype(int)])
    assert_allclose(page.shape("places"), path, atol=1e-9)
    assert_allclose(page.shape("zigzag"), path[:41], atol=1e-9)
    assert_allclose(page.shape("end"), path[-1:], atol=1e-9)
    assert_allclose(page.still("start"), path[:1])
    heights = [page.still(label)[:, 1].max() for label in ("baseline", "floor", "within 1%")]
    assert_allclose(heights, [np.var(y), FLOOR, 0.01 * FLOOR])
    assert f"limit {limit_of(features):.4g}" in page.root.inner_text()


@pytest.mark.parametrize(
    "features",
    [np.c_[x, 2 * x], np.c_[x, 0 * x + 3], 2000 + x, np.c_[1e-6 * x, 1e6 * np.cos(x)]],
    ids=["a copy", "a constant", "years", "far apart"],
)
def test_it_agrees_with_the_helpers_on_awkward_features(mount, features):
    page, limit = mount(h.learning_rate_explorer(features, y)), h.stability_limit(features)
    for share in [0.1, 0.5, 0.9, 1 - 1e-9, 1 + 1e-9, 1.5]:
        run = h.gradient_descent(features, y, learning_rate=share * limit, steps=200)
        verdict = page.move(view="raw", rate=share * limit, steps=200)
        steps, heights = page.shape("mse").T
        assert verdict.startswith("Diverged") == run.diverged == (share > 1)
        assert_allclose(heights, run.mse[steps.astype(int)], rtol=1e-9)
