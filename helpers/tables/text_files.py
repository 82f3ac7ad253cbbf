"""Split a text file into cells. Its first lines show the layout, and pandas reads the rest."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Container, Iterable
from itertools import islice, tee
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from helpers._course.shared.safe_files import GUARD
from helpers.language import _
from helpers.tables import problems
from helpers.tables.layout import SAMPLE_ROWS, Body, Layout, Row
from helpers.tables.numbers import CODE, GAPS, is_missing, quantity, readings
from helpers.tables.problems import TableError

SEPARATORS = "\t;|,，"  # commas come last, because they also turn up inside numbers
SPACES = " "  # stands for any run of spaces and tabs
PLAIN_NUMBER = re.compile(rf"(?!(?:{CODE.pattern})$)[-+]?[0-9]*[.,]?[0-9]+(?:[eE][-+]?[0-9]+)?")
# With this as its decimal separator, pandas leaves 1.200 as text, for us to judge.
NO_DECIMAL = "\1"


class TextFile:
    """A CSV or similar file, with its `separator` and a `sample` of its first filled rows."""

    def __init__(self, path: Path, encoding: str, separator: str | None) -> None:
        if separator is not None and len(separator) != 1:
            raise TableError(_('separator must be one character, such as ";" or "\\t".'))
        try:
            text = path.read_text(encoding).removeprefix("\ufeff")
        except (UnicodeError, LookupError):
            message = _(
                'It is not {encoding} text. Set its encoding, such as encoding="gbk" (Chinese), '
                'encoding="cp1252" (Western) or encoding="utf-16". Or save it again as "CSV UTF-8".'
            )
            raise TableError(message.format(encoding=encoding.upper())) from None
        self.data = (GUARD.sub("", text) if "'" in text else text).encode()
        del text  # it may be large
        is_end = np.frombuffer(self.data, np.uint8)[:-1] == ord("\n")
        problems.LINES.require(int(np.count_nonzero(is_end)) + 1)
        # Line n is data[starts[n - 1] : starts[n]].
        self.starts = np.r_[0, np.flatnonzero(is_end) + 1, len(self.data)]

        ahead, lines = tee(line.decode()[:100_000] for line in io.BytesIO(self.data))
        first = list(islice(filter(str.strip, ahead), SAMPLE_ROWS))
        self.separator = separator or _likeliest_separator(first)
        self.sample: list[Row] = []
        reader, line = _split(lines, self.separator), 1
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    self.sample.append(Row(line, cells))
                    problems.COLUMNS.require(max(n for n, cell in enumerate(cells, 1) if cell))
                line = reader.line_num + 1
                if len(self.sample) == SAMPLE_ROWS:
                    break
        except csv.Error:
            raise _stray_quote(line) from None

    def body(self, layout: Layout, decimal: str | None, as_text: Container[int]) -> Body:
        """Return the rows of data, and the cell count of each line that has too many or too few.

        The rows are indexed by line. Columns of plain numbers are already numeric, unless their
        position is in `as_text`.
        """
        plain = [
            n for n in range(len(layout.names)) if n not in as_text and _is_plain(layout.body, n)
        ]
        width = max(len(layout.names), *(len(row.cells) for row in layout.body))
        start, end = layout.body[0].line, len(self.starts)
        table = self._parse(start, width, plain, None if decimal == self.separator else decimal)
        heights = np.broadcast_to(1, len(table))
        table.index = pd.RangeIndex(start, start + len(table), name=problems.LINE)
        if len(table) < end - start:  # some cells hold line breaks
            heights = 1 + _count_within(table, lambda cell: cell.count("\n"))
            table.index = pd.Index(start + np.cumsum(heights) - heights, name=problems.LINE)

        # pandas pads a short row silently, so we count the cells of rows that may be short.
        odd = _blanks(table[layout.needed - 1]) | (heights > 1)
        is_long = np.zeros(len(table), bool)
        for position in table.columns[len(layout.names) :]:
            is_long |= ~_blanks(table[position])
        odd = np.flatnonzero(odd | is_long)
        lines = table.index[odd].to_numpy()
        edges = self.starts[[lines - 1, lines - 1 + heights[odd]]].tolist()
        texts = [self.data[span].decode() for span in map(slice, *edges)]
        for i in np.flatnonzero(heights[odd] > 1):
            if _swallowed_rows(texts[i], table.iloc[odd[i]], self.separator):
                raise _stray_quote(lines[i])
        counts = 1 + np.fromiter(map(self._separators, texts), int)
        counts -= _count_within(table.iloc[odd], self._separators)
        filler = self.separator + '" \t\n'
        blank = np.array([not text.strip(filler) for text in texts], bool)
        is_uneven = ~blank & ((counts < layout.needed) | is_long[odd])
        uneven = dict(np.c_[lines, counts][is_uneven].tolist())
        return (table.drop(index=lines[blank]) if blank.any() else table), uneven

    def _separators(self, text: str) -> int:
        """Return how many cell separators the text contains."""
        return len(text.split()[1:]) if self.separator == SPACES else text.count(self.separator)

    def _parse(self, start: int, width: int, plain: list[int], decimal: str | None) -> pd.DataFrame:
        """Return the file from line `start` on, with at least `width` columns.

        Only the columns whose positions are in `plain` are parsed as numbers.
        """
        problems.CELLS.require(width * len(self.starts[1:]))
        file, gaps = io.BytesIO(self.data), dict.fromkeys(plain, GAPS)
        file.seek(self.starts[start - 1])
        try:
            with warnings.catch_warnings():
                # A word far down leaves numbers and text in one column, and we can read both.
                warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning)
                return pd.read_csv(  # type: ignore[call-overload]
                    file,
                    sep=r"\s+" if self.separator == SPACES else self.separator,
                    engine="c" if self.separator.isascii() else "python",
                    names=range(width),
                    dtype={n: object for n in range(width) if n not in gaps},
                    decimal=decimal or NO_DECIMAL,
                    na_values=gaps,
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                )
        except pd.errors.ParserError as error:
            if "fields in line" in str(error):
                return self._parse(start, width + max(2, width // 2), plain, decimal)
            unclosed = self.data.replace(b'""', b"  ").rfind(b'"')
            raise _stray_quote(int(np.searchsorted(self.starts, unclosed, "right"))) from None


def _stray_quote(line: int) -> TableError:
    message = _("Line {line} has a quotation mark that swallows the lines after it. Delete it.")
    return TableError(message.format(line=line))


def _blanks(column: pd.Series) -> np.ndarray:
    """Return a mask of the cells that are empty or NaN."""
    cells = column.to_numpy()
    return (cells != cells) | (cells == "") if cells.dtype == object else np.isnan(cells)


def _count_within(table: pd.DataFrame, count: Any) -> np.ndarray:
    """Return, for each row, the sum of `count(cell)` over its text cells."""
    texts = (column.tolist() for _name, column in table.items() if column.dtype.kind == "O")
    counts = ([count(cell) if type(cell) is str else 0 for cell in cells] for cells in texts)
    return sum(map(np.array, counts), np.zeros(len(table), int)).astype(int)


def _split(lines: Iterable[str], separator: str) -> Any:
    """Return a csv.reader that splits the lines into cells."""
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _likeliest_separator(lines: list[str]) -> str:
    """Return the separator that splits the most lines into the same number of cells."""
    rows = {s: [next(_split([line], s)) for line in lines] for s in SEPARATORS + SPACES}

    def agreeing(separator: str) -> int:
        widths = Counter(len(row) for row in rows[separator] if len(row) > 1)
        return max(widths.values(), default=0)

    def is_several_numbers(cell: str) -> bool:
        return len(cell.split()) > 1 and all(readings(word) for word in cell.split())

    best = max(SEPARATORS, key=agreeing) if any(map(agreeing, SEPARATORS)) else ","
    # Spaces stand inside many cells, so they win only if they split numbers that `best` does not.
    crowded = sum(any(map(is_several_numbers, row)) for row in rows[best])
    nothing_else = agreeing(best) == 0 and (agreeing(SPACES) == len(lines) or crowded)
    nothing_else = nothing_else and not any(quantity(line.strip()).unit for line in lines)
    if agreeing(SPACES) >= max(agreeing(best), 2) and (2 * crowded >= len(lines) or nothing_else):
        return SPACES
    return best


def _swallowed_rows(text: str, cells: pd.Series, separator: str) -> bool:
    """Return whether a stray quotation mark has joined several rows into this one.

    The sign is that several of its lines have numbers in the row's numeric columns.
    """
    places = [n for n, cell in enumerate(cells) if readings(str(cell).strip())]
    rows = [line.split(separator) for line in text.splitlines()]
    whole = [row for row in rows if len(row) >= max(len(cells), 2)]
    return sum(all(readings(row[place].strip('" ')) for place in places) for row in whole) > 1


def _is_plain(rows: list[Row], position: int) -> bool:
    """Return whether this column holds only gaps and numbers that pandas can parse by itself."""
    cells = [str(row.cells[position]) for row in rows if position < len(row.cells)]
    numbers = list(filter(PLAIN_NUMBER.fullmatch, cells))
    return bool(numbers) and all(map(is_missing, set(cells) - set(numbers)))
