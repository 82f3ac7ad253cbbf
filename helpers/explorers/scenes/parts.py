"""The data classes that make up a scene, and functions that build its controls.

A scene has controls and views, a view has panels, and a panel has two axes and some shapes.
All of it goes to the browser as JSON. js/types.js declares the same types for JavaScript.
"""

import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _

Marker = Literal["dot", "triangle", "square", "diamond", "star"]
ShapeKind = Literal["line", "dashed", "dotted", "area", "ring", "text"] | Marker
Colour = Literal["ink", "grey", "blue", "orange", "green", "red"]
Ticks = list[tuple[float, str]]


@dataclass
class Axis:
    """One axis of a panel. The scale "count" is logarithmic from 1, and also has room for 0."""

    label: str
    low: float
    high: float
    scale: Literal["linear", "log", "count"]
    ticks: Ticks


@dataclass
class Shape:
    """Something that is drawn in a panel: a line, a filled area, or a set of markers or texts.

    A shape with a `name` moves with the controls, and its x and y say only where it starts.
    NaN in x or y leaves a gap in a line.
    """

    kind: ShapeKind
    x: ArrayLike
    y: ArrayLike
    colour: Colour = "ink"
    size: float = 2  # pixels: a line's width, a dot's width, or a text's height
    opacity: float = 1
    label: str = ""  # for the legend
    name: str = ""
    texts: list[str] = field(default_factory=list)  # for the kind "text": one for each point


@dataclass
class Panel:
    """One plot: a title, two axes, and the shapes in the order in which they are drawn."""

    title: str
    x: Axis
    y: Axis
    shapes: list[Shape]


@dataclass
class Ruler:
    """A coloured scale under the last slider, which shows the stable range of learning rates.

    `key` names its three zones: below half of `limit`, up to `limit`, and above it.
    """

    limit: float
    label: str
    key: list[str]
    ticks: Ticks


@dataclass
class View:
    """The panels that are shown together, and the numbers needed to redraw them."""

    panels: list[Panel]
    facts: dict[str, Any]  # the precomputed numbers that this scene's function in js/ receives
    name: str = ""  # the text of its button, if the scene has several views
    ruler: Ruler | None = None


@dataclass
class Control:
    """A number that the student sets, with a slider or by typing.

    A notch is a position at which the slider can stop. The notches are numbered from 0 to
    `notches`, and stand for evenly spaced values, or for the `options` if there are any.
    Any value from `low` to `high` can be typed, even one between two notches.
    """

    key: str
    label: str
    value: float
    low: float
    high: float
    notches: int
    logarithmic: bool = False
    whole: bool = False
    options: list[float] = field(default_factory=list)

    @property
    def notch(self) -> int:
        """The number of the notch at which the slider starts."""
        if self.options:
            return self.options.index(self.value)
        warp = math.log if self.logarithmic else float
        share = (warp(self.value) - warp(self.low)) / (warp(self.high) - warp(self.low))
        return math.floor(share * self.notches + 0.5)


@dataclass
class Scene:
    """Everything that the browser needs to draw and run one explorer."""

    kind: str  # its entry in BEHAVIOURS, in js/mount.js
    description: str  # for a reader who cannot see it
    controls: list[Control]
    views: list[View]  # buttons choose between several, and the last is shown first
    words: dict[str, str]  # the sentences that the page picks from, and fills in
    plays: str = ""  # the key of a control that gets a Play button

    def as_json(self) -> str:
        """Return the scene as JSON, with the error messages for typed values added to its words."""
        scene = asdict(self)
        scene["words"] |= {
            "type_number": _("Type a number from {low} to {high}. It is still {value}."),
            "type_whole": _("Type a whole number from {low} to {high}. It is still {value}."),
        }
        return json.dumps(scene, default=_as_lists, allow_nan=False)


def _as_lists(array: np.ndarray) -> object:
    """Convert an array to lists for JSON. NaN, which JSON lacks, becomes null."""
    return np.where(np.isnan(array), np.array(None), np.asarray(array)).tolist()


def whole_control(key: str, label: str, value: int, low: int, high: int) -> Control:
    """Return a control with a notch at each integer from `low` to `high`."""
    return Control(key, label, value, low, high, notches=high - low, whole=True)


def decimal_control(
    key: str, label: str, value: float, low: float, high: float, finest: float = math.inf
) -> Control:
    """Return a control whose step is a power of ten.

    It has about 100 to 1000 steps, or more if that is needed for a step of at most `finest`.
    """
    width = high - low
    decimals = -math.floor(math.log10(max(min(width / 100, finest), width / 1e5)))
    step = 10.0**-decimals
    low, high = round(low + step / 2, decimals), round(high - step / 2, decimals)
    return Control(key, label, round(value, decimals), low, high, round((high - low) / step))


def rate_control(value: float, low: float, high: float) -> Control:
    """Return a logarithmic control for the learning rate, which one notch changes by about 1%."""
    value, low, high = (float(f"{rate:.1g}") for rate in (value, low, high))
    notches = round(200 * math.log10(high / low))
    return Control("rate", _("rate α"), value, low, high, notches, logarithmic=True)


def list_control(
    key: str, label: str, value: float, options: list[float], *, whole: bool = False
) -> Control:
    """Return a control with a notch at each of the `options`, which must be in rising order."""
    low, high = options[0], options[-1]
    return Control(key, label, value, low, high, len(options) - 1, whole=whole, options=options)


def random_seed(seed: int) -> dict[str, str]:
    """Return the state of NumPy's generator for this seed, so that js/random.js can reproduce it.

    The integers are sent as text, because JavaScript would round them.
    """
    state = np.random.default_rng(seed).bit_generator.state["state"]
    return {part: str(number) for part, number in state.items()}
