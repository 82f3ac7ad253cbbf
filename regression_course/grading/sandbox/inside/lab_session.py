"""What a lab report recorded, and what its own functions make of its own data."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from helpers.checking.observation import Function
from helpers.lab.lab_report import RATE, SHARES, STEPS, LabReport
from helpers.lab.own_data import own_data
from helpers.numerics.model import add_ones


def recorded(report: LabReport) -> dict[str, Any]:
    return {"number": report.student_number, "term": report.term_code, "numbers": report.recorded}


def own_results(report: LabReport, functions: Mapping[str, Function]) -> dict[str, Any]:
    """With these, a fault in a function need not also cost the numbers that came from it."""
    data = own_data(report.student_number, report.term_code)
    results: dict[str, Any] = {"line": [], "thetas": []}
    with suppress(Exception):  # such a function has been marked already
        line = functions["least_squares_line"](data.x, data.y)
        results["line"] = np.reshape(line, 2).astype(float).tolist()
    limit, best = (report.recorded.get(name) or RATE for name in ("limit", "best_rate"))
    for rate in (RATE, best, *(share * limit for share in SHARES)):
        with suppress(Exception):
            A = add_ones(data.X_train)
            path = functions["descent_path"](A, data.y_train.copy(), rate, STEPS)
            ends = np.reshape(path, (-1, A.shape[1]))[[0, -1]]
            results["thetas"].append([rate, ends.astype(float).tolist()])
    return results
