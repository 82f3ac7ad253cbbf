"""hint(), progress(), and the sentence under a traceback."""

import re
from html import unescape

import nbformat
import pytest
from nbclient import NotebookClient

from helpers import check, choose, hint
from helpers._course.checking import hints
from helpers._course.checking.error_advice import advice_on_error
from helpers._course.shared.launch import lab_environment
from helpers._course.shared.locations import INSTALLED, in_edition
from helpers.language import LANGUAGES, speaking
from regression_course.tasks.rubrics import ANSWER
from tests.support.answers import EVERYTHING, TASKS, run_cell, typed
from tests.support.command import execute


@pytest.fixture(autouse=True)
def at_the_first_hint():
    hints.asked.clear()


@pytest.mark.shipped
def test_three_steps_before_any_attempt_and_then_round_again():
    blank = typed("gradient", "...")
    idea, example, plan, again = (hint(blank).message for _ in range(4))
    assert "hint(gradient)" in check(blank).message
    assert "hint 1." in idea and "average, over the rows" in idea and again == idea
    assert "A = [[1, 1], [1, 3]], of shape (2, 2)" in example and "expected: [0.5, 2.5]" in example
    assert "transpose" in plan and "next hint" in example and "next hint" not in plan


def test_the_hints_are_the_same_whatever_has_been_written():
    upside_down = typed("best_shrinkage", "return (true_weight**2 + variance) / true_weight**2")
    said = [hint(upside_down).message for _ in range(3)]
    assert said == [hint(typed("best_shrinkage", "...")).message for _ in range(3)]
    assert not any("true_weight**2" in each.replace(" ", "") for each in said)


@pytest.mark.shipped
def test_a_question_gets_only_its_place_in_the_lesson(monkeypatch):
    monkeypatch.chdir(INSTALLED / "notebooks/exercises")
    said = run_cell("which_way_to_step = choose()\nsaid = hint(which_way_to_step)", **globals())
    assert "Lesson 3: The algorithm" in said["said"].message and "−α" not in said["said"].message


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.shipped
def test_every_answer_links_to_a_heading_of_its_lesson(language, monkeypatch):
    folder = INSTALLED / in_edition("notebooks/exercises", language)
    monkeypatch.chdir(folder)
    for task in EVERYTHING:
        with speaking(language):
            html = hint(run_cell(f"def {task.name}(): ...")[task.name])._repr_html_()
        file, cell_id, heading = re.search(
            r'href="(.*?)#cell-id=(.*?)">.*?[:：] ?(.*?)<', html
        ).groups()
        (cell,) = [each for each in nbformat.read(folder / file, 4).cells if each.id == cell_id]
        assert f"## {unescape(heading)}" in cell.source


