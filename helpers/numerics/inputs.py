"""Turn lists, arrays, Series and DataFrames into float arrays, or say what is wrong with them.

A `name` is that of the argument being checked, such as X or y_pred, so it is never translated.
"""

import math
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from helpers.language import _, ngettext

Floats = NDArray[np.floating[Any]]
Names = list[Any] | None  # of a DataFrame's columns; an array has none

LARGEST_VALUE = 1e100  # leaves room to square values and add them up
NUMBER_KINDS = "biuf"  # NumPy's codes for booleans, integers and floats


def column_id(values: object, index: int) -> str:
    """Return a column's label for a message: its name in quotes, or else its position."""
    if hasattr(values, "columns"):
        return repr(str(values.columns[index]))
    name = getattr(values, "name", None)
    return str(index) if name is None else repr(str(name))


def column_ids(values: object, indices: list[int]) -> str:
    """Return the labels of several columns for a message, separated by commas."""
    return ", ".join(column_id(values, index) for index in indices)


def names_of(X: Any) -> Names:
    """Return the column names of a DataFrame, or None for anything that has none."""
    return list(X.columns) if hasattr(X, "columns") else None


def as_features(values: Any, name: str = "X") -> Floats:
    """Return the values as an (m, n) array of finite floats. A 1-D input is one feature."""
    if hasattr(values, "columns") and all(kind.kind in NUMBER_KINDS for kind in values.dtypes):
        table = values.to_numpy(dtype=float, na_value=np.nan)
    else:
        try:
            table = np.asarray(values)
        except ValueError:
            message = _("The rows of {name} have unequal lengths. Fill the gaps.")
            raise ValueError(message.format(name=name)) from None
    if table.ndim not in (1, 2):
        message = _("{name} must be a list of numbers or of rows, not shape {shape}.")
        raise ValueError(message.format(name=name, shape=table.shape))
    if len(table) == 0:
        raise ValueError(_("{name} is empty: it has no rows.").format(name=name))
    if table.size == 0:
        raise ValueError(_("{name} is empty: it has no columns.").format(name=name))
    if table.dtype.kind in "mM":
        message = _("{name} holds dates or times. Turn them into numbers, such as days.")
        raise ValueError(message.format(name=name))
    if table.dtype.kind not in NUMBER_KINDS:
        table = _cells_as_floats(values, name)
    if np.ma.isMaskedArray(values):
        table = np.where(np.ma.getmaskarray(values).reshape(table.shape), np.nan, table)
    table = table.astype(float, copy=False).reshape(len(table), -1)
    _require_finite(table, values, name)
    return table


def as_features_like(X: ArrayLike, name: str, columns: int, names: Names) -> Floats:
    """Return new rows as an array whose columns match those of the training data.

    `columns` and `names` are the number and the names of the training columns. The columns are
    matched by name if both tables have names, and otherwise by position.
    """
    table = as_features(X, name)
    count = table.shape[1]
    if count != columns:
        message = ngettext(
            "{name} has {count} column, but the training data had {expected}. "
            "Give the same features in the same order, and write a single row as [[a, b, ...]].",
            "{name} has {count} columns, but the training data had {expected}. "
            "Give the same features in the same order, and write a single row as [[a, b, ...]].",
            count,
        )
        raise ValueError(message.format(name=name, count=count, expected=columns))

    own = names_of(X)
    if own is None or names is None or own == names:
        return table
    if set(own) == set(names) and len(set(names)) == columns:
        return table[:, [own.index(wanted) for wanted in names]]
    if list(range(columns)) in (own, names):  # pandas numbers the columns that have no name
        return table
    message = _(
        "{name} has the columns {found}, but the training data had {expected}. Use the same "
        "names, or pass {name}.to_numpy() to match them by position."
    )
    raise ValueError(message.format(name=name, found=own[:20], expected=names[:20]))


