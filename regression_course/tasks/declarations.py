"""What a task is: a right answer, a way to make inputs, and the mistakes that we know."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import numpy as np

from helpers.checking.choices import LETTERS, choose
from helpers.checking.compiled import Inputs
from helpers.checking.observation import Function

GRADE_COLUMNS = ["submission", "total", "status", "flags", "feedback", "sheet", "maximum"]


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that we can reproduce, in one of three ways.

    The last two can be combined with another mistake, so prefer them where they fit.
    """

    name: str
    hint: str
    from_inputs: Function | None = None  # a whole wrong answer
    from_result: Function | None = None  # turns the right result into the wrong one
    with_inputs: Callable[..., Inputs] | None = None  # other arguments for the right answer

    def __post_init__(self) -> None:
        if [self.from_inputs, self.from_result, self.with_inputs].count(None) != 2:
            raise ValueError(
                f"The mistake {self.name!r} needs exactly one of from_inputs, from_result and "
                "with_inputs."
            )


@dataclass(frozen=True)
class Task:
    answer: Function
    sheet: str
    make_inputs: Callable[[np.random.Generator, int], Inputs]
    hint: str  # for a wrong answer that matches no known mistake
    mistakes: Sequence[Mistake] = ()
    points: float = 1
    also_right: Sequence[Function] = ()  # other conventions that the sheet allows
    ready_made: Sequence[str] = ()  # library functions and classes that would do the work
    tolerance: float = 1e-6  # relative to the largest number in the right answer
    is_question: bool = False

    def __post_init__(self) -> None:
        for option, value in [("points", self.points), ("tolerance", self.tolerance)]:
            if type(value) not in (int, float) or not 0 < value < math.inf:
                raise ValueError(f"{option} must be a positive number, not {value!r}.")
        for option in ("mistakes", "also_right", "ready_made"):
            if not isinstance(getattr(self, option), list | tuple):
                raise ValueError(f"{option} must be a list. Put square brackets around it.")
        if self.name in GRADE_COLUMNS:
            raise ValueError(f"grades.csv has a column called {self.name}. Rename the task.")

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)


# The name of the sheet whose file is being loaded, and its tasks so far.
sheet_being_loaded: ContextVar[tuple[str, list[Task]]] = ContextVar("sheet_being_loaded")


def task(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to be the right answer to the task of the same name."""

    def declare(answer: Function) -> Function:
        loading = sheet_being_loaded.get(None)
        if loading is None:
            raise ValueError(
                "Tasks are declared in solutions/NAME_tasks.py, beside solutions/NAME.ipynb. "
                "Do not run or import that file: run `regression-course refresh` on the notebook."
            )
        sheet, tasks = loading
        if answer.__name__ in [earlier.name for earlier in tasks]:
            raise ValueError(f"Two tasks are called {answer.__name__}. Rename one.")
        tasks.append(Task(answer, sheet, **declaration))
        return answer

    return declare


def question(
    name: str, *, right: str, because: str, wrong: Mapping[str, tuple[str, str]], points: float = 1
) -> None:
    """Declare a multiple-choice question. Each wrong letter has a misconception and a hint."""
    if not wrong or sorted([right, *wrong]) != list(LETTERS[: len(wrong) + 1]):
        raise ValueError(
            f"The options of {name} must be two to six letters from a on, each once, in `right` "
            "or in `wrong`."
        )
    answer = choose(right)
    answer.__name__ = name
    mistakes = [Mistake(*words, choose(letter)) for letter, words in wrong.items()]
    task(
        make_inputs=lambda generator, rows: (),
        hint=because,
        mistakes=mistakes,
        points=points,
        is_question=True,
    )(answer)
