"""Encoders, which turn one column into features. There is one class for each usable role.

An encoder is immutable, and is used in three steps:

read    parses the cells. It returns an encoder that knows their format, the values, and notes.
learn   returns an encoder that is fitted to the training values.
encode  returns the features of any values, and notes.

New rows go through `read` and `encode` of the fitted encoder.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from sklearn.preprocessing import OneHotEncoder

from helpers.language import _, ngettext
from helpers.tables.cells import Cells, are_of_one_size
from helpers.tables.columns import counts_of, folded
from helpers.tables.dates import DateFormat, as_date, as_days, date_format_of
from helpers.tables.display import format_number
from helpers.tables.file_info import FileInfo
from helpers.tables.numbers import unit_key
from helpers.tables.problems import TableError, listed, named_rows

EMPTY, RARE = "(empty)", "(rare)"


@dataclass(frozen=True)
class NumberEncoder:
    """An encoder that keeps numbers as they are, and fills gaps with the training median."""

    name: str
    codes: Sequence[float] = ()  # numbers that mean "missing"
    unit: str | None = None  # None until the training table's column has been read
    known: Sequence[float] = ()  # the smallest and largest size in that column, apart from 0
    training: Sequence[float] = ()  # the smallest, median and largest training value

    def read(self, column: pd.Series, info: FileInfo) -> tuple[Self, pd.Series, list[str]]:
        """Return an encoder that knows the unit, the column as floats, and notes."""
        unit, decimal = info.units.get(str(column.name), ""), info.decimals.get(str(column.name))
        notes: list[str] = []
        if not pd.api.types.is_numeric_dtype(column) or column.isin([np.inf, -np.inf]).any():
            cells = Cells(column)
            if self.unit is None:
                may_be_bare = bool(shared := cells.unit_of_some_cells())
                unit = shared or cells.usual_unit()
            else:
                may_be_bare = self.unit != "%"  # 0.2 could mean 0.2% or 20%
                unit = self.unit or next((q.unit for q in cells.found if q.readings and q.unit), "")
            decimal = decimal or cells.usual_decimal()
            numbers, notes = cells.as_numbers(info, unit, decimal, may_be_bare)
            column = pd.Series(numbers, column.index)
        values = column.astype(float).mask(column.isin(self.codes))
        if self.unit is None:
            sizes = values[values != 0].abs()
            return replace(self, unit=unit, known=(sizes.min(), sizes.max())), values, notes
        return self, values, notes + self._notes_on_unit(values, unit)

    def _notes_on_unit(self, values: pd.Series, unit: str) -> list[str]:
        """Return a note if only new rows state their unit. Raise a TableError for another unit."""
        words = {"column": repr(self.name), "unit": unit or self.unit, "trained": self.unit}
        is_same = unit_key(unit) == unit_key(self.unit or "") or not (unit or self.unit == "%")
        if is_same or not values.any():
            return []
        if self.unit:
            message = _(
                "{column} must be in {trained}, as in training. Write it as text: 5{trained}."
            )
        elif are_of_one_size(values, self.known, unit):
            message = _(
                "The new rows give {column} in {unit}. Check that the training rows do too."
            )
            return [message.format(**words)]
        else:
            message = _(
                "The new rows give {column} in {unit}, but the training rows have plain numbers "
                "of another size. Convert the new ones to plain numbers like those."
            )
        raise TableError(message.format(**words))

    def learn(self, values: pd.Series, min_frequency: int) -> Self:
        """Return an encoder that knows the range and the median of these training values."""
        return replace(self, training=tuple(values.agg(["min", "median", "max"])))

    @property
    def features(self) -> list[str]:
        return [self.name]

    def encode(self, values: pd.Series) -> tuple[pd.DataFrame, list[str]]:
        """Return the values as one feature with its gaps filled, and a note if it had any."""
        median, gaps = self.training[1], int(values.isna().sum())
        note = ngettext(
            "Filled {count} gap in {column} with the training median, {median}.",
            "Filled {count} gaps in {column} with the training median, {median}.",
            gaps,
        ).format(count=gaps, column=repr(self.name), median=self.shown(median))
        return values.fillna(median).to_frame(self.name), [note] if gaps else []

    def extrapolations(self, values: pd.Series) -> list[str]:
        """Return a note on the values outside the training range, if there are any."""
        low, _median, high = self.training
        rows = values.index[(values < low) | (values > high)]
        message = _("These rows have {column} outside the training range, {low} to {high}: {rows}.")
        words = {"low": self.shown(low), "high": self.shown(high), "rows": named_rows(rows)}
        return [message.format(column=repr(self.name), **words)] if len(rows) else []

    def shown(self, value: float) -> str:
        """Return a value as text for a note."""
        return format_number(value, 6)


@dataclass(frozen=True)
class DateEncoder(NumberEncoder):
    """An encoder that turns a date into a count of days, so that the model can follow a trend."""

    date_format: DateFormat | None = None

    def read(self, column: pd.Series, info: FileInfo) -> tuple[Self, pd.Series, list[str]]:
        """Return an encoder that knows the date format, the column as days, and notes."""
        cells = Cells(column)
        trained = self.date_format or date_format_of(cells, info.day_first)
        own = trained if info.day_first is None else trained._replace(day_first=info.day_first)
        days, notes = as_days(cells, own, info)
        return replace(self, date_format=trained), pd.Series(days, column.index), notes

    def shown(self, value: float) -> str:
        return as_date(value)


@dataclass(frozen=True)
class CategoryEncoder:
    """A one-hot encoder: a 0/1 column for each label but the commonest. Rare labels share one."""

    name: str
    numbered: bool  # its labels are numbers, so that 3, 3.0 and 03 are one
    categories: Sequence[str] = ()  # the commonest first
    rare: Sequence[str] = ()
    for_unseen: Sequence[float] = ()  # the features of a label that no training row has

    def read(self, column: pd.Series, info: FileInfo) -> tuple[Self, pd.Series, list[str]]:
        return self, as_categories(column, self.numbered), []

    def learn(self, values: pd.Series, min_frequency: int) -> Self:
        """Return an encoder that knows the labels. One in under `min_frequency` rows is rare."""
        codes, labels = pd.factorize(values)
        encoder = OneHotEncoder(min_frequency=min_frequency).fit(codes[:, None])
        (rare,) = encoder.infrequent_categories_
        rare = [] if rare is None or len(rare) == 1 else list(labels[rare])
        counts = counts_of(values.mask(values.isin(rare), RARE))
        # An unseen label is a rare one. If few rows say what those do, it gets the average effect.
        is_known = counts.get(RARE, 0) >= min_frequency
        for_unseen = np.asarray(counts.index == RARE if is_known else counts / len(values)).tolist()
        return replace(self, categories=list(counts.index), rare=rare, for_unseen=for_unseen)

    @property
    def features(self) -> list[str]:
        return [f"{self.name}: {category}" for category in self.categories[1:]]

    def encode(self, values: pd.Series) -> tuple[pd.DataFrame, list[str]]:
        """Return the 0/1 columns, and a note on any labels that no training row has."""
        pooled = values.mask(values.isin(self.rare), RARE)
        positions = pd.Index(self.categories).get_indexer(pd.Index(pooled))
        unseen = values[positions < 0].unique()
        message = _("Unseen labels of {column} count as rare or average ones: {labels}.")
        note = message.format(column=repr(self.name), labels=listed(unseen, 5))
        rows = np.vstack([np.eye(len(self.categories)), self.for_unseen])[:, 1:]
        X = pd.DataFrame(rows[positions], values.index, self.features)
        return X, [note] if len(unseen) else []

    def extrapolations(self, values: pd.Series) -> list[str]:
        return []


Encoder = NumberEncoder | CategoryEncoder


def as_categories(column: pd.Series, numbered: bool = False) -> pd.Series:
    """Return the column as labels, so that `Red`, `red ` and `RED` are equal, as are 3 and 3.0."""
    cells = Cells(column)
    labels = [folded(value) or EMPTY for value in cells.values]
    if numbered:
        both = zip(cells.found, labels, strict=True)
        labels = [f"{q.number(None):.15g}" if q.readings else label for q, label in both]
    return pd.Series(np.array(labels, object)[cells.codes], column.index, dtype=object)
