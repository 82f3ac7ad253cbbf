"""Turn a column into features, with what was learned from the training rows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from helpers.language import _, ngettext
from helpers.numerics.inputs import as_vector
from helpers.tables.columns import folded
from helpers.tables.dates import as_date, as_days, refuse_short_year_first, shows_day_first
from helpers.tables.numbers import BARE_PERCENTAGE, Cells, Marks, unit_key
from helpers.tables.problems import TableError, listed

EMPTY = "(empty)"


@dataclass
class NumberEncoder:
    """Keeps the numbers, and fills gaps with the training median."""

    name: str
    unit: str | None = None  # None until the first column has been read
    codes: Sequence[float] = ()  # that mean "missing"
    training: pd.Series = field(init=False)  # its smallest, median and largest value

    def read(self, column: pd.Series, marks: Marks, unit: str = "") -> pd.Series:
        """`unit` is the one that read_table took off its cells, if it did."""
        if not pd.api.types.is_numeric_dtype(column):
            numbers, unit = Cells(column).as_numbers(marks, self.unit)
            column = pd.Series(numbers, column.index, name=self.name)
        if self.unit is None:
            self.unit = unit
        elif self.unit == "%" and not unit and column.notna().any():
            raise TableError(_(BARE_PERCENTAGE).format(column=repr(self.name)))
        elif unit and unit_key(unit) != unit_key(self.unit):
            message = _("Column {column} is in {unit}, unlike the training rows. Convert it.")
            raise TableError(message.format(column=repr(self.name), unit=unit))
        try:
            as_vector(column.astype(float).fillna(0), "table")
        except ValueError as error:
            raise TableError(str(error)) from None
        return column.astype(float).mask(column.isin(self.codes))

    def learn(self, values: pd.Series) -> list[str]:
        """Gives the names of its features."""
        self.training = values.agg(["min", "median", "max"])
        return [self.name]

    def encode(self, values: pd.Series) -> tuple[pd.DataFrame, list[str]]:
        notes, median = [], self.training["median"]
        if gaps := int(values.isna().sum()):
            message = ngettext(
                "Filled {count} gap in {column} with the training median, {median}.",
                "Filled {count} gaps in {column} with the training median, {median}.",
                gaps,
            )
            notes.append(
                message.format(count=gaps, column=repr(self.name), median=self.shown(median))
            )
        return values.fillna(median).to_frame(self.name), notes

    def extrapolations(self, values: pd.Series) -> list[str]:
        low, high = self.training[["min", "max"]]
        rows = listed(values.index[(values < low) | (values > high)])
        message = _("These rows have {column} outside the training range, {low} to {high}: {rows}.")
        ends = {"low": self.shown(low), "high": self.shown(high)}
        return [message.format(column=repr(self.name), rows=rows, **ends)] if rows else []

    def shown(self, value: float) -> str:
        return f"{value:g}"


@dataclass
class DateEncoder(NumberEncoder):
    """A date is one number, a count of days, so that the model can follow a trend."""

    day_first: bool | None = None
    has_read: bool = False

    def read(self, column: pd.Series, marks: Marks, unit: str = "") -> pd.Series:
        cells = Cells(column)
        if not self.has_read:  # new rows teach us nothing
            if not self.day_first:
                refuse_short_year_first(cells)
            shown = shows_day_first(cells)
            self.has_read, self.day_first = True, self.day_first if shown is None else shown
        return pd.Series(as_days(cells, self.day_first), column.index)

    def shown(self, value: float) -> str:
        return as_date(value)


@dataclass
class CategoryEncoder:
    """A 0/1 column for each category but the commonest. An empty cell is a category too."""

    name: str
    numbered: bool  # its labels are numbers, so that 3, 3.0 and 03 are one
    categories: list[str] = field(init=False)  # the commonest first

    def read(self, column: pd.Series, marks: Marks, unit: str = "") -> pd.Series:
        if self.numbered:
            cells = Cells(column)
            column = pd.Series(
                np.array(cells.numbers_or_text(marks), object)[cells.codes], column.index
            )
        return as_categories(column)

    def learn(self, values: pd.Series) -> list[str]:
        self.categories = list(values.value_counts().index)
        return [f"{self.name}: {category}" for category in self.categories[1:]]

    def encode(self, values: pd.Series) -> tuple[pd.DataFrame, list[str]]:
        notes, known = [], values.isin(self.categories)
        if unseen := int((~known).sum()):
            message = ngettext(
                "{count} row has a {column} that no training row has ({labels}). It counts as "
                "{reference}.",
                "{count} rows have a {column} that no training row has ({labels}). They count as "
                "{reference}.",
                unseen,
            )
            reference, labels = repr(self.categories[0]), listed(values[~known].unique(), 5)
            notes.append(
                message.format(
                    count=unseen, labels=labels, column=repr(self.name), reference=reference
                )
            )
        kept = values.where(known).astype(pd.CategoricalDtype(self.categories))
        return pd.get_dummies(kept, self.name, ": ", drop_first=True, dtype=float), notes

    def extrapolations(self, values: pd.Series) -> list[str]:
        return []


Encoder = NumberEncoder | CategoryEncoder


def as_categories(column: pd.Series) -> pd.Series:
    """`Red`, `red ` and `RED` are one category, and so are 3 and 3.0."""
    cells = Cells(column)
    labels = np.array([folded(value) or EMPTY for value in cells.values], dtype=object)
    return pd.Series(labels[cells.codes], column.index, dtype=object)
