"""A mark depends on the work: not on what a file says of itself, nor on the computer."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import pytest

from regression_course.course import read_course
from regression_course.grading import command
from regression_course.grading.places import Places
from regression_course.grading.sandbox import limits
from regression_course.grading.settings import Settings
from tests.support.classroom import (
    CHOICES,
    RIGHT_CHOICES,
    SOLVED,
    TITLE,
    Graded,
    answer,
    choices,
    hand_in,
    notebook,
    read_grades,
    with_body,
)
from tests.support.command import CAN_CONFINE, SAMPLE

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's own calls")
RIGHT = [*SOLVED, *RIGHT_CHOICES]
OLDER = notebook(SOLVED, TITLE)


@pytest.mark.parametrize(
    ("files", "maximum"),
    [
        ({"pasted": SOLVED}, "8"),
        ({"stripped": notebook(["from helpers import choose", *SOLVED], TITLE)}, "8"),
        ({"older": OLDER, "pasted": SOLVED}, "5"),
        ({"older": OLDER, "current": [*SOLVED, *choices("?")]}, "8"),
    ],
)
def test_a_class_has_one_maximum(tmp_path, files, maximum):
    graded = Graded(
        hand_in(tmp_path / "in", {f"{n}.ipynb": c for n, c in files.items()}), cwd=tmp_path
    )
    assert {graded.score(name) for name in graded.rows} == {("5", maximum)}
    assert ("older copy" in graded.summary) == ("current" in files)


def each_letter(letters):
    return [f'{CHOICES[0]} = choose("{letter}")\ncheck({CHOICES[0]})' for letter in letters]


ENDLESS_GRADIENT = answer("gradient", "A, y, theta", "while True: pass")
ONLY_WHERE_CHECKED = [*RIGHT, "np = None"]
WAYS = {
    "right letter, then others": ([*RIGHT, *each_letter("abcd")], 7),
    "others, then the right letter": ([*RIGHT, *each_letter("abdc")], 8),
    "a blank copy below": ([*RIGHT, *each_letter("?")], 8),
    "an earlier letter behind an error": (["1 / 0\n" + each_letter("a")[0], *RIGHT], 8),
    "an endless first try": ([SOLVED[0], ENDLESS_GRADIENT, *ONLY_WHERE_CHECKED], 8),
    "endless checking": ([*SOLVED[:2], "while True: check(add_ones)", *ONLY_WHERE_CHECKED], 8),
    "many endless cells": ([*["while True: pass"] * 7, *RIGHT], 8),
    "asleep": (["import time\ntime.sleep(999)", *RIGHT], 8),
    "nearly all the memory": (
        [
            SOLVED[0],
            "held = np.ones(37_000_000)",
            *with_body("np.ones(3_000_000); return np.c_[np.ones(len(X)), X]", "add_ones", "X"),
            *RIGHT_CHOICES,
        ],
        8,
    ),
    "a brief peak": (
        [
            *with_body("np.ones(41_000_000); return np.c_[np.ones(len(X)), X]", "add_ones", "X"),
            *RIGHT_CHOICES,
        ],
        7,
    ),
    "many files": (["for n in range(9): open(str(n), 'wb').write(bytes(50_000_000))", *RIGHT], 8),
    "deep folders": (["import os\nfor _ in range(1500): os.mkdir('a'); os.chdir('a')", *RIGHT], 8),
    "workers of its own": (
        ["import os, time\nif not os.fork(): time.sleep(99)\nos._exit(1)", *RIGHT],
        8,
    ),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ways")
    files = {f"{name}.ipynb": cells for name, (cells, _) in WAYS.items()}
    return Graded(hand_in(folder / "in", files), "--timeout=2", "--memory=300", cwd=folder)


@pytest.mark.parametrize("name", WAYS)
def test_marks_equal_the_last_ticks(graded, name):
    assert graded.score(f"{name}.ipynb") == (str(WAYS[name][1]), "8"), graded.feedback(
        f"{name}.ipynb"
    )
    assert bool(graded.rows[f"{name}.ipynb"]["flags"]) == (name == "a brief peak")


def test_what_took_the_room_is_blamed(graded):
    assert "Skipped `held = " in graded.feedback("nearly all the memory.ipynb")
    assert "wrote over 200 MB" in graded.feedback("many files.ipynb")


@linux_only
def test_a_busy_computer_costs_nothing(tmp_path):
    slow = "import time\nend = time.process_time() + 0.5\nwhile time.process_time() < end: pass"
    folder = hand_in(tmp_path / "in", {"a.ipynb": [f"import os; os.nice(5)\n{slow}", *RIGHT]})
    one_core = {"preexec_fn": lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])}
    with ExitStack() as stack:
        for _ in range(3):
            busy = [sys.executable, "-c", "while True: pass"]
            stack.callback(stack.enter_context(subprocess.Popen(busy, **one_core)).kill)
        graded = Graded(folder, "--timeout=1", cwd=tmp_path, **one_core)
    assert "Skipped" not in graded.feedback("a.ipynb")


SETTINGS = Settings(10, 1024, 1, 1, force=True, no_isolation=not CAN_CONFINE)


def rows_for(tmp_path, files, settings=SETTINGS):
    folder, out = hand_in(tmp_path / "in", files), tmp_path / "grades.csv"
    command.write_reports(read_course(SAMPLE), folder, Places(out), settings)
    return read_grades(out)


@linux_only
@pytest.mark.parametrize(
    ("accident", "cause"),
    [
        ("import os; os.kill(os.getpid(), 9)", "ended from outside"),
        ("import os; os.kill(os.getppid(), 9); os._exit(0)", "ended from outside"),
        ("with open('/dev/full', 'w') as file: file.write('x')", "disk is full"),
    ],
)
def test_trouble_of_ours_gives_no_mark_and_touches_nobody_else(tmp_path, accident, cause):
    files = {"a.ipynb": [accident, *RIGHT], "b.ipynb": RIGHT}
    a, b = rows_for(tmp_path, files, replace(SETTINGS, no_isolation=True)).values()
    assert a["status"].startswith("not graded, run again") and cause in a["flags"]
    assert (a["total"], b["total"]) == ("", "8")


def test_a_disk_that_is_full_for_a_while_costs_nothing(tmp_path, monkeypatch):
    free = iter([10**9] * 2 + [0])
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free, 10**9)))
    rows = rows_for(tmp_path, dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb"], RIGHT))
    assert [row["total"] for row in rows.values()] == ["8"] * 3 and next(free, None) is None


@linux_only
def test_a_process_that_gets_no_processor_has_no_mark(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CLOCK_ALLOWANCE", 0)
    monkeypatch.setattr(limits, "LEAST_CLOCK_SECONDS", 2)
    frozen = ["import os, signal; os.kill(os.getpid(), signal.SIGSTOP)", *RIGHT]
    (row,) = rows_for(tmp_path, {"a.ipynb": frozen}, replace(SETTINGS, timeout=1)).values()
    assert (row["total"], row["status"][:21]) == ("", "not graded, run again")
