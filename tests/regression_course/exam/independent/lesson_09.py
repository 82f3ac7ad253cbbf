from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from tests.regression_course.exam.independent.tools import only


def slope_with_an_interaction(v):
    return np.diff([v.a + v.b * x + v.c + v.d * x for x in (7, 7 + v.step)])[0]


def p_value_from_shuffles(v):
    return np.mean(np.abs([v.slope, *v.shuffled]) >= v.slope)


def f_for_a_group(v):
    return (Fraction(v.small, v.large) - 1) * Fraction(v.m - v.n - 1, v.q)


def chance_of_a_false_alarm(v):
    return stats.binom.sf(0, v.count, v.level)


def what_a_p_value_says(v):
    t = stats.norm.isf(v.p / 2)
    assert abs(t - 2) > 0.15
    low, high = stats.norm.interval(0.95, v.weight, v.weight / t)
    holds = {
        "If the true weight is zero": True,
        "If an estimate is": False,
        "weight contains zero": low < 0 < high,
        "does not contain zero": low > 0,
        "less than two": t < 2,
        "more than two": t > 2,
        f"useless features, about {1000 * v.p:.0f} ": True,
        "new samples": False,
    }
    # The options are shuffled, so their words say which one each is.
    topics = dict(zip(holds, [0, 0, 1, 1, 2, 2, 3, 3], strict=True))
    found = [words for words in holds if any(words in text for text in v.version.options)]
    assert len(found) == 4
    return topics[found[only(holds[words] for words in found)]]


def the_most_likely_model(v):
    return np.argmax(stats.norm.pdf([v.a, v.b, v.c], scale=3).prod(axis=1))


def significant_after_correction(v):
    assert len(v.p_values) == 6 and all(abs(p * v.count / 0.05 - 1) > 0.05 for p in v.p_values)
    all_tests = v.p_values + [0.5] * (v.count - 6)
    return sm.stats.multipletests(all_tests, method="bonferroni")[0].sum()


def advise_from_a_trial(v):
    error = (v.high - v.low) / 2 / stats.t.isf(0.025, v.rows - 2)
    assert (v.low + v.high) / 2 == pytest.approx(v.weight, abs=0.051)
    assert 2 * stats.t.sf(v.weight / error, v.rows - 2) == pytest.approx(v.p_value, abs=0.02)
    if v.low < 0:
        assert v.need < v.high
        return ["no clear evidence", "larger trial", v.low, v.high]
    assert not v.low <= v.need <= v.high
    return ["is evidence", "should use" if v.weight > v.need else "should not use", v.low, v.high]


def report_on_an_unusual_row(v):
    fits = [sm.OLS(v.sales[:m], sm.add_constant(v.seats[:m])).fit() for m in (15, 14)]
    *others, distance = fits[0].get_influence().cooks_distance[0]
    assert max(others) < 1 and not 0.5 < distance < 2
    for fit, curve in zip(fits, v.plot.panels[0][2:], strict=True):
        assert f"| {fit.pvalues[1]:.3f} |" in v.version.ask
        assert curve == pytest.approx(fit.predict(sm.add_constant(v.seats)), abs=0.06)
    report = {
        (True, False): "only because of",
        (False, True): "among the other",
        (True, True): "significantly higher",
    }[tuple(fit.pvalues[1] < 0.05 for fit in fits)]
    assert "higher" not in report or all(fit.params[1] > 0 for fit in fits)
    slopes = [round(fit.params[1] + 1e-9, 1) for fit in fits]
    influence = "is influential" if distance > 1 else "not influential"
    return [influence, round(distance, 2), *slopes, report]
