"""Show numbers and tables in a notebook, as people write them."""

import re

import numpy as np
import pandas as pd


def format_number(value: float, digits: int = 4) -> str:
    """Return a number as people write it: rounded, with commas between thousands.

    Parameters
    ----------
    value : float
        The number. One that is extremely large or small keeps an exponent, as in 1.5e-09.
    digits : int, default 4
        How many significant digits to keep.

    Returns
    -------
    str
        The number as text.

    Examples
    --------
    >>> from helpers import format_number
    >>> print(format_number(24518.7), format_number(0.051234), format_number(2009))
    24,520 0.05123 2009
    """
    rounded = float(f"{value:.{digits}g}") + 0.0  # adding zero turns −0 into 0
    if not (rounded == 0 or 1e-6 <= abs(rounded) < 1e15):
        return f"{rounded:.{digits}g}"
    if abs(rounded) >= 10_000:  # a smaller number may be a year
        return f"{rounded:,}".removesuffix(".0")
    return np.format_float_positional(rounded, trim="-")


class PlainTable(pd.DataFrame):
    """A DataFrame whose cells stay text in JupyterLab, which would typeset $…$ as a formula."""

    most_rows = 60

    def _repr_html_(self) -> str:
        table = self.to_html(max_rows=self.most_rows, max_cols=20, border=0)
        table = table.replace("$", "<span>$</span>")
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'


class Listing(PlainTable):
    """A table with one row for each column of another table, shown in full and left-aligned."""

    most_rows = 2000

    def _repr_html_(self) -> str:
        return re.sub("<(t[dh])>", r'<\1 style="text-align: left">', super()._repr_html_())


class Scores(pd.DataFrame):
    """A table of numbers, which are shown by `format_number`."""

    def __repr__(self) -> str:
        return repr(self.map(format_number))

    def _repr_html_(self) -> str:
        return PlainTable(self.map(format_number))._repr_html_()
