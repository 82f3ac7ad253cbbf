"""Call a student's function and write down what it did, as plain data. No judging happens here."""

import copy
import dis
import inspect
import io
import linecache
import reprlib
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from helpers._course.checking.calls import LIBRARIES, noting_calls
from helpers._course.checking.compiled import CompiledTask, Inputs
from helpers._course.checking.results import all_match, as_plain
from helpers._course.checking.watchdog import TooLarge, TooSlow, watchdog

Function = Callable[..., Any]

MOST_PRINTED_LINES = 8
MOST_PRINTED_CHARACTERS = 1000

being_observed = ContextVar("being_observed", default=False)


class Place(NamedTuple):
    """A line of the student's code in a traceback."""

    function: str
    line: int  # the def is 1
    source: str


class Failure(NamedTuple):
    """The exception that ended a trial."""

    exception: str
    text: str
    was_stopped: bool  # by the student or by the watchdog, and not by an error
    places: list[Place]  # the lines of its traceback that the student wrote, the deepest last


class Printed(NamedTuple):
    """The start of what one trial printed."""

    text: str
    cut_short: bool


class Change(NamedTuple):
    """An argument that the function modified in place."""

    trial: int
    position: int  # among the arguments
    value: Any  # after the call


@dataclass
class Observation:
    """All that a function did on a task's inputs."""

    attempted: bool = True
    imported: bool = False  # it is a library's own function of the task's name
    takes_the_arguments: bool = True
    order_matters: bool = False  # it has the sheet's arguments, in an order that changes its result
    varies: bool = False  # the same input gave another result the second time
    unused: list[str] = field(default_factory=list)  # arguments that it never reads
    results: list[Any] = field(default_factory=list)  # one for each trial, up to a failure
    printed: list[Printed] = field(default_factory=list)  # one for each trial that was started
    change: Change | None = None  # the first argument that it modified
    failure: Failure | None = None
    own_calls: list[str] = field(default_factory=list)  # the student's others that ran
    library_calls: list[tuple[str, str]] = field(default_factory=list)  # (library, name)


class Capture(io.TextIOBase):
    """A stand-in for standard output that keeps only the start of what is printed."""

    kept = ""

    def write(self, text: str) -> int:
        if len(self.kept) <= MOST_PRINTED_CHARACTERS:
            self.kept += text[: MOST_PRINTED_CHARACTERS + 1]
        return len(text)

    def printed(self) -> Printed:
        lines = self.kept[:MOST_PRINTED_CHARACTERS].splitlines()
        cut_short = len(self.kept) > MOST_PRINTED_CHARACTERS or len(lines) > MOST_PRINTED_LINES
        return Printed("\n".join(lines[:MOST_PRINTED_LINES]), cut_short)


def observe(function: Function, task: CompiledTask, *, watched: bool = True) -> Observation:
    """Try the function on the task's inputs. The grader has its own limits, and is not watched."""
    if is_blank(function):
        return Observation(attempted=False)

    token = being_observed.set(True)
    try:
        return _run_trials(function, task, watched)
    finally:
        being_observed.reset(token)


def namespace_of(function: Function) -> dict[str, Any]:
    """Return the global variables of the notebook or script that defined the function."""
    return getattr(inspect.unwrap(function), "__globals__", {})


def _run_trials(function: Function, task: CompiledTask, watched: bool) -> Observation:
    seen = Observation(
        imported=is_imported(function, task.name),
        takes_the_arguments=_accepts(function, task.parameters),
    )
    namespace, started = namespace_of(function), time.process_time()

    def call(*arguments: Any, **by_name: Any) -> Any:
        if not watched:
            return as_plain(function(*arguments, **by_name))
        with watchdog(namespace, _time_left(task, seen.results, time.process_time() - started)):
            return as_plain(function(*arguments, **by_name))

    # Noting calls is slow, so it is done for the smallest trial only.
    noting: Any = noting_calls(seen.library_calls, seen.own_calls, namespace)
    for number, inputs in enumerate(task.trials):
        arguments, capture = copy_of(inputs), Capture()
        try:
            with redirect_stdout(capture), noting if number == 0 else nullcontext():
                seen.results.append(call(*arguments))
        except BaseException as error:
            if type(error) is NotImplementedError:  # not its subclasses, which input() can raise
                return Observation(attempted=False)
            seen.failure = _describe(error, namespace)
            break
        finally:
            seen.printed.append(capture.printed())
        seen.change = seen.change or first_change(number, inputs, arguments)
    seen.own_calls = [name for name in seen.own_calls if namespace.get(name) is not function]
    if not (seen.failure and seen.failure.was_stopped):
        seen.order_matters = _order_matters(function, call, task, seen.results[:1])
    if task.accepted and not (seen.failure or task.is_question or task.accepts(seen.results)):
        seen.varies = _varies(call, task, seen.results[-1])
        unread = unread_parameters(function, task.parameters)
        seen.unused = [own for name, own in unread.items() if name not in task.unneeded]
    return seen


