"""Where the data is, and the sheets' one data set, which they load with NumPy alone."""

import numpy as np

from helpers._course.shared.locations import course_in_use, material
from helpers.numerics.inputs import Floats

DATA_FOLDER = material(course_in_use(), "data")


def nine_points() -> tuple[Floats, Floats]:
    """The nine points of lesson 2, as the arrays x and y."""
    x, y = np.loadtxt(DATA_FOLDER / "nine_points.csv", delimiter=",", skiprows=1, unpack=True)
    return x, y
