"""What an exercise is: a right answer, a way to make inputs, and the mistakes that we know."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Function = Callable[..., Any]
Inputs = tuple[Any, ...]

ROWS = (4, 5, 7, 12, 18, 31)  # one trial of each size; the first is small enough to do by hand


@dataclass(frozen=True)
class Mistake:
    """A wrong answer that we can reproduce, from the task's inputs or from the right result."""

    name: str
    hint: str
    from_inputs: Function | None = None
    from_result: Function | None = None

    def imitate(self, inputs: Inputs, right: Any) -> Any:
        if self.from_result:
            return self.from_result(right)
        assert self.from_inputs, "a mistake needs from_inputs or from_result"
        return self.from_inputs(*inputs)


@dataclass(frozen=True)
class Task:
    answer: Function
    make_inputs: Callable[[np.random.Generator, int], Inputs]
    hint: str  # for a wrong answer that matches no known mistake
    mistakes: Sequence[Mistake]
    also_right: Sequence[Function] = ()  # other conventions that the sheet allows
    ready_made: Sequence[str] = ()  # library functions and classes that would do the work
    tolerance: float = 1e-6  # relative to the largest number in the right answer

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def sheet(self) -> int:
        return int(self.answer.__module__.rpartition("_")[2])

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def trials(self, seed: int) -> list[Inputs]:
        generator = np.random.default_rng(seed)
        return [self.make_inputs(generator, rows) for rows in ROWS]


TASKS: dict[str, Task] = {}


def task(**declaration: Any) -> Callable[[Function], Function]:
    """Declare the decorated function to be the right answer to the task of the same name."""

    def register(answer: Function) -> Function:
        TASKS[answer.__name__] = Task(answer, **declaration)
        return answer

    return register
