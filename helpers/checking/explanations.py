"""For each kind of finding: a few words that name it, and what to do about it."""

from fractions import Fraction

from helpers.checking.findings import Finding, Kind
from helpers.language import N_, _

WORDS = {
    Kind.IMPORTED: (
        N_("a library's function in place of yours"),
        N_("An import has taken this name. Remove that import, and run your own def again."),
    ),
    Kind.ARGUMENT_COUNT: (
        N_("other arguments than the sheet's"),
        N_("It cannot be called as the task asks. Keep the sheet's first line:"),
    ),
    Kind.ARGUMENT_ORDER: (N_("swapped arguments"), N_("Keep the sheet's order:")),
    Kind.EXCEPTION: (N_("an exception ({exception})"), ""),
    Kind.INTERRUPTED: (
        N_("it was interrupted"),
        N_("It was stopped while still running. Does each round of a loop bring its end closer?"),
    ),
    Kind.TOO_SLOW: (
        N_("it did not finish"),
        N_(
            "It was still running after {seconds:g} s, so check stopped it. Look for "
            "a loop that never ends, or that takes far more rounds than it needs."
        ),
    ),
    Kind.TOO_LARGE: (
        N_("it used too much memory"),
        N_(
            "It held more than {megabytes} MB, so check stopped it. Look for a list or an array "
            "that keeps growing."
        ),
    ),
    Kind.INPUT_MODIFIED: (
        N_("an input modified in place"),
        N_(
            "Your function changed the caller's {argument}. Code such as {argument} -= 1 or "
            "{argument}[0] = 1 does that. Work on a copy: b = {argument} is not one, but "
            "b = {argument}.copy() is."
        ),
    ),
    Kind.NOTHING_RETURNED: (
        N_("nothing returned"),
        N_("The function gave back None. Every path through it must end in a return with a value."),
    ),
    Kind.NOT_YET_VALUES: (
        N_("a {kind} in place of its values"),
        N_("A {kind} gives its values only when asked for them. Put list(...) around it."),
    ),
    Kind.VARIES: (
        N_("a result that changes from call to call"),
        N_(
            "The same input gave two different results. Random numbers can do that. So can "
            "np.empty, or a variable that keeps its value from one call to the next."
        ),
    ),
    Kind.UNUSED_ARGUMENT: (
        N_("the argument {argument} never used"),
        N_("The answer depends on {argument}, but your function never reads it."),
    ),
    Kind.INPUT_RETURNED: (
        N_("the input returned unchanged"),
        N_("What came back is equal to {argument}, as it went in."),
    ),
    Kind.EXTRAS: (
        N_("extra values returned"),
        N_("The right result is there, but with other values beside it. Return it alone."),
    ),
    Kind.ONE_PART: (
        N_("only a part of the result returned"),
        N_(
            "The task asks for {count} values, and only value {position} came back. That one is "
            "right. Return them all, with commas between them."
        ),
    ),
    Kind.REGROUPED: (
        N_("another grouping of the numbers"),
        N_("The numbers are grouped or ordered in another way. Compare the brackets below."),
    ),
    Kind.ROUNDED: (
        N_("too few decimal places"),
        N_(
            "Your results agree with the right ones only after those are rounded (decimal places: "
            "{decimals}). The task needs more digits than that."
        ),
    ),
    Kind.FACTOR: (
        N_("a factor of {factor}"),
        N_("Each of your results is the right one multiplied by {factor}."),
    ),
    Kind.SAME_RESULT: (
        N_("the same result for every input"),
        N_("It gave the same result for every input. Follow your code by hand on the one below."),
    ),
    Kind.NOT_NUMBERS: (
        N_("a result that is not numbers"),
        N_("The result holds something that is not a real number. See what came back, below."),
    ),
    Kind.WRONG_SHAPE: (
        N_("a result of the wrong shape"),
        N_("Your result has the shape {found}, and it should have the shape {wanted}."),
    ),
    Kind.WHOLE_NUMBERS: (
        N_("whole numbers only"),
        N_(
            "Your results are all whole numbers, but the right ones are not. One way to lose "
            "the decimals is to store them in an array that was made from whole numbers."
        ),
    ),
    Kind.IMPRECISE: (
        N_("a result that is close, but not close enough"),
        N_("Your results are close to the right ones, but not close enough."),
    ),
    Kind.NO_SUCH_OPTION: (
        N_("a choice that is not among the options"),
        N_('The options are {options}. Give one of them, as in choose("a").'),
    ),
}
FACTOR_WITH_M = N_(
    "Each of your results is the right one multiplied by {factor}, where m is len({argument})."
)
FROM_LEFT_TO_RIGHT = N_("Python works from left to right, so a / 2 * m multiplies by m.")
ONE_NUMBER_WANTED = N_("The answer is a single number, and yours has the shape {found}.")


def name_of(finding: Finding) -> str:
    if finding.kind is Kind.KNOWN_MISTAKE:
        name = finding.details["name"]  # inside _(), an older Babel takes the key for a message
        return _(name)
    return _filled_in(WORDS[finding.kind][0], finding)


def advice_on(finding: Finding) -> str:
    if finding.kind is Kind.KNOWN_MISTAKE:
        hint = finding.details["hint"]
        return _(hint)
    if finding.kind is Kind.FACTOR and any(finding.details["powers"]):
        advice = _filled_in(FACTOR_WITH_M, finding)
        is_m_squared = finding.details["powers"][0] == 2  # multiplied by m, in place of divided
        return "\n".join([advice, _(FROM_LEFT_TO_RIGHT)]) if is_m_squared else advice
    if finding.kind is Kind.WRONG_SHAPE and not finding.details["wanted"]:
        return _filled_in(ONE_NUMBER_WANTED, finding)
    return _filled_in(WORDS[finding.kind][1], finding)


def _filled_in(message: str, finding: Finding) -> str:
    if finding.kind is Kind.FACTOR:
        formula = _formula(finding.details["constant"], finding.details["powers"])
        return _(message).format(factor=formula, **finding.details)
    return _(message).format(**finding.details)


def _formula(constant: float, powers: tuple[int, int]) -> str:
    """Such as 2, ½, m, 2/m or (m − 1)."""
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
