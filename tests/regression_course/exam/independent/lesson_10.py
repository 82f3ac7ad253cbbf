import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import by_words, only


def inside_which_budget(v):
    spare = [v.ridge - np.linalg.norm([v.a, v.b]), v.lasso - np.linalg.norm([v.a, v.b], 1)]
    assert v.a and v.b and min(np.abs(spare)) > 0.1
    return [[1, 1], [1, -1], [-1, 1], [-1, -1]].index(np.sign(spare).tolist())


def bias_from_refits(v):
    return h.mse([v.truth] * 4, v.fits) - np.var(v.fits)


def variance_from_refits(v):
    return np.var(v.fits)


def error_with_more_rows(v):
    return (v.times * (v.noise + v.bias) + v.variance) / v.times


def more_rows_or_more_bend(v):
    return by_words("verdict", "of variance", "is bias", "close to the noise")(v)


def what_a_change_does(v):
    is_raised = "raise" in v.change
    assert v.high >= 2 * v.low
    if "number of rows" in v.change:
        words = "hardly changes, and the variance " + ("falls" if is_raised else "rises")
    else:
        words = "bias falls" if is_raised == ("degree" in v.change) else "bias rises"
    return only(words in text for text in v.options)


def the_largest_part(v):
    total = np.mean(np.subtract.outer(v.targets, v.fits) ** 2)
    noise, variance = np.var(v.targets), np.var(v.fits)
    return only(part > 0.75 * total for part in (noise, total - noise - variance, variance))


def advise_from_learning_curves(v):
    _sizes, validation, train, goal = v.plot.panels[0]
    assert train[0] < train[-1] < validation[-1] <= validation[0] and goal[0] < validation[-1]
    gap, meeting = validation[-1] / train[-1] - 1, (train[-1] + validation[-1]) / 2
    assert not 0.08 < gap < 0.35 and not 0.85 * train[-1] < goal[0] < meeting
    advice = "collecting more rows" if goal[0] > meeting else "cannot reach"
    return ["is large" if gap > 0.2 else "is small", advice, train[-1], validation[-1], goal[0]]


def a_model_for_this_many_rows(v):
    sizes = [40, 60, 100, 200, 400, 800]
    simple, flexible = (np.interp(v.rows, sizes, errors) for errors in (v.simple, v.flexible))
    assert abs(simple / flexible - 1) > 0.05 and v.flexible[-1] < v.simple[-1]
    return ["advise degree 1", "so few"] if simple < flexible else ["advise degree 2", "so many"]
