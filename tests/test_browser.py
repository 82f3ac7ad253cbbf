"""The explorers in real JupyterLab, driven by mouse and keyboard."""

import os
import shutil

import nbformat
import pytest

from helpers.locations import MATERIAL

REQUIRED = bool(os.environ.get("COURSE_REQUIRE_BROWSER"))
try:
    from playwright.sync_api import expect

    from benchmarks.lab import find_chromium, open_lab, run_command, show_cell, wait_until_idle
except ModuleNotFoundError:
    if REQUIRED:
        raise
    pytest.skip("the browser test needs Playwright and Chromium", allow_module_level=True)

pytestmark = pytest.mark.skipif(
    not (REQUIRED or find_chromium()), reason="the browser test needs Chromium"
)
expect.set_options(timeout=30_000)
LESSONS = sorted(path.name for path in (MATERIAL / "notebooks").glob("*.ipynb"))
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab") / "notebooks"
    shutil.copytree(MATERIAL / "notebooks", folder)
    sources = [
        "import gc, helpers as h\nfrom matplotlib.figure import Figure\np = h.load_nine_points()",
        "display(h.line_fitter(p.x, p.y), h.line_fitter(p.x, p.y))",
        "h.line_fitter(p.x, p.y)",
        "gc.collect()\nprint(sum(type(o) is Figure for o in gc.get_objects()), 'figures')",
        "h.preview(p.rename(columns={'x': '<b>$a$ and $b$</b>', 'y': r'\\(c\\)'}))",
    ]
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    metadata = nbformat.read(folder / LESSONS[0], 4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), folder / "two.ipynb")
    with open_lab(folder) as running:
        yield running


def explorer_cells(lesson):
    cells = nbformat.read(MATERIAL / "notebooks" / lesson, 4).cells
    return [i for i, c in enumerate(cells) if "nbval-ignore-output" in c.metadata.get("tags", [])]


def drag(page, slider, *shares):
    """Drag quickly through these shares of the track; below 0 or above 1 is past its end."""
    slider.locator(".noUi-handle").hover()
    track = slider.locator(".noUi-base").bounding_box()
    page.mouse.down()
    for share in shares:
        page.mouse.move(track["x"] + share * track["width"], track["y"], steps=12)
    page.mouse.up()


def at_rest(page, cell):
    """The picture and the verdict, once the sharp redraw has arrived and stayed."""
    picture, previous = cell.locator("img.widget-image"), None
    for _ in range(100):
        page.wait_for_timeout(450)
        wait_until_idle(page)
        now = picture.get_attribute("src")
        if now == previous and picture.evaluate("img => img.naturalWidth >= 2 * img.width"):
            pixels = picture.evaluate("img => fetch(img.src).then(r => r.bytes()).then(String)")
            return hash(pixels), cell.get_by_role("status").inner_text()
        previous = now
    pytest.fail("the picture never became sharp")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_runs_and_every_slider_works_at_both_ends(lab, lesson):
    with lab.run_notebook(lesson) as page:
        for index in explorer_cells(lesson):
            cell = show_cell(page, index)
            expect(cell.get_by_role("status")).to_be_visible()
            for slider in cell.locator(".widget-slider").all():
                drag(page, slider, -0.03)
                low = at_rest(page, cell)
                drag(page, slider, 1.03)
                high = at_rest(page, cell)
                assert low[0] != high[0] and low[1] != high[1]

                drag(page, slider, 0.1, 0.9, -0.03)
                assert at_rest(page, cell) == low, "a fast drag must end on its last value"
                before = slider.locator(".widget-readout").inner_text()
                slider.locator(".noUi-handle").press("ArrowRight")
                expect(slider.locator(".widget-readout")).not_to_have_text(before)
                assert at_rest(page, cell) != low
            assert cell.locator(".jp-OutputArea-output").evaluate(
                "area => area.scrollWidth <= area.clientWidth"
            )
        expect(page.locator(ERRORS)).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)


def test_one_key_press_crosses_the_limit(lab):
    lesson = "04_learning_rate_sweep.ipynb"
    with lab.run_notebook(lesson) as page:
        cell = show_cell(page, *explorer_cells(lesson))
        slider, verdict = cell.locator(".widget-slider").last, cell.get_by_role("status")
        slider.locator(".widget-readout").fill("0.61")
        page.keyboard.press("Enter")
        expect(verdict).to_contain_text("Oscillating")
        slider.locator(".noUi-handle").press("ArrowRight")
        expect(verdict).to_contain_text("Diverged")
        slider.locator(".noUi-handle").press("ArrowLeft")
        expect(verdict).to_contain_text("Oscillating")
        cell.get_by_role("button", name="raw").press("Enter")
        expect(verdict).to_contain_text("times the limit")


def test_play_pause_and_single_steps(lab):
    lesson = "03_gradient_descent_wine.ipynb"
    with lab.run_notebook(lesson) as page:
        cell = show_cell(page, *explorer_cells(lesson))
        verdict, play = cell.get_by_role("status"), cell.locator(".widget-play button").first
        for button, step in [("Step forward", 1), ("Step forward", 2), ("Step back", 1)]:
            cell.get_by_role("button", name=button).press("Enter")
            expect(verdict).to_contain_text(f"Step {step}.")
        play.press("Enter")
        expect(verdict).not_to_contain_text("Step 1.")
        play.press("Enter")
        paused = at_rest(page, cell)
        assert "Step 150." not in paused[1] and at_rest(page, cell) == paused


def test_rerunning_leaks_no_figures_and_explorers_share_no_state(lab):
    with lab.run_notebook("two.ipynb") as page:
        for index in (2, 2, 1, 2, 3):
            cell = show_cell(page, index)
            run_command(page, "notebook:run-cell")
        expect(cell).to_contain_text("3 figures")

        cell = show_cell(page, 1)
        first, second = cell.get_by_role("status").all()
        start = first.inner_text()
        drag(page, cell.locator(".widget-slider").first, 1.03)
        expect(first).not_to_have_text(start)
        expect(second).to_have_text(start)

        table = show_cell(page, 4).locator("thead")
        expect(table).to_contain_text("<b>$a$ and $b$</b>")
        expect(table).to_contain_text(r"\(c\)")
