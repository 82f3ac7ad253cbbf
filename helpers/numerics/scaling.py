"""Standardising: giving each column a mean of 0 and a standard deviation of 1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.numerics.compress import ROUNDING, compress
from helpers.numerics.dependence import null_space
from helpers.numerics.inputs import Floats, as_features, as_features_like, names_of


def standardize(X_train: ArrayLike, *others: ArrayLike) -> Any:
    """Subtract each column's training mean, and divide by its training standard deviation.

    Parameters
    ----------
    X_train : array-like of shape (m, n) or (m,)
        The training features. The means and standard deviations come from these rows alone.
    *others : array-like
        More tables with the same columns, such as the test features, to scale in the same way.

    Returns
    -------
    ndarray, or tuple of ndarray
        One array for each table, in the order given. A single table gives a single array.

    Notes
    -----
    The standard deviation divides by m, as `np.std` does. A constant training column becomes
    zeros. Training columns that are linearly dependent stay dependent, in spite of rounding.

    Examples
    --------
    >>> from helpers import standardize
    >>> Z_train, Z_test = standardize([10, 30], [20, 50])  # the mean is 20, and the std is 10
    >>> print(Z_train.round(2), Z_test.round(2))
    [-1.  1.] [0. 3.]
    """
    tables = _as_tables(X_train, others)
    train = tables[0]

    mean, std = train.mean(axis=0), train.std(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):  # a constant column has std 0
        scaled = [(X - mean) / std for X in tables]

    _repair_constant_and_dependent_columns(scaled, tables, mean, std)
    return _shaped_like(scaled, [X_train, *others])


def _as_tables(X_train: ArrayLike, others: tuple[ArrayLike, ...]) -> list[Floats]:
    """Return every table as a 2-D array, with its columns in the order of the training table."""
    train, names = as_features(X_train, "X_train"), names_of(X_train)
    return [train] + [
        as_features_like(X, f"others[{position}]", train.shape[1], names)
        for position, X in enumerate(others)
    ]


def _repair_constant_and_dependent_columns(
    scaled: list[Floats], tables: list[Floats], mean: Floats, std: Floats
) -> None:
    """Correct, in place, the columns of `scaled` for which (X − mean) / std goes wrong.

    `tables` are the same tables before scaling. In both lists, the training table comes first.
    """
    train, Z_train = tables[0], scaled[0]

    # A column that varies only by rounding has no spread to divide by, so it is only shifted.
    constant = (np.ptp(train, axis=0) == 0) | (std <= ROUNDING * np.hypot(mean, std))
    for Z, X in zip(scaled, tables, strict=True):
        Z[:, constant] = X[:, constant] - train[0, constant]
    Z_train[:, constant] = 0

    # Dependent columns, such as one temperature in °C and in K, must stay dependent. Centring
    # removes their large values but not the rounding error, which would then look like a real
    # difference. So we subtract the part of each row that lies in the null space.
    varying = Z_train[:, ~constant]
    sizes = np.hypot(mean[~constant] / std[~constant], 1)  # before centring, in units of std
    R = compress(varying, np.zeros(len(train))).A[1:, 1:]
    basis = null_space(R, sizes)
    if len(basis) > 0:
        Z_train[:, ~constant] -= (varying / sizes) @ basis.T @ basis * sizes


def _shaped_like(scaled: list[Floats], given: list[ArrayLike]) -> Any:
    """Return each scaled table in the shape it was given in: as a tuple, if there are several."""
    arrays = tuple(Z.reshape(np.shape(X)) for Z, X in zip(scaled, given, strict=True))
    return arrays if len(arrays) > 1 else arrays[0]
