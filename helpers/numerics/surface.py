"""The shape of the loss, and the formula for any step of gradient descent. See lesson 4.

The loss is a bowl whose axes are the eigenvectors of the Hessian H = AᵀA/m. Its curvature along
axis j is the eigenvalue λⱼ. Each step of descent multiplies the distance to the minimum along
that axis by 1 − αλⱼ, whatever happens along the others. So step k needs no loop:

    MSE after k steps = floor + Σⱼ gapⱼ · (1 − αλⱼ)²ᵏ

The floor is the MSE at the minimum. A gap is an amount of MSE above the floor, and gapⱼ is the
part of the starting gap that is due to axis j.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.numerics.compress import ROUNDING, Compressed, compress
from helpers.numerics.inputs import Floats, as_data, as_features


@dataclass(frozen=True, eq=False)
class Surface:
    """The MSE as a function of θ, described by its minimum and its curvature along each axis.

    Axes with zero curvature (the null space of A) are left out: descent never moves along them.
    """

    curvatures: Floats  # the eigenvalues λ of H, largest first (eigh lists them last)
    axes: Floats  # the eigenvectors, one in each row
    bottom: Floats  # the least-squares θ, measured along those axes
    floor: float  # the MSE there
    baseline: float  # the MSE of always predicting the mean

    @classmethod
    def of(cls, compressed: Compressed) -> Self:
        """Return the loss surface of some compressed data."""
        # The singular values of A are √λ, and are more accurate than the eigenvalues of AᵀA.
        n_parameters = compressed.A.shape[1]
        U, singular_values, axes = np.linalg.svd(compressed.A[:n_parameters], full_matrices=False)
        rotated_y = U.T @ compressed.y[:n_parameters]
        # A constant or repeated column gives an axis whose curvature is only rounding error.
        rounding = ROUNDING * (np.abs(axes) @ compressed.column_sizes)
        curved = singular_values > np.maximum(rounding, 1e-30 * singular_values[0])
        floor = np.sum(compressed.y[n_parameters:] ** 2) + np.sum(rotated_y[~curved] ** 2)
        bottom = rotated_y[curved] / singular_values[curved]
        curvatures = singular_values[curved] ** 2
        return cls(curvatures, axes[curved], bottom, float(floor), compressed.baseline)

    @property
    def limit(self) -> float:
        """The stability limit, 2/λmax."""
        return float(2 / self.curvatures[0])

    @property
    def fits_exactly(self) -> bool:
        """Whether the floor is zero but for rounding, so that 1% of it means nothing."""
        return bool(self.floor <= (100 * ROUNDING) ** 2 * (self.curvatures @ self.bottom**2))

    @property
    def near_gap(self) -> float:
        """The gap that counts as converged: 1% of the floor.

        If the floor is zero, it is a millionth of the baseline MSE (or of the starting MSE, if y
        is constant).
        """
        if not self.fits_exactly:
            return 0.01 * self.floor
        start = float(self.curvatures @ self.bottom**2)
        varies = self.baseline > ROUNDING**2 * start
        return 1e-6 * ((self.baseline if varies else start) or 1.0)

    def diverges(self, rate: float, momentum: float = 0.0) -> bool:
        """Return whether full-batch descent at this rate diverges, however slowly."""
        # At the limit itself a run bounces for ever, and rounding must not tip that verdict.
        unstable = rate > (1 + momentum) * (2 + 1e-12) / self.curvatures
        return bool(np.any(unstable & (self.bottom != 0)))

    def gaps(self, rates: ArrayLike, steps: ArrayLike) -> Floats:
        """Return MSE − floor, with a row for each rate and a column for each step count."""
        log_factors = self._log_factors(rates)
        total = np.zeros((len(log_factors), np.size(steps)))
        # Logarithms turn the powers into products. Overflow gives inf, where a run is cut off.
        with np.errstate(over="ignore", divide="ignore"):
            log_gaps = np.log(self.curvatures) + 2 * np.log(np.abs(self.bottom))
            for log_gap, log_factor in zip(log_gaps, log_factors.T, strict=True):
                total += np.exp(log_gap + np.outer(2 * log_factor, np.asarray(steps)))
        return total

    def positions(self, rate: float, steps: ArrayLike) -> Floats:
        """Return θ along each axis, bottom · (1 − (1 − αλ)ᵏ), with a row for each step count k."""
        k = np.reshape(steps, (-1, 1))
        with np.errstate(over="ignore", invalid="ignore"):
            log_powers = k * self._log_factors([rate])
            past_the_minimum = (rate * self.curvatures > 1) & (k % 2 == 1)
            travelled = np.where(past_the_minimum, 1 + np.exp(log_powers), -np.expm1(log_powers))
            return np.where(self.bottom == 0, 0.0, travelled * self.bottom)

    def thetas(self, rate: float, steps: ArrayLike) -> Floats:
        """Return θ as an intercept and weights, with a row for each step count."""
        return self.positions(rate, steps) @ self.axes

    def _log_factors(self, rates: ArrayLike) -> Floats:
        """Return log |1 − αλ| for each rate and axis. log1p keeps the digits of a tiny αλ."""
        with np.errstate(over="ignore", divide="ignore"):
            alpha_lambda = np.outer(np.asarray(rates), self.curvatures)
            logs = np.log1p(np.where(alpha_lambda > 1, alpha_lambda - 2, -alpha_lambda))
        return np.clip(logs, -1000, 1000)  # finite, so that step 0 never computes 0 · ∞


def surface_of(X: ArrayLike, y: ArrayLike) -> Surface:
    """Check X and y, and return the surface of their MSE."""
    return Surface.of(compress(*as_data(X, y)))


def stability_limit(X: ArrayLike) -> float:
    """Return the learning rate above which gradient descent diverges on these features.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
        Leave out the column of ones, which is added for you.

    Returns
    -------
    float
        2/λmax, where λmax is the largest eigenvalue of H = AᵀA/m, as in lesson 4.

    Examples
    --------
    >>> from helpers import stability_limit
    >>> round(stability_limit([-1, 1]), 2)
    2.0
    >>> round(stability_limit([-10, 10]), 2)  # larger values need a smaller rate
    0.02
    """
    curvatures = _curvatures(X)  # the eigenvalues λ of H = AᵀA/m, as in lesson 4
    return float(2 / curvatures.max())


def condition_number(X: ArrayLike) -> float:
    """Return the ratio of the loss's largest curvature to its smallest, for these features.

    The larger this ratio is, the more steps gradient descent needs.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
        Leave out the column of ones, which is added for you.

    Returns
    -------
    float
        λmax/λmin, for the eigenvalues λ of H = AᵀA/m, as in lesson 4. It is infinite if a column
        is constant, or if the columns are linearly dependent.

    Examples
    --------
    >>> from helpers import condition_number
    >>> round(condition_number([-1, 1]), 2)  # a round bowl
    1.0
    >>> round(condition_number([-10, 10]), 2)  # a long, narrow valley
    100.0
    """
    curvatures = _curvatures(X)  # the eigenvalues λ of H = AᵀA/m, as in lesson 4
    if curvatures.min() == 0:
        return np.inf
    return float(curvatures.max() / curvatures.min())


def _curvatures(X: ArrayLike) -> Floats:
    """Return every eigenvalue λ of H, with an exact 0 for each direction in its null space."""
    features = as_features(X)
    surface = Surface.of(compress(features, np.zeros(len(features))))  # y does not affect the shape
    n_curved, n_parameters = surface.axes.shape
    return np.append(surface.curvatures, np.zeros(n_parameters - n_curved))
