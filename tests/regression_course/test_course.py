"""Which course a command works on, and what course.toml says of it."""

import os
import shutil

import pytest

from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from tests.regression_course.tasks.test_own_sheet import write_lab
from tests.support.classroom import SOLVED, Graded, hand_in
from tests.support.command import contents, course_command, edit, refusal_in, run_in

LINK = ("link", "github.com/owner/course")
TASKS = "notebooks/solutions/03_exercises_tasks.py"


def test_it_is_found_here_or_above_or_named_or_installed(course, tmp_path):
    said = f"Course: A Sample Course ({course.resolve()})\n"
    assert run_in(course / "notebooks/solutions", *LINK).startswith(said)
    assert run_in(tmp_path, "--course=course", *LINK).startswith(said)
    assert f"(the installed one, in {INSTALLED})" in run_in(tmp_path, *LINK)
    assert "is not a course" in refusal_in(tmp_path, *LINK, "--course=.")
    assert "There is no course here" in refusal_in(tmp_path, "refresh")


def test_edited_points_reach_every_command(course, tmp_path):
    edit(course / TASKS, "@task(\n", "@task(\n    points=8,\n")
    hand_in(tmp_path / "in", {"a.ipynb": SOLVED})
    assert "regression-course refresh" in refusal_in(course, "handout", "../a.zip")
    assert "refresh" in course_command("grade", "in", course=course, cwd=tmp_path).stderr
    run_in(course, "refresh", TASKS)

    run_in(course, "handout", "../public")
    checks = tmp_path / "public/notebooks/exercises/checks/03_exercises.tasks.json"
    assert '"points":8' in checks.read_text("utf-8")
    assert Graded("in", course=course, cwd=tmp_path).score("a.ipynb") == ("12", "15")
    assert "--course" in refusal_in(tmp_path / "public", "grade", "../in")
    run_in(course, "start", "../mine", "--no-launch", "--solutions")
    assert (
        Graded("in", "--force", course=tmp_path / "mine", cwd=tmp_path).score("a.ipynb")[1] == "15"
    )


def test_a_course_among_the_submissions_is_not_run(course):
    assert "among the submissions" in refusal_in(course, "grade", ".")


def test_a_clone_runs_its_own_helpers_whatever_is_installed(clone):
    edit(clone / "helpers/data_files.py", "return x, y", "return x, 100 + y - y")
    run_in(clone, "refresh", "notebooks/01_means.ipynb")
    assert '"100.00\\n"' in (clone / "notebooks/01_means.ipynb").read_text("utf-8")
    run_in(clone, "handout", "a.zip")
    assert b"100 + y" in contents(clone / "a.zip")["helpers/data_files.py"]


def test_a_released_folder_without_settings_still_works(course, tmp_path):
    os.remove(course / "course.toml")
    found = read_course(course)
    assert (found.title, found.editions) == ("The Linear Regression Course", ["en", "zh"])
    shutil.rmtree(course / "notebooks/zh")
    run_in(course, "handout", "../a.zip")
    assert "notebooks/exercises/checks/03_exercises.tasks.json" in contents(tmp_path / "a.zip")
    folder = hand_in(tmp_path / "in", {"a.ipynb": SOLVED})
    assert Graded(folder, course=course, cwd=tmp_path).score("a.ipynb") == ("5", "8")


def test_the_settings_reach_the_handout_and_the_slides(course, tmp_path):
    write_lab(tmp_path / "lab")
    settings = 'title = "R&D <b>101"\neditions = ["en"]\nlessons = "1,3"\nown_sheets = ["../lab"]'
    (course / "course.toml").write_text(settings, "utf-8-sig", newline="\r\n")
    assert "04_" not in run_in(course, "refresh")
    run_in(course, "handout", "../a.zip")
    files = contents(tmp_path / "a.zip")
    notebooks = [name.rpartition("/")[2][:3] for name in files if name.endswith(".ipynb")]
    assert notebooks == ["00_", "01_", "03_", "03_", "lab"]
    assert not [name for name in files if "zh" in name and not name.startswith("helpers/")]
    assert files["README.md"].startswith(rb"# R\&D \<b\>101") and b"zh" not in files["README.md"]
    assert "editions" in refusal_in(course, "handout", "../a.zip", "--language=zh")

    run_in(course, "slides")
    pages = [path.read_text("utf-8") for path in course.glob("slides/*.html")]
    assert len(pages) == 4 and all(">R&amp;D &lt;b&gt;101</p>" in page for page in pages)


@pytest.mark.parametrize("lessons", ['"1-2,4"', "[1, 2, 4]", '" 1 – 2， 4"', '["1-2", 4]'])
def test_lessons_as_people_write_them(course, lessons):
    (course / "course.toml").write_text(f"lessons = {lessons}", "utf-8")
    hand_in(course, {"notebooks/02_lines-new.ipynb": "", "notebooks/04_rates_again.ipynb": ""})
    names = read_course(course).lessons_in("en")
    assert [name.partition("/")[2][:2] for name in names] == ["00", "01", "02", "04", "04"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("format = 2", "newer one"),
        ('titel = "x"', "no setting titel"),
        ("term = 2027", 'term = "…"'),
        ("lessons = 1-4", "line 1.*quotes"),
        ('lessons = "1-7"', "no lesson 6. The last is 5"),
        ('editions = "en"', r'editions = \["…"\]'),
        ('editions = ["zh"]', "made from the English"),
    ],
)
def test_a_slip_in_the_settings_is_named(course, line, message):
    (course / "course.toml").write_text(line + "\n", "utf-8")
    with pytest.raises(ValueError, match=f"course.toml: .*{message}"):
        read_course(course)
