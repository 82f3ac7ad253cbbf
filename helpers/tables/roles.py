"""Give each column one role, and a reason. Nothing that may be a measurement is left out."""

import re
from enum import Enum, StrEnum

import pandas as pd

from helpers.language import N_
from helpers.tables.dates import holds_dates
from helpers.tables.features import as_categories
from helpers.tables.numbers import Cells


class Role(StrEnum):
    """These words are settings, as in roles={"zip": "category"}, so they are never translated."""

    NUMBER = "number"
    CATEGORY = "category"
    DATE = "date"
    IDENTIFIER = "identifier"
    LEFT_OUT = "left out"


class Why(Enum):
    CHOSEN = N_("You chose this.")
    NUMBERS = N_("It holds numbers.")
    UNIT = N_("It holds numbers, in {unit}.")
    DATES = N_("It holds dates from {low} to {high}, which are counted in days.")
    LABELS = N_("It holds labels that repeat.")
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


def guess_role(column: pd.Series, *, is_text: bool, is_unnamed: bool) -> tuple[Role, Why]:
    """`is_text`: the student asked for text. `is_unnamed`: a header has a gap above it."""
    values, name = column.dropna(), _words(str(column.name))
    distinct = values.nunique()
    if pd.api.types.is_datetime64_any_dtype(column):
        return Role.DATE, Why.DATES
    if pd.api.types.is_numeric_dtype(column):
        if len(values) == 0 or not (values % 1 == 0).all():
            return Role.NUMBER, Why.NUMBERS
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
        cells = Cells(column)
        if holds_dates(cells) and not is_text:
            return Role.DATE, Why.DATES
        if cells.holds_numbers() and not is_text and not ID_NAME.fullmatch(name):
            return Role.NUMBER, Why.NUMBERS
        distinct = as_categories(values).nunique()

    # An id that repeats a good deal names a group, such as a shop, and its size means nothing.
    if ID_NAME.fullmatch(name):
        is_group = distinct <= min(len(values) / 5, 50)
        return (Role.CATEGORY, Why.LABELS) if is_group else (Role.IDENTIFIER, Why.NAMED_AS_ID)
    if distinct > max(3, len(values) / 2):
        return Role.IDENTIFIER, Why.OWN_TEXTS
    return Role.CATEGORY, Why.LABELS


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\x00-\x7f])(?=ID|Id|id$)|(?<=\w)(?=#)", " ", name)
    return " ".join(re.findall(r"[^\W_]+|#", spaced)).casefold()
