"""Find columns that are constant or linearly dependent, to within rounding error.

The functions here take two arguments. `R` holds the compressed rows of the columns (see
compress.py), which are centred if the model has an intercept. `sizes` holds each column's root
mean square before centring. A column's rounding error is proportional to its size, so once the
columns are divided by their sizes, one tolerance serves them all.
"""

import numpy as np
from numpy.typing import NDArray

from helpers.numerics.compress import ROUNDING, r_factor
from helpers.numerics.inputs import Floats

NEGLIGIBLE = 1e-6  # a coefficient this small, relative to the largest one, counts as zero


def _scale_columns(table: Floats, sizes: Floats) -> Floats:
    """Return the table with each column divided by its size. A column of zeros stays zero."""
    return table / np.where(sizes > 0, sizes, 1)


def constant_columns(R: Floats, sizes: Floats) -> list[int]:
    """Return the positions of the columns that vary by no more than rounding error."""
    spreads = np.linalg.norm(_scale_columns(R, sizes), axis=0)
    return np.flatnonzero(spreads <= ROUNDING).tolist()


def null_space(R: Floats, sizes: Floats) -> Floats:
    """Return an orthonormal basis of the null space of the scaled columns.

    Each row holds the coefficients of a combination of those columns that sums to zero.
    """
    singular_values, directions = np.linalg.svd(_scale_columns(R, sizes), full_matrices=False)[1:]
    return directions[singular_values <= ROUNDING]


def dependent_columns(R: Floats, sizes: Floats) -> tuple[list[int], list[int]]:
    """Return the positions of all linearly dependent columns, and of those that could be dropped.

    Dropping the second list leaves independent columns. Later columns are chosen first.
    """
    spreads = np.linalg.norm(_scale_columns(R, sizes), axis=0)
    basis = null_space(R, sizes) * spreads
    basis /= np.abs(basis).max(axis=1, keepdims=True)
    involved = np.flatnonzero((np.abs(basis) > NEGLIGIBLE).any(axis=0)).tolist()
    spare = []
    for column in reversed(involved):
        magnitudes = np.abs(basis[:, column])
        if magnitudes.max() > NEGLIGIBLE:
            # One step of Gaussian elimination removes this column from every basis vector.
            pivot_row = basis[np.argmax(magnitudes)]
            basis -= np.outer(basis[:, column] / pivot_row[column], pivot_row)
            spare.append(column)
    return involved, sorted(spare)


def reduce_to_full_rank(R: Floats, sizes: Floats) -> tuple[Floats, Floats]:
    """Return independent columns F, and the matrix Q that turns weights for F into weights for R.

    For any weights v, R·(Q v) = F v and ‖Q v‖ = ‖v‖, so the fit and the penalty are unchanged.

    In exact arithmetic, ridge weights have no part in the null space. If we left the null space
    in, ridge would fit its rounding error, which for large values can outweigh the penalty.
    """
    scaled = _scale_columns(R, sizes)
    if len(R) == 0:  # a single row has no spread, and the penalty alone decides
        return R, np.eye(R.shape[1])
    order = _pivot_order(scaled)
    T = r_factor(scaled[:, order])
    rank = int(np.sum(np.abs(np.diag(T)) > ROUNDING))
    if rank == R.shape[1]:
        return R, np.eye(rank)
    kept, rest = order[:rank], order[rank:]
    coefficients = np.linalg.solve(T[:rank, :rank], T[:rank, rank:])
    contributions = np.abs(coefficients) * np.linalg.norm(scaled[:, kept], axis=0)[:, None]
    coefficients[contributions <= ROUNDING] = 0

    combinations = np.zeros((R.shape[1], rank))  # each column, in terms of the kept ones
    combinations[kept] = np.eye(rank)
    combinations[rest] = (coefficients * sizes[rest] / sizes[kept, None]).T
    Q, triangular = np.linalg.qr(combinations[order])
    return R[:, kept] @ triangular.T, Q[np.argsort(order)]


def _pivot_order(table: Floats) -> NDArray[np.intp]:
    """Return the column order of a pivoted QR factorisation: the most independent come first.

    SciPy has a pivoted QR, but the exercise sheets must run on NumPy alone.
    """
    remainder, order = table.copy(), []
    for _ in range(min(table.shape)):
        lengths = np.linalg.norm(remainder, axis=0)
        longest = int(np.argmax(lengths))
        if lengths[longest] == 0:
            break
        direction = remainder[:, longest] / lengths[longest]
        remainder -= np.outer(direction, direction @ remainder)
        remainder[:, longest] = 0
        order.append(longest)
    return np.array([*order, *np.setdiff1d(range(table.shape[1]), order)], dtype=np.intp)
