"""Lesson 2: least squares by hand."""

from random import Random

import numpy as np

from regression_course.tasks import Inputs, Mistake, drill


def _four_points(random: Random) -> Inputs | None:
    shift = random.randint(4, 7)
    x = [shift + step for step in random.choice([(-3, -1, 1, 3), (-2, -1, 1, 2), (-3, 0, 1, 2)])]
    y = [random.randint(1, 12) for _row in x]
    return (x, y) if sum(y) % 4 == 0 else None


@drill(
    draw=_four_points,
    ask="Four points have x = {x} and y = {y}. What is the slope θ₁ of the least-squares line?",
    working="The means are {x_mean} and {y_mean}. After subtracting the means, x is {dx}, and "
    "y is {dy}.\n\nThe products add up to {products}, and the squares of the centred x "
    "to {squares}. So θ₁ = {products} / {squares} = {answer}.",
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
    minutes=6,
    points=2,
)
def slope_through_four_points(x: list[int], y: list[int]) -> float:
    x_mean, y_mean = np.mean(x), np.mean(y)
    dx, dy = np.subtract(x, x_mean), np.subtract(y, y_mean)
    products, squares = float(dx @ dy), float(dx @ dx)
    return products / squares


@drill(
    draw=lambda r: (
        r.choice([-3, -1.5, -0.5, 0.4, 1.5, 2, 2.5]),
        r.randint(2, 12),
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
    minutes=2,
)
def intercept_from_the_means(slope: float, x_mean: int, y_mean: int) -> float:
    return float(y_mean - slope * x_mean)


@drill(
    draw=lambda r: ([r.choice([-3.5, -2, -1.5, -1, 0.5, 1, 2.5, 3]) for _row in range(4)],),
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
    minutes=2,
)
def the_missing_residual(residuals: list[float]) -> float:
    total = sum(residuals)
    return float(-total)


def _normal_equations(random: Random) -> Inputs:
    x = [random.randint(0, 4) for _row in range(random.randint(3, 5))] + [random.randint(1, 2), 0]
    m, b, d = len(x), sum(x), sum(value**2 for value in x)
    intercept, slope = random.randint(-4, 6), random.choice([-3, -2, -1, 1, 2, 3, 4])
    return m, b, d, m * intercept + b * slope, b * intercept + d * slope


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
    minutes=5,
    points=2,
)
def solve_the_normal_equations(m: int, b: int, d: int, u: int, v: int) -> float:
    left, right = m * d - b * b, m * v - b * u
    return right / left


def _columns(random: Random) -> Inputs:
    x = sorted(random.sample(range(1, 9), 4))
    (a, shift), (b, other) = random.sample(range(1, 12), 2), random.sample(range(2, 6), 2)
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
    ask="A model has an intercept and one feature, whose four values are {x}. We add a "
    "second feature. With which of these would many different weights fit equally "
    "well?",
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
