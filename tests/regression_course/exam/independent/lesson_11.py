import numpy as np
from scipy import optimize, special, stats
from sklearn import metrics

from tests.regression_course.exam.independent.tools import derivative, only


def huber_loss_of_two_rows(v):
    assert abs(v.small) < v.delta < abs(v.large)
    return special.huber(v.delta, [v.small, v.large]).mean()


def pull_on_the_intercept(v):
    assert sorted(np.sign(np.abs(v.errors) - v.delta)) == [-1, -1, 1, 1]
    return derivative(lambda b: special.huber(v.delta, np.add(v.errors, b)).mean(), 0)


def probability_from_a_score(v):
    return special.expit(np.polyval([v.weight, v.intercept], v.x))


def log_loss_of_two_rows(v):
    return -stats.bernoulli.logpmf([1, 0], [v.first, v.second]).mean()


def pull_of_a_larger_error(v):
    assert v.delta not in (v.error, v.error * v.times)
    pulls = [derivative(lambda e: special.huber(v.delta, e), v.error * k) for k in (1, v.times)]
    factor = round(pulls[1] / pulls[0], 4)
    return only([factor == v.times, factor == 1, 1 < factor < v.times])


def precision_or_recall(v):
    score = metrics.precision_score if "precision" in v.question else metrics.recall_score
    counts = [v.passed, v.blocked, v.missed, v.found]
    return score([0, 0, 1, 1], [0, 1, 0, 1], sample_weight=counts)


def one_more_visit(v):
    before = np.array(v.probabilities)
    after = special.expit(special.logit(before) + v.weight)
    change = (
        after / (1 - after) / (before / (1 - before)) if "odds" in v.question else after - before
    )
    return 3 if np.allclose(change, change[0]) else only(change > 0.7 * change.max())


def advice_on_a_threshold(v):
    found, alarms = np.array([v.found, v.alarms])
    missed = v.cracked - found
    assert only(missed + alarms < min(missed + alarms) + 0.01 * (v.cracked + v.good)) == 1
    costs = 20 * missed + alarms if "accident" in v.version.ask else missed + 20 * alarms
    best = np.argmin(costs)
    scores = 100 * found[best] / np.array([v.cracked, found[best] + alarms[best]])
    return [f"I advise {[0.2, 0.5, 0.8][best]},", *(f"{score:.0f}%" for score in scores)]


def will_hubers_loss_help(v):
    ((x, y, line),) = np.array(v.plot.panels)
    plain = np.polyfit(x, y, 1)
    assert np.allclose(line, np.polyval(plain, x), atol=0.01)
    huber = optimize.minimize(lambda t: special.huber(2, np.polyval(t, x) - y).sum(), plain).x
    clean = np.polyfit(v.distances[:-1], v.durations[:-1], 1)
    left = abs(huber[0] - clean[0]) / abs(plain[0] - clean[0])
    verdict = ["Yes,", "No,"][only([left < 0.2, left > 0.8])]
    return [verdict, f"{v.distances[-1]} km", f"{v.durations[-1]} minutes"]
