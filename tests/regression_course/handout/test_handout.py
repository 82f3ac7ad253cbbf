"""The students' copy, and how a fix reaches it."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from helpers._setup.locations import MATERIAL
from helpers._setup.update import RECORD, update, update_from_zip
from regression_course.handout.omissions import mend_links
from regression_course.refresh import refresh
from regression_course.tasks.blank_sheet import ANSWER
from tests.regression_course.tasks.test_own_sheet import write_lab
from tests.support.classroom import hand_in
from tests.support.command import course_command

STORED = Path(__file__).parents[2] / "stored"
OWN_FILES = ["data/lab/group1.csv", "notebooks/img/rig.png", "notebooks/brief.md"]
SHEET = "notebooks/exercises/03_exercises.ipynb"
LESSON = "notebooks/01_simple_ols_iris.ipynb"


@pytest.fixture
def course(tmp_path):
    for name in ("notebooks", "data"):
        shutil.copytree(MATERIAL / name, tmp_path / "course" / name)
    return hand_in(tmp_path / "course", dict.fromkeys(OWN_FILES, "mine"))


def hand_out(course, *options, name="course.zip"):
    run = course_command("handout", course.parent / name, *options, cwd=course)
    assert run.returncode == 0, run.stderr
    return course.parent / name, run.stdout


def contents(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edit(path, old, new):
    assert old.encode() in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode(), 1))


def test_it_holds_what_a_student_needs_and_no_answer(course):
    files = contents(hand_out(course)[0])
    assert {"run.py", "helpers/checking/check.py", SHEET, *OWN_FILES} <= set(files)
    assert not [n for n in files if "solution" in n or "regression_course" in n or "_tasks" in n]
    everything = b"\n".join(files.values())
    assert b"SOLUTION" not in everything and b"@task" not in everything
    # A lesson may write out what its sheet asks for, but nothing else may.
    elsewhere = b"\n".join(
        data
        for name, data in files.items()
        if not name.startswith(("notebooks/0", "notebooks/zh/0"))
    )
    solutions = [
        json.loads(path.read_bytes()) for path in MATERIAL.glob("notebooks/solutions/*.ipynb")
    ]
    sources = "\n".join("".join(cell["source"]) for book in solutions for cell in book["cells"])
    lines = [line.strip() for answer in ANSWER.finditer(sources) for line in answer[0].splitlines()]
    returns = [line for line in lines if line.startswith("return ") and len(line) > 25]
    assert len(returns) > 20 and [line for line in returns if line.encode() in elsewhere] == []


def test_chosen_lessons_and_an_own_sheet_leave_no_dead_link(course, tmp_path):
    list(refresh([write_lab(tmp_path / "lab")]))
    hand_in(tmp_path / "lab/exercises", {"readings.csv": "1"})
    path, report = hand_out(course, "--lessons=1-2,4", f"--tasks={tmp_path / 'lab'}")
    files = contents(path)
    sheets = {
        name.removeprefix("notebooks/exercises/") for name in files if "ks/exercises/" in name
    }
    stems = ["01_exercises", "02_exercises", "04_exercises", "lab"]
    assert sheets == {
        "readings.csv",
        "checks/lab_report.tasks.json",
        *(f"{s}.ipynb" for s in stems),
        *(f"checks/{s}.tasks.json" for s in stems),
    }
    assert not any(b"03_gradient" in name.encode() + content for name, content in files.items())
    assert b"04_learning_rate_sweep.ipynb)" in files["notebooks/00_start_here.ipynb"]
    assert "took out its links to 03_gradient" in report and list(mend_links(files)) == []


@pytest.mark.parametrize("leak", ["worked in", "holds solutions"])
def test_an_answer_that_has_strayed_stops_it(course, leak):
    if leak == "worked in":
        edit(course / SHEET, "...  #", "return 1  #")
    else:
        shutil.copy(
            course / "notebooks/solutions/03_exercises.ipynb", course / "notebooks/copy.ipynb"
        )
    run = course_command("handout", "../out.zip", cwd=course)
    assert run.returncode == 1 and leak in run.stderr and not (course.parent / "out.zip").exists()


def test_a_sheet_that_is_older_than_its_solution_stops_it(course):
    edit(course / SHEET.replace("exercises/", "solutions/"), "The column of ones", "Reworded")
    run = course_command("handout", "../out.zip", cwd=course)
    assert run.returncode == 1 and "regression-course refresh" in run.stderr


def test_a_folder_from_start_is_handed_out_with_its_checks(tmp_path):
    course_command("start", tmp_path / "mine", "--no-launch", check=True)
    files = contents(hand_out(tmp_path / "mine", "--lessons=3")[0])
    assert [name for name in files if "checks/" in name] == [
        "notebooks/exercises/checks/03_exercises.tasks.json"
    ]


def test_a_folder_has_the_same_content_and_follows_later_choices(course):
    folder, _ = hand_out(course, name="public")
    found = {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }
    assert found == contents(hand_out(course)[0])
    hand_out(course, "--lessons=1", name="public")
    assert not (folder / SHEET).exists() and (folder / LESSON).exists()


def test_a_fix_reaches_a_student_with_nothing_installed(course, tmp_path):
    desk = tmp_path / "张三 José"
    shutil.unpack_archive(hand_out(course)[0], desk)
    edit(desk / SHEET, "...  #", "return 1  #")
    edit(desk / LESSON, '"execution_count": 1,', '"execution_count": 9,')  # only run again
    edit(desk / "notebooks/brief.md", "mine", "my notes")
    work = (desk / SHEET).read_bytes()
    edit(course / LESSON, "petal", "mended petal")
    edit(course / "notebooks/solutions/03_exercises.ipynb", "The column of ones", "A mended title")
    list(refresh([course / "notebooks/solutions/03_exercises.ipynb"]))

    command = [sys.executable, "-S", "-X", "utf8", desk / "run.py", "update", hand_out(course)[0]]
    report = subprocess.check_output(command, encoding="utf-8")
    assert (
        LESSON in report
        and f"{SHEET} -> 03_exercises-new.ipynb" in report
        and "brief" not in report
    )
    assert b"mended petal" in (desk / LESSON).read_bytes() and (desk / SHEET).read_bytes() == work
    assert b"A mended title" in (desk / SHEET.replace(".ipynb", "-new.ipynb")).read_bytes()
    assert len(subprocess.check_output(command, encoding="utf-8").splitlines()) == 1


def test_work_in_the_new_version_is_kept_too(tmp_path):
    for version, spare in [("1", "a.txt"), ("2", "a-new.txt"), ("3", "a-new2.txt")]:
        update(tmp_path, {"a.txt": version.encode()}, assumed={}, tidy="")
        assert (tmp_path / spare).read_text() == version
        (tmp_path / spare).write_text("work")
    assert [path.read_text() for path in tmp_path.glob("a*")] == ["work"] * 3


@pytest.mark.parametrize("names", [["a.txt"], [RECORD, "../outside.txt"], [RECORD, "/outside.txt"]])
def test_only_a_handout_is_unpacked(tmp_path, names):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name in names:
            archive.writestr(name, "")
    with pytest.raises(ValueError, match="not a handout"):
        update_from_zip(tmp_path / "desk", tmp_path / "a.zip")
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]


def test_start_updates_a_folder_of_format_1(tmp_path):
    untouched, answered = (tmp_path / f"notebooks/exercises/0{n}_exercises.ipynb" for n in (4, 3))
    untouched.parent.mkdir(parents=True)
    shutil.copy(STORED / "blank_sheet_4_format_1.json", untouched)
    shutil.copy(work := STORED / "format_1/03_exercises.ipynb.json", answered)
    report = course_command("start", tmp_path, "--no-launch", check=True).stdout
    assert untouched.read_bytes() == (MATERIAL / untouched.relative_to(tmp_path)).read_bytes()
    assert answered.read_bytes() == work.read_bytes() and (tmp_path / LESSON).exists()
    assert answered.with_stem("03_exercises-new").read_bytes() == (MATERIAL / SHEET).read_bytes()
    assert "04_exercises.ipynb\n" in report and "-> 03_exercises-new.ipynb" in report

    assert not (tmp_path / "notebooks/solutions").exists()
    course_command("start", tmp_path, "--no-launch", "--solutions", check=True)
    assert len(list(tmp_path.glob("notebooks/solutions/0*"))) == 18
