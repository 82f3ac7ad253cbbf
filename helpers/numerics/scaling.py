"""Standardising columns."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.numerics.compress import ROUNDING, compress
from helpers.numerics.dependence import recipes_for_nothing
from helpers.numerics.inputs import Floats, as_features, as_features_like, names_of


def standardize(X_train: ArrayLike, *others: ArrayLike) -> Any:
    """Give each training column mean 0 and deviation 1, and treat any other tables the same way.

    One table in gives one array back, and several give a tuple. A constant column becomes zeros.
    """
    tables = _as_tables(X_train, others)
    train = tables[0]

    mean, deviation = train.mean(axis=0), train.std(axis=0)
    constant = _is_constant(train, mean, deviation)
    mean[constant], deviation[constant] = train[0, constant], 1  # or we would divide by zero
    scaled = [(X - mean) / deviation for X in tables]

    _remove_rounding(scaled[0], constant, mean / deviation)
    return _shaped_like(scaled, [X_train, *others])


def _as_tables(X_train: ArrayLike, others: tuple[ArrayLike, ...]) -> list[Floats]:
    """The training table, and then the others with their columns in its order."""
    train, names = as_features(X_train, "X_train"), names_of(X_train)
    return [train] + [
        as_features_like(X, f"others[{position}]", train.shape[1], names)
        for position, X in enumerate(others)
    ]


def _is_constant(train: Floats, mean: Floats, deviation: Floats) -> NDArray[np.bool_]:
    """For each column, whether its values differ by rounding at most."""
    return (np.ptp(train, axis=0) == 0) | (deviation <= ROUNDING * np.hypot(mean, deviation))


def _remove_rounding(Z: Floats, constant: NDArray[np.bool_], offsets: Floats) -> None:
    """In place, make constant columns zero, and keep columns such as °C and K exact copies.

    Centring takes the large values away but not their rounding error, which would then pass for
    a real difference. `offsets` are the means that it took away, in deviations.
    """
    Z[:, constant] = 0
    varying, sizes = Z[:, ~constant], np.hypot(offsets[~constant], 1)
    R = compress(varying, np.zeros(len(Z))).A[1:, 1:]
    recipes = recipes_for_nothing(R, sizes)
    if len(recipes) > 0:
        Z[:, ~constant] -= (varying / sizes) @ recipes.T @ recipes * sizes


def _shaped_like(scaled: list[Floats], given: list[ArrayLike]) -> Any:
    """A 1-D input comes back 1-D, and a single table comes back alone."""
    arrays = tuple(Z.reshape(np.shape(X)) for Z, X in zip(scaled, given, strict=True))
    return arrays if len(arrays) > 1 else arrays[0]
