"""Sheet 3: gradient descent."""

import numpy as np
from numpy.random import Generator

from helpers.numerics import model, scaling
from helpers.numerics.inputs import Floats
from regression_course.tasks import Inputs, Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import (
    broadcasting,
    flipped_sign,
    missing_1_over_m,
    star_for_at,
    times,
    wrong_steps,
)
from regression_course.tasks.random_data import (
    between,
    descent_problem,
    design_and_target,
    features,
    numbers,
)


@task(
    make_inputs=lambda generator, rows: (features(generator, rows),),
    section=(3, "Many parameters: the gradient"),
    hints=[
        "The result has as many rows as X, and one more column.",
        Worked("Each row gets a 1 in front, so (5, 6) becomes (1, 5, 6).", [[5, 6], [7, 8]]),
        "Make a 1 for each row of X. Join them to X, side by side and ones first: look up "
        "np.column_stack.",
    ],
    ready_made=["add_ones", "add_constant", "add_dummy_feature"],
    mistakes=[
        Mistake(
            "the ones placed last",
            "θ₀ is the intercept, so its column comes first.",
            from_result=lambda right: np.roll(right, -1, axis=1),
        ),
        Mistake(
            "a row of ones",
            "Every row needs its own x₀ = 1, which makes a column.",
            lambda X: add_ones(X.T).T,
        ),
    ],
)
def add_ones(X: Floats) -> Floats:
    return model.add_ones(X)


def _scaled(tables: Inputs, sources: Inputs, ddof: int = 0, axis: int | None = 0) -> Inputs:
    """Each table, standardised with the statistics of its source."""
    return tuple(
        (table - source.mean(axis)) / source.std(axis, ddof=ddof)
        for table, source in zip(tables, sources, strict=True)
    )


def _scaling_mistakes(ddof: int) -> list[Mistake]:
    return [
        Mistake(
            "missing brackets",
            "Your tables are X − mean/std. They should be (X − mean)/std.",
            lambda train, test: tuple(
                X - train.mean(0) / train.std(0, ddof=ddof) for X in (train, test)
            ),
        ),
        Mistake(
            "test data scaled with its own statistics",
            "The model was trained with the mean and standard deviation of the training rows. "
            "Use those same numbers for the test rows.",
            lambda train, test: _scaled((train, test), (train, test), ddof),
        ),
        Mistake(
            "statistics taken from all the rows",
            "Then the test rows affect the model. Calculate the mean and standard deviation "
            "from the training rows only.",
            lambda train, test: _scaled((train, test), (np.vstack([train, test]),) * 2, ddof),
        ),
        Mistake(
            "one mean for the whole table",
            "Each column needs its own mean and standard deviation. NumPy gives one for each "
            "column with axis=0.",
            lambda train, test: _scaled((train, test), (train, train), ddof, axis=None),
        ),
        Mistake(
            "swapped arguments",
            "You standardised both tables with the numbers of the test rows. Use the mean and "
            "standard deviation of the training rows.",
            lambda train, test: _scaled((train, test), (test, test), ddof),
        ),
        Mistake(
            "swapped results",
            "Both tables are right. Return them in the order (Z_train, Z_test).",
            lambda train, test: _scaled((test, train), (train, train), ddof),
        ),
        Mistake(
            "variance for standard deviation",
            "The result should have no unit. What unit does a variance have?",
            lambda train, test: tuple(
                (X - train.mean(0)) / train.var(0, ddof=ddof) for X in (train, test)
            ),
        ),
        Mistake(
            "no centring",
            "The standard deviation is right, but each training column should also have mean 0.",
            lambda train, test: tuple(X / train.std(0, ddof=ddof) for X in (train, test)),
        ),
        Mistake(
            "test data left unscaled",
            "The training rows are right, but the test rows came back unchanged. They need the "
            "mean and standard deviation of the original training rows.",
            lambda train, test: (*_scaled((train,), (train,), ddof), test),
        ),
    ]


