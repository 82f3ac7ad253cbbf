"""A question ends its page, and a wide table is cut to fit the paper."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

from regression_course.slides.printed_notes import printed_notes_of
from tests.regression_course.slides.test_deck import lesson, printing


def showing(html):
    return new_code_cell("show()", outputs=[new_output("display_data", {"text/html": html})])


def printed(*cells):
    return BeautifulSoup(printed_notes_of(lesson(*cells)), "html.parser")


def test_a_question_ends_a_page_with_its_table_and_its_choices():
    table = "| height |\n|--|\n| 3 |"
    question = "One.\n\nTwo.\n\nThree.\n\n**Predict:** which?\n\n- this\n- that\n\nIt is that."
    (group,) = printed("Earlier.", table, question, printing("seven")).select(".ends-page")
    assert " ".join(group.text.split()) == "height 3 One. Two. Three. Predict: which? this that"


def test_questions_in_a_row_share_a_page_with_the_line_that_points_to_the_answer():
    answer = "<details>\n<summary>Answer</summary>\n\nSeven.\n\n</details>\n\nSo."
    (group,) = printed("**Predict** a.\n\n**Predict** b.", answer).select(".ends-page")
    assert group.text.strip().endswith("Answer: see answer 1, at the end.")
    assert len(group.select("[data-kind=prediction]")) == 2


@pytest.mark.parametrize(("shown", "pictures"), [("next figure", 1), ("", 0)])
def test_the_next_figure_joins_a_question_only_if_the_questions_slide_shows_it(shown, pictures):
    question = f"**Predict:** which?\n\n<!-- slide: {shown}\nPredict: which?\n-->"
    page = printed(question, showing('<img src="a.png">'))
    assert len(page.select(".ends-page img")) == pictures and len(page.select("img")) == 1
    assert not page.select(".ends-page [data-kind=code]")


@pytest.mark.parametrize("levels", [1, 2])
@pytest.mark.parametrize(("columns", "is_cut"), [(4, False), (18, True)])
def test_a_wide_table_is_cut_and_every_piece_names_its_rows(levels, columns, is_cut):
    frame = pd.DataFrame(np.arange(2 * columns).reshape(2, -1) + 10**7, index=["ann", "bob"])
    if levels == 2:
        frame.columns = pd.MultiIndex.from_product([["left", "right"], range(columns // 2)])
        frame.index = pd.MultiIndex.from_product([["all"], frame.index])
    pieces = printed(showing(frame.to_html())).select("table")
    assert (len(pieces) > 1) == is_cut
    rows = [piece.select("tbody tr") for piece in pieces]
    assert all([row.select("th")[-1].text for row in each] == ["ann", "bob"] for each in rows)
    values = [[int(td.text) for each in rows for td in each[n].select("td")] for n in (0, 1)]
    assert values == frame.to_numpy().tolist()
    heads = [th.text for p in pieces for th in p.select("thead tr")[-1].select("th")[levels:]]
    assert heads == [str(name) for name in frame.columns.get_level_values(-1)]
