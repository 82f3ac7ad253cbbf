"""What grading comes to, as values. The reports, and any export, are made from these."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from helpers.checking.findings import Finding
from helpers.lab.write_ups import WriteUp
from helpers.numerics.inputs import Floats


class Status(Enum):
    GRADED = auto()
    CORRUPT = auto()
    TOO_LARGE = auto()
    TOO_SLOW_TO_READ = auto()
    CANNOT_OPEN = auto()
    NOT_A_SHEET = auto()
    UNKNOWN_SHEET = auto()
    OTHER_SHEET = auto()
    NOT_FINISHED = auto()


class Standing(IntEnum):
    """How far an answer got. Of several tries at a task, the one that got furthest counts."""

    NOT_ATTEMPTED = auto()
    IMPORTED = auto()
    SYNTAX_ERROR = auto()
    RAISED = auto()
    STOPPED = auto()
    WRONG = auto()
    FAILS_HIDDEN = auto()
    READY_MADE = auto()
    RIGHT = auto()


class Limit(Enum):
    TIME = auto()
    MEMORY = auto()
    CRASH = auto()


class Stop(NamedTuple):
    limit: Limit
    amount: float = 0  # seconds or megabytes


@dataclass(frozen=True)
class Mark:
    standing: Standing
    maximum: float
    findings: list[Finding] = field(default_factory=list)
    ready_made: tuple[str, str] | None = None
    stop: Stop | None = None
    may_be_unfair: bool = False  # it raised, and the notebook needs something that we lack

    @property
    def passed(self) -> bool:
        return self.standing in (Standing.RIGHT, Standing.READY_MADE)

    @property
    def points(self) -> float:
        return self.maximum if self.passed else 0


class Score(NamedTuple):
    points: float | None  # None: a person has still to mark it
    maximum: float


@dataclass
class LabWork:
    """What a lab report holds, besides its functions."""

    write_ups: dict[str, WriteUp] = field(default_factory=dict)
    number: str = ""
    term: str = ""
    numbers: dict[str, float | None] = field(default_factory=dict)
    # What its own functions make of its own data.
    line: list[float] = field(default_factory=list)
    thetas: dict[float, Floats] = field(default_factory=dict)  # by rate, the first and the last


@dataclass(frozen=True)
class Result:
    """One student's work on one sheet."""

    student: str  # the path of their file within the submissions
    status: Status
    sheet: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)  # by task; empty unless graded
    has_solution_markers: bool = False
    notes: list[str] = field(default_factory=list)  # the paragraphs of their feedback
    lab: LabWork | None = None
    scores: dict[str, Score] = field(default_factory=dict)  # a report's numbers and write-ups
    flags: list[str] = field(default_factory=list)  # may name others, so not for the student
    language: str | None = None  # of the notebook, if it could be read

    @property
    def parts(self) -> dict[str, Score]:
        return {task: Score(m.points, m.maximum) for task, m in self.marks.items()} | self.scores

    @property
    def points(self) -> float | None:
        return sum(part.points or 0 for part in self.parts.values()) if self.marks else None

    @property
    def maximum(self) -> float | None:
        return sum(part.maximum for part in self.parts.values()) if self.marks else None

    @property
    def is_complete(self) -> bool:
        return all(score.points is not None for score in self.scores.values())

    @property
    def attempted(self) -> bool:
        """Whether it is more than a blank sheet or a solution from a zipped course folder."""
        if self.has_solution_markers and "solutions" in self.student.split("/")[1:-1]:
            return False
        has_lab_work = self.lab and any(w.words for w in self.lab.write_ups.values())
        return bool(has_lab_work) or any(
            mark.standing is not Standing.NOT_ATTEMPTED for mark in self.marks.values()
        )

    @property
    def is_unreadable(self) -> bool:
        """Whether it might be work that counts, if only it could be graded."""
        others = (Status.GRADED, Status.NOT_A_SHEET, Status.OTHER_SHEET, Status.UNKNOWN_SHEET)
        is_an_export = self.student.lower().endswith((".pdf", ".html"))
        return self.status not in others and not is_an_export
