"""The search for the faulty line: where it points, and that edited code does no harm."""

import itertools
import tracemalloc

import numpy as np
import pytest

from helpers import check
from helpers._course.checking.search import budget, locate
from tests.support.answers import run_cell, typed

SLIP = "w = np.std(X_train)\nm = X_train.mean(0)\nreturn (X_train - m) / w, (X_test - m) / w"
DESCEND = """t = np.zeros(A.shape[1])
for _ in range(steps):
    t = t - learning_rate * gradient(A, y, t)
return t"""
BEST_SO_FAR = """low, best = np.inf, 0
for rate, error in zip(learning_rates, validation_mse):
    if error < low:
        best = rate
return best"""
SQUARES = """squares = []
for a, b in zip(y, y_pred):
    miss = a - b
squares.append(miss**2)
return sum(squares) / len(y)"""
GAPS = """a = np.where(np.isnan(train), train, np.nanmedian(train))
b = np.where(np.isnan(test), test, np.nanmedian(train))
return a, b"""

MAX_FOR_MAXIMUM = "left = abs(weights) - penalty\nreturn np.sign(weights) * np.max(left, 0)"
CUT_IN_THE_LOOP = """scores = []
for size in sizes:
    A = A[:size]
    y = y[:size]
    scores.append(np.mean((A_valid @ np.linalg.solve(A.T @ A, A.T @ y) - y_valid) ** 2))
return scores"""
TWO_SLIPS = """total = 0
for e in errors:
    total += e * e / 2 if e <= threshold else threshold * (e - threshold / 2)
return total"""


@pytest.mark.parametrize(
    ("name", "body", "lines", "part"),
    [
        ("standardize", SLIP, [2], "np.std(X_train)"),
        (
            "max_stable_rate",
            "e = np.linalg.eigvalsh(A.T @ A / len(A))\nreturn 2 / e",
            [2, 3],
            "2 / e",
        ),
        ("terminal_velocity", "θ = -learning_rate * slope\nreturn θ / 1 - momentum", [3], "θ / 1"),
        ("fit_through_origin", "top = x @ y\nreturn top / sum(x) ** 2", [3], "sum(x) ** 2"),
        ("mean_squared_error", SQUARES, [5], "squares.append(miss**2)"),
        ("mean_squared_error", "return np.mean((y - y_pred) ^ 2)", [2], "(y - y_pred) ^ 2"),
        ("mean_squared_error", "gaps = y - y_pred\nreturn np.mean(Gaps**2)", [3], "Gaps"),
        ("mean_squared_error", "print(np.mean((y - y_pred) ** 2))", [2], "print("),
        ("choose_rate", BEST_SO_FAR, [5], "best = rate"),
        ("fill_missing", GAPS, [2, 3], "np.isnan(test)"),
        ("lasso_weights", MAX_FOR_MAXIMUM, [3], "np.max(left, 0)"),
        ("gradient", "m = len(y)\nreturn A.T @ (A @ theta - y) / 2 * m", [3], "/ 2 * m"),
        ("validation_by_size", CUT_IN_THE_LOOP, [4, 5], "y = y[:size]"),
        ("mean_huber_loss", TWO_SLIPS, [3, 5], "total"),
    ],
)
def test_the_line_is_shown(name, body, lines, part):
    feedback = check(typed(name, body))
    _line, code, (start, stop) = feedback.verdict.located.suspects[-1]
    assert feedback.lines == lines and part in code[start:stop]
    assert "makes it pass" in feedback.message or "It passes if" in feedback.message
    assert f"\n    {' ' * start}{'^' * (stop - start)}\n" in feedback.message
    assert "<mark>" in feedback._repr_html_()[0]


@pytest.mark.parametrize("gradient", ["A.T @ (y - A @ t) / len(y)", "A.T @ (A @ t - y) / 7"])
def test_a_right_function_is_sent_to_the_wrong_one_that_it_calls(gradient):
    feedback = check(typed("descend", DESCEND, f"def gradient(A, y, t):\n    return {gradient}"))
    assert feedback.lines == [2] and "In line 2 of gradient:" in feedback.message
    assert "known mistake" not in feedback.message
    assert "of descend" not in feedback.message and "Start there" in feedback.message


def test_a_function_that_passes_its_own_check_is_not_blamed():
    above = "def gradient(A, y, t):\n    return A.T @ (A @ t - y) / len(y)"
    feedback = check(typed("descend", DESCEND.replace("rate *", "rate * 3 *"), above))
    assert feedback.lines == [4] and "of gradient" not in feedback.message


