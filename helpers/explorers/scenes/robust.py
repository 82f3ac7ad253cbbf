"""The scene with one movable point, and a switch between the squared loss and Huber's."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.lines import Scatter
from helpers.explorers.scenes.parts import Panel, Scene, Shape, View, decimal_control
from helpers.explorers.scenes.shapes import MOST_POINTS, data_axis, linear_axis
from helpers.language import _
from helpers.numerics.inputs import Floats, as_number
from helpers.plots.fits import widened

ROUNDS = 500
NO_CAP = 1e300  # Huber's loss with this threshold is the squared loss


def robust_scene(x: ArrayLike, y: ArrayLike, threshold: float) -> Scene:
    """Build the scene of `outlier_explorer(huber=threshold)`, with one view for each loss."""
    data = Scatter(x, y, margin=0.75)
    if not as_number(threshold, "huber") > 0 or len(data.x) > MOST_POINTS:
        raise ValueError(_("Give huber a threshold above zero, and at most 600 points."))
    # Far enough to the right for one point to beat all the others.
    data.ends[1] = data.x.max() + 3.5 * np.ptp(data.x)
    data.across = data_axis(x, "x", widened(data.ends, 0.04))
    start = data.x.max(), data.best.predict([data.x.max()])[0]
    new_x = decimal_control("x", _("your point's x"), start[0], *data.ends)
    new_y = decimal_control("y", _("your point's y"), start[1], data.up.low, data.up.high)
    xs, ys = np.append(data.x, new_x.value), np.append(data.y, new_y.value)
    # Both views have the same axes, with room for the errors wherever the point is put.
    places = list(product(np.linspace(new_x.low, new_x.high, 15), (new_y.low, new_y.high)))
    most_pull = 1.1 * max(2 * threshold, _largest_error(data, places, NO_CAP))
    reach = max(most_pull, 1.15 * _largest_error(data, places, threshold))

    def view(name: str, cap: float) -> View:
        """Return the view for Huber's loss with threshold `cap`. A huge cap gives least squares."""
        without, line = _line(data.x, data.y, cap), _line(xs, ys, cap)
        point, errors = ([new_x.value], [new_y.value]), np.polyval(line, xs) - ys
        left = data.panel(
            _("The fit"),
            Shape("diamond", *point, "orange", 13, label=_("your point: drag it"), name="point"),
            Shape(
                "dashed", data.ends, np.polyval(without, data.ends), "grey", label=_("without it")
            ),
            Shape("line", data.ends, np.polyval(line, data.ends), label=_("with it"), name="line"),
        )
        corners, pulls = np.clip([-reach, -cap, cap, reach], -reach, reach), errors.clip(-cap, cap)
        right = Panel(
            _("The pull of each point"),
            linear_axis(_("error"), -reach, reach),
            linear_axis(_("pull"), -most_pull, most_pull),
            [
                Shape("line", corners, corners.clip(-cap, cap), "grey", 1),
                Shape("dot", errors[:-1], pulls[:-1], "blue", 6, 0.75, name="others"),
                Shape("diamond", errors[-1:], pulls[-1:], "orange", 13, name="yours"),
            ],
        )
        facts = data.facts(cap=cap, rounds=ROUNDS, slope=without[0], intercept=without[1])
        return View([left, right], facts | {"threshold": threshold}, name)

    words = {
        "near": _("Your point agrees with the others."),
        "capped": _("Your point's pull has stopped growing."),
        "free": _("Your point's pull equals its error."),
        "captured": _("The line now follows your point, and not the others."),
        "pull": _("At ({x}, {y}) its error is {error}, and its pull is {pull}."),
        "slope": _("The slope is {before} without it, and {after} with it."),
    }
    description = _(
        "A line fitted by the squared loss or by Huber's, with and without one point that you "
        "move, and each point's pull against its error."
    )
    views = [view(_("Huber's loss"), threshold), view(_("squared loss"), NO_CAP)]
    return Scene("robust", description, [new_x, new_y], views, words)


def _largest_error(data: Scatter, places: list[tuple[float, float]], cap: float) -> float:
    """Return about the largest error that any point has, when one is added at any of the places."""
    tables = [(np.append(data.x, x), np.append(data.y, y)) for x, y in places]
    return max(float(np.abs(np.polyval(_line(x, y, cap, 30), x) - y).max()) for x, y in tables)


def _line(x: Floats, y: Floats, cap: float, rounds: int = ROUNDS) -> Floats:
    """Return the slope and intercept that minimise Huber's loss with threshold `cap`.

    This is iteratively reweighted least squares: each round gives less weight to the points whose
    error is larger than the cap.
    """
    line = np.polyfit(x, y, 1)
    for _round in range(rounds):
        weights = cap / np.maximum(np.abs(np.polyval(line, x) - y), cap)
        line, before = np.polyfit(x, y, 1, w=np.sqrt(weights)), line
        if np.allclose(line, before, 1e-12, 0):
            break
    return line
