"""The lessons in real JupyterLab, driven by mouse, finger and keyboard."""

import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from harness.lab import open_lab, run_command, show_cell
from helpers import practice
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import INSTALLED
from regression_course.notebook.asides import for_reading
from tests.browser.mounted import box_of, centre, drag, swipe, type_in, value_of

pytestmark = pytest.mark.shipped

LESSONS = sorted(path.name for path in (INSTALLED / "notebooks").glob("[0-9]*.ipynb"))
ERRORS = "[data-mime-type='application/vnd.jupyter.stderr'], .jupyter-widgets-error-widget"
SCRATCH = [
    "import gc, helpers as h\np, wine = h.load_nine_points(), h.load_wine()",
    "display(h.line_fitter(p.x, p.y), h.line_fitter(p.x, p.y))",
    "h.descent_stepper(p.x, p.y, learning_rate=0.1, steps=1000)",
    "gc.collect()\nprint(sum(type(o).__name__ == 'Scene' for o in gc.get_objects()), 'scenes')",
    "h.preview(p.rename(columns={'x': '<b>$a$ and $b$</b>', 'y': r'\\(c\\)'}))",
    "X, _, y, _ = h.split(wine.drop(columns='quality'), wine.quality)\n"
    "h.learning_rate_explorer(X, y)",
]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copytree(INSTALLED / "notebooks", folder / "notebooks")
    cells = [nbformat.v4.new_code_cell(source) for source in SCRATCH]
    metadata = nbformat.read(INSTALLED / "notebooks" / LESSONS[0], 4).metadata
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), folder / "own.ipynb")
    record = FileRecord(folder)  # as if it came with the course, which is what is trusted
    record.write("notebooks/half.ipynb", (INSTALLED / "notebooks" / LESSONS[1]).read_bytes())
    record.save()
    shutil.copy(INSTALLED / "notebooks" / LESSONS[1], folder / "untrusted.ipynb")
    return folder


@pytest.fixture(scope="module")
def lab(browser, course):
    with open_lab(browser, course) as running:
        yield running


def explorer_cells(lesson):
    cells = nbformat.read(INSTALLED / "notebooks" / lesson, 4).cells
    return [i for i, c in enumerate(cells) if "nbval-ignore-output" in c.metadata.get("tags", [])]


