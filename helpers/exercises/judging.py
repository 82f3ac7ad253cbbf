"""Compare what a function did with the right answer, and with each wrong answer that we know."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.feedback import Feedback, not_attempted
from helpers.exercises.mistakes import broadcasting, rounded
from helpers.exercises.observing import Observation
from helpers.exercises.task import Inputs, Mistake, Task


def judge(task: Task, trials: Sequence[Inputs], seen: Observation) -> Feedback:
    if not seen.attempted:
        return not_attempted(task.name)
    right = [task.answer(*inputs) for inputs in trials]
    other_conventions = [[answer(*inputs) for inputs in trials] for answer in task.also_right]
    correct = any(
        _all_match(task, seen.results, answers) for answers in [right, *other_conventions]
    )
    shortcut = _ready_made(task, seen)

    if correct and not seen.modified:
        message = f"{task.name}: correct on all {len(trials)} inputs."
        if shortcut:
            message += f"\nIt leaves the work to {shortcut}, though. Now write it yourself."
        return Feedback(True, message, ready_made=shortcut)

    with np.errstate(all="ignore"):  # imitating a mistake may well divide by zero
        mistake = next(_explanations(task, trials, seen, right), None)
    if mistake:
        message = f"{task.name}: not yet. Likely cause: {mistake.name}.\n{mistake.hint}"
        return Feedback(False, message, mistake.name, shortcut)
    example = _first_wrong_trial(task, trials, seen, right)
    message = f"{task.name}: not yet.\n{example}\nHint: {task.hint}"
    return Feedback(False, message, "a wrong result, cause unknown", shortcut)


def _matches(task: Task, result: Any, expected: Any) -> bool:
    """Equal numbers, whether in a list, an array or a single column."""
    if isinstance(expected, tuple):
        same_count = isinstance(result, list) and len(result) == len(expected)
        return same_count and _all_match(task, result, expected)
    found, wanted = _as_array(result), np.squeeze(np.asarray(expected, dtype=float))
    if found is None or found.shape != wanted.shape:
        return False
    size = np.abs(wanted[np.isfinite(wanted)]).max(initial=1e-3)
    return bool(np.allclose(found, wanted, rtol=0, atol=task.tolerance * size, equal_nan=True))


def _all_match(task: Task, results: Sequence[Any], expected: Sequence[Any]) -> bool:
    return len(results) == len(expected) and all(map(partial(_matches, task), results, expected))


def _as_array(result: Any) -> np.ndarray | None:
    try:
        return None if result is None else np.squeeze(np.asarray(result, dtype=float))
    except ValueError:
        return None


def _explanations(
    task: Task, trials: Sequence[Inputs], seen: Observation, right: Sequence[Any]
) -> Iterator[Mistake]:
    """Every cause that fits what we saw, the most telling first."""
    first_line = f"    def {task.name}({', '.join(task.parameters)}):"
    if seen.parameters != task.parameters and sorted(seen.parameters) == sorted(task.parameters):
        yield Mistake("swapped arguments", f"Keep the sheet's order:\n{first_line}")
    if seen.error:
        yield _exception(seen, first_line)
    if seen.modified:
        hint = (
            f"Your function changed the caller's {task.parameters[min(seen.modified)]}. "
            "Writing a -= b, a[...] = b or a.sort() overwrites a. Make a new array instead."
        )
        yield Mistake("an input modified in place", hint)
    if None in seen.results and seen.printed:
        hint = "print shows a value to you, but the caller gets None. Hand it back with return."
        yield Mistake("printing instead of returning", hint)
    if None in seen.results:
        yield Mistake("nothing returned", "Every path through the function must end in a return.")

    for mistake in [*task.mistakes, *map(rounded, range(1, 6))]:
        try:
            imitations = list(map(mistake.imitate, trials, right))
        except ValueError:  # this mistake cannot even be made on these inputs
            continue
        if _all_match(task, seen.results, imitations):
            yield mistake

    found = _as_array(seen.results[0])
    if found is not None and not isinstance(right[0], tuple):
        if found.ndim == 2 > np.ndim(right[0]) and found.shape[1] == len(trials[0][0]):
            yield broadcasting()
        if found.ndim == 1 and np.ndim(right[0]) == 0:
            hint = f"The answer is a single number, and {len(found)} came back. Combine them."
            yield Mistake("many numbers instead of one", hint)
    if found is not None and all(result == seen.results[0] for result in seen.results):
        hint = (
            "Work it out from the arguments, not from a fixed number or the notebook's variables."
        )
        yield Mistake("the same result for every input", hint)


def _exception(seen: Observation, first_line: str) -> Mistake:
    if not seen.error_line:
        return Mistake("it cannot be called", f"{seen.error}\nThe task asks for:\n{first_line}")
    hint = f"It stopped at {seen.error_line}\n{seen.error}"
    if any(word in seen.error for word in ("broadcast", "mismatch", "not aligned")):
        hint += "\nPrint the .shape of each array in that line. (m,) and (m, 1) are not the same."
    if "xor" in seen.error or "for ^" in seen.error:
        hint += "\nIn Python a power is written **, not ^."
    return Mistake(f"an exception ({seen.error.partition(':')[0]})", hint)


def _first_wrong_trial(
    task: Task, trials: Sequence[Inputs], seen: Observation, right: Sequence[Any]
) -> str:
    index = list(map(partial(_matches, task), seen.results, right)).index(False)
    given = [_show(f"{n} = ", v) for n, v in zip(task.parameters, trials[index], strict=True)]
    outcome = [_show("expected: ", right[index]), _show("returned: ", seen.results[index])]
    return "\n".join(["For this input:", *given, *outcome])


def _show(label: str, value: Any) -> str:
    def tidy(part: Any) -> Any:
        if isinstance(part, np.ndarray | np.generic):
            return tidy(part.tolist())
        if isinstance(part, list | tuple):
            return type(part)(map(tidy, part))
        return float(f"{part:.7g}") if isinstance(part, float) else part

    text = str(tidy(value))
    return f"    {label}{text[:400]}{' …' * (len(text) > 400)}"


def _ready_made(task: Task, seen: Observation) -> str:
    for call in seen.library_calls:
        module, _, name = call.partition(":")
        if name in task.ready_made or module.startswith("helpers.exercises"):
            return f"{name} from {module.partition('.')[0]}"
    return ""
