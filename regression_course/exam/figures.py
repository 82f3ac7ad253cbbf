"""Draw a drill's figure as a small black-and-white SVG file, and describe it in words."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from helpers.language import _
from regression_course.tasks.drills import Plot

WIDTH, HEIGHT = 240, 170  # of a panel
LEFT, RIGHT, TOP, BOTTOM = 58, 226, 22, 128  # its frame
LEGEND_ROW = 20
DASHES = ["none", "6 6", "1 5"]  # of the lines in one panel
Values = Sequence[float]


class Figure(NamedTuple):
    svg: str
    description: str


class Ticks(NamedTuple):
    """The round numbers along an axis, and the positions of the first and the last of them."""

    ticks: list[float]
    ends: tuple[int, int]

    def place(self, values: Values) -> NDArray[np.int_]:
        return np.interp(values, (self.ticks[0], self.ticks[-1]), self.ends).round().astype(int)

    def labels(self) -> list[tuple[int, str]]:
        texts = [f"{tick:zg}".replace("-", "−") for tick in self.ticks]
        return list(zip(self.place(self.ticks), texts, strict=True))


def drawn(plot: Plot) -> Figure:
    """Draw a plot. All of its panels get the same axes, so that they can be compared."""
    if not all(np.ndim(panel) == 2 and len(panel) > 1 for panel in plot.panels):
        raise ValueError("Give a Plot a list of panels, as in [(xs, ys)].")
    curves = max(map(len, plot.panels)) - 1
    if curves > len(DASHES) or curves > max(1, len(plot.names)):
        raise ValueError("A panel can have up to three curves. Give each a name, in `names`.")
    x_axis = _axis([x for xs, *_curves in plot.panels for x in xs], (LEFT + 5, RIGHT - 5))
    y_values = [y for _xs, *each in plot.panels for ys in each for y in ys]
    y_axis = _axis(y_values, (BOTTOM - 5, TOP + 5))
    count = len(plot.panels)
    parts = [
        f'<g transform="translate({n % 2 * WIDTH} {n // 2 * HEIGHT})">'
        f"{_frame(plot, x_axis, y_axis, str(n + 1) if count > 1 else '')}"
        + "".join(_curve(plot, k, x_axis.place(xs), y_axis.place(ys)) for k, ys in enumerate(each))
        + "</g>"
        for n, (xs, *each) in enumerate(plot.panels)
    ]
    width, height = min(count, 2) * WIDTH, (count + 1) // 2 * HEIGHT
    for k, name in enumerate(plot.names):
        level = height + LEGEND_ROW // 2
        sample = _curve(plot, k, np.array([LEFT, LEFT + 15, LEFT + 30]), np.full(3, level))
        parts.append(sample + _text(LEFT + 40, level + 5, _(name), ' text-anchor="start"'))
        height += LEGEND_ROW
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
    )
    return Figure(svg, _described(plot))


def _axis(values: Values, ends: tuple[int, int]) -> Ticks:
    are_whole = all(value % 1 == 0 for value in values)
    # Long numbers need more room along the horizontal axis.
    is_crowded = ends[0] < ends[1] and max(map(abs, values)) >= 1000
    locator = MaxNLocator(3 if is_crowded else 4, steps=[1, 2, 5, 10], integer=are_whole)
    ticks = locator.tick_values(min(values), max(values))
    return Ticks([round(float(tick), 9) for tick in ticks], ends)


def _frame(plot: Plot, x_axis: Ticks, y_axis: Ticks, title: str) -> str:
    """Return one panel's axes, with their numbers and labels, and a faint line for each y."""
    middle, frame = (LEFT + RIGHT) // 2, f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}"
    frame += "".join(f"M{x} {BOTTOM}v3" for x, _words in x_axis.labels())
    if y_axis.ticks[0] < 0 < y_axis.ticks[-1]:
        frame += f"M{LEFT} {y_axis.place([0])[0]}H{RIGHT}"
    grid = "".join(f"M{LEFT} {y}H{RIGHT}" for y, _words in y_axis.labels())
    return "".join(
        [
            f'<path d="{grid}" stroke="#ddd"/><path d="{frame}" fill="none" stroke="#666"/>',
            _text(middle, 15, title, ' font-weight="bold"'),
            _text(middle, BOTTOM + 33, _(plot.x_label)),
            _text(-(TOP + BOTTOM) // 2, 14, _(plot.y_label), ' transform="rotate(-90)"'),
            *(_text(x, BOTTOM + 16, words) for x, words in x_axis.labels()),
            *(_text(LEFT - 4, y + 4, words, ' text-anchor="end"') for y, words in y_axis.labels()),
        ]
    )


def _curve(plot: Plot, position: int, across: NDArray[np.int_], down: NDArray[np.int_]) -> str:
    points = [f"{x} {y}" for x, y in zip(across, down, strict=True)]
    if plot.dots and position == 0:
        return f'<path d="M{"h0M".join(points)}h0" stroke="#000" stroke-width="5"/>'
    style = f'stroke="#000" stroke-width="2" stroke-dasharray="{DASHES[position - plot.dots]}"'
    return f'<path d="M{"L".join(points)}" fill="none" {style}/>'


def _text(x: int, y: int, words: str, attributes: str = "") -> str:
    return f'<text x="{x}" y="{y}"{attributes}>{escape(words)}</text>' if words else ""


def _described(plot: Plot) -> str:
    """Return every curve's values in words, for someone who cannot see the figure."""
    words = _("Plot {number}, {quantity} as {across} goes from {first} to {last}: {values}.")
    return " ".join(
        words.format(
            number=n,
            quantity=_(name),
            across=_(plot.x_label),
            first=f"{xs[0]:zg}",
            last=f"{xs[-1]:zg}",
            values=", ".join(f"{float(f'{y:.3g}'):zg}" for y in ys),
        )
        for n, (xs, *each) in enumerate(plot.panels, 1)
        for name, ys in zip(plot.names or [plot.y_label], each, strict=False)
    )
