"""An instructor's own sheet, made from the very text of the manual, outside the checkout."""

import re
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers._setup.locations import INSTALLED
from regression_course.course import read_course
from regression_course.refresh import refresh
from regression_course.tasks.blank_sheet import BLANK
from tests.support.classroom import SOLVED, Graded, hand_in
from tests.support.command import SAMPLE, course_command, execute

MANUAL = (INSTALLED / "docs/own-sheets.md").read_text("utf-8")
TASKS, *CELLS = (code.strip() for code in re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL))


def write_lab(folder, tasks=TASKS, cells=CELLS, name="lab"):
    notebook = new_notebook(cells=[new_markdown_cell("# Lab"), *map(new_code_cell, cells)])
    files = {f"{name}_tasks.py": tasks, f"{name}.ipynb": nbformat.writes(notebook)}
    return hand_in(folder / "solutions", files).parent


def test_it_is_built_checked_and_graded(tmp_path):
    write_lab(tmp_path / "my-lab")
    course_command("refresh", "my-lab", cwd=tmp_path, check=True)
    desk = shutil.copytree(tmp_path / "my-lab/exercises", tmp_path / "student")
    assert not any(b"abs(" in path.read_bytes() for path in desk.rglob("*.*"))

    answers = {"right": "return abs(y - y_pred).max()", "wrong": "return (y - y_pred).max()"}
    shown = {}
    for name, line in answers.items():
        sheet = nbformat.read(desk / "lab.ipynb", 4)
        sheet.cells[-1].source = sheet.cells[-1].source.replace(BLANK.removeprefix(r"\1"), line)
        execute(sheet, desk)
        shown[name] = sheet.cells[-1].outputs[0].data["text/plain"]
        hand_in(tmp_path / "submissions", {f"{name}.ipynb": nbformat.writes(sheet)})
    assert "correct" in shown["right"] and "A miss can be negative." in shown["wrong"]

    hand_in(tmp_path / "submissions", {"three.ipynb": SOLVED})
    forgotten = Graded("submissions", cwd=tmp_path)
    assert forgotten.score("right.ipynb") == ("", "") and "--tasks" in forgotten.summary
    graded = Graded("submissions", "--tasks=my-lab", "--force", cwd=tmp_path)
    assert [graded.score(name) for name in graded.rows] == [("3", "3"), ("5", "5"), ("0", "3")]
    assert all(shown[name] in graded.feedback(f"{name}.ipynb") for name in answers)

    write_lab(tmp_path / "my-lab", TASKS.replace("return max", "return min"))
    stale = course_command("grade", "submissions", "--tasks=my-lab", "--force", cwd=tmp_path)
    assert stale.returncode == 1 and "differ from the students' ticks" in stale.stderr


@pytest.mark.parametrize(
    ("tasks", "message"),
    [
        (TASKS + "\n" + TASKS, r"line \d+: Two tasks are called largest_error"),
        (TASKS.replace("largest_error", "gradient"), "both have a task called gradient"),
        (TASKS.replace("points=3", "points=-3"), "points must be a positive number"),
        (TASKS.replace("points=3", "marks=3"), r"line \d+: .*'marks'"),
        (TASKS.replace("max(y - y_pred)", "max(abs(y - y_pred))"), "results of the right answer"),
        (
            TASKS.replace("max(y - y_pred)", "max(y - p)"),
            "'no absolute value' of largest_error raised NameError",
        ),
        (TASKS.replace("largest_error", "total"), "has a column called total"),
        (TASKS.replace("points=3", "ready_made='max'"), "must be a list"),
        (
            "from random import random\n"
            + TASKS.replace("=two_vectors", "=lambda *_: (random(), 1)"),
            "only from the generator",
        ),
        (TASKS.replace("=two_vectors", "=lambda g, rows: g.random(rows)"), "must return a tuple"),
        (TASKS.replace("=two_vectors", "=lambda g, rows: ({}, {})"), "is a dict"),
        (TASKS.replace("return max(", "return str("), "must return a number"),
        (TASKS + "\n(", "SyntaxError"),
        ("", "declares no task"),
    ],
)
def test_a_fault_in_the_tasks_is_named(tmp_path, tasks, message):
    with pytest.raises(ValueError, match=message):
        list(refresh(read_course(SAMPLE), [write_lab(tmp_path, tasks)]))


def test_a_solution_that_fails_its_own_task_is_not_handed_out(tmp_path):
    write_lab(tmp_path, cells=[cell.replace("np.max", "np.min") for cell in CELLS])
    with pytest.raises(ValueError, match=r"check\(largest_error\) passing"):
        list(refresh(read_course(SAMPLE), [tmp_path]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


def test_an_answer_without_markers_is_not_handed_out(tmp_path):
    write_lab(tmp_path, cells=[re.sub(r" *# \w+ SOLUTION\n", "", cell) for cell in CELLS])
    with pytest.raises(ValueError, match="give away the answer to largest_error"):
        list(refresh(read_course(SAMPLE), [tmp_path]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


def test_a_renamed_sheet_leaves_no_stale_checks(tmp_path):
    hand_in(
        tmp_path,
        {"exercises/checks/a.tasks.json": '{"format": 1, "tasks": [{"name": "largest_error"}]}'},
    )
    list(refresh(read_course(SAMPLE), [write_lab(tmp_path)]))
    assert [path.name for path in (tmp_path / "exercises/checks").iterdir()] == ["lab.tasks.json"]
