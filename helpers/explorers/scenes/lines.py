"""Scenes with one straight line: set by hand, moved by descent, or pulled by a single point."""

import math
from typing import Any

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
from helpers.explorers.scenes.shapes import (
    contours,
    data_axis,
    few_of,
    linear_axis,
    log_axis,
    number_text,
    points,
)
from helpers.language import _
from helpers.numerics.closed_form import least_squares
from helpers.numerics.inputs import as_number, as_vector
from helpers.numerics.surface import surface_of
from helpers.numerics.uncertainty import diagnose
from helpers.plots.fits import residual_strokes, widened


class Scatter:
    """The data that the scenes with one line share: x, y, their least-squares line, and axes."""

    def __init__(self, x: ArrayLike, y: ArrayLike, margin: float = 0.1) -> None:
        self.best = least_squares(x, y)
        self.x, self.y = as_vector(x, "x"), as_vector(y)
        self.slope = float(self.best.weights[0])
        self.surface = surface_of(self.x - self.x.mean(), self.y)
        self.floor = 0.0 if self.surface.fits_exactly else self.surface.floor
        self.drawn = few_of(self.x, self.y)
        self.ends = np.array(widened(self.x, margin))
        self.across = data_axis(x, "x", self.ends)
        self.up = data_axis(y, "y", widened(self.y, 0.15 + margin))

    def panel(self, title: str, *shapes: Shape) -> Panel:
        """Return a panel with the data points, and these shapes on top of them."""
        return Panel(title, self.across, self.up, [points(*self.drawn), *shapes])

    def facts(self, **more: Any) -> dict[str, Any]:
        """Return the drawn points, the line's x range, the means and `more`, for the JavaScript."""
        means = {"xMean": self.x.mean(), "yMean": self.y.mean()}
        return {"x": self.drawn[0], "y": self.drawn[1], "ends": self.ends} | means | more


def hand_fit_scene(x: ArrayLike, y: ArrayLike) -> Scene:
    """Build the scene of `line_fitter`: the student's line, and bars that compare its MSE."""
    data = Scatter(x, y)
    width, rise = float(np.ptp(data.x)), float(np.ptp(data.y)) or 1.0
    # Far from x = 0, the least turn would throw the line out of view. So turn it about the data.
    is_near_zero = data.x.min() - width / 2 <= 0 <= data.x.max() + width / 2
    pivot = 0.0 if is_near_zero else round(float(data.x.mean()), -math.floor(math.log10(width / 3)))
    name = _("intercept") if is_near_zero else _("height at {x}").format(x=number_text(pivot))

    # The notches are close enough together for the nearest pair to reach the goal.
    slack = 2 * data.surface.near_gap
    steepest = 2 * max(rise / width, abs(data.slope))
    finest_slope = math.sqrt(slack / np.mean((data.x - pivot) ** 2))
    heights = [data.y.mean(), data.best.predict([pivot])[0]]
    slope = decimal_control("slope", _("slope"), 0, -steepest, steepest, finest_slope)
    height = decimal_control(
        "height", name, heights[0], min(heights) - rise, max(heights) + rise, math.sqrt(slack)
    )

    level, grips = height.value, data.x.min() + width * np.array([0.1, 0.9])
    strokes = residual_strokes(*data.drawn, np.full(len(data.drawn[0]), level))
    left = data.panel(
        _("Your line and its residuals"),
        Shape("line", *strokes, "red", 1, name="residuals"),
        Shape("line", data.ends, [level, level], name="line"),
        Shape("diamond", grips[:1], [level], "orange", 13, label=_("drag to turn"), name="left"),
        Shape("diamond", grips[1:], [level], "orange", 13, name="right"),
    )
    goal, start = data.floor + slack, float(np.mean((data.y - level) ** 2))
    scale = log_axis(_("MSE"), goal / 3, max(300 * goal, 10 * start))
    rows = Axis("", -0.6, 1.6, "linear", [(0, _("best")), (1, _("yours"))])
    lowest = max(data.floor, scale.low)
    bars = [
        Shape("line", [scale.low, lowest], [0, 0], "grey", 36),
        Shape("line", [scale.low, max(start, scale.low)], [1, 1], "red", 36, name="bar"),
        Shape("dotted", [lowest, lowest], [rows.low, rows.high], size=1.5),
    ]
    facts = data.facts(grips=grips, pivot=pivot, xVariance=data.x.var(), bestSlope=data.slope)
    facts |= {"floor": data.floor, "goal": goal, "close": data.floor + 50 * slack}
    facts |= {"exact": data.surface.fits_exactly, "barStart": scale.low}
    words = {
        "best": _("Within 2% of the best."),
        "exact": _("Through every point."),
        "close": _("Close."),
        "far": _("Far off."),
        "score": _(
            "With slope {slope} and intercept {intercept}, your MSE is {mse}. "
            "Least squares reaches {floor}."
        ),
    }
    description = _(
        "Points with a line that you set, and its residuals. Two bars compare its MSE with the "
        "smallest possible."
    )
    view = View([left, Panel(_("Shorter is better"), scale, rows, bars)], facts)
    return Scene("handFit", description, [slope, height], [view], words)


