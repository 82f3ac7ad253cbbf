"""A plain sentence for each of the errors that beginners often meet."""

import re
import sys
from difflib import get_close_matches

from helpers.language import N_, _

# The patterns are Python's and NumPy's own words, which are never translated. The first one counts.
ADVICE = {
    r"^(Indentation|Tab)Error|^SyntaxError.*outside function": N_(
        "Lines after a colon need four more spaces, and lines of one block must line up."
    ),
    r"^SyntaxError.*U\+(FF|30|201)": N_(
        "Python needs English punctuation: retype that bracket, comma, colon or quote."
    ),
    r"^SyntaxError.*unicodeescape": N_(
        'Put an r in front of a path with backslashes, as in r"C:\\Users\\flats.csv".'
    ),
    r"^SyntaxError.*expected ':'": N_(
        "Python expected a colon. A line that starts with def, for, while, if or else must end "
        "in one."
    ),
    r"^SyntaxError.*(was never closed|unmatched '|does not match opening)": N_(
        "The brackets do not pair up. Each ( needs its ), and each [ needs its ]. Look at the "
        "marked line, and at the line above it."
    ),
    r"^SyntaxError.*forgot a comma": N_(
        "Two values stand side by side with nothing between them. Look for a missing comma, "
        "bracket or sign such as *."
    ),
    r"^SyntaxError": N_(
        "Python cannot read this line, so nothing in the cell has run. Look for a missing colon, "
        "bracket, comma or quote, here and in the line above."
    ),
    r"^NameError": N_(
        "Check the spelling. If another cell defines that name, run that cell first."
    ),
    r"^UnboundLocalError": N_(
        "The function reads this variable before it has given the variable a value."
    ),
    r"^TypeError.*(not iterable|non-iterable|iteration over a 0-d)": N_(
        "Python needed several values here, such as a list or an array, and got something else. "
        "To repeat a loop n times, write range(n)."
    ),
    r"^TypeError.*not callable": N_(
        "Round brackets stand after something that is not a function. To pick an entry, write "
        "x[0]. To multiply, write a * (b). Also look for a variable with the name of a function."
    ),
    r"^TypeError.*(takes .*argument|missing .*required .*argument|expected .*argument)": N_(
        "A function was given too many or too few arguments. Compare the call with the "
        "function's def, or with its help, as in np.mean?"
    ),
    r"^TypeError.*(bitwise_xor|for \^)": N_("In Python a power is written **, not ^."),
    r"^TypeError.*bitwise_(or|and)": N_(
        "| and & are worked out before < and >. Put each comparison in brackets."
    ),
    r"^ValueError.*truth value of an array": N_(
        "Python needed one True or False here, and got a whole array. For arrays, `if` becomes "
        "np.where, `and` becomes &, `or` becomes |, and `max` becomes np.maximum."
    ),
    r"^ValueError.*((be|not) broadcast|a mismatch|not aligned|(of|array|enough) dimensions)": N_(
        "Print the .shape of each array in that line, and run this again."
    ),
}
NO_SUCH_NAME = re.compile(r"^AttributeError: module '(numpy[\w.]*)' has no attribute '(\w+)'")


def advice_on_error(text: str) -> str:
    """Return a sentence about an error such as "NameError: …", or "" if we have none."""
    if missing := NO_SUCH_NAME.search(text):
        return _about_a_numpy_name(*missing.groups())
    return next((_(words) for pattern, words in ADVICE.items() if re.search(pattern, text)), "")


def _about_a_numpy_name(module: str, name: str) -> str:
    # Students also look in np for what is in np.linalg, and the other way round.
    known = {
        each: f"{home}.{each}".replace("numpy", "np", 1)
        for home in ("numpy.linalg", "numpy", module)
        if home in sys.modules
        for each in dir(sys.modules[home])
    }
    typed = f"{module}.{name}".replace("numpy", "np", 1)
    if guesses := get_close_matches(name.lower(), known, n=1, cutoff=0.8):
        message = _("NumPy has nothing called {name}. Did you mean {guess}?")
        return message.format(name=typed, guess=known[guesses[0]])
    return _("NumPy has nothing called {name}. Check the spelling.").format(name=typed)
