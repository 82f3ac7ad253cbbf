"""check(), the student's way in."""

import dis
import sys
from types import FrameType

from helpers.checking.feedback import Feedback
from helpers.checking.judge import judge
from helpers.checking.lookup import task_for
from helpers.checking.observation import Function, being_observed, observe
from helpers.language import _


def check(function: Function) -> Feedback:
    """Try your function on several inputs, and say what went wrong if anything did."""
    if isinstance(function, str) and len(function) == 1:
        raise ValueError(_('To answer a question, write choose("b") around your letter.'))
    if not callable(function):
        raise ValueError(
            _(
                "check needs the function itself, not its result: check(gradient), with no "
                "brackets after the name. If you reused the name for a value, run the def again."
            )
        )
    if being_observed.get():
        raise ValueError(_("check is inside your function. Move it below, with no indent."))
    caller = sys._getframe(1)
    task = task_for(function, caller.f_globals)
    seen = observe(function, task)
    feedback = Feedback(judge(task, seen))
    if seen.failure and seen.failure.interrupted and not _in_notebook():
        print(feedback)
        raise KeyboardInterrupt  # in a script, Ctrl-C must still end the program
    if _discards_result(caller):
        _show(feedback)
    return feedback


def _discards_result(caller: FrameType) -> bool:
    """Whether the call stands alone, in a script or above a cell's last line.

    Nobody would see the feedback then, and silence looks like a pass.
    """
    later = (step for step in dis.get_instructions(caller.f_code) if step.offset > caller.f_lasti)
    return next(later).opname == "POP_TOP"


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and ipython.get_ipython() is not None


def _show(feedback: Feedback) -> None:
    if _in_notebook():
        from IPython.display import display

        display(feedback)
    else:
        print(feedback)
