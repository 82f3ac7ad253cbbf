"""Turn a student's try at a function or a choice question into its mark and feedback."""

import builtins
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from textwrap import indent

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.feedback import body, headline, name_of
from helpers._course.checking.findings import FindingKind, Outcome, Verdict
from helpers.language import ENGLISH, N_, _, speaking
from regression_course.grading.results import Mark
from regression_course.grading.sandbox.limits import Stop, StopReason
from regression_course.grading.sandbox.protocol import LACKING_HERE

STOPPED = {
    StopReason.TIME: N_("{task}: stopped, as it ran for over {amount:g} s."),
    StopReason.MEMORY: N_("{task}: stopped, as it used over {amount:g} MB of memory."),
    StopReason.DISK: N_("{task}: stopped, as it wrote over {amount:g} MB of files."),
    StopReason.CRASH: N_("{task}: stopped, as it crashed or quit Python."),
}
STOP_CAUSES = {
    StopReason.TIME: "ran out of time (--timeout)",
    StopReason.MEMORY: "ran out of memory (--memory)",
    StopReason.DISK: "wrote too much",
    StopReason.CRASH: "crashed or quit Python",
}


class Standing(IntEnum):
    """How far an answer got. Of several tries at a function, the one that got furthest counts."""

    NOT_ATTEMPTED = auto()
    IMPORTED = auto()
    SYNTAX_ERROR = auto()
    RAISED = auto()
    STOPPED = auto()
    WRONG = auto()
    FAILS_HIDDEN = auto()
    READY_MADE = auto()
    RIGHT = auto()


@dataclass(frozen=True)
class Attempt:
    """One try at a task: how far it got, with the verdict, stop or syntax error that shows it."""

    standing: Standing = Standing.NOT_ATTEMPTED
    verdict: Verdict | None = None
    stop: Stop | None = None
    syntax_error: tuple[str, str] | None = None  # the message, and the line

    @property
    def is_a_slip(self) -> bool:
        """Whether this is a real but wrong try, from whose results later numbers may follow.

        A function that always gives the same result, such as `return 0, 0`, is not one.
        """
        symptom = self.verdict and self.verdict.symptom
        is_fixed = symptom and symptom.kind is FindingKind.SAME_RESULT
        return self.standing in (Standing.WRONG, Standing.RAISED) and not is_fixed

    @property
    def has_known_cause(self) -> bool:
        """Whether the judge recognised the mistake that was made."""
        known = {
            FindingKind.KNOWN_MISTAKE,
            FindingKind.FACTOR,
            FindingKind.REGROUPED,
            FindingKind.ROUNDED,
            FindingKind.ONE_PART,
        }
        return bool(self.verdict and known & {cause.kind for cause in self.verdict.causes})

    @property
    def causes(self) -> list[str]:
        """The names of the mistakes, in English, for the class summary."""
        if self.standing >= Standing.READY_MADE or self.standing is Standing.NOT_ATTEMPTED:
            return []
        if self.verdict is None:
            return [f"it {STOP_CAUSES[self.stop.reason]}" if self.stop else "a syntax error"]
        findings = [self.verdict.symptom] if self.verdict.symptom else self.verdict.causes
        with speaking(ENGLISH):
            return [name_of(finding) for finding in findings] or ["a wrong result, cause unknown"]


def standing_of(verdict: Verdict) -> Standing:
    """Return how far a try got, by the judge's verdict on the practice inputs."""
    if verdict.outcome is Outcome.PASSED:
        return Standing.READY_MADE if verdict.ready_made else Standing.RIGHT
    if verdict.outcome is Outcome.NOT_ATTEMPTED:
        return Standing.NOT_ATTEMPTED
    if verdict.seen.imported:
        return Standing.IMPORTED
    return Standing.RAISED if verdict.seen.failure else Standing.WRONG


def mark_for(task: CompiledTask, attempt: Attempt, lacks_something: bool) -> Mark:
    """Return the mark for a task. `lacks_something` says that a library or a file was missing."""
    return Mark(
        task.points if attempt.standing >= Standing.READY_MADE else 0,
        task.points,
        "\n".join(_words(task.name, attempt)),
        attempt.causes,
        [f"{task.name} {flag}" for flag in _flags(attempt, lacks_something)],
        attempted=attempt.standing is not Standing.NOT_ATTEMPTED,
    )


def _flags(attempt: Attempt, lacks_something: bool) -> Iterator[str]:
    """Yield what the instructor should know about a try."""
    verdict = attempt.verdict
    if verdict and verdict.ready_made and attempt.standing is Standing.IMPORTED:
        yield f"is only imported from {verdict.ready_made[0]}"
    elif verdict and verdict.ready_made:
        yield f"uses {verdict.ready_made[1]} from {verdict.ready_made[0]}"
    if verdict and verdict.seen.failure:
        kind = getattr(builtins, verdict.seen.failure.exception, None)
        if lacks_something or (isinstance(kind, type) and issubclass(kind, LACKING_HERE)):
            yield "may have failed for lack of a library, a file or input()"
        if verdict.seen.failure.exception.endswith("MemoryError"):
            yield "asked for more memory than this computer has"
    if attempt.standing is Standing.FAILS_HIDDEN:
        yield "passes check but fails the hidden inputs"


def _words(task: str, attempt: Attempt) -> Iterator[str]:
    """Yield the lines of the student's feedback on a try."""
    if attempt.standing is Standing.FAILS_HIDDEN:
        yield _(
            "{task}: it passes on the inputs that check tries, but not on the grader's other "
            "inputs. This is what happened on those:"
        ).format(task=task)
    if attempt.verdict:
        yield _headline(attempt.verdict)
        yield from (line.as_text() for line in body(attempt.verdict))
    elif attempt.stop:
        yield _(STOPPED[attempt.stop.reason]).format(task=task, amount=attempt.stop.amount)
    elif attempt.syntax_error:
        error, line = attempt.syntax_error
        yield _("{task}: a syntax error: {error}").format(task=task, error=error)
        yield indent(line, "    ")
    else:
        yield _("{task}: not attempted.").format(task=task)


def _headline(verdict: Verdict) -> str:
    """Return the first line of the feedback. Unlike check's, it never says "not yet"."""
    task, causes = verdict.task.name, [name_of(cause) for cause in verdict.causes]
    if verdict.outcome is Outcome.NOT_ATTEMPTED:
        return _("{task}: not attempted.").format(task=task)
    if verdict.outcome is not Outcome.WRONG:
        return headline(verdict)
    if not causes:
        return _("{task}: not correct.").format(task=task)
    if len(causes) == 2:
        message = _(
            "{task}: not correct. Its results match two mistakes at once: {first}, and {second}."
        )
        return message.format(task=task, first=causes[0], second=causes[1])
    if verdict.task.is_question:
        message = _("{task}: not correct. Likely cause: {cause}.")
    elif verdict.causes[0].kind is FindingKind.KNOWN_MISTAKE:
        message = _("{task}: not correct. Its results match a known mistake: {cause}.")
    else:
        message = _("{task}: not correct. What went wrong: {cause}.")
    return message.format(task=task, cause=causes[0])
