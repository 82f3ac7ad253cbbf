"""Stop a student's function that runs on and on, or that keeps filling the memory."""

import sys
import time
import tracemalloc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import FrameType
from typing import Any

from helpers.language import _

MOST_MEGABYTES = 200
LOOK_EVERY = 0.005  # seconds. Most calls end before the first look, and so cost almost nothing


# Neither is an Exception, so that a student's `except Exception` cannot swallow it.
class TooSlow(BaseException):
    """The function has used up its CPU time."""


class TooLarge(BaseException):
    """The function holds more than MOST_MEGABYTES."""


@contextmanager
def watchdog(namespace: object, seconds: float) -> Iterator[None]:
    """Raise TooSlow or TooLarge inside the block, at a call or at a line of the student's own.

    The student's own lines are those whose global variables are `namespace`. We use Python's
    trace function because threads and signals are not available in a browser. It cannot stop
    a single long operation, such as 10 ** 10 ** 10.
    """
    if sys.gettrace() or tracemalloc.is_tracing():  # a debugger or a profiler is using them
        yield
        return
    started, next_look = time.process_time(), time.monotonic() + LOOK_EVERY

    def on_line(frame: FrameType, event: str, _argument: object) -> Any:
        nonlocal next_look
        if event == "line" and not tracemalloc.is_tracing():  # so only until the first look
            _refuse_a_list_in_itself(frame.f_locals)
        if time.monotonic() > next_look:
            if time.process_time() > started + seconds:
                raise TooSlow
            if tracemalloc.get_traced_memory()[0] > MOST_MEGABYTES * 1e6:
                raise TooLarge
            tracemalloc.start()
            next_look = time.monotonic() + LOOK_EVERY
        return on_line

    def on_call(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal started
        if frame.f_code.co_name == "<module>":
            # Importing a library can take seconds, and must never be stopped half way.
            started = time.process_time()
            tracemalloc.stop()
        on_line(frame, event, argument)
        return on_line if frame.f_globals is namespace else None

    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(None)
        tracemalloc.stop()


def _refuse_a_list_in_itself(variables: Mapping[str, object]) -> None:
    """Raise an error after a slip such as rows.append(rows).

    np.array(rows) would then fill all the memory, in a single operation that nothing can stop.
    """
    for name, value in variables.items():
        if type(value) is list and value and value[-1] is value:
            message = _("The list {name} has been put inside itself. Look at what you add to it.")
            raise RecursionError(message.format(name=name))
