"""Declare drills: questions to work out by hand, which have fresh numbers each time."""

import inspect
import math
import re
import sys
from collections.abc import Callable, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from helpers._course.checking.choices import LETTERS
from helpers._course.checking.compiled import Inputs
from helpers._course.checking.observation import Function
from regression_course.notebook.markdown import misread_sign
from regression_course.tasks.model import Computed, Mistake
from regression_course.tasks.rubrics import points_of

SLOT = re.compile(r"\{(\w[^{}\s\[]*)(?:\[(\d+)\])?\}")
bank_being_loaded: ContextVar[tuple[dict[str, Any], list["Drill"]]] = ContextVar(
    "bank_being_loaded"
)


class Plot(NamedTuple):
    """The figure of a drill: one small panel, or several that are numbered from 1.

    Parameters
    ----------
    x_label, y_label : str
        The labels of the axes, which all the panels share.
    panels : list of (xs, ys)
        The points of each panel. For two or three curves, write (xs, ys, other_ys).
    dots : bool, default False
        Whether to draw the first curve as dots, in place of a line through the points.
    names : list of str, optional
        The name of each curve, for the legend.

    Examples
    --------
    Give this function to a drill as `figure=falling_loss`. Its parameters name the drill's
    variables.

    >>> from regression_course.tasks import Plot
    >>> def falling_loss(start):
    ...     return Plot("step", "loss", [([0, 1, 2], [start, start / 2, start / 4])])
    >>> falling_loss(8).panels
    [([0, 1, 2], [8, 4.0, 2.0])]
    """

    x_label: str
    y_label: str
    panels: Sequence[Sequence[Sequence[float]]]
    dots: bool = False
    names: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Drill(Computed):
    """A question with fresh numbers, as `@drill` declares it.

    Its texts are Markdown, in which {name} stands for any variable of its function. In a formula,
    where braces are LaTeX's own, that is written {{name}}.
    """

    path: Path
    draw: Callable[[Random], Inputs | None]  # None asks for another try
    ask: str
    working: str
    minutes: float = 3
    mistakes: Sequence[Mistake] = ()
    options: Sequence[str] = ()  # if there are any, the function gives the right one's position
    shuffle: bool = True
    figure: Callable[..., Plot] | None = None
    decimals: int = 0  # to ask for. With 0, the answer's type and size decide
    tolerance: float = 0  # a share of the answer, for an estimate
    written: bool = False  # the student answers in sentences, and a person marks them
    rubric: Sequence[str] = ()
    practice: bool  # or else only exams have it

    def __post_init__(self) -> None:
        self._check_rubric()
        super().__post_init__()
        self._check_texts()
        if not 0 <= self.tolerance <= 0.5:
            raise ValueError(f"The tolerance of {self.name} is a share: write 0.05 for 5%.")
        if type(self.decimals) is not int or not 0 <= self.decimals <= 8:
            raise ValueError(f"The decimals of {self.name} must be a whole number from 1 to 8.")
        if sum(map(bool, [self.decimals, self.tolerance, self.options, self.written])) > 1:
            raise ValueError(
                f"Give {self.name} only one of decimals, tolerance, options and written."
            )
        if isinstance(self.options, str) or len(self.options) not in (
            0,
            *range(2, len(LETTERS) + 1),
        ):
            raise ValueError(f"The options of {self.name} must be a list of two to six texts.")

    def _positive_options(self) -> dict[str, float]:
        return {"points": self.points, "minutes": self.minutes}

    def _check_rubric(self) -> None:
        worths = [points_of(line) for line in self.rubric]
        if None in worths or (self.written and not worths):
            raise ValueError(
                f"The rubric of {self.name} must be a list of lines that begin with their points, "
                'as in ["1 point: names the cause."].'
            )
        if worths and not math.isclose(total := sum(filter(None, worths)), self.points):
            raise ValueError(
                f"The rubric of {self.name} adds up to {total:g}, and not to points={self.points}."
            )

    def _check_texts(self) -> None:
        if re.search("[\a\b\t\v\f\r]", "".join(self.words())):
            raise ValueError(f'Put an r before the backslashes of {self.name}, as in r"$\\theta$".')
        for text in [self.ask, *self.options, self.working, *self.words()]:
            if (sign := misread_sign(SLOT.sub("1", text))) == "$":
                raise ValueError(
                    f"{self.name} has $ signs that may or may not enclose a formula. For a dollar "
                    r"sign, write \$ in an r-string. In a formula, put no space next to its $."
                )
            if sign == "*":
                raise ValueError(f"{self.name} has * signs that would give italics. Write ×.")

    @property
    def lesson(self) -> int:
        return int(self.path.name[:2])

    def words(self) -> list[str]:
        """Return the texts that need a translation."""
        mistakes = [text for each in self.mistakes for text in (each.name, each.hint)]
        texts = [self.ask, *self.options, self.working, self.hint, *mistakes, *self.rubric]
        return [text for text in texts if re.search(r"\w", SLOT.sub("", text))]

    def variables(self, inputs: Inputs) -> dict[str, Any]:
        """Run the right answer, and return its local variables, with its result as `answer`.

        The worked solution is filled in from these, so it cannot disagree with the function.
        """
        found: dict[str, Any] = {}

        def watch(frame: Any, event: str, result: Any) -> None:
            if event == "return" and frame.f_code is self.answer.__code__:
                found.update(frame.f_locals, answer=result)

        earlier = sys.getprofile()
        sys.setprofile(watch)
        try:
            self.answer(*inputs)
        finally:
            sys.setprofile(earlier)
        return found


