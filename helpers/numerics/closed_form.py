"""Least squares and ridge, solved directly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import ngettext
from helpers.numerics.compress import Compressed, compress, r_factor
from helpers.numerics.dependence import constant_columns, dependent_columns, reduce_to_full_rank
from helpers.numerics.inputs import Floats, as_data, as_number, column_ids, names_of
from helpers.numerics.model import LinearModel


class DependentColumnsError(ValueError):
    """Many weight vectors fit equally well. Dropping the columns at `spare` would settle it."""

    def __init__(self, message: str, spare: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.spare = list(spare)


def least_squares(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, ridge: float = 0.0
) -> LinearModel:
    """The model that minimises Σ(y − ŷ)² + ridge · Σ weights². The intercept is not penalised."""
    features, target = as_data(X, y)
    ridge = as_number(ridge, "ridge", zero_allowed=True)
    _require_enough_rows(features, intercept, ridge)

    compressed = compress(features, target)  # a few rows that have the same loss as all m
    # Centre the data, as in lesson 2: dx stands for x − x̄, and dy for y − ȳ.
    x_mean, y_mean, dx, dy = _centre_and_rotate(compressed, intercept)
    # The lesson's slope is (dx @ dy) / (dx @ dx), but squaring dx loses half of the digits.
    # So QR has rotated the rows until only one equation is left for each weight.
    if ridge == 0:
        _require_independent(dx, compressed, X)
        weights = np.linalg.solve(dx, dy)
    else:
        weights = _ridge_weights(dx, dy, compressed, penalty=ridge / len(target))  # lesson 6
    return LinearModel(float(y_mean - x_mean @ weights), weights, names_of(X))


def _centre_and_rotate(
    compressed: Compressed, intercept: bool
) -> tuple[Floats, float, Floats, Floats]:
    """x̄, ȳ, and at most n rows that have the same best weights as the centred data."""
    n = compressed.A.shape[1] - 1
    table = np.column_stack([compressed.A[:, 1:], compressed.y])
    if intercept:
        means, table = table[0], table[1:]  # the intercept will match the row of means exactly
    else:
        means = np.zeros(n + 1)  # the fit must pass through the origin instead
    R = r_factor(table)[:n]
    return means[:n], means[n], R[:, :n], R[:, n]


def _ridge_weights(dx: Floats, dy: Floats, compressed: Compressed, penalty: float) -> Floats:
    columns, rotation = reduce_to_full_rank(dx, compressed.column_sizes[1:])
    n = columns.shape[1]
    # The penalty is the squared error of n made-up rows, each asking one weight to be zero.
    penalty_rows = np.sqrt(penalty) * np.eye(n, n + 1)
    T = r_factor(np.vstack([np.column_stack([columns, dy]), penalty_rows]))[:n]
    return rotation @ np.linalg.solve(T[:, :n], T[:, n])


def _require_enough_rows(features: Floats, intercept: bool, ridge: float) -> None:
    m, n = features.shape
    parameters = n + 1 if intercept else n
    if ridge == 0 and m < parameters:
        message = ngettext(
            "{rows} row cannot settle {parameters} parameters. "
            "Add rows, drop columns, or set ridge above zero.",
            "{rows} rows cannot settle {parameters} parameters. "
            "Add rows, drop columns, or set ridge above zero.",
            m,
        )
        raise ValueError(message.format(rows=m, parameters=parameters))


def _require_independent(dx: Floats, compressed: Compressed, X: object) -> None:
    sizes = compressed.column_sizes[1:]
    constant = constant_columns(dx, sizes)
    if len(constant) > 0:
        message = ngettext(
            "No single fit is best, because column {columns} is constant, so linearly dependent "
            "on the intercept. Drop it, or set ridge above zero.",
            "No single fit is best, because columns {columns} are constant, so linearly dependent "
            "on the intercept. Drop them, or set ridge above zero.",
            len(constant),
        )
        raise DependentColumnsError(message.format(columns=column_ids(X, constant)), constant)

    dependent, spare = dependent_columns(dx, sizes)
    if len(dependent) > 0:
        message = ngettext(
            "No single fit is best, because column {columns} is linearly dependent: "
            "it can be worked out from the rest. Drop it, or set ridge above zero.",
            "No single fit is best, because columns {columns} are linearly dependent: "
            "one can be worked out from the rest. Drop one, or set ridge above zero.",
            len(dependent),
        )
        raise DependentColumnsError(message.format(columns=column_ids(X, dependent)), spare)
