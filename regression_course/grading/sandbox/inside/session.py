"""Run a notebook as Run All would, and try each task where it is checked and at the end."""

import ast
import os
import random
import re
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

import helpers
from helpers._course.checking import observation
from helpers._course.checking.check import check
from helpers._course.checking.feedback import Feedback
from helpers._course.checking.findings import Outcome, Verdict
from helpers._course.checking.judge import judge, outcome_of
from helpers._course.checking.lookup import form_for, task_name
from helpers._course.checking.observation import (
    Function,
    Observation,
    being_observed,
    is_blank,
    is_imported,
)
from helpers._course.checking.report import Report
from helpers._course.checking.results import as_plain
from regression_course.grading.sandbox.inside.library_names import library_names
from regression_course.grading.sandbox.inside.shell import GradingShell, RunStatement
from regression_course.grading.sandbox.protocol import LACKING_HERE, Event, Job, Step, StepKind

MOST_CHECKS = 50  # in one statement; more is a loop, which must not reset the clock for ever
SALVAGED = -1  # in place of a cell's number, so that any other cell outranks it
Place = tuple[int, ...]
Action = Callable[[], Awaitable[BaseException | None]]
observe = partial(observation.observe, watched=False)  # the grader has its own limits


class Session:
    """One run of a student's notebook, which sends what it observes to the grader."""

    def __init__(self, job: Job, send: Callable[..., None], receive: Callable[[], Any]) -> None:
        self.job, self.send, self.receive = job, send, receive
        self.shell = GradingShell.instance()
        self.namespace: dict[str, Any] = self.shell.user_ns
        self.functions: dict[str, Function] = {}  # the latest real attempt at each
        self.entries: dict[Hashable, tuple[Place, Any]] = {}  # choices and numbers: the lowest
        self.noted: dict[Hashable, Any] = {}
        self.not_reached: list[tuple[Action, Step]] = []
        self.checks = Counter[Step]()
        self.step = Step(StepKind.CELL, "")

        self.shell.supervisor = self._run_statements
        if job.readable is None:
            self.shell.skip_shell_commands()
        vars(import_module(check.__module__)).update(check=self._check, with_faulty_line=_as_it_is)
        # These only help the student, and would spend the notebook's time.
        vars(helpers).update(hint=_as_it_is, progress=lambda: None)
        vars(import_module(Report.__module__))["form_for"] = lambda sheet: (
            job.forms.get(sheet) or form_for(sheet)
        )
        sys.path.insert(0, os.getcwd())
        random.seed(0)  # so that grading again gives the same marks
        np.random.seed(0)

    def run(self) -> None:
        """Run all cells, try the tasks, and then answer the grader's calls until it ends us."""
        errors = [self._run_cell(cell, (number,)) for number, cell in enumerate(self.job.cells)]
        self._try_functions(1)
        if self.not_reached or any(errors):
            # A student runs cells in any order, so what an error kept from running gets its turn.
            for action, step in list(self.not_reached):
                self.shell.loop_runner(self._run_statement(action, step))
            for number, (cell, error) in enumerate(zip(self.job.cells, errors, strict=True)):
                if error:
                    self._salvage(number, cell, error)
            self._try_functions(2)
        self._finish()
        while True:
            self._answer(*self.receive())

    def _begin(self, step: Step) -> bool:
        """Start timing a step and return True, or return False if an earlier run stopped it."""
        if step in self.job.set_aside:
            return False
        self.step = step
        self.send(Event.STEP, *step)
        return True

    def _run_cell(self, cell: str, place: Place) -> BaseException | None:
        """Run a cell. Return the error if it is not valid Python, in which case none of it ran."""
        if not self._begin(Step(StepKind.CELL, cell.strip()[:80], place)):
            return None
        error: BaseException | None = self.shell.run_cell(cell, silent=True).error_before_exec
        return error

    async def _run_statements(
        self, statements: list[ast.stmt], run: RunStatement, lines: list[str]
    ) -> None:
        """Run a cell's statements as separate steps, keeping for later any that an error skips."""
        parts = [part for statement in statements for part in _one_import_each(statement)]
        steps = [
            (partial(run, part), _step_for(part, lines, (*self.step.place, at)))
            for at, part in enumerate(parts)
        ]
        for position, (action, step) in enumerate(steps):
            error = await self._run_statement(action, step)
            if isinstance(error, LACKING_HERE):
                self.send(Event.UNAVAILABLE, step.subject, f"{type(error).__name__}: {error}"[:200])
            elif error:
                self.not_reached += steps[position:]
                return

    async def _run_statement(self, action: Action, step: Step) -> BaseException | None:
        if not self._begin(step):
            return KeyboardInterrupt()  # as when the student interrupted it
        error = await action()
        self._note_answers(step.place)
        return error

    def _note_answers(self, place: Place) -> None:
        """Remember the functions, choices and numbers that the last statement defined."""
        for name, task in self.job.practice.items():
            # A blank copy of the cell, an import or a reuse of the name does not undo an answer.
            value: Any = self.namespace.get(name)
            is_new = self._is_new(name, value) and callable(value)
            if is_new and not is_blank(value) and not is_imported(value, name):
                if task.is_question:
                    self._enter(name, value, place)
                else:
                    self.functions[name] = value
        for key, report in Report.made.items():
            for name, number in report.recorded.items():
                if self._is_new((key, name), number):
                    self._enter((key, name), number, place)

    def _is_new(self, key: Hashable, value: Any) -> bool:
        """Return whether this value differs from the last one under its key, and remember it."""
        earlier, self.noted[key] = self.noted.get(key), value
        return value is not earlier

    def _enter(self, key: Hashable, value: Any, place: Place) -> None:
        """Keep a choice or a number, unless one from further down the notebook is already kept."""
        if key not in self.entries or place >= self.entries[key][0]:
            self.entries[key] = place, value

    def _salvage(self, number: int, cell: str, error: BaseException) -> None:
        """Run the parts of a cell with a syntax error, so that a typo costs only one function.

        What such a cell defines never replaces an earlier definition.
        """
        parts = [part for part in re.split(r"^(?=\w)", cell, flags=re.MULTILINE) if part.strip()]
        for at, part in enumerate(parts):
            defined = {name: value for name, value in self.namespace.items() if not is_blank(value)}
            functions = dict(self.functions)
            failure = self._run_cell(part, (SALVAGED, number, at)) if len(parts) > 1 else error
            self.namespace.update(defined)
            self.functions.update(functions)
            name = re.match(r"\s*def\s+(\w+)", part)
            if isinstance(failure, SyntaxError) and name and name[1] in self.job.practice:
                line = (failure.text or "").strip()[:200]
                self.send(Event.SYNTAX_ERROR, name[1], failure.msg, line)

    def _check(self, function: Function) -> Feedback:
        """Stand in for check(): report to the grader, and give the notebook the usual verdict."""
        name = (
            task_name(function, self.job.practice, self.namespace) if callable(function) else None
        )
        if name is None or being_observed.get():
            return check(function)  # another sheet's task, or a misuse that check will name
        task, statement = self.job.practice[name], self.step
        if task.is_question:  # only the last choice is marked
            return Feedback(judge(task, observe(function, task)))
        step = Step(StepKind.TRY, name, statement.place)
        self.checks[step] += 1
        if self.checks[step] <= MOST_CHECKS and self._begin(step):
            feedback = self._try(name, function)
            self._begin(statement)
            return feedback
        return Feedback(judge(task, Observation(attempted=False)))

    def _try_functions(self, turn: int) -> None:
        """Ask the grader which functions are not right yet, and try each as it now stands."""
        self.namespace.update(self.functions)
        self._begin(Step(StepKind.CELL, ""))
        self.send(Event.ASKING)
        for name in self.receive():
            function = self.namespace.get(name)
            step = Step(StepKind.TRY, name, (len(self.job.cells), turn))
            if callable(function) and self._begin(step):
                self._try(name, function)

    def _try(self, name: str, function: Function) -> Feedback:
        """Try a function on the practice inputs and, if it passes, on the hidden inputs."""
        seen = observe(function, self.job.practice[name])
        self.send(Event.PRACTICE, name, vars(seen))
        outcome = outcome_of(self.job.practice[name], seen)  # the causes are the grader's to find
        if outcome is Outcome.PASSED:
            self._begin(self.step)
            self.send(Event.HIDDEN, name, vars(observe(function, self.job.hidden[name])))
        return Feedback(Verdict(self.job.practice[name], seen, outcome))

    def _finish(self) -> None:
        """Send the final choices, the recorded numbers, and the library names that were used."""
        for name, task in self.job.practice.items():
            if name in self.entries and self._begin(Step(StepKind.TRY, name)):
                self.send(Event.PRACTICE, name, vars(observe(self.entries[name][1], task)))
        self._begin(Step(StepKind.CELL, ""))
        reports = [
            [key[0], report.student_number, report.term_code, self._numbers_of(key, report)]
            for key, report in Report.made.items()
        ]
        self.send(Event.FINISHED, reports, library_names(self.job.cells) if reports else [])

    def _numbers_of(self, key: Hashable, report: Report) -> dict[str, float | None]:
        return {name: self.entries.get((key, name), ((), None))[1] for name in report.recorded}

    def _answer(self, name: str, arguments: tuple[Any, ...], options: dict[str, Any]) -> None:
        """Call one of the student's functions for the grader, and send back the result."""
        result = None
        if self._begin(Step(StepKind.CALL, name)):
            with suppress(Exception):  # such a function has been marked already
                result = as_plain(self.functions[name](*arguments, **options))
        self.send(Event.RESULT, result)


def _as_it_is(given: Any, *_others: Any) -> Any:
    return given


def _step_for(statement: ast.stmt, lines: list[str], place: Place) -> Step:
    is_import = isinstance(statement, ast.Import | ast.ImportFrom)
    line = "".join(lines[statement.lineno - 1 : statement.lineno]).strip()[:80]
    return Step(StepKind.IMPORT if is_import else StepKind.STATEMENT, line, place)


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """Split `import a, b` into one statement each, so that a missing library costs no other."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([name]), statement) for name in statement.names]
