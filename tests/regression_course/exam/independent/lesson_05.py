from fractions import Fraction

import numpy as np

from tests.regression_course.exam.independent.tools import (
    by_words,
)


def two_steps_with_momentum(v):
    before, now = v.start, v.start  # in the form that needs no velocity
    for gradient in (v.first, v.second):
        before, now = now, now + v.beta * (now - before) - v.rate * gradient
    return now


def the_pass_that_is_kept(v):
    for end in range(v.patience + 1, 11):
        if min(v.errors[end - v.patience : end]) > min(v.errors[: end - v.patience]):
            return np.argmin(v.errors[:end]) + 1


def steps_in_some_passes(v):
    return sum(len(range(0, v.m, v.size)) for _ in range(v.passes))


def a_step_with_decay(v):
    return Fraction(str(v.rate)) * v.gradient / (1 + Fraction(str(v.decay)) * v.p)


def remedy_for_a_run(v):
    return by_words("symptom", "jitters", "has risen", "condition number")(v)
