"""A scene is plain data, which goes to the page as JSON. js/types.js has the same shapes."""

import json
import math
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _

Marker = Literal["dot", "triangle", "square", "diamond", "star"]
ShapeKind = Literal["line", "dashed", "dotted", "area", "ring"] | Marker
Colour = Literal["ink", "grey", "blue", "orange", "green", "red"]
Ticks = list[tuple[float, str]]


@dataclass
class Axis:
    label: str
    low: float
    high: float
    scale: Literal["linear", "log", "count"]
    ticks: Ticks


@dataclass
class Shape:
    """A shape with a `name` moves: x and y say only where it starts. NaN lifts the pen."""

    kind: ShapeKind
    x: ArrayLike
    y: ArrayLike
    colour: Colour = "ink"
    size: float = 2  # pixels: a line's width, or a dot's
    opacity: float = 1
    label: str = ""  # for the key
    name: str = ""


@dataclass
class Panel:
    title: str
    x: Axis
    y: Axis
    shapes: list[Shape]


@dataclass
class Ruler:
    """The stable range, under the last slider. `key` names its three zones."""

    limit: float
    label: str
    key: list[str]
    ticks: Ticks


@dataclass
class View:
    panels: list[Panel]
    facts: dict[str, Any]  # what this scene's module in js/ works from
    name: str = ""
    ruler: Ruler | None = None


@dataclass
class Control:
    """A slider stops at notches, or at its `options`. Any value in its range can be typed."""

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
        """Where the slider starts."""
        if self.options:
            return self.options.index(self.value)
        warp = math.log if self.logarithmic else float
        share = (warp(self.value) - warp(self.low)) / (warp(self.high) - warp(self.low))
        return math.floor(share * self.notches + 0.5)


@dataclass
class Scene:
    kind: str  # its entry in BEHAVIOURS, in js/mount.js
    description: str  # for a reader who cannot see it
    controls: list[Control]
    views: list[View]  # buttons choose between several, and the last is shown first
    words: dict[str, str]  # the sentences that the page picks from, and fills in
    plays: str = ""  # the key of a control that gets a Play button

    def as_json(self) -> str:
        scene = asdict(self)
        scene["words"] |= {
            "type_number": _("Type a number from {low} to {high}. It is still {value}."),
            "type_whole": _("Type a whole number from {low} to {high}. It is still {value}."),
        }
        return json.dumps(scene, default=_as_lists, allow_nan=False)


def _as_lists(array: np.ndarray) -> object:
    """JSON has no NaN, so the page gets null."""
    return np.where(np.isnan(array), np.array(None), np.asarray(array)).tolist()


def whole_control(key: str, label: str, value: int, low: int, high: int) -> Control:
    return Control(key, label, value, low, high, notches=high - low, whole=True)


def decimal_control(
    key: str, label: str, value: float, low: float, high: float, finest: float = math.inf
) -> Control:
    """Round steps: between 100 and 1000 of them, or more if a step must be under `finest`."""
    width = high - low
    decimals = -math.floor(math.log10(max(min(width / 100, finest), width / 1e5)))
    step = 10.0**-decimals
    low, high = round(low + step / 2, decimals), round(high - step / 2, decimals)
    return Control(key, label, round(value, decimals), low, high, round((high - low) / step))


def rate_control(value: float, low: float, high: float) -> Control:
    """One notch changes the rate by about 1%."""
    value, low, high = (float(f"{rate:.1g}") for rate in (value, low, high))
    notches = round(200 * math.log10(high / low))
    return Control("rate", _("rate α"), value, low, high, notches, logarithmic=True)


def list_control(
    key: str, label: str, value: float, options: list[float], *, whole: bool = False
) -> Control:
    low, high = options[0], options[-1]
    return Control(key, label, value, low, high, len(options) - 1, whole=whole, options=options)


def random_seed(seed: int) -> dict[str, str]:
    """What js/random.js needs to follow NumPy's generator. As text, since JSON would round it."""
    state = np.random.default_rng(seed).bit_generator.state["state"]
    return {part: str(number) for part, number in state.items()}
