"""Parse numbers as people write them: 1234.5, 1,234.5, 1.234,5, 1 234,5, $1401/mo, 86.3 m²."""

import math
import re
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

from helpers.tables.columns import folded

Cell = str | float

MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "<na>", "null", "none", "-", "–", "—", "?", "."}
GAPS = ["NaN", *(spell(gap) for gap in MISSING for spell in (str.lower, str.upper, str.title))]
# Each decimal separator, with the thousands separator that goes with it.
DECIMALS = {".": ",", ",": "."}
SPACERS = " \u00a0\u202f'’"  # these separate thousands too
PLAIN_SIGNS = str.maketrans("−－＋．，", "--+.,")  # a typeset minus, and a Chinese keyboard's signs


def _pattern(decimal: str) -> re.Pattern[str]:
    """Return the pattern of a number with this decimal separator, and any thousands separators."""
    group = f"[{DECIMALS[decimal]}{SPACERS}]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
    return re.compile(rf"[-+]?(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?")


PATTERNS = {decimal: _pattern(decimal) for decimal in DECIMALS}
AS_PYTHON = {own: str.maketrans(own, ".", other + SPACERS) for own, other in DECIMALS.items()}
WITH_UNIT = re.compile(
    r"(?P<sign>[-+]?)(?P<before>[A-Z]{0,2}[$€£¥￥₹₩₽]|USD|EUR|GBP|CNY|RMB|INR|CHF|Rs\.?)?\s*"
    r"(?P<number>[-+]?[\d.,'’\s]{0,30}\d)"
    r"(?![A-Z][a-z]{2}|\s*[ap]m$|\s*[AP]M$|st$|nd$|rd$|th$)"  # 1Fam, 5 pm and 2nd are labels
    r"\s*(?P<after>(?:/?[^\W\d_]|[%‰°℃℉$€£¥￥₹₩₽\u3380-\u33df])\D{0,14}(?:100 ?km|[23])?)?"
)
MULTIPLES = {"万": 1e4, "亿": 1e8, "万元": 1e4, "亿元": 1e8, "lakh": 1e5, "cr": 1e7, "crore": 1e7}
RANGE_SIGN = re.compile(r"(?<=\S) ?(?:[-–—~～]| to ) ?(?=\S)")
CODE = re.compile(r"0\d{2,}|\d{16,}")  # as a number, it would lose its zeros or its last digits


class Quantity(NamedTuple):
    """A cell parsed as a number with a unit. If it is not a number, `readings` is empty."""

    readings: dict[str, float]  # its value under each decimal separator that fits; may be empty
    unit: str = ""
    is_range: bool = False  # then the readings are its midpoint

    @property
    def decimal(self) -> str | None:
        """Return the decimal separator if only one fits, as in 52,5, and otherwise None."""
        return next(iter(self.readings)) if len(self.readings) == 1 else None

    @property
    def is_zero(self) -> bool:
        """Return whether this has no unit and no value but zero. A bare 0 fits any unit."""
        return not self.unit and not any(self.readings.values())

    def number(self, decimal: str | None, unit: str = "") -> float:
        """Return the value in `unit`, or NaN. `decimal` decides a cell such as 1.200."""
        value = self.readings.get(self.decimal or decimal or ".", math.nan)
        return value * (self.ratio_to(unit) or 1)

    def ratio_to(self, unit: str) -> float | None:
        """Return the factor that converts to `unit`, or None unless both are in MULTIPLES."""
        own, other = MULTIPLES.get(unit_key(self.unit)), MULTIPLES.get(unit_key(unit))
        return own and other and own / other


def as_cell(value: Any) -> Cell:
    """Return a finite number as a number, a missing value as "", and anything else as text."""
    if type(value) is str:
        return value.strip()
    if isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        return int(value) if value % 1 == 0 and abs(value) < 1e15 else value
    return "" if pd.isna(value) is True else str(value).strip()


def is_missing(cell: object) -> bool:
    """Return whether the cell is empty, or is a usual word for a gap, such as "N/A"."""
    return isinstance(cell, str) and cell.casefold() in MISSING


def readings(cell: Cell) -> dict[str, float]:
    """Return the cell's value under each decimal separator that fits it.

    "1.200" gives {".": 1.2, ",": 1200.0}, "52,5" gives {",": 52.5}, and a word gives {}.
    """
    if not isinstance(cell, str):
        return dict.fromkeys(DECIMALS, float(cell))
    found, cell = {}, cell.translate(PLAIN_SIGNS)
    for decimal, pattern in PATTERNS.items():
        if pattern.fullmatch(cell):
            value = float(cell.translate(AS_PYTHON[decimal]))
            if math.isfinite(value):
                found[decimal] = value
    return found


def quantity(cell: Cell) -> Quantity:
    """Parse a cell as a plain number, a number with a unit, or a range such as 10 - 20."""
    if (plain := readings(cell)) or len(text := str(cell).translate(PLAIN_SIGNS)) > 60:
        return Quantity(plain)
    if parts := WITH_UNIT.fullmatch(text):
        unit = (parts["before"] or "") + (parts["after"] or "")
        return Quantity(readings(parts["sign"] + parts["number"]), unit)
    if len(ends := RANGE_SIGN.split(text)) == 2:
        (low, low_unit, _), (high, unit, _) = map(quantity, ends)
        middle = {m: (low[m] + high[m]) / 2 for m in low if low[m] < high.get(m, -math.inf)}
        if low_unit in ("", unit) or not unit:
            return Quantity(middle, unit or low_unit, is_range=True)
    return Quantity({})


@cache
def unit_key(unit: str) -> str:
    """Return a form of the unit for comparing: ㎡ equals m2, year equals Years, mW is not MW."""
    key = re.sub(r"(?<=\w\w)s$", "", folded(unit).replace(" ", "").rstrip("."))
    return key.capitalize() if re.match("M(W|J|Pa|Hz|B|V)", unit) else key
