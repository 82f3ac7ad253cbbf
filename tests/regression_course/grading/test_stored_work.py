"""Sheets that were answered, and graded, with release 1.0.0. Never regenerate tests/stored."""

import copy
from pathlib import Path

import nbformat

from regression_course.notebook.kernel import execute
from tests.support.classroom import Graded, read_grades

STORED = Path(__file__).parents[2] / "stored"


def test_sheets_of_format_1_keep_their_marks(tmp_path):
    before, now = (
        read_grades(STORED / "format_1_grades.csv"),
        Graded(STORED / "format_1", cwd=tmp_path),
    )
    assert list(now.rows) == list(before)
    for name, old in before.items():
        new = now.rows[name]
        assert list(new)[: len(old)] == list(old), "the columns keep their places"
        # Format 1 put a zero under the tasks of other sheets.
        assert {column: new[column] or "0" for column in old} == {
            c: v or "0" for c, v in old.items()
        }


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
