"""An instructor's edits, and our next release, through real git and nbdime."""

import subprocess

import nbformat
import pytest

from tests.support.command import edit, refusal_in, run_in
from tests.support.tools import require

require("Git")
LESSON, TASKS = "notebooks/01_means.ipynb", "notebooks/solutions/03_exercises_tasks.py"
CHECKS = "notebooks/exercises/checks/03_exercises.tasks.json"


def git(folder, words):
    return subprocess.check_output(["git", *words.split()], cwd=folder, text=True)


def commit(folder, *changes):
    for name, old, new in changes:
        edit(folder / name, old, new)
    run_in(folder, "refresh")
    git(folder, "add .")
    git(folder, "commit -q -m edits")


@pytest.fixture
def fork(clone, tmp_path, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.invalid")
    edit(clone / "course.toml", "own_sheets", 'lessons = "1,3"\nown_sheets')
    git(clone, "init -q -b main")
    commit(clone)
    git(tmp_path, "clone -q course fork")
    return tmp_path / "fork"


def test_both_sides_edit_a_lesson_and_a_hint(clone, fork):
    edit(fork / LESSON, "That is all", "Our own ending")
    assert "Commit your changes" in refusal_in(fork, "pull")
    commit(fork, (TASKS, 'hint="', 'hint="Ours. '))
    commit(
        clone, (LESSON, "y.max() / 1", "y.max() * 0 + 7"), (TASKS, 'because="', 'because="New. ')
    )

    assert "Merged" in run_in(fork, "pull", "origin", "main")
    lesson = nbformat.read(fork / LESSON, 4)
    assert lesson.cells[1].outputs[0].text == "7.00\n" and "Our own" in lesson.cells[2].source
    assert all(words in (fork / CHECKS).read_text("utf-8") for words in ("Ours. ", "New. "))
    assert git(fork, "status --porcelain") == "" and "nothing new" in run_in(fork, "pull")
    run_in(fork, "handout", "../a.zip")


def test_one_sentence_changed_by_both_is_left_to_a_person(clone, fork):
    commit(fork, (LESSON, "That is all", "Ours"), (LESSON, "/ 1", "/ 2"))
    commit(clone, (LESSON, "That is all", "Theirs"))
    assert f"the same lines of {LESSON}. " in refusal_in(fork, "pull")
    ending = nbformat.read(fork / LESSON, 4).cells[-1].source
    assert all(words in ending for words in ("<<<<<<<", "Ours", "Theirs"))
    for command in (["refresh"], ["handout", "a.zip"]):
        assert "01_means.ipynb, cell 3, has two versions" in refusal_in(fork, *command)
