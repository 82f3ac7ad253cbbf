"""Attaching predictions to rows, and saving them."""

from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd
from numpy.typing import ArrayLike

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import hashes_at
from helpers._course.shared.safe_files import write_csv
from helpers.language import _
from helpers.numerics.inputs import as_vector
from helpers.tables.columns import PlainTable
from helpers.tables.problems import TableError


def with_predictions(
    rows: pd.DataFrame,
    predictions: ArrayLike,
    target: str,
    interval: tuple[ArrayLike, ArrayLike] | None = None,
) -> pd.DataFrame:
    """A copy of the rows, with the predictions and their (low, high) interval in front."""
    columns = {_("predicted {target}").format(target=target): predictions}
    if interval is not None:
        columns[_("interval low")], columns[_("interval high")] = interval
    table = PlainTable(rows.copy())
    table.attrs = rows.attrs
    for position, (name, values) in enumerate(columns.items()):
        while name in table.columns:
            name += " (new)"
        table.insert(position, name, as_vector(values, "predictions"))
    return table


def save_table(
    table: pd.DataFrame, path: str | PathLike[str], *, overwrite: bool | Literal["own"] = False
) -> None:
    """Write a CSV file that Excel opens correctly, with no cell that it would run as a formula.

    With `overwrite="own"`, a file is replaced only if we saved it and nobody has changed it since.
    """
    file = Path(path).expanduser()
    if file.suffix.lower() != ".csv":
        message = _("The file will be CSV, so name it {name}.")
        raise TableError(message.format(name=repr(f"{file.stem}.csv")))
    if not file.parent.is_dir():
        message = _("There is no folder {path}. Make it first.")
        raise TableError(message.format(path=repr(str(file.parent))))
    may_replace = FileRecord(file.parent).is_ours(file.name) if overwrite == "own" else overwrite
    if file.exists() and not may_replace:
        message = _("{name} exists already, and is left as it is. Choose another name.")
        raise TableError(message.format(name=file.name))
    # One gap makes pandas hold 3 as 3.0, and convert_dtypes undoes that.
    cells = table.convert_dtypes().astype(object).where(table.notna(), "")
    try:
        write_csv(file, chain([table.columns], cells.itertuples(index=False, name=None)))
    except PermissionError:
        message = _("{name} cannot be written. Close it in your spreadsheet, or use a new name.")
        raise TableError(message.format(name=file.name)) from None
    if overwrite == "own":
        record = FileRecord(file.parent)
        record.files[file.name] = hashes_at(file)
        record.save()
