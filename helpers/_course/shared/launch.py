"""Start JupyterLab, or another module, and wait for it. Only the standard library is used."""

import os
import subprocess
from pathlib import Path

from helpers._course.shared.locations import COURSE_VARIABLE, START_PAGE, in_edition
from helpers.language import LOCALE_FOLDER

WARM_UP = "import ipykernel.debugger; from helpers import line_fitter, load_iris; load_iris()"


def open_lab(python: Path, course: Path, language: str, arguments: list[str]) -> int:
    """Run JupyterLab on the start page until it is closed, and return its exit code."""
    # The first import of a library compiles it, and matplotlib's also scans the fonts. Have that
    # done on another core while JupyterLab starts, and not in the student's first cell.
    with subprocess.Popen([python, "-c", WARM_UP], cwd=course, stderr=subprocess.DEVNULL):
        run_module(python, course, language, ["helpers._course.shared.trust"])
        start_page = f"--LabApp.default_url=/lab/tree/{in_edition(START_PAGE, language)}"
        return run_module(python, course, language, ["jupyterlab", start_page, *arguments])


def run_module(python: Path, course: Path, language: str, command: list[str]) -> int:
    """Run `python -m …` in the course's folder, and return its exit code."""
    environment = lab_environment(language)
    environment.pop(COURSE_VARIABLE, None)  # `start` has set it to the course that it copied
    environment["PATH"] = f"{python.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    process = subprocess.Popen([python, "-m", *command], cwd=course, env=environment)
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets Ctrl-C too, and asks before it stops.


def lab_environment(language: str) -> dict[str, str]:
    """Return environment variables that set the menus' language for this run only."""
    folders = [str(LOCALE_FOLDER / language), os.environ.get("JUPYTER_CONFIG_PATH")]
    start_up = {"PYTHONSTARTUP": str(Path(__file__).with_name("kernel_start.py"))}
    return start_up | os.environ | {"JUPYTER_CONFIG_PATH": os.pathsep.join(filter(None, folders))}
