"""Make NAME.tasks.json, the file of checks that goes to students with a sheet.

For a graded sheet, that file holds neither the right choices nor the right numbers.
"""

import json
import re
from dataclasses import replace
from typing import Any

from helpers._course.checking.choices import LETTERS
from helpers._course.checking.compiled import FORMAT, CompiledTask
from helpers._course.checking.form import Form
from helpers._course.checking.lookup import read_checks
from helpers._course.checking.results import all_match, as_plain
from regression_course.tasks.common_mistakes import first_feature_only
from regression_course.tasks.compiler import for_students, imitate
from regression_course.tasks.model import Number, Sheet, Task
from regression_course.tasks.numbers import Working, as_values
from regression_course.tasks.sheets import errors_located_in, solution_of

RECORDS_A_NUMBER = re.compile(rb"Report\(.*\.record\( *\w+ *=", re.DOTALL)
CHOSEN = re.compile(r"""(\w+) *= *(?:helpers\.)?choose\( *["']([a-f])["']""")
FIRST_FORMAT_WITH_FORMS = 3


def checks_as_json(sheet: Sheet) -> str:
    stored: dict[str, Any] = {"format": FORMAT, "graded": sheet.is_graded, "lesson": sheet.lesson}
    with errors_located_in(sheet.path):
        tasks = [as_handed_out(sheet, for_students(task)) for task in sheet.checked]
        stored["tasks"] = [task.as_stored() for task in tasks]
        if sheet.numbers or sheet.write_ups or sheet.is_personal or sheet.form.given:
            stored["form"] = vars(form_of(sheet))
    return json.dumps(stored, separators=(",", ":")) + "\n"


def as_handed_out(sheet: Sheet, task: CompiledTask) -> CompiledTask:
    """Return a task without the hints, or the right choice, that this sheet keeps from students."""
    if not sheet.has_hints:
        task = replace(task, hints=[], hint="")
    if not (sheet.is_graded and task.is_question):
        return task
    options = len(task.accepted) + len(task.mistakes)
    return replace(task, hint="", accepted=[], mistakes=[], options=options)


def form_of(sheet: Sheet) -> Form:
    """Return what a student's Report needs to know: the data, the numbers and the write-ups."""
    numbers: dict[str, dict[str, Any]] = {
        n.name: {"positive": n.positive, "tolerance": n.tolerance} for n in sheet.numbers
    }
    if numbers and not (sheet.is_graded or sheet.is_personal):
        working = Working(sheet, "", "")
        for number in sheet.numbers:
            numbers[number.name]["key"] = _key_to(number, sheet, working)
    return replace(
        sheet.form,
        numbers=numbers,
        needs_figure={rubric.number: rubric.figure for rubric in sheet.write_ups},
        cells=sheet.wording.cells,
        pictures=sheet.wording.pictures,
        is_personal=sheet.is_personal,
    )


def require_current(sheet: Sheet, *, to_the_word: bool) -> None:
    """Refuse a sheet whose tasks have changed since its file of checks was made.

    A change that could alter a mark always counts. With `to_the_word`, a change of wording does
    too.
    """
    solution = solution_of(sheet.path)
    if not sheet.numbers and solution.exists() and RECORDS_A_NUMBER.search(solution.read_bytes()):
        raise ValueError(
            f"{solution} records numbers, but {sheet.path.name} declares none, so they would go "
            "unmarked. Declare each with @number, as the course's own lab_report_tasks.py does."
        )
    if sheet.is_graded and not to_the_word:
        _require_the_solutions_letters(sheet)
    if not sheet.checks.exists():
        return
    with errors_located_in(sheet.path):
        changed = _first_change(sheet, read_checks(sheet.checks), to_the_word)
    if changed:
        remedy = "Undo the change or, if you mean it, run `regression-course refresh` on that file."
        if sheet.is_borrowed:
            remedy = "This is a student's copy. Give the course that it came from with --course."
        raise ValueError(
            f"{changed} in {sheet.path} has changed since {sheet.checks} was made, so marks would "
            f"differ from the students' ticks. {remedy}"
        )


def right_letters(question: Task) -> list[str]:
    """Return the letters of the options that a question accepts."""
    return sorted(LETTERS[answer()] for answer in (question.answer, *question.also_right))


