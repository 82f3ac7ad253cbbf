"""Plots that check the assumptions of a least-squares fit, and show its uncertainty."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator
from numpy.typing import ArrayLike
from scipy.special import ndtri

from helpers.language import _
from helpers.numerics.uncertainty import Diagnosis, diagnose
from helpers.plots.fits import draw_points, widened
from helpers.plots.style import (
    BESIDE,
    INK,
    ORANGE,
    RED,
    SKY,
    axes_or_new,
    axis_label,
    panels,
    plain,
)

MOST_GROUPS, SMALLEST_GROUP = 15, 15


def residual_plot(
    fit: Diagnosis, unit: str = "", *, title: str = "", ax: Axes | None = None
) -> None:
    """Plot each row's residual against its prediction.

    With 45 rows or more, a red line shows the trend. It joins the mean residuals of groups of rows
    that have similar predictions.

    Parameters
    ----------
    fit : Diagnosis
        The result of `diagnose(X, y)`.
    unit : str, optional
        The unit of the target, for the axis labels.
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
    >>> from helpers import diagnose, plots
    >>> fit = diagnose([1, 2, 3, 4, 5], [2, 3, 7, 8, 9])
    >>> plots.residual_plot(fit, "cm")
    """
    ax = axes_or_new(ax)
    draw_points(ax, fit.fitted, fit.residuals)
    ax.axhline(0, color=INK, lw=1)
    count = min(MOST_GROUPS, len(fit.fitted) // SMALLEST_GROUP)
    if count >= 3:
        groups = np.array_split(np.argsort(fit.fitted, kind="stable"), count)
        means = [(fit.fitted[rows].mean(), fit.residuals[rows].mean()) for rows in groups]
        ax.plot(*np.transpose(means), color=RED, lw=2.2, zorder=3)
    ax.set_title(plain(title))
    if unit:
        ax.set_xlabel(_("prediction ({unit})").format(unit=plain(unit)))
        ax.set_ylabel(_("residual ({unit})").format(unit=plain(unit)))
    else:
        ax.set(xlabel=_("prediction"), ylabel=_("residual"))


def qq_plot(fit: Diagnosis, *, title: str = "", ax: Axes | None = None) -> None:
    """Draw a normal Q-Q plot: the sorted residuals against those that normal noise would give.

    The residuals are standardised. If the noise is normal, the points lie near the diagonal line.

    Parameters
    ----------
    fit : Diagnosis
        The result of `diagnose(X, y)`.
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
    >>> from helpers import diagnose, plots
    >>> fit = diagnose([1, 2, 3, 4, 5], [2, 3, 7, 8, 9])
    >>> plots.qq_plot(fit)
    """
    ax, m = axes_or_new(ax), len(fit.residuals)
    ax.plot(ndtri((np.arange(m) + 0.5) / m), np.sort(fit.standardized_residuals), ".", ms=4)
    ax.axline((0, 0), slope=1, color=INK, lw=1)
    ax.set(xlabel=_("if the noise were normal"), ylabel=_("standardised residual"))
    ax.set_title(plain(title))


def diagnostics(fit: Diagnosis, unit: str = "") -> None:
    """Draw the residual plot, the normal Q-Q plot and the leverage plot side by side.

    Parameters
    ----------
    fit : Diagnosis
        The result of `diagnose(X, y)`.
    unit : str, optional
        The unit of the target, for the axis labels.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import diagnose, plots
    >>> fit = diagnose([1, 2, 3, 4, 5], [2, 3, 7, 8, 9])
    >>> plots.diagnostics(fit, "cm")
    """
    pattern, normality, leverage = panels(3, height=3.0)
    residual_plot(fit, unit, title=_("Residuals"), ax=pattern)
    qq_plot(fit, title=_("Q-Q"), ax=normality)

    leverage.semilogx(fit.leverage, fit.standardized_residuals, ".", ms=4, alpha=0.6)
    leverage.set(title=_("Leverage"), xlabel=_("leverage h"))
    leverage.xaxis.set_minor_locator(NullLocator())
    leverage.set_xlim(10 ** np.floor(np.log10(fit.leverage.min())), 1.2)
    leverage.set_ylabel(_("standardised residual"))
    leverage.axhline(0, color=INK, lw=1)


def interval_bands(x: ArrayLike, y: ArrayLike) -> None:
    """Draw the least-squares line with its 95% confidence and prediction intervals.

    The narrow band is for the mean of y at each x. The wide band is for the y of one new row.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> plots.interval_bands([1, 2, 3, 4, 5], [2, 3, 7, 8, 9])
    """
    ax, fit, grid = axes_or_new(None), diagnose(x, y), np.linspace(*widened(x, 0.05), 100)
    wide, narrow = fit.prediction_intervals(grid), fit.confidence_intervals(grid)
    ax.fill_between(grid, *wide, color=SKY, alpha=0.25, lw=0, label=_("95% prediction interval"))
    ax.fill_between(
        grid, *narrow, color=ORANGE, alpha=0.6, lw=0, label=_("95% confidence interval")
    )
    ax.plot(grid, fit.model.predict(grid), color=INK, label=_("fitted line"))
    draw_points(ax, x, y)
    ax.legend(**BESIDE)


def predicted_against_actual(y: ArrayLike, y_pred: ArrayLike) -> None:
    """Plot each prediction against the actual value, with a diagonal for perfect predictions.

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
    >>> plots.predicted_against_actual([2, 3, 7], [1.5, 4, 6.5])
    """
    ax = plt.figure(figsize=(4.6, 4)).add_subplot()
    draw_points(ax, y, y_pred)
    ends, name = widened(np.append(y, y_pred), 0.05), axis_label(y, "y")
    ax.plot(ends, ends, color=INK, lw=1, label=_("a perfect prediction"))
    ax.set(xlabel=_("actual {name}").format(name=name), xlim=ends)
    ax.set(ylabel=_("predicted {name}").format(name=name), ylim=ends)
    ax.legend(loc="upper left")