def as_vector(y: ArrayLike, name: str = "y") -> Floats:
    """Return the values as an (m,) array of finite floats. An (m, 1) column is flattened."""
    table = as_features(y, name)
    if table.shape[1] != 1:
        message = _("{name} has {count} columns. Give just one.")
        raise ValueError(message.format(name=name, count=table.shape[1]))
    return table[:, 0]


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Return X as an (m, n) array and y as an (m,) array, checking that their lengths agree."""
    features, target = as_features(X), as_vector(y)
    require_same_length(X=features, y=target)
    return features, target


def require_same_length(**arrays: Floats) -> None:
    """Raise a ValueError if two arrays differ in length. The keywords name them in the message."""
    (name, first), (other, second) = arrays.items()
    count, other_count = len(first), len(second)
    if count != other_count:
        message = ngettext(
            "Unequal lengths: {name} has {count} row and {other} has {other_count}. "
            "Rows are matched by position.",
            "Unequal lengths: {name} has {count} rows and {other} has {other_count}. "
            "Rows are matched by position.",
            count,
        )
        raise ValueError(
            message.format(name=name, count=count, other=other, other_count=other_count)
        )


def as_number(
    value: object, name: str, *, zero_allowed: bool = False, below: float = math.inf
) -> float:
    """Return the value as a float, if it is positive (or an allowed zero) and less than `below`."""
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if 0 < number < below or (zero_allowed and number == 0):
            return number

    if zero_allowed and below == math.inf:
        message = _("{name} must be zero or a positive finite number, not {value}.")
    elif zero_allowed:
        message = _("{name} must be zero or a positive number below {limit:g}, not {value}.")
    elif below == math.inf:
        message = _("{name} must be a positive finite number, not {value}.")
    else:
        message = _("{name} must be a positive number below {limit:g}, not {value}.")
    raise ValueError(message.format(name=name, limit=below, value=repr(value)))


def as_count(value: object, name: str, *, least: int = 0, most: int) -> int:
    """Return the value as an int, if it is a whole number from `least` to `most`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        message = _("{name} must be a whole number, not {value}.")
        raise ValueError(message.format(name=name, value=repr(value)))
    if not least <= int(value) <= most:
        message = _("{name} must be from {least} to the limit of {most:,}, not {value}.")
        raise ValueError(message.format(name=name, least=least, most=most, value=value))
    return int(value)


def _cells_as_floats(values: Any, name: str) -> Floats:
    """Convert a table of Python objects to floats, or name the first cell that is not a number."""
    cells = np.array(values, dtype=object).reshape(len(values), -1)
    for (row, column), cell in np.ndenumerate(cells):
        if cell is None or type(cell).__name__ == "NAType":  # pandas' own missing value
            cells[row, column] = np.nan
        elif not isinstance(cell, Real | Decimal | np.bool_):
            if isinstance(cell, str):
                message = _(
                    "{name} has text in column {column}, row {row}: {cell}. "
                    "Convert the column to numbers, or leave it out."
                )
            else:
                message = _(
                    "{name} has something that is not a real number in column {column}, "
                    "row {row}: {cell}. Convert the column to numbers, or leave it out."
                )
            shown = repr(cell)[:40]
            raise ValueError(
                message.format(name=name, column=column_id(values, column), row=row, cell=shown)
            )
    return cells.astype(float)


def _require_finite(table: Floats, values: object, name: str) -> None:
    """Raise a ValueError that names the first missing, infinite or extremely large value."""
    if table.min() >= -LARGEST_VALUE and table.max() <= LARGEST_VALUE:  # NaN fails both
        return
    row, column = np.argwhere(np.isnan(table) | (np.abs(table) > LARGEST_VALUE))[0]
    if np.isnan(table[row, column]):
        message = _(
            "{name} has a missing value (NaN) in column {column}, row {row}. "
            "Drop those rows or fill the gaps."
        )
    elif np.isinf(table[row, column]):
        message = _(
            "{name} has an infinite value in column {column}, row {row}. "
            "Drop those rows or correct them."
        )
    else:
        message = _(
            "{name} has a value beyond ±{limit:g} in column {column}, row {row}. Use a larger unit."
        )
    raise ValueError(
        message.format(name=name, column=column_id(values, column), row=row, limit=LARGEST_VALUE)
    )
