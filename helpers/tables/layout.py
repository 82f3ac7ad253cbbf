"""Find the header among a file's rows, and cut the rows below it into named columns."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest

from helpers.tables.grid import SAMPLE_ROWS, Cell, Grid, Row
from helpers.tables.limits import MAX_CELLS, require_at_most
from helpers.tables.numbers import is_missing, readings

SUMMARY_LABELS = {
    "total",
    "totals",
    "grand total",
    "sum",
    "mean",
    "average",
    "合计",
    "总计",
    "平均",
}


@dataclass(frozen=True)
class Layout:
    columns: dict[str, tuple[Cell, ...]]
    lines: list[int]  # where each row stands in the file
    notes: list[str]


def lay_out(grid: Grid, header_line: int | None) -> Layout:
    if not grid.rows:
        raise ValueError("The file is empty. Check that you saved the right sheet.")
    if header_line is None:
        _refuse_decimal_commas_in_one_column(grid)
        start = _count_title_rows(grid.rows[:SAMPLE_ROWS])
        has_header = _starts_with_header(grid.rows[start : start + SAMPLE_ROWS])
    else:
        start, has_header = _position_of_line(grid.rows, header_line), header_line != 0
    header = grid.rows[start].cells if has_header else []
    body = grid.rows[start + has_header :]
    if not body:
        raise ValueError("The file has a header but no rows under it. Check what you saved.")
    if grid.separator:
        _require_even_rows(grid.rows[start], body, grid.separator)
    _refuse_summary_row(body)

    notes = [f"Skipped line {row.line}, above the table." for row in grid.rows[:start]]
    if not has_header:
        notes.append("There is no header, so the columns are named by their positions.")
    width = max(len(row.cells) for row in body)
    require_at_most(MAX_CELLS, width * len(body), "cells", "Use a sample of the rows.")
    columns: dict[str, tuple[Cell, ...]] = {}
    by_column = zip_longest(*(row.cells for row in body), fillvalue="")
    for number, (title, cells) in enumerate(zip_longest(header, by_column), 1):
        name = " ".join(str("" if title is None else title).split())
        cells = cells or ("",) * len(body)
        if name in columns:
            raise ValueError(
                f"Line {grid.rows[start].line} has two columns called {name!r}. Rename one."
            )
        if name or cells.count("") < len(cells):
            columns[name or _unused(f"column {number}", header)] = cells
    return Layout(columns, [row.line for row in body], notes)


def _unused(name: str, header: list[Cell]) -> str:
    return _unused(name + " (unnamed)", header) if name in header else name


def _position_of_line(rows: list[Row], line: int) -> int:
    if line == 0:
        return 0
    for position, row in enumerate(rows):
        if row.line == line:
            return position
    raise ValueError(f"header_line={line!r} is not a filled line. Lines count from 1.")


def _filled(row: Row) -> list[int]:
    return [index for index, cell in enumerate(row.cells) if cell != ""]


def _number_count(row: Row) -> int:
    return sum(bool(readings(cell)) for cell in row.cells)


def _count_title_rows(rows: list[Row]) -> int:
    """A title is narrower than the header under it, or is set off from it by a blank line."""
    usual = Counter(len(_filled(row)) for row in reversed(rows)).most_common(1)[0][0]
    full_rows = (
        i for i, row in enumerate(rows) if len(_filled(row)) >= usual and _number_count(row)
    )
    first_data = next(full_rows, None)
    above = rows[:first_data]
    start = 0
    for position, row in enumerate(above[1:], 1):
        filled, best = len(_filled(row)), len(_filled(above[start]))
        names_only = not any(readings(cell) or (cell and is_missing(cell)) for cell in row.cells)
        set_off = filled >= best and row.line - above[position - 1].line > 1 and position == 1
        # A header that lacks only its first name, as pandas writes it, is no title.
        header_found = best > 1 and (first_data is None or above[start].cells[0] == "")
        if names_only and ((filled > best and not header_found) or (set_off and first_data)):
            start = position
    # A title may also stand over a table that has no header, or whose names are numbers.
    while usual > 1 and _filled(rows[start]) == [0] and not _number_count(rows[start]):
        start += 1
    return start


def _starts_with_header(rows: list[Row]) -> bool:
    first, below = rows[0], rows[1:]
    if not _number_count(first):
        return True
    words = [(i, c) for i, c in enumerate(first.cells) if not readings(c) and not is_missing(c)]
    repeated = all(any(row.cells[i : i + 1] == [word] for row in below) for i, word in words)
    values = [next(iter(readings(cell).values())) for cell in first.cells if readings(cell)]
    counts_up = values == [values[0] + step for step in range(len(values))]
    like_names = counts_up and (
        (len(values) > 2 and values[0] == 0) or (len(values) > 1 and 1900 <= values[0] <= 2100)
    )
    if repeated and not like_names:
        return False
    raise ValueError(
        f"Line {first.line} could be column names or data: {first.cells[:6]}. "
        f"Pass header_line={first.line} if it holds the names, or header_line=0 if there are none."
    )


def _refuse_decimal_commas_in_one_column(grid: Grid) -> None:
    """`price`, `1,5`, `2,5` is one column with a header, or two columns under a title."""
    rows = grid.rows[:SAMPLE_ROWS]
    if grid.separator == "," and len(rows[0].cells) == 1:
        texts = [",".join(map(str, row.cells)) for row in rows[1:]]
        split = [text for text in texts if "," in text]
        if split and all(re.fullmatch(r"[-+]?[\d.]+,\d+", text) for text in split):
            raise ValueError(
                f"Under line {rows[0].line}, {split[0]!r} could be one number or two. For one "
                'column, pass separator=";". For two, put a name for each in the header.'
            )


def _require_even_rows(first: Row, body: list[Row], separator: str) -> None:
    """In a text file, a cell too many or too few shifts values into the wrong column."""
    needed = _filled(first)[-1] + 1
    usual = Counter(len(row.cells) for row in body).most_common(1)[0][0]
    room = min(len(first.cells), max(usual, needed))
    for line, cells in body:
        if len(cells) < needed or any(cells[room:]):
            raise ValueError(
                f"Line {line} has {len(cells)} cell(s), but line {first.line} has {needed}: "
                f"{cells[:8]}. Delete it if it is a note; otherwise give it one cell for each "
                f"column, with quotes around any cell that holds a {separator!r}."
            )


def _refuse_summary_row(body: list[Row]) -> None:
    last = body[-1]
    label = last.cells[column := _filled(last)[0]]
    is_summary = str(label).casefold().rstrip(":：") in SUMMARY_LABELS
    if is_summary and not any(row.cells[column : column + 1] == [label] for row in body[:-1]):
        raise ValueError(
            f"Line {last.line} starts with {label!r}, so it seems to sum up the rows above. "
            "Delete it, or rename it if it is a row like the others."
        )
