"""Finding columns by name, and summing them up."""

import unicodedata
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from itertools import islice

import pandas as pd


def find_column(table: pd.DataFrame, name: str) -> str:
    """The table's own spelling of this name, whatever the letter case and spacing."""
    return match_names(list(table.columns), [name])[0]


def match_names(available: list[str], wanted: Iterable[str]) -> list[str]:
    return [_match(available, name) for name in ([wanted] if isinstance(wanted, str) else wanted)]


def folded(text: object) -> str:
    """The text without differences of case, spacing or letter width."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def listed(items: Collection[object], most: int = 10) -> str:
    return ", ".join(map(str, islice(items, most))) + (", …" if len(items) > most else "")


def describe_columns(table: pd.DataFrame) -> pd.DataFrame:
    """One row for each column: its kind, its gaps and its range or commonest values."""

    def describe(column: pd.Series) -> tuple[str, int, int, str]:
        if column.isna().all():
            kind, values = "empty", ""
        elif pd.api.types.is_numeric_dtype(column):
            kind, values = "numbers", f"{column.min():g} to {column.max():g}"
        else:
            kind, values = "text", ", ".join(str(v)[:20] for v in column.value_counts().index[:3])
        return kind, int(column.isna().sum()), column.nunique(), values

    rows = [describe(column) for _, column in table.items()]
    return PlainTable(pd.DataFrame(rows, table.columns, ["kind", "missing", "distinct", "values"]))


class PlainTable(pd.DataFrame):
    """A DataFrame whose cells stay text in JupyterLab, which would typeset $…$ as a formula."""

    def _repr_html_(self) -> str:
        table = self.to_html(max_rows=60, max_cols=20, border=0).replace("$", "<span>$</span>")
        return f'<div class="tex2jax_ignore mathjax_ignore">{table}</div>'


def preview(table: pd.DataFrame, rows: int = 5) -> pd.DataFrame:
    """The first rows, shown just as they are written."""
    return PlainTable(table.head(rows))


def _match(available: list[str], name: str) -> str:
    if not isinstance(name, str):
        raise ValueError(f"Choose a column by its name, in quotes, not by {name!r}.")
    matches = [c for c in available if c == name] or [
        c for c in available if folded(c) == folded(name)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ValueError(f"{name!r} could mean any of {matches}. Write one exactly, or rename it.")
    close = get_close_matches(name, list(map(str, available)), n=1)
    guess = f" Did you mean {close[0]!r}?" if close else ""
    raise ValueError(f"There is no column {name!r}.{guess} The columns are {available[:40]}.")
