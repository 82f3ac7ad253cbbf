"""check(): known-wrong answers get their own message, and any right answer passes."""

import ast
import json

import numpy as np
import pytest
from sklearn import metrics

from helpers import check
from helpers._course.checking.feedback import name_of
from helpers._course.checking.findings import FindingKind
from helpers._course.checking.lookup import task_for
from helpers._course.checking.results import all_match
from regression_course.tasks.checks_file import checks_as_json
from regression_course.tasks.compiler import for_practice, imitate
from tests.support.answers import QUESTIONS, SHEETS, TASKS, define


def causes(feedback):
    return [name_of(cause) for cause in feedback.verdict.causes]


def loop(step="t = t - learning_rate * A.T @ (A @ t - y) / len(y)", count="steps", start="zeros"):
    return f"t = np.{start}(A.shape[1])\nfor _ in range({count}):\n    {step}\nreturn t"


STEP = "t = t - learning_rate * A.T @ (A @ t - y) / len(y)"
SLOPE = "s = np.cov(x, y)[0, 1] / np.var(x, ddof=1)\n"
STATS = "m, s = X_train.mean(0), X_train.std(0)\n"
EIGEN = "e = np.linalg.eigvalsh(A.T @ A / len(A))\n"
ONE_BY_ONE = "for j in range(len(t)): t[j] -= learning_rate * np.mean((A @ t - y) * A[:, j])"
COLUMN = "t = t.reshape(len(t), -1); t = t - learning_rate * A.T @ (A @ t - y) / len(y)"
FIRST_TWO = "t[:2] -= learning_rate * A[:, :2].T @ (A @ t - y) / len(y)"
PERCENTILES = "return np.quantile(thetas, [(1 - level) / 2, (1 + level) / 2], axis=0)"
SIMULATED = "v = 0\nfor _ in range({steps}): v = momentum * v - learning_rate * slope\nreturn v"

