"""The feedback file that a student gets."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from textwrap import indent

from helpers.checking.feedback import Feedback
from helpers.language import ENGLISH, N_, _, ngettext, speaking
from regression_course.grading.marks.marker import Attempt, Marker, Notes
from regression_course.grading.marks.scores import Limit, Result, Standing, Status

FILE_NAME = re.compile(r"\w*_[0-9a-f]{8}\.txt")
MOST_NOTES = 20

NOT_MARKED = {
    Status.CORRUPT: N_("This file is not a readable notebook, so it has no mark."),
    Status.TOO_LARGE: N_("This notebook is too large, so it has no mark. Clear its outputs."),
    Status.TOO_SLOW_TO_READ: N_("This file took too long to read, so it has no mark."),
    Status.CANNOT_OPEN: N_("This file could not be opened, so it has no mark."),
    Status.NOT_A_SHEET: N_("This notebook is not an exercise sheet, so it has no mark."),
    Status.UNKNOWN_SHEET: N_("This sheet was not among those being marked, so it has no mark."),
    Status.OTHER_SHEET: N_("This sheet was not among those being marked, so it has no mark."),
    Status.NOT_FINISHED: N_("This notebook could not be run to its end, so it has no mark yet."),
}
TASK_STOPPED = {
    Limit.TIME: N_("{task}: stopped, as it ran for over {amount:g} s."),
    Limit.MEMORY: N_("{task}: stopped, as it used over {amount:g} MB of memory."),
    Limit.CRASH: N_("{task}: stopped, as it crashed or quit Python."),
}
CODE_STOPPED = {
    Limit.TIME: N_("Skipped `{code}`: it ran for over {amount:g} s."),
    Limit.MEMORY: N_("Skipped `{code}`: it used over {amount:g} MB of memory."),
    Limit.CRASH: N_("Skipped `{code}`: it crashed or quit Python."),
}


def file_name(result: Result, one_of_several: bool) -> str:
    """Readable, valid on every system, and different for each sheet of each submission."""
    key = f"{result.student} {result.sheet}" if one_of_several else result.student
    readable = re.sub(r"\W+", "_", key.removesuffix(".ipynb")).strip("_")[:50]
    digest = hashlib.sha256(key.encode("utf-8", "backslashreplace")).hexdigest()[:8]
    return f"{readable}_{digest}.txt"


def letter(result: Result) -> str:
    """Without the file's name, which a student may have taken over from a classmate."""
    with speaking(result.language or ENGLISH):
        return _letter(result)


def _letter(result: Result) -> str:
    if result.maximum is None:
        return _(NOT_MARKED[result.status])
    total = ngettext(
        "{points:g} of {maximum:g} point", "{points:g} of {maximum:g} points", round(result.maximum)
    )
    if not result.is_complete:
        total = _(
            "Incomplete: {points:g} of {maximum:g} points so far, with write-ups to be marked"
        )
    total = total.format(points=result.points, maximum=result.maximum)
    return "\n\n".join([f"{result.sheet}\n{total}", *result.notes])


def paragraphs(tasks: Iterable[str], marker: Marker) -> list[str]:
    on_tasks = ["\n".join(_on_task(name, marker.attempts[name])) for name in tasks]
    return [*on_tasks, *list(_on_other_code(marker.notes))[:MOST_NOTES]]


def _on_task(task: str, attempt: Attempt) -> Iterator[str]:
    if attempt.standing is Standing.FAILS_HIDDEN:
        yield _(
            "{task}: it passes on the inputs that check tries, but not on the grader's other "
            "inputs. This is what happened on those:"
        ).format(task=task)
    if attempt.verdict:
        yield Feedback(attempt.verdict).message
    elif attempt.stop:
        yield _(TASK_STOPPED[attempt.stop.limit]).format(task=task, amount=attempt.stop.amount)
    elif attempt.syntax_error:
        error, line = attempt.syntax_error
        yield _("{task}: a syntax error: {error}").format(task=task, error=error)
        yield indent(line, "    ")
    else:
        yield _("{task}: not attempted yet.").format(task=task)


def _on_other_code(notes: Notes) -> Iterator[str]:
    if notes.out_of_time:
        yield _("The code outside functions used up its time, so the rest of it was skipped.")
    for source, stop in notes.stopped.items():
        yield _(CODE_STOPPED[stop.limit]).format(code=_start_of(source), amount=stop.amount)
    for source, error in notes.unavailable.items():
        message = _("Skipped `{code}`, which cannot run in the grader: {error}")
        yield message.format(code=_start_of(source), error=error)


def _start_of(source: str) -> str:
    return source.strip().partition("\n")[0][:80]
