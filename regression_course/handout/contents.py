"""Choose the notebooks and data that students get. Only released solutions may be among them."""

from pathlib import Path

from nbformat import NotebookNode

from helpers._course.drills.practice import SUFFIX as PRACTICE_SUFFIX
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import pictures_in
from helpers._course.shared.locations import CHECKS_SUFFIX, COURSE_CHECKS, in_edition
from helpers._course.shared.update import Files
from helpers.language import CHINESE
from regression_course.course import EDITION, SOLUTIONS, Course
from regression_course.exam.bank import bank_files
from regression_course.exam.practice import practice_files
from regression_course.handout.graded import data_of_held_sheets, graded_to_send, report_on_graded
from regression_course.handout.private_files import refuse_private_files
from regression_course.handout.private_pictures import private_pictures
from regression_course.notebook.files import as_bytes, read_notebook
from regression_course.tasks.blank_sheet import safe_copy, sheet_from, sheet_path_of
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


def students_files(
    course: Course, target: Path, solutions: str, graded: str
) -> tuple[Files, list[str]]:
    """Return the notebooks, checks and data for students, and lines on what is held back.

    Files that could leak answers or marks are refused. `solutions` names the sheets whose solutions
    are released, such as "1-2,lab_report", and `graded` names the graded sheets to send.
    """
    record, sheets = FileRecord(course.root), load_sheets(course)
    sent = graded_to_send(sheets, graded, solutions, target)
    files = {name: data for name, data in course.files().items() if "/solutions/" not in name}
    for sheet in (sheet for sheet in sheets.values() if sheet.is_graded):
        its_files = (f"{sheet.name}.ipynb", sheet.checks.name)
        files = {name: data for name, data in files.items() if Path(name).name not in its_files}
        if sheet.name in sent:  # even if its lesson is left out
            names = [in_edition(_place_of(sheet), language) for language in course.editions]
            files |= {name: (course.root / name).read_bytes() for name in filter(course.has, names)}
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
        name = _place_of(sheet)
        is_in_use = course.uses(name) and not course.leaves_out(sheet.lesson or 0)
        if sheet.is_own and (sheet.name in sent if sheet.is_graded else is_in_use):
            files |= _own_sheet(sheet, name)
        if name in files:
            require_current(sheet, to_the_word=not sheet.is_borrowed)
            _refuse_stale(sheet, read_notebook(Path(name), files[name]))
            files[f"{COURSE_CHECKS}/{sheet.checks.name}"] = sheet.checks.read_bytes()
            handed_out.add(sheet.name)
            for each in files.keys() & {in_edition(name, language) for language in course.editions}:
                # Its text is blank, but someone may have run it or pasted a picture into it.
                files[each] = as_bytes(safe_copy(read_notebook(Path(each), files[each])))
    if bank_files(course):  # or else this is a student's copy, which has only what they give
        files = {name: data for name, data in files.items() if not name.endswith(PRACTICE_SUFFIX)}
        files |= practice_files(course)
    refuse_private_files(files)

    for sheet in sheets_called(solutions, sheets):
        if sheet.name not in handed_out:
            raise ValueError(f"{sheet.name} is not handed out, so nor is its solution. Add it.")
        for language, path in editions_of(solution_of(sheet.path)).items():
            if language in course.editions:
                files[in_edition(f"{SOLUTIONS}/{path.name}", language)] = path.read_bytes()
    lines = list(report_on_graded(sheets, sent, target))
    if released := ", ".join(sheet.name for sheet in sheets_called(solutions, sheets)):
        lines.append(f"Solutions that go out: {released}.")
    own = [sheet for sheet in sheets.values() if sheet.is_own and sheet.name in handed_out]
    if practised := ", ".join(sheet.name for sheet in own if not sheet.is_graded):
        lines.append(f"Your sheets that go out for practice, with their keys: {practised}.")
        lines.append("  If one counts for marks, list it as graded in course.toml, and refresh.")
    for name, held in data_of_held_sheets(sheets, sent, files).items():
        del files[name]
        lines.append(f"{name} is held back, since only the graded sheet {held} names it.")
    for name in private_pictures(course, sheets.values(), files):
        del files[name]
        lines.append(f"{name} is held back, since only a solution links to it.")
    return dict(sorted(files.items())), lines


def listing(files: Files) -> list[str]:
    """Return lines that list the files. Checks and translations do not get a line each."""
    notebooks = [name for name in files if name.endswith(".ipynb")]
    chinese = {in_edition(name, CHINESE) for name in notebooks} & set(files)
    checks = {f"{COURSE_CHECKS}/{Path(name).stem}{CHECKS_SUFFIX}" for name in notebooks}
    practice = {name for name in files if name.endswith(PRACTICE_SUFFIX)}
    lines = [f"  {name}" for name in files if name not in chinese | checks | practice]
    if practice:
        lines.append(f"  {COURSE_CHECKS}/, with the lessons' questions to practise")
    if chinese:
        lines.append(f"  {EDITION}/, with {len(chinese)} of those notebooks in Chinese")
    return lines


def _place_of(sheet: Sheet) -> str:
    """Return the path of a blank sheet in the students' copy."""
    return sheet_path_of(Path(SOLUTIONS, f"{sheet.name}.ipynb"), sheet).as_posix()


def _own_sheet(sheet: Sheet, name: str) -> Files:
    """Return the blank of an instructor's own sheet, and the files beside it, such as data."""
    blank = sheet_path_of(solution_of(sheet.path.resolve()), sheet)
    if not (blank.is_file() and sheet.checks.is_file()):
        raise ValueError(f"{sheet.name} is not built. Run: regression-course refresh {sheet.path}")
    files = {
        f"notebooks/exercises/{n}": path.read_bytes() for n, path in files_beside(sheet).items()
    }
    return files | {name: blank.read_bytes()}


def _refuse_stale(sheet: Sheet, blank: NotebookNode) -> None:
    """Refuse a blank sheet that differs from the one that its solution would give now."""
    if sheet.is_borrowed:
        return
    solution = solution_of(sheet.path)
    wanted = sheet_from(read_notebook(solution), sheet.name)
    if _shown_in(wanted) != _shown_in(safe_copy(blank)):
        raise ValueError(
            f"{solution} has changed since its sheet was made, or that sheet has been worked in. "
            f"Run: regression-course refresh {solution}"
        )


def _shown_in(notebook: NotebookNode) -> list[tuple[str, list[str]]]:
    return [(cell.source, pictures_in(cell)) for cell in notebook.cells if cell.source]
