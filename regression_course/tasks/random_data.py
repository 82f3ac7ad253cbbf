"""Random inputs that several tasks share. One decimal place keeps them easy to read."""

import numpy as np
from numpy.random import Generator

from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones


def numbers(generator: Generator, count: int) -> Floats:
    """Draw distinct numbers from −3 to 7. Their mean is not 0, so a forgotten intercept shows."""
    return generator.choice(np.arange(-30, 71), count, replace=False) / 10


def between(generator: Generator, lowest: int, highest: int) -> int:
    """Draw a whole number from `lowest` to `highest`, both included.

    Draw each size of a task separately. If there are always as many steps as columns, code that
    takes one for the other passes.
    """
    return int(generator.integers(lowest, highest + 1))


def two_vectors(generator: Generator, rows: int) -> tuple[Floats, Floats]:
    return numbers(generator, rows), numbers(generator, rows)


def features(generator: Generator, rows: int, columns: int | None = None) -> Floats:
    columns = columns or between(generator, 1 + rows // 15, min(4, 1 + rows // 5))
    return np.column_stack([numbers(generator, rows) for _ in range(columns)])


def design(generator: Generator, rows: int) -> tuple[Floats]:
    return (add_ones(features(generator, rows)),)


def design_and_target(generator: Generator, rows: int) -> tuple[Floats, Floats]:
    return *design(generator, rows), numbers(generator, rows)


def descent_problem(generator: Generator, rows: int) -> tuple[Floats, Floats, float, int]:
    """Draw (A, y, rate, steps): a stable rate, and so few steps that one more or less shows."""
    rate = int(generator.integers(3, 12)) / 1000
    return *design_and_target(generator, rows), rate, between(generator, 2, 7)