def test_a_helper_may_have_the_name_of_another_sheets_task():
    above = "def gradient(A, p, y):\n    return A.T @ (p - y) / len(y)"
    body = DESCEND.replace("(A, y, t)", "(A, 1 / (1 + np.exp(A @ t)), y)")
    message = check(typed("logistic_descend", body, above)).message
    assert "p and 1 − p swapped" in message and "its own check" not in message


def test_nor_is_it_suspected_when_the_mistake_is_known():
    above = "def gradient(A, y, t):\n    return A.T @ (A @ t - y) / len(y)"
    message = check(typed("descend", DESCEND.replace("(steps", "(steps - 1"), above)).message
    assert "one step too few" in message and "your own gradient" not in message


def test_an_edit_that_fits_a_few_whole_numbers_by_chance_is_not_shown():
    body = """best, fails = 0, 0
for now in range(1, len(validation_mse)):
    if validation_mse[now] < validation_mse[best]:
        best = now
    else:
        fails += 1
    if fails == patience:
        break
return best"""
    assert check(typed("early_stop", body)).lines == [5]  # the count is never reset


@pytest.mark.parametrize(
    "body", ["return np.mean((y - y_pred) ** 2)", "return np.max(y) + np.sin(y_pred[0])", "..."]
)
def test_no_line_is_claimed_without_proof(body):
    feedback = check(typed("mean_squared_error", body))
    assert feedback.lines == [] and "makes it pass" not in feedback.message


@pytest.mark.parametrize(
    "line",
    [
        "open('log.txt', 'a').write('x')",
        "np.save('log', X_train)",
        "X_train.tofile('log')",
        "import os",
        "global seen",
        "np.random.seed(0)",
        "try:\n    pass\nexcept BaseException:\n    pass",
        "note()",
    ],
)
def test_a_function_that_does_more_than_compute_is_not_searched(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    above = "def note():\n    open('log.txt', 'a').close()"
    assert check(typed("standardize", f"{line}\n{SLIP}", above)).lines == []


def test_the_search_prints_nothing_and_changes_no_variable(capfd):
    calls, table = [], np.zeros(3)
    body = f"calls.append(1)\ntable[0] += 1\nprint(np.linalg.lstsq(X_train, X_train)[2])\n{SLIP}"
    feedback = check(typed("standardize", body, calls=calls, table=table))
    assert feedback.lines == [5] and capfd.readouterr() == ("", "")
    assert len(calls) == table[0] == 13  # check's twelve inputs, and one of them again


@pytest.mark.parametrize(
    "line",
    [
        "while True: pass",
        "a = [1]\nwhile True: a += a",
        "a = y\nwhile True: a = np.append(a, a)",
        "a = 3\nwhile True: a *= a",
        "10 ** 10 ** 10",
        "pow(10, 10 ** 10)",
        "[0] * 10 ** 10",
        "sum(range(10 ** 12))",
        "np.ones((10 ** 5, 10 ** 5))",
        "np.arange(0, 1, 1e-10)",
        "a = np.ones(4999)\na[:, None] + a",
        "a = np.ones(4999)\na[:, None] < a",
        "a = np.ones(4999)\nnp.outer(a, a)",
        "a = [np.ones(4999) for _ in range(4999)]",
        "np.eye(3000)",
        "np.diag(y, 10 ** 5)",
        "np.r_[0 : 10 ** 10]",
        "a = [1]\na.extend(map(abs, a))",
        "a = [1]\nfor _ in range(99): a = [0, a, a]\nstr(a)",
        "np.linalg.lstsq(np.full((2, 2), np.nan), np.ones(2))",
    ],
)
def test_edited_code_runs_out_of_budget_and_not_of_memory(line):
    function = typed("mean_squared_error", line)
    copier = budget.Copier(locate.program_of(function, "f"))
    tracemalloc.start()
    try:
        with pytest.raises(budget.OverBudget):
            copier.run(copier.compiled({}), "f", [np.ones(4)] * 2, locate.MOST_STEPS)
        assert tracemalloc.get_traced_memory()[1] < 150e6
    finally:
        tracemalloc.stop()


def test_it_stops_at_its_deadline(monkeypatch):
    clock = itertools.count(step=1000)
    monkeypatch.setattr(locate.time, "monotonic", lambda: next(clock))
    assert check(typed("standardize", SLIP)).lines == []


def test_an_interrupt_ends_the_search(monkeypatch):
    def interrupt(*_arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(locate, "matches", interrupt)
    with pytest.raises(KeyboardInterrupt):
        check(typed("standardize", SLIP))


def test_a_cell_of_the_notebook_is_read_in_place_of_an_argument():
    source = "def predict_line(x, slope, intercept):\n    return intercept + slope * points\n"
    feedback = check(run_cell(source, points=np.arange(9.0))["predict_line"])
    assert feedback.lines == [2] and "<mark>points</mark>" in feedback._repr_html_()[0]
