"""The student's settings for `prepare`."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import pandas as pd

from helpers.language import _
from helpers.tables.cells import matches_words
from helpers.tables.formulas import Formula
from helpers.tables.problems import TableError, named_rows
from helpers.tables.roles import Role

Code = float | str  # a number or a word that stands for a gap
Codes = Code | Sequence[Code] | None


class Choices(NamedTuple):
    """The student's settings, with every column's name as the table spells it."""

    target: str
    roles: dict[str, Role]
    keep: list[str]
    missing: dict[str, Codes]
    formulas: dict[str, Formula]
    test_latest: str | None
    groups: str | None
    drop_lines: list[Any]
    log_target: bool
    test_size: float
    seed: int

    @property
    def quantities(self) -> set[str | None]:
        """Return the columns that a formula or the split needs, even if they are left out."""
        return {self.test_latest, *(n for f in self.formulas.values() for n in f.sources)}

    def codes(self, name: str) -> list[Code]:
        """Return the numbers and words that stand for a gap in this column."""
        return [_as_code(code) for code in as_list(self.missing.get(name))]

    def without_codes(self, cells: pd.Series, name: str) -> pd.Series:
        """Return the cells of the column `name`, with a gap in place of each of its codes."""
        return cells.mask(holds_any(cells, codes)) if (codes := self.codes(name)) else cells

    def without_lines(self, rows: pd.DataFrame) -> pd.DataFrame:
        """Return the rows that `drop_lines` does not name."""
        if unknown := [line for line in self.drop_lines if line not in rows.index]:
            message = _("There is no row of data at {rows}. Take that out of drop_lines.")
            lines = pd.Index(unknown, name=rows.index.name)
            raise TableError(message.format(rows=named_rows(lines)))
        return rows.drop(index=self.drop_lines) if self.drop_lines else rows


def holds_any(cells: pd.Series, codes: list[Code]) -> pd.Series:
    """Return which cells hold one of these numbers or words."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.isin([code for code in codes if isinstance(code, Real)])
    return matches_words(cells, codes)


def _as_code(code: Code) -> Code:
    """Return a whole number in quotes, such as "-200", as a number, and anything else as it is."""
    return int(code) if isinstance(code, str) and code.removeprefix("-").isdecimal() else code


def as_list(setting: Any) -> list[Any]:
    """Return a setting that may be None, one value or several, as a list."""
    if setting is None:
        return []
    return [setting] if isinstance(setting, str | Real) else list(setting)


def as_role(role: object) -> Role:
    """Return the Role that the student named, or raise a TableError that lists the roles."""
    if str(role).lower() not in list(Role):
        message = _("There is no role {role}. Choose from {roles}.")
        raise TableError(message.format(role=repr(role), roles=[r.value for r in Role]))
    return Role(str(role).lower())


def pairs(setting: Any) -> Iterable[tuple[str, Any]]:
    """Return the items of a setting that must be a dict, or raise a TableError."""
    if not isinstance(setting or {}, Mapping):
        message = _('Write a name and a value, as in {{"name": ...}}, and not {setting}.')
        raise TableError(message.format(setting=repr(setting)))
    return (setting or {}).items()
