"""Read every column in its role, as guessed or as the student has chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import _
from helpers.tables.columns import find_column, match_names
from helpers.tables.dates import as_date
from helpers.tables.features import CategoryEncoder, DateEncoder, Encoder, NumberEncoder
from helpers.tables.numbers import Cells, Marks
from helpers.tables.problems import Problems, TableError
from helpers.tables.roles import Role, Why, guess_role
from helpers.tables.suspicions import suspected_codes

Codes = float | Sequence[float] | None


@dataclass
class Column:
    role: Role
    why: Why
    encoder: Encoder | None = None  # None if the model does not use it
    values: Any = None
    looks_measured: bool = False  # though it cannot be read as numbers

    def leave_out(self, why: Why) -> None:
        self.role, self.why, self.encoder = Role.LEFT_OUT, why, None

    @property
    def reason(self) -> str:
        if isinstance(self.encoder, DateEncoder) and self.why in (Why.DATES, Why.CHOSEN):
            ends = {"low": as_date(self.values.min()), "high": as_date(self.values.max())}
            return _(Why.DATES.value).format(**ends)
        unit = getattr(self.encoder, "unit", "")
        why = Why.UNIT if unit and self.why is Why.NUMBERS else self.why
        return _(why.value).format(unit=unit)


@dataclass(frozen=True)
class Choices:
    roles: Mapping[str, str]
    drop: Sequence[str]
    keep: Sequence[str]
    missing: Mapping[str, Codes]
    day_first: bool | None


def assign(
    table: pd.DataFrame, facts: Mapping[Any, Any], target: str, choices: Choices
) -> tuple[str, dict[str, Column]]:
    """The target's own spelling, and every column. `facts` is what read_table noted."""
    problems = Problems()
    chosen: dict[str, Role] = {}
    missing: dict[str, Codes] = {}
    keep: list[str] = []
    with problems.collected():
        target = find_column(table, target)
    with problems.collected():
        keep = match_names(list(table.columns), choices.keep)
    for name, role in _as_dict(choices.roles, "roles").items():
        with problems.collected():
            chosen[find_column(table, name)] = _as_role(role)
    with problems.collected():
        chosen |= dict.fromkeys(match_names(list(table.columns), choices.drop), Role.LEFT_OUT)
    for name, codes in _as_dict(choices.missing, "missing").items():
        with problems.collected():
            missing[find_column(table, name)] = codes

    columns, suspected = {}, {}
    for position, name in enumerate(table.columns):
        with problems.collected():
            if name == target:
                column = _target(table[name])
            elif name in chosen:
                column = Column(chosen[name], Why.CHOSEN)
            else:
                is_unnamed = position == 0 and name == "column 1" and facts.get("has_header", False)
                is_text = name in facts.get("text", ())
                column = Column(*guess_role(table[name], is_text=is_text, is_unnamed=is_unnamed))
            if name in keep and column.role is Role.IDENTIFIER:
                is_numeric = pd.api.types.is_numeric_dtype(table[name])
                column = Column(Role.NUMBER if is_numeric else Role.CATEGORY, Why.CHOSEN)
            column.encoder = _encoder(
                column.role, table[name], missing.get(name), choices.day_first
            )
            if column.encoder:
                marks, unit = Marks(*facts.get("marks", ())), facts.get("units", {}).get(name, "")
                column.values = column.encoder.read(table[name], marks, unit)
            is_open = column.role is Role.NUMBER and name not in missing
            if is_open and (found := suspected_codes(column.values.to_numpy())):
                suspected[name] = found[0] if len(found) == 1 else found
            if column.why in (Why.LABELS, Why.OWN_TEXTS) and name not in facts.get("text", ()):
                column.looks_measured = Cells(table[name]).looks_measured()
            columns[name] = column
    if suspected:
        message = _(
            'Some values stand far from the rest, and may mean "missing". If they do, set '
            "missing={codes}. Where one is a real reading, write None in its place."
        )
        problems.append(message.format(codes={**missing, **suspected}))
    problems.stop_if_any()
    return target, columns


def _target(column: pd.Series) -> Column:
    if pd.api.types.is_numeric_dtype(column) or Cells(column).holds_numbers():
        return Column(Role.NUMBER, Why.NUMBERS)
    message = _(
        "The target {column} holds text. Regression needs plain numbers, such as 44.5 for 44:30."
    )
    raise TableError(message.format(column=repr(column.name)))


def _encoder(role: Role, column: pd.Series, codes: Codes, day_first: bool | None) -> Encoder | None:
    name = str(column.name)
    if role is Role.NUMBER:
        listed = [] if codes is None else np.ravel(codes).tolist()
        if not all(isinstance(code, Real) for code in listed):
            raise TableError(
                _("The codes in missing must be numbers. For words, read the file with gaps=[...].")
            )
        return NumberEncoder(name, codes=listed)
    if role is Role.DATE:
        return DateEncoder(name, day_first=day_first)
    if role is Role.CATEGORY:
        return CategoryEncoder(name, numbered=pd.api.types.is_numeric_dtype(column))
    return None


def _as_role(role: object) -> Role:
    try:
        return Role(str(role).lower())
    except ValueError:
        message = _("There is no role {role}. Choose from {roles}.")
        raise TableError(message.format(role=repr(role), roles=[r.value for r in Role])) from None


def _as_dict(setting: Any, name: str) -> Mapping[str, Any]:
    if not isinstance(setting, Mapping):
        raise TableError(_('{name} needs a column and a value: {{"name": ...}}.').format(name=name))
    return setting
