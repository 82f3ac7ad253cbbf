"""Find a table's columns by name, summarize them, and show its first rows."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

import pandas as pd

from helpers.language import _
from helpers.tables.display import Listing, PlainTable, format_number
from helpers.tables.file_info import detach_info
from helpers.tables.problems import TableError, listed


def find_column(table: pd.DataFrame, name: str) -> str:
    """Return a column's name as the table spells it, ignoring letter case and extra spaces.

    Parameters
    ----------
    table : DataFrame
        The table to look in.
    name : str
        The name to look for. If no column matches, the error suggests a similar name.

    Returns
    -------
    str
        The column's exact name.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import find_column
    >>> find_column(pd.DataFrame({"Floor Area": [52, 38]}), "floor area")
    'Floor Area'
    """
    return match_names(list(table.columns), [name])[0]


def match_names(available: list[str], wanted: Iterable[str]) -> list[str]:
    """Return each wanted name as `available` spells it. Raise a TableError for an unknown one."""
    return [_match(available, name) for name in ([wanted] if isinstance(wanted, str) else wanted)]


def folded(text: object) -> str:
    """Return the text in a form for comparing, which ignores case, spacing and letter width."""
    return " ".join(unicodedata.normalize("NFKC", str(text)).split()).casefold()


def counts_of(values: pd.Series) -> pd.Series:
    """Return how often each value occurs, the commonest first. In a tie, the earlier one wins."""
    # Older versions of pandas leave the order of a tie to chance.
    return values.value_counts(sort=False).sort_values(ascending=False, kind="stable")


def describe_columns(table: pd.DataFrame) -> pd.DataFrame:
    """Summarize each column of a table.

    Parameters
    ----------
    table : DataFrame
        The table to summarize.

    Returns
    -------
    DataFrame
        One row for each column: its kind (numbers, text or empty), how many values are missing,
        how many are distinct, and its range or its three most common values.

    Examples
    --------
    >>> import pandas as pd
    >>> from helpers import describe_columns
    >>> table = pd.DataFrame({"area": [52, 38, None], "town": ["York", "York", "Hull"]})
    >>> describe_columns(table)
             kind  missing  distinct      values
    area  numbers        1         2    38 to 52
    town     text        0         2  York, Hull
    """

    def describe(column: pd.Series) -> tuple[str, int, int, str]:
        if pd.api.types.is_numeric_dtype(column) and column.notna().any():
            kind = _("numbers")
            low, high = (format_number(end, 6) for end in (column.min(), column.max()))
            values = _("{low} to {high}").format(low=low, high=high)
        else:
            kind = _("text") if column.notna().any() else _("empty")
            values = ", ".join(str(v)[:20] for v in counts_of(column).index[:3])
        return kind, int(column.isna().sum()), column.nunique(), values

    rows = [describe(column) for _name, column in table.items()]
    return Listing(rows, table.columns, [_("kind"), _("missing"), _("distinct"), _("values")])


def preview(table: pd.DataFrame, rows: int = 5) -> pd.DataFrame:
    r"""Return the first rows of a table, numbered by their lines in the file.

    Parameters
    ----------
    table : DataFrame
        A table from `read_table`. Any other table keeps its own index.
    rows : int, default 5
        How many rows to show.

    Returns
    -------
    DataFrame
        The first rows. A notebook shows their text as it is written, even between dollar signs.

    Examples
    --------
    >>> from pathlib import Path
    >>> from helpers import preview, read_table
    >>> _ = Path("example_rents.csv").write_text("area,rent\n52,900\n\n38,650\n70,1200\n")
    >>> preview(read_table("example_rents.csv"), rows=2)
          area  rent
    line
    2       52   900
    4       38   650
    """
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
