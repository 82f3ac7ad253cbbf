"""Imports run one way, so that a newcomer can read the code from the bottom up."""

import ast
import sys
from collections import Counter
from graphlib import TopologicalSorter

import pytest

import helpers
from helpers._course.shared.locations import PACKAGE

SOURCE = PACKAGE.parent
WITH_PARTS = ["helpers", "regression_course", "regression_course.grading"]


def imports_of(path):
    """Also those inside a function. `from a import b` counts as a.b, which may be a module."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imports(folder):
    paths = list((PACKAGE / folder).rglob("*.py"))
    assert paths
    return [name for path in paths for name in imports_of(path)]


def part_of(module, package):
    """helpers/_course holds both the lowest and the highest layers, so its parts count apart."""
    parts = module.removeprefix(f"{package}.").split(".")
    return ".".join(parts[:2]) if parts[0] == "_course" else parts[0]


@pytest.mark.parametrize("package", WITH_PARTS)
def test_no_parts_of_a_package_import_each_other(package):
    needs = {}
    for path in SOURCE.joinpath(*package.split(".")).rglob("*.py"):
        part = part_of(".".join(path.relative_to(SOURCE).with_suffix("").parts), package)
        inside = [name for name in imports_of(path) if name.startswith(f"{package}.")]
        needs.setdefault(part, set()).update({part_of(name, package) for name in inside} - {part})
    assert len(list(TopologicalSorter(needs).static_order())) > 3  # it raises if there is a ring


def test_no_name_belongs_to_two_classes():
    paths = [*PACKAGE.rglob("*.py"), *(SOURCE / "regression_course").rglob("*.py")]
    nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    counts = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in counts.items() if count > 1] == []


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


def test_what_run_py_imports_needs_nothing_installed():
    paths = [path for path in (PACKAGE / "_course/shared").glob("*.py") if path.stem != "trust"]
    own = ("helpers._course.shared", "helpers.language")
    outside = {n.split(".")[0] for p in paths for n in imports_of(p) if not n.startswith(own)}
    assert outside <= sys.stdlib_module_names


def test_every_public_name_exists_and_is_in_the_reference():
    reference = (PACKAGE.parent / "docs/helpers.md").read_text("utf-8")
    assert [name for name in helpers.__all__ if not hasattr(helpers, name)] == []
    assert [name for name in helpers.__all__ if f"`{name}" not in reference] == []
