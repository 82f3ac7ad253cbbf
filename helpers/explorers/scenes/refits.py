"""The scene for bias and variance: many fits, each to a sample of its own."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import (
    Axis,
    Colour,
    Panel,
    Scene,
    Shape,
    View,
    list_control,
    random_seed,
    whole_control,
)
from helpers.explorers.scenes.shapes import data_axis, linear_axis
from helpers.language import _
from helpers.numerics.inputs import Floats, as_vector, require_same_length
from helpers.numerics.polynomial import polynomial_predictions
from helpers.plots.fits import widened

SAMPLES, HIGHEST_DEGREE = 50, 4
SIZES = [20, 30, 50, 100, 200, 400]
PENALTIES = [0.0, 0.01, 0.1, 1.0, 3.0, 10.0, 30.0, 100.0, 1000.0]
LEAST_PENALTY = 1e-9  # so that a sample with too few values of x still has one best curve
FEWEST_ROWS, MOST_ROWS, MOST_LEVELS = 100, 20_000, 100


def refit_scene(x: ArrayLike, y: ArrayLike) -> Scene:
    """Build the scene of `refit_explorer`. Its `levels` are the distinct values of x."""
    xs, ys = as_vector(x, "x"), as_vector(y)
    require_same_length(x=xs, y=ys)
    levels, level_of, counts = np.unique(xs, return_inverse=True, return_counts=True)
    most = min(MOST_LEVELS, len(xs) // 5)
    if not (FEWEST_ROWS <= len(xs) <= MOST_ROWS and 6 <= len(levels) <= most):
        message = _(
            "This explorer needs 100 to 20,000 rows, and 6 to 100 values of x with about five rows "
            "or more at each. Round x, or take a sample."
        )
        raise ValueError(message)
    truth = np.bincount(level_of, ys) / counts
    noise, shares = np.mean((ys - truth[level_of]) ** 2), counts / len(xs)
    generator = np.random.default_rng(0)
    samples = [generator.permutation(len(xs))[: SIZES[0]] for _sample in range(SAMPLES)]
    degrees = np.arange(HIGHEST_DEGREE + 1)
    curves = np.array([[_fit(xs[r], ys[r], levels, d) for r in samples] for d in degrees.tolist()])
    floor = np.full(len(degrees), noise)
    with_bias = floor + (curves.mean(axis=1) - truth) ** 2 @ shares
    total = with_bias + curves.var(axis=1) @ shares

    def band(low: Floats, high: Floats, colour: Colour, label: str, name: str = "") -> Shape:
        """Return the filled area between two curves that have a value for each degree."""
        heights = np.append(low, high[::-1])
        return Shape(
            "area",
            [*degrees.tolist(), *degrees[::-1].tolist()],
            heights,
            colour,
            2,
            0.55,
            label,
            name,
        )

    apart = np.pad(curves[1], [(0, 0), (0, 1)], constant_values=np.nan).ravel()
    fits = Panel(
        _("Fifty samples, fifty curves"),
        data_axis(x, "x", widened(levels, 0.03)),
        data_axis(y, "y", widened(truth, 0.6)),
        [
            Shape(
                "line",
                np.tile([*levels, np.nan], SAMPLES),
                apart,
                "blue",
                1,
                0.35,
                _("one fit"),
                "fits",
            ),
            Shape(
                "line", levels, curves[1].mean(axis=0), "orange", 3.5, 1, _("their mean"), "mean"
            ),
            Shape("dot", levels, truth, size=5, label=_("the truth")),
        ],
    )
    top = 1.6 * float(ys.var() or 1)
    parts = Panel(
        _("The parts of the MSE"),
        Axis(
            _("degree"),
            -0.2,
            HIGHEST_DEGREE + 0.2,
            "linear",
            [(d, str(d)) for d in degrees.tolist()],
        ),
        linear_axis(_("MSE"), 0, top),
        [
            band(0 * floor, floor, "grey", _("noise")),
            band(floor, with_bias, "orange", _("bias²"), "bias"),
            band(with_bias, total, "blue", _("variance"), "variance"),
            Shape("line", [1, 1], [0, top], size=1, name="cursor"),
            Shape("dot", degrees, total, size=7, label=_("measured MSE"), name="measured"),
        ],
    )
    facts = {
        "levels": levels,
        "levelOf": level_of.tolist(),
        "y": ys,
        "truth": truth,
        "noise": noise,
    }
    facts |= {"shares": shares, "seed": random_seed(0), "samples": SAMPLES, "top": top}
    facts |= {"highest": HIGHEST_DEGREE, "leastPenalty": LEAST_PENALTY}
    sizes: list[float] = [size for size in SIZES if 2 * size <= len(xs)]
    controls = [
        whole_control("degree", _("degree"), 1, 0, HIGHEST_DEGREE),
        list_control("penalty", _("penalty γ"), 0, PENALTIES),
        list_control("size", _("sample size"), sizes[0], sizes, whole=True),
    ]
    words = {
        "bias": _("More bias than variance."),
        "variance": _("More variance than bias."),
        "noise": _("Little but noise is left."),
        "sum": _("Noise {noise} + bias² {bias} + variance {variance} = {total}."),
        "measured": _("Measured on all the rows, the fifty curves' average MSE is {measured}."),
    }
    description = _(
        "Fifty polynomials, each fitted to its own sample, with their mean and the truth; and "
        "noise, squared bias and variance, stacked up to the MSE at each degree."
    )
    return Scene("refits", description, controls, [View([fits, parts], facts)], words)


def _fit(x: Floats, y: Floats, levels: Floats, degree: int) -> Floats:
    """Fit a polynomial to one sample, and return its predictions at the `levels` of x."""
    if degree == 0:
        return np.full(len(levels), y.mean())
    return polynomial_predictions(x, y, levels, degree, LEAST_PENALTY)
