"""Fill a version's numbers into the texts of its drill."""

import re
from typing import Any

import numpy as np
from babel.lists import format_list

from helpers.language import ENGLISH, _, language_in_use
from regression_course.exam.precision import plain
from regression_course.notebook.markdown import FORMULA
from regression_course.tasks.drills import SLOT


def shown(value: Any) -> str:
    """Format a number or a list: exactly if that is short, or else to four significant digits."""
    if isinstance(value, list | tuple | np.ndarray):
        # With "and" before its last number, a list of two cannot be read as a decimal comma.
        locale = "en_GB" if language_in_use() == ENGLISH else language_in_use()
        return re.sub(" *和 *", " 和 ", format_list(list(map(shown, value)), locale=locale))
    number = plain(value)
    if number % 1 and float(f"{number:.5g}") != number:
        number = float(f"{number:.4g}")
    return np.format_float_positional(number, 8, trim="-").replace("-", "−")


def filled(text: str, variables: dict[str, Any]) -> str:
    """Replace each {name} in a text, and each {{name}} in its formulas, with that variable."""
    formulas = [range(*found.span()) for found in FORMULA.finditer(text.replace(r"\$", "  "))]

    def fill(slot: re.Match[str]) -> str:
        before, after = text[: slot.start()], text[slot.end() :]
        in_formula = any(slot.start() in formula for formula in formulas)
        if in_formula and not (before.endswith("{") and after.startswith("}")):
            return slot[0]
        if slot[1] not in variables:
            raise ValueError(f"{slot[0]} is none of the variables {', '.join(variables)}.")
        value = variables[slot[1]] if slot[2] is None else variables[slot[1]][int(slot[2])]
        if isinstance(value, str):
            return filled(_(value), variables)
        if in_formula and np.ndim(value):
            return r",\ ".join(map(shown, value)).replace("−", "-")
        words = shown(value)
        follows_an_operator = before.rstrip("{ ").endswith(tuple("+-−×/"))
        has_a_power = after.lstrip("}").startswith(("²", "³", "^"))
        words = f"({words})" if words[0] == "−" and (follows_an_operator or has_a_power) else words
        return words.replace("−", "-") if in_formula else words

    return SLOT.sub(fill, text)
