"""What JupyterLab's kernels see."""

import sys
from pathlib import Path

from helpers._course.shared.launch import run_module
from helpers._course.shared.locations import COURSE_VARIABLE, INSTALLED


def test_a_folder_uses_its_own_data_and_not_that_of_the_course_it_came_from(course, monkeypatch):
    monkeypatch.setenv(COURSE_VARIABLE, str(INSTALLED))  # as `start` has it
    (course / "data").mkdir()
    (course / "look.py").write_text(
        "import helpers; open('seen', 'w').write(helpers.DATA_FOLDER.parent.name)"
    )
    assert run_module(Path(sys.executable), course, "en", ["look"]) == 0
    assert (course / "seen").read_text() == course.name
