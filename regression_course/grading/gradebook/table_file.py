"""Read a table as a gradebook exports it, or as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

MAX_BYTES = 20_000_000
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # Blackboard's .xls is only text


@dataclass
class Table:
    """A header and rows of text. Columns are found by name, ignoring case and punctuation."""

    header: list[str]
    rows: list[list[str]]

    def find(self, *names: str) -> int | None:
        """Return the index of the first of these columns that the table has, or None."""
        header = list(map(plain, self.header))
        return next((header.index(name) for name in map(plain, names) if name in header), None)

    def has(self, *names: str) -> bool:
        return all(self.find(name) is not None for name in names)

    def column(self, *names: str) -> int:
        """Return the index of the first of these columns that exists, or raise ValueError."""
        if (found := self.find(*names)) is None:
            raise ValueError(f"It has no column called {names[0]!r}. Export it again.")
        return found

    def cell(self, row: list[str], *names: str) -> str:
        """Return the row's cell in the first of these columns that the table has, or ""."""
        return "" if (found := self.find(*names)) is None else row[found]


def plain(heading: str) -> str:
    """Return a heading in lower case and without punctuation."""
    return " ".join(re.findall(r"[^\W_]+", heading.casefold()))


@contextmanager
def errors_in(path: Path) -> Iterator[None]:
    """Put the path in front of the message of any ValueError or CSV error."""
    try:
        yield
    except (ValueError, csv.Error) as error:
        raise ValueError(f"{path}: {error}") from None


def possible_tables(path: Path, encoding: str, remedy: str = "") -> Iterator[Table]:
    """Yield each way to read a file: each separator, with each early row as header.

    The caller picks the table whose headings it knows. A row keeps any cells that it has beyond the
    header's.
    """
    if not path.is_file() or path.stat().st_size > MAX_BYTES:
        raise ValueError(f"There is no such file, or it is over {MAX_BYTES // 10**6} MB.")
    try:
        grids = list(_grids(path.read_bytes(), encoding))
    except (UnicodeError, LookupError, CalamineError):
        raise ValueError(
            f'It is neither {encoding} text nor a workbook. Save it as "CSV UTF-8"{remedy}.'
        ) from None
    for cells in grids:
        rows = [row for raw in cells if any(row := [cell.strip() for cell in raw])]
        for start, header in enumerate(rows[:10]):
            while not header[-1]:
                header = header[:-1]
            yield Table(
                header, [row + [""] * (len(header) - len(row)) for row in rows[start + 1 :]]
            )


def _grids(content: bytes, encoding: str) -> Iterator[list[list[str]]]:
    """Yield the cells of a workbook's first sheet, or of a text split at each separator."""
    if content.startswith(WORKBOOK_STARTS):
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
        yield [[f"{c:.15g}" if type(c) is float else str(c) for c in row] for row in sheet]
        return
    text = content.decode(encoding).removeprefix("\ufeff")
    for separator in ",;\t":
        yield list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
