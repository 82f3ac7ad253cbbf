"""Which libraries to import before a fork, so that a class pays for each import only once."""

import re

from helpers import MODULE_OF

FROM_HELPERS = re.compile(r"\bhelpers\.(\w+)|\bfrom helpers import (\([^)]{0,2000}|.*)")
WORD = re.compile(r"\w+")
MODULES_BY_WORD = {
    "pandas": "pandas",
    "scipy": "scipy.stats",
    "sklearn": "sklearn.linear_model",
    "load_iris": "sklearn.datasets",
    "statsmodels": "statsmodels.api",
    **dict.fromkeys(("matplotlib", "pylab", "plots", "plot", "seaborn"), "matplotlib.pyplot"),
}


def libraries_for(cells: list[str]) -> set[str]:
    """Return the slow-loading modules that these code cells seem to use."""
    code = "\n".join(cells)
    names = WORD.findall(" ".join("".join(found) for found in FROM_HELPERS.findall(code)))
    modules = {f"helpers.{MODULE_OF[name]}" for name in names if name in MODULE_OF}
    return modules | {MODULES_BY_WORD[word] for word in MODULES_BY_WORD.keys() & WORD.findall(code)}
