import math

import numpy as np
import pandas as pd

from tests.regression_course.exam.independent.tools import (
    by_words,
    least_squares,
)


def count_the_features(v):
    table = pd.DataFrame({"a": np.arange(99) % v.districts, "b": np.arange(99) % v.kinds})
    return v.numbers + pd.get_dummies(table.astype(str), drop_first=True).shape[1]


def another_reference(v):
    y = v.intercept + np.array([0, v.north, v.south])
    return least_squares([1, 1, 1], [1, 0, 0], [0, 0, 1], y=y)[2]


def fill_a_gap(v):
    return np.nanmedian(np.where(np.equal(v.train, 999), np.nan, v.train))


def back_from_a_logarithm(v):
    return math.e**v.intercept * (math.e**v.weight) ** v.area


def choose_a_split(v):
    return by_words("table", "unrelated", "consecutive days", "patients")(v)
