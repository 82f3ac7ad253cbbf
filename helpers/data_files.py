"""The folder of the data files, and the one data set that the exercise sheets use.

This module is separate from datasets.py because the sheets must run without pandas.
"""

import numpy as np

from helpers._course.shared.locations import course_in_use, material
from helpers.numerics.inputs import Floats

DATA_FOLDER = material(course_in_use(), "data")


def nine_points() -> tuple[Floats, Floats]:
    """Return the nine points of lesson 2 as two NumPy arrays.

    Returns
    -------
    x, y : ndarray of shape (9,)
        The same numbers as the columns of `load_nine_points()`.

    Examples
    --------
    >>> from helpers import nine_points
    >>> x, y = nine_points()
    >>> x.shape, y.shape
    ((9,), (9,))
    """
    x, y = np.loadtxt(DATA_FOLDER / "nine_points.csv", delimiter=",", skiprows=1, unpack=True)
    return x, y
