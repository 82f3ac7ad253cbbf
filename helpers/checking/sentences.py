"""A verdict in words: a headline, then sentences and lines of code."""

from collections.abc import Iterator
from itertools import groupby
from textwrap import wrap
from typing import Any

from helpers.checking.choices import LETTERS
from helpers.checking.error_advice import advice_on_error
from helpers.checking.explanations import advice_on, name_of
from helpers.checking.findings import Example, Kind, Located, Outcome, Repair, Verdict
from helpers.checking.notice import Line
from helpers.checking.observation import Failure, Printed
from helpers.checking.results import with_each_number
from helpers.language import N_, _, ngettext

WIDTH = 68  # characters; a longer value is set out with a row on each line
MOST_LINES = 16
REPAIRS = {
    Repair.CHANGE_ONE: N_("One small change here makes it pass."),
    Repair.CHANGE_ALL: N_("A small change at each of these places makes it pass."),
    Repair.ADD_A_LINE: N_("Adding one line after the marked code makes it pass."),
    Repair.RESTORE: N_(
        "The marked code overwrites values that the next round of the loop needs. It passes if "
        "every round starts from the original values."
    ),
}


def headline(verdict: Verdict) -> str:
    task, causes = verdict.task.name, [name_of(cause) for cause in verdict.causes]
    if verdict.outcome is Outcome.NOT_ATTEMPTED:
        return _("{task}: not attempted yet.").format(task=task)
    if verdict.outcome is Outcome.RECORDED:
        message = _("{task}: your choice, {letter}, is recorded. It is marked when you hand in.")
        return message.format(task=task, letter=LETTERS[int(verdict.seen.results[0])])
    if verdict.outcome is Outcome.PASSED and verdict.task.is_question:
        return _("{task}: correct.").format(task=task)
    if verdict.outcome is Outcome.PASSED:
        count = len(verdict.task.trials)
        return ngettext(
            "{task}: correct on {count} input.", "{task}: correct on all {count} inputs.", count
        ).format(task=task, count=count)
    if not causes:
        return _("{task}: not yet.").format(task=task)
    if len(causes) == 2:
        message = _(
            "{task}: not yet. Its results match two mistakes at once: {first}, and {second}."
        )
        return message.format(task=task, first=causes[0], second=causes[1])
    if verdict.task.is_question:
        message = _("{task}: not yet. Likely cause: {cause}.")
    elif verdict.causes[0].kind is Kind.KNOWN_MISTAKE:
        message = _("{task}: not yet. Its results match a known mistake: {cause}.")
    else:
        message = _("{task}: not yet. What went wrong: {cause}.")
    return message.format(task=task, cause=causes[0])


def body(verdict: Verdict) -> Iterator[Line]:
    task, seen = verdict.task, verdict.seen
    if verdict.outcome is Outcome.PASSED and task.is_question:
        yield Line(_(task.hint))
    if verdict.outcome is Outcome.PASSED and verdict.ready_made:
        library, name = verdict.ready_made
        message = _("It leaves the work to {name} from {library}, though. Now write it yourself.")
        yield Line(message.format(name=name, library=library))
    findings = [verdict.symptom] if verdict.symptom else verdict.causes
    if len(findings) == 2:  # each one's advice takes the rest of the code to be right
        yield Line(_("Mend either of them, and check will say more about the other."))
    for finding in findings if len(findings) == 1 else []:
        yield from map(Line, advice_on(finding).splitlines())
        if finding.kind in (Kind.ARGUMENT_COUNT, Kind.ARGUMENT_ORDER):
            yield Line(f"def {task.name}({', '.join(task.parameters)}):", is_code=True)
        elif seen.failure:
            yield from _failure(seen.failure)
    if verdict.example:
        yield from _faulty_lines(verdict.located or Located(), verdict)
    if verdict.example and task.hint and not verdict.causes:
        yield Line(_("Hint: {hint}").format(hint=_(task.hint)))
    if verdict.example:
        yield from _example(verdict, verdict.example)
    if verdict.example and verdict.example.trial > 0:
        yield from _printed(_("For that input, it printed:"), seen.printed[verdict.example.trial])
    if seen.printed:
        yield from _printed(_("For the first input, it printed:"), seen.printed[0])


