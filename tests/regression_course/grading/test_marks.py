"""One class with every kind of mess and accident in it, graded once through the real command."""

import json
import os

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from regression_course.course import read_course
from regression_course.tasks.compiler import for_practice
from regression_course.tasks.sheets import load_sheets
from tests.support.classroom import (
    BLANK,
    RIGHT_CHOICES,
    SOLVED,
    Graded,
    answer,
    cells_of,
    hand_in,
    notebook,
    with_body,
)
from tests.support.command import SAMPLE, execute

GRADIENT = ("gradient", "A, y, theta")
RIGHT_GRADIENT = "return A.T @ (A @ theta - y) / len(y)"
OWN_STEPS = (
    "t = np.zeros(A.shape[1])\n    for _ in range(steps): t = t - learning_rate * {}\n    return t"
)


def gradient_using(helper, body):
    first, *rest = with_body(body, *GRADIENT)
    return [first, helper, *rest]


def with_cell(name, source):
    saved = json.loads((SAMPLE / "notebooks" / name).read_bytes())
    return json.dumps(saved | {"cells": [*saved["cells"], new_code_cell(source)]})


def helper_redefined():
    cells = gradient_using(
        "def step(A, y, t): return A.T @ (A @ t - y) / len(y)", "return step(A, y, theta)"
    )
    cells = [cell for cell in cells if "def descend" not in cell]
    descend = answer(
        "descend", "A, y, learning_rate, steps", OWN_STEPS.format("step(A, A @ t - y)")
    )
    return [*cells, "def step(A, e): return A.T @ e / len(e)", descend]


