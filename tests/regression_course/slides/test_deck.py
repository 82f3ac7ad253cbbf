"""What goes on a slide, in its notes, and at the end of the printed notes."""

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_course.notebook.prose import unsupported_numbers
from regression_course.slides.deck import slides_of
from regression_course.slides.printed_notes import printed_notes_of


def lesson(*cells):
    cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in ("# Means", *cells)]
    return new_notebook(cells=cells)


def printing(text, **folds):
    outputs = [new_output("stream", text=text)]
    return new_code_cell("print(result)", outputs=outputs, metadata={"jupyter": folds})


def shown(slide):
    return "".join(block.html for block in slide.shown)


def test_a_comment_gives_the_words_and_the_prose_becomes_the_notes():
    comment = "<!-- slide: last output 2, formula, next output\nMeans move\nOnly **one** did.\n-->"
    text = f"## Moving\n\nA long story.\n\n$$a + b$$\n\n{comment}"
    notebook = lesson(printing("first"), printing("second"), text, printing("third"), "And more.")
    slide = slides_of(notebook)[-1]
    assert (slide.headline, slide.words) == (
        "Means move",
        "<p>Only <strong>one</strong> did.</p>\n",
    )
    assert [block.kind for block in slide.shown] == ["output", "formula", "output"]
    assert "first" in shown(slide) and "third" in shown(slide) and "second" not in shown(slide)
    assert "A long story." in slide.notes and "And more." in slide.notes
    assert "Means move" not in slide.notes + printed_notes_of(notebook)


def test_a_section_without_comments_still_gets_slides_and_none_leaves_one_out():
    notebook = lesson(
        "## Ours\n\n<!-- slide:\nA headline\n-->",
        "## Theirs\n\nThis is the point. This is detail.",
        printing("the data"),
        "**Predict:** which is larger?",
        printing("the answer"),
        "## Reading\n\nSome books.\n\n<!-- slide: none -->",
    )
    _title, ours, theirs, question, answer = slides_of(notebook)
    assert (ours.headline, theirs.headline) == ("A headline", "Theirs")
    assert theirs.words == "<p>This is the point.</p>" and "This is detail." in theirs.notes
    assert "the data" in shown(question) and "the answer" in shown(answer)


@pytest.mark.parametrize("part", ["last figure", "next output 2", "formula", "the picture"])
def test_a_part_that_is_not_there_is_named(part):
    with pytest.raises(ValueError, match=f"'Look' cannot show '{part}'"):
        slides_of(lesson(f"## A\n\n<!-- slide: {part}\nLook\n-->", printing("one")))


def test_a_slides_numbers_are_checked_like_the_prose():
    notebook = lesson(printing("0.54"), "<!-- slide: last output 7\nIt is 0.54\nNot 0.77.\n-->")
    assert [number for _cell, number, _words in unsupported_numbers(notebook)] == ["0.77"]


def test_printed_notes_keep_a_folded_output_for_the_end():
    notebook = lesson("**Predict:** how many?", printing("seven", outputs_hidden=True), "Go on.")
    text, answers = printed_notes_of(notebook).split('id="answers"')
    assert "see answer 1" in text and "seven" not in text and "seven" in answers


def test_printed_notes_keep_an_exercises_code_for_the_end():
    answer = printing("seven", outputs_hidden=True, source_hidden=True)
    answer.source, answer.metadata.tags = "our_answer", ["hide-cell"]
    text, answers = printed_notes_of(lesson("Count them.", answer, "Go on.")).split('id="answers"')
    assert "our_answer" not in text and "our_answer" in answers and "seven" in answers


def test_what_is_only_about_jupyter_is_on_neither_slides_nor_paper():
    aside = new_markdown_cell("Press Shift+Enter.", metadata={"tags": ["remove-cell"]})
    notebook = lesson('## A\n\nLook<span class="in-jupyter"> and run the cell</span>.', aside)
    for page in (printed_notes_of(notebook), "".join(s.as_section() for s in slides_of(notebook))):
        assert "Look." in page and "Shift" not in page and "run the" not in page


def test_the_first_slide_links_to_the_address_that_it_is_given():
    words = BeautifulSoup(slides_of(lesson(), '../a"b.html')[0].words, "html.parser")
    assert words.a["href"] == '../a"b.html' and "F to fill the screen" in words.text


def test_a_slide_shows_a_numbered_list_and_does_not_count_a_list_inside_it():
    text = "## A\n\n1. one\n   - inner\n2. two\n\nAnd:\n\n- other\n\n"
    comments = "<!-- slide: list\nFirst\n-->\n<!-- slide: list 2\nSecond\n-->"
    _title, first, second = slides_of(lesson(text + comments))
    assert shown(first).startswith("<ol>") and "other" in shown(second)


@pytest.mark.parametrize("dollars", ["$$", ""])
def test_a_slide_lines_up_the_rows_of_a_formula(dollars):
    formula = dollars + r"\begin{aligned}a &= b \\ &= c\end{aligned}" + dollars
    slide = slides_of(lesson(f"## A\n\n{formula}\n\n<!-- slide: formula\nRows\n-->"))[-1]
    rows = BeautifulSoup(shown(slide), "html.parser").select("mtr")
    assert [[cell.text for cell in row.select("mtd")] for row in rows] == [["a", "=b"], ["", "=c"]]
