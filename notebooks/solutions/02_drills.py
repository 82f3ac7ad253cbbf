"""Lesson 2: least squares by hand."""

from random import Random
from statistics import correlation

import numpy as np

from regression_course.tasks import Inputs, Mistake, Plot, drill

ACROSS = range(1, 21)  # the x of the points in a plot


@drill(
    draw=lambda r: (
        r.choice([0.4, 0.6, 0.8, 1.2, 1.4, 1.6]),
        r.choice([3, 4, 6, 7, 8, 9]),
        r.randint(3, 30),
    ),
    ask="A least-squares line has the slope {slope}. The mean of x is {x_mean}, and the mean of y "
    "is {y_mean}. What is the intercept?",
    working="The line passes through the point of means, so θ₀ = {y_mean} − {slope} × {x_mean} = "
    "{answer}.",
    mistakes=[
        Mistake(
            "a plus for a minus",
            "At the mean of x, the line must give the mean of y.",
            lambda slope, x_mean, y_mean: y_mean + slope * x_mean,
        ),
        Mistake(
            "the mean of y",
            "The intercept equals the mean of y only if the slope or the mean of x is 0.",
            lambda y_mean: y_mean,
        ),
        Mistake(
            "x and y swapped",
            "At the mean of x, the line must give the mean of y.",
            lambda slope, x_mean, y_mean: x_mean - slope * y_mean,
        ),
    ],
    decimals=1,
    minutes=2,
)
def intercept_from_the_means(slope: float, x_mean: int, y_mean: int) -> float:
    return float(y_mean - slope * x_mean)


def _four_points(random: Random) -> Inputs | None:
    shift = random.randint(4, 7)
    dx = random.choice([(-3, -1, 1, 3), (-2, -1, 1, 2)])
    y = random.sample(range(1, 13), 4)
    is_usable = sum(y) % 4 == 0 and sum(y) // 4 not in y and np.dot(dx, y) != 0
    return ([shift + step for step in dx], y) if is_usable else None


@drill(
    draw=_four_points,
    ask="What is the slope θ₁ of the least-squares line for these four points?\n\n"
    "| Point | 1 | 2 | 3 | 4 |\n|---|---|---|---|---|\n"
    "| x | {x[0]} | {x[1]} | {x[2]} | {x[3]} |\n| y | {y[0]} | {y[1]} | {y[2]} | {y[3]} |",
    working="The mean of x is {x_mean}, so its centred values are {dx}. The mean of y is {y_mean}, "
    "so its centred values are {dy}.\n\nThe products add up to {products}, and the squares of the "
    "centred x to {squares}. So θ₁ = {products} / {squares} = {answer}.",
    mistakes=[
        Mistake(
            "no centring", "Subtract the means first.", lambda x, y: np.dot(x, y) / np.dot(x, x)
        ),
        Mistake(
            "x and y swapped",
            "The denominator is the sum of the squares of the centred x, not of the centred y.",
            lambda products, dy: products / (dy @ dy),
        ),
        Mistake(
            "only the end points",
            "Use all four points, and not only the first and the last.",
            lambda x, y: (y[3] - y[0]) / (x[3] - x[0]),
        ),
    ],
    rubric=[
        "1 point: finds the numerator, {products}, or that of another valid formula, such as the "
        "covariance.",
        "1 point: divides it by {squares}, or by that formula's denominator, even if the "
        "numerator was wrong. The right numerator gives {answer}.",
    ],
    decimals=2,
    minutes=6,
)
def slope_through_four_points(x: list[int], y: list[int]) -> float:
    x_mean, y_mean = np.mean(x), np.mean(y)
    dx, dy = np.subtract(x, x_mean), np.subtract(y, y_mean)
    products, squares = float(dx @ dy), float(dx @ dx)
    return products / squares


def _cloud(random: Random, slope: int, noise: int, least: float, most: float) -> list[int]:
    """Return the y of some points, for which the size of the correlation is in a given range."""
    while True:
        y = [50 + slope * (x - 10) + random.randint(-noise, noise) for x in ACROSS]
        if least < correlation(ACROSS, y) * np.sign(slope) < most:
            return y


def _four_clouds(random: Random) -> Inputs:
    kinds = [(slope, *spread) for slope in (-2, 2) for spread in [(5, 0.94, 0.99), (28, 0.5, 0.65)]]
    clouds = [_cloud(random, *kind) for kind in random.sample(kinds, 4)]
    found = [round(correlation(ACROSS, y), 2) for y in clouds]
    return clouds, found, random.choice(found)


@drill(
    draw=_four_clouds,
    ask="In which plot is the correlation of x and y equal to {wanted}?",
    figure=lambda clouds: Plot("x", "y", [(ACROSS, y) for y in clouds], dots=True),
    options=["Plot 1", "Plot 2", "Plot 3", "Plot 4"],
    shuffle=False,
    working="The correlation is positive if the points rise, and negative if they fall. The "
    "closer they are to a straight line, the closer it is to 1 or −1. In order, the four plots "
    "have the correlations {found}.",
    mistakes=[
        Mistake(
            "the sign overlooked",
            "The correlation has the same sign as the slope.",
            lambda found, wanted: np.argmin(np.abs(np.add(found, wanted))),
        )
    ],
    hint="The sign says whether the points rise or fall. The size says how close they are to a "
    "straight line.",
    minutes=2,
)
def match_a_correlation(clouds: list[list[int]], found: list[float], wanted: float) -> int:
    return found.index(wanted)