WRONG = [
    ("mean_squared_error", "return sum((y - y_pred) ** 2)", "a sum where a mean belongs"),
    ("mean_squared_error", "return np.mean((y - y_pred) ** 2) ** 0.5", "RMSE for MSE"),
    ("mean_squared_error", "return np.mean((y - y_pred) ** 2) / 2", "a factor of 2"),
    ("mean_squared_error", "return np.mean(y - y_pred) ** 2", "squaring after averaging"),
    ("mean_squared_error", "return np.mean((y.reshape(-1, 1) - y_pred) ** 2)", "broadcasting"),
    ("mean_squared_error", "print(np.mean((y - y_pred) ** 2))", "nothing returned"),
    ("mean_squared_error", "np.mean((y - y_pred) ** 2)", "nothing returned"),
    ("mean_squared_error", "y -= y_pred\nreturn np.mean(y**2)", "modified in place"),
    ("mean_squared_error", "return round(np.mean((y - y_pred) ** 2), 2)", "too few decimal places"),
    ("mean_squared_error", "raise SystemExit", "SystemExit"),
    ("mean_absolute_error", "return abs(y - y_pred).sum()", "a sum where"),
    ("r_squared", "return 1 - np.mean((y - y_pred) ** 2) / y_pred.var()", "swapped arguments"),
    ("r_squared", "return np.mean((y - y_pred) ** 2) / y.var()", "unexplained share"),
    ("r_squared", "return np.corrcoef(y, y_pred)[0, 1] ** 2", "squared correlation"),
    ("best_constant_for_mae", "return y.mean()", "best constant for MSE"),
    ("fit_line", SLOPE + "return y.mean() - s * x.mean(), s", "swapped results"),
    ("fit_line", SLOPE + "return s, y.mean() + s * x.mean()", "flipped sign in the intercept"),
    ("fit_line", SLOPE + "return s", "only the slope"),
    ("fit_line", "return x @ y / (x @ x), 0", "no intercept"),
    ("fit_line", "return np.polyfit(y, x, 1)", "swapped arguments"),
    ("fit_counted_line", "return np.polyfit(x, y, 1, w=counts)", "squared counts"),
    ("standardize", "return [(X - X.mean(0)) / X.std(0) for X in (X_train, X_test)]", "its own"),
    (
        "standardize",
        "return [(X - X.mean(0)) / X.std(0, ddof=1) for X in (X_train, X_test)]",
        "its own",
    ),
    ("standardize", STATS + "return (X_test - m) / s, (X_train - m) / s", "swapped results"),
    ("standardize", STATS + "return (X_train - m) / s**2, (X_test - m) / s**2", "variance"),
    ("standardize", STATS + "X_test -= m\nreturn (X_train - m) / s, X_test / s", "in place"),
    ("gradient", "return A.T @ (y - A @ theta) / len(y)", "a flipped sign"),
    ("gradient", "return A.T @ (A @ theta - y)", "a missing 1/m"),
    ("gradient", "return 2 * A.T @ (A @ theta - y) / len(y)", "a factor of 2"),
    ("gradient", "return A[:, 1:].T @ (A @ theta - y) / len(y)", "no intercept"),
    ("gradient", "return A.T @ (A @ theta - y[:, None]) / len(y)", "broadcasting"),
    ("gradient", "return A @ (A @ theta - y) / len(y)", "ValueError"),
    ("descend", loop("t = t + learning_rate * A.T @ (A @ t - y) / len(y)"), "a flipped sign"),
    ("descend", loop("t = t - learning_rate * A.T @ (A @ t - y)"), "a missing 1/m"),
    ("descend", loop("t = t - 2 * learning_rate * A.T @ (A @ t - y) / len(y)"), "a factor of 2"),
    ("descend", loop(count="steps + 1"), "one step too many"),
    ("descend", loop(count="1, steps"), "one step too few"),
    ("descend", loop(start="ones"), "a start other than zero"),
    ("descend", loop(ONE_BY_ONE), "one at a time"),
    ("descend", loop(COLUMN), "broadcasting"),
    ("max_stable_rate", EIGEN + "return 1 / e[-1]", "a factor of 2"),
    ("max_stable_rate", EIGEN + "return 2 / e[0]", "smallest eigenvalue"),
    ("max_stable_rate", "return 2 / np.linalg.norm(A, 2) ** 2", "a missing 1/m"),
    ("choose_rate", "return learning_rates[validation_mse.argmin()]", "NaN"),
    ("mean_squared_error", "return np.mean((y - y_pred) ^ 2)", "TypeError"),
    ("fit_through_origin", "return x @ y / x @ x", "missing brackets"),
    ("early_stop", "return validation_mse.argmin()", "the future"),
    (
        "fit_ridge",
        "return np.linalg.solve(A.T @ A + penalty * np.eye(len(A.T)), A.T @ y)",
        "penalised intercept",
    ),
    ("count_leaked_rows", "return sum(row in X_train for row in X_test)", "any one column"),
    ("gradient", "return A.T * (A @ theta - y) / len(y)", "* where @ belongs"),
    ("normal_equations", "return np.linalg.inv(A.T @ A) @ A.T", "y left out"),
    ("r_squared", "return max(0, metrics.r2_score(y, y_pred))", "cut off at zero"),
    ("terminal_velocity", SIMULATED.format(steps=50), "stopped too early"),
    ("descend", loop() + ", [1.0] * 3000", "extra values"),
    ("descend", loop() + ", {'losses': []}", "extra values"),
    ("fit_line", SLOPE + "return 0.9, s, y.mean() - s * x.mean()", "extra values"),
    ("fit_line", SLOPE + "return (s, y.mean() - s * x.mean()), y", "extra values"),
    ("standardize", STATS + "return (X_train - m) / s, (X_test - m) / s, m", "extra values"),
    ("standardize", STATS + "return (X_train - m) / s", "only a part"),
    ("descend", loop() + "[0], t[1:]", "another grouping"),
    ("standardize", STATS + "return (np.vstack([X_train, X_test]) - m) / s", "another grouping"),
    ("bootstrap_interval", PERCENTILES + ".T", "another grouping"),
    ("descend", "A = A[:, :2]\n" + loop(), "only the first feature"),
    ("descend", loop(FIRST_TWO), "only the first feature"),
    ("gradient", "e = A @ theta - y\nreturn [e.mean(), e @ A[:, 1] / len(y)]", "first feature"),
    ("add_ones", "return np.c_[np.ones(len(X)), X[:, 0]]", "only the first feature"),
    ("add_ones", "np.insert(X, 0, 1, axis=1)\nreturn X", "returned unchanged"),
    ("fit_line", SLOPE + "return s, y - s * x", "an intercept for every point"),
    ("gradient", "return np.mean(A.T @ (A @ theta - y))", "one number for the whole"),
    ("descend", loop(start="random.rand"), "changes from call to call"),
    ("predict_line", "return (intercept + slope * each for each in x)", "a generator"),
    ("powers", "return zip(*[x**k for k in range(1, degree + 1)])", "a zip"),
    ("distance_after", "return (1 - learning_rate) ** steps / 3 + 1", "curvature never used"),
    ("one_pass", "return theta", "returned unchanged"),
    ("standardize", "return X_train, X_test", "returned unchanged"),
    ("one_hot", "values[0] = np.ones(3)\nreturn 1", "modified in place"),
    ("leverages", "return A @ np.linalg.inv(A.T @ A) @ A.T", "whole hat matrix"),
    (
        "fill_missing",
        "return [pd.Series(c).fillna(np.nanmedian(c)) for c in (train, test)]",
        "from the test rows",
    ),
]

