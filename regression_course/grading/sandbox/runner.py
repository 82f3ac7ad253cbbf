"""Start a job in a process of its own, pass on its events, and hold it to the limits."""

import json
import math
import os
import pickle
import site
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import psutil

from helpers._setup.locations import COURSE_VARIABLE
from regression_course.grading.marks.scores import Limit, Stop
from regression_course.grading.sandbox.protocol import (
    EVENTS_FILE,
    JOB_FILE,
    WORK_FOLDER,
    Event,
    Reading,
    Running,
    Step,
    StepKind,
)

CAN_FORK = hasattr(os, "fork")
START_SECONDS = 120
LOOK_SECONDS, MEASURE_SECONDS = 0.002, 0.1  # between looks for events, and at the memory
INHERITED = ("PATH", "SYSTEMROOT", "LANG", "LC_ALL", "LD_LIBRARY_PATH", "OPENBLAS_CORETYPE")
INHERITED_BY_PYTHON = ("PYTHONHOME", "PYTHONNOUSERSITE")
SETTINGS = {
    "MPLBACKEND": "agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PIP_NO_INDEX": "1",  # pip gives up at once, where it would keep trying the network
    "OMP_NUM_THREADS": "1",  # threads do not survive a fork
    "VECLIB_MAXIMUM_THREADS": "1",
    "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
}
MARKER = "COURSE_SCRATCH"  # in the environment of every process that a submission starts
LAUNCHER = (
    "import sys; from regression_course.grading.sandbox.inside import launcher; "
    "launcher.{}(*sys.argv[1:])"
)


class SetUpError(ValueError):
    """The fault is the grader's, not a student's, so no mark can be trusted."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The grader cannot run notebooks here, so nothing was marked: {cause}. "
            "Install the course again in this Python, and retry."
        )


class CannotConfine(ValueError):
    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here ({cause}), so nothing was run. Grade on Linux "
            "or macOS, in WSL, or in the container that docs/grading.md describes. Or add "
            "--no-isolation, which lets their code read and change all that you can."
        )


class Stopped(Exception):
    def __init__(self, step: Step, stop: Stop, seconds: float) -> None:
        self.step, self.stop, self.seconds = step, stop, seconds


class NotFinished(Exception):
    """The notebook as a whole has had all its time."""


@dataclass(frozen=True)
class Limits:
    seconds: int  # for each step
    megabytes: int
    cancelled: threading.Event = field(default_factory=threading.Event)


class Runner:
    """Runs one job at a time."""

    def __init__(self, course: Path, limits: Limits) -> None:
        self.course, self.limits = course, limits
        self._scratch = tempfile.TemporaryDirectory(prefix="grade", ignore_cleanup_errors=True)
        self._root = Path(self._scratch.name).resolve()
        self._launcher = self._start("serve", self._root) if CAN_FORK else None

    def close(self) -> None:
        if self._launcher:
            with suppress(OSError):
                self._launcher.communicate()
        # Unconfined, a process can leave its group, but it keeps the marker that it was born with.
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(MARKER) == str(self._root):
                    process.kill()
        self._scratch.cleanup()

    def events(
        self, job: Reading | Running, libraries: Sequence[str] = (), deadline: float = math.inf
    ) -> Generator[list[Any], None, None]:
        """Raises Stopped if a step passes a limit. `libraries` are imported ahead of the fork."""
        with tempfile.TemporaryDirectory(dir=self._root, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            (folder / WORK_FOLDER).mkdir()
            (folder / JOB_FILE).write_bytes(pickle.dumps(job))
            (folder / EVENTS_FILE).touch()
            with (
                (folder / EVENTS_FILE).open("rb") as file,
                self._process(folder, libraries) as child,
            ):
                yield from self._follow(child, file, deadline)

    def _follow(
        self, child: psutil.Process, file: IO[bytes], deadline: float
    ) -> Iterator[list[Any]]:
        step: Step | None = None  # none until the set-up is over, and the student's part begins
        began = measured = time.monotonic()
        seconds, at_start, ended, line = START_SECONDS, _megabytes([child]), False, b""
        while True:
            if self.limits.cancelled.is_set():
                raise KeyboardInterrupt
            if time.monotonic() > deadline:
                raise NotFinished
            line += file.readline()
            stop, now = None, time.monotonic()
            if line.endswith(b"\n"):
                event, line = json.loads(line), b""
                if event[0] == Event.DONE:
                    return
                if event[0] == Event.STEP:
                    step, seconds, began = Step(StepKind(event[1][0]), event[1][1]), event[2], now
                elif step is None:
                    raise (CannotConfine if event[0] == Event.CANNOT_CONFINE else SetUpError)(
                        event[1]
                    )
                else:
                    yield event
                continue
            if ended:
                stop = Stop(Limit.CRASH)
            elif now - began > seconds:
                stop = Stop(Limit.TIME, seconds)
            elif now - measured > MEASURE_SECONDS:
                measured, ended = now, _has_ended(child)  # its last events are read first
                if step and _megabytes(_family(child)) - at_start > self.limits.megabytes:
                    stop = Stop(Limit.MEMORY, self.limits.megabytes)
            if stop and step:
                raise Stopped(step, stop, now - began)
            if stop:
                raise SetUpError(self._last_words())
            time.sleep(LOOK_SECONDS)

    @contextmanager
    def _process(self, folder: Path, libraries: Sequence[str]) -> Iterator[psutil.Process]:
        if self._launcher:
            child = psutil.Process(int(self._ask(json.dumps([str(folder), libraries]))))
            try:
                yield child
            finally:
                self._ask("end")
        else:
            with self._start("do_job", folder, *libraries) as started:
                child = psutil.Process(started.pid)
                try:
                    yield child
                finally:
                    for process in _family(child):
                        with suppress(psutil.Error):
                            process.kill()

    def _ask(self, request: str) -> str:
        assert self._launcher and self._launcher.stdin and self._launcher.stdout
        with suppress(BrokenPipeError):
            print(request, file=self._launcher.stdin, flush=True)
        if answer := self._launcher.stdout.readline():
            return answer
        raise SetUpError(self._last_words())

    def _start(self, function: str, folder: Path, *libraries: str) -> subprocess.Popen[str]:
        """This very Python and its packages, with none of the instructor's secrets."""
        names = (*INHERITED, *INHERITED_BY_PYTHON)
        environment = {name: os.environ[name] for name in names if name in os.environ} | SETTINGS
        environment |= dict.fromkeys(("HOME", "USERPROFILE", MARKER), str(self._root))
        environment[COURSE_VARIABLE] = str(self.course)
        environment["PYTHONUSERBASE"] = site.getuserbase()  # which would otherwise follow HOME
        extra_paths = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, extra_paths))
        with (self._root / "errors.txt").open("w") as errors:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", LAUNCHER.format(function), str(folder), *libraries],
                cwd=self._root,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                start_new_session=True,  # Ctrl-C is for us, and we end it in good order
            )

    def _last_words(self) -> str:
        with suppress(OSError, IndexError):
            return (self._root / "errors.txt").read_text("utf-8", "replace").splitlines()[-1]
        return "its Python stopped before any student's code had run"


def _family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [process, *process.children(recursive=True)]
    return []


def _megabytes(processes: list[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 2**20


def _has_ended(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return bool(process.status() == psutil.STATUS_ZOMBIE)
    return True
