"""The scene for confidence intervals, computed from many samples of a known model."""

import numpy as np
from scipy import special

from helpers.explorers.scenes.parts import (
    Control,
    Panel,
    Scene,
    Shape,
    View,
    random_seed,
    whole_control,
)
from helpers.explorers.scenes.shapes import linear_axis, points
from helpers.language import _
from helpers.numerics.inputs import Floats
from helpers.numerics.uncertainty import diagnose
from helpers.plots.fits import residual_strokes

TRUE_WEIGHT = 1.0  # of x₁; that of x₂ is 0
MOST_SAMPLES, FEWEST_ROWS, MOST_ROWS = 100, 5, 200
FIRST_SAMPLES, FIRST_ROWS = 20, 20


def normal_draws(seed: int) -> Floats:
    """Return three standard normal numbers for each sample and row: x₁, x₂ and the noise.

    They come from the Box-Muller transform, so that js/intervals.js can make the same numbers.
    """
    shape = (MOST_SAMPLES, MOST_ROWS, 3, 2)
    bits = np.random.default_rng(seed).integers(2**32, size=shape, dtype=np.uint32)
    uniform = (bits + 0.5) / 2**32
    return np.sqrt(-2 * np.log(uniform[..., 0])) * np.cos(2 * np.pi * uniform[..., 1])


def interval_scene(seed: int) -> Scene:
    """Build the scene of `interval_explorer`."""
    draws = normal_draws(seed)[:FIRST_SAMPLES, :FIRST_ROWS]
    targets = TRUE_WEIGHT * draws[..., 0] + draws[..., 2]
    fits = [diagnose(sample[:, :2], y) for sample, y in zip(draws, targets, strict=True)]
    low, high = np.array([fit.theta_intervals() for fit in fits])[:, :, 1].T
    numbers = np.arange(1.0, FIRST_SAMPLES + 1)
    caught = (low <= TRUE_WEIGHT) & (high >= TRUE_WEIGHT)
    hits, misses = (residual_strokes(numbers[k], low[k], high[k]) for k in (caught, ~caught))
    missed = numbers[~caught], (low + high)[~caught] / 2

    across, (x1, x2, _noise) = linear_axis("x₁", -3.5, 3.5), draws[-1].T
    target_dots, feature_dots = points(x1, targets[-1]), points(x1, x2)
    target_dots.name, feature_dots.name = "target", "features"
    ends, counts = np.array([-3.5, 3.5]), [0, MOST_SAMPLES + 1]
    truth = Shape("dashed", ends, TRUE_WEIGHT * ends, size=1.5, label=_("the truth"))
    intervals = [
        Shape("line", counts, [0, 0], "grey", 1),
        Shape("line", *hits, "blue", 1.5, label=_("catches it"), name="hits"),
        Shape("line", *misses, "red", 2, name="misses"),
        Shape("diamond", *missed, "red", 8, label=_("misses it"), name="missed"),
        Shape("dashed", counts, [TRUE_WEIGHT] * 2, size=1.5, label=_("true weight")),
    ]
    panels = [
        Panel(_("Latest sample"), across, linear_axis("y", -8, 8), [truth, target_dots]),
        Panel(_("Its features"), across, linear_axis("x₂", -3.5, 3.5), [feature_dots]),
        Panel(
            _("95% intervals"),
            linear_axis(_("sample"), *counts),
            linear_axis(_("weight of x₁"), -2.5, 4.5),
            intervals,
        ),
    ]
    facts = {
        "seed": random_seed(seed),
        "weight": TRUE_WEIGHT,
        "mostSamples": MOST_SAMPLES,
        "mostRows": MOST_ROWS,
        "multipliers": special.stdtrit(np.arange(MOST_ROWS - 2), 0.975),  # by degrees of freedom
    }
    controls = [
        whole_control("samples", _("samples"), FIRST_SAMPLES, 1, MOST_SAMPLES),
        Control("noise", _("noise σ"), 1, 0.1, 3, notches=29),
        whole_control("rows", _("rows"), FIRST_ROWS, FEWEST_ROWS, MOST_ROWS),
        Control("correlation", _("correlation"), 0, 0, 0.99, notches=99),
    ]
    words = {
        "caught": _("Caught: {caught} of {samples}."),
        "width": _("A typical interval reaches {reach} either side of its estimate."),
        "significant": _("Significant, as the interval leaves out 0: {significant} of {samples}."),
        "play": _("Play"),
        "pause": _("Pause"),
        "back": _("One fewer"),
        "forward": _("Draw another"),
        "rewind": _("Back to the start"),
    }
    description = _(
        "One 95% interval for each sample from a known model, beside the true weight. A few "
        "intervals miss it. The latest sample's points are shown too."
    )
    return Scene("intervals", description, controls, [View(panels, facts)], words, plays="samples")
