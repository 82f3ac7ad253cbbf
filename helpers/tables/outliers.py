"""Name the rows that are unlike the rest, such as totals and typing mistakes. None is dropped.

Large values alone are no sign of trouble: prices and populations have long tails. So a value counts
only if a wide gap parts it from the others, and if the model of the other rows fails on its row.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.numerics.closed_form import least_squares
from helpers.numerics.inputs import Floats
from helpers.numerics.metrics import rmse
from helpers.numerics.scaling import standardize
from helpers.tables.display import format_number
from helpers.tables.encoders import NumberEncoder
from helpers.tables.layout import SUMMARY
from helpers.tables.prepared import Prepared
from helpers.tables.problems import named_rows

WIDE_GAP = 0.15  # as a share of the other values' range, on a logarithmic scale
LARGE_ERROR = 3  # times the largest error in any other row
FEWEST_ROWS = 15  # fewer say too little about what is usual
MOST_NAMED = 10


class Outlier(NamedTuple):
    """A row that is unlike the rest, and the cell that shows it."""

    line: Any  # in the file, or else the row's index
    column: str
    cell: str
    usual: tuple[str, str] | None = None  # the range of the column's other values


def outliers_in(data: Prepared) -> list[Outlier]:
    """Return the training and test rows that are unlike the rest, in the order of the file."""
    in_order = np.argsort(np.r_[data.split.train, data.split.test])
    y = np.r_[data.y_train, data.y_test][in_order]
    lines = next(iter(data.columns.values())).values.index
    summaries, far = dict(_summaries(data)), dict(_far_values(data, y, lines))
    if far:
        X = np.vstack([data.X_train, data.X_test])[in_order]
        errors = _errors_without(X, y, apart := [*far, *summaries])
        largest = max(np.delete(errors, apart).max(), 1e-6 * np.delete(y, apart).std())
        far = {row: outlier for row, outlier in far.items() if errors[row] > LARGE_ERROR * largest}
    return [outlier for _row, outlier in sorted((summaries | far).items())]


def notes_on_outliers(
    outliers: list[Outlier], data: Prepared, without: Prepared | None
) -> Iterator[str]:
    """Yield a note on each outlier, and then one on the test score without them all."""
    index_name = next(iter(data.columns.values())).values.index.name
    for line, column, cell, usual in outliers[:MOST_NAMED]:
        words = {"row": named_rows(pd.Index([line], name=index_name)), "column": repr(column)}
        if usual:
            message = _(
                "Suspicious: {row} has {cell} in {column}. The others have {low} to {high}."
            )
            yield message.format(**words, cell=cell, low=usual[0], high=usual[1])
        else:
            message = _("Suspicious: {row} has {cell} in {column}, so it may sum up other rows.")
            yield message.format(**words, cell=cell)
    lines = [*data.choices.drop_lines, *(outlier.line for outlier in outliers)]
    yield _("Check that in your file. To leave it out, set drop_lines={lines}.").format(lines=lines)
    if without:
        message = _("The test RMSE of least squares would then be {after}, and not {before}.")
        yield message.format(before=_test_rmse(data), after=_test_rmse(without))


def _summaries(data: Prepared) -> Iterator[tuple[int, Outlier]]:
    """Yield the position of each row that starts with a word such as "Total", if few rows do."""
    column = data.columns.get(name := data.names[0])
    if column is not None and not pd.api.types.is_numeric_dtype(cells := column.values):
        words = [cell for cell in cells.unique() if SUMMARY.fullmatch(str(cell))]
        rows = np.flatnonzero(cells.isin(words)).tolist()
        if len(rows) <= len(cells) / 5:
            for row in rows:
                yield row, Outlier(_line(cells.index, row), name, repr(cells.iloc[row]))


def _far_values(data: Prepared, y: Floats, lines: pd.Index) -> Iterator[tuple[int, Outlier]]:
    """Yield the position of each row whose target or feature is far from that of the others."""
    columns = {}
    for name, column in data.columns.items():
        is_read = column.is_used or name in data.choices.quantities
        if is_read and isinstance(column.encoder, NumberEncoder) and not column.formula:
            columns[name] = column.encoder, column.values.to_numpy()
    # The target comes last, so it is the cell that is named if a row has several.
    columns[data.target] = NumberEncoder(data.target), data.in_target_units(y)
    for name, (encoder, values) in columns.items():
        low, high = _usual_range(values)
        for row in np.flatnonzero((values < low) | (values > high)).tolist():
            usual = encoder.shown(low), encoder.shown(high)
            yield row, Outlier(_line(lines, row), name, encoder.shown(values[row]), usual)


def _usual_range(values: Floats) -> tuple[float, float]:
    """Return the smallest and the largest value, leaving out a few that lie beyond a wide gap."""
    ordered = np.sort(values[~np.isnan(values)])
    if len(ordered) < FEWEST_ROWS or ordered[0] == ordered[-1]:
        return -np.inf, np.inf
    if ordered[0] > 0:
        scaled = np.log(ordered)
    else:  # arcsinh is like the logarithm for large numbers, but it takes 0 and negative ones too
        scaled = np.arcsinh(ordered / np.median(np.abs(ordered[ordered != 0])))
    few = max(2, len(ordered) // 20)
    above, below = _beyond_a_gap(scaled, few), _beyond_a_gap(-scaled[::-1], few)
    return ordered[below], ordered[-1 - above]


def _beyond_a_gap(ordered: Floats, few: int) -> int:
    """Return how many of the last `few` of these rising values lie beyond a wide gap."""
    tail = ordered[-few - 1 :]
    ranges = tail[:-1] - ordered[0]  # of all the values before each gap
    is_wide = (np.diff(tail) > WIDE_GAP * ranges) & (ranges > 0)
    return few - int(is_wide.argmax()) if is_wide.any() else 0


def _errors_without(X: Floats, y: Floats, apart: list[int]) -> Floats:
    """Return the size of every row's error, for a model of all the rows but those `apart`."""
    others = np.delete(np.arange(len(y)), apart)
    Z_others, Z = standardize(X[others], X)
    # Without those rows a column may be constant, and the tiny penalty gives it no weight.
    model = least_squares(Z_others, y[others], ridge=1e-6)
    return np.abs(y - model.predict(Z))


def _test_rmse(data: Prepared) -> str:
    predicted = least_squares(data.X_train, data.y_train).predict(data.X_test)
    return format_number(rmse(data.in_target_units(data.y_test), data.in_target_units(predicted)))


def _line(lines: pd.Index, row: int) -> Any:
    """Return a row's line as a plain Python value, which prints as the student would type it."""
    return lines[[row]].tolist()[0]
