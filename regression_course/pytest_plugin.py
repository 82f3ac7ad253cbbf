"""What we add to `pytest --nbval`.

It keeps to the notebooks that are in use, checks the numbers in their text, and words a failure
for a lecturer. The notebooks themselves are run and compared by nbval.
"""

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import nbval.kernel
import pytest
from jupyter_client import KernelManager
from nbval.kernel import start_new_kernel
from nbval.plugin import IPyNbCell, NbCellError

from regression_course.course import Course, is_generated, read_course
from regression_course.notebook.failures import account_of, stopped_with_an_error
from regression_course.notebook.files import has_been_run, read_notebook
from regression_course.notebook.prose import unsupported_numbers
from regression_course.notebook.quick_start import without_debugger

COURSE = pytest.StashKey[Course]()
HAS_STOPPED = pytest.StashKey[bool]()  # for a notebook in which a cell has raised an error
REMEDY = (
    "Correct the text, or print the number in a cell nearby. If it is worked by hand, end its cell "
    "with a line like this, after an empty one: <!-- by hand: {number} -->"
)


def pytest_addoption(parser: pytest.Parser) -> None:
    about = "also test the regression-course command, the website and the browser"
    parser.addoption("--everything", action="store_true", help=about)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config: pytest.Config) -> int | None:
    """Use no workers for a single file, which is quicker. Otherwise xdist uses one per core."""
    files = {name.partition("::")[0] for name in config.args}
    return 0 if len(files) == 1 and os.path.isfile(min(files)) else None


def pytest_configure(config: pytest.Config) -> None:
    try:
        config.stash[COURSE] = course = read_course(config.rootpath.resolve())
    except ValueError as error:
        raise pytest.UsageError(error) from None
    if course.is_a_clone:  # its notebooks must import its own helpers, whatever is installed
        os.environ["PYTHONPATH"] = course.python_path
    if config.getoption("numprocesses", None):  # every core is busy, so threads would only compete
        os.environ.setdefault("OMP_NUM_THREADS", "1")
    nbval.kernel.KernelManager = without_debugger(KernelManager)
    nbval.kernel.start_new_kernel = _start_with_a_second_try


def _start_with_a_second_try(**settings: Any) -> Any:
    """Start a kernel, and try once more if that fails.

    Jupyter picks a kernel's ports a moment before it binds them, so another kernel may take them.
    """
    try:
        return start_new_kernel(**settings)
    except RuntimeError:
        return start_new_kernel(**settings)


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    if collection_path.is_relative_to(config.rootpath / "notebooks"):
        name = collection_path.relative_to(config.rootpath).as_posix()
        return None if config.stash[COURSE].uses(name) else True
    return None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.File | None:
    if file_path.suffix == ".ipynb" and parent.config.getoption("nbval"):
        return Text.from_parent(parent, path=file_path)
    return None


def pytest_runtest_setup(item: pytest.Item) -> None:
    if isinstance(item, IPyNbCell) and item.parent.stash.get(HAS_STOPPED, False):
        pytest.skip("an earlier cell of this notebook stopped with an error")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    error = call.excinfo and call.excinfo.value
    # With no traceback or comparison, it is a time-out, and nbval's own words say so.
    if isinstance(item, IPyNbCell) and isinstance(error, NbCellError) and error.inner_traceback:
        root, outputs = item.config.stash[COURSE].root, item.test_outputs
        item.parent.stash[HAS_STOPPED] = stopped_with_an_error(item.cell, outputs)
        name, generated = item.nodeid.partition("::")[0], is_generated(root, item.path)
        report.longrepr = account_of(
            name, item.parent.nb, item.cell, outputs, is_generated=generated
        )
    return report


class Text(pytest.File):
    """Collects the test of the numbers in one notebook's text."""

    def collect(self) -> list[pytest.Item]:
        return [Numbers.from_parent(self, name="Numbers in the text")]


class Numbers(pytest.Item):
    """Tests that the numbers in a notebook's text agree with its saved outputs.

    nbval tests separately that the code still gives those outputs.
    """

    def runtest(self) -> None:
        notebook = read_notebook(self.path)
        if has_been_run(notebook) and (wrong := list(unsupported_numbers(notebook))):
            lines = [f"Cell {cell}: nothing prints {n}, in “{text}”" for cell, n, text in wrong]
            pytest.fail("\n".join([*lines, REMEDY.format(number=wrong[0][1])]), pytrace=False)

    def reportinfo(self) -> tuple[Any, None, str]:
        return self.path, None, f"{self.nodeid.partition('::')[0]}: {self.name}"