def by_name(function: Function, variables: dict[str, Any]) -> Any:
    """Call a function with the variables that its parameters name."""
    names = inspect.signature(function).parameters
    if unknown := names.keys() - variables.keys():
        raise ValueError(f"There is no variable {min(unknown)}. They are {', '.join(variables)}.")
    return function(**{name: variables[name] for name in names})


def drill(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to give the answer to a question with fresh numbers.

    The texts are Markdown. In them, {name} stands for any variable of the function, and {answer}
    for its result. In a formula, write {{name}}.

    Parameters
    ----------
    draw : callable
        Takes a `random.Random`, and returns a tuple of arguments for the function, or None to
        try again.
    ask : str
        The question.
    working : str
        The worked solution, or the model answer to a written question.
    decimals : int, optional
        The decimal places that the question asks for. By default, it asks for a whole number if
        the function returns an int, and otherwise for enough places to give three digits.
    written : bool, default False
        Whether the student answers in two or three sentences. The function then returns nothing,
        and only works out the variables that the texts name.
    rubric : list of str, optional
        What earns each point, in lines such as "1 point: names the cause." A written question
        needs one. For a calculation, it is the scheme for part marks.
    mistakes : list of Mistake, optional
        The wrong answers to recognise. The parameters of `from_inputs` may name any variable.
    hint : str, optional
        What a student is told about a wrong answer of unknown cause.
    options : list, optional
        The options of a multiple-choice question. The function then returns the position of the
        right one, from 0. A wrong option may be a tuple: (text, name of the mistake, hint).
    shuffle : bool, default True
        Whether each version has the options in its own order.
    figure : callable, optional
        Takes any of the function's variables by name, and returns a `Plot`.
    minutes : float, default 3
        The time to allow for the question in an exam.
    points : float, optional
        Its points in an exam. By default, they are the total of the rubric, or 1.
    tolerance : float, optional
        For an estimate, the relative error that the question allows, in place of `decimals`.
    practice : bool, optional
        Whether students can practise it. By default, they can if its file is in the course.

    Returns
    -------
    callable
        A decorator, which leaves the function as it is.

    Examples
    --------
    >>> from regression_course.tasks import drill
    >>> @drill(
    ...     draw=lambda random: (random.randint(2, 400) / 4,),
    ...     ask="A loss has the curvature {curvature}. Above which rate does descent diverge?",
    ...     working="The limit is 2 / {curvature} = {answer}.",
    ... )
    ... def own_limit(curvature):
    ...     return 2 / curvature
    """
    options, mistakes = [], list(declaration.pop("mistakes", []))
    for position, option in enumerate(declaration.pop("options", [])):
        text, *cause = [option] if isinstance(option, str) else option
        options.append(text)
        mistakes += [Mistake(cause[0], cause[1], _always(position))] if cause else []

    def declare(answer: Function) -> Function:
        if not (loading := bank_being_loaded.get(None)):
            raise ValueError("A drill belongs in a file like solutions/04_drills.py.")
        defaults, bank = loading
        worths = filter(None, map(points_of, declaration.get("rubric", [])))
        given: dict[str, Any] = defaults | {"points": sum(worths) or 1} | declaration
        bank.append(Drill(answer=answer, options=options, mistakes=mistakes, **given))
        return answer

    return declare


def _always(position: int) -> Function:
    return lambda: position
