import math

import numpy as np
from scipy import special, stats

from tests.regression_course.exam.independent.tools import (
    derivative,
    only,
)


def pull_of_a_larger_error(v):
    pulls = [derivative(lambda e: special.huber(v.delta, e), v.error * k) for k in (1, v.times)]
    return only(
        math.isclose(pulls[1], pulls[0] * k, rel_tol=1e-4) for k in (v.times, 1, v.times**2, 0)
    )


def huber_loss_of_two_rows(v):
    return special.huber(v.delta, [v.small, v.large]).mean()


def pull_on_the_intercept(v):
    return derivative(lambda b: special.huber(v.delta, np.add(v.errors, b)).mean(), 0)


def probability_from_a_score(v):
    return special.expit(np.polyval([v.weight, v.intercept], v.x))


def log_loss_of_two_rows(v):
    return -stats.bernoulli.logpmf([1, 0], [v.first, v.second]).mean()
