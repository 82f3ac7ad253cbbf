"""Imports run one way, so that a student can read helpers/ from the bottom up."""

import ast
import sys

import pytest

import helpers
from helpers._course.shared.locations import PACKAGE


def imports(folder):
    paths = list((PACKAGE / folder).rglob("*.py"))
    assert paths
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_numerics_use_only_numpy_and_scipy():
    own = ("helpers.numerics", "helpers.language")
    outside = {name.split(".")[0] for name in imports("numerics") if not name.startswith(own)}
    assert outside - sys.stdlib_module_names == {"numpy", "scipy"}


@pytest.mark.parametrize(
    ("folder", "above"),
    [
        ("plots", ("helpers.explorers", "ipywidgets")),
        ("tables", ("helpers.explorers", "helpers.plots")),
        ("_course/checking", ("helpers.numerics", "helpers.plots", "helpers.tables")),
        (".", ("regression_course",)),
    ],
)
def test_nothing_imports_from_above(folder, above):
    assert [name for name in imports(folder) if name.startswith(above)] == []


def test_every_public_name_exists_and_is_in_the_reference():
    reference = (PACKAGE.parent / "docs/helpers.md").read_text("utf-8")
    assert [name for name in helpers.__all__ if not hasattr(helpers, name)] == []
    assert [name for name in helpers.__all__ if f"`{name}" not in reference] == []
