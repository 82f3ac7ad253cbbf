import os
import subprocess
import sys

from nbformat import write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers._course.shared.locations import INSTALLED
from tests.support.command import run_in

DIES_ONCE = """
import os
if not os.path.exists("tried"):
    open("tried", "w").close()
    os._exit(1)
"""


def test_a_kernel_that_fails_to_start_gets_a_second_try(course, tmp_path):
    run_in(course, "start", "../mine", "--no-launch")
    write(new_notebook(cells=[new_code_cell("x = 1")]), tmp_path / "mine/own.ipynb")
    (start_up := tmp_path / "ipython/profile_default/startup").mkdir(parents=True)
    (start_up / "dies_once.py").write_text(DIES_ONCE)
    command = [sys.executable, "-m", "pytest", "--nbval", "own.ipynb"]
    environment = os.environ | {"IPYTHONDIR": str(tmp_path / "ipython")}
    done = subprocess.run(command, cwd=tmp_path / "mine", env=environment, capture_output=True)
    assert (tmp_path / "mine/tried").exists() and done.returncode == 0, done.stdout.decode()


def pytest_in(folder, *arguments, **options):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, **options).stdout.decode()


def saved(count, source, text):
    return new_code_cell(source, execution_count=count, outputs=[new_output("stream", text=text)])


def test_a_failure_shows_the_place_both_outputs_and_the_next_step(course):
    cells = [new_markdown_cell("# Own\n\n## The slope"), saved(1, "print('slope', 2)", "slope 3\n")]
    cells += [saved(2, "print(1 / 0)", "5\n"), saved(3, "print(never_made)", "6\n")]
    write(new_notebook(cells=cells), course / "notebooks/own.ipynb")
    said = pytest_in(course, "-p", "regression_course.pytest_plugin", "notebooks/own.ipynb")
    for words in (
        "In notebooks/own.ipynb, cell 2 (marked [1], under “The slope”) gave another output",
        "What was saved:\n    slope 3\n\nWhat came out:\n    slope 2\n",
        "save it by running: regression-course refresh",
        "cell 3 (marked [2], under “The slope”) stopped with an error",
        "What came out:\n    ZeroDivisionError: division by zero\n\nMend the cell",
        "2 failed, 1 passed, 1 skipped",
    ):
        assert words in said.replace("\r", "")


def test_only_everything_adds_the_commands_tests_and_a_missing_tool_is_named(tmp_path):
    without_tools = os.environ | {"PATH": str(tmp_path), "COURSE_CHROMIUM": ""}
    options = ["--collect-only", "-qq", "--ignore=notebooks"]
    plain = pytest_in(INSTALLED, *options, env=without_tools)
    assert "tests/helpers/_course/checking/test_checks.py" in plain and "This needs" not in plain
    assert "tests/regression_course" not in plain and "tests/browser" not in plain
    everything = pytest_in(INSTALLED, *options, "--everything", env=without_tools)
    assert "tests/regression_course/test_course.py" in everything
    assert "This needs Chromium. Install it" in everything
