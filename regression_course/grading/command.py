"""The `grade` command. `write_reports` calls each stage in turn, and passes its value on."""

import signal
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from helpers._course.shared.safe_files import write_csv
from regression_course.course import Course
from regression_course.grading.gradebook.roster import System
from regression_course.grading.handed_in.identifier import (
    HandedInNotebook,
    Identifier,
    as_the_class_had_them,
)
from regression_course.grading.places import Places
from regression_course.grading.record.adjustments import refuse_strays
from regression_course.grading.record.assemble import assemble
from regression_course.grading.record.inputs import read_inputs
from regression_course.grading.record.model import GradingRecord, write_record
from regression_course.grading.reports.drafts import (
    ENDING_SIGNALS,
    drafts_for,
    require_writable,
    write_text,
)
from regression_course.grading.reports.letters import letters_by_file
from regression_course.grading.reports.summary import summarise
from regression_course.grading.reports.tables import grade_rows, student_rows
from regression_course.grading.reports.uploads import write_feedback, write_import
from regression_course.grading.results import Status
from regression_course.grading.sandbox.limits import Limits
from regression_course.grading.sandbox.permissions import keys_in, readable_paths
from regression_course.grading.scoring.class_results import Evidence, score_class
from regression_course.grading.scoring.examiner import Examiner, runners_for
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download, find_submissions
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import load_sheets, sheets_called


def grade(course: Course, submissions: Path, out: Path, **options: Any) -> list[str]:
    """Grade the download at `submissions`, and return the lines to print."""
    for number in ENDING_SIGNALS:  # clean up as after Ctrl-C, unless nohup says to go on
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    summary = write_reports(course, submissions, Places(out), Settings(**options))
    return [summary, "", f"Marks are in {out}, with feedback and this summary beside it."]


def write_reports(course: Course, submissions: Path, places: Places, settings: Settings) -> str:
    """Take a download through every stage of grading, and return the class summary."""
    require_writable(places, settings.force)
    refuse_strays(places)
    with (
        drafts_for(places) as drafts,
        tempfile.TemporaryDirectory(dir=drafts.grades.parent) as unpacked,
    ):
        # 1. Files. All that the instructor typed is read before any student's code is run.
        ours = [*places.all, places.adjustments, *places.typed_marks, drafts.grades.parent]
        download = find_submissions(submissions, ours, Path(unpacked))
        limits = Limits(settings.timeout, settings.memory)
        with runners_for(course, limits, min(settings.jobs, len(download.notebooks))) as runners:
            known = load_sheets(course)
            chosen = [sheet.name for sheet in sheets_called(",".join(settings.sheet), known)]
            identify = Identifier(course, known, chosen).identify
            notebooks = {n: identify(n, file.path) for n, file in download.notebooks.items()}
            to_run = [each for each in notebooks.values() if each.status is Status.GRADED]
            sheets = as_the_class_had_them(known, chosen, to_run)
            inputs = read_inputs(download, notebooks, sheets, places, settings)

            # 2. Observations: what each notebook does when it is run.
            secret = [submissions, *ours, *keys_in(course, known.values())]
            readable = None if settings.no_isolation else readable_paths(course, secret)
            observed = Examiner(sheets, settings.seed, readable).examine_all(to_run, runners)

        # 3. Marks: the automatic ones, with the whole class in view.
        scored = score_class(notebooks, observed, inputs.book, inputs.uploads, sheets, course.term)
        # 4. The record: with typed marks, the late penalty and the adjustments.
        record = assemble(inputs, scored.results, notebooks, sheets, chosen)
        # 5. Reports.
        return _write_drafts(record, notebooks, sheets, scored.evidence, download, drafts)


def _write_drafts(
    record: GradingRecord,
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
    evidence: Mapping[tuple[str, str], Evidence],
    download: Download,
    drafts: Places,
) -> str:
    """Write the record and all its reports into the folder of drafts, and return the summary."""
    write_record(drafts.record, record)
    answers = {each.name: each for sheet in sheets.values() for each in sheet.answers}
    write_csv(drafts.grades, grade_rows(record, list(answers)))
    for name, letter in letters_by_file(record):
        write_text(drafts.feedback / name, letter)
    if record.totals and record.book.system is not System.NONE:
        write_import(drafts.upload, record)
        write_feedback(drafts.feedback_archive, record)
    if drafts.upload.exists() or any(total.adjustments for total in record.totals):
        write_csv(drafts.students, student_rows(record))
    if any(sheet.write_ups for sheet in sheets.values()):
        # Only now, since its libraries would treble the grader's memory for plain sheets.
        from regression_course.grading.marking_page.page import write_marking_page

        write_marking_page(drafts, record, notebooks, sheets, evidence)
    summary = summarise(record, answers, download, drafts)
    write_text(drafts.summary, summary)
    return summary
