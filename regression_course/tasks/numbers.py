"""Work out a sheet's numbers on any student's data, either correctly or with a slip."""

import pickle
from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

import numpy as np

from helpers._course.checking.observation import Function
from regression_course.tasks.model import Number, Sheet


class Working:
    """The right values of a sheet's numbers, for one student's data."""

    def __init__(self, sheet: Sheet, student_number: str, term_code: str) -> None:
        data = sheet.form.data_for(student_number, term_code)
        if sheet.make_data:
            data |= vars(sheet.make_data(student_number, term_code))
        # What a number's parameters can name.
        self.known: dict[str, Any] = {task.name: once(task.answer) for task in sheet.tasks}
        self.known["data"] = SimpleNamespace(**data)
        self.right: dict[str, list[float]] = {}  # where several are right, the best comes first
        for number in sheet.numbers:
            values = self.right[number.name] = as_values(self.result(number, {}))
            if not values:
                raise ValueError(f"{number.name} gives no finite number for {student_number!r}.")
            self.known[number.name] = values[0]

    def result(self, number: Number, changes: Mapping[str, Any]) -> Any:
        """Work a number out, with `changes` in place of the right values of its parameters."""
        known = {**self.known, **changes}
        with np.errstate(all="ignore"):  # a run may diverge
            return number.answer(**{p: known[p] for p in number.parameters if p in known})


def as_values(result: Any) -> list[float]:
    if np.size(result) != 1 and not isinstance(result, list):
        raise ValueError("A number must be one number, or a list of those that are right.")
    return [float(value) for value in np.ravel(result) if np.isfinite(value)]


def once(function: Function) -> Function:
    """Make a function cache its results, since several numbers often share a long calculation."""
    results: dict[bytes, bytes] = {}

    def remembering(*arguments: Any, **options: Any) -> Any:
        key = pickle.dumps([arguments, options])
        if key not in results:
            results[key] = pickle.dumps(function(*arguments, **options))
        return pickle.loads(results[key])

    return remembering
