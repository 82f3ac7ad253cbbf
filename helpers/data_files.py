"""The sheets' one data set, without pandas, so that they need NumPy alone."""

import numpy as np

from helpers._setup.locations import DATA_FOLDER
from helpers.numerics.inputs import Floats


def nine_points() -> tuple[Floats, Floats]:
    """The nine points of lesson 2, as the arrays x and y."""
    x, y = np.loadtxt(DATA_FOLDER / "nine_points.csv", delimiter=",", skiprows=1, unpack=True)
    return x, y
