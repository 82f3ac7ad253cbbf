"""Run a notebook as Run All would, and try each task where it is checked and at the end."""

import ast
import os
import random
import re
import sys
import time
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from typing import Any

import numpy as np

from helpers.checking.check import check
from helpers.checking.feedback import Feedback
from helpers.checking.judge import judge
from helpers.checking.lookup import task_name
from helpers.checking.observation import (
    Function,
    Observation,
    being_observed,
    is_blank,
    is_imported,
    observe,
)
from helpers.lab.lab_report import LabReport
from regression_course.grading.sandbox.inside.lab_session import own_results, recorded
from regression_course.grading.sandbox.inside.shell import GradingShell, RunStatement
from regression_course.grading.sandbox.protocol import LACKING_HERE, Event, Running, Step, StepKind

IMPORT_ALLOWANCE = 6  # times the limit of another statement
MOST_CHECKS = 50  # of one task; more than that is a loop, which must not reset the clock for ever


class Session:
    def __init__(self, job: Running, send: Callable[..., None]) -> None:
        self.job, self.send = job, send
        self.shell = GradingShell.instance()
        self.namespace: dict[str, Any] = self.shell.user_ns
        self.answers: dict[str, Function] = {}  # the latest real attempt at each task
        self.not_reached: list[tuple[ast.stmt, RunStatement]] = []
        self.checks = Counter[str]()
        self.step = Step(StepKind.CELL, "")
        self.loose_seconds = 0.0

        self.shell.supervisor = self._run_statements
        if job.readable is None:
            self.shell.skip_shell_commands()
        vars(import_module(check.__module__))["check"] = self._check
        sys.path.insert(0, os.getcwd())
        random.seed(0)  # so that grading again gives the same marks
        np.random.seed(0)

    def run(self) -> None:
        unparsed = [(cell, error) for cell in self.job.cells if (error := self._run_cell(cell))]
        self._try_all_tasks()
        if self.not_reached or unparsed:
            # A student runs cells in any order, so what an error kept from running gets its turn.
            for statement, run in list(self.not_reached):
                self.shell.loop_runner(self._run_statement(statement, run))
            for cell, error in unparsed:
                self._salvage(cell, error)
            self._try_all_tasks()
        if (report := LabReport.latest) and self._begin(Step(StepKind.CELL, "report.record")):
            self.send(Event.RECORDED, recorded(report))
            if self._begin(Step(StepKind.STATEMENT, "your functions, on your own data")):
                self.send(Event.OWN_RESULTS, own_results(report, self.answers))

    def _begin(self, step: Step, allowance: float = 1) -> bool:
        """Start the clock for this step, unless it had to be stopped in an earlier run."""
        if step in self.job.set_aside:
            return False
        self.step = step
        self.send(Event.STEP, step, allowance * self.job.seconds)
        return True

    def _run_cell(self, cell: str) -> BaseException | None:
        """Gives the error if the cell is not Python, in which case none of it has run."""
        if not self._begin(Step(StepKind.CELL, cell)):
            return None
        error: BaseException | None = self.shell.run_cell(cell, silent=True).error_before_exec
        return error

    async def _run_statements(self, statements: list[ast.stmt], run: RunStatement) -> None:
        statements = [part for statement in statements for part in _one_import_each(statement)]
        for position, statement in enumerate(statements):
            error = await self._run_statement(statement, run)
            if isinstance(error, LACKING_HERE):
                cause = f"{type(error).__name__}: {error}"[:200]
                self.send(Event.UNAVAILABLE, ast.unparse(statement), cause)
            elif error:
                self.not_reached += [(later, run) for later in statements[position:]]
                return

    async def _run_statement(self, statement: ast.stmt, run: RunStatement) -> BaseException | None:
        source, is_loose = ast.unparse(statement), _is_loose(statement)
        if is_loose and self.loose_seconds > self.job.loose_seconds:
            self.send(Event.OUT_OF_TIME)
            return None
        is_import = isinstance(statement, ast.Import | ast.ImportFrom)
        if not self._begin(Step(StepKind.STATEMENT, source), IMPORT_ALLOWANCE if is_import else 1):
            return None
        started, spent = time.monotonic(), self.loose_seconds
        error = await run(statement)
        if is_loose:
            self.loose_seconds = spent + time.monotonic() - started
        for name in self.job.practice:
            # A blank copy of the cell, an import or a reuse of the name does not undo an answer.
            value = self.namespace.get(name)
            if callable(value) and not is_blank(value) and not is_imported(value, name):
                self.answers[name] = value
        return error

    def _salvage(self, cell: str, error: BaseException) -> None:
        """Let a typo cost only the function that it is in. Such a cell replaces nothing."""
        parts = [part for part in re.split(r"^(?=\w)", cell, flags=re.MULTILINE) if part.strip()]
        for part in parts:
            defined = {name: value for name, value in self.namespace.items() if not is_blank(value)}
            answers = dict(self.answers)
            failure = self._run_cell(part) if len(parts) > 1 else error
            self.namespace.update(defined)
            self.answers.update(answers)
            name = re.match(r"\s*def\s+(\w+)", part)
            if isinstance(failure, SyntaxError) and name and name[1] in self.job.practice:
                line = (failure.text or "").strip()[:200]
                self.send(Event.SYNTAX_ERROR, name[1], failure.msg, line)

    def _check(self, function: Function) -> Feedback:
        """Stands in for check(), and gives the notebook the same verdict."""
        name = (
            task_name(function, self.job.practice, self.namespace) if callable(function) else None
        )
        if name is None or being_observed.get():
            return check(function)  # another sheet's task, or a misuse that check will name
        self.checks[name] += 1
        statement = self.step
        if self.checks[name] <= MOST_CHECKS and self._begin(Step(StepKind.CHECK, name)):
            feedback = self._try(name, function)
            self._begin(statement)
            return feedback
        return Feedback(judge(self.job.practice[name], Observation(attempted=False)))

    def _try_all_tasks(self) -> None:
        self.namespace.update(self.answers)
        for name in self.job.practice:
            function = self.namespace.get(name)
            if callable(function) and self._begin(Step(StepKind.LAST_TRY, name)):
                self._try(name, function)

    def _try(self, name: str, function: Function) -> Feedback:
        seen = observe(function, self.job.practice[name])
        self.send(Event.PRACTICE, name, vars(seen))
        feedback = Feedback(judge(self.job.practice[name], seen))
        if feedback.passed:
            self._begin(self.step)
            self.send(Event.HIDDEN, name, vars(observe(function, self.job.hidden[name])))
        return feedback


def _one_import_each(statement: ast.stmt) -> list[ast.stmt]:
    """So that in `import seaborn, numpy`, the lack of one does not cost the other."""
    if not isinstance(statement, ast.Import):
        return [statement]
    return [ast.copy_location(ast.Import([name]), statement) for name in statement.names]


def _is_loose(statement: ast.stmt) -> bool:
    """Whether it does work now, and does not merely define, import or check something."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    match statement:
        case ast.Expr(ast.Call(ast.Name("check"))):
            return False
    busy = ast.Call | ast.While | ast.For | ast.comprehension | ast.Pow
    return any(isinstance(part, busy) for part in ast.walk(statement))