def _columns(random: Random) -> Inputs:
    x = sorted(random.sample(range(1, 9), 4))
    (a, shift), (b, other) = random.sample(range(2, 12), 2), random.sample(range(2, 6), 2)
    nearly = [shift + other * value + (row == 2) for row, value in enumerate(x)]
    return (
        x,
        a,
        b,
        [a + b * value for value in x],
        [shift + value**2 for value in x],
        nearly,
        [x[1], x[0], x[3], x[2]],
    )


@drill(
    draw=_columns,
    ask="A model has an intercept and one feature, whose values in the four rows are {x}. Each "
    "option gives a second feature for the same rows. With which one would least squares have "
    "more than one solution?",
    options=[
        "{dependent}",
        (
            "{squares}",
            "a curve taken for a repeat",
            "This column is made from the squares of the first feature. It is not a constant "
            "plus a multiple of the first feature.",
        ),
        ("{nearly}", "nearly taken for exactly", "Check all four rows."),
        (
            "{shuffled}",
            "the order of the rows overlooked",
            "This column has the same values in a different order, so it is a different column.",
        ),
    ],
    working="The column {dependent} is {a} times the column of ones, plus {b} times the first "
    "feature. So the three columns are linearly dependent, and different weights can "
    "give the same predictions.",
)
def the_dependent_column(
    x: list[int],
    a: int,
    b: int,
    dependent: list[int],
    squares: list[int],
    nearly: list[int],
    shuffled: list[int],
) -> int:
    return 0


@drill(
    draw=lambda r: (
        [
            sign * r.choice([0.4, 0.7, 1.2, 1.5, 2.3, 2.6, 3.1])
            for sign in r.sample([-1, -1, 1, 1], 4)
        ],
    ),
    ask="A line with an intercept was fitted to five points by least squares. Four of the "
    "residuals are {residuals}. What is the fifth?",
    working="For the best line, the derivative of the loss with respect to θ₀ is zero. This "
    "means that the residuals add up to zero. The sum of these four is {total}, so "
    "the fifth is {answer}.",
    mistakes=[
        Mistake("the sign reversed", "All five must add up to zero.", lambda total: total),
        Mistake(
            "a mean for a sum",
            "Use the sum of the four residuals, and not their mean.",
            lambda total: -total / 4,
        ),
    ],
    hint="The derivative of the loss with respect to θ₀ is zero. What does that say about "
    "the residuals?",
    decimals=1,
    minutes=2,
)
def the_missing_residual(residuals: list[float]) -> float:
    total = sum(residuals)
    return float(-total)


def _normal_equations(random: Random) -> Inputs | None:
    x = [random.randint(0, 4) for _row in range(random.randint(3, 5))]
    m, b, d = len(x), sum(x), sum(value**2 for value in x)
    intercept, slope = random.choice([-4, -3, -2, -1, 1, 2, 3, 4, 5, 6]), random.randint(2, 5)
    u, v = m * intercept + b * slope, b * intercept + d * slope
    # If m divided b, one multiplication would be enough to remove θ₀.
    is_usable = m < b < 12 and b % m and m * d > b * b and u > 0 and 0 < v < 100
    return (m, b, d, u, v) if is_usable else None


@drill(
    draw=_normal_equations,
    ask="For a line with an intercept,\n\n"
    "$$A^\\top A = \\begin{pmatrix} {{m}} & {{b}} \\\\ {{b}} & {{d}} \\end{pmatrix}, \\quad "
    "A^\\top y "
    "= \\begin{pmatrix} {{u}} \\\\ {{v}} \\end{pmatrix}.$$\n\n"
    "What is the slope θ₁?",
    working="The equations are {m}θ₀ + {b}θ₁ = {u} and {b}θ₀ + {d}θ₁ = {v}. Multiply the "
    "second equation by {m}, and subtract {b} times the first equation: {left}θ₁ = "
    "{right}. So θ₁ = {answer}.",
    mistakes=[
        Mistake(
            "the intercept",
            "θ₀ comes first, and the slope second.",
            lambda u, b, answer, m: (u - b * answer) / m,
        ),
        Mistake(
            "only the diagonal",
            "Each equation contains both unknowns, so you need both equations.",
            lambda v, d: v / d,
        ),
    ],
    rubric=[
        "1 point: writes the equations {m}θ₀ + {b}θ₁ = {u} and {b}θ₀ + {d}θ₁ = {v}, or the same "
        "with matrices.",
        "1 point: solves both equations together for θ₁, even if a number in them was copied "
        "wrongly. The right equations give {answer}.",
    ],
    minutes=5,
)
def solve_the_normal_equations(m: int, b: int, d: int, u: int, v: int) -> int:
    left, right = m * d - b * b, m * v - b * u
    return right // left


