"""Check that a solution earns every automatic point, and that its blank gives no answer away."""

from pathlib import Path

from nbformat import NotebookNode

from helpers._course.checking.write_ups import HEADING
from regression_course.course import Course
from regression_course.grading.trial import trial_grader
from regression_course.tasks.blank_sheet import sheet_path_of
from regression_course.tasks.checks_file import require_current
from regression_course.tasks.model import Sheet
from regression_course.tasks.one_answer_open import SolvedCode
from regression_course.tasks.rubrics import EXAMPLE
from regression_course.tasks.sheets import tasks_file


def require_sound(
    course: Course, path: Path, sheet: Sheet | None, solution: NotebookNode, blank: NotebookNode
) -> None:
    """Refuse a sheet unless its solution earns every automatic point, and its blank earns none."""
    prose = [cell for cell in solution.cells if cell.cell_type == "markdown"]
    has_answers = any("answer" in cell.metadata.get("tags", []) for cell in prose)
    if (has_answers or any(HEADING.search(cell.source) for cell in prose)) and not (
        sheet and sheet.write_ups
    ):
        raise ValueError(
            f"{path} was not saved: its written answers would go unmarked. Give each a heading "
            f"like {EXAMPLE}, and the sheet a {tasks_file(path).name}, even an empty one."
        )
    if sheet is None:
        return
    require_current(sheet, to_the_word=True)
    ticked = [task.name for task in sheet.checked if not (sheet.is_graded and task.is_question)]
    if unticked := [name for name in ticked if name not in _passed_in(solution)]:
        raise ValueError(
            f"{path} was not saved: no cell of it shows check({unticked[0]}) passing. Add that "
            "line, or run the notebook to see what check says."
        )
    given_away, code = _passed_in(blank), SolvedCode(solution, sheet)
    if code.in_doubt or sheet.is_graded:  # check cannot vouch for these, so the grader does
        with trial_grader(course, sheet) as grade:
            missed, numbers = grade(_code_of(solution))
            if missed:
                raise ValueError(
                    f"{path} was not saved: it and {sheet.path.name} disagree. Graded, it is told: "
                    f"{next(iter(missed.values()))}"
                )
            still_open = grade(_code_of(blank)).missed
            given_away += [
                a.name for a in [*sheet.tasks, *sheet.numbers] if a.name not in still_open
            ]
            given_away += [
                name
                for name in code.in_doubt
                if name not in grade(code.without(name, numbers)).missed
            ]
    if given_away:
        raise ValueError(
            f"{sheet_path_of(path, sheet)} was not saved: it would give away the answer to "
            f"{given_away[0]}. In {path}, put that answer between # BEGIN SOLUTION and "
            "# END SOLUTION."
        )


def _passed_in(notebook: NotebookNode) -> list[str]:
    """Return the names of the tasks that the notebook's outputs show passing `check`."""
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    notes = [output.get("metadata", {}).get("text/html", {}) for output in outputs]
    return [note["task"] for note in notes if note.get("passed")]


def _code_of(notebook: NotebookNode) -> list[str]:
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]
