"""Sheet 2: least squares in closed form."""

import numpy as np
from numpy.random import Generator

from helpers.numerics import closed_form, metrics
from helpers.numerics.inputs import Floats
from regression_course.tasks import Mistake, Worked, question, task
from regression_course.tasks.common_mistakes import flipped_sign, star_for_at, swapped_results
from regression_course.tasks.random_data import design_and_target, numbers, two_vectors

FITTERS = ["least_squares", "LinearRegression", "polyfit", "linregress", "lstsq", "OLS", "WLS"]


@task(
    make_inputs=lambda generator, rows: (
        *two_vectors(generator, rows),
        *numbers(generator, 2).tolist(),
    ),
    section=(2, "From formula to code"),
    hints=[
        "First find the prediction at each x. The residual is the actual value minus that "
        "prediction.",
        Worked(
            "The predictions are 3 and 5. So the residuals are 4 − 3 and 4 − 5.",
            [1, 2],
            [4, 4],
            2,
            1,
        ),
        "Store the predictions in a variable. Then subtract them from y.",
    ],
    mistakes=[
        flipped_sign("A point above the line has a positive residual."),
        Mistake(
            "no intercept",
            "Each prediction must include the intercept.",
            with_inputs=lambda x, y, slope, intercept: (x, y, slope, 0.0),
        ),
        Mistake(
            "missing brackets",
            "Subtract the whole prediction, including the intercept. Check your brackets.",
            lambda x, y, slope, intercept: y - slope * x + intercept,
        ),
    ],
)
def line_residuals(x: Floats, y: Floats, slope: float, intercept: float) -> Floats:
    return metrics.residuals(y, np.polyval([slope, intercept], x))


def _through_means(x: Floats, y: Floats, slope: float) -> tuple[float, float]:
    return slope, y.mean() - slope * x.mean()


@task(
    make_inputs=two_vectors,
    section=(2, "Set the derivatives to zero"),
    hints=[
        "Centre x and y (subtract their means) to find the slope. Then choose the "
        "intercept so that the line passes through the point of means.",
        Worked(
            "Centred, x is (−1, 0, 1) and y is (−2, −1, 3). The slope is (2 + 0 + 3)/2 = 2.5, "
            "and the intercept is 4 − 2.5 × 2.",
            [1, 2, 3],
            [2, 3, 7],
        ),
        "Centre both arrays. For the slope, divide the sum of their products by the sum "
        "of the squares of the centred x. Calculate the intercept from the slope and the "
        "two means. Return the slope first.",
    ],
    ready_made=[*FITTERS, "Polynomial", "ABCPolyBase"],
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (slope, "
            "intercept)."
        ),
        Mistake(
            "swapped arguments",
            "Your line predicts x from y. It should predict y from x.",
            with_inputs=lambda x, y: (y, x),
        ),
        Mistake(
            "no intercept",
            "Your line passes through (0, 0). It should pass through the point of means.",
            lambda x, y: (fit_through_origin(x, y), 0),
        ),
        Mistake(
            "an intercept of zero",
            "The slope is right. Now shift the line to pass through the point of means.",
            from_result=lambda right: (right[0], 0),
        ),
        Mistake(
            "only the slope returned",
            "The slope is right. Return the intercept with it, as a pair.",
            from_result=lambda right: right[0],
        ),
        Mistake(
            "an intercept for every point",
            "The slope is right. The intercept is one number, so it needs the means of x and y.",
            lambda x, y: (fit_line(x, y)[0], y - fit_line(x, y)[0] * x),
        ),
        Mistake(
            "data not centred",
            "Subtract the mean from x, and the mean from y, before you calculate the sums for "
            "the slope.",
            lambda x, y: _through_means(x, y, fit_through_origin(x, y)),
        ),
        Mistake(
            "a flipped sign in the slope",
            "Your slope has the right size but the wrong sign. Your intercept is wrong only "
            "because it uses that slope.",
            lambda x, y: _through_means(x, y, -fit_line(x, y)[0]),
        ),
        Mistake(
            "a flipped sign in the intercept",
            "The slope is right. Does your line give ȳ at x̄?",
            lambda x, y: (fit_line(x, y)[0], 2 * y.mean() - fit_line(x, y)[1]),
        ),
        Mistake(
            "different divisors in the covariance and the variance",
            "With m rows, your slope is m/(m − 1) times the right one. If you use np.cov and "
            "np.var, note that the first divides by m − 1 and the second by m.",
            lambda x, y: _through_means(x, y, np.cov(x, y)[0, 1] / x.var()),
        ),
    ],
)
def fit_line(x: Floats, y: Floats) -> tuple[float, float]:
    model = closed_form.least_squares(x, y)
    return model.weights[0], model.intercept


