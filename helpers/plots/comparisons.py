"""Plots that compare features with each other: by a number, an interval or a weight's path."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.inputs import Floats
from helpers.plots.style import BESIDE, BLUE, DASHES, GREY, SERIES, plain

MOST_BARS = 25


def bars(names: Iterable[object], values: ArrayLike, *, xlabel: str) -> None:
    """Draw a horizontal bar for each name, with the largest absolute value at the top.

    Parameters
    ----------
    names : iterable
        The label of each bar.
    values : array-like
        The value for each name. Only the 25 that are largest in absolute value are drawn.
    xlabel : str
        The label of the horizontal axis.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.bars(["alcohol", "sugar", "acidity"], [0.4, 0.1, -0.2], xlabel="weight")
    """
    labels, lengths = list(names), np.asarray(values, dtype=float)
    order = np.argsort(-np.abs(lengths), kind="stable")[:MOST_BARS]
    ax = _named_rows([labels[index] for index in order], xlabel)
    ax.barh(range(len(order)), lengths[order], height=0.65, color=BLUE)
    if len(order) < len(labels):
        title = _("the largest {shown} of {total}")
        ax.set_title(title.format(shown=len(order), total=len(labels)))


def intervals(
    names: Iterable[object], kinds: Mapping[str, tuple[Floats, Floats]], *, xlabel: str
) -> None:
    """Draw intervals as horizontal lines, with one row for each name.

    Parameters
    ----------
    names : iterable
        The label of each row.
    kinds : dict of str to (low, high)
        For each kind of interval, its name in the legend and two arrays: the lower ends and the
        upper ends, in the order of `names`. Each kind has its own colour.
    xlabel : str
        The label of the horizontal axis.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> low, high = [0.3, -0.1], [0.5, 0.2]
    >>> plots.intervals(["alcohol", "sugar"], {"bootstrap": (low, high)}, xlabel="weight")
    """
    ax = _named_rows(list(names), xlabel)
    ax.axvline(0, color=GREY, lw=1)
    for index, (kind, (low, high)) in enumerate(kinds.items()):
        rows = np.arange(len(low)) + 0.3 * (index - (len(kinds) - 1) / 2)
        ax.hlines(rows, low, high, color=SERIES[index], lw=3.5, label=plain(kind))
    ax.legend(**BESIDE)


def coefficient_paths(
    names: Sequence[str], paths: Mapping[str, tuple[ArrayLike, ArrayLike]], highlight: Sequence[str]
) -> None:
    """Plot each feature's weight against the penalty, with one panel for each method.

    Parameters
    ----------
    names : sequence of str
        The name of each feature.
    paths : dict of str to (penalties, weights)
        For each panel's title, the penalties and a table of weights. The table has a row for each
        penalty and a column for each feature.
    highlight : sequence of str
        The features to colour and to name in the legend. The others are grey.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> penalties, weights = [0.1, 1, 10], [[0.9, -0.5], [0.6, -0.3], [0.1, 0.0]]
    >>> paths = {"Ridge": (penalties, weights)}
    >>> plots.coefficient_paths(["alcohol", "sugar"], paths, highlight=["alcohol"])
    """
    figure = plt.figure(figsize=(8, 3.6))
    figure.subplots(1, len(paths), sharey=True)
    axes = figure.axes
    for ax, (title, (penalties, weights)) in zip(axes, paths.items(), strict=True):
        ax.semilogx(penalties, weights, color="#C4C4C4", lw=1)
        for name, colour, dashes in zip(highlight, cycle(SERIES), cycle(DASHES)):
            column = np.asarray(weights)[:, list(names).index(name)]
            ax.plot(penalties, column, color=colour, ls=dashes, label=plain(name))
        ax.set(title=plain(title), xlabel=_("penalty"), ylabel=_("weight (per standard deviation)"))
        ax.label_outer()
    axes[-1].legend(**BESIDE)


def _named_rows(names: Sequence[object], xlabel: str) -> Axes:
    """Return the axes of a new figure that has one labelled row for each name, from the top."""
    ax = plt.figure(figsize=(6.8, 0.9 + 0.26 * len(names))).add_subplot()
    ax.set_yticks(range(len(names)), [plain(_shortened(str(name))) for name in names])
    ax.set(xlabel=plain(xlabel), ylim=(len(names) - 0.4, -0.6))
    ax.grid(False, axis="y")
    return ax


def _shortened(name: str) -> str:
    """Shorten a long name by cutting out its middle, as such names often differ only at the end."""
    if len(name) <= 30:
        return name
    return name[:14] + "…" + name[-15:]
