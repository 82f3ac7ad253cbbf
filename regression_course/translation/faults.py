"""Check one translation for faults that a program can find, such as a lost formula or link."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from matplotlib.ft2font import FT2Font

from helpers._course.fonts import FONT_FILE
from regression_course.notebook.markdown import FORMULA, PARSER, links_in, with_links
from regression_course.translation.passages import PLACEHOLDER, WORDS_IN_A_FORMULA, Context

CODE = re.compile(r"`[^`]+`")
TAG = re.compile(r"</?[a-z]+\b")
LABEL = re.compile(r"!\[[^\]]*\](\[[^\]]+\])")  # of a picture that is defined further down
NUMBER = re.compile(r"(?:−|(?<![A-Za-z0-9-])-)?[0-9]+(?:[.,][0-9]+)*(?:e[-+]?[0-9]+)?%?")
# Digits that the other language does without: 二维, a column of ones, and a count of English words.
IN_WORDS_ELSEWHERE = re.compile(r"\d-D\b|全 1 |\d+ to \d+ words")
CHINESE_CHARACTER = "[\u3000-\u9fff\uf900-\uffef\U00020000-\U0003ffff]"
NARROW_PUNCTUATION = re.compile(r"[\u4e00-\u9fff](?:[,;:?!]|\.(?!\w))|[,;?!] ?[\u4e00-\u9fff]")


def faults(context: str | None, english: str, chinese: str) -> Iterator[str]:
    """Yield a description of each fault. `context` is None for the programs' messages."""
    is_prose = context == Context.PROSE
    yield from _differences("formula", set(_formulas(english)), set(_formulas(chinese)))
    links = ([link.target for link in links_in(text)] for text in (english, chinese))
    yield from _differences("link", *links)
    yield from _differences("picture", LABEL.findall(english), LABEL.findall(chinese))
    yield from _differences("tag", TAG.findall(english), TAG.findall(chinese))
    theirs, ours = (_wording(text, is_prose) for text in (english, chinese))
    yield from _differences("number", NUMBER.findall(theirs), NUMBER.findall(ours))
    for code in set(CODE.findall(english)) - set(CODE.findall(chinese)):
        yield f"it lacks the code {code}"
    if is_prose:
        yield from _in_markdown(english, chinese)
    else:
        found = (PLACEHOLDER.findall(FORMULA.sub("", text)) for text in (english, chinese))
        yield from _differences("placeholder", *map(set, found))
        for sign in '{}\n"\\' if context == Context.STRING else "{}\n":
            if PLACEHOLDER.sub("", chinese).count(sign) > PLACEHOLDER.sub("", english).count(sign):
                yield f"the extra {sign!r} would break the code"
    if narrow := NARROW_PUNCTUATION.search(ours):
        yield f"{narrow[0]!r} needs full-width punctuation"
    if lacking := {c for c in re.findall(CHINESE_CHARACTER, chinese) if ord(c) not in _in_font()}:
        yield f"the course's font lacks {' '.join(sorted(lacking))}"


def _differences(
    part: str, english: set[str] | list[str], chinese: set[str] | list[str]
) -> Iterator[str]:
    yield from (f"it lacks the {part} {lost}" for lost in Counter(english) - Counter(chinese))
    yield from (f"it adds the {part} {added}" for added in Counter(chinese) - Counter(english))


def _formulas(text: str) -> list[str]:
    return [WORDS_IN_A_FORMULA.sub(r"\\text{}", formula) for formula in FORMULA.findall(text)]


def _wording(text: str, is_prose: bool) -> str:
    """Return a text without its code, formulas, links' targets and placeholders."""
    text = with_links(text, lambda link: link.words)
    for part in [CODE, FORMULA, IN_WORDS_ELSEWHERE]:
        text = part.sub(" ", text)
    return text if is_prose else PLACEHOLDER.sub(" ", text)


def _in_markdown(english: str, chinese: str) -> Iterator[str]:
    # JupyterLab, too, swaps each formula for some punctuation before it reads the Markdown.
    theirs, ours = (PARSER.parse(FORMULA.sub("@@", text)) for text in (english, chinese))
    if [token.type for token in theirs] != [token.type for token in ours]:
        yield "its paragraphs, list items or table cells differ from the English"
    pieces = [piece for token in ours for piece in token.children or []]
    if any(piece.type == "text" and "*" in piece.content for piece in pieces):
        yield "a * would be shown as it is. Put punctuation outside bold text: **提示**："


@cache
def _in_font() -> set[int]:
    """Return the code points that the course's font can draw."""
    return set(FT2Font(str(FONT_FILE)).get_charmap())
