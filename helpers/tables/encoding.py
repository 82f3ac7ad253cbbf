"""Turn columns into features, with fillers and categories learned from the training rows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from helpers.numerics.inputs import Floats
from helpers.tables.columns import folded, listed


@dataclass(frozen=True)
class NumberEncoder:
    """Keeps the numbers, and fills gaps with the training median."""

    name: str
    median: float
    low: float
    high: float

    @property
    def features(self) -> list[str]:
        return [self.name]

    def encode(self, column: pd.Series, rows: str) -> tuple[Floats, list[str]]:
        numbers = pd.to_numeric(column, errors="coerce")
        values = numbers.to_numpy(dtype=float, na_value=np.nan)
        bad = column.notna().to_numpy() & ~np.isfinite(values)
        if bad.any():
            raise ValueError(
                f"Column {self.name!r} needs numbers, but the {rows} rows have "
                f"{str(column.iloc[int(bad.argmax())])!r}. Correct that cell, or empty it."
            )
        notes = []
        if gaps := np.isnan(values).sum():
            notes.append(
                f"Filled {gaps} gap(s) in {self.name!r} of the {rows} rows with the training "
                f"median, {self.median:g}."
            )
        outside = column.index[(values < self.low) | (values > self.high)]
        if rows == "new" and len(outside):
            notes.append(
                f"{len(outside)} new row(s) have {self.name!r} outside the training range, "
                f"{self.low:g} to {self.high:g}, and are extrapolations: index {listed(outside)}."
            )
        return np.where(np.isnan(values), self.median, values)[:, None], notes


@dataclass(frozen=True)
class CategoryEncoder:
    """A 0/1 column for each category but the commonest. An empty cell is a category too."""

    name: str
    categories: list[str]  # the commonest first

    @property
    def features(self) -> list[str]:
        return [f"{self.name}: {category}" for category in self.categories[1:]]

    def encode(self, column: pd.Series, rows: str) -> tuple[Floats, list[str]]:
        codes = pd.Index(self.categories).get_indexer(pd.Index(as_categories(column)))
        notes = []
        if unseen := np.sum(codes < 0):
            notes.append(
                f"{unseen} {rows} row(s) have a {self.name!r} that no training row has, and are "
                f"treated as {self.categories[0]!r}."
            )
        return np.equal.outer(codes, range(1, len(self.categories))).astype(float), notes


Encoder = NumberEncoder | CategoryEncoder


def as_categories(column: pd.Series) -> pd.Series:
    """`Red`, `red ` and `RED` are one category, and so are 3 and 3.0."""

    def category(value: object) -> str:
        return folded(f"{value:.15g}" if isinstance(value, float) else value) or "(empty)"

    codes, values = pd.factorize(column)
    return pd.Series(np.array([*map(category, values), "(empty)"], dtype=object)[codes])


def learn_encoder(name: str, column: pd.Series) -> Encoder:
    if pd.api.types.is_numeric_dtype(column):
        numbers = column.astype(float)
        return NumberEncoder(name, numbers.median(), numbers.min(), numbers.max())
    return CategoryEncoder(name, list(as_categories(column).value_counts().index))
