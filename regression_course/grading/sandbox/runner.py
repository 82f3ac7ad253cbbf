"""Start each job in a subprocess of its own, and pass on its events."""

import json
import os
import pickle
import re
import shutil
import signal
import site
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

import psutil

from helpers._course.shared.locations import COURSE_VARIABLE, material
from regression_course.grading.sandbox.limits import (
    DISK_IS_FULL,
    LOOK_SECONDS,
    GraderFailure,
    Limits,
    Stop,
    Stopped,
    StopReason,
    Watch,
    kill_process_tree,
)
from regression_course.grading.sandbox.protocol import WORK_FOLDER, Event, Job, Step, StepKind
from regression_course.grading.sandbox.usage import Usage

CAN_FORK = hasattr(os, "fork")
LONGEST_EVENT = 20_000_000
NO_SPACE = re.compile(rb"\[Errno (28|122)\]")
# As when the system runs out of memory. A crash ends with another signal.
ENDED_FROM_OUTSIDE = [-getattr(signal, name, 0) or None for name in ("SIGKILL", "SIGTERM")]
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
TAG_VARIABLE = "COURSE_SCRATCH"  # in the environment of every process that a submission starts
LAUNCHER = (
    "import sys; from regression_course.grading.sandbox.inside import launcher; "
    "launcher.{}(*sys.argv[1:])"
)


class SetUpError(ValueError):
    """The grader cannot run notebooks at all, so no mark could be trusted."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"The grader cannot run notebooks here, so nothing was marked: {cause}. "
            "Install the course again in this Python, and retry."
        )


class CannotConfine(ValueError):
    """This system cannot confine students' code, so none may be run."""

    def __init__(self, cause: str) -> None:
        super().__init__(
            f"Students' code cannot be confined here ({cause}), so nothing was run. Grade on Linux "
            "or macOS, in WSL, or in the container of docs/reference/confinement.md. Or add "
            "--no-isolation, which lets their code read and change all that you can."
        )


class Connection:
    """The grader's connection to the subprocess that runs one submission."""

    def __init__(
        self, watch: Watch, requests: IO[bytes], events: IO[bytes], end: Callable[[], int]
    ) -> None:
        """Take the subprocess's two pipes. `end` ends the subprocess, and returns its exit code."""
        self.watch, self._requests, self._events, self._end = watch, requests, events, end
        self.is_waiting = False

    def tell(self, request: object) -> None:
        """Send a request to the subprocess."""
        self.is_waiting = True
        with suppress(OSError):  # it has ended, which the next event will show
            self._requests.write(pickle.dumps(request))
            self._requests.flush()

    def next_event(self) -> list[Any]:
        """Wait for an event, and return its kind and details. Raise Stopped at a limit or crash."""
        while True:
            self.is_waiting = True
            line = self._events.readline(LONGEST_EVENT)
            self.is_waiting = False
            if self.watch.interruption:
                raise self.watch.interruption
            if not line.endswith(b"\n"):
                self.watch.require_room()
                if self._end() in ENDED_FROM_OUTSIDE or not self.watch.step:
                    raise GraderFailure(
                        "its process was ended from outside, as when memory runs out"
                    )
                raise Stopped(self.watch.step, Stop(StopReason.CRASH))
            event, usage, *details = json.loads(line)
            if event == Event.STEP:
                kind, subject, place = details
                self.watch.note(Usage(*usage), Step(StepKind(kind), subject, tuple(place)))
                continue
            self.watch.note(Usage(*usage), None)
            if NO_SPACE.search(line):
                raise GraderFailure(DISK_IS_FULL)
            if not self.watch.step:
                raise (CannotConfine if event == Event.CANNOT_CONFINE else SetUpError)(details[0])
            return [event, *details]


