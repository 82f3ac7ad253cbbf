"""Batch gradient descent, starting from θ = 0.

`gradient_descent` runs the loop of lesson 3. `sweep` and `steps_to_floor` need many runs or very
long ones, so they use the formula of lesson 4, which gives any step directly (see surface.py).
The loop and the formula agree to within rounding, and a test checks that they do.
"""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.compress import Compressed, compress
from helpers.numerics.inputs import (
    Floats,
    Names,
    as_count,
    as_data,
    as_features_like,
    as_number,
    as_vector,
    names_of,
    require_same_length,
)
from helpers.numerics.model import LinearModel, Run
from helpers.numerics.surface import Surface, surface_of

MAX_STEPS = 1_000_000
MAX_SWEEP_STEPS = 20_000_000  # over all rates: 160 MB of curves

Validation = tuple[ArrayLike, ArrayLike]


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float,
    steps: int,
    validation: Validation | None = None,
) -> Run:
    """Fit a linear model by batch gradient descent, starting from θ = 0.

    θ holds the intercept and then the weights. Each step is θ ← θ − α∇J, where the loss J is half
    of the MSE. The features are used as they are, so you will usually `standardize` them first.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    learning_rate : float
        The learning rate α, a positive number. Descent diverges above `stability_limit(X)`.
    steps : int
        The number of steps, at most 1,000,000.
    validation : (X_valid, y_valid), optional
        Rows that are not used for fitting. Their MSE becomes a second curve.

    Returns
    -------
    Run
        `.model` is the model after the last step. `.mse[k]` is the MSE after k steps, and
        `.validation_mse[k]` is the same for the validation rows. `.diverged` is True if the rate
        is over the stability limit, however short the run. A diverging run stops at its last
        finite MSE, so its curves can be shorter than you asked for.

    Notes
    -----
    The rows are read only once, so a step takes the same time however many rows there are. With
    11 features, 1,000 steps take about 6 milliseconds, and 1,000,000 steps about 6 seconds.
    `sweep(X, y, [learning_rate], steps=steps)[0]` gives the same run by a formula, and takes
    about 0.2 seconds for 1,000,000 steps.

    Examples
    --------
    >>> from helpers import gradient_descent
    >>> run = gradient_descent([-1, 0, 1], [1, 3, 5], learning_rate=0.5, steps=50)
    >>> print(run.mse[:3].round(2))
    [11.67  3.44  1.09]
    >>> print(run.model.theta.round(2), run.diverged)  # the line is y = 3 + 2x
    [3. 2.] False
    """
    learning_rate = as_number(learning_rate, "learning_rate")
    steps = as_count(steps, "steps", most=MAX_STEPS)
    features, target = as_data(X, y)
    column_names = names_of(X)

    # In lesson 3, A is a column of ones and then the features. To make each step quick, we replace
    # A and y by a few rows that give exactly the same MSE and gradient for every θ. Those rows are
    # not a sample: compress.py says how they are computed from all the rows.
    compressed = compress(features, target)
    A, y = compressed.equivalent_rows()
    history = History(compressed, compress_validation(validation, features.shape[1], column_names))

    theta = np.zeros(A.shape[1])
    history.record(theta)  # notes the MSE of this θ
    with np.errstate(over="ignore", invalid="ignore"):  # overflow ends the run, just below
        for _step in range(steps):
            gradient = A.T @ (A @ theta - y) / len(y)
            theta = theta - learning_rate * gradient
            history.record(theta)
            if history.overflowed:
                break

    is_over_the_stability_limit = Surface.of(compressed).diverges(learning_rate)
    diverged = history.overflowed or is_over_the_stability_limit
    return history.as_run(learning_rate, diverged, column_names)


def sweep(
    X: ArrayLike,
    y: ArrayLike,
    learning_rates: Iterable[float],
    *,
    steps: int,
    validation: Validation | None = None,
) -> list[Run]:
    """Return one run of gradient descent for each of several learning rates.

    The runs are those of `gradient_descent`, but lesson 4's formula finds them much faster.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    learning_rates : list of float
        The learning rates to try.
    steps : int
        The number of steps in each run: at most 1,000,000, and 20,000,000 over all the runs.
    validation : (X_valid, y_valid), optional
        Rows that are not used for fitting. Their MSE becomes a second curve.

    Returns
    -------
    list of Run
        The runs, in the order of the rates. `gradient_descent` describes what a run holds.

    Examples
    --------
    >>> from helpers import sweep
    >>> for run in sweep([-1, 0, 1], [1, 3, 5], [0.1, 1.0, 2.1], steps=10):
    ...     print(run.learning_rate, run.mse[-1].round(2), run.diverged)
    0.1 1.77 False
    1.0 0.0 False
    2.1 60.55 True
    """
    rates = _as_rates(learning_rates)
    steps = _as_steps(steps, len(rates))
    features, target = as_data(X, y)
    held_out = compress_validation(validation, features.shape[1], names_of(X))

    surface = Surface.of(compress(features, target))
    # Lesson 4's formula needs no loop: MSE after k steps = floor + Σⱼ gapⱼ · (1 − αλⱼ)²ᵏ.
    curves = surface.floor + surface.gaps(rates, np.arange(steps + 1))
    return [
        _run_from_formula(surface, rate, curve, held_out, names_of(X))
        for rate, curve in zip(rates, curves, strict=True)
    ]


