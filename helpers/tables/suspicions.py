"""Point out what is suspicious in the columns that a model will use. Nothing is dropped here."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from helpers.numerics.scaling import standardize
from helpers.tables.problems import listed

NEARLY_ALL = 0.9999  # of the target's variance
NINES = re.compile(r"-?99+(\.9+|\.25)?")


def suspected_codes(values: Floats) -> list[float]:
    """Values such as −200 or 9999, which stand apart at one end and may mean "missing"."""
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
            return [
                *(int(c) if c.is_integer() else c for c in distinct[together].tolist()),
                *suspected_codes(values[np.isin(values, rest)]),
            ]
    return []


def counts_rows(values: pd.Series) -> bool:
    return len(values) > 3 and values.iloc[0] in (0, 1) and bool((values.diff()[1:] == 1).all())


def looks_like_codes(values: pd.Series) -> bool:
    """All different, all of one length, and long: student numbers, or telephone numbers."""
    low, high = values.min(), values.max()
    one_length = low >= 1e6 and int(np.log10(low)) == int(np.log10(high))
    return one_length and bool(values.is_unique and (values % 1 == 0).all() and (values % 10).any())


def giveaways(columns: dict[str, pd.Series], target: pd.Series) -> Iterator[str]:
    """Notes on columns that predict the target too well, alone or together."""
    alone = [name for name, column in columns.items() if _explained(column, target) > NEARLY_ALL]
    message = _(
        "Suspicious: {column} alone explains over 99.99% of the target. That is fine for a law of "
        "nature. If it is the target in disguise, leave it out."
    )
    yield from (message.format(column=repr(name)) for name in alone)

    numbers = {n: c for n, c in columns.items() if c.dtype == float and n not in alone}
    # A column that is mostly gaps would leave too few whole rows to judge by.
    well_filled = {n: c for n, c in numbers.items() if c.notna().mean() > 0.8}
    table = pd.DataFrame(well_filled).dropna()[:5000]
    if len(table) <= table.shape[1] + 3 or table.empty:
        return
    y = target[table.index].to_numpy()
    weights = np.linalg.lstsq(add_ones(standardize(table)), y, rcond=1e-9)[0][1:]
    per_unit = weights / table.std(ddof=0).where(lambda deviation: deviation > 0)
    parts = table.columns[abs(per_unit - 1) < 0.05]
    if len(parts) > 1 and np.var(y - table[parts].sum(axis=1)) < (1 - NEARLY_ALL) * np.var(y):
        message = _(
            "Suspicious: {columns} add up to the target. If you would not know them before the "
            "target itself, leave them out."
        )
        yield message.format(columns=listed([repr(name) for name in parts]))


def _explained(column: pd.Series, target: pd.Series) -> float:
    x, y = column[column.notna()], target[column.notna()]
    if len(x) < 4 or x.nunique() < 2 or y.nunique() < 2:
        return 0
    if x.dtype == float:
        return float(np.corrcoef(x, y)[0, 1] ** 2)
    within = y - y.groupby(x).transform("mean")
    return float(1 - within.var() / y.var()) if len(x) >= 2 * x.nunique() else 0
