"""A short run in WebKit and Firefox. Every page is opened as a file."""

import base64
import io
import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageGrab
from scipy import ndimage

import helpers as h
from helpers._course.drills.practice import Practice
from helpers._course.shared.locations import INSTALLED
from helpers.explorers.web_page import as_html
from regression_course.course import read_course
from regression_course.notebook.files import read_notebook
from regression_course.notebook.kernel import run_notebooks
from regression_course.notebook.mathml import as_mathml
from regression_course.slides.command import slide_files
from tests.browser.mounted import CLIPPED_LABELS
from tests.browser.test_practice import NUMBER
from tests.support.classroom import Graded, hand_in
from tests.support.command import course_command
from tests.support.made_up_class import number_of, report
from tests.support.tools import require

require("selenium", "Firefox", "geckodriver", "WebKit", "pdftotext")

from selenium.common import StaleElementReferenceException  # noqa: E402
from selenium.webdriver import ActionChains, Keys  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

from harness.other_browsers import open_firefox, open_webkit, virtual_screen  # noqa: E402

PATIENCE = 60  # seconds
BOXED = r"\boxed{\theta_1 = \frac{\sum_i x_i y_i}{\sum_i x_i^2}}"


class Window:
    """A browser's window. Its methods wait for the page, since the computer may be busy."""

    def __init__(self, driver, screenshot):
        self.driver, self.run, self.screenshot = driver, driver.execute_script, screenshot
        driver.set_window_size(1500, 950)

    def open(self, path):
        self.driver.get(path.as_uri())

    def until(self, condition):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector))

    def wait_for_text(self, selector, text):
        self.until(lambda: text in self.find(selector).get_property("textContent"))

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def centre(self, selector):
        script = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
        box = self.run(script, selector)
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    def drag(self, start, end):
        actions = ActionChains(self.driver, duration=50)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()


@pytest.fixture(scope="module")
def firefox():
    with open_firefox() as driver:
        yield Window(driver, lambda: Image.open(io.BytesIO(driver.get_screenshot_as_png())))


@pytest.fixture(scope="module")
def webkit():
    # WebKit's own command for a screenshot can hang.
    with virtual_screen() as display, open_webkit(display) as driver:
        yield Window(driver, lambda: ImageGrab.grab(xdisplay=display))


@pytest.fixture(params=["webkit", "firefox"])
def window(request):
    return request.getfixturevalue(request.param)


def page_with(folder, body):
    (folder / "page.html").write_text(f'<!doctype html><meta charset="utf-8">{body}', "utf-8")
    return folder / "page.html"


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    course = read_course(INSTALLED)
    [path] = INSTALLED.glob("notebooks/01_*.ipynb")
    lesson = read_notebook(path)
    assert run_notebooks(course, {path: lesson}) == {}
    saved = tmp_path_factory.mktemp("deck") / "deck.html"
    files = slide_files(course, lesson, path.stem, "en", "lesson.html")
    saved.write_bytes(files[f"{path.stem}-slides.html"])
    return saved


@pytest.fixture(scope="module")
def marking_page(tmp_path_factory):
    folder = tmp_path_factory.mktemp("marking")
    Graded(hand_in(folder / "in", {"one.ipynb": report(number_of(1))}), cwd=folder)
    return folder / "grades-marking.html"


def test_an_explorer_takes_one_value_after_another(window, tmp_path, wine):
    scene = h.learning_rate_explorer(wine.X, wine.y).prepared
    window.open(page_with(tmp_path, as_html(scene, "here")))
    box = window.find("[data-key=rate] [type=text]")
    box.click()
    window.type("0.6", Keys.ENTER, "0.62", Keys.ENTER)
    window.wait_for_text(".course-verdict", "Diverged")
    box.click()
    window.type("0.6135", Keys.ENTER)
    window.wait_for_text(".course-verdict", "α = 0.6135 is 99.98% of the limit.")
    assert window.run(f"return {CLIPPED_LABELS}") == []


