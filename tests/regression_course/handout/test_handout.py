"""The students' copy, week by week."""

import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
import pytest
from packaging.requirements import Requirement

from helpers._course.shared.file_record import RECORD
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_folder
from tests.regression_course.tasks.test_own_sheet import write_lab
from tests.support.classroom import hand_in
from tests.support.command import add_cells, contents, edit, refusal_in, run_in

OWN_FILES = ["data/lab/group1.csv", "notebooks/img/rig.png", "notebooks/brief.md"]
SHEET = "notebooks/exercises/03_exercises.ipynb"
SOLUTION = "notebooks/solutions/03_exercises.ipynb"
START, LESSON = "notebooks/00_start_here.ipynb", "notebooks/02_lines.ipynb"


def hand_out(course, *options, name="course.zip"):
    return course.parent / name, run_in(course, "handout", course.parent / name, *options)


def update(desk, handout):
    """With nothing installed."""
    command = [sys.executable, "-S", "-X", "utf8", desk / "run.py", "update", handout]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    return done.stdout + done.stderr


def test_it_holds_what_a_student_needs_and_no_answer(course):
    path, report = hand_out(hand_in(course, dict.fromkeys(OWN_FILES, "mine")))
    files = contents(path)
    assert {"run.py", "helpers/_course/checking/check.py", SHEET, *OWN_FILES} <= set(files)
    assert not [n for n in files if "solution" in n or "regression_course" in n or "_tasks" in n]
    everything = b"\n".join(files.values())
    assert b"SOLUTION" not in everything and b"@task" not in everything
    assert all(f"  {name}\n" in report for name in OWN_FILES)


def test_students_get_their_own_packages_and_any_that_the_instructor_adds(course):
    ours = (INSTALLED / "requirements.txt").read_text("utf-8")
    (course / "requirements.txt").write_text(f"{ours}seaborn>=0.13\nbabel-extra==1\n", "utf-8")
    files = contents(hand_out(course)[0])
    project = tomllib.loads(files["pyproject.toml"].decode())["project"]
    needed = {Requirement(need).name for need in project["dependencies"]}
    pinned = {pin.partition("==")[0] for pin in files["requirements.txt"].decode().splitlines()}
    assert pinned == needed | {"-e .", "seaborn>=0.13", "babel-extra"}
    assert {"numpy", "jupyterlab"} <= needed and not {"babel", "regression-course"} & needed


def test_what_is_left_out_leaves_no_dead_link_and_its_sentences_are_listed(course, tmp_path):
    run_in(course, "refresh", write_lab(tmp_path / "lab"))
    hand_in(tmp_path / "lab/exercises", {"readings.csv": "1"})
    code = "`models[0](X.T)` and $[a+b](h/2)$"
    edit(course / LESSON, "That is all.", f"Take {code}. Lessons 4 and 5 say why. See lesson 1.")
    path, report = hand_out(course, "--lessons=1-2,4", f"--tasks={tmp_path / 'lab'}")
    files = contents(path)
    assert {name.partition("exercises/")[2] for name in files if "/exercises/" in name} == {
        *("readings.csv", "04_exercises.ipynb", "lab.ipynb"),
        *(f"checks/{name}.tasks.json" for name in ("04_exercises", "lab", "lab_report")),
    }
    assert not any(b"03_descent" in files[name] for name in files if name.endswith(".ipynb"))
    assert b"04_rates.ipynb)" in files[START] and b"Why descent" not in files[START]
    assert code.encode() in files[LESSON] and "took out its links to 03_descent" in report
    listed = [line for line in report.splitlines() if line.startswith(f"  {LESSON}, cell 3: ")]
    sentences = [line.partition(": ")[2] for line in listed]
    assert sentences == ["Lessons 4 and 5 say why.", "Lesson 3 comes next."]


@pytest.mark.parametrize("leak", ["worked in", "holds solutions"])
def test_an_answer_that_has_strayed_stops_it(course, leak):
    if leak == "worked in":
        edit(course / SHEET, "...  #", "return 1  #")
    else:
        shutil.copy(course / SOLUTION, course / "notebooks/copy.ipynb")
    assert leak in refusal_in(course, "handout", "../out.zip")
    assert not (course.parent / "out.zip").exists()


@pytest.mark.parametrize(
    ("file", "old"),
    [(SOLUTION, "The column of ones"), (SOLUTION.replace(".ipynb", "_tasks.py"), 'hint="')],
)
def test_a_sheet_that_is_older_than_its_source_stops_it(course, file, old):
    edit(course / file, old, f"{old} reworded ")
    assert "regression-course refresh" in refusal_in(course, "handout", "../out.zip")


def test_solutions_are_released_sheet_by_sheet(course):
    def released(*options):
        folder, _ = hand_out(course, *options, name="public")
        return sorted(path.name for path in folder.glob("notebooks/solutions/*"))

    assert released("--solutions=3-4") == ["03_exercises.ipynb", "04_exercises.ipynb"]
    assert released("--solutions=5,lab_report") == ["05_exercises.ipynb", "lab_report.ipynb"]
    assert released() == []
    told = refusal_in(course, "handout", "../a.zip", "--lessons=3", "--solutions=4")
    assert "04_exercises is not handed out" in told


