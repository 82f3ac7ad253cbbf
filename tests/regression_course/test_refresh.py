"""refresh, on the tidy path and off it."""

import os
import signal
import subprocess
import time

import nbformat
import psutil
import pytest

from regression_course.tasks.blank_sheet import sheet_from
from tests.regression_course.tasks.test_own_sheet import write_lab
from tests.support.command import PROGRAM, edit, refusal_in, run_in

SOLUTION, SHEET = (f"notebooks/{part}/03_exercises.ipynb" for part in ("solutions", "exercises"))


def test_it_is_repeatable_and_spares_a_students_work(course):
    edit(course / SOLUTION, "The column of ones", "Reworded")
    assert f"saved      {SHEET}" in run_in(course, "refresh", SOLUTION)
    assert "saved" not in run_in(course.parent, "refresh", course / SOLUTION)

    edit(course / SHEET, "...  #", "return 1  #")
    assert "someone's work" in refusal_in(course, "refresh", SOLUTION)
    assert b"return 1  #" in (course / SHEET).read_bytes()
    assert "made from its solution" in refusal_in(course, "refresh", SHEET)


def write_lesson(path, *sources):
    cells = [nbformat.v4.new_markdown_cell("# Title"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_it_keeps_an_edit_that_is_saved_while_it_runs(tmp_path):
    path = write_lesson(tmp_path / "a.ipynb", "open('a.ipynb', 'w').write('my edit')")
    assert "your edit is kept" in refusal_in(tmp_path, "refresh", path)
    assert path.read_text() == "my edit"


def test_it_names_the_cell_that_fails(tmp_path):
    path = write_lesson(tmp_path / "a.ipynb", "1", "x = 1 / 0")
    assert "cell 3, `x = 1 / 0`, raised ZeroDivisionError" in refusal_in(tmp_path, "refresh", path)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_refresh_in_one_line(tmp_path):
    source = "import os, time\nos.mkdir(str(os.getpid()))\ntime.sleep(100)"
    before = write_lesson(tmp_path / "a.ipynb", source).read_bytes()
    with subprocess.Popen(
        [*PROGRAM, "refresh", tmp_path],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (kernels := list(tmp_path.glob("[0-9]*"))) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=50)[1]
    assert errors.endswith("interrupted. No file was left half written.\n")
    assert "Traceback" not in errors and not psutil.pid_exists(int(kernels[0].name))
    assert (tmp_path / "a.ipynb").read_bytes() == before


def test_an_own_sheet_that_waits_for_its_lesson_does_not_stop_it(course, tmp_path):
    write_lab(tmp_path / "lab", name="05_lab")
    edit(course / "course.toml", "own_sheets = []", 'lessons = "1"\nown_sheets = ["../lab"]')
    told = run_in(course, "refresh")
    assert "01_means" in told and "05_lab" not in told


def test_a_remark_that_starts_like_a_mark_stays_in_the_sheet():
    cells = ["x = 1  # by hand, not with polyfit", "y = 60  # by hand: 60"]
    solution = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    assert [cell.source for cell in sheet_from(solution, "lab").cells] == [cells[0], "y = 60"]
