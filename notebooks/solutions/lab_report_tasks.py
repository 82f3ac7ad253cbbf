"""The lab report: two functions, eight numbers on each student's own data, and four write-ups."""

from functools import partial
from typing import Any

import numpy as np

from helpers._course.lab.own_data import own_data as line_and_wines
from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from regression_course.tasks import (
    Function,
    Mistake,
    Worked,
    after_lesson,
    given,
    number,
    own_data,
    slip,
    task,
    write_up,
)
from regression_course.tasks.common_mistakes import sum_for_mean, swapped_results
from regression_course.tasks.random_data import descent_problem, two_vectors

RATE, STEPS = 0.03, 100  # for the first descent; every later one takes as many steps
TIE = 1e-4  # rates whose validation MSEs are this close are equally good
SUM, M_LESS_ONE = "a sum in place of a mean", "m − 1 in place of m"
WITH_NO_2 = (
    "The gradient is Aᵀ(Aθ − y)/m, with no factor 2. Each step goes in the opposite direction."
)

after_lesson(4)
own_data(line_and_wines)
given(shares=np.array([0.1, 0.3, 0.5, 0.7, 0.95, 1.05, 1.2]))  # of the limit, for the sweep


def _line(x: Floats, y: Floats, mean: Function = np.mean, factor: float = 1) -> tuple[float, float]:
    dx, dy = x - mean(x), y - mean(y)
    slope = factor * (dx @ dy) / (dx @ dx)
    return slope, mean(y) - slope * mean(x)


@task(
    points=3,
    make_inputs=two_vectors,
    section=(2, "Set the derivatives to zero"),
    hints=[
        "First subtract each vector's mean from that vector. The line passes through the point "
        "(mean of x, mean of y).",
        Worked(
            "Centred, x is (−1, 0, 1) and y is (−2, −1, 3). The slope is (2 + 0 + 3)/2 = 2.5, "
            "and the intercept is 4 − 2.5 × 2.",
            [1, 2, 3],
            [2, 3, 7],
        ),
        "Subtract each array's mean. For the slope, divide the dot product of the two results "
        "by the dot product of the centred x with itself. Get the intercept from the two "
        "means, and return the slope first.",
    ],
    ready_made=["polyfit", "least_squares", "LinearRegression", "linregress", "lstsq", "OLS"],
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (slope, "
            "intercept)."
        ),
        Mistake("x and y swapped", "The line predicts y.", with_inputs=lambda x, y: (y, x)),
        Mistake(
            "no centring",
            "Subtract the means before you multiply.",
            lambda x, y: (x @ y / (x @ x), y.mean() - x @ y / (x @ x) * x.mean()),
        ),
        Mistake(
            "a wrong sign in the intercept",
            "Solve ȳ = intercept + slope · x̄ for the intercept.",
            lambda x, y: (np.polyfit(x, y, 1)[0], 2 * y.mean() - np.polyfit(x, y, 1)[1]),
        ),
        Mistake(SUM, "A mean is the sum divided by m.", partial(_line, mean=np.sum)),
        Mistake(
            M_LESS_ONE,
            "With m rows, your slope is m/(m − 1) times the right one. If you use np.cov and "
            "np.var, note that the first divides by m − 1 and the second by m.",
            lambda x, y: _line(x, y, factor=len(x) / (len(x) - 1)),
        ),
    ],
)
def least_squares_line(x: Floats, y: Floats) -> tuple[float, float]:
    slope, intercept = np.polyfit(x, y, 1)
    return float(slope), float(intercept)


@task(
    points=0,
    make_inputs=two_vectors,
    section=(1, "What makes a line good"),
    hints=[
        "Read the name backwards: take the errors, square them, average them.",
        Worked(
            "The residuals are 1 and −3. Their squares are 1 and 9, and (1 + 9)/2 = 5.",
            [3, 5],
            [2, 8],
        ),
        "Subtract one array from the other. Square each entry, with **. Only then take the mean.",
    ],
    mistakes=[
        sum_for_mean(lambda y, y_pred: np.sum((y - y_pred) ** 2)),
        Mistake(
            "squaring after averaging",
            "Errors of opposite sign cancel unless each is squared first.",
            lambda y, y_pred: np.mean(y - y_pred) ** 2,
        ),
    ],
)
def mse_between(y: Floats, y_pred: Floats) -> float:
    return float(np.mean((y - y_pred) ** 2))


