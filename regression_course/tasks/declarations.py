"""What a file of tasks can say. Each of these adds to the sheet that is being loaded."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._course.checking.choices import LETTERS, choose
from helpers._course.checking.compiled import pack
from helpers._course.checking.observation import Function
from helpers._course.checking.report import Report
from regression_course.tasks.model import Mistake, Number, Sheet, Slip, Task

sheet_being_loaded: ContextVar[Sheet] = ContextVar("sheet_being_loaded")


def task(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to be the right answer to the task of the same name."""

    def declare(answer: Function) -> Function:
        sheet = _sheet_for(answer)
        steps = declaration.get("hints")
        if isinstance(steps, list | tuple) and steps and isinstance(steps[0], str):
            declaration.setdefault("hint", steps[0])
        declared = Task(answer=answer, sheet=sheet.name, **declaration)
        (sheet.warm_ups if declared.is_a_warm_up else sheet.tasks).append(declared)
        return answer

    return declare


def question(
    name: str,
    *,
    right: str | Sequence[str],
    because: str,
    wrong: Mapping[str, tuple[str, str]],
    points: float = 1,
    section: tuple[int, str] | None = None,
) -> None:
    """Declare a multiple-choice question. Each wrong letter has a misconception and a hint."""
    accepted = [right] if isinstance(right, str) else list(right)
    letters = sorted([*accepted, *wrong], key=str)
    if not accepted or len(letters) < 2 or letters != list(LETTERS[: len(letters)]):
        raise ValueError(
            f"The options of {name} must be two to six letters from a on, each once, in `right` "
            "or in `wrong`."
        )
    answer, *also_right = map(choose, accepted)
    answer.__name__ = name
    mistakes = [Mistake(*words, choose(letter)) for letter, words in wrong.items()]
    task(
        make_inputs=lambda generator, rows: (),
        hint=because,
        mistakes=mistakes,
        also_right=also_right,
        points=points,
        section=section,
        is_question=True,
    )(answer)


def number(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to give the number of the same name, or a list of choices."""

    def declare(answer: Function) -> Function:
        sheet = _sheet_for(answer)
        known = ["data", *(earlier.name for earlier in [*sheet.tasks, *sheet.numbers])]
        for name, parameter in inspect.signature(answer).parameters.items():
            if name not in known and parameter.default is parameter.empty:
                raise ValueError(
                    f"{answer.__name__} takes {name}, which is none of {', '.join(known)}. "
                    "Declare that above it, or give it a default."
                )
        sheet.numbers.append(Number(answer=answer, **declaration))
        return answer

    return declare


def slip(name: str, hint: str, /, *, same_as: Sequence[str] = (), **changes: Any) -> None:
    """Declare a mistake that costs once, however many numbers it spoils."""
    sheet = _sheet()
    parameters = {parameter for each in sheet.numbers for parameter in each.parameters}
    if not changes or changes.keys() - parameters:
        raise ValueError(
            f"The slip {name!r} must give other values for parameters of the numbers above it, "
            f"which are: {', '.join(sorted(parameters))}."
        )
    sheet.slips.append(Slip(name, hint, changes, same_as))


def write_up(position: int, *, figure: bool = False, numbers: Sequence[str] | None = None) -> None:
    """Say more about a write-up, whose heading in the notebook is all that it needs."""
    sheet = _sheet()
    if unknown := set(numbers or []) - {each.name for each in sheet.numbers}:
        raise ValueError(f"No number called {min(unknown)} is declared above this write-up.")
    # One that has been taken out of the notebook is simply not asked for.
    sheet.write_ups = [
        replace(each, figure=figure, numbers=numbers) if each.number == str(position) else each
        for each in sheet.write_ups
    ]


def given(**values: Any) -> None:
    """Values that every student finds on their report, and the numbers on `data`."""
    _sheet().form.given.update(_stored(values))


def own_rows(count: int, /, **columns: ArrayLike) -> None:
    """Each student gets this many rows of a table, chosen by their number and the term's code."""
    sheet = _sheet()
    lengths = {len(np.asarray(column)) for column in columns.values()}
    if len(lengths) != 1 or type(count) is not int or not 0 < count < min(lengths):
        raise ValueError("own_rows needs a count, and columns of one length that is above it.")
    stored = _stored({name: np.asarray(column) for name, column in columns.items()})
    sheet.form = replace(sheet.form, columns=stored, rows=count)


def own_data(make: Callable[[str, str], object]) -> None:
    """For data that the sheet's own code makes, from a student number and a term code."""
    _sheet().make_data = make


def after_lesson(lesson: int) -> None:
    """The blank sheet stands with the lessons, and is left out with this one."""
    _sheet().lesson = int(lesson)


def _sheet() -> Sheet:
    if (sheet := sheet_being_loaded.get(None)) is None:
        raise ValueError(
            "Tasks are declared in solutions/NAME_tasks.py, beside solutions/NAME.ipynb. "
            "Do not run or import that file: run `regression-course refresh` on the notebook."
        )
    return sheet


def _sheet_for(answer: Function) -> Sheet:
    sheet = _sheet()
    if answer.__name__ in [earlier.name for earlier in [*sheet.answers, *sheet.warm_ups]]:
        raise ValueError(f"Two tasks are called {answer.__name__}. Rename one.")
    return sheet


def _stored(values: dict[str, Any]) -> dict[str, Any]:
    if taken := values.keys() & {*dir(Report), "recorded", "student_number", "term_code"}:
        raise ValueError(f"A report has its own {min(taken)}. Give your data another name.")
    try:
        return {name: pack(value) for name, value in values.items()}
    except TypeError as error:
        raise ValueError(f"This is a {error}. Use numbers, text, lists and NumPy arrays.") from None
