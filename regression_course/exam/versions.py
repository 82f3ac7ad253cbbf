"""Make versions of a drill: draw its numbers at random, and fill them into its texts."""

import math
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

from helpers._course.checking.compiled import Inputs
from helpers.language import _
from regression_course.exam.figures import Figure, drawn
from regression_course.notebook.markdown import FORMULA
from regression_course.tasks.compiler import imitate
from regression_course.tasks.drills import SLOT, Drill, by_name
from regression_course.tasks.model import Mistake
from regression_course.tasks.sheets import errors_located_in

PATIENCE = 1000  # draws in a row that give nothing new, before we stop looking


class Draw(NamedTuple):
    """The numbers of one version of a drill, which are the same in every edition."""

    inputs: Inputs
    variables: dict[str, Any]
    answer: float
    margin: float  # how far from the answer, or from a mistake, a number may be
    wrong: list[tuple[float, Mistake]]
    order: list[int]  # of the options


class Wrong(NamedTuple):
    """A wrong answer to expect, how near to it a number must be, and the feedback on it."""

    value: float
    margin: float
    words: str


class Version(NamedTuple):
    """One version of a drill, with its numbers filled into its Markdown texts.

    If it has options, `answer` and each wrong value are positions among those options.
    """

    ask: str
    figure: Figure | None
    options: list[str]
    answer: float
    margin: float
    wrong: list[Wrong]
    hint: str
    working: str

    def feedback_on(self, position: int) -> str:
        """Return what a quiz says to someone who chose the option at this position."""
        causes = {wrong.value: wrong.words for wrong in self.wrong} | {self.answer: ""}
        return causes.get(position, self.hint)


def draws(drill: Drill, count: int, seed: int | None = None) -> list[Draw]:
    """Return up to `count` different draws of a drill, for practice or (with a seed) an exam."""
    with errors_located_in(drill.path):
        if len({repr([drill.draw(r) for r in [Random(0)] * 3]) for _twice in range(2)}) > 1:
            raise ValueError(f"The draw of {drill.name} must use only the Random that it is given.")
        found = list(islice(_different_draws(drill, seed), count))
        if not found:
            raise ValueError(
                f"{drill.name} has no usable version. Its draw must give a variety of inputs, on "
                "which its mistakes and its answer all differ. Or set practice=False."
            )
    return found


def _different_draws(drill: Drill, seed: int | None) -> Iterator[Draw]:
    random, seen, idle = Random(f"{drill.name} {seed}"), set[str](), 0
    while (idle := idle + 1) < PATIENCE:
        inputs = drill.draw(random)
        if inputs is None or (key := repr(inputs)) in seen:
            continue
        seen.add(key)
        # Half of all versions are kept for exams, whatever the seed and however many are drawn.
        is_for_exams = zlib.crc32(key.encode()) % 1009 % 2 == 1 or not drill.practice
        if is_for_exams == (seed is not None) and (found := worked_out(drill, inputs, random)):
            idle = 0
            yield found


def worked_out(drill: Drill, inputs: Inputs, random: Random) -> Draw | None:
    """Work out a drill's answer, and the result of each mistake, for these inputs.

    Return None if a mistake's result could pass for the answer, or for another mistake's.
    """
    if not isinstance(inputs, tuple) or len(inputs) != len(drill.parameters):
        raise ValueError(f"The draw of {drill.name} must give ({', '.join(drill.parameters)},).")
    variables = drill.variables(inputs)
    answer, wrong = variables["answer"], []
    for mistake in drill.mistakes:
        # Nobody can hand in the result of dividing by zero.
        with suppress(ArithmeticError), np.errstate(all="ignore"):
            if mistake.from_inputs:
                wrong.append((by_name(mistake.from_inputs, variables), mistake))
            else:
                wrong.append((imitate(drill, [mistake], inputs), mistake))
    wrong = [(_plain(value), mistake) for value, mistake in wrong if math.isfinite(value)]
    order = list(range(len(drill.options)))
    if order:
        values = {answer, *(value for value, _mistake in wrong)}
        if isinstance(answer, bool | np.bool_) or not values <= set(order):
            raise ValueError(f"{drill.name} must give the position of an option, counted from 0.")
        random.shuffle(order if drill.shuffle else [])
        # An option is a mistake only where it is not right, and the first cause of it counts.
        causes = {value: mistake for value, mistake in reversed(wrong) if value != answer}
        return Draw(inputs, variables, answer, 0, sorted(causes.items()), order)
    share = 0 if isinstance(answer, int | np.integer) else drill.tolerance
    ranked = np.sort([answer, *(value for value, _mistake in wrong)])
    apart = np.diff(ranked) > 1e-9 + 2 * share * (abs(ranked[1:]) + abs(ranked[:-1]))
    if math.isfinite(answer) and apart.all():
        return Draw(inputs, variables, _plain(answer), _plain(share * abs(answer)), wrong, order)
    return None


def in_words(drill: Drill, draw: Draw) -> Version:
    """Fill a draw's numbers into the drill's texts, in the current language."""

    def say(text: str) -> str:
        return _filled(_(text), draw.variables)

    def placed(value: float) -> float:
        return draw.order.index(int(value)) if draw.order else value

    share, cause = drill.tolerance if draw.margin else 0, _("Likely cause: {cause}. {hint}")
    with errors_located_in(drill.path):
        return Version(
            say(drill.ask),
            drawn(by_name(drill.figure, draw.variables)) if drill.figure else None,
            [say(drill.options[position]) for position in draw.order],
            placed(draw.answer),
            draw.margin,
            [
                Wrong(
                    placed(value),
                    _plain(share * abs(value)),
                    cause.format(cause=say(m.name), hint=say(m.hint)),
                )
                for value, m in draw.wrong
            ],
            say(drill.hint),
            say(drill.working),
        )


def shown(value: Any) -> str:
    """Format a number or a list: exactly if that is short, or else to four significant digits."""
    if isinstance(value, list | tuple | np.ndarray):
        return ", ".join(map(shown, value))
    number = _plain(value)
    if number % 1 and float(f"{number:.5g}") != number:
        number = float(f"{number:.4g}")
    return np.format_float_positional(number, 8, trim="-").replace("-", "−")


def _plain(value: float) -> float:
    """Return a float without its last digits, which differ between processors."""
    return float(f"{round(float(value), 12):.10g}") + 0.0


def _filled(text: str, variables: dict[str, Any]) -> str:
    """Replace each {name} in a text, and each {{name}} in its formulas, with that variable."""
    formulas = [range(*found.span()) for found in FORMULA.finditer(text.replace(r"\$", "  "))]

    def fill(slot: re.Match[str]) -> str:
        before, after = text[: slot.start()], text[slot.end() :]
        in_formula = any(slot.start() in formula for formula in formulas)
        if in_formula and not (before.endswith("{") and after.startswith("}")):
            return slot[0]
        if slot[1] not in variables:
            raise ValueError(f"{slot[0]} is none of the variables {', '.join(variables)}.")
        value = variables[slot[1]] if slot[2] is None else variables[slot[1]][int(slot[2])]
        if isinstance(value, str):
            return _filled(_(value), variables)
        words = shown(value)
        is_an_operand = before.rstrip("{ ").endswith(tuple("+-−×/")) or after.lstrip("}")[:1] in (
            "²",
            "^",
        )
        words = f"({words})" if words[0] == "−" and is_an_operand else words
        return words.replace("−", "-") if in_formula else words

    return SLOT.sub(fill, text)
