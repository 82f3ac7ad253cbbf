"""Functions that build the axes and shapes that several scenes share."""

import math

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import Axis, Shape, Ticks
from helpers.language import _
from helpers.numerics.inputs import Floats
from helpers.plots.style import axis_name

MOST_POINTS = 600  # more would only be a blot, and slow to draw


def number_text(value: float) -> str:
    """Format a number for a label, with a true minus sign and no floating-point noise."""
    text = f"{value:z.12g}"
    if not 1e-3 <= abs(value) < 1e12 and value != 0:
        digits, exponent = f"{value:.10e}".split("e")
        text = f"{float(digits):.11g}e{int(exponent)}"
    return text.replace("-", "−")


def linear_axis(label: str, low: float, high: float) -> Axis:
    """Return a linear axis with ticks at round numbers."""
    # The locator takes a very small range for an empty one, so it is given the range in its units.
    unit = 10.0 ** math.floor(math.log10(high - low))
    ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low / unit, high / unit)
    values = [value for value in np.round(ticks, 3) * unit if low <= value <= high]
    return Axis(label, low, high, "linear", [(value, number_text(value)) for value in values])


def data_axis(column: ArrayLike, otherwise: str, ends: ArrayLike) -> Axis:
    """Return a linear axis between `ends`, labelled with the column's name, or `otherwise`."""
    return linear_axis(axis_name(column, otherwise), *np.asarray(ends).tolist())


def log_ticks(low: float, high: float, most: int = 5) -> Ticks:
    """Return ticks at about `most` powers of ten, and at 2 and 5 times them in a short range."""
    powers = range(math.floor(math.log10(low)), math.floor(math.log10(high)) + 1)
    stride = math.ceil((len(powers) - 1) / most) or 1
    leads = (1, 2, 5) if high < 30 * low else (1,)
    ticks = [(lead, power) for power in powers if power % stride == 0 for lead in leads]
    return [
        (value, number_text(value) if abs(power) <= 3 else f"{lead}e{power}".replace("-", "−"))
        for lead, power in ticks
        if low <= (value := float(f"{lead}e{power}")) <= high
    ]


def log_axis(label: str, low: float, high: float) -> Axis:
    """Return a logarithmic axis with ticks at round numbers."""
    return Axis(label, low, high, "log", log_ticks(low, high))


def count_axis(label: str, most: int) -> Axis:
    """Return an axis for steps or passes from 0 to `most`, which is logarithmic from 1."""
    ticks = [0] + [10**power for power in range(len(str(most)))]
    if most > 3 * ticks[-1]:
        ticks.append(most)
    return Axis(label, 0, most, "count", [(tick, str(tick)) for tick in ticks])


def few_of(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Return the points to draw: all of them, or about MOST_POINTS that include the extremes."""
    rows = np.linspace(0, len(x) - 1, min(len(x), MOST_POINTS)).round().astype(int)
    rows = np.union1d(rows, [x.argmin(), x.argmax(), y.argmin(), y.argmax()])
    return x[rows], y[rows]


def points(x: Floats, y: Floats, label: str = "") -> Shape:
    """Return the data points as blue dots, which are smaller if there are many."""
    return Shape("dot", x, y, "blue", size=7 if len(x) < 200 else 4, opacity=0.75, label=label)


def contours(
    x: Axis, y: Axis, best: ArrayLike, curvatures: ArrayLike, shear: float = 0.0
) -> list[Shape]:
    """Return ellipses of equal loss, and a star at their centre, `best`.

    The loss is c₀(Δx + shear · Δy)² + c₁Δy², where c₀ and c₁ are the `curvatures`, and Δx and Δy
    are measured from `best`.
    """
    (best_x, best_y), (c0, c1) = np.asarray(best), np.asarray(curvatures)
    dx, dy = np.meshgrid([x.low - best_x, x.high - best_x], [y.low - best_y, y.high - best_y])
    highest, width = np.max(c0 * (dx + shear * dy) ** 2 + c1 * dy**2), x.high - x.low
    closer_at_the_ends = (1 - np.cos(np.linspace(0, np.pi, 40))) / 2
    shapes = []
    for level in highest * np.linspace(0, 1, 11)[1:-1] ** 2.6:
        reach = np.sqrt(level / c1)
        bottom, top = max(-reach, dy.min()), min(reach, dy.max())
        up = bottom + (top - bottom) * closer_at_the_ends
        half = np.sqrt(np.maximum(level - c1 * up**2, 0) / c0)
        across = np.append(-shear * up + half, (-shear * up - half)[::-1])
        across = across.clip(-20 * width, 20 * width)
        ring = best_x + across, best_y + np.append(up, up[::-1])
        shapes.append(Shape("ring", *ring, "blue", opacity=0.3))
    return [*shapes, Shape("star", [best_x], [best_y], "orange", 15, label=_("least squares"))]
