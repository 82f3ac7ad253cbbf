"""Decide whether a column of cells holds numbers, and convert it to numbers."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from statistics import mode

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.language import N_, _
from helpers.numerics.inputs import Floats
from helpers.tables.columns import folded
from helpers.tables.file_info import FileInfo
from helpers.tables.numbers import (
    CODE,
    GAPS,
    MULTIPLES,
    Quantity,
    as_cell,
    is_missing,
    quantity,
    unit_key,
)
from helpers.tables.problems import TableError, named_rows

FEW = 0.01  # if a smaller share of a column is unreadable, those cells become gaps, with a note
NO_NUMBER = N_("{place} is not a number.")
OTHER_UNIT = N_("{place} is not in {unit}, as the others are.")
STRAY_UNIT = N_("{place} has a unit, and the others have none.")
OTHER_DECIMAL = N_('{place} cannot be read with decimal="{mark}", as the others are.')


def holds_numbers(column: pd.Series) -> bool:
    """Return whether a sample of the column is mostly numbers, even if a few are mistyped."""
    some = column.iloc[:: 1 + len(column) // 20_000]
    filled = some[~some.isin(GAPS)].dropna()
    cells = Cells(filled.iloc[:: 1 + len(filled) // 500])
    if (total := cells.counts[cells.filled].sum()) == 0:
        return bool((column.dropna() == "").all())  # "None" may be a label, so it stays as it is
    numbers = cells.counts[[bool(q.readings) and not q.is_range for q in cells.found]].sum()
    if 2 * numbers < total or any(CODE.fullmatch(str(value)) for value in cells.values):
        return False
    odd = list(cells.faults(unit := cells.usual_unit(), decimal=None))
    kinds = len({cells.found[i].unit if cells.found[i].readings else i for i in odd})
    odd_rows = cells.counts[odd].sum()
    # A few values that repeat are labels: 1, 2 and 3+, or 2 BHK and 1 RK.
    are_labels = len(cells.values) <= min(50 if unit else 12, total / 4) and odd_rows >= 2 * kinds
    are_names = kinds > 6 and odd_rows > total / 10  # 12 High St, 4 Oak Rd
    return bool(odd_rows < FEW * total or not (are_labels or are_names))


def matches_words(column: pd.Series, words: Sequence[object]) -> pd.Series:
    """Return which cells hold one of these words, whatever their case and spacing."""
    wanted = set(map(folded, words))
    return column.isin([cell for cell in column.unique() if folded(cell) in wanted])


def holds_word(table: pd.DataFrame, word: object) -> bool:
    """Return whether any cell of text holds this word, whatever its case and spacing."""
    texts = (c for _name, c in table.items() if not pd.api.types.is_numeric_dtype(c))
    return any(matches_words(column, [word]).any() for column in texts)


def are_of_one_size(numbers: ArrayLike, others: ArrayLike, unit: str) -> bool:
    """Return whether `numbers` could be in the same unit as `others`, judging by their sizes.

    They cannot if `unit` multiplies a number, as k does in 1.2k.
    """
    sizes, other_sizes = (np.abs(np.asarray(each, float)) for each in (numbers, others))
    sizes, other_sizes = sizes[sizes > 0], other_sizes[other_sizes > 0]
    if unit_key(unit) in {*MULTIPLES, "k"} or not (len(sizes) and len(other_sizes)):
        return False
    return bool(other_sizes.min() / 2 <= np.median(sizes) <= 2 * other_sizes.max())


def without_gap_words(table: pd.DataFrame, words: Sequence[str]) -> pd.DataFrame:
    """Return a copy of the table in which cells that hold one of these words are empty."""
    table = table.copy(deep=False)
    for name, column in table.items():
        if words and not pd.api.types.is_numeric_dtype(column):
            table[name] = column.mask(matches_words(column, words), "")
    return table


class Cells:
    """One column, stored as its distinct values so that each is parsed only once.

    `values` holds the distinct values, and `counts` how many rows have each. `codes` gives each
    row's position in `values`. `filled` lists the positions of the values that are not gaps.
    """

    def __init__(self, column: pd.Series) -> None:
        self.name, self.rows = str(column.name), column.index
        self.codes, values = pd.factorize(column.to_numpy(object), use_na_sentinel=False)
        self.values, self.counts = list(map(as_cell, values)), np.bincount(self.codes)
        self.filled = [i for i, value in enumerate(self.values) if not is_missing(value)]

    @cached_property
    def found(self) -> list[Quantity]:
        """Return each distinct value parsed as a number with a unit."""
        return list(map(quantity, self.values))

    def usual_unit(self) -> str:
        """Return the unit that the most rows have, which is "" for no unit."""
        rows = Counter[str]()
        for found, count in zip(self.found, self.counts.tolist(), strict=True):
            if found.readings and not found.is_zero:
                rows[found.unit] += count
        return max(rows, key=rows.__getitem__, default="")

    def unit_of_some_cells(self) -> str:
        """Return the unit that only some cells state, if the other numbers are of a similar size.

        Otherwise return "".
        """
        bare, with_unit, units = [], [], {}
        for found in self.found:
            if found.readings and found.unit:
                with_unit.append(found.number(None))
                units[unit_key(found.unit)] = found.unit
            elif found.readings:
                bare.append(found.number(None))
        if len(units) != 1:
            return ""
        (unit,), (fewer, more) = units.values(), sorted([bare, with_unit], key=len)
        return unit if are_of_one_size(fewer, more, unit) else ""

    def usual_decimal(self) -> str | None:
        """Return the decimal separator that the most values show, or None if none shows one."""
        return mode([found.decimal for found in self.found if found.decimal] or [None])

    def faults(self, unit: str, decimal: str | None, may_be_bare: bool = False) -> dict[int, str]:
        """Return a message template for each value that is neither a gap nor a number in `unit`.

        The keys are positions in `values`. With `may_be_bare`, a number may lack the unit.
        """
        faults, units = {}, {unit_key(unit), *([""] if may_be_bare else [])}
        for i in self.filled:
            if not (found := self.found[i]).readings:
                if not is_missing(str(self.values[i]).removesuffix(unit).strip()):  # as in "NA kg"
                    faults[i] = NO_NUMBER
            elif unit_key(found.unit) not in units and not (found.is_zero or found.ratio_to(unit)):
                faults[i] = OTHER_UNIT if unit else STRAY_UNIT
            elif decimal and decimal not in found.readings:
                faults[i] = OTHER_DECIMAL
        return faults

    def as_numbers(
        self, info: FileInfo, unit: str, decimal: str | None, may_be_bare: bool
    ) -> tuple[Floats, list[str]]:
        """Return each row's number in `unit`, with NaN for a gap, and notes on what was assumed.

        If any cell is ambiguous, such as 1.200, `decimal` must be given and must fit every cell.
        """
        unclear = [i for i, q in enumerate(self.found) if len(set(q.readings.values())) > 1]
        if unclear and not decimal:
            message = _(
                '{place} is ambiguous. Set decimal="." if it means {point:.15g}, or decimal="," if '
                "it means {comma:.15g}."
            )
            point, comma = self.found[unclear[0]].readings.values()
            raise TableError(message.format(place=self.place(unclear[0]), point=point, comma=comma))
        faults = self.faults(unit, decimal if unclear else None, may_be_bare)
        # The translated message calls the decimal separator {mark}.
        notes = self.accept_as_gaps(faults, info, unit=unit, mark=decimal)
        if ranges := [i for i, q in enumerate(self.found) if q.is_range and q.readings]:
            message = _("Took the midpoint of each range in {column}, such as {cell}: {rows}.")
            notes.append(self._about(ranges, message))
        numbers = np.array([found.number(decimal, unit) for found in self.found])
        numbers[list(faults)] = np.nan
        return numbers[self.codes], notes

    def accept_as_gaps(self, faults: dict[int, str], info: FileInfo, **words: object) -> list[str]:
        """Return a note that the faulty values become gaps. Raise a TableError if too many do.

        `words` fills the placeholders in the faults' message templates.
        """
        count, filled = self.counts[list(faults)].sum(), self.counts[self.filled].sum()
        if faults and count >= FEW * filled and not info.unreadable_as_gaps:
            message = _(
                "In {column}, {count} of {filled} cells cannot be read. Correct them, or set "
                "unreadable_as_gaps=True to count them as gaps."
            )
            remedy = message.format(column=repr(self.name), count=count, filled=filled)
            first = [_(faults[i]).format(place=self.place(i), **words) for i in list(faults)[:3]]
            raise TableError(*first, remedy)
        message = _("Made gaps of what cannot be read in {column}, such as {cell}: {rows}.")
        return [self._about(list(faults), message)] if faults else []

    def place(self, value: int) -> str:
        """Return words that quote `values[value]` and give its rows and column, for a message."""
        return self._about([value], _("{cell} in {rows}, column {column},"), most=3)

    def _about(self, values: list[int], message: str, most: int = 100) -> str:
        """Return the message, filled in with the first of these values and up to `most` rows."""
        rows = named_rows(self.rows[np.isin(self.codes, values)], most)
        cell = f'"{str(self.values[values[0]])[:60]}"'
        return message.format(column=repr(self.name), cell=cell, rows=rows)