@task(
    make_inputs=design_and_target,
    section=(2, "The normal equations"),
    hints=[
        "The normal equations have a matrix on the left side and a vector on the right "
        "side. Calculate both, and give them to np.linalg.solve.",
        Worked(
            "AᵀA has the rows (3, 3) and (3, 5), and Aᵀy is (9, 13). So 3θ₀ + 3θ₁ = 9, and "
            "3θ₀ + 5θ₁ = 13.",
            [[1, 0], [1, 1], [1, 2]],
            [1, 3, 5],
        ),
        "The transpose is .T, and the matrix product is @. The function that solves the "
        "equations takes the matrix first, and the vector second.",
    ],
    ready_made=FITTERS,
    mistakes=[
        flipped_sign("Each entry of θ has the right size and the wrong sign."),
        Mistake(
            "no intercept",
            "Keep A's column of ones: θ has one entry for every column.",
            with_inputs=lambda A, y: (A[:, 1:], y),
        ),
        Mistake(
            "dividing instead of solving",
            "The operator / divides entry by entry. That does not solve the equations, "
            "because each equation contains all the unknowns.",
            lambda A, y: A.T @ y / (A.T @ A),
        ),
        Mistake(
            "y left out",
            "Your result is a matrix that depends only on A. The normal equations also use y.",
            lambda A, y: np.linalg.pinv(A),
        ),
        Mistake(
            "** -1 for the inverse",
            "** -1 replaces each entry with 1 divided by that entry. That is not the inverse "
            "of a matrix. Use np.linalg.solve to solve the equations.",
            lambda A, y: (A.T @ A) ** -1 @ A.T @ y,
        ),
        star_for_at(lambda A, y: np.linalg.pinv(A) * y),
        star_for_at(lambda A, y: np.linalg.inv(A.T @ A) * (A.T @ y)),
    ],
)
def normal_equations(A: Floats, y: Floats) -> Floats:
    return np.linalg.lstsq(A, y)[0]


def _loads_and_stretches(generator: Generator, rows: int) -> tuple[Floats, Floats]:
    """No x is zero, so that a slip which divides by each x still gives numbers to compare."""
    x, y = two_vectors(generator, rows)
    return np.where(x == 0, 7.5, x), y


@task(
    make_inputs=_loads_and_stretches,
    section=(2, "Set the derivatives to zero"),
    hints=[
        "Find the derivative of the sum of squared errors with respect to the slope, and "
        "set it to zero.",
        Worked(
            "The derivative is zero when 1 × (θ − 1) + 2 × (2θ − 7) = 0. That is 5θ = 15.",
            [1, 2],
            [1, 7],
        ),
        "Multiply each error by its x. The sum of these products must be zero. Write it "
        "as two sums, move the slope in front of its sum, and solve for the slope. Do not "
        "centre the values.",
    ],
    ready_made=FITTERS,
    mistakes=[
        Mistake(
            "missing brackets",
            "Python calculates / and @ from left to right, so put brackets around the whole "
            "denominator.",
            lambda x, y: len(x) * (x @ y),
        ),
        Mistake(
            "centred data",
            "Your slope is that of a line with an intercept. For a line through the origin, the "
            "means are not subtracted.",
            lambda x, y: fit_line(x, y)[0],
        ),
        Mistake(
            "a ratio of means",
            "Without an intercept, the best line does not always pass through the point of means.",
            lambda x, y: y.sum() / x.sum(),
        ),
        Mistake(
            "swapped arguments",
            "Your line predicts x from y. It should predict y from x.",
            with_inputs=lambda x, y: (y, x),
        ),
    ],
)
def fit_through_origin(x: Floats, y: Floats) -> float:
    return closed_form.least_squares(x, y, intercept=False).weights[0]


