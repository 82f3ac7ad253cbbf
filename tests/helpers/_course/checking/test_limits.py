"""check must end, and must not fill the memory, whatever the student's function does."""

import subprocess
import sys

import pytest

from helpers import check
from helpers._course.checking.search import budget, locate
from helpers._course.shared.locations import INSTALLED
from tests.support.answers import typed

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a memory limit needs Linux")

UNDER_A_LIMIT = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import linecache, sys
import numpy as np
from helpers import check
for number, source in enumerate(sys.argv[1:]):
    linecache.cache[f"<{number}>"] = (1, None, source.splitlines(True), "")
    exec(compile(source, f"<{number}>", "exec"))
    print(check(add_ones).message.replace("\\n", " "))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024)
"""
EMPTY_CLOSURE = """def make():
    def add_ones(X): return X if len(X) else unset
    return add_ones
    unset = 1
add_ones = make()"""
HARMFUL = {
    "return np.c_[np.zeros(len(X)), X]": "returned: [[0.0, ",
    "return np.c_": "returned: <CClass>",
    "return [np.r_, np.array([0, 0], object)]": "returned: [<RClass>, [0, 0]]",
    "return np.broadcast_to(1.0, (10**6, 10**6))": "returned: <ndarray>",
    "return np.empty((10**10, 0))": "returned: <ndarray>",
    "return np.array(np.c_)": "check stopped it",
    "return X + " + " + ".join(["1"] * 400): "returned: ",
    "return X * len(ITSELF)\nITSELF = []\nITSELF.append(ITSELF)": "returned: ",
    "raise KeyError(WIDE)\nWIDE = []\nfor _ in range(99): WIDE = [WIDE, WIDE]": "KeyError",
    "\n rows = []\n for row in X: rows.append(rows)\n return np.array(rows)": "inside itself",
    "\n while True: X = np.append(X, X)": "too much memory",
    "\n rows = [1]\n for row in rows: rows += rows": "too much memory",
    "\n while len(X):\n  pass": "it did not finish",
}


def test_harmful_code_gets_ordinary_feedback():
    sources = [*(f"def add_ones(X): {body}" for body in HARMFUL), EMPTY_CLOSURE]
    command = [sys.executable, "-c", UNDER_A_LIMIT, *sources]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200)
    *messages, peak = done.stdout.splitlines()
    assert done.returncode == 0 and int(peak) < 10**9, done.stderr
    for message, words in zip(messages, [*HARMFUL.values(), "unchanged"], strict=True):
        assert words in message and "For this input:" in message and len(message) < 2000


def test_edited_code_cannot_pass_on_a_list_that_contains_itself():
    rows, allowance = [0, 0], budget.Budget()
    rows[0] = rows[1] = rows  # np.array(rows) would fill the memory
    allowance.steps = allowance.numbers = 10**6
    with pytest.raises(budget.OverBudget):
        allowance.call(len, rows)


def test_a_failure_in_the_search_costs_only_the_line(monkeypatch):
    monkeypatch.setattr(locate.Search, "among", lambda *_: 1 / 0)
    feedback = check(typed("add_ones", "return np.c_[X, np.ones(len(X))]"))
    assert "the ones placed last" in feedback.message and feedback.lines == []


@pytest.mark.slow
@pytest.mark.shipped
def test_a_seeded_sample_of_one_slip_variants_keeps_to_the_limits_and_earns_no_false_tick():
    command = [sys.executable, "-m", "tests.support.mutants", "--sample=80"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=INSTALLED)
    assert done.returncode == 0 and done.stdout.startswith("80 variants"), done.stdout + done.stderr
