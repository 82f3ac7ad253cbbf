"""The files that go back to the gradebook, and the instructor's view of them."""

import csv
import html
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from helpers._setup.safe_files import write_csv
from helpers.lab.own_data import standard_form
from helpers.language import ENGLISH, _, speaking
from regression_course.grading.gradebook.roster import Gradebook, System
from regression_course.grading.gradebook.totals import State, Total
from regression_course.grading.reports.letters import letter

HOW_TO_UPLOAD = {
    System.CANVAS: "Import {marks} in Grades, and give {feedback} to Re-Upload Submissions.",
    System.MOODLE: "Upload {marks} as the grading worksheet, and {feedback} as feedback files.",
    System.BLACKBOARD: "Upload {marks} under Work Offline. It holds the feedback too.",
    System.ROSTER: "The marks are in {marks}, and a letter for each student is in {feedback}.",
}
BLACKBOARD_COMMENTS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]


def write_import(path: Path, book: Gradebook, totals: list[Total]) -> None:
    """A student with no final mark keeps what the export had, so that nothing is erased."""
    is_blackboard, rows = book.system is System.BLACKBOARD, [list(row) for row in book.top]
    if is_blackboard:
        rows[0] += BLACKBOARD_COMMENTS
    for total in totals:
        row = list(total.student.cells)
        if total.mark:
            row[book.mark_column] = total.mark
        if row[book.id_column] == total.student.id:
            row[book.id_column] = _with_its_zeros(total)
        if is_blackboard and total.mark:
            row += ["", "", _as_html(_feedback(total)), "HTML"]
        elif is_blackboard:
            row[book.mark_column :] = [_unless_a_status(row[book.mark_column]), "", "", "", ""]
        rows.append(row)
    write_csv(path, rows, quoting=csv.QUOTE_ALL if is_blackboard else csv.QUOTE_MINIMAL)


def write_feedback(path: Path, book: Gradebook, totals: list[Total]) -> None:
    """Canvas and Moodle find a file's student by the prefix that they gave the upload."""
    if book.system is System.BLACKBOARD:
        return
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for total in (total for total in totals if total.mark):
            prefix = total.uploads[total.counted[0].student].prefix or f"{_with_its_zeros(total)}_"
            name = prefix + ("_/" if book.system is System.MOODLE else "") + "feedback.txt"
            content = _feedback(total).encode("utf-8-sig", "backslashreplace")
            archive.writestr(
                re.sub(r"[\\\ud800-\udfff]|^[./]+|/(?!feedback.txt$)", "-", name), content
            )


def student_rows(totals: list[Total]) -> Iterator[list[object]]:
    yield ["id", "number", "name", "mark", "out of", "points", "maximum", "late", "status", "files"]
    for total in totals:
        sums = [f"{total.points:g}", f"{total.maximum:g}"] if total.counted else ["", ""]
        yield [
            *(_with_its_zeros(total), total.student.number, total.student.name),
            *(total.mark, f"{total.out_of:g}", *sums, "late" if total.late else "", total.state),
            " | ".join(result.student for result in total.counted),
        ]


def sections_for_summary(totals: list[Total], sheets: list[str]) -> dict[str, list[str]]:
    def where(state: State) -> list[str]:
        return [total.student.label for total in totals if total.state is state]

    incomplete = len(where(State.INCOMPLETE))
    waiting = [f"{incomplete} students"] if incomplete else []
    return {
        "Left blank until their write-ups are marked:": waiting,
        "Missing, and left blank:": where(State.MISSING),
        "Left blank, as a file could not be graded:": where(State.UNREADABLE),
        "Left blank, as their files are blank or not this assignment:": where(State.NOTHING_COUNTS),
        "Late, with nothing taken off:": [total.student.label for total in totals if total.late],
        "Without one of the sheets, which counts as zero:": [
            total.student.label for total in totals if 0 < len(total.counted) < len(sheets)
        ],
    }


def _with_its_zeros(total: Total) -> str:
    """Excel takes leading zeros from an export. The names of the files still have them."""
    id = total.student.id
    spellings = [upload.id for upload in total.uploads.values() if upload.id.isdecimal()]
    return max([id, *(s for s in spellings if standard_form(s) == standard_form(id))], key=len)


def _unless_a_status(cell: str) -> str:
    """Blackboard exports words such as "Needs Grading" where there is no mark."""
    return cell if re.fullmatch(r"[\d.,]+", cell) else ""


def _feedback(total: Total) -> str:
    with speaking(total.counted[0].language or ENGLISH):
        mark = _("Your mark: {mark} of {out_of:g}.").format(mark=total.mark, out_of=total.out_of)
    return "\n\n".join([mark, *map(letter, total.counted)]) + "\n"


def _as_html(text: str) -> str:
    """On one line, and with nothing that a spreadsheet could take for the start of a formula."""
    escaped = re.sub("[-=+@]", lambda sign: f"&#{ord(sign[0])};", html.escape(text))
    return "<pre>" + "<br>".join(escaped.splitlines()) + "</pre>"
