"""A notebook is run once, and again whenever anything that it depends on has changed."""

import json
import os
import shutil
import sqlite3
import threading
import uuid
from contextlib import closing
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import openpyxl
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from regression_course import cache
from regression_course.course import read_course
from regression_course.notebook.kernel import run_notebooks
from regression_course.notebook.stored_runs import StoredRuns
from regression_course.notebook.watcher import CONTENT, answer, time_of_change
from tests.support.classroom import hand_in
from tests.support.command import copy_of_sample, edit, run_in

NEVER_TWICE = "import uuid; print(uuid.uuid4())"


def printed(course, code, prose=""):
    notebook = new_notebook(cells=[new_markdown_cell(prose), new_code_cell(code)])
    assert run_notebooks(read_course(course), {course / "notebooks/a.ipynb": notebook}) == {}
    return notebook.cells[1].outputs[0].text


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setattr(cache, "FOLDER", tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize(
    ("code", "file", "before", "after"),
    [
        ("print(open(f'../surveys/{2000 + 26}.csv').read())", "surveys/2026.csv", "1", "2"),
        ("import glob; print(len(glob.glob('../surveys/*')))", "surveys/new.csv", "1", "2"),
        ("import os; print(os.path.exists('../../' + 'new'))", "../new", "False", "True"),
        ("import sys; sys.path.append('../lib'); import own; print(own.n)", "lib/own.py", "1", "3"),
        ("try: import late\nexcept ImportError: print(1)", "notebooks/late.py", "1", "2"),
    ],
    ids=["computed path", "listing", "missing file", "module", "missing module"],
)
def test_a_run_is_reused_until_what_it_read_changes(course, code, file, before, after):
    code += f"\n{NEVER_TWICE}"
    hand_in(course, {"surveys/2026.csv": "1", "lib/own.py": "n = 1"})
    first = printed(course, code)
    assert first.split()[0] == before
    hand_in(course, {"data/unread.csv": "1", "notebooks/unused.py": ""})
    assert printed(course, code, "Reworded") == first
    # The module keeps its size and its time, so Python would trust its compiled copy.
    module = (course / "lib/own.py").stat()
    hand_in(course, {file: {"lib/own.py": "n = 3", "notebooks/late.py": "print(2)"}.get(file, "2")})
    os.utime(course / "lib/own.py", ns=(module.st_atime_ns, module.st_mtime_ns))
    assert printed(course, code).split()[0] == after


@pytest.mark.parametrize(
    "code",
    [
        "import python_calamine as c; "
        "print(int(c.load_workbook('n.xlsx').get_sheet_by_index(0).to_python()[0][0]))",
        "import sqlite3; print(*sqlite3.connect('n.db').execute('pragma user_version').fetchone())",
        "import subprocess, sys; "
        "print(subprocess.check_output([sys.executable, 'n.py'], text=True))",
        'import sys\n!"{sys.executable}" n.py',
        "from urllib.request import ProxyHandler, build_opener; "
        "exec(build_opener(ProxyHandler({})).open('http://127.0.0.1:PORT/n.py').read())",
    ],
    ids=["Rust", "sqlite3", "subprocess", "shell", "network"],
)
def test_a_run_that_reads_out_of_sight_is_not_reused(course, code):
    here = course / "notebooks"
    handler = partial(SimpleHTTPRequestHandler, directory=here)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        code, found = code.replace("PORT", str(server.server_port)), []
        for number in (1, 2):
            (here / "n.py").write_text(f"print({number})")
            book = openpyxl.Workbook()
            book.active.append([number])
            book.save(here / "n.xlsx")
            with closing(sqlite3.connect(here / "n.db")) as database:
                database.execute(f"pragma user_version = {number}")
            found.append(printed(course, code).strip())
        server.shutdown()
    assert found == ["1", "2"]


@pytest.mark.parametrize("is_restored", [False, True])
def test_a_run_is_not_reused_if_a_file_was_edited_under_it(course, is_restored):
    file, runs = course / "notebooks/n.txt", []
    file.write_text("1")
    os.utime(file, (0, 0))

    def execute():
        log = json.dumps([CONTENT, "n.txt", time_of_change(file), answer(CONTENT, file), False])
        if not runs:
            file.write_text("1" if is_restored else "2")
        runs.append(len(runs))
        return runs[-1:], log

    stored = StoredRuns(read_course(course), [], course / "notebooks/a.ipynb")
    assert [stored.outputs(execute) for _ in range(3)] == [[0], [1], [1]]


def test_copies_share_a_run_only_if_their_files_agree(course, tmp_path):
    hand_in(course, {"data/n.txt": "1"})
    code = f"from helpers import DATA_FOLDER as d; print((d / 'n.txt').read_text()); {NEVER_TWICE}"
    first = printed(course, code)
    copy = shutil.copytree(course, tmp_path / "elsewhere/copy")
    assert printed(copy, code) == first
    shutil.rmtree(course)
    assert printed(copy, code) == first
    hand_in(copy, {"data/n.txt": "2"})
    assert printed(copy, code).split()[0] == "2"


def test_a_copy_does_not_take_a_fixed_path_or_a_printed_one_for_its_own(course, tmp_path):
    hand_in(course, {"data/n.txt": "1", "notebooks/where.txt": str(course / "data/n.txt")})
    fixed, shown = "print(open(open('where.txt').read()).read())", "import os; print(os.getcwd())"
    assert printed(course, fixed) == "1\n"
    printed(course, shown)
    copy = shutil.copytree(course, tmp_path / "copy")
    hand_in(course, {"data/n.txt": "2"})
    assert printed(copy, fixed) == "2\n"
    assert printed(copy, shown).strip() == str(copy / "notebooks")


def test_a_change_to_a_task_counts_only_where_it_is_named(course):
    codes = [f"{NEVER_TWICE}  # {name} {uuid.uuid4()}" for name in ("add_ones", "nothing")]
    before = [printed(course, code) for code in codes]
    edit(course / "notebooks/exercises/checks/03_exercises.tasks.json", '"hint":"', '"hint":"New')
    assert [printed(course, c) == old for c, old in zip(codes, before, strict=True)] == [
        False,
        True,
    ]


def test_a_notebook_that_writes_a_file_is_run_again(course):
    code = f"print(open('out.txt', 'w').write('{uuid.uuid4()}'))"
    for _ in range(2):
        printed(course, code)
        (course / "notebooks/out.txt").unlink()


def test_a_notebook_that_adds_to_a_file_is_always_run(course):
    for _ in range(3):
        printed(course, "with open('log.txt', 'a') as file: print(file.write('x'))")
    assert (course / "notebooks/log.txt").read_text() == "xxx"


def test_force_runs_again_and_later_commands_get_the_new_result(course):
    lesson = course / "notebooks/01_means.ipynb"
    edit(lesson, "x, y = ", f"{NEVER_TWICE}; x, y = ")
    run_in(course, "refresh", lesson)
    assert "unchanged  notebooks/01_means" in run_in(course, "refresh", lesson)
    assert "saved      notebooks/01_means" in run_in(course, "refresh", "--force", lesson)
    assert "unchanged  notebooks/01_means" in run_in(course, "refresh", lesson)
    run_in(course, "slides", "--force", "--lessons=1")
    assert "saved      notebooks/01_means" in run_in(course, "refresh", lesson)


@pytest.mark.chinese
def test_refreshing_drills_compiles_the_catalogue(tmp_path):
    course = copy_of_sample(tmp_path / "course", chinese=True)
    drills = course / "notebooks/solutions/01_drills.py"
    drills.touch()
    assert "saved      helpers/locale/zh/messages.mo" in run_in(course, "refresh", drills)
    assert "unchanged  helpers/locale/zh/messages.mo" in run_in(course, "refresh", drills)


def test_commands_share_a_run_until_a_helper_changes(clone):
    lesson = clone / "notebooks/01_means.ipynb"
    edit(lesson, "x, y = ", f"{NEVER_TWICE}; x, y = ")

    def in_the_slides():
        run_in(clone, "slides", "--lessons=1")
        return (clone / "slides/01_means-slides.html").read_text("utf-8")

    run_in(clone, "refresh", lesson)
    saved = json.loads(lesson.read_bytes())["cells"][1]["outputs"][0]["text"][0]
    assert saved in in_the_slides()
    edit(clone / "helpers/data_files.py", "return x, y", "return x, y + 0")
    assert saved not in in_the_slides()
