"""Load sheets from their files of tasks. The course's sheets and an instructor's load alike."""

import ast
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import Any

from helpers._course.checking.form import Form
from helpers._course.shared.locations import CHECKS, CHECKS_SUFFIX, COURSE_CHECKS, SETTINGS
from helpers.language import CHINESE, ENGLISH
from regression_course.course import DRILLS_SUFFIX, TASKS_SUFFIX, Course, files_under, sheet_names
from regression_course.tasks.declarations import sheet_being_loaded
from regression_course.tasks.migration import with_current_imports
from regression_course.tasks.model import Sheet
from regression_course.tasks.rubrics import read_solution

FOLDERS = (".", "solutions", "notebooks/solutions")


def tasks_file(solution: Path) -> Path:
    return solution.with_name(solution.stem + TASKS_SUFFIX)


def solution_of(tasks: Path) -> Path:
    return tasks.with_name(tasks.name.removesuffix(TASKS_SUFFIX) + ".ipynb")


def editions_of(solution: Path) -> dict[str, Path]:
    """Return the path of a solution, and of its Chinese counterpart if it has one, by language."""
    chinese = solution.resolve().parents[1] / CHINESE / "solutions" / solution.name
    return {ENGLISH: solution, CHINESE: chinese} if chinese.is_file() else {ENGLISH: solution}


def files_beside(sheet: Sheet) -> dict[str, Path]:
    """Return the other files in a sheet's folder of exercises, such as data, by relative path."""
    folder = sheet.checks.parents[1]
    paths = [p for p in files_under(folder) if p.suffix != ".ipynb" and p.parent.name != CHECKS]
    return {path.relative_to(folder).as_posix(): path for path in paths}


def load_sheets(course: Course) -> dict[str, Sheet]:
    """Load every sheet, by name. An instructor's own sheet replaces the course's of that name."""
    own: dict[str, Path] = {}
    for file in (file for path in course.own_sheets for file in task_files_at(path)):
        earlier = own.setdefault(file.name, file)
        if not earlier.samefile(file):
            raise ValueError(f"{earlier} and {file} are two sheets of one name. Rename one.")
    sheets = [replace(load_sheet(course, file), is_own=True) for file in own.values()]
    for sheet in (load_sheet(course, file) for file in course.task_files() if file.name not in own):
        if not sheet.path.is_relative_to(course.root):
            checks = course.material(f"{COURSE_CHECKS}/{sheet.checks.name}")
            sheet = replace(sheet, checks=checks, is_borrowed=True)
        sheets.append(sheet)
    sheets.sort(key=lambda sheet: sheet.name)

    homes: dict[str, Sheet] = {}
    for sheet in sheets:
        for task in sheet.checked:
            home = homes.setdefault(task.name, sheet)
            if home is not sheet:
                raise ValueError(
                    f"{home.path} and {sheet.path} both have a task called {task.name}. Rename "
                    "yours, in its notebook too: check finds a task by its name."
                )
    by_name = {sheet.name: sheet for sheet in sheets}
    if unknown := [name for name in course.graded if name not in by_name]:
        raise ValueError(
            f"{SETTINGS} lists {unknown[0]} as graded, but there is no such sheet. Correct its "
            "name, or list its folder under own_sheets."
        )
    return by_name


def sheets_called(names: str, sheets: dict[str, Sheet]) -> list[Sheet]:
    """Return the sheets in a list such as "1-2,lab_report"."""
    if unknown := [name for name in sheet_names(names) if name not in sheets]:
        raise ValueError(
            f"There is no sheet {unknown[0]}. Give a lesson's number or a sheet's name. List the "
            "folder of a sheet of your own in course.toml, or give it with --tasks."
        )
    return [sheets[name] for name in sheet_names(names)]


@contextmanager
def errors_located_in(path: Path) -> Iterator[None]:
    """Turn a fault in a file of tasks into one line that says where it is."""
    try:
        yield
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        place = f"{path}, line {lines[-1]}" if lines else str(path)
        cause = str(error) if type(error) is ValueError else f"{type(error).__name__}: {error}"
        raise ValueError(f"{place}: {cause}") from error


def task_files_at(path: Path) -> list[Path]:
    """Return the files of tasks for a path to such a file, its notebook, a folder or a course."""
    if path.is_dir():
        found = [file for folder in FOLDERS for file in (path / folder).glob("[!.]*.py")]
        files = [file for file in found if file.name.endswith(TASKS_SUFFIX)]
        if not files and any(file.name.endswith(DRILLS_SUFFIX) for file in found):
            return []
    else:
        files = [tasks_file(path) if path.suffix == ".ipynb" else path]
    if not files or not all(file.name.endswith(TASKS_SUFFIX) and file.is_file() for file in files):
        raise ValueError(
            f"There are no tasks at {path}. Give the folder that holds your solutions, each "
            f"NAME.ipynb with a NAME{TASKS_SUFFIX} beside it."
        )
    return files


def load_sheet(course: Course, path: Path) -> Sheet:
    name = path.name.removesuffix(TASKS_SUFFIX)
    checks = path.resolve().parents[1] / "exercises" / CHECKS / (name + CHECKS_SUFFIX)
    sheet = Sheet(name, path, checks, Form(name), is_graded=name in course.graded)
    sheet.has_hints = course.graded_hints or not sheet.is_graded
    with errors_located_in(solution_of(path)):
        sheet.wording, sheet.write_ups = read_solution(editions_of(solution_of(path)))
    run_declarations(path, sheet_being_loaded, sheet)
    if not sheet.answers:
        raise ValueError(f"{path} declares no task. Put @task(...) above each right answer.")
    return sheet


def run_declarations(path: Path, being_loaded: ContextVar[Any], collector: object) -> None:
    """Run a file of tasks or drills, whose declarations add themselves to `collector`."""
    token = being_loaded.set(collector)
    try:
        with errors_located_in(path):
            # Not imported, so that an edit always counts and no compiled copy is left beside it.
            tree = with_current_imports(ast.parse(path.read_bytes(), str(path)))
            code = compile(tree, str(path), "exec")
            exec(code, {"__name__": path.stem, "__file__": str(path)})
    finally:
        being_loaded.reset(token)