@drill(
    draw=lambda r: (
        r.randint(8, 30),
        r.choice([-1, 1]) * r.randint(3, 19),
        r.choice([-1, 1]) * r.randint(20, 60),
    ),
    ask="Someone draws a line by eye through {m} points, whose x has the mean zero. The "
    "residuals of this line add up to {total}, and the products residual × x add up to "
    "{products}. How must the line change to become the least-squares line?",
    options=[
        "Increase the intercept, and increase the slope.",
        "Increase the intercept, and decrease the slope.",
        "Decrease the intercept, and increase the slope.",
        "Decrease the intercept, and decrease the slope.",
    ],
    shuffle=False,
    working="For the least-squares line, both sums are zero. A positive sum of residuals means "
    "that the line is too low, and a negative sum that it is too high. Here that sum is {total}. "
    "A positive sum of residual × x means that the slope is too small, and a negative sum that "
    "it is too large. Here that sum is {products}.",
    mistakes=[
        Mistake(
            "the sign reversed",
            "A residual is actual minus predicted.",
            with_inputs=lambda m, total, products: (m, -total, -products),
        )
    ],
    hint="A point above the line has a positive residual. On the right x is positive, and on "
    "the left it is negative.",
)
def improve_a_line(m: int, total: int, products: int) -> int:
    return 2 * (total < 0) + (products < 0)


def _three_sums(random: Random) -> Inputs | None:
    xx, yy = random.sample(range(11, 60), 2)
    xy = random.choice([-1, 1]) * random.randint(8, 40)
    return (xx, yy, xy) if 0.1 < xy**2 / (xx * yy) < 0.9 and (xx * yy) ** 0.5 % 1 else None


@drill(
    draw=_three_sums,
    ask="In a table, x and y both have the mean zero. The sums over its rows are Σx² = {xx}, "
    "Σy² = {yy} and Σxy = {xy}. What is the correlation of x and y?",
    working="The values are already centred, so the correlation is {xy} / √({xx} × {yy}) = "
    "{answer}.",
    mistakes=[
        Mistake(
            "the slope",
            "Your number is the slope. The correlation also depends on how much y varies.",
            lambda xy, xx: xy / xx,
        ),
        Mistake(
            "no square root",
            "Divide by the square root of the product of the two sums of squares.",
            lambda xx, yy, xy: xy / (xx * yy),
        ),
        Mistake(
            "R² for the correlation",
            "Your number is the square of the correlation.",
            from_result=lambda found: found**2,
        ),
    ],
    decimals=2,
)
def correlation_from_three_sums(xx: int, yy: int, xy: int) -> float:
    return float(xy / (xx * yy) ** 0.5)


@drill(
    draw=lambda r: (r.randint(41, 95), r.choice([3, 4, 6, 7, 8, 9]), r.randint(14, 26)),
    ask="A least-squares line predicts a café's daily sales of cold drinks from the temperature "
    "in °C. Its intercept is {intercept}, and its slope is {slope}. You subtract {shift} from "
    "every temperature, and fit the line again. What is the new intercept?",
    working="The slope and the predictions stay the same. The new feature is zero at {shift} °C, "
    "so the new intercept is the old prediction there: {intercept} + {slope} × {shift} = {answer}.",
    mistakes=[
        Mistake(
            "the shift reversed",
            "At which temperature is the new feature zero?",
            lambda intercept, slope, shift: intercept - slope * shift,
        ),
        Mistake(
            "the old intercept",
            "The intercept is the prediction where the feature is zero, and that is now at "
            "another temperature.",
            lambda intercept: intercept,
        ),
        Mistake(
            "the slope left out",
            "Each degree changes the prediction by the slope.",
            lambda intercept, shift: intercept + shift,
        ),
    ],
)
def intercept_after_a_shift(intercept: int, slope: int, shift: int) -> int:
    return intercept + slope * shift


def _a_product(random: Random) -> Inputs:
    m, n = 10 * random.randint(3, 20), random.randint(3, 9)
    return m, n, n + 1, random.choice(["Aθ", "Aᵀy", "AᵀA"])


@drill(
    draw=_a_product,
    ask="A model with an intercept and {n} features is fitted to {m} rows. As in the normal "
    "equations, A is the matrix of its data, y holds the targets, and θ holds the parameters. "
    "What is {product}?",
    options=[
        "A vector with {m} entries.",
        "A vector with {columns} entries.",
        "A matrix with {columns} rows and {columns} columns.",
    ],
    working="A has {m} rows and {columns} columns, including the column of ones. Aθ has one "
    "entry for each row of A. Aᵀy has one entry for each column of A. AᵀA has one entry for each "
    "pair of columns, so it is a square matrix.",
    hint="A product has as many rows as its first factor, and as many columns as its second. A "
    "vector is one column.",
    minutes=2,
)
def shape_of_a_product(m: int, n: int, columns: int, product: str) -> int:
    return ["Aθ", "Aᵀy", "AᵀA"].index(product)
