"""What a sheet asks for besides functions and choices, as data: its numbers and its write-ups."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from helpers._course.checking.compiled import unpack
from helpers._course.checking.own_draws import own_draws


@dataclass(frozen=True)
class Form:
    """A sheet's numbers, write-ups and data, as the student's copy stores them."""

    sheet: str
    # By name: whether it is positive, its tolerance and, for practice on shared data, its key.
    numbers: dict[str, dict[str, Any]] = field(default_factory=dict)
    needs_figure: dict[str, bool] = field(default_factory=dict)  # for each write-up
    cells: list[str] = field(default_factory=list)  # the ids of the sheet's own instructions
    is_personal: bool = False  # each student has data of their own
    given: dict[str, Any] = field(default_factory=dict)  # the same for everyone
    columns: dict[str, Any] = field(default_factory=dict)  # of a table to draw rows from
    rows: int = 0  # how many each student draws
    pictures: list[str] = field(default_factory=list)  # the sheet's own, as Wording has them

    def data_for(self, student_number: str, term_code: str) -> dict[str, Any]:
        """Return the values that this student's report has as attributes."""
        data = {name: unpack(value) for name, value in self.given.items()}
        for name, stored in self.columns.items():
            column = unpack(stored)
            order = own_draws(student_number, term_code, f"rows of {self.sheet}", len(column))
            data[name] = column[np.argsort(order, kind="stable")[: self.rows]]
        return data


def digits_needed(tolerance: float) -> int:
    """Return how many significant digits keep any rounded number within this relative error."""
    return max(1, math.ceil(1 - math.log10(2 * tolerance)))


def is_among(value: float | None, wanted: Iterable[float], tolerance: float) -> bool:
    """Return whether a value is within a relative tolerance of any of the wanted ones.

    Zero has no digits to agree in, so rounding error counts as zero.
    """
    return value is not None and any(
        math.isclose(value, each, rel_tol=tolerance, abs_tol=1e-12) for each in wanted
    )
