"""Plots of data points, with the lines and curves fitted to them."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.inputs import Floats, as_vector
from helpers.numerics.polynomial import polynomial_predictions
from helpers.plots.style import BLUE, GREY, INK, ORANGE, RED, axes_or_new, axis_label, panels, plain


def draw_points(ax: Axes, x: ArrayLike, y: ArrayLike, label: str | None = None) -> None:
    """Draw a scatter plot, and label its axes with the names of the two columns."""
    xs, ys = as_vector(x, "x"), as_vector(y)
    size, alpha = (22, 0.75) if len(xs) < 500 else (8, 0.15)
    ax.scatter(xs, ys, s=size, color=BLUE, alpha=alpha, linewidths=0, label=label, zorder=2)
    ax.set(xlabel=axis_label(x, "x"), ylabel=axis_label(y, "y"))


def widened(values: ArrayLike, margin: float) -> tuple[float, float]:
    """Return the range of the values, with `margin` times its width added at each end."""
    low, high = float(np.min(values)), float(np.max(values))
    width = high - low if high > low else 1.0
    extra = margin * width
    return low - extra, high + extra


def residual_strokes(x: Floats, y: Floats, predictions: Floats) -> tuple[Floats, Floats]:
    """Return the x and y of a vertical segment from each point to its prediction.

    NaN separates the segments, so that all of them can be drawn as one line.
    """
    return np.repeat(x, 3), np.column_stack([y, predictions, np.full(len(x), np.nan)]).ravel()


def line_fit(
    x: ArrayLike,
    y: ArrayLike,
    *,
    slope: float | None = None,
    intercept: float = 0.0,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    residuals: bool = False,
    title: str = "",
    ax: Axes | None = None,
) -> None:
    """Draw a scatter plot of y against x, and a straight line if `slope` is given.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    slope : float, optional
        The slope of the line. By default, no line is drawn.
    intercept : float, default 0
        The height of the line at x = 0.
    test : (x_test, y_test), optional
        Test points, which are drawn as orange triangles.
    residuals : bool, default False
        Whether to join each point of `x` and `y` to the line.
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
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> plots.line_fit(x, y, slope=2.2, intercept=-0.5, residuals=True)
    """
    ax = axes_or_new(ax)
    draw_points(ax, x, y, _("training") if test else None)
    if test:
        ax.scatter(*test, s=28, color=ORANGE, marker="^", linewidths=0, label=_("test"), zorder=3)
    if slope is not None:
        ends = np.array(ax.get_xlim())
        ax.plot(ends, intercept + slope * ends, color=INK, label=_("prediction"))
        if residuals:
            xs = as_vector(x, "x")
            strokes = residual_strokes(xs, as_vector(y), intercept + slope * xs)
            ax.plot(*strokes, color=RED, lw=0.9, label=_("residual"), zorder=1)
        if test or residuals:  # a line alone needs no key, which might hide points
            ax.legend(loc="upper left" if slope >= 0 else "upper right")
    ax.set_title(plain(title))


def actual_and_predicted(y: ArrayLike, y_pred: ArrayLike) -> None:
    """Plot each test row's actual value and its prediction, joined by a vertical line.

    Parameters
    ----------
    y : array-like of shape (m,)
        The target in each row.
    y_pred : array-like of shape (m,)
        The prediction for each row.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.actual_and_predicted([2, 3, 7], [1.5, 4, 6.5])
    """
    ax = axes_or_new(None)
    actual, predicted = as_vector(y), as_vector(y_pred, "y_pred")
    index = np.arange(len(actual), dtype=float)
    ax.plot(*residual_strokes(index, actual, predicted), color=GREY, lw=1)
    ax.plot(index, actual, "^", color=ORANGE, label=_("actual"))
    ax.plot(index, predicted, "o", color=INK, ms=4, label=_("predicted"))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel=_("position in the test set"), ylabel=axis_label(y, "y"))
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2)


def polynomial_fits(
    x: ArrayLike, y: ArrayLike, degrees: Sequence[int], penalties: Sequence[float] = (0,)
) -> None:
    """Fit and draw a polynomial for each combination of a degree and a ridge penalty.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    degrees : sequence of int
        The degrees of the polynomials.
    penalties : sequence of float, default (0,)
        The ridge penalties. Each is tried with each degree, in a panel of its own.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.polynomial_fits([1, 2, 3, 4, 5], [2, 3, 7, 8, 9], degrees=[1, 3])
    """
    settings = list(product(degrees, penalties))
    grid = np.linspace(*widened(x, 0.08), 300)
    for ax, (degree, ridge) in zip(panels(len(settings), share=True), settings, strict=True):
        draw_points(ax, x, y)
        ax.plot(grid, polynomial_predictions(x, y, grid, degree, ridge), color=INK)
        title = _("degree {degree}, penalty {penalty:g}") if ridge else _("degree {degree}")
        ax.set(ylim=widened(y, 0.4), title=title.format(degree=degree, penalty=ridge))
        ax.label_outer()
