"""A warm Python that forks a copy of itself for each job, which saves starting one every time.

It only hands on a job's pipes. It never reads them, so nothing carries over to the next.
"""

import gc
import json
import os
import pickle
import shutil
import signal
import socket
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import IO

from regression_course.grading.sandbox.inside.confinement import confine
from regression_course.grading.sandbox.inside.session import Session
from regression_course.grading.sandbox.inside.shell import GradingShell
from regression_course.grading.sandbox.protocol import WORK_FOLDER, Event, Job
from regression_course.grading.sandbox.usage import Meter

LARGEST_FILE = 100_000_000
IMPORTED_ON_FIRST_USE = ("numpy.random", "numpy.ma", "gzip", "asyncio")
SCRATCH_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def serve() -> None:
    """Answer each request with the id of a new process, and the next with its exit code."""
    GradingShell.instance().warm_up()
    _import_ahead(IMPORTED_ON_FIRST_USE)
    grader = socket.socket(fileno=0)
    try:
        while (request := socket.recv_fds(grader, 100_000, 2))[0]:
            _import_ahead(json.loads(request[0]))
            gc.freeze()  # or the copy's collector would touch, and so copy, every page
            if (child := os.fork()) == 0:
                os.setsid()
                _do_job(*request[1])
            for pipe in request[1]:
                os.close(pipe)
            try:
                grader.sendall(b"%d" % child)
                grader.recv(100)
            finally:
                for end in (os.kill, os.killpg):
                    with suppress(OSError):
                        end(child, signal.SIGKILL)
                status = os.waitpid(child, 0)[1]
            grader.sendall(b"%d" % os.waitstatus_to_exitcode(status))
    finally:
        # We get here even if the grader was killed outright, since that closes our line.
        shutil.rmtree(os.getcwd(), ignore_errors=True)
        os._exit(0)


def do_one_job(*libraries: str) -> None:
    """Run a single job over standard input and output, on a system that has no fork."""
    pipes = os.dup(0), os.dup(1)
    os.dup2(2, 1)  # whatever a library prints is no event
    _import_ahead(libraries)
    _do_job(*pipes)


def _import_ahead(libraries: Iterable[str]) -> None:
    """Import libraries before timing starts, so that no student pays for a slow import."""
    for library in libraries:
        with suppress(Exception):  # the rehearsal will meet the same error
            import_module(library)


def _do_job(requests: int, events: int) -> None:
    """Run one job over these pipes, and exit: a fork must not return into its parent's loop."""
    try:
        for pipe in (requests, events):
            os.set_inheritable(pipe, False)
            if hasattr(os, "register_at_fork"):  # a student's own forks must not hold them open
                os.register_at_fork(after_in_child=partial(os.dup2, 0, pipe))
        with open(requests, "rb") as incoming, open(events, "wb") as outgoing:
            _report_on_job(Path(WORK_FOLDER).absolute(), incoming, outgoing)
    finally:
        os._exit(0)


def _report_on_job(folder: Path, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
    """Receive a job, confine this process, and run the notebook while sending its events."""
    meter = Meter(str(folder))

    def send(event: Event, *details: object) -> None:
        outgoing.write(json.dumps([event, meter.read(), *details]).encode() + b"\n")
        outgoing.flush()

    fault = Event.SET_UP_FAILED
    try:
        job: Job = pickle.load(incoming)
        _move_into(folder)
        for name, path in job.files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, name)
        session = Session(job, send, partial(pickle.load, incoming))
        if job.readable is not None:
            fault = Event.CANNOT_CONFINE
            confine(job.readable, folder)
    except Exception as error:
        send(fault, f"{type(error).__name__}: {error}")
        return
    session.run()


def _move_into(scratch: Path) -> None:
    """Make `scratch` the working, home and temporary folder, discard output, and limit files."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    os.chdir(scratch)
    os.environ.update(dict.fromkeys(SCRATCH_VARIABLES, str(scratch)))
    tempfile.tempdir = None
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (LARGEST_FILE, LARGEST_FILE))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
