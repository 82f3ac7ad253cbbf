"""What nbval cannot see: how the notebooks are saved, linked and kept in step."""

import ast
import re
import subprocess
import symtable
import sys

import nbformat
import pytest

from helpers import check
from helpers._course.shared.locations import INSTALLED
from helpers.explorers.web_page import instruction
from regression_course.grading.handed_in.written import answers_in
from regression_course.notebook.markdown import links_in
from regression_course.tasks.blank_sheet import sheet_from
from regression_course.tasks.rubrics import ANSWER
from tests.support.answers import EVERYTHING, TASKS, run_cell, typed
from tests.support.answers import SHEETS as DECLARED
from tests.support.classroom import Graded
from tests.support.command import contents, run_in
from tests.support.styles import right_answers

pytestmark = pytest.mark.shipped

NOTEBOOKS = INSTALLED / "notebooks"
SOLUTIONS = sorted(NOTEBOOKS.glob("solutions/??_exercises.ipynb"))
SHEETS = [NOTEBOOKS / "exercises" / path.name for path in SOLUTIONS]
ALL = [*sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), *SOLUTIONS, *SHEETS]


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parent.name}/{p.stem}")


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def texts(cell):
    return [o.get("text") or o.data["text/plain"] for o in cell.outputs]


@each(ALL)
def test_saved_so_that_nbval_compares_everything_but_widgets(path):
    for cell in cells(path, "code"):
        tags = cell.metadata.get("tags", [])
        assert (cell.execution_count is None) == (path in SHEETS)
        assert not any(o.output_type == "error" or o.get("name") == "stderr" for o in cell.outputs)
        is_widget = texts(cell) == [instruction()]
        assert [tag for tag in tags if "nbval" in tag] == (
            ["nbval-ignore-output"] if is_widget else []
        )
        assert "NBVAL" not in cell.source
    assert not re.search("vnd.jupyter.widget|<script", path.read_text("utf-8"))


@each([*ALL, *sorted(INSTALLED.glob("README*.md")), *sorted(INSTALLED.glob("docs/**/*.md"))])
def test_links_lead_somewhere(path):
    parts = (
        [path.read_text("utf-8")]
        if path.suffix == ".md"
        else [c.source for c in cells(path, "markdown")]
    )
    links = [link.file_from("") for part in parts for link in links_in(part)]
    assert [link for link in links if not (path.parent / link).exists()] == []


@each([INSTALLED / "CHANGELOG.md", *sorted(INSTALLED.glob("docs/**/*.md"))])
def test_links_in_the_manual_find_their_headings(path):
    for link in links_in(path.read_text("utf-8")):
        page, _sign, anchor = link.target.partition("#")
        if anchor and page.endswith(".md") | (not page):
            text = (path.parent / (page or path.name)).read_text("utf-8")
            headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


@each(SOLUTIONS)
def test_a_solution_passes_each_task_of_its_sheet(path):
    names = [name for name, task in TASKS.items() if task.sheet == path.stem]
    results = [
        text for cell in cells(path, "code") if "check(" in cell.source for text in texts(cell)
    ]
    ticked = [re.fullmatch(r"(\w+): correct on all (12|36) inputs.", text) for text in results]
    assert sorted(found[1] for found in ticked if found) == sorted(names)
    assert 4 <= len(names) <= 6


@each(SHEETS)
def test_a_sheet_matches_its_solution_and_leaks_no_answer(path):
    sheet, solution = (nbformat.read(p, 4) for p in (path, NOTEBOOKS / "solutions" / path.name))
    assert [c.source for c in sheet.cells] == [
        c.source for c in sheet_from(solution, path.stem).cells
    ]

    code = cells(path, "code")
    visible = "\n".join([c.source for c in sheet.cells] + [t for c in code for t in texts(c)])
    answers = [found[0] for cell in solution.cells for found in ANSWER.finditer(cell.source)]
    lines = [line.strip() for answer in answers for line in answer.splitlines()]
    assert answers and [line for line in lines if len(line) > 15 and line in visible] == []
    assert not any(cell.outputs for cell in code)


@each(SHEETS)
def test_a_sheet_takes_no_name_that_a_student_might_use(path):
    allowed = {"np", "helpers", "check", "choose", "hint", "progress"}
    allowed |= {task.name for task in EVERYTHING if task.sheet == path.stem}
    for cell in cells(path, "code"):
        symbols = symtable.symtable(cell.source, path.name, "exec").get_symbols()
        bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        assert all(name.startswith("demo_") for name in bound - allowed)
        used = {node.id for node in ast.walk(ast.parse(cell.source)) if type(node) is ast.Name}
        assert {name for name in used if name.startswith("demo_")} <= bound, "it must run alone"


