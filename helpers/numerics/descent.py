"""Batch gradient descent from θ = 0: the numbers of lesson 3's loop, by lesson 4's formula."""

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
    """Take `steps` steps of θ ← θ − α∇J, for J = MSE/2, on the features just as they are.

    For NumPy arrays X and y, it gives the same numbers as this loop:

        A = np.column_stack([np.ones(len(X)), X])
        theta = np.zeros(A.shape[1])
        errors = [np.mean((A @ theta - y) ** 2)]
        for step in range(steps):
            gradient = A.T @ (A @ theta - y) / len(y)
            theta = theta - learning_rate * gradient
            errors.append(np.mean((A @ theta - y) ** 2))

    The run that comes back has `theta` as `.model.theta`, and `errors` as `.mse`.
    `validation=(X_valid, y_valid)` adds a second curve, `.validation_mse`.

    You will find no loop below, because a formula jumps straight to any step, which is much
    faster. Lesson 4 explains the formula, and helpers/numerics/surface.py has its code.
    """
    learning_rate = as_number(learning_rate, "learning_rate")
    steps = as_count(steps, "steps", most=MAX_STEPS)
    features, target = as_data(X, y)
    held_out = compress_validation(validation, features.shape[1], names_of(X))

    # In lesson 3, A is a column of ones and then the features. Here, a few rows stand in for all
    # the rows of A and y. They give the same MSE and gradient for every θ, so each step is quick.
    compressed = compress(features, target)
    A, y = compressed.equivalent_rows()
    history = History(compressed, held_out)

    theta = np.zeros(A.shape[1])
    history.record(theta)  # notes the MSE of this θ
    with np.errstate(over="ignore", invalid="ignore"):  # overflow ends the run, just below
        for _step in range(steps):
            gradient = A.T @ (A @ theta - y) / len(y)
            theta = theta - learning_rate * gradient
            history.record(theta)
            if history.overflowed:
                break

    diverged = history.overflowed or Surface.of(compressed).diverges(learning_rate)
    return history.as_run(learning_rate, diverged, names_of(X))


def sweep(
    X: ArrayLike,
    y: ArrayLike,
    learning_rates: Iterable[float],
    *,
    steps: int,
    validation: Validation | None = None,
) -> list[Run]:
    """One run of gradient descent for each rate, in order."""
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
    """The first step whose MSE is at most (1 + within) · floor; infinite if there is none."""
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
    if not np.iterable(learning_rates):
        raise ValueError(_("learning_rates must be a list of rates, such as [0.01, 0.1]."))
    rates = [as_number(rate, "learning_rate") for rate in learning_rates]
    if not rates:
        raise ValueError(_("learning_rates is empty. Give at least one rate."))
    return rates


def _as_steps(steps: int, runs: int) -> int:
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
    overflowed = np.flatnonzero(~np.isfinite(curve))
    return curve[: overflowed[0]] if len(overflowed) > 0 else curve
