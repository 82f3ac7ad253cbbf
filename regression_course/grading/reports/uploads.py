"""The files that go back to the gradebook."""

import csv
import html
import io
import json
import re
import zipfile
from pathlib import Path

from helpers._course.shared.safe_files import write_csv
from regression_course.grading.gradebook.roster import System
from regression_course.grading.record.model import GradingRecord, Total
from regression_course.grading.reports.letters import letter_to

BLACKBOARD_COMMENTS = ["Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format"]


def write_import(path: Path, record: GradingRecord) -> None:
    """Write the table of marks that the instructor uploads to the gradebook.

    Except in a plain roster, a student with no mark has no row: a blank one can erase a mark.
    """
    book = record.book
    is_blackboard, rows = book.system is System.BLACKBOARD, [list(row) for row in book.top]
    if is_blackboard:
        rows[0] += BLACKBOARD_COMMENTS
    for total in record.totals:
        if total.mark or book.system is System.ROSTER:
            row = list(total.student.cells)
            row[book.mark_column] = total.mark
            if row[book.id_column] == total.student.id:
                row[book.id_column] = id_with_its_zeros(record, total)
            comments = ["", "", _as_html(letter_to(record, total)), "HTML"] if is_blackboard else []
            rows.append(row + comments)
    write_csv(path, rows, quoting=csv.QUOTE_ALL if is_blackboard else csv.QUOTE_MINIMAL)


def write_feedback(path: Path, record: GradingRecord) -> None:
    """Write the zip file of letters. Blackboard needs none, as its table holds the feedback."""
    if record.book.system is System.BLACKBOARD:
        return
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for total in (total for total in record.totals if total.mark):
            if found := _feedback_file(record, total):
                name = re.sub(r"[\\\ud800-\udfff]|^[./]+|/(?!feedback.txt$)", "-", found[0])
                archive.writestr(name, found[1])


def id_with_its_zeros(record: GradingRecord, total: Total) -> str:
    """Return a student's id, with any leading zeros that Excel dropped and file names kept."""
    spellings = [each.upload.spelling for each in record.files_of(total.student) if each.upload]
    return max([total.student.id, *filter(str.isdecimal, spellings)], key=len)


def _feedback_file(record: GradingRecord, total: Total) -> tuple[str, bytes] | None:
    """Return the name and content of a student's letter in the zip file, or None.

    Canvas and Moodle find the student by the prefix that they gave to the student's upload.
    """
    text = letter_to(record, total)
    content = text.encode("utf-8-sig", "backslashreplace")
    if record.book.system is System.ROSTER:
        return f"{id_with_its_zeros(record, total)}_feedback.txt", content
    counted = [file for file, _sheet in total.counted]
    files = sorted(record.files_of(total.student), key=lambda each: each.file not in counted)
    prefix = files[0].upload.prefix if files and files[0].upload else ""
    if record.book.system is System.MOODLE:
        name = total.student.name.replace("_", " ") or "Participant"
        return (
            f"{prefix or f'{name}_{total.student.id}_assignsubmission_file'}_/feedback.txt",
            content,
        )
    if not prefix:
        return None
    # Canvas shows feedback under the name of the student's own file, so it must be of that kind.
    original = next(part for part in files[0].file.split("/") if part.startswith(prefix)).lower()
    if original.endswith(".zip"):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            archive.writestr("feedback.txt", content)
        return f"{prefix}feedback.zip", packed.getvalue()
    if original.endswith(".ipynb"):
        cell = {"cell_type": "raw", "metadata": {}, "source": text}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return f"{prefix}feedback.ipynb", json.dumps(notebook).encode()
    return f"{prefix}feedback.txt", content


def _as_html(text: str) -> str:
    """Return a letter as one line of HTML, with nothing that a spreadsheet takes for a formula."""
    escaped = re.sub("[-=+@]", lambda sign: f"&#{ord(sign[0])};", html.escape(text))
    return "<pre>" + "<br>".join(escaped.splitlines()) + "</pre>"
