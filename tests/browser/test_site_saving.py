"""JupyterLite keeps a student's work on a slow machine, and when a file is open in two tabs."""

import pytest
from playwright.sync_api import expect

from harness.lab import PANEL, show_cell
from regression_course.site.lite import address_of
from tests.browser.hosting import visitor

pytestmark = pytest.mark.shipped
SHEET = "notebooks/exercises/01_exercises.ipynb"
COPY = SHEET.replace(".ipynb", " (copy).ipynb")
CONTENTS = "window.jupyterapp.serviceManager.contents"
DIALOG = ".jp-Dialog, dialog[open]"  # JupyterLab's, or ours
# A busy machine: the storage has a file well before the page hears that it is saved.
SLOW_STORAGE = f"""() => {{
    const contents = {CONTENTS}, save = contents.save.bind(contents);
    contents.save = async (...given) => {{
        await new Promise(done => setTimeout(done, 600));
        const saved = await save(...given);
        await new Promise(done => setTimeout(done, 2500));
        return saved;
    }};
}}"""


@pytest.fixture
def open_tab(browser, address, tmp_path):
    def open_tab(language="en", path=SHEET):
        page = context.new_page()
        page.goto(address + address_of(path, language))
        page.wait_for_function("() => window.jupyterapp?.shell.currentWidget?.context?.isReady")
        return page

    with visitor(browser, tmp_path, viewport={"width": 390, "height": 664}) as context:
        context.route("**/static/pyodide/**", lambda _route: None)  # saving needs no Python
        yield open_tab


def write(page, words):
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    index = next(i for i, cell in enumerate(cells) if cell["source"].startswith("def "))
    show_cell(page, index).locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(f"  # {words}")


def settle(page):
    """Wait until the page has saved its work, or has opened a dialog."""
    page.wait_for_function(f"() => !{PANEL}.model.dirty || document.querySelector('{DIALOG}')")


def stored(page, path=SHEET):
    return str(page.evaluate(f"path => {CONTENTS}.get(path, {{content: true}})", path)["content"])


def shown(page):
    return page.evaluate(f"{PANEL}.model.toString()")


def test_a_slow_save_is_not_taken_for_a_conflict(open_tab):
    page = open_tab()
    page.evaluate(SLOW_STORAGE)
    for words in ["first thought", "second thought"]:
        write(page, words)
        settle(page)
        assert page.locator(DIALOG).count() == 0 and words in stored(page)


def test_a_second_tab_that_changes_nothing_is_no_conflict(open_tab):
    first, second = open_tab(), open_tab()
    second.evaluate(f"{PANEL}.context.save()")
    write(first, "first thought")
    settle(first)
    assert first.locator(DIALOG).count() == 0 and "first thought" in stored(first)


@pytest.mark.parametrize(("language", "button"), [("en", "Open the copy"), ("zh", "打开副本")])
def test_the_work_of_both_tabs_is_kept(open_tab, language, button):
    older, newer = open_tab(language), open_tab()
    write(newer, "an hour of work")
    settle(newer)
    write(older, "an afterthought")
    expect(older.locator(DIALOG)).to_be_visible()
    older.keyboard.press("Enter")  # the student was still typing
    settle(older)
    assert "an hour of work" in stored(older) and "an hour of work" in shown(older)
    assert older.evaluate(f"{PANEL}.content.widgets[0].rendered")
    expect(older.locator(DIALOG)).to_contain_text("01_exercises (copy).ipynb")
    older.get_by_role("button", name=button).click()
    older.wait_for_function(
        f"path => {PANEL}.context.path === path && {PANEL}.context.isReady", arg=COPY
    )
    assert "an afterthought" in shown(older)

    write(newer, "a last thought")
    settle(newer)
    assert newer.locator(DIALOG).count() == 0 and "a last thought" in stored(newer)


def test_two_tabs_that_save_at_once_lose_nothing(open_tab):
    tabs = {"from the left": open_tab(), "from the right": open_tab()}
    for words, page in tabs.items():
        page.evaluate(SLOW_STORAGE)
        page.evaluate(f"words => {PANEL}.model.cells.get(0).sharedModel.setSource(words)", words)
    for page in tabs.values():
        page.evaluate(f"() => {{ {PANEL}.context.save().catch(() => {{}}) }}")
    for page in tabs.values():
        settle(page)
    both = stored(page) + stored(page, COPY)
    assert all(words in both for words in tabs)


def test_work_on_the_screen_survives_when_its_file_is_erased(open_tab):
    page = open_tab()
    write(page, "an hour of work")
    settle(page)
    page.evaluate(f"path => {CONTENTS}.delete(path)", SHEET)  # the site's blank sheet comes back
    write(page, "an afterthought")
    expect(page.locator(DIALOG)).to_be_visible()
    assert "an hour of work  # an afterthought" in stored(page, COPY)


def test_a_copy_that_cannot_be_stored_is_reported_and_nothing_is_replaced(open_tab):
    older, newer = open_tab(), open_tab()
    write(newer, "an hour of work")
    settle(newer)
    older.evaluate(f"() => {{ {CONTENTS}.copy = () => Promise.reject(new Error('It is full.')) }}")
    write(older, "an afterthought")
    expect(older.locator(DIALOG)).to_contain_text("It is full.")
    assert "an afterthought" in shown(older) and "an hour of work" in stored(older)


def test_a_text_file_is_kept_in_the_same_way(open_tab):
    path = "data/README.md"
    older, newer = open_tab(path=path), open_tab(path=path)
    for page, words in [(newer, "an hour of work"), (older, "an afterthought")]:
        page.evaluate(f"words => {PANEL}.context.model.fromString(words)", words)
        page.evaluate(f"{PANEL}.context.save().catch(() => {{}})")
    assert stored(older, path) == "an hour of work"
    assert stored(older, "data/README (copy).md") == "an afterthought"


@pytest.mark.parametrize(("language", "words"), [("en", "only in this browser"), ("zh", "浏览器")])
def test_a_bar_says_where_the_work_is_kept_and_downloads_it(open_tab, language, words):
    page = open_tab(language)
    write(page, "first thought")
    bar = page.locator("#above-the-notebook")
    expect(bar.locator("p")).to_be_in_viewport(ratio=1)
    assert words in bar.inner_text() and "Safari" in bar.inner_text()
    above, lab = bar.bounding_box(), page.locator("#main").bounding_box()
    assert above["y"] + above["height"] <= lab["y"] < 90
    assert lab["y"] + lab["height"] == pytest.approx(664, abs=1)
    with page.expect_download() as saving:
        bar.get_by_role("button").click()
    assert "first thought" in saving.value.path().read_text("utf-8")
