"""Attaching predictions to rows, and saving them."""

from itertools import chain
from os import PathLike
from pathlib import Path

import pandas as pd
from numpy.typing import ArrayLike

from helpers.numerics.inputs import as_vector
from helpers.tables.columns import PlainTable
from helpers.writing import write_csv


def with_predictions(
    rows: pd.DataFrame,
    predictions: ArrayLike,
    target: str,
    interval: tuple[ArrayLike, ArrayLike] | None = None,
) -> pd.DataFrame:
    """A copy of the rows, with the predictions and their (low, high) interval in front."""
    columns = {f"predicted {target}": predictions}
    if interval is not None:
        columns["interval low"], columns["interval high"] = interval
    table = rows.copy()
    for position, (name, values) in enumerate(columns.items()):
        while name in table.columns:
            name += " (new)"
        table.insert(position, name, as_vector(values, name))
    return PlainTable(table)


def save_table(table: pd.DataFrame, path: str | PathLike[str], *, overwrite: bool = False) -> None:
    """Write a CSV file that Excel opens correctly, with no cell that it would run as a formula."""
    file = Path(path).expanduser()
    if file.suffix.lower() != ".csv":
        raise ValueError(f"The file will be CSV, so name it {file.stem + '.csv'!r}.")
    if not file.parent.is_dir():
        raise ValueError(f"There is no folder {str(file.parent)!r}. Make it first.")
    if file.exists() and not overwrite:
        raise ValueError(f"{file.name} exists already. Choose another name, or overwrite=True.")
    cells = table.astype(object).where(table.notna(), "")
    write_csv(file, chain([table.columns], cells.itertuples(index=False, name=None)))
