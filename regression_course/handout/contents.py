"""Choose the notebooks and data that students get. Only released solutions may be among them."""

import re
from pathlib import Path

from helpers._course.drills.practice import SUFFIX as PRACTICE_SUFFIX
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import hashes_of
from helpers._course.shared.locations import CHECKS_SUFFIX, COURSE_CHECKS, in_edition
from helpers._course.shared.update import Files
from helpers.language import CHINESE
from regression_course.course import EDITION, EXAM_LABEL, SOLUTIONS, Course
from regression_course.exam.bank import bank_files
from regression_course.exam.practice import practice_files
from regression_course.notebook.files import as_bytes, read_notebook
from regression_course.tasks.blank_sheet import sheet_from, sheet_path_of
from regression_course.tasks.checks_file import require_current
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import (
    editions_of,
    files_beside,
    load_sheets,
    sheets_called,
    solution_of,
)
from regression_course.translation.edition import orphans

ANSWER_KEY = re.compile(rb"(?i)# *BEGIN SOLUTION|from regression_course\.tasks")


def students_files(course: Course, solutions: str = "") -> Files:
    """Return the notebooks, checks and data for students, and refuse any that could leak answers.

    `solutions` names the sheets whose solutions are released, such as "1-2,lab_report".
    """
    record, sheets = FileRecord(course.root), load_sheets(course)
    files = {name: data for name, data in course.files().items() if "/solutions/" not in name}
    for name in filter(record.is_ours, orphans(course)):
        files.pop(name, None)  # what is withdrawn in English is withdrawn in Chinese
    for name, content in files.items():
        if name.endswith(".ipynb") and b'"course_sheet"' in content and not record.is_ours(name):
            raise ValueError(
                f"{name} has been worked in, so it may hold answers. Move it elsewhere. "
                "`regression-course refresh` writes a blank one from its solution, which is "
                "also the place to change its wording."
            )

    handed_out = set()
    for sheet in sheets.values():
        name = sheet_path_of(Path(SOLUTIONS, f"{sheet.name}.ipynb"), sheet).as_posix()
        if sheet.is_own and course.uses(name) and not course.leaves_out(sheet.lesson or 0):
            files |= _own_sheet(sheet, name)
        if name in files:
            require_current(sheet, to_the_word=not sheet.is_borrowed)
            _refuse_stale(sheet, files[name])
            files[f"{COURSE_CHECKS}/{sheet.checks.name}"] = sheet.checks.read_bytes()
            handed_out.add(sheet.name)
    if bank_files(course):  # or else this is a student's copy, which has only what they give
        files = {name: data for name, data in files.items() if not name.endswith(PRACTICE_SUFFIX)}
        files |= practice_files(course)
    for name, content in files.items():
        if EXAM_LABEL in content:
            raise ValueError(f"{name} is part of an exam. Move it out of the course.")
        if name.endswith("-record.json") or "-record-files/" in name:
            raise ValueError(f"{name} holds students' marks. Move it and its reports elsewhere.")
        if ANSWER_KEY.search(content):
            raise ValueError(f"{name} holds solutions. Move it into a folder called solutions.")

    for sheet in sheets_called(solutions, sheets):
        if sheet.name not in handed_out:
            raise ValueError(f"{sheet.name} is not handed out, so nor is its solution. Add it.")
        if sheet.is_graded and sheet.name not in solutions:  # a range takes it in too easily
            raise ValueError(
                f"{sheet.name} is graded. Leave it out of --solutions or, once its deadline has "
                "passed, give that name in place of its number."
            )
        for language, path in editions_of(solution_of(sheet.path)).items():
            if language in course.editions:
                files[in_edition(f"{SOLUTIONS}/{path.name}", language)] = path.read_bytes()
    return dict(sorted(files.items()))


def listing(files: Files) -> list[str]:
    """Return lines that list the files. Checks and translations do not get a line each."""
    notebooks = [name for name in files if name.endswith(".ipynb")]
    chinese = {in_edition(name, CHINESE) for name in notebooks} & set(files)
    checks = {f"{COURSE_CHECKS}/{Path(name).stem}{CHECKS_SUFFIX}" for name in notebooks}
    practice = {name for name in files if name.endswith(PRACTICE_SUFFIX)}
    lines = [f"  {name}" for name in files if name not in chinese | checks | practice]
    if practice:
        lines.append(f"  {COURSE_CHECKS}/, with questions to practise for {len(practice)} lessons")
    if chinese:
        lines.append(f"  {EDITION}/, with {len(chinese)} of those notebooks in Chinese")
    return lines


def _own_sheet(sheet: Sheet, name: str) -> Files:
    """Return the blank of an instructor's own sheet, and the files beside it, such as data."""
    blank = sheet_path_of(solution_of(sheet.path.resolve()), sheet)
    if not (blank.is_file() and sheet.checks.is_file()):
        raise ValueError(f"{sheet.name} is not built. Run: regression-course refresh {sheet.path}")
    files = {
        f"notebooks/exercises/{n}": path.read_bytes() for n, path in files_beside(sheet).items()
    }
    return files | {name: blank.read_bytes()}


def _refuse_stale(sheet: Sheet, blank: bytes) -> None:
    """Refuse a blank sheet that differs from the one that its solution would give now."""
    if sheet.is_borrowed:
        return
    solution = solution_of(sheet.path)
    wanted = as_bytes(sheet_from(read_notebook(solution), sheet.name))
    if hashes_of(solution.name, wanted).written != hashes_of(solution.name, blank).written:
        raise ValueError(
            f"{solution} has changed since its sheet was made, or that sheet has been worked in. "
            f"Run: regression-course refresh {solution}"
        )
