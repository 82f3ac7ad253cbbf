"""The scene for overfitting: a polynomial, beside its training and validation errors."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import (
    Axis,
    Panel,
    Scene,
    Shape,
    View,
    list_control,
    whole_control,
)
from helpers.explorers.scenes.shapes import data_axis, few_of, log_axis, points
from helpers.language import _
from helpers.numerics.closed_form import least_squares
from helpers.numerics.compress import compress
from helpers.numerics.inputs import Floats, as_vector, require_same_length
from helpers.numerics.scaling import standardize
from helpers.plots.fits import widened

HIGHEST_DEGREE = 10
PENALTIES = [0.0, 1e-6, 1e-4, 0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0]
WEAKEST_DIRECTION = 1e-10  # beside the strongest; below this, rounding would shape the curve


def polynomial_scene(x: ArrayLike, y: ArrayLike, x_valid: ArrayLike, y_valid: ArrayLike) -> Scene:
    """Build the scene of `polynomial_explorer`."""
    line = least_squares(x, y)
    xs, ys = as_vector(x, "x"), as_vector(y)
    held_x, held_y = as_vector(x_valid, "x_valid"), as_vector(y_valid, "y_valid")
    require_same_length(x_valid=held_x, y_valid=held_y)
    grid = np.linspace(*widened(np.append(xs, held_x), 0.02), 200)
    # Where one far x squeezes the others together, the curve needs more points among them.
    grid = np.union1d(grid, np.quantile(xs, np.linspace(0, 1, 100)))
    z, z_valid, z_grid = standardize(xs, held_x, grid)
    fits = _fits(z, ys - ys.mean(), z_valid, held_y - ys.mean())
    degrees = list(range(1, len(fits) + 1))

    tiny = 1e-12 * (ys.var() or 1.0)  # an exact fit's error is rounding, and has no logarithm
    training, validation = (
        np.array([max(_mse(fit[rows], fit["weights"]), tiny) for fit in fits])
        for rows in ("training", "validation")
    )
    both = [*training, *validation, max(ys.var(), tiny)]
    errors, best = log_axis(_("MSE"), min(both) / 2, max(both) * 3), validation.argmin()
    curve = Panel(
        _("The curve"),
        data_axis(x, "x", grid[[0, -1]]),
        data_axis(y, "y", widened(ys, 0.5)),
        [
            Shape("triangle", *few_of(held_x, held_y), "orange", 5, 0.45, _("validation")),
            points(*few_of(xs, ys), _("training")),
            Shape("line", grid, line.predict(grid), name="curve"),
        ],
    )
    by_degree = Panel(
        _("MSE at each degree"),
        Axis(_("degree"), 0.5, len(fits) + 0.5, "linear", [(d, str(d)) for d in degrees]),
        errors,
        [
            Shape("line", [1, 1], [errors.low, errors.high], "grey", 1, name="cursor"),
            Shape("line", degrees, training, "blue", name="training"),
            Shape("line", degrees, validation, "orange", name="validation"),
            Shape(
                "triangle", degrees, validation, "orange", 8, 1, _("validation"), "validationDots"
            ),
            Shape("dot", degrees, training, "blue", 6, 1, _("training"), "trainingDots"),
        ],
    )
    facts = {"fits": fits, "grid": grid, "z": z_grid, "yMean": ys.mean()}
    facts |= {"goodEnough": 1.15 * validation[best], "trainingAtBest": training[best]}
    facts["errorRange"] = [errors.low, errors.high]
    controls = [list_control("penalty", _("penalty γ"), 0, PENALTIES)]
    if len(fits) > 1:
        controls.insert(0, whole_control("degree", _("degree"), 1, 1, len(fits)))
    words = {
        "good": _("A good fit."),
        "underfitting": _("Underfitting."),
        "overfitting": _("Overfitting."),
        "errors": _("The training MSE is {training}, the validation MSE {validation}."),
    }
    description = _(
        "A polynomial through the training points, with the degree and penalty that you set, and "
        "the training and validation MSE at each degree."
    )
    return Scene("polynomial", description, controls, [View([curve, by_degree], facts)], words)


def _fits(z: Floats, y: Floats, z_valid: Floats, y_valid: Floats) -> list[dict[str, Any]]:
    """Return what js/polynomial.js needs for each degree, up to the highest that the data allow.

    An SVD turns each degree's powers of z into orthogonal directions. A ridge penalty then only
    shrinks the weight of each direction, so the browser need not solve any equations.
    """
    fits = []
    for degree in range(1, min(HIGHEST_DEGREE, len(np.unique(z)) - 1) + 1):
        powers, held_powers = (
            values[:, None] ** np.arange(1, degree + 1) for values in (z, z_valid)
        )
        means, deviations = powers.mean(axis=0), powers.std(axis=0)
        U, roots, directions = np.linalg.svd((powers - means) / deviations, full_matrices=False)
        if roots[-1] < WEAKEST_DIRECTION * roots[0]:
            break
        to_powers = directions.T / deviations[:, None]
        fit = {"weights": U.T @ y / roots, "strengths": roots**2}
        fit |= {"toPowers": to_powers, "powerMeans": means}
        for rows, table, target in [("training", powers, y), ("validation", held_powers, y_valid)]:
            small = compress((table - means) @ to_powers, target)
            fit[rows] = {"A": small.A[:, 1:], "y": small.y}
        fits.append(fit)
    return fits


def _mse(rows: dict[str, Floats], weights: Floats) -> float:
    """Return the MSE of the weights, from compressed rows whose squared errors add up to it."""
    return float(np.sum((rows["A"] @ weights - rows["y"]) ** 2))
