"""What the grader and a submission's process tell each other, through two pipes.

The grader sends pickles. The process sends lines of JSON, each with an event, its usage so far and
the event's details: nothing that comes back from a student's code is ever unpickled.
"""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.form import Form
from helpers._course.checking.observation import Change, Failure, Observation, Place, Printed

WORK_FOLDER = "notebooks/exercises"  # so that a sheet's own paths lead where they did
# A library, a file or an answer to input() that the student had, and we have not.
LACKING_HERE = (ImportError, OSError, EOFError)


class Event(StrEnum):
    """The kinds of message that the subprocess sends. The comments say what comes with each."""

    SET_UP_FAILED = auto()  # why
    CANNOT_CONFINE = auto()  # why
    STEP = auto()  # the step that begins now
    PRACTICE = auto()  # a task, and the observation of it on check's inputs
    HIDDEN = auto()  # the same on the grader's own inputs, if it passed the first
    SYNTAX_ERROR = auto()  # a task, and the error in its def
    UNAVAILABLE = auto()  # a statement, and the error that says what it lacks here
    ASKING = auto()  # it waits for the names of the functions that still need a try
    FINISHED = auto()  # its reports, and the library names that it uses. It then waits for calls
    RESULT = auto()  # of such a call


class StepKind(StrEnum):
    """The kinds of work that a Step can be."""

    CELL = auto()  # turning a cell into Python
    STATEMENT = auto()
    IMPORT = auto()
    TRY = auto()  # at a task: where the notebook checks it, or at the end
    CALL = auto()  # of a wrong function, to see which numbers follow from it


class Step(NamedTuple):
    """A piece of a notebook's run with its own limits. If it is stopped, the next run skips it."""

    kind: StepKind
    subject: str  # the start of its source, or the task's name
    place: tuple[int, ...] = ()  # its cell, and its statement within that


@dataclass(frozen=True)
class Job:
    """All that a subprocess needs to run one notebook."""

    cells: list[str]
    readable: list[Path] | None  # None: do not confine it
    practice: dict[str, CompiledTask] = field(default_factory=dict)  # as the student has them
    hidden: dict[str, CompiledTask] = field(default_factory=dict)  # inputs, without their results
    forms: dict[str, Form] = field(default_factory=dict)
    files: dict[str, Path] = field(default_factory=dict)  # that were handed out beside the sheet
    set_aside: frozenset[Step] = frozenset()


def observation_from(sent: dict[str, Any]) -> Observation:
    """Rebuild an Observation from the JSON that the subprocess sent."""
    seen = Observation(**sent)
    seen.printed = [Printed(*printed) for printed in seen.printed]
    seen.change = Change(*seen.change) if seen.change else None
    if seen.failure:
        exception, text, was_stopped, places = seen.failure
        seen.failure = Failure(exception, text, was_stopped, [Place(*place) for place in places])
    seen.library_calls = [(library, name) for library, name in seen.library_calls]
    return seen
