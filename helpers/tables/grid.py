"""From a file to rows of cells, each with its line number. Nothing is interpreted yet."""

import csv
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, starmap
from pathlib import Path
from typing import NamedTuple

from helpers.tables.limits import MAX_BYTES, MAX_FILE_COLUMNS, require_at_most
from helpers.tables.workbooks import read_sheet

Cell = str | float  # only a workbook has cells that are numbers already
SEPARATORS = "\t;|,"  # commas come last, because they also turn up inside numbers
SAMPLE_ROWS = 200


class Row(NamedTuple):
    line: int
    cells: list[Cell]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]  # without the blank ones
    separator: str | None  # None for a workbook


def read_grid(path: Path, encoding: str, separator: str | None, sheet: str | None) -> Grid:
    if not path.is_file():
        raise ValueError(
            f"There is no file {str(path)!r}. Check its spelling, and upload it to the folder "
            "that the notebook is in."
        )
    require_at_most(MAX_BYTES, path.stat().st_size, "bytes in the file", "Use a sample of it.")
    if path.suffix.lower() in (".xls", ".xlsb", ".ods", ".numbers"):
        raise ValueError(f'{path.suffix} files cannot be read. Save it as .xlsx or "CSV UTF-8".')
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        return Grid(_filled_rows(starmap(Row, enumerate(read_sheet(path, sheet), 1))), None)

    lines = _text_lines(path, encoding)
    if separator is None:
        separator = _likeliest_separator(lines)
    elif len(separator) != 1:
        raise ValueError(f'separator must be one character, such as ";", not {separator!r}.')
    return Grid(_filled_rows(_split_lines(lines, separator)), separator)


def _text_lines(path: Path, encoding: str) -> list[str]:
    try:
        with path.open(encoding=encoding, newline="") as file:
            lines = [file.readline().removeprefix("\ufeff"), *file]
    except LookupError:
        raise ValueError(f'There is no encoding {encoding!r}. Try "gbk" or "cp1252".') from None
    except UnicodeError:
        raise ValueError(
            f'{path.name} is not {encoding.upper()} text. Save it again as "CSV UTF-8", or pass '
            'its encoding, such as encoding="gbk" (Chinese), "cp1252" (Western) or "utf-16".'
        ) from None
    return lines


def _likeliest_separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    sample = [line[:100_000] for line in islice(filter(str.strip, lines), SAMPLE_ROWS)]

    def agreeing_lines(separator: str) -> int:
        rows = (next(csv.reader([s], delimiter=separator, skipinitialspace=True)) for s in sample)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    best = max(SEPARATORS, key=agreeing_lines)
    return best if agreeing_lines(best) else ","


def _split_lines(lines: list[str], separator: str) -> Iterator[Row]:
    # Spaces after a closing quote are harmless, so the reader is not strict. A quote that never
    # closes would swallow the following lines, which we catch below.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and "".join(lines[line - 1 : reader.line_num]).count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            # Interning stores each repeated value once.
            yield Row(line, [sys.intern(cell.strip()) for cell in cells])
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"Line {line} cannot be read: {error}. Check its quotes.") from None


def _filled_rows(rows: Iterable[Row]) -> list[Row]:
    kept = []
    for row in rows:
        if row.cells.count("") < len(row.cells):
            if len(row.cells) > MAX_FILE_COLUMNS:
                width = max(i for i, cell in enumerate(row.cells, 1) if cell != "")
                require_at_most(
                    MAX_FILE_COLUMNS, width, f"columns in line {row.line}", "Drop some."
                )
                del row.cells[width:]
            kept.append(row)
    return kept
