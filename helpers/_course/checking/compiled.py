"""A task as data, and how that data is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from helpers._course.checking.results import all_match

FORMAT = 4  # docs/contributing.md lists what the earlier formats lack
USUAL_SECONDS = 2
Inputs = tuple[Any, ...]  # the arguments of one call, which we call a trial


class Cause(NamedTuple):
    """A mistake's name and its hint. Both are in English, and are translated when shown."""

    name: str
    hint: str


class KnownMistake(NamedTuple):
    """A wrong answer that the task's author foresaw, as the results that it gives."""

    causes: list[Cause]  # one, or two that were made together
    results: list[Any]  # one for each trial


@dataclass(frozen=True)
class CompiledTask:
    """All that check knows about one task: inputs, right results, known mistakes and hints."""

    name: str
    sheet: str
    points: float
    parameters: list[str]
    hint: str
    tolerance: float  # relative to the largest number in the right result
    ready_made: list[str]  # library functions and classes that would do the work
    trials: list[Inputs]
    accepted: list[list[Any]]  # the right results, for each convention that the sheet allows
    mistakes: list[KnownMistake]
    is_question: bool = False  # it takes no input, and its result is the position of an option
    options: int = 0  # of a question on a graded sheet, which has no results at all
    hints: list[str | dict[str, Any]] = field(default_factory=list)  # words, or a worked example
    section: Sequence[Any] = ()  # a lesson's number, and a heading in it
    unneeded: list[str] = field(default_factory=list)  # parameters that the right answer ignores
    seconds: float = USUAL_SECONDS  # of CPU time, after which check stops one call

    def accepts(self, results: list[Any]) -> bool:
        """Return whether these results, one for each trial, are right."""
        return any(all_match(results, right, self.tolerance) for right in self.accepted)

    def as_stored(self) -> dict[str, Any]:
        return vars(self) | {
            "trials": pack(self.trials),
            "accepted": pack(self.accepted),
            "mistakes": [[causes, pack(results)] for causes, results in self.mistakes],
        }

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> Self:
        unpacked: dict[str, Any] = {
            "trials": unpack(stored["trials"]),
            "accepted": unpack(stored["accepted"]),
            "mistakes": [
                KnownMistake([Cause(*cause) for cause in causes], unpack(results))
                for causes, results in stored["mistakes"]
            ],
        }
        # Format 3 also has spare inputs, which are not needed.
        return cls(**{k: v for k, v in (stored | unpacked).items() if k != "spare"})


def pack(value: Any) -> Any:
    """Return a value in a form that JSON can hold, noting which parts were arrays or tuples."""
    if isinstance(value, np.ndarray):
        return {"array": value.tolist(), "dtype": value.dtype.str, "shape": value.shape}
    if isinstance(value, tuple):
        return {"tuple": [pack(part) for part in value]}
    if isinstance(value, list):
        return [pack(part) for part in value]
    if isinstance(value, np.generic):
        return value.item()
    if value is None or isinstance(value, int | float | str):
        return value
    raise TypeError(type(value).__name__)


def unpack(stored: Any) -> Any:
    """Return the value that `pack` was given."""
    if isinstance(stored, list):
        return [unpack(part) for part in stored]
    if not isinstance(stored, dict):
        return stored
    if "tuple" in stored:
        return tuple(unpack(stored["tuple"]))
    return np.array(stored["array"], stored["dtype"]).reshape(stored["shape"])
