"""The scene for the learning rate: the MSE, its gap to the floor, and the path of descent."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import (
    Axis,
    Control,
    Panel,
    Ruler,
    Scene,
    Shape,
    View,
    rate_control,
    whole_control,
)
from helpers.explorers.scenes.shapes import (
    contours,
    count_axis,
    linear_axis,
    log_axis,
    log_ticks,
    number_text,
)
from helpers.language import _
from helpers.numerics.inputs import as_data
from helpers.numerics.scaling import standardize
from helpers.numerics.surface import Surface, surface_of
from helpers.plots.landscapes import Plane

MOST_STEPS = 1000
FIRST_STEPS = 100


def rate_scene(X: ArrayLike, y: ArrayLike) -> Scene:
    """Build the scene of `learning_rate_explorer`, with a raw and a standardised view."""
    features, target = as_data(X, y)
    raw, standardised = surface_of(features, target), surface_of(standardize(features), target)
    limits = (raw.limit, standardised.limit)
    rate = rate_control(standardised.limit / 6, min(limits) / 30, max(limits) * 4)
    views = [_view(_("raw"), raw, rate), _view(_("standardised"), standardised, rate)]
    steps = whole_control("steps", _("steps"), FIRST_STEPS, 1, MOST_STEPS)
    description = _(
        "Gradient descent at a learning rate that you set: the training MSE at each step, its gap "
        "to the floor, and the path across the contours of the loss."
    )
    return Scene("rates", description, [steps, rate], views, _words())


def bowl_facts(surface: Surface) -> dict[str, Any]:
    """Return the numbers that describe the loss surface to js/bowl.js."""
    near = number_text(float(f"{surface.near_gap:.2g}")) if surface.fits_exactly else "1%"
    return {
        "curvatures": surface.curvatures,
        "bottom": surface.bottom,
        "floor": surface.floor,
        "limit": surface.limit,
        "nearGap": surface.near_gap,
        "nearness": near,
    }


def gap_panel(surface: Surface, counts: Axis, smallest: float, largest: float) -> Panel:
    """Return a panel for MSE − floor, with only a band where a run counts as having converged."""
    low, near = smallest / 2, surface.near_gap
    label = _("within {near}").format(near=bowl_facts(surface)["nearness"])
    corners = [0, counts.high, counts.high, 0], [low, low, near, near]
    band = Shape("area", *corners, "green", opacity=0.16, label=label)
    return Panel(_("Gap: MSE − floor"), counts, log_axis("", low, largest), [band])


def _view(name: str, surface: Surface, rate: Control) -> View:
    """Return the three panels and the ruler for one version of the features."""
    plane, shown = Plane(surface), np.arange(FIRST_STEPS + 1)
    top = 30 * (surface.floor + surface.gaps([1], [0]).item()) or 1.0
    smallest, floor = 1e-4 * surface.near_gap, max(surface.floor, 1e-9 * top)
    gaps = surface.gaps([rate.value], shown)[0].clip(smallest, 1e6 * top)

    counts, ends = count_axis(_("step"), MOST_STEPS), [0, MOST_STEPS]
    losses = [
        Shape("dashed", ends, [surface.baseline] * 2, "grey", 1.5, label=_("baseline")),
        Shape("dotted", ends, [floor] * 2, size=1.5, label=_("floor")),
        Shape("line", shown, surface.floor + gaps, "blue", name="mse"),
    ]
    gap = gap_panel(surface, counts, smallest, top)
    gap.shapes.append(Shape("line", shown, gaps, "blue", name="gap"))
    panels = [
        Panel(_("Training MSE"), counts, log_axis("", floor / 3, top), losses),
        gap,
        _path_panel(plane, rate.value),
    ]
    ruler = Ruler(
        surface.limit,
        _("limit {limit}").format(limit=number_text(float(f"{surface.limit:.4g}"))),
        [_("no overshoot"), _("overshoots, but settles"), _("diverges")],
        log_ticks(rate.low, rate.high, most=7),
    )
    facts = bowl_facts(surface) | {"start": np.abs(plane.start), "smallestGap": smallest}
    return View(panels, facts, name, ruler)


def _path_panel(plane: Plane, rate: float) -> Panel:
    """Return the panel with the contours of the loss, and the path of descent at this rate."""
    across, up = (linear_axis(name, *ends) for name, ends in plane.directions)
    curvatures = plane.surface.curvatures
    x, y = plane.path(rate, np.arange(FIRST_STEPS + 1)).T
    shapes = [
        *contours(across, up, (0, 0), curvatures[plane.AXES]),
        Shape("square", x[:1], y[:1], size=8, label=_("start")),
        Shape("line", x, y, "blue", 1, name="zigzag"),
        Shape("dot", x, y, "blue", 3.5, name="places"),
        Shape("dot", x[-1:], y[-1:], "blue", 9, name="end"),
    ]
    title = _("Path, in 2 of the {count} directions") if len(curvatures) > 2 else _("Path")
    return Panel(title.format(count=len(curvatures)), across, up, shapes)


def _words() -> dict[str, str]:
    """Return the sentences from which js/rates.js builds its verdict."""
    return {
        "diverged": _("Diverged."),
        "oscillating": _("Oscillating."),
        "converging": _("Converging."),
        "crawling": _("Crawling."),
        "nowhere_to_go": _("θ = 0 is already the best fit, so descent has nowhere to go."),
        "times_limit": _("α = {rate} is {times} times the limit."),
        "share_of_limit": _("α = {rate} is {share} of the limit."),
        "tiny_share": _("α = {rate} is under 0.1% of the limit."),
        "growing": _(
            "Each swing across the valley is {growth} times the last, so the MSE grows for ever."
        ),
        "shrinking": _("Steps overshoot, and each swing keeps {kept} of the last."),
        "mse": _("At step {steps} the MSE is {mse}."),
        "overflow": _("At step {steps} the MSE is beyond 1e+300."),
        "arrived": _("It came within {near} of the floor at step {needed}."),
        "would_arrive": _("Coming within {near} of the floor would take {needed} steps."),
        "far_off": _("Coming within {near} of the floor would take about {needed} steps."),
        "never": _("It will not reach the floor in any time you could wait."),
    }
