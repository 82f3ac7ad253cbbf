"""The figures of the lessons, drawn with matplotlib.

Importing this package gives every matplotlib figure the course's style and font.
Start reading at `line_fit` in fits.py: most of the other functions follow its pattern.

fits.py         data points, with the lines and curves fitted to them
curves.py       the error against the step of gradient descent, or against a setting
landscapes.py   the loss as a surface or as contours, and the path of gradient descent on it
assumptions.py  residual plots and other checks of a fit
comparisons.py  weights and intervals, compared between features
resampling.py   cross-validation folds, and fits to many samples
chance.py       the histogram of a permutation test
style.py        the colours, labels and legends that all figures share
alt_text.py     `show`, which displays a figure with a description for screen readers
"""

from helpers.plots.alt_text import show
from helpers.plots.assumptions import (
    diagnostics,
    interval_bands,
    predicted_against_actual,
    qq_plot,
    residual_plot,
)
from helpers.plots.chance import null_distribution
from helpers.plots.comparisons import bars, coefficient_paths, intervals
from helpers.plots.curves import (
    final_mse_by_rate,
    gap_curves,
    mse_curves,
    tuning_curves,
    weight_curves,
)
from helpers.plots.fits import actual_and_predicted, line_fit, polynomial_fits
from helpers.plots.landscapes import (
    bowl_axes,
    bowl_shapes,
    descent_paths,
    loss_contours,
    loss_surface,
    parabola_steps,
    penalty_shapes,
)
from helpers.plots.resampling import folds, refits
from helpers.plots.style import panels, use_course_style

__all__ = [
    "actual_and_predicted",
    "bars",
    "bowl_axes",
    "bowl_shapes",
    "coefficient_paths",
    "descent_paths",
    "diagnostics",
    "final_mse_by_rate",
    "folds",
    "gap_curves",
    "interval_bands",
    "intervals",
    "line_fit",
    "loss_contours",
    "loss_surface",
    "mse_curves",
    "null_distribution",
    "panels",
    "parabola_steps",
    "penalty_shapes",
    "polynomial_fits",
    "predicted_against_actual",
    "qq_plot",
    "refits",
    "residual_plot",
    "show",
    "tuning_curves",
    "weight_curves",
]

use_course_style()
