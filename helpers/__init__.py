"""Everything that the lessons import. In a notebook, `least_squares??` shows a helper's source.

numerics/     fitting and measuring. Start with metrics.py, and then descent.py
plots/        figures, in one style
explorers/    figures that follow sliders
tables/       reading and preparing your own data
datasets.py   the irises, the nine points, the wines, the penguins and the carbon dioxide
estimator.py  gradient descent as a scikit-learn estimator
language.py   the choice between English and Chinese, whose words are in locale/
_course/      check(), hints, practice and updating, which you need not read
"""

import logging
from importlib import import_module
from typing import Any

# On a slow first start, matplotlib announces its scan of the fonts in red, like an error.
logging.getLogger("matplotlib.font_manager").addFilter(
    lambda record: "building the font cache" not in record.getMessage()
)

# Each name is imported on first use, so check() does not wait for matplotlib and scikit-learn.
_NAMES_BY_MODULE = {
    "datasets": ["load_co2", "load_iris", "load_nine_points", "load_penguins", "load_wine"],
    "_course.drills.practice": ["practice"],
    "estimator": ["GradientDescentRegressor"],
    "_course.checking.check": ["check"],
    "_course.checking.choices": ["choose"],
    "_course.checking.hints": ["hint"],
    "_course.checking.progress": ["progress"],
    "_course.checking.report": ["Report"],
    "_course.checking.stale": ["require_up_to_date", "stop_at_errors"],
    "_course.lab.lab_report": ["LabReport"],
    "language": ["use_language"],
    "numerics.closed_form": ["least_squares"],
    "numerics.descent": ["gradient_descent", "steps_to_floor", "sweep"],
    "numerics.metrics": ["baseline_mse", "mae", "mse", "r2", "rmse"],
    "numerics.rounding": ["round_down", "round_up"],
    "numerics.scaling": ["standardize"],
    "numerics.split": ["split"],
    "numerics.stochastic": ["stochastic_descent"],
    "numerics.surface": ["condition_number", "stability_limit"],
    "numerics.uncertainty": ["bootstrap", "diagnose", "variance_inflation"],
    "data_files": ["DATA_FOLDER", "nine_points"],
    "tables.columns": ["describe_columns", "find_column", "preview"],
    "tables.display": ["format_number"],
    "tables.prepare": ["prepare"],
    "tables.read": ["read_table"],
    "tables.save": ["save_table", "with_predictions"],
    "tables.versions": ["compare_versions", "ridge_penalty"],
    "explorers.catalogue": [
        "descent_stepper",
        "interval_explorer",
        "learning_rate_explorer",
        "line_fitter",
        "polynomial_explorer",
        "projection_explorer",
        "refit_explorer",
        "stochastic_explorer",
        "outlier_explorer",
        "threshold_explorer",
    ],
}
MODULE_OF = {name: module for module, names in _NAMES_BY_MODULE.items() for name in names}
__all__ = sorted(MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in MODULE_OF:
        raise AttributeError(f"helpers has nothing called {name!r}")
    return getattr(import_module(f"helpers.{MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
