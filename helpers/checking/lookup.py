"""Find the task that a function answers."""

import json
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any

from helpers._setup.locations import INSTALLED, course_in_use
from helpers.checking.compiled import FORMAT, CompiledTask
from helpers.checking.observation import Function
from helpers.language import _

CHECKS = "checks"  # the folder, beside the sheets, that holds their tasks
CHECKS_SUFFIX = ".tasks.json"
COURSE_CHECKS = f"notebooks/exercises/{CHECKS}"


def task_for(function: Function, namespace: Mapping[str, Any]) -> CompiledTask:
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
    """Its own name or, as for a lambda, the name that it was assigned to."""
    own_name = getattr(function, "__name__", None)
    if own_name in names:
        return own_name
    namespace = {**getattr(function, "__globals__", {}), **namespace}
    return next((name for name in names if namespace.get(name) is function), None)


def stored_tasks(here: Path, course: Path) -> dict[str, dict[str, Any]]:
    """They stand beside the English sheets, and the nearest copy counts."""
    tasks: dict[str, dict[str, Any]] = {}
    nearby = [here / place / CHECKS for place in (".", "../exercises", "../../exercises")]
    for folder in [*nearby, course / COURSE_CHECKS, INSTALLED / COURSE_CHECKS]:
        # Not those that start with a dot, which a Mac leaves beside the real ones.
        for path in sorted(folder.glob(f"[!.]*{CHECKS_SUFFIX}")):
            tasks = read_tasks(path) | tasks
    return tasks


@lru_cache(maxsize=32)
def _parsed(content: bytes) -> Any:
    return json.loads(content)


def read_tasks(path: Path) -> dict[str, dict[str, Any]]:
    try:
        stored = _parsed(path.read_bytes())
        if stored["format"] <= FORMAT:
            return {task["name"]: task for task in stored["tasks"]}
        message = _("{path} was made by a newer release of the course. Update your copy.")
    except (ValueError, KeyError, TypeError):
        message = _("{path} is damaged. Replace it with a fresh copy from your instructor.")
    raise ValueError(message.format(path=path.resolve()))
