"""The cells of a text file. pandas reads them; we go line by line only if something is odd."""

import csv
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import compress, islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from helpers.language import _, ngettext
from helpers.tables import problems
from helpers.tables.layout import SAMPLE_ROWS, Layout, Row
from helpers.tables.numbers import CODE, MISSING, Marks, is_missing, quantity, readings
from helpers.tables.problems import TableError, require_at_most

SEPARATORS = "\t;|,，"  # commas come last, because they also turn up inside numbers
SPACES = " "  # stands for any run of spaces and tabs
GAPS = ["NaN", *(spell(gap) for gap in MISSING for spell in (str.lower, str.upper, str.title))]
PLAIN_NUMBER = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+(?:[eE][-+]?[0-9]+)?")


class TextFile:
    def __init__(self, path: Path, encoding: str, separator: str | None) -> None:
        if separator is not None and len(separator) != 1:
            raise TableError(_('separator must be one character, such as ";" or "\\t".'))
        self.path, self.encoding = path, encoding
        with self._lines() as file:
            lines = [line[:100_000] for line in islice(filter(str.strip, file), SAMPLE_ROWS)]
        self.separator = separator or _likeliest_separator(lines)
        with self._lines() as file:
            self.line_count = _count_lines(file)
        require_at_most(problems.MAX_LINES, self.line_count, problems.TOO_MANY_LINES)
        self.sample: list[Row] = []
        with self._lines() as file:
            for line, cells in self._records(file, 1):
                if any(cells := [cell.strip() for cell in cells]):
                    self.sample.append(Row(line, list(cells)))
                    width = max(place for place, cell in enumerate(cells, 1) if cell)
                    require_at_most(problems.MAX_COLUMNS, width, problems.TOO_MANY_COLUMNS)
                if len(self.sample) == SAMPLE_ROWS:
                    break

    def body(self, layout: Layout, marks: Marks, as_text: set[int] | None) -> pd.DataFrame:
        """The rows under the header, by line. Columns of plain numbers come back as numbers.

        `as_text` lists the columns that must not, and None means all.
        """
        start, rows = layout.body[0].line, [row.cells for row in layout.body]
        width = max(layout.needed, *map(len, rows))
        require_at_most(
            problems.MAX_CELLS, layout.needed * self.line_count, problems.TOO_MANY_CELLS
        )
        plain = set() if as_text is None else _plain_columns(rows, width) - as_text
        mark = marks.stated or marks.seen
        try:
            table = self._parse(start, width, plain, mark)
        except pd.errors.ParserError:
            width = max(width, self._inspect_all(layout)[1])
            require_at_most(problems.MAX_CELLS, width * self.line_count, problems.TOO_MANY_CELLS)
            try:
                table = self._parse(start, width, plain, mark)
            except pd.errors.ParserError:
                raise TableError(
                    _("A quotation mark near the end is never closed. Delete it.")
                ) from None
        if doubtful := [column for column in sorted(plain) if not _is_settled(table[column], mark)]:
            table[doubtful] = self._parse(start, width, set(), mark, usecols=doubtful)

        if start - 1 + len(table) == self.line_count:
            # Each line is a row. pandas pads a short one without a word, so look at those.
            odd = _blanks(table[layout.needed - 1])
            for beyond in range(layout.room, width):
                odd = odd | ~_blanks(table[beyond])
            lines = np.arange(start, start + len(table))
            if odd.any():
                with self._lines(start) as file:
                    rows = _split(compress(file, odd.tobytes()), self.separator)
                    records = zip(lines[odd].tolist(), rows, strict=True)
                    lines[odd] = self._inspect(records, layout)[0]
        else:
            lines = np.array(self._inspect_all(layout)[0])
        table.index = pd.Index(lines, copy=False)
        filled = int(np.count_nonzero(lines))
        return table[:filled] if lines[:filled].all() else table[lines > 0]  # a slice is no copy

    def _parse(self, start: int, width: int, plain: set[int], mark: str | None, **more: Any) -> Any:
        gaps: Any = dict.fromkeys(plain, GAPS)
        # Not skiprows, which loses a row after a blank line if lines end in a bare return.
        with self._lines(start) as file, warnings.catch_warnings():
            # A column with a word far down is read again as text, so the mixture does no harm.
            warnings.filterwarnings("ignore", category=pd.errors.DtypeWarning)
            return pd.read_csv(
                file,
                sep=r"\s+" if self.separator == SPACES else self.separator,
                engine="c" if self.separator.isascii() else "python",
                names=range(width),
                dtype=dict.fromkeys(set(range(width)) - plain, object),
                decimal=mark or ".",
                na_values=gaps,
                keep_default_na=False,
                skip_blank_lines=False,
                skipinitialspace=True,
                **more,
            )

    def _inspect_all(self, layout: Layout) -> tuple[list[int], int]:
        with self._lines(layout.body[0].line) as file:
            return self._inspect(self._records(file, layout.body[0].line), layout)

    def _inspect(
        self, records: Iterable[tuple[int, list[str]]], layout: Layout
    ) -> tuple[list[int], int]:
        """Each record's line, or 0 if it is blank; and the greatest width.

        A cell too many or too few would shift values into the wrong column.
        """
        lines, widest, faults = [], 0, []
        for line, cells in records:
            is_blank = not any(map(str.strip, cells))
            lines.append(0 if is_blank else line)
            if len(cells) != layout.needed:
                widest = max(widest, len(cells))
                if not is_blank and (
                    len(cells) < layout.needed or "".join(cells[layout.room :]).strip()
                ):
                    faults.append(self._uneven(line, cells, layout.needed))
                    if len(faults) == 10:
                        break
        if faults:
            raise TableError(*faults)
        return lines, widest

    def _uneven(self, line: int, cells: list[str], needed: int) -> str:
        message = ngettext(
            "Line {line} has {count} cell, and the table has {needed} columns: {cells}. Delete it "
            "if it is a note. Otherwise give it one cell for each column.",
            "Line {line} has {count} cells, and the table has {needed} columns: {cells}. Delete it "
            "if it is a note. Otherwise give it one cell for each column, with quotes around any "
            "cell that holds a {separator}.",
            len(cells),
        )
        shown = [cell[:30] for cell in cells[:8]]
        return message.format(
            line=line, count=len(cells), needed=needed, cells=shown, separator=repr(self.separator)
        )

    def _records(self, file: Iterable[str], start: int) -> Iterator[tuple[int, list[str]]]:
        reader, done = _split(file, self.separator), 0
        try:
            for cells in reader:
                if reader.line_num > done + 1 and _swallowed_rows(cells, self.separator):
                    raise csv.Error
                yield start + done, cells
                done = reader.line_num
        except csv.Error:
            message = _(
                "Line {line} has a quotation mark that swallows everything up to line {end}. "
                "Delete that mark."
            )
            end = start + reader.line_num - 1
            raise TableError(message.format(line=start + done, end=end)) from None

    @contextmanager
    def _lines(self, start: int = 1) -> Iterator[IO[str]]:
        try:
            with self.path.open(encoding=self.encoding) as file:
                if file.read(1) != "\ufeff":
                    file.seek(0)
                for _line in range(start - 1):
                    file.readline()
                yield file
        except UnicodeError:
            message = _(
                'It is not {encoding} text. Set its encoding, such as encoding="gbk" (Chinese), '
                'encoding="cp1252" (Western) or encoding="utf-16". Or save it again as "CSV UTF-8".'
            )
            raise TableError(message.format(encoding=self.encoding.upper())) from None


