"""Sheets that were answered, and graded, with earlier releases. Never regenerate tests/stored."""

import copy
import shutil

import nbformat
import pytest

from helpers._setup.locations import INSTALLED
from tests.support.classroom import Graded, hand_in, read_grades
from tests.support.command import STORED, execute
from tests.support.made_up_class import number_of, report


@pytest.mark.shipped
def test_sheets_of_format_1_keep_their_marks(tmp_path):
    before, now = (
        read_grades(STORED / "format_1_grades.csv"),
        Graded(STORED / "format_1", course=INSTALLED, cwd=tmp_path),
    )
    assert list(now.rows) == list(before)
    for name, old in before.items():
        new = now.rows[name]
        assert list(new)[: len(old)] == list(old), "the columns keep their places"
        # Format 1 put a zero under the tasks of other sheets.
        assert {column: new[column] or "0" for column in old} == {
            c: v or "0" for c, v in old.items()
        }


@pytest.mark.shipped
def test_sheets_of_format_1_show_the_same_ticks_from_any_folder(tmp_path):
    def signs(cells):
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        pages = [output.get("data", {}).get("text/html", "") for output in outputs]
        return [sign for page in pages for sign in "✓✗○" if sign in page]

    cells = [
        cell for path in sorted(STORED.glob("format_1/*")) for cell in nbformat.read(path, 4).cells
    ]
    rerun = nbformat.v4.new_notebook()
    rerun.cells = copy.deepcopy(cells)
    execute(rerun, tmp_path)
    assert signs(rerun.cells) == signs(cells) and len(signs(cells)) == 38


def test_a_lab_report_and_its_typed_marks_of_release_1_1_give_the_same_row(tmp_path):
    shutil.copy(STORED / "release_1_1/grades-marks.json", tmp_path)
    folder = hand_in(tmp_path / "in", {"a.ipynb": report(number_of(0))})
    assert Graded(folder, cwd=tmp_path).rows == read_grades(STORED / "release_1_1/grades.csv")