def slide(page, row, *shares):
    """Drag quickly through these shares of the track; below 0 or above 1 is past its end."""
    row.get_by_role("slider").hover()
    track, start = row.locator(".noUi-base").bounding_box(), centre(row.get_by_role("slider"))
    drag(page, start, *([track["x"] + share * track["width"], start[1]] for share in shares))


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_runs_and_every_slider_works_at_both_ends(lab, lesson):
    with lab.run_notebook(f"notebooks/{lesson}") as page:
        for index in explorer_cells(lesson):
            cell = show_cell(page, index)
            verdict = cell.get_by_role("status")
            expect(cell.locator(".noUi-handle").first).to_be_visible()
            expect(cell.locator(".course-copy")).to_be_hidden()
            for row in cell.locator(".course-row:visible").all():
                slide(page, row, -0.03)
                low = verdict.inner_text()
                slide(page, row, 1.03)
                assert verdict.inner_text() != low
                slide(page, row, 0.1, 0.9, -0.03)
                assert verdict.inner_text() == low, "a fast drag must end on its last value"
                before = row.get_by_role("textbox").input_value()
                page.keyboard.press("ArrowRight")
                expect(row.get_by_role("textbox")).not_to_have_value(before)
        expect(page.locator(ERRORS)).to_have_count(0)
        expect(page.locator("mjx-merror")).to_have_count(0)
        if lesson == LESSONS[0]:
            assert "Nine points that rise steeply" in show_cell(page, 5).aria_snapshot()

        too_wide = []
        for index, cell in enumerate(nbformat.read(INSTALLED / "notebooks" / lesson, 4).cells):
            if "$$" in cell.source:
                formulas = show_cell(page, index).locator("mjx-container[display] mjx-math")
                expect(formulas).to_have_count(for_reading(cell.source).count("$$") // 2)
                widths = [formula.bounding_box()["width"] for formula in formulas.all()]
                too_wide += [(index, width) for width in widths if width > 320]
        assert too_wide == [], "a narrow window leaves 320 pixels"


def test_typed_values_are_exact_even_on_a_slow_connection(lab):
    with lab.run_notebook("own.ipynb", delay_ms=200) as page:
        cell = show_cell(page, 5)
        verdict = cell.get_by_role("status")
        expect(cell.locator(".noUi-handle").first).to_be_visible()
        for typed, words in [
            ("0.6", "at step 37."),
            ("0.6137", "Diverged"),
            ("0.5", "at step 10."),
            ("0.6135", "Oscillating. α = 0.6135 is 99.98% of the limit."),
        ]:
            box_of(cell, "rate").click()
            page.keyboard.type(f"{typed}\n")
            expect(verdict).to_contain_text(words)
        page.keyboard.press("Shift+Enter")
        page.wait_for_timeout(2000)  # the kernel's echoes must not undo it
        assert value_of(cell, "rate") == 0.6135
        run_command(page, "docmanager:save")
        page.reload()
        page.locator(".jp-Notebook").wait_for()
        expect(show_cell(page, 5).locator(".noUi-handle").first).to_be_visible(timeout=60_000)
        assert value_of(cell, "rate") == 0.6135
        cell.get_by_role("slider", name="rate").press("ArrowRight")
        expect(verdict).to_contain_text("Diverged")
        cell.get_by_role("button", name="raw").press("Enter")
        type_in(cell, "rate", "0.0000887")
        expect(verdict).to_contain_text("Oscillating. α = 0.0000887 is 99.9% of the limit.")


@pytest.mark.parametrize("width", [340, 768, 1280])
def test_a_narrow_window_and_a_finger(lab, width):
    with lab.run_notebook("own.ipynb", width=width, has_touch=True) as page:
        if width == 340:
            run_command(page, "application:toggle-left-area")
        cell = show_cell(page, 5)
        handle = cell.locator("[data-key=rate] .noUi-handle")
        handle.scroll_into_view_if_needed()
        start = centre(handle)
        swipe(page, start, [centre(cell.locator(".course-limit:visible"))[0], start[1]])
        assert value_of(cell, "rate") == pytest.approx(0.6136, rel=0.1)
        explorer = cell.locator(".course-explorer:visible")
        assert explorer.evaluate("e => e.scrollWidth <= e.clientWidth")
        assert 0 < centre(explorer.get_by_role("status"))[1] - centre(handle)[1] < 300
        lefts = {panel.bounding_box()["x"] for panel in explorer.locator(".course-panel").all()}
        assert len(lefts) == (3 if width == 1280 else 2)
        sizes = [text.bounding_box() for text in explorer.locator("text").all()]
        assert min(max(size["height"], size["width"]) or 99 for size in sizes) >= 12

        cell = show_cell(page, 1).locator(".course-explorer:visible").first
        grip, handle = cell.locator("[data-shape=right]"), cell.locator(".noUi-handle").first
        grip.scroll_into_view_if_needed()
        (across, up), before = centre(grip), centre(handle)
        swipe(page, [across, up], [across, up - 40])
        assert centre(handle)[0] > before[0] and centre(handle)[1] == before[1]


def test_a_half_run_lesson_reopens_alive_again_and_again(lab):
    (index,) = explorer_cells(LESSONS[1])
    with lab.open_notebook("notebooks/half.ipynb") as page:
        expect(show_cell(page, index)).to_contain_text("This is a still picture")
        run_command(page, "notebook:run-all-above")
        show_cell(page, index)
        run_command(page, "notebook:run-cell")
        expect(page.locator(".noUi-handle").first).to_be_visible()
        run_command(page, "docmanager:save")
    for slope in ("0.41", "0.42"):
        with lab.open_notebook("notebooks/half.ipynb") as page:
            cell = show_cell(page, index)
            type_in(cell, "slope", slope)
            expect(cell.get_by_role("status")).to_contain_text(f"slope {slope} ")
            assert "Error" not in cell.inner_text() and "still picture" not in cell.inner_text()
            run_command(page, "docmanager:save")


def test_an_untrusted_lesson_shows_a_still_picture_and_an_instruction_that_works(lab, course):
    (index,) = explorer_cells(LESSONS[1])
    with lab.run_notebook("untrusted.ipynb") as page:
        run_command(page, "docmanager:save")
    sent = nbformat.read(course / "untrusted.ipynb", 4)
    sent.cells[0].source += " As if from another computer."
    nbformat.write(sent, course / "untrusted.ipynb")
    with lab.open_notebook("untrusted.ipynb") as page:
        cell = show_cell(page, index)
        expect(cell).to_contain_text("choose Run → Run All Above Selected Cell")
        assert cell.get_by_alt_text("Points with a line").evaluate("e => e.naturalWidth") > 700
        assert "Error" not in cell.inner_text() and "import" not in cell.inner_text()
        cell.get_by_alt_text("Points with a line").click()
        for label in ("Run", "Run All Above Selected Cell"):
            page.get_by_text(label, exact=True).click(timeout=10_000)
        page.keyboard.press("Shift+Enter")
        expect(page.locator(".noUi-handle").first).to_be_attached()


def test_rerunning_stops_the_player_and_explorers_share_no_state(lab):
    with lab.run_notebook("own.ipynb") as page:
        cell, errors = show_cell(page, 2), []
        cell.get_by_role("button", name="Play").click()
        expect(cell.get_by_role("status")).not_to_contain_text("Step 0.")
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: message.type == "error" and errors.append(message))
        for index in (2, 2, 1, 2, 3):
            cell = show_cell(page, index)
            run_command(page, "notebook:run-cell")
            # JupyterLab logs an error if a widget is closed before it has been drawn.
            expect(cell.locator(".noUi-handle")).to_have_count({1: 4, 2: 1, 3: 0}[index])
        page.wait_for_timeout(600)
        assert errors == []
        expect(cell).to_contain_text("4 scenes")

        cell = show_cell(page, 1)
        first, second = cell.get_by_role("status").all()
        start = first.inner_text()
        slide(page, cell.locator(".course-row").first, 1.03)
        expect(first).not_to_have_text(start)
        expect(second).to_have_text(start)

        table = show_cell(page, 4).locator("thead")
        expect(table).to_contain_text("<b>$a$ and $b$</b>")
        expect(table).to_contain_text(r"\(c\)")


