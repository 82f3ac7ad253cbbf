"""Run the notebooks and save them again, with all that is made from them."""

import copy
from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from helpers.checking.compiled import CompiledTask, sheet_as_json
from helpers.checking.lookup import CHECKS_SUFFIX, read_tasks
from helpers.lab.lab_report import LAB_REPORT
from regression_course.notebook.files import bytes_of, read_notebook, run_notebook, save, write_text
from regression_course.tasks.blank_sheet import is_untouched, sheet_from, sheet_path_of
from regression_course.tasks.compiler import compile_sheet
from regression_course.tasks.sheets import TASKS_SUFFIX, load_sheets, solution_of, tasks_file
from regression_course.translation.command import rebuild
from regression_course.translation.drift import report_on
from regression_course.translation.mirror import EDITION, Mirror


def refresh(paths: list[Path]) -> Iterator[str]:
    """Refresh these notebooks or folders, each solution's sheet, and their Chinese counterparts."""
    done: list[Path] = []
    for path in [path for given in paths for path in _sources_at(given)]:
        folder = path.resolve().parent
        if folder.name == "solutions":
            sheet_path = sheet_path_of(folder / path.name)
            yield from _refresh_sheet(path, sheet_path)
            done.append(sheet_path)
        elif tasks_file(path).exists():
            raise ValueError(f"Move {path} and its tasks into a folder called solutions.")
        else:
            before = bytes_of(path)
            yield save(run_notebook(read_notebook(path), path), path, before)
        done.append(path.resolve())

    courses = {folder for path in done for folder in path.parents if (folder / EDITION).is_dir()}
    for course in courses:
        mirror = Mirror(course)
        names = [name for name in mirror.notebooks if course / name in done]
        yield from rebuild(mirror, names)
        yield from report_on(course, names)


def _sources_at(given: Path) -> list[Path]:
    if not given.exists():
        raise ValueError(f"There is no {given}. Run this in the course's top folder.")
    if _is_translated(given):
        raise ValueError(f"{given} is made from the English. Run: regression-course translate")
    if given.is_dir():
        paths = [p for p in sorted(given.rglob("*.ipynb")) if p.parent.name != ".ipynb_checkpoints"]
        return [path for path in paths if not (_is_blanked(path) or _is_translated(path))]
    if _is_blanked(given):
        raise ValueError(
            f"{given} is made from solutions/{given.name}. Edit and refresh that instead."
        )
    return [solution_of(given) if given.name.endswith(TASKS_SUFFIX) else given]


def _is_blanked(path: Path) -> bool:
    folder = path.resolve().parent.name
    return folder == "exercises" or (path.stem == LAB_REPORT and folder != "solutions")


def _is_translated(path: Path) -> bool:
    return f"/{EDITION}/" in f"{path.resolve().as_posix()}/"


def _refresh_sheet(path: Path, sheet_path: Path) -> Iterator[str]:
    before, sheet_before = bytes_of(path), bytes_of(sheet_path)
    solution = read_notebook(path)
    if sheet_path.exists() and not is_untouched(read_notebook(sheet_path)):
        raise ValueError(
            f"{sheet_path} has someone's work in it. Move it away, then run this again."
        )
    sheet_path.parent.mkdir(exist_ok=True)
    names = []
    if tasks_file(path).exists():
        declared = load_sheets([path.parent])[path.stem]
        tasks = compile_sheet(declared)
        names = [task.name for task in tasks]
        yield _save_checks(tasks, declared.checks)
    try:
        passed = _passed_in(run_notebook(solution, path))
    except ValueError as error:
        remedy = "" if names else f" If it has tasks of its own, put them in {tasks_file(path)}."
        raise ValueError(f"{error}{remedy}") from None
    if failing := [name for name in names if name not in passed]:
        raise ValueError(
            f"{path} was not saved: no cell of it shows check({failing[0]}) passing. Add that "
            "line, or run the notebook to see what check says."
        )
    yield save(solution, path, before)

    # The blank sheet must run, but is saved as not yet run: the student is to start at its top.
    sheet = sheet_from(solution, path.stem)
    if given_away := _passed_in(run_notebook(copy.deepcopy(sheet), sheet_path)):
        raise ValueError(
            f"{sheet_path} was not saved: it would give away the answer to {given_away[0]}. In "
            f"{path}, put that answer between # BEGIN SOLUTION and # END SOLUTION."
        )
    yield save(sheet, sheet_path, sheet_before)


def _save_checks(tasks: list[CompiledTask], path: Path) -> str:
    path.parent.mkdir(parents=True, exist_ok=True)
    names = {task.name for task in tasks}
    for other in path.parent.glob(f"[!.]*{CHECKS_SUFFIX}"):
        # A sheet that has been renamed left this behind, and check might find it first.
        if other != path and names & set(read_tasks(other)):
            other.unlink()
    return write_text(path, sheet_as_json(tasks))


def _passed_in(notebook: NotebookNode) -> list[str]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    notes = [output.get("metadata", {}).get("text/html", {}) for output in outputs]
    return [note["task"] for note in notes if note.get("passed")]
