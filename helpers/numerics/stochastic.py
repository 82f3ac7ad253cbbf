"""Mini-batch descent with momentum and a decaying rate: the loop of lesson 5."""

import math

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _
from helpers.numerics.compress import compress
from helpers.numerics.descent import MAX_STEPS, History, Validation, compress_validation
from helpers.numerics.inputs import Floats, as_count, as_data, as_number, names_of
from helpers.numerics.model import Run, add_ones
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
    """Fit a linear model by mini-batch gradient descent, starting from θ = 0.

    Each pass shuffles the rows, cuts them into batches, and takes one step for each batch.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    learning_rate : float
        The learning rate α, a positive number.
    passes : int
        The number of passes through the rows (epochs). A run may take 1,000,000 steps in all.
    batch_size : int, optional
        The number of rows in a batch. By default, every step uses all the rows.
    momentum : float, default 0
        The share of the previous step that is added to the next. It must be below 1.
    decay : float, default 0
        How fast the rate falls. Pass p, counted from 0, uses learning_rate / (1 + decay · p).
    seed : int, default 0
        The seed of the random numbers. The same seed gives the same result.
    validation : (X_valid, y_valid), optional
        Rows that are not used for fitting. Their MSE becomes a second curve.

    Returns
    -------
    Run
        The same as for `gradient_descent`, except that `.mse[p]` is the MSE after p passes.
        A run in batches also counts as diverged if it ends above ten times its starting MSE.

    Examples
    --------
    >>> from helpers import stochastic_descent
    >>> x, y = [-1, 0, 1], [1, 3, 5]
    >>> run = stochastic_descent(x, y, learning_rate=0.1, passes=50, batch_size=1)
    >>> print(run.model.theta.round(2), len(run.mse))  # the line is y = 3 + 2x
    [3. 2.] 51
    """
    features, target = as_data(X, y)
    rate = as_number(learning_rate, "learning_rate")
    momentum = as_number(momentum, "momentum", zero_allowed=True, below=1)
    decay = as_number(decay, "decay", zero_allowed=True)
    passes = as_count(passes, "passes", most=MAX_STEPS)
    size = _checked_batch_size(batch_size, len(target), passes)
    held_out = compress_validation(validation, features.shape[1], names_of(X))
    history = History(compress(features, target), held_out)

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

    diverged = _has_diverged(history, rate, rates, momentum, in_batches=size < m)
    return history.as_run(rate, diverged, names_of(X))


def _checked_batch_size(batch_size: int | None, m: int, passes: int) -> int:
    """Return the number of rows in a batch, if the run would stay within the limit on steps."""
    size = m if batch_size is None else as_count(batch_size, "batch_size", least=1, most=2**62)
    steps = passes * math.ceil(m / size)
    if steps > MAX_STEPS:
        message = _(
            "The number of steps in all passes is {total:,}, and the limit is {most:,}. "
            "Make fewer passes, or use larger batches."
        )
        raise ValueError(message.format(total=steps, most=MAX_STEPS))
    return size


def _has_diverged(
    history: History, first_rate: float, rates: Floats, momentum: float, in_batches: bool
) -> bool:
    """Return whether a finished run counts as diverged. `rates` has the rate of each pass."""
    first_mse, last_mse = history.mse[0], history.mse[-1]
    surface = Surface.of(history.training)
    over_the_limit = surface.diverges(rates.min(initial=first_rate), momentum)
    # A decaying rate can come back under the limit too late to undo the harm.
    not_recovered = surface.diverges(first_rate, momentum) and last_mse > first_mse
    grew = in_batches and last_mse > DIVERGED_GROWTH * first_mse
    return history.overflowed or over_the_limit or not_recovered or grew
