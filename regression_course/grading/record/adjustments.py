"""Read the instructor's table of adjustments: marks to set, amounts to add, and later deadlines."""

import re
import unicodedata
from dataclasses import replace
from datetime import datetime
from difflib import get_close_matches
from pathlib import Path

from regression_course.grading.gradebook.roster import Gradebook, Student, student_called
from regression_course.grading.gradebook.table_file import Table, errors_in, plain, possible_tables
from regression_course.grading.places import Places
from regression_course.grading.record.model import Adjustment

EVERYONE = "all"
COLUMNS = ["student", "answer", "mark", "change", "due", "reason"]
# Under such a heading, the points of one answer would be taken for the whole mark.
LIKE_ANSWER = ["question", "task", "exercise", "item", "题目"]
AMOUNT = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)")
STRAY = re.compile(r"adjustments?\b.*\.csv", re.IGNORECASE)
NO_YEAR = 1000


def read_adjustments(
    path: Path, book: Gradebook, deadline: datetime | None = None
) -> dict[str, list[Adjustment]]:
    """Return each student's adjustments by their id, starting with the rows that are for everyone.

    There are none if the file is missing. `deadline` is that of the class.
    """
    if not path.exists():
        return {}
    found: dict[str | None, list[Adjustment]] = {}  # None stands for everyone
    with errors_in(path):
        table = _table_in(path)
        for row in table.rows:
            name = table.cell(row, "student")
            student = _student(name, book)
            theirs = found.setdefault(student.id if student else None, [])
            try:
                theirs.append(new := _adjustment(table, row, is_for_all=not student))
                if new.due and new.due < ((student and student.due) or deadline or new.due):
                    raise ValueError("the due is before the deadline. It can only be later.")
                rivals = [each for each in theirs if each.answer == new.answer]
                for column in ("mark", "due"):
                    if sum(getattr(each, column) is not None for each in rivals) > 1:
                        raise ValueError(f"an earlier row has a {column} too. Keep one.")
            except ValueError as error:
                raise ValueError(f"In the row of {name}, {error}") from None

    def shared_by(student: Student) -> list[Adjustment]:
        """Return the rows for everyone, without a deadline that this student does not need."""
        own = student.due or (datetime.max if has_due_dates else datetime.min)
        rows = [replace(e, due=None) if e.due and e.due < own else e for e in found.get(None, [])]
        return [each for each in rows if (each.mark, each.change, each.due) != (None, None, None)]

    has_due_dates = bool(book.usual_due_dates)
    by_id = {each.id: [*shared_by(each), *found.get(each.id, [])] for each in book.students}
    return {id: theirs for id, theirs in by_id.items() if theirs}


def refuse_strays(places: Places) -> None:
    """Raise ValueError for a table of adjustments that is misnamed, and would never be read."""
    folder = places.grades.parent
    graded = [path.name.removesuffix("record.json") for path in folder.glob("*-record.json")]
    names = [places.adjustments.name, *(f"{start}adjustments.csv" for start in graded)]
    known = [folder / name for name in names if (folder / name).exists()]
    for path in folder.glob("[!.~]*"):
        if STRAY.search(path.name) and not any(map(path.samefile, known)):
            raise ValueError(
                f"{path} belongs to no assignment here, so it would not count. Rename it "
                f"{places.adjustments.name} if it is for this one, or else move it away."
            )


def _table_in(path: Path) -> Table:
    """Return the table of adjustments in a file, or raise ValueError if its header is wrong."""
    tables = list(possible_tables(path, "utf-8"))
    for table in (table for table in tables if table.has("student") and len(table.header) > 1):
        # Any other column is the instructor's own, unless it looks like one of ours misspelt.
        lacking = [name for name in COLUMNS if not table.has(name)]
        lacking += LIKE_ANSWER if "answer" in lacking else []
        for name in (name for name in table.header if plain(name) not in COLUMNS):
            if get_close_matches(plain(name), lacking):
                raise ValueError(f"{name!r} is none of its columns: {','.join(COLUMNS)}.")
        return table
    if tables:
        raise ValueError(f"Its first row must be {','.join(COLUMNS)}.")
    return Table(COLUMNS, [])


def _student(name: str, book: Gradebook) -> Student | None:
    """Return the student whom a row names, or None if it is for everyone."""
    if name.casefold() != EVERYONE:
        return student_called(name, book.students)
    for each in book.students:
        if EVERYONE in (each.id.casefold(), each.number.casefold(), each.name.casefold()):
            raise ValueError(
                f"{name!r} could be everyone, or {each.label}. Give that student's number or full "
                "name, or give each student a row."
            )
    return None


def _adjustment(table: Table, row: list[str], is_for_all: bool) -> Adjustment:
    """Return the adjustment in one row, or raise ValueError if it could be misread."""
    answer, mark, change, due, reason = (table.cell(row, name) for name in COLUMNS[1:])
    if any(row[len(table.header) :]):
        raise ValueError("there are too many cells. Put quotes around any that holds a comma.")
    if not (mark or change or due):
        raise ValueError("there is no mark, change or due. Give one, or remove the row.")
    if mark and change:
        raise ValueError("there is both a mark and a change. Keep one, or write 1,5 as 1.5.")
    if answer and due:
        raise ValueError("there is both an answer and a due. Give the due a row of its own.")
    if is_for_all and mark and not answer:
        raise ValueError("everyone would get that mark for the whole assignment. Name the answer.")
    answer = " ".join(answer.split())
    deadline = _deadline(due) if due else None
    return Adjustment(_amount(mark), _amount(change), deadline, reason, answer, is_for_all)


def _amount(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell).replace("−", "-").replace(" ", "").removeprefix("'")
    if text and not AMOUNT.fullmatch(text):
        raise ValueError(f"{cell!r} is not a number of points. Write such as 12.5 or -2.")
    return float(text.replace(",", ".")) if text else None


def _deadline(cell: str) -> datetime:
    """Return the deadline in a cell, if unambiguous. A day with no time ends at midnight."""
    from dateutil.parser import parse

    text = re.sub("[年月]", "-", cell).replace("日", " ")
    orders = [False] if re.match(r"\d{4}\D", text) else [False, True]
    remedy = "Write it as 2027-03-18T23:59, which Excel leaves alone."
    end = datetime(NO_YEAR, 1, 1, 0, 0) if re.search(r"\d ?[ap]m|:", text, re.I) else None
    zones: list[object] = []
    try:
        default = end or datetime(NO_YEAR, 1, 1, 23, 59)
        readings = {
            parse(text, default=default, dayfirst=each, tzinfos=lambda *zone: zones.extend(zone))
            for each in orders
        }
        if min(readings).year == NO_YEAR or len(re.findall(r"\d+", text)) < 2:
            raise ValueError
    except (ValueError, OverflowError):
        raise ValueError(f"{cell!r} is not a date with its year. {remedy}") from None
    if any(zone is not None for zone in zones):
        raise ValueError(
            f"{cell!r} has a time zone, but the gradebook's times do not say which zone they are "
            f"in. Give the time by the gradebook's clock. {remedy}"
        )
    if len(readings) > 1:
        raise ValueError(f"{cell!r} could have the day or the month first. {remedy}")
    return readings.pop().replace(second=59)
