"""Call a student's function and write down what it did, as plain data. No judging happens here."""

import copy
import dis
import inspect
import io
import linecache
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import numpy as np

from helpers.exercises.task import Function, Inputs

LIBRARIES = ("numpy", "scipy", "pandas", "sklearn", "statsmodels", "helpers")
LARGEST_RESULT = 10_000  # numbers; no task's answer comes near


@dataclass
class Observation:
    attempted: bool = True
    parameters: list[str] = field(default_factory=list)
    results: list[Any] = field(default_factory=list)  # numbers and nested lists, one a trial
    printed: bool = False
    modified: list[int] = field(default_factory=list)  # positions of the arguments it changed
    error: str = ""
    error_line: str = ""
    library_calls: list[str] = field(default_factory=list)  # as "module:name"


class Sink(io.TextIOBase):
    """Swallows what is printed, so that a print inside a loop cannot flood the notebook."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def observe(function: Function, trials: Sequence[Inputs]) -> Observation:
    if is_blank(function):
        return Observation(attempted=False)
    seen = Observation(parameters=_parameter_names(function))
    sink, calls = Sink(), set[str]()
    for number, inputs in enumerate(trials):
        arguments = copy.deepcopy(inputs)
        try:
            with redirect_stdout(sink):
                # Watching calls is slow, so only the smallest trial is watched.
                result = _watch(function, arguments, calls) if number == 0 else function(*arguments)
        except (Exception, SystemExit) as error:
            if type(error) is NotImplementedError:  # not its subclasses, which input() can raise
                return Observation(attempted=False)
            seen.error = f"{type(error).__name__}: {error}"[:400]
            seen.error_line = _own_line(error, function)
            break
        seen.results.append(_as_plain_data(result))
        seen.modified += [i for i, given in enumerate(inputs) if _changed(given, arguments[i])]
    seen.printed, seen.library_calls = sink.used, sorted(calls)
    return seen


def is_blank(function: object) -> bool:
    """Whether the body does nothing, like the docstring and dots that a sheet starts with."""
    if not inspect.isfunction(function):
        return False
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or (step.opname in ("LOAD_CONST", "RETURN_CONST") and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def _parameter_names(function: Function) -> list[str]:
    code = getattr(function, "__code__", None)
    return list(code.co_varnames[: code.co_argcount]) if code else []


def _watch(function: Function, arguments: Inputs, calls: set[str]) -> Any:
    def note_call(frame: FrameType, event: str, _: object) -> None:
        module = frame.f_globals.get("__name__", "")
        if event == "call" and module.partition(".")[0] in LIBRARIES and module != __name__:
            calls.add(f"{module}:{frame.f_code.co_qualname.partition('.')[0]}")

    earlier = sys.getprofile()
    sys.setprofile(note_call)
    try:
        return function(*arguments)
    finally:
        sys.setprofile(earlier)


def _own_line(error: BaseException, function: Function) -> str:
    """The deepest line of the traceback that the student wrote."""
    namespace = getattr(function, "__globals__", None)
    for frame, number in reversed(list(traceback.walk_tb(error.__traceback__))):
        if frame.f_globals is namespace:
            text = linecache.getline(frame.f_code.co_filename, number).strip()[:200]
            return f"line {number}, in {frame.f_code.co_name}:\n    {text}"
    return ""


def _changed(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.shape != after.shape or before.tobytes() != after.tobytes()
    return bool(before != after)


def _as_plain_data(result: Any, depth: int = 0) -> Any:
    """None, a float or nested lists of floats; or, for anything else, a description of it."""
    if result is None:
        return None
    if isinstance(result, tuple | list | range) and len(result) <= 200 and depth < 3:
        return [_as_plain_data(part, depth + 1) for part in result]
    try:
        if not isinstance(result, str) and np.size(result) <= LARGEST_RESULT:
            numbers = np.asarray(result, dtype=complex)  # eigvals can give 2+0j for 2
            if np.allclose(numbers.imag, 0):
                return numbers.real.tolist()
    except (TypeError, ValueError, OverflowError):
        pass
    return f"a value of type {type(result).__name__}"