def step_scene(x: ArrayLike, y: ArrayLike, learning_rate: float, steps: int) -> Scene:
    """Build the scene of `descent_stepper`. It holds θ and the MSE for every step."""
    data, surface = Scatter(x, y), surface_of(x, y)
    rate, counts = as_number(learning_rate, "learning_rate"), np.arange(steps + 1)
    if surface.diverges(rate):
        message = _("This descent would leave the picture. Choose a rate below {limit:.3g}.")
        raise ValueError(message.format(limit=surface.limit))
    intercepts, slopes = surface.thetas(rate, counts).T
    across = linear_axis(_("intercept θ₀"), *widened([*intercepts, data.best.intercept], 0.25))
    up = linear_axis(_("slope θ₁"), *widened([*slopes, data.slope], 0.25))
    shapes = [
        *contours(across, up, data.best.theta, (1, data.x.var()), shear=data.x.mean()),
        Shape("line", [0], [0], size=1, name="path"),
        Shape("dot", [0], [0], "red", 10, label=_("this step"), name="here"),
    ]
    panels = [
        data.panel(_("The line"), Shape("line", data.ends, [0, 0], name="line")),
        Panel(_("The same line, as a point on the loss"), across, up, shapes),
    ]
    facts = {"ends": data.ends, "intercepts": intercepts, "slopes": slopes, "floor": data.floor}
    facts["errors"] = data.floor + surface.gaps([rate], counts)[0]
    words = {
        "step": _("Step {step}."),
        "score": _(
            "Intercept {intercept}, slope {slope}, MSE {mse}. "
            "The least-squares line has an MSE of {floor}."
        ),
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "rewind": _("Back to the start"),
    }
    description = _(
        "Gradient descent, step by step: a line among the points, and the same line as a point "
        "on the contours of the loss."
    )
    control = whole_control("step", _("step"), 0, 0, steps)
    return Scene("stepper", description, [control], [View(panels, facts)], words, plays="step")


def outlier_scene(x: ArrayLike, y: ArrayLike) -> Scene:
    """Build the scene of `outlier_explorer`: the fit with one extra point, and a leverage plot."""
    data = Scatter(x, y, margin=1.5)
    m = len(data.x)
    new_x = decimal_control("x", _("your point's x"), data.x.mean(), *data.ends)
    new_y = decimal_control("y", _("your point's y"), data.y.mean(), data.up.low, data.up.high)
    fit = diagnose(np.append(data.x, new_x.value), np.append(data.y, new_y.value))
    point = [new_x.value], [new_y.value]
    left = data.panel(
        _("The fit"),
        Shape("diamond", *point, "orange", 13, label=_("your point: drag it"), name="point"),
        Shape("dashed", data.ends, data.best.predict(data.ends), "grey", label=_("without it")),
        Shape("line", data.ends, fit.model.predict(data.ends), label=_("with it"), name="line"),
    )
    leverage, residuals = fit.leverage, fit.standardized_residuals
    reach = 1.1 * math.sqrt(m)  # no standardised residual can be larger
    right = Panel(
        _("Leverage plot"),
        linear_axis(_("leverage h"), 0, 1.04),
        linear_axis(_("standardised residual"), -reach, reach),
        [
            Shape("line", [0, 1.04], [0, 0], size=1),
            Shape("dot", *few_of(leverage[:-1], residuals[:-1]), "blue", 6, 0.75, name="others"),
            Shape("diamond", leverage[-1:], residuals[-1:], "orange", 13, name="yours"),
        ],
    )
    # With an exact fit, "near" allows for the notches: otherwise no point could be.
    notch = (new_y.high - new_y.low) / new_y.notches
    noise = math.sqrt(m * data.floor / (m - 2)) if data.floor else notch / 2
    facts = data.facts(rows=m, spread=m * data.x.var(), slope=data.slope)
    facts |= {"rss": m * data.floor, "noise": noise}
    words = {
        "low_near": _("Low leverage, near the trend."),
        "low_off": _("Low leverage, off the trend."),
        "high_near": _("High leverage, near the trend."),
        "high_off": _("High leverage, off the trend."),
        "alone": _("You have found it: high leverage, yet the slope moves by under 1%."),
        "leverage": _("Your point ({x}, {y}) has leverage {leverage}."),
        "new_slope": _("It takes the slope from {before} to {after}."),
        "same_slope": _("It leaves the slope at {before}."),
    }
    description = _(
        "A fitted line with and without one point that you move, and each point's standardised "
        "residual against its leverage."
    )
    return Scene("outlier", description, [new_x, new_y], [View([left, right], facts)], words)
