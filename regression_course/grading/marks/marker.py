"""Mark one notebook. A step that has to be stopped is set aside, and the rest is run again."""

import builtins
import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from helpers.checking.compiled import CompiledTask
from helpers.checking.findings import Outcome, Verdict
from helpers.checking.judge import judge
from helpers.checking.observation import Failure, Observation
from helpers.lab.lab_report import NUMBERS
from helpers.lab.own_data import FEATURES
from regression_course.grading.marks.scores import LabWork, Mark, Standing, Stop
from regression_course.grading.sandbox.libraries import libraries_for
from regression_course.grading.sandbox.protocol import (
    LACKING_HERE,
    Event,
    Running,
    Step,
    StepKind,
    observation_from,
)
from regression_course.grading.sandbox.runner import NotFinished, Runner, Stopped

# In multiples of the time limit: for all the code outside functions, and for the whole notebook.
LOOSE_CODE_ALLOWANCE, NOTEBOOK_ALLOWANCE = 6, 60
MOST_STOPS = 40


@dataclass(frozen=True)
class Attempt:
    standing: Standing
    verdict: Verdict | None = None
    stop: Stop | None = None
    syntax_error: tuple[str, str] | None = None  # the message, and the line


@dataclass
class Notes:
    """What became of code that did not run, by its source."""

    stopped: dict[str, Stop] = field(default_factory=dict)
    unavailable: dict[str, str] = field(default_factory=dict)
    out_of_time: bool = False


class Marker:
    def __init__(
        self,
        practice: dict[str, CompiledTask],
        hidden: dict[str, CompiledTask],
        lab: LabWork | None,
    ) -> None:
        self.practice, self.hidden, self.lab = practice, hidden, lab
        self.attempts = dict.fromkeys(practice, Attempt(Standing.NOT_ATTEMPTED))
        self.notes = Notes()
        self._passed_practice: Verdict | None = None  # while its hidden inputs are being tried

    def run(self, cells: list[str], runner: Runner, readable: list[Path] | None) -> None:
        seconds = runner.limits.seconds
        job = Running(
            cells,
            practice={name: replace(task, mistakes=[]) for name, task in self.practice.items()},
            hidden={name: replace(task, accepted=[]) for name, task in self.hidden.items()},
            seconds=seconds,
            loose_seconds=LOOSE_CODE_ALLOWANCE * seconds,
            set_aside=frozenset(),
            readable=readable,
        )
        deadline = time.monotonic() + NOTEBOOK_ALLOWANCE * seconds
        for _ in range(MOST_STOPS):
            try:
                return self._follow(job, runner, deadline)
            except Stopped as stopped:
                self._record_stop(stopped.step, stopped.stop)
                spent = stopped.seconds if stopped.step.kind is StepKind.STATEMENT else 0
                set_aside = job.set_aside | {stopped.step}
                job = replace(job, set_aside=set_aside, loose_seconds=job.loose_seconds - spent)
        raise NotFinished

    def mark(self, name: str) -> Mark:
        attempt, points = self.attempts[name], self.practice[name].points
        if attempt.verdict is None:
            return Mark(attempt.standing, points, stop=attempt.stop)
        verdict = attempt.verdict
        findings = [verdict.symptom] if verdict.symptom else verdict.causes
        failure = verdict.seen.failure
        unfair = failure is not None and (bool(self.notes.unavailable) or _is_a_lack(failure))
        return Mark(attempt.standing, points, findings, verdict.ready_made, attempt.stop, unfair)

    def _follow(self, job: Running, runner: Runner, deadline: float) -> None:
        with closing(runner.events(job, libraries_for(job.cells), deadline)) as events:
            for event in events:
                self._record(event)
                all_right = all(a.standing is Standing.RIGHT for a in self.attempts.values())
                if all_right and not self.lab:
                    return  # nothing that follows could change a mark

    def _record(self, event: list[Any]) -> None:
        match event:
            case [Event.PRACTICE, name, sent]:
                verdict = self._judge_practice(name, observation_from(sent))
                self._passed_practice = verdict if verdict.outcome is Outcome.PASSED else None
                if not self._passed_practice:
                    self._keep(name, Attempt(_standing_of_failure(verdict), verdict))
            case [Event.HIDDEN, name, sent] if self._is_on_hidden_inputs(name):
                practice, self._passed_practice = self._passed_practice, None
                self._keep(name, self._after_hidden(name, practice, sent))
            case [Event.SYNTAX_ERROR, name, message, line]:
                self._keep(name, Attempt(Standing.SYNTAX_ERROR, syntax_error=(message, line)))
            case [Event.UNAVAILABLE, source, error]:
                self.notes.unavailable[source] = error
            case [Event.OUT_OF_TIME]:
                self.notes.out_of_time = True
            case [Event.RECORDED, sent] if self.lab:
                self.lab.number, self.lab.term = str(sent["number"])[:50], str(sent["term"])[:50]
                numbers = {name: sent["numbers"].get(name) for name in NUMBERS}
                self.lab.numbers = {k: float(v) for k, v in numbers.items() if v is not None}
            case [Event.OWN_RESULTS, sent] if self.lab:
                self.lab.line = [float(number) for number in sent["line"]]
                shape = (2, len(FEATURES) + 1)
                self.lab.thetas = {
                    float(rate): np.array(ends, float).reshape(shape)
                    for rate, ends in sent["thetas"]
                }

    def _judge_practice(self, name: str, seen: Observation) -> Verdict:
        """The last try usually repeats the one before, and finding a mistake's cause is slow."""
        earlier = self.attempts[name]
        if earlier.standing is Standing.WRONG and earlier.verdict and earlier.verdict.seen == seen:
            return earlier.verdict
        return judge(self.practice[name], seen)

    def _after_hidden(self, name: str, practice: Verdict | None, sent: dict[str, Any]) -> Attempt:
        assert practice
        hidden = judge(self.hidden[name], observation_from(sent))
        if hidden.outcome is not Outcome.PASSED:
            return Attempt(Standing.FAILS_HIDDEN, hidden)
        return Attempt(Standing.READY_MADE if practice.ready_made else Standing.RIGHT, practice)

    def _is_on_hidden_inputs(self, name: str) -> bool:
        return self._passed_practice is not None and self._passed_practice.task.name == name

    def _record_stop(self, step: Step, stop: Stop) -> None:
        if step.kind in (StepKind.CHECK, StepKind.LAST_TRY):
            on_hidden = self._is_on_hidden_inputs(step.subject)
            standing = Standing.FAILS_HIDDEN if on_hidden else Standing.STOPPED
            self._keep(step.subject, Attempt(standing, stop=stop))
        else:
            self.notes.stopped[step.subject] = stop
        self._passed_practice = None

    def _keep(self, name: str, attempt: Attempt) -> None:
        if attempt.standing >= self.attempts[name].standing:
            self.attempts[name] = attempt


def _is_a_lack(failure: Failure) -> bool:
    kind = getattr(builtins, failure.exception, None)
    return isinstance(kind, type) and issubclass(kind, LACKING_HERE)


def _standing_of_failure(verdict: Verdict) -> Standing:
    if verdict.outcome is Outcome.NOT_ATTEMPTED:
        return Standing.NOT_ATTEMPTED
    if verdict.seen.imported:
        return Standing.IMPORTED
    return Standing.RAISED if verdict.seen.failure else Standing.WRONG
