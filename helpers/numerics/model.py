"""The results of fitting: a linear model, and the record of a run of gradient descent."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from helpers.numerics.inputs import Floats, Names, as_features_like


@dataclass(frozen=True, eq=False)
class LinearModel:
    """A fitted linear model, which predicts ŷ = intercept + weights · x.

    `feature_names` holds the column names if the model was fitted to a DataFrame.
    """

    intercept: float
    weights: Floats
    feature_names: Names = None

    @classmethod
    def from_theta(cls, theta: Floats, feature_names: Names) -> Self:
        """Return the model whose intercept is θ[0], and whose weights are the rest of θ."""
        return cls(float(theta[0]), theta[1:].copy(), feature_names)

    @property
    def theta(self) -> Floats:
        """The intercept and the weights as one vector, θ."""
        return np.append(self.intercept, self.weights)

    def features(self, X: ArrayLike) -> Floats:
        """Return X as an array, with its columns in the order of the weights."""
        return as_features_like(X, "X", len(self.weights), self.feature_names)

    def predict(self, X: ArrayLike) -> Floats:
        """Return the prediction for each row of X. A DataFrame's columns are matched by name."""
        return self.intercept + self.features(X) @ self.weights


@dataclass(frozen=True, eq=False)
class Run:
    """The record of one run of gradient descent: its final model, and its MSE along the way.

    Entry k of `mse` and of `validation_mse` is the MSE after k steps (or passes), from θ = 0.
    A diverging run stops at its last finite MSE, so its curves can be shorter than asked for.
    """

    learning_rate: float
    model: LinearModel
    mse: Floats
    diverged: bool
    validation_mse: Floats | None = None


def add_ones(features: Floats) -> Floats:
    """Return the matrix A: a column of ones, x₀ = 1, and then the features."""
    return np.column_stack([np.ones(len(features)), features])
