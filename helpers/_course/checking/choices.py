"""Answering a multiple-choice question."""

import re
import unicodedata
from collections.abc import Callable

from helpers.language import _

LETTERS = "abcdef"


def choose(letter: str = "?") -> Callable[[], int | None]:
    """Your answer to a question, for check: choose("b"). A question mark means no answer yet."""
    # Spaces and punctuation, such as a leftover question mark, do not count.
    chosen = re.sub(r"[\s().,?。、]", "", unicodedata.normalize("NFKC", str(letter))).lower()
    if chosen not in ("", *LETTERS):
        raise ValueError(_('Give one letter, in quotes, as in choose("b").'))

    return (lambda: LETTERS.index(chosen)) if chosen else (lambda: None)
