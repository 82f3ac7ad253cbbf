"""`read_table`: read a file into a DataFrame, or say where the file needs correcting."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.data_files import DATA_FOLDER
from helpers.language import _
from helpers.tables.cells import Cells, holds_numbers, holds_word, without_gap_words
from helpers.tables.columns import match_names
from helpers.tables.file_info import FileInfo, LineNumbers
from helpers.tables.layout import Layout, find_layout, without_footers
from helpers.tables.numbers import DECIMALS, as_cell, quantity
from helpers.tables.problems import BYTES, Problems, TableError, about, has_no_effect
from helpers.tables.text_files import TextFile

# In "data\new.csv", Python has already made a line break of the \n.
SLASHES = {7 + n: f"/{letter}" for n, letter in enumerate("abtnvfr")} | {ord("\\"): "/"}


def read_table(
    path: str | os.PathLike[str],
    *,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
    names: Sequence[str] = (),
    sheet: str | None = None,
    text_columns: Sequence[str] = (),
    gaps: Sequence[str] = (),
    unreadable_as_gaps: bool = False,
    day_first: bool | None = None,
    as_typed: bool = False,
) -> pd.DataFrame:
    r"""Read a CSV, TSV, xlsx or xls file into a DataFrame.

    The separators and the header are worked out from the file. If the file could be read in more
    than one way, the error message names the option to set.

    Parameters
    ----------
    path : str or path
        The file to read.
    encoding : str, default "utf-8"
        The encoding of a text file, such as "gbk" or "cp1252".
    separator : str, optional
        The character between cells, such as ";".
    decimal : {".", ","}, optional
        The decimal separator.
    header_line : int, optional
        The line that holds the column names, counted from 1. Use 0 if there is no such line.
    names : list of str, optional
        A name for each column, in place of the names in the file.
    sheet : str, optional
        The sheet to read, if a workbook has several.
    text_columns : list of str, optional
        Columns to keep as text, even if they look like numbers.
    gaps : list of str, optional
        Words that stand for a missing value, such as "unknown".
    unreadable_as_gaps : bool, default False
        Treat unreadable cells among numbers or dates as missing, however many there are.
    day_first : bool, optional
        Whether `prepare` should read 03/04/2025 as 3 April (True) or as March 4 (False).
    as_typed : bool, default False
        Leave every cell as text, and keep every row, even one that looks like a total. Use this
        for new rows: `encode` then reads them as the training rows were read, and they can be
        saved again unchanged.

    Returns
    -------
    DataFrame
        The table. Its `.attrs["notes"]` lists whatever was skipped or assumed.

    Examples
    --------
    >>> from pathlib import Path
    >>> from helpers import read_table
    >>> _ = Path("example_rents.csv").write_text("area;rent\n52,5 m2;900\n38 m2;650\n")
    >>> table = read_table("example_rents.csv")
    >>> table
       area  rent
    0  52.5   900
    1  38.0   650
    >>> table.attrs["notes"]
    ["The numbers of 'area' are in m2."]
    """
    file = _find(path)
    with about(file.name):
        if file.suffix.lower() in (".xlsb", ".ods", ".numbers"):
            raise TableError(_("This kind of file cannot be read. Save it as .xlsx or CSV."))
        if decimal not in (None, *DECIMALS):
            raise TableError(_('decimal must be "." or ",".'))
        BYTES.require(file.stat().st_size)
        if file.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
            from helpers.tables.workbooks import Worksheet  # a CSV file needs none of its library

            source: Worksheet | TextFile = Worksheet(file, sheet)
        else:
            source = TextFile(file, encoding, separator)
        layout = find_layout(source.sample, header_line, source.separator, names)
        text_columns = match_names(layout.names, text_columns)
        gaps = [gaps] if isinstance(gaps, str) else list(gaps)

        usual = decimal or _decimal_of_file(layout, source.separator)
        as_text = [n for n, name in enumerate(layout.names) if as_typed or name in text_columns]
        body, cell_counts = source.body(layout, usual, as_text)
        body, footer_notes = (body, []) if as_typed else without_footers(body)
        if uneven := [row for row in cell_counts.items() if row[0] <= body.index[-1]][:10]:
            message = _(
                "Line {line} has {count} cells for {needed} columns. Delete it if it is a note. "
                "Otherwise give each column one name and one cell, in quotes if need be."
            )
            faults = (message.format(line=n, count=c, needed=layout.needed) for n, c in uneven)
            raise TableError(*faults)
        ignored = _without_effect(source.separator, encoding, separator, sheet)
        if not as_typed:
            ignored += [f"gaps=[{word!r}]" for word in gaps if not holds_word(body, word)]
            body = without_gap_words(body, gaps)
        options = file.name, source.separator, decimal, day_first, unreadable_as_gaps
        info = FileInfo(*options, bool(layout.header), gaps, text_columns, row_count=len(body))
        table, info = _typed(body, layout, info, usual, as_text)
    skipped = LineNumbers(pd.Index(range(1, body.index[-1])).difference(body.index))
    notes = [*layout.notes, *footer_notes, *info.notes, *map(has_no_effect, ignored)]
    table.attrs |= info._replace(notes=notes, skipped_lines=skipped)._asdict()
    return table


def _without_effect(
    found_separator: str | None, encoding: str, separator: str | None, sheet: str | None
) -> list[str]:
    """Return the options that were set for the other kind of file: a workbook, or a text file."""
    if found_separator is not None:
        return [f"sheet={sheet!r}"] if sheet else []
    ignored = [f"encoding={encoding!r}"] if encoding != "utf-8" else []
    return ignored + ([f"separator={separator!r}"] if separator else [])


def _decimal_of_file(layout: Layout, separator: str | None) -> str | None:
    """Return the decimal separator that the first rows show, or None if they leave it open."""
    cells = [str(cell) for row in layout.body for cell in row.cells if type(cell) is str]
    if decimals := [m for m in DECIMALS if any(quantity(c).decimal == m for c in cells if m in c)]:
        return decimals[0] if len(decimals) == 1 else None
    has_commas = any(quantity(cell).readings for cell in cells if "," in cell)
    return "." if separator == "," and not has_commas else None


def _typed(
    body: pd.DataFrame, layout: Layout, info: FileInfo, decimal: str | None, as_text: list[int]
) -> tuple[pd.DataFrame, FileInfo]:
    """Return the table with each column as numbers or as text, and `info` with what that showed.

    `decimal` is the separator for a column whose own cells show none. `as_text` lists the positions
    of the columns that must stay text. A column with no name and no values is dropped.
    """
    columns, problems, doubtful = dict[str, object](), Problems(), []
    decimals: dict[str, str | None] = dict.fromkeys(layout.names, decimal)
    units, notes = {}, []
    for position, name in enumerate(layout.names):
        column = body[position].rename(name)
        if column.dtype.kind in "iuf" and not np.isinf(column.to_numpy()).any():
            columns[name] = _whole_if_possible(column.to_numpy())
        elif name not in layout.header and all(as_cell(cell) == "" for cell in column):
            continue
        elif position in as_text or not holds_numbers(column):
            raw = column.values
            texts = [(c.strip() if type(c) is str else str(as_cell(c))) or None for c in raw]
            columns[name] = pd.Series(np.array(texts, object), dtype="str").array
        else:
            cells = Cells(column)
            decimals[name] = info.decimal or cells.usual_decimal() or decimal
            shared = cells.unit_of_some_cells()
            if unit := shared or cells.usual_unit():
                units[name] = unit
                message = (
                    _("Only some cells of {column} say {unit}. All were taken to be in {unit}.")
                    if shared
                    else _("The numbers of {column} are in {unit}.")
                )
                notes.append(message.format(column=repr(name), unit=unit))
            with problems.collected():
                numbers, own_notes = cells.as_numbers(info, unit, decimals[name], bool(shared))
                columns[name] = _whole_if_possible(numbers)
                notes += own_notes
            if name not in columns and cells.faults(unit, None):
                doubtful.append(name)
    if doubtful:
        message = _("If these columns hold labels, or are not needed, set text_columns={names}.")
        problems.append(message.format(names=[*info.text_columns, *doubtful]))
    problems.stop_if_any()
    info = info._replace(units=units, decimals=decimals, notes=notes)
    return pd.DataFrame(columns, copy=False), info


def _whole_if_possible(numbers: np.ndarray) -> np.ndarray:
    """Return the numbers as integers if all of them are whole, and otherwise unchanged."""
    may_be = numbers.dtype.kind == "f" and numbers[0].is_integer()
    is_whole = may_be and np.all((numbers == np.round(numbers)) & (abs(numbers) < 2**53))
    return numbers.astype(np.int64) if is_whole else numbers


def _find(path: str | os.PathLike[str]) -> Path:
    """Return the file at this path, or raise a TableError that suggests a similar name."""
    for spelling in (path, str(path).translate(SLASHES)):
        if os.path.isfile(file := Path(spelling).expanduser()):
            return file
    folders = dict.fromkeys([file.parent, Path(), DATA_FOLDER])
    found = {p.name.casefold(): p for f in reversed(folders) for p in f.glob("*") if p.is_file()}
    if close := get_close_matches(file.name.casefold(), found, n=1, cutoff=0.75):
        message = _("There is no file {path}. Did you mean to write {other}?")
        other = found[close[0]].as_posix()
        raise TableError(message.format(path=repr(str(file)), other=repr(other)))
    message = _(
        "There is no file {path}. Check its spelling. If you have not uploaded it yet, put it "
        "next to this notebook, and write just {name}."
    )
    raise TableError(message.format(path=repr(str(file)), name=repr(file.name)))
