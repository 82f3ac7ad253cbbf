"""What Python prepares for the explorers. tests/browser/ works them in a page."""

import gc
import json
import weakref

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from helpers.explorers.still import as_figure
from tests.support.by_hand import limit_of, mse_of, x, y
from tests.support.drawn import axis_labels, labelled
from tests.support.every_explorer import EXPLORERS


@pytest.mark.parametrize("name", EXPLORERS)
def test_the_still_picture_has_each_panel_of_the_scene(name):
    explorer = EXPLORERS[name]()
    panels, figures = explorer.prepared.views[-1].panels, plt.get_fignums()
    assert len(json.loads(explorer.scene)["controls"]) == len(explorer.sliders)
    for ax, panel in zip(as_figure(panels).axes, panels, strict=True):
        assert axis_labels(ax) == (panel.x.label, panel.y.label)
        assert ax.get_ylim() == pytest.approx((panel.y.low, panel.y.high), abs=0)
        is_a_drawing = not panel.x.label
        assert is_a_drawing or (len(panel.x.ticks) >= 1 and len(panel.y.ticks) >= 2)
        for shape in panel.shapes:
            if shape.label and shape.kind != "area":
                assert_allclose(labelled(ax, shape.label).get_xydata(), np.c_[shape.x, shape.y])
    assert plt.get_fignums() == figures


def test_each_contour_has_one_mse():
    panel = h.descent_stepper(x, y, learning_rate=0.1, steps=20).prepared.views[0].panels[1]
    rings = [mse_of(np.c_[s.x, s.y], x, y) for s in panel.shapes if s.kind == "ring"]
    assert len(rings) > 5 and all(np.ptp(ring) < 1e-9 for ring in rings)


def test_the_stepper_refuses_a_diverging_rate_and_gives_the_limit():
    with pytest.raises(ValueError, match=f"a rate below {limit_of(x):.3g}"):
        h.descent_stepper(x, y, learning_rate=1.01 * limit_of(x), steps=5)


@pytest.mark.parametrize(
    ("classes", "probabilities", "words"),
    [
        ([0.2, 0.9], [0, 1], "holds 0.2. Give the actual classes first"),
        ([1, 2], [0.2, 0.9], "only 0 and 1"),
        ([1, 1], [0.2, 0.9], "only one class"),
        (["female", "male"], [0.2, 0.9], "y has text"),
        ([0, 1], [-1.5, 0.9], "one of them is -1.5.*sigmoid"),
        ([0, 1], [0.2, np.nan], "probabilities has a missing value"),
        ([0, 1], [[0.8, 0.2], [0.1, 0.9]], "probabilities has 2 columns"),
        ([0, 1, 1], [0.2, 0.9], "Unequal lengths"),
        ([], [], "empty"),
        (np.arange(100_001) % 2, np.zeros(100_001), "at most 100,000 rows"),
    ],
)
def test_the_threshold_explorer_says_what_is_wrong_with_its_rows(classes, probabilities, words):
    with pytest.raises(ValueError, match=words):
        h.threshold_explorer(classes, probabilities)


@pytest.mark.parametrize("names", ["no", None, ["a"], ["a", "a"], ["a", "b", "c"], {"a", "b"}])
def test_the_threshold_explorer_needs_two_names_in_order(names):
    with pytest.raises(ValueError, match="two different names"):
        h.threshold_explorer([0, 1], [0.2, 0.9], names=names)


def test_the_still_confusion_matrix_has_its_counts_and_takes_any_names():
    names = ["$_$", "a name that is far too long"]
    explorer = h.threshold_explorer([0, 0, 0, 1], [0.1, 0.2, 0.5, 0.9], names=names)
    figure = as_figure(explorer.prepared.views[0].panels)
    figure.draw_without_rendering()
    assert [text.get_text() for text in figure.axes[1].texts[4:]] == ["2", "1", "0", "1"]
    assert figure.axes[1].get_xticklabels()[1].get_text() == "a name that…"


def test_closing_leaves_no_widget_behind():
    # ipywidgets 7 keeps its live widgets in another place.
    module = ipywidgets.widgets.widget
    registry = module._instances if hasattr(module, "_instances") else module.Widget.widgets
    before, explorer = set(registry), h.descent_stepper(x, y, learning_rate=0.3, steps=20)
    scene = weakref.ref(explorer.prepared)
    explorer.close()
    gc.collect()
    assert scene() is None and set(registry) == before
