import math

import numpy as np
import pandas as pd

from tests.regression_course.exam.independent.tools import least_squares, only


def count_the_features(v):
    table = pd.DataFrame({"a": np.arange(99) % v.districts, "b": np.arange(99) % v.kinds})
    return v.numbers + pd.get_dummies(table.astype(str), drop_first=True).shape[1]


def another_reference(v):
    y = v.intercept + np.array([0, v.north, v.south])
    return least_squares([1, 1, 1], [1, 0, 0], [0, 0, 1], y=y)[2]


def fill_a_gap(v):
    assert len(v.train) == 5 and v.train.count(999) == 1
    return np.nanmedian(np.where(np.equal(v.train, 999), np.nan, v.train))


def back_from_a_logarithm(v):
    return math.e**v.intercept * (math.e**v.weight) ** v.area


def choose_a_split(v):
    return only(words in v.version.ask for words in ["scattered", "next month", "not in the table"])


def role_of_a_column(v):
    is_amount = "in metres" in v.version.ask
    return only([is_amount, v.rows / v.distinct > 20, v.distinct == v.rows])


def handle_an_unusual_row(v):
    assert v.ages.count(9999) < 2, "fill_a_gap shows what to do with an unknown age"
    table = pd.DataFrame({"age": v.ages, "rent": v.rents}, index=[1, 2]).replace(9999, np.nan)
    removed = {1, 2} - set(table.dropna(subset="rent").index)
    return only(removed == rows for rows in [set(), {1}, {2}, {1, 2}])


def is_the_model_ready(v):
    baseline, error, low, high, r2 = v.scores
    assert low < error < min(high, baseline) and abs(high - baseline) > 0.1
    assert abs(1 - (error / baseline) ** 2 - r2) < 0.2, "the scores agree with each other"
    leaks = "cost" in v.feature or "meals" in v.feature
    assert leaks == (r2 > 0.95)
    if high > baseline:
        return [baseline, high, "not clearly better", "should not rely"]
    return [
        baseline,
        high,
        "is clearly better",
        *([v.feature, "leakage"] if leaks else ["can use"]),
    ]


def is_a_large_weight_important(v):
    # The prediction changes by this much as the building's age grows by one standard deviation,
    # and the roof's age follows it as far as their correlation says.
    change = v.building + v.roof * (1 - 1 / v.vif) ** 0.5
    assert not -60 < change < -10, "the verdict is never doubtful"
    if change < -60:
        return [v.vif, v.building, "little collinearity", "is right"]
    return [v.vif, v.building, v.roof, "are collinear", "is wrong"]