RIGHT = [
    ("mean_squared_error", "return sum((a - b) ** 2 for a, b in zip(y, y_pred)) / len(y)"),
    ("mean_squared_error", "e = y - y_pred\nprint(e)\nreturn np.array([e @ e / e.size])"),
    ("r_squared", "return float(1 - np.mean((y_pred - y) ** 2) / np.var(y))"),
    ("fit_line", SLOPE + "return [s, y.mean() - s * x.mean()]"),
    (
        "fit_line",
        "s = np.mean((x - x.mean()) * y) / x.var()\nreturn np.r_[s, np.mean(y - s * x)]",
    ),
    ("standardize", STATS + "return [((X - m) / s).tolist() for X in (X_train, X_test)]"),
    (
        "standardize",
        "a, b = map(pd.DataFrame, (X_train, X_test))\n"
        "return [(X - a.mean()) / a.std() for X in (a, b)]",
    ),
    ("gradient", "return [np.mean((A @ theta - y) * column) for column in A.T]"),
    ("gradient", "return A.T @ (A @ theta[:, None] - y[:, None]) / len(y)"),
    ("descend", loop("t -= learning_rate / len(y) * ((A @ t - y) @ A)") + ".tolist()"),
    ("max_stable_rate", "return 2 / np.linalg.eigvals(A.T @ A / len(A)).astype(complex).max()"),
    ("max_stable_rate", "return 2 * len(A) / np.linalg.norm(A, 2) ** 2"),
    ("terminal_velocity", "return -learning_rate * slope * sum(momentum**k for k in range(100))"),
    ("terminal_velocity", SIMULATED.format(steps=100)),
    ("one_hot", "return np.array([[v == c for c in categories[1:]] for v in values])"),
]

READY_MADE = [
    ("mean_squared_error", "return metrics.mean_squared_error(y, y_pred)"),
    ("r_squared", "score = helpers.r2\nreturn score(y, y_pred)"),
    ("fit_line", "return np.polyfit(x, y, 1)"),
    (
        "fit_line",
        "m = linear_model.LinearRegression().fit(x[:, None], y)\nreturn m.coef_[0], m.intercept_",
    ),
    (
        "standardize",
        "s = preprocessing.StandardScaler()\nreturn s.fit_transform(X_train), s.transform(X_test)",
    ),
    ("max_stable_rate", "return helpers.stability_limit(A[:, 1:])"),
    (
        "mean_absolute_error",
        "from sklearn.metrics import mean_absolute_error as f\nreturn f(y, y_pred)",
    ),
]


@pytest.mark.parametrize(("name", "body", "cause"), WRONG)
def test_a_wrong_answer_is_told_its_mistake_and_shown_an_example(name, body, cause):
    feedback = check(define(name, body))
    (named,) = causes(feedback)
    assert not feedback.passed and cause in named and named in feedback.message
    assert "For this input:" in feedback.message and "expected: " in feedback.message


@pytest.mark.parametrize(("name", "body"), RIGHT)
def test_a_right_answer_passes_however_it_is_written(name, body):
    feedback = check(define(name, body))
    assert feedback.passed and not feedback.verdict.ready_made, feedback.message


@pytest.mark.parametrize(("name", "body"), READY_MADE)
def test_a_ready_made_answer_is_pointed_out(name, body):
    feedback = check(define(name, body))
    assert feedback.passed and "write it yourself" in feedback.message


