"""Load sheets from their files of tasks. The course's own are loaded like any other."""

import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from helpers._setup.locations import MATERIAL
from helpers.checking.lookup import CHECKS, CHECKS_SUFFIX
from regression_course.tasks.declarations import Task, sheet_being_loaded

COURSE_SOLUTIONS = MATERIAL / "notebooks" / "solutions"
TASKS_SUFFIX = "_tasks.py"
FOLDERS = (".", "solutions", "notebooks/solutions")


@dataclass(frozen=True)
class Sheet:
    name: str  # that of its notebook, without .ipynb
    path: Path  # of its file of tasks
    tasks: list[Task]

    @property
    def checks(self) -> Path:
        """Where its tasks stand as data, beside the blank sheet."""
        return self.path.resolve().parents[1] / "exercises" / CHECKS / (self.name + CHECKS_SUFFIX)


def tasks_file(solution: Path) -> Path:
    return solution.with_name(solution.stem + TASKS_SUFFIX)


def solution_of(tasks: Path) -> Path:
    return tasks.with_name(tasks.name.removesuffix(TASKS_SUFFIX) + ".ipynb")


def load_sheets(paths: Iterable[Path] = ()) -> dict[str, Sheet]:
    """The course's sheets and those at these paths. One with a course sheet's name replaces it."""
    own: dict[str, Path] = {}
    for file in (file for path in paths for file in _files_at(path)):
        earlier = own.setdefault(file.name, file)
        if not earlier.samefile(file):
            raise ValueError(f"{earlier} and {file} are two sheets of one name. Rename one.")
    files = {file.name: file for file in COURSE_SOLUTIONS.glob(f"[!.]*{TASKS_SUFFIX}")} | own
    sheets = [_load(files[name]) for name in sorted(files)]

    homes: dict[str, Sheet] = {}
    for sheet in sheets:
        for task in sheet.tasks:
            home = homes.setdefault(task.name, sheet)
            if home is not sheet:
                raise ValueError(
                    f"{home.path} and {sheet.path} both have a task called {task.name}. Rename "
                    "yours, in its notebook too: check finds a task by its name."
                )
    return {sheet.name: sheet for sheet in sheets}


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


def _files_at(path: Path) -> list[Path]:
    """A file of tasks, its notebook, their folder, or a course folder."""
    if path.is_dir():
        files = [
            file for folder in FOLDERS for file in (path / folder).glob(f"[!.]*{TASKS_SUFFIX}")
        ]
    else:
        files = [tasks_file(path) if path.suffix == ".ipynb" else path]
    if not files or not all(file.name.endswith(TASKS_SUFFIX) and file.is_file() for file in files):
        raise ValueError(
            f"There are no tasks at {path}. Give the folder that holds your solutions, each "
            f"NAME.ipynb with a NAME{TASKS_SUFFIX} beside it."
        )
    return files


def _load(path: Path) -> Sheet:
    sheet = Sheet(path.name.removesuffix(TASKS_SUFFIX), path, [])
    token = sheet_being_loaded.set((sheet.name, sheet.tasks))
    try:
        with errors_located_in(path):
            # Not imported, so that an edit always counts and no compiled copy is left beside it.
            code = compile(path.read_bytes(), str(path), "exec")
            exec(code, {"__name__": path.stem, "__file__": str(path)})
    finally:
        sheet_being_loaded.reset(token)
    if not sheet.tasks:
        raise ValueError(f"{path} declares no task. Put @task(...) above each right answer.")
    return sheet
