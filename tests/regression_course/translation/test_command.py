"""Choosing the Chinese edition, marking it, and editing either edition."""

import json
import os
import re
import shutil
import subprocess
import sys
from urllib.parse import unquote

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from helpers import check, least_squares, use_language
from helpers._course.shared.locations import INSTALLED
from regression_course.translation.po_files import read_catalogue
from tests.support.answers import define
from tests.support.classroom import Graded, hand_in
from tests.support.command import (
    SAMPLE,
    add_cells,
    contents,
    copy_of_sample,
    edit,
    run_in,
)
from tests.support.made_up_class import as_csv, number_of, report, roster_export

LESSON = "notebooks/02_lines.ipynb"
IN_CHINESE = LESSON.replace("/", "/zh/")
CHINESE = re.compile("[一-鿿]")
pytestmark = pytest.mark.chinese


@pytest.mark.shipped
def test_the_helpers_speak_chinese_when_asked_and_only_then():
    wrong = define("gradient", "return A.T @ (A @ theta - y)")
    try:
        use_language("zh")
        assert check(wrong).message.startswith("gradient：还不对。结果与一种已知错误")
        with pytest.raises(ValueError, match=CHINESE):
            least_squares([1], [1])
    finally:
        use_language("en")
    assert "known mistake" in check(wrong).message
    with pytest.raises(ValueError, match="no language 'fr'"):
        use_language("fr")
    code = "import helpers; helpers.load_wine('green')"
    chinese_computer = os.environ | dict.fromkeys(["LANGUAGE", "LANG"], "zh_CN.UTF-8")
    run = subprocess.run([sys.executable, "-c", code], env=chinese_computer, capture_output=True)
    assert b"ValueError: There is no 'green' wine" in run.stderr


def test_links_open_the_chinese_start_page(course):
    options = ["https://github.com/owner/course", "--hub=hub.example.org", "--language=zh"]
    printed = unquote(run_in(course, "link", *options))
    assert printed.count("notebooks/zh/00_start_here") == printed.count("00_start_here") == 4


def sheet(edition, *changes):
    text = (INSTALLED / edition / "solutions/03_exercises.ipynb").read_text("utf-8")
    for old, new in [("# BEGIN SOLUTION", ""), ("# END SOLUTION", ""), *changes]:
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.shipped  # only our own hints are in the catalogue
def test_both_editions_get_the_same_marks_and_each_its_own_language(tmp_path):
    slip = ("A.T @ errors / len(y)", "A.T @ errors")
    files = {f"en{n}.ipynb": sheet("notebooks", slip) for n in range(2)}
    files |= {f"zh{n}.ipynb": sheet("notebooks/zh", slip) for n in range(3)}
    files["bare.ipynb"] = json.dumps({"cells": json.loads(files["zh0.ipynb"])["cells"]})
    files["lesson.ipynb"] = (INSTALLED / "notebooks/zh/03_gradient_descent_wine.ipynb").read_text(
        "utf-8"
    )
    files["broken.ipynb"] = "{"
    graded = Graded(hand_in(tmp_path / "in", files), "--jobs=2", course=INSTALLED, cwd=tmp_path)
    for name in files:
        assert bool(CHINESE.search(graded.feedback(name))) != name.startswith("en")
        is_a_sheet = name not in ("lesson.ipynb", "broken.ipynb")
        assert graded.score(name) == (("6", "8") if is_a_sheet else ("", ""))
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", graded.feedback("zh0.ipynb"))
    assert not CHINESE.search(graded.summary)


def test_a_chinese_lab_report_is_marked_like_an_english_one(tmp_path):
    files = {
        f"{number_of(0)}.ipynb": report(number_of(0)),
        f"{number_of(1)}.ipynb": report(number_of(1), language="zh"),
        f"{number_of(2)}.ipynb": (SAMPLE / "notebooks/zh/lab_report.ipynb").read_text("utf-8"),
    }
    (tmp_path / "class.csv").write_text(as_csv(roster_export(3)), "utf-8")
    graded = Graded(hand_in(tmp_path / "in", files), "--gradebook=class.csv", cwd=tmp_path)
    assert [graded.score(name)[0] for name in files] == ["14 (incomplete)"] * 2 + ["0"]
    assert "书面题 4" in graded.feedback(f"{number_of(1)}.ipynb")
    page = next(tmp_path.glob("*.html")).read_text("utf-8")
    page = re.sub(r"\\u(\w{4})", lambda code: chr(int(code[1], 16)), page)
    assert "斜率" in page and "书面题 1" not in page, "the student's words, without our brief"


@pytest.fixture
def course(tmp_path):
    return copy_of_sample(tmp_path / "course", chinese=True)


def add_to_lesson(course, text):
    lesson = nbformat.read(course / LESSON, 4)
    lesson.cells[2].source += f"\n\n{text}"
    nbformat.write(lesson, course / LESSON)


