"""The explorers, driven from Python. nbval never moves a slider."""

import gc
import weakref
from io import BytesIO

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

import helpers as h

POINTS = h.load_nine_points()
x, y = POINTS["x"], POINTS["y"]
EXPLORERS = {
    "line": lambda wine: h.line_fitter(x, y),
    "stepper": lambda wine: h.descent_stepper(x, y, learning_rate=0.3, steps=20),
    "rate": lambda wine: h.learning_rate_explorer(wine.X, wine.y),
    "rate, perfect fit": lambda wine: h.learning_rate_explorer(x, 2 * x + 1),
    "rate, constant column": lambda wine: h.learning_rate_explorer(POINTS.assign(y=3), y),
    "batches": lambda wine: h.stochastic_explorer(wine.Z, wine.y),
    "polynomial": lambda wine: h.polynomial_explorer(x, y, x + 0.2, y),
    "outlier": lambda wine: h.outlier_explorer(x, y),
}


@pytest.fixture(scope="module")
def rates(wine):
    return h.learning_rate_explorer(wine.X, wine.y)


def move(explorer, **values):
    for key, value in values.items():
        explorer.controls[key].value = value


def ends(control):
    if hasattr(control, "options"):
        return [("index", 0), ("index", len(control.options) - 1)]
    limits = (control.min, control.max)
    return [("value", 10**end if hasattr(control, "base") else end) for end in limits]


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_control_works_at_both_ends(wine, name):
    explorer = EXPLORERS[name](wine)
    for control in explorer.controls.values():
        start, pictures = control.value, set()
        for trait, end in ends(control):
            control.set_trait(trait, end)
            pictures.add(explorer.picture.value)
            assert "nan" not in explorer.verdict.value.split()
        control.value = start
        assert len(pictures) == 2
    for corner in (0, 1):
        for control in explorer.controls.values():
            control.set_trait(*ends(control)[corner])
    explorer.sharpen()
    assert Image.open(BytesIO(explorer.picture.value)).width == 1520


@pytest.mark.parametrize(
    ("scene", "rate", "steps", "verdict"),
    [
        ("standardised", 0.001, 100, "Crawling"),
        ("standardised", 0.3, 5, "Converging"),
        ("standardised", 0.3, 100, "floor at step 18"),
        ("standardised", 0.61, 100, "Oscillating"),
        ("standardised", 0.615, 3, "Diverged"),
        ("raw", 5e-5, 1000, "Crawling"),
        ("raw", 1, 1000, "Diverged"),
    ],
)
def test_verdicts(rates, scene, rate, steps, verdict):
    move(rates, scene=scene, rate=rate, steps=steps)
    assert verdict in rates.verdict.value


def test_a_run_that_starts_at_the_bottom_does_not_oscillate():
    explorer = h.learning_rate_explorer(x, 0 * y)
    move(explorer, rate=4)
    assert "already the best fit" in explorer.verdict.value


def test_the_drawn_curve_and_path_are_those_of_a_plain_loop(wine, rates):
    A = np.column_stack([np.ones(len(wine.Z)), wine.Z])
    thetas = [np.zeros(12)]
    for _ in range(30):
        thetas.append(thetas[-1] - 0.59 * A.T @ (A @ thetas[-1] - wine.y) / len(A))
    offsets = np.array(thetas) - np.linalg.lstsq(A, wine.y)[0]
    in_plane = offsets @ np.linalg.eigh(A.T @ A).eigenvectors[:, [0, -1]]

    move(rates, scene="standardised", rate=0.59, steps=30)
    scene = rates.painter.scene
    assert_allclose(scene.zigzag.get_xydata(), in_plane * np.sign(in_plane[0]), atol=1e-9)
    for step, error in scene.mse_line.get_xydata():
        assert error == pytest.approx(h.mse(wine.y, A @ thetas[int(step)]))


def test_a_blitted_picture_equals_a_full_redraw(rates):
    move(rates, rate=2.0)
    move(rates, rate=0.2)
    blitted = np.asarray(Image.open(BytesIO(rates.picture.value)))
    canvas = rates.painter.canvas
    canvas.draw()
    for artist in rates.painter.scene.moving:
        canvas.figure.draw_artist(artist)
    assert np.array_equal(blitted, np.asarray(canvas.buffer_rgba())[..., :3])


def test_the_line_fitter_scores_the_line_that_is_set():
    explorer = h.line_fitter(x, y)
    move(explorer, slope=1.0, intercept=0.5)
    assert f"MSE is {np.mean((y - x - 0.5) ** 2):.4g}." in explorer.verdict.value


def test_closing_leaves_no_widget_or_figure_behind():
    registry = ipywidgets.widgets.widget._instances
    before, figures = set(registry), plt.get_fignums()
    explorer = h.descent_stepper(x, y, learning_rate=0.3, steps=20)
    figure = weakref.ref(explorer.painter.scene.figure)
    assert plt.get_fignums() == figures
    explorer.close()
    gc.collect()
    assert figure() is None and set(registry) == before