@pytest.mark.shipped
def test_on_a_slide_a_line_follows_the_pointer_and_a_box_keeps_its_keys(window, deck):
    window.open(deck)
    window.find(".reveal.ready")
    number = window.run(
        "return Reveal.getSlides().findIndex(slide => slide.querySelector('.course-copy'))"
    )
    window.run(f"Reveal.slide({number})")
    window.find(line := ".present [data-shape=line][d]")
    window.wait_for_text(".present .course-verdict", "slope")
    assert window.run("return Reveal.getScale()") > 1.2
    assert window.run(f"return {CLIPPED_LABELS}") == []
    assert not window.find("#old-browser").is_displayed()

    start = window.centre(line)
    window.drag(start, start - [0, 60])
    window.until(lambda: window.centre(line)[1] < start[1] - 50)
    assert start[1] - window.centre(line)[1] == pytest.approx(60, abs=5)

    window.find(".present [data-key=slope] [type=text]").click()
    window.type("0.1", Keys.ENTER, "0.12", Keys.ENTER)
    window.wait_for_text(".present .course-verdict", "slope 0.12 ")
    window.type(Keys.ESCAPE, Keys.ARROW_RIGHT)
    window.until(lambda: window.run("return Reveal.getIndices().h") == number + 1)
    assert not window.run("return Reveal.isPaused() || Reveal.isOverview()")


def test_practice_marks_an_answer(window, tmp_path):
    window.open(page_with(tmp_path, Practice({1: [[NUMBER]]})._repr_html_()))
    window.find("[name=given]").send_keys("2", Keys.ENTER)
    window.wait_for_text("[role=status]", "Upside down.")
    window.find("[name=given]").send_keys(Keys.BACKSPACE, "1/2", Keys.ENTER)
    window.wait_for_text(".working", "Halve.")


def test_the_marking_page_keeps_a_mark(window, marking_page):
    window.open(marking_page)
    window.find("article")
    window.find("#marker").send_keys("Anna", Keys.ENTER)
    window.find(".mark").send_keys("1.5", Keys.ENTER)
    window.wait_for_text("#status", "Not yet in the totals: 1")
    window.driver.refresh()
    window.wait_for_text("#means", "Anna: mean 1.5")
    assert window.find(".mark").get_property("value") == "1.5"
    assert not window.find("#old-browser").is_displayed()


def yellow_part(screenshot):
    """The part of a screenshot that has boxed_page's background, or None before it is drawn."""
    is_yellow = (np.array(screenshot.convert("RGB")) == (255, 255, 0)).all(axis=2)
    return screenshot.crop(Image.fromarray(is_yellow).getbbox()) if is_yellow.any() else None


def assert_one_box_around_the_rest(picture):
    """One connected piece of ink must be a plain rectangle, with all the other ink well inside."""
    ink = np.array(picture.convert("L")) < 150
    [whole] = ndimage.find_objects(ink.astype(int))
    pieces, count = ndimage.label(ink[whole])
    box = pieces == pieces[0, 0]
    assert pieces[0, 0] and box[[0, -1]].all() and box[:, [0, -1]].all()
    assert not box[3:-3, 3:-3].any() and count > 8
    inside = ink[whole] & ~box
    assert inside.sum() == inside[6:-6, 6:-6].sum()
    assert inside.mean(axis=0).max() < 0.7, "there is the upright side of a second box"


def boxed_page(folder):
    style = "div { width: 400px; padding: 40px; background: #ff0; font-size: 30px }"
    return page_with(folder, f"<style>{style}</style><div>{as_mathml(BOXED, is_block=True)}</div>")


def test_a_boxed_formula_has_one_box(window, tmp_path):
    window.open(boxed_page(tmp_path))
    assert_one_box_around_the_rest(window.until(lambda: yellow_part(window.screenshot())))


def test_a_boxed_formula_has_one_box_in_chromium_too(browser, tmp_path):
    with browser.new_page() as page:
        page.goto(boxed_page(tmp_path).as_uri())
        assert_one_box_around_the_rest(yellow_part(Image.open(io.BytesIO(page.screenshot()))))


@pytest.mark.shipped
def test_each_page_that_firefox_prints_names_its_paper(firefox, tmp_path):
    run = course_command("exam", tmp_path / "exam", "--versions=2", course=INSTALLED)
    assert run.returncode == 0, run.stderr
    firefox.open(tmp_path / "exam/paper-B.html")
    pdf = base64.b64decode(firefox.driver.print_page())
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    pages = text.stdout.decode().split("\f")[:-1]
    assert len(pages) > 1
    assert [set(re.findall(r"Paper (\w)\b", page)) for page in pages] == [{"B"}] * len(pages)
