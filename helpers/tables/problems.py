"""The error that lists what is wrong with a table, and the limits on a table's size."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import pandas as pd

from helpers.language import N_, _

LINE = "line"  # the name of an index that holds a file's line numbers
MAX_FEATURES = 500


class SizeLimit(NamedTuple):
    """The largest allowed size of something, and the message for exceeding it."""

    most: int
    message: str

    def require(self, found: int) -> None:
        """Raise a TableError if the size `found` is over the limit."""
        if found > self.most:
            raise TableError(_(self.message).format(found=found, limit=self.most))


BYTES = SizeLimit(
    100_000_000, N_("It takes {found:,} bytes, and the limit is {limit:,}. Use a part.")
)
UNPACKED = SizeLimit(
    50_000_000, N_("It unpacks to {found:,} bytes; the limit is {limit:,}. Use CSV.")
)
LINES = SizeLimit(2_000_000, N_("It has {found:,} lines, and the limit is {limit:,}. Use a part."))
COLUMNS = SizeLimit(2000, N_("It has {found:,} columns, and the limit is {limit:,}. Use a part."))
CELLS = SizeLimit(
    20_000_000, N_("It spans {found:,} cells, and the limit is {limit:,}. Use a part.")
)
WORKBOOK_CELLS = CELLS._replace(most=5_000_000)


class TableError(ValueError):
    """An error that lists a table's problems. Each is a few sentences that end in a remedy."""

    def __init__(self, *problems: str, file: str | None = None) -> None:
        super().__init__(*problems)
        self.problems, self.file = list(dict.fromkeys(problems)), file

    def __str__(self) -> str:
        if self.file is None and len(self.problems) == 1:
            return self.problems[0]
        heading = _("{file} needs your help:") if self.file else _("The table needs your help:")
        return "\n".join([heading.format(file=self.file), *(f"• {p}" for p in self.problems)])

    def _render_traceback_(self) -> list[str]:
        """Return the lines that IPython shows in place of a traceback, which would hide them."""
        return str(self).splitlines()


class Problems(list[str]):
    """A list of problems, collected so that one error can report all of them."""

    @contextmanager
    def collected(self) -> Iterator[None]:
        """Catch a TableError in the `with` block, and add its problems to this list."""
        try:
            yield
        except TableError as error:
            self.extend(error.problems)

    def stop_if_any(self) -> None:
        if self:
            raise TableError(*self)


@contextmanager
def about(file: str | None) -> Iterator[None]:
    """Add the file's name to any TableError that is raised in the `with` block."""
    try:
        yield
    except TableError as error:
        raise TableError(*error.problems, file=file) from None


def has_no_effect(setting: str) -> str:
    """Return a note on a setting that changes nothing, such as `keep=['area']`."""
    return _("{setting} has no effect on this table.").format(setting=setting)


def listed(items: Collection[object], most: int = 10) -> str:
    """Return the first `most` items joined by commas, with "…" if there are more."""
    return ", ".join(map(str, islice(items, most))) + (", …" if len(items) > most else "")


def named_rows(rows: pd.Index, most: int = 10) -> str:
    """Return "line 3, 4" if the index holds line numbers, and otherwise "index 3, 4"."""
    message = _("line {rows}") if rows.name == LINE else _("index {rows}")
    return message.format(rows=listed(rows, most))
