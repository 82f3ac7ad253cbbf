"""A hurried lecturer's course: no answer, early exam or mark may reach students or Git."""

import base64
import json
import os
import re
import shutil
import subprocess
import time
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_output, new_raw_cell

from regression_course.course import read_course, read_folder
from regression_course.handout.command import handout
from regression_course.refresh import refresh
from tests.regression_course.handout.test_handout import update
from tests.regression_course.tasks.test_own_sheet import CELLS, TASKS, changed, write_lab
from tests.support.classroom import SOLVED, Graded, hand_in, notebook
from tests.support.command import (
    CAN_CONFINE,
    PROGRAM,
    SAMPLE,
    STORED,
    contents,
    copy_of_sample,
    edit,
    refusal_in,
    run_in,
)

LAB, CHECKS = "notebooks/exercises/lab.ipynb", "notebooks/exercises/checks/lab.tasks.json"


def pasted(**pictures):
    return {
        f"{name.replace('_', ' ')}.png": {"image/png": base64.b64encode(data).decode()}
        for name, data in pictures.items()
    }


def test_a_blank_sheet_holds_only_what_students_are_meant_to_see(course, tmp_path):
    lab = write_lab(tmp_path / "lab", cells=changed('CODE = "model"', "CODE = 'SECRET'"))
    hand_in(lab, {"exercises/rig.png": "shown", "exercises/my fit.png": "SECRET"})
    hand_in(course, {"notebooks/img/curve.svg": "SECRET", "notebooks/img/logo.png": "shown"})
    solution = nbformat.read(lab / "solutions/lab.ipynb", 4)
    question, answer = solution.cells[5:7]
    question.source = question.source.replace("a reason.", "a reason. <!-- SECRET -->")
    question.source += (
        "\n\n![](attachment:the%20data.png) ![](../exercises/rig.png) Type `<!-- this -->`."
        "\n\n<!-- SECRET\n![](attachment:old.png) -->\n\n[//]: # (SECRET)"
    )
    question.attachments = pasted(the_data=b"shown", old=b"SECRET")
    answer.source += (
        "![](attachment:fit.png) ![](../exercises/my%20fit.png) ![](../exercises/rig.png) "
        '<img src="../../course/notebooks/img/curve.svg">'
    )
    answer.attachments = pasted(fit=b"SECRET")
    solution.cells[2].metadata.update(colab={"note": "SECRET"}, tags=["SECRET"], deletable=False)
    solution.cells += [
        new_raw_cell("SECRET"),
        new_markdown_cell("SECRET", metadata={"tags": ["Solution"]}),
    ]
    solution.metadata.update(widgets={"state": "SECRET"}, jupytext={"note": "SECRET"})
    nbformat.write(solution, lab / "solutions/lab.ipynb")
    run_in(course, "refresh", lab)

    def has_a_secret(content):
        return b"SECRET" in content or base64.b64encode(b"SECRET") in content

    assert not has_a_secret((lab / "exercises/lab.ipynb").read_bytes())
    # The lecturer tries the blank sheet, runs it, and takes the answer out again.
    tried = nbformat.read(lab / "exercises/lab.ipynb", 4)
    tried.cells[2].outputs = [new_output("stream", text="SECRET")]
    tried.cells[6].attachments = answer.attachments
    nbformat.write(tried, lab / "exercises/lab.ipynb")

    told = run_in(course, "handout", "../a.zip", "--tasks", lab)
    files = contents(tmp_path / "a.zip")
    assert [n for n in files if n.startswith("notebooks/") and has_a_secret(files[n])] == []
    assert {"notebooks/exercises/rig.png", "notebooks/img/logo.png"} <= set(files)
    assert "my fit.png" in told
    cells = nbformat.reads(files[LAB].decode(), 4).cells
    assert cells[5].attachments == pasted(the_data=b"shown") and "`<!-- this" in cells[5].source
    assert cells[2].metadata == {"deletable": False}

    run_in(course, "handout", "../b.zip", "--tasks", lab, "--solutions=lab")
    assert "notebooks/exercises/my fit.png" in contents(tmp_path / "b.zip")


def test_a_sheet_does_not_leave_with_a_picture_that_its_solution_has_replaced(course, tmp_path):
    lab = write_lab(tmp_path / "lab")
    solution = nbformat.read(path := lab / "solutions/lab.ipynb", 4)
    solution.cells[5].source += "\n\n![](attachment:image.png)"
    solution.cells[5].attachments = pasted(image=b"SECRET")
    nbformat.write(solution, path)
    run_in(course, "refresh", lab)
    solution = nbformat.read(path, 4)
    solution.cells[5].attachments = pasted(image=b"shown")
    nbformat.write(solution, path)
    assert "has changed since" in refusal_in(course, "handout", "../a.zip", "--tasks", lab)

    run_in(course, "refresh", lab)
    run_in(course, "handout", "../a.zip", "--tasks", lab)
    sent = nbformat.reads(contents(tmp_path / "a.zip")[LAB].decode(), 4)
    assert sent.cells[5].attachments == pasted(image=b"shown")