class Runner:
    """Runs one job at a time, each in a new subprocess with an empty working folder."""

    def __init__(self, course: Path, limits: Limits) -> None:
        self.course, self.limits = course, limits
        self.libraries: list[str] = []  # imported ahead of every job, so that all start alike
        self._root = Path(tempfile.mkdtemp(prefix="grade")).resolve()
        self._work = self._root / WORK_FOLDER
        self._work.parent.mkdir()
        for folder in (self._root, self._work.parent):
            with suppress(OSError):  # Windows may not allow links
                (folder / "data").symlink_to(material(course, "data"))
        self._launcher = self._start_launcher() if CAN_FORK else None
        self._connection: Connection | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._keep_watch, daemon=True).start()

    def close(self) -> None:
        """End every process that this runner's jobs started, and remove its folder."""
        self._closed.set()
        if self._launcher:
            self._launcher[1].close()
            self._launcher[0].wait()
        # Unconfined, a process can leave its group, but it keeps the tag in its environment.
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                if process.environ().get(TAG_VARIABLE) == str(self._root):
                    process.kill()
        _remove(self._root)

    @contextmanager
    def start(self, job: Job, spent: float = 0) -> Iterator[Connection]:
        """Start a job, and yield the connection to its subprocess, which ends with the block."""
        if self.limits.cancelled.is_set():
            raise KeyboardInterrupt
        with ExitStack() as stack:
            try:
                self._work.mkdir()
                stack.callback(self._clear_folder)
                pid, *pipes = (self._fork if self._launcher else self._spawn)(stack)
                watch = Watch(self.limits, psutil.Process(pid), self._work, spent)
            except (OSError, psutil.Error) as error:
                raise GraderFailure(f"its process could not start ({error})") from None
            self._connection = connection = Connection(watch, *pipes)
            stack.callback(setattr, self, "_connection", None)
            connection.tell(job)
            yield connection
            watch.require_room()

    def last_error(self) -> str:
        """Return the last line that the launcher wrote to standard error, or ""."""
        with suppress(OSError, IndexError):
            return (self._root / "errors.txt").read_text("utf-8", "replace").splitlines()[-1]
        return ""

    def _keep_watch(self) -> None:
        while not self._closed.wait(LOOK_SECONDS):
            if (connection := self._connection) and connection.is_waiting:
                connection.watch.look()

    def _clear_folder(self) -> None:
        """Remove the working folder, renaming it first so that no leftovers reach the next job."""
        with suppress(OSError):
            _remove(self._work.rename(self._root / os.urandom(8).hex()))

    def _fork(self, stack: ExitStack) -> tuple[Any, ...]:
        """Have the launcher fork a subprocess. Return its id, pipes and a function to end it."""
        assert self._launcher
        if self._launcher[0].poll() is not None and not self.last_error():  # it was killed
            self._launcher[1].close()
            self._launcher = self._start_launcher()
        (their_requests, requests), (events, their_events) = os.pipe(), os.pipe()
        outgoing, incoming = os.fdopen(requests, "wb"), stack.enter_context(os.fdopen(events, "rb"))
        stack.callback(_close, outgoing)
        try:
            pid = self._ask(self.libraries, their_requests, their_events)
        finally:
            os.close(their_requests)
            os.close(their_events)
        end = cache(self._end_fork)
        stack.callback(end)
        return pid, outgoing, incoming, end

    def _end_fork(self) -> int:
        with suppress(OSError):
            return self._ask([])
        return -signal.SIGKILL

    def _spawn(self, stack: ExitStack) -> tuple[Any, ...]:
        """Start a new Python, where there is no fork. Return the same as `_fork`."""
        child = self._start("do_one_job", subprocess.PIPE, *self.libraries)
        stack.callback(_close, child.stdin)
        stack.callback(_close, child.stdout)

        def end() -> int:
            with suppress(psutil.Error):
                kill_process_tree(psutil.Process(child.pid))
            return child.wait()

        end = cache(end)
        stack.callback(end)
        return child.pid, child.stdin, child.stdout, end

    def _ask(self, libraries: list[str], *pipes: int) -> int:
        """Send a request to the launcher, and return its answer: a process id or an exit code."""
        assert self._launcher
        line = self._launcher[1]
        socket.send_fds(line, [json.dumps(libraries).encode()], pipes)
        if answer := line.recv(100):
            return int(answer)
        self._launcher[0].wait()
        raise OSError("its launcher has ended")

    def _start_launcher(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            return self._start("serve", theirs.fileno()), ours

    def _start(self, function: str, channel: int, *libraries: str) -> subprocess.Popen[bytes]:
        """Run a function of launcher.py in a new Python, without the instructor's environment."""
        names = (*INHERITED, *INHERITED_BY_PYTHON)
        environment = {name: os.environ[name] for name in names if name in os.environ} | SETTINGS
        environment |= dict.fromkeys(("HOME", "USERPROFILE", TAG_VARIABLE), str(self._root))
        environment[COURSE_VARIABLE] = str(self.course)
        environment["PYTHONUSERBASE"] = site.getuserbase()  # which would otherwise follow HOME
        extra_paths = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        environment["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, extra_paths))
        with (self._root / "errors.txt").open("w") as errors:
            return subprocess.Popen(
                [sys.executable, "-P", "-c", LAUNCHER.format(function), *libraries],
                cwd=self._root,
                env=environment,
                stdin=channel,
                stdout=channel,
                stderr=errors,
                start_new_session=True,  # Ctrl-C is for us, and we end it in good order
            )


def _close(pipe: IO[Any] | None) -> None:
    with suppress(OSError):  # what was still to be sent is no longer wanted
        if pipe:
            pipe.close()


def _remove(folder: Path) -> None:
    with suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
