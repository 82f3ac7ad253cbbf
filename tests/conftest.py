import os
from pathlib import Path
from types import SimpleNamespace

import matplotlib
import pytest

from helpers import load_wine, split, standardize

matplotlib.use("Agg")


@pytest.fixture(scope="session")
def wine():
    table = load_wine()
    X, X_test, y, y_test = split(table.drop(columns="quality"), table["quality"])
    Z, Z_test = standardize(X, X_test)
    return SimpleNamespace(X=X, X_test=X_test, Z=Z, Z_test=Z_test, y=y, y_test=y_test)


@pytest.fixture(scope="session")
def reference_data():
    """A folder of outside data that the course does not ship: see docs/contributing.md."""
    folder = os.environ.get("COURSE_REFERENCE_DATA")
    if not folder:
        pytest.skip("COURSE_REFERENCE_DATA is not set")
    return Path(folder)
