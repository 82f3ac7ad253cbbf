"""Follow the run of one notebook, and judge the events that its subprocess sends."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.findings import Outcome, Verdict
from helpers._course.checking.judge import judge
from helpers._course.checking.observation import Observation
from helpers._course.checking.results import numbers_in
from helpers.language import N_, _
from regression_course.grading.results import Mark
from regression_course.grading.sandbox.limits import NotFinished, Stop, Stopped, StopReason
from regression_course.grading.sandbox.protocol import Event, Job, Step, StepKind, observation_from
from regression_course.grading.sandbox.runner import CannotConfine, Connection, Runner, SetUpError
from regression_course.grading.scoring.attempts import (
    STOP_CAUSES,
    Attempt,
    Standing,
    mark_for,
    standing_of,
)
from regression_course.grading.scoring.numbers import CANNOT_FOLLOW, Judged, NumberJudge
from regression_course.tasks.model import Sheet
from regression_course.tasks.numbers import Working, once
from regression_course.tasks.sheets import errors_located_in

MOST_STOPS, MOST_NOTES, MOST_REPORTS = 40, 20, 5
SKIPPED = {
    StopReason.TIME: N_("Skipped `{code}`: it ran for over {amount:g} s."),
    StopReason.MEMORY: N_("Skipped `{code}`: it used over {amount:g} MB of memory."),
    StopReason.DISK: N_("Skipped `{code}`: it wrote over {amount:g} MB of files."),
    StopReason.CRASH: N_("Skipped `{code}`: it crashed or quit Python."),
}


class Recorded(NamedTuple):
    """The numbers in one Report, judged on the data for its student number and term."""

    number: str
    term: str
    numbers: dict[str, Judged]

    @property
    def given(self) -> dict[str, float]:
        return {name: each.given for name, each in self.numbers.items() if each.given is not None}


@dataclass(frozen=True)
class Observed:
    """All that running one file shows about one sheet."""

    marks: dict[str, Mark]  # of its functions and choices, which depend on nobody else
    reports: list[Recorded] = field(default_factory=list)  # the one with most numbers first
    notes: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    stops: list[str] = field(default_factory=list)  # flags, if they may have cost a point
    unexplained: list[str] = field(default_factory=list)  # functions with an unknown fault


class Observer:
    """Runs one notebook, and keeps the best try at each of its tasks."""

    def __init__(
        self,
        sheets: list[Sheet],
        practice: dict[str, CompiledTask],
        hidden: dict[str, CompiledTask],
    ) -> None:
        self.sheets, self.practice, self.hidden = sheets, practice, hidden
        self.attempts = {task.name: Attempt() for sheet in sheets for task in sheet.tasks}
        self.stopped: dict[Step, Stop] = {}
        self.unavailable: dict[str, str] = {}  # the error, by its statement
        self._passed_practice: Verdict | None = None  # while its hidden inputs are being tried

    def run(self, job: Job, runner: Runner) -> list[Observed]:
        """Run the job, and return what was observed for each sheet.

        Whenever a step has to be stopped, the notebook is run again without that step.
        """
        spent = 0.0
        for _stop in range(MOST_STOPS):
            with runner.start(replace(job, set_aside=frozenset(self.stopped)), spent) as connection:
                try:
                    reports, names = self._follow(connection)
                    return [
                        self._observed(sheet, reports, names, connection) for sheet in self.sheets
                    ]
                except Stopped as stopped:
                    self._record_stop(stopped.step, stopped.stop)
                    spent = connection.watch.spent
        raise NotFinished

    def _follow(self, connection: Connection) -> tuple[list[Any], list[tuple[str, str]]]:
        """Take in events until the notebook ends. Return its reports and the library names used."""
        try:
            while (event := connection.next_event())[0] != Event.FINISHED:
                self._record(event, connection)
            reports = [
                (str(sheet), str(number)[:50], str(term)[:50], _finite(numbers))
                for sheet, number, term, numbers in event[1]
            ]
            return reports, [(str(library), str(name)) for library, name in event[2]]
        except (SetUpError, CannotConfine):
            raise
        except (*CANNOT_FOLLOW, AssertionError, RecursionError) as error:
            raise NotFinished from error  # its code has garbled its own events

    def _record(self, event: list[Any], connection: Connection) -> None:
        """Judge or note one event, and answer it if it is a question."""
        match event:
            case [Event.PRACTICE, name, sent]:
                verdict = self._judge_practice(name, observation_from(sent))
                goes_on = verdict.outcome is Outcome.PASSED and not verdict.task.is_question
                self._passed_practice = verdict if goes_on else None
                if not goes_on:
                    self._keep(name, Attempt(standing_of(verdict), verdict))
            case [Event.HIDDEN, name, sent] if self._is_on_hidden_inputs(name):
                practice, self._passed_practice = self._passed_practice, None
                assert practice
                hidden = judge(self.hidden[name], observation_from(sent))
                if hidden.outcome is Outcome.PASSED:
                    self._keep(name, Attempt(standing_of(practice), practice))
                else:
                    self._keep(name, Attempt(Standing.FAILS_HIDDEN, hidden))
            case [Event.SYNTAX_ERROR, name, str(message), str(line)]:
                self._keep(name, Attempt(Standing.SYNTAX_ERROR, syntax_error=(message, line)))
            case [Event.UNAVAILABLE, str(source), str(error)]:
                self.unavailable[source] = error
            case [Event.ASKING]:
                open_ = [n for n, each in self.attempts.items() if each.standing < Standing.RIGHT]
                connection.tell([name for name in open_ if not self.practice[name].is_question])

    def _judge_practice(self, name: str, seen: Observation) -> Verdict:
        """Return the verdict on a try, reusing the last if it is the same: judging is slow."""
        earlier = self.attempts[name]
        if earlier.standing is Standing.WRONG and earlier.verdict and earlier.verdict.seen == seen:
            return earlier.verdict
        return judge(self.practice[name], seen)

    def _is_on_hidden_inputs(self, name: str) -> bool:
        return self._passed_practice is not None and self._passed_practice.task.name == name

    def _record_stop(self, step: Step, stop: Stop) -> None:
        self.stopped[step] = stop
        if step.kind is StepKind.TRY and step.subject in self.attempts:
            on_hidden = self._is_on_hidden_inputs(step.subject)
            standing = Standing.FAILS_HIDDEN if on_hidden else Standing.STOPPED
            self._keep(step.subject, Attempt(standing, stop=stop))
        self._passed_practice = None

    def _keep(self, name: str, attempt: Attempt) -> None:
        """Keep a try if it got at least as far as the best so far. Of choices, keep the last."""
        if attempt.standing >= self.attempts[name].standing or self.practice[name].is_question:
            self.attempts[name] = attempt

    def _observed(
        self, sheet: Sheet, reports: list[Any], names: list[tuple[str, str]], connection: Connection
    ) -> Observed:
        """Return the marks, judged numbers, notes and flags for one sheet of a finished run."""
        attempts = {task.name: self.attempts[task.name] for task in sheet.tasks}
        lacks_something = bool(self.unavailable)
        marks = {n: mark_for(self.practice[n], attempts[n], lacks_something) for n in attempts}
        wrong = {n: once(partial(_call, connection, n)) for n in attempts if attempts[n].is_a_slip}
        causes = [cause for attempt in attempts.values() for cause in attempt.causes]
        own = [report[1:] for report in reversed(reports) if report[0] == sheet.name]
        recorded = []
        for number, term, given in sorted(own, key=lambda each: -len(each[2]))[:MOST_REPORTS]:
            given = {each.name: given[each.name] for each in sheet.numbers if each.name in given}
            with errors_located_in(sheet.path):
                working = Working(sheet, number, term)
            judged = NumberJudge(sheet, working, given, wrong, causes).judged
            recorded.append(Recorded(number, term, judged))

        in_tasks = {each.verdict.ready_made for each in attempts.values() if each.verdict}
        ready_made = {name for number in sheet.numbers for name in number.ready_made}
        flags = [
            f"uses {name} from {library}, which can give its numbers"
            for library, name in names
            if name in ready_made and (library, name) not in in_tasks
        ]
        notes, stops = list(dict.fromkeys(self._notes())), list(dict.fromkeys(self._stops(marks)))
        unexplained = [name for name in wrong if not attempts[name].has_known_cause]
        return Observed(marks, recorded, notes[:MOST_NOTES], flags, stops[:MOST_NOTES], unexplained)

    def _notes(self) -> Iterator[str]:
        """Yield a note for the student on each statement that was skipped."""
        for step, stop in self.stopped.items():
            if step.kind not in (StepKind.TRY, StepKind.CALL):
                yield _(SKIPPED[stop.reason]).format(
                    code=_start_of(step.subject), amount=stop.amount
                )
        for source, error in self.unavailable.items():
            message = _("Skipped `{code}`, which cannot run in the grader: {error}")
            yield message.format(code=_start_of(source), error=error)

    def _stops(self, marks: dict[str, Mark]) -> Iterator[str]:
        """Yield a line for the instructor on each stopped step, unless its task passed anyway."""
        for step, stop in self.stopped.items():
            if not (step.subject in marks and marks[step.subject].points):
                yield f"`{_start_of(step.subject)}` {STOP_CAUSES[stop.reason]}"


def _call(connection: Connection, name: str, *arguments: Any, **options: Any) -> Any:
    """Call a student's function in their subprocess, and return its result as NumPy values."""
    connection.tell((name, arguments, options))
    result = connection.next_event()[-1]
    if numbers_in(result) is None:
        raise ValueError(f"{name} gave no numbers")
    try:
        return np.array(result, float)[()]
    except ValueError:  # its parts have different shapes
        return tuple(np.array(part, float)[()] for part in result)


def _finite(numbers: dict[str, Any]) -> dict[str, float]:
    return {
        n: value for n, value in numbers.items() if type(value) is float and math.isfinite(value)
    }


def _start_of(source: str) -> str:
    return source.strip().partition("\n")[0][:80]
