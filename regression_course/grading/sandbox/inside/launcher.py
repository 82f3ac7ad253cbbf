"""A warm Python that forks a copy of itself for each job, which saves starting one every time.

It is told only where a job is. It never reads one, so nothing carries over to the next.
"""

import gc
import json
import os
import pickle
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from regression_course.grading.marks.scores import Status
from regression_course.grading.sandbox.inside.confinement import confine
from regression_course.grading.sandbox.inside.notebook_file import read_contents
from regression_course.grading.sandbox.inside.session import Session
from regression_course.grading.sandbox.inside.shell import GradingShell
from regression_course.grading.sandbox.protocol import (
    EVENTS_FILE,
    JOB_FILE,
    WORK_FOLDER,
    Event,
    Reading,
    Running,
    StepKind,
)

LARGEST_FILE = 100_000_000
SCRATCH_VARIABLES = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")


def serve(root: str) -> None:
    """For each request, answer with the id of a new process, and end it at the next line."""
    GradingShell.instance().warm_up()
    try:
        while request := sys.stdin.readline():
            folder, libraries = json.loads(request)
            _import_ahead(libraries)
            gc.freeze()  # or the copy's collector would touch, and so copy, every page
            if (child := os.fork()) == 0:
                os.setsid()
                do_job(folder)
            try:
                print(child, flush=True)
                sys.stdin.readline()
            finally:
                for end in (os.kill, os.killpg):
                    with suppress(OSError):
                        end(child, signal.SIGKILL)
                os.waitpid(child, 0)
            print("ended", flush=True)
    finally:
        # We get here even if the grader was killed outright, since that closes our input.
        shutil.rmtree(root, ignore_errors=True)


def _import_ahead(libraries: Iterable[str]) -> None:
    """Before the clock starts, so that a slow import does not count against a student."""
    for library in libraries:
        with suppress(Exception):  # whoever needs it will meet the same error
            import_module(library)


def do_job(folder: str, *libraries: str) -> None:
    """Never returns: a fork must not go on to run its parent's loop."""
    try:
        _import_ahead(libraries)
        _report_on_job(Path(folder))
    finally:
        os._exit(0)


def _report_on_job(folder: Path) -> None:
    events = (folder / EVENTS_FILE).open("a", encoding="ascii")

    def send(event: Event, *details: object) -> None:
        print(json.dumps([event, *details]), file=events, flush=True)

    fault = Event.SET_UP_FAILED
    try:
        job: Reading | Running = pickle.loads((folder / JOB_FILE).read_bytes())
        _move_into(folder / WORK_FOLDER)
        if isinstance(job, Running):
            session = Session(job, send)
            if job.readable is not None:
                fault = Event.CANNOT_CONFINE
                confine(job.readable, folder / WORK_FOLDER)
    except Exception as error:
        send(fault, f"{type(error).__name__}: {error}")
        return

    if isinstance(job, Running):
        session.run()
    else:
        send(Event.STEP, [StepKind.READING, ""], job.seconds)
        contents = read_contents(job.path)
        if isinstance(contents, Status):
            send(Event.REFUSED, contents.name)
        else:
            send(Event.NOTEBOOK, *contents)
    send(Event.DONE)


def _move_into(scratch: Path) -> None:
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
