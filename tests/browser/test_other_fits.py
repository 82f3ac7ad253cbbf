"""The explorers of refits, of Huber's loss and of projection, against libraries' answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy.optimize import least_squares
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import helpers as h
from tests.browser.mounted import centre, digits, drag
from tests.support.by_hand import with_ones
from tests.support.every_explorer import LEVELS, NOISY


@pytest.fixture(scope="module")
def refits(mount):
    return mount(h.refit_explorer(LEVELS, NOISY))


@pytest.fixture(scope="module")
def robust(mount):
    points = h.load_nine_points()
    return mount(h.outlier_explorer(points.x, points.y, huber=1))


@pytest.mark.parametrize(
    ("degree", "penalty", "size", "headline"),
    [
        (1, 0, 100, "More bias"),
        (4, 0.1, 20, "More variance"),
        (3, 1000, 50, "More bias"),
        (3, 0, 200, "Little but noise"),
    ],
)
def test_the_three_parts_are_those_of_fifty_ridge_fits(refits, degree, penalty, size, headline):
    powers, generator = PolynomialFeatures(degree, include_bias=False), np.random.default_rng(0)
    model = make_pipeline(StandardScaler(), powers, StandardScaler(), Ridge(penalty))
    samples = [generator.permutation(len(NOISY))[:size] for _ in range(50)]
    X = LEVELS[:, None]
    curves = np.array([model.fit(X[rows], NOISY[rows]).predict(X) for rows in samples])
    truth = np.array([NOISY[level == LEVELS].mean() for level in LEVELS])
    noise, bias = np.mean((NOISY - truth) ** 2), np.mean((curves.mean(axis=0) - truth) ** 2)
    parts = [noise, bias, curves.var(axis=0).mean(), np.mean((curves - NOISY) ** 2)]

    verdict = refits.move(degree=degree, penalty=penalty, size=size)
    assert verdict.startswith(headline)
    assert (
        "Noise {} + bias² {} + variance {} = {}.".format(*(digits(p, 3) for p in parts)) in verdict
    )
    assert_allclose(refits.shape("measured")[degree], [degree, parts[3]], rtol=1e-6)
    assert_allclose(refits.shape("mean")[:, 1], curves.mean(axis=0)[:20], atol=1e-6)


@pytest.mark.parametrize(
    ("loss", "new_x", "new_y", "headline"),
    [
        ("huber", 2, 4, "agrees with the others"),
        ("huber", 2, -10, "pull has stopped growing"),
        ("linear", 2, -10, "pull equals its error"),
        ("huber", 14, 0, "follows your point"),
    ],
)
def test_hubers_line_is_scipys(robust, loss, new_x, new_y, headline):
    points = h.load_nine_points()
    A, ys = with_ones(np.append(points.x, new_x)), np.append(points.y, new_y)
    theta = least_squares(lambda t: A @ t - ys, [0, 0], loss=loss, ftol=1e-15, xtol=1e-15).x
    view = "Huber's loss" if loss == "huber" else "squared loss"
    assert headline in robust.move(view, x=new_x, y=new_y)
    ends, heights = robust.shape("line").T
    assert_allclose(heights, with_ones(ends) @ theta, atol=1e-4)


@pytest.mark.parametrize(("view", "cap"), [("squared loss", np.inf), ("Huber's loss", 1)])
def test_each_pull_is_drawn_at_its_true_size_and_inside_the_plot(robust, view, cap):
    robust.move(view)
    (across, up), panel = robust.scene.controls, robust.scene.views[robust.view].panels[1]
    places = [(x, y) for x in np.linspace(across.low, across.high, 100) for y in (up.low, up.high)]
    script = "([view, places]) => places.map(([x, y]) => behaviours.at(view).frame({x, y}).shapes)"
    frames = robust.page.evaluate(script, [robust.view, places])
    for (x, y), shapes in zip(places, frames, strict=True):
        error = np.interp(x, shapes["line"]["x"], shapes["line"]["y"]) - y
        assert_allclose(shapes["yours"]["x"], error, atol=1e-9)
        assert_allclose(shapes["yours"]["y"], np.clip(error, -cap, cap), atol=1e-9)
        assert abs(error) < panel.x.high and min(abs(error), cap) < panel.y.high


def test_the_projection_has_a_right_angle_and_the_sums_of_squares_of_the_fit(mount):
    page, peer = mount(h.projection_explorer()), sm.OLS([3, 1, 7], with_ones([1, 2, 3])).fit()
    sums = [digits(value, 3) for value in (peer.centered_tss, peer.ssr, peer.ess, peer.rsquared)]
    verdict = page.move(turn=0, tilt=0, last=7)
    assert "TSS {} = RSS {} + the explained {}, so R² is {}.".format(*sums) in verdict
    assert_allclose(page.shape("predictions")[:, 1], peer.fittedvalues)
    assert_allclose(np.diff(page.shape("residual"), axis=0), [[0, np.sqrt(peer.ssr)]], atol=1e-12)
    assert "hides" in page.move(tilt=90)
    assert_allclose(page.shape("target"), page.shape("fit"), atol=1e-12)

    across, up = centre(page.root.locator("[data-shape=plane]"))
    drag(page.page, [across - 60, up + 30], [across - 20, up + 30])
    assert page.values["turn"] > 5
