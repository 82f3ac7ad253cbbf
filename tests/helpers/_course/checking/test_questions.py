"""Multiple-choice questions: checked and graded like any task."""

import nbformat
import pytest

from helpers import check, choose
from helpers._course.shared.locations import INSTALLED
from regression_course.tasks import question
from tests.support.answers import QUESTIONS, SHEETS
from tests.support.classroom import SOLVED, Graded, choices, hand_in


def answer(name, letter):
    return eval(f"check({name})", {"check": check, name: choose(letter)})


@pytest.mark.parametrize("task", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.shipped
def test_one_option_is_right_and_each_other_names_its_misconception(task):
    results = {letter: answer(task.name, letter) for letter in "abcd"}
    (right,) = [letter for letter in results if results[letter].passed]
    assert task.hint in results.pop(right).message
    for mistake, result in zip(task.mistakes, results.values(), strict=True):
        assert result.message.splitlines()[1:] == [mistake.hint] and mistake.name in result.message

    cells = nbformat.read(INSTALLED / f"notebooks/exercises/{task.sheet}.ipynb", 4).cells
    (at,) = [i for i, cell in enumerate(cells) if f'{task.name} = choose("?")' in cell.source]
    assert all(f"**{letter})**" in cells[at - 1].source for letter in "abcd")


@pytest.mark.shipped
def test_every_sheet_has_three_questions_or_four():
    counts = {
        sum(task.is_question for task in sheet.tasks)
        for sheet in SHEETS.values()
        if sheet.name != "lab_report"
    }
    assert counts <= {3, 4}


@pytest.mark.shipped
def test_a_letter_as_people_type_it():
    assert all(
        answer("read_a_residual", typed).passed
        for typed in ("b", "B", " b) ", "(b)", "b?", "ｂ）", "b。")
    )
    assert "not attempted" in answer("read_a_residual", "?").message
    assert "The options are a, b, c, d." in answer("read_a_residual", "e").message
    for typed in ("ab", "-2", 2, ["b"]):
        with pytest.raises(ValueError, match="one letter, in quotes"):
            choose(typed)
    with pytest.raises(ValueError, match="around your letter"):
        check("b")


def test_options_with_a_gap_are_refused():
    with pytest.raises(ValueError, match="letters from a on"):
        question("q", right="a", because="", wrong={"c": ("x", "y")})


@pytest.mark.shipped
def test_questions_are_graded(tmp_path):
    def answered(*letters):
        sheet = nbformat.read(INSTALLED / "notebooks/exercises/03_exercises.ipynb", 4)
        questions = [cell for cell in sheet.cells if 'choose("?")' in cell.source]
        for cell, letter in zip(questions, letters, strict=False):
            cell.source = cell.source.replace("?", letter)
        sheet.cells = [
            *map(nbformat.v4.new_code_cell, SOLVED + choices()),
            *questions[: len(letters)],
        ]
        return nbformat.writes(sheet)

    files = {
        "some.ipynb": answered("c", "b", "?"),
        "deleted.ipynb": answered(),
        "pasted.ipynb": SOLVED,
    }
    graded = Graded(hand_in(tmp_path / "in", files), cwd=tmp_path)
    assert [graded.score(name) for name in files] == [("6", "8"), ("5", "8"), ("5", "8")]
    assert [graded.rows[name]["which_way_to_step"] for name in files] == ["0", "0", "0"]
    assert "stepping with the gradient" in graded.feedback("some.ipynb")
    assert "which_way_to_step: stepping with the gradient" in graded.summary
