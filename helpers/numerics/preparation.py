"""Splitting rows and standardising columns."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.numerics.inputs import Floats, as_data, as_features, as_number


def split_positions(
    rows: int, test_size: float, seed: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the training rows and of the test rows."""
    test_rows = math.ceil(as_number(test_size, "test_size", below=1) * rows)
    if test_rows >= rows:
        raise ValueError(f"test_size={test_size} leaves none of {rows} row(s) to train on.")
    order = np.random.RandomState(seed).permutation(rows)
    return order[test_rows:], order[:test_rows]


def split(X: ArrayLike, y: ArrayLike, *, test_size: float = 0.2, seed: int = 0) -> list[Any]:
    """X_train, X_test, y_train, y_test: the rows that scikit-learn's train_test_split picks."""
    _, target = as_data(X, y)
    parts = split_positions(len(target), test_size, seed)
    return [
        data.iloc[part] if hasattr(data, "iloc") else np.asarray(data)[part]
        for data in (X, y)
        for part in parts
    ]


def standardize(X_train: ArrayLike, *others: ArrayLike) -> Any:
    """Give each training column mean 0 and deviation 1, and treat any other tables the same way.

    One table in gives one array back, and several give a tuple. A constant column becomes zeros.
    """
    train = as_features(X_train, "X_train")
    constant = np.ptp(train, axis=0) == 0
    mean = np.where(constant, train[0], train.mean(axis=0))
    deviation = np.where(constant, 1.0, train.std(axis=0))

    def scale(table: ArrayLike) -> Floats:
        values = as_features(table, "The table to standardise", train.shape[1])
        return ((values - mean) / deviation).reshape(np.shape(table))

    return tuple(scale(table) for table in (X_train, *others)) if others else scale(X_train)
