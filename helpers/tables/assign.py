"""Give each column its role, as guessed or as the student chose, and read it in that role."""

from collections.abc import Iterator, Sequence
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.cells import Cells
from helpers.tables.dates import as_date
from helpers.tables.encoders import CategoryEncoder, DateEncoder, Encoder, NumberEncoder
from helpers.tables.file_info import FileInfo
from helpers.tables.formulas import Formula
from helpers.tables.problems import Problems, TableError, listed
from helpers.tables.roles import Role, Why, guess_role
from helpers.tables.suspicions import suspected_codes, suspicion_about

Codes = float | Sequence[float] | None
UNUSED = (Role.IDENTIFIER, Role.LEFT_OUT)


class Column(NamedTuple):
    """One column of the table, with its role, its encoder and its values."""

    role: Role
    why: Why
    encoder: Encoder
    values: pd.Series  # as the encoder read them, or the raw cells if the column is not needed
    formula: Formula | None = None
    may_be_labels: bool = False  # it holds numbers, but design() may find that they are labels

    @property
    def is_used(self) -> bool:
        return self.role not in UNUSED

    def left_out(self, why: Why) -> "Column":
        """Return a copy of this column that the model does not use, for this reason."""
        return self._replace(role=Role.LEFT_OUT, why=why)

    @property
    def reason(self) -> str:
        """Return the sentence that explains the role to the student."""
        if self.role is Role.DATE:
            ends = {"low": as_date(self.values.min()), "high": as_date(self.values.max())}
            return _(Why.DATES.value).format(**ends)
        unit = getattr(self.encoder, "unit", "")
        why = Why.UNIT if unit and self.why is Why.NUMBERS else self.why
        return _(why.value).format(unit=unit)

    def notes(self, name: str) -> Iterator[str]:
        """Yield notes on what is suspicious in this column, and how it was dropped or encoded."""
        if suspicion := suspicion_about(self.values, self.why):
            yield suspicion.format(column=repr(name))
        if not self.is_used:
            yield _("Dropped {column}. {reason}").format(column=repr(name), reason=self.reason)
        elif isinstance(self.encoder, CategoryEncoder):
            first, *rest = self.encoder.categories
            message = _("Encoded {column} as 0/1 columns for {others}. The reference is {first}.")
            yield message.format(column=repr(name), others=listed(rest), first=repr(first))
            if self.encoder.rare:
                message = _("Pooled the {count} rarest labels of {column} as (rare).")
                yield message.format(count=len(self.encoder.rare), column=repr(name))


Columns = dict[str, Column]


class Choices(NamedTuple):
    """The student's settings, with every column's name as the table spells it."""

    target: str
    roles: dict[str, Role]
    keep: list[str]
    missing: dict[str, Codes]
    formulas: dict[str, Formula]
    test_latest: str | None
    groups: str | None

    @property
    def quantities(self) -> set[str | None]:
        """Return the columns that a formula or the split needs, even if they are left out."""
        return {self.test_latest, *(n for f in self.formulas.values() for n in f.sources)}


def assign(table: pd.DataFrame, info: FileInfo, choices: Choices) -> tuple[Columns, list[str]]:
    """Return every column, derived ones too, read in its role; and notes on reading the cells.

    One TableError reports the problems of all columns, including numbers that may mean "missing".
    """
    problems, columns, suspected, notes = Problems(), {}, {}, []
    for name in table.columns:
        with problems.collected():
            column = _column(table[name], info, choices)
            if column.is_used or name in choices.quantities:
                encoder, values, own_notes = column.encoder.read(table[name], info)
                column = column._replace(encoder=encoder, values=values)
                notes += own_notes
            may_be_labels = column.why is Why.NUMBERS and name not in choices.quantities
            columns[name] = column._replace(may_be_labels=may_be_labels)
            is_open = column.role is Role.NUMBER and name not in choices.missing
            if is_open and (found := suspected_codes(column.values.to_numpy())):
                suspected[name] = found[0] if len(found) == 1 else found
    if suspected:
        message = _(
            'Some values stand far from the rest, and may mean "missing". If they do, set '
            "missing={codes}. Where one is a real reading, write None in its place."
        )
        problems.append(message.format(codes={**choices.missing, **suspected}))
    problems.stop_if_any()

    numbers = {n: c.values for n, c in columns.items() if c.values.dtype == float}
    del numbers[choices.target]  # a feature made of the target would give it away
    for name, formula in choices.formulas.items():
        role, values = choices.roles.get(name, Role.NUMBER), formula.values(numbers)
        columns[name] = Column(role, Why.DERIVED, NumberEncoder(name), values, formula)
    return columns, notes


def _column(cells: pd.Series, info: FileInfo, choices: Choices) -> Column:
    """Return a column with its role and an encoder to match. Its cells are not yet read."""
    name, is_numeric = str(cells.name), pd.api.types.is_numeric_dtype(cells)
    role, why = guess_role(cells, info)
    if name == choices.target:
        if not is_numeric and not any(q.readings for q in Cells(cells.iloc[:1000]).found):
            message = _("The target {column} holds text. Write numbers, as in 44.5 for 44:30.")
            raise TableError(message.format(column=repr(name)))
        role = Role.NUMBER
    elif name in choices.keep and role is Role.IDENTIFIER:
        role, why = Role.NUMBER if is_numeric else Role.CATEGORY, Why.CHOSEN
    kind = role  # how it is read, even if it is left out
    if name in choices.roles and name != choices.target:
        role, why = choices.roles[name], Why.CHOSEN
        kind = kind if role in UNUSED else role
        why = Why.STILL_USED if role in UNUSED and name in choices.quantities else why
    elif name == choices.groups:
        role, why = Role.LEFT_OUT, Why.GROUPS

    if kind is Role.DATE:
        return Column(role, why, DateEncoder(name), cells)
    if kind is Role.CATEGORY or (kind in UNUSED and not is_numeric):
        return Column(role, why, CategoryEncoder(name, numbered=is_numeric), cells)
    codes = [] if (given := choices.missing.get(name)) is None else np.ravel(given).tolist()
    if not all(isinstance(code, Real) for code in codes):
        raise TableError(_("missing takes numbers. For words, read the file with gaps=[...]."))
    return Column(role, why, NumberEncoder(name, codes), cells)


def as_role(role: object) -> Role:
    """Return the Role that the student named, or raise a TableError that lists the roles."""
    if str(role).lower() not in list(Role):
        message = _("There is no role {role}. Choose from {roles}.")
        raise TableError(message.format(role=repr(role), roles=[r.value for r in Role]))
    return Role(str(role).lower())
