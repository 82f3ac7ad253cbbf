import math
from fractions import Fraction

import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import (
    only,
)


def ridge_on_one_feature(v):
    x = np.array([-1, 1]) * (v.squares / 2) ** 0.5
    return h.least_squares(x[:, None], v.weight * x, ridge=v.penalty).weights[0]


def the_ridge_objective(v):
    return v.rss + v.penalty * np.linalg.norm([v.first, v.second]) ** 2


def rows_in_each_fit(v):
    return math.floor(v.rows * (1 - Fraction(v.percent, 100)) * (1 - Fraction(1, v.folds)))


def choose_a_degree(v):
    return only(error <= np.min(v.folded) for error in v.folded)


def spot_the_leak(v):
    return only(
        any(word in step for word in ("twice", "tax", "over all", "on the test"))
        for step in v.steps
    )
