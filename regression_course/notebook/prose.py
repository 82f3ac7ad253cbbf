"""Find the numbers in a notebook's text that its code neither prints nor sets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

from regression_course.notebook.asides import with_slides_as_prose
from regression_course.notebook.code import comments, string_literals
from regression_course.notebook.markdown import paragraphs_in, with_links

if TYPE_CHECKING:  # the grader comes here too, and nbformat is slow to import
    from nbformat import NotebookNode

BY_HAND = re.compile(r"\s*(?:<!-- by hand\b:?|# by hand:)(.*?)(?:-->|$)", re.MULTILINE)
DESCRIPTION = re.compile(r"^plots\.show\((.*)\n?", re.MULTILINE)
NUMBER = re.compile(r"(?<![\w.])[−-]?\d+(?:,\d{3}\b)*(?:\.\d+)?(?:e[-+]?\d+)?%?", re.ASCII)
NO_CLAIM = re.compile(
    r"(lesson|sheet|task|question|clue|part|write-up|section)s? \d+((, | and | to |\.)\d+)*"
    r"|\d[\d、 .和到]* (课|节|部分)|(练习|任务|问题|线索|书面题) \d+|^\d+\. |[(（]\d{4}[)）]"
    r"|\d+ (minutes|分钟)|[(（]\d+ (points?|分)[)）]",
    re.IGNORECASE,
)
IN_A_FORMULA = re.compile(r"-?\d+\.\d+")  # its whole numbers are the mathematics itself
IN_A_PLACEHOLDER = re.compile(r"\{([^{}]*?)(?::[^{}\]]*)?\}")  # its code, without its format
NEARBY = 3  # cells of code, on each side
TELLING_DIGITS = 3  # so many seldom agree by chance, so they may come from any cell


def unsupported_numbers(notebook: NotebookNode) -> Iterator[tuple[int, str, str]]:
    """Yield each such number as (its cell, counted from 1; the number; the words around it)."""
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    printed = [_results_printed_by(cell) for cell in code]
    settings = [_numbers(_without_words(cell.source)) for cell in code]
    position = 0
    for count, cell in enumerate(notebook.cells, start=1):
        position += cell.cell_type == "code"
        exemptions = BY_HAND.findall(cell.source)
        if any(not listed.strip() for listed in exemptions):
            continue
        by_hand = _numbers(" ".join(exemptions))
        for text, passage in _quoted_in(cell):
            number, near = _value(text), slice(max(0, position - NEARBY), position + NEARBY)
            if len(number.as_tuple().digits) >= TELLING_DIGITS:
                near = slice(None)
            found = [value for values in printed[near] for value in values]
            found += [abs(value) for value in found]  # prose may put the sign in words
            is_printed = any(abs(value - number) <= _last_place(number) / 2 for value in found)
            if not (is_printed or any(number in values for values in [by_hand, *settings[near]])):
                yield count, text, passage


def _results_printed_by(cell: NotebookNode) -> list[Decimal]:
    """Return the numbers that a cell prints, except those that are typed into its own labels."""
    labels = [text for _start, text in string_literals(DESCRIPTION.sub("", cell.source))]
    typed = set(NUMBER.findall(IN_A_PLACEHOLDER.sub(" ", " ".join(labels))))
    printed = NUMBER.findall(" ".join(map(_text_of, cell.outputs)))
    return [_value(text) for text in printed if text not in typed]


def _without_words(source: str) -> str:
    """Return a cell's code without its comments, and with only the placeholders of its strings.

    A comment or a legend stays as it was when a setting changes, so it is no evidence for a number.
    """
    spans = [(start, text, "") for start, text in comments(source)]
    for start, text in string_literals(source):
        spans.append((start, text, " ".join(IN_A_PLACEHOLDER.findall(text))))
    for start, text, code in sorted(spans, reverse=True):
        source = source[:start] + code + source[start + len(text) :]
    return re.sub(r"(?<=\d)_(?=\d)", "", source)  # as in 100_000


def _last_place(number: Decimal) -> Decimal:
    """Return the unit that a quoted number may have been rounded to.

    For 2,100 that is 100, since it may stand for 2,117. A number with one significant digit is
    exact: 5 is a count, and 0.001 is a setting, which would otherwise match 0.0005 to 0.0015.
    """
    if number >= 1000 and len(number.normalize().as_tuple().digits) > 1:
        number = number.normalize()
    _sign, digits, exponent = number.as_tuple()
    return Decimal(0 if len(digits) == 1 else 1).scaleb(int(exponent))


def _quoted_in(cell: NotebookNode) -> Iterator[tuple[str, str]]:
    """Yield each number that a cell's prose or figure description quotes, with its context."""
    text = " ".join(DESCRIPTION.findall(cell.source))
    if cell.cell_type == "markdown":
        text = with_slides_as_prose(cell.source)
    # A link's words are a title, and a picture's describe what no code here has drawn.
    for pieces in paragraphs_in(with_links(text, lambda link: "…")):
        words = NO_CLAIM.sub(" ", " ".join(p.content for p in pieces if p.type == "text"))
        numbers = NUMBER.findall(words)
        numbers += IN_A_FORMULA.findall(" ".join(p.content for p in pieces if p.type == "formula"))
        passage = "".join(piece.content for piece in pieces)
        for number in dict.fromkeys(numbers):
            if number.lstrip("−-") not in ("0", "1", "2"):
                at = passage.find(number)
                yield number, passage[max(0, at - 40) : at + 40]


def is_a_description(output: NotebookNode) -> bool:
    """Return whether an output only repeats a figure's alt text, as JupyterLab needs."""
    return "figure-description" in output.get("data", {}).get("text/html", "")


def _text_of(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data or is_a_description(output):
        return ""
    return str(output.get("text") or data.get("text/plain", ""))


def _numbers(text: str) -> list[Decimal]:
    return [_value(number) for number in NUMBER.findall(text)]


def _value(text: str) -> Decimal:
    number = Decimal(text.replace("−", "-").replace(",", "").removesuffix("%"))
    return number.scaleb(-2) if text.endswith("%") else number