def test_the_sheets_need_numpy_alone():
    code = "\n".join(cell.source for path in SOLUTIONS for cell in cells(path, "code"))
    code += "\nimport sys; print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-"], input=code.encode(), capture_output=True
    )
    loaded = set(run.stderr.decode().split())
    assert run.returncode == 0 and not loaded & {"scipy", "pandas", "matplotlib", "sklearn"}


def test_the_handout_holds_no_line_of_an_answer(tmp_path):
    run_in(INSTALLED, "handout", tmp_path / "a.zip")
    files = contents(tmp_path / "a.zip")
    # A lesson may write out what its sheet asks for, but nothing else may.
    lessons = ("notebooks/0", "notebooks/1", "notebooks/zh/0", "notebooks/zh/1")
    elsewhere = b"\n".join(data for name, data in files.items() if not name.startswith(lessons))
    sources = [
        cell.source for p in NOTEBOOKS.glob("solutions/*.ipynb") for cell in cells(p, "code")
    ]
    lines = [
        line.strip() for a in ANSWER.finditer("\n".join(sources)) for line in a[0].splitlines()
    ]
    returns = [line for line in lines if line.startswith("return ") and len(line) > 25]
    assert len(returns) > 20 and [line for line in returns if line.encode() in elsewhere] == []


def test_every_sheets_solutions_get_full_marks(tmp_path):
    graded = Graded(NOTEBOOKS / "solutions", course=INSTALLED, cwd=tmp_path)
    expected = [(str(len(sheet.tasks)),) * 2 for sheet in DECLARED.values()]
    expected[-1] = ("14 (incomplete)", "30")  # the lab report
    assert [graded.score(name) for name in graded.rows] == expected


def test_a_wrong_warm_up_costs_nothing_and_has_no_column(tmp_path):
    report = (NOTEBOOKS / "solutions/lab_report.ipynb").read_text("utf-8")
    wrong = "def mse_between(y, y_pred): return 0\\ncheck(mse_between)\\nreport.check()"
    (tmp_path / "a.ipynb").write_text(report.replace("report.check()", wrong), "utf-8")
    row = Graded(tmp_path, course=INSTALLED, cwd=tmp_path).rows["a.ipynb"]
    assert (row["total"], row["maximum"]) == ("14 (incomplete)", "30") and "mse_between" not in row


def test_no_lesson_is_taken_for_a_sheet(tmp_path):
    for path in [*NOTEBOOKS.glob("[0-9]*.ipynb"), *NOTEBOOKS.glob("zh/[0-9]*.ipynb")]:
        (tmp_path / f"{path.parent.name} {path.name}").write_bytes(path.read_bytes())
    rows = Graded(tmp_path, course=INSTALLED, cwd=tmp_path).rows.values()
    assert [row["status"][:11] for row in rows] == ["not a sheet"] * 24


def test_the_summary_counts_each_mistake_beside_its_section_and_help_costs_no_time(tmp_path):
    sheet = nbformat.read(NOTEBOOKS / "exercises/03_exercises.ipynb", 4)
    answer = "def gradient(A, y, theta):\n    return A.T @ (A @ theta - y)\n"
    asking = "for _ in range(100_000): hint(gradient), progress()"
    sheet.cells += map(
        nbformat.v4.new_code_cell, [answer, asking, "scaling_new_rows = choose('a')"]
    )
    for name in "ab":
        nbformat.write(sheet, tmp_path / f"{name}.ipynb")
    graded = Graded(tmp_path, course=INSTALLED, cwd=tmp_path)
    assert "2  gradient: a missing 1/m  (lesson 3, “Many parameters" in graded.summary
    assert re.search(r"2  scaling_new_rows: .*\(lesson 3, “Standardise”\)", graded.summary)
    assert "Flagged" not in graded.summary


def test_steps_needed_is_one_when_the_first_step_reaches_the_minimum():
    sheet = NOTEBOOKS / "solutions/04_exercises.ipynb"
    (solution,) = [c.source for c in cells(sheet, "code") if "def steps_needed" in c.source]
    sources = [source for task, source in right_answers() if task == "steps_needed"]
    sources.append(solution.replace("check(steps_needed)", ""))
    answers = [TASKS["steps_needed"].answer, *(run_cell(s)["steps_needed"] for s in sources)]
    assert {answer(0.25, 4, 0.03) for answer in answers} == {1}


def test_steps_needed_still_accepts_the_formula_that_cannot_handle_a_factor_of_zero():
    formula = "return int(np.ceil(np.log(share) / np.log(abs(1 - learning_rate * curvature))))"
    assert check(typed("steps_needed", formula)).passed


@pytest.mark.parametrize("edition", ["", "zh"])
def test_the_questions_of_a_released_lab_report_are_not_taken_for_a_students_words(edition):
    blank = INSTALLED / "tests/stored/course/notebooks" / edition / "lab_report.ipynb"
    answers = answers_in(nbformat.read(blank, 4).cells, DECLARED["lab_report"])
    assert [answer.under.words for answer in answers.values()] == [[]] * 4
