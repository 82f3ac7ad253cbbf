"""Read numbers from a question as it is printed, so that a misplaced one is noticed."""

import re

import numpy as np


def table_in(text):
    """Return the numbers in the body of a Markdown table, without its cells of words."""
    rows = [line for line in text.replace("−", "-").splitlines() if line.startswith("|")][2:]
    return np.array([re.findall(r"\| (-?[\d.]+) (?=\|)", row) for row in rows], float)
