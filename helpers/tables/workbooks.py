"""Read the cells of one sheet of an Excel workbook."""

import re
import zipfile
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
import python_calamine as calamine

from helpers.language import _
from helpers.tables import problems
from helpers.tables.columns import folded
from helpers.tables.layout import SAMPLE_ROWS, Body, Layout, Row
from helpers.tables.numbers import Cell, as_cell
from helpers.tables.problems import TableError

FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*(?<!/)><(?!/)')
# A formula with no value after it. One that gave empty text is marked t="str".
UNCALCULATED = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)


class Worksheet:
    """One sheet of a workbook. It offers `separator`, `sample` and `body`, as TextFile does."""

    separator = None

    def __init__(self, path: Path, name: str | None) -> None:
        try:
            uncalculated = _inspect_xlsx(path) if zipfile.is_zipfile(path) else {}
            with path.open("rb") as file:
                book = calamine.load_workbook(file)
            sheet = _chosen_sheet(book, name)
        except (calamine.CalamineError, zipfile.BadZipFile, KeyError, ElementTree.ParseError):
            message = _(
                "It is damaged, locked with a password, or not really a workbook. Open it in "
                'a spreadsheet, and save it again as .xlsx or "CSV UTF-8".'
            )
            raise TableError(message) from None
        if cell := uncalculated.get(sheet.name):
            message = _("The formula in {cell} has never been calculated. Open and save the file.")
            raise TableError(message.format(cell=cell))
        rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        for (top, left), (bottom, _right) in sheet.merged_cell_ranges or []:
            if top < len(rows) and left < len(rows[top]):
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
        filled = (Row(n, [*map(_cell, r)]) for n, r in enumerate(rows, 1) if r.count("") < len(r))
        self.rows = [row for row in filled if row.cells.count("") < len(row.cells)]
        self.sample = self.rows[:SAMPLE_ROWS]

    def body(self, layout: Layout, decimal: str | None, as_text: Container[int]) -> Body:
        """Return the rows of data, indexed by line. No row of a sheet has the wrong length."""
        rows = [row for row in self.rows if row.line >= layout.body[0].line]
        lines = pd.Index([row.line for row in rows], name=problems.LINE)
        return pd.DataFrame([row.cells for row in rows], lines, dtype=object), {}


def _cell(value: Any) -> Cell:
    return value.value if isinstance(value, calamine.CellError) else as_cell(value)


def _inspect_xlsx(path: Path) -> dict[str, str]:
    """Check the size limits, and return each sheet's first cell with an uncalculated formula.

    This reads the XML directly, so that a huge file is refused before its cells are built.
    """
    uncalculated = {}
    with zipfile.ZipFile(path) as archive:
        size = sum(part.file_size for part in archive.infolist() if ".xml" in part.filename)
        problems.UNPACKED.require(size)
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.get("Id"): link.attrib["Target"].removeprefix("/xl/") for link in links}
        workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
        for sheet in workbook.iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
            xml = archive.read(f"xl/{targets[link]}")
            if cells := FILLED_CELL.findall(xml):
                width = max(map(_column_number, {letters for letters, _row in cells}))
                problems.COLUMNS.require(width)
                problems.WORKBOOK_CELLS.require(width * max(int(row) for _letters, row in cells))
            if b"<f" in xml and (found := UNCALCULATED.search(xml)):
                uncalculated[sheet.attrib["name"]] = found[1].decode()
    return uncalculated


def _column_number(letters: bytes) -> int:
    """Return the number of a spreadsheet column: 1 for A, 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(letters[::-1]))


def _chosen_sheet(book: calamine.CalamineWorkbook, name: str | None) -> calamine.CalamineSheet:
    """Return the sheet with this name or, if no name is given, the only visible one with cells."""
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    load = partial(book.get_sheet_by_name, load_merged_cells=True)
    if name is not None:
        alike = [s.name for s in sheets if folded(s.name) == folded(name)]
        if name in alike or len(alike) == 1:
            return load(name if name in alike else alike[0])
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    filled = [sheet for sheet in map(load, visible) if sheet.end]
    if not filled:
        raise TableError(_("It is empty. Check that you saved the right file."))
    if name is None and len(filled) == 1:
        return filled[0]
    message = _("It has the sheets {names}. Choose one, as in sheet={first}.")
    raise TableError(message.format(names=[s.name for s in filled], first=repr(filled[0].name)))
