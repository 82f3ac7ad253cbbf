"""check(), the student's way in."""

from difflib import get_close_matches

from helpers.exercises.feedback import Feedback
from helpers.exercises.judging import judge
from helpers.exercises.observing import observe
from helpers.exercises.sheets import TASKS
from helpers.exercises.task import Function, Task

PRACTICE_SEED = 0


def check(function: Function) -> Feedback:
    """Try your function on several inputs, and say what went wrong if anything did."""
    task = _task_for(function)
    trials = task.trials(PRACTICE_SEED)
    return judge(task, trials, observe(function, trials))


def _task_for(function: Function) -> Task:
    if not callable(function):
        raise ValueError(
            "check needs the function itself, not its result: check(gradient), with no brackets "
            "after the name. If you reused the name for a value, run the def cell again."
        )
    own_name = getattr(function, "__name__", "")
    # A lambda has no name of its own, only the one that it was assigned to.
    namespace = getattr(function, "__globals__", {})
    for name in [own_name, *(name for name in TASKS if namespace.get(name) is function)]:
        if name in TASKS:
            return TASKS[name]
    guesses = "".join(f" Did you mean {name}?" for name in get_close_matches(own_name, TASKS, n=1))
    raise ValueError(
        f"No task is called {own_name!r}. Keep the name that the sheet gives.{guesses}"
    )
