"""Find the task that a function answers, and the form of a sheet."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from helpers._course.checking.compiled import FORMAT, CompiledTask
from helpers._course.checking.form import Form
from helpers._course.checking.observation import Function
from helpers._course.shared.locations import CHECKS_SUFFIX, checks_folders, course_in_use
from helpers.language import _


def task_for(function: Function, namespace: Mapping[str, Any]) -> CompiledTask:
    """Return the task that a function answers. `namespace` holds the caller's variables."""
    tasks = stored_tasks(Path(), course_in_use())
    if name := task_name(function, tasks, namespace):
        return CompiledTask.from_stored(tasks[name])
    own_name = getattr(function, "__name__", type(function).__name__)
    if guesses := get_close_matches(own_name, tasks, n=1, cutoff=0.75):
        message = _("No task is called {name}. Did you mean {guess}? Keep the sheet's own name.")
        raise ValueError(message.format(name=own_name, guess=guesses[0]))
    message = _(
        "No task is called {name}. Keep the name that the sheet gives, and keep the sheet beside "
        "the folder `checks` that came with it."
    )
    raise ValueError(message.format(name=own_name))


def task_name(
    function: Function, names: Collection[str], namespace: Mapping[str, Any]
) -> str | None:
    """Return which of `names` the function has or, like a lambda, has been assigned to."""
    own_name = getattr(function, "__name__", None)
    if own_name in names:
        return own_name
    namespace = {**getattr(function, "__globals__", {}), **namespace}
    return next((name for name in names if namespace.get(name) is function), None)


def form_for(sheet: str) -> Form:
    for stored in stored_sheets(Path(), course_in_use()):
        if stored.get("form", {}).get("sheet") == sheet:
            return Form(**stored["form"])
    message = _(
        "No sheet with numbers or write-ups is called {name}. Keep the sheet's own first cell, and "
        "keep the sheet beside the folder `checks` that came with it."
    )
    raise ValueError(message.format(name=sheet))


def stored_tasks(here: Path, course: Path) -> dict[str, dict[str, Any]]:
    """Return every task by its name, as stored. Of two with one name, the nearer counts."""
    sheets = list(stored_sheets(here, course))
    return {task["name"]: task for stored in reversed(sheets) for task in stored["tasks"]}


def stored_sheets(here: Path, course: Path) -> Iterator[dict[str, Any]]:
    """Yield the content of each checks file that belongs to this folder or this course."""
    for folder in checks_folders(here, course):
        # Not those that start with a dot, which a Mac leaves beside the real ones.
        for path in sorted(folder.glob(f"[!.]*{CHECKS_SUFFIX}")):
            with suppress(PermissionError):  # the grader closes those of graded sheets
                yield read_checks(path)


@lru_cache(maxsize=32)
def _parsed(content: bytes) -> Any:
    return json.loads(content)


def read_checks(path: Path) -> dict[str, Any]:
    try:
        stored: dict[str, Any] = _parsed(path.read_bytes())
        if stored["format"] <= FORMAT and all(task["name"] for task in stored["tasks"]):
            return stored
        message = _("{path} was made by a newer release of the course. Update your copy.")
    except (ValueError, KeyError, TypeError):
        message = _("{path} is damaged. Replace it with a fresh copy from your instructor.")
    raise ValueError(message.format(path=path.resolve()))
