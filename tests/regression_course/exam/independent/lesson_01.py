import math

import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import (
    least_squares,
    only,
)


def residual_of_a_row(v):
    return v.y - np.polyval([v.weight, v.intercept], v.x)


def rmse_of_four_rows(v):
    return math.dist(v.actual, v.predicted) / 2


def r2_from_two_errors(v):
    return h.r2(y := np.array([-1, 1]) * v.spread**0.5, y + v.mse**0.5)


def weight_in_another_unit(v):
    return least_squares(
        [{"m": 1000, "dm": 100, "cm": 10}[v.unit] / {"cm": 10, "mm": 1}[v.smaller]], y=[v.weight]
    )[0]


def judge_a_table_of_scores(v):
    return only(
        [
            v.test < v.test_base,
            v.train < v.train_base and v.test > v.test_base,
            v.train > v.train_base,
        ]
    )
