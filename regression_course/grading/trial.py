"""Grade an author's own notebooks, to see that they and the file of tasks agree."""

from nbformat import NotebookNode

from regression_course.course import Course
from regression_course.grading.sandbox.limits import GraderFailure, Limits, NotFinished
from regression_course.grading.scoring.examiner import Examiner, runners_for
from regression_course.grading.scoring.numbers import Correctness
from regression_course.tasks.model import Sheet


def unmarked_in(
    course: Course, sheet: Sheet, notebooks: list[NotebookNode]
) -> list[dict[str, str]]:
    """Return, for each notebook, the feedback on each answer that earns no points."""
    examiner, found = Examiner({sheet.name: sheet}, seed=1, readable=None), []
    with runners_for(course, Limits(seconds=300, megabytes=100_000), 1) as (runner,):
        for notebook in notebooks:
            cells = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
            try:
                (seen,) = examiner.observe(cells, [sheet.name], runner)
            except (NotFinished, GraderFailure) as error:
                raise ValueError(
                    f"{sheet.name} could not be tried in the grader: {error}"
                ) from None
            missed = {name: mark.words for name, mark in seen.marks.items() if not mark.points}
            judged = seen.reports[0].numbers if seen.reports else {}
            for name in (number.name for number in sheet.numbers):
                if name not in judged or judged[name].given is None:
                    missed[name] = " ".join([f"{name} is not recorded.", *seen.notes])
                elif judged[name].correctness is not Correctness.RIGHT:
                    given, right = judged[name][:2]
                    missed[name] = f"{name} is {given:.5g} there, and {right:.5g} in the tasks."
            found.append(missed)
    return found
