"""Columns that can be worked out from each other, to within the rounding of their values.

Everything here works on R, the few rows that compress.py leaves of the columns, and on `sizes`,
the columns' root mean squares. Rounding error is a fixed share of those.
"""

import numpy as np
from numpy.typing import NDArray

from helpers.numerics.compress import ROUNDING, r_factor
from helpers.numerics.inputs import Floats

NEGLIGIBLE = 1e-6  # a coefficient this small, relative to the largest one, counts as zero


def _scale_columns(table: Floats, sizes: Floats) -> Floats:
    return table / np.where(sizes > 0, sizes, 1)


def constant_columns(R: Floats, sizes: Floats) -> list[int]:
    spreads = np.linalg.norm(_scale_columns(R, sizes), axis=0)
    return np.flatnonzero(spreads <= ROUNDING).tolist()


def null_space(R: Floats, sizes: Floats) -> Floats:
    """Each row says how much of each column, in units of its size, adds up to nothing."""
    singular_values, directions = np.linalg.svd(_scale_columns(R, sizes), full_matrices=False)[1:]
    return directions[singular_values <= ROUNDING]


def dependent_columns(R: Floats, sizes: Floats) -> tuple[list[int], list[int]]:
    """All the columns with a share in some recipe, and the latest ones, which can be spared."""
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
    """Independent columns F and a rotation Q, so that R·(Q v) = F v, and ‖Q v‖ = ‖v‖.

    Ridge gives no weight to a mixture that cancels out. Left in, its rounding error would be
    fitted, and with large values that error can outweigh the penalty.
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
    coefficients[
        np.abs(coefficients) * np.linalg.norm(scaled[:, kept], axis=0)[:, None] <= ROUNDING
    ] = 0

    combinations = np.zeros((R.shape[1], rank))  # each column, in terms of the kept ones
    combinations[kept] = np.eye(rank)
    combinations[rest] = (coefficients * sizes[rest] / sizes[kept, None]).T
    Q, triangular = np.linalg.qr(combinations[order])
    return R[:, kept] @ triangular.T, Q[np.argsort(order)]


def _pivot_order(table: Floats) -> NDArray[np.intp]:
    """The order of a pivoted QR. SciPy has one, but the sheets must run on NumPy alone."""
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