def _time_left(task: CompiledTask, results: list[Any], spent: float) -> float:
    """Return the CPU time that the next call may take.

    A function that is right so far has the task's time for each input. A wrong one has that time
    for all of the inputs together.
    """
    if spent < task.seconds / 100:  # comparing would take longer than the function does
        return task.seconds
    is_right = any(all_match(results, r[: len(results)], task.tolerance) for r in task.accepted)
    return task.seconds if is_right else task.seconds - spent


def copy_of(inputs: Inputs) -> Inputs:
    return tuple(
        each.copy() if type(each) is np.ndarray else copy.deepcopy(each) for each in inputs
    )


def is_blank(function: object) -> bool:
    """Return whether the body does nothing, like the docstring and dots of a blank sheet."""
    if not inspect.isfunction(function):
        return False
    return all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE")
        or ("CONST" in step.opname and step.argval in (None, ...))
        for step in dis.get_instructions(function)
    )


def is_imported(function: object, name: str) -> bool:
    """Return whether a library has this very function under this name."""
    module = str(getattr(function, "__module__", ""))
    in_library = module.partition(".")[0] in LIBRARIES
    return in_library and getattr(sys.modules.get(module), name, None) is function


def _accepts(function: Function, parameters: list[str]) -> bool:
    """Return whether the function can be called with this many arguments."""
    try:
        inspect.signature(function, follow_wrapped=False).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # written in C, with no signature to ask
        pass
    return True


def _order_matters(
    function: Function, call: Function, task: CompiledTask, first_result: list[Any]
) -> bool:
    """Return whether the result changes when the arguments are passed by name."""
    own = list(inspect.signature(function).parameters) if inspect.isfunction(function) else []
    if own == task.parameters or sorted(own) != sorted(task.parameters):
        return False
    arguments = dict(zip(task.parameters, copy_of(task.trials[0]), strict=True))
    with suppress(Exception, TooSlow, TooLarge), redirect_stdout(Capture()):
        return repr([call(**arguments)]) != repr(first_result)
    return False


def _varies(call: Function, task: CompiledTask, last_result: Any) -> bool:
    """Return whether a second call on the last input gives another result."""
    with suppress(Exception, TooSlow, TooLarge), redirect_stdout(Capture()):
        return repr(call(*copy_of(task.trials[-1]))) != repr(last_result)
    return False


def unread_parameters(function: Function, names: list[str]) -> dict[str, str]:
    """Return the arguments that a function never reads: the task's name for each, and its own."""
    if not inspect.isfunction(function) or "locals" in function.__code__.co_names:
        return {}
    code, read = function.__code__, set(function.__code__.co_cellvars)
    for step in dis.get_instructions(code):
        if "LOAD_FAST" in step.opname:
            read.update(step.argval if isinstance(step.argval, tuple) else [step.argval])
    own = code.co_varnames[: code.co_argcount]
    return {name: its for name, its in zip(names, own, strict=False) if its not in read}


def _describe(error: BaseException, namespace: dict[str, Any]) -> Failure:
    places, outer = [], None
    for frame, number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace:
            code = frame.f_code
            # A comprehension or an inner function counts as part of the function around it.
            if not (outer and code.co_qualname.startswith(f"{outer.co_qualname}.")):
                outer = code
            source = linecache.getline(code.co_filename, number).strip()[:200]
            places.append(Place(outer.co_name, number - outer.co_firstlineno + 1, source))
    if any(isinstance(part, list | tuple | dict | set) for part in error.args):
        error.args = tuple(map(reprlib.repr, error.args))  # in full, they could be of any length
    text = "".join(traceback.format_exception_only(error)).strip()[:400]
    was_stopped = isinstance(error, KeyboardInterrupt | TooSlow | TooLarge)
    return Failure(type(error).__name__, text, was_stopped, list(dict.fromkeys(places))[-3:])


def first_change(trial: int, before: Inputs, after: Inputs) -> Change | None:
    """Return the first argument that a call has modified, if there is one."""
    for position, (old, new) in enumerate(zip(before, after, strict=True)):
        if isinstance(old, np.ndarray):
            changed = old.shape != new.shape or old.tobytes() != new.tobytes()
        else:
            changed = old is not new and repr(as_plain(old)) != repr(as_plain(new))
        if changed:
            return Change(trial, position, as_plain(new))
    return None
