"""Least squares and ridge, solved directly."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.numerics.compress import ROUNDING, compress, triangle
from helpers.numerics.inputs import Floats, as_data, as_number, column_label
from helpers.numerics.model import LinearModel


class DependentColumnsError(ValueError):
    """Many weight vectors fit equally well. `columns` has the positions of those to blame."""

    def __init__(self, message: str, columns: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


def least_squares(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, ridge: float = 0.0
) -> LinearModel:
    """The model that minimises Σ(y − ŷ)² + ridge · Σ weights². The intercept is not penalised."""
    features, target = as_data(X, y)
    ridge = as_number(ridge, "ridge", zero_allowed=True)
    m, n = features.shape
    if ridge == 0 and m < n + intercept:
        raise ValueError(
            f"{m} row(s) cannot settle {n + intercept} parameters. "
            "Add rows, drop columns, or set ridge above zero."
        )

    small = compress(features, target)
    table = np.column_stack([small.A[:, 1:], small.y])
    means = table[0]
    if intercept:
        table = table[1:]  # the intercept will match the row of means exactly
    if ridge > 0:
        # The penalty is the squared error of n made-up rows, each asking one weight to be zero.
        table = np.vstack([table, np.sqrt(ridge / m) * np.eye(n, n + 1)])

    R = triangle(table)[:n]
    if ridge == 0:
        _require_independent(R[:, :n], small.column_sizes[1:], X)
    weights = np.linalg.solve(R[:, :n], R[:, n])
    return LinearModel(float(means[n] - means[:n] @ weights) if intercept else 0.0, weights)


def _require_independent(R: Floats, sizes: Floats, X: object) -> None:
    """Look for a mixture of columns that cancels out, to within the rounding of their values."""
    scaled = R / np.where(sizes > 0, sizes, 1)
    spreads = np.linalg.norm(scaled, axis=0)
    dependent = spreads <= ROUNDING
    fault = "constant, so linearly dependent on the intercept"
    if not dependent.any():
        # Each row of `mixtures` is a recipe for adding up columns, and `lengths` is what is left.
        # The columns with a real share in a recipe that leaves nothing are the dependent ones.
        _, lengths, mixtures = np.linalg.svd(scaled)
        shares = np.abs(mixtures[lengths <= ROUNDING]) * spreads
        dependent = (shares > 1e-6 * shares.max(axis=1, keepdims=True)).any(axis=0)
        fault = "linearly dependent: one can be worked out from the rest"
    if dependent.any():
        columns = tuple(np.flatnonzero(dependent).tolist())
        names = ", ".join(column_label(X, column) for column in columns)
        raise DependentColumnsError(
            f"No single fit is best, because {names} {'is' if len(columns) == 1 else 'are'} "
            f"{fault}. Drop {'it' if len(columns) == 1 else 'one'}, or set ridge above zero.",
            columns,
        )
