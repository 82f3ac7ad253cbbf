"""Decide whose data a report's numbers are judged against, and whether they are a classmate's."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from helpers._course.checking.form import is_among
from helpers._course.checking.own_draws import standard_form
from regression_course.grading.scoring.numbers import Correctness, Judged, NumberJudge
from regression_course.grading.scoring.observer import Recorded
from regression_course.tasks.model import Sheet
from regression_course.tasks.numbers import Working


class Author(NamedTuple):
    """The student who handed a file in."""

    label: str  # a student in the gradebook, or else the file's name
    number: str = ""  # as the gradebook has it


class Classmates:
    """The class's student numbers and term code, for a sheet where each has their own data."""

    def __init__(
        self,
        sheet: Sheet,
        reports: list[tuple[Author, Recorded]],
        roster: list[Author],
        term: str,
    ) -> None:
        self.sheet = sheet
        terms = Counter(standard_form(report.term) for _author, report in reports if report.term)
        self.term = standard_form(term) or max(sorted(terms), key=terms.__getitem__, default="")
        self.registered = {standard_form(each.number): each.label for each in roster if each.number}
        # A gradebook's numbers may be of another kind than those that students know.
        in_use = [standard_form(report.number) in self.registered for _author, report in reports]
        self.has_their_numbers = 2 * sum(in_use) > len(in_use)
        self.users: dict[str, dict[str, None]] = {}  # who has typed each number
        self._right = cache(lambda number: Working(sheet, number, self.term).right)
        for author, report in reports:
            self.users.setdefault(standard_form(report.number), {})[author.label] = None

    def review(self, author: Author, report: Recorded) -> tuple[dict[str, Judged], list[str]]:
        """Return a report's numbers as they finally count, and flags for the instructor."""
        number, numbers = standard_form(report.number), report.numbers
        # A mistyped number still gave data of one's own. A classmate's did not.
        is_borrowed = number != standard_form(author.number) and number in {"", *self.registered}
        if is_borrowed := is_borrowed and bool(author.number):
            working = Working(self.sheet, author.number, report.term or self.term)
            numbers = NumberJudge(self.sheet, working, report.given, {}, []).judged
        sources = list(self._sources(author, numbers))
        if sources or is_borrowed:  # what follows from somebody else's numbers is no slip
            numbers = {
                name: each if each.correctness is Correctness.RIGHT else _as_plainly_wrong(each)
                for name, each in numbers.items()
            }
        return numbers, [
            *self._flags(author, report),
            *(f"has the numbers of {s}" for s in sources),
        ]

    def _flags(self, author: Author, report: Recorded) -> Iterator[str]:
        """Yield a flag if the report's student number or term code is missing or suspicious."""
        number = standard_form(report.number)
        if not (report.number and report.term):
            yield "has no student number or no term code"
            return
        if standard_form(report.term) != self.term:
            yield f"has the term code {report.term!r}, and the class's is {self.term!r}"
        if standard_form(author.number) == number:
            return
        if author.number and number in self.registered:
            yield f"has the student number of {self.registered[number]}"
        elif others := [user for user in self.users.get(number, {}) if user != author.label]:
            yield f"has the same student number as {', '.join(others)}"
        elif author.number and self.has_their_numbers:
            yield f"has the student number {report.number!r}, which is not in the gradebook"

    def _sources(self, author: Author, numbers: Mapping[str, Judged]) -> Iterator[str]:
        """Yield the classmates for whose data two or more of these wrong numbers are right.

        Few numbers agree by chance, so two that nothing else explains are no accident.
        """
        odd = [number for number in self.sheet.numbers if not numbers[number.name].is_explained]
        everyone = {number: min(users) for number, users in self.users.items()} | self.registered
        for number, who in everyone.items() if len(odd) >= 2 else []:
            theirs = self._right(number)
            same = [is_among(numbers[n.name].given, theirs[n.name], n.tolerance) for n in odd]
            if number and who != author.label and sum(same) >= 2:
                yield who


def _as_plainly_wrong(judged: Judged) -> Judged:
    """Return a number's judgement without any credit for following from an earlier slip."""
    return Judged(
        judged.given,
        judged.right,
        Correctness.MISSING if judged.given is None else Correctness.WRONG,
    )
