"""The classes of the grading record. storage.py saves and reads it.

grades-record.json is written from the fields of these classes, so their names are its format.
"""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any

from regression_course.grading.gradebook.owners import Upload
from regression_course.grading.gradebook.roster import Gradebook, Student
from regression_course.grading.options import Options
from regression_course.grading.results import Result


class State(StrEnum):
    """Whether a student has a final mark and, if they have not, why."""

    MARKED = "marked"
    INCOMPLETE = "incomplete: write-ups are still to be marked"
    UNREADABLE = "not marked: a file could not be graded"
    NOTHING_COUNTS = "not marked: their files are blank, or not this assignment"
    DRAFT = "not marked: a draft, which was never submitted"
    NO_TIME = "not marked: the worksheet does not say when they handed in"
    EXCUSED = "excused in the gradebook"
    MISSING = "missing"


@dataclass(frozen=True)
class Submission:
    """One file that was handed in, with its owner and its results."""

    file: str
    saved: float  # seconds since 1970
    digest: str  # the hash of the notebook's contents; "" for any other file
    upload: Upload | None  # None if it matches no student
    owner: str  # the student's number or id, which outlasts a change of gradebook
    results: list[Result] = field(default_factory=list)  # none if it is not a notebook
    is_unopened: bool = False  # a zip file that may hold work
    id: str = ""  # typed marks are stored under this. A student's identical files share one
    seat: int = 0  # a lasting serial number, by which the markers divide the class
    contends_for: list[str] = field(default_factory=list)  # the sheets for which it may count
    file_hash: str = ""  # of a notebook's bytes, and the name of its kept copy

    def key(self, sheet: str, write_up: str) -> str:
        """Return the key under which typed marks for one of this file's write-ups are stored."""
        return f"{self.id} {sheet} {write_up}"


@dataclass(frozen=True)
class Entry:
    """One value that a marker typed. All are kept, and a marker's latest for each field counts."""

    key: str  # of the answer: see Submission.key
    marker: str
    field: str  # points, comment, ticks, or overrules: the others' points that theirs prevail over
    value: Any
    time: float  # milliseconds since 1970


@dataclass(frozen=True)
class Adjustment:
    """One row of the instructor's adjustments: a mark to set, a change, or a later deadline."""

    mark: float | None = None
    change: float | None = None
    due: datetime | None = None
    reason: str = ""
    answer: str = ""  # if there is one, the mark or the change is in this answer's points
    is_for_all: bool = False


@dataclass(frozen=True)
class Rules:
    """The instructor's rules for which attempt counts, and for late work."""

    best: bool = False  # the best attempt counts, and not the latest
    due: datetime | None = None  # None also if the gradebook has each student's own
    late_penalty: float = 0  # percent of the maximum, for each day begun


@dataclass(frozen=True)
class Total:
    """One student's final mark, with each step of its calculation."""

    student: Student
    state: State
    counted: list[tuple[str, str]]  # a file and a sheet
    points: float
    maximum: float  # of the points
    out_of: float  # the gradebook's maximum
    adjustments: list[Adjustment]
    late: bool = False
    handed_in: datetime | None = None
    due: datetime | None = None
    days_late: int = 0
    scaled: float = 0  # the points, on the gradebook's scale
    deduction: float = 0  # the late penalty, on that scale
    is_capped: bool = False  # adjustments would have taken the mark below 0 or above out_of
    mark: str = ""  # blank, never zero, unless it is final

    @property
    def on_its_scale(self) -> str:
        """The mark with its maximum, such as "14 of 20", or "" if there is none."""
        return self.mark and f"{self.mark} of {self.out_of:g}"


@dataclass(frozen=True)
class KeyChange:
    """A change to what one answer accepts, or to its points, as first seen by a run of `grade`."""

    at: str
    answer: str  # its sheet and its name
    before: str
    after: str


@dataclass(frozen=True)
class DatedMark:
    """A mark that a student has had, from when, and why it replaced the one before."""

    at: str
    mark: str  # such as "14 of 20", or "" if a mark was withdrawn
    causes: list[str]


@dataclass(frozen=True)
class GradingRecord:
    """All that is known about the grading of one assignment. Every report is made from it."""

    book: Gradebook
    rules: Rules
    method: dict[str, str]  # when it was graded, by which release, and within which limits
    submissions: list[Submission]
    absent: list[Submission] = field(default_factory=list)  # replaced, renamed or forgotten
    entries: list[Entry] = field(default_factory=list)
    # Marks from files of format 1, under their own keys, and the answers that each was found for.
    released: list[Entry] = field(default_factory=list)
    released_to: dict[str, list[str]] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)  # that make up the assignment
    doubt: str = ""  # why it is unclear which sheets those are. There are then no totals
    totals: list[Total] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    keys: dict[str, str] = field(default_factory=dict)  # what each answer accepts, in words
    key_changes: list[KeyChange] = field(default_factory=list)
    history: dict[str, list[DatedMark]] = field(default_factory=dict)  # by the student's id

    @property
    def results(self) -> list[Result]:
        return [result for submission in self.submissions for result in submission.results]

    def files_of(self, student: Student) -> list[Submission]:
        return [s for s in self.submissions if s.upload and s.upload.student == student.id]

    def counted(self, total: Total) -> list[Result]:
        """Return the results that make up a student's total."""
        results = [result for each in self.files_of(total.student) for result in each.results]
        return [result for result in results if (result.file, result.sheet) in total.counted]


def minute(time: datetime | None) -> str:
    """Return a time as text, to the minute, or "" for None."""
    return f"{time:%Y-%m-%d %H:%M}" if time else ""
