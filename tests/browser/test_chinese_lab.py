"""JupyterLab as `python run.py --language zh` opens it."""

import shutil

import pytest
from playwright.sync_api import expect

from harness.lab import PANEL, open_lab, show_cell
from helpers._course.shared.locations import INSTALLED

pytestmark = [pytest.mark.shipped, pytest.mark.chinese]


def test_the_menus_the_prose_and_the_explorer_are_in_chinese(browser, tmp_path):
    shutil.copytree(INSTALLED / "notebooks/zh", tmp_path / "notebooks/zh")
    with (
        open_lab(browser, tmp_path, "zh") as lab,
        lab.run_notebook("notebooks/zh/00_start_here.ipynb") as page,
    ):
        expect(page.get_by_role("menuitem", name="文件")).to_be_visible()
        sources = page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)")
        cell = show_cell(
            page, next(i for i, s in enumerate(sources) if s.startswith("line_fitter"))
        )
        expect(cell.get_by_role("slider", name="斜率").first).to_be_visible()
        expect(show_cell(page, 0)).to_contain_text("从这里开始")
        assert "**" not in show_cell(page, 0).locator(".jp-RenderedMarkdown").inner_text()
