"""A sheet, and the four kinds of answer: a function, a choice, a number and a write-up."""

import inspect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from helpers._course.checking.compiled import USUAL_SECONDS, Inputs
from helpers._course.checking.form import Form
from helpers._course.checking.observation import Function

GRADE_COLUMNS = ["submission", "total", "status", "flags", "feedback", "sheet", "maximum"]


@dataclass(frozen=True)
class Mistake:
    """A known wrong answer, which `check` recognises by its results.

    Give exactly one of the three functions. The last two can be combined with another mistake, so
    prefer them where they fit.

    Parameters
    ----------
    name : str
        A few words that name the mistake to the student.
    hint : str
        Advice for the student. Describe the result and not the code, since other faults can give
        the same result.
    from_inputs : callable, optional
        A whole wrong answer, which takes the same arguments as the right one.
    from_result : callable, optional
        Turns the right result into the wrong one.
    with_inputs : callable, optional
        Turns the arguments into a tuple of other arguments, for the right answer.

    Examples
    --------
    Give a list of mistakes to `@task` or `@drill`, as `mistakes=[squared]`.

    >>> from regression_course.tasks import Mistake
    >>> squared = Mistake("no square root", "Check the units.", from_result=lambda rmse: rmse**2)
    >>> squared.from_result(3)
    9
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


class Worked:
    """A hint that is a tiny example. The student also sees the right answer's result for it.

    Parameters
    ----------
    working : str
        The steps of the example, in words.
    *inputs
        One value for each argument of the task. A list becomes an array where the task takes one.

    Examples
    --------
    >>> from regression_course.tasks import Worked, task
    >>> from regression_course.tasks.random_data import two_vectors
    >>> example = Worked("The residuals are 1 and −3.", [3, 5], [2, 8])
    >>> @task(make_inputs=two_vectors, hints=["Which residual is furthest from zero?", example])
    ... def largest_error(y, y_pred):
    ...     return max(abs(y - y_pred))
    """

    def __init__(self, working: str, /, *inputs: Any) -> None:
        self.working, self.inputs = working, inputs


@dataclass(frozen=True, kw_only=True)
class Computed:
    """An answer that a program can mark, since a function gives the right one."""

    answer: Function
    points: float = 1
    ready_made: Sequence[str] = ()  # library functions and classes that would do the work
    tolerance: float
    hint: str = ""  # for a wrong answer that matches no known mistake

    def __post_init__(self) -> None:
        for option, value in self._positive_options().items():
            if type(value) not in (int, float) or not 0 < value < math.inf:
                raise ValueError(f"{option} must be a positive number, not {value!r}.")
        for option in ("mistakes", "also_right", "ready_made", "hints"):
            if not isinstance(getattr(self, option, ()), list | tuple):
                raise ValueError(f"{option} must be a list. Put square brackets around it.")
        if self.name in GRADE_COLUMNS or self.name.startswith("write_up_"):
            raise ValueError(f"grades.csv has a column called {self.name}. Rename the task.")

    def _positive_options(self) -> dict[str, float]:
        return {"points": self.points, "tolerance": self.tolerance}

    @property
    def name(self) -> str:
        return self.answer.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)


@dataclass(frozen=True, kw_only=True)
class Task(Computed):
    """A function, or a choice, which is a function that returns the position of an option."""

    sheet: str
    make_inputs: Callable[[np.random.Generator, int], Inputs]
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Function] = ()  # other conventions that the sheet allows
    tolerance: float = 1e-6  # relative to the largest number in the right answer
    is_question: bool = False
    hints: Sequence[str | Worked] = ()  # for hint(), a step at a time
    section: tuple[int, str] | None = None  # the lesson and the heading that teach it
    seconds: float = USUAL_SECONDS  # of CPU time, after which check stops one call

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(isinstance(step, str | Worked) for step in self.hints):
            raise ValueError(f"Each of the hints of {self.name} must be text, or Worked(...).")
        if self.section and [*map(type, self.section)] != [int, str]:
            raise ValueError('section must be a lesson and a heading, as in (3, "Standardise").')

    def _positive_options(self) -> dict[str, float]:
        points = {} if self.is_a_warm_up else {"points": self.points}
        return points | {"tolerance": self.tolerance, "seconds": self.seconds}

    @property
    def is_a_warm_up(self) -> bool:
        """Whether this is a function that `check` tests for no points, and the grader ignores."""
        return self.points == 0 and not self.is_question

    @property
    def steps(self) -> Sequence[str | Worked]:
        """The steps that `hint` shows. A question's `hint` is not one, as it gives the answer."""
        return self.hints or ([self.hint] if self.hint and not self.is_question else [])

    def step_words(self) -> list[str]:
        """Return the text of each of the declared hints."""
        return [step if isinstance(step, str) else step.working for step in self.hints]

    def words(self) -> list[str]:
        """Return the texts that `check` can show for this task, and its section's heading."""
        mistakes = [text for each in self.mistakes for text in (each.name, each.hint)]
        return [self.hint, *mistakes, *(self.section[1:] if self.section else [])]


