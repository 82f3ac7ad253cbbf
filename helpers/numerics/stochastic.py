"""Mini-batch descent with momentum and a decaying rate: the loop of lesson 5."""

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.compress import compress
from helpers.numerics.descent import MAX_STEPS, Validation, compress_validation
from helpers.numerics.inputs import Floats, Names, as_count, as_data, as_number, names_of
from helpers.numerics.model import LinearModel, Run, add_ones
from helpers.numerics.surface import Surface

# Random batches have no sharp limit, so we also judge them by how far the MSE has grown.
DIVERGED_GROWTH = 10


def stochastic_descent(
    X: ArrayLike,
    y: ArrayLike,
    *,
    learning_rate: float,
    passes: int,
    batch_size: int | None = None,
    momentum: float = 0.0,
    decay: float = 0.0,
    seed: int = 0,
    validation: Validation | None = None,
) -> Run:
    """Descend from θ = 0, reshuffling the rows for each pass. Curves have one entry a pass.

    Pass p, counted from 0, uses the rate learning_rate / (1 + decay · p). With no `batch_size`,
    every step uses all the rows.
    """
    features, target = as_data(X, y)
    rate = as_number(learning_rate, "learning_rate")
    momentum = as_number(momentum, "momentum", zero_allowed=True, below=1)
    decay = as_number(decay, "decay", zero_allowed=True)
    passes = as_count(passes, "passes", most=MAX_STEPS)
    size = _checked_batch_size(batch_size, len(target), passes)
    history = _History(features, target, validation, names_of(X))

    A, m = add_ones(features), len(target)
    rates = rate / (1 + decay * np.arange(passes))
    generator = np.random.default_rng(seed)
    theta, velocity = np.zeros(A.shape[1]), np.zeros(A.shape[1])
    with np.errstate(over="ignore", invalid="ignore"):  # overflow ends the run, just below
        history.record(theta)
        for alpha in rates.tolist():
            order = generator.permutation(m) if size < m else slice(None)
            shuffled_A, shuffled_y = A[order], target[order]
            for start in range(0, m, size):
                batch = shuffled_A[start : start + size]
                errors = batch.dot(theta) - shuffled_y[start : start + size]
                # The batch's gradient is errors.dot(batch) / len(batch).
                velocity = momentum * velocity - alpha / len(batch) * errors.dot(batch)
                theta = theta + velocity
            history.record(theta)
            if history.overflowed:
                break
    return history.as_run(rate, rates.min(initial=rate), momentum, in_batches=size < m)


def _checked_batch_size(batch_size: int | None, m: int, passes: int) -> int:
    size = m if batch_size is None else as_count(batch_size, "batch_size", least=1, most=2**62)
    steps = passes * math.ceil(m / size)
    if steps > MAX_STEPS:
        message = _(
            "The number of steps in all passes is {total:,}, and the limit is {most:,}. "
            "Make fewer passes, or use larger batches."
        )
        raise ValueError(message.format(total=steps, most=MAX_STEPS))
    return size


class _History:
    """The MSE after each pass, and the latest θ whose MSE was finite."""

    def __init__(self, X: Floats, y: Floats, validation: Validation | None, names: Names) -> None:
        self.held_out = compress_validation(validation, X.shape[1], names)
        self.training, self.names = compress(X, y), names
        self.errors: list[list[float]] = []
        self.overflowed = False

    def record(self, theta: Floats) -> None:
        errors = [float(data.mse(theta)) for data in (self.training, self.held_out) if data]
        if np.isfinite(errors).all():
            self.errors.append(errors)
            self.theta = theta
        else:
            self.overflowed = True

    def as_run(self, rate: float, last_rate: float, momentum: float, in_batches: bool) -> Run:
        mse, *validation_mse = np.array(self.errors).T
        surface = Surface.of(self.training)
        over_the_limit = surface.diverges(last_rate, momentum)
        # A decaying rate can come back under the limit too late to undo the harm.
        not_recovered = surface.diverges(rate, momentum) and mse[-1] > mse[0]
        grew = in_batches and mse[-1] > DIVERGED_GROWTH * mse[0]
        diverged = self.overflowed or over_the_limit or not_recovered or grew
        model = LinearModel.from_theta(self.theta, self.names)
        return Run(rate, model, mse, bool(diverged), *validation_mse)
