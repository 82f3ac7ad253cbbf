"""Mistakes that turn up in many tasks."""

import numpy as np

from helpers.exercises.task import Function, Mistake


def times(factor: float, name: str, hint: str) -> Mistake:
    return Mistake(name, hint, from_result=lambda right: factor * right)


def flipped_sign(hint: str) -> Mistake:
    return times(-1, "a flipped sign", hint)


def sum_for_mean(from_inputs: Function) -> Mistake:
    hint = "Your result grows with the number of terms. What turns a total into an average?"
    return Mistake("a sum where a mean belongs", hint, from_inputs)


def missing_1_over_m(from_inputs: Function) -> Mistake:
    hint = "J averages over the rows, so what is derived from J must average over them too."
    return Mistake("a missing 1/m", hint, from_inputs)


def broadcasting(from_inputs: Function | None = None) -> Mistake:
    hint = (
        "Combining shapes (m,) and (m, 1) makes an m × m table of every pair. "
        "Print the .shape of each side, and keep vectors one-dimensional."
    )
    return Mistake("(m,) against (m, 1) broadcasting", hint, from_inputs)


def swapped_results(order: str) -> Mistake:
    hint = f"Both values are right. Return them in the order {order}."
    return Mistake("swapped results", hint, from_result=lambda right: right[::-1])


def rounded(decimals: int) -> Mistake:
    hint = "Return the value at full precision. Round only when you print."
    return Mistake("a rounded result", hint, from_result=lambda right: np.round(right, decimals))
