"""The result of `prepare`, which can also make features for new rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.inputs import Floats
from helpers.tables.assign import Column
from helpers.tables.cells import without_gap_words
from helpers.tables.choices import Choices
from helpers.tables.columns import find_column
from helpers.tables.file_info import FileInfo, detach_info
from helpers.tables.problems import Problems, TableError, about
from helpers.tables.splits import Split


@dataclass(frozen=True, eq=False)
class Prepared:
    """The result of `prepare`: training and test data, and the means to encode new rows alike."""

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: pd.Series  # with log_target, its logarithm
    y_test: pd.Series
    roles: pd.DataFrame  # each column's role, and the reason for it
    notes: list[str]  # everything that is suspicious, or was dropped, filled or encoded
    choices: Choices
    split: Split
    names: list[str]  # of all the table's columns
    columns: dict[str, Column]
    info: FileInfo  # about the training file

    @property
    def target(self) -> str:
        return self.choices.target

    @property
    def log_target(self) -> bool:
        return self.choices.log_target

    def in_target_units(self, y: ArrayLike) -> Floats:
        """Return predictions, or ends of intervals, in the target's units: undo `log_target`."""
        return np.exp(np.asarray(y, float)) if self.log_target else np.asarray(y, float)

    def encode(self, new_rows: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """Return features for new rows, made as the training features were, and a list of notes.

        `new_rows` needs the columns that the model uses. Read it with `as_typed=True`.
        """
        table, info = detach_info(new_rows)
        used = {name: column for name, column in self.columns.items() if column.is_used}
        sources = (c.formula.sources if c.formula else [name] for name, c in used.items())
        problems, values = Problems(), {}
        with about(info.file):
            table, notes = (table, list(info.notes)) if info.has_header else self._named(table)
            table = without_gap_words(table, [*self.info.gaps, *info.gaps])
            as_gaps = info.unreadable_as_gaps or self.info.unreadable_as_gaps
            for name in dict.fromkeys(name for names in sources for name in names):
                with problems.collected():
                    own_name = find_column(table, name)
                    cells = self.choices.without_codes(table[own_name], name)
                    decimals = {own_name: self._decimal(name, own_name, info)}
                    own_info = info._replace(decimals=decimals, unreadable_as_gaps=as_gaps)
                    values[name], own_notes = self.columns[name].encoder.read(cells, own_info)[1:]
                    notes += own_notes
            problems.stop_if_any()
        parts = []
        for name, column in used.items():
            own = column.formula.values(values) if column.formula else values[name]
            part, own_notes = column.encoder.encode(own)
            parts.append(part)
            notes += own_notes + column.encoder.extrapolations(own)
        return pd.concat(parts, axis=1)[self.X_train.columns].set_axis(new_rows.index), notes

    def _decimal(self, name: str, own_name: str, info: FileInfo) -> str | None:
        """Return the decimal separator for a column of new rows, whose file `info` describes.

        The column is called `name` in the training table, and `own_name` in the new one. If the two
        files disagree, return None, so that the student is asked about a cell such as 1.200.
        """
        if info.decimal or info.separator is None:  # a workbook's numbers come with a point
            return info.decimal or "."
        own, trained = info.decimals.get(own_name), self.info.decimals.get(name)
        is_alike = info.separator == self.info.separator or own in (None, trained)
        return trained if is_alike else None if trained else own

    def _named(self, table: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """Return new rows that have no header with the training table's names, and a note.

        The new rows may have the target's column, or lack it.
        """
        for names in (self.names, [name for name in self.names if name != self.target]):
            if len(names) == table.shape[1]:
                notes = [_("With no header, the columns are {names}.").format(names=names)]
                return table.set_axis(names, axis=1), notes
        raise TableError(_("It has other columns than the training file. Add a line of names."))
