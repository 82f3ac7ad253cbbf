"""Measure a process's CPU time, memory and disk use, none of which depends on other programs."""

import os
import sys
from contextlib import suppress
from typing import NamedTuple

import psutil

MEGABYTE = 2**20
MOST_WRITTEN = 200  # megabytes in its folder
ENTRY_BYTES = 4096  # what even an empty file or folder takes


class Usage(NamedTuple):
    """The CPU time, memory and disk space that a process has used so far."""

    cpu_seconds: float
    peak: float  # the most megabytes that it has ever held
    held: float  # the megabytes that it holds now
    written: float  # the megabytes in its folder


class Meter:
    """Measures the current process. The system tracks peak memory, so no brief peak is missed."""

    def __init__(self, folder: str) -> None:
        self.folder, self.start = folder, _peak()

    def read(self) -> Usage:
        peak = _peak() - self.start
        # Asking is slow, and what is held can hardly matter while the peak is so low.
        held = psutil.Process().memory_info().rss / MEGABYTE - self.start if peak > 30 else 0
        return Usage(sum(os.times()[:4]), peak, held, megabytes_in(self.folder))


def megabytes_in(folder: str) -> float:
    """Return the size of all that is in a folder. Counting stops once it is over the limit."""
    total, waiting = 0, [folder]
    while waiting and total <= MOST_WRITTEN * MEGABYTE:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                total += ENTRY_BYTES + entry.stat(follow_symlinks=False).st_size
                waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []
    return total / MEGABYTE


def _peak() -> float:
    """Return the most memory that the current process has ever held, in megabytes."""
    if sys.platform == "win32":
        return float(psutil.Process().memory_info().peak_wset / MEGABYTE)
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / MEGABYTE
