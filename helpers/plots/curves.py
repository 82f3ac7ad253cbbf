"""Plots of how the error or the weights change, with each step or with a setting."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import (
    LogFormatterSciNotation,
    LogLocator,
    MaxNLocator,
    NullLocator,
    StrMethodFormatter,
)
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.model import Run
from helpers.plots.style import (
    BESIDE,
    BLUE,
    DASHES,
    INK,
    MARKERS,
    RED,
    SERIES,
    axes_or_new,
    draw_count_axis,
    draw_references,
    legend_below,
    plain,
)

HEADROOM = 30  # a diverging curve leaves the picture at this multiple of its first value


def mse_curves(
    curves: Mapping[str, ArrayLike],
    *,
    baseline: float | None = None,
    floor: float | None = None,
    ylim: tuple[float, float] | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    title: str = "",
    log_steps: bool = False,
) -> None:
    """Plot the MSE against the step of gradient descent, for one run or several.

    Parameters
    ----------
    curves : dict of str to array-like
        For each name in the legend, the MSE at each step, such as a run's `.mse`.
    baseline : float, optional
        The MSE of always predicting the mean, drawn as a dashed line.
    floor : float, optional
        The MSE of least squares, drawn as a dotted line.
    ylim : (float, float), optional
        The range of MSE to show, on a linear axis. By default, the axis is logarithmic.
    xlabel : str, optional
        The label of the horizontal axis. The default is "step".
    ylabel : str, optional
        The label of the vertical axis. The default is "training MSE".
    title : str, optional
        The title above the plot.
    log_steps : bool, default False
        Whether the axis of steps is logarithmic.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import gradient_descent, plots
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> run = gradient_descent(x, y, learning_rate=0.1, steps=20)
    >>> plots.mse_curves({"rate 0.1": run.mse}, baseline=6.5, floor=0.45)
    """
    xlabel = _("step") if xlabel is None else plain(xlabel)
    ylabel = _("training MSE") if ylabel is None else plain(ylabel)
    ax = axes_or_new(None)
    if ylim is None:
        _log_curves(ax, curves, lowest=floor)
    else:
        _draw_curves(ax, curves, ceiling=10 * ylim[1])
        ax.set_ylim(ylim)
    if log_steps:
        draw_count_axis(ax, xlabel, max(np.size(curve) for curve in curves.values()) - 1)
    draw_references(ax, baseline, floor)
    ax.set(xlabel=xlabel, ylabel=ylabel, title=plain(title))
    ax.legend(**BESIDE)


def gap_curves(curves: Mapping[str, ArrayLike], floor: float, *, xlabel: str | None = None) -> None:
    """Plot the gap, MSE − floor, against the step, on a logarithmic axis.

    A slow run and a finished run can have almost the same MSE, but their gaps look very different.

    Parameters
    ----------
    curves : dict of str to array-like
        For each name in the legend, the MSE at each step, such as a run's `.mse`.
    floor : float
        The MSE of least squares, which is the lowest possible training MSE.
    xlabel : str, optional
        The label of the horizontal axis. The default is "step".

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import gradient_descent, plots
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> run = gradient_descent(x, y, learning_rate=0.1, steps=20)
    >>> plots.gap_curves({"rate 0.1": run.mse}, floor=0.45)
    """
    xlabel = _("step") if xlabel is None else plain(xlabel)
    ax = axes_or_new(None)
    bottom = 1e-7 * floor
    gaps = {}
    for name, curve in curves.items():
        gap = np.asarray(curve) - floor
        gaps[name] = np.where(gap > bottom, gap, np.nan)
    _log_curves(ax, gaps)
    ax.set(xlabel=xlabel, ylabel=_("gap: training MSE − floor"))
    ax.legend(**BESIDE)


def weight_curves(names: Sequence[str], path: ArrayLike, *, marked_step: int) -> None:
    """Plot each feature's weight against the step of gradient descent.

    The three weights that end furthest from zero are coloured and named. The others are grey.

    Parameters
    ----------
    names : sequence of str
        The name of each feature.
    path : array-like of shape (steps + 1, n + 1)
        θ at each step. The first column is the intercept, which is not drawn.
    marked_step : int
        The step at which to draw a vertical line.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> path = [[0, 0, 0], [3, 0.3, -0.1], [4, 0.4, -0.2]]
    >>> plots.weight_curves(["alcohol", "sugar"], path, marked_step=1)
    """
    ax, weights = axes_or_new(None), np.asarray(path, dtype=float)[:, 1:]
    ax.plot(weights, color="#C4C4C4", lw=1)
    for column, colour, dashes in zip(
        np.argsort(-abs(weights[-1]))[:3], SERIES, DASHES, strict=False
    ):
        ax.plot(weights[:, column], color=colour, ls=dashes, label=plain(names[column]))
    ax.axvline(marked_step, color=INK, lw=1, label=_("step {step}").format(step=marked_step))
    draw_count_axis(ax, _("step"), len(weights) - 1)
    ax.set_ylabel(_("weight (per standard deviation)"))
    ax.legend(**BESIDE)


def final_mse_by_rate(
    runs: Sequence[Run], *, baseline: float, floor: float, title: str = "", ax: Axes | None = None
) -> None:
    """Plot the final training MSE of each run against its learning rate.

    A run that diverged is drawn as a red triangle at the top.

    Parameters
    ----------
    runs : sequence of Run
        The result of `sweep`.
    baseline : float
        The MSE of always predicting the mean, drawn as a dashed line.
    floor : float
        The MSE of least squares, drawn as a dotted line.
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
    >>> from helpers import plots, sweep
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> runs = sweep(x, y, [0.001, 0.01, 0.1, 1], steps=20)
    >>> plots.final_mse_by_rate(runs, baseline=6.5, floor=0.45)
    """
    ax = axes_or_new(ax)
    top = 3 * runs[0].mse[0]
    stable = [run for run in runs if not run.diverged]
    diverged = [run.learning_rate for run in runs if run.diverged]
    ends = [run.mse[-1] for run in stable]
    ax.loglog([run.learning_rate for run in stable], ends, "o-", color=BLUE, ms=3.5)
    ax.plot(diverged, [top] * len(diverged), "^", color=RED, ms=5, label=_("diverged"))
    draw_references(ax, baseline, floor)
    _number_log_axis(ax)
    ax.set(xlabel=_("learning rate α"), ylabel=_("final training MSE"), title=plain(title))
    legend_below(ax)


def tuning_curves(
    settings: Sequence[float],
    curves: Mapping[str, ArrayLike],
    *,
    xlabel: str,
    ylabel: str | None = None,
    ylim: tuple[float, float] | None = None,
) -> None:
    """Plot errors against a setting, such as the ridge penalty, on logarithmic axes.

    Parameters
    ----------
    settings : sequence of float
        The values of the setting, all above zero.
    curves : dict of str to array-like
        For each name in the legend, the error at each value of the setting.
    xlabel : str
        The label of the horizontal axis.
    ylabel : str, optional
        The label of the vertical axis. The default is "MSE".
    ylim : (float, float), optional
        The range of errors to show. If it is given, the vertical axis is linear.

    Returns
    -------
    None
        The plot is drawn on a new figure, which a notebook shows under the cell.

    Examples
    --------
    >>> from helpers import plots
    >>> errors = {"training": [0.2, 0.3, 0.8], "validation": [0.9, 0.5, 1.0]}
    >>> plots.tuning_curves([0.1, 1, 10], errors, xlabel="penalty")
    """
    ylabel = _("MSE") if ylabel is None else plain(ylabel)
    ax = axes_or_new(None)
    for (name, curve), marker in zip(curves.items(), cycle(MARKERS)):
        ax.plot(settings, curve, marker=marker, ms=4.5, label=plain(name))
    ax.set(xscale="log", yscale="linear" if ylim else "log", ylim=ylim)
    if not ylim:
        _number_log_axis(ax)
    ax.set(xlabel=plain(xlabel), ylabel=ylabel)
    ax.legend(**BESIDE)


def _draw_curves(ax: Axes, curves: Mapping[str, ArrayLike], ceiling: float) -> None:
    """Draw each curve against its step, with any value above `ceiling` lowered to it."""
    for (name, curve), dashes in zip(curves.items(), cycle(DASHES)):
        ax.plot(np.minimum(curve, ceiling), ls=dashes, label=plain(name))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))


def _log_curves(ax: Axes, curves: Mapping[str, ArrayLike], lowest: float | None = None) -> None:
    """Draw the curves on a logarithmic axis, whose range also includes `lowest` if it is given."""
    values = [np.asarray(curve, dtype=float) for curve in curves.values()]
    ceiling = HEADROOM * max(curve[0] for curve in values)
    _draw_curves(ax, curves, ceiling=1e10 * ceiling)
    everything = np.concatenate(values)
    if lowest:
        everything = np.append(everything, lowest)
    high = min(ceiling, 2 * min(ceiling, np.nanmax(everything)))
    low = max(np.nanmin(everything), 1e-16 * high) / 2
    ax.set(yscale="log", ylim=(low, high))
    _number_log_axis(ax)
    if low > 1e-3 and high < 1e5:
        ax.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))


def _number_log_axis(ax: Axes) -> None:
    """Put at least two numbers on a logarithmic y axis, even if it holds only one power of ten."""
    low, high = ax.get_ylim()
    ax.yaxis.set_minor_locator(NullLocator())
    if high < 100 * low:
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=9))
        ax.yaxis.set_major_formatter(LogFormatterSciNotation(minor_thresholds=(np.inf, np.inf)))
