"""check(), which a student calls to test an answer."""

import dis
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from types import FrameType
from typing import TypeVar

from helpers._course.checking import stumbles
from helpers._course.checking.feedback import Feedback
from helpers._course.checking.findings import FindingKind, Outcome, Repair, Verdict
from helpers._course.checking.judge import judge
from helpers._course.checking.lookup import task_for
from helpers._course.checking.notice import Line, Notice
from helpers._course.checking.observation import Function, being_observed, observe
from helpers.language import _

Shown = TypeVar("Shown", bound=Notice)
SEARCH_UNTIL = 2.0  # seconds after check was called
NOT_IN_THE_BODY = {FindingKind.IMPORTED, FindingKind.ARGUMENT_COUNT, FindingKind.ARGUMENT_ORDER}

stumbles.install()


def check(function: Function) -> Feedback:
    """Test your answer to a task, and say what went wrong if anything did.

    Parameters
    ----------
    function : callable
        Your function, with the name that the sheet gives it. Or a letter from `choose`.

    Returns
    -------
    Feedback
        It shows itself in a notebook. `.passed` is True or False, and `.message` is its text.

    Examples
    --------
    >>> from helpers import check
    >>> def predict_line(x, slope, intercept):
    ...     return slope * x
    >>> check(predict_line).passed
    False
    """
    require_function(function, "check")
    caller = sys._getframe(1)
    task = task_for(function, caller.f_globals)
    end = time.monotonic() + SEARCH_UNTIL
    seen = observe(function, task)
    verdict = with_faulty_line(judge(task, seen), function, end)
    feedback = Feedback(verdict, *_offer(verdict, "hint" in caller.f_globals))
    was_interrupted = seen.failure and seen.failure.exception == KeyboardInterrupt.__name__
    if was_interrupted and not stumbles.notebook_shell():
        print(feedback)
        raise KeyboardInterrupt  # in a script, Ctrl-C must still end the program
    return show_if_discarded(feedback, caller)


def require_function(function: Function, command: str) -> None:
    """Raise an error that explains the misuse, if `command` was not given a function properly."""
    if isinstance(function, str) and len(function) == 1:
        raise ValueError(_('To answer a question, write choose("b") around your letter.'))
    if not callable(function):
        message = _(
            "{command} needs the function itself, not its result: {command}(gradient), with no "
            "brackets after the name. If you reused the name for a value, run the def again."
        )
        raise ValueError(message.format(command=command))
    if being_observed.get():
        message = _("{command} is inside your function. Move it below, with no indent.")
        raise ValueError(message.format(command=command))


def with_faulty_line(verdict: Verdict, function: Function, end: float) -> Verdict:
    """Add to a wrong function's verdict what a search until the time `end` finds."""
    failure = verdict.seen.failure
    if not verdict.example or (failure and failure.was_stopped):
        return verdict
    if NOT_IN_THE_BODY.intersection(cause.kind for cause in verdict.causes):
        return verdict
    from helpers._course.checking.search.locate import locate  # a right answer need not wait for it

    located = locate(function, verdict.task, verdict.seen, end)
    if located.failing_helper and not failure:
        verdict = replace(verdict, causes=[])  # they would blame this function for the other's
    if len(verdict.causes) == 2 and located.repair in (Repair.CHANGE_ONE, Repair.ADD_A_LINE):
        verdict = replace(verdict, causes=[])  # one change is enough, so there are not two faults
    return replace(verdict, located=located)


def _offer(verdict: Verdict, has_hint: bool) -> Iterator[Line]:
    """Yield the line that offers a hint, if the student may want one."""
    if verdict.task.hints and verdict.outcome in (Outcome.WRONG, Outcome.NOT_ATTEMPTED):
        code = f"hint({verdict.task.name})"
        code = code if has_hint else f"from helpers import hint; {code}"
        yield Line(_("Stuck? Run {code} in a new cell.").format(code=code))


def show_if_discarded(notice: Shown, caller: FrameType) -> Shown:
    """Display the notice now if the caller throws it away, and return it in any case.

    That happens in a script, and above a cell's last line. Silence there would look like a pass.
    """
    later = (step for step in dis.get_instructions(caller.f_code) if step.offset > caller.f_lasti)
    if next(later).opname != "POP_TOP":
        return notice
    if stumbles.notebook_shell():
        from IPython.display import display

        display(notice)
    else:
        print(notice)
    return notice
