"""Work out each student's mark from the attempts that count, the late penalty and adjustments."""

import math
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from fractions import Fraction
from functools import cache

from regression_course.grading.gradebook.roster import Student
from regression_course.grading.record.attempts import is_later
from regression_course.grading.record.model import Adjustment, Rules, State, Submission, Total
from regression_course.grading.results import Result, Status

EXCUSED = ("ex", "excused", "exempt")


def total_of(
    student: Student,
    files: list[Submission],
    maxima: Mapping[str, float],
    out_of: float | None,
    rules: Rules,
    adjustments: list[Adjustment],
) -> Total:
    """Return one student's total, from their files.

    `maxima` has the maximum points of each sheet that counts, and `out_of` is the gradebook's
    maximum. The student's deadline is the latest of the class's, their own and any extension.
    Adjustments to single answers have already been applied to the files.
    """
    deadlines = [rules.due, student.due, student.extension, *(each.due for each in adjustments)]
    due = max(filter(None, deadlines), default=None)

    def worth(attempt: tuple[Submission, Result]) -> tuple[bool, float]:
        """Return a key that ranks attempts by their share of the points, less the late penalty.

        An attempt that is still to be marked ranks highest, since it may turn out to be the best.
        """
        submission, result = attempt
        lost = _late_penalty(_days_late(submission, due), rules)
        return not result.is_complete, (result.points or 0) / (result.maximum or 1) - lost

    counted = []
    for sheet in maxima:
        rivals = [each for each in files if sheet in each.contends_for]  # any of these may count
        attempts = [(each, r) for each in rivals for r in each.results if r.sheet == sheet]
        counted += [max(attempts, key=worth)] if attempts else []
    points = sum(_exact(m.points or 0) for _file, result in counted for m in result.marks.values())
    maximum = sum(map(_exact, maxima.values()))
    uploads = [each.upload for each, _result in counted if each.upload]
    days_late = max((_days_late(each, due) for each, _result in counted), default=0)
    late = bool(days_late) or any(u.late and not (u.time and due) for u in uploads)
    if late and rules.late_penalty and not days_late:
        raise ValueError(
            f"{student.label} was late, but their time cannot be read. Export the worksheet again, "
            "and do not save it from Excel."
        )
    state = _state(student, files, counted, len(maxima), rules)
    # The worksheet is older than their file, unless the instructor has taken it in another way.
    lacks_a_time = student.due and not student.time and rules.late_penalty
    is_extended = any(each.due and not each.is_for_all for each in adjustments)
    if state is State.MARKED and lacks_a_time and not is_extended:
        state = State.NO_TIME
    total = Total(
        student=student,
        state=state,
        counted=[(result.file, result.sheet) for _file, result in counted],
        points=float(points),
        maximum=float(maximum),
        out_of=out_of or float(maximum),
        adjustments=adjustments,
        late=late,
        handed_in=max((each.time for each in uploads if each.time), default=None),
        due=due,
        days_late=days_late,
    )
    return _with_final_mark(total, Fraction(points) / maximum if maximum else Fraction(), rules)


def _state(
    student: Student,
    files: list[Submission],
    counted: list[tuple[Submission, Result]],
    sheets: int,
    rules: Rules,
) -> State:
    """Return whether a student can have a mark, before adjustments, or why they cannot."""
    if student.previous.casefold() in EXCUSED:
        return State.EXCUSED
    if student.is_draft:
        return State.DRAFT
    # A file that could not be graded may be the missing sheet, or the attempt that counts.
    for each in files:
        if each.is_unopened or any(result.is_unreadable for result in each.results):
            is_ours = any(result.status is Status.OUR_TROUBLE for result in each.results)
            could_count = [
                rules.best or not is_later(other, each) if is_ours else is_later(each, other)
                for other, _result in counted
            ]
            if len(counted) < max(sheets, 1) or any(could_count):
                return State.UNREADABLE
    if not counted:
        return State.NOTHING_COUNTS if files else State.MISSING
    return State.MARKED if all(r.is_complete for _file, r in counted) else State.INCOMPLETE


def _with_final_mark(total: Total, share: Fraction, rules: Rules) -> Total:
    """Return the total with its mark: scaled, less the late penalty, adjusted and capped.

    `share` is the fraction of the points that was earned. A mark that an adjustment sets replaces
    both the scaled points and the penalty.
    """
    out_of = _exact(total.out_of)
    scaled = share * out_of
    deduction = min(scaled, _late_penalty(total.days_late, rules) * out_of)
    total = replace(total, scaled=_rounded(scaled), deduction=_rounded(deduction))
    mark, adjustments = scaled - deduction, [each for each in total.adjustments if not each.answer]
    for given in (each.mark for each in adjustments if each.mark is not None):
        if not 0 <= given <= total.out_of:
            raise ValueError(
                f"The adjustments set the mark of {total.student.label} to {given:g}, but the "
                f"assignment is out of {total.out_of:g}. Correct that row."
            )
        mark = _exact(given)
        state = total.state if total.state is State.EXCUSED else State.MARKED
        total = replace(total, state=state, deduction=0)
    if total.state is not State.MARKED:
        return total
    mark += sum(_exact(each.change or 0) for each in adjustments)
    capped = min(max(mark, Fraction()), out_of)
    return replace(total, is_capped=capped != mark, mark=f"{_rounded(capped):.10g}")


def _late_penalty(days_late: int, rules: Rules) -> Fraction:
    """Return the share of the maximum that is taken off: --late-penalty percent for each day.

    This is the only formula. The rule is put into words in cli.py, reports/letters.py,
    reports/summary.py and docs/late-work.md.
    """
    return days_late * _exact(rules.late_penalty) / 100


def _days_late(submission: Submission, due: datetime | None) -> int:
    """Return how many days after the deadline a file came. A day that has begun counts whole."""
    time = submission.upload.time if submission.upload else None
    return max(0, math.ceil((time - due) / timedelta(days=1))) if time and due else 0


@cache
def _exact(number: float) -> Fraction:
    """Return a number as the fraction that its decimal digits say, so that 0.1 is exactly 1/10."""
    return Fraction(str(number))


def _rounded(number: Fraction) -> float:
    """Round to two decimals, with a half going up, as a person would."""
    return math.floor(100 * number + Fraction(1, 2)) / 100
