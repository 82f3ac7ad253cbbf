"""How far to trust a least-squares fit: lesson 7's formulas."""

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
    """The intervals assume independent errors with one common variance. Each is (low, high)."""

    model: LinearModel
    fitted: Floats
    residuals: Floats
    leverage: Floats
    R: Floats  # triangular, with RᵀR = AᵀA

    @property
    def degrees_of_freedom(self) -> int:
        return len(self.residuals) - len(self.R)

    @property
    def residual_deviation(self) -> float:
        """s, the estimate of the noise's standard deviation."""
        return float(np.sqrt(self.residuals @ self.residuals / self.degrees_of_freedom))

    @property
    def standardized_residuals(self) -> Floats:
        """Each residual in units of its own deviation; 0 where the fit must pass through a row."""
        deviations = self.residual_deviation * np.sqrt(np.maximum(1 - self.leverage, 0))
        free = (self.leverage < 1 - 1e-10) & (deviations > 0)
        return np.divide(self.residuals, deviations, out=np.zeros_like(deviations), where=free)

    @property
    def standard_errors(self) -> Floats:
        """One for each entry of θ, the intercept first."""
        return self.residual_deviation * np.sqrt(_variance_factors(self.R, np.eye(len(self.R))))

    def theta_intervals(self, level: float = 0.95) -> tuple[Floats, Floats]:
        return self._t_intervals(self.model.theta, self.standard_errors, level)

    def confidence_intervals(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """For the mean of y among all cases with these features."""
        return self._intervals_at(X, level, own_noise=0)

    def prediction_intervals(self, X: ArrayLike, level: float = 0.95) -> tuple[Floats, Floats]:
        """For the y of one new case, which has its own noise on top."""
        return self._intervals_at(X, level, own_noise=1)

    def _intervals_at(self, X: ArrayLike, level: float, own_noise: int) -> tuple[Floats, Floats]:
        predictions = self.model.predict(X)
        factors = own_noise + _variance_factors(self.R, add_ones(self.model.features(X)))
        return self._t_intervals(predictions, self.residual_deviation * np.sqrt(factors), level)

    def _t_intervals(self, centres: Floats, errors: Floats, level: float) -> tuple[Floats, Floats]:
        from scipy import special  # only here, since the sheets must run on NumPy alone

        # The same t as scipy.stats.t.ppf, without that module's slow import.
        t = special.stdtrit(self.degrees_of_freedom, (1 + as_number(level, "level", below=1)) / 2)
        return centres - t * errors, centres + t * errors


def diagnose(X: ArrayLike, y: ArrayLike) -> Diagnosis:
    """Fit least squares, and keep what residual plots and intervals need."""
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
    """Each feature's VIF, 1/(1 − R²), where R² is that of predicting it from the others."""
    # 1/(1 − R²) is TSS/RSS, and 1/RSS stands on the diagonal of (AᵀA)⁻¹, so one R serves them all.
    R = diagnose(X, np.zeros(len(as_features(X)))).R  # R does not depend on the target
    centred_sums_of_squares = np.sum(R[1:, 1:] ** 2, axis=0)
    return _variance_factors(R, np.eye(len(R)))[1:] * centred_sums_of_squares


def bootstrap(X: ArrayLike, y: ArrayLike, *, resamples: int = 1000, seed: int = 0) -> Floats:
    """θ refitted on rows drawn with replacement: one row of the result for each resample.

    A resample that misses all the rows of a rare feature has no fit, so another is drawn instead.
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
    """xᵀ(AᵀA)⁻¹x for each row x, with no inverse formed."""
    # In reverse order Rᵀ is upper triangular, which solve handles by plain substitution.
    return np.sum(np.linalg.solve(R.T[::-1, ::-1], rows.T[::-1]) ** 2, axis=0)
