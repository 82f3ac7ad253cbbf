"""Turn a task into data: its inputs, and the results of the right answer and of each mistake."""

import copy
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from helpers._course.checking.compiled import (
    Cause,
    CompiledTask,
    Inputs,
    KnownMistake,
    pack,
    unpack,
)
from helpers._course.checking.observation import unread_parameters
from helpers._course.checking.results import (
    all_match,
    are_whole,
    as_plain,
    loses_numbers,
    numbers_in,
    size_of,
    with_each_number,
)
from regression_course.tasks.common_mistakes import first_feature_only
from regression_course.tasks.model import Computed, Mistake, Task, Worked

PRACTICE_SEED = 0
ROWS = (4, 5, 7, 12, 18, 31)  # a round has a trial of each size; the first can be done by hand
# A wrong count or choice is often right by chance, so whole numbers need more rounds.
ROUNDS, ROUNDS_FOR_WHOLE_NUMBERS = 2, 6
LARGEST_STEADY_RESULT = 1e12  # beyond this we have divided by rounding error


def on_inputs(task: Task, seed: int, rounds: int = 1) -> CompiledTask:
    """Compile a task with this seed's inputs and their right results, but with no mistakes."""
    trials = _trials(task, seed, rounds)
    if repr(pack(trials[: len(ROWS)])) != repr(pack(_trials(task, seed))):
        raise ValueError(
            f"make_inputs of {task.name} must draw only from the generator it is given."
        )
    accepted = [
        [_as_stored(answer(*copy.deepcopy(inputs)), task.tolerance / 1e5) for inputs in trials]
        for answer in (task.answer, *task.also_right)
    ]
    if numbers_in(accepted) is None:
        raise ValueError(f"{task.name} must return a number, an array, or a tuple of those.")
    return CompiledTask(
        name=task.name,
        sheet=task.sheet,
        points=task.points,
        parameters=task.parameters,
        hint=task.hint,
        tolerance=task.tolerance,
        ready_made=list(task.ready_made),
        trials=trials,
        accepted=accepted,
        mistakes=[],
        is_question=task.is_question,
        section=task.section or (),
        unneeded=list(unread_parameters(task.answer, task.parameters)),
        seconds=task.seconds,
    )


def for_students(task: Task) -> CompiledTask:
    """Compile a task as `for_practice` does, and add its hints."""
    compiled = for_practice(task)
    hints = [step if isinstance(step, str) else _worked(task, step) for step in task.steps]
    return replace(compiled, hints=hints)


def _worked(task: Task, example: Worked) -> dict[str, Any]:
    """Return a worked example with its result. Lists become arrays if the task takes arrays."""
    usual = _trials(task, PRACTICE_SEED)[0]
    if len(example.inputs) != len(usual):
        raise ValueError(f"Worked needs its words, and then {', '.join(task.parameters)}.")
    pairs = zip(example.inputs, usual, strict=True)
    inputs = tuple(np.array(given) if isinstance(u, np.ndarray) else given for given, u in pairs)
    result = _as_stored(imitate(task, [], inputs), 1e-7)
    result = np.array(result) if isinstance(result, list) else result
    return {"working": example.working, "inputs": pack(inputs), "result": pack(result)}


def _trials(task: Task, seed: int, rounds: int = 1) -> list[Inputs]:
    generator = np.random.default_rng(seed)
    sizes = ROWS[:1] if task.is_question else ROWS * rounds
    return [_as_received(task, task.make_inputs(generator, rows)) for rows in sizes]


def imitate(task: Computed, mistakes: Sequence[Mistake], inputs: Inputs) -> Any:
    """Return the result that these mistakes give together, or the right result if there are none.

    At most one of the mistakes may be a whole wrong answer.
    """
    inputs, answer = copy.deepcopy(inputs), task.answer
    with np.errstate(all="ignore"):  # a mistake may well divide by zero
        for mistake in mistakes:
            answer = mistake.from_inputs or answer
            if mistake.with_inputs:
                inputs = mistake.with_inputs(*inputs)
        result = answer(*inputs)
        for mistake in mistakes:
            if mistake.from_result:
                result = mistake.from_result(result)
    return result


