"""An instructor's edits, and our next release, through real git."""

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
    assert f"the same parts of {LESSON}. " in refusal_in(fork, "pull")
    ending = nbformat.read(fork / LESSON, 4).cells[-1].source
    assert all(words in ending for words in ("<<<<<<<", "Ours", "Theirs"))
    for command in (["refresh"], ["handout", "a.zip"]):
        assert "01_means.ipynb, cell 3, has two versions" in refusal_in(fork, *command)


def rewrite(folder, change, name=LESSON):
    notebook = nbformat.read(folder / name, 4)
    change(notebook.cells)
    nbformat.write(notebook, folder / name)
    git(folder, "commit -q -a -m edits")


def redraw(cells):
    figure = nbformat.v4.new_output("display_data", {"image/png": "AAAA" * 9000})
    cells[1].outputs = [figure]


def test_similar_new_cells_are_marked_and_the_releases_other_edits_arrive(clone, fork):
    edit(clone / LESSON, "That is all", "Mended")
    for folder, day in ((fork, "Monday"), (clone, "Friday")):
        cell = nbformat.v4.new_markdown_cell(f"Please read this whole lesson before {day}")
        rewrite(folder, lambda cells, cell=cell: cells.insert(1, cell))
    assert f"{LESSON}. Choose" in refusal_in(fork, "pull")
    cells = nbformat.read(fork / LESSON, 4).cells
    assert all(words in cells[1].source for words in ("<<<<<<<", "Monday", "Friday"))
    assert "Mended" in cells[-1].source
    git(fork, "reset --hard")
    assert git(fork, "status --porcelain") == ""


def test_a_renamed_and_redrawn_lesson_keeps_our_edit_and_no_stray_file_is_committed(clone, fork):
    renamed, stray = "notebooks/01_averages.ipynb", "notebooks/exercises/张三.ipynb"
    rewrite(fork, lambda cells: cells.pop(1))
    git(clone, f"mv {LESSON} {renamed}")
    edit(clone / renamed, "That is all", "That is really all")
    rewrite(clone, redraw, renamed)
    nbformat.write(nbformat.v4.new_notebook(), fork / stray)
    run_in(fork, "pull")
    cells = nbformat.read(fork / renamed, 4).cells
    assert len(cells) == 2 and "really" in cells[1].source and not (fork / LESSON).exists()
    assert git(fork, "-c core.quotePath=false status --porcelain") == f"?? {stray}\n"


def test_a_deleted_lesson_comes_back_marked_only_if_the_release_edited_it(clone, fork):
    other = "notebooks/02_lines.ipynb"
    git(fork, f"rm -q {LESSON} {other}")
    edit(fork / "course.toml", "1,3", "3")
    git(fork, "commit -q -a -m fewer")
    edit(clone / other, "That is all", "Mended")
    rewrite(clone, redraw)
    assert f"parts of {other}. " in refusal_in(fork, "pull") and not (fork / LESSON).exists()
    notebook = nbformat.read(fork / other, 4)
    nbformat.validate(notebook)
    assert "<<<<<<< yours\nIt was deleted" in notebook.cells[0].source


def test_two_new_names_for_one_lesson_change_nothing(clone, fork):
    for folder in (clone, fork):
        git(folder, f"mv {LESSON} notebooks/01_{folder.name}.ipynb")
        git(folder, "commit -q -m rename")
    assert "Nothing was changed. You have renamed" in refusal_in(fork, "pull")
    assert git(fork, "status --porcelain") == ""


def test_other_files_are_said_to_be_marked_only_if_they_are(clone, fork):
    for folder in (clone, fork):
        (folder / "data/notes.md").write_text(folder.name)
        (folder / "data/rig.png").write_bytes(b"\0" + folder.name.encode())
        git(folder, "add .")
        git(folder, "commit -q -m data")
    refusal = refusal_in(fork, "pull")
    assert "parts of data/notes.md. " in refusal and "deleted data/rig.png, and" in refusal
    assert "notes.md has two versions" in refusal_in(fork, "handout", "../a.zip")


def test_a_new_sheet_of_the_release_is_rebuilt_and_committed(clone, fork):
    sheet = "notebooks/exercises/03_exercises.ipynb"
    git(clone, f"rm -q {sheet} {CHECKS}")
    git(clone, "commit -q -m withdrawn")
    git(fork, "pull -q")
    commit(clone)
    run_in(fork, "pull")
    assert sheet in git(fork, "ls-files") and git(fork, "status --porcelain") == ""