def test_a_folder_has_the_same_content_and_follows_later_choices(course):
    folder, _ = hand_out(course, name="public")
    found = {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }
    assert found | {RECORD: ""} == contents(hand_out(course)[0]) | {RECORD: ""}
    hand_out(course, "--lessons=2", name="public")
    assert not (folder / SHEET).exists() and (folder / LESSON).exists()


def test_a_term_for_a_student_with_nothing_installed(course, tmp_path):
    desk, first = tmp_path / "张三 José", hand_out(course, "--lessons=1-2", name="week1.zip")[0]
    shutil.unpack_archive(first, desk)
    edit(desk / START, "3 * 50", "4 * 50")
    edit(desk / LESSON, "y.max()", "y.min()")

    report = update(desk, hand_out(course, "--lessons=1-4")[0])
    start_page, lesson = ((desk / name).read_text("utf-8") for name in (START, LESSON))
    assert "-new" not in report and "04_rates.ipynb" in start_page and "4 * 50" in start_page
    assert "(03_descent.ipynb)" in lesson and "y.min()" in lesson
    nbformat.validate(nbformat.read(desk / START, 4))

    edit(desk / SHEET, "...  #", "return 1  #")
    edit(course / SOLUTION, "The column of ones", "A mended title")
    edit(course / LESSON, "y.max()", "y.mean()")
    run_in(course, "refresh", SOLUTION)
    report = update(desk, latest := hand_out(course, "--lessons=1-4", "--solutions=3")[0])
    assert all(words in (desk / SHEET).read_bytes() for words in (b"A mended", b"return 1  #"))
    assert f"{LESSON} -> 02_lines-new.ipynb" in report and (desk / SOLUTION).exists()
    assert (desk / LESSON).read_text("utf-8") == lesson

    assert "undo later fixes" in update(desk, first)
    assert "04_rates.ipynb" in (desk / START).read_text("utf-8")
    assert len(update(desk, latest).splitlines()) == 1


@pytest.mark.parametrize("options", [["--solutions"], []])
def test_start_keeps_an_instructors_edits_and_all_that_was_made_from_them(
    course, tmp_path, options
):
    mine = tmp_path / "mine"
    run_in(course, "start", mine, "--no-launch", "--solutions")
    edit(mine / LESSON, "That is all", "My words")
    edit(mine / SOLUTION, "Sheet 3", "Sheet 3, reworded")
    edit(mine / "course.toml", "editions", "graded = [3]\neditions")
    run_in(mine, "refresh")
    before = read_folder(mine)
    assert "refresh" not in run_in(course, "start", mine, "--no-launch", *options)
    assert read_folder(mine) == before
    edit(course / START, "03_descent.ipynb", "03_descent.ipynb#top")
    assert "refresh" in run_in(course, "start", mine, "--no-launch", *options)
    assert b"#top" in (mine / START).read_bytes()


def test_a_graded_sheet_says_so_and_its_solution_goes_only_by_name(course):
    edit(course / "course.toml", "editions", "graded = [3]\neditions")
    run_in(course, "refresh", SOLUTION)
    assert "03_exercises is graded" in refusal_in(course, "handout", "../a.zip", "--solutions=3-4")
    files = contents(hand_out(course, "--solutions=03_exercises,4")[0])
    assert [name for name in files if b"counts for marks" in files[name] and "ipynb" in name] == [
        SHEET
    ]
    assert SOLUTION in files


@pytest.mark.parametrize("name", ["week1-record.json", "week1-record-files/results.json"])
def test_marks_do_not_go_to_students(course, name):
    hand_in(course, {f"data/{name}": "{}"})
    assert "students' marks" in refusal_in(course, "handout", "../a.zip")


def test_a_table_that_loses_all_its_rows_goes_with_its_heading(course):
    table = "| Lesson |\n|---|\n| [Rates](04_rates.ipynb) |"
    add_cells(course / START, nbformat.v4.new_markdown_cell(f"A\n\n### Later\n\nB\n\n{table}\n\nC"))
    page = nbformat.reads(contents(hand_out(course, "--lessons=1")[0])[START].decode(), 4)
    assert page.cells[-1].source.split() == ["A", "C"]


@pytest.mark.shipped
def test_a_folder_from_start_is_updated_from_the_installed_course_and_handed_out(tmp_path):
    run_in(tmp_path, "start", "mine", "--no-launch")
    shutil.rmtree(tmp_path / "mine/notebooks/exercises/checks")  # as earlier releases left it
    files = contents(hand_out(tmp_path / "mine", "--lessons=3")[0])
    checks = [name for name in files if "checks/" in name]
    assert [Path(name).name for name in checks] == [
        "03_exercises.tasks.json",
        "03_practice.json.gz",
    ]
    assert "the installed one" in run_in(tmp_path / "mine", "start", ".", "--no-launch")


def test_start_with_solutions_keeps_to_the_lessons_in_use(course, tmp_path):
    edit(course / "course.toml", "own_sheets", 'lessons = "1-3"\nown_sheets')
    run_in(course, "start", "../mine", "--no-launch")
    assert "Replaced" not in run_in(course, "start", "../mine", "--no-launch", "--solutions")
    assert (tmp_path / "mine" / SOLUTION).exists() and not list(tmp_path.glob("mine/**/04*"))
    hand_out(tmp_path / "mine")


def test_each_notebook_to_reissue_must_exist(course):
    options = ["--solutions=3", "--reissue=03_exercises.ipynb", "--reissue=mistyped.ipynb"]
    assert "mistyped.ipynb" in refusal_in(course, "handout", "../public", *options)
