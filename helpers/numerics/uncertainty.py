"""The uncertainty of a least-squares fit: lesson 7's standard errors, intervals and bootstrap."""

import warnings
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from helpers.language import _, ngettext
from helpers.numerics.closed_form import DependentColumnsError, least_squares
from helpers.numerics.compress import compress
from helpers.numerics.inputs import Floats, as_count, as_data, as_features, as_number, column_ids
from helpers.numerics.model import LinearModel, add_ones

MAX_RESAMPLES = 100_000
MAX_SKIPPED_PER_RESAMPLE = 3  # the bootstrap gives up when it has skipped more than this


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """A least-squares fit, with its residuals, leverages, standard errors and intervals.

    The intervals assume that the errors are independent and all have the same variance.
    """

    model: LinearModel
    fitted: Floats
    residuals: Floats
    leverage: Floats
    R: Floats  # triangular, with RᵀR = AᵀA

    @property
    def degrees_of_freedom(self) -> int:
        """The number of rows minus the number of parameters."""
        return len(self.residuals) - len(self.R)

    @property
    def residual_deviation(self) -> float:
        """The estimate s of the noise's standard deviation."""
        return float(np.sqrt(self.residuals @ self.residuals / self.degrees_of_freedom))

    @property
    def standardized_residuals(self) -> Floats:
        """Each residual divided by its own standard deviation, or 0 where the leverage is 1."""
        deviations = self.residual_deviation * np.sqrt(np.maximum(1 - self.leverage, 0))
        free = (self.leverage < 1 - 1e-10) & (deviations > 0)
        return np.divide(self.residuals, deviations, out=np.zeros_like(deviations), where=free)

    @property
    def standard_errors(self) -> Floats:
        """The standard error of each entry of θ, the intercept first."""
        return self.residual_deviation * np.sqrt(_variance_factors(self.R, np.eye(len(self.R))))

    def theta_intervals(self, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high): a confidence interval for each entry of θ."""
        return self._t_intervals(self.model.theta, self.standard_errors, level)

    def confidence_intervals(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high): for each row of X, an interval for the mean y of such cases."""
        return self._intervals_at(X, level, own_noise=0)

    def prediction_intervals(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """Return (low, high): for each row of X, an interval for the y of one new case."""
        return self._intervals_at(X, level, own_noise=1)

    def _intervals_at(self, X: ArrayLike, level: float, own_noise: int) -> tuple[Floats, Floats]:
        """Return intervals around the predictions. `own_noise` is 1 to add a new case's noise."""
        predictions = self.model.predict(X)
        factors = own_noise + _variance_factors(self.R, add_ones(self.model.features(X)))
        return self._t_intervals(predictions, self.residual_deviation * np.sqrt(factors), level)

    def _t_intervals(self, centres: Floats, errors: Floats, level: float) -> tuple[Floats, Floats]:
        """Return centres ± t · errors, where t is the quantile of Student's t for this level."""
        from scipy import special  # only here, since the sheets must run on NumPy alone

        # The same t as scipy.stats.t.ppf, without that module's slow import.
        t = special.stdtrit(self.degrees_of_freedom, (1 + as_number(level, "level", below=1)) / 2)
        return centres - t * errors, centres + t * errors


def diagnose(X: ArrayLike, y: ArrayLike) -> Diagnosis:
    """Fit least squares, and return the fit with its residuals, standard errors and intervals.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
        Estimating the noise takes at least n + 2 rows.
    y : array-like of shape (m,)
        The target: the value to predict for each row.

    Returns
    -------
    Diagnosis
        It has `.model`, `.fitted`, `.residuals`, `.standardized_residuals`, `.leverage`,
        `.residual_deviation`, `.degrees_of_freedom` and `.standard_errors`. The methods
        `.theta_intervals()`, `.confidence_intervals(X)` and `.prediction_intervals(X)` each
        return (low, high), and take a `level` that is 0.95 by default.

    Examples
    --------
    >>> from helpers import diagnose
    >>> fit = diagnose([1, 2, 3, 4, 5], [2, 4, 5, 4, 5])
    >>> print(fit.model.theta.round(2), fit.standard_errors.round(2))
    [2.2 0.6] [0.94 0.28]
    >>> low, high = fit.theta_intervals()
    >>> print(low[1].round(2), high[1].round(2))  # the 95% interval for the weight
    -0.3 1.5
    """
    features, target = as_data(X, y)
    m, n = features.shape
    _require_rows(m, needed=n + 2)

    model = least_squares(X, y)
    fitted = model.predict(features)
    # Lesson 7 inverts AᵀA. The R of a QR factorisation has RᵀR = AᵀA, and keeps more digits.
    R = np.sqrt(m) * compress(features, target).A[: n + 1]
    leverage = _variance_factors(R, add_ones(features))  # xᵀ(AᵀA)⁻¹x for each row x
    return Diagnosis(model, fitted, target - fitted, leverage, R)


def variance_inflation(X: ArrayLike) -> Floats:
    """Return the variance inflation factor (VIF) of each feature.

    A VIF says how many times larger the variance of a feature's weight is, because that feature
    is correlated with the others.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.

    Returns
    -------
    ndarray of shape (n,)
        1/(1 − R²) for each feature, where R² is that of predicting it from the other features.

    Examples
    --------
    >>> from helpers import variance_inflation
    >>> X = [[1, 1], [2, 3], [3, 2], [4, 4]]  # the correlation of the columns is 0.8
    >>> print(variance_inflation(X).round(2))  # 1 / (1 − 0.8²)
    [2.78 2.78]
    """
    # 1/(1 − R²) is TSS/RSS, and 1/RSS stands on the diagonal of (AᵀA)⁻¹, so one R serves them all.
    R = diagnose(X, np.zeros(len(as_features(X)))).R  # R does not depend on the target
    centred_sums_of_squares = np.sum(R[1:, 1:] ** 2, axis=0)
    return _variance_factors(R, np.eye(len(R)))[1:] * centred_sums_of_squares


def bootstrap(X: ArrayLike, y: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Floats:
    """Refit least squares many times, each time on m rows drawn with replacement.

    Parameters
    ----------
    X : array-like of shape (m, n) or (m,)
        The features: one row for each case, and one column for each feature.
    y : array-like of shape (m,)
        The target: the value to predict for each row.
    resamples : int, default 1000
        The number of refits, at most 100,000.
    seed : int, default 0
        The seed of the random numbers. The same seed gives the same result.

    Returns
    -------
    ndarray of shape (resamples, n + 1)
        One θ in each row: the intercept, and then the weights.

    Notes
    -----
    A resample that misses all the rows of a rare feature has no fit, so another is drawn instead.
    A warning says how often that happened.

    Examples
    --------
    >>> from helpers import bootstrap, load_iris
    >>> iris = load_iris()
    >>> thetas = bootstrap(iris["petal length"], iris["petal width"], resamples=200)
    >>> thetas.shape
    (200, 2)
    >>> print(thetas[:, 1].std().round(2))  # the standard error of the weight
    0.01
    """
    features, target = as_data(X, y)
    resamples = as_count(resamples, "resamples", least=1, most=MAX_RESAMPLES)
    least_squares(X, y)  # if all the rows together have no fit, this says why
    generator = np.random.default_rng(seed)
    thetas: list[Floats] = []
    skipped, rare = 0, set[int]()
    while len(thetas) < resamples and skipped < MAX_SKIPPED_PER_RESAMPLE * max(resamples, 100):
        rows = generator.integers(len(target), size=len(target))
        try:
            thetas.append(least_squares(features[rows], target[rows]).theta)
        except DependentColumnsError as error:
            skipped += 1
            rare.update(error.spare)
    _report_skipped(skipped, column_ids(X, sorted(rare)), gave_up=len(thetas) < resamples)
    return np.array(thetas)


def _require_rows(rows: int, needed: int) -> None:
    if rows < needed:
        message = _("Estimating the noise takes at least {needed} rows, not {rows}. Add rows.")
        raise ValueError(message.format(needed=needed, rows=rows))


def _report_skipped(skipped: int, columns: str, gave_up: bool) -> None:
    """Warn that some resamples had no fit, or raise a ValueError if the bootstrap gave up."""
    if gave_up:
        message = _(
            "Most resamples miss the few rows that settle these columns: {columns}. "
            "Drop such rare features, or use diagnose() for intervals."
        )
        raise ValueError(message.format(columns=columns))
    if skipped:
        message = ngettext(
            "Skipped {count} resample, which missed the few rows that settle these columns: "
            "{columns}. Their intervals rest on little data.",
            "Skipped {count} resamples, which missed the few rows that settle these columns: "
            "{columns}. Their intervals rest on little data.",
            skipped,
        )
        warnings.warn(message.format(count=skipped, columns=columns), stacklevel=3)


def _variance_factors(R: Floats, rows: Floats) -> Floats:
    """Return xᵀ(AᵀA)⁻¹x for each row x, without forming the inverse.

    Multiplied by the variance of the noise, this is the variance of the prediction at x.
    """
    # In reverse order Rᵀ is upper triangular, which solve handles by plain substitution.
    return np.sum(np.linalg.solve(R.T[::-1, ::-1], rows.T[::-1]) ** 2, axis=0)
