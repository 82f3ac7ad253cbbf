"""The cells of one sheet of an xlsx workbook."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import openpyxl

from helpers.tables.limits import MAX_BYTES, require_at_most


def read_sheet(path: Path, name: str | None) -> Iterator[list[str | float]]:
    """Every row from the first, with numbers as numbers and all else as text."""
    try:
        with zipfile.ZipFile(path) as archive:
            size = sum(member.file_size for member in archive.infolist())
        require_at_most(MAX_BYTES, size, "bytes in the unpacked workbook", "Save it as CSV.")
        with ExitStack() as stack, warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it would lose on saving. We only read.
            warnings.filterwarnings("ignore", ".*(default style|extension is not supported)")
            as_written, as_calculated = (
                stack.enter_context(closing(openpyxl.load_workbook(path, True, data_only=results)))
                for results in (False, True)
            )
            title = _chosen_title(as_written, name)
            results = enumerate(_rows(as_calculated[title]))  # read only as far as a formula
            for line, row in enumerate(_rows(as_written[title])):
                if any(cell.data_type == "f" for cell in row):
                    calculated = next(cells for at, cells in results if at == line)
                    _require_calculated(row, calculated)
                    row = calculated
                yield [_value(cell.value) for cell in row]
    except (zipfile.BadZipFile, KeyError, SyntaxError, OSError):
        raise ValueError(
            f"{path.name} is damaged, locked with a password, or not really a workbook. "
            'Open it in a spreadsheet and save it again as .xlsx or "CSV UTF-8".'
        ) from None


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs record a wrong size, which would hide rows
    return sheet.iter_rows()


def _value(value: Any) -> str | float:
    return value if type(value) in (int, float) else "" if value is None else str(value).strip()


def _require_calculated(formulas: Any, results: Any) -> None:
    for formula, result in zip(formulas, results, strict=True):
        if formula.data_type == "f" and result.value is None and result.data_type == "n":
            raise ValueError(
                f"Cell {formula.coordinate} has a formula that has never been calculated. "
                "Open the workbook in a spreadsheet and save it again."
            )


def _chosen_title(book: Any, name: str | None) -> str:
    sheets = book.worksheets
    if name is None:
        filled = [s for s in sheets if any(c.value is not None for row in _rows(s) for c in row)]
        sheets = filled or sheets[:1]
    titles: list[str] = [sheet.title for sheet in sheets]
    wanted = [t for t in titles if name is None or t.strip().casefold() == str(name).casefold()]
    if len(wanted) != 1:
        raise ValueError(f"The workbook has the sheets {titles}. Choose one: sheet={titles[0]!r}.")
    return wanted[0]
