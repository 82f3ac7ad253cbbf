"""The error, step by step or against a setting."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from helpers import plots
from tests.support.by_hand import descend, floor_of, limit_of, mse_of, x, y
from tests.support.drawn import axis_labels, draw, labelled, title

BASELINE, FLOOR, LIMIT = np.var(y), floor_of(x, y), limit_of(x)
CURVES = {
    "slow": mse_of(descend(x, y, 0.01 * LIMIT, 30), x, y),
    "fast": mse_of(descend(x, y, 0.5 * LIMIT, 30), x, y),
}


def assert_references(ax):
    assert_allclose(labelled(ax, "baseline (the mean)").get_ydata(), BASELINE)
    assert_allclose(labelled(ax, "floor (least squares)").get_ydata(), FLOOR)


@pytest.mark.parametrize(
    ("options", "scales"),
    [
        ({}, ("linear", "log")),
        ({"log_steps": True}, ("symlog", "log")),
        ({"ylim": (0, 5)}, ("linear", "linear")),
    ],
)
def test_mse_curves(options, scales):
    (ax,) = draw(plots.mse_curves, CURVES, baseline=BASELINE, floor=FLOOR, **options)
    for name, curve in CURVES.items():
        assert_allclose(labelled(ax, name).get_xydata(), np.c_[range(31), curve])
    assert_references(ax)
    assert axis_labels(ax) == ("step", "training MSE")
    assert (ax.get_xscale(), ax.get_yscale()) == scales


def test_a_diverging_curve_does_not_flatten_the_others():
    wild = mse_of(descend(x, y, 50 * LIMIT, 30), x, y)
    (ax,) = draw(plots.mse_curves, {"slow": CURVES["slow"], "wild": wild}, floor=FLOOR)
    ax.figure.canvas.draw()
    low, high = ax.get_ylim()
    assert low < FLOOR and wild[0] < high < 100 * wild[0]
    assert labelled(ax, "wild").get_ydata()[-1] > high


def test_gap_curves():
    curves = {**CURVES, "finished": [FLOOR + 1, FLOOR]}
    (ax,) = draw(plots.gap_curves, curves, FLOOR, xlabel="pass")
    for name, curve in CURVES.items():
        assert_allclose(labelled(ax, name).get_xydata(), np.c_[range(31), curve - FLOOR])
    assert_allclose(labelled(ax, "finished").get_ydata(), [1, np.nan])  # a log axis has no zero
    assert axis_labels(ax) == ("pass", "gap: training MSE − floor")
    assert ax.get_yscale() == "log"


def test_final_mse_by_rate():
    rates = LIMIT * np.array([0.01, 0.5, 0.99, 1.01, 3])
    runs = h.sweep(x, y, rates, steps=10)
    (ax,) = draw(plots.final_mse_by_rate, runs, baseline=BASELINE, floor=FLOOR, title="Mine")
    ends = [mse_of(descend(x, y, rate, 10)[-1], x, y) for rate in rates[:3]]
    assert_allclose(ax.lines[0].get_xydata(), np.c_[rates[:3], ends])
    diverged = labelled(ax, "diverged")
    assert_allclose(diverged.get_xdata(), rates[3:])
    assert min(diverged.get_ydata()) > max(ends)
    assert_references(ax)
    assert axis_labels(ax) == ("learning rate α", "final training MSE")
    assert (ax.get_xscale(), ax.get_yscale(), title(ax)) == ("log", "log", "Mine")


@pytest.mark.parametrize(("ylim", "scale"), [(None, "log"), ((0, 9), "linear")])
def test_tuning_curves(ylim, scale):
    penalties, curves = [0.1, 1, 10], {"training": [1, 2, 5], "validation": [8, 3, 6]}
    (ax,) = draw(plots.tuning_curves, penalties, curves, xlabel="penalty", ylim=ylim)
    for name, curve in curves.items():
        assert_allclose(labelled(ax, name).get_xydata(), np.c_[penalties, curve])
    assert axis_labels(ax) == ("penalty", "MSE")
    assert (ax.get_xscale(), ax.get_yscale()) == ("log", scale)


def test_weight_curves_name_the_largest_weights():
    path = np.outer([0, 1, 2], [9, 1, -5, 3, 2])
    (ax,) = draw(plots.weight_curves, list("abcd"), path, marked_step=1)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["b", "c", "d", "step 1"]
    assert list(labelled(ax, "b").get_ydata()) == [0, -5, -10]


@pytest.mark.parametrize("unit", [1e-6, 1, 1e7])
@pytest.mark.parametrize(("first", "last"), [(2.2, 2.2), (4, 0.3), (3, 0.6), (40, 0.5)])
def test_a_logarithmic_axis_of_errors_has_at_least_two_numbers(first, last, unit):
    errors = {"run": [first * unit, last * unit]}
    (by_step,) = draw(plots.mse_curves, errors)
    (by_setting,) = draw(plots.tuning_curves, [1, 10], errors, xlabel="penalty")
    for ax in (by_step, by_setting):
        ax.figure.canvas.draw()
        low, high = ax.get_ylim()
        labels = ax.get_yticklabels(which="both")
        shown = {label.get_text() for label in labels if low <= label.get_position()[1] <= high}
        assert len(shown - {""}) >= 2
