"""read_table(): the right numbers, or a message that says where the trouble is."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.tables.columns import match_names
from helpers.tables.grid import Cell, read_grid
from helpers.tables.layout import lay_out
from helpers.tables.numbers import DECORATED, OTHER_MARK, is_missing, readings


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
    sheet: str | None = None,
    text_columns: Sequence[str] = (),
) -> pd.DataFrame:
    """Read a CSV, TSV or xlsx file. When it is ambiguous, the error names the option to pass.

    Whatever was skipped or assumed is listed in the result's `.attrs["notes"]`.
    """
    if decimal not in (None, *OTHER_MARK):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    grid = read_grid(Path(path).expanduser(), encoding, separator, sheet)
    layout = lay_out(grid, header_line)
    keep_as_text = match_names(list(layout.columns), text_columns)
    columns = [_Column(name, cells, layout.lines) for name, cells in layout.columns.items()]
    numeric = [c for c in columns if c.name not in keep_as_text and c.holds_numbers()]

    marks_in_file = {mark for column in numeric for mark in column.proven_marks}
    if not marks_in_file and grid.separator != ";":  # semicolons hint at decimal commas
        marks_in_file = {"."}
    table = pd.DataFrame(
        {
            column.name: column.as_numbers(decimal or column.decimal_mark(marks_in_file))
            if column in numeric
            else column.as_text()
            for column in columns
        }
    )
    table.attrs["notes"] = layout.notes + [
        f"Column {column.name!r} is read as text, though some of its cells are numbers."
        for column in columns
        if column not in numeric and column.name not in keep_as_text and any(column.readings)
    ]
    return table


class _Column:
    """One column's cells. Each distinct value is interpreted once."""

    def __init__(self, name: str, cells: Sequence[Cell], lines: list[int]) -> None:
        self.name, self.lines = name, lines
        self.codes, self.values = pd.factorize(np.array(cells, dtype=object))
        self.readings = [readings(value) for value in self.values]
        # A cell such as 52,5 can be read in only one way, which settles its column's mark.
        self.proven_marks = {mark for found in self.readings if len(found) == 1 for mark in found}

    def holds_numbers(self) -> bool:
        """True or False for a column of numbers or of text; a mixture is an error."""
        is_number = np.array([bool(found) for found in self.readings])
        is_text = ~is_number & ~np.array([is_missing(value) for value in self.values])
        if not is_text.any():
            return True
        decorated = is_text & [bool(DECORATED.fullmatch(str(value))) for value in self.values]
        if (is_number | decorated)[self.codes].sum() < (is_text & ~decorated)[self.codes].sum():
            return False
        first = int(np.argmax(is_text))
        words = str(self.values[first]).split()
        if len(words) > 1 and all(map(readings, words)):
            remedy = 'If spaces separate your columns, pass separator=" ".'
        elif decorated[first]:
            remedy = "Leave only the number in each cell, and put any unit in the column's name."
        elif first == 0:
            remedy = (
                "If this line holds units, delete it. If it holds the column names, pass "
                f"header_line={self.lines[0]}. Otherwise correct the cell, or empty it."
            )
        else:
            remedy = "Correct the cell, or empty it."
        raise ValueError(
            f"{self._place(first)} is not a number. {remedy} "
            f"If the column holds categories, pass text_columns=[{self.name!r}]."
        )

    def decimal_mark(self, marks_in_file: set[str]) -> str:
        if len(self.proven_marks) == 2:
            point, comma = (self._first(lambda found, m=m: list(found) == [m]) for m in ".,")
            raise ValueError(
                f"{self._place(point)} has a decimal point, but {self._place(comma)} has a "
                "decimal comma. Write the whole column in one way."
            )
        if self.proven_marks:
            return next(iter(self.proven_marks))
        unclear = self._first(lambda found: len(set(found.values())) > 1)
        if unclear < 0:
            return "."
        # Only cells like 1,234 are left. Other columns can vouch for a decimal mark, but thousands
        # are never assumed: that guess would be wrong by a factor of 1000.
        used = {mark for mark in OTHER_MARK if any(mark in str(value) for value in self.values)}
        if len(used) == 1 and used == marks_in_file:
            return used.pop()
        as_point, as_comma = (f"{self.readings[unclear][mark]:g}" for mark in ".,")
        raise ValueError(
            f"{self._place(unclear)} is ambiguous. "
            f'Pass decimal="." if it means {as_point}, or decimal="," if it means {as_comma}.'
        )

    def as_numbers(self, mark: str) -> np.ndarray:
        misfit = self._first(lambda found: bool(found) and mark not in found)
        if misfit >= 0:
            raise ValueError(
                f"{self._place(misfit)} is not a number with decimal={mark!r}. "
                "Correct the cell, or the option."
            )
        numbers = np.array([found.get(mark, np.nan) for found in self.readings])
        whole = np.all((numbers == np.round(numbers)) & (np.abs(numbers) < 2**53))
        return numbers.astype(np.int64 if whole else float)[self.codes]

    def as_text(self) -> pd.Series:
        texts = np.array([str(value) or None for value in self.values], dtype=object)
        return pd.Series(texts[self.codes], dtype="str")

    def _first(self, test: Callable[..., bool]) -> int:
        return next((index for index, found in enumerate(self.readings) if test(found)), -1)

    def _place(self, value: int) -> str:
        line = self.lines[int(np.argmax(self.codes == value))]
        return f'"{str(self.values[value])[:60]}" in line {line}, column {self.name!r},'
