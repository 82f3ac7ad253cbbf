"""Slides and handouts, opened from files with no network."""

import re

import pytest
from playwright.sync_api import expect

from helpers._setup.locations import INSTALLED
from tests.browser.mounted import type_in
from tests.support.command import course_command

pytestmark = pytest.mark.shipped

LESSONS = sorted(path.stem for path in (INSTALLED / "notebooks").glob("0[1-9]*.ipynb"))
IN_BOTH_EDITIONS = [*LESSONS, *(f"zh/{lesson}" for lesson in LESSONS)]
OVERFLOW = """slide => [...slide.querySelectorAll("p, li, pre, table, img, math, .course-explorer")]
    .map(part => part.getBoundingClientRect())
    .some(b => b.left < 0 || b.top < 0 || b.right > innerWidth || b.bottom > innerHeight)"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    place = tmp_path_factory.mktemp("slides")
    for language in ("en", "zh"):
        run = course_command("slides", "--language", language, course=None, cwd=place)
        assert run.returncode == 0, run.stderr
    return place / "slides"


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}, offline=True) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("requestfailed", lambda request: faults.append(request.url))
        yield page
        assert faults == []


@pytest.mark.parametrize("lesson", IN_BOTH_EDITIONS)
def test_every_slide_fits_and_no_answer_shares_one_with_its_prediction(folder, page, lesson):
    page.goto((folder / f"{lesson}-slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    count, slide = page.evaluate("Reveal.getTotalSlides()"), page.locator("section.present")
    assert 10 <= count <= 45
    for number in range(count):
        page.evaluate(f"Reveal.slide({number})")
        kinds = slide.locator("[data-kind]").evaluate_all("all => all.map(e => e.dataset.kind)")
        assert "prediction" not in kinds[:-1] and kinds[-1] != "heading"
        if "explorer" in kinds:
            expect(slide.get_by_role("status")).not_to_be_empty()
        assert not slide.evaluate(OVERFLOW), number
        assert float(slide.evaluate("e => e.firstChild.style.scale")) >= 0.75, number
        assert not re.search(r"\$|\\[a-z]{3}", slide.inner_text()), "a formula was not set"


def test_both_editions_hold_back_as_many_answers(folder):
    for lesson in LESSONS:
        pages = [(folder / f"{zh}{lesson}-slides.html").read_text("utf-8") for zh in ("", "zh/")]
        for sign in ('<div data-kind="prediction">', '<div class="fragment">'):
            assert pages[0].count(sign) == pages[1].count(sign), lesson


def test_an_explorer_is_live_on_its_slide_and_keeps_its_own_keys(folder, page):
    page.goto((folder / f"{LESSONS[3]}-slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    slide = page.locator("section.present")
    while not slide.locator("[data-kind=explorer]").count():
        page.keyboard.press("ArrowRight")
    expect(slide.get_by_text("Training MSE", exact=True)).to_have_css("position", "static")
    type_in(slide, "rate", "0.6135")
    expect(slide.get_by_role("status")).to_contain_text("Oscillating")
    slide.get_by_role("slider", name="rate").press("ArrowRight")
    expect(slide.get_by_role("status")).to_contain_text("Diverged")
    page.keyboard.press("PageDown")  # as a presenter's remote control sends
    expect(slide).to_contain_text("What you should have found")


@pytest.mark.parametrize("lesson", IN_BOTH_EDITIONS)
def test_a_handout_fits_a4_and_has_its_answers_last(folder, page, lesson):
    page.goto((folder / f"{lesson}-handout.html").as_uri())
    assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth")
    assert page.locator("script, details, img:not([alt]), img[alt='']").count() == 0
    assert page.locator("[data-kind=answer]").count() == 0
    assert re.search(rb"/MediaBox \[0 0 59[45]\S* 84[12]", page.pdf(prefer_css_page_size=True))
