"""Draw a scene's starting state with matplotlib, for previews and for printing."""

from io import BytesIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers._course.small_png import compact
from helpers.explorers.scenes.parts import Panel, Scene, Shape
from helpers.plots.style import BLUE, GREEN, GREY, INK, ORANGE, RED, plain

WIDTH = 760  # pixels: this fits beside JupyterLab's file browser in a 1280-pixel window
COLOURS = {"ink": INK, "grey": GREY, "blue": BLUE, "orange": ORANGE, "green": GREEN, "red": RED}
STROKES = {"line": "-", "dashed": "--", "dotted": ":"}
MARKERS = {"dot": "o", "triangle": "^", "square": "s", "diamond": "D", "star": "*"}
POINTS_IN_A_PIXEL = 0.72


def still_png(scene: Scene) -> bytes:
    """Return a PNG image of the scene as it first appears."""
    file = BytesIO()
    as_figure(scene.views[-1].panels).savefig(file, format="png", dpi=160)
    return compact(file.getvalue())


def as_figure(panels: list[Panel]) -> Figure:
    """Return a matplotlib figure with the panels side by side."""
    # Not plt.figure(): pyplot would keep the figure alive and show it again under the cell.
    figure = Figure(figsize=(WIDTH / 100, 3.1), layout="constrained")
    for ax, panel in zip(figure.subplots(1, len(panels), squeeze=False)[0], panels, strict=True):
        for axis, scale, side in [(panel.x, ax.set_xscale, "x"), (panel.y, ax.set_yscale, "y")]:
            if axis.scale == "count":
                scale("symlog", linthresh=1, linscale=0.35)
            else:
                scale(axis.scale)
            ax.set(**{f"{side}ticks": [value for value, _ in axis.ticks]})
            ax.set(**{f"{side}ticklabels": [plain(text) for _, text in axis.ticks]})
            ax.set(**{f"{side}lim": (axis.low, axis.high), f"{side}label": plain(axis.label)})
        ax.minorticks_off()
        if not (panel.x.ticks or panel.y.ticks):  # a drawing, whose angles must be true
            ax.set(aspect="equal", frame_on=False)
        ax.set_title(plain(panel.title))
        for shape in panel.shapes:
            _draw(ax, shape)
        if labels := sum(bool(shape.label) for shape in panel.shapes):
            columns = 2 if labels <= 4 else 4
            ax.legend(loc="upper center", bbox_to_anchor=(0.5, -0.22), ncols=columns, fontsize=8)
    return figure


def _draw(ax: Axes, shape: Shape) -> None:
    """Draw one shape on the axes, to look as js/shapes.js draws it in the browser."""
    x, y = np.asarray(shape.x, dtype=float), np.asarray(shape.y, dtype=float)
    colour, size = COLOURS[shape.colour], POINTS_IN_A_PIXEL * shape.size
    label = plain(shape.label)
    if shape.kind == "text":
        ax.grid(False)  # its lines would cross the words
        for across, up, text in zip(x, y, shape.texts, strict=True):
            ax.text(across, up, plain(text), color=colour, size=size, ha="center", va="center")
        return
    if shape.kind == "area":
        ax.fill(x, y, color=colour, alpha=shape.opacity, lw=0, label=label)
        return
    if shape.kind == "ring":
        ax.fill(x, y, fc=(colour, 0.15 * shape.opacity), ec=(colour, shape.opacity), lw=0.6)
        return
    (line,) = ax.plot(x, y, color=colour, alpha=shape.opacity, label=label)
    if shape.kind in STROKES:
        line.set(ls=STROKES[shape.kind], lw=size, solid_capstyle="butt")
    else:
        line.set(ls="", marker=MARKERS[shape.kind], ms=size, mew=0)
