"""The style that every figure shares: colours, font, labels, legends and reference lines."""

from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.rcsetup import cycler
from matplotlib_inline.config import InlineBackend

from helpers._course.fonts import use_course_font
from helpers.language import _

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#767676", "#222222"
SERIES = [BLUE, ORANGE, GREEN, RED, PURPLE, SKY]
DASHES = ["-", "--", "-.", ":"]
MARKERS = "os^Dv"
BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}  # for legends


def use_course_style() -> None:
    """Make the course's font, colours and sizes matplotlib's defaults."""
    use_course_font()
    InlineBackend.instance().figure_formats = {"retina"}
    plt.style.use(
        {
            "font.size": 10,
            "figure.figsize": (6.8, 3.6),
            "figure.dpi": 100,
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "axes.prop_cycle": cycler(color=SERIES),
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": GREY,
            "axes.titlelocation": "left",
            "axes.titlesize": 10.5,
            "axes.grid": True,
            "axes.axisbelow": True,
            "axes.formatter.useoffset": False,
            "grid.color": "#ECECEC",
            "legend.frameon": False,
            "legend.fontsize": 9,
            "legend.handlelength": 3,  # long enough to show dashes on both sides of a marker
            "lines.linewidth": 1.8,
            "xtick.labelsize": 9,
            "ytick.labelsize": 9,
        }
    )


def panels(count: int, *, share: bool = False, height: float = 3.2) -> list[Axes]:
    """Make a figure with a row of empty panels that fills the width of a notebook.

    Parameters
    ----------
    count : int
        The number of panels.
    share : bool, default False
        Whether all the panels have the same x range and the same y range.
    height : float, default 3.2
        The height of the figure, in inches.

    Returns
    -------
    list of matplotlib Axes
        The panels, from left to right.

    Examples
    --------
    >>> from helpers import plots
    >>> left, right = plots.panels(2, share=True)
    >>> plots.line_fit([1, 2, 3], [2, 3, 7], slope=1, title="Too shallow", ax=left)
    >>> plots.line_fit([1, 2, 3], [2, 3, 7], slope=2, title="Better", ax=right)
    """
    figure = plt.figure(figsize=(8, height))
    figure.subplots(1, count, sharex=share, sharey=share)
    return figure.axes


def axes_or_new(ax: Axes | None) -> Axes:
    """Return `ax`, or the axes of a new figure if `ax` is None."""
    return plt.subplots()[1] if ax is None else ax


def legend_below(ax: Axes) -> None:
    """Put one legend under the figure, and keep axis labels only on the outer panels."""
    ax.label_outer()
    if not ax.figure.legends:
        ax.figure.legend(loc="outside lower center", ncols=3)


def plain(text: object) -> str:
    """Escape the dollar signs in a user's text, since matplotlib would read $…$ as a formula."""
    return str(text).replace("$", r"\$")


def axis_name(values: object, otherwise: str) -> str:
    """Return a column's name, with its unit if it has one, or `otherwise` if it has no name."""
    name = getattr(values, "name", None)
    if name is None:
        return otherwise
    unit = getattr(values, "attrs", {}).get("units", {}).get(name)
    return _("{name} ({unit})").format(name=name, unit=unit) if unit else str(name)


def axis_label(values: object, otherwise: str) -> str:
    """Return the column's name as `axis_name` does, escaped for matplotlib."""
    return plain(axis_name(values, otherwise))


def draw_references(ax: Axes, baseline: float | None, floor: float | None) -> None:
    """Draw horizontal lines at the baseline MSE and at the floor, the MSE of least squares."""
    if baseline is not None:
        ax.axhline(baseline, color=GREY, ls="--", lw=1.1, label=_("baseline (the mean)"))
    if floor is not None:
        ax.axhline(floor, color=INK, ls=":", lw=1.3, label=_("floor (least squares)"))


def draw_count_axis(ax: Axes, name: str, most: int) -> None:
    """Make the x axis count steps or passes from 0 to `most`, on a logarithmic scale from 1."""
    ax.set_xscale("symlog", linthresh=1, linscale=0.35)
    ticks = [0] + [10**power for power in range(len(str(most)))]
    ax.set_xticks(ticks, [str(tick) for tick in ticks])
    ax.set(xlim=(0, most), xlabel=name)
