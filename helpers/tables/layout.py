"""Find where the data stands in a file: below titles and a header, above totals and notes."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.numbers import Cell, as_cell, is_missing, readings
from helpers.tables.problems import TableError

SAMPLE_ROWS = 100  # the layout is judged by this many rows at the top of the file
SUMMARY = re.compile(r"(?i)((grand |sub-?)?totals?|sum|mean|average|合计|总计|小计|平均值?)[ :：]*")
NOTE = re.compile(r"[^\W\d]{2}.*[\s:：]")  # more than a word

# The rows of data, indexed by line; and for each line with too many or too few cells, how many.
Body = tuple[pd.DataFrame, dict[int, int]]


class Row(NamedTuple):
    """The cells of one row, and the line of the file on which the row starts."""

    line: int
    cells: list[Cell]


class Layout(NamedTuple):
    """A file's columns, and where its data starts."""

    header: list[str]  # the names as the file has them; empty if there is none
    names: list[str]  # one for each column; no row may fill more cells than there are names
    body: list[Row]  # the first rows of data
    needed: int  # every row must have this many cells
    notes: list[str]  # on skipped titles and on the columns' names


def find_layout(
    rows: list[Row], header_line: int | None, separator: str | None, own_names: Sequence[str]
) -> Layout:
    """Return the layout that a file's first rows show.

    `header_line` overrules the guess of where the header is, and `own_names` replace its names.
    """
    if not rows:
        raise TableError(_("It is empty. Check that you saved the right file."))
    if header_line is None:
        if separator == ",":
            _refuse_decimal_commas_in_one_column(rows)
        start = _count_title_rows(rows)
        has_header = _starts_with_header(rows[start:])
    else:
        start, has_header = _position_of_line(rows, header_line), header_line != 0
    first, body = rows[start], rows[start + 1 :] if has_header else rows[start:]
    if not body:
        raise TableError(_("It has a header, but no rows under it. Check what you saved."))

    if own_names:
        first, has_header = Row(first.line, list(own_names)), True
    header = [" ".join(str(cell).split()) for cell in first.cells] if has_header else []
    if header and separator:  # a workbook's rows all have the same length
        _require_a_name_for_each_column(first.line, header, body, are_own=bool(own_names))
    message = _("Skipped line {line}, above the table.")
    notes = [message.format(line=row.line) for row in rows[:start]]
    if not has_header:
        notes.append(_("There is no header, so the columns are named by their positions."))
    needed, names = _filled(first)[-1] + 1, list[str]()
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    for position in range(min(len(first.cells), max(usual, needed))):
        name = given = (header and header[position]) or f"column {position + 1}"
        if name in names:
            name = f"{given} (column {position + 1})"
            message = _("Two columns are called {name}, so the later one is now {new}.")
            notes.append(message.format(name=repr(given), new=repr(name)))
        names.append(name)
    return Layout(header, names, body, needed, notes)


def _require_a_name_for_each_column(
    line: int, header: list[str], body: list[Row], are_own: bool
) -> None:
    """Raise a TableError if the rows agree on a number of cells that the header does not have."""
    (width, rows), *_others = Counter(len(row.cells) for row in body).most_common()
    filled = max(_filled(row)[-1] + 1 for row in body if len(row.cells) == width)
    named = max(position for position, name in enumerate(header, 1) if name)
    if rows <= max(1, len(body) / 2) or (filled <= len(header) and named <= width):
        return
    count = max(filled, min(named, width))
    names = [*header, *(f"column {n + 1}" for n in range(len(header), count))][:count]
    start = (
        _("You gave {names} names, but the rows have {count} cells, such as {cells}.")
        if are_own
        else _("Line {line} has {names} names, but the rows have {count} cells, such as {cells}.")
    )
    remedy = _("Set names={names}, and check that each name is in its own column's place.")
    cells = next(row.cells[:count] for row in body if len(row.cells) == width)
    start = start.format(line=line, names=named, count=count, cells=cells[:12])
    raise TableError(start, remedy.format(names=names))


def _position_of_line(rows: list[Row], line: int) -> int:
    """Return the position in `rows` of the row on this line. Line 0 means the first row."""
    lines = [row.line for row in rows]
    if line != 0 and line not in lines:
        message = _("header_line={line} is not a filled line near the top. Lines count from 1.")
        raise TableError(message.format(line=repr(line)))
    return lines.index(line) if line else 0


def _filled(row: Row) -> list[int]:
    """Return the positions of the cells that are not empty."""
    return [index for index, cell in enumerate(row.cells) if cell != ""]


def _numbers(row: Row) -> list[float]:
    """Return the numbers in a row, unless they are a run of years, which may be column names."""
    numbers = [min(found.values()) for found in map(readings, row.cells) if found]
    in_order = sorted(set(numbers)) in (numbers, numbers[::-1])
    are_years = len(numbers) > 2 and in_order and all(n in range(1900, 2101) for n in numbers)
    return [] if are_years else numbers


