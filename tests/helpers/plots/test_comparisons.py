"""Numbers side by side: each must stand beside its own name."""

import numpy as np
from numpy.testing import assert_allclose

from helpers import plots
from tests.support.drawn import axis_labels, draw, labelled, title


def name_at(ax, height):
    (name,) = [tick for tick in ax.get_yticklabels() if abs(tick.get_position()[1] - height) < 0.5]
    return name.get_text()


def bars_from_the_top(ax):
    assert ax.yaxis_inverted()
    bars = sorted(ax.patches, key=lambda bar: bar.get_y())
    return [(name_at(ax, bar.get_center()[1]), bar.get_width()) for bar in bars]


def test_bars_are_sorted_by_size_and_keep_their_sign():
    (ax,) = draw(plots.bars, ["a", "b", "c"], [1, -3, 2], xlabel="weight")
    assert bars_from_the_top(ax) == [("b", -3), ("c", 2), ("a", 1)]
    assert (ax.get_xlabel(), title(ax)) == ("weight", "")


def test_of_many_bars_the_largest_are_drawn():
    (ax,) = draw(plots.bars, range(40), range(40), xlabel="weight")
    assert bars_from_the_top(ax) == [(str(size), size) for size in range(39, 14, -1)]
    assert title(ax) == "the largest 25 of 40"


def test_intervals():
    kinds = {"formula": ([-1, 2], [1, 5]), "bootstrap": ([-2, 3], [0.5, 4])}
    (ax,) = draw(plots.intervals, ["a", "b"], kinds, xlabel="weight")
    heights = set()
    for kind, (lows, highs) in kinds.items():
        found = []
        for (low, height), (high, _) in labelled(ax, kind).get_segments():
            found.append((name_at(ax, height), low, high))
            heights.add(height)
        assert found == list(zip("ab", lows, highs, strict=True))
    assert len(heights) == 4  # none hides another
    assert list(ax.lines[0].get_xdata()) == [0, 0]


def test_coefficient_paths():
    weights = np.random.default_rng(0).normal(size=(2, 4, 3))
    paths = {"ridge": ([1, 10, 100, 1000], weights[0]), "lasso": ([0.1, 1, 2, 3], weights[1])}
    axes = draw(plots.coefficient_paths, ["a", "b", "c"], paths, highlight=["c", "a"])
    assert [title(ax) for ax in axes] == list(paths)
    assert axis_labels(axes[0]) == ("penalty", "weight (per standard deviation)")
    for ax in axes:
        penalties, table = paths[title(ax)]
        assert ax.get_xscale() == "log"
        for column, line in enumerate(ax.lines[:3]):
            assert_allclose(line.get_xydata(), np.c_[penalties, table[:, column]])
        for line, name, column in zip(ax.lines[3:], "ca", [2, 0], strict=True):
            assert_allclose(line.get_xydata(), np.c_[penalties, table[:, column]])
            assert line.get_color() == labelled(axes[-1], name).get_color()
