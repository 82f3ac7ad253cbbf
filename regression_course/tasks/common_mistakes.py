"""Mistakes that turn up in many tasks."""

from typing import Any

import numpy as np

from helpers._course.checking.compiled import Inputs
from helpers._course.checking.observation import Function
from regression_course.tasks.model import Mistake


def times(factor: float, name: str, hint: str) -> Mistake:
    return Mistake(name, hint, from_result=lambda right: factor * right)


def flipped_sign(hint: str) -> Mistake:
    return times(-1, "a flipped sign", hint)


def sum_for_mean(from_inputs: Function) -> Mistake:
    hint = "Your result grows with the number of terms. What turns a total into an average?"
    return Mistake("a sum where a mean belongs", hint, from_inputs)


def missing_1_over_m(**how: Function) -> Mistake:
    hint = "J averages over the rows, so what is derived from J must average over them too."
    return Mistake("a missing 1/m", hint, **how)


def wrong_steps() -> list[Mistake]:
    """Return the usual mistakes in the step of a descent that takes (A, y, rate, steps)."""
    return [
        Mistake(
            "a flipped sign",
            "You are climbing. Step against the gradient.",
            with_inputs=lambda A, y, rate, steps: (A, y, -rate, steps),
        ),
        missing_1_over_m(with_inputs=lambda A, y, rate, steps: (A, y, rate * len(y), steps)),
    ]


def broadcasting(from_inputs: Function) -> Mistake:
    hint = (
        "Combining shapes (m,) and (m, 1) makes an m × m table of every pair. "
        "Print the .shape of each side, and keep vectors one-dimensional."
    )
    return Mistake("(m,) against (m, 1) broadcasting", hint, from_inputs)


def star_for_at(from_inputs: Function) -> Mistake:
    hint = "* multiplies entry by entry. A matrix product, which also adds up, is written @."
    return Mistake("* where @ belongs", hint, from_inputs)


def swapped_results(hint: str) -> Mistake:
    return Mistake("swapped results", hint, from_result=lambda right: right[::-1])


def first_feature_only(answer: Function) -> list[Mistake]:
    """Return the mistake of using only the first feature, in each of its three forms."""

    def narrowed(*inputs: Any) -> Any:
        return answer(*_with_first_feature(inputs))

    def padded(*inputs: Any) -> Any:
        short = narrowed(*inputs)
        return np.pad(short, (0, len(answer(*inputs)) - len(short)))

    def cut_short(*inputs: Any) -> Any:
        return answer(*inputs)[: len(narrowed(*inputs))]

    name = "only the first feature used"
    hint = "It works for one feature, but a table can have any number. Use all of its columns."
    return [Mistake(name, hint, form) for form in (narrowed, padded, cut_short)]


def _with_first_feature(inputs: Inputs) -> Inputs:
    table = next(given for given in inputs if np.ndim(given) == 2)
    rows, columns = table.shape
    kept = 2 if np.all(table[:, 0] == 1) else 1  # a column of ones is no feature

    def narrow(given: Any) -> Any:
        if np.ndim(given) == 2:
            return given[:, :kept]
        has_entry_for_each_column = np.shape(given) == (columns,) and columns != rows
        return given[:kept] if has_entry_for_each_column else given

    return tuple(narrow(given) for given in inputs)