def _count_title_rows(rows: list[Row]) -> int:
    """Return how many rows at the top are titles, and no part of the table.

    A title is narrower than the header under it, or is set off from it by a blank line.
    """
    usual = Counter(len(_filled(row)) for row in reversed(rows)).most_common(1)[0][0]
    full_rows = (i for i, row in enumerate(rows) if len(_filled(row)) >= usual and _numbers(row))
    first_data = next(full_rows, None)
    above = rows[:first_data]
    start = 0
    for position, row in enumerate(above[1:], 1):
        filled, best = len(_filled(row)), len(_filled(above[start]))
        names_only = not _numbers(row) and not any(cell and is_missing(cell) for cell in row.cells)
        set_off = filled >= best and row.line - above[position - 1].line > 1 and position == 1
        # A header that lacks only its first name, as pandas writes it, is no title.
        header_found = best > 1 and (first_data is None or above[start].cells[0] == "")
        if names_only and ((filled > best and not header_found) or (set_off and first_data)):
            start = position
    # A title may also stand over a table that has no header, or whose names are numbers.
    is_title = [usual > 1 and _filled(row) == [0] and not _numbers(row) for row in rows[:-1]]
    return [*is_title, False].index(False, start)


def _starts_with_header(rows: list[Row]) -> bool:
    """Return whether the first row holds column names. Raise a TableError if that is unclear."""
    first, below = rows[0], rows[1:]
    if not (values := _numbers(first)):
        return True
    words = [(i, c) for i, c in enumerate(first.cells) if not readings(c) and not is_missing(c)]
    numeric = {i for row in below[:10] for i, cell in enumerate(row.cells) if readings(cell)}
    if sum(i in numeric for i, _word in words) > 1:  # one such word could be a mistyped number
        return True
    repeated = all(any(row.cells[i : i + 1] == [word] for row in below) for i, word in words)
    counts_up = values == [values[0] + step for step in range(len(values))]
    like_names = values[:3] == [0, 1, 2] or (len(values) > 1 and 1900 <= values[0] <= 2100)
    if repeated and not (counts_up and like_names):
        return False
    message = _(
        "Line {line} could be column names or data: {cells}. Set header_line={line} if it holds "
        "the names, or header_line=0 if there are none."
    )
    raise TableError(message.format(line=first.line, cells=first.cells[:6]))


def _refuse_decimal_commas_in_one_column(rows: list[Row]) -> None:
    """Raise a TableError if the commas could separate either cells or decimals.

    The lines `price`, `1,5`, `2,5` are one column with a header, or two columns under a title.
    """
    texts = [",".join(map(str, row.cells)) for row in rows[1:] if len(row.cells) > 1]
    are_numbers = texts and all(re.fullmatch(r"[-+]?[\d.]+,\d+", text) for text in texts)
    if len(rows[0].cells) == 1 and are_numbers:
        message = _(
            "Under line {line}, {text} could be one number or two. For one column, set "
            'separator=";". For two, put a name for each in the header.'
        )
        raise TableError(message.format(line=rows[0].line, text=repr(texts[0])))


def without_footers(body: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    """Return the rows without the totals and notes at their end, and a note on each of those."""
    least, message = max(len(body) - 20, 1), _("Skipped line {line}, a total or a note.")
    notes = []
    while len(body) > least and _ends_in_a_footer(body):
        notes.append(message.format(line=body.index[-1]))
        body = body[:-1]
    return body, notes


def _ends_in_a_footer(body: pd.DataFrame) -> bool:
    """Return whether the last row is a total or a note, and not data."""
    row = {n: cell for n, value in body.iloc[-1].items() if (cell := as_cell(value)) != ""}
    for n, first in list(row.items())[:1]:
        is_note = len(row) == 1 < body.shape[1] and NOTE.search(str(first))
        if is_note or SUMMARY.fullmatch(str(first)):
            return bool((body[n] == body[n].iloc[-1]).sum() == 1)
    with_numbers = [n for n, cell in row.items() if readings(cell)]
    return bool(with_numbers) and all(_ends_in_its_sum(body[n]) for n in with_numbers)


def _ends_in_its_sum(column: pd.Series) -> bool:
    """Return whether the last value is the sum of those above it.

    It must also be far larger than any of them, or the match could be chance.
    """
    # The last few rows are enough to rule out most columns, so they are tried first.
    for cells in (column.iloc[-5:], column.iloc[-200:], column):
        *above, last = (min(readings(as_cell(cell)).values(), default=0) for cell in cells)
        if last <= 3 * np.abs(above).max():
            return False
    return bool(np.isclose(last, sum(above), rtol=1e-4))
