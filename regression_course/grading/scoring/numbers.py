"""Judge the numbers that a student recorded, so that a slip costs points only once.

A later number that follows correctly from an earlier wrong one still earns its points.
"""

from collections.abc import Collection, Iterator, Mapping
from enum import StrEnum, auto
from itertools import combinations
from typing import Any, NamedTuple

from helpers._course.checking.compiled import Cause
from helpers._course.checking.form import is_among
from helpers._course.checking.observation import Function
from helpers.language import N_, _
from regression_course.grading.results import Mark
from regression_course.tasks.model import Number, Sheet, Slip
from regression_course.tasks.numbers import Working, as_values

MOST_SLIPS = 2  # in one number
# What a number's working may raise when it is given a wrong function's result, or a wild number.
CANNOT_FOLLOW = (ArithmeticError, LookupError, TypeError, ValueError, AttributeError)


class Correctness(StrEnum):
    """Whether a recorded number is right, follows from an earlier slip, is wrong or is missing."""

    RIGHT = auto()
    FOLLOWS = auto()  # from an earlier slip, which has been charged
    WRONG = auto()
    MISSING = auto()


WORDS = {
    Correctness.RIGHT: N_("{name}: {given:.5g} is right."),
    Correctness.FOLLOWS: N_(
        "{name}: this follows from your earlier work, so it counts as right. "
        "The right value is {right:.5g}."
    ),
    Correctness.WRONG: N_(
        "{name}: you gave {given:.5g}. For your data it is {right:.5g}, and "
        "yours had to be within {percent:g}% of that."
    ),
    Correctness.MISSING: N_(
        "{name}: no finite number was recorded when we ran your cells from the top."
    ),
}


class Judged(NamedTuple):
    """A student's number, the right value, and the judgement on it."""

    given: float | None
    right: float
    correctness: Correctness
    slip: Cause | None = None  # its cause, if only one fits
    is_explained: bool = True
    rests_on: tuple[str, ...] = ()  # the wrong functions that it follows from


class NumberJudge:
    """Judges all the numbers of one report, in order, and leaves the outcome in `judged`."""

    def __init__(
        self,
        sheet: Sheet,
        working: Working,
        given: Mapping[str, float],
        wrong_functions: Mapping[str, Function],
        causes: Collection[str],
    ) -> None:
        """Judge `given`. `causes` are the mistakes in functions, which have cost points already."""
        self.sheet, self.working, self.given, self.own = sheet, working, given, wrong_functions
        self.charged = {s.name for s in sheet.slips if {s.name, *s.same_as} & set(causes)}
        self.judged: dict[str, Judged] = {}
        for number in sheet.numbers:
            self.judged[number.name] = self._judge(number)

    def _judge(self, number: Number) -> Judged:
        value, right = self.given.get(number.name), self.working.right[number.name]
        judged = Judged(value, right[0], Correctness.FOLLOWS)
        if is_among(value, right, number.tolerance):
            return judged._replace(correctness=Correctness.RIGHT)
        own = tuple(name for name in self.own if name in number.parameters)
        if own and self._leaves_nothing(number):
            return judged._replace(rests_on=own)
        if value is None:
            return judged._replace(correctness=Correctness.MISSING)

        ways = list(self._ways(number))
        for slips in (way for way in ways if {slip.name for slip in way} <= self.charged):
            if self._fits(number, slips, {}):
                return judged
            if own and self._fits(number, slips, self.own):
                return judged._replace(rests_on=own)
        if partner := self._swapped_with(number):
            return (
                judged if partner in self.judged else judged._replace(correctness=Correctness.WRONG)
            )
        return self._with_a_new_slip(number, ways, judged._replace(correctness=Correctness.WRONG))

    def _with_a_new_slip(self, number: Number, ways: list[list[Slip]], wrong: Judged) -> Judged:
        """Explain a wrong number by the fewest new slips, and note those as charged."""
        for count in range(1, MOST_SLIPS + 1):
            fitting = [
                new
                for way in ways
                if len(new := [slip for slip in way if slip.name not in self.charged]) == count
                and (self._fits(number, way, {}) or self._fits(number, way, self.own))
            ]
            if names := {slip.name for new in fitting for slip in new}:
                self.charged |= names
                # Among a few options, a slip may well lead to the student's by chance.
                is_a_pick = isinstance(self.working.result(number, {}), list)
                cause = Cause(fitting[0][0].name, fitting[0][0].hint)
                return wrong._replace(slip=None if len(names) > 1 or is_a_pick else cause)
        return wrong._replace(is_explained=False)

    def _ways(self, number: Number) -> Iterator[list[Slip]]:
        """Yield every set of slips that can be made together in this number, the empty one too."""
        slips = [slip for slip in self.sheet.slips if slip.changes.keys() & number.parameters]
        for count in range(MOST_SLIPS + 1):
            for way in combinations(slips, count):
                changed = [name for slip in way for name in slip.changes]
                if len(changed) == len(set(changed)):
                    yield list(way)

    def _fits(self, number: Number, slips: list[Slip], functions: Mapping[str, Function]) -> bool:
        """Return whether these slips and functions lead to the number that the student gave."""
        changes = {name: value for slip in slips for name, value in slip.changes.items()}
        values = self._values(number, {**changes, **functions}) or []
        return is_among(self.given[number.name], values, number.tolerance)

    def _values(self, number: Number, changes: Mapping[str, Any]) -> list[float] | None:
        """Return the values that follow from the student's earlier numbers, or None on an error."""
        try:
            return as_values(self.working.result(number, {**self.given, **changes}))
        except CANNOT_FOLLOW:
            return None

    def _leaves_nothing(self, number: Number) -> bool:
        """Return whether the student came this far, but their functions give no finite value."""
        earlier = [self.judged[name] for name in number.parameters if name in self.judged]
        came_this_far = self.given and all(
            each.correctness is not Correctness.MISSING for each in earlier
        )
        return bool(came_this_far) and self._values(number, self.own) == []

    def _swapped_with(self, number: Number) -> str | None:
        """Return the name of the number whose value the student swapped with this one, or None."""

        def has(one: Number, other: Number) -> bool:
            right = self.working.right[other.name]
            return is_among(self.given.get(one.name), right, other.tolerance)

        return next((n.name for n in self.sheet.numbers if has(number, n) and has(n, number)), None)


def mark_for(number: Number, judged: Judged) -> Mark:
    """Return the mark and the feedback for one judged number."""
    values = {"given": judged.given, "right": judged.right, "percent": 100 * number.tolerance}
    words = _(WORDS[judged.correctness]).format(name=number.name, **values)
    causes = []
    if judged.slip:
        cause = _("Your number matches a known mistake: {cause}.").format(cause=_(judged.slip.name))
        words, causes = f"{words}\n{cause} {_(judged.slip.hint)}", [judged.slip.name]
    elif judged.correctness is Correctness.WRONG:
        words, causes = f"{words}\n{_(number.hint)}".strip(), ["a wrong number, cause unknown"]
    points = number.points if judged.correctness in (Correctness.RIGHT, Correctness.FOLLOWS) else 0
    return Mark(points, number.points, words, causes, attempted=judged.given is not None)