@dataclass(frozen=True, kw_only=True)
class Number(Computed):
    """A number that a student records.

    The parameters of its function name what it follows from: `data`, earlier numbers and tasks.
    """

    positive: bool = False
    tolerance: float = 1e-3  # four significant digits are always enough


@dataclass(frozen=True, eq=False)
class Slip:
    """One mistake that spoils several numbers. Other values for their parameters reproduce it."""

    name: str
    hint: str
    changes: Mapping[str, Any]
    same_as: Sequence[str]  # a function's mistakes that are this one, under another name


class Criterion(NamedTuple):
    """A line of a rubric that has points of its own, for a marker to tick."""

    points: float
    texts: dict[str, str]  # by edition


@dataclass(frozen=True)
class Rubric:
    """How one write-up is marked, as read from its heading and its text in the notebook."""

    number: str
    points: float
    brief: str  # the question's words
    models: list[str]  # the model answer, in each edition
    lines: list[Criterion]
    question: str = ""  # its Markdown, with its pictures inside
    figure: bool = False  # whether report.check() asks for one
    numbers: Sequence[str] | None = None  # that a marker sees beside it, unless all

    @property
    def name(self) -> str:
        return f"write_up_{self.number}"


@dataclass
class Wording:
    """The text that comes with a sheet, in every edition. Any other text is the student's own."""

    titles: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)  # their ids
    lines: set[str] = field(default_factory=set)
    pictures: list[str] = field(default_factory=list)  # the hash of each, or else its address


@dataclass
class Sheet:
    """An exercise sheet or a lab report, with all that it asks for and the right answers."""

    name: str  # that of its notebook, without .ipynb
    path: Path  # of its file of tasks
    checks: Path  # where it stands as data, beside the blank sheet
    form: Form  # so far, only the data that students get
    tasks: list[Task] = field(default_factory=list)
    warm_ups: list[Task] = field(default_factory=list)
    numbers: list[Number] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    write_ups: list[Rubric] = field(default_factory=list)
    wording: Wording = field(default_factory=Wording)
    make_data: Callable[[str, str], object] | None = None  # from a student number and a term code
    lesson: int | None = None  # it stands with the lessons, and goes along with this one
    is_graded: bool = False
    has_hints: bool = True
    is_own: bool = False  # it comes from a folder of own sheets
    is_borrowed: bool = False  # from the installed course, by a folder that has no solutions

    @property
    def answers(self) -> list[Task | Number | Rubric]:
        return [*self.tasks, *self.numbers, *self.write_ups]

    @property
    def checked(self) -> list[Task]:
        """The tasks and warm-ups, which are all that a student can give to `check`."""
        return [*self.tasks, *self.warm_ups]

    @property
    def maximum(self) -> float:
        return sum(answer.points for answer in self.answers)

    @property
    def is_personal(self) -> bool:
        """Whether each student has their own data."""
        return bool(self.form.rows or self.make_data)

    @property
    def functions(self) -> list[Task]:
        return [task for task in self.tasks if not task.is_question]

    def hints(self) -> list[str]:
        """Return every text of the tasks that needs a translation: hints, and mistakes' names."""
        words = [text for task in self.checked for text in [*task.words(), *task.step_words()]]
        words += [text for slip in self.slips for text in (slip.name, slip.hint)]
        return [text for text in [*words, *(number.hint for number in self.numbers)] if text]
