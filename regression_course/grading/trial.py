"""Grade an author's own code, to see that it and the file of tasks agree."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from regression_course.course import Course
from regression_course.grading.sandbox.limits import GraderFailure, Limits, NotFinished
from regression_course.grading.scoring.examiner import Examiner, runners_for
from regression_course.grading.scoring.numbers import Correctness
from regression_course.grading.scoring.observer import Observed
from regression_course.tasks.model import Sheet


class Tried(NamedTuple):
    """What the grader made of one notebook's code."""

    missed: dict[str, str]  # the feedback on each answer that earns no points
    numbers: dict[str, float]  # as they were recorded


@contextmanager
def trial_grader(course: Course, sheet: Sheet) -> Iterator[Callable[[list[str]], Tried]]:
    """Yield a function that grades a list of code cells as answers to this sheet."""
    examiner = Examiner({sheet.name: sheet}, seed=1, readable=None)
    with runners_for(course, Limits(seconds=300, megabytes=100_000), 1) as (runner,):

        def grade(cells: list[str]) -> Tried:
            try:
                (seen,) = examiner.observe(cells, [sheet.name], runner)
            except (NotFinished, GraderFailure) as error:
                raise ValueError(
                    f"{sheet.name} could not be tried in the grader: {error}"
                ) from None
            return Tried(_missed(sheet, seen), seen.reports[0].given if seen.reports else {})

        yield grade


def _missed(sheet: Sheet, seen: Observed) -> dict[str, str]:
    missed = {name: mark.words for name, mark in seen.marks.items() if not mark.points}
    judged = seen.reports[0].numbers if seen.reports else {}
    for name in (number.name for number in sheet.numbers):
        if name not in judged or judged[name].given is None:
            missed[name] = " ".join([f"{name} is not recorded.", *seen.notes])
        elif judged[name].correctness is not Correctness.RIGHT:
            given, right = judged[name][:2]
            missed[name] = f"{name} is {given:.5g} there, and {right:.5g} in the tasks."
    return missed
