"""The grader's own troubles: its set-up, its folders, and the files that it replaces."""

import os
import signal
import sys
from dataclasses import replace

import pytest

from helpers._course.shared.safe_files import write_whole
from regression_course.course import read_course
from regression_course.grading import command
from regression_course.grading.places import Places
from regression_course.grading.reports import drafts
from regression_course.grading.sandbox import runner
from regression_course.grading.settings import Settings
from tests.support.classroom import SOLVED, Graded, hand_in, read_grades, with_body
from tests.support.command import CAN_CONFINE, SAMPLE, course_command

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")


@pytest.fixture
def folder(tmp_path):
    return hand_in(tmp_path / "in", {"a.ipynb": SOLVED})


@pytest.fixture
def settings():
    return Settings(10, 1024, 1, 1, force=True, no_isolation=not CAN_CONFINE)


def grade(folder, out, settings):
    return command.write_reports(read_course(SAMPLE), folder, Places(out), settings)


def test_where_there_is_no_confinement_it_refuses(folder, tmp_path, settings, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(ValueError, match="WSL.*container.*--no-isolation"):
        grade(folder, tmp_path / "grades.csv", replace(settings, no_isolation=False))


@pytest.mark.skipif(not CAN_CONFINE, reason="there is no confinement here")
@pytest.mark.parametrize(
    ("module", "source", "message"),
    [
        ("nono_py", "raise RuntimeError('no Landlock')", "no Landlock.*--no-isolation"),
        ("IPython", "raise ImportError('broken')", "nothing was marked: ImportError: broken"),
        ("pandas", "raise ImportError('broken')", "nothing was marked: ImportError: broken"),
    ],
)
def test_a_fault_of_the_set_up_stops_the_run(
    folder, settings, monkeypatch, module, source, message
):
    tmp = hand_in(folder, {"b.ipynb": ["import pandas", *SOLVED]}).parent
    broken = hand_in(tmp / "broken", {f"{module}.py": source, "a.dist-info/x": ""})
    monkeypatch.setenv("PYTHONPATH", str(broken), prepend=os.pathsep)
    monkeypatch.setattr(sys, "path", [*sys.path, str(broken)])
    with pytest.raises(ValueError, match=message):
        grade(folder, tmp / "grades.csv", settings)
    assert sorted(path.name for path in tmp.iterdir()) == ["broken", "in"]


def test_without_fork_each_job_gets_a_new_python(tmp_path, settings, monkeypatch):
    monkeypatch.setattr(runner, "CAN_FORK", False)
    folder = hand_in(tmp_path / "in", {"a.ipynb": with_body("import os; os._exit(0)")})
    grade(folder, tmp_path / "grades.csv", replace(settings, no_isolation=True))
    assert read_grades(tmp_path / "grades.csv")["a.ipynb"]["total"] == "4"


def test_a_file_of_brackets_is_refused_unread(tmp_path, settings):
    brackets = '{"cells": [], "x": [' + "[]," * 5_000_000 + "[]]}"
    folder = hand_in(tmp_path / "in", {"a.ipynb": brackets})
    assert "a.ipynb: too large" in grade(folder, tmp_path / "g.csv", settings)


@posix_only
def test_links_are_reported(folder, tmp_path):
    (folder / "gone.ipynb").symlink_to(tmp_path / "nothing")
    (folder / "also gone").symlink_to(tmp_path / "nothing")
    (folder / "group 2").symlink_to(hand_in(tmp_path / "elsewhere", {"b.ipynb": SOLVED}))
    os.mkfifo(folder / "pipe.ipynb")
    graded = Graded(folder, cwd=tmp_path)
    for name in ("gone.ipynb", "pipe.ipynb"):
        assert graded.rows[name]["status"].startswith("cannot be opened")
        assert graded.score(name) == ("", "")
    assert graded.summary.endswith("\n  also gone\n  group 2\n")


@posix_only
def test_earlier_grades_are_replaced_only_by_force_and_stay_private(folder, tmp_path):
    grades = tmp_path / "grades.csv"
    hand_in(tmp_path, {"grades.csv": "old", "grades-feedback/gone_0123abcd.txt": ""})
    hand_in(tmp_path, {"grades-feedback/my notes.txt": ""})
    grades.chmod(0o600)
    run = course_command("grade", folder, cwd=tmp_path)
    assert run.returncode == 1 and "--force" in run.stderr and grades.read_text() == "old"

    graded = Graded(folder, "--force", cwd=tmp_path)
    assert grades.stat().st_mode & 0o777 == 0o600
    kept = {path.name for path in (tmp_path / "grades-feedback").iterdir()}
    assert kept == {graded.rows["a.ipynb"]["feedback"], "my notes.txt"}


@pytest.mark.parametrize("blocked", ["grades-feedback", "grades-summary.txt/x"])
def test_a_report_that_cannot_be_written_is_found_before_grading(folder, tmp_path, blocked):
    hand_in(tmp_path, {blocked: ""})
    run = course_command("grade", folder, "--force", cwd=tmp_path)
    assert run.returncode == 1 and "Cannot replace" in run.stderr and "Grading" not in run.stderr


def reports_in(folder):
    paths = [*folder.glob("grades*.*"), *folder.glob("grades-feedback/*")]
    return {path.name: path.read_bytes() for path in paths}


def test_a_file_that_is_locked_meanwhile_loses_neither_set(folder, tmp_path, settings, monkeypatch):
    def move(source, target, real=drafts._move):
        if source.parent.name == "grades-feedback" and source.parents[1] == tmp_path:
            raise PermissionError("in use")
        real(source, target)

    grade(folder, tmp_path / "grades.csv", settings)
    before = reports_in(tmp_path)
    monkeypatch.setattr(drafts, "_move", move)
    with pytest.raises(ValueError, match="No mark is lost") as error:
        grade(
            hand_in(folder, {"a.ipynb": with_body("return 0")}), tmp_path / "grades.csv", settings
        )
    (rescued,) = tmp_path.glob(".grades-new-*")
    assert str(rescued) in str(error.value) and reports_in(tmp_path) == before
    assert read_grades(rescued / "grades.csv")["a.ipynb"]["total"] == "4"


def test_ctrl_c_cannot_mix_old_reports_with_new(folder, tmp_path, settings, monkeypatch):
    def move(source, target, real=drafts._move):
        signal.raise_signal(signal.SIGINT)
        real(source, target)

    grade(folder, tmp_path / "grades.csv", settings)
    before = reports_in(tmp_path)
    monkeypatch.setattr(drafts, "_move", move)
    grade(hand_in(folder, {"a.ipynb": with_body("return 0")}), tmp_path / "grades.csv", settings)
    after = reports_in(tmp_path)
    assert after.keys() == before.keys() and all(after[name] != before[name] for name in before)


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "grades.csv"
    path.write_text("old")

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(type(path), "replace", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_whole(path, b"new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
