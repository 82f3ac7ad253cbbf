"""The values that the stages share: a file's status, an answer's mark, and a sheet's result."""

from dataclasses import dataclass, field
from enum import StrEnum, auto


class Status(StrEnum):
    """Whether a file was graded and, if it was not, why."""

    GRADED = auto()
    CORRUPT = auto()
    TOO_LARGE = auto()
    CANNOT_OPEN = auto()
    NOT_A_SHEET = auto()
    UNKNOWN_SHEET = auto()
    OTHER_SHEET = auto()
    NOT_FINISHED = auto()
    OUR_TROUBLE = auto()


@dataclass(frozen=True)
class Mark:
    """The points and the feedback for one answer: a function, a choice, a number or a write-up."""

    points: float | None  # None: a person has still to mark it
    maximum: float
    words: str  # for the student, in their language
    causes: list[str] = field(default_factory=list)  # in English, for the summary
    flags: list[str] = field(default_factory=list)  # may name others, so not for the student
    attempted: bool = True


@dataclass(frozen=True)
class Result:
    """The marks of one file on one sheet."""

    file: str  # its path within the download
    status: Status
    sheet: str = ""
    language: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)  # by answer; empty unless graded
    notes: list[str] = field(default_factory=list)  # for the student, on their other code
    flags: list[str] = field(default_factory=list)  # on the whole, beside those of its marks
    attempted: bool = False  # it is more than a blank sheet, or a solution in a zipped course
    preface: list[str] = field(default_factory=list)  # for the student, on which file was marked

    @property
    def points(self) -> float | None:
        return sum(mark.points or 0 for mark in self.marks.values()) if self.marks else None

    @property
    def maximum(self) -> float | None:
        return sum(mark.maximum for mark in self.marks.values()) if self.marks else None

    @property
    def is_complete(self) -> bool:
        return all(mark.points is not None for mark in self.marks.values())

    @property
    def all_flags(self) -> list[str]:
        return [*self.flags, *(flag for mark in self.marks.values() for flag in mark.flags)]

    @property
    def is_unreadable(self) -> bool:
        """Whether the file could not be graded, although it may hold work that counts."""
        others = (Status.GRADED, Status.NOT_A_SHEET, Status.OTHER_SHEET, Status.UNKNOWN_SHEET)
        return self.status not in others and not self.file.lower().endswith((".pdf", ".html"))
