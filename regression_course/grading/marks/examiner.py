"""Take one file from its bytes to its results."""

import threading
from dataclasses import replace
from pathlib import Path

from helpers.checking.compiled import CompiledTask
from helpers.lab.lab_report import LAB_REPORT
from helpers.lab.write_ups import WriteUp
from helpers.language import speaking
from regression_course.course import Course
from regression_course.grading.marks.identifier import Identifier, has_solution_markers, language_of
from regression_course.grading.marks.marker import Marker
from regression_course.grading.marks.scores import LabWork, Result, Status
from regression_course.grading.reports.letters import paragraphs
from regression_course.grading.sandbox.inside.confinement import LIBRARIES
from regression_course.grading.sandbox.protocol import Contents, Event, Reading, Running
from regression_course.grading.sandbox.runner import CannotConfine, Runner, SetUpError, Stopped
from regression_course.tasks.compiler import compile_sheet, on_inputs, require_current
from regression_course.tasks.sheets import Sheet, errors_located_in

# What any sheet must be able to do: load a compiled module, a library, the helpers and the data.
REHEARSAL = """
import sqlite3, numpy.polynomial, helpers
helpers.load_nine_points()
open("scratch.txt", "w").close()
"""


class Examiner:
    def __init__(
        self,
        course: Course,
        sheets: list[Sheet],
        chosen: list[str],
        seed: int,
        readable: list[Path] | None,
    ) -> None:
        self.identifier = Identifier(course, sheets)
        self.known = {sheet.name: sheet for sheet in sheets}
        self.chosen, self.seed, self.readable = chosen, seed, readable
        self._practice: dict[str, CompiledTask] = {}
        self._hidden: dict[str, CompiledTask] = {}
        self._compiling = threading.Lock()

    def rehearse(self, runner: Runner) -> None:
        """Find any fault of the set-up now, before it can be taken for a student's."""
        job = Running([REHEARSAL], {}, {}, 60, 60, frozenset(), self.readable)
        try:
            problems = [event[-1] for event in runner.events(job, [*LIBRARIES, "helpers.datasets"])]
        except Stopped:
            problems = ["a trial notebook did not finish"]
        if problems:
            raise SetUpError(problems[0])

    def examine(self, path: Path, student: str, runner: Runner) -> list[Result]:
        notebook = _read(path, runner)
        if isinstance(notebook, Status):
            return [Result(student, notebook)]
        with speaking(language := language_of(notebook)):
            results = self._results(notebook, student, runner)
        return [replace(result, language=language) for result in results]

    def _results(self, notebook: Contents, student: str, runner: Runner) -> list[Result]:
        answered = self.identifier.sheets_of(notebook)
        sheets = [sheet for sheet in answered if not self.chosen or sheet.name in self.chosen]
        if answered and not sheets:
            return [Result(student, Status.OTHER_SHEET, answered[0].name)]
        if notebook.sheet and notebook.sheet not in self.known:
            return [Result(student, Status.UNKNOWN_SHEET, notebook.sheet)]
        if not sheets:
            return [Result(student, Status.NOT_A_SHEET)]

        lab = None
        if any(sheet.name == LAB_REPORT for sheet in sheets):
            lab = LabWork({number: WriteUp(*parts) for number, parts in notebook.write_ups.items()})
        marker, copied = self._marker_for(sheets, lab), has_solution_markers(notebook)
        try:
            marker.run(notebook.code, runner, self.readable)
        except (SetUpError, CannotConfine, OSError):
            raise
        except Exception:  # NotFinished, or any way in which its code has garbled its own events
            return [Result(student, Status.NOT_FINISHED, sheets[0].name, {}, copied)]
        results = []
        for sheet in sheets:
            marks = {task.name: marker.mark(task.name) for task in sheet.tasks}
            notes, work = paragraphs(marks, marker), lab if sheet.name == LAB_REPORT else None
            results.append(Result(student, Status.GRADED, sheet.name, marks, copied, notes, work))
        return results

    def _marker_for(self, sheets: list[Sheet], lab: LabWork | None) -> Marker:
        tasks = [task for sheet in sheets for task in sheet.tasks]
        with self._compiling:
            for sheet in sheets:
                if sheet.tasks[0].name not in self._practice:
                    self._compile(self.known[sheet.name])
        practice = {task.name: self._practice[task.name] for task in tasks}
        return Marker(practice, {name: self._hidden[name] for name in practice}, lab)

    def _compile(self, sheet: Sheet) -> None:
        require_current(sheet)
        with errors_located_in(sheet.path):
            self._hidden |= {task.name: on_inputs(task, self.seed) for task in sheet.tasks}
        self._practice |= {task.name: task for task in compile_sheet(sheet)}


def _read(path: Path, runner: Runner) -> Contents | Status:
    """In a process of its own, so that the limits on time and memory hold for reading too."""
    try:
        ((event, *details),) = runner.events(Reading(path.absolute(), runner.limits.seconds))
    except Stopped:
        return Status.TOO_SLOW_TO_READ
    return Contents(*details) if event == Event.NOTEBOOK else Status[details[0]]
