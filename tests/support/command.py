"""The real command, on the tests' own course, which no edit to the real one can touch."""

import os
import shutil
import subprocess
import sys
import zipfile
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import nbformat

from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.notebook.kernel import run_notebooks

PROGRAM = [sys.executable, "-P", "-m", "regression_course.cli"]
STORED = Path(__file__).parents[1] / "stored"
SAMPLE = STORED / "course"


def _can_confine():
    if os.environ.get("COURSE_REQUIRE_CONFINEMENT"):
        return True
    return bool(find_spec("nono_py") and import_module("nono_py").is_supported())


# The tests' own notebooks are harmless, so they may run where there is no confinement.
CAN_CONFINE = _can_confine()


def course_command(*arguments, course=SAMPLE, env=None, **options):
    """As a user would run it. With course=None, it has to find one."""
    if arguments[:1] == ("grade",) and not CAN_CONFINE:
        arguments += ("--no-isolation",)
    return subprocess.run(
        [*PROGRAM, *map(str, arguments), *([f"--course={course}"] if course else [])],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=(env or os.environ) | {"PYTHONUTF8": "1"},
        **options,
    )


def run_in(folder, *arguments):
    """What a command prints, which must succeed."""
    done = course_command(*arguments, course=None, cwd=folder)
    assert done.returncode == 0, done.stderr
    return done.stdout


def refusal_in(folder, *arguments):
    done = course_command(*arguments, course=None, cwd=folder)
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stdout + done.stderr
    return done.stderr


def copy_of_sample(folder, chinese=False):
    shutil.copytree(SAMPLE, folder)
    if chinese:
        shutil.copytree(INSTALLED / "data", folder / "data")
        shutil.copy(INSTALLED / "translations/zh/messages.po", folder / "translations/zh")
        edit(folder / "course.toml", '["en"]', '["en", "zh"]')
    return folder


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def add_cells(path, *cells):
    notebook = nbformat.read(path, 4)
    notebook.cells += cells
    nbformat.write(notebook, path)


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def execute(notebook, folder):
    assert run_notebooks(read_course(INSTALLED), {folder / "test.ipynb": notebook}) == {}
