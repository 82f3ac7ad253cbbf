"""What check() decided, as values. feedback.py puts them into words."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.observation import Observation


class Outcome(Enum):
    PASSED = auto()
    WRONG = auto()
    NOT_ATTEMPTED = auto()
    RECORDED = auto()  # a choice on a graded sheet


class FindingKind(Enum):
    """The ways in which check can describe a wrong answer."""

    # It gives the student's results on every input. Another fault might give them too.
    KNOWN_MISTAKE = auto()
    # We saw these happen, or they describe exactly how the results differ from the right ones.
    IMPORTED = auto()
    ARGUMENT_COUNT = auto()
    ARGUMENT_ORDER = auto()
    EXCEPTION = auto()
    INTERRUPTED = auto()
    TOO_SLOW = auto()
    TOO_LARGE = auto()
    INPUT_MODIFIED = auto()
    NOTHING_RETURNED = auto()
    NOT_YET_VALUES = auto()
    VARIES = auto()
    UNUSED_ARGUMENT = auto()
    INPUT_RETURNED = auto()
    EXTRAS = auto()
    ONE_PART = auto()
    REGROUPED = auto()
    ROUNDED = auto()
    FACTOR = auto()
    # Symptoms: true of the results, but with many possible causes.
    SAME_RESULT = auto()
    NOT_NUMBERS = auto()
    WRONG_SHAPE = auto()
    WHOLE_NUMBERS = auto()
    IMPRECISE = auto()
    NO_SUCH_OPTION = auto()


@dataclass(frozen=True)
class Finding:
    """One thing that is wrong, with the values that its message needs."""

    kind: FindingKind
    details: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Example:
    """The trial that is shown to the student, and its right result."""

    trial: int
    expected: Any


class Repair(Enum):
    """What the search had to do at the suspect places, to make the function pass."""

    CHANGE_ONE = auto()
    CHANGE_ALL = auto()
    ADD_A_LINE = auto()
    RESTORE = auto()  # give each round of a loop the values that these lines overwrite


class Suspect(NamedTuple):
    """A part of a line at which a repair makes the function pass. The new code is not kept."""

    line: int  # the def is 1
    code: str
    span: tuple[int, int]  # where the part starts and stops in the code


@dataclass(frozen=True)
class Located:
    """What the search for the faulty line found."""

    function: str = ""  # the one that the suspects are in
    suspects: list[Suspect] = field(default_factory=list)
    repair: Repair | None = None
    failing_helper: str = ""  # it calls this answer to another task, which fails its own check


@dataclass(frozen=True)
class Verdict:
    """Everything that check concluded about one answer."""

    task: CompiledTask
    seen: Observation
    outcome: Outcome
    causes: list[Finding] = field(default_factory=list)  # at most two
    symptom: Finding | None = None  # only when no cause is known
    example: Example | None = None  # every wrong function has one
    ready_made: tuple[str, str] | None = None  # the (library, name) that did the student's work
    located: Located | None = None
