"""The course's gradient descent as a scikit-learn estimator, for pipelines and searches."""

import warnings
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, validate_data

from helpers.language import _, ngettext
from helpers.numerics.descent import sweep
from helpers.numerics.inputs import Floats
from helpers.numerics.surface import surface_of


class GradientDescentRegressor(RegressorMixin, BaseEstimator):
    """A scikit-learn estimator that fits a linear model by batch gradient descent from θ = 0.

    It does not scale the features, so put a StandardScaler before it in a Pipeline.

    Parameters
    ----------
    learning_rate : float or "auto", default "auto"
        The learning rate α. "auto" is half of the stability limit, so it never diverges.
    steps : int, default 10,000
        The number of steps, at most 1,000,000.

    Attributes
    ----------
    intercept_ : float
        The fitted intercept.
    coef_ : ndarray of shape (n,)
        The fitted weights.
    learning_rate_ : float
        The learning rate that was used.
    mse_ : ndarray of shape (steps + 1,)
        The training MSE at the start, and after each step.

    Examples
    --------
    >>> from helpers import GradientDescentRegressor
    >>> model = GradientDescentRegressor().fit([[1], [2], [3]], [2, 3, 7])
    >>> print(round(model.intercept_, 2), model.coef_.round(2))
    -1.0 [2.5]
    >>> print(model.predict([[4]]).round(2))
    [9.]
    """

    def __init__(self, learning_rate: float | str = "auto", steps: int = 10_000) -> None:
        self.learning_rate = learning_rate
        self.steps = steps

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the model to the features X and the target y, and return the estimator.

        Raises a ValueError if descent diverges. Gives a ConvergenceWarning if the final MSE is
        more than 1% above that of least squares.
        """
        features, target = validate_data(self, X, y, y_numeric=True)
        surface = surface_of(features, target)
        rate = self.learning_rate
        if isinstance(rate, str):
            if rate != "auto":
                message = _('learning_rate must be a positive number or "auto", not {value}.')
                raise ValueError(message.format(value=repr(rate)))
            rate = surface.limit / 2

        # A search fits many times, and sweep gives the run of gradient_descent without its loop.
        [run] = sweep(features, target, [rate], steps=self.steps)
        if run.diverged:
            message = _(
                "Descent diverged: learning_rate={rate:g} is over the stability limit of these "
                'features, {limit:.4g}. Lower it, or use "auto".'
            )
            raise ValueError(message.format(rate=rate, limit=surface.limit))
        if run.mse[-1] > surface.floor + surface.near_gap:
            message = ngettext(
                "After {steps} step the MSE is {mse:.4g}, and least squares reaches {floor:.4g}. "
                "Standardise the features, or take more steps.",
                "After {steps} steps the MSE is {mse:.4g}, and least squares reaches {floor:.4g}. "
                "Standardise the features, or take more steps.",
                self.steps,
            )
            warnings.warn(
                message.format(steps=self.steps, mse=run.mse[-1], floor=surface.floor),
                ConvergenceWarning,
                stacklevel=2,
            )
        self.learning_rate_, self.mse_ = run.learning_rate, run.mse
        self.intercept_, self.coef_ = run.model.intercept, run.model.weights
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the prediction for each row of X."""
        check_is_fitted(self)
        return self.intercept_ + validate_data(self, X, reset=False) @ self.coef_
