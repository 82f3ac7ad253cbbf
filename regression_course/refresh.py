"""Run the notebooks and save them again, with all that is made from them."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode

from helpers._setup.record import Record
from helpers.checking.compiled import sheet_as_json
from helpers.checking.lookup import CHECKS_SUFFIX, read_tasks
from helpers.lab.lab_report import LAB_REPORT
from helpers.language import CHINESE
from regression_course.course import EDITION, TASKS_SUFFIX, Course, files_under
from regression_course.notebook.files import as_bytes, read_notebook, save
from regression_course.notebook.kernel import run_notebooks
from regression_course.tasks.blank_sheet import sheet_from, sheet_path_of
from regression_course.tasks.compiler import compile_sheet
from regression_course.tasks.sheets import Sheet, load_sheet, load_sheets, solution_of, tasks_file
from regression_course.translation.edition import rebuild


def refresh(course: Course, paths: list[Path]) -> Iterator[str]:
    """Refresh these notebooks or folders, each solution's sheet, and their Chinese counterparts."""
    if not paths:
        course.require_own()
    before: dict[Path, bytes] = {}
    for given in paths or [course.root / "notebooks", *course.own_sheets]:
        sources = _sources_at(course, given)
        if paths and not sources:
            raise ValueError(
                f"{given} has no source in use. A sheet is made from its solution, and the Chinese "
                "from the English: edit and refresh those."
            )
        before |= {path: path.read_bytes() for path in sources}
    notebooks = {path: read_notebook(path, content) for path, content in before.items()}
    solutions = [path for path in before if path.parent.name == "solutions"]
    sheets = {path: load_sheet(tasks_file(path)) for path in solutions if tasks_file(path).exists()}
    outside = [path for path in sheets if not path.is_relative_to(course.root / "notebooks")]
    load_sheets(replace(course, own_sheets=outside))  # for a clash of names
    yield from (_save_checks(course, sheet) for sheet in sheets.values())

    # A blank sheet must run, but is saved as not yet run: the student is to start at its top.
    blanks = {sheet_path_of(path): sheet_from(notebooks[path], path.stem) for path in solutions}
    tried = copy.deepcopy(blanks)
    faults = run_notebooks(course, notebooks | tried)
    for path, notebook in notebooks.items():
        blank = sheet_path_of(path) if path in solutions else path
        if fault := faults.get(path) or faults.get(blank):
            lacks_tasks = path in solutions and path not in sheets
            remedy = f" Its own tasks belong in {tasks_file(path)}." if lacks_tasks else ""
            raise ValueError(f"Nothing was saved for {path}: {fault}{remedy}")
        if path.read_bytes() != before[path]:
            raise ValueError(f"{path} was saved while it ran, so your edit is kept. Run it again.")
        if path in solutions:
            _require_sound(path, sheets.get(path), notebook, tried[blank])
            yield _save(course, blank, as_bytes(blanks[blank]))
        yield _save(course, path, as_bytes(notebook), is_source=True)

    names = [name for name in course.notebooks() if course.root / name in notebooks | blanks]
    if names and CHINESE in course.editions:
        yield from rebuild(course, names if paths else None)


def _sources_at(course: Course, given: Path) -> list[Path]:
    if not given.exists():
        raise ValueError(f"There is no {given}. Name a notebook, or a folder of them.")
    if given.is_dir():
        found = [path for path in files_under(given.resolve()) if path.suffix == ".ipynb"]
        names = [path.relative_to(_home(course, path)).as_posix() for path in found]
        paths = [p for p, name in zip(found, names, strict=True) if course.uses(name)]
    else:
        path = given.parent.resolve() / given.name
        paths = [solution_of(path) if path.name.endswith(TASKS_SUFFIX) else path]
    sources = [path for path in paths if not _is_generated(course, path)]
    for path in sources:
        if tasks_file(path).exists() and path.parent.name != "solutions":
            raise ValueError(f"Move {path} and its tasks into a folder called solutions.")
    return sources


def _is_generated(course: Course, path: Path) -> bool:
    folder = path.parent.name
    is_blank = folder == "exercises" or (path.stem == LAB_REPORT and folder != "solutions")
    return is_blank or path.is_relative_to(course.root / EDITION)


def _home(course: Course, path: Path) -> Path:
    """The folder whose record lists a file. A sheet of one's own has its record with it."""
    if path.is_relative_to(course.root / "notebooks"):
        return course.root
    parts = [part for part in path.parents[:2] if part.name in ("solutions", "exercises")]
    return parts[0].parent if parts else path.parent


def _save(course: Course, path: Path, content: bytes, is_source: bool = False) -> str:
    home = _home(course, path)
    return save(Record(home), path.relative_to(home).as_posix(), content, is_source=is_source)


def _save_checks(course: Course, sheet: Sheet) -> str:
    content = sheet_as_json(compile_sheet(sheet)).encode()
    for other in sheet.checks.parent.glob(f"[!.]*{CHECKS_SUFFIX}"):
        # A sheet that has been renamed left this behind, and check might find it first.
        if other != sheet.checks and any(task.name in read_tasks(other) for task in sheet.tasks):
            other.unlink()
    return _save(course, sheet.checks, content)


def _require_sound(
    path: Path, sheet: Sheet | None, solution: NotebookNode, blank: NotebookNode
) -> None:
    for task in sheet.tasks if sheet else []:
        if task.name not in _passed_in(solution):
            raise ValueError(
                f"{path} was not saved: no cell of it shows check({task.name}) passing. Add that "
                "line, or run the notebook to see what check says."
            )
    if given_away := _passed_in(blank):
        raise ValueError(
            f"{sheet_path_of(path)} was not saved: it would give away the answer to "
            f"{given_away[0]}. In {path}, put that answer between # BEGIN SOLUTION and "
            "# END SOLUTION."
        )


def _passed_in(notebook: NotebookNode) -> list[str]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    notes = [output.get("metadata", {}).get("text/html", {}) for output in outputs]
    return [note["task"] for note in notes if note.get("passed")]
