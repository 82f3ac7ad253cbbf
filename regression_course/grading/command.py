"""The `grade` command. `write_reports` calls each stage in turn, and passes its value on."""

import os
import signal
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from helpers._course.shared.safe_files import write_csv
from regression_course.course import Course
from regression_course.grading.gradebook.roster import System
from regression_course.grading.handed_in.identifier import Identifier, as_the_class_had_them
from regression_course.grading.kept import Kept
from regression_course.grading.marking_page.page import write_marking_page
from regression_course.grading.options import Options
from regression_course.grading.places import Places
from regression_course.grading.record.adjustments import refuse_strays
from regression_course.grading.record.assemble import assemble
from regression_course.grading.record.assignment import require_same_sheets
from regression_course.grading.record.downloads import ClassFiles, gather
from regression_course.grading.record.history import keys_of
from regression_course.grading.record.inputs import read_inputs
from regression_course.grading.record.model import GradingRecord
from regression_course.grading.record.storage import read_record, write_record
from regression_course.grading.reports.drafts import (
    ENDING_SIGNALS,
    drafts_for,
    require_writable,
    write_text,
)
from regression_course.grading.reports.letters import letters_by_file
from regression_course.grading.reports.summary import summarise, what_is_new
from regression_course.grading.reports.tables import grade_rows, student_rows
from regression_course.grading.reports.uploads import write_feedback, write_import
from regression_course.grading.results import Status
from regression_course.grading.sandbox.permissions import keys_in, readable_paths, require_apart
from regression_course.grading.scoring.class_results import ClassResults, score_class
from regression_course.grading.scoring.observations import observe_class
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download, find_submissions
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import load_sheets, sheets_called, task_files_at


def grade(course: Course, submissions: Path | None, out: Path, **options: Any) -> list[str]:
    """Add the download at `submissions` to the record at `out`, and return the lines to print."""
    for number in ENDING_SIGNALS:  # clean up as after Ctrl-C, unless nohup says to go on
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.default_int_handler)
    summary = write_reports(course, submissions, Places(out), Settings(**options))
    return [summary, "", f"Marks are in {out}, with feedback and this summary beside it."]


def write_reports(
    course: Course, submissions: Path | None, places: Places, settings: Settings
) -> str:
    """Take a download through every stage of grading. Return the summary, and what is new."""
    if not (submissions or places.record.exists()):
        raise ValueError(f"There is no {places.record}. Give the download, or the earlier --out.")
    require_writable(places, settings.force)
    refuse_strays(places)
    earlier = read_record(places.record) if places.record.exists() else None
    known, options = _sheets_and_options(course, earlier, places, settings)
    kept = Kept(places.kept)
    with (
        drafts_for(places) as drafts,
        tempfile.TemporaryDirectory(dir=drafts.grades.parent) as unpacked,
    ):
        # 1. Files. All that the instructor typed is read before any student's code is run.
        ours = [*places.all, places.adjustments, *places.typed_marks, drafts.grades.parent]
        download = (
            find_submissions(submissions, ours, Path(unpacked)) if submissions else Download()
        )
        identifier = Identifier(course, known, options.sheet)
        files = gather(download, earlier, identifier, kept, settings, options)
        to_run = [each for each in files.notebooks.values() if each.status is Status.GRADED]
        wanted = [*options.sheet, *(earlier.sheets if earlier else [])]
        sheets = as_the_class_had_them(known, wanted, to_run)
        require_apart(places.grades, sheets.values())
        options = replace(options, own_sheets=_own_sheets_in(sheets, places))
        inputs = read_inputs(files, earlier, places, settings, options)

        # 2. Observations: what each notebook does when it is run.
        secret = [*filter(None, [submissions]), *ours, *keys_in(course, known.values())]
        readable = partial(readable_paths, course, secret)
        observed = observe_class(course, to_run, sheets, options, settings, readable, kept)
        # 3. Marks: the automatic ones, with the whole class in view.
        book, uploads = files.book, files.uploads
        scored = score_class(files.notebooks, observed, book, uploads, sheets, course.term, kept)
        # 4. The record: with typed marks, the late penalty and the adjustments.
        keys = {name: key for sheet in sheets.values() for name, key in keys_of(sheet).items()}
        record = assemble(inputs, scored.results, sheets, keys)
        kept.save(
            {each.file_hash: each.path for each in files.notebooks.values() if each.file_hash}
        )
        # 5. Reports.
        summary = _write_drafts(record, files, sheets, scored, kept, drafts)
    if not earlier:
        return summary
    is_old_export = not settings.gradebook and record.book.system is not System.NONE
    return (
        f"{summary}\n\n{what_is_new(record, earlier, observed.run, files.carried, is_old_export)}"
    )


def _sheets_and_options(
    course: Course, earlier: GradingRecord | None, places: Places, settings: Settings
) -> tuple[dict[str, Sheet], Options]:
    """Return the sheets, with any that an earlier run was given, and the options in force."""
    options = settings.over(earlier.options if earlier else Options())
    given = {file.name for path in course.own_sheets for file in task_files_at(path)}
    folder = places.grades.resolve().parent
    remembered = [(folder / p).resolve() for p in options.own_sheets if Path(p).name not in given]
    for path in (path for path in remembered if not path.is_file()):
        raise ValueError(f"{path} was used before, and is gone. Give its new place with --tasks.")
    known = load_sheets(replace(course, own_sheets=[*course.own_sheets, *remembered]))
    chosen = list(dict.fromkeys(s.name for s in sheets_called(",".join(options.sheet), known)))
    if earlier and earlier.book.system is not System.NONE and not earlier.doubt:
        sheets_called(",".join(name for name in earlier.sheets if name not in known), known)
    if earlier and settings.sheet:
        require_same_sheets(earlier, chosen)
    return known, replace(options, sheet=chosen)


def _own_sheets_in(sheets: Mapping[str, Sheet], places: Places) -> list[str]:
    """Return the paths of the instructor's own files of tasks, from the record's folder."""
    paths = [str(sheet.path.resolve()) for sheet in sheets.values() if sheet.is_own]
    with suppress(ValueError):  # on Windows, no relative path leads to another drive
        return [Path(os.path.relpath(p, places.grades.resolve().parent)).as_posix() for p in paths]
    return paths


def _write_drafts(
    record: GradingRecord,
    files: ClassFiles,
    sheets: Mapping[str, Sheet],
    scored: ClassResults,
    kept: Kept,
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
    counting = {
        *record.sheets,
        *(name for each in record.submissions for name in each.contends_for),
    }
    if to_mark := {n: sheet for n, sheet in sheets.items() if sheet.write_ups and n in counting}:
        write_marking_page(drafts, record, files.notebooks, to_mark, scored, kept)
    summary = summarise(record, answers, files.download, drafts)
    write_text(drafts.summary, summary)
    return summary
