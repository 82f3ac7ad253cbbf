"""Each slide's notes are its own part of the lesson's prose."""

import re

import pytest
from bs4 import BeautifulSoup

from helpers._course.shared.locations import INSTALLED
from regression_course.notebook.asides import for_reading
from regression_course.notebook.files import read_notebook
from regression_course.notebook.rendering import rendered
from regression_course.slides.deck import slides_of
from tests.regression_course.slides.test_deck import lesson, printing

NOTEBOOKS = INSTALLED / "notebooks"
LESSONS = [
    path.relative_to(NOTEBOOKS).as_posix()
    for folder in (NOTEBOOKS, NOTEBOOKS / "zh")
    for path in sorted(folder.glob("[0-9]*.ipynb"))[1:]
]


def text_of(html):
    return re.sub(r"\s", "", BeautifulSoup(html, "html.parser").text)


def notes_of(*cells):
    return [text_of(slide.notes) for slide in slides_of(lesson(*cells))]


def comments(*headlines):
    return "".join(f"\n\n<!-- slide:\n{headline}\n-->" for headline in headlines)


@pytest.mark.shipped
@pytest.mark.parametrize("name", LESSONS)
def test_a_decks_notes_are_the_whole_prose_once_and_nothing_is_folded(name):
    notebook = read_notebook(NOTEBOOKS / name)
    prose = [
        str(rendered(for_reading(cell.source)))
        for cell in notebook.cells
        if cell.cell_type == "markdown"
        and "remove-cell" not in cell.metadata.get("tags", [])
        and cell.metadata.get("slideshow", {}).get("slide_type") != "skip"
    ]
    notes = [slide.notes for slide in slides_of(notebook)]
    texts = list(map(text_of, notes))
    assert all(texts) and len(set(texts)) == len(texts)
    assert "".join(texts) == "".join(map(text_of, prose))
    assert "<details" not in "".join(notes)


@pytest.mark.parametrize("between", ["\n\n", " "])
def test_the_slides_of_one_cell_divide_its_prose_by_what_they_say(between):
    text = between.join(["Apples fall.", "Apples roll.", "Pears float.", "Pears rot."])
    assert notes_of(text + comments("Apples", "Pears"))[1:] == [
        "Applesfall.Applesroll.",
        "Pearsfloat.Pearsrot.",
    ]


def test_the_start_of_a_section_goes_to_that_sections_slide():
    cells = ["## A\n\nOne." + comments("First"), "## B\n\nTwo.", "Three." + comments("Second")]
    assert notes_of(*cells) == ["Means", "AOne.", "BTwo.Three."]


def test_an_answer_is_open_in_the_notes_of_the_slide_after_its_question():
    question = "## A\n\n**Predict:** do pears float?" + comments("Predict: do pears float?")
    answer = "<details>\n<summary>Answer</summary>\n\nPears float.\n\n</details>\n\nNext."
    assert notes_of(question, answer + comments("Yes"))[-1] == "AnswerPearsfloat.Next."


def test_a_section_without_comments_loses_no_prose():
    cells = ["## A\n\nLook.\n\n- a list\n\n<div>a box</div>\nx &lt;b", printing("1"), "Last."]
    assert "".join(notes_of(*cells)) == "MeansALook.alistaboxx<bLast."
