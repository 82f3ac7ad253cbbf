"""Build the design matrix X, the table of features, from what the training rows show."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.numerics.closed_form import DependentColumnsError, least_squares
from helpers.tables.assign import Column, Columns
from helpers.tables.encoders import CategoryEncoder, as_categories
from helpers.tables.problems import CELLS, MAX_FEATURES, TableError, listed
from helpers.tables.roles import Role, Why, suits_labels


def design(
    columns: Columns, y: pd.Series, train: np.ndarray
) -> tuple[pd.DataFrame, Columns, list[str]]:
    """Return the features of all rows, the columns with their final roles and encoders, and notes.

    `train` holds the positions of the training rows. Of features that are linearly dependent, the
    earlier ones are kept. If a column of numbers predicts far better as labels, it becomes a
    category, and the features are built again.
    """
    columns = _learn(columns, train, len(y))  # a new dict, so the caller's stays as it is
    used = {name: column for name, column in columns.items() if column.is_used}
    parts, note_lists = zip(*(c.encoder.encode(c.values) for c in used.values()), strict=True)
    X, notes = pd.concat(parts, axis=1), [note for own in note_lists for note in own]
    while True:
        try:
            fitted = least_squares(X.iloc[train], y.iloc[train]).predict(X.iloc[train])
            break
        except DependentColumnsError as error:
            X = X.drop(columns=X.columns[error.spare])
    for name, column in used.items():
        own = column.encoder.features
        gone = [repr(feature) for feature in own if feature not in X]
        if len(gone) == len(own):
            columns[name] = column.left_out(Why.REDUNDANT if own else Why.RARE)
        elif gone:
            message = _("Dropped what can be worked out from the other columns: {features}.")
            notes.append(message.format(features=listed(gone)))
        elif column.may_be_labels and suits_labels(X[name].iloc[train], y.iloc[train], fitted):
            values, encoder = as_categories(column.values), CategoryEncoder(name, numbered=True)
            columns[name] = Column(Role.CATEGORY, Why.NUMBERED_LABELS, encoder, values)
            return design(columns, y, train)
    return X, columns, notes


def require_distinct(names: Iterable[str]) -> None:
    """Raise a TableError if a name occurs twice."""
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        message = _("Two columns would both be called {name}. Rename one.")
        raise TableError(message.format(name=repr(repeated[0])))


def _learn(columns: Columns, train: np.ndarray, rows: int) -> Columns:
    """Return the columns with their encoders fitted to the training rows.

    A column that is empty or constant in those rows is left out. `rows` counts all rows.
    """
    columns = dict(columns)
    for name, column in columns.items():
        if column.is_used and (distinct := column.values.iloc[train].nunique()) < 2:
            columns[name] = column.left_out(Why.CONSTANT if distinct else Why.EMPTY)
    used = {name: column.values.iloc[train] for name, column in columns.items() if column.is_used}
    limit = min(MAX_FEATURES, CELLS.most // rows, len(train) - 2)
    min_frequency = np.clip(len(train) // 20, 2, 5)  # in a small table every label has few rows
    for doublings in range(len(train).bit_length()):  # pool more labels, until the rest fit
        for name, values in used.items():
            encoder = columns[name].encoder.learn(values, min_frequency << doublings)
            columns[name] = columns[name]._replace(encoder=encoder)
        names = [feature for name in used for feature in columns[name].encoder.features]
        if not names:
            message = _("No column is left to predict from. Give one of them a role in roles.")
            raise TableError(message, *(n for name, c in columns.items() for n in c.notes(name)))
        if len(names) <= limit:
            require_distinct(names)
            return columns
    message = _("With {rows:,} training rows, the limit is {limit:,} features. Set drop={names}.")
    drop = [name for name, column in columns.items() if not column.is_used] + names[limit:]
    raise TableError(message.format(rows=len(train), limit=limit, names=drop))
