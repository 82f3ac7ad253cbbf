"""Numbers of a student's own, made from their student number and the term's code.

NumPy's random numbers may change between releases, so these come from a hash. Handed-in work
depends on every detail here.
"""

import hashlib
import unicodedata

import numpy as np


def standard_form(typed: object) -> str:
    """Return an id with its spaces, capitals, full-width signs and leading zeros evened out."""
    text = "".join(unicodedata.normalize("NFKC", str(typed)).casefold().split())
    return text.lstrip("0") or text[:1]


def own_draws(student_number: object, term_code: object, purpose: str, count: int) -> np.ndarray:
    """Return `count` numbers that are evenly spread from 0 to 1, and fixed by the other inputs."""
    seed = f"{standard_form(student_number)}\n{standard_form(term_code)}\n{purpose}"
    digest = hashlib.shake_256(seed.encode("utf-8", "replace")).digest(4 * count)
    return np.frombuffer(digest, "<u4") / 2**32
