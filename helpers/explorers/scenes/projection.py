"""The scene in which three targets are one point in space, and the fit is its projection."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import (
    Axis,
    Panel,
    Scene,
    Shape,
    View,
    decimal_control,
    whole_control,
)
from helpers.explorers.scenes.shapes import linear_axis
from helpers.language import _
from helpers.numerics.inputs import Floats

X, Y = np.array([1.0, 2.0, 3.0]), np.array([3.0, 1.0, 6.0])
TURN, TILT = 25, 25  # degrees
# Along the column of ones, along the centred x, and straight up from the plane of those two.
DIRECTIONS = np.array([[1, 1, 1], [-1, 0, 1], [1, -2, 1]]) / np.sqrt([[3], [2], [6]])
CENTRE, REACH = [4.0, 1.0, 0.5], 5.7
PLANE = [[-0.5, -2.5, 0], [8.5, -2.5, 0], [8.5, 4.5, 0], [-0.5, 4.5, 0]]


def projection_scene() -> Scene:
    """Build the scene of `projection_explorer`, from three fixed rows."""
    target = DIRECTIONS @ Y
    fit, mean, origin = target * [1, 1, 0], target * [1, 0, 0], np.zeros(3)
    bare = Axis("", -REACH, REACH, "linear", [])
    space = Panel(
        _("Three rows, as one point in space: drag to turn it"),
        bare,
        bare,
        [
            Shape("area", *_seen(PLANE), "blue", 2, 0.18, _("every possible ŷ"), "plane"),
            Shape("line", *_seen([*PLANE, PLANE[0]]), "blue", 1, name="rim"),
            Shape("dotted", *_seen([target, origin, mean]), "grey", 1.5, 1, _("from zero"), "rays"),
            Shape("dashed", *_seen([mean, target]), size=1.5, label="√TSS", name="total"),
            Shape("line", *_seen([mean, fit]), "green", 3, label="√(TSS − RSS)", name="explained"),
            Shape("line", *_seen([fit, target]), "red", 3, label="√RSS", name="residual"),
            Shape("square", *_seen([mean]), "green", 9, label=_("the mean"), name="mean"),
            Shape("diamond", *_seen([fit]), "orange", 11, label="ŷ", name="fit"),
            Shape("dot", *_seen([target]), "blue", 11, label="y", name="target"),
        ],
    )
    predictions = fit @ DIRECTIONS
    strokes = np.c_[Y, predictions, np.full(3, np.nan)].ravel()
    usual = Panel(
        _("The same three rows, as usual"),
        linear_axis("x", 0.5, 3.5),
        linear_axis("y", -1, 9),
        [
            Shape("line", X, np.full(3, Y.mean()), "green", 1.5, name="level"),
            Shape("line", np.repeat(X, 3), strokes, "red", 3, name="strokes"),
            Shape("line", X, predictions, name="line"),
            Shape("diamond", X, predictions, "orange", 9, name="predictions"),
            Shape("dot", X, Y, "blue", 9, name="points"),
        ],
    )
    facts = {"x": X, "y": Y, "directions": DIRECTIONS, "centre": CENTRE, "plane": PLANE}
    controls = [
        whole_control("turn", _("turn"), TURN, -180, 180),
        whole_control("tilt", _("tilt"), TILT, 0, 90),
        decimal_control("last", _("the third y"), Y[2], -0.01, 8.01),
    ]
    words = {
        "above": _("From straight above, y hides ŷ: the fit is its shadow."),
        "edge": _("From the plane's edge, the residual stands upright."),
        "between": _("Turned by {turn}°, and tilted by {tilt}°."),
        "squares": _("TSS {tss} = RSS {rss} + the explained {explained}, so R² is {r2}."),
        "last": _("The third prediction is {last}."),
    }
    description = _(
        "The three targets as a point above a plane. The fit is the point of the plane directly "
        "below it, and with the mean they form a right-angled triangle."
    )
    return Scene("projection", description, controls, [View([space, usual], facts)], words)


def _seen(points: ArrayLike) -> tuple[Floats, Floats]:
    """Return the screen's x and y of 3-D points, as seen from the starting angles."""
    (along, across, up), (turn, tilt) = (np.array(points) - CENTRE).T, np.radians([TURN, TILT])
    depth = along * np.sin(turn) + across * np.cos(turn)
    return along * np.cos(turn) - across * np.sin(turn), up * np.cos(tilt) + depth * np.sin(tilt)
