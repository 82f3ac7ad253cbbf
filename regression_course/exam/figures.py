"""Draw a drill's figure as a small black-and-white SVG file, and describe it in words."""

from html import escape
from typing import NamedTuple

import numpy as np

from helpers.language import _
from regression_course.tasks.drills import Plot

WIDTH, HEIGHT = 230, 165  # of a panel
LEFT, RIGHT, TOP, BOTTOM = 52, 220, 22, 128  # its frame


class Figure(NamedTuple):
    svg: str
    description: str


def drawn(plot: Plot) -> Figure:
    """Draw a plot. All of its panels get the same axes, so that they can be compared."""
    if not all(np.ndim(panel) == 2 for panel in plot.panels):
        raise ValueError("Give a Plot a list of panels, as in [(xs, ys)].")
    (left, right), (low, high) = (
        (np.floor(min(map(min, values))), np.ceil(max(map(max, values))))
        for values in zip(*plot.panels, strict=True)
    )
    parts, sentences, count = [], [], len(plot.panels)
    for n, (xs, ys) in enumerate(plot.panels):
        across = np.interp(xs, (left, right), (LEFT + 5, RIGHT - 5)).round().astype(int)
        down = np.interp(ys, (low, high), (BOTTOM - 5, TOP + 5)).round().astype(int)
        points = [f"{x} {y}" for x, y in zip(across, down, strict=True)]
        path = "M" + "h0M".join(points) + "h0" if plot.dots else "M" + "L".join(points)
        middle, zero = (LEFT + RIGHT) // 2, np.interp(0, (low, high), (BOTTOM - 5, TOP + 5))
        frame = f"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" + f"M{LEFT} {zero:.0f}H{RIGHT}" * bool(
            low < 0 < high
        )
        parts.append(
            f'<g transform="translate({n % 2 * WIDTH} {n // 2 * HEIGHT})">'
            f'<path d="{frame}" fill="none" stroke="#666"/>'
            f'<path d="{path}" fill="none" stroke="#000" stroke-width="{5 if plot.dots else 2}"/>'
            f'<text x="{middle}" y="15" font-weight="bold">{n + 1 if count > 1 else ""}</text>'
            f'<text x="{middle}" y="{BOTTOM + 26}">{escape(_(plot.x_label))}</text>'
            f'<text transform="translate(18 75) rotate(-90)">{escape(_(plot.y_label))}</text>'
            f'<text x="{LEFT + 5}" y="{BOTTOM + 15}">{left:z.0f}</text>'
            f'<text x="{RIGHT - 5}" y="{BOTTOM + 15}">{right:z.0f}</text>'
            f'<text x="{LEFT - 15}" y="{BOTTOM}">{low:z.0f}</text>'
            f'<text x="{LEFT - 15}" y="{TOP + 10}">{high:z.0f}</text></g>'
        )
        values = ", ".join(f"{y:z.1f}" for y in ys)
        words = _("Plot {number}, {quantity} from left to right: {values}.")
        sentences.append(words.format(number=n + 1, quantity=_(plot.y_label), values=values))
    width, height = min(count, 2) * WIDTH, (count + 1) // 2 * HEIGHT
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="14" '
        'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">'
        f'<rect width="{width}" height="{height}" fill="#fff"/>{"".join(parts)}</svg>'
    )
    return Figure(svg, " ".join(sentences))