def _two_tables(generator: Generator, rows: int) -> Inputs:
    """In every other pair, the values are so small that a deviation is below 1."""
    columns, unit = between(generator, 2, 2 + rows // 10), 1 if rows % 2 == 0 else 10
    counts = rows, between(generator, 2, 2 + rows // 3)
    return tuple(np.round(features(generator, count, columns) / unit, 2) for count in counts)


@task(
    make_inputs=_two_tables,
    section=(3, "Standardise"),
    hints=[
        "Calculate the mean and standard deviation of each training column. Use them for both "
        "tables.",
        Worked(
            "The training means are (2, 20), and the standard deviations are (1, 10). The test "
            "row becomes (4 − 2)/1 and (0 − 20)/10.",
            [[1, 10], [3, 30]],
            [[4, 0]],
        ),
        "Take the mean and the standard deviation of the training table, with axis=0. For each "
        "table, subtract that mean and then divide by that standard deviation. Return the pair.",
    ],
    also_right=[lambda train, test: _scaled((train, test), (train, train), ddof=1)],
    ready_made=["standardize", "StandardScaler", "scale", "zscore", "zmap"],
    mistakes=_scaling_mistakes(ddof=0) + _scaling_mistakes(ddof=1),
)
def standardize(X_train: Floats, X_test: Floats) -> tuple[Floats, Floats]:
    return scaling.standardize(X_train, X_test)


def _gradient_problem(generator: Generator, rows: int) -> Inputs:
    A, y = design_and_target(generator, rows)
    return A, y, numbers(generator, A.shape[1])


@task(
    make_inputs=_gradient_problem,
    section=(3, "Many parameters: the gradient"),
    hints=[
        "Entry j is the average, over the rows, of the error times feature j.",
        Worked(
            "The predictions are (1, 3), so the errors are (−1, 2). The first column gives "
            "(−1 + 2)/2, and the second (−1 + 6)/2.",
            [[1, 1], [1, 3]],
            [2, 1],
            [0, 1],
        ),
        "Find the predictions with a matrix product, and subtract y. Multiply the transpose "
        "of A by those errors. Divide by the number of rows.",
    ],
    mistakes=[
        flipped_sign(
            "Your vector points downhill. The gradient points uphill, and its errors are ŷ − y."
        ),
        missing_1_over_m(from_inputs=lambda A, y, theta: len(y) * gradient(A, y, theta)),
        times(2, "a factor of 2", "That is the gradient of the MSE. J is half of the MSE."),
        times(0.5, "a factor of ½", "The ½ in J cancels the 2 from the derivative of the square."),
        Mistake(
            "dividing by the number of columns",
            "Divide by the number of rows of A, and not by its number of columns.",
            lambda A, y, theta: len(y) / len(theta) * gradient(A, y, theta),
        ),
        Mistake(
            "no intercept",
            "θ₀ needs its entry in the gradient too.",
            from_result=lambda right: right[1:],
        ),
        Mistake(
            "no intercept",
            "The predictions must include θ₀.",
            with_inputs=lambda A, y, theta: (A, y, np.append(0, theta[1:])),
        ),
        broadcasting(lambda A, y, theta: np.mean(A.T @ (A @ theta - y[:, None]), axis=1)),
        broadcasting(lambda A, y, theta: np.mean(A.T @ ((A @ theta)[:, None] - y), axis=1)),
        broadcasting(lambda A, y, theta: A.T @ (A @ theta - y[:, None]) / len(y)),
        broadcasting(lambda A, y, theta: A.T @ ((A @ theta)[:, None] - y) / len(y)),
        star_for_at(lambda A, y, theta: A.T * (A @ theta - y) / len(y)),
        Mistake(
            "one number for the whole gradient",
            "Each entry of θ has its own partial derivative. Sum over the rows, but not over "
            "the columns.",
            from_result=np.sum,
        ),
        Mistake(
            "one number for the whole gradient",
            "Your number is the mean of the entries of Aᵀ(Aθ − y). The gradient keeps all of "
            "those entries, each divided by m.",
            lambda A, y, theta: np.mean(A.T @ (A @ theta - y)),
        ),
        Mistake(
            "the errors not weighted by the features",
            "That is only the derivative with respect to θ₀. For θⱼ, each error is multiplied "
            "by feature j.",
            lambda A, y, theta: np.mean(A @ theta - y),
        ),
    ],
)
def gradient(A: Floats, y: Floats, theta: Floats) -> Floats:
    return np.average(A * (A @ theta - y)[:, None], axis=0)


def _loop(A: Floats, y: Floats, rate: float, steps: int, start: float = 0.0) -> Floats:
    theta = np.full(A.shape[1], start)
    for _ in range(steps):
        theta -= rate * gradient(A, y, theta)
    return theta


def _one_at_a_time(A: Floats, y: Floats, rate: float, steps: int) -> Floats:
    theta = np.zeros(A.shape[1])
    for j in list(range(len(theta))) * steps:
        theta[j] -= rate * gradient(A, y, theta)[j]
    return theta


def _with_column_theta(A: Floats, y: Floats, rate: float, steps: int) -> Floats:
    theta: Floats = np.zeros((A.shape[1], 1))
    for _ in range(steps):
        theta = theta - rate * A.T @ (A @ theta - y) / len(y)
    return theta


@task(
    make_inputs=descent_problem,
    section=(3, "The algorithm"),
    hints=[
        "Start from zeros. In each step, find the whole gradient first and then move θ in the "
        "opposite direction.",
        Worked(
            "At (0, 0) the gradient is (−2, −2), so θ moves to (1, 1). There it is (−1, −1), "
            "so the next step adds 0.5 to each entry.",
            [[1, -1], [1, 1]],
            [0, 4],
            0.5,
            2,
        ),
        "Make a zero for each column of A. Inside a loop, find the gradient at the current θ, "
        "and subtract the learning rate times that gradient from θ. Return after the loop.",
    ],
    ready_made=[
        "gradient_descent",
        "sweep",
        "stochastic_descent",
        "GradientDescentRegressor",
        "SGDRegressor",
    ],
    mistakes=[
        Mistake(
            "the whole path returned",
            "Unlike the lesson's function, this one returns only the last θ.",
            lambda A, y, rate, steps: [_loop(A, y, rate, k) for k in range(steps + 1)],
        ),
        *wrong_steps(),
        Mistake(
            "a factor of 2",
            "Your steps follow the gradient of the MSE. J is half of the MSE.",
            with_inputs=lambda A, y, rate, steps: (A, y, 2 * rate, steps),
        ),
        Mistake(
            "a factor of ½",
            "The ½ in J cancels the 2 from the derivative of the square.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate / 2, steps),
        ),
        Mistake(
            "m − 1 for m",
            "The gradient is a mean over all the rows, so divide by m.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate * len(y) / (len(y) - 1), steps),
        ),
        broadcasting(_with_column_theta),
        Mistake(
            "one step too many",
            "Your result is θ after steps + 1 steps.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate, steps + 1),
        ),
        Mistake(
            "one step too few",
            "Your result is θ after steps − 1 steps.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate, steps - 1),
        ),
        Mistake(
            "only one step taken",
            "Your result is what one step gives, however many steps are asked for. Each step must"
            " start from the θ that the step before it reached.",
            with_inputs=lambda A, y, rate, steps: (A, y, rate, 1),
        ),
        Mistake(
            "the gradient computed only once",
            "Your result is what the first step gives if it is repeated unchanged. The gradient "
            "changes as θ moves, so each step needs the gradient at the current θ.",
            lambda A, y, rate, steps: steps * _loop(A, y, rate, 1),
        ),
        Mistake(
            "weights updated one at a time",
            "Your result is what you get if each weight moves before the next one's derivative is"
            " found. All of the weights must move together.",
            _one_at_a_time,
        ),
        Mistake(
            "a start other than zero",
            "Your result is what a start at all ones gives. Every entry of θ must start at zero.",
            lambda A, y, rate, steps: _loop(A, y, rate, steps, start=1.0),
        ),
        Mistake(
            "no intercept",
            "Keep A's column of ones: θ has one entry for every column.",
            lambda A, y, rate, steps: _loop(A[:, 1:], y, rate, steps),
        ),
        Mistake(
            "no intercept",
            "θ₀ never moves. It takes a step like every other entry.",
            lambda A, y, rate, steps: np.append(0, _loop(A[:, 1:], y, rate, steps)),
        ),
        Mistake(
            "a second column of ones",
            "A has its column of ones already.",
            lambda A, y, rate, steps: _loop(add_ones(A), y, rate, steps),
        ),
    ],
)
def descend(A: Floats, y: Floats, learning_rate: float, steps: int) -> Floats:
    return _loop(A, y, learning_rate, steps)


def _standardised_model(generator: Generator, rows: int) -> Inputs:
    n = between(generator, 1, 1 + rows // 5)
    deviations = np.round(np.abs(numbers(generator, n)) + 0.2, 1)
    return numbers(generator, n + 1), numbers(generator, n), deviations


@task(
    make_inputs=_standardised_model,
    section=(3, "Standardise"),
    hints=[
        "Put z = (x − mean)/std into the model, and expand the brackets. The terms with no x "
        "form the new intercept.",
        Worked(
            "The model is 5 + 6(x − 10)/2. Expanding the bracket gives 5 − 30 + 3x.",
            [5, 6],
            [10],
            [2],
        ),
        "Divide each weight by its feature's standard deviation. From the old intercept, "
        "subtract each new weight times its mean. Join them, with the intercept first.",
    ],
    mistakes=[
        Mistake(
            "a pair instead of one vector",
            "The numbers are right. Join them, with np.append for example.",
            from_result=lambda right: (right[0], right[1:]),
        ),
        Mistake(
            "the intercept left as it was",
            "The weights are right. Subtracting the means also moved the intercept.",
            lambda theta, mean, std: np.append(theta[0], theta[1:] / std),
        ),
        Mistake(
            "a flipped sign in the intercept",
            "The weights are right. At x = mean, your model should predict the old θ₀.",
            with_inputs=lambda theta, mean, std: (theta, -mean, std),
        ),
        Mistake(
            "multiplying by the deviation",
            "Suppose that a standard deviation is 40 units. Is the effect of one unit larger "
            "or smaller than the effect of one standard deviation?",
            with_inputs=lambda theta, mean, std: (theta, mean, 1 / std),
        ),
        Mistake(
            "the old weights in the intercept",
            "The weights are right. The means are in original units, so should you multiply "
            "them by the old weights or by the new ones?",
            lambda theta, mean, std: original_units(theta, mean * std, std),
        ),
    ],
)
def original_units(theta: Floats, mean: Floats, std: Floats) -> Floats:
    at_zero = theta @ np.append(1, -mean / std)
    return np.append(at_zero, theta[1:] / std)


question(
    "read_a_loss_curve",
    section=(3, "Too small a rate"),
    right="c",
    because="The MSE is falling, but it is still far above the floor. Standardise, raise the "
    "rate, or take more steps.",
    wrong={
        "a": ("slow taken for finished", "Compare its last value with the floor."),
        "b": ("slow taken for diverging", "Too large a rate makes the MSE rise."),
        "d": (
            "a false minimum in a convex loss",
            "This loss is convex. Can it have a minimum above the floor?",
        ),
    },
)

question(
    "which_way_to_step",
    section=(3, "The algorithm"),
    right="a",
    because="The step is −α times the gradient.",
    wrong={
        "b": ("stepping with the gradient", "The gradient points uphill."),
        "c": ("one parameter at a time", "All the parameters move together."),
        "d": (
            "the rate taken for the step's length",
            "The rate multiplies the gradient, so a larger derivative gives a longer step.",
        ),
    },
)

question(
    "scaling_new_rows",
    section=(3, "Standardise"),
    right="b",
    because="The weights were trained with the mean and standard deviation of the training "
    "rows, so new rows need the same numbers.",
    wrong={
        "a": (
            "new rows scaled by their own statistics",
            "Then a wine's prediction would depend on the other nine.",
        ),
        "c": (
            "scaling taken for a part of training only",
            "Each weight is the effect of one standard deviation, and not of one original unit "
            "such as g/L.",
        ),
        "d": (
            "new rows allowed to change the scaling",
            "The weights were fitted to the old mean and standard deviation.",
        ),
    },
)
