"""Write the course to a folder of the student's own, and open it."""

import subprocess
import sys
from pathlib import Path

from helpers._setup.launch import lab_arguments, lab_environment
from helpers._setup.locations import MATERIAL
from helpers._setup.trust import trust_lessons
from helpers._setup.update import Report, read_record, update
from helpers.checking.lookup import CHECKS_SUFFIX
from regression_course.course import course_files

# Release 1.0.0 left no record in a folder, so this one says what it wrote.
RELEASE_1 = MATERIAL / "helpers/_setup/release_1_files.json"
PYTEST_SETTINGS = b"""[pytest]
testpaths = notebooks
addopts = --nbval-current-env --nbval-cell-timeout=300
"""


def write_course(folder: Path, *, solutions: bool) -> Report:
    files = course_files(MATERIAL, solutions=solutions) | {"pytest.ini": PYTEST_SETTINGS}
    # check finds the installed tasks by itself, and a copy here could only fall behind.
    files = {name: content for name, content in files.items() if not name.endswith(CHECKS_SUFFIX)}
    return update(folder, files, assumed=read_record(RELEASE_1), tidy=None)


def launch(folder: Path, language: str) -> int:
    trust_lessons(folder / "notebooks")
    lab = [sys.executable, "-m", *lab_arguments(language)]
    process = subprocess.Popen(lab, cwd=folder, env=lab_environment(language))
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            continue  # JupyterLab gets Ctrl-C too, and asks before it stops.