def steps_to_floor(
    X: ArrayLike, y: ArrayLike, *, learning_rate: float, within: float = 0.01
) -> float:
    """Return how many steps gradient descent needs to come close to the lowest possible MSE.

    That lowest MSE, which least squares reaches, is called the floor.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    learning_rate : float
        The learning rate α, a positive number.
    within : float, default 0.01
        How close counts as close enough, as a share of the floor. The default is 1%.

    Returns
    -------
    int or float
        The first step whose MSE is at most (1 + within) · floor, or infinity if there is none.

    Examples
    --------
    >>> from helpers import steps_to_floor
    >>> steps_to_floor([-1, 0, 1], [2, 3, 7], learning_rate=0.1)
    50
    >>> steps_to_floor([-1, 0, 1], [2, 3, 7], learning_rate=3)  # this rate diverges
    inf
    """
    surface = surface_of(X, y)
    gap = as_number(within, "within") * surface.floor
    rate = as_number(learning_rate, "learning_rate")
    # Below the limit the MSE only falls, so we can close in on the step from both sides.
    low, high = 0, 2**62
    if surface.gaps([rate], [low]).item() <= gap:
        return 0
    if surface.gaps([rate], [high]).item() > gap:
        return np.inf
    while high - low > 1:  # try evenly spaced steps, and keep the two around the crossing
        tries = [low + (high - low) * part // 256 for part in range(257)]
        arrived = surface.gaps([rate], tries)[0] <= gap
        first = int(np.flatnonzero(arrived)[0])
        low, high = tries[first - 1], tries[first]
    return high


class History:
    """The MSE curves of a descent so far, and the latest θ whose MSE was finite."""

    def __init__(self, training: Compressed, held_out: Compressed | None) -> None:
        self.training, self.held_out = training, held_out
        self.mse: list[float] = []
        self.validation_mse: list[float] = []
        self.overflowed = False

    def record(self, theta: Floats) -> None:
        """Add the MSE of θ to each curve, or set `overflowed` if an MSE is not finite."""
        mse = float(self.training.mse(theta))
        validation_mse = float(self.held_out.mse(theta)) if self.held_out else 0.0
        if not (math.isfinite(mse) and math.isfinite(validation_mse)):
            self.overflowed = True
            return
        self.theta = theta
        self.mse.append(mse)
        if self.held_out:
            self.validation_mse.append(validation_mse)

    def as_run(self, learning_rate: float, diverged: bool, names: Names) -> Run:
        """Return the curves as a Run, whose model has the latest recorded θ."""
        model = LinearModel.from_theta(self.theta, names)
        validation_mse = np.array(self.validation_mse) if self.held_out else None
        return Run(learning_rate, model, np.array(self.mse), diverged, validation_mse)


def _as_rates(learning_rates: Iterable[float]) -> list[float]:
    """Return the learning rates as a list of positive floats, or raise a ValueError."""
    if not np.iterable(learning_rates):
        raise ValueError(_("learning_rates must be a list of rates, such as [0.01, 0.1]."))
    rates = [as_number(rate, "learning_rate") for rate in learning_rates]
    if not rates:
        raise ValueError(_("learning_rates is empty. Give at least one rate."))
    return rates


def _as_steps(steps: int, runs: int) -> int:
    """Return `steps` as an int, if it is within the limits for one run and for a whole sweep."""
    steps = as_count(steps, "steps", most=MAX_STEPS)
    if runs * steps > MAX_SWEEP_STEPS:
        message = _(
            "The number of rates times steps is {total:,}, and the limit is {most:,}. "
            "Try fewer rates, or take fewer steps."
        )
        raise ValueError(message.format(total=runs * steps, most=MAX_SWEEP_STEPS))
    return steps


def compress_validation(
    validation: Validation | None, columns: int, names: Names
) -> Compressed | None:
    """Check the validation pair against the training columns, and return its compressed rows."""
    if validation is None:
        return None
    if not isinstance(validation, tuple | list) or len(validation) != 2:
        raise ValueError(_("validation must be a pair: (X_valid, y_valid)."))
    features = as_features_like(validation[0], "X_valid", columns, names)
    target = as_vector(validation[1], "y_valid")
    require_same_length(X_valid=features, y_valid=target)
    return compress(features, target)


def _run_from_formula(
    surface: Surface, rate: float, mse: Floats, held_out: Compressed | None, names: Names
) -> Run:
    """Return the Run for one training curve, adding its validation curve and its final model."""
    mse = _until_overflow(mse)
    validation_mse = None
    if held_out is not None:
        # A block of steps at a time, so that a long run does not hold every θ at once.
        blocks = np.array_split(np.arange(len(mse)), 1 + len(mse) // 4096)
        with np.errstate(over="ignore", invalid="ignore"):
            pieces = [held_out.mse(surface.thetas(rate, block)) for block in blocks]
        validation_mse = _until_overflow(np.concatenate(pieces))
        mse = mse[: len(validation_mse)]
    model = LinearModel.from_theta(surface.thetas(rate, [len(mse) - 1])[0], names)
    return Run(rate, model, mse, surface.diverges(rate), validation_mse)


def _until_overflow(curve: Floats) -> Floats:
    """Return the part of the curve before its first value that is not finite."""
    overflowed = np.flatnonzero(~np.isfinite(curve))
    return curve[: overflowed[0]] if len(overflowed) > 0 else curve
