"""What `read_table` found out about a file, and how that travels with the table.

The fields of a FileInfo are stored in the table's `.attrs`. pandas deep-copies `.attrs` in nearly
every operation, compares them in `concat`, and writes them as JSON in `to_parquet`. So each field
must be a plain value that is cheap to copy. That rules out NumPy arrays.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from helpers.tables.problems import LINE


class LineNumbers(list[int]):
    """A list that copies of a table share, since it may be very long. It is never changed."""

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type, tuple[object]]:
        """Pickle as a plain list, so that a pickled table can be loaded without this package."""
        return list, (list(self),)


class FileInfo(NamedTuple):
    """The options that a file was read with, and what reading it showed.

    The defaults describe a table that did not come from `read_table`.
    """

    file: str | None = None
    separator: str | None = ","  # between cells; None for a workbook
    decimal: str | None = None  # the decimal separator, if the student stated one
    day_first: bool | None = None
    unreadable_as_gaps: bool = False
    has_header: bool = True
    gaps: Sequence[str] = ()  # words that stand for an empty cell
    text_columns: Sequence[str] = ()
    units: Mapping[str, str] = {}  # by column
    decimals: Mapping[str, str | None] = {}  # each column's decimal separator
    notes: Sequence[str] = ()
    row_count: int = 0
    skipped_lines: Sequence[int] = ()  # lines on which no row starts, such as the header


def detach_info(table: pd.DataFrame) -> tuple[pd.DataFrame, FileInfo]:
    """Return the table without its `.attrs`, and the FileInfo that they held.

    The returned table is indexed by line number in the file, so that messages can name lines.
    If the index no longer shows which rows of the file these are, the index is kept as it is.
    """
    info = FileInfo(**{key: table.attrs[key] for key in FileInfo._fields if key in table.attrs})
    plain = pd.DataFrame(table).rename(columns=str).infer_objects()
    plain.attrs = {}
    is_renumbered = len(table) != info.row_count and table.index.equals(pd.RangeIndex(len(table)))
    if not is_renumbered and table.index.isin(range(info.row_count)).all():
        skipped = np.array(info.skipped_lines, int)
        lines = np.delete(np.arange(1, info.row_count + len(skipped) + 1), skipped - 1)
        plain.index = pd.Index(lines[table.index.astype(int)], name=LINE)
    return plain, info
