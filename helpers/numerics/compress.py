"""Replace the m rows of the data by a few rows that have exactly the same loss.

A QR factorisation rotates the columns of [1, X, y] until all but the top n + 2 rows are zero.
Rotation changes no lengths, so those few rows give the same squared error as all m, for any θ.
They hold the same information as AᵀA, but forming AᵀA squares the data and loses half of the
significant digits.
"""

from dataclasses import dataclass

import numpy as np

from helpers.numerics.inputs import Floats

BLOCK_ROWS = 512  # few enough to stay in the processor's cache, and on one thread
ROUNDING = 100 * np.finfo(float).eps  # a relative difference this small may be rounding alone


@dataclass(frozen=True, eq=False)
class Compressed:
    """At most n + 2 rows that stand in for a whole data set: its MSE is ‖Aθ − y‖², for any θ.

    A is upper triangular. Row 0 holds the means: 1, x̄₁, …, x̄ₙ in A, and ȳ in y. The other rows
    stand for the centred data.
    """

    A: Floats
    y: Floats

    def mse(self, theta: Floats) -> Floats:
        """Return the MSE of one θ, or of each θ along the last axis of an array."""
        return np.sum((theta @ self.A.T - self.y) ** 2, axis=-1)

    @property
    def column_sizes(self) -> Floats:
        """The root mean square of each column of the full A. hypot finds it without overflow."""
        return np.hypot.reduce(self.A, axis=0)

    @property
    def baseline(self) -> float:
        """The MSE of always predicting ȳ."""
        return float(self.y[1:] @ self.y[1:])

    def equivalent_rows(self) -> tuple[Floats, Floats]:
        """Return A and y, scaled so that the lessons' formulas for the MSE and gradient apply.

        Those formulas take a mean over the rows, whereas `mse` above takes a sum.
        """
        scale = np.sqrt(len(self.y))
        return scale * self.A, scale * self.y


def r_factor(table: Floats) -> Floats:
    """Return the R of a QR factorisation: an upper triangular matrix with RᵀR = tableᵀtable."""
    return np.asarray(np.linalg.qr(table, mode="r"))


def compress(features: Floats, target: Floats) -> Compressed:
    """Return the few rows that stand in for this data, reading it one block of rows at a time."""
    rows, width = len(features), features.shape[1] + 2
    block_rows = max(BLOCK_ROWS, 4 * width)
    # Subtracting a value near the mean keeps a large offset from swamping the small differences.
    shift = np.append(features[:block_rows].mean(axis=0), target[:block_rows].mean())

    R: Floats = np.empty((0, width))
    for start in range(0, rows, block_rows):
        block = slice(start, start + block_rows)
        stack = np.empty((len(R) + len(target[block]), width), order="F")
        stack[: len(R)] = R
        new_rows = stack[len(R) :]
        new_rows[:, 0] = 1
        new_rows[:, 1:-1] = features[block]
        new_rows[:, -1] = target[block]
        new_rows[:, 1:] -= shift
        R = r_factor(stack)

    R /= R[0, 0]  # this is ±√m, so sums of squares become means
    R[0, 1:] += shift
    return Compressed(A=R[:, :-1], y=R[:, -1])
