"""A drill: a number or a choice to work out on paper, with fresh numbers each time."""

import inspect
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
from regression_course.tasks.model import Computed, Mistake

SLOT = re.compile(r"\{(\w[^{}\s\[]*)(?:\[(\d+)\])?\}")
bank_being_loaded: ContextVar[tuple[dict[str, Any], list["Drill"]]] = ContextVar(
    "bank_being_loaded"
)


class Plot(NamedTuple):
    """One small panel, or several that are numbered from 1. Each is its x's and its y's."""

    x_label: str
    y_label: str
    panels: Sequence[tuple[Sequence[float], Sequence[float]]]
    dots: bool = False


@dataclass(frozen=True, kw_only=True)
class Drill(Computed):
    """Its words are Markdown, in which {name} is any variable of its function.

    In a formula, where braces are LaTeX's own, that is written {{name}}.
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
    tolerance: float = 0.01  # three significant digits are always enough. An int must be exact
    practice: bool  # or else only exams have it

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.tolerance > 0.5:
            raise ValueError(f"The tolerance of {self.name} is a share: write 0.05 for 5%.")
        if re.search("[\a\b\t\v\f\r]", "".join(self.words())):
            raise ValueError(f'Put an r before the backslashes of {self.name}, as in r"$\\theta$".')
        if isinstance(self.options, str) or len(self.options) not in (
            0,
            *range(2, len(LETTERS) + 1),
        ):
            raise ValueError(f"The options of {self.name} must be a list of two to six texts.")

    @property
    def lesson(self) -> int:
        return int(self.path.name[:2])

    def words(self) -> list[str]:
        mistakes = [text for each in self.mistakes for text in (each.name, each.hint)]
        texts = [self.ask, *self.options, self.working, self.hint, *mistakes]
        return [text for text in texts if re.search(r"\w", SLOT.sub("", text))]

    def variables(self, inputs: Inputs) -> dict[str, Any]:
        """Those of the function as it returns, so that the working cannot differ from it."""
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
    """Call it with the variables that its parameters name."""
    names = inspect.signature(function).parameters
    if unknown := names.keys() - variables.keys():
        raise ValueError(f"There is no variable {min(unknown)}. They are {', '.join(variables)}.")
    return function(**{name: variables[name] for name in names})


def drill(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to give the answer. A wrong option can be given with its
    mistake, as (text, name, hint)."""
    options, mistakes = [], list(declaration.pop("mistakes", []))
    for position, option in enumerate(declaration.pop("options", [])):
        text, *cause = [option] if isinstance(option, str) else option
        options.append(text)
        mistakes += [Mistake(cause[0], cause[1], _always(position))] if cause else []

    def declare(answer: Function) -> Function:
        if not (loading := bank_being_loaded.get(None)):
            raise ValueError("A drill belongs in a file like solutions/04_drills.py.")
        defaults, bank = loading
        given = defaults | declaration
        bank.append(Drill(answer=answer, options=options, mistakes=mistakes, **given))
        return answer

    return declare


def _always(position: int) -> Function:
    return lambda: position