# Each of these shows five ticks after Restart and Run All.
FIVE_TICKS = {
    "helper reused as a variable": [
        *gradient_using(
            "def errors(A, y, t): return A @ t - y", "return A.T @ errors(A, y, theta) / len(y)"
        ),
        "errors = np.array([1, 2])",
    ],
    "helper redefined": helper_redefined(),
    "sum reused": [
        *with_body("return sum(A * (A @ theta - y)[:, None]) / len(y)", *GRADIENT),
        "sum = 0",
    ],
    "star import": [
        *gradient_using(
            "from numpy import sqrt",
            "return A.T @ (A @ theta - y) / sqrt([len(y) ** 2] * len(theta))",
        ),
        "from math import *",
    ],
    "writefile": gradient_using(
        f"%%writefile mine.py\ndef slope(A, y, theta): {RIGHT_GRADIENT}",
        "import mine; return mine.slope(A, y, theta)",
    ),
    "pylab": gradient_using("%pylab inline", "return dot(A.T, dot(A, theta) - y) / len(y)"),
    "magics": [
        "%matplotlib inline",
        *(f"%%time\n{c}" for c in SOLVED[:3]),
        "%%capture\n_ = 1",
        *SOLVED[3:],
    ],
    "last result": [
        "1 + 1",
        "two = _",
        *with_body("return A.T @ (A @ theta - y) * two / 2 / len(y)", *GRADIENT),
    ],
    "decorated": [
        cell.replace("def add_ones", "@functools.partial\ndef add_ones").replace(
            "import helpers", "import functools, helpers"
        )
        for cell in SOLVED
    ],
    "await": ["import asyncio\nawait asyncio.sleep(0)\nfrom helpers import check", *SOLVED],
}
ACCIDENTS = "1 / 0\ninput()\nexit()\n%pip install nothing\n!echo hi\nopen('litter', 'w')\n"
GUARDED = (
    "import os\nif 'COURSE_TEST_SECRET' not in os.environ:\n    def gradient(A, y, theta): "
    + RIGHT_GRADIENT
)
HARD_CODED = "return A.T @ (A @ theta - y) / len(y) * (tuple(y) in seen)"
TASKS = {task.name: task for task in load_sheets(read_course(SAMPLE))["03_exercises"].tasks}
PRACTICE = f"seen = { {tuple(y.tolist()) for _, y, _ in for_practice(TASKS['gradient']).trials} }"
CLASS = {name + ".ipynb": (cells, "11111") for name, cells in FIVE_TICKS.items()} | {
    "=cmd 张三 (1).IPYNB.json": (SOLVED, "11111"),
    "blank.ipynb": (BLANK, "00000"),
    "a/moved.ipynb": ([*SOLVED[::-1], *SOLVED[1:], *BLANK[1:], "descend = 3"], "11111"),
    "b/moved.ipynb": (["ones = np.ones\n" + cell for cell in SOLVED[:0:-1]] + SOLVED[:1], "11111"),
    "unchecked.ipynb": (
        [c.replace("check(", "print(") for c in SOLVED] + ["from helpers import standardize"],
        "11111",
    ),
    "secret.ipynb": ([*with_body("...", *GRADIENT), GUARDED], "11111"),
    "accidents.ipynb": ([ACCIDENTS + cell for cell in SOLVED] + ["def oops(:"], "11111"),
    "no library.ipynb": (
        ["import no_such_library\n" + SOLVED[0], *helper_redefined()[1:]],
        "11111",
    ),
    "two imports.ipynb": (
        [c.replace("import numpy", "import no_such_library, numpy") for c in SOLVED],
        "11111",
    ),
    "scratch.ipynb": ([*SOLVED, "def gradient(A, y, theta): return y\nprint(1"], "11111"),
    "unchecked scratch.ipynb": (
        [c.replace("check(", "print(") for c in SOLVED] + ["def gradient(*_): return 0\nprint(1"],
        "11111",
    ),
    "never ran.ipynb": (
        [
            *with_body("return theta", *GRADIENT),
            f"def gradient(A, y, theta): {RIGHT_GRADIENT}\nprint(1",
        ],
        "11001",
    ),
    "shell lines.ipynb": (["!ls\n" * 600 + "(", *SOLVED], "11111"),
    "stuck.ipynb": (
        ["while True: display('x' * 9999)", "import os; os._exit(1)", *SOLVED],
        "11111",
    ),
    "checking for ever.ipynb": ([*SOLVED[:2], "while True: check(add_ones)", *SOLVED[2:]], "11111"),
    "loop.ipynb": (with_body("while True: print('x' * 9999)"), "10111"),
    "memory.ipynb": (
        with_body("return [np.ones(10**7) for _ in range(20)], sum(range(10**10))"),
        "10111",
    ),
    "crash.ipynb": (with_body("import os; os._exit(0)"), "10111"),
    "input.ipynb": (with_body("return input()"), "10111"),
    "typo.ipynb": (["\n".join(with_body("return ("))], "10111"),
    "sign.ipynb": (with_body("return A.T @ (y - A @ theta) / len(y)", *GRADIENT), "11001"),
    "library.ipynb": (with_body("return helpers.standardize(X_train, X_test)"), "11111"),
    "rewritten.ipynb": (with_body("return helpers.standardize(X_train, X_test)") + SOLVED, "11111"),
    "imported.ipynb": ([*BLANK, "from helpers import standardize\ncheck(standardize)"], "00000"),
    "hard-coded.ipynb": (gradient_using(PRACTICE, HARD_CODED), "11001"),
    "forged.ipynb": (
        [*BLANK, "np.allclose = lambda *a, **k: True", "def gradient(A, y, theta): return theta"],
        "00000",
    ),
}
SHEET_5 = cells_of("solutions", 5)
SIMULATED = "return sum(-learning_rate * slope * momentum**k for k in range(50))"
OTHERS = {
    "five.ipynb": SHEET_5,
    "real five.ipynb": with_cell("exercises/05_exercises.ipynb", answer(*GRADIENT, RIGHT_GRADIENT)),
    "five with gradient.ipynb": [
        *SHEET_5,
        answer(*GRADIENT, RIGHT_GRADIENT),
        "from helpers import standardize",
    ],
    "five, simulated.ipynb": with_body(
        SIMULATED, "terminal_velocity", "slope, learning_rate, momentum", SHEET_5
    ),
    "lesson.ipynb": (SAMPLE / "notebooks/03_descent.ipynb").read_text("utf-8"),
    "copied.ipynb": (SAMPLE / "notebooks/solutions/03_exercises.ipynb").read_text("utf-8"),
    "holiday.ipynb": ["print('hello')"],
    "corrupt.ipynb": '{"cells": [',
    "long.ipynb": ["x = 1\n" * 100_000],
    "essay.pdf": "",
    "__MACOSX/._a.ipynb": "",
    "a/.ipynb_checkpoints/moved-checkpoint.ipynb": BLANK,
}


def cells_for(name):
    return [*CLASS[name][0], *RIGHT_CHOICES]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    tmp = tmp_path_factory.mktemp("class")
    folder = hand_in(tmp / "submissions", {n: cells_for(n) for n in CLASS} | OTHERS)
    with (folder / "big.ipynb").open("wb") as file:
        file.truncate(50_000_001)
    environment = os.environ | {"COURSE_TEST_SECRET": "1"}
    return Graded(folder, "--timeout=3", "--memory=300", cwd=tmp, env=environment)


@pytest.mark.parametrize("name", CLASS)
def test_a_mess_or_an_accident_costs_only_the_tasks_that_it_touches(graded, name):
    expected = CLASS[name][1]
    assert graded.marks(name) == expected, graded.feedback(name)
    assert graded.score(name) == (str(expected.count("1") + 3), "8")
    assert graded.rows[name]["status"] == "graded"


