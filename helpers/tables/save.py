"""Add predictions to a table, and save a table as CSV."""

from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Literal

import pandas as pd
from numpy.typing import ArrayLike

from helpers._course.checking.stale import require_no_error
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import hashes_at
from helpers._course.shared.safe_files import write_csv
from helpers.language import _
from helpers.numerics.inputs import as_vector
from helpers.tables.display import PlainTable
from helpers.tables.problems import TableError


def with_predictions(
    rows: pd.DataFrame,
    predictions: ArrayLike,
    target: str,
    interval: tuple[ArrayLike, ArrayLike] | None = None,
) -> pd.DataFrame:
    """Return a copy of a table, with predictions as its first column.

    Parameters
    ----------
    rows : DataFrame
        The rows that the predictions are for.
    predictions : array-like
        One number for each row.
    target : str
        The name of what is predicted. The new column is called "predicted <target>".
    interval : (low, high), optional
        The two ends of each row's interval, which become two more columns.

    Returns
    -------
    DataFrame
        The new columns, followed by those of `rows`.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import with_predictions
    >>> with_predictions(pd.DataFrame({"area": [52, 38]}), [880.5, 660.0], "rent")
       predicted rent  area
    0           880.5    52
    1           660.0    38
    """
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
    """Save a table as a CSV file that Excel opens correctly.

    Text that a spreadsheet would run as a formula gets an apostrophe in front.

    Parameters
    ----------
    table : DataFrame
        The table to save. Its index is not saved.
    path : str or path
        The file to write. Its name must end in .csv.
    overwrite : bool or "own", default False
        Whether to replace an existing file. With "own", a file is replaced only if it was saved
        with "own" too, and has not been changed since.

    Returns
    -------
    None

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import read_table, save_table
    >>> table = pd.DataFrame({"area": [52, 38], "rent": [900, 650]})
    >>> save_table(table, "example_saved.csv", overwrite="own")
    >>> read_table("example_saved.csv")
       area  rent
    0    52   900
    1    38   650
    """
    require_no_error()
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