def for_practice(task: Task) -> CompiledTask:
    """Compile a task with the inputs that `check` uses, and the mistakes that show on them."""
    compiled, known = on_inputs(task, PRACTICE_SEED, ROUNDS), list[KnownMistake]()
    if are_whole(compiled.accepted):
        compiled = on_inputs(task, PRACTICE_SEED, ROUNDS_FOR_WHOLE_NUMBERS)

    def results_of(mistakes: Sequence[Mistake]) -> list[Any]:
        results = [imitate(task, mistakes, inputs) for inputs in compiled.trials]
        return [_as_stored(result, task.tolerance / 100) for result in results]

    def add_if_new(mistakes: Sequence[Mistake], results: list[Any]) -> None:
        earlier = [*compiled.accepted, *(mistake.results for mistake in known)]
        if not any(all_match(results, other, task.tolerance) for other in earlier):
            known.append(KnownMistake([Cause(m.name, m.hint) for m in mistakes], results))

    for mistake in task.mistakes:
        try:
            add_if_new([mistake], results_of([mistake]))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(
                f"The mistake {mistake.name!r} of {task.name} raised {cause}"
            ) from None
        if mistake.name not in [causes[0].name for causes, _ in known]:
            raise ValueError(
                f"On the practice inputs of {task.name}, the mistake {mistake.name!r} gives the "
                "results of the right answer or of an earlier mistake. Change make_inputs so that "
                "it shows, or remove it."
            )
    for mistakes in _undeclared(task):
        with suppress(Exception):  # nobody promised that these can even be made
            results = results_of(mistakes)
            too_few = len(mistakes) == 2 and loses_numbers(results, compiled.accepted[0])
            if _is_telling(results) and not too_few:
                add_if_new(mistakes, results)
    return replace(compiled, mistakes=known)


def _undeclared(task: Task) -> Iterator[Sequence[Mistake]]:
    """Yield the mistakes that any task with a table can have, and then declared ones in pairs."""
    for mistake in first_feature_only(task.answer):
        yield [mistake]
    for first, second in permutations(task.mistakes, 2):
        if first.name != second.name and not (first.from_inputs and second.from_inputs):
            yield [first, second]


def _is_telling(results: list[Any]) -> bool:
    """Return whether results can identify a mistake. Constant or huge ones have too many causes."""
    numbers = numbers_in(results) or []
    return len(set(numbers)) > 1 and all(abs(n) < LARGEST_STEADY_RESULT for n in numbers)


def _as_received(task: Task, inputs: Any) -> Inputs:
    """Return the inputs as they come out of the stored file, so that we use what students get."""
    if not isinstance(inputs, tuple) or len(inputs) != len(task.parameters):
        raise ValueError(
            f"make_inputs must return a tuple with one value for each argument of {task.name}: "
            f"({', '.join(task.parameters)},)."
        )
    try:
        received: Inputs = unpack(pack(inputs))
    except TypeError as error:
        raise ValueError(
            f"An input of {task.name} is a {error}. Use numbers, text, lists and NumPy arrays."
        ) from None
    return received


def _as_stored(result: Any, precision: float) -> Any:
    """Return a result as plain data, without its last digits, which differ between processors."""
    if isinstance(result, tuple):
        return tuple(_as_stored(part, precision) for part in result)
    plain = as_plain(result)
    numbers = numbers_in(plain)
    if numbers is None:
        return None
    decimals = -math.floor(math.log10(precision * size_of(numbers)))

    def shorten(number: float) -> float:
        return round(number, decimals) + 0.0 if isinstance(number, float) else number

    return with_each_number(shorten, plain)
