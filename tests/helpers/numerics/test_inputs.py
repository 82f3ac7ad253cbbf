"""The inputs that the numerics accept, and the messages with which they refuse the rest."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import helpers as h

X = pd.DataFrame({"area": [50.0, 70, 40, 95, 60], "rooms": [2, 3, 1, 3, 4]})
Y = [1.8, 2.4, 1.3, 3.3, 2.0]
FITTERS = [
    h.least_squares,
    h.diagnose,
    h.split,
    partial(h.gradient_descent, learning_rate=1e-4, steps=5),
    partial(h.stochastic_descent, learning_rate=1e-4, passes=5, batch_size=2),
]


@pytest.mark.parametrize("fit", FITTERS)
@pytest.mark.parametrize(
    ("features", "target", "message"),
    [
        (X.assign(rooms=[2, np.nan, 1, 3, 4]), Y, "missing.*'rooms', row 1"),
        (X.assign(rooms=pd.array([2, None, 1, 3, 4], "Int64")), Y, "missing.*'rooms'"),
        (X.assign(area=np.inf), Y, "infinite.*'area'"),
        (X.assign(area=1e200), Y, "beyond.*'area'"),
        (X.assign(rooms=list("abcde")), Y, "text in column 'rooms'"),
        (X.assign(rooms=list("12345")), Y, "text in column 'rooms'"),
        (X.assign(sold=pd.Timestamp("2020-01-01")), Y, "not a real number in column 'sold'"),
        (np.arange(5).astype("datetime64[ns]"), Y, "dates"),
        (np.ma.masked_equal([1, 2, 3, 4, 5], 3), Y, "missing.*row 2"),
        (X, [1, 2, None, 4, 5], "y has a missing value"),
        (X, pd.Series([True, None, True, False, True], dtype="boolean"), "y has a missing value"),
        (X, Y[:3], "X has 5 rows and y has 3"),
        (X, X, "y has 2 columns"),
        (X[:0], [], "no rows"),
        ([[1, 2], [3]], [1, 2], "unequal lengths"),
        (3.0, Y, "list of numbers"),
    ],
)
def test_bad_data_is_named(fit, features, target, message):
    with pytest.raises(ValueError, match=message):
        fit(features, target)


@pytest.mark.parametrize("rate", [0, -0.1, np.nan, np.inf, "0.1", None, True])
def test_bad_rates(rate):
    with pytest.raises(ValueError, match="learning_rate must be a positive"):
        h.gradient_descent(X, Y, learning_rate=rate, steps=1)


@pytest.mark.parametrize("steps", [-1, 2.5, 10**12, "3"])
def test_bad_steps(steps):
    with pytest.raises(ValueError, match="steps must be"):
        h.gradient_descent(X, Y, learning_rate=0.1, steps=steps)


def test_other_refusals():
    for call, message in [
        (lambda: h.sweep(X, Y, [0.1] * 100, steps=10**6), "rates times steps"),
        (lambda: h.sweep(X, Y, 0.1, steps=1), "list of rates"),
        (lambda: h.sweep(X, Y, [0.1], steps=1, validation=(Y, Y)), "X_valid has 1 column,"),
        (lambda: h.least_squares(X, Y, ridge=-1), "ridge"),
        (lambda: h.least_squares(X[:2], Y[:2]), "cannot settle 3"),
        (lambda: h.least_squares(X, Y).predict([50, 2]), "single row"),
        (lambda: h.stochastic_descent(X, Y, learning_rate=1, passes=1, momentum=1), "below 1"),
        (lambda: h.r2([1, 1], [1, 2]), "constant"),
        (lambda: h.load_wine("green"), "'white' or 'red'"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("fit", FITTERS)
def test_inputs_are_never_modified(fit):
    features, target = np.array(X), np.array(Y)
    fit(features, target)
    assert (features == X).all(axis=None) and target.tolist() == Y


def test_every_container_gives_the_same_fit_matched_by_position():
    expected = np.polyfit(X["area"], Y, 1)[::-1]
    for features in (X["area"], X[["area"]], X["area"].tolist()):
        for target in (np.c_[Y], pd.Series(Y, index=[4, 3, 2, 1, 0]), tuple(Y)):
            assert h.least_squares(features, target).theta == pytest.approx(expected)
