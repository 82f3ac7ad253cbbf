"""The website's Python must have what the helpers need, in versions that they allow."""

import json
import tomllib

import pytest
from packaging.requirements import Requirement

from helpers._course.shared.locations import INSTALLED
from regression_course.site.in_the_browser import FOR_THE_LESSONS, packages_for
from regression_course.site.runtime import LOCK, runtime_files


@pytest.mark.shipped  # the first run needs the network
def test_every_library_on_the_site_is_within_our_bounds():
    packages = json.loads(runtime_files({})[LOCK])["packages"]
    project = tomllib.loads((INSTALLED / "pyproject.toml").read_text("utf-8"))["project"]
    ranges = project["dependencies"] + project["optional-dependencies"]["instructor"]
    needs = [need for need in map(Requirement, ranges) if need.name in packages]
    assert {need.name for need in needs} >= {*FOR_THE_LESSONS, "numpy", "python-calamine"}
    assert [str(n) for n in needs if packages[n.name]["version"] not in n.specifier] == []


def test_a_cell_gets_the_libraries_that_its_helpers_import():
    assert packages_for("from helpers import check, least_squares") == []
    assert packages_for("helpers.diagnose(x, y).leverage") == []
    assert packages_for("fit.theta_intervals()") == ["scipy"]
    assert {"python-calamine", "scikit-learn"} <= set(packages_for("helpers.read_table(f)"))
