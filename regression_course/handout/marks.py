"""Recognise the files that hold students' marks, so that none is handed out as data."""

import csv
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from python_calamine import CalamineError, CalamineWorkbook

from regression_course.grading.gradebook import moodle
from regression_course.grading.gradebook.plain_roster import NAME, NUMBER
from regression_course.grading.gradebook.table_file import WORKBOOK_STARTS, Table
from regression_course.grading.record.adjustments import COLUMNS as ADJUSTMENT_COLUMNS

OUR_REPORT = re.compile(r"-record-files/|-(record\.json|marking\.html)$")
TABLE = re.compile(r"\.(csv|tsv|txt|xls[xmb]?|ods)$", re.IGNORECASE)
EARLY_ROWS, EARLY_BYTES = 10, 100_000  # among which a header is looked for
ENCODINGS = ("utf-8-sig", "utf-16", "gbk", "cp1252")
STUDENT_NUMBER = (*(heading for heading in NUMBER if heading != "id"), "email")  # any data has ids
TYPED_MARKS = ({"format", "entries"}, {"format", "marks"})  # the keys that the marking page saves
MARK = ("mark", "marks", "grade", "成绩")


def holds_marks(name: str, content: bytes) -> bool:
    """Return whether a file is a gradebook's export, a table of marks, or a report of `grade`."""
    if OUR_REPORT.search(name):
        return True
    if name.endswith(".json") and b'"format"' in content[:100]:
        with suppress(ValueError, TypeError):
            return set(json.loads(content)) in TYPED_MARKS
    headers = _early_rows(content) if TABLE.search(name) else []
    return any(_is_of_marks(Table(header, [])) for header in headers)


def _is_of_marks(table: Table) -> bool:
    """Return whether a table has the header of a list of real students' marks.

    A column of marks is not enough, since marks against hours of study are common teaching data.
    """

    def has_any(*names: str) -> bool:
        return table.find(*names) is not None

    is_canvas = table.has("id", "section") and has_any("student", "sis user id", "sis login id")
    is_blackboard = table.has("username") and any("[Total Pts:" in cell for cell in table.header)
    is_moodle = has_any("last downloaded from this course", "course total (real)") or any(
        table.has(words.identifier, words.grade) and has_any(words.name, words.graded_at)
        for words in (moodle.Words(*text.split("|")) for text in moodle.WORDS.values())
    )
    is_ours = table.has("submission", "total", "status")
    is_a_roster = has_any(*NAME) and has_any(*STUDENT_NUMBER) and has_any(*MARK)
    adjusting = sum(map(table.has, ADJUSTMENT_COLUMNS))
    is_adjustments = table.has("student") and (adjusting > 2 or adjusting == len(table.header) > 1)
    return is_canvas or is_blackboard or is_moodle or is_ours or is_a_roster or is_adjustments


def _early_rows(content: bytes) -> Iterator[list[str]]:
    """Yield the first rows of each sheet of a workbook, or of a text in each way to read it."""
    if content.startswith(WORKBOOK_STARTS):
        with suppress(CalamineError):
            book = CalamineWorkbook.from_filelike(io.BytesIO(content))
            for sheet in map(book.get_sheet_by_name, book.sheet_names):
                yield from ([*map(str, row)] for row in sheet.to_python(nrows=EARLY_ROWS))
        return
    for encoding in ENCODINGS:
        lines = content[:EARLY_BYTES].decode(encoding, "replace").splitlines()
        for separator in ",;\t":
            with suppress(csv.Error):
                yield from islice(csv.reader(lines, delimiter=separator), EARLY_ROWS)
