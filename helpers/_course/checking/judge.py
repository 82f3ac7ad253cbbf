"""Compare what a function did with the right results, and with each wrong one that we know."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from helpers._course.checking.choices import LETTERS
from helpers._course.checking.compiled import CompiledTask, KnownMistake
from helpers._course.checking.findings import Example, Finding, FindingKind, Outcome, Verdict
from helpers._course.checking.observation import Observation
from helpers._course.checking.patterns import (
    extras,
    factor,
    input_returned,
    one_part,
    regrouped,
    rounded,
)
from helpers._course.checking.results import all_match, are_whole, as_array, matches, numbers_in
from helpers._course.checking.watchdog import MOST_MEGABYTES, TooLarge, TooSlow

NEARLY = 0.02  # a result within this share of the right one is imprecise, more than wrong
LAZY = re.compile(r"'<(generator|zip|map|filter|enumerate)>'")
STOPS = {TooSlow.__name__: FindingKind.TOO_SLOW, TooLarge.__name__: FindingKind.TOO_LARGE}


def outcome_of(task: CompiledTask, seen: Observation) -> Outcome:
    """Return whether the function passed, without looking for a cause."""
    if not seen.attempted:
        return Outcome.NOT_ATTEMPTED
    is_right = task.accepts(seen.results)
    return Outcome.PASSED if is_right and not (seen.change or seen.imported) else Outcome.WRONG


def judge(task: CompiledTask, seen: Observation) -> Verdict:
    """Return the verdict on what was observed, with a cause and an example if it is wrong."""
    if task.is_question and seen.attempted:
        return _judge_choice(task, seen)
    ready_made = next((call for call in seen.library_calls if call[1] in task.ready_made), None)
    if (outcome := outcome_of(task, seen)) is not Outcome.WRONG:
        return Verdict(task, seen, outcome, ready_made=ready_made)

    with np.errstate(all="ignore"):  # a wrong result may be infinite, or zero where we divide
        # Of the conventions that the sheet allows, follow the one that the student did.
        right = max(task.accepted, key=lambda results: _count_right(task, seen, results))
        first_wrong = _count_right(task, seen, right)
        trial = first_wrong if first_wrong < len(task.trials) else 0
        if seen.failure:
            trial = len(seen.results)
        elif seen.change:
            trial = seen.change.trial
        causes = next(_seen_to_happen(task, seen), None) or next(_reproducing(task, seen), [])
        symptom = None if causes else _symptom(task, seen.results, right, trial)
    example = Example(trial, right[trial])
    return Verdict(task, seen, Outcome.WRONG, causes, symptom, example, ready_made)


def _judge_choice(task: CompiledTask, seen: Observation) -> Verdict:
    """Return the verdict on a choice. It has no example, which would be the answer."""
    if seen.results in [[option] for option in range(task.options)]:
        return Verdict(task, seen, Outcome.RECORDED)
    if seen.results in task.accepted:
        return Verdict(task, seen, Outcome.PASSED)
    for mistake in task.mistakes:
        if seen.results == mistake.results:
            return Verdict(task, seen, Outcome.WRONG, _as_findings(mistake))
    options = ", ".join(LETTERS[: task.options or len(task.mistakes) + len(task.accepted)])
    return Verdict(
        task, seen, Outcome.WRONG, [], Finding(FindingKind.NO_SUCH_OPTION, {"options": options})
    )


def _count_right(task: CompiledTask, seen: Observation, right: list[Any]) -> int:
    """Return how many trials the function got right before its first wrong one."""
    for trial, result in enumerate(seen.results):
        if not matches(result, right[trial], task.tolerance):
            return trial
    return len(seen.results)


def _seen_to_happen(task: CompiledTask, seen: Observation) -> Iterator[list[Finding]]:
    """Yield the faults that showed while the function ran, the most basic first."""
    if seen.imported:
        yield [Finding(FindingKind.IMPORTED)]
    if not seen.takes_the_arguments:
        yield [Finding(FindingKind.ARGUMENT_COUNT)]
    if seen.order_matters:
        yield [Finding(FindingKind.ARGUMENT_ORDER)]
    if seen.failure and seen.failure.was_stopped:
        limits = {"seconds": task.seconds, "megabytes": MOST_MEGABYTES}
        yield [Finding(STOPS.get(seen.failure.exception, FindingKind.INTERRUPTED), limits)]
    if seen.failure:
        yield [Finding(FindingKind.EXCEPTION, {"exception": seen.failure.exception})]
    if seen.change:
        yield [
            Finding(FindingKind.INPUT_MODIFIED, {"argument": task.parameters[seen.change.position]})
        ]
    if None in seen.results:
        yield [Finding(FindingKind.NOTHING_RETURNED)]
    if lazy := LAZY.search(repr(seen.results[:1])):
        yield [Finding(FindingKind.NOT_YET_VALUES, {"kind": lazy[1]})]
    if seen.varies:
        yield [Finding(FindingKind.VARIES)]


def _reproducing(task: CompiledTask, seen: Observation) -> Iterator[list[Finding]]:
    """Yield each explanation that gives the student's own results, the simplest first."""
    results = seen.results
    singles = [mistake for mistake in task.mistakes if len(mistake.causes) == 1]
    pairs = [mistake for mistake in task.mistakes if len(mistake.causes) == 2]
    for mistake in singles:
        if all_match(results, mistake.results, task.tolerance):
            yield _as_findings(mistake)
    if _all_the_same(results) or len(set(numbers_in(results) or [])) == 1:
        return  # too many slips end in one fixed number for us to pick among them
    if finding := input_returned(task, results):
        yield [finding]
    for pattern in (extras, one_part, regrouped, rounded, factor):
        for right in task.accepted:
            if finding := pattern(task, results, right):
                yield [finding]
    for mistake in pairs:
        if all_match(results, mistake.results, task.tolerance):
            yield _as_findings(mistake)
    for name in seen.unused:
        yield [Finding(FindingKind.UNUSED_ARGUMENT, {"argument": name})]


def _as_findings(mistake: KnownMistake) -> list[Finding]:
    return [Finding(FindingKind.KNOWN_MISTAKE, cause._asdict()) for cause in mistake.causes]


def _all_the_same(results: list[Any]) -> bool:
    return len({repr(result) for result in results}) == 1


def _symptom(
    task: CompiledTask, results: list[Any], right: list[Any], trial: int
) -> Finding | None:
    """Return something that is true of the wrong results, for when no cause is known."""
    if numbers_in(results[trial]) is None:
        return Finding(FindingKind.NOT_NUMBERS)
    found, wanted = as_array(results[trial]), as_array(right[trial])
    if found is not None and wanted is not None and found.shape != wanted.shape:
        shapes = {"found": np.shape(results[trial]), "wanted": np.shape(right[trial])}
        return Finding(FindingKind.WRONG_SHAPE, shapes)
    if _all_the_same(results):
        return Finding(FindingKind.SAME_RESULT)
    if are_whole(results) and not are_whole(right) and any(numbers_in(results) or []):
        return Finding(FindingKind.WHOLE_NUMBERS)
    if all_match(results, right, NEARLY):
        return Finding(FindingKind.IMPRECISE)
    return None
