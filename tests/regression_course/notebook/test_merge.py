"""Merging two versions of a notebook loses no edit."""

import copy
import random

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from regression_course.notebook.merge import has_conflicts, merged
from tests.support.tools import require

require("Git")


def versions(has_ids=True):
    cells = [new_code_cell("\n".join(f"{key}{n}" for n in range(6)), id=key) for key in "abcde"]
    base = new_notebook(cells=cells)
    for cell in [] if has_ids else base.cells:
        del cell["id"]
    return base, copy.deepcopy(base), copy.deepcopy(base)


def result_of(*notebooks):
    notebook = merged(*notebooks)
    assert not list(nbformat.validator.iter_validate(notebook))
    assert len({cell.id for cell in notebook.cells}) == len(notebook.cells)
    return notebook


def initials(notebook):
    return "".join(cell.source[0] for cell in notebook.cells)


def lines_of(notebook):
    return [line for cell in notebook.cells for line in cell.source.splitlines()]


@pytest.mark.parametrize("has_ids", [True, False])
def test_random_edits_all_arrive(has_ids):
    clean = 0
    for seed in range(150):
        chance, (base, *sides) = random.Random(seed), versions(has_ids)
        for author, side in zip("yz", sides, strict=True):
            for number in range(2):
                at, words = chance.randrange(len(side.cells)), f"{author}{number}"
                match chance.choice(["edit", "edit", "add", "delete", "move", "run"]):
                    case "edit":
                        lines = side.cells[at].source.splitlines()
                        lines[chance.randrange(len(lines))] = words
                        side.cells[at].source = "\n".join(lines)
                    case "add":
                        side.cells.insert(at, new_code_cell(words))
                    case "delete":
                        del side.cells[at]
                    case "move":
                        side.cells.insert(chance.randrange(len(side.cells)), side.cells.pop(at))
                    case "run":
                        side.cells[at].outputs = [new_output("stream", text=words)]
        old, mine, new = (set(lines_of(each)) for each in (base, *sides))
        wanted = (mine & new) | ((mine | new) - old)
        result = result_of(base, *sides)
        assert wanted <= set(lines_of(result)), seed
        if not has_conflicts(result):
            clean += 1
            assert sorted(lines_of(result)) == sorted(wanted), seed
    assert 100 < clean < 150


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("step", [1, -1])
def test_a_new_figure_does_not_undo_a_deletion_or_a_move(has_ids, step):
    base, edited, redrawn = versions(has_ids)
    edited.cells = [edited.cells[at] for at in (2, 3, 4, 0)]
    for cell in redrawn.cells:
        cell.outputs = [new_output("display_data", {"image/png": "AAAA"})]
    assert initials(result_of(base, *[edited, redrawn][::step])) == "cdea"


def test_two_moves_are_both_made_or_else_marked():
    base, ours, theirs = versions()
    ours.cells = [ours.cells[at] for at in (1, 0, 2, 3, 4)]
    theirs.cells = [theirs.cells[at] for at in (0, 1, 2, 4, 3)]
    assert initials(result_of(base, ours, theirs)) == "baced"
    ours.cells = [base.cells[at] for at in (2, 0, 1, 3, 4)]
    theirs.cells = [base.cells[at] for at in (0, 1, 3, 4, 2)]
    assert has_conflicts(result_of(base, ours, theirs))


def test_tags_are_merged_and_other_settings_that_clash_are_both_kept():
    base, ours, theirs = versions()
    ours.cells[0].metadata.tags, theirs.cells[0].metadata.tags = ["mine"], ["solution"]
    ours.cells[1].metadata.level, theirs.cells[1].metadata.level = 1, 2
    result = result_of(base, ours, theirs)
    assert result.cells[0].metadata.tags == ["mine", "solution"]
    assert initials(result) == "a<b=b>cde"
    assert [result.cells[at].metadata.level for at in (2, 4)] == [1, 2]


@pytest.mark.parametrize(
    ("pictures", "is_marked"),
    [(("AAAA", "BBBB"), False), (("CCCC", "BBBB"), True), ((None, "BBBB"), True)],
)
def test_a_redrawn_attachment_is_kept(pictures, is_marked):
    def notebook(picture, title="Title"):
        cell = new_markdown_cell(f"{title}\n\nText\n\n", id="a")
        if picture:
            cell.source += "![](attachment:image.png)"
            cell.attachments = {"image.png": {"image/png": picture}}
        return new_notebook(cells=[cell])

    result = result_of(notebook("AAAA"), notebook(pictures[0], "Ours"), notebook(pictures[1]))
    (cell,) = result.cells
    shown = {p["image/png"] for n, p in cell.attachments.items() if f":{n})" in cell.source}
    assert shown == set(pictures) - {"AAAA", None}
    assert "Ours" in cell.source and has_conflicts(result) == is_marked
