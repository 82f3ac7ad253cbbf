from fractions import Fraction
from itertools import count

import numpy as np

from tests.regression_course.exam.independent.tools import (
    descend,
    only,
)


def steps_to_come_near(v):
    rate, curvatures = Fraction(str(v.rate)), [Fraction(str(c)) for c in (v.flat, v.steep)]
    return next(
        k for k in count() if all(abs(v.start * (1 - rate * c) ** k) < v.goal for c in curvatures)
    )


def limit_from_a_hessian(v):
    return 2 / np.linalg.eigvalsh([[v.a, v.b], [v.b, v.d]]).max()


def position_after_some_steps(v):
    return descend(v.start, lambda t: v.curvature * (t - v.best), v.rate, v.steps)


def which_curve_has_this_rate(v):
    return only(
        np.allclose(ys, [1 + descend(2, lambda t: v.curvature * t, v.rate, k) ** 2 for k in xs])
        for xs, ys in v.plot.panels
    )


def limit_after_rescaling(v):
    return 2 / np.mean((v.factor * np.array([-1, 1]) * (2 / v.limit) ** 0.5) ** 2)
