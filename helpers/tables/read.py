"""read_table(): the right numbers, or a message that says where the trouble is."""

import codecs
from collections.abc import Sequence
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from helpers.data_files import DATA_FOLDER
from helpers.language import _
from helpers.tables.columns import match_names
from helpers.tables.layout import Layout, find_layout, refuse_column_total, refuse_summary_row
from helpers.tables.numbers import OTHER_MARK, Cells, Marks, proven_mark, without_gap_words
from helpers.tables.problems import (
    MAX_BYTES,
    TOO_MANY_BYTES,
    Problems,
    TableError,
    about,
    require_at_most,
)
from helpers.tables.text_files import TextFile


def read_table(
    path: str | PathLike[str],
    *,
    encoding: str = "utf-8",
    separator: str | None = None,
    decimal: str | None = None,
    header_line: int | None = None,
    sheet: str | None = None,
    text_columns: Sequence[str] = (),
    gaps: Sequence[str] = (),
    as_typed: bool = False,
) -> pd.DataFrame:
    """Read a CSV, TSV, xlsx or xls file. When it is ambiguous, the error names the option to set.

    `gaps` lists words that stand for an empty cell, such as "unknown".
    `as_typed=True` leaves every cell as text. That suits new rows: `encode` reads them as the
    training rows were read, and they can be saved again unchanged.
    Whatever was skipped or assumed is listed in the result's `.attrs["notes"]`.
    """
    file = Path(path).expanduser()
    _require_file(file)
    with about(file.name):
        _require_known(encoding, decimal, file.suffix.lower())
        require_at_most(MAX_BYTES, file.stat().st_size, TOO_MANY_BYTES)
        if file.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
            from helpers.tables.workbooks import Worksheet  # a CSV file needs none of its library

            source: Worksheet | TextFile = Worksheet(file, sheet)
        else:
            source = TextFile(file, encoding, separator)
        layout = find_layout(source.sample, source.separator, header_line)
        seen = proven_mark([cell for row in layout.body for cell in row.cells])
        marks = Marks(decimal, seen or ("." if source.separator == "," else None))

        text = match_names(layout.names, text_columns)
        as_text = None if as_typed else {layout.names.index(name) for name in text}
        body = source.body(layout, marks, as_text)
        gaps = [gaps] if isinstance(gaps, str) else list(gaps)
        if gaps and not as_typed:
            body = without_gap_words(body, gaps)
        table = _typed(body, layout, marks, text, gaps, as_typed)
    table.attrs |= {"file": file.name, "separator": source.separator, "marks": list(marks)}
    return table


def _typed(
    body: pd.DataFrame,
    layout: Layout,
    marks: Marks,
    text: list[str],
    gaps: list[str],
    as_typed: bool,
) -> pd.DataFrame:
    problems, notes = Problems(), list(layout.notes)
    with problems.collected():
        refuse_summary_row(body)
    columns, units, doubtful, words = {}, {}, [], []
    for position, column in body.items():
        name = layout.name_at(int(str(position)))
        if column.dtype != object:
            columns[name] = _whole_if_possible(column.to_numpy())
            continue
        cells = Cells(column.rename(name), by_line=True)
        if name not in layout.header and not any(value != "" for value in cells.values):
            continue
        if as_typed or name in text or not cells.holds_numbers():
            columns[name] = cells.as_text().array
            continue
        try:
            numbers, units[name] = cells.as_numbers(marks)
            columns[name] = _whole_if_possible(numbers)
        except TableError as error:
            problems += error.problems
            doubtful += [name] if cells.is_mixed else []
            if len(cells.words) <= 3:
                words += [word for word in cells.words if not any(map(str.isdigit, word))]
    with problems.collected():
        refuse_column_total(columns, body.index)
    if words:
        message = _("If such words stand for an empty cell, set gaps={words}.")
        problems.append(message.format(words=[*gaps, *dict.fromkeys(words)]))
    if doubtful:
        message = _(
            "If these columns hold labels, or you will leave them out, set text_columns={names}."
        )
        problems.append(message.format(names=[*text, *doubtful]))
    problems.stop_if_any()

    units = {name: unit for name, unit in units.items() if unit}
    message = _("The numbers of {column} are in {unit}.")
    notes += [message.format(column=repr(name), unit=unit) for name, unit in units.items()]
    table = pd.DataFrame(columns, copy=False)
    table.attrs = {
        "notes": notes,
        "units": units,
        "text": text,
        "gaps": gaps,
        "has_header": bool(layout.header),
    }
    return table


def _whole_if_possible(numbers: np.ndarray) -> np.ndarray:
    if (
        numbers.dtype.kind == "f"
        and numbers[0].is_integer()
        and np.all((numbers == np.round(numbers)) & (abs(numbers) < 2**53))
    ):
        return numbers.astype(np.int64)
    return numbers


def _require_file(file: Path) -> None:
    if file.is_file():
        return
    folders = dict.fromkeys([file.parent, Path(), DATA_FOLDER])
    found = {p.name.casefold(): p for f in reversed(folders) for p in f.glob("*") if p.is_file()}
    if close := get_close_matches(file.name.casefold(), found, n=1, cutoff=0.75):
        message = _(
            "There is no file {path}, but there is {other}. If you meant that, write {other}."
        )
        raise TableError(
            message.format(path=repr(str(file)), other=repr(found[close[0]].as_posix()))
        )
    message = _(
        "There is no file {path}. Check its spelling. If you have not uploaded it yet, put it "
        "next to this notebook, and write just {name}."
    )
    raise TableError(message.format(path=repr(str(file)), name=repr(file.name)))


def _require_known(encoding: str, decimal: str | None, suffix: str) -> None:
    if suffix in (".xlsb", ".ods", ".numbers"):
        raise TableError(_('This kind of file cannot be read. Save it as .xlsx or "CSV UTF-8".'))
    if decimal not in (None, *OTHER_MARK):
        raise TableError(_('decimal must be "." or ",".'))
    try:
        codecs.lookup(encoding)
    except LookupError:
        message = _('There is no encoding {name}. Try "gbk" or "cp1252".')
        raise TableError(message.format(name=repr(encoding))) from None
