"""Choose the test rows, and the folds for cross-validation."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, TimeSeriesSplit

from helpers.language import _
from helpers.numerics.split import split_positions
from helpers.tables.assign import Column, Columns
from helpers.tables.choices import Choices
from helpers.tables.encoders import NumberEncoder, as_categories
from helpers.tables.problems import TableError

FOLDS = 5


class Split(NamedTuple):
    """The positions of the training rows and the test rows."""

    train: np.ndarray  # row positions
    test: np.ndarray
    blocks: np.ndarray  # each training row's group or date, as a number; no fold divides a block
    in_time: bool = False  # whether the test rows are the latest ones

    def folds(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield each fold's rows to fit and to validate on, as positions among the training rows.

        The folds keep groups together, or follow time, just as the test rows do.
        """
        blocks = np.unique(self.blocks)
        count = min(FOLDS, len(blocks) - self.in_time)
        for parts in (TimeSeriesSplit if self.in_time else KFold)(count).split(blocks):
            fit, validate = (np.flatnonzero(np.isin(self.blocks, blocks[part])) for part in parts)
            yield fit, validate


def split_rows(rows: int, columns: Columns, choices: Choices) -> Split:
    """Split the rows at random, by time (`choices.test_latest`) or by `choices.groups`."""
    test_size, seed = choices.test_size, choices.seed
    train, test = split_positions(rows, test_size, seed)
    by = [name for name in (choices.test_latest, choices.groups) if name]
    if not by:
        return Split(train, test, np.arange(len(train)))
    if len(by) > 1 or choices.target in by:
        raise TableError(_("Set only one of test_latest and groups, and never to the target."))
    values = as_categories(columns[by[0]].values) if choices.groups else columns[by[0]].values
    if choices.test_latest:
        _require_an_order_in_time(by[0], columns[by[0]], choices)
    blocks, kinds = pd.factorize(values, sort=True)  # a gap is numbered −1, and goes to training
    if choices.groups:
        blocks = np.random.RandomState(seed).permutation(len(kinds))[blocks]
    in_test = blocks >= max(np.sort(blocks)[-len(test)], 3)
    if not 0 < in_test.mean() < (1 + test_size) / 2:
        message = _("{column} has too few values, or one that is too common. Split by another.")
        raise TableError(message.format(column=repr(by[0])))
    train, test = np.flatnonzero(~in_test), np.flatnonzero(in_test)
    return Split(train, test, blocks[train], in_time=not choices.groups)


def _require_an_order_in_time(name: str, column: Column, choices: Choices) -> None:
    """Raise a TableError unless sorting this column is sure to put its rows in order of time."""
    values = column.values.dropna()
    if values.dtype != float:
        raise TableError(_("test_latest needs dates such as 2025-03-31, or numbers, and not text."))
    is_guessed = type(column.encoder) is NumberEncoder and choices.roles.get(name) != "number"
    may_be_dates = values.between(1, 32).all() and (values % 1).any()  # 25.03, or 03.23
    if is_guessed and may_be_dates and not values.is_monotonic_increasing:
        message = _(
            "{column} holds numbers such as {value:g}, which could be dates. If they are, write "
            "them as 2025-03-31. If a larger number is always later, set roles={roles}."
        )
        roles = {**{n: role.value for n, role in choices.roles.items()}, name: "number"}
        raise TableError(message.format(column=repr(name), value=values.iloc[0], roles=roles))
