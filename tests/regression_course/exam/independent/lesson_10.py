import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import by_words, only


def inside_which_budget(v):
    pairs = [v.between, v.inside, v.outside, v.corner]
    return only(np.linalg.norm(p) <= v.budget < np.linalg.norm(p, 1) for p in pairs)


def bias_from_refits(v):
    return h.mse([v.truth] * 4, v.fits) - np.var(v.fits)


def variance_from_refits(v):
    return np.var(v.fits)


def error_with_more_rows(v):
    return (v.times * (v.noise + v.bias) + v.variance) / v.times


def more_rows_or_more_bend(v):
    return by_words("verdict", "of variance", "is bias", "close to the noise")(v)
