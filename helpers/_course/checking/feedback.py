"""Put check's verdict into words: a headline, and then sentences and lines of code.

The words that apply to every task are here. Those about one task's own mistakes stand with that
task, in notebooks/solutions/NN_exercises_tasks.py. Those about Python's errors are in
error_advice.py. "Write a message" in docs/contributing.md says what to do after a change.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby
from textwrap import wrap
from typing import Any

from helpers._course.checking.choices import LETTERS
from helpers._course.checking.error_advice import advice_on_error
from helpers._course.checking.findings import (
    Example,
    Finding,
    FindingKind,
    Located,
    Outcome,
    Repair,
    Verdict,
)
from helpers._course.checking.notice import Line, Notice
from helpers._course.checking.observation import Failure, Printed
from helpers._course.checking.results import with_each_number
from helpers.language import N_, _, ngettext

SIGNS = {Outcome.PASSED: "✓", Outcome.WRONG: "✗", Outcome.NOT_ATTEMPTED: "○", Outcome.RECORDED: "●"}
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
# For each kind of finding: a few words that name it in the headline, and then the advice.
WORDS = {
    FindingKind.IMPORTED: (
        N_("a library's function in place of yours"),
        N_("An import has taken this name. Remove that import, and run your own def again."),
    ),
    FindingKind.ARGUMENT_COUNT: (
        N_("other arguments than the sheet's"),
        N_("It cannot be called as the task asks. Keep the sheet's first line:"),
    ),
    FindingKind.ARGUMENT_ORDER: (N_("swapped arguments"), N_("Keep the sheet's order:")),
    FindingKind.EXCEPTION: (N_("an exception ({exception})"), ""),
    FindingKind.INTERRUPTED: (
        N_("it was interrupted"),
        N_("It was stopped while still running. Does each round of a loop bring its end closer?"),
    ),
    FindingKind.TOO_SLOW: (
        N_("it did not finish"),
        N_(
            "It was still running after {seconds:g} s, so check stopped it. Look for "
            "a loop that never ends, or that takes far more rounds than it needs."
        ),
    ),
    FindingKind.TOO_LARGE: (
        N_("it used too much memory"),
        N_(
            "It held more than {megabytes} MB, so check stopped it. Look for a list or an array "
            "that keeps growing."
        ),
    ),
    FindingKind.INPUT_MODIFIED: (
        N_("an input modified in place"),
        N_(
            "Your function changed the caller's {argument}. Code such as {argument} -= 1 or "
            "{argument}[0] = 1 does that. Work on a copy: b = {argument} is not one, but "
            "b = {argument}.copy() is."
        ),
    ),
    FindingKind.NOTHING_RETURNED: (
        N_("nothing returned"),
        N_("The function gave back None. Every path through it must end in a return with a value."),
    ),
    FindingKind.NOT_YET_VALUES: (
        N_("a {kind} in place of its values"),
        N_("A {kind} gives its values only when asked for them. Put list(...) around it."),
    ),
    FindingKind.VARIES: (
        N_("a result that changes from call to call"),
        N_(
            "The same input gave two different results. Random numbers can do that. So can "
            "np.empty, or a variable that keeps its value from one call to the next."
        ),
    ),
    FindingKind.UNUSED_ARGUMENT: (
        N_("the argument {argument} never used"),
        N_("The answer depends on {argument}, but your function never reads it."),
    ),
    FindingKind.INPUT_RETURNED: (
        N_("the input returned unchanged"),
        N_("What came back is equal to {argument}, as it went in."),
    ),
    FindingKind.EXTRAS: (
        N_("extra values returned"),
        N_("The right result is there, but with other values beside it. Return it alone."),
    ),
    FindingKind.ONE_PART: (
        N_("only a part of the result returned"),
        N_(
            "The task asks for {count} values, and only value {position} came back. That one is "
            "right. Return them all, with commas between them."
        ),
    ),
    FindingKind.REGROUPED: (
        N_("another grouping of the numbers"),
        N_("The numbers are grouped or ordered in another way. Compare the brackets below."),
    ),
    FindingKind.ROUNDED: (
        N_("too few decimal places"),
        N_(
            "Your results agree with the right ones only after those are rounded (decimal places: "
            "{decimals}). The task needs more digits than that."
        ),
    ),
    FindingKind.FACTOR: (
        N_("a factor of {factor}"),
        N_("Each of your results is the right one multiplied by {factor}."),
    ),
    FindingKind.SAME_RESULT: (
        N_("the same result for every input"),
        N_("It gave the same result for every input. Follow your code by hand on the one below."),
    ),
    FindingKind.NOT_NUMBERS: (
        N_("a result that is not numbers"),
        N_("The result holds something that is not a real number. See what came back, below."),
    ),
    FindingKind.WRONG_SHAPE: (  # if the answer is one number, ONE_NUMBER_WANTED is said instead
        N_("a result of the wrong shape"),
        N_("Your result has the shape {found}, and it should have the shape {wanted}."),
    ),
    FindingKind.WHOLE_NUMBERS: (
        N_("whole numbers only"),
        N_(
            "Your results are all whole numbers, but the right ones are not. One way to lose "
            "the decimals is to store them in an array that was made from whole numbers."
        ),
    ),
    FindingKind.IMPRECISE: (
        N_("a result that is close, but not close enough"),
        N_("Your results are close to the right ones, but not close enough."),
    ),
    FindingKind.NO_SUCH_OPTION: (
        N_("a choice that is not among the options"),
        N_('The options are {options}. Give one of them, as in choose("a").'),
    ),
}
FACTOR_WITH_M = N_(
    "Each of your results is the right one multiplied by {factor}, where m is len({argument})."
)
FROM_LEFT_TO_RIGHT = N_("Python works from left to right, so a / 2 * m multiplies by m.")
ONE_NUMBER_WANTED = N_("The answer is a single number, and yours has the shape {found}.")


class Feedback(Notice):
    """What check returns: a verdict that shows itself in words."""

    def __init__(self, verdict: Verdict, *last: Line) -> None:
        super().__init__(headline(verdict), SIGNS[verdict.outcome], [*body(verdict), *last])
        self.verdict = verdict

    @property
    def passed(self) -> bool:
        return self.verdict.outcome is Outcome.PASSED

    @property
    def lines(self) -> list[int]:
        """The numbers of the suspect lines, in the function that the message names."""
        located = self.verdict.located
        return sorted({suspect.line for suspect in located.suspects}) if located else []

    def __bool__(self) -> bool:
        return self.passed

    def _repr_html_(self) -> tuple[str, dict[str, Any]]:
        """Return the HTML, and the outcome for programs that read the saved notebook."""
        return super()._repr_html_(), {"task": self.verdict.task.name, "passed": self.passed}


def headline(verdict: Verdict) -> str:
    """Return the first line of the feedback, which says whether the answer passed."""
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
    elif verdict.causes[0].kind is FindingKind.KNOWN_MISTAKE:
        message = _("{task}: not yet. Its results match a known mistake: {cause}.")
    else:
        message = _("{task}: not yet. What went wrong: {cause}.")
    return message.format(task=task, cause=causes[0])


def body(verdict: Verdict) -> Iterator[Line]:
    """Yield the lines under the headline: advice, suspect lines, an example, and any prints."""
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
        if finding.kind in (FindingKind.ARGUMENT_COUNT, FindingKind.ARGUMENT_ORDER):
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
        yield Line(code, is_code=True, highlighted=sorted(each.span for each in suspects))
    if found.repair is Repair.CHANGE_ONE and len(found.suspects) > 1:
        yield Line(_("One small change at any one of these places makes it pass."))
    elif found.repair:
        yield Line(_(REPAIRS[found.repair]))
    elif any(cause.kind is FindingKind.KNOWN_MISTAKE for cause in verdict.causes):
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
    """Return a value as text, with its numbers shortened and at most MOST_LINES lines."""

    def short(number: float) -> float:
        return float(f"{number:z.7g}") if isinstance(number, float) else number

    lines = _set_out(with_each_number(short, value))
    if len(lines) == 1:
        return lines[0]
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], "…"]
    return "".join(f"\n  {line}" for line in lines)


def _set_out(value: Any) -> list[str]:
    """Return the lines of a value's text. A wide table gets a line for each row."""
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


