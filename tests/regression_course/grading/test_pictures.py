"""The pictures in a write-up's question and in its answers, for a marker and for report.check()."""

import hashlib
import json
import re
from types import SimpleNamespace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from helpers import Report
from regression_course.course import read_course
from regression_course.grading.handed_in.written import answers_in
from regression_course.grading.record.migration import place_released
from regression_course.tasks.checks_file import form_of
from regression_course.tasks.sheets import load_sheet
from tests.regression_course.tasks.test_own_sheet import CELLS, write_lab
from tests.support.classroom import Graded, hand_in
from tests.support.command import SAMPLE, course_command
from tests.support.pictures import SVG, address, encoded, pasted, picture

LONG = "data:image/png;base64," + "iVBORw0KGgo+abc/" * 5000


@pytest.fixture
def lab(tmp_path):
    """A sheet whose question has one pasted picture and one linked picture."""
    path = write_lab(tmp_path, "", CELLS[4:6]) / "solutions/lab.ipynb"
    solution = nbformat.read(path, 4)
    solution.cells[1].source += "\n\n![ours](attachment:q.png) ![](a%20b.gif)"
    solution.cells[1].attachments = pasted("q.png", colour="blue")
    nbformat.write(solution, path)
    path.with_name("a b.gif").write_bytes(picture("gif"))
    return tmp_path


def answered(lab, *cells):
    notebook = nbformat.read(lab / "solutions/lab.ipynb", 4)
    notebook.cells[2:] = cells
    return notebook


def sheet_in(lab):
    return load_sheet(read_course(SAMPLE), lab / "solutions/lab_tasks.py")


def showing(data):
    return new_code_cell("show()", outputs=[new_output("display_data", data)])


@pytest.mark.parametrize(
    ("cell", "kinds"),
    [
        (new_markdown_cell(f"![image.png]({LONG})"), ["png"]),
        (new_markdown_cell(f"<img width=9 src='{address('webp')}'>"), ["webp"]),
        (new_markdown_cell("![](attachment:图 1)", attachments=pasted("图 1", "gif")), ["gif"]),
        (showing({"text/html": f'<p><img src="{address("jpeg")}"></p>'}), ["jpeg"]),
        (showing({"text/html": f"<div>{SVG}</div>"}), ["svg+xml"]),
        (showing({"text/html": f"<table></table><button>{SVG}</button>"}), []),
        (new_markdown_cell("![](../solutions/a%20b.gif) ![](https://example.invalid/a.png)"), []),
        (new_markdown_cell("", attachments=pasted("deleted")), []),
    ],
)
def test_the_check_and_the_grader_see_the_same_figures(lab, monkeypatch, cell, kinds):
    notebook = answered(lab, cell, new_markdown_cell("My words."), new_code_cell("Report"))
    sheet = sheet_in(lab)
    under = answers_in(notebook.cells, sheet)["1"].under
    assert [kind for kind, _content in under.figures] == [f"image/{kind}" for kind in kinds]
    assert under.words == ["My words."]

    nbformat.write(notebook, lab / "mine.ipynb")
    monkeypatch.chdir(lab)
    form = form_of(sheet)
    form.needs_figure["1"] = True
    monkeypatch.setattr("helpers._course.checking.report.form_for", lambda name: form)
    problems = list(Report("lab")._missing_write_ups())
    assert ["no figure" in each for each in problems] == ([] if kinds else [True])


def test_the_questions_picture_is_no_answer_but_one_pasted_beside_it_is(lab):
    notebook = answered(lab)
    assert answers_in(notebook.cells, sheet_in(lab))["1"].is_blank
    notebook.cells[1].source += f"\n![]({address()})"
    assert answers_in(notebook.cells, sheet_in(lab))["1"].under.figures == [
        ("image/png", encoded())
    ]


def test_the_marker_sees_both_and_no_file_that_a_student_names(lab):
    course_command("refresh", lab, check=True)
    (lab / "private.png").write_bytes(picture(colour="green"))
    text = f"![image.png]({LONG})\n\nMy words. ![]({(lab / 'private.png').as_posix()})"
    files = {f"{n}.ipynb": nbformat.writes(answered(lab, new_markdown_cell(text))) for n in "ab"}
    Graded(hand_in(lab / "in", files), "--tasks=.", cwd=lab)
    page = (lab / "grades-marking.html").read_text("utf-8")
    _head, (question,), answer, _other = json.loads(
        re.search(r'id="data"[^>]*>(.*?)</script', page)[1]
    )
    assert re.findall('src="(.*?)"', question["rubric"]) == [address(colour="blue"), address("gif")]
    under = answer["parts"][0]
    assert (under["words"], under["figures"], answer["copies"]) == ("My words.", [LONG], [])
    assert under["missing"][0].endswith("private.png") and encoded(colour="green") not in page


def test_a_mark_of_format_1_still_finds_an_answer_that_has_a_picture(lab):
    text = f"![]({address()}) Mine."
    cells = answered(lab, new_markdown_cell(text)).cells
    hashed = ["a.ipynb", "1", [text], [["image/png", encoded(colour="blue")]]]
    key = hashlib.sha256(json.dumps(hashed).encode()).hexdigest()[:20]
    results = [SimpleNamespace(sheet="lab", attempted=True)]
    handed_in = SimpleNamespace(
        file="a.ipynb",
        owner="",
        upload=None,
        saved=0,
        results=results,
        key=lambda *place: " ".join(place),
    )
    notebook = SimpleNamespace(typed_number="", contents=lambda: SimpleNamespace(cells=cells))
    placed = place_released(
        [SimpleNamespace(key=key)], {}, [handed_in], {"a.ipynb": notebook}, {"lab": sheet_in(lab)}
    )
    assert placed == {key: ["lab 1"]}
