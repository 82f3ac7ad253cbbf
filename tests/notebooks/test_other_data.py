"""The guide to lessons 3 and 4 on other data: its code works, and its lists are complete."""

import re
from collections import defaultdict
from contextlib import chdir

import nbformat
import numpy as np
import pandas as pd
import pytest

from helpers._course.shared.locations import INSTALLED
from regression_course.notebook.prose import unsupported_numbers
from tests.support.command import execute

pytestmark = pytest.mark.shipped

HEADING = re.compile(r"^#+ (.*)\n", re.MULTILINE)


@pytest.fixture(scope="module")
def guide():
    return (INSTALLED / "docs/other-data.md").read_text(encoding="utf-8")


def lesson(number):
    (path,) = (INSTALLED / "notebooks").glob(f"0{number}_*.ipynb")
    return nbformat.read(path, 4)


def table_under(heading, guide):
    part = guide.split(f"### {heading}\n")[1].split("\n#")[0]
    return dict(re.findall(r"^\| (.*?) \| (.*) \|$", part, re.MULTILINE)[1:])


def pieces(notebook):
    """Yield (cell's number, section, text). A cell with a heading in it gives several pieces."""
    section = ""
    for number, cell in enumerate(notebook.cells, start=1):
        first, *rest = HEADING.split(cell.source) if cell.cell_type == "markdown" else [cell.source]
        yield number, section, first
        for section, text in zip(rest[::2], rest[1::2], strict=True):
            yield number, section, f"{section}\n{text}"


def followed(guide, number, folder, scale=1):
    """Follow the guide's code steps, with the features multiplied by `scale`, and run a lesson."""
    save, *lines = re.findall(r"```python\n(.*?)\n```", guide, re.DOTALL)
    for name in ["data", "notebooks"]:
        (folder / name).mkdir()
    with chdir(folder):
        exec(save, {})
    table = pd.read_csv(folder / "data/diabetes.csv")
    table.iloc[:, :-1].mul(scale).join(table.iloc[:, -1]).to_csv(
        folder / "data/diabetes.csv", index=False
    )
    notebook = lesson(number)
    first = next(cell for cell in notebook.cells if cell.cell_type == "code")
    first.source, count = re.subn("(?m)^table, target.*", lines[number - 3], first.source)
    assert count == 1
    execute(notebook, folder / "notebooks")
    return notebook


def printed(notebook, cell_id):
    (cell,) = [cell for cell in notebook.cells if cell.id == cell_id]
    return "".join(out.get("text") or out.data["text/plain"] for out in cell.outputs)


def numbers(text):
    return [float(number) for number in re.findall(r"\d[\d.]*(?:e[-+]\d+)?", text)]


@pytest.mark.parametrize("number", [3, 4])
def test_the_guide_names_every_section_about_wine_and_quotes_it_correctly(guide, number):
    texts = defaultdict(str)
    for _cell, section, text in pieces(lesson(number)):
        texts[section] += re.sub(r"load_wine\b.*|\]\(.*?\)", "", text)
    to_rewrite = table_under(f"Lesson {number}", guide)
    (search,) = re.findall(r"^wine\|.*", guide, re.MULTILINE)
    about_wine = {name for name, text in texts.items() if re.search(search, text, re.IGNORECASE)}
    assert about_wine - {*to_rewrite, *table_under("What stays on wine", guide)} == set()
    for section, statements in to_rewrite.items():
        assert section in texts
        assert [q for q in re.findall('"(.*?)"', statements) if q not in texts[section]] == []


@pytest.mark.parametrize("number", [3, 4])
def test_on_the_diabetes_data_only_the_listed_sections_have_wrong_numbers(guide, number, tmp_path):
    notebook = followed(guide, number, tmp_path)
    assert "stderr" not in str([cell.get("outputs") for cell in notebook.cells])
    wrong = {(cell, text) for cell, text, _words in unsupported_numbers(notebook)}
    listed = table_under(f"Lesson {number}", guide)
    for cell, text in wrong:
        assert any(c == cell and name in listed and text in t for c, name, t in pieces(notebook))
    if number == 3:
        assert {"0.001", "0.00001", "0.00008", "0.3"} <= {text for _cell, text in wrong}
    else:
        limit = 2 / numbers(printed(notebook, "cell-13"))[-1]
        rates = numbers(printed(notebook, "four-rates"))
        assert np.searchsorted(rates, [limit / 2, limit]).tolist() == [1, 3]
        for on_wine in ["cell-28", "cell-30"]:
            assert printed(notebook, on_wine) == printed(lesson(4), on_wine)


def test_tiny_rates_keep_their_digits_and_their_effects(guide, tmp_path):
    notebook = followed(guide, 3, tmp_path, scale=1000)
    # Features that are 1000 times as large make the limit of 2.7e-5 a million times smaller.
    assert numbers(printed(notebook, "three-rates")) == [3e-10, 3e-12, 2e-11]
    assert "α = 3e-12: MSE" in printed(notebook, "cell-22")
    assert numbers(printed(notebook, "cell-20"))[-1] > 1e20