def _count_lines(file: IO[str]) -> int:
    count, last = 0, "\n"
    while block := file.read(2**18):
        codes = np.frombuffer(block.encode("latin-1", "replace"), np.uint8)  # faster than .count
        count, last = count + int(np.count_nonzero(codes == ord("\n"))), block[-1]
    return count if last == "\n" else count + 1


def _blanks(column: pd.Series) -> np.ndarray:
    cells = column.to_numpy()
    return pd.isna(cells) | (cells == "") if cells.dtype == object else pd.isna(cells)


def _split(lines: Iterable[str], separator: str) -> Any:
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _likeliest_separator(lines: list[str]) -> str:
    """The one that cuts the most lines into the same number of cells."""
    rows = {s: [next(_split([line], s)) for line in lines] for s in SEPARATORS + SPACES}

    def agreeing(separator: str) -> int:
        widths = Counter(len(row) for row in rows[separator] if len(row) > 1)
        return max(widths.values(), default=0)

    def is_several_numbers(cell: str) -> bool:
        return len(cell.split()) > 1 and all(readings(word) for word in cell.split())

    best = max(SEPARATORS, key=agreeing) if any(map(agreeing, SEPARATORS)) else ","
    # Spaces stand inside many cells, so they must also part what the best one leaves together.
    crowded = sum(any(map(is_several_numbers, row)) for row in rows[best])
    nothing_else = agreeing(best) == 0 and (agreeing(SPACES) == len(lines) or crowded)
    nothing_else = nothing_else and not any(quantity(line.strip()).unit for line in lines)
    if agreeing(SPACES) >= max(agreeing(best), 2) and (2 * crowded >= len(lines) or nothing_else):
        return SPACES
    return best


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a record of several lines is really several rows: each has its numbers in place."""
    places = [position for position, cell in enumerate(cells) if readings(cell.strip())]
    rows = [line.split(separator) for line in separator.join(cells).splitlines()]
    whole = [row for row in rows if len(row) >= max(len(cells), 2)]
    return sum(all(readings(row[place].strip('" ')) for place in places) for row in whole) > 1


def _plain_columns(rows: list[list[Any]], width: int) -> set[int]:
    def is_plain(column: int) -> bool:
        cells = [row[column] for row in rows if column < len(row) and not is_missing(row[column])]
        return bool(cells) and all(
            PLAIN_NUMBER.fullmatch(c) and not CODE.fullmatch(c) for c in cells
        )

    return set(filter(is_plain, range(width)))


def _is_settled(column: pd.Series, mark: str | None) -> bool:
    """Whether pandas' numbers can be trusted. With no known mark, 1.200 could be 1200."""
    if column.dtype.kind == "f":
        return mark is not None and not np.isinf(column).any()
    return column.dtype.kind == "i"
