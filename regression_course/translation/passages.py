"""Cut a cell into the passages that a translator sees, and put their translations back."""

import re
from collections.abc import Callable
from enum import StrEnum

from helpers._course.checking.figures import BASE64
from helpers.datasets import PENGUIN_UNITS, WINE_UNITS
from regression_course.notebook.asides import SLIDE
from regression_course.notebook.code import comments, string_literals
from regression_course.notebook.markdown import FORMULA, PARAGRAPH


class Context(StrEnum):
    """What kind of text a passage is. A catalogue records it as the entry's msgctxt."""

    PROSE = "prose"
    COMMENT = "comment"
    STRING = "string"


Translator = Callable[[Context, str], str]

WORDS_IN_A_FORMULA = re.compile(r"\\text\{([^}]*)\}")
NO_WORDS = re.compile(r"</?details>|<!--.*?-->|^\[[^\]]+\]: *\S+$", re.MULTILINE)
PLACEHOLDER = re.compile(r"\{(?:[^{}]|\{[^{}]*\})*\}")
FOR_PROGRAMS = re.compile(r"(BEGIN|END) SOLUTION|by hand:.*|\S*[a-z][._][a-z]\S*|\.\./.*")
DATA_NAMES = {*WINE_UNITS, "petal length", "petal width", "sepal width"}
DATA_NAMES |= {*PENGUIN_UNITS, "species", "island", "sex", "male", "female", "year", "month", "co2"}
DATA_NAMES |= {"Adelie", "Chinstrap", "Gentoo"}
OPTIONS = {"white", "red", "black", "grey", "orange", "upper right", "own", "const", "model"}
OPTIONS |= {"mean", "std", "min", "max"}


def translated(cell_type: str, source: str, translate: Translator) -> str:
    """Return a cell's source, with each passage replaced by what `translate` returns for it."""
    if cell_type == "code":
        return _code(source, translate)

    def paragraph(found: re.Match[str]) -> str:
        if (slide := SLIDE.fullmatch(found[0])) and slide[2]:
            return f"<!-- slide:{slide[1]}\n{translate(Context.PROSE, slide[2])}\n-->"
        return translate(Context.PROSE, found[0]) if _is_prose(found[0]) else found[0]

    # A translator sees a short address in place of a picture's content.
    contents = {f"data:picture-{n}": each for n, each in enumerate(BASE64.findall(source), start=1)}
    addresses = iter(contents)
    text = PARAGRAPH.sub(paragraph, BASE64.sub(lambda found: next(addresses), source))
    return re.sub(r"data:picture-\d+", lambda found: contents.get(found[0], found[0]), text)


def _is_prose(paragraph: str) -> bool:
    rest = FORMULA.sub(lambda found: " ".join(WORDS_IN_A_FORMULA.findall(found[0])), paragraph)
    return _has_words(NO_WORDS.sub("", rest))


def _has_words(text: str) -> bool:
    return bool(re.search("[a-z]{2}|[A-Z][a-z]", text))


def _code(source: str, translate: Translator) -> str:
    spans = [(start, text, Context.COMMENT) for start, text in comments(source)]
    spans += [(start, text, Context.STRING) for start, text in string_literals(source)]
    pieces, done = [], 0
    for start, text, context in sorted(spans):
        is_a_name = text in DATA_NAMES | OPTIONS or FOR_PROGRAMS.fullmatch(text)
        # A colon between placeholders counts too, since Chinese has its own.
        is_read = _has_words(PLACEHOLDER.sub("", text)) or "}: " in text
        if start >= done and is_read and not is_a_name:
            pieces += [source[done:start], translate(context, text)]
            done = start + len(text)
    return "".join(pieces) + source[done:]
