"""`prepare`: turn a table and the name of its target into training and test features."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from helpers.language import _, ngettext
from helpers.tables.assign import assign
from helpers.tables.choices import Choices, Codes, as_list, as_role, pairs
from helpers.tables.columns import find_column, match_names
from helpers.tables.design import design, require_distinct
from helpers.tables.display import Listing
from helpers.tables.file_info import FileInfo, detach_info
from helpers.tables.formulas import Formula
from helpers.tables.outliers import notes_on_outliers, outliers_in
from helpers.tables.prepared import Prepared
from helpers.tables.problems import TableError, about, named_rows
from helpers.tables.roles import Role
from helpers.tables.splits import split_rows
from helpers.tables.suspicions import duplicate_notes, leakage_notes


def prepare(
    table: pd.DataFrame,
    target: str,
    *,
    roles: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    drop_lines: Sequence[int] = (),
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
    drop_lines : list of int, optional
        Rows to leave out, by their lines in the file. For a table that did not come from
        `read_table`, give the rows' index.
    keep : list of str, optional
        Columns to use although they look like identifiers.
    missing : dict, optional
        Numbers or words that stand for a missing value, as in {"gas": -200, "rooms": "unknown"}.
        Use None to say that a column has no such number.
    day_first : bool, optional
        Whether 03/04/2025 is 3 April (True) or March 4 (False).
    log_target : bool, default False
        Predict the logarithm of the target.
    derived : dict, optional
        Formulas for new features, as in {"area²": "area ** 2", "age": "year(sold) - built"}.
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
            find_column(rows, target),
            {find_column(rows, name): as_role(role) for name, role in pairs(roles)}
            | dict.fromkeys(match_names([*names, *(derived or {})], drop), Role.LEFT_OUT),
            match_names(names, keep),
            {find_column(rows, name): codes for name, codes in pairs(missing)},
            {name: Formula(text, names) for name, text in pairs(derived)},
            test_latest and find_column(rows, test_latest),
            groups and find_column(rows, groups),
            as_list(drop_lines),
            log_target,
            test_size,
            seed,
        )
        require_distinct([*names, *choices.formulas])
        data = _prepared(rows, table.index, info, choices)
        if not (outliers := outliers_in(data)):
            return data
        more_lines = [*choices.drop_lines, *(outlier.line for outlier in outliers)]
        try:
            without = _prepared(rows, table.index, info, choices._replace(drop_lines=more_lines))
        except TableError:  # too little would be left, so there is no other score to give
            without = None
    return replace(data, notes=[*notes_on_outliers(outliers, data, without), *data.notes])


def _prepared(rows: pd.DataFrame, index: pd.Index, info: FileInfo, choices: Choices) -> Prepared:
    """Do the steps of `prepare`. `rows` is indexed by line, and the result by `index`."""
    index = index[~rows.index.isin(choices.drop_lines)]
    rows = choices.without_lines(rows)
    columns, cell_notes = assign(rows, info, choices)
    actual = columns.pop(choices.target).values.rename(choices.target)
    y, known, target_notes = _target(actual, choices.log_target)
    columns = {name: c._replace(values=c.values[known]) for name, c in columns.items()}
    split = split_rows(len(y), columns, choices)
    if y.iloc[split.train].nunique() == 1:
        message = _("{target} has only one value in the training rows. Choose another target.")
        raise TableError(message.format(target=repr(choices.target)))
    X, columns, design_notes = design(columns, y, split.train)

    used = {name: c.values.iloc[split.train] for name, c in columns.items() if c.is_used}
    notes = [*leakage_notes(used, actual[known].iloc[split.train]), *info.notes]
    if choices.drop_lines:
        lines = pd.Index(choices.drop_lines, name=rows.index.name)
        notes.append(_("Left out {rows}, as you chose.").format(rows=named_rows(lines)))
    notes += cell_notes + target_notes + design_notes
    notes += [note for name, column in columns.items() for note in column.notes(name)]
    X, y = X.set_axis(index[known]), y.set_axis(index[known])
    notes += duplicate_notes(X, y, split.train, split.test)
    y.attrs = {"units": info.units}  # for the plots' labels
    reasons = [(column.role.value, column.reason) for column in columns.values()]
    listing = Listing(reasons, list(columns), ["role", "why"])
    parts = X.iloc[split.train], X.iloc[split.test], y.iloc[split.train], y.iloc[split.test]
    return Prepared(*parts, listing, notes, choices, split, list(rows.columns), columns, info)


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
