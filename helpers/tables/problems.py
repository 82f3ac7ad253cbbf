"""What is wrong with a table, gathered into one message; and the largest tables that we take on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

import pandas as pd

from helpers.language import N_, _

LINE = "line"  # the name of an index that holds a file's line numbers
MAX_FEATURES = 500


class SizeLimit(NamedTuple):
    most: int
    message: str

    def require(self, found: int) -> None:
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
    """Each problem is a few whole sentences that end in a remedy."""

    def __init__(self, *problems: str, file: str | None = None) -> None:
        super().__init__(*problems)
        self.problems, self.file = list(dict.fromkeys(problems)), file

    def __str__(self) -> str:
        if self.file is None and len(self.problems) == 1:
            return self.problems[0]
        heading = _("{file} needs your help:") if self.file else _("The table needs your help:")
        return "\n".join([heading.format(file=self.file), *(f"• {p}" for p in self.problems)])

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of our source code, which would only hide the message."""
        return str(self).splitlines()


class Problems(list[str]):
    """Collects problems, so that the student hears of them all at once."""

    @contextmanager
    def collected(self) -> Iterator[None]:
        try:
            yield
        except TableError as error:
            self.extend(error.problems)

    def stop_if_any(self) -> None:
        if self:
            raise TableError(*self)


@contextmanager
def about(file: str | None) -> Iterator[None]:
    try:
        yield
    except TableError as error:
        raise TableError(*error.problems, file=file) from None


def listed(items: Collection[object], most: int = 10) -> str:
    return ", ".join(map(str, islice(items, most))) + (", …" if len(items) > most else "")


def named_rows(rows: pd.Index, most: int = 10) -> str:
    message = _("line {rows}") if rows.name == LINE else _("index {rows}")
    return message.format(rows=listed(rows, most))
