"""progress(): a sheet's ticks, and what is left. Nothing is stored or sent anywhere."""

import sys
from pathlib import Path
from typing import Any

from helpers._course.checking.check import show_if_discarded
from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.feedback import SIGNS
from helpers._course.checking.findings import Outcome
from helpers._course.checking.judge import judge
from helpers._course.checking.lookup import stored_sheets
from helpers._course.checking.notice import Line, Notice
from helpers._course.checking.observation import Function, observe
from helpers._course.checking.stumbles import not_renewed
from helpers._course.drills.practice import practice_paths
from helpers._course.shared.locations import course_in_use
from helpers.language import _


def progress() -> Notice:
    """Test every answer of this sheet again, and list what is done and what is left.

    Returns
    -------
    Notice
        It shows itself in a notebook. `.message` is its text.

    Examples
    --------
    >>> from helpers import progress
    >>> progress()
    No answers yet...
    """
    caller = sys._getframe(1)
    answers = {name: value for name, value in caller.f_globals.items() if callable(value)}
    tried = answers.keys() | not_renewed
    sheets: list[Any] = [
        [task for task in stored["tasks"] if task["points"]]  # a warm-up need not be done
        for stored in stored_sheets(Path(), course_in_use())
    ]
    stored: list[Any] = max([[], *sheets], key=lambda tasks: sum(t["name"] in tried for t in tasks))
    run_them = Line(_("To count cells that you have not run yet, choose Run → Run All Cells."))
    if not any(task["name"] in tried for task in stored):
        return show_if_discarded(Notice(_("No answers yet."), "○", [run_them]), caller)

    outcomes = {task["name"]: _outcome(task, answers) for task in stored}
    left = [n for n in outcomes if outcomes[n] in (Outcome.WRONG, Outcome.NOT_ATTEMPTED)]
    lines = [Line(f"{SIGNS[outcome]} {name}", is_code=True) for name, outcome in outcomes.items()]
    for name in (name for name in outcomes if name in not_renewed):
        message = _(
            "The cell that defines {task} stopped with an error. Mend it, and run it again."
        )
        lines.append(Line(message.format(task=name)))
    if has_recorded := Outcome.RECORDED in outcomes.values():
        lines.append(Line(_("● means that your choice is recorded. It may be right or wrong.")))
    if left:
        lines.append(Line(_("Next: {task}.").format(task=left[0])))
    if outcomes.keys() - tried:
        lines.append(run_them)
    if (lesson := stored[0]["sheet"][:2]).isdecimal() and int(lesson) in practice_paths():
        lines.append(Line(_("For questions with fresh numbers, run:")))
        lines.append(Line(f"from helpers import practice\npractice({int(lesson)})", is_code=True))
    counts = {"done": len(outcomes) - len(left), "count": len(outcomes)}
    headline = _("{done} of {count} done.").format(**counts) + f" ({stored[0]['sheet']})"
    whole = Outcome.NOT_ATTEMPTED if left else Outcome.RECORDED if has_recorded else Outcome.PASSED
    return show_if_discarded(Notice(headline, SIGNS[whole], lines), caller)


def _outcome(stored: dict[str, Any], answers: dict[str, Function]) -> Outcome:
    task = CompiledTask.from_stored(stored)
    if task.name in not_renewed:
        return Outcome.WRONG
    if task.name not in answers:
        return Outcome.NOT_ATTEMPTED
    return judge(task, observe(answers[task.name], task)).outcome
