"""A notebook is run once, and again whenever anything that it depends on has changed."""

import json
import uuid

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_course.course import read_course
from regression_course.notebook.kernel import run_notebooks
from tests.support.classroom import hand_in
from tests.support.command import edit, run_in

NEVER_TWICE = "import uuid; print(uuid.uuid4())"


def printed(course, code, prose=""):
    notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)])
    assert run_notebooks(read_course(course), {course / "notebooks/a.ipynb": notebook}) == {}
    return notebook.cells[1].outputs[0].text


@pytest.mark.parametrize("file", ["data/a/b.csv", "notebooks/own.py", "../elsewhere.txt"])
def test_a_change_to_a_file_counts_and_a_change_of_words_does_not(course, file):
    code = f'{NEVER_TWICE}; path = "../../elsewhere.txt"  # {uuid.uuid4()}'
    hand_in(course, {file: "1"})
    first = printed(course, code)
    assert printed(course, code, "Reworded") == first
    hand_in(course, {file: "2"})
    assert printed(course, code) != first


def test_a_change_to_a_task_counts_only_where_it_is_named(course):
    codes = [f"{NEVER_TWICE}  # {name} {uuid.uuid4()}" for name in ("add_ones", "nothing")]
    before = [printed(course, code) for code in codes]
    edit(course / "notebooks/exercises/checks/03_exercises.tasks.json", '"hint":"', '"hint":"New')
    assert [printed(course, c) == old for c, old in zip(codes, before, strict=True)] == [
        False,
        True,
    ]


def test_a_notebook_that_writes_a_file_is_run_again(course):
    code = f"print(open('out.txt', 'w').write('{uuid.uuid4()}'))"
    for _ in range(2):
        printed(course, code)
        (course / "notebooks/out.txt").unlink()


def test_commands_share_a_run_until_a_helper_changes(clone):
    lesson = clone / "notebooks/01_means.ipynb"
    edit(lesson, "x, y = ", f"{NEVER_TWICE}; x, y = ")

    def in_the_slides():
        run_in(clone, "slides", "--lessons=1")
        return (clone / "slides/01_means-slides.html").read_text("utf-8")

    run_in(clone, "refresh", lesson)
    saved = json.loads(lesson.read_bytes())["cells"][1]["outputs"][0]["text"][0]
    assert saved in in_the_slides()
    edit(clone / "helpers/data_files.py", "return x, y", "return x, y + 0")
    assert saved not in in_the_slides()