def test_the_chinese_blank_keeps_its_own_words(tmp_path):
    course, name = (
        copy_of_sample(tmp_path / "course", chinese=True),
        "notebooks/zh/lab_report.ipynb",
    )
    run_in(course, "handout", "../a.zip")
    sent = nbformat.reads(contents(tmp_path / "a.zip")[name].decode(), 4)
    assert sent.cells[-3:] == nbformat.read(course / name, 4).cells[-3:]
    assert "Double-click" not in str(sent) and sent.metadata.course_edition.language == "zh"


def test_markers_in_comments_do_not_vanish_and_leave_the_answer(tmp_path):
    marked = ("markdown", "<!-- BEGIN SOLUTION -->\nIt is 3.\n<!-- END SOLUTION -->")
    with pytest.raises(ValueError, match="solution marker"):
        list(refresh(read_course(SAMPLE), [write_lab(tmp_path, cells=[*CELLS, marked])]))


MORE_TASKS = f"""{TASKS}

@task(make_inputs=two_vectors)
def twice_the_error(y, y_pred):
    return 2 * max(abs(y - y_pred))


@number()
def doubled(worst_miss):
    return 2 * worst_miss
"""
TWICE = """def twice_the_error(y, y_pred):
    # BEGIN SOLUTION
    return 2 * largest_error(y, y_pred)
    # END SOLUTION
check(twice_the_error)"""
DOUBLED = """%config InlineBackend.figure_format = "png"
both = [None, None]
# BEGIN SOLUTION
both = [worst_miss, 2 * worst_miss]
# END SOLUTION
report.record(doubled=both[1])"""


def with_more(twice=TWICE, doubled=DOUBLED, cells=CELLS):
    return [*cells[:4], ("python", twice), ("python", doubled), *cells[4:]]


def unmarked(source):
    return "\n".join(line for line in source.splitlines() if "SOLUTION" not in line)


IF_KNOWN = "if STUDENT_NUMBER:\n    report.record(doubled=2 * abs(report.alcohol - 12).max())"
SLIPS = [
    ("worst_miss", with_more(cells=changed(r"# BEGIN SOLUTION\n(worst.*)\n# END.*", r"\1"))),
    ("doubled", with_more(doubled="report.record(doubled=worst_miss and 2 * worst_miss)")),
    ("doubled", with_more(doubled=IF_KNOWN)),
    ("twice_the_error", with_more(twice=unmarked(TWICE))),
]