def _rate_times(factor: float) -> Mistake:
    return Mistake(
        "a gradient of the wrong size" if factor > 0 else "stepping uphill",
        WITH_NO_2,
        with_inputs=lambda A, y, rate, steps: (A, y, factor * rate, steps),
    )


@task(
    points=3,
    make_inputs=descent_problem,
    section=(3, "The algorithm"),
    hints=[
        "Row 0 is all zeros, and each later row is the one before, minus α times the gradient.",
        Worked(
            "At (0, 0) the gradient is (−2, −2), so θ moves to (1, 1). There it is (−1, −1), "
            "so the next step adds 0.5 to each entry.",
            [[1, -1], [1, 1]],
            [0, 4],
            0.5,
            2,
        ),
        "Start a list with the row of zeros. In each step, append a new array, made from the "
        "last one. If you changed and appended the same array each time, all the rows would be "
        "equal.",
    ],
    ready_made=["gradient_descent", "sweep"],
    mistakes=[
        _rate_times(2),
        _rate_times(-1),
        Mistake(
            "no 1/m",
            "The gradient is a mean over the rows.",
            with_inputs=lambda A, y, rate, steps: (A, y, len(y) * rate, steps),
        ),
        Mistake(
            M_LESS_ONE,
            "The gradient is a mean over the rows.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate * len(y) / (len(y) - 1), steps),
        ),
        Mistake(
            "the start left out", "Row 0 is θ = 0, before any step.", from_result=lambda p: p[1:]
        ),
        Mistake(
            "one step too few", "There is one more row than steps.", from_result=lambda p: p[:-1]
        ),
        Mistake("only the last θ", "Return every θ, one in each row.", from_result=lambda p: p[-1]),
        Mistake(
            "the same θ in every row",
            "Every row of your result is the last θ. This happens when all the rows are one "
            "array, which is changed in place, as -= does.",
            from_result=lambda path: np.tile(path[-1], (len(path), 1)),
        ),
    ],
)
def descent_path(A: Floats, y: Floats, learning_rate: float, steps: int) -> Floats:
    path = np.zeros((steps + 1, A.shape[1]))
    for step in range(steps):
        path[step + 1] = path[step] + learning_rate * (y - A @ path[step]) @ A / len(y)
    return path


def _points(data: Any) -> tuple[Floats, Floats]:
    return data.x, data.y


def _wines(data: Any, design: Function = lambda X, X_train: add_ones(X)) -> tuple[Floats, ...]:
    A, A_valid = (design(X, data.X_train) for X in (data.X_train, data.X_valid))
    return A, data.y_train, A_valid, data.y_valid


def _squares(path: Floats, A: Floats, y: Floats, step: int = -1) -> Floats:
    return (A @ np.reshape(path, (-1, A.shape[1]))[step] - y) ** 2


# Each number takes what it follows from. Its defaults are what the slips below can change.
FITTERS = ["polyfit", "least_squares", "LinearRegression", "linregress", "OLS"]
DESCENTS = ["gradient_descent", "sweep", "GradientDescentRegressor"]


@number(ready_made=FITTERS)
def slope(data: Any, least_squares_line: Function, points: Function = _points) -> Any:
    return np.ravel(least_squares_line(*points(data)))[0]


@number(ready_made=FITTERS)
def intercept(data: Any, least_squares_line: Function, points: Function = _points) -> Any:
    return np.ravel(least_squares_line(*points(data)))[1]


@number(positive=True)
def line_mse(
    data: Any, slope: float, intercept: float, points: Function = _points, mean: Function = np.mean
) -> Any:
    x, y = points(data)
    return mean((intercept + slope * x - y) ** 2)


@number(positive=True, ready_made=DESCENTS)
def final_mse(
    data: Any,
    descent_path: Function,
    wines: Function = _wines,
    steps: int = STEPS,
    mean: Function = np.mean,
) -> Any:
    A, y, _, _ = wines(data)
    return mean(_squares(descent_path(A, y, RATE, steps), A, y))


