"""Where a student records a sheet's numbers, and sees whether anything is missing."""

import json
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from helpers._course.checking.form import digits_needed, is_among
from helpers._course.checking.lookup import form_for
from helpers._course.checking.own_draws import standard_form
from helpers._course.checking.write_ups import WriteUp, source_of, write_ups_in
from helpers.language import _


class Report:
    """A sheet's data, and the numbers that you record for marking.

    The data are attributes of the report. The sheet tells you their names.

    Parameters
    ----------
    sheet : str
        The sheet's name. The sheet's first cell has it filled in.
    student_number, term_code : str, optional
        They choose your own data, if the sheet gives each student different data.

    Examples
    --------
    >>> from helpers import Report
    >>> report = Report("lab_report", "12345", "example")
    This is the data for student number 12345, with the term code example.
    >>> report.record(slope=1.2345)
    slope = 1.2345
    Precision for slope: ...
    """

    made: ClassVar[dict[tuple[str, str, str], "Report"]] = {}  # by sheet, student and term

    def __init__(self, sheet: str, student_number: str | int = "", term_code: str = "") -> None:
        self.student_number, self.term_code = str(student_number).strip(), str(term_code).strip()
        self._form = form_for(sheet)
        vars(self).update(self._form.data_for(self.student_number, self.term_code))
        key = (sheet, standard_form(student_number), standard_form(term_code))
        # None: it was not one finite number. Running the first cell again loses none of them.
        self.recorded: dict[str, float | None] = self.made[key].recorded if key in self.made else {}
        self.made[key] = self
        if self._form.is_personal:
            message = _("This is the data for student number {number}, with the term code {code}.")
            greeting = message.format(number=self.student_number, code=self.term_code)
            print(next(self._missing_identity(), greeting))

    def record(self, **numbers: Any) -> None:
        """Enter numbers for marking, as in record(slope=1.234). The last value given counts."""
        if unknown := [name for name in numbers if name not in self._form.numbers]:
            message = _("The report has no number called {name}. Its numbers are {names}.")
            raise ValueError(message.format(name=unknown[0], names=", ".join(self._form.numbers)))
        for name, value in numbers.items():
            if value is not None and value is not ...:
                self.recorded[name] = _one_number(value)
            print(self._trouble_with(name) or self._verdict_on(name))
            if warning := self._too_few_digits(name):
                print("!", warning)
        for tolerance, names in self._by_tolerance(numbers).items():
            message = _(
                "Precision for {names}: within {percent:g}% of the exact value. {digits} "
                "significant digits are enough."
            )
            needs = {"percent": 100 * tolerance, "digits": digits_needed(tolerance)}
            print(message.format(names=", ".join(names), **needs))

    def check(self) -> None:
        """Say what is missing or malformed. It does not say whether a number is right."""
        troubles = filter(None, map(self._trouble_with, self._form.numbers))
        problems = [*self._missing_identity(), *troubles, *self._missing_write_ups()]
        for problem in problems:
            print("✗", problem)
        if not problems:
            print("✓", _("Nothing is missing. This does not say whether your answers are right."))
        for warning in filter(None, map(self._too_few_digits, self._form.numbers)):
            print("!", warning)

    def _missing_identity(self) -> Iterator[str]:
        if self._form.is_personal and not (self.student_number and self.term_code):
            yield _(
                "Fill in STUDENT_NUMBER and TERM_CODE, and run all cells again. Until then you "
                "have practice data, whose numbers earn no points."
            )

    def _trouble_with(self, name: str) -> str:
        """Return why a number cannot be marked as it stands, or "" if it can."""
        if name not in self.recorded:
            return _("{name} is not recorded yet.").format(name=name)
        if (value := self.recorded[name]) is None:
            message = _("{name} must be one finite number, not a list, a text, nan or inf.")
            return message.format(name=name)
        if self._form.numbers[name]["positive"] and value <= 0:
            return _("{name} must be above zero.").format(name=name)
        return ""

    def _by_tolerance(self, names: Iterable[str]) -> dict[float, list[str]]:
        """Group the numbers by their precision, leaving out those that have a tick already."""
        groups: dict[float, list[str]] = {}
        for name in names:
            # A checks file of format 3 does not record the tolerance.
            tolerance = self._form.numbers[name].get("tolerance")
            if tolerance and not self._has_a_tick(name):
                groups.setdefault(tolerance, []).append(name)
        return groups

    def _too_few_digits(self, name: str) -> str:
        """Return a warning if a number looks rounded too far for its tolerance, or else ""."""
        value = self.recorded.get(name)
        for tolerance in (
            self._by_tolerance([name]) if value and not self._trouble_with(name) else []
        ):
            digits = digits_needed(tolerance)
            if digits > 1 and value == float(f"{value:.{digits - 1}g}"):
                message = _(
                    "{name} has fewer than {digits} significant digits. If you rounded it, give "
                    "more digits, or it may not count."
                )
                return message.format(name=name, digits=digits)
        return ""

    def _has_a_tick(self, name: str) -> bool:
        key = self._form.numbers[name].get("key")
        return key is not None and is_among(self.recorded.get(name), key["right"], key["tolerance"])

    def _verdict_on(self, name: str) -> str:
        value, key = self.recorded[name], self._form.numbers[name].get("key")
        if key is None:
            return f"{name} = {value:.5g}"
        if self._has_a_tick(name):
            return "✓ " + _("{name}: {given:.5g} is right.").format(name=name, given=value)
        headline, hint = _("{task}: not yet.").format(task=name), key["hint"]
        for cause, its_hint, values in reversed(key["slips"]):
            if is_among(value, values, key["tolerance"]):
                message = _("{task}: not yet. The number matches a known mistake: {cause}.")
                headline, hint = message.format(task=name, cause=_(cause)), its_hint
        return " ".join(["✗", headline, _(hint)]).rstrip()

    def _missing_write_ups(self) -> Iterator[str]:
        if not self._form.needs_figure:
            return
        file, write_ups = self._saved()
        if not file:
            yield _(
                "The saved notebook was not found, so see for yourself that each write-up has its "
                "words and its figure."
            )
            return
        for number, needs_figure in self._form.needs_figure.items():
            if number not in write_ups:
                message = _("Write-up {number} has lost its heading in {file}. Put it back.")
                yield message.format(number=number, file=file)
                continue
            pieces = [*write_ups[number].above, *write_ups[number].pieces]
            if not any(p.text and not (p.is_code or p.is_given) for p in write_ups[number].pieces):
                message = _("Write-up {number} has no words in {file}. Write, and then save.")
                yield message.format(number=number, file=file)
            if needs_figure and not any(p.own_figures(self._form.pictures) for p in pieces):
                message = _("Write-up {number} has no figure in {file}. Draw, and then save.")
                yield message.format(number=number, file=file)

    def _saved(self) -> tuple[str, dict[str, WriteUp]]:
        """Return the name and the write-ups of this sheet's saved notebook.

        A kernel cannot know its notebook's name. So we take the copy that was saved last,
        preferring one that has this student's number.
        """
        copies = []
        for path in Path().glob("*.ipynb"):
            with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
                cells = json.loads(path.read_bytes())["cells"]
                code = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "code")
                if all(name in code for name in [type(self).__name__, *self._form.numbers]):
                    found = write_ups_in(cells, lambda cell: cell.get("id") in self._form.cells)
                    rank = bool(found), self.student_number in code, path.stat().st_mtime
                    copies.append((rank, path.name, found))
        return max(copies)[1:] if copies else ("", {})


def _one_number(value: Any) -> float | None:
    with suppress(TypeError, ValueError, OverflowError):
        if math.isfinite(number := float(np.asarray(value).item())):
            return number
    return None
