"""Recognize dates in their usual formats, and convert them to a number of days."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

import numpy as np
import pandas as pd

from helpers.language import N_, _
from helpers.numerics.inputs import Floats
from helpers.tables.cells import Cells
from helpers.tables.file_info import FileInfo
from helpers.tables.numbers import is_missing
from helpers.tables.problems import TableError

EPOCH, DAY = pd.Timestamp("1970-01-01", tz="UTC"), pd.Timedelta(days=1)
UP_TO_31 = r"(0?[1-9]|[12]\d|3[01])"
YEAR_LAST = re.compile(rf"{UP_TO_31}[./-] ?{UP_TO_31}[./-] ?(\d{{4}}|\d\d)\b\.?(.*)")
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"{YEAR_LAST.pattern}|(?:0?[1-9]|1[0-2])/\d{{4}}$|{MONTH}-\d\d$|"
    rf"(?:1[5-9]|2[01])\d\d(?:-\d\d$|[./-]\d\d?[./-]\d|年\d\d?月|\d{{4}}T\d)"
    rf"|(?:[a-z]+,? )?(?:\d\d?(?:st|nd|rd|th)?[ .-]*{MONTH}[ ,-]*\d\d|{MONTH}[ -].{{0,8}}\d{{4}})",
    re.IGNORECASE,
)
SHORT_YEAR = re.compile(
    rf"(\d\d?[./-] ?\d\d?[./-] ?|\d\d?[ .-]*{MONTH}[ ,-]*|{MONTH}-)(\d\d)\b(?!:)", re.IGNORECASE
)
# 03.2023 is read as a number at first, which has lost the zeros of 10.2020.
MONTH_DOT_YEAR = re.compile(r"(0?[1-9]|1[0-2])\.(19\d{0,2}|2|20\d{0,2})")


class DateFormat(NamedTuple):
    """How to read a date that is ambiguous by itself, such as 03/04/25."""

    day_first: bool | None  # if None, each cell must show it for itself
    last_year: int  # the latest year that two digits can stand for


def holds_dates(cells: Cells) -> bool:
    """Return whether most of the column's first distinct values look like dates."""
    sample = [str(cells.values[i]) for i in cells.filled[:200]]
    if all(months := [MONTH_DOT_YEAR.fullmatch(value) for value in sample]):
        return len({parts[1] for parts in months if parts and len(parts[2]) == 4}) > 1
    return 2 * sum(bool(DATE.match(value)) for value in sample) > len(sample)


def date_format_of(cells: Cells, day_first: bool | None) -> DateFormat:
    """Return the order of day and month in this column, and the meaning of two-digit years.

    If `day_first` is None, the majority of unambiguous dates, such as 25/03/2025, decides.
    """
    texts = list(map(str, cells.values))
    dates = [[*map(int, parts.group(1, 2, 3))] for t in texts if (parts := YEAR_LAST.fullmatch(t))]
    first, middle, last = ({parts[place] for parts in dates} for place in range(3))
    # In 24/08/04 the year may come first. It shows: the last part varies most, as days do.
    ends_in_days = len(last) > len(first) and max(last) <= 31
    if not day_first and ends_in_days and max(middle) <= 12 < min(first):
        message = _(
            "{place} seems to start with its year. If so, write the years with four digits. If "
            "it starts with its day, set day_first=True."
        )
        raise TableError(message.format(place=cells.place(cells.filled[0])))
    votes = Counter(one > 12 for one, two, _year in dates if max(one, two) > 12)
    if day_first is None and votes:
        day_first = votes[True] > votes[False]

    # Two digits mean a past year, unless the column runs from the present into the near future.
    now = date.today().year
    years = [2000 + int(parts[2]) for text in texts if (parts := SHORT_YEAR.match(text))] or [now]
    if not min(years) <= now <= max(years) <= now + 15:
        years = [year - 100 * (year > now) for year in years]
    return DateFormat(
        day_first, (min(years) + max(years) + 1) // 2 + 49
    )  # as much room at each end


def as_days(cells: Cells, date_format: DateFormat, info: FileInfo) -> tuple[Floats, list[str]]:
    """Return each row's date as days since 1970, and notes on the cells that became gaps."""
    texts = ["" if is_missing(value) else str(value) for value in cells.values]
    for i, text in enumerate(texts):
        if parts := MONTH_DOT_YEAR.fullmatch(text):
            texts[i] = text = f"{parts[2]:0<4}-{parts[1]:0>2}"
        if parts := SHORT_YEAR.match(text):
            year = date_format.last_year - (date_format.last_year - int(parts[2])) % 100
            texts[i] = text = f"{parts[1]}{year}{text[parts.end() :]}"
        if parts := YEAR_LAST.fullmatch(text):
            first, second = int(parts[1]), int(parts[2])
            if date_format.day_first is None and first != second and max(first, second) <= 12:
                message = _(
                    "{place} could have its day or its month first. Set day_first=True for day, "
                    "month, year, or day_first=False for month, day, year."
                )
                raise TableError(message.format(place=cells.place(i)))
            day_first = first > 12 if date_format.day_first is None else date_format.day_first
            day, month = (first, second) if day_first else (second, first)
            texts[i] = f"{parts[3]}-{month:02}-{day:02}{parts[4]}" if month <= 12 else "?"
    # With the year in front, pandas has nothing left to guess. It would take 3.5 for a date too.
    likely = (t if DATE.match(t) or re.fullmatch(r"\d{4}|\d{8}", t) else "" for t in texts)
    spelled = [re.sub("[月日号]", " ", re.sub(r"[年月](?=\d)", "-", t)).strip() for t in likely]
    dates = pd.to_datetime(pd.Series(spelled), format="mixed", utc=True, errors="coerce")

    wrong = [i for i in np.flatnonzero(dates.isna()).tolist() if texts[i]]
    message = N_("{place} is not a date, or has its day and month the other way round.")
    notes = cells.accept_as_gaps(dict.fromkeys(wrong, message), info)
    return ((dates - EPOCH) / DAY).to_numpy(dtype=float)[cells.codes], notes


def as_date(days: float) -> str:
    """Return a number of days since 1970 as text, such as 2025-03-31."""
    return f"{EPOCH + pd.Timedelta(int(days), 'D').as_unit('s'):%Y-%m-%d}"
