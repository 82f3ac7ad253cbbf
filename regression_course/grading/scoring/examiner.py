"""Run every notebook, several at a time, and gather what was observed."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from helpers._course.checking.compiled import CompiledTask
from helpers.language import ENGLISH, speaking
from regression_course.course import Course
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.sandbox.inside.confinement import LIBRARIES
from regression_course.grading.sandbox.limits import GraderFailure, Limits, NotFinished, Stopped
from regression_course.grading.sandbox.protocol import Event, Job
from regression_course.grading.sandbox.runner import Runner, SetUpError
from regression_course.grading.scoring.observer import Observed, Observer
from regression_course.tasks.checks_file import as_handed_out, form_of
from regression_course.tasks.compiler import for_practice, on_inputs
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import errors_located_in, files_beside

# What any sheet must be able to do: load a compiled module, a library, the helpers and the data.
REHEARSAL = """
import sqlite3, numpy.polynomial, helpers
helpers.nine_points()
open("scratch.txt", "w").close()
"""
RunOutcome = list[Observed] | NotFinished | GraderFailure  # the list has one for each sheet


@contextmanager
def runners_for(course: Course, limits: Limits, count: int) -> Iterator[list[Runner]]:
    """Yield `count` runners, which start up in the background and are closed after the block."""
    with ExitStack() as stack:
        yield [stack.enter_context(closing(Runner(course.root, limits))) for _ in range(count)]


class Examiner:
    """Prepares the sheets' practice and hidden inputs, and runs notebooks on them."""

    def __init__(self, sheets: Mapping[str, Sheet], seed: int, readable: list[Path] | None) -> None:
        self.sheets, self.readable = sheets, readable
        self.practice: dict[str, CompiledTask] = {}
        self.hidden: dict[str, CompiledTask] = {}
        for sheet in sheets.values():
            with errors_located_in(sheet.path):
                self.practice |= {task.name: for_practice(task) for task in sheet.tasks}
                self.hidden |= {task.name: on_inputs(task, seed) for task in sheet.tasks}
        self.jobs = {name: self._job_for(sheet) for name, sheet in sheets.items()}

    def examine_all(
        self, notebooks: list[HandedInNotebook], runners: list[Runner]
    ) -> dict[str, RunOutcome]:
        """Run the notebooks in parallel, and return the outcome of each by its name."""
        from tqdm import tqdm  # slow to import, and a run with nothing new needs none

        idle = SimpleQueue[Runner]()

        def examine(notebook: HandedInNotebook) -> RunOutcome:
            runner = idle.get()
            try:
                with speaking(notebook.language or ENGLISH):
                    return self.observe(notebook.contents().code, notebook.sheets, runner)
            except (NotFinished, GraderFailure) as outcome:
                return type(outcome)(*outcome.args)  # without the frames that it holds
            finally:
                idle.put(runner)

        libraries = sorted({library for notebook in notebooks for library in notebook.libraries})
        for runner in runners:
            runner.libraries = [*(LIBRARIES if self.readable else []), *libraries]
            idle.put(runner)
        pool = ThreadPoolExecutor(len(runners))
        try:
            list(pool.map(lambda runner: self._rehearse(runner, libraries), runners))
            futures = {notebook.name: pool.submit(examine, notebook) for notebook in notebooks}
            for future in tqdm(
                as_completed(futures.values()), "Grading", len(notebooks), unit="file"
            ):
                future.result()
            for notebook in notebooks:
                # Alone this time: a classmate's file may have been what took all the room.
                if isinstance(futures[notebook.name].result(), GraderFailure):
                    futures[notebook.name] = pool.submit(examine, notebook)
                    futures[notebook.name].result()
        finally:
            runners[0].limits.cancelled.set()
            pool.shutdown(cancel_futures=True)
        return {name: future.result() for name, future in futures.items()}

    def observe(self, cells: list[str], sheets: list[str], runner: Runner) -> list[Observed]:
        """Run one notebook's code cells, and return what was observed for each of its sheets."""
        parts: dict[str, Any] = {
            part: {k: v for name in sheets for k, v in getattr(self.jobs[name], part).items()}
            for part in ("practice", "hidden", "forms", "files")
        }
        observer = Observer([self.sheets[name] for name in sheets], self.practice, self.hidden)
        return observer.run(Job(cells, self.readable, **parts), runner)

    def _job_for(self, sheet: Sheet) -> Job:
        """Return a sheet's part of a job: only what the student had, and the hidden inputs."""
        practice = [as_handed_out(sheet, self.practice[task.name]) for task in sheet.tasks]
        hidden = [self.hidden[task.name] for task in sheet.functions]
        return Job(
            [],
            self.readable,
            practice={task.name: replace(task, mistakes=[]) for task in practice},
            hidden={task.name: replace(task, accepted=[]) for task in hidden},
            forms={sheet.name: form_of(sheet)},
            files=files_beside(sheet),
        )

    def _rehearse(self, runner: Runner, libraries: list[str]) -> None:
        """Run a trial notebook, so that a fault of the set-up is not taken for a student's."""
        cells = [REHEARSAL, *(f"import {library}" for library in libraries)]
        try:
            with runner.start(Job(cells, self.readable)) as connection:
                if (event := connection.next_event())[0] != Event.ASKING:
                    raise SetUpError(event[-1])
        except (Stopped, NotFinished):
            raise SetUpError("a trial notebook did not finish") from None
        except GraderFailure as failure:
            if last_error := runner.last_error():
                raise SetUpError(last_error) from None
            raise ValueError(f"Nothing was marked, since {failure}, and run this again.") from None
