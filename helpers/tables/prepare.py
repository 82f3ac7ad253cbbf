"""prepare(): from a table and a target's name to training and test features."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from helpers.language import _, ngettext
from helpers.numerics.closed_form import DependentColumnsError, least_squares
from helpers.numerics.split import split_positions
from helpers.tables.columns import Listing, find_column
from helpers.tables.features import CategoryEncoder, Encoder
from helpers.tables.numbers import Marks, without_gap_words
from helpers.tables.problems import MAX_CELLS, MAX_FEATURES, Problems, TableError, about, listed
from helpers.tables.role_values import Choices, Codes, Column, assign
from helpers.tables.roles import Role, Why
from helpers.tables.suspicions import counts_rows, giveaways, looks_like_codes


@dataclass(frozen=True, eq=False)
class Prepared:
    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: pd.Series
    y_test: pd.Series
    roles: pd.DataFrame  # each column's role, and the reason for it
    notes: list[str]  # everything that is suspicious, or was dropped, filled or encoded
    encoders: list[Encoder]
    facts: dict[Any, Any]  # about the training file

    def encode(self, new_rows: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
        """Features for new rows, made as the training features were, and notes on them."""
        facts, problems, parts = new_rows.attrs, Problems(), []
        with about(facts.get("file")):
            table, notes = self._named(_without_facts(new_rows), facts.get("has_header", True))
            table = without_gap_words(table, [*self.facts.get("gaps", ()), *facts.get("gaps", ())])
            for encoder in self.encoders:
                with problems.collected():
                    name = find_column(table, encoder.name)
                    unit = facts.get("units", {}).get(name, "")
                    values = encoder.read(table[name], self._marks_for(facts), unit)
                    features, more = encoder.encode(values)
                    parts.append(features)
                    notes += more + encoder.extrapolations(values)
            problems.stop_if_any()
        return pd.concat(parts, axis=1)[self.X_train.columns], notes

    def _marks_for(self, facts: Mapping[Any, Any]) -> Marks:
        """Not from the other new rows, on which no row's prediction may depend."""
        stated = Marks(*facts.get("marks", ())).stated
        separator = facts.get("separator", ",")
        if separator is None:  # a workbook's numbers come to us with a point
            return Marks(stated, ".")
        if stated is None and separator == self.facts.get("separator"):
            return Marks(*self.facts["marks"])
        return Marks(stated, "." if separator == "," else None)

    def _named(self, table: pd.DataFrame, has_header: bool) -> tuple[pd.DataFrame, list[str]]:
        """With no header, the columns are the training file's, with or without the target."""
        if has_header:
            return table, []
        everything = self.facts["columns"]
        for names in (everything, list(self.roles.index)):
            if len(names) == table.shape[1]:
                message = _(
                    "The new rows have no header, so their columns are taken to be {names}."
                )
                return table.set_axis(names, axis=1), [message.format(names=names)]
        message = _(
            "It has no header, and other columns than the training file. Add a line of names."
        )
        raise TableError(message)


def prepare(
    table: pd.DataFrame,
    target: str,
    *,
    roles: Mapping[str, str] | None = None,
    drop: Sequence[str] = (),
    keep: Sequence[str] = (),
    missing: Mapping[str, Codes] | None = None,
    day_first: bool | None = None,
    test_size: float = 0.2,
    seed: int = 0,
) -> Prepared:
    """Give each column a role, split the rows, and encode them as the training rows suggest.

    `roles` overrules any guess, as in {"zip": "category"}. `drop` lists columns to leave out, and
    `keep` those to use although they look like identifiers. `missing` gives the codes that stand
    for a gap, as in {"gas": -200}.
    """
    facts = dict(table.attrs)
    with about(facts.get("file")):
        table = _without_facts(table)
        _require_distinct(list(table.columns))
        choices = Choices(roles or {}, drop, keep, missing or {}, day_first)
        target, columns = assign(table.reset_index(drop=True), facts, target, choices)
        y, notes = columns.pop(target).values.rename(target), list(facts.get("notes", []))
        train, test = _split(y, table.index, test_size, seed, notes)

        features = _learn(columns, train)
        _require_workable(features, choices, len(train), len(y))
        X = _encode(columns, y.dropna().index, notes)
        X = _without_redundant(X, y, train, columns, features, notes)

    used = {name: column.values[train] for name, column in columns.items() if column.encoder}
    notes[:0] = giveaways(used, y[train])
    notes += _column_notes(columns)
    notes += _repeat_note(pd.concat([X, y.dropna()], axis=1, ignore_index=True), train, test)
    X_train, X_test = (X.loc[rows].set_axis(table.index[rows]) for rows in (train, test))
    y_train, y_test = (y.loc[rows].set_axis(table.index[rows]) for rows in (train, test))
    y_train.attrs = y_test.attrs = {"units": facts.get("units", {})}  # for the plots' labels
    reasons = [(column.role.value, column.reason) for column in columns.values()]
    listing = Listing(reasons, list(columns), ["role", "why"])
    encoders = [column.encoder for column in columns.values() if column.encoder]
    facts["columns"] = list(table.columns)
    return Prepared(X_train, X_test, y_train, y_test, listing, notes, encoders, facts)


def _without_facts(table: pd.DataFrame) -> pd.DataFrame:
    """pandas would copy .attrs at every step."""
    plain = pd.DataFrame(table).rename(columns=str).infer_objects()
    plain.attrs = {}
    return plain