def test_a_function_that_a_library_has_wrapped_is_still_the_students():
    assert check(np.vectorize(define("predict_line", "return intercept + slope * x"))).passed


def test_a_function_that_is_only_imported_gets_no_tick():
    feedback = check(metrics.mean_squared_error)
    assert not feedback.passed and "Remove that import" in feedback.message


@pytest.mark.parametrize(
    ("factor", "written"),
    [
        ("2", "2"),
        ("0.5", "½"),
        ("-3", "−3"),
        ("np.pi", "3.1416"),
        ("m", "m"),
        ("2 / m", "2/m"),
        ("1 / (2 * m)", "1/(2m)"),
        ("1 / 2 * m * m", "m²/2"),
        ("m - 1", "(m − 1)"),
        ("m / (m - 1)", "m/(m − 1)"),
    ],
)
def test_any_constant_factor_is_named(factor, written):
    body = f"m = len(x)\nreturn (y - slope * x - intercept) * ({factor})"
    assert causes(check(define("line_residuals", body))) == [f"a factor of {written}"]


@pytest.mark.parametrize(
    ("name", "body", "both"),
    [
        (
            "descend",
            loop("t = t + learning_rate * A.T @ (A @ t - y)"),
            {"a flipped sign", "a missing 1/m"},
        ),
        (
            "descend",
            loop(count="steps + 1", start="ones"),
            {"one step too many", "a start other than zero"},
        ),
    ],
)
def test_two_mistakes_at_once(name, body, both):
    feedback = check(define(name, body))
    assert set(causes(feedback)) == both and all(cause in feedback.message for cause in both)


def test_advice_for_one_mistake_is_not_given_for_two():
    body = "w = theta[1:] * std\nreturn np.append(theta[0] + w @ mean, w)"
    feedback = check(define("original_units", body))
    assert len(causes(feedback)) == 2 and "weights are right" not in feedback.message


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("max_stable_rate", EIGEN + "return 2 / e"),
        ("descend", "p = []\n" + loop(f"p.append(t @ t); {STEP}").replace("return t", "return p")),
        ("choose_rate", "return learning_rates[np.nanargmax(validation_mse)], 0"),
        ("refit_variance", "return curves.std(axis=0)"),
    ],
)
def test_no_cause_is_pieced_together_from_a_part_of_the_result(name, body):
    assert causes(check(define(name, body))) == []


LOOP_THAT_RETURNS = (
    "for k in range(1, 99):\n    d = (1 - learning_rate * curvature) ** k\n    return k"
)
BOTH_ENDS = "return ((X_new < X_train.min(0)) & (X_new > X_train.max(0))).any(axis=1)"


@pytest.mark.parametrize(
    ("name", "body", "symptom"),
    [
        ("steps_needed", LOOP_THAT_RETURNS, FindingKind.SAME_RESULT),
        ("fit_line", SLOPE + "return s, y.mean() - s * x", None),
        ("descend", "return np.zeros(A.shape[1], dtype=int)", None),
        ("lasso_weights", "return (weights - penalty).astype(int)", FindingKind.WHOLE_NUMBERS),
        ("r_squared", "return 0", FindingKind.SAME_RESULT),
        ("is_extrapolation", BOTH_ENDS, None),
        ("copies_target", "return X[0] > y[0]", None),
        ("max_stable_rate", "return 2 / (A.T @ A)", FindingKind.WRONG_SHAPE),
        ("bowl_condition", "return A.T @ A", FindingKind.WRONG_SHAPE),
        ("gradient", "return A.T * y * theta[0]", FindingKind.WRONG_SHAPE),
        ("mean_squared_error", "return (y - y_pred) ** 2", FindingKind.WRONG_SHAPE),
        ("mean_squared_error", "return f'{np.mean((y - y_pred) ** 2)}'", FindingKind.NOT_NUMBERS),
        ("terminal_velocity", SIMULATED.format(steps=45), FindingKind.IMPRECISE),
    ],
)
def test_no_cause_is_named_unless_it_reproduces_the_results(name, body, symptom):
    feedback = check(define(name, body))
    found = feedback.verdict.symptom
    assert causes(feedback) == [] and (found and found.kind) == symptom
    assert "returned: " in feedback.message and TASKS[name].hint in feedback.message


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_every_declared_mistake_is_recognised_from_the_stored_data(task):
    for mistake in task.mistakes:

        def wrong(*inputs, mistake=mistake):
            return imitate(task, [mistake], inputs)

        wrong.__name__ = task.name
        feedback = check(wrong)
        assert causes(feedback) == [mistake.name] and mistake.hint in feedback.message


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_the_stored_data_is_current(sheet):
    """If this fails, run `regression-course refresh notebooks/solutions`."""
    fresh = map(for_practice, sheet.checked)
    stored = json.loads(sheet.checks.read_bytes())["tasks"]
    results_apart = {"accepted": None, "mistakes": None}  # their last digits vary by processor
    for task, old, new in zip(
        fresh, stored, json.loads(checks_as_json(sheet))["tasks"], strict=True
    ):
        assert json.dumps(old | results_apart) == json.dumps(new | results_apart)
        old_causes, new_causes = ({repr(causes) for causes, _ in t["mistakes"]} for t in (old, new))
        assert len(old_causes ^ new_causes) <= len(old_causes) // 20  # a pair can be borderline
        accepted = task_for((TASKS | QUESTIONS)[task.name].answer, {}).accepted
        assert all_match(sum(accepted, []), sum(task.accepted, []), 1e-9)


