"""Imports run one way, so that a student can read helpers/ from the bottom up."""

import ast
import sys

import pytest

import helpers
from helpers.locations import PACKAGE

TOP = ("helpers.exercises", "helpers.grading", "helpers.course", "helpers.cli")


def imports(folder):
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield node.module


def test_numerics_use_only_numpy_and_scipy():
    outside = {name.split(".")[0] for name in imports("numerics") if "helpers.numerics" not in name}
    assert outside - sys.stdlib_module_names == {"numpy", "scipy"}


@pytest.mark.parametrize(
    ("folder", "above"),
    [
        ("plots", (*TOP, "helpers.widgets", "ipywidgets")),
        ("tables", (*TOP, "helpers.widgets", "helpers.plots")),
        ("widgets", TOP),
    ],
)
def test_nothing_imports_from_above(folder, above):
    assert [name for name in imports(folder) if name.startswith(above)] == []


def test_every_public_name_exists_and_is_in_the_reference():
    reference = (PACKAGE.parent / "docs/helpers.md").read_text("utf-8")
    assert [name for name in helpers.__all__ if not hasattr(helpers, name)] == []
    assert [name for name in helpers.__all__ if f"`{name}" not in reference] == []
