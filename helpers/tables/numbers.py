"""Numbers as people write them: 1234.5, 1,234.5, 1.234,5 or 1 234,5."""

import math
import re

from helpers.tables.grid import Cell

MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "<na>", "null", "none", "-", "–", "—", "?", "."}
OTHER_MARK = {".": ",", ",": "."}
PLAIN_SIGNS = str.maketrans("−－＋．，", "--+.,")  # a typeset minus, and a Chinese keyboard's signs


def _pattern(mark: str) -> re.Pattern[str]:
    group = f"[{OTHER_MARK[mark]} \u00a0\u202f'’]"
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:{group}\d{{3}})+)"
    return re.compile(rf"[-+]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?")


PATTERNS = {mark: _pattern(mark) for mark in OTHER_MARK}
# A number with a currency, a comparison, brackets or a unit: $5, <0.1, (12), 52 m², 7%.
DECORATED = re.compile(
    r"(?!\d{1,4}\.\d{1,2}\.\d{1,4}\b)"  # not a date such as 31.12.2026
    r"[-+−]?(?:[A-Z]{0,2}[$€£¥￥₹]|[A-Z]{3} |[<>≤≥~≈(']=?)?\s*[-+−]?\d[\d.,\s]*"
    r"(?:[^\d\s.,:/-][^\d\s]{0,11}[23]?|-)?"
)


def is_missing(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.casefold() in MISSING


def readings(cell: Cell) -> dict[str, float]:
    """What the cell is worth under each decimal mark that can make sense of it."""
    if not isinstance(cell, str):
        return dict.fromkeys(OTHER_MARK, float(cell))
    found, cell = {}, cell.translate(PLAIN_SIGNS)
    for mark, pattern in PATTERNS.items():
        if pattern.fullmatch(cell):
            digits = re.sub(rf"[{OTHER_MARK[mark]}\s'’]", "", cell)
            value = float(digits.replace(mark, "."))
            if math.isfinite(value):
                found[mark] = value
    return found
