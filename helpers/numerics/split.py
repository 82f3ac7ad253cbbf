"""Splitting rows into a training set and a test set."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.language import ngettext
from helpers.numerics.inputs import as_data, as_number


def split_positions(
    rows: int, test_size: float, seed: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The positions of the training rows and of the test rows."""
    test_rows = math.ceil(as_number(test_size, "test_size", below=1) * rows)
    if test_rows >= rows:
        message = ngettext(
            "test_size={test_size} takes {rows} row, and leaves none to train on.",
            "test_size={test_size} takes all {rows} rows, and leaves none to train on.",
            rows,
        )
        raise ValueError(message.format(test_size=test_size, rows=rows))
    order = np.random.RandomState(seed).permutation(rows)
    return order[test_rows:], order[:test_rows]


def split(X: ArrayLike, y: ArrayLike, *, test_size: float = 0.2, seed: int = 0) -> list[Any]:
    """X_train, X_test, y_train, y_test: the rows that scikit-learn's train_test_split picks."""
    m = len(as_data(X, y)[1])
    train, test = split_positions(m, test_size, seed)  # shuffle 0, …, m − 1, and cut that in two
    return [_rows(X, train), _rows(X, test), _rows(y, train), _rows(y, test)]


def _rows(data: Any, positions: NDArray[np.intp]) -> Any:
    """A DataFrame or Series stays one, so that it keeps its names."""
    if hasattr(data, "iloc"):
        return data.iloc[positions]
    return np.asarray(data)[positions]
