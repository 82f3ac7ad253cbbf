"""The classes that describe a gradebook and its students, whichever system exported it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from statistics import multimode

from helpers._course.checking.own_draws import standard_form

ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class System(StrEnum):
    """The system that a gradebook was exported from."""

    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    ROSTER = "a plain roster"
    NONE = "no gradebook"  # each file stands for a student


@dataclass(frozen=True)
class Student:
    """One student's row in the gradebook."""

    id: str  # the one that this system puts in file names
    number: str = ""  # the student number, if the export has one
    name: str = ""
    cells: list[str] = field(default_factory=list)  # their row, in the columns that are uploaded
    previous: str = ""  # the mark that the export has
    # Moodle's worksheet has these.
    late: bool = False
    is_draft: bool = False
    time: datetime | None = None
    due: datetime | None = None  # their own, in the same time zone as `time`
    extension: datetime | None = None

    @property
    def label(self) -> str:
        return f"{self.name} ({self.number or self.id})" if self.name else self.id


@dataclass(frozen=True)
class Gradebook:
    """The students of a class, and the layout of the table in which their marks are uploaded."""

    system: System
    students: list[Student]
    top: list[list[str]] = field(default_factory=list)  # the header, and rows that go back as well
    id_column: int = 0
    mark_column: int = 0
    maximum: float | None = None  # None: the work's own total

    @property
    def heading(self) -> str:
        """The heading of the column that the marks go into, or "" if there is no gradebook."""
        return self.top[0][self.mark_column] if self.top else ""

    @property
    def usual_due_dates(self) -> list[datetime]:
        """The due date that most students have, or several if they tie. Only Moodle has any."""
        return sorted(multimode(student.due for student in self.students if student.due))

    def __post_init__(self) -> None:
        if not self.students:
            raise ValueError("It has no students. Export it again, with no filter.")
        counts = Counter(standard_form(student.id) for student in self.students)
        for student in self.students if self.system is not System.NONE else []:
            require_whole([student.id, student.number])
            if not student.id or counts[standard_form(student.id)] > 1:
                raise ValueError(f"{student.label} has no id, or shares it. Give each row its own.")


def require_whole(ids: Iterable[str]) -> None:
    """Raise ValueError if Excel has rounded an id, as in 2.02E+11."""
    if rounded := next(filter(ROUNDED_BY_EXCEL.fullmatch, ids), None):
        raise ValueError(
            f"Excel has rounded an id to {rounded}, so its last digits are lost. Take the ids from "
            "a fresh export, and keep them in a column that is formatted as Text."
        )


def words_of(name: str) -> set[str]:
    """Return the set of words in a name, since systems put them in different orders."""
    return set(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).casefold()))


def student_called(typed: str, students: list[Student]) -> Student:
    """Return the one student with this id, number or name, or raise ValueError."""
    require_whole([typed])
    wanted = standard_form(typed.removeprefix("#").removesuffix(".0"))
    found = [
        student
        for student in students
        if wanted in map(standard_form, filter(None, (student.id, student.number, student.name)))
        or (student.name and words_of(typed) == words_of(student.name))
    ]
    if len(found) > 1:
        choices = " or ".join(f"{student.id} for {student.label}" for student in found)
        raise ValueError(f"{typed!r} could be more than one student. Write {choices}.")
    if not found:
        example = students[0].number or students[0].id
        raise ValueError(
            f"There is no student {typed!r}. Give a number or an id, such as {example}."
        )
    return found[0]


def maximum_from(text: str) -> float:
    """Return the assignment's maximum from the text of a cell, or raise ValueError."""
    if not re.fullmatch(r"\d+([.,]\d{1,2}|\.\d+)?", text) or not float(text.replace(",", ".")):
        raise ValueError(
            f"The assignment's maximum is {text!r}. Give it a number of points above zero in the "
            "gradebook, and export again."
        )
    return float(text.replace(",", "."))
