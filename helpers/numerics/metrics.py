"""Measures of how far predictions are from the actual values, which are always passed first."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.inputs import Floats, as_vector, require_same_length


def residuals(y: ArrayLike, y_pred: ArrayLike) -> Floats:
    """Return y − ŷ for each row: the actual value minus the predicted one."""
    actual, predicted = as_vector(y), as_vector(y_pred, "y_pred")
    require_same_length(y=actual, y_pred=predicted)
    return actual - predicted


def mse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the mean squared error (MSE) of some predictions.

    Parameters
    ----------
    y : array-like of shape (m,)
        The actual values.
    y_pred : array-like of shape (m,)
        The predicted values, in the same order.

    Returns
    -------
    float
        The mean of (y − ŷ)², in the square of y's unit.

    Examples
    --------
    >>> from helpers import mse
    >>> round(mse([3, 5], [2, 8]), 2)  # (1² + 3²) / 2
    5.0
    """
    return float(np.mean(residuals(y, y_pred) ** 2))


def rmse(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the root mean squared error (RMSE) of some predictions.

    Parameters
    ----------
    y : array-like of shape (m,)
        The actual values.
    y_pred : array-like of shape (m,)
        The predicted values, in the same order.

    Returns
    -------
    float
        The square root of the MSE, in y's unit.

    Examples
    --------
    >>> from helpers import rmse
    >>> round(rmse([3, 5], [2, 8]), 2)  # the square root of (1² + 3²) / 2
    2.24
    """
    return float(np.sqrt(mse(y, y_pred)))


def mae(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return the mean absolute error (MAE) of some predictions.

    Parameters
    ----------
    y : array-like of shape (m,)
        The actual values.
    y_pred : array-like of shape (m,)
        The predicted values, in the same order.

    Returns
    -------
    float
        The mean of |y − ŷ|, in y's unit.

    Examples
    --------
    >>> from helpers import mae
    >>> round(mae([3, 5], [2, 8]), 2)  # (1 + 3) / 2
    2.0
    """
    return float(np.mean(np.abs(residuals(y, y_pred))))


def r2(y: ArrayLike, y_pred: ArrayLike) -> float:
    """Return R², the share of the variance of y that the predictions explain.

    Parameters
    ----------
    y : array-like of shape (m,)
        The actual values. They must not all be equal.
    y_pred : array-like of shape (m,)
        The predicted values, in the same order.

    Returns
    -------
    float
        1 − RSS/TSS, where RSS is Σ(y − ŷ)² and TSS is Σ(y − ȳ)². Perfect predictions give 1.
        Always predicting the mean of y gives 0, and worse predictions give a negative number.

    Examples
    --------
    >>> from helpers import r2
    >>> round(r2([1, 2, 3], [1, 2, 4]), 2)  # RSS is 1, and TSS is 2
    0.5
    """
    actual = as_vector(y)
    if np.ptp(actual) == 0:
        raise ValueError(_("R² is undefined when y is constant, because TSS is 0. Use the MSE."))
    return 1 - mse(actual, y_pred) / float(np.var(actual))


def baseline_mse(y_train: ArrayLike, y: ArrayLike) -> float:
    """Return the MSE of always predicting the mean of the training targets.

    Parameters
    ----------
    y_train : array-like
        The training targets, whose mean is the prediction.
    y : array-like
        The actual values on which to measure that prediction, such as the test targets.

    Returns
    -------
    float
        The MSE that a useful model has to beat.

    Examples
    --------
    >>> from helpers import baseline_mse
    >>> round(baseline_mse([1, 2, 3], [1, 5]), 2)  # the mean is 2, so (1² + 3²) / 2
    5.0
    """
    return float(np.mean((as_vector(y) - as_vector(y_train, "y_train").mean()) ** 2))
