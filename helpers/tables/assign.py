"""Give each column its role, as guessed or as the student chose, and read it in that role."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from helpers.language import _
from helpers.tables.cells import Cells
from helpers.tables.choices import Choices, Code, holds_any
from helpers.tables.dates import as_date
from helpers.tables.encoders import CategoryEncoder, DateEncoder, Encoder, NumberEncoder
from helpers.tables.file_info import FileInfo
from helpers.tables.formulas import Formula
from helpers.tables.problems import Problems, TableError, has_no_effect, listed
from helpers.tables.roles import Role, Why, guess_role
from helpers.tables.suspicions import looks_like_a_measurement, suspected_codes, suspicion_about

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
        if suspicion := suspicion_about(name, self.values, self.why):
            yield suspicion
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


def assign(table: pd.DataFrame, info: FileInfo, choices: Choices) -> tuple[Columns, list[str]]:
    """Return every column, derived ones too, read in its role; and notes on reading the cells.

    One TableError reports the problems of all columns, including numbers that may mean "missing".
    """
    problems, columns, suspected, notes = Problems(), {}, {}, []
    _require_numbers_in_target(table, info, choices)
    for name in table.columns:
        with problems.collected():
            column = _column(choices.without_codes(table[name], name), info, choices)
            if column.is_used or name in choices.quantities:
                encoder, values, own_notes = column.encoder.read(column.values, info)
                column = column._replace(encoder=encoder, values=values)
                notes += own_notes
                if type(encoder) is NumberEncoder and (codes := _more_codes(name, values, choices)):
                    suspected[name] = codes[0] if len(codes) == 1 else codes
            may_be_labels = column.why is Why.NUMBERS and name not in choices.quantities
            columns[name] = column._replace(may_be_labels=may_be_labels)
    if suspected:
        message = _(
            'Some values stand far from the rest, and may mean "missing". If they do, set '
            "missing={codes}. Where one is a real reading, write None in its place."
        )
        problems.append(message.format(codes={**choices.missing, **suspected}))
    problems.stop_if_any()

    numbers = {n: c.values for n, c in columns.items() if c.values.dtype == float}
    del numbers[choices.target]  # a feature made of the target would give it away
    dates = [name for name, column in columns.items() if isinstance(column.encoder, DateEncoder)]
    for name, formula in choices.formulas.items():
        formula.require_sense(numbers, dates)
        role, values = choices.roles.get(name, Role.NUMBER), formula.values(numbers)
        columns[name] = Column(role, Why.DERIVED, NumberEncoder(name), values, formula)
    return columns, notes + list(map(has_no_effect, _idle_settings(table, info, choices, columns)))


def _require_numbers_in_target(table: pd.DataFrame, info: FileInfo, choices: Choices) -> None:
    """Raise a TableError, which lists the columns that could be the target, if it holds text."""
    cells = table[choices.target]
    if pd.api.types.is_numeric_dtype(cells) or any(q.readings for q in Cells(cells[:1000]).found):
        return
    message = _("The target {column} holds text, and a target must be a number.")
    problems = [message.format(column=repr(choices.target))]
    if looks_like_a_measurement(cells):
        problems.append(_("If it holds times or heights, write numbers, as in 44.5 for 44:30."))
    if others := [name for name in table if guess_role(table[name], info)[0] is Role.NUMBER]:
        problems.append(_("These columns could be the target: {names}.").format(names=others[:40]))
    raise TableError(*problems)


def _more_codes(name: str, values: pd.Series, choices: Choices) -> list[Code]:
    """Return the column's codes if it seems to have some that the student has not ruled on."""
    given = choices.codes(name)
    is_answered = name in choices.missing and (not given or any(type(c) is not str for c in given))
    found = [] if is_answered else suspected_codes(values.to_numpy())
    return [*given, *found] if found else []


def _column(cells: pd.Series, info: FileInfo, choices: Choices) -> Column:
    """Return a column with its role and an encoder to match. Its cells are not yet read."""
    name, is_numeric = str(cells.name), pd.api.types.is_numeric_dtype(cells)
    role, why = guess_role(cells, info)
    if name == choices.target:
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
    codes = [code for code in choices.codes(name) if not isinstance(code, str)]
    return Column(role, why, NumberEncoder(name, codes), cells)


def _idle_settings(
    table: pd.DataFrame, info: FileInfo, choices: Choices, columns: Columns
) -> Iterator[str]:
    """Yield each setting that changes nothing in this table, as the student would type it."""
    needed = {n for n, c in columns.items() if c.is_used} | choices.quantities | {choices.groups}
    for name in choices.missing:
        for code in choices.codes(name):
            if name not in needed or not holds_any(table[name], [code]).any():
                yield f"missing={ {name: code} }"
    for name in choices.keep:
        is_overruled = name in choices.roles or name == choices.target
        if is_overruled or guess_role(table[name], info)[0] is not Role.IDENTIFIER:
            yield f"keep={[name]}"
    if role := choices.roles.get(choices.target):
        yield (
            f"drop={[choices.target]}"
            if role in UNUSED
            else f"roles={ {choices.target: role.value} }"
        )
    has_dates = any(isinstance(columns[name].encoder, DateEncoder) for name in needed if name)
    if info.day_first is not None and not has_dates:
        yield f"day_first={info.day_first}"
