"""Which libraries to import before a fork, so that a class pays for each import only once."""

import re

NUMERICS = ("descent", "metrics", "scaling", "split", "stochastic", "uncertainty")
MODULES_BY_WORD = {
    "helpers": ["helpers.datasets", *(f"helpers.numerics.{name}" for name in NUMERICS)],
    "pandas": ["pandas"],
    "scipy": ["scipy.stats"],
    "sklearn": ["sklearn.linear_model", "sklearn.datasets"],
    "load_iris": ["sklearn.datasets"],
    "LabReport": ["matplotlib.pyplot"],
    "statsmodels": ["statsmodels.api"],
    **{word: ["matplotlib.pyplot"] for word in ("matplotlib", "pylab", "plots", "plot", "seaborn")},
}


def libraries_for(cells: list[str]) -> list[str]:
    words = set(re.findall(r"\w+", "\n".join(cells)))
    return [module for word in MODULES_BY_WORD if word in words for module in MODULES_BY_WORD[word]]
