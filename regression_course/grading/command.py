"""Grade a download, in one pass: files, observations, marks, the record, and its reports."""

import signal
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from helpers._course.shared.safe_files import write_csv
from regression_course.course import Course
from regression_course.grading.gradebook.roster import System
from regression_course.grading.handed_in.identifier import Identifier, Paper, as_the_class_had_them
from regression_course.grading.record.adjustments import read_adjustments, refuse_strays
from regression_course.grading.record.assemble import assemble
from regression_course.grading.record.begin import begin_record
from regression_course.grading.record.model import (
    Record,
    write_record,
)
from regression_course.grading.reports.letters import letters_by_file
from regression_course.grading.reports.places import (
    ENDING_SIGNALS,
    Places,
    drafts_for,
    require_writable,
    write_text,
)
from regression_course.grading.reports.summary import summarise
from regression_course.grading.reports.tables import grade_rows, student_rows
from regression_course.grading.reports.uploads import write_feedback, write_import
from regression_course.grading.sandbox.limits import Limits
from regression_course.grading.sandbox.permissions import keys_in, readable_paths
from regression_course.grading.scoring.examiner import Examiner, runners_for
from regression_course.grading.scoring.marker import Evidence, mark_class
from regression_course.grading.scoring.scores import Status
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download, find_submissions
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import load_sheets, sheets_called


def grade(course: Course, submissions: Path, out: Path, **options: Any) -> list[str]:
    for number in ENDING_SIGNALS:  # clean up as after Ctrl-C, unless nohup says to go on
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    summary = write_reports(course, submissions, Places(out), Settings(**options))
    return [summary, "", f"Marks are in {out}, with feedback and this summary beside it."]


def write_reports(course: Course, submissions: Path, places: Places, settings: Settings) -> str:
    """Gives the class summary. All that the instructor typed is read before any code is run."""
    require_writable(places, settings.force)
    refuse_strays(places)
    with (
        drafts_for(places) as drafts,
        tempfile.TemporaryDirectory(dir=drafts.grades.parent) as unpacked,
    ):
        ours = [*places.all, places.adjustments, *places.typed_marks, drafts.grades.parent]
        download = find_submissions(submissions, ours, Path(unpacked))
        limits = Limits(settings.timeout, settings.memory)
        with runners_for(course, limits, min(settings.jobs, len(download.notebooks))) as runners:
            known = load_sheets(course)
            chosen = [sheet.name for sheet in sheets_called(",".join(settings.sheet), known)]
            identifier = Identifier(course, known, chosen)
            papers = {n: identifier.paper(n, file.path) for n, file in download.notebooks.items()}
            to_run = [paper for paper in papers.values() if paper.status is Status.GRADED]
            sheets = as_the_class_had_them(known, chosen, to_run)
            record = begin_record(download, papers, sheets, places, settings)
            record.sheets = list(dict.fromkeys(chosen))
            adjustments = read_adjustments(places.adjustments, record.book)

            secret = [submissions, *ours, *keys_in(course, known.values())]
            readable = None if settings.no_isolation else readable_paths(course, secret)
            outcomes = Examiner(sheets, settings.seed, readable).examine_all(to_run, runners)

        evidence = mark_class(record, papers, outcomes, sheets, course.term)
        assemble(record, papers, sheets, adjustments)
        return _write_views(record, papers, sheets, evidence, download, drafts)


def _write_views(
    record: Record,
    papers: Mapping[str, Paper],
    sheets: Mapping[str, Sheet],
    evidence: Mapping[tuple[str, str], Evidence],
    download: Download,
    drafts: Places,
) -> str:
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

        write_marking_page(drafts, record, papers, sheets, evidence)
    summary = summarise(record, answers, download, drafts)
    write_text(drafts.summary, summary)
    return summary
