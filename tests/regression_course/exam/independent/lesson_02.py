import re

import numpy as np

from tests.regression_course.exam.independent.tools import only


def intercept_from_the_means(v):
    assert v.slope > 0 and round(v.slope * v.x_mean, 9) % 1
    return np.polyfit([v.x_mean - 1, v.x_mean + 1], [v.y_mean - v.slope, v.y_mean + v.slope], 1)[1]


def slope_through_four_points(v):
    assert all(np.mean(each) % 1 == 0 and np.mean(each) not in each for each in (v.x, v.y))
    return np.polyfit(v.x, v.y, 1)[0]


def match_a_correlation(v):
    distances = np.array([abs(np.corrcoef(x, y)[0, 1] - v.wanted) for x, y in v.plot.panels])
    assert sum(distances > 0.25) == 3
    return only(distances < 0.0051)


def the_dependent_column(v):
    return only(
        np.linalg.matrix_rank([[1] * 4, v.x, c]) == 2
        for c in (v.dependent, v.squares, v.nearly, v.shuffled)
    )


def the_missing_residual(v):
    assert sum(np.sign(v.residuals)) == 0
    A = np.c_[np.ones(5), range(5)]
    return -np.dot(v.residuals, A[:4, 0]) / A[4, 0]


def solve_the_normal_equations(v):
    assert v.b % v.m and min(v.m, v.b, v.d, v.u, v.v) > 0
    return np.linalg.solve([[v.m, v.b], [v.b, v.d]], [v.u, v.v])[1]


def improve_a_line(v):
    """Make points with these sums around the line ŷ = 0, and fit them."""
    x = np.arange(v.m) - (v.m - 1) / 2
    y = np.linalg.pinv([np.ones(v.m), x]) @ [v.total, v.products]
    slope, intercept = ("increase" if each > 0 else "decrease" for each in np.polyfit(x, y, 1))
    return v.options.index(f"{intercept.title()} the intercept, and {slope} the slope.")


def correlation_from_three_sums(v):
    factor = np.linalg.cholesky([[v.xx, v.xy], [v.xy, v.yy]])
    return np.corrcoef(np.c_[factor, -factor])[0, 1]


def intercept_after_a_shift(v):
    x = np.array([5, 18, 30])
    return np.polyfit(x - v.shift, np.polyval([v.slope, v.intercept], x), 1)[1]


def shape_of_a_product(v):
    A = np.c_[np.ones(v.m), np.zeros((v.m, v.n))]
    product = {"Aθ": A @ A[0], "Aᵀy": A.T @ A[:, 0], "AᵀA": A.T @ A}[v.product]
    shapes = [tuple(map(int, re.findall(r"\d+", each.format(**vars(v))))) for each in v.options]
    return shapes.index(product.shape)


def judge_a_correlation_near_zero(v):
    ((x, y),) = v.plot.panels
    assert abs(np.corrcoef(x, y)[0, 1] - v.found) < 0.0051 and abs(v.found) < 0.1
    curve_r2 = 1 - np.var(y - np.polyval(np.polyfit(x, y, 2), x)) / np.var(y)
    assert curve_r2 > 0.9 or curve_r2 < 0.02
    return [v.found, "the colleague is wrong" if curve_r2 > 0.9 else "supports the colleague"]


def compare_two_programs(v):
    """Score both programs on journeys for which the better one has its stated MSE."""
    inside = 8 + 20**0.5 * np.array([-1, -1, 1, 1])
    outside = np.array([5, 15, 5, 15])
    A = np.c_[np.ones(4), inside, outside, inside + outside]
    better = min(v.a, v.b, key=lambda fit: fit[4])
    y = A @ better[:4] + better[4] ** 0.5 * np.array([1, -1, -1, 1])
    mses = [np.mean((y - A @ fit[:4]) ** 2) for fit in (v.a, v.b)]
    assert np.allclose(mses, [v.a[4], v.b[4]]) and v.a[3] != v.b[3]
    if np.isclose(*mses):
        return ["does not show that either has failed"]
    return [f"Program {'AB'[np.argmax(mses)]} has failed"]


def slopes_in_mixed_groups(v):
    centre, suburb, both = v.slopes
    between = (v.prices[0] - v.prices[1]) / (v.ages[0] - v.ages[1])
    assert v.ages[0] > v.ages[1] and centre * suburb > 0
    assert 1.3 * max(abs(centre), abs(suburb)) < both < between
    return [*v.slopes, "supports the claim" if centre > 0 else "contradicts the claim"]
