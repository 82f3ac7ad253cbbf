"""JupyterLab as `python run.py --language zh` opens it."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from harness.lab import PANEL, open_lab, show_cell
from helpers._setup.locations import INSTALLED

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


@pytest.mark.parametrize("edition", ["notebooks", "notebooks/zh"])
def test_the_links_at_the_end_of_lesson_8_lead_to_their_sections(browser, tmp_path, edition):
    lesson = shutil.copy(INSTALLED / edition / "08_your_own_data.ipynb", tmp_path / "8.ipynb")
    cells = nbformat.read(lesson, 4).cells
    with open_lab(browser, tmp_path) as lab, lab.run_notebook("8.ipynb") as page:
        for name in ("file", "roles", "new-rows"):
            target = next(cell for cell in cells if f'<a id="{name}">' in cell.source)
            heading = re.search("^## (.*)", target.source, re.MULTILINE)[1]
            show_cell(page, len(cells) - 1).locator(f"a[href='#{name}']").click()
            section = page.locator(".jp-MarkdownCell").filter(
                has=page.locator("h2", has_text=heading)
            )
            expect(section).to_be_in_viewport()