def _require_the_solutions_letters(sheet: Sheet) -> None:
    """Raise ValueError if a question no longer accepts the option that the solution chooses.

    A graded sheet's checks file has no letters, so only the solution can show such a change.
    """
    choices = [found.groups() for line in sheet.wording.lines if (found := CHOSEN.match(line))]
    for task in (task for task in sheet.tasks if task.is_question):
        chosen = {letter for name, letter in choices if name == task.name}
        if chosen and not chosen.intersection(right_letters(task)):
            raise ValueError(
                f"{task.name} in {sheet.path} does not accept {min(chosen)!r}, which its solution "
                "chooses. Undo the change or, if you mean it, change the solution too and run "
                "`regression-course refresh` on that file."
            )


def _key_to(number: Number, sheet: Sheet, working: Working) -> dict[str, Any]:
    """Return a number's right values, and the values that each slip gives."""

    def shortened(values: list[float]) -> list[float]:
        return [float(f"{value:.10g}") for value in values]  # the rest differs between processors

    slips = [
        [slip.name, slip.hint, shortened(as_values(working.result(number, slip.changes)))]
        for slip in sheet.slips
        if slip.changes.keys() & number.parameters
    ]
    right = shortened(working.right[number.name])
    return {"right": right, "tolerance": number.tolerance, "hint": number.hint, "slips": slips}


def _first_change(sheet: Sheet, stored: dict[str, Any], to_the_word: bool) -> str:
    """Return the name of the first thing that differs from the stored checks, or else ""."""
    # A warm-up has no points, so a change to one changes no mark.
    tasks = {task.name: task for task in sheet.checked if task.points or to_the_word}
    kept = [task for task in stored["tasks"] if task["points"] or to_the_word]
    old = {task["name"]: CompiledTask.from_stored(task) for task in kept}
    if to_the_word and sheet.is_graded != stored.get("graded", False):
        return "Whether course.toml lists as graded the sheet"
    for name in tasks | old:
        if name not in tasks or name not in old or not _marks_alike(tasks[name], old[name]):
            return name
        if to_the_word and old[name].accepted and not _worded_alike(sheet, tasks[name], old[name]):
            return name
    if "form" not in stored:
        return "A number" if sheet.numbers and stored["format"] >= FIRST_FORMAT_WITH_FORMS else ""
    was, now = Form(**stored["form"]), form_of(sheet)
    if _in_outline([was.given, was.columns, was.rows]) != _in_outline(
        [now.given, now.columns, now.rows]
    ):
        return "The data"
    for name in was.numbers | now.numbers:
        if name not in was.numbers or name not in now.numbers:
            return name
        tolerance = now.numbers[name]["tolerance"]
        if was.numbers[name].get("tolerance", tolerance) != tolerance:  # format 3 has none
            return name
        keys = [form.numbers[name].get("key", {}).get("right") for form in (was, now)]
        if all(keys) and _in_outline(keys[0]) != _in_outline(keys[1]):
            return name
    return ""


def _in_outline(data: Any) -> Any:
    """Round every float in plain data to six significant digits, for a comparison."""
    return json.loads(json.dumps(data), parse_float=lambda text: f"{float(text):.6g}")


def _marks_alike(task: Task, old: CompiledTask) -> bool:
    """Return whether a task still has its stored points, tolerance and right results."""
    if task.is_question and old.accepted:
        right = sorted([answer()] for answer in (task.answer, *task.also_right))
        return (right, task.points) == (sorted(old.accepted), old.points)
    results = [as_plain(imitate(task, [], inputs)) for inputs in old.trials]
    is_right = all(all_match(results, right, task.tolerance) for right in old.accepted[:1])
    return is_right and (task.points, task.tolerance) == (old.points, old.tolerance)


def _worded_alike(sheet: Sheet, task: Task, old: CompiledTask) -> bool:
    """Return whether a task still has its stored hints and names of mistakes."""
    steps = [step if isinstance(step, str) else step["working"] for step in old.hints]
    # A file from before there were hints has none, as has a task with only a `hint`.
    if steps != (task.step_words() or steps) * sheet.has_hints:
        return False
    causes = {cause for mistake in old.mistakes for cause in mistake.causes}
    declared = {(m.name, m.hint) for m in [*task.mistakes, *first_feature_only(task.answer)]}
    names = {cause.name for cause in causes}
    has_same_hint = old.hint == (task.hint if sheet.has_hints else "")
    return has_same_hint and causes <= declared and {m.name for m in task.mistakes} <= names
