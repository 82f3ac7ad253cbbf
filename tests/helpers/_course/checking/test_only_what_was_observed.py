"""Different faults can give the same results, so check must not claim more than it has seen."""

import pytest

from helpers import check
from tests.support.answers import run_cell, typed

LOOP = "t = np.zeros(A.shape[1])\nfor _ in range(steps):\n    {step}\nreturn t"
UPHILL = LOOP.format(step="t = t + learning_rate * gradient(A, y, t)")
GRADIENT = "    return A.T @ (A @ t - y) / len(y)"


@pytest.mark.parametrize(
    "above",
    [
        f"VERBOSE = False\ndef gradient(A, y, t, verbose=VERBOSE):\n{GRADIENT}",
        f"def gradient(A, y, t, *, mean=np.mean):\n{GRADIENT}",
        f"LOG = None\ndef gradient(A, y, t):\n    if LOG: print(t)\n{GRADIENT}",
        "gradient = lambda A, y, t: A.T @ (A @ t - y) / len(y)",
    ],
)
def test_a_right_helper_is_not_blamed_however_it_is_written(above):
    feedback = check(typed("descend", UPHILL, above))
    assert "a flipped sign" in feedback.message and "own gradient" not in feedback.message
    unknown = check(typed("descend", UPHILL.replace("t + learning_rate *", "t -"), above))
    assert "In line 4 of descend" in unknown.message and "own gradient" not in unknown.message


def test_a_helper_that_cannot_be_copied_is_still_checked_by_itself():
    above = "def gradient(A, y, t):\n    np.random.seed(0)\n    return {}A.T @ (A @ t - y) / len(y)"
    assert "own gradient" not in check(typed("descend", UPHILL, above.format(""))).message
    assert "Start there" in check(typed("descend", UPHILL, above.format("3 * "))).message


def test_a_copy_that_behaves_differently_is_not_searched():
    source = """
calls = []
def mean_squared_error(y, y_pred):
    calls.append(1)
    return np.sum((y - y_pred) ** 2) * (len(calls) > 1)"""
    assert check(run_cell(source)["mean_squared_error"]).lines == []


@pytest.mark.parametrize(
    "step",
    [
        "t = np.zeros(A.shape[1]); t = t - learning_rate * A.T @ (A @ t - y) / len(y)",
        "t = -learning_rate * A.T @ (A @ np.zeros(len(t)) - y) / len(y)",
    ],
)
@pytest.mark.shipped
def test_a_result_is_described_and_no_return_is_blamed(step):
    message = check(typed("descend", LOOP.format(step=step))).message
    assert "what one step gives" in message and "return" not in message.replace("returned", "")


def test_a_line_in_the_wrong_place_is_found_although_its_result_is_a_known_mistake():
    step = "t = t - learning_rate * A.T @ (A @ t - y) / len(y)"
    feedback = check(typed("descend", LOOP.format(step=f"t = 0 * t\n    {step}")))
    assert "only one step taken" in feedback.message and feedback.lines == [4]


def test_a_factor_names_the_argument_whose_length_it_is():
    fits = "fits = [np.linalg.lstsq(A[:n], y[:n])[0] for n in sizes]\n"
    sums = fits + "return [np.sum((A_valid @ t - y_valid) ** 2) / {} for t in fits]"
    assert (
        "a sum where a mean belongs" in check(typed("validation_by_size", sums.format(1))).message
    )
    halved = check(typed("validation_by_size", sums.format(2))).message
    assert "multiplied by m/2, where m is len(A_valid)" in halved


@pytest.mark.parametrize("name", ["sigmoid", "to_probability"])
def test_a_right_sigmoid_is_not_blamed_for_swapped_terms(name):
    body = f"p = {name}(A @ theta)\nreturn -np.mean(y * np.log(1 - p) + (1 - y) * np.log(p))"
    feedback = check(typed("mean_log_loss", body, f"def {name}(z): return 1 / (1 + np.exp(-z))"))
    assert f"of {name}" not in feedback.message and "inside exp" not in feedback.message
    assert "p and 1 − p swapped" in feedback.message


def test_a_wrong_sigmoid_is_found_by_its_own_check():
    body = "p = to_probability(A @ theta)\nreturn -np.mean(np.log(np.where(y, p, 1 - p)))"
    above = "def to_probability(z): return 1 / (1 + np.exp(z))"
    assert "your own to_probability" in check(typed("mean_log_loss", body, above)).message


def test_a_right_answer_to_another_sheet_is_not_blamed():
    above = "def r2(y, p): return 1 - np.sum((y - p) ** 2) / np.sum((y - y.mean()) ** 2)"
    body = "fit = A @ np.linalg.lstsq(A, y)[0]\nm, n = A.shape\n"
    feedback = check(
        typed("adjusted_r2", body + "return 1 - (1 - r2(fit, y)) * (m - 1) / (m - n)", above)
    )
    assert feedback.lines == [4] and "of r2" not in feedback.message


def test_a_search_over_a_grid_is_not_said_to_round():
    body = "c = np.arange(101) / 100\n"
    body += "return c[np.argmin(((1 - c) * true_weight) ** 2 + c**2 * variance)]"
    message = check(typed("best_shrinkage", body)).message
    assert "too few decimal places" in message and "rounded result" not in message


def test_a_helper_that_never_ran_is_not_mentioned():
    above = "def slope(A, y, t):\n    return np.random.rand()"
    message = check(typed("descend", "t = np.zeros(n)\nreturn t - slope(A, y, t)", above)).message
    assert "NameError" in message and "own slope" not in message


def test_a_line_has_one_number():
    body = "gaps = y - y_pred\nsquares = [g**2 for g in Gaps]\nreturn np.mean(squares)"
    message = check(typed("mean_squared_error", body, "# one\n# two\n# three")).message
    assert "It stopped at line 3 of mean_sq" in message and "In line 3 of mean_sq" in message
