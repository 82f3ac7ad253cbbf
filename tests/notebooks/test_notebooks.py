"""What nbval cannot see: how the notebooks are saved, linked and kept in step."""

import ast
import os
import re
import signal
import subprocess
import symtable
import sys
import time

import nbformat
import psutil
import pytest

from helpers._setup.locations import MATERIAL
from helpers.explorers.web_page import instruction
from regression_course.refresh import refresh
from regression_course.tasks.blank_sheet import ANSWER, sheet_from
from tests.support.answers import EVERYTHING, TASKS
from tests.support.command import PROGRAM

NOTEBOOKS = MATERIAL / "notebooks"
SOLUTIONS = sorted(NOTEBOOKS.glob("solutions/0?_exercises.ipynb"))
SHEETS = [NOTEBOOKS / "exercises" / path.name for path in SOLUTIONS]
ALL = [*sorted(NOTEBOOKS.glob("0*.ipynb")), *SOLUTIONS, *SHEETS]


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
        assert [tag for tag in tags if "nbval" in tag] == ["nbval-ignore-output"] * is_widget
        assert "NBVAL" not in cell.source
    assert not re.search("vnd.jupyter.widget|<script", path.read_text("utf-8"))


@each([*ALL, *sorted(MATERIAL.glob("README*.md")), *sorted(MATERIAL.glob("docs/*.md"))])
def test_links_lead_somewhere(path):
    parts = (
        [path.read_text("utf-8")]
        if path.suffix == ".md"
        else [c.source for c in cells(path, "markdown")]
    )
    links = re.findall(r"\]\((?!https?:|attachment:)([^)#]+)", "\n".join(parts))
    assert [link for link in links if not (path.parent / link).exists()] == []


@each(SOLUTIONS)
def test_a_solution_passes_each_task_of_its_sheet(path):
    names = [name for name, task in TASKS.items() if task.sheet == path.stem]
    results = [
        text for cell in cells(path, "code") if "check(" in cell.source for text in texts(cell)
    ]
    assert results[: len(names)] == [f"{name}: correct on all 6 inputs." for name in names]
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
    allowed = {"np", "helpers", "check", "choose"}
    allowed |= {task.name for task in EVERYTHING if task.sheet == path.stem}
    for cell in cells(path, "code"):
        symbols = symtable.symtable(cell.source, path.name, "exec").get_symbols()
        bound = {s.get_name() for s in symbols if s.is_assigned() or s.is_imported()}
        assert all(name.startswith("demo_") for name in bound - allowed)
        used = {node.id for node in ast.walk(ast.parse(cell.source)) if type(node) is ast.Name}
        assert {name for name in used if name.startswith("demo_")} <= bound, "it must run alone"


def test_refresh_is_repeatable_and_spares_a_students_work(tmp_path):
    solution, sheet = (
        tmp_path / folder / SOLUTIONS[0].name for folder in ("solutions", "exercises")
    )
    solution.parent.mkdir()
    solution.write_bytes(SOLUTIONS[0].read_bytes())
    assert list(refresh([tmp_path]))[1].startswith("saved")
    assert [line.split()[0] for line in refresh([tmp_path])] == ["unchanged", "unchanged"]

    answered = sheet.read_bytes().replace(b"...  #", b"return 1  #", 1)
    sheet.write_bytes(answered)
    with pytest.raises(ValueError, match="someone's work"):
        list(refresh([tmp_path]))
    assert sheet.read_bytes() == answered


def write_lesson(path, *sources):
    cells = [nbformat.v4.new_markdown_cell("# Title"), *map(nbformat.v4.new_code_cell, sources)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


def test_refresh_keeps_an_edit_that_is_saved_while_it_runs(tmp_path):
    path = write_lesson(tmp_path / "a.ipynb", "open('a.ipynb', 'w').write('my edit')")
    with pytest.raises(ValueError, match="your edit is kept"):
        list(refresh([path]))
    assert path.read_text() == "my edit"


def test_refresh_names_the_cell_that_fails(tmp_path):
    with pytest.raises(ValueError, match="cell 3, `x = 1 / 0`, raised ZeroDivisionError"):
        list(refresh([write_lesson(tmp_path / "a.ipynb", "1", "x = 1 / 0")]))


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_ends_refresh_in_one_line(tmp_path):
    source = "import os, time\nos.mkdir(str(os.getpid()))\ntime.sleep(100)"
    before = write_lesson(tmp_path / "a.ipynb", source).read_bytes()
    with subprocess.Popen(
        [*PROGRAM, "refresh", tmp_path],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (kernels := list(tmp_path.glob("[0-9]*"))) and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=50)[1]
    assert errors.endswith("interrupted. No file was left half written.\n")
    assert "Traceback" not in errors and not psutil.pid_exists(int(kernels[0].name))
    assert (tmp_path / "a.ipynb").read_bytes() == before


def test_the_sheets_need_numpy_alone():
    code = "\n".join(cell.source for path in SOLUTIONS for cell in cells(path, "code"))
    code += "\nimport sys; print(*sys.modules, file=sys.stderr)"
    run = subprocess.run(
        [sys.executable, "-X", "utf8", "-"], input=code.encode(), capture_output=True
    )
    loaded = set(run.stderr.decode().split())
    assert run.returncode == 0 and not loaded & {"scipy", "pandas", "matplotlib", "sklearn"}
