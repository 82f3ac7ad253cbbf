from fractions import Fraction

import numpy as np

from tests.regression_course.exam.independent.tools import derivative, only


def two_steps_with_momentum(v):
    before, now = v.start, v.start  # in the form that needs no velocity
    for gradient in (v.first, v.second):
        before, now = now, now + v.beta * (now - before) - v.rate * gradient
    return now


def the_pass_that_is_kept(v):
    assert len(set(v.errors)) == 10 and v.patience == 3
    for end in range(v.patience + 1, 11):
        if min(v.errors[end - v.patience : end]) > min(v.errors[: end - v.patience]):
            return np.argmin(v.errors[:end]) + 1


def steps_in_some_passes(v):
    assert v.m % v.size, "the last batch is always smaller"
    return sum(len(range(0, v.m, v.size)) for _ in range(v.passes))


def a_step_with_decay(v):
    assert Fraction(str(v.decay)) * v.p % 1, "the divisor is never a whole number"
    return Fraction(str(v.rate)) * v.gradient / (1 + Fraction(str(v.decay)) * v.p)


def remedy_for_a_run(v):
    is_slow = "falling slowly" in v.symptom
    helps = {
        "decay": "jitters" in v.symptom,
        "earlier": "has risen" in v.symptom,
        "Standardise": is_slow and v.spread > 100,
        "by ten": is_slow and 10 * v.percent < 100,
    }
    return only(any(helps[word] for word in helps if word in option) for option in v.options)


def the_slowest_valley(v):
    def best_factor(eigenvalues):
        rates = np.linspace(0, 2 / max(eigenvalues), 2000)
        return np.abs(1 - np.outer(rates, eigenvalues)).max(axis=1).min()

    steps = -1 / np.log(
        [best_factor(pair) for pair in (v.slowest, v.flattest, v.steepest, v.other)]
    )
    return only(steps > 0.6 * steps.max())


def error_after_a_step_on_one_row(v):
    x = np.array([1, v.first, v.second])
    y = -v.error  # at θ = 0
    gradient = [derivative(lambda t, x_j=x_j: (t * x_j - y) ** 2 / 2, 0) for x_j in x]
    after = x @ (-v.rate * np.array(gradient)) - y
    assert 0 < after / v.error < 1, "the step never passes the target"
    return after


def did_a_smaller_rate_help(v):
    ((_passes, errors),) = v.plot.panels
    before, after = np.array(errors[6:11]), np.array(errors[11:])
    was_falling = all(np.diff(before) < -1) and before[0] - before[-1] > 2 * np.ptp(after)
    dropped = before.min() - after.max() > 4
    stayed = np.ptp(errors[6:]) < 1
    verdict = ["helped", "did harm", "no difference"][only([dropped, was_falling, stayed])]
    return [verdict, round(errors[-1])]


def does_momentum_help(v):
    plain, rolling = np.array(v.plain), np.array(v.rolling)
    assert min(*plain, *rolling) >= v.floor and min(abs(plain - rolling)) > 10
    helps, harms = all(rolling < plain), all(rolling > plain)
    assert helps == (v.size == v.rows) != harms
    assert all(np.diff(plain) < 0) if helps else np.ptp(plain) < 10
    assert helps or rolling[0] <= rolling[1] >= rolling[2] <= rolling[3], "jitter has no trend"
    return ["helps here" if helps else "does harm here", plain[-1], rolling[-1]]
