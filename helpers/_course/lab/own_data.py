"""A student's own data, made from their number and the term's code.

The draws go only through arithmetic that every computer rounds alike. Handed-in reports depend on
every detail here.
"""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from helpers._course.checking.own_draws import own_draws
from helpers.data_files import DATA_FOLDER
from helpers.numerics.inputs import Floats

POINTS, TRAINING_WINES, VALIDATION_WINES = 20, 400, 200
# Each feature's column in the file, and roughly its mean and its standard deviation.
FEATURES = {
    "volatile acidity": (1, 0.28, 0.10),
    "residual sugar": (3, 5.9, 4.8),
    "density": (7, 0.9938, 0.0028),
    "pH": (8, 3.2, 0.15),
    "alcohol": (10, 10.6, 1.2),
}
SWEETEST = 25  # g/L; one of the few wines above this would make someone's problem harder


@dataclass(frozen=True, eq=False)
class OwnData:
    x: Floats
    y: Floats
    X_train: Floats
    y_train: Floats
    X_valid: Floats
    y_valid: Floats


def own_data(student_number: object, term_code: object) -> OwnData:
    """Return this student's points and wines for this term."""
    draws = partial(own_draws, student_number, term_code)
    steepness, height, up, above, unit = draws("settings", 5)
    slope = (0.8 + 2.4 * steepness) * (1 if up < 0.5 else -1)
    intercept = (3 + 9 * height) * (1 if above < 0.5 else -1)
    x = np.rint(5 * np.arange(POINTS) + 4 * draws("x", POINTS)) / 10
    noise = draws("noise 1", POINTS) + draws("noise 2", POINTS) - 1
    y = np.rint(100 * (intercept + slope * x + 2 * slope * noise)) / 100

    wines = _distinct_wines()
    order = np.argsort(draws("wines", len(wines)), kind="stable")
    chosen = wines[order[: TRAINING_WINES + VALIDATION_WINES]]
    columns, means, deviations = np.array(list(FEATURES.values())).T
    # One factor for all the features moves the limit, and leaves the condition number alone.
    factors = (1.2 + 2.2 * unit) * (0.95 + 0.1 * draws("units", len(FEATURES)))
    X = np.rint(1000 * factors * (chosen[:, columns.astype(int)] - means) / deviations) / 1000
    ratings, cut = chosen[:, -1], TRAINING_WINES
    return OwnData(x, y, X[:cut], ratings[:cut], X[cut:], ratings[cut:])


@cache
def _distinct_wines() -> Floats:
    rows = np.loadtxt(DATA_FOLDER / "winequality-white.csv", delimiter=";", skiprows=1)
    distinct = np.array(list(dict.fromkeys(map(tuple, rows.tolist()))))
    return distinct[distinct[:, FEATURES["residual sugar"][0]] <= SWEETEST]