def name_of(finding: Finding) -> str:
    """Return the few words that name a finding in the headline."""
    if finding.kind is FindingKind.KNOWN_MISTAKE:
        name = finding.details["name"]  # inside _(), an older Babel takes the key for a message
        return _(name)
    return _filled_in(WORDS[finding.kind][0], finding)


def advice_on(finding: Finding) -> str:
    """Return the sentences that explain a finding."""
    if finding.kind is FindingKind.KNOWN_MISTAKE:
        hint = finding.details["hint"]
        return _(hint)
    if finding.kind is FindingKind.FACTOR and any(finding.details["powers"]):
        advice = _filled_in(FACTOR_WITH_M, finding)
        is_m_squared = finding.details["powers"][0] == 2  # multiplied by m, in place of divided
        return "\n".join([advice, _(FROM_LEFT_TO_RIGHT)]) if is_m_squared else advice
    if finding.kind is FindingKind.WRONG_SHAPE and not finding.details["wanted"]:
        return _filled_in(ONE_NUMBER_WANTED, finding)
    return _filled_in(WORDS[finding.kind][1], finding)


def _filled_in(message: str, finding: Finding) -> str:
    if finding.kind is FindingKind.FACTOR:
        formula = _formula(finding.details["constant"], finding.details["powers"])
        return _(message).format(factor=formula, **finding.details)
    return _(message).format(**finding.details)


def _formula(constant: float, powers: tuple[int, int]) -> str:
    """Return a factor as text, such as 2, ½, m, 2/m or (m − 1)."""
    fraction = Fraction(abs(constant)).limit_denominator(12)
    if abs(fraction / abs(constant) - 1) < 1e-4:
        above, below = [str(fraction.numerator)], [str(fraction.denominator)]
    else:
        above, below = [f"{abs(constant):.5g}"], []
    for term, power in zip(("m", "(m − 1)"), powers, strict=True):
        if power:
            (above if power > 0 else below).append(term + "²" * (abs(power) == 2))
    above, below = ([term for term in terms if term != "1"] for terms in (above, below))
    formula = "".join(above) or "1"
    if (above, below) == ([], ["2"]):
        formula = "½"
    elif len(below) == 1:
        formula += f"/{below[0]}"
    elif below:
        formula += f"/({''.join(below)})"
    return f"−{formula}" if constant < 0 else formula