def test_there_is_no_link_to_a_lesson_that_was_left_out(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Lesson" not in hint(typed("gradient", "...")).message


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
@pytest.mark.shipped
def test_every_task_has_three_hints_and_none_holds_a_line_of_the_solution(task):
    cells = nbformat.read(INSTALLED / f"notebooks/solutions/{task.sheet}.ipynb", 4).cells
    code = "\n".join(found[0] for cell in cells for found in ANSWER.finditer(cell.source))
    lines = [line.strip().removeprefix("return ").split(" = ")[-1] for line in code.splitlines()]
    said = "".join(hint(typed(task.name, "...")).message for _ in range(3))
    assert "hint 3." in said and not [line for line in lines if len(line) > 12 and line in said]


@pytest.mark.shipped
def test_progress_tries_each_answer_as_it_is_now():
    source = """
def predict_line(x, slope, intercept): return intercept + slope * x
def mean_squared_error(y, y_pred): return 0
def mean_absolute_error(y, y_pred): ...
said = helpers.progress()"""
    said = run_cell(source, negative_r2=choose())["said"].message
    assert said.startswith("1 of 8 done.") and "Next: mean_squared_error." in said
    assert all(mark in said for mark in ("✓ predict_line", "✗ mean_squared_e", "○ r_squared"))
    assert "No answers yet" in run_cell("said = helpers.progress()")["said"].message


@pytest.mark.parametrize(
    ("folder", "said"),
    [
        ("exercises", ["first code cell", "", "in quotes", "four more", "punctuation", ""]),
        ("zh/exercises", ["第一个代码单元格", "", "引号", "四个空格", "英文标点", ""]),
    ],
)
def test_a_sentence_under_the_errors_that_beginners_meet(folder, said, tmp_path):
    sources = ["check(f)", "from helpers import check, choose", "q = choose(c)", "if 1:\nx = 1"]
    cells = [*map(nbformat.v4.new_code_cell, [*sources, "print（1)", "1 / 0"])]
    (tmp_path / folder).mkdir(parents=True)
    client = NotebookClient(nbformat.v4.new_notebook(cells=cells), allow_errors=True)
    client.execute(cwd=tmp_path / folder, env=lab_environment("en"))
    for cell, words in zip(cells, said, strict=True):
        kinds = [output.output_type for output in cell.outputs]
        assert kinds == ["error", "stream"] if words else "stream" not in kinds
        assert not words or (
            words in cell.outputs[1].text and cell.outputs[1].text.count("\n") == 1
        )


@pytest.mark.parametrize(
    ("code", "english", "chinese"),
    [
        ("def f(x)\n    return x", "colon", "冒号"),
        ("for x in [1]\n    pass", "colon", "冒号"),
        ("np.mean((1, 2)", "brackets do not pair", "括号没有配对"),
        ("np.mean([1, 2)]", "brackets do not pair", "括号没有配对"),
        ("np.dot(a b)", "missing comma", "逗号"),
        ("x = 2 y", "cannot read", "读不懂"),
        ("for i in len([1]): pass", "range(n)", "range(n)"),
        ("a, b = np.float64(1)", "several values", "一组值"),
        ("np.ones(3)(0)", "not a function", "不是函数"),
        ("np.colum_stack", "Did you mean np.column_stack?", "是 np.column_stack 吗"),
        ("np.inv", "Did you mean np.linalg.inv?", "是 np.linalg.inv 吗"),
        ("np.linalg.qqqq", "nothing called np.linalg.qqqq", "没有 np.linalg.qqqq"),
        ("(lambda a: a)(1, 2)", "too many or too few", "太多或太少"),
        ("np.dot(1)", "too many or too few", "太多或太少"),
        ("len()", "too many or too few", "太多或太少"),
        ("max(np.ones(3), 0)", "whole array", "整个数组"),
    ],
)
def test_each_common_error_has_its_sentence_in_both_languages(code, english, chinese):
    with pytest.raises((SyntaxError, TypeError, AttributeError, ValueError)) as raised:
        run_cell(code)
    text = f"{raised.typename}: {raised.value}"
    assert english in advice_on_error(text)
    with speaking("zh"):
        assert chinese in advice_on_error(text)


def test_progress_ends_when_a_task_calls_a_function_that_does_not():
    source = """
def gradient(A, y, theta):
    while len(y): pass
def descend(A, y, learning_rate, steps): return gradient(A, y, 0)
said = helpers.progress()"""
    said = run_cell(source)["said"].message
    assert "✗ gradient" in said and "✗ descend" in said


@pytest.mark.shipped
def test_progress_does_not_count_an_answer_whose_cell_has_since_failed(tmp_path):
    right = "def add_ones(X):\n    return [[1, *row] for row in X]"
    sources = ["from helpers import check, choose, progress", right]
    sources += ["which_way_to_step = choose('a')", "progress()"]
    sources += [right.replace("):", ")"), "which_way_to_step = choose(b)", "progress()"]
    sources += [right + "\n1 / 0", "progress()"]
    tags = {"metadata": {"tags": ["raises-exception"]}}
    cells = [nbformat.v4.new_code_cell(source, **tags) for source in sources]
    execute(nbformat.v4.new_notebook(cells=cells), tmp_path)
    before, broken, mended = (cells[at].outputs[0].data["text/plain"] for at in (3, 6, 8))
    assert [said[:6] for said in (before, broken, mended)] == ["2 of 8", "0 of 8", "1 of 8"]
    assert "The cell that defines add_ones stopped" in broken and "defines add_ones" not in mended
