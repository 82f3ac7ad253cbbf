"""What the three explorers with a straight line draw and say."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

import helpers as h
from tests.browser.mounted import centre, digits, drag, swipe
from tests.support.by_hand import best_theta, descend, floor_of, mse_of, with_ones, x, y

BEST, FLOOR = best_theta(x, y), floor_of(x, y)
SCALES = {
    "years": (2001 + 5 * x, 300 + y),
    "prices": (1e5 * x + 2e5, 1e-1 * y),
    "tiny": (1e-9 * x, 1e-12 * y),
    "seconds since 1970": (1.7e9 + 1e4 * x, 1e7 * y),
    "nearly exact": (x, 3 * x + 1e-2 * np.cos(9 * x)),
}


@pytest.fixture(scope="module")
def fitter(mount):
    return mount(h.line_fitter(x, y))


@pytest.fixture(scope="module")
def stepper(mount):
    return mount(h.descent_stepper(x, y, learning_rate=0.1, steps=20))


@pytest.fixture(scope="module")
def outlier(mount):
    return mount(h.outlier_explorer(x, y))


def assert_line(points, theta):
    assert len(points) == 2
    assert_allclose(points[:, 1], with_ones(points[:, 0]) @ theta, atol=1e-12)


@pytest.mark.parametrize(
    ("times_the_floor", "headline"),
    [(1.019, "Within 2% of the best"), (1.021, "Close"), (1.99, "Close"), (2.01, "Far off")],
)
def test_the_fitters_verdict(fitter, times_the_floor, headline):
    # Lifting the best line by d adds d² to its MSE.
    intercept, slope = BEST[0] + np.sqrt((times_the_floor - 1) * FLOOR), BEST[1]
    assert fitter.move(slope=slope, height=intercept) == (
        f"{headline}. With slope {slope:.6g} and intercept {intercept:.7g}, your MSE is "
        f"{mse_of([intercept, slope], x, y):.4g}. Least squares reaches {FLOOR:.4g}."
    )


def test_the_fitters_picture(fitter):
    fitter.move(slope=1.0, height=0.5)
    assert_line(fitter.shape("line"), [0.5, 1.0])
    assert_allclose(fitter.shape("residuals")[0::3], np.c_[x, y])
    assert_allclose(fitter.shape("residuals")[1::3], np.c_[x, 0.5 + x])
    bars = fitter.scene.views[0].panels[1]
    row = {text: place for place, text in bars.y.ticks}
    assert_allclose(fitter.shape("bar")[-1], [mse_of([0.5, 1.0], x, y), row["yours"]])
    assert_allclose([bars.shapes[0].x[-1], bars.shapes[0].y[-1]], [FLOOR, row["best"]])


@pytest.mark.parametrize("scale", [*SCALES, "exact"])
def test_the_sliders_alone_reach_the_goal_at_any_scale(mount, scale):
    xs, ys = SCALES.get(scale, (x, np.pi * x + np.e))
    page = mount(h.line_fitter(xs, ys))
    best = np.polynomial.Polynomial.fit(xs, ys, 1)
    label = page.scene.controls[1].label
    pivot = 0 if label == "intercept" else float(label.removeprefix("height at "))
    for control, wanted in zip(page.scene.controls, [best.deriv()(0), best(pivot)], strict=True):
        notch = round((wanted - control.low) / (control.high - control.low) * control.notches)
        page.root.get_by_role("slider", name=control.label).fill(str(notch))
    assert page.move().startswith("Through every" if scale == "exact" else "Within 2% of the best")


@pytest.mark.parametrize("finger", [False, True])
def test_dragging_the_line_and_the_outlier(mount, finger):
    def pull(page, start, by):
        (swipe if finger else drag)(page.page, start, np.add(start, by).tolist())

    page = mount(h.line_fitter(x, y), has_touch=finger)
    left, right, line = (page.root.locator(f"[data-shape={n}]") for n in ("left", "right", "line"))
    held, start = centre(left), centre(right)
    pull(page, start, [0, -50])
    assert_allclose([centre(left), centre(right)], [held, np.add(start, [0, -50])], atol=2)
    slope, start = page.values["slope"], centre(line)
    pull(page, start, [0, 30])
    assert page.values["slope"] == slope > 0
    assert_allclose(centre(line), np.add(start, [0, 30]), atol=2)

    page = mount(h.outlier_explorer(x, y), has_touch=finger)
    point, slider = page.root.locator("[data-shape=point]"), page.root.get_by_role("slider").first
    start, notch = centre(point), int(slider.input_value())
    pull(page, start, [100, 40])
    assert_allclose(centre(point), np.add(start, [100, 40]), atol=2)
    assert int(slider.input_value()) > notch and "High leverage, off" in page.move()


def test_a_point_is_drawn_where_the_axes_say(outlier):
    outlier.move(x=5, y=10)
    panel = outlier.root.get_by_role("img").first
    across = centre(panel.locator("text[text-anchor=middle]").get_by_text("5", exact=True))[0]
    up = centre(panel.locator("text[text-anchor=end]").get_by_text("10", exact=True))[1]
    assert_allclose(centre(panel.locator("[data-shape=point]")), [across, up], atol=2)


@pytest.mark.parametrize("step", [0, 1, 20])
def test_the_steppers_verdict_and_picture(stepper, step):
    thetas = descend(x, y, 0.1, step)
    intercept, slope = thetas[-1]
    assert stepper.move(step=step) == (
        f"Step {step}. Intercept {intercept:.3g}, slope {slope:.3g}, "
        f"MSE {mse_of(thetas[-1], x, y):.4g}. The least-squares line has an MSE of {FLOOR:.4g}."
    )
    assert_line(stepper.shape("line"), thetas[-1])
    assert_allclose(stepper.shape("path"), thetas, atol=1e-12)
    assert_allclose(stepper.shape("here"), thetas[-1:], atol=1e-12)


@pytest.mark.parametrize(
    ("new_x", "deviations_above", "headline"),
    [
        (2.0, 0.0, "Low leverage, near the trend"),
        (2.0, 1.9, "Low leverage, near the trend"),
        (2.0, 2.1, "Low leverage, off the trend"),
        (5.4, 0.0, "Low leverage, near the trend"),
        (5.7, 0.0, "You have found it"),
        (5.7, 1.5, "High leverage, near the trend"),
        (8.0, -2.1, "High leverage, off the trend"),
    ],
)
def test_the_outliers_verdict_and_picture(outlier, new_x, deviations_above, headline):
    new_y = BEST @ [1, new_x] + deviations_above * np.sqrt(sm.OLS(y, with_ones(x)).fit().scale)
    peer = sm.OLS(np.append(y, new_y), with_ones(np.append(x, new_x))).fit()
    influence = peer.get_influence()
    leverage, residuals = influence.hat_matrix_diag, influence.resid_studentized_internal

    verdict = outlier.move(x=new_x, y=new_y)
    assert verdict.startswith(headline) and f"has leverage {leverage[-1]:.2g}." in verdict
    assert ("leaves the slope" in verdict) == (deviations_above == 0)
    assert_line(outlier.still("without it"), BEST)
    assert_line(outlier.shape("line"), peer.params)
    assert_allclose(outlier.shape("others"), np.c_[leverage, residuals][:-1])
    assert_allclose(outlier.shape("yours"), np.c_[leverage, residuals][-1:], atol=1e-9)


def test_a_point_that_hides_its_own_residual_is_still_off_the_trend(mount):
    points = h.load_nine_points()
    verdict = mount(h.outlier_explorer(points.x, points.y)).move(x=7, y=8)
    after = np.polyfit([*points.x, 7], [*points.y, 8], 1)[0]
    assert "off the trend" in verdict and f"from 1.98 to {after:.3g}." in verdict


@pytest.mark.parametrize("scale", SCALES)
def test_the_outlier_at_any_scale(mount, scale):
    xs, ys = SCALES[scale]
    page = mount(h.outlier_explorer(xs, ys))
    new_x, new_y = xs.max() + np.ptp(xs), ys.min()
    before, after = page.move(x=new_x, y=new_y).removesuffix(".").split("from ")[1].split(" to ")
    slopes = [
        np.polynomial.Polynomial.fit(*data, 1).deriv()(0)
        for data in [(xs, ys), ([*xs, new_x], [*ys, new_y])]
    ]
    assert_allclose([float(before), float(after)], slopes, rtol=5e-3)


def test_numbers_use_every_row_though_few_are_drawn(mount):
    xs = np.random.default_rng(0).normal(size=50_000)
    ys = xs + np.cos(40 * xs)
    page = mount(h.line_fitter(xs, ys))
    assert f"MSE is {digits(mse_of([0.3, 2], xs, ys), 4)}." in page.move(slope=2, height=0.3)
    assert len(page.shape("residuals")) < 2000
