"""Compute derived features from formulas, such as "area ** 2" or "price / floor area"."""

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.columns import match_names
from helpers.tables.problems import TableError, named_rows


class Formula:
    """A student's formula for a derived feature. `sources` lists the columns that it uses."""

    def __init__(self, text: str, names: list[str]) -> None:
        self.text, self.sources = text, list[str]()
        # A name may hold spaces or brackets, so each is swapped for one that pandas can parse.
        words = [re.escape(n) for n in sorted(names, key=len, reverse=True) if not n.isdigit()]
        pattern = rf"(?i)`([^`]+)`|(?<!\w)({'|'.join(words)})(?!\w)"

        def swap(found: re.Match[str]) -> str:
            self.sources += match_names(names, found[1] or found[2])
            return f"column_{len(self.sources) - 1}"

        self._code = re.sub(pattern, swap, str(text)).replace("^", "**")

    def values(self, numbers: Mapping[str, pd.Series]) -> pd.Series:
        """Return the formula's value in each row, given the numeric columns by name."""
        try:
            columns = {f"column_{n}": numbers[name] for n, name in enumerate(self.sources)}
            with np.errstate(all="ignore"):
                result = pd.Series(pd.eval(self._code, engine="python", resolvers=[columns]))
            result = result.astype(float).set_axis(columns["column_0"].index)
        except (AttributeError, KeyError, NameError, SyntaxError, TypeError, ValueError):
            message = _("Cannot work out {formula}. Use + - * / **, log(), sqrt() and {names}.")
            names = [*numbers][:40]
            raise TableError(message.format(formula=repr(self.text), names=names)) from None
        if len(rows := result.index[~np.isfinite(result) & ~np.isnan(sum(columns.values()))]):
            message = _("{formula} has no value in {rows}. Avoid log(0) and /0, as in log(x + 1).")
            raise TableError(message.format(formula=repr(self.text), rows=named_rows(rows)))
        return result
