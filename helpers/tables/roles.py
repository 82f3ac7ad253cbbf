"""Guess each column's role, with a reason. A column that may be a measurement is kept."""

import re
from enum import Enum, StrEnum

import pandas as pd

from helpers.language import N_
from helpers.numerics.inputs import Floats
from helpers.tables.cells import Cells, holds_numbers
from helpers.tables.dates import holds_dates
from helpers.tables.encoders import as_categories
from helpers.tables.file_info import FileInfo


class Role(StrEnum):
    """How a column is used. Students type these words in `roles=`, so they are not translated."""

    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    IDENTIFIER = "identifier"
    LEFT_OUT = "left out"


class Why(Enum):
    """The reason for a column's role, as the student reads it."""

    CHOSEN = N_("You chose this.")
    NUMBERS = N_("It holds numbers.")
    UNIT = N_("It holds numbers, in {unit}.")
    DATES = N_("It holds dates from {low} to {high}, which are counted in days.")
    LABELS = N_("It holds labels that repeat.")
    NUMBERED_LABELS = N_("Its numbers predict far better as labels.")
    DERIVED = N_("You derived it from other columns.")
    GROUPS = N_("It names the groups, and the test rows have other ones.")
    STILL_USED = N_("It is no feature itself, but a derived feature or the split still uses it.")
    RARE = N_("All its labels are rare.")
    NAMED_AS_ID = N_("Its name and its values are those of an id or of row numbers.")
    OWN_TEXTS = N_("Most rows have a text of their own, such as a name.")
    EMPTY = N_("It is empty in the training rows.")
    CONSTANT = N_("It has only one value in the training rows.")
    REDUNDANT = N_("It can be worked out from the other columns.")


# These match a name's words, as in "house id" for HouseID.
ID_NAME = re.compile(
    r"(.* )?(id|uuid|identifier)|id [^ ]{3,}.*|unnamed \d+|rownames|"
    r".*(序号|编号|学号|工号|单号|手机号|证号)"
)
SERIAL_NAME = re.compile(r".+ (no|nr|#)|(row|serial|record) (num|number|index)")
# NO and index can be readings too.
COUNTER_NAME = re.compile(r"no|nr|sn|#|index|idx|row|instant|obs")
DATE_NAME = re.compile(r"(.* )?date( .*)?|.*日期")


def guess_role(column: pd.Series, info: FileInfo) -> tuple[Role, Why]:
    """Return the role that a column's name and values suggest, and the reason for it."""
    is_text = column.name in info.text_columns
    is_unnamed = column.name == "column 1" and info.has_header and info.file
    values, name = column.dropna(), _words(str(column.name))
    distinct = values.nunique()
    if pd.api.types.is_datetime64_any_dtype(column):
        return Role.DATE, Why.DATES
    if pd.api.types.is_numeric_dtype(column):
        if len(values) == 0 or not (values % 1 == 0).all():
            are_months = values.between(1, 13).all() and holds_dates(Cells(values.iloc[:1000]))
            return (Role.DATE, Why.DATES) if are_months else (Role.NUMBER, Why.NUMBERS)
        if DATE_NAME.fullmatch(name) and values.between(1900_01_01, 2100_12_31).all():
            return Role.DATE, Why.DATES
        unique = distinct >= 0.9 * len(values)
        counts = unique and float(values.max()) - float(values.min()) < 2 * len(values)
        if (unique and (is_unnamed or SERIAL_NAME.fullmatch(name))) or (
            counts and COUNTER_NAME.fullmatch(name)
        ):
            return Role.IDENTIFIER, Why.NAMED_AS_ID
        if not ID_NAME.fullmatch(name):
            return Role.NUMBER, Why.NUMBERS
    else:
        if holds_dates(Cells(values.iloc[:1000])) and not is_text:
            return Role.DATE, Why.DATES
        if holds_numbers(column) and not is_text and not ID_NAME.fullmatch(name):
            return Role.NUMBER, Why.NUMBERS
        distinct = as_categories(values).nunique()

    # An id that repeats a good deal names a group, such as a shop, and its size means nothing.
    if ID_NAME.fullmatch(name):
        is_group = distinct <= len(values) / 5
        return (Role.CATEGORY, Why.LABELS) if is_group else (Role.IDENTIFIER, Why.NAMED_AS_ID)
    if distinct > max(3, len(values) / 2):
        return Role.IDENTIFIER, Why.OWN_TEXTS
    return Role.CATEGORY, Why.LABELS


def suits_labels(x: pd.Series, y: pd.Series, fitted: Floats) -> bool:
    """Return whether the whole numbers in `x` are really labels, as for shops 1 to 45.

    They are if a weight for each value would remove a third of the squared error of the predictions
    `fitted`.
    """
    if not 2 < x.nunique() <= min(len(x) / 4, 200) or (x % 1).any():
        return False
    means = y.groupby(x.to_numpy()).mean()
    if len(means) > 4 and abs(means.rank().corr(means.index.to_series().rank())) > 0.9:
        return False  # a curve that keeps rising belongs to a quantity
    residuals = y - fitted
    alike = residuals.groupby(x.to_numpy())
    # Each row is predicted by the other rows with its value, or a label could learn noise.
    others = (alike.transform("sum") - residuals) / (alike.transform("size") - 1).clip(lower=1)
    gain = (residuals**2).mean() - ((residuals - others) ** 2).mean()
    return bool(gain > max((residuals**2).mean() / 3, y.var() / 20))


def _words(name: str) -> str:
    """Return a column's name as lower-case words, such as "house id" for HouseID."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=ID|Id|id$)|(?<=\w)(?=#)", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()