def test_an_unknown_mistake_shows_a_small_example():
    answer = define("mean_squared_error", "return np.max(y - y_pred)")
    message, (y, y_pred) = check(answer).message, task_for(answer, {}).trials[0]
    assert f"y = {y.tolist()}" in message
    assert f"expected: {metrics.mean_squared_error(y, y_pred):.7g}" in message
    assert f"returned: {max(y - y_pred):.7g}" in message


def test_an_exception_shows_the_students_own_line_as_text():
    def gradient(A, y, theta):
        return np.linalg.inv(np.zeros((2, 2))), "<b>"

    feedback = check(gradient)
    assert 'return np.linalg.inv(np.zeros((2, 2))), "<b>"' in feedback.message
    assert "&lt;b&gt;" in feedback._repr_html_()[0]


@pytest.mark.parametrize(
    "ending", ["return theta", "1 / 0", "return A.T @ (A @ theta - y) / len(y)"]
)
def test_the_first_trials_prints_are_shown(ending):
    message = check(define("gradient", f"print(A.shape)\n{ending}")).message
    assert "it printed:\n    (4, 2)" in message


@pytest.mark.parametrize("flood", ["for i in range(10**4): print(i)", "print('x' * 10**6)"])
def test_prints_are_capped(flood):
    message = check(define("gradient", f"{flood}\nreturn theta")).message
    assert len(message) < 2000 and message.count("\n") < 30 and "left out" in message


def test_a_fault_in_another_function_is_traced_through_both():
    descend = define("descend", "return slope(A)")
    exec("def slope(A):\n    return unknown", descend.__globals__)
    message = check(descend).message
    assert message.index("line 2 of descend") < message.index("line 2 of slope")
    assert "run that cell first" in message


def test_a_long_table_is_shown_a_row_to_a_line():
    answer = define("standardize", "return X_train / 3, X_test / 3")
    shown = check(answer).message.partition("returned: ")[2].partition("\nStuck?")[0]
    assert len(shown.splitlines()) == 6  # an empty start, four rows, and the short second table
    for table, given in zip(
        ast.literal_eval(shown.strip()), task_for(answer, {}).trials[0], strict=True
    ):
        assert np.allclose(table, given / 3)


def test_a_changed_first_line():
    swapped = define("descend", loop(), "A, y, steps, learning_rate")
    assert causes(check(swapped)) == ["swapped arguments"]
    too_few = define("descend", "return A", "A")
    assert "def descend(A, y, learning_rate, steps):" in check(too_few).message
    harmless = define("mean_squared_error", "return sum((y - y_pred) ** 2)", "y_pred, y")
    assert causes(check(harmless)) == ["a sum where a mean belongs"]


@pytest.mark.parametrize("body", ['"""Doc."""\n...', "pass", "raise NotImplementedError"])
def test_a_blank_is_not_attempted(body):
    assert "not attempted yet" in check(define("gradient", body)).message


def test_misuse():
    with pytest.raises(ValueError, match="Did you mean gradient"):
        check(define("gradeint", "pass", "A"))
    with pytest.raises(ValueError, match="function itself"):
        check(0.5)
    indented = define("gradient", "helpers.check(gradient)\nreturn theta")
    assert "check is inside your function" in check(indented).message
