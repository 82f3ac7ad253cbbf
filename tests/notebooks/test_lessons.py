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
from tests.support.by_hand import x, y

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


def test_a_compact_picture_looks_the_same_in_under_half_the_space():
    plots.loss_surface(x, y)
    plt.savefig(whole := BytesIO(), format="png", dpi=200)
    plt.close()
    small = compact(whole.getvalue())
    before, after = (np.array(Image.open(f).convert("RGB"), int) for f in (whole, BytesIO(small)))
    assert len(small) < len(whole.getvalue()) / 2 and np.abs(before - after).max() <= 16
