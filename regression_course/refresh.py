"""Run the notebooks and save them again, and rebuild every file that is made from them."""

import copy
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from helpers._course.checking.lookup import read_checks
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import CHECKS_SUFFIX
from helpers.language import CHINESE
from regression_course.course import (
    DRILLS_SUFFIX,
    TASKS_SUFFIX,
    Course,
    files_under,
    is_generated,
)
from regression_course.exam.practice import save_practice
from regression_course.notebook.files import as_bytes, read_notebook, save
from regression_course.notebook.kernel import run_notebooks
from regression_course.soundness import require_sound
from regression_course.tasks.blank_sheet import is_left_out, sheet_from, sheet_path_of
from regression_course.tasks.checks_file import checks_as_json
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import load_sheet, load_sheets, solution_of, tasks_file
from regression_course.translation.edition import compile_messages, rebuild
from regression_course.translation.po_files import FOLDER as CATALOGUES


def refresh(course: Course, paths: list[Path]) -> Iterator[str]:
    """Refresh these notebooks or folders, each solution's sheet, and their Chinese counterparts."""
    if not paths:
        course.require_own()
    drills = [path for path in paths if path.name.endswith(DRILLS_SUFFIX)]
    if drills and CHINESE in course.editions and (course.root / CATALOGUES).is_dir():
        yield compile_messages(course)
    if drills or not paths:
        yield from save_practice(course)
    if paths and not (paths := [path for path in paths if path not in drills]):
        return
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
    sheets = {p: load_sheet(course, tasks_file(p)) for p in solutions if tasks_file(p).exists()}
    outside = [path for path in sheets if not path.is_relative_to(course.root / "notebooks")]
    others = course.own_sheets if course.graded else []
    load_sheets(
        replace(course, own_sheets=[*outside, *others])
    )  # for a name that is wrong or taken
    yield from (_save_checks(course, sheet) for sheet in sheets.values())

    # A blank sheet must run, but is saved as not yet run: the student is to start at its top.
    places = {path: sheet_path_of(path, sheets.get(path)) for path in solutions}
    blanks = {places[path]: sheet_from(notebooks[path], path.stem) for path in solutions}
    tried = copy.deepcopy(blanks)
    faults = run_notebooks(course, notebooks | tried)
    for path, notebook in notebooks.items():
        blank = places.get(path, path)
        if fault := faults.get(path) or faults.get(blank):
            lacks_tasks = path in solutions and path not in sheets
            remedy = f" Its own tasks belong in {tasks_file(path)}." if lacks_tasks else ""
            raise ValueError(f"Nothing was saved for {path}: {fault}{remedy}")
        if path.read_bytes() != before[path]:
            raise ValueError(f"{path} was saved while it ran, so your edit is kept. Run it again.")
        if path in solutions:
            require_sound(course, path, sheets.get(path), notebook, tried[blank])
            yield _save(course, blank, as_bytes(blanks[blank]))
            yield from _remove_moved(course, path, blank)
            if any(cell.cell_type == "raw" and is_left_out(cell) for cell in notebook.cells):
                yield f"Students do not get the raw cells of {path.name}. Use Markdown for text."
        yield _save(course, path, as_bytes(notebook), is_source=True)

    names = [name for name in course.notebooks() if course.root / name in notebooks | blanks]
    if names and CHINESE in course.editions:
        yield from rebuild(course, names if paths else None)


def _sources_at(course: Course, given: Path) -> list[Path]:
    """Return the notebooks at this path that people edit, leaving out the generated ones."""
    if not given.exists():
        raise ValueError(f"There is no {given}. Name a notebook, or a folder of them.")
    if given.is_dir():
        found = [path for path in files_under(given.resolve()) if path.suffix == ".ipynb"]
        names = [path.relative_to(_home(course, path)).as_posix() for path in found]
        paths = [p for p, name in zip(found, names, strict=True) if course.uses(name)]
    else:
        path = given.parent.resolve() / given.name
        paths = [solution_of(path) if path.name.endswith(TASKS_SUFFIX) else path]
    sources = [path for path in paths if not is_generated(course.root, path)]
    for path in sources:
        if tasks_file(path).exists() and path.parent.name != "solutions":
            raise ValueError(f"Move {path} and its tasks into a folder called solutions.")
    return sources


def _home(course: Course, path: Path) -> Path:
    """Return the folder whose .course-files.json lists this file.

    That is the course's top folder, or the folder of an instructor's own sheet.
    """
    if path.is_relative_to(course.root / "notebooks"):
        return course.root
    parts = [part for part in path.parents[:2] if part.name in ("solutions", "exercises")]
    return parts[0].parent if parts else path.parent


def _save(course: Course, path: Path, content: bytes, is_source: bool = False) -> str:
    home = _home(course, path)
    return save(FileRecord(home), path.relative_to(home).as_posix(), content, is_source=is_source)


def _remove_moved(course: Course, solution: Path, blank: Path) -> Iterator[str]:
    """Remove the blank sheet from the place that it has left, or else students would get both."""
    for earlier in {solution.parents[1] / part / blank.name for part in ("", "exercises")} - {
        blank
    }:
        home = _home(course, earlier)
        if FileRecord(home).is_ours(name := earlier.relative_to(home).as_posix()):
            earlier.unlink()
            yield f"{'removed':10} {name}"


def _save_checks(course: Course, sheet: Sheet) -> str:
    content, names = checks_as_json(sheet).encode(), {task.name for task in sheet.checked}
    for other in sheet.checks.parent.glob(f"[!.]*{CHECKS_SUFFIX}"):
        # A sheet that has been renamed left this behind, and check might find it first.
        if other != sheet.checks and any(t["name"] in names for t in read_checks(other)["tasks"]):
            other.unlink()
    return _save(course, sheet.checks, content)
