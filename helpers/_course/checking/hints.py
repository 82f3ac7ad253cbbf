"""hint(): help with a task, a step at a time."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from helpers._course.checking.check import require_function, show_if_discarded
from helpers._course.checking.compiled import CompiledTask, unpack
from helpers._course.checking.feedback import shown
from helpers._course.checking.lookup import task_for
from helpers._course.checking.notice import Line, Notice
from helpers._course.checking.observation import Function
from helpers.language import _

asked = Counter[str]()


def hint(function: Function) -> Notice:
    """Show the next hint for a task: first the idea, then a tiny example, and then the plan.

    Parameters
    ----------
    function : callable
        The task's function, whether or not you have begun to write it.

    Returns
    -------
    Notice
        It shows itself in a notebook. `.message` is its text.

    Examples
    --------
    >>> from helpers import hint
    >>> def predict_line(x, slope, intercept): ...
    >>> hint(predict_line).message.startswith("predict_line")
    True
    """
    require_function(function, "hint")
    caller = sys._getframe(1)
    task = task_for(function, caller.f_globals)
    steps = [list(_step(task, each)) for each in task.hints]
    if not steps:
        none = Line(_("There are no hints for this one."))
        return show_if_discarded(Notice(task.name, "?", [none, *_link(task)]), caller)

    steps[0] += _link(task)
    at = asked[task.name] % len(steps)
    asked[task.name] = (at + 1) % len(steps)
    if at + 1 < len(steps):
        steps[at].append(Line(_("Run this again for the next hint.")))
    headline = _("{task}: hint {step}.").format(task=task.name, step=at + 1)
    return show_if_discarded(Notice(headline, "?", steps[at]), caller)


def _step(task: CompiledTask, stored: str | dict[str, Any]) -> Iterator[Line]:
    """Yield the lines of one hint, which is either a text or a worked example."""
    if isinstance(stored, str):
        yield Line(_(stored))
        return
    yield Line(_("For this input:"))
    for name, value in zip(task.parameters, unpack(stored["inputs"]), strict=True):
        yield Line(f"{name} = {_with_shape(value)}", is_code=True)
    working = stored["working"]
    yield Line(_(working))
    result = _with_shape(unpack(stored["result"]))
    yield Line(_("expected: {value}").format(value=result), is_code=True)


def _with_shape(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return _("{value}, of shape {shape}").format(value=shown(value), shape=value.shape)
    return shown(value)


def _link(task: CompiledTask) -> Iterator[Line]:
    """Yield a link to the task's section, if the lesson is at hand and has that heading."""
    if not task.section:
        return
    number, english = task.section
    heading = _(english)
    words = _("Lesson {number}: {heading}").format(number=number, heading=heading)
    for lesson in [*Path().glob(f"{number:02}_*.ipynb"), *Path("..").glob(f"{number:02}_*.ipynb")]:
        with suppress(OSError, ValueError, KeyError):  # a damaged lesson must not cost the hint
            for cell in json.loads(lesson.read_bytes())["cells"]:
                if f"# {heading}\n" in "".join([*cell["source"], "\n"]):
                    # JupyterLab finds a cell more surely than a heading that it has not drawn yet.
                    yield Line(words, link=f"{lesson.as_posix()}#cell-id={cell['id']}")
                    return
