from fractions import Fraction

import numpy as np
from scipy import stats

from tests.regression_course.exam.independent.tools import (
    only,
)


def slope_with_an_interaction(v):
    return np.diff([v.a + v.b * x + v.c + v.d * x for x in (7, 7 + v.step)])[0]


def p_value_from_shuffles(v):
    return np.mean(np.abs([v.slope, *v.shuffled]) >= v.slope)


def f_for_a_group(v):
    return (Fraction(v.small, v.large) - 1) * Fraction(v.m - v.n - 1, v.q)


def chance_of_a_false_alarm(v):
    return stats.binom.sf(0, v.count, v.level)


def what_a_p_value_says(v):
    return only(text.startswith("If the true") for text in v.options)
