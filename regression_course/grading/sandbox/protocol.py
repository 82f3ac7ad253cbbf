"""What the grader and a submission's process tell each other.

The grader leaves a job in a folder. The process appends events to a file there, as JSON lines:
nothing that comes back from a student's code is ever unpickled.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from helpers.checking.compiled import CompiledTask
from helpers.checking.observation import Change, Failure, Observation, Place, Printed

JOB_FILE, EVENTS_FILE, WORK_FOLDER = "job.pickle", "events.jsonl", "work"
# A library, a file or an answer to input() that the student had, and we have not.
LACKING_HERE = (ImportError, OSError, EOFError)


class Event(StrEnum):
    SET_UP_FAILED = auto()  # why
    CANNOT_CONFINE = auto()  # why
    STEP = auto()  # the step that begins now, and its seconds
    NOTEBOOK = auto()  # its contents
    REFUSED = auto()  # the status of a file that is no readable notebook
    PRACTICE = auto()  # a task, and the observation of it on check's inputs
    HIDDEN = auto()  # the same on the grader's own inputs, if it passed the first
    SYNTAX_ERROR = auto()  # a task, and the error in its def
    UNAVAILABLE = auto()  # a statement, and the error that says what it lacks here
    OUT_OF_TIME = auto()  # for the code outside functions
    RECORDED = auto()  # a lab report's student number, term code and numbers
    OWN_RESULTS = auto()  # of its functions, on its data
    DONE = auto()


class StepKind(StrEnum):
    READING = auto()
    CELL = auto()  # turning a cell into Python
    STATEMENT = auto()
    CHECK = auto()  # trying a task where the notebook checks it
    LAST_TRY = auto()  # trying a task at the end


class Step(NamedTuple):
    """Something with a time limit of its own. If it has to be stopped, the next run skips it."""

    kind: StepKind
    subject: str  # the source, or the task's name


class Contents(NamedTuple):
    code: list[str]
    titles: list[str]
    sheet: str  # as its metadata records it, or ""
    format: int
    write_ups: dict[str, Any]  # of a lab report


@dataclass(frozen=True)
class Reading:
    path: Path
    seconds: float


@dataclass(frozen=True)
class Running:
    cells: list[str]
    practice: dict[str, CompiledTask]
    hidden: dict[str, CompiledTask]  # with inputs, but without their results
    seconds: float  # for each step
    loose_seconds: float  # for all the code outside functions
    set_aside: frozenset[Step]
    readable: list[Path] | None  # None: do not confine it


def observation_from(sent: dict[str, Any]) -> Observation:
    seen = Observation(**sent)
    seen.printed = [Printed(*printed) for printed in seen.printed]
    seen.change = Change(*seen.change) if seen.change else None
    if seen.failure:
        exception, text, interrupted, places = seen.failure
        seen.failure = Failure(exception, text, interrupted, [Place(*place) for place in places])
    seen.library_calls = [(library, name) for library, name in seen.library_calls]
    return seen
