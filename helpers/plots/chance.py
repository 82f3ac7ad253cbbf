"""The plot for a permutation test, which shows what chance alone would give."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.inputs import as_vector
from helpers.plots.style import INK, RED, SKY, axes_or_new, legend_below, plain


def null_distribution(
    shuffled: ArrayLike, observed: float, *, xlabel: str, title: str = "", ax: Axes | None = None
) -> None:
    """Draw a histogram of the results from shuffled data, with a line at the observed result.

    The results that are at least as far from zero as the observed one are red.

    Parameters
    ----------
    shuffled : array-like
        The result, such as a slope, from each shuffle of the data.
    observed : float
        The result from the data before any shuffle.
    xlabel : str
        The label of the horizontal axis.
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
    >>> slopes = [-0.9, -0.3, -0.1, 0.0, 0.2, 0.4, 1.1]
    >>> plots.null_distribution(slopes, 0.8, xlabel="slope")
    """
    ax, values = axes_or_new(ax), as_vector(shuffled, "shuffled")
    extreme = np.abs(values) >= abs(observed)
    # Bins end at ±observed, so that none is of two colours, unless that is too near zero to see.
    width = (np.ptp(values) or abs(values[0]) or 1) / 30
    if abs(observed) > width / 4:
        width = abs(observed) / np.ceil(abs(observed) / width)
    edges = width * np.arange(np.floor(values.min() / width), np.floor(values.max() / width) + 2)
    for chosen, colour, label in [
        (~extreme, SKY, _("nearer to zero than ours")),
        (extreme, RED, _("at least as far from zero")),
    ]:
        ax.hist(values[chosen], edges.tolist(), color=colour, label=label)
    ax.axvline(observed, color=INK, label=_("ours"))
    ax.set(xlabel=plain(xlabel), ylabel=_("shuffles"), title=plain(title))
    legend_below(ax)
