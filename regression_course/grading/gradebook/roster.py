"""A gradebook as values, whichever system it came from."""

from dataclasses import dataclass
from enum import StrEnum


class System(StrEnum):
    CANVAS = "Canvas"
    MOODLE = "Moodle"
    BLACKBOARD = "Blackboard"
    ROSTER = "a plain roster"


@dataclass(frozen=True)
class Student:
    id: str  # the one that this system puts in file names
    number: str  # the student number, if the export has one
    name: str
    cells: tuple[str, ...]  # their row, in the columns that are uploaded
    late: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} ({self.number or self.id})".strip()


@dataclass(frozen=True)
class Gradebook:
    system: System
    top: list[list[str]]  # the header, and any rows that go back unchanged
    students: list[Student]
    id_column: int
    mark_column: int
    maximum: float | None  # None: the work's own total