@pytest.mark.parametrize(("name", "cells"), SLIPS)
def test_an_answer_that_follows_from_the_others_needs_markers(tmp_path, name, cells):
    with pytest.raises(ValueError, match=f"give away the answer to {name}"):
        list(refresh(read_course(SAMPLE), [write_lab(tmp_path, MORE_TASKS, cells)]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


def test_a_number_may_be_recorded_from_a_variable_that_the_student_works_out(tmp_path):
    list(refresh(read_course(SAMPLE), [write_lab(tmp_path, MORE_TASKS, with_more())]))
    assert "2 * " not in (tmp_path / "exercises/lab.ipynb").read_text("utf-8")


def test_the_instructor_is_told_what_a_practice_sheet_gives_away_and_leaves_out(course, tmp_path):
    solution = write_lab(tmp_path / "lab") / "solutions/lab.ipynb"
    notebook = nbformat.read(solution, 4)
    notebook.cells.append(new_raw_cell("Hand this in by Friday."))
    nbformat.write(notebook, solution)
    assert "do not get the raw cells of lab.ipynb" in run_in(course, "refresh", "../lab")
    assert "with their keys: lab." in run_in(course, "handout", "../a.zip", "--tasks=../lab")
    assert "their keys" not in run_in(course, "handout", "../b.zip")


def test_a_graded_sheet_leaves_by_name_and_then_stays(course, tmp_path):
    hand_in(write_lab(tmp_path / "lab"), {"exercises/exam_data.csv": "x\n1"})
    edit(course / "course.toml", "own_sheets = []", 'own_sheets = ["../lab"]\ngraded = ["lab", 3]')
    run_in(course, "refresh", "../lab", "notebooks/solutions/03_exercises.ipynb")
    its_files = {LAB, CHECKS, "notebooks/exercises/exam_data.csv"}

    told = run_in(course, "handout", "../week1.zip", "--lessons=1-3")
    first = contents(tmp_path / "week1.zip")
    assert not its_files & set(first) and not [name for name in first if "03_exercises" in name]
    assert "held back: 03_exercises, lab" in told and "--graded" in told
    assert "held back" in run_in(course, "start", "../desk", "--no-launch")
    assert not (tmp_path / "desk" / LAB).exists()
    assert "not listed as graded" in refusal_in(course, "handout", "../a.zip", "--graded=4")

    for command in [("handout", "../hub"), ("handout", "../week2.zip"), ("start", "../desk")]:
        options = ["--no-launch" if "start" in command else "--lessons=1"]
        run_in(course, *command, *options, "--graded=lab,3")
        assert "held back" not in run_in(course, *command, *options)
    with zipfile.ZipFile(tmp_path / "week2.zip") as archive:
        archive.extractall(tmp_path / "student")
    run_in(course, "handout", "../week3.zip")
    assert "now has the course's current files" in update(
        tmp_path / "student", tmp_path / "week3.zip"
    )
    for folder in ("hub", "desk", "student"):
        kept = set(read_folder(tmp_path / folder))
        assert its_files | {"notebooks/exercises/03_exercises.ipynb"} <= kept


def test_a_held_sheets_data_stays_when_another_sheet_of_its_folder_leaves(course, tmp_path):
    opening = "import numpy as np"
    for name, reads in {"lab": "survey.csv", "final": "survey.csv and new_survey.csv"}.items():
        cells = changed(opening, f"{opening}  # for {reads}")
        cells = [(kind, text.replace('"lab"', f'"{name}"')) for kind, text in cells]
        own = [(kind, renamed(text, name)) for kind, text in cells]
        write_lab(tmp_path / "lab", renamed(TASKS, name), own, name)
    tables = ["survey.csv", "new_survey.csv", "unnamed.csv"]
    hand_in(tmp_path / "lab/exercises", dict.fromkeys(tables, "x\n1"))
    edit(course / "course.toml", "own_sheets = []", 'own_sheets = ["../lab"]\ngraded = ["final"]')
    run_in(course, "refresh", "../lab")

    assert "new_survey.csv is held back" in run_in(course, "handout", "../a.zip")
    run_in(course, "handout", "../b.zip", "--graded=final")
    for handed_out, wanted in {"a.zip": ["survey.csv", "unnamed.csv"], "b.zip": tables}.items():
        files = contents(tmp_path / handed_out)
        assert [name for name in tables if f"notebooks/exercises/{name}" in files] == wanted


def renamed(text, sheet):
    """Two sheets cannot share an answer's name."""
    return re.sub("largest_error|hurt_most|worst_miss", rf"\g<0>_{sheet}", text)


@pytest.mark.parametrize(
    ("member", "content", "refusal"),
    [
        ("Student One/lab.ipynb", '{"metadata": {"course_sheet": {}}}', "a student's answers"),
        ("term/class.csv", "Student number,Name,Mark\n1,One,7\n", "holds students' marks"),
        ("key.py", "# BEGIN SOLUTION", "holds solutions"),
        ("study.csv", "student,hours,mark\n1,5,62\n", None),
    ],
)
def test_a_zip_file_is_judged_by_the_files_in_it(course, tmp_path, member, content, refusal):
    hand_in(course, {"data/damaged.zip": "PK"})
    with zipfile.ZipFile(course / "data/Download.ZIP", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(member, content + " " * 1000)
    if refusal:
        said = refusal_in(course, "handout", "../a.zip")
        assert refusal in said and "data/Download.ZIP" in said
    else:
        run_in(course, "handout", "../a.zip")
        assert {"data/Download.ZIP", "data/damaged.zip"} <= set(contents(tmp_path / "a.zip"))


def write_workbook(path, *sheets):
    """The smallest OpenDocument workbook."""
    tables = "".join(
        f'<table:table table:name="s{at}"><table:table-row>'
        + "".join(
            f'<table:table-cell office:value-type="string"><text:p>{cell}</text:p>'
            "</table:table-cell>"
            for cell in header.split(",")
        )
        + "</table:table-row></table:table>"
        for at, header in enumerate(sheets)
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{tables}</office:spreadsheet>")


CANVAS = "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (4711)"
MARKS = {
    "data/canvas.csv": f"{CANVAS}\nAda,1,2,ada,A,7".encode("utf-8-sig"),
    "data/gc.xls": '"Last Name"\t"Username"\t"Lab [Total Pts: 8 Score] |1"\n'.encode("utf-16"),
    "data/moodle.csv": b"Identifier;Full name;Status;Grade;Maximum grade\n",
    "data/moodle zh.csv": "标识符,全名,状态,成绩\n".encode("gbk"),
    "data/book.txt": b"First name,Course total (Real),Last downloaded from this course\n",
    "notebooks/old.csv": (STORED / "format_1_grades.csv").read_bytes(),
    "notebooks/class.CSV": b"Spring term\nStudent number,Name,Mark\n1,Ada,7\n",
    "notebooks/changes.csv": b"student,change,reason\n1,2,ill\n",
    "notebooks/typed.json": json.dumps({"format": 2, "entries": {}}).encode(),
}
DATA = {
    "data/study.csv": b"student,hours,mark\n1,5,62\n",
    "data/steel.csv": b"identifier,grade,strength\n1,A,500\n",
    "data/towns.csv": b"id,section,Population (2020)\n1,A,500\n",
    "data/broken.xlsx": b"PK\x03\x04",
    "data/wine-summary.txt": b"\xff\x00" + b"x" * 200_000,
    "data/empty.csv": b"",
}


def test_marks_stop_a_handout_and_ordinary_data_does_not(course, tmp_path):
    (course / "data").mkdir()
    for name, content in (MARKS | DATA).items():
        (course / name).write_bytes(content)
    write_workbook(course / "data/term.ods", "x,y", CANVAS)
    write_workbook(course / "data/plain.ods", "x,y")
    refusal = refusal_in(course, "handout", "../a.zip")
    assert [name for name in [*MARKS, "data/term.ods"] if name not in refusal] == []
    for name in [*MARKS, "data/term.ods"]:
        (course / name).unlink()
    run_in(course, "handout", "../a.zip")
    assert {*DATA, "data/plain.ods"} <= set(contents(tmp_path / "a.zip"))


def seen_by_git(folder):
    command = ["git", "ls-files", "-z", "--others", "--exclude-standard"]
    listed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    return set(filter(None, listed.stdout.split("\0")))


needs_git = pytest.mark.skipif(not shutil.which("git"), reason="asks Git")


@needs_git
def test_git_takes_no_marks_and_still_sees_the_instructors_files(tmp_path):
    own = {"marks/.gitignore": "*.bak", "marks/week [1]-plan.md": "", "marks/old/week [1].csv": ""}
    repository = hand_in(tmp_path / "repo", own | {"marks/a.bak": ""})
    download, out = hand_in(tmp_path / "in", {"a.ipynb": SOLVED}), repository / "marks/week [1].csv"
    command = ["grade", download, "--out", out, "--course", SAMPLE]
    run_in(tmp_path, *command)
    once = (repository / "marks/.gitignore").read_text()
    run_in(tmp_path, *command)
    assert (repository / "marks/.gitignore").read_text() == once and once.startswith("*.bak\n")
    later = ["week [1]-adjustments.csv", "week [1]-marks-Ada-2027 (1).json"]
    hand_in(repository / "marks", dict.fromkeys(later, ""))
    subprocess.run(["git", "init", "-q", repository], check=True)
    assert out.exists() and seen_by_git(repository) == set(own)


@needs_git
def test_a_clones_own_gitignore_needs_no_change(clone, tmp_path):
    subprocess.run(["git", "init", "-q", clone], check=True)
    before = (clone / ".gitignore").read_bytes(), seen_by_git(clone)
    Graded(hand_in(tmp_path / "in", {"a.ipynb": SOLVED}), cwd=clone)
    assert ((clone / ".gitignore").read_bytes(), seen_by_git(clone)) == before


@needs_git
def test_a_killed_run_leaves_nothing_for_git_or_a_handout(course, tmp_path):
    slow = notebook([*SOLVED, "import time\ntime.sleep(3)"])
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        archive.writestr("a.ipynb", slow)
    subprocess.run(["git", "init", "-q", course], check=True)
    before = seen_by_git(course)
    command = [*PROGRAM, "grade", tmp_path / "in.zip", "--out=notebooks/week1.csv"]
    command += [] if CAN_CONFINE else ["--no-isolation"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, cwd=course, env=environment) as process:
        while not list(course.glob("notebooks/**/1")) and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert list(course.glob("notebooks/**/1"))
    assert seen_by_git(course) - before <= {"notebooks/.gitignore"}
    list(handout(read_course(course), tmp_path / "a.zip", "en", "", "", []))
    assert not [name for name in contents(tmp_path / "a.zip") if "week1" in name]
