"""The precision that a question asks for, and the numbers that it therefore accepts.

Papers, keys, quizzes and practice all take both from here, so they cannot disagree.
"""

import math
from typing import NamedTuple

import numpy as np

from helpers.language import _, ngettext
from regression_course.tasks.drills import Drill

SLACK = 1e-9  # for the rounding errors of the computer itself


class Accepted(NamedTuple):
    """The numbers that count as `value`: those that are at most `margin` away from it."""

    value: float
    margin: float

    def overlaps(self, other: "Accepted") -> bool:
        return abs(self.value - other.value) <= self.margin + other.margin + SLACK


class Precision(NamedTuple):
    """How precise an answer must be. With no decimals and no share, it is a whole number."""

    decimals: int = 0
    share: float = 0  # of the answer, for an estimate

    def statement(self) -> str:
        """Return the sentence that ends the question, in the current language."""
        if self.share:
            words = _("Your answer must be within {percent:g}% of the exact value.")
            return words.format(percent=100 * self.share)
        if not self.decimals:
            return _("Give your answer as a whole number.")
        return ngettext(
            "Round only your final answer, to {count} decimal place.",
            "Round only your final answer, to {count} decimal places.",
            self.decimals,
        ).format(count=self.decimals)

    def around(self, exact: float) -> Accepted:
        """Return the numbers that a student may give for this exact result.

        A result that needs rounding may be wrong by 1 in its last decimal place, which allows for
        rounded steps. A result that needs no rounding must be right in every place.
        """
        if self.share:
            return Accepted(float(f"{exact:.5g}"), plain(self.share * abs(exact)))
        # A mistake can give a fraction where the right answer is a whole number.
        decimals = self.decimals or (1 if plain(exact) % 1 else 0)
        if not decimals:
            return Accepted(plain(exact), 0)
        unit = 10.0**-decimals
        # People round a half away from zero, which Python's round does not.
        rounded = plain(math.copysign(math.floor(abs(exact) / unit + 0.5 + SLACK) * unit, exact))
        return Accepted(rounded, plain(unit / 2 if rounded == plain(exact) else unit))

    def is_fair_to(self, exact: float) -> bool:
        """Whether the accepted numbers hold no whole number, unless that is the rounded answer."""
        value, margin = self.around(exact)
        is_a_guess_enough = value != plain(exact) and not value  # "0" for a tiny result
        has_a_wrong_whole = 0 < abs(value - round(value)) <= margin + SLACK
        return bool(self.share) or not (is_a_guess_enough or has_a_wrong_whole)

    def written(self, value: float) -> str:
        """Format a rounded value with all the decimal places that were asked for."""
        text = np.format_float_positional(value, min_digits=self.decimals, trim="k")
        return text.removesuffix(".")


def precision_of(drill: Drill, answer: float) -> Precision:
    """Return the precision to ask for: the drill's own, or enough for three significant digits."""
    if drill.tolerance and not isinstance(answer, int | np.integer):
        return Precision(share=drill.tolerance)
    if drill.decimals:
        return Precision(drill.decimals)
    if isinstance(answer, int | np.integer):
        return Precision()
    return Precision(max(1, 2 - math.floor(math.log10(abs(plain(answer)) or 1))))


def plain(value: float) -> float:
    """Return a float without its last digits, which differ between processors."""
    return float(f"{round(float(value), 12):.10g}") + 0.0
