import math

import numpy as np
from sklearn import metrics
from sklearn.dummy import DummyRegressor

import helpers as h
from tests.regression_course.exam.independent.tools import (
    least_squares,
    only,
)


def residual_of_a_row(v):
    assert v.intercept > 0 and v.weight * v.x % 1 == 0.5
    return v.y - np.polyval([v.weight, v.intercept], v.x)


def judge_a_table_of_scores(v):
    feedback = " ".join(wrong.words for wrong in v.version.wrong)
    assert len(v.version.wrong) == 2
    assert ("training row not checked" in feedback) == (v.train > v.train_base)
    assert ("as it should" in feedback) == (v.train < v.train_base)
    assert ("a little higher" in feedback) == (v.train < v.test < v.test_base)
    return only(
        [
            v.test < v.test_base,
            v.train < v.train_base and v.test > v.test_base,
            v.train > v.train_base,
        ]
    )


def rmse_of_four_rows(v):
    assert np.count_nonzero(np.subtract(v.actual, v.predicted)) == 4
    assert math.dist(v.actual, v.predicted) % 1
    return math.dist(v.actual, v.predicted) / 2


def r2_from_two_errors(v):
    assert v.mse < v.spread
    return h.r2(y := np.array([-1, 1]) * v.spread**0.5, y + v.mse**0.5)


def find_the_least_squares_line(v):
    best = only(all(mse <= other for other in v.train) for mse in v.train)
    assert v.test[best] > min(v.test)
    return best


def predict_from_three_features(v):
    return np.dot(v.theta, [1, v.area, v.rooms, v.age])


def weight_in_another_unit(v):
    return least_squares(
        [{"m": 1000, "dm": 100, "cm": 10}[v.unit] / {"cm": 10, "mm": 1}[v.smaller]], y=[v.weight]
    )[0]


def baseline_on_the_test_rows(v):
    predicted = DummyRegressor().fit(np.zeros(5), v.train).predict(np.zeros(3))
    assert predicted[0] % 1 == 0
    return np.mean((v.test - predicted) ** 2)


def score_in_another_unit(v):
    score = {
        "R²": metrics.r2_score,
        "RMSE": metrics.root_mean_squared_error,
        "MAE": metrics.mean_absolute_error,
        "MSE": metrics.mean_squared_error,
    }[v.score]
    y, predicted = np.array([1.0, 2, 6]), np.array([2.0, 2, 4])
    new = v.values[0] * score(10 * y, 10 * predicted) / score(y, predicted)
    return only(np.isclose(v.values, new))


def same_mae_other_rmse(v):
    models = [v.right, v.middle, v.opposite]
    assert all(np.abs(each).mean() == v.mae for each in models)
    lengths = np.linalg.norm(models, axis=1)
    return only(lengths == (min if "lowest" in v.version.ask else max)(lengths))


def mse_from_a_negative_r2(v):
    assert v.r2 < 0
    candidates = np.arange(1000)
    return only(np.isclose(1 - candidates / v.spread, v.r2))


def explain_and_use_a_line(v):
    is_inside = v.smallest + 10 < v.area < v.largest - 9
    assert is_inside or v.area > 1.8 * v.largest
    return [v.slope, v.area, "is justified" if is_inside else "is not justified"]


def compare_r2_in_two_towns(v):
    assert f"R² is higher in town {'AB'[np.argmax(v.r2)]}" in v.version.ask
    assert max(v.rmse) > 1.3 * min(v.rmse)
    return [f"closer in town {'AB'[np.argmin(v.rmse)]}, where the RMSE is {min(v.rmse)} "]


def choose_by_mae_or_rmse(v):
    assert np.argmin(v.mae) == np.argmax(v.rmse) and all(np.less(v.mae, v.rmse))
    scores = v.rmse if "far more" in v.version.ask else v.mae
    return [f"Model {'AB'[np.argmin(v.mae)]} is close", f"use model {'AB'[np.argmin(scores)]}"]
