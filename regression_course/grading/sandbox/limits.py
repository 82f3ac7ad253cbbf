"""Enforce the limits on a subprocess, and tell a student's excess from a failure of the grader.

The subprocess reports its usage with every event, and that report decides. The grader also polls it
from outside, only to end a step (or its child processes) that is already past a limit.
"""

import shutil
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import psutil

from regression_course.grading.sandbox.protocol import Step, StepKind
from regression_course.grading.sandbox.usage import MEGABYTE, MOST_WRITTEN, Usage, megabytes_in

LOOK_SECONDS = 0.1
# In multiples of the time limit. The last is by the clock, for a step that gets no CPU time.
IMPORT_ALLOWANCE, NOTEBOOK_ALLOWANCE, CLOCK_ALLOWANCE = 6, 60, 30
LEAST_CLOCK_SECONDS = 120
CROWDED = 0.75  # of the memory: a step that starts with less room than the rest is not to blame
DISK_IS_FULL = "the temporary folder's disk is full. Make room, or set TMPDIR to another"


class StopReason(Enum):
    """Why a step was stopped: the limit that it passed, or a crash."""

    TIME = auto()
    MEMORY = auto()
    DISK = auto()
    CRASH = auto()


class Stop(NamedTuple):
    """The reason why a step was stopped, and the size of the limit."""

    reason: StopReason
    amount: float = 0  # seconds or megabytes


class Stopped(Exception):
    """One step of a notebook passed a limit or crashed. The notebook is run again without it."""

    def __init__(self, step: Step, stop: Stop) -> None:
        self.step, self.stop = step, stop


class NotFinished(Exception):
    """The notebook as a whole has had all its time, or has garbled what it sends."""


class GraderFailure(Exception):
    """The grader's computer has failed, and not the student's code, so there is no mark."""


@dataclass(frozen=True)
class Limits:
    """The CPU time and memory that are allowed, and an event that cancels all runs."""

    seconds: int  # for each step
    megabytes: int
    cancelled: threading.Event = field(default_factory=threading.Event)


class Watch:
    """Tracks what one subprocess uses, step by step, and stops it at the limits."""

    def __init__(self, limits: Limits, child: psutil.Process, folder: Path, spent: float) -> None:
        """Start watching `child`. `spent` is the seconds that this notebook's earlier runs took."""
        self.limits, self.child, self.folder, self.spent = limits, child, folder, spent
        self.step: Step | None = None  # none until the set-up is over
        self.interruption: BaseException | None = None  # why it was ended from outside
        self._began = Usage(0, 0, 0, 0)
        self._holders: dict[Step, float] = {}  # the memory that each step left in use
        self._size = _total([child])[1]
        self._looked_at: Usage | None = None
        self._first_seconds = self._last_seconds = self._waited = self._clock = 0.0

    def note(self, usage: Usage, next_step: Step | None) -> None:
        """Take in a report of usage, and raise Stopped if the current step has passed a limit."""
        if self.step:
            self._require_within(
                usage.cpu_seconds - self._began.cpu_seconds, usage.peak, usage.written
            )
        if next_step and self.step:
            self.spent += usage.cpu_seconds - self._began.cpu_seconds + self._waited
            self._holders[self.step] = usage.held - self._began.held
        if next_step:
            self.step, self._began, self._waited = next_step, usage, 0
        if self.spent > NOTEBOOK_ALLOWANCE * self.limits.seconds:
            raise NotFinished

    def look(self) -> None:
        """Poll the subprocess, and kill it if it is past a limit, setting `interruption`.

        Another thread calls this while the grader waits for the next event.
        """
        try:
            self._look(self._began)
        except BaseException as interruption:
            self.interruption = self.interruption or interruption
            kill_process_tree(self.child)

    def require_room(self) -> None:
        """Raise GraderFailure if the disk is full."""
        if shutil.disk_usage(self.folder).free < MEGABYTE:
            raise GraderFailure(DISK_IS_FULL)

    def _look(self, began: Usage) -> None:
        if self.limits.cancelled.is_set():
            raise KeyboardInterrupt
        if began is not self._looked_at:  # most steps are over before a second look
            self._looked_at, self._clock = began, 0
            return
        processes = _process_tree(self.child)
        seconds, size = _total(processes)
        if not self._clock:
            self._first_seconds = seconds
        elif _is_waiting(processes, seconds > self._last_seconds):
            self._waited += LOOK_SECONDS
        # Looks are counted, and not seconds, so that a laptop may sleep.
        self._last_seconds, self._clock = seconds, self._clock + LOOK_SECONDS
        written = megabytes_in(str(self.folder))
        if self.step and began is self._began:
            self._require_within(seconds - self._first_seconds, size - self._size, written)
        self.require_room()
        if self._clock > max(CLOCK_ALLOWANCE * self._allowed, LEAST_CLOCK_SECONDS):
            raise GraderFailure("this computer was too busy. Close other programs")

    @property
    def _allowed(self) -> float:
        """The seconds that the current step may take."""
        is_import = self.step and self.step.kind is StepKind.IMPORT
        return self.limits.seconds * (IMPORT_ALLOWANCE if is_import else 1)

    def _require_within(self, seconds: float, megabytes: float, written: float) -> None:
        """Raise Stopped if this CPU time, memory or disk use is over its limit."""
        assert self.step
        if megabytes > self.limits.megabytes:
            is_crowded = self._began.held > CROWDED * self.limits.megabytes
            step = max(self._holders, key=self._holders.__getitem__) if is_crowded else self.step
            raise Stopped(step, Stop(StopReason.MEMORY, self.limits.megabytes))
        if written > MOST_WRITTEN:
            raise Stopped(self.step, Stop(StopReason.DISK, MOST_WRITTEN))
        if seconds + self._waited > self._allowed:
            self.spent += self._allowed
            raise Stopped(self.step, Stop(StopReason.TIME, self._allowed))


def kill_process_tree(process: psutil.Process) -> None:
    """Kill a process and all its descendants."""
    for member in _process_tree(process):
        with suppress(psutil.Error):
            member.kill()


def _process_tree(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _total(processes: list[psutil.Process]) -> tuple[float, float]:
    """Return the CPU time in seconds, and the memory in megabytes, of these processes together."""
    seconds = size = 0.0
    for process in processes:
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:4])
            size += process.memory_info().rss / MEGABYTE
    return seconds, size


def _is_waiting(processes: list[psutil.Process], has_advanced: bool) -> bool:
    """Return whether the processes are idle by their own choice, as in time.sleep.

    Only Linux can tell that apart from waiting for a free CPU.
    """
    if sys.platform != "linux":
        return not has_advanced
    with suppress(psutil.Error):
        at_rest = (psutil.STATUS_SLEEPING, psutil.STATUS_ZOMBIE)
        return not has_advanced and all(process.status() in at_rest for process in processes)
    return False
