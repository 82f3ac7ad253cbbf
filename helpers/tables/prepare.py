"""`prepare`: turn a table and the name of its target into training and test features."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.language import _, ngettext
from helpers.numerics.inputs import Floats
from helpers.tables.assign import Choices, Codes, Column, as_role, assign
from helpers.tables.cells import without_gap_words
from helpers.tables.columns import Listing, find_column, match_names
from helpers.tables.design import design, require_distinct
from helpers.tables.file_info import FileInfo, detach_info
from helpers.tables.formulas import Formula
from helpers.tables.problems import Problems, TableError, about, named_rows
from helpers.tables.roles import Role
from helpers.tables.splits import Split, split_rows
from helpers.tables.suspicions import duplicate_notes, leakage_notes


@dataclass(frozen=True, eq=False)
class Prepared:
    """The result of `prepare`: training and test data, and the means to encode new rows alike."""

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: pd.Series  # with log_target, its logarithm
    y_test: pd.Series
    roles: pd.DataFrame  # each column's role, and the reason for it
    notes: list[str]  # everything that is suspicious, or was dropped, filled or encoded
    target: str
    log_target: bool
    split: Split
    names: list[str]  # of all the table's columns
    columns: dict[str, Column]
    info: FileInfo  # about the training file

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
                    cells = table[own_name := find_column(table, name)]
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


def prepare(
    table: pd.DataFrame,
    target: str,
    *,
    roles: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    missing: Mapping[str, Codes] | None = None,
    day_first: bool | None = None,
    log_target: bool = False,
    derived: Mapping[str, str] | None = None,
    test_latest: str | None = None,
    groups: str | None = None,
    test_size: float = 0.2,
    seed: int = 0,
) -> Prepared:
    """Split a table into training and test rows, and turn its columns into numeric features.

    Each column gets a role, which decides how it is encoded. Missing numbers are filled with the
    median of the training rows, and a category becomes columns of 0 and 1.

    Parameters
    ----------
    table : DataFrame
        The data, usually from `read_table`.
    target : str
        The column to predict.
    roles : dict, optional
        Roles that replace the guessed ones, as in {"zip": "category"}. The roles are "number",
        "category", "date", "identifier" and "left out".
    drop : list of str, optional
        Columns to leave out.
    keep : list of str, optional
        Columns to use although they look like identifiers.
    missing : dict, optional
        Numbers that stand for a missing value, as in {"gas": -200}. Use None to say that a
        column has no such number.
    day_first : bool, optional
        Whether 03/04/2025 is 3 April (True) or March 4 (False).
    log_target : bool, default False
        Predict the logarithm of the target.
    derived : dict, optional
        Formulas for new features, as in {"area²": "area ** 2"}.
    test_latest : str, optional
        A column of dates or numbers. The latest rows become the test rows.
    groups : str, optional
        A column that names groups. Each group is used for training or for testing, never both.
    test_size : float, default 0.2
        The share of the rows to use for testing.
    seed : int, default 0
        The seed of the random split.

    Returns
    -------
    Prepared
        The data, as `X_train`, `X_test`, `y_train` and `y_test`. Its `roles` gives each column's
        role with the reason, and `notes` says what was dropped, filled in or found suspicious.
        `encode(new_rows)` makes features for new rows, and `in_target_units(y)` undoes
        `log_target`.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import prepare
    >>> table = pd.DataFrame({
    ...     "area": [52, 38, 70, 45, 61, 83, 29, 57, 66, 48],
    ...     "town": ["york"] * 7 + ["hull"] * 3,
    ...     "rent": [900, 650, 1200, 820, 990, 1400, 560, 700, 810, 590],
    ... })
    >>> data = prepare(table, "rent")
    >>> list(data.X_train.columns)
    ['area', 'town: hull']
    >>> len(data.X_train), len(data.X_test)
    (8, 2)
    """
    rows, info = detach_info(table)
    info = info if day_first is None else info._replace(day_first=day_first)
    names = list(rows.columns)
    with about(info.file):
        choices = Choices(
            target := find_column(rows, target),
            {find_column(rows, name): as_role(role) for name, role in _pairs(roles or {})}
            | dict.fromkeys(match_names([*names, *(derived or {})], drop), Role.LEFT_OUT),
            match_names(names, keep),
            {find_column(rows, name): codes for name, codes in _pairs(missing or {})},
            {name: Formula(text, names) for name, text in _pairs(derived or {})},
            test_latest and find_column(rows, test_latest),
            groups and find_column(rows, groups),
        )
        require_distinct([*names, *choices.formulas])
        columns, cell_notes = assign(rows, info, choices)
        actual = columns.pop(target).values.rename(target)
        y, known, target_notes = _target(actual, log_target)
        columns = {name: c._replace(values=c.values[known]) for name, c in columns.items()}
        split = split_rows(len(y), columns, choices, test_size, seed)
        if y.iloc[split.train].nunique() == 1:
            message = _("{target} has only one value in the training rows. Choose another target.")
            raise TableError(message.format(target=repr(target)))
        X, columns, design_notes = design(columns, y, split.train)

    used = {name: c.values.iloc[split.train] for name, c in columns.items() if c.is_used}
    notes = [*leakage_notes(used, actual[known].iloc[split.train]), *info.notes]
    notes += cell_notes + target_notes + design_notes
    notes += [note for name, column in columns.items() for note in column.notes(name)]
    X, y = X.set_axis(table.index[known]), y.set_axis(table.index[known])
    notes += duplicate_notes(X, y, split.train, split.test)
    y.attrs = {"units": info.units}  # for the plots' labels
    reasons = [(column.role.value, column.reason) for column in columns.values()]
    listing = Listing(reasons, list(columns), ["role", "why"])
    parts = X.iloc[split.train], X.iloc[split.test], y.iloc[split.train], y.iloc[split.test]
    return Prepared(*parts, listing, notes, target, log_target, split, names, columns, info)


def _pairs(setting: Any) -> Iterable[tuple[str, Any]]:
    """Return the items of a setting that must be a dict, or raise a TableError."""
    if not isinstance(setting, Mapping):
        message = _('Write a name and a value, as in {{"name": ...}}, and not {setting}.')
        raise TableError(message.format(setting=repr(setting)))
    return setting.items()


def _target(y: pd.Series, log: bool) -> tuple[pd.Series, np.ndarray, list[str]]:
    """Return the target values to fit, a mask of the rows that have one, and notes."""
    known, target, notes = y.notna().to_numpy(), repr(y.name), []
    if count := int((~known).sum()):
        message = ngettext(
            "Dropped {count} row with no {target}: {rows}.",
            "Dropped {count} rows with no {target}: {rows}.",
            count,
        )
        notes.append(message.format(count=count, target=target, rows=named_rows(y.index[~known])))
    if known.sum() < 5:
        raise TableError(_("Too few rows have a {target}. Bring at least 5.").format(target=target))
    if log and (y <= 0).any():
        message = _("{target} is 0 or less in {rows}, and has no logarithm. Set log_target=False.")
        raise TableError(message.format(target=target, rows=named_rows(y.index[y <= 0])))
    y = y[known].transform(np.log).rename(f"log({y.name})") if log else y[known]
    return y, known, notes
