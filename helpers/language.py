"""The words that students read pass through here, so that a catalogue can translate them.

Decide with values, and choose the words last. Write each message as a whole sentence with named
placeholders, as in `_("Row {row} is empty.").format(row=3)`, and never split or compare the result.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH, CHINESE = "en", "zh"
LANGUAGES = (ENGLISH, CHINESE)
TAGS = {ENGLISH: "en", CHINESE: "zh-CN"}  # for web pages
LOCALE_FOLDER = Path(__file__).with_name("locale")

catalogue = NullTranslations()  # English, whatever the computer's own language is
_borrowed: ContextVar[NullTranslations | None] = ContextVar("borrowed", default=None)


def use_language(language: str) -> None:
    """Choose the language of figures, feedback and errors, from now on.

    Parameters
    ----------
    language : {"en", "zh"}
        English or Chinese.

    Examples
    --------
    >>> from helpers import load_iris, use_language
    >>> use_language("en")
    >>> load_iris().attrs["units"]["petal width"]
    'cm'
    """
    global catalogue
    catalogue = catalogue_of(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language inside this block, and in this thread only.

    The grader needs that, because it writes to several students at once.
    """
    token = _borrowed.set(catalogue_of(language))
    try:
        yield
    finally:
        _borrowed.reset(token)


def _(message: str) -> str:
    """Return a message in the language in use."""
    # In a catalogue, the empty message stands for the catalogue's own header.
    return (_borrowed.get() or catalogue).gettext(message) if message else ""


def ngettext(singular: str, plural: str, count: int) -> str:
    """Return the singular or the plural of a message, in the language in use."""
    return (_borrowed.get() or catalogue).ngettext(singular, plural, count)


def language_in_use() -> str:
    return CHINESE if isinstance(_borrowed.get() or catalogue, GNUTranslations) else ENGLISH


def N_(message: str) -> str:
    """Return a constant unchanged, but have it listed for translation. Show it with `_`."""
    return message


@cache
def catalogue_of(language: str) -> NullTranslations:
    if language not in LANGUAGES:
        message = _("There is no language {language}. Choose 'en' or 'zh'.")
        raise ValueError(message.format(language=repr(language)))
    if language == ENGLISH:
        return NullTranslations()
    with (LOCALE_FOLDER / language / "messages.mo").open("rb") as file:
        return GNUTranslations(file)