def test_a_stuck_student_is_led_to_the_line_and_to_the_lesson(lab, course):
    wrong = "def gradient(A, y, theta):\n    return A.T @ (A @ theta + y) / len(y)\n"
    sources = ["check(f)", "from helpers import check, hint", wrong]
    cells = map(nbformat.v4.new_code_cell, [*sources, "check(gradient)", "hint(gradient)"])
    sheet = nbformat.read(course / "notebooks/exercises/03_exercises.ipynb", 4)
    sheet.cells = list(cells)
    nbformat.write(sheet, course / "notebooks/exercises/stuck.ipynb")
    with lab.open_notebook("notebooks/exercises/stuck.ipynb") as page:
        run_command(page, "notebook:run-all-cells")
        expect(show_cell(page, 0)).to_contain_text("Run this notebook's first code cell")
        show_cell(page, 1)
        run_command(page, "notebook:run-all-below")
        expect(show_cell(page, 3).locator("mark")).to_contain_text("y")
        show_cell(page, 4).get_by_role("link", name="Lesson 3").click()
        expect(page.get_by_role("heading", name="Many parameters: the gradient")).to_be_in_viewport(
            timeout=30_000
        )


def test_after_an_error_lesson_8_shows_its_message_and_saves_nothing_stale(lab, course):
    lesson = nbformat.read(INSTALLED / "notebooks/08_your_own_data.ipynb", 4)
    cells = [cell for cell in lesson.cells if cell.cell_type == "code"]
    saving = next(i for i, cell in enumerate(cells) if "save_table(" in cell.source) + 1
    cells[1].source = cells[1].source.replace("SAVE_AS = None", 'SAVE_AS = "out.csv"')
    cells.insert(3, nbformat.v4.new_code_cell('table["Island"].size'))  # a student's own cell
    lesson.cells = cells[: saving + 1]
    nbformat.write(lesson, course / "mine.ipynb")
    with lab.run_notebook("mine.ipynb") as page:
        (course / "out.csv").unlink()
        show_cell(page, 1).locator(".cm-content").click()
        page.keyboard.press("Control+End")
        page.keyboard.insert_text('\nFILE, TARGET = DATA_FOLDER / "co2.csv", "co2"')
        for _ in range(3):
            run_command(page, "notebook:run-all-cells")
            expect(page.get_by_text("KeyError: 'Island'").last).to_be_attached()
            page.wait_for_timeout(800)  # the kernel skips any cell that comes sooner
        (cell := show_cell(page, saving)).locator(".cm-content").click()
        run_command(page, "notebook:run-cell")
        expect(cell).to_contain_text("Nothing was saved, because a cell has stopped")
        assert not (course / "out.csv").exists()

        show_cell(page, 3)
        run_command(page, "notebook:delete-cell")
        page.wait_for_timeout(800)
        run_command(page, "notebook:run-all-cells")
        assert "predicted co2" in (course / "out.csv").read_text("utf-8")


def test_practice_keeps_the_keys_from_jupyterlab(lab, course):
    choice = next(first for first, *_ in practice(9).questions[9] if first.get("options"))
    source = f"from helpers import practice\n(p := practice(9)).questions[9] = [[{choice}]]\np"
    metadata = nbformat.read(INSTALLED / "notebooks" / LESSONS[0], 4).metadata
    cells = [nbformat.v4.new_code_cell(source), nbformat.v4.new_code_cell("")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=metadata), course / "p.ipynb")
    with lab.run_notebook("p.ipynb") as page:
        options = show_cell(page, 0).get_by_role("radio")
        options.first.check()
        page.keyboard.press("ArrowDown")
        expect(options.nth(1)).to_be_checked()
        show_cell(page, 0).locator(".given label").nth(int(choice["answer"][0])).click()
        page.keyboard.press("Enter")
        expect(page.get_by_text("first try: 1 of 1")).to_be_visible()