def _faulty_lines(found: Located, verdict: Verdict) -> Iterator[Line]:
    if found.failing_helper:
        message = _("It calls your own {function}, which does not pass its own check. Start there.")
        yield Line(message.format(function=found.failing_helper))
    for (line, code), suspects in groupby(found.suspects, lambda each: (each.line, each.code)):
        yield Line(_("In line {line} of {function}:").format(line=line, function=found.function))
        yield Line(code, is_code=True, marked=sorted(each.span for each in suspects))
    if found.repair is Repair.CHANGE_ONE and len(found.suspects) > 1:
        yield Line(_("One small change at any one of these places makes it pass."))
    elif found.repair:
        yield Line(_(REPAIRS[found.repair]))
    elif any(cause.kind is Kind.KNOWN_MISTAKE for cause in verdict.causes):
        yield Line(_("Different faults can give the same results, so yours may not be this one."))
    if found.repair in (Repair.CHANGE_ONE, Repair.CHANGE_ALL):
        # A change in a right line can make up for a fault in another.
        yield Line(_("If you are sure that the marked code is right, look at the other lines."))


def _failure(failure: Failure) -> Iterator[Line]:
    for place in failure.places:
        message = _("It stopped at line {line} of {function}:")
        yield Line(message.format(line=place.line, function=place.function))
        yield Line(place.source, is_code=True)
    if not failure.was_stopped:
        yield Line(failure.text, is_code=True)
        if advice := advice_on_error(failure.text):
            yield Line(advice)


def _example(verdict: Verdict, example: Example) -> Iterator[Line]:
    task, seen = verdict.task, verdict.seen
    yield Line(_("For this input:"))
    for name, value in zip(task.parameters, task.trials[example.trial], strict=True):
        yield Line(f"{name} = {shown(value)}", is_code=True)
    yield Line(_("expected: {value}").format(value=shown(example.expected)), is_code=True)
    if seen.failure:
        return
    returned = seen.results[example.trial]
    if isinstance(example.expected, tuple) and isinstance(returned, list):
        returned = tuple(returned)  # either will do, so the brackets must not look like the fault
    yield Line(_("returned: {value}").format(value=shown(returned)), is_code=True)
    if seen.change:
        name, value = task.parameters[seen.change.position], shown(seen.change.value)
        yield Line(_("{name} afterwards: {value}").format(name=name, value=value), is_code=True)


def _printed(heading: str, printed: Printed) -> Iterator[Line]:
    if printed.text:
        yield Line(heading)
        yield Line(printed.text, is_code=True)
    if printed.cut_short:
        yield Line(_("It printed more, which is left out."))


def shown(value: Any) -> str:
    def short(number: float) -> float:
        return float(f"{number:z.7g}") if isinstance(number, float) else number

    lines = _set_out(with_each_number(short, value))
    if len(lines) == 1:
        return lines[0]
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], "…"]
    return "".join(f"\n  {line}" for line in lines)


def _set_out(value: Any) -> list[str]:
    if not isinstance(value, list | tuple):
        return [value["shown"] if isinstance(value, dict) else repr(value)]
    opening, closing = "()" if isinstance(value, tuple) else "[]"
    parts = [_set_out(part) for part in value]
    joined = ", ".join(line for part in parts for line in part)
    if len(joined) > WIDTH and any(isinstance(part, list | tuple) for part in value):
        lines = ",\n".join("\n".join(part) for part in parts).splitlines()
    else:
        lines = wrap(joined, WIDTH) or [""]
    lines[-1] += closing
    return [opening + lines[0], *(" " + line for line in lines[1:])]
