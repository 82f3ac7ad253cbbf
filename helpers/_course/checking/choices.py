"""Answering a multiple-choice question."""

import re
import unicodedata
from collections.abc import Callable

from helpers.language import _

LETTERS = "abcdef"


def choose(letter: str = "?") -> Callable[[], int | None]:
    """Give your answer to a multiple-choice question.

    Parameters
    ----------
    letter : str
        The letter of your option, in quotes. A question mark means that you have not chosen yet.

    Returns
    -------
    callable
        Your answer. Store it under the question's name, and give that name to `check`.

    Examples
    --------
    >>> from helpers import check, choose
    >>> read_a_residual = choose("?")
    >>> check(read_a_residual)
    read_a_residual: not attempted yet...
    """
    # Spaces and punctuation, such as a leftover question mark, do not count.
    chosen = re.sub(r"[\s().,?。、]", "", unicodedata.normalize("NFKC", str(letter))).lower()
    if chosen not in ("", *LETTERS):
        raise ValueError(_('Give one letter, in quotes, as in choose("b").'))

    return (lambda: LETTERS.index(chosen)) if chosen else (lambda: None)
