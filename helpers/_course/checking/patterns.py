"""Ways of being wrong that apply to any task. Each must hold on every trial to be named."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from operator import mul
from typing import Any

import numpy as np

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.findings import Finding, FindingKind
from helpers._course.checking.results import (
    all_match,
    matches,
    numbers_in,
    size_of,
    with_each_number,
)

Results = Sequence[Any]

# A factor is a constant times mᵃ(m − 1)ᵇ. These are the (a, b) that a slip in a mean can give.
POWERS_OF_M = [(0, 0), (1, 0), (-1, 0), (2, 0), (-2, 0), (0, 1), (0, -1), (1, -1), (-1, 1)]


def input_returned(task: CompiledTask, results: Results) -> Finding | None:
    """Find one of the arguments, or all of them, returned as the result."""
    for position, name in enumerate(task.parameters):
        if all_match(results, [inputs[position] for inputs in task.trials], task.tolerance):
            return Finding(FindingKind.INPUT_RETURNED, {"argument": name})
    if all_match(results, task.trials, task.tolerance):
        return Finding(FindingKind.INPUT_RETURNED, {"argument": ", ".join(task.parameters)})
    return None


def extras(task: CompiledTask, results: Results, targets: Results) -> Finding | None:
    """Find the right result with other values beside it, as in (theta, history)."""
    if not all(isinstance(result, list) for result in results):
        return None
    count = min(len(result) for result in results)
    # A pair may stand among the other values as one of them, or as two.
    for wanted in [[(target,) for target in targets], targets][: 1 + _are_tuples(targets)]:
        width = len(wanted[0])
        for start in range(count - width + 1 if count > width else 0):
            parts = [result[start : start + width] for result in results]
            if all_match(parts, wanted, task.tolerance):
                return Finding(FindingKind.EXTRAS)
    return None


def one_part(task: CompiledTask, results: Results, targets: Results) -> Finding | None:
    """Find one of the values that the task asks for, returned without the others."""
    count = len(targets[0]) if _are_tuples(targets) else 0
    for position in range(count):
        if all_match(results, [target[position] for target in targets], task.tolerance):
            return Finding(FindingKind.ONE_PART, {"position": position + 1, "count": count})
    return None


def _are_tuples(targets: Results) -> bool:
    return all(isinstance(target, tuple) and len(target) == len(targets[0]) for target in targets)


def regrouped(task: CompiledTask, results: Results, targets: Results) -> Finding | None:
    """Find the right numbers in another order or grouping."""
    for result, target in zip(results, targets, strict=True):
        found, wanted = numbers_in(result), numbers_in(target)
        if found is None or wanted is None:
            return None
        # Among zeros and ones, the same numbers in another order would be mere chance.
        if not set(wanted) <= {0, 1}:
            found, wanted = sorted(found), sorted(wanted)
        if not matches(found, wanted, task.tolerance):
            return None
    return Finding(FindingKind.REGROUPED)


def rounded(task: CompiledTask, results: Results, targets: Results) -> Finding | None:
    """Find results that equal the right ones after those are rounded."""
    found, wanted = numbers_in(results), numbers_in(targets)
    if found is None or wanted is None or len(found) != len(wanted):
        return None
    for decimals in range(7):
        # Not by rounding the target: a tie can go either way.
        scaled, exact = np.multiply(found, 10.0**decimals), np.multiply(wanted, 10.0**decimals)
        if np.all(abs(scaled - np.round(scaled)) < 1e-6) and np.all(abs(scaled - exact) < 0.5001):
            return Finding(FindingKind.ROUNDED, {"decimals": decimals})
    return None


def factor(task: CompiledTask, results: Results, targets: Results) -> Finding | None:
    """Find results that are the right ones times a constant, and perhaps a power of m."""
    largest = int(np.argmax([size_of(numbers_in(target) or []) for target in targets]))
    found, wanted = numbers_in(results[largest]), numbers_in(targets[largest])
    if not found or not wanted or len(found) != len(wanted):
        return None
    ratio = np.divide(
        np.dot(found, np.array(wanted, float)), np.sum(np.square(wanted, dtype=float))
    )
    for (a, b), (argument, m) in product(POWERS_OF_M, _row_counts(task).items()):
        growth = m**a * (m - 1) ** b
        constant = ratio / growth[largest]
        undone = [
            with_each_number(partial(mul, 1 / (constant * each)), result)
            for each, result in zip(growth, results, strict=True)
        ]
        if all_match(undone, targets, task.tolerance):
            details = {"constant": float(constant), "powers": (a, b), "argument": argument}
            return Finding(FindingKind.FACTOR, details)
    return None


def _row_counts(task: CompiledTask) -> dict[str, np.ndarray]:
    """Return what m can mean: for each argument that has a length, that length in every trial."""
    counts: dict[tuple[float, ...], str] = {}
    for name, values in zip(task.parameters, zip(*task.trials, strict=True), strict=True):
        if all(isinstance(value, list) or np.ndim(value) > 0 for value in values):
            counts.setdefault(tuple(map(len, values)), name)
    # With NaN for m, only a factor that has no m in it can match.
    lengths = counts or {(np.nan,) * len(task.trials): ""}
    return {name: np.array(each, float) for each, name in lengths.items()}
