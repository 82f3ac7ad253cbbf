"""Correct digits on NIST's certified regression sets: python -m harness.nist FOLDER"""

import re
import sys
from pathlib import Path

import numpy as np

from helpers import least_squares


def correct_digits(path: Path) -> float:
    """The log relative error of the worst coefficient, capped at NIST's 15 digits."""
    lines = path.read_text("utf-8").splitlines()
    certified = dict(re.findall(r"^\s+B(\d+)\s+(\S+)", "\n".join(lines[30:60]), re.MULTILINE))
    data = np.loadtxt(lines[60:])
    y, X = data[:, 0], data[:, 1:]
    has_intercept = "0" in certified
    if X.shape[1] == 1:
        X = X ** np.arange(1, len(certified) - has_intercept + 1)
    model = least_squares(X, y, intercept=has_intercept)
    found = model.theta if has_intercept else model.weights
    errors = np.abs(found / np.array(list(certified.values()), dtype=float) - 1)
    return float(-np.log10(max(errors.max(), 1e-15)))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    for file in sorted(Path(sys.argv[1]).glob("*.dat")):
        print(f"{file.stem:10} {correct_digits(file):4.1f}")
