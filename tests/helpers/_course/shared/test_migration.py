"""What earlier releases wrote is still known as ours. Never regenerate tests/stored."""

import shutil

import pandas as pd
import pytest

from helpers import save_table
from tests.support.command import STORED, edit, run_in

RELEASED = STORED / "release_1_1"


def test_a_folder_of_release_1_0(course, tmp_path):
    untouched, answered = (tmp_path / f"notebooks/exercises/0{n}_exercises.ipynb" for n in (4, 3))
    untouched.parent.mkdir(parents=True)
    shutil.copy(STORED / "blank_sheet_4_format_1.json", untouched)
    shutil.copy(work := STORED / "format_1/03_exercises.ipynb.json", answered)
    report = run_in(course, "start", tmp_path, "--no-launch")
    assert b"choose(" in untouched.read_bytes(), "that release had no questions"
    assert answered.read_bytes() == work.read_bytes()
    assert b"choose(" in answered.with_stem("03_exercises-new").read_bytes()
    assert "04_exercises.ipynb\n" in report and "-> 03_exercises-new.ipynb" in report
    assert "hand in only that" in report and not (tmp_path / "notebooks/solutions").exists()


def test_a_record_of_format_1(course, tmp_path):
    lessons = [tmp_path / "desk/notebooks" / name for name in ("01_means.ipynb", "02_lines.ipynb")]
    lessons[0].parent.mkdir(parents=True)
    shutil.copy(RELEASED / "course-files.json", tmp_path / "desk/.course-files.json")
    for lesson in lessons:
        shutil.copy(course / "notebooks" / lesson.name, lesson)
        edit(course / "notebooks" / lesson.name, "That is all", "Mended")
    edit(lessons[1], "nine_points()", "my_points()")
    assert "02_lines-new.ipynb" in run_in(course, "start", "../desk", "--no-launch")
    assert b"Mended" in lessons[0].read_bytes() and b"my_points" in lessons[1].read_bytes()


def test_a_receipt(tmp_path):
    shutil.copy(RELEASED / "out.csv.receipt", tmp_path / ".out.csv.receipt")
    (path := tmp_path / "out.csv").write_text("mine")
    with pytest.raises(ValueError, match="exists already"):
        save_table(pd.DataFrame({"a": [2]}), path, overwrite="own")
    shutil.copy(RELEASED / "out.csv", path)
    save_table(pd.DataFrame({"a": [2]}), path, overwrite="own")
    assert path.read_text("utf-8-sig").split() == ["a", "2"]


def test_slides_are_replaced_and_a_file_of_ones_own_is_not(course):
    (folder := course / "slides").mkdir()
    shutil.copy(RELEASED / "01_means-handout.html", folder)
    (folder / "01_means-slides.html").write_text("mine")
    assert "01_means-slides-new.html" in run_in(course, "slides", "--lessons=1")
    assert "A Sample Course" in (folder / "01_means-handout.html").read_text("utf-8")
    assert (folder / "01_means-slides.html").read_text() == "mine"
