"""Turn lists, arrays, Series and DataFrames into float arrays, or say what is wrong with them."""

import math
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]

LARGEST_VALUE = 1e100  # leaves room to square values and add them up
NUMBER_KINDS = "biuf"  # NumPy's codes for booleans, integers and floats


def column_label(values: object, index: int) -> str:
    """How a message refers to a column: by its name if it has one, else by its position."""
    if hasattr(values, "columns"):
        return f"column {str(values.columns[index])!r}"
    name = getattr(values, "name", None)
    return f"column {index}" if name is None else f"column {str(name)!r}"


def as_features(X: ArrayLike, what: str = "X", columns: int | None = None) -> Floats:
    """An (m, n) array. A 1-D input is one feature."""
    table = _as_table(X, what)
    if columns is not None and table.shape[1] != columns:
        raise ValueError(
            f"{what} has {table.shape[1]} column(s), but the training data had {columns}. "
            "Give the same features in the same order, and write a single row as [[a, b, ...]]."
        )
    return table


def as_vector(y: ArrayLike, what: str = "y") -> Floats:
    """An (m,) array. A column of shape (m, 1) is flattened."""
    table = _as_table(y, what)
    if table.shape[1] != 1:
        raise ValueError(f"{what} has {table.shape[1]} columns. Give just one.")
    return table[:, 0]


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    features, target = as_features(X), as_vector(y)
    require_same_length(X=features, y=target)
    return features, target


def require_same_length(**arrays: Floats) -> None:
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(array)} rows" for name, array in arrays.items())
        raise ValueError(f"Unequal lengths: {lengths}. Rows are matched by position.")


def as_number(
    value: object, what: str, *, zero_allowed: bool = False, below: float = math.inf
) -> float:
    """A positive, finite number."""
    number = float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan
    if not (0 < number < below or (zero_allowed and number == 0)):
        wanted = "zero or a positive" if zero_allowed else "a positive"
        bound = "finite number" if below == math.inf else f"number below {below:g}"
        raise ValueError(f"{what} must be {wanted} {bound}, not {value!r}.")
    return number


def as_count(value: object, what: str, *, least: int = 0, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{what} must be a whole number, not {value!r}.")
    if not least <= int(value) <= most:
        raise ValueError(f"{what} must be from {least} to the limit of {most:,}, not {value}.")
    return int(value)


def _as_table(values: Any, what: str) -> Floats:
    if hasattr(values, "columns") and all(kind.kind in NUMBER_KINDS for kind in values.dtypes):
        table = values.to_numpy(dtype=float, na_value=np.nan)
    else:
        try:
            table = np.asarray(values)
        except ValueError:
            raise ValueError(f"The rows of {what} have unequal lengths. Fill the gaps.") from None
    if table.ndim not in (1, 2):
        raise ValueError(f"{what} must be a list of numbers or of rows, not shape {table.shape}.")
    if table.size == 0:
        raise ValueError(f"{what} is empty: it has no {'columns' if len(table) else 'rows'}.")
    if table.dtype.kind in "mM":
        raise ValueError(f"{what} holds dates or times. Turn them into numbers, such as days.")
    if table.dtype.kind not in NUMBER_KINDS:
        table = _cells_as_floats(values, what)
    if np.ma.isMaskedArray(values):
        table = np.where(np.ma.getmaskarray(values).reshape(table.shape), np.nan, table)
    table = table.astype(float, copy=False).reshape(len(table), -1)
    _require_finite(table, values, what)
    return table


def _cells_as_floats(values: Any, what: str) -> Floats:
    cells = np.array(values, dtype=object).reshape(len(values), -1)
    for (row, column), cell in np.ndenumerate(cells):
        if cell is None or type(cell).__name__ == "NAType":  # pandas' own missing value
            cells[row, column] = np.nan
        elif not isinstance(cell, Real | Decimal | np.bool_):
            kind = "text" if isinstance(cell, str) else "something that is not a real number"
            raise ValueError(
                f"{what} has {kind} in {column_label(values, column)}, row {row}: {cell!r:.40}. "
                "Convert the column to numbers, or leave it out."
            )
    return cells.astype(float)


def _require_finite(table: Floats, values: object, what: str) -> None:
    if table.min() >= -LARGEST_VALUE and table.max() <= LARGEST_VALUE:  # NaN fails both
        return
    row, column = np.argwhere(~(np.abs(table) <= LARGEST_VALUE))[0]
    if np.isnan(table[row, column]):
        fault, remedy = "a missing value (NaN)", "Drop those rows or fill the gaps"
    elif np.isinf(table[row, column]):
        fault, remedy = "an infinite value", "Drop those rows or correct them"
    else:
        fault, remedy = f"a value beyond ±{LARGEST_VALUE:g}", "Use a larger unit"
    raise ValueError(f"{what} has {fault} in {column_label(values, column)}, row {row}. {remedy}.")
