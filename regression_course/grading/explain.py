"""`regression-course explain`: how one student's mark came about, from the record alone."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from regression_course.course import Course
from regression_course.grading.gradebook.roster import System, student_called
from regression_course.grading.places import Places
from regression_course.grading.record.model import (
    Entry,
    GradingRecord,
    Submission,
    Total,
    minute,
)
from regression_course.grading.record.storage import read_record
from regression_course.grading.record.typed_marks import named
from regression_course.grading.reports.letters import steps_to
from regression_course.grading.reports.summary import printable
from regression_course.grading.reports.tables import STATUSES
from regression_course.grading.results import Result


def explain(_course: Course, student: str, out: Path) -> list[str]:
    """Return the text that explains one student's mark."""
    if not (path := Places(out).record).is_file():
        raise ValueError(
            f"There is no {path}. Give the same --out as to grade, or run grade first."
        )
    record = read_record(path)
    if record.doubt:
        raise ValueError(record.doubt)
    wanted = student_called(student, record.book.students)
    (total,) = [total for total in record.totals if total.student.id == wanted.id]
    return [printable("\n".join(_account(record, total)).split("\n"))]


def _account(record: GradingRecord, total: Total) -> Iterator[str]:
    """Yield the lines of the explanation: the mark, the student's files, and each answer."""
    student, rules = total.student, record.rules
    yield f"{student.label}: {total.on_its_scale or total.state}"
    if total.counted and not (total.deduction or total.adjustments):
        yield f"  {total.points:g} of {total.maximum:g} points, scaled to {total.out_of:g}."
    yield from (f"  {line}" for line in steps_to(total))
    if total.late and not total.deduction:
        yield "  It was late, and nothing was taken off."
    if student.previous:
        yield f"  The export from {record.book.system} had {student.previous}."

    yield from _history(record, total)

    yield f"\nFiles. The {'best' if rules.best else 'latest'} attempt counts."
    counted = [file for file, _sheet in total.counted]
    for each in record.files_of(student):
        yield f"  {each.file}: {'counts' if each.file in counted else _why_not(each)}"
        if each.upload and record.book.system is not System.NONE:
            time = f", and came at {minute(each.upload.time)}" if each.upload.time else ""
            yield f"    It is theirs by {each.upload.how}{time}."
    for each in record.absent:
        if each.upload and each.upload.student == student.id:
            yield f"  {each.file}: an earlier file, which has been replaced, renamed or forgotten"

    for each in record.files_of(student):
        for result in each.results:
            if (result.file, result.sheet) in total.counted:
                yield from _on_answers(record, each, result)
    yield "\nGraded " + ", ".join(f"{name} {value}" for name, value in record.method.items()) + "."


def _history(record: GradingRecord, total: Total) -> Iterator[str]:
    """Yield each mark that the student has had with its causes, and each change of a key."""
    if marks := record.history.get(total.student.id):
        yield "\nHistory of the mark:"
        for each in marks:
            yield f"  {each.at}  {each.mark or 'no mark'}"
            yield from (f"    {cause}" for cause in each.causes)
    if record.key_changes:
        yield "\nChanges of the key:"
        yield from (f"  {c.at}  {c.answer}: {c.before}; now {c.after}" for c in record.key_changes)


def _why_not(submission: Submission) -> str:
    """Return the reason why a file does not count."""
    if not submission.results:
        return "could not be opened" if submission.is_unopened else "not a notebook"
    result = submission.results[0]
    if not result.marks:
        return " ".join([STATUSES[result.status], *result.flags])
    if not result.attempted:
        return "does not count, as it is blank or the course's own solution"
    return f"does not count, as another file does ({result.sheet}, {result.points:g} points so far)"


def _on_answers(record: GradingRecord, submission: Submission, result: Result) -> Iterator[str]:
    """Yield the mark and feedback for each answer, with what markers typed, and then the flags."""
    yield f"\n{result.sheet}: {result.points:g} of {result.maximum:g} points"
    for name, mark in result.marks.items():
        yield f"  {'?' if mark.points is None else f'{mark.points:g}'}/{mark.maximum:g}  {name}"
        yield from (f"       {line}" for line in mark.words.splitlines())
        key = submission.key(result.sheet, name.removeprefix("write_up_"))
        yield from (
            f"       | {_as_history(entry)}" for entry in record.entries if entry.key == key
        )
    yield from (f"  {note}" for note in result.notes)
    if result.all_flags:
        yield "\nFlags, which may name classmates and were not shown to the student:"
        yield from (f"  {flag}" for flag in result.all_flags)


def _as_history(entry: Entry) -> str:
    """Return one line that says what a marker typed, and when."""
    value = entry.value
    match entry.field:
        case "points":
            deed = "took their mark away" if value is None else f"gave {value:g}"
        case "comment":
            deed = f"wrote {value!r}"
        case "ticks":
            deed = f"ticked the lines {[at for at, tick in enumerate(value, start=1) if tick]}"
        case _:
            deed = f"overruled {', '.join(map(named, value)) or 'nobody'}"
    return f"{minute(datetime.fromtimestamp(entry.time / 1000))}  {named(entry.marker)} {deed}"
