"""Points, and the lines and curves through them."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from helpers import plots
from tests.support.by_hand import polynomial, x, y
from tests.support.drawn import axis_labels, draw, labelled, title


def test_line_fit():
    test = ([1.0, 2.0], [5.0, 3.0])
    options = {"slope": 1.5, "intercept": 0.7, "test": test, "residuals": True, "title": "Mine"}
    (ax,) = draw(plots.line_fit, x, y, **options)
    assert_allclose(labelled(ax, "training").get_offsets(), np.c_[x, y])
    assert_allclose(labelled(ax, "test").get_offsets(), np.transpose(test))
    across, up = labelled(ax, "prediction").get_data()
    assert_allclose(up, 0.7 + 1.5 * across)
    assert across[0] < x.min() and across[-1] > x.max()
    strokes = labelled(ax, "residual").get_xydata()
    assert_allclose(strokes[0::3], np.c_[x, y])
    assert_allclose(strokes[1::3], np.c_[x, 0.7 + 1.5 * x])
    assert np.isnan(strokes[2::3, 1]).all()
    assert title(ax) == "Mine"


def test_line_fit_with_no_slope_is_a_scatter_plot_with_units():
    iris = h.load_iris()
    (ax,) = draw(plots.line_fit, iris["petal length"], iris["petal width"])
    assert not ax.lines
    assert axis_labels(ax) == ("petal length (cm)", "petal width (cm)")


def test_actual_and_predicted():
    (ax,) = draw(plots.actual_and_predicted, y, 2 * x)
    actual, predicted = np.c_[range(len(y)), y], np.c_[range(len(y)), 2 * x]
    assert_allclose(labelled(ax, "actual").get_xydata(), actual)
    assert_allclose(labelled(ax, "predicted").get_xydata(), predicted)
    assert_allclose(ax.lines[0].get_xydata()[0::3], actual)
    assert_allclose(ax.lines[0].get_xydata()[1::3], predicted)
    assert axis_labels(ax) == ("position in the test set", "y")


def test_polynomial_fits():
    settings = {
        "degree 1": (1, 0),
        "degree 1, penalty 2.5": (1, 2.5),
        "degree 4": (4, 0),
        "degree 4, penalty 2.5": (4, 2.5),
    }
    axes = draw(plots.polynomial_fits, x, y, degrees=[1, 4], penalties=[0, 2.5])
    assert [title(ax) for ax in axes] == list(settings)
    for ax in axes:
        grid, heights = ax.lines[0].get_data()
        assert heights == pytest.approx(polynomial(x, y, *settings[title(ax)])(grid))
        assert_allclose(ax.collections[0].get_offsets(), np.c_[x, y])
