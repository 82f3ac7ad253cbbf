"""`pytest --nbval` holds a notebook's text to what its code prints."""

import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_course.notebook.prose import unsupported_numbers
from tests.support.command import edit, run_in

PRINTED = "MSE 0.5404, weight -0.371, share 0.893, limit 8.882e-05, 3918 rows, 4.9 and 18 steps"


def unsupported(text, code="rate = 0.3", cells_between=0):
    cell = new_code_cell(code, outputs=[new_output("stream", text=PRINTED)])
    others = [new_code_cell("pass") for _ in range(cells_between)]
    notebook = new_notebook(cells=[cell, *others, new_markdown_cell(text)])
    return [number for _cell, number, _words in unsupported_numbers(notebook)]


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("0.54", "0.55"),
        ("0.5404", "0.5403"),
        ("−0.37", "−0.54"),
        ("0.37", "0.38"),
        ("89%", "90%"),
        ("8.9e-05", "8.9e-04"),
        ("3,918", "3,919"),
        ("3,900", "3,800"),
        ("18", "5"),
        ("0.3", "0.31"),
    ],
)
def test_a_number_must_agree_to_its_last_digit(right, wrong):
    for text in ("It is {}.", "| a |\n|---|\n| **{}** |", "它是{}。"):
        assert (unsupported(text.format(right)), unsupported(text.format(wrong))) == ([], [wrong])


def test_formulas_and_descriptions_count_and_references_do_not():
    assert unsupported(r"$2/3.26 \approx 0.54 x^{12}$") == ["3.26"]
    assert unsupported("", 'plots.show("Falls in 17 steps, not 18.")') == ["17"]
    assert unsupported("## 7. Lessons 6 and 7 take 45 minutes, `x[33]`, [Sheet 9](9.ipynb)") == []


@pytest.mark.parametrize(
    "code",
    [
        'curves = {"α = 0.001": descend(0.0003)}',
        "rate = 0.0003  # 0.001 is too large",
        'def run():\n    """Descend at 0.001."""',
        'label = f"α = 0.001, {steps} steps"',
    ],
)
def test_a_label_or_a_comment_left_from_an_old_setting_supports_nothing(code):
    assert unsupported("At 0.001 the MSE shoots up.", code) == ["0.001"]


def test_a_number_typed_into_a_printed_label_is_no_result():
    code = 'print(f"MSE {error:.4f} after 18 steps", descend(steps=20_000))'
    assert unsupported("0.54 after 18 steps, or 20,000.", code) == ["18"]


def test_code_inside_a_placeholder_sets_a_number_but_its_format_does_not():
    assert unsupported("The last 20, not 7.", 'label = f"{gaps[-20:].mean():7}, {gaps[:20]}"') == [
        "7"
    ]


def test_one_significant_digit_does_not_match_another_number_by_rounding():
    assert unsupported("The rate 0.00009 or 0.5, the limit 0.000089.") == ["0.00009", "0.5"]


def test_a_short_number_must_be_printed_nearby():
    assert unsupported("18 steps, and 0.540", cells_between=3) == ["18"]


def test_a_mark_covers_only_what_it_lists():
    assert unsupported("77 and 78\n\n<!-- by hand: 77 -->") == ["78"]
    assert unsupported("77 and 78\n\n<!-- by hand -->") == []


def test_pytest_names_the_number_and_its_cell_and_keeps_to_what_is_in_use(course, tmp_path):
    run_in(course, "start", "../mine", "--no-launch", "--solutions")
    edit(tmp_path / "mine/course.toml", "own_sheets", 'lessons = "1"\nown_sheets')
    edit(tmp_path / "mine/notebooks/01_means.ipynb", "That is all", "The largest is 77.7")

    def pytest_on(*paths):
        command = [sys.executable, "-X", "utf8", "-m", "pytest", "--nbval", "-v", *paths]
        return subprocess.run(command, cwd=tmp_path / "mine", capture_output=True).stdout.decode()

    said = pytest_on()
    assert "1 failed, 3 passed" in said and "02_" not in said and "zh" not in said
    said = pytest_on("notebooks/01_means.ipynb")
    assert "1 failed, 1 passed" in said and "Cell 3: nothing prints 77.7" in said
