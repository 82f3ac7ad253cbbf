"""Finding columns by name, and summing them up."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from helpers.language import _
from helpers.tables.file_info import detach_info
from helpers.tables.problems import TableError, listed


def find_column(table: pd.DataFrame, name: str) -> str:
    """The table's own spelling of this name, whatever the letter case and spacing."""
    return match_names(list(table.columns), [name])[0]


def match_names(available: list[str], wanted: Iterable[str]) -> list[str]:
    return [_match(available, name) for name in ([wanted] if isinstance(wanted, str) else wanted)]


def folded(text: object) -> str:
    """The text without differences of case, spacing or letter width."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def describe_columns(table: pd.DataFrame) -> pd.DataFrame:
    """One row for each column: its kind, its gaps and its range or commonest values."""

    def describe(column: pd.Series) -> tuple[str, int, int, str]:
        if pd.api.types.is_numeric_dtype(column) and column.notna().any():
            kind = _("numbers")
            values = _("{low:g} to {high:g}").format(low=column.min(), high=column.max())
        else:
            kind = _("text") if column.notna().any() else _("empty")
            values = ", ".join(str(v)[:20] for v in column.value_counts().index[:3])
        return kind, int(column.isna().sum()), column.nunique(), values

    rows = [describe(column) for _name, column in table.items()]
    return Listing(rows, table.columns, [_("kind"), _("missing"), _("distinct"), _("values")])


class PlainTable(pd.DataFrame):
    """A DataFrame whose cells stay text in JupyterLab, which would typeset $…$ as a formula."""

    most_rows = 60

    def _repr_html_(self) -> str:
        table = self.to_html(max_rows=self.most_rows, max_cols=20, border=0)
        table = table.replace("$", "<span>$</span>")
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'


class Listing(PlainTable):
    """A row for each column of a table, with none of them left out of sight."""

    most_rows = 2000

    def _repr_html_(self) -> str:
        return re.sub("<(t[dh])>", r'<\1 style="text-align: left">', super()._repr_html_())


def preview(table: pd.DataFrame, rows: int = 5) -> pd.DataFrame:
    """The first rows, shown just as they are written, with their lines in the file."""
    return PlainTable(table.set_axis(detach_info(table)[0].index).head(rows))


def _match(available: list[str], name: str) -> str:
    if not isinstance(name, str):
        message = _("Choose a column by its name, in quotes, not by {name}.")
        raise TableError(message.format(name=repr(name)))
    matches = [name] if name in available else [c for c in available if folded(c) == folded(name)]
    if len(matches) == 1:
        return matches[0]
    message = _("There is no column {name}. The columns are {columns}.")
    if close := matches or get_close_matches(name, list(map(str, available)), n=1):
        message = _("There is no column {name}. Did you mean {close}? The columns are {columns}.")
    guess = listed([repr(other) for other in close])
    raise TableError(message.format(name=repr(name), close=guess, columns=available[:40]))
