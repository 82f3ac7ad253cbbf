import numpy as np

from tests.regression_course.exam.independent.tools import only


def the_missing_residual(v):
    A = np.c_[np.ones(5), range(5)]
    return -np.dot(v.residuals, A[:4, 0]) / A[4, 0]


def slope_through_four_points(v):
    return np.polyfit(v.x, v.y, 1)[0]


def intercept_from_the_means(v):
    return np.polyfit([v.x_mean - 1, v.x_mean + 1], [v.y_mean - v.slope, v.y_mean + v.slope], 1)[1]


def solve_the_normal_equations(v):
    return np.linalg.solve([[v.m, v.b], [v.b, v.d]], [v.u, v.v])[1]


def the_dependent_column(v):
    return only(
        np.linalg.matrix_rank([[1] * 4, v.x, c]) == 2
        for c in (v.dependent, v.squares, v.nearly, v.shuffled)
    )
