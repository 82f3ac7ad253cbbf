"""The explorers that students open. Each function builds a scene and wraps it in a widget."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from helpers.explorers.scenes.batches import batch_scene
from helpers.explorers.scenes.intervals import interval_scene
from helpers.explorers.scenes.lines import hand_fit_scene, outlier_scene, step_scene
from helpers.explorers.scenes.polynomials import polynomial_scene
from helpers.explorers.scenes.projection import projection_scene
from helpers.explorers.scenes.rates import MOST_STEPS, rate_scene
from helpers.explorers.scenes.refits import refit_scene
from helpers.explorers.scenes.robust import robust_scene
from helpers.explorers.scenes.threshold import threshold_scene
from helpers.explorers.widget import Explorer
from helpers.numerics.inputs import as_count


def line_fitter(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Open an explorer in which you fit a line by hand, and see its residuals and its MSE.

    Set the slope and the intercept with the sliders, or drag the line.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import line_fitter
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> explorer = line_fitter(x, y)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(hand_fit_scene(x, y))


def descent_stepper(x: ArrayLike, y: ArrayLike, *, learning_rate: float, steps: int) -> Explorer:
    """Open an explorer that plays gradient descent on one feature, one step at a time.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    learning_rate : float
        The learning rate α. A rate at which the descent diverges raises ValueError.
    steps : int
        The number of steps, from 1 to 1000.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import descent_stepper
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> explorer = descent_stepper(x, y, learning_rate=0.1, steps=20)
    >>> explorer  # doctest: +SKIP
    """
    steps = as_count(steps, "steps", least=1, most=MOST_STEPS)
    return Explorer(step_scene(x, y, learning_rate, steps))


def learning_rate_explorer(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Open an explorer that shows how the learning rate changes gradient descent.

    Move the rate across the stability limit, and switch between raw and standardised features.

    Parameters
    ----------
    X : array-like of shape (m, n)
        The features, with one column for each.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import learning_rate_explorer
    >>> X, y = [[1, 20], [2, 10], [3, 40], [4, 30]], [2, 3, 7, 9]
    >>> explorer = learning_rate_explorer(X, y)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(rate_scene(X, y))


def stochastic_explorer(X: ArrayLike, y: ArrayLike) -> Explorer:
    """Open an explorer of mini-batch descent, with sliders for the rate, batch size and momentum.

    Parameters
    ----------
    X : array-like of shape (m, n)
        The features, with one column for each. They are not scaled for you, so standardise them
        first.
    y : array-like of shape (m,)
        The target in each row.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import standardize, stochastic_explorer
    >>> X, y = [[1, 20], [2, 10], [3, 40], [4, 30]], [2, 3, 7, 9]
    >>> explorer = stochastic_explorer(standardize(X), y)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(batch_scene(X, y))


def polynomial_explorer(
    x: ArrayLike, y: ArrayLike, x_valid: ArrayLike, y_valid: ArrayLike
) -> Explorer:
    """Open an explorer of overfitting, with sliders for a polynomial's degree and ridge penalty.

    Raise the degree until the validation MSE grows, and then smooth the curve with the penalty.

    Parameters
    ----------
    x, y : array-like of shape (m,)
        The feature and the target of the training rows.
    x_valid, y_valid : array-like of shape (k,)
        The feature and the target of the validation rows.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import polynomial_explorer
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> explorer = polynomial_explorer(x, y, x_valid=[1.5, 2.5, 3.5], y_valid=[3, 5, 7])
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(polynomial_scene(x, y, x_valid, y_valid))


def refit_explorer(x: ArrayLike, y: ArrayLike) -> Explorer:
    """Open an explorer that fits 50 samples, and splits the MSE into noise, bias² and variance.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row. There must be 100 to 20,000 rows and 6 to 100
        different values, with five rows or more for each value on average. Round x if it has more
        values.
    y : array-like of shape (m,)
        The target in each row. The mean of y at each value of x is taken as the truth.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> import numpy as np
    >>> from helpers import refit_explorer
    >>> x = np.repeat(np.arange(10), 10)
    >>> y = np.sqrt(x) + np.random.default_rng(0).normal(size=100)
    >>> explorer = refit_explorer(x, y)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(refit_scene(x, y))


def outlier_explorer(x: ArrayLike, y: ArrayLike, *, huber: float | None = None) -> Explorer:
    """Open an explorer in which you drag one extra point, and see how it moves the fitted line.

    Parameters
    ----------
    x : array-like of shape (m,)
        The value of the feature in each row.
    y : array-like of shape (m,)
        The target in each row.
    huber : float, optional
        The threshold of Huber's loss, in the units of y. If it is given, buttons switch between the
        squared loss and Huber's loss, and there may be at most 600 rows.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import outlier_explorer
    >>> x, y = [1, 2, 3, 4], [2, 3, 7, 8]
    >>> explorer = outlier_explorer(x, y)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(outlier_scene(x, y) if huber is None else robust_scene(x, y, huber))


def threshold_explorer(
    y: ArrayLike, probabilities: ArrayLike, *, names: Sequence[str] = ("0", "1")
) -> Explorer:
    """Open an explorer in which you drag a classifier's decision threshold.

    A row is predicted to be positive (class 1) if its probability is at least the threshold. The
    explorer shows which rows are then correct, the confusion matrix, the precision and the recall.

    Parameters
    ----------
    y : array-like of shape (m,)
        The actual class of each row: 0 or 1, or False or True. Both classes must occur, and there
        may be at most 100,000 rows.
    probabilities : array-like of shape (m,)
        The probability of class 1 that the model gives to each row, from 0 to 1.
    names : pair of str, default ("0", "1")
        The names of class 0 and of class 1, for the labels. A name is shortened to 12 characters.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import threshold_explorer
    >>> y, probabilities = [0, 0, 1, 0, 1, 1], [0.1, 0.3, 0.4, 0.6, 0.7, 0.9]
    >>> explorer = threshold_explorer(y, probabilities, names=("healthy", "ill"))
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(threshold_scene(y, probabilities, names))


def projection_explorer() -> Explorer:
    """Open a 3-D picture that shows least squares as a projection onto a plane.

    The targets of three rows form one point in space, and all possible predictions form a plane.
    The fit is the point of the plane that is nearest to the targets. Drag the picture to turn it.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import projection_explorer
    >>> explorer = projection_explorer()
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(projection_scene())


def interval_explorer(*, seed: int = 0) -> Explorer:
    """Open an explorer that shows how often a 95% confidence interval contains the true weight.

    It draws many samples from a known model, and computes an interval from each sample.

    Parameters
    ----------
    seed : int, default 0
        The seed of the random numbers. Another seed gives other samples.

    Returns
    -------
    Explorer
        A widget, which a notebook displays when it is the last line of a cell.

    Examples
    --------
    >>> from helpers import interval_explorer
    >>> explorer = interval_explorer(seed=1)
    >>> explorer  # doctest: +SKIP
    """
    return Explorer(interval_scene(as_count(seed, "seed", most=2**32)))