def _plain_means(x: Floats, y: Floats, counts: Floats) -> tuple[float, float]:
    root = np.sqrt(counts)
    return _through_means(x, y, fit_through_origin(root * (x - x.mean()), root * (y - y.mean())))


@task(
    make_inputs=lambda generator, rows: (
        *two_vectors(generator, rows),
        generator.integers(1, 9, rows),
    ),
    section=(2, "Set the derivatives to zero"),
    hints=[
        "Write a small example in full, with each row repeated as often as its count "
        "says. What happens to each sum and each mean?",
        Worked(
            "The full data is x = (0, 1, 1, 2) and y = (0, 3, 3, 2), with means 1 and 2. The "
            "slope is 2/2, and the intercept is 2 − 1 × 1.",
            [0, 1, 2],
            [0, 3, 2],
            [1, 2, 1],
        ),
        "Use the same formulas as for an ordinary line, but multiply each term of each "
        "sum by its count. For the means, divide by the sum of the counts.",
    ],
    ready_made=FITTERS,
    mistakes=[
        swapped_results(
            "Both values are right, but they came back in the wrong order. It is (slope, "
            "intercept)."
        ),
        Mistake(
            "the counts ignored",
            "A row with a count of 3 must have the same effect as three equal rows.",
            lambda x, y, counts: fit_line(x, y),
        ),
        Mistake(
            "unweighted means", "The means x̄ and ȳ change too when rows are repeated.", _plain_means
        ),
        Mistake(
            "squared counts",
            "Each squared residual is multiplied by its count once.",
            with_inputs=lambda x, y, counts: (x, y, counts**2),
        ),
    ],
)
def fit_counted_line(x: Floats, y: Floats, counts: np.ndarray) -> tuple[float, float]:
    return fit_line(np.repeat(x, counts), np.repeat(y, counts))


question(
    "is_it_least_squares",
    section=(2, "From formula to code"),
    right="c",
    because="The residuals are negative on the left and positive on the right, so the sum of "
    "residual × x is not zero. A steeper line is better.",
    wrong={
        "a": (
            "one normal equation taken for both",
            "The residuals add up to zero for every line through the point of means. The best "
            "line must also satisfy a second equation.",
        ),
        "b": (
            "a wrong slope taken for a wrong intercept",
            "If the line were higher, the sum of the residuals would be negative.",
        ),
        "d": (
            "least squares taken for hitting points",
            "The best line does not have to touch any point. Which quantity does least "
            "squares make as small as possible?",
        ),
    },
)

question(
    "change_of_unit",
    section=(2, "Set the derivatives to zero"),
    right="b",
    because="One centimetre is a hundredth of a metre, so it adds a hundredth as much mass. "
    "The prediction for each person stays the same.",
    wrong={
        "a": (
            "the conversion upside down",
            "Does one more centimetre add more mass than one more metre, or less?",
        ),
        "c": (
            "a weight's size taken for importance",
            "Only the unit has changed. Has the prediction for any person changed?",
        ),
        "d": (
            "a slope without a unit",
            "The slope is the mass added by one unit of height, so it changes when that unit "
            "changes.",
        ),
    },
)

question(
    "two_equal_columns",
    section=(2, "When many fits are equally good"),
    right="d",
    because="The columns are linearly dependent. If you change one weight, you can change the "
    "other weight and the intercept so that every prediction stays the same.",
    wrong={
        "a": (
            "no single answer taken for no good answer",
            "The model can predict just as well as a model with only one of the two columns.",
        ),
        "b": (
            "dependence taken for a scale problem",
            "Large and small numbers are both allowed. Can you calculate one of these columns "
            "from the other?",
        ),
        "c": (
            "dependence taken for rounding",
            "The same problem appears on paper, with no rounding.",
        ),
    },
)