@number(positive=True, ready_made=["stability_limit"])
def limit(data: Any, wines: Function = _wines, divisor: Function = len) -> Any:
    A = wines(data)[0]
    return 2 / np.linalg.eigvalsh(A.T @ A / divisor(A))[-1]


@number(positive=True, ready_made=DESCENTS)
def largest_stable_rate(
    data: Any, descent_path: Function, limit: float, wines: Function = _wines
) -> list[float]:
    A, y, _, _ = wines(data)
    paths = {rate: descent_path(A, y, rate, STEPS) for rate in limit * data.shares}
    return [r for r, p in paths.items() if _squares(p, A, y).sum() < _squares(p, A, y, 0).sum()][
        -1:
    ]


@number(positive=True, ready_made=DESCENTS)
def best_rate(
    data: Any, descent_path: Function, limit: float, wines: Function = _wines, steps: int = STEPS
) -> list[float]:
    A, y, A_valid, y_valid = wines(data)
    scores = {
        rate: _squares(descent_path(A, y, rate, steps), A_valid, y_valid).mean()
        for rate in limit * data.shares
    }
    ranked = sorted((score, rate) for rate, score in scores.items() if np.isfinite(score))
    return [rate for score, rate in ranked if score <= (1 + TIE) * ranked[0][0]]


@number(positive=True, ready_made=DESCENTS)
def validation_mse(
    data: Any,
    descent_path: Function,
    best_rate: float,
    wines: Function = _wines,
    steps: int = STEPS,
    mean: Function = np.mean,
) -> Any:
    A, y, A_valid, y_valid = wines(data)
    return mean(_squares(descent_path(A, y, best_rate, steps), A_valid, y_valid))


def _standardised(X: Floats, X_train: Floats, ddof: int, by_itself: bool) -> Floats:
    basis = X if by_itself else X_train
    return add_ones((X - basis.mean(axis=0)) / basis.std(axis=0, ddof=ddof))


def _other_rows(data: Any, fitted: str, scored: str) -> tuple[Floats, ...]:
    X, y, X_valid, y_valid = (
        np.concatenate([getattr(data, f"{name}_{part}") for part in parts.split()])
        for parts in (fitted, scored)
        for name in "Xy"
    )
    return add_ones(X), y, add_ones(X_valid), y_valid


DIVIDE_BY_M = "The MSE and the Hessian both divide by m, the number of rows."
slip(SUM, DIVIDE_BY_M, same_as=["no 1/m"], mean=np.sum, divisor=lambda A: 1)
slip(M_LESS_ONE, DIVIDE_BY_M, mean=lambda s: s.sum() / (len(s) - 1), divisor=lambda A: len(A) - 1)
slip("a gradient of the wrong size", WITH_NO_2, divisor=lambda A: len(A) / 2)
slip("J in place of the MSE", "J is half the MSE.", mean=lambda s: s.mean() / 2)
slip("the RMSE in place of the MSE", "The MSE has no square root.", mean=lambda s: s.mean() ** 0.5)
slip("x and y swapped", "The line predicts y.", points=lambda data: (data.y, data.x))
slip(
    "no column of ones",
    "Without it, the model has no intercept.",
    wines=partial(_wines, design=lambda X, X_train: X),
)
for ddof, by_itself in [(0, False), (0, True), (1, False), (1, True)]:
    slip(
        "standardised features",
        "This report uses the features as they are.",
        wines=partial(_wines, design=partial(_standardised, ddof=ddof, by_itself=by_itself)),
    )
for fitted, scored in [
    ("train", "train"),
    ("valid", "train"),
    ("valid", "valid"),
    ("train valid", "valid"),
]:
    slip(
        "the wrong rows",
        "Train on the training rows, and compare the rates on the validation rows.",
        wines=partial(_other_rows, fitted=fitted, scored=scored),
    )
for count in (STEPS - 1, STEPS + 1):
    slip("one step too few or too many", "The path has one more row than steps.", steps=count)

write_up(1, figure=True, numbers=["slope", "intercept", "line_mse"])
write_up(2, figure=True, numbers=["final_mse"])
write_up(3, figure=True, numbers=["limit", "largest_stable_rate"])
