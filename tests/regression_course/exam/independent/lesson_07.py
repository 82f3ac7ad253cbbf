import re

import numpy as np
from scipy import stats

from tests.regression_course.exam.independent.tools import by_words, least_squares, only


def error_with_collinearity(v):
    r = v.r2**0.5
    assert round(2 / (1 - v.r2) ** 0.5, 9) % 1 == 0, "the square root needs no calculator"
    return v.error * np.linalg.inv([[1, r], [r, 1]])[0, 0] ** 0.5


def read_a_residual_plot(v):
    def kind(r):
        r, x = np.array(r), np.arange(32)
        if np.var(r - np.polyval(np.polyfit(x, r, 2), x)) < 0.2 * np.var(r):
            return "curve"
        if np.sort(abs(r))[-1] > 4 * np.sort(abs(r))[-2]:
            return "outlier"
        return "grows" if abs(r[24:]).mean() > 2 * abs(r[:8]).mean() else "no problem"

    return only(kind(r) in v.finding for r in v.residuals)


def interval_from_a_table(v):
    return stats.norm.ppf(
        stats.norm.cdf(-v.t),
        dict(zip(v.names, v.weights, strict=True))[v.name],
        dict(zip(v.names, v.errors, strict=True))[v.name],
    )


def noise_from_the_residuals(v):
    variance, rest = divmod(v.rss, v.m - v.n - 1)
    assert not rest and variance**0.5 % 1, "the division is always exact, and the root never"
    return np.std(np.array([1, -1] + [0] * (v.m - 2)) * (v.rss / 2) ** 0.5, ddof=v.n + 1)


def which_interval(v):
    return by_words("wish", "one particular", "mean rent", "a hall")(v)


def the_highest_leverage(v):
    # Forty-six more apartments bring the mean to the one that the question gives.
    rest = (50 * v.mean - sum(v.areas)) / 46 + np.tile([-15, 15], 23)
    A = np.column_stack([np.ones(50), [*v.areas, *rest]])
    leverages = np.diag(A @ np.linalg.pinv(A))[:4]
    assert np.sort(leverages)[-1] > 1.15 * np.sort(leverages)[-2]
    assert leverages.argmax() != np.abs(v.residuals).argmax()
    return leverages.argmax()


def end_of_a_prediction_interval(v):
    assert round(100 * (1 + v.h) ** 0.5, 9) % 1, "the square root always needs a calculator"
    line, noise = v.s * v.h**0.5, v.s
    return stats.norm.ppf(stats.norm.cdf(v.t), v.prediction, np.hypot(line, noise))


def does_the_weight_show_a_cause(v):
    weight, low, high = v.tutoring
    assert weight > 0 and abs(low) > 0.1 and np.isclose(weight, (low + high) / 2)
    if low < 0:
        return [low, high, "contains zero", "not established", "too uncertain"]
    is_experiment = "lottery" in v.version.ask
    return [low, high, "above zero", "supports" if is_experiment else "not established"]


def advise_from_the_residuals(v):
    x, y = np.array(v.areas), np.array(v.rents)
    line = np.polyval(least_squares(x, x**0, y=y), x)
    ((predictions, residuals),) = v.plot.panels
    assert np.allclose([predictions, residuals], [line, y - line], atol=0.51)
    reach = int(re.search(r"within (\d+) euros", v.version.ask)[1])
    assert np.mean(abs(y - line) <= reach) >= 0.85
    curve = np.polyval(np.polyfit(x, y, 2), x)
    unexplained = np.var(y - curve) / np.var(y - line)
    growth = np.std((y - curve)[-8:]) / np.std((y - curve)[:8])
    if unexplained < 0.3:
        assert curve[0] > line[0]
        return [reach, "too low at both ends", "area²"]
    assert unexplained > 0.8 and (growth > 2.2 or 0.8 < growth < 1.25), "no pattern is doubtful"
    if growth < 2:
        return [reach, "same spread", "no reason"]
    assert sum(abs(y - line)[20:] > reach - 0.5) >= 2 and max(abs(y - line)[:8]) < 0.6 * reach
    return [reach, "too narrow for expensive", "logarithm"]
