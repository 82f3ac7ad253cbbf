"""Make versions of a drill: draw its numbers at random, and fill them into its texts."""

import math
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import combinations, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

from helpers._course.checking.compiled import Inputs
from helpers._course.shared.hashes import digest
from helpers.language import _
from regression_course.exam.figures import Figure, drawn
from regression_course.exam.precision import Accepted, Precision, plain, precision_of
from regression_course.exam.texts import filled
from regression_course.tasks.compiler import imitate
from regression_course.tasks.drills import Drill, by_name
from regression_course.tasks.model import Mistake
from regression_course.tasks.sheets import errors_located_in

PATIENCE = 1000  # draws in a row that give nothing new, before we stop looking


class Draw(NamedTuple):
    """The numbers of one version of a drill, which are the same in every edition."""

    inputs: Inputs
    variables: dict[str, Any]  # with the exact result as "answer"
    precision: Precision | None = None  # if the answer is a number
    wrong: Sequence[tuple[float, Mistake]] = ()
    order: Sequence[int] = ()  # of the options

    @property
    def fingerprint(self) -> str:
        """A hash that is the same for two draws only if they have the same numbers."""
        return _fingerprint(self.inputs)


class Wrong(NamedTuple):
    """A wrong answer to expect, how near to it a number must be, and the feedback on it."""

    value: float
    margin: float
    words: str


class Version(NamedTuple):
    """One version of a drill, with its numbers filled into its Markdown texts.

    There are three kinds. A calculation has a precision, and its `answer` is rounded to that. A
    choice has options, and `answer` and each wrong value are positions among them. A written
    question has neither, and its `working` is the model answer.
    """

    ask: str
    figure: Figure | None
    instruction: str  # says what form the answer must have
    options: list[str]
    answer: float
    margin: float
    precision: Precision | None
    wrong: list[Wrong]
    hint: str
    working: str
    rubric: list[str]  # each line begins with its points

    @property
    def is_written(self) -> bool:
        return not (self.options or self.precision)

    def feedback_on(self, position: int) -> str:
        """Return what a quiz says to someone who chose the option at this position."""
        causes = {wrong.value: wrong.words for wrong in self.wrong} | {self.answer: ""}
        return causes.get(position, self.hint)


def draws(
    drill: Drill, count: int, seed: int | None = None, used: Collection[str] = ()
) -> list[Draw]:
    """Return up to `count` different draws of a drill, for practice or (with a seed) an exam.

    None of them has a fingerprint that is in `used`.
    """
    with errors_located_in(drill.path):
        if len({repr([drill.draw(r) for r in [Random(0)] * 3]) for _twice in range(2)}) > 1:
            raise ValueError(f"The draw of {drill.name} must use only the Random that it is given.")
        found = list(islice(_different_draws(drill, seed, used), count))
        if used and not found:
            raise ValueError(
                f"Earlier exams have used every version of {drill.name}. Let its draw give more."
            )
        if not found:
            raise ValueError(
                f"{drill.name} has no usable version. Its draw must give a variety of inputs, on "
                "which its mistakes and its answer all differ. Or set practice=False."
            )
    return found


def _different_draws(drill: Drill, seed: int | None, used: Collection[str]) -> Iterator[Draw]:
    random, seen, idle = Random(f"{drill.name} {seed}"), set(used), 0
    while (idle := idle + 1) < PATIENCE:
        inputs = drill.draw(random)
        if inputs is None or (key := _fingerprint(inputs)) in seen:
            continue
        seen.add(key)
        # Half of all versions are kept for exams, whatever the seed and however many are drawn.
        is_for_exams = zlib.crc32(repr(inputs).encode()) % 1009 % 2 == 1 or not drill.practice
        if is_for_exams == (seed is not None) and (found := worked_out(drill, inputs, random)):
            idle = 0
            yield found


def _fingerprint(inputs: Inputs) -> str:
    return digest(repr(inputs).encode())


def worked_out(drill: Drill, inputs: Inputs, random: Random) -> Draw | None:
    """Work out a drill's answer, and the result of each mistake, for these inputs.

    Return None if a wrong number could pass for the answer, or one mistake for another.
    """
    if not isinstance(inputs, tuple) or len(inputs) != len(drill.parameters):
        raise ValueError(f"The draw of {drill.name} must give ({', '.join(drill.parameters)},).")
    variables = drill.variables(inputs)
    if drill.written:
        return Draw(inputs, variables)
    if (answer := variables["answer"]) is None:
        raise ValueError(f"{drill.name} must return its answer, unless it has written=True.")
    wrong = _mistaken(drill, inputs, variables)
    if order := list(range(len(drill.options))):
        values = {answer, *(value for value, _mistake in wrong)}
        if isinstance(answer, bool | np.bool_) or not values <= set(order):
            raise ValueError(f"{drill.name} must give the position of an option, counted from 0.")
        random.shuffle(order if drill.shuffle else [])
        # An option is a mistake only where it is not right, and the first cause of it counts.
        causes = {value: mistake for value, mistake in reversed(wrong) if value != answer}
        return Draw(inputs, variables, wrong=sorted(causes.items()), order=order)
    if not math.isfinite(answer):
        return None
    precision = precision_of(drill, answer)
    ranges = map(precision.around, [answer, *(value for value, _mistake in wrong)])
    if precision.is_fair_to(answer) and not any(a.overlaps(b) for a, b in combinations(ranges, 2)):
        return Draw(inputs, variables, precision, wrong)
    return None


def _mistaken(
    drill: Drill, inputs: Inputs, variables: dict[str, Any]
) -> list[tuple[float, Mistake]]:
    """Return each of a drill's mistakes with its result."""
    wrong = []
    for mistake in drill.mistakes:
        # Nobody can hand in the result of dividing by zero.
        with suppress(ArithmeticError), np.errstate(all="ignore"):
            if mistake.from_inputs:
                wrong.append((by_name(mistake.from_inputs, variables), mistake))
            else:
                wrong.append((imitate(drill, [mistake], inputs), mistake))
    return [(plain(value), mistake) for value, mistake in wrong if math.isfinite(value)]


def in_words(drill: Drill, draw: Draw) -> Version:
    """Fill a draw's numbers into the drill's texts, in the current language."""

    def say(text: str) -> str:
        return filled(_(text), draw.variables)

    def accepted(value: float) -> Accepted:
        if draw.precision:
            return draw.precision.around(value)
        return Accepted(draw.order.index(int(value)) if draw.order else 0, 0)

    if draw.precision:
        instruction = draw.precision.statement()
    else:
        instruction = _("Answer in two or three sentences.") if drill.written else ""
    cause = _("Likely cause: {cause}. {hint}")
    with errors_located_in(drill.path):
        return Version(
            say(drill.ask),
            drawn(by_name(drill.figure, draw.variables)) if drill.figure else None,
            instruction,
            [say(drill.options[position]) for position in draw.order],
            *accepted(draw.variables["answer"]),
            draw.precision,
            [
                Wrong(*accepted(value), cause.format(cause=say(m.name), hint=say(m.hint)))
                for value, m in draw.wrong
            ],
            say(drill.hint),
            say(drill.working),
            [say(line) for line in drill.rubric],
        )
