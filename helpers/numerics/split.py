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
    """Return the positions of the training rows and of the test rows, in a shuffled order."""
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
    """Shuffle the rows, and split them into a training set and a test set.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    test_size : float, default 0.2
        The share of the rows that goes into the test set. The number of rows is rounded up.
    seed : int, default 0
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    X_train, X_test, y_train, y_test
        The same rows that scikit-learn's `train_test_split` picks with `random_state=seed`.
        A DataFrame or Series keeps its type, and anything else becomes an array.

    Examples
    --------
    >>> from helpers import split
    >>> X_train, X_test, y_train, y_test = split([1, 2, 3, 4, 5], [10, 20, 30, 40, 50])
    >>> print(X_train, y_train)
    [1 2 4 5] [10 20 40 50]
    >>> print(X_test, y_test)
    [3] [30]
    """
    m = len(as_data(X, y)[1])
    train, test = split_positions(m, test_size, seed)  # shuffle 0, …, m − 1, and cut that in two
    return [_rows(X, train), _rows(X, test), _rows(y, train), _rows(y, test)]


def _rows(data: Any, positions: NDArray[np.intp]) -> Any:
    """Return the rows at `positions`. A DataFrame or Series keeps its type and its names."""
    if hasattr(data, "iloc"):
        return data.iloc[positions]
    return np.asarray(data)[positions]
