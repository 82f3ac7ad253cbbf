"""The loss as a landscape: its heights, its axes and the paths across it."""

from unittest.mock import patch

import numpy as np
import pytest
from mpl_toolkits.mplot3d import Axes3D
from numpy.testing import assert_allclose

from helpers import plots
from helpers.plots.style import RED
from tests.support.by_hand import (
    best_theta,
    curvatures_and_axes,
    descend,
    limit_of,
    mse_of,
    path_in_plane,
    x,
    y,
)
from tests.support.drawn import axis_labels, draw, labelled, rings, title

THETA_LABELS = (r"intercept $\theta_0$", r"slope $\theta_1$")


def assert_contours_of_the_mse(ax):
    assert axis_labels(ax) == THETA_LABELS
    for level, points in rings(ax):
        assert_allclose(mse_of(points, x, y), level, rtol=0.02)
    assert_allclose(ax.lines[0].get_xydata(), [best_theta(x, y)])


def test_loss_contours():
    path = descend(x, y, 0.1, 8)
    (ax,) = draw(plots.loss_contours, x, y, path)
    assert_contours_of_the_mse(ax)
    assert_allclose(labelled(ax, "descent").get_xydata(), path)
    assert_allclose(labelled(ax, "start").get_xydata(), path[:1])
    assert_allclose(labelled(ax, "least squares").get_xydata(), [best_theta(x, y)])


def test_loss_surface():
    # matplotlib has no public way to read a 3-D surface back, so watch it being drawn.
    with patch.object(Axes3D, "plot_surface", autospec=True) as plot_surface:
        bowl, above = draw(plots.loss_surface, x, y, reach=2)
    ax, intercepts, slopes, heights = plot_surface.call_args.args
    thetas = np.dstack([intercepts, slopes])
    assert ax is bowl
    assert_allclose(heights, mse_of(thetas, x, y))
    assert_allclose([thetas[0, 0], thetas[-1, -1]], [best_theta(x, y) - 2, best_theta(x, y) + 2])
    assert (*axis_labels(bowl), bowl.get_zlabel()) == (*THETA_LABELS, "MSE")
    assert_contours_of_the_mse(above)


@pytest.mark.parametrize(("name", "index"), [("flattest", 0), ("most curved", 1)])
def test_bowl_axes(name, index):
    (ax,) = draw(plots.bowl_axes, x, y)
    assert_contours_of_the_mse(ax)
    curvatures, axes = curvatures_and_axes(x)
    (label,) = [text for text in ax.texts if text.get_text().startswith(name)]
    assert label.get_text() == f"{name}: λ = {curvatures[index]:.2f}"

    arrows = [text for text in ax.texts if not text.get_text()]
    nearest = min(arrows, key=lambda arrow: np.hypot(*np.subtract(arrow.xy, label.get_position())))
    assert_allclose(nearest.xyann, best_theta(x, y))
    direction = np.subtract(nearest.xy, nearest.xyann)
    assert abs(direction @ axes[:, index]) == pytest.approx(np.linalg.norm(direction))
    assert ax.get_aspect() == 1  # or the arrows would not look perpendicular


def test_parabola_steps():
    products = [0.3, 1, 1.8, 2.1]
    axes = draw(plots.parabola_steps, products, steps=4)
    assert axis_labels(axes[0]) == ("distance u", "loss above the bottom")
    for ax, rate in zip(axes, products, strict=True):
        distances = [1.0]
        for _ in range(4):
            slope = distances[-1]  # of u²/2, whose curvature is 1
            distances.append(distances[-1] - rate * slope)
        parabola, path, start = ax.lines
        assert title(ax) == f"αλ = {rate}"
        assert_allclose(path.get_xdata(), distances)
        assert_allclose(start.get_xdata(), distances[0])
        for line in (parabola, path, start):
            assert_allclose(line.get_ydata(), np.square(line.get_xdata()) / 2)
        assert (path.get_color() == RED) == (abs(distances[-1]) > distances[0])


def test_descent_paths():
    X = np.c_[x, np.cos(3 * x)]
    rates = limit_of(X) * np.array([0.2, 0.95, 1.01])
    flattest, steepest = curvatures_and_axes(X).eigenvalues[[0, -1]]
    axes = draw(plots.descent_paths, X, y, rates, steps=12)
    assert axis_labels(axes[0]) == ("flattest direction", "most curved direction")
    for ax, rate in zip(axes, rates, strict=True):
        expected = path_in_plane(X, y, rate, 12)
        bottom, start, path = ax.lines
        assert title(ax) == f"α = {rate:.3g}"
        assert_allclose(path.get_xydata(), expected, atol=1e-9)
        assert_allclose(start.get_xydata(), expected[:1])
        assert_allclose(bottom.get_xydata(), 0)
        assert (path.get_color() == RED) == (rate > limit_of(X))
        for level, points in rings(ax):
            assert_allclose(points**2 @ [flattest, steepest], level, rtol=0.01, atol=0.02)


def test_bowl_shapes():
    versions = {"raw": x, "both": (x - x.mean()) / x.std()}
    for ax, (name, values) in zip(
        draw(plots.bowl_shapes, versions, y), versions.items(), strict=True
    ):
        assert title(ax) == name and ax.get_aspect() == 1
        for level, points in rings(ax):
            assert_allclose(mse_of(best_theta(values, y) + points, values, y), level, rtol=0.02)
