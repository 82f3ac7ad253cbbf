"""Each explorer, on ordinary data and on awkward data."""

import numpy as np

import helpers as h
from tests.support.by_hand import x, y

LEVELS = np.tile(np.linspace(-2, 2, 20), 20)
NOISE = np.random.default_rng(1).normal(size=(20, 20))
NOISY = LEVELS**2 + (NOISE - NOISE.mean(axis=0)).ravel()  # the truth is a parabola
EXPLORERS = {
    "line": lambda: h.line_fitter(x, y),
    "line, constant target": lambda: h.line_fitter(x, 0 * y + 3),
    "line, two points": lambda: h.line_fitter([1, 2], [5, 3]),
    "stepper": lambda: h.descent_stepper(x, y, learning_rate=0.3, steps=20),
    "stepper, years": lambda: h.descent_stepper(2000 + x, y, learning_rate=1e-7, steps=20),
    "rate": lambda: h.learning_rate_explorer(np.c_[x, x**2], y),
    "rate, perfect fit": lambda: h.learning_rate_explorer(x, 2 * x + 1),
    "rate, constant column": lambda: h.learning_rate_explorer(np.c_[x, 0 * x + 3], y),
    "batches": lambda: h.stochastic_explorer(x, y),
    "batches, perfect fit": lambda: h.stochastic_explorer(x, 2 * x),
    "polynomial": lambda: h.polynomial_explorer(x, y, x + 0.2, y),
    "polynomial, two values of x": lambda: h.polynomial_explorer(x > 2, y, x > 1, y),
    "polynomial, perfect fit": lambda: h.polynomial_explorer(x, x**2, x + 0.2, (x + 0.2) ** 2),
    "intervals": h.interval_explorer,
    "outlier": lambda: h.outlier_explorer(x, y),
    "outlier, two points": lambda: h.outlier_explorer([1, 2], [5, 3]),
    "outlier, constant target": lambda: h.outlier_explorer(x, 0 * y),
    "Huber": lambda: h.outlier_explorer(x, y, huber=1),
    "Huber, two points": lambda: h.outlier_explorer([1, 2], [5, 3], huber=0.5),
    "threshold": lambda: h.threshold_explorer(LEVELS + NOISE.ravel() > 0, (LEVELS + 2) / 4),
    "threshold, no predicted positives": lambda: h.threshold_explorer([0, 1], [0.2, 0.2]),
    "threshold, certain": lambda: h.threshold_explorer([0, 1], [0, 1], names=["no", "yes"]),
    "refits": lambda: h.refit_explorer(LEVELS, NOISY),
    "refits, constant target": lambda: h.refit_explorer(LEVELS, 0 * NOISY),
    "projection": h.projection_explorer,
}
