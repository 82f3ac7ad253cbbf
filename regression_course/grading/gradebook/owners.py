"""Whose each file is, by the id in its name. A student's name is never used."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from helpers.lab.own_data import standard_form
from regression_course.grading.gradebook.roster import Gradebook, Student, System

# Each matches the part of a name that the system has put in front of the student's own.
PREFIXES = {
    System.CANVAS: re.compile(r"(?:.*?_)??(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<upload>\d+)_"),
    System.MOODLE: re.compile(r"[^_]*_(?P<id>\d+)_assignsubmission_[a-z]+"),
    System.BLACKBOARD: re.compile(r"(?P<id>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})"),
}
NOT_AN_ID = re.compile(r"\d\d_exercises|\(\d\)|\d{4}-\d\d-\d\d(?:-\d\d){0,3}")
LONG_ID = 5  # a shorter one could be any number, so it must begin a file's or a folder's name


@dataclass(frozen=True)
class Upload:
    student: Student
    id: str  # as the file has it, with any zeros that Excel has taken from the export
    prefix: str = ""  # feedback goes back under this name
    order: float = 0  # a later upload has a larger one
    late: bool = False


def match_files(
    book: Gradebook, names: list[str], typed_numbers: Mapping[str, str], due: datetime | None
) -> dict[str, Upload]:
    """`typed_numbers` has the student number inside each lab report."""
    students = {standard_form(student.id): student for student in book.students}
    if book.system is System.ROSTER:
        # Of two reports with one number inside, either could be a classmate's copy.
        uses = Counter(map(standard_form, typed_numbers.values()))
        typed = {name: n for name, n in typed_numbers.items() if uses[standard_form(n)] == 1}
        found = {name: _by_number(name, typed.get(name, ""), students) for name in names}
        return {name: upload for name, upload in found.items() if upload}

    prefixes = {name: prefix for name in names if (prefix := _prefix_of(name, book.system))}
    title = _blackboard_title(prefixes, students) if book.system is System.BLACKBOARD else ""
    uploads = {}
    for name, prefix in prefixes.items():
        parts, id = prefix.groupdict(), prefix["id"].removeprefix(title)
        if prefix["id"].startswith(title) and (student := students.get(standard_form(id))):
            order, late = float(parts.get("upload", 0)), bool(parts.get("late")) or student.late
            if "time" in parts:
                time = datetime.strptime(parts["time"], "%Y-%m-%d-%H-%M-%S")
                order, late = time.timestamp(), due is not None and time > due
            uploads[name] = Upload(student, id, prefix[0], order, late)
    return uploads


def _prefix_of(name: str, system: System) -> re.Match[str] | None:
    """The outermost, since a student chooses every name inside their own upload."""
    return next(filter(None, map(PREFIXES[system].match, name.split("/"))), None)


def _blackboard_title(
    prefixes: Mapping[str, re.Match[str]], students: Mapping[str, Student]
) -> str:
    """Names start with the assignment's title, and both it and a username may hold underscores."""
    titles = Counter(
        text[: gap.end()]
        for text in sorted({prefix["id"] for prefix in prefixes.values()})
        for gap in re.finditer("_", text)
        if standard_form(text[gap.end() :]) in students
    )
    return max(titles, key=titles.__getitem__, default="")


def _by_number(name: str, typed: str, students: Mapping[str, Student]) -> Upload | None:
    """A file that has two students' numbers in its name is nobody's."""
    found = {standard_form(id): id for id in _possible_ids(name) if standard_form(id) in students}
    if not found and typed and standard_form(typed) in students:
        found = {standard_form(typed): typed}
    if len(found) != 1:
        return None
    ((key, id),) = found.items()
    return Upload(students[key], id)


def _possible_ids(name: str) -> Iterator[str]:
    for part in unicodedata.normalize("NFKC", name).split("/"):
        if moodle := PREFIXES[System.MOODLE].match(part):
            part = part[moodle.end() :]  # Moodle's own id is no student number
        part = NOT_AN_ID.sub("_", part)
        for pattern in (r"[0-9]+", r"[A-Za-z0-9]+", r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)+"):
            for word in re.finditer(pattern, part):
                if len(word[0]) >= LONG_ID or word.start() == 0:
                    yield word[0]
