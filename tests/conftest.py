import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import matplotlib
import pytest

from helpers import load_wine, split, standardize
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from tests.support.command import copy_of_sample

matplotlib.use("Agg")
collect_ignore = ["stored"]
ONLY_WITH_EVERYTHING = [Path(__file__).with_name(name) for name in ("regression_course", "browser")]


def pytest_ignore_collect(collection_path, config):
    """An instructor who has edited the course has not touched our command or the browser code.

    pytest does not ask about a path that is named on the command line, so that still runs.
    """
    if collection_path in ONLY_WITH_EVERYTHING and not config.getoption("everything"):
        return True
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """An instructor's edits are no fault, so tests of our own content run only when asked for."""
    for item in items:
        if config.getoption("everything") and set(item.path.parents) & {*ONLY_WITH_EVERYTHING}:
            item.add_marker("slow")  # so that `-m slow` chooses just what --everything adds
    unwanted = set() if os.environ.get("COURSE_AS_SHIPPED") else {"shipped"}
    if not config.getoption("everything"):
        unwanted.add("slow")
    if "zh" not in read_course(INSTALLED).editions:
        unwanted.add("chinese")
    left_out = [item for item in items if any(map(item.get_closest_marker, unwanted))]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


@pytest.fixture
def course(tmp_path):
    return copy_of_sample(tmp_path / "course")


@pytest.fixture
def clone(course):
    """The small course, with code of its own as a clone has."""
    for name in ("helpers", "regression_course", "binder", "data"):
        shutil.copytree(
            INSTALLED / name, course / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ["run.py", "hatch_build.py", "pyproject.toml", "requirements.txt", "LICENSE"]:
        shutil.copy(INSTALLED / name, course)
    for name in (".gitattributes", ".gitignore"):
        shutil.copy(INSTALLED / name, course)
    return course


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
