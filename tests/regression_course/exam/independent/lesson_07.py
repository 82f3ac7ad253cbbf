import numpy as np
from scipy import stats

from tests.regression_course.exam.independent.tools import by_words, only


def error_with_collinearity(v):
    r = v.r2**0.5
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
    return np.std(np.array([1, -1] + [0] * (v.m - 2)) * (v.rss / 2) ** 0.5, ddof=v.n + 1)


def which_interval(v):
    return by_words("wish", "one particular", "mean rent", "a hall")(v)
