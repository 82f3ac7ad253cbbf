"""Compute derived features from formulas, such as "area ** 2" or "year(sold) - built"."""

import re
from collections.abc import Collection, Mapping

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.columns import match_names
from helpers.tables.problems import TableError, named_rows

DATE_PARTS = ("year", "month", "days")  # days counts from the start of 1970


class Formula:
    """A student's formula for a derived feature. `sources` lists the columns that it uses."""

    def __init__(self, text: str, names: list[str]) -> None:
        self.text, self.sources = text, list[str]()
        self._parts = list[str]()  # for each source, one of DATE_PARTS, or ""
        # A name may hold spaces or brackets, so each is swapped for one that pandas can parse.
        words = [re.escape(n) for n in sorted(names, key=len, reverse=True) if not n.isdigit()]
        name = rf"(?:`(?P<quoted>[^`]+)`|(?P<bare>{'|'.join(words)})(?!\w))"
        pattern = rf"(?i)(?<!\w)(?:(?P<part>{'|'.join(DATE_PARTS)}) *\( *)?{name}(?(part) *\))"

        def swap(found: re.Match[str]) -> str:
            self.sources += match_names(names, found["quoted"] or found["bare"])
            self._parts.append((found["part"] or "").lower())
            return f"column_{len(self.sources) - 1}"

        self._code = re.sub(pattern, swap, str(text)).replace("^", "**")

    def values(self, numbers: Mapping[str, pd.Series]) -> pd.Series:
        """Return the formula's value in each row, given the columns of numbers and of dates."""
        result = self._evaluate(numbers)
        is_known = ~np.isnan(sum(numbers[name] for name in self.sources))
        if len(rows := result.index[~np.isfinite(result) & is_known]):
            message = _("{formula} has no value in {rows}. Avoid log(0) and /0, as in log(x + 1).")
            raise TableError(message.format(formula=repr(self.text), rows=named_rows(rows)))
        return result

    def require_sense(self, numbers: Mapping[str, pd.Series], dates: Collection[str]) -> None:
        """Raise a TableError if the formula uses a date as a number, or a number as a date."""
        for name, part in zip(self.sources, self._parts, strict=True):
            if part and name not in dates:
                message = _("{part}() needs a column of dates, and {column} is not one. Remove it.")
                raise TableError(message.format(part=part, column=repr(name)))
        # A date is a count of days since 1970. A sound formula does not depend on that choice.
        plain = [n for n, p in zip(self.sources, self._parts, strict=True) if n in dates and not p]
        if plain and not np.allclose(
            self._evaluate(numbers), self._evaluate(numbers, dates, shift=1000), equal_nan=True
        ):
            message = _(
                "{formula} uses the date {column} as if it were a number. Write {year} for its "
                "year, or {month} for its month. One date minus another gives days."
            )
            parts = {part: f"{part}({plain[0]})" for part in DATE_PARTS}
            raise TableError(
                message.format(formula=repr(self.text), column=repr(plain[0]), **parts)
            )

    def _evaluate(
        self, numbers: Mapping[str, pd.Series], dates: Collection[str] = (), shift: int = 0
    ) -> pd.Series:
        """Return the formula's values, with `shift` days added to each date that stands alone."""
        try:
            columns = {
                f"column_{n}": _part_of(numbers[name], part)
                if part
                else numbers[name] + shift * (name in dates)
                for n, (name, part) in enumerate(zip(self.sources, self._parts, strict=True))
            }
            with np.errstate(all="ignore"):
                result = pd.Series(pd.eval(self._code, engine="python", resolvers=[columns]))
            return result.astype(float).set_axis(columns["column_0"].index)
        except (AttributeError, KeyError, NameError, SyntaxError, TypeError, ValueError):
            message = _("Cannot work out {formula}. Use + - * / **, log(), sqrt() and {names}.")
            names = [*numbers][:40]
            raise TableError(message.format(formula=repr(self.text), names=names)) from None


def _part_of(days: pd.Series, part: str) -> pd.Series:
    """Return the year, the month or the count of days of each date."""
    if part == "days":
        return days
    return getattr(pd.to_datetime(np.floor(days), unit="D").dt, part).astype(float)
