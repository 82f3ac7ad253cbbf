"""The declarations in a file of tasks. Each one adds to the sheet that is being loaded."""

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
    """Declare the decorated function to be the right answer to the task of the same name.

    Parameters
    ----------
    make_inputs : callable
        Takes a NumPy generator and a number of rows, from 4 to 31, and returns a tuple of
        arguments for the function. It must draw its random numbers only from that generator.
    points : float, default 1
        A student earns all of them or none. With 0, the task is a warm-up, which is not graded.
    mistakes : list of Mistake, optional
        The wrong answers that `check` should recognise.
    hints : list of str or Worked, optional
        The steps that `hint` shows, one at a time.
    hint : str, optional
        What `check` says about a wrong answer of unknown cause. The default is the first hint.
    section : tuple of (int, str), optional
        The lesson and the heading to link to.
    also_right : list of callable, optional
        Answers that follow other conventions, and that you accept too.
    ready_made : list of str, optional
        Library functions that would do the work. The grader flags an answer that uses one.
    tolerance : float, default 1e-6
        The error that is allowed, as a share of the largest number in the right result.
    seconds : float, default 2
        The CPU time after which `check` stops one call.

    Returns
    -------
    callable
        A decorator, which leaves the function as it is.

    Examples
    --------
    >>> from regression_course.tasks import task
    >>> from regression_course.tasks.random_data import two_vectors
    >>> @task(points=3, make_inputs=two_vectors, hints=["Which residual is furthest from zero?"])
    ... def largest_error(y, y_pred):
    ...     return max(abs(y - y_pred))
    """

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
    """Declare a multiple-choice question. Its text and its options stand in the notebook.

    Parameters
    ----------
    name : str
        The variable that the student sets, as in `hurt_most = choose("b")`.
    right : str or list of str
        The letter of the right option, or the letters of all the options that are accepted.
    because : str
        Why that option is right.
    wrong : dict
        For each other letter, a pair: the misconception behind that option, and a hint.
        With `right`, there must be two to six letters, starting from "a".
    points : float, default 1
        The points for the right letter.
    section : tuple of (int, str), optional
        The lesson and the heading to link to.

    Examples
    --------
    >>> from regression_course.tasks import question
    >>> question(
    ...     "hurt_most",
    ...     right="b",
    ...     because="Squaring makes large errors count for more.",
    ...     wrong={"a": ("MAE taken for RMSE", "The MAE treats each unit of error alike.")},
    ... )
    """
    accepted = [right] if isinstance(right, str) else list(right)
    letters = sorted([*accepted, *wrong], key=str)
    if not accepted or len(letters) < 2 or letters != list(LETTERS[: len(letters)]):
        raise ValueError(
            f"The options of {name} must be two to six letters from a on. List every one of them "
            "once, in `right` or in `wrong`."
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
    """Declare the decorated function to give the right value of the number of the same name.

    A student hands the number in with `report.record`. The function's parameters name what the
    number follows from: `data`, or any task or number that is declared above it. If several values
    are right, the function returns a list of them, with the best first.

    Parameters
    ----------
    points : float, default 1
        The points for the right value.
    hint : str, optional
        What a student is told about a wrong value of unknown cause.
    tolerance : float, default 1e-3
        The relative error that is allowed.
    positive : bool, default False
        Whether the number must be above zero.
    ready_made : list of str, optional
        Library functions that would do the work. The grader flags an answer that uses one.

    Returns
    -------
    callable
        A decorator, which leaves the function as it is.

    Examples
    --------
    >>> from regression_course.tasks import given, number
    >>> given(curvature=8)
    >>> @number(points=2)
    ... def largest_stable_rate(data):
    ...     return 2 / data.curvature
    """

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
    """Declare a mistake that costs points only once, however many numbers it spoils.

    Parameters
    ----------
    name : str
        A few words that name the mistake to the student.
    hint : str
        Advice for a student who has made it.
    same_as : list of str, optional
        The names of a task's mistakes that are this same mistake. A student who has lost points
        for one of those, or for a `Mistake` called `name`, loses no more for this slip.
    **changes
        The values that reproduce the mistake, for parameters of the numbers declared above.

    Examples
    --------
    >>> import numpy as np
    >>> from regression_course.tasks import given, number, slip
    >>> given(errors=np.array([1.0, -3.0]))
    >>> @number()
    ... def mse(data, mean=np.mean):
    ...     return mean(data.errors**2)
    >>> slip("a sum for a mean", "Divide by m.", mean=np.sum)
    """
    sheet = _sheet()
    parameters = {parameter for each in sheet.numbers for parameter in each.parameters}
    if not changes or changes.keys() - parameters:
        raise ValueError(
            f"The slip {name!r} must give other values for parameters of the numbers above it, "
            f"which are: {', '.join(sorted(parameters))}."
        )
    sheet.slips.append(Slip(name, hint, changes, same_as))


def write_up(position: int, *, figure: bool = False, numbers: Sequence[str] | None = None) -> None:
    """Set the options of a write-up, which is a written answer that a person marks.

    The write-up itself is declared by its heading in the solution notebook, such as "### Write-up
    1: the worst miss (4 points)". Call this only to change the defaults.

    Parameters
    ----------
    position : int
        The number in the write-up's heading.
    figure : bool, default False
        Whether `report.check()` asks the student for a figure.
    numbers : list of str, optional
        The recorded numbers that a marker sees beside the answer. The default is all of them.

    Examples
    --------
    >>> from regression_course.tasks import number, write_up
    >>> @number()
    ... def slope():
    ...     return 0.5
    >>> write_up(1, figure=True, numbers=["slope"])
    """
    sheet = _sheet()
    if unknown := set(numbers or []) - {each.name for each in sheet.numbers}:
        raise ValueError(f"No number called {min(unknown)} is declared above this write-up.")
    # One that has been taken out of the notebook is simply not asked for.
    sheet.write_ups = [
        replace(each, figure=figure, numbers=numbers) if each.number == str(position) else each
        for each in sheet.write_ups
    ]


def given(**values: Any) -> None:
    """Give every student the same values.

    Parameters
    ----------
    **values : numbers, text, lists or NumPy arrays
        Each becomes an attribute of the student's `report`, and of a number's `data`.

    Examples
    --------
    A student reads this value as `report.rate`, and a number's function as `data.rate`.

    >>> from regression_course.tasks import given
    >>> given(rate=0.03)
    """
    _sheet().form.given.update(_stored(values))


def own_rows(count: int, /, **columns: ArrayLike) -> None:
    """Give each student their own rows of a table, chosen by their number and the term's code.

    Parameters
    ----------
    count : int
        How many rows each student gets. The table must have more than this.
    **columns : array-like
        The table's columns, all of one length. The student's rows of each become an attribute
        of their `report`, and of a number's `data`.

    Examples
    --------
    Each student finds 30 wines in `report.alcohol` and `report.quality`.

    >>> from helpers import load_wine
    >>> from regression_course.tasks import own_rows
    >>> wine = load_wine()
    >>> own_rows(30, alcohol=wine["alcohol"], quality=wine["quality"])
    """
    sheet = _sheet()
    lengths = {len(np.asarray(column)) for column in columns.values()}
    if len(lengths) != 1 or type(count) is not int or not 0 < count < min(lengths):
        raise ValueError("own_rows needs a count, and columns of one length that is above it.")
    stored = _stored({name: np.asarray(column) for name, column in columns.items()})
    sheet.form = replace(sheet.form, columns=stored, rows=count)


def own_data(make: Callable[[str, str], object]) -> None:
    """Tell the grader how to make the data that the sheet's own code makes for each student.

    `make` does not go to students, so the notebook needs code that makes the same data.

    Parameters
    ----------
    make : callable
        Takes a student number and a term code, both as text, and returns an object. The
        attributes of that object become attributes of a number's `data`.

    Examples
    --------
    >>> from types import SimpleNamespace
    >>> from regression_course.tasks import own_data
    >>> def make(student_number, term_code):
    ...     return SimpleNamespace(slope=1 + sum(map(ord, student_number + term_code)) % 5)
    >>> own_data(make)
    """
    _sheet().make_data = make


def after_lesson(lesson: int) -> None:
    """Put the blank sheet among the lessons, in place of the folder of exercises.

    Parameters
    ----------
    lesson : int
        The lesson that the sheet goes with. A handout without that lesson leaves the sheet out.

    Examples
    --------
    >>> from regression_course.tasks import after_lesson
    >>> after_lesson(4)
    """
    _sheet().lesson = int(lesson)


def _sheet() -> Sheet:
    if (sheet := sheet_being_loaded.get(None)) is None:
        raise ValueError(
            "Tasks are declared in solutions/NAME_tasks.py, beside solutions/NAME.ipynb. "
            "Do not run or import that file: run `regression-course refresh` on the notebook."
        )
    return sheet


def _sheet_for(answer: Function) -> Sheet:
    """Return the sheet that is being loaded, and refuse an answer whose name is taken."""
    sheet = _sheet()
    if answer.__name__ in [earlier.name for earlier in [*sheet.answers, *sheet.warm_ups]]:
        raise ValueError(f"Two tasks are called {answer.__name__}. Rename one.")
    return sheet


def _stored(values: dict[str, Any]) -> dict[str, Any]:
    """Return these values as plain data, and refuse a name that a Report already uses."""
    if taken := values.keys() & {*dir(Report), "recorded", "student_number", "term_code"}:
        raise ValueError(f"A report has its own {min(taken)}. Give your data another name.")
    try:
        return {name: pack(value) for name, value in values.items()}
    except TypeError as error:
        raise ValueError(f"This is a {error}. Use numbers, text, lists and NumPy arrays.") from None
