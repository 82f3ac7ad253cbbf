"""Whatever a function returned, as plain data, and whether two results are the same.

Plain data is None, a number, a list of plain data, or {"shown": text} for anything else.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

LARGEST_RESULT = 10_000  # numbers
DEEPEST_RESULT = 6  # lists within lists
TEXT = (str, bytes, bytearray)


def as_plain(result: Any) -> Any:
    """Return the result as plain data, after a bounded amount of work.

    A result can be huge, or endless like np.c_, or contain itself. So each part's size is
    looked at first, and an object of an unknown kind is only named.
    """
    room = LARGEST_RESULT

    def convert(part: Any, depth: int) -> Any:
        nonlocal room
        if part is None or type(part) in (bool, float):
            return part
        if isinstance(part, TEXT):
            return {"shown": repr(part[:30])}
        with suppress(Exception):  # an object decides for itself what to raise
            if isinstance(part, Sequence):
                if (size := len(part)) <= room and depth < DEEPEST_RESULT:
                    room -= size
                    return [convert(item, depth + 1) for item in islice(part, size)]
            elif isinstance(part, int) and abs(part) < 2**63:
                return int(part)
            elif not hasattr(part, "__array__"):
                return _real(complex(part))
            # Even an array of the shape (10**9, 0), which holds nothing, makes a long list.
            elif (size := math.prod(n or 1 for n in getattr(part, "shape", ()))) <= room + 1:
                array = np.asarray(part)
                if array.dtype.kind in "cO" and depth < DEEPEST_RESULT:
                    return convert(array.tolist(), depth + 1)
                if array.dtype.kind in "biuf":
                    room -= size - 1
                    return (array.astype(float) if array.dtype.kind == "f" else array).tolist()
        return {"shown": f"<{type(part).__name__[:30]}>"}

    return convert(result, 0)


def _real(number: complex) -> Any:
    """Return the real part if the imaginary part is nothing: np.linalg.eigvals can give 2+0j."""
    return number.real if abs(number.imag) < 1e-8 else {"shown": f"{number:.7g}"}


def as_array(result: Any) -> np.ndarray | None:
    """Return a result as one array of floats, or None. A single row or column is a vector."""
    try:
        array = np.asarray(result)
    except ValueError:
        return None
    return array.astype(float).squeeze() if array.dtype.kind in "biuf" else None


def numbers_in(result: Any) -> list[float] | None:
    """Return a result's numbers in reading order, or None if it holds anything else."""
    if isinstance(result, np.ndarray | np.generic):
        return result.ravel().tolist() if result.dtype.kind in "biuf" else None
    if isinstance(result, int | float):
        return [result]
    if not isinstance(result, list | tuple):
        return None
    numbers: list[float] = []
    for part in result:
        found = numbers_in(part)
        if found is None:
            return None
        numbers += found
    return numbers


def are_whole(result: Any) -> bool:
    """Return whether a result holds only whole numbers. Huge floats do not count as whole."""
    numbers = numbers_in(result)
    return bool(numbers) and all(abs(n) < 1e9 and n % 1 == 0 for n in numbers or [])


def loses_numbers(result: Any, right: Any) -> bool:
    return len(numbers_in(result) or []) < len(numbers_in(right) or [])


def with_each_number(change: Callable[[float], float], result: Any) -> Any:
    """Return a result with the same grouping, and with `change` applied to each number."""
    if isinstance(result, np.ndarray | np.generic):
        result = result.tolist()
    if isinstance(result, list | tuple):
        return type(result)(with_each_number(change, part) for part in result)
    return change(result) if isinstance(result, int | float) else result


def size_of(numbers: ArrayLike) -> float:
    """Return what a tolerance is relative to: the largest finite size, and at least 0.001."""
    sizes = np.abs(np.asarray(numbers, dtype=float))
    return float(sizes[np.isfinite(sizes)].max(initial=1e-3))


def matches(result: Any, expected: Any, tolerance: float) -> bool:
    """Return whether two results have equal numbers, be they in a list, an array or a column.

    If `expected` is a tuple, its parts are compared separately.
    """
    if isinstance(expected, tuple):
        return isinstance(result, list | tuple) and all_match(result, expected, tolerance)
    found, wanted = as_array(result), as_array(expected)
    if found is None or wanted is None or found.shape != wanted.shape:
        return False
    with np.errstate(invalid="ignore", over="ignore"):  # a result may be infinite
        close = abs(found - wanted) <= tolerance * size_of(wanted)
    return bool((close | (found == wanted) | (np.isnan(found) & np.isnan(wanted))).all())


def all_match(results: Sequence[Any], expected: Sequence[Any], tolerance: float) -> bool:
    return len(results) == len(expected) and all(
        matches(result, wanted, tolerance) for result, wanted in zip(results, expected, strict=True)
    )
