"""Word the letter of feedback that each student gets."""

import hashlib
import re
from collections.abc import Iterator

from helpers.language import ENGLISH, N_, _, ngettext, speaking
from regression_course.grading.record.model import GradingRecord, Total, minute
from regression_course.grading.results import Result, Status

FILE_NAME = re.compile(r"\w*_[0-9a-f]{8}\.txt")

NOT_MARKED = {
    Status.CORRUPT: N_("This file is not a readable notebook, so it has no mark."),
    Status.TOO_LARGE: N_("This notebook is too large, so it has no mark. Clear its outputs."),
    Status.CANNOT_OPEN: N_("This file could not be opened, so it has no mark."),
    Status.NOT_A_SHEET: N_("This notebook is not an exercise sheet, so it has no mark."),
    Status.UNKNOWN_SHEET: N_("This sheet was not among those being marked, so it has no mark."),
    Status.OTHER_SHEET: N_("This sheet was not among those being marked, so it has no mark."),
    Status.NOT_FINISHED: N_("This notebook could not be run to its end, so it has no mark yet."),
    Status.OUR_TROUBLE: N_("The grader had trouble of its own, so this has no mark yet."),
}


def file_name(result: Result, one_of_several: bool) -> str:
    """Return the name of a result's feedback file: readable, unique, and valid on every system."""
    key = f"{result.file} {result.sheet}" if one_of_several else result.file
    readable = re.sub(r"\W+", "_", key.removesuffix(".ipynb")).strip("_")[:50]
    short_hash = hashlib.sha256(key.encode("utf-8", "backslashreplace")).hexdigest()[:8]
    return f"{readable}_{short_hash}.txt"


def letters_by_file(record: GradingRecord) -> Iterator[tuple[str, str]]:
    """Yield the file name and the text of the feedback on each result.

    The student's final mark stands on top if a late penalty or an adjustment has changed it.
    """
    changed = [
        total for total in record.totals if total.mark and (total.deduction or total.adjustments)
    ]
    totals = {pair: total for total in changed for pair in total.counted}
    for submission in record.submissions:
        for result in submission.results:
            total = totals.get((result.file, result.sheet))
            text = _with_the_mark(total, [result]) if total else _on_one_sheet(result)
            yield file_name(result, len(submission.results) > 1), f"{result.file}\n{text}"


def letter_to(record: GradingRecord, total: Total) -> str:
    """Return the letter that is uploaded for a student: their mark, and the feedback.

    It leaves out the file's name, which a student may have taken over from a classmate.
    """
    return _with_the_mark(total, record.counted(total)) + "\n"


def steps_to(total: Total) -> Iterator[str]:
    """Yield the sentences that explain a late penalty and any adjustments."""
    if total.counted and (total.deduction or total.adjustments):
        yield _("The work earned {points:g} of {maximum:g} points.").format(**vars(total))
        if total.maximum != total.out_of:
            yield _("In the gradebook, that is {scaled:g} of {out_of:g}.").format(**vars(total))
    if total.deduction:
        yield ngettext(
            "It came at {time}, and was due at {due}. {days} day begun takes off {amount:g}.",
            "It came at {time}, and was due at {due}. {days} days begun take off {amount:g}.",
            total.days_late,
        ).format(
            time=minute(total.handed_in),
            due=minute(total.due),
            days=total.days_late,
            amount=total.deduction,
        )
    whole = [each for each in total.adjustments if not each.answer]  # the rest are at their answers
    for each in sorted(whole, key=lambda each: each.change is not None):
        if each.due:
            yield _("The deadline was moved to {due}.").format(due=minute(each.due))
        if each.mark is not None:
            yield _("The mark was set to {mark:g}.").format(mark=each.mark)
        if each.change is not None:
            yield _("The mark was changed by {change:+g}.").format(change=each.change)
        if each.reason:
            yield _("Reason: {reason}").format(reason=each.reason)
    if total.is_capped:
        yield _("A mark cannot be below 0, or above {out_of:g}.").format(out_of=total.out_of)


def _with_the_mark(total: Total, results: list[Result]) -> str:
    """Return the student's final mark, followed by the feedback on each result."""
    with speaking(results[0].language if results else ENGLISH):
        mark = _("Your mark: {mark} of {out_of:g}.").format(mark=total.mark, out_of=total.out_of)
        top = "\n".join([mark, *steps_to(total)])
    return "\n\n".join([top, *map(_on_one_sheet, results)])


def _on_one_sheet(result: Result) -> str:
    """Return the points and the feedback for one result, in the student's language."""
    with speaking(result.language):
        if result.maximum is None:
            return _(NOT_MARKED[result.status])
        count = round(result.maximum)
        total = ngettext(
            "{points:g} of {maximum:g} point", "{points:g} of {maximum:g} points", count
        )
        if not result.is_complete:
            total = _(
                "Incomplete: {points:g} of {maximum:g} points so far, with write-ups to be marked"
            )
    total = total.format(points=result.points, maximum=result.maximum)
    on_answers = [mark.words for mark in result.marks.values()]
    return "\n\n".join([f"{result.sheet}\n{total}", *result.preface, *on_answers, *result.notes])