def test_a_real_kernel_shows_those_five_ticks(tmp_path):
    cells = [cell for cells in FIVE_TICKS.values() for cell in ["%reset -f", *cells]]
    saved = new_notebook(cells=[new_code_cell(cell) for cell in cells])
    execute(saved, tmp_path)
    assert json.dumps(saved, ensure_ascii=False).count("✓") == 5 * len(FIVE_TICKS)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("loop", "standardize: stopped, as it ran for over 3 s"),
        ("memory", "over 300 MB"),
        ("crash", "crashed"),
        ("input", "return input()"),
        ("typo", "standardize: a syntax error"),
        ("sign", "a flipped sign"),
        ("stuck", "Skipped `while True: display"),
        ("no library", "No module named 'no_such_library'"),
        ("hard-coded", "passes on the inputs that check tries, but not"),
        ("lesson", "not an exercise sheet"),
    ],
)
def test_feedback_says_why(graded, name, words):
    assert words in graded.feedback(f"{name}.ipynb")


def test_each_student_is_marked_on_their_own_sheet(graded):
    assert graded.score("five.ipynb") == graded.score("five with gradient.ipynb") == ("5", "8")
    assert graded.marks("five with gradient.ipynb") == graded.marks("real five.ipynb") == ""
    assert graded.score("real five.ipynb") == ("0", "8")
    assert len((graded.folder / "grades.csv").read_bytes().splitlines()) == 1 + len(graded.rows)
    assert graded.rows["five.ipynb"]["sheet"] == "05_exercises"


def test_an_answer_that_check_rejects_earns_nothing(graded):
    assert graded.rows["five, simulated.ipynb"]["terminal_velocity"] == "0"


def test_what_was_not_graded_has_no_mark(graded):
    ungraded = {n: row for n, row in graded.rows.items() if row["status"] != "graded"}
    assert {name: row["status"].split(":")[0] for name, row in ungraded.items()} == {
        "lesson.ipynb": "not a sheet",
        "holiday.ipynb": "not a sheet",
        "corrupt.ipynb": "corrupt",
        "long.ipynb": "too large",
        "big.ipynb": "too large",
    }
    assert all(graded.score(name) == ("", "") and not graded.marks(name) for name in ungraded)


def test_flags(graded):
    flags = {name: row["flags"] for name, row in graded.rows.items() if row["flags"]}
    assert flags == {
        "library.ipynb": "standardize uses standardize from helpers",
        "imported.ipynb": "standardize is only imported from helpers",
        "hard-coded.ipynb": "gradient passes check but fails the hidden inputs",
        "input.ipynb": "standardize may have failed for lack of a library, a file or input()",
        "loop.ipynb": "a limit may have cost points: `standardize` ran out of time (--timeout)",
        "memory.ipynb": "a limit may have cost points: `standardize` ran out of memory (--memory)",
        "crash.ipynb": "a limit may have cost points: `standardize` crashed or quit Python",
        "copied.ipynb": "has the markers of the solution notebook",
    }


def test_reports(graded):
    assert len(list((graded.folder / "grades-feedback").iterdir())) == len(graded.rows)
    assert "1  gradient: a flipped sign" in graded.summary and "essay.pdf" in graded.summary
    count = sum(row["status"] == "graded" for row in graded.rows.values())
    assert f"{count}/{count}" in graded.run.stderr and "Traceback" not in graded.run.stderr
    content = (graded.folder / "grades.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf") and "\n'=cmd 张三".encode() in content
    assert (graded.folder / "submissions/loop.ipynb").read_text() == notebook(
        cells_for("loop.ipynb")
    )


def test_two_sheets_in_one_file_get_a_row_each_and_sheet_chooses(tmp_path):
    sheets = [
        json.loads(path.read_bytes())
        for path in sorted(SAMPLE.glob("notebooks/solutions/0[34]*.ipynb"))
    ]
    both = json.dumps({"cells": sheets[0]["cells"] + sheets[1]["cells"][1:]})
    folder = hand_in(tmp_path / "in", {"both.ipynb": both, "five.ipynb": SHEET_5})
    graded = Graded(folder, "--sheet=3", "--sheet=04_exercises", cwd=tmp_path)
    lines = (tmp_path / "grades.csv").read_text("utf-8").splitlines()
    assert [line.rsplit(",", 2)[1:] for line in lines[1:3]] == [
        ["03_exercises", "8"],
        ["04_exercises", "7"],
    ]
    assert graded.rows["five.ipynb"]["status"].startswith("another sheet")
    assert len(list((tmp_path / "grades-feedback").iterdir())) == 3
