"""The lab report's two functions. regression_course/lab_marking/ marks the rest of it."""

import numpy as np

from helpers.numerics.inputs import Floats
from regression_course.tasks import Mistake, task
from regression_course.tasks.common_mistakes import swapped_results
from regression_course.tasks.random_data import descent_problem, two_vectors


@task(
    points=3,
    make_inputs=two_vectors,
    hint="Centre both vectors first. The line passes through the point of means.",
    ready_made=["polyfit", "least_squares", "LinearRegression", "linregress", "lstsq", "OLS"],
    mistakes=[
        swapped_results("Return the two values in the order (slope, intercept)."),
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
    ],
)
def least_squares_line(x: Floats, y: Floats) -> tuple[float, float]:
    slope, intercept = np.polyfit(x, y, 1)
    return float(slope), float(intercept)


def _rate_times(factor: float) -> Mistake:
    return Mistake(
        "a gradient of the wrong size" if factor > 0 else "stepping uphill",
        "The gradient is Aᵀ(Aθ − y)/m, with no 2, and the step goes against it.",
        with_inputs=lambda A, y, rate, steps: (A, y, factor * rate, steps),
    )


@task(
    points=3,
    make_inputs=descent_problem,
    hint="Row 0 is all zeros, and each later row is the one before, minus α times the gradient.",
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
            "the start left out", "Row 0 is θ = 0, before any step.", from_result=lambda p: p[1:]
        ),
        Mistake(
            "one step too few", "There is one more row than steps.", from_result=lambda p: p[:-1]
        ),
        Mistake("only the last θ", "Return every θ, one in each row.", from_result=lambda p: p[-1]),
        Mistake(
            "the same θ in every row",
            "theta -= ... changes the array that the list already holds. Use theta = theta - ...",
            from_result=lambda path: np.tile(path[-1], (len(path), 1)),
        ),
    ],
)
def descent_path(A: Floats, y: Floats, learning_rate: float, steps: int) -> Floats:
    path = np.zeros((steps + 1, A.shape[1]))
    for step in range(steps):
        path[step + 1] = path[step] + learning_rate * (y - A @ path[step]) @ A / len(y)
    return path
