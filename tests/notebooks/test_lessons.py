"""What every lesson promises a lecturer."""

import base64
from io import BytesIO
from itertools import pairwise

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from PIL import Image

from helpers import plots
from helpers._course.shared.locations import INSTALLED
from helpers._course.small_png import compact
from regression_course.course import read_course
from regression_course.translation.po_files import english_of, message_template
from tests.support.by_hand import x, y
from tests.support.wording import PANEL_BY_PLACE

pytestmark = pytest.mark.shipped

LESSONS = sorted((INSTALLED / "notebooks").glob("[0-9]*.ipynb"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_each_figure_is_small_and_has_alt_text(path):
    outputs = [
        output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])
    ]
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert figures
    for figure in figures:
        assert len(figure.metadata["image/png"]["alt"].split()) > 8
        assert Image.open(BytesIO(base64.b64decode(figure.data["image/png"]))).mode == "P"


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_the_words_under_a_folded_answer_are_folded_too(path):
    for cell, following in pairwise(nbformat.read(path, 4).cells):
        if cell.metadata.get("jupyter", {}).get("outputs_hidden"):
            assert following.cell_type == "code" or following.source.startswith(("<details>", "#"))


@pytest.mark.parametrize("path", LESSONS[1:], ids=lambda path: path.stem)
def test_our_answer_alone_is_under_a_collapsed_heading(path):
    """Run All opens a cell's folded output, but it leaves a heading collapsed."""
    cells = nbformat.read(path, 4).cells
    (n,) = (n for n, cell in enumerate(cells) if "hide-cell" in cell.metadata.get("tags", []))
    heading, _code, words, after = cells[n - 1 : n + 3]
    assert heading.source.startswith("### ") and heading.metadata["jp-MarkdownHeadingCollapsed"]
    assert "</details>" in words.source and "](exercises/" not in words.source
    assert after.source.startswith("## ")


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_names_no_panel_by_its_place_since_a_phone_stacks_them(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    assert [found[0] for found in PANEL_BY_PLACE.finditer(text)] == []


def test_no_verdict_hint_or_description_names_a_panel_by_its_place():
    messages = [english_of(entry) for entry in message_template(read_course(INSTALLED)) if entry.id]
    assert messages and list(filter(PANEL_BY_PLACE.search, messages)) == []


@pytest.mark.parametrize(
    ("words", "is_a_panel"),
    [
        ("The left plot shows fifty curves.", True),
        ("Look at the panel on the right.", True),
        ("On the left, ridge shrinks the weights.", True),
        ("The lines are too low on the left, and too high on the right.", False),
        ("Nine points that rise from left to right.", False),
        (r"$\left(a + b\right)$ is the right side.", False),
    ],
)
def test_the_place_of_a_panel_is_told_from_a_place_on_an_axis(words, is_a_panel):
    assert bool(PANEL_BY_PLACE.search(words)) == is_a_panel


def test_a_compact_picture_looks_the_same_in_under_half_the_space():
    plots.loss_surface(x, y)
    plt.savefig(whole := BytesIO(), format="png", dpi=200)
    plt.close()
    small = compact(whole.getvalue())
    before, after = (np.array(Image.open(f).convert("RGB"), int) for f in (whole, BytesIO(small)))
    assert len(small) < len(whole.getvalue()) / 2 and np.abs(before - after).max() <= 16
