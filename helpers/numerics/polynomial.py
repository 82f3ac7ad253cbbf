"""Polynomial curves, fitted by least squares on the powers of one feature."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.numerics.closed_form import least_squares
from helpers.numerics.inputs import Floats, as_vector
from helpers.numerics.scaling import standardize


def polynomial_predictions(
    x: ArrayLike, y: ArrayLike, x_new: ArrayLike, degree: int, ridge: float = 0.0
) -> Floats:
    """Fit a polynomial to (x, y) as lesson 6 does, and evaluate it at x_new."""
    z, z_new = standardize(as_vector(x, "x"), as_vector(x_new, "x_new"))
    exponents = np.arange(1, degree + 1)
    P, P_new = standardize(z[:, None] ** exponents, z_new[:, None] ** exponents)
    return least_squares(P, y, ridge=ridge).predict(P_new)
