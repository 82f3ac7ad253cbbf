"""The table of files, and the table of students."""

from collections.abc import Iterator

from regression_course.grading.handed_in.notebook_file import MAX_CODE_CHARACTERS, MAX_FILE_BYTES
from regression_course.grading.record.model import GradingRecord, Submission
from regression_course.grading.reports.letters import file_name
from regression_course.grading.reports.uploads import id_with_its_zeros
from regression_course.grading.results import Result, Status
from regression_course.tasks.model import GRADE_COLUMNS

STATUSES = {
    Status.GRADED: "graded",
    Status.CORRUPT: "corrupt: this is a damaged notebook, or an export such as HTML. Ask again.",
    Status.TOO_LARGE: f"too large: over {MAX_FILE_BYTES // 10**6} MB, or over "
    f"{MAX_CODE_CHARACTERS:,} characters of code. Ask for it with its outputs cleared.",
    Status.CANNOT_OPEN: "cannot be opened: a broken link, or a file that you may not read.",
    Status.NOT_A_SHEET: "not a sheet: it is a lesson, or answers no task. Ask for the sheet.",
    Status.UNKNOWN_SHEET: "unknown sheet: list its folder in course.toml, or give it with --tasks.",
    Status.OTHER_SHEET: "another sheet: it is not the one chosen with --sheet.",
    Status.NOT_FINISHED: "not finished: it kept passing the limits. Mark it by hand.",
    Status.OUR_TROUBLE: "not graded, run again: this computer had the trouble that its flag names.",
}


def status_of(submission: Submission, result: Result) -> str:
    """Return the text of the status column for one result."""
    if result.is_complete:
        return STATUSES[result.status]
    if result.sheet in submission.contends_for:
        return "incomplete: its write-ups are still to be marked, on the marking page."
    return "incomplete: its write-ups need no marks, since it is not the file that counts."


def grade_rows(record: GradingRecord, answers: list[str]) -> Iterator[list[object]]:
    """Yield the rows of grades.csv, one for each result. What has no mark is empty, not zero."""
    yield [GRADE_COLUMNS[0], *answers, *GRADE_COLUMNS[1:]]
    for submission in record.submissions:
        for result in submission.results:
            points = [
                result.marks[name].points if name in result.marks else None for name in answers
            ]
            yield [
                result.file,
                *map(_number, points),
                _number(result.points) + ("" if result.is_complete else " (incomplete)"),
                status_of(submission, result),
                "; ".join(result.all_flags),
                file_name(result, len(submission.results) > 1),
                result.sheet,
                _number(result.maximum),
            ]


def student_rows(record: GradingRecord) -> Iterator[list[object]]:
    """Yield the rows of grades-students.csv, one for each student."""
    header = ["id", "number", "name", "mark", "out of", "points", "maximum", "late", "status"]
    yield [*header, "files", "taken off", "adjusted"]
    for total in record.totals:
        sums = [f"{total.points:g}", f"{total.maximum:g}"] if total.counted else ["", ""]
        yield [
            *(id_with_its_zeros(record, total), total.student.number, total.student.name),
            *(total.mark, f"{total.out_of:g}", *sums, "late" if total.late else "", total.state),
            " | ".join(file for file, _sheet in total.counted),
            _number(total.deduction or None),
            "adjusted" if total.adjustments else "",
        ]


def _number(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"