def test_a_handout_opens_in_its_language_lists_own_files_and_holds_no_chinese_answer(course):
    (course / "notebooks/05_batches.ipynb").unlink()
    hand_in(course, {"notebooks/zh/exam.txt": ""})
    nbformat.write(nbformat.v4.new_notebook(), course / "notebooks/zh/own.ipynb")
    told = run_in(course, "handout", "a.zip", "--language=zh", "--lessons=3-5")
    files = contents(course / "a.zip")
    assert "  notebooks/zh/exam.txt\n  notebooks/zh/own.ipynb\n" in told
    assert b'DEFAULT_LANGUAGE = "zh"' in files["run.py"] and "起始页" in files["README.md"].decode()
    chinese = [name.split("/")[-1][:6] for name in files if name.startswith("notebooks/zh/")]
    assert sorted(chinese) == sorted(
        ["00_sta", "03_des", "04_rat", "exam.t", "own.ip", "03_exe", "04_exe", "05_exe", "lab_re"]
    )
    model = nbformat.read(course / "notebooks/zh/solutions/lab_report.ipynb", 4)
    answers = [
        cell.source[:30] for cell in model.cells if "answer" in cell.metadata.get("tags", [])
    ]
    assert answers and not any(a.encode() in data for a in answers for data in files.values())


def test_an_instructor_who_edits_the_english_is_told_and_not_stopped(course):
    add_to_lesson(course, "Our own remark.")
    told = run_in(course, "handout", "../course.zip")
    assert f"{IN_CHINESE}, cell 3 " in told and (course.parent / "course.zip").exists()
    told = run_in(course, "refresh", LESSON)
    assert re.search("cell 3 .*: it has no translation", told)
    assert "Our own remark." in (course / IN_CHINESE).read_text("utf-8")


def test_the_counterpart_finds_the_files_that_the_english_reads(course):
    hand_in(course, {"data/my flats.csv": "floor\n71", "notebooks/own.txt": "72"})
    code = "print(open('../data/my flats.csv').read(), open(f'../{\"data\"}/my flats.csv').read())"
    add_cells(course / LESSON, new_code_cell(code), new_code_cell("open('own.txt').read()"))
    by_name = "import helpers\nassert helpers.read_table('../data/my flats.csv')['floor'][0] == 71"
    add_cells(course / LESSON, new_code_cell(by_name))
    assert "left" not in run_in(course, "refresh", LESSON)
    cells = nbformat.read(course / IN_CHINESE, 4).cells
    assert cells[-3].outputs[0].text.count("71") == 2 and "72" in str(cells[-2].outputs)

    add_cells(course / LESSON, new_code_cell("open('own' + '.txt')"))
    before = (course / IN_CHINESE).read_bytes()
    assert "FileNotFoundError" in run_in(course, "refresh", LESSON)
    assert (course / IN_CHINESE).read_bytes() == before


def test_a_teacher_corrects_a_sentence_in_the_catalogue(course):
    add_to_lesson(course, "Look at all 9 points first.")
    assert "it has no translation" in run_in(course, "translate", LESSON)
    catalogue = course / "translations/zh/notebooks.po"
    edit(catalogue, 'points first."\nmsgstr ""', 'points first."\nmsgstr "先看看这 8 个点。"')
    assert "it lacks the number 9" in run_in(course, "translate", LESSON)
    assert "先看看这" not in (course / IN_CHINESE).read_text("utf-8")
    edit(catalogue, "这 8 个点", "这 9 个点")
    run_in(course, "translate", LESSON)
    assert "先看看这 9 个点。" in (course / IN_CHINESE).read_text("utf-8")

    edit(course / LESSON, "points first.", "points last.")
    assert "needing work" in run_in(course, "translate", LESSON)
    assert "先看看这" in catalogue.read_text("utf-8")
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "--check", "-o", course / "out.mo", catalogue], check=True)


@pytest.mark.parametrize(
    "slip",
    [
        'msgstr 小结"',
        'msgstr "小结',
        'msgtsr "小结"',
        'msgstr "小"结"',
        'msgstr ""\nmsgid "a"\nmsgstr "b"',
    ],
)
def test_a_slip_in_a_catalogue_is_named_and_nothing_is_lost(tmp_path, slip):
    text = 'msgid ""\nmsgstr "Language: zh_CN\\n"\n\nmsgid "a"\n{}\n'
    (path := tmp_path / "a.po").write_text(
        text.format('msgstr "小结"'), "utf-8-sig", newline="\r\n"
    )
    assert read_catalogue(path)["a"].string == "小结"
    path.write_text(text.format(slip), "utf-8")
    with pytest.raises(ValueError, match="a.po, line [456], "):
        read_catalogue(path)


def test_an_untranslated_paragraph_of_the_data_notes_is_listed(course):
    edit(
        course / "data/README.md",
        "## Iris",
        "We added a survey of flats, whose rows nobody has checked.\n\n## Iris",
    )
    assert "data/README.zh.md: it has no translation" in run_in(course, "translate", LESSON)


def test_an_edit_to_a_chinese_notebook_is_not_lost(course):
    edit(course / IN_CHINESE, "nine_points()", "my_points()")
    before = (course / IN_CHINESE).read_bytes()
    assert "someone's work" in run_in(course, "refresh", LESSON)
    assert "someone's work" in run_in(course, "translate", IN_CHINESE)
    assert (course / IN_CHINESE).read_bytes() == before
