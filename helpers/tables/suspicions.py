"""Point out what is suspicious in the columns that a model will use. Nothing is dropped here."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from helpers.language import _, ngettext
from helpers.numerics.inputs import Floats
from helpers.numerics.scaling import standardize
from helpers.tables.encoders import EMPTY
from helpers.tables.numbers import quantity
from helpers.tables.problems import listed
from helpers.tables.roles import Why

NEARLY_ALL = 0.9999  # of the target's variance
MEASURE = r"""\d+(?:[-:'′ hm]+\d+)+[\s"″ms]*"""  # 44:00, 6'2", 2h 50m
NINES = re.compile(r"-?99+(\.9+|\.25)?")


def suspected_codes(values: Floats) -> list[float]:
    """Return values such as −200 or 9999, which lie far from the rest and may mean "missing"."""
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    if len(distinct) < 3:
        return []
    for end in (0, -1):
        code, count = float(distinct[end]), counts[end]
        # Surveys put 997 and 998 beside 999.
        together = abs(distinct - code) <= (3 if NINES.fullmatch(f"{code:.15g}") else 0)
        rest = distinct[~together]
        if len(rest) < 2:
            continue
        far = abs(code - rest[end]) > np.ptp(rest)
        only_negative = code < 0 <= rest[0]
        if NINES.fullmatch(f"{code:.15g}"):
            suspect = only_negative or (far and (count > 1 or abs(code) > 100))
        else:
            stands_out = (only_negative or far) and (
                code <= -9 or count == counts.max() > 4 or rest[0] - code > np.ptp(rest) / 4
            )
            suspect = code < 0 and code.is_integer() and count > 1 and len(rest) > 9 and stands_out
        if suspect:
            codes = [int(c) if c.is_integer() else c for c in distinct[together].tolist()]
            return codes + suspected_codes(values[np.isin(values, rest)])
    return []


def looks_like_a_measurement(column: pd.Series) -> bool:
    """Return whether a column of text holds times or heights, such as 44:30 or 6'2"."""
    texts = pd.Series(column.dropna().iloc[:5000].unique()).astype(str)
    return len(texts) > 12 and bool(texts.str.fullmatch(MEASURE).mean() > 0.9)


def suspicion_about(name: str, column: pd.Series, why: Why) -> str:
    """Return a note if the column's role may be wrong, and otherwise ""."""
    values, message, words = column.dropna(), "", []
    if why in (Why.LABELS, Why.OWN_TEXTS):
        if looks_like_a_measurement(values):
            message = _(
                "Suspicious: {column} looks like a measurement. If so, write 44:30 as 44.5."
            )
        elif why is Why.LABELS and (words := _words_among_numbers(values)):
            message = _(
                "Suspicious: {column} is a category only because it has words among its numbers. "
                "If those stand for gaps, set missing={codes}."
            )
    elif why is Why.NUMBERS and len(values) > 3 and values.is_unique and not (values % 1).any():
        low, high = values.min(), values.max()
        if low in (0, 1) and values.is_monotonic_increasing and high - low < 1.1 * len(values):
            message = _(
                "Suspicious: {column} counts 1, 2, 3. If it only numbers the rows, drop it."
            )
        elif low >= 1e6 and int(np.log10(low)) == int(np.log10(high)) and (values % 10).any():
            message = _(
                "Suspicious: {column} could be ids or telephone numbers. If so, leave it out."
            )
    elif why is Why.NUMBERED_LABELS:
        message = _(
            '{column} predicts far better as labels. To undo that, give it the role "number".'
        )
    return message.format(column=repr(name), codes={name: words})


def _words_among_numbers(labels: pd.Series) -> list[str]:
    """Return the labels that are words, if there are few and all the others are numbers."""
    distinct = [label for label in map(str, labels.unique()) if label != EMPTY]
    words = [label for label in distinct if not quantity(label).readings]
    are_few = 2 * len(words) < len(distinct) and not re.search(r"\d", "".join(words))
    return words if are_few else []


def leakage_notes(columns: dict[str, pd.Series], target: pd.Series) -> Iterator[str]:
    """Yield notes on target leakage: columns that predict almost perfectly, alone or together."""
    alone = [name for name, column in columns.items() if _explained(column, target) > NEARLY_ALL]
    message = _(
        "Suspicious: {column} alone explains over 99.99% of the target. That is fine for a law of "
        "nature. If it is the target in disguise, leave it out."
    )
    yield from (message.format(column=repr(name)) for name in alone)

    # A column that is mostly gaps would leave too few whole rows to judge by.
    names = [n for n, c in columns.items() if c.dtype == float and c.notna().mean() > 0.8]
    names = [name for name in names if name not in alone]
    rows = np.column_stack([*(columns[name] for name in names), target])
    rows = rows[~np.isnan(rows).any(axis=1)][:5000]
    if len(names) > 1 and len(rows) > len(names) + 3:
        scaled = standardize(rows)
        weights = np.linalg.lstsq(scaled[:, :-1], scaled[:, -1], rcond=1e-9)[0]
        parts = [repr(names[i]) for i in np.flatnonzero(abs(weights) > 0.005)]
        if parts and np.var(scaled[:, -1] - scaled[:, :-1] @ weights) < 1 - NEARLY_ALL:
            message = _(
                "Suspicious: {columns} add up to the target, each with its weight. If you would "
                "not know them before the target itself, leave them out."
            )
            yield message.format(columns=listed(parts))


def duplicate_notes(
    X: pd.DataFrame, y: pd.Series, train: np.ndarray, test: np.ndarray
) -> list[str]:
    """Return a note on how many test rows are copies of a training row, if any are."""
    hashes = pd.util.hash_pandas_object(pd.DataFrame(np.c_[X, y]), index=False).to_numpy()
    count = int(np.isin(hashes[test], hashes[train]).sum())
    message = ngettext(
        "{count} of the {total} test rows repeats a training row (lesson 6).",
        "{count} of the {total} test rows repeat a training row (lesson 6).",
        count,
    )
    return [message.format(count=count, total=len(test))] if count else []


def _explained(column: pd.Series, target: pd.Series) -> float:
    """Return the share of the target's variance that this column explains by itself (R²)."""
    x, y = column[column.notna()], target[column.notna().to_numpy()]
    if len(x) < 4 or x.nunique() < 2 or y.nunique() < 2:
        return 0
    if x.dtype == float:
        return float(np.corrcoef(x, y)[0, 1] ** 2)
    within = y - y.groupby(x.to_numpy()).transform("mean")
    return float(1 - within.var() / y.var()) if len(x) >= 2 * x.nunique() else 0
