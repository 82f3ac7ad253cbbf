"""Least squares and ridge regression, solved directly rather than step by step."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import ngettext
from helpers.numerics.compress import Compressed, compress, r_factor
from helpers.numerics.dependence import constant_columns, dependent_columns, reduce_to_full_rank
from helpers.numerics.inputs import Floats, as_data, as_number, column_ids, names_of
from helpers.numerics.model import LinearModel


class DependentColumnsError(ValueError):
    """Raised when columns are linearly dependent, so that many sets of weights fit equally well.

    `spare` holds the positions of columns that could be dropped to make the rest independent.
    """

    def __init__(self, message: str, spare: Sequence[int] = ()) -> None:
        super().__init__(message)
        self.spare = list(spare)


def least_squares(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, ridge: float = 0.0
) -> LinearModel:
    """Fit the linear model that has the smallest sum of squared errors.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    intercept : bool, default True
        Whether to fit an intercept. With False, the fit passes through the origin.
    ridge : float, default 0
        The strength of the ridge penalty, which scikit-learn calls `alpha`. The fit minimises
        Σ(y − ŷ)² + ridge · Σ weights². The intercept is not penalised.

    Returns
    -------
    LinearModel
        The fitted model, with `.intercept`, `.weights`, `.theta` and `.predict(X)`.

    Raises
    ------
    ValueError
        If `ridge` is 0 and no single fit is best, because there are too few rows or the columns
        are linearly dependent.

    Examples
    --------
    >>> from helpers import least_squares
    >>> model = least_squares([1, 2, 3], [2, 3, 7])
    >>> print(round(model.intercept, 2), model.weights.round(2))
    -1.0 [2.5]
    >>> print(model.predict([4]).round(2))
    [9.]
    """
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
    """Return x̄, ȳ, and a triangular system dx · weights = dy whose solution is the best fit."""
    n = compressed.A.shape[1] - 1
    table = np.column_stack([compressed.A[:, 1:], compressed.y])
    if intercept:
        means, table = table[0], table[1:]  # the intercept will match the row of means exactly
    else:
        means = np.zeros(n + 1)  # the fit must pass through the origin instead
    R = r_factor(table)[:n]
    return means[:n], means[n], R[:, :n], R[:, n]


def _ridge_weights(dx: Floats, dy: Floats, compressed: Compressed, penalty: float) -> Floats:
    """Return the weights w that minimise ‖dx · w − dy‖² + penalty · ‖w‖²."""
    columns, rotation = reduce_to_full_rank(dx, compressed.column_sizes[1:])
    n = columns.shape[1]
    # The penalty is the squared error of n extra rows, each of which asks one weight to be zero.
    penalty_rows = np.sqrt(penalty) * np.eye(n, n + 1)
    T = r_factor(np.vstack([np.column_stack([columns, dy]), penalty_rows]))[:n]
    return rotation @ np.linalg.solve(T[:, :n], T[:, n])


def _require_enough_rows(features: Floats, intercept: bool, ridge: float) -> None:
    """Raise a ValueError if there is no penalty and there are fewer rows than parameters."""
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
    """Raise a DependentColumnsError that names any constant or linearly dependent columns."""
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