def _require_distinct(names: list[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise TableError(
            _("Two columns would both be called {name}. Rename one.").format(name=repr(repeated[0]))
        )


def _split(
    y: pd.Series, index: pd.Index, test_size: float, seed: int, notes: list[str]
) -> list[Any]:
    """The positions of the training rows and of the test rows, among those with a target."""
    labelled, target = np.flatnonzero(y.notna()), repr(y.name)
    if count := len(y) - len(labelled):
        message = ngettext(
            "Dropped {count} row with no {target}: index {rows}.",
            "Dropped {count} rows with no {target}: index {rows}.",
            count,
        )
        notes.append(
            message.format(count=count, target=target, rows=listed(index[y.isna().to_numpy()]))
        )
    if len(labelled) < 5:
        raise TableError(_("Too few rows have a {target}. Bring at least 5.").format(target=target))
    train, test = (labelled[rows] for rows in split_positions(len(labelled), test_size, seed))
    if y[train].nunique() == 1:
        message = _("{target} has only one value in the training rows. Choose another target.")
        raise TableError(message.format(target=target))
    return [train, test]


def _learn(columns: dict[str, Column], train: Any) -> dict[str, list[str]]:
    """The features of each column that has something to teach."""
    features = {}
    for name, column in columns.items():
        if column.encoder:
            distinct = column.values[train].nunique()
            if distinct > 1:
                features[name] = column.encoder.learn(column.values[train])
            else:
                column.leave_out(Why.CONSTANT if distinct else Why.EMPTY)
    if not features:
        message = _("No column is left to predict from. Give one of them a role in roles.")
        raise TableError(message, *_column_notes(columns))
    return features


def _require_workable(
    features: dict[str, list[str]], choices: Choices, training: int, rows: int
) -> None:
    limit = min(MAX_FEATURES, MAX_CELLS // rows, training - 2)
    count = left = sum(map(len, features.values()))
    drop = [choices.drop] if isinstance(choices.drop, str) else list(choices.drop)
    for name in sorted(reversed(features), key=lambda name: -len(features[name])):
        if left > limit:
            drop.append(name)
            left -= len(features[name])
    if count > limit:
        message = _(
            "The columns make {count:,} features. With {rows:,} training rows, the limit is "
            "{limit:,}. Leave columns out, for example with drop={names}."
        )
        raise TableError(message.format(count=count, rows=training, limit=limit, names=drop))
    _require_distinct([feature for names in features.values() for feature in names])


def _encode(columns: dict[str, Column], rows: pd.Index, notes: list[str]) -> pd.DataFrame:
    encoded = [c.encoder.encode(c.values[rows]) for c in columns.values() if c.encoder]
    notes += [note for _part, more in encoded for note in more]
    return pd.concat([part for part, _notes in encoded], axis=1)


def _without_redundant(
    X: pd.DataFrame,
    y: pd.Series,
    train: Any,
    columns: dict[str, Column],
    features: dict[str, list[str]],
    notes: list[str],
) -> pd.DataFrame:
    """Of features that can be worked out from each other, keep those that come first."""
    while True:
        try:
            least_squares(X.loc[train], y[train])
            break
        except DependentColumnsError as error:
            X = X.drop(columns=X.columns[error.spare])
    for name, own in features.items():
        gone = [repr(feature) for feature in own if feature not in X.columns]
        if len(gone) == len(own):
            columns[name].leave_out(Why.REDUNDANT)
        elif gone:
            message = _("Dropped what can be worked out from the other columns: {features}.")
            notes.append(message.format(features=listed(gone)))
    return X


def _column_notes(columns: dict[str, Column]) -> Iterator[str]:
    for name, column in columns.items():
        if column.looks_measured:
            message = _(
                "Suspicious: {column} looks like a measurement, but is not written as plain "
                "numbers. To use it as one, rewrite it, as in 44.5 for 44:30."
            )
            yield message.format(column=repr(name))
        if column.encoder is None:
            yield _("Dropped {column}. {reason}").format(column=repr(name), reason=column.reason)
        elif isinstance(column.encoder, CategoryEncoder):
            reference, *others = column.encoder.categories
            message = _(
                "Encoded {column} as a 0/1 column for each of: {others}. "
                "The reference is {reference}."
            )
            yield message.format(
                column=repr(name), others=listed(others), reference=repr(reference)
            )
            if len(others) > max(10, len(column.values) / 10):
                message = _(
                    "Suspicious: {column} has {count} labels, so each weight rests on few rows and "
                    "the model may overfit (lesson 6). Try leaving it out."
                )
                yield message.format(column=repr(name), count=len(others) + 1)
        elif (
            column.role is Role.NUMBER
            and column.why is not Why.CHOSEN
            and counts_rows(column.values)
        ):
            message = _(
                "Suspicious: {column} counts 1, 2, 3 and so on. "
                "If it only numbers the rows, leave it out."
            )
            yield message.format(column=repr(name))
        elif column.why is Why.NUMBERS and looks_like_codes(column.values):
            message = _(
                "Suspicious: {column} could be ids or telephone numbers. If so, leave it out."
            )
            yield message.format(column=repr(name))


def _repeat_note(rows: pd.DataFrame, train: Any, test: Any) -> list[str]:
    hashes = pd.util.hash_pandas_object(rows, index=False)
    count = int(hashes[test].isin(hashes[train]).sum())
    message = ngettext(
        "{count} of the {total} test rows repeats a training row (lesson 6).",
        "{count} of the {total} test rows repeat a training row (lesson 6).",
        count,
    )
    return [message.format(count=count, total=len(test))] if count else []
