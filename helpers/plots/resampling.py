"""Plots about fitting many times: on cross-validation folds, and on fresh samples."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.plots.fits import widened
from helpers.plots.style import BESIDE, BLUE, INK, ORANGE, SKY, axes_or_new, legend_below, plain


def folds(count: int) -> None:
    """Draw which fold of the training rows each round of cross-validation holds out.

    Parameters
    ----------
    count : int
        The number of folds.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.folds(5)
    """
    ax, rounds = plt.figure(figsize=(6.8, 2.4)).add_subplot(), np.arange(1, count + 1)
    fold, turn = np.meshgrid(rounds, rounds)
    for chosen, colour, hatch, label in [
        (fold != turn, SKY, "", _("fit on these")),
        (fold == turn, ORANGE, "//", _("predict these")),
    ]:
        left = fold[chosen] - 0.5
        ax.barh(turn[chosen], 1, left=left, color=colour, hatch=hatch, ec="white", label=label)
    ax.set(xticks=rounds, yticks=rounds, ylim=(count + 0.5, 0.5), xlim=(0.5, count + 0.5))
    ax.set(xlabel=_("fold of the training rows"), ylabel=_("round"))
    ax.grid(False)
    ax.legend(**BESIDE)


def refits(
    x: ArrayLike,
    curves: ArrayLike,
    truth: ArrayLike,
    *,
    xlabel: str,
    ylabel: str,
    title: str = "",
    ax: Axes | None = None,
) -> None:
    """Draw the curves fitted to many samples, with their mean and the true values.

    Parameters
    ----------
    x : array-like of shape (k,)
        The values of the feature at which the curves are drawn.
    curves : array-like of shape (fits, k)
        One row for each fit, with its prediction at each x.
    truth : array-like of shape (k,)
        The true value at each x.
    xlabel, ylabel : str
        The labels of the horizontal and the vertical axis.
    title : str, optional
        The title above the plot.
    ax : matplotlib Axes, optional
        The axes to draw on, such as one from `panels`. By default, a new figure is made.

    Returns
    -------
    None
        The plot is drawn on `ax`, or on a new figure.

    Examples
    --------
    >>> from helpers import plots
    >>> curves = [[1, 2, 3], [2, 2.5, 3], [0, 2, 4]]
    >>> plots.refits([1, 2, 3], curves, truth=[1, 3, 3], xlabel="x", ylabel="y")
    """
    ax, heights = axes_or_new(ax), np.asarray(curves)
    first, *_others = ax.plot(x, heights.T, color=BLUE, lw=0.7, alpha=0.3)
    first.set_label(_("one fit"))
    ax.plot(x, heights.mean(axis=0), color=ORANGE, lw=2.6, label=_("their mean"))
    ax.plot(x, truth, "o", color=INK, ms=3, label=_("the truth"))
    ax.set(xlabel=plain(xlabel), ylabel=plain(ylabel), title=plain(title), ylim=widened(truth, 0.6))
    legend_below(ax)
