"""One short round on this very course: hand it out, answer a sheet, and grade the answers."""

import zipfile

import nbformat
import pytest

from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from tests.support.answers import SHEETS
from tests.support.classroom import Graded
from tests.support.command import run_in


def test_a_handed_out_sheet_earns_nothing_when_blank_and_every_point_when_solved(tmp_path):
    run_in(INSTALLED, "handout", tmp_path / "course.zip")
    with zipfile.ZipFile(tmp_path / "course.zip") as handout:
        assert not any("/solutions/" in name for name in handout.namelist())
        blanks = {f"notebooks/exercises/{name}.ipynb": sheet for name, sheet in SHEETS.items()}
        usable = [
            name
            for name in filter(read_course(INSTALLED).uses, blanks)
            if blanks[name].tasks == blanks[name].answers  # a program can mark all of it
        ]
        if not usable:
            pytest.skip("no sheet in use has only functions and choices")
        sheet, blank = blanks[usable[0]], nbformat.reads(handout.read(usable[0]).decode(), 4)

    (tmp_path / "in").mkdir()
    nbformat.write(blank, tmp_path / "in/blank.ipynb")
    solution = nbformat.read(sheet.path.with_name(f"{sheet.name}.ipynb"), 4)
    answers = {cell.id: cell.source for cell in solution.cells if cell.cell_type == "code"}
    for cell in blank.cells:
        cell.source = answers.get(cell.id, cell.source)
    nbformat.write(blank, tmp_path / "in/solved.ipynb")
    rows = Graded(tmp_path / "in", course=INSTALLED, cwd=tmp_path).rows
    assert [float(row["total"]) for row in rows.values()] == [0, sheet.maximum]
