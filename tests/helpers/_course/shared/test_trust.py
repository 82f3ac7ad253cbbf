"""JupyterLab is told to trust only what the course made."""

import shutil

import nbformat
import pytest
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_output

from helpers._course.shared.locations import INSTALLED
from helpers._course.shared.trust import trust_lessons
from tests.support.command import add_cells, run_in


@pytest.fixture(autouse=True)
def own_signatures(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))


def is_trusted(path):
    return NotebookNotary().check_signature(nbformat.read(path, 4))


def test_a_classmates_notebook_is_not_trusted_under_any_name(course, tmp_path):
    run_in(course, "handout", "../desk")
    ours, replaced = (tmp_path / f"desk/notebooks/{n}.ipynb" for n in ("01_means", "02_lines"))
    hiding = new_output("display_data", {"text/html": "<style>body { display: none }</style>"})
    add_cells(replaced, new_code_cell(outputs=[hiding]))
    sent = shutil.copy(replaced, replaced.with_stem("sent"))
    trust_lessons(tmp_path / "desk")
    assert [is_trusted(path) for path in (ours, replaced, sent)] == [True, False, False]


@pytest.mark.shipped
def test_every_lesson_in_a_clone_is_trusted():
    """If this fails, run `regression-course refresh`."""
    trust_lessons(INSTALLED)
    lessons = [p for at in ("", "zh/") for p in INSTALLED.glob(f"notebooks/{at}[0-9]*.ipynb")]
    assert len(lessons) == 24 and all(map(is_trusted, lessons))
