"""Slides and printed notes, opened from files with no network."""

import re
from statistics import median

import pytest
from playwright.sync_api import expect

from helpers._course.shared.locations import INSTALLED
from tests.browser.mounted import type_in
from tests.support.command import course_command
from tests.support.wording import ABOUT_JUPYTER

pytestmark = pytest.mark.shipped

LESSONS = sorted(path.stem for path in (INSTALLED / "notebooks").glob("[0-9]*.ipynb"))[1:]
IN_BOTH_EDITIONS = [*LESSONS, *(f"zh/{lesson}" for lesson in LESSONS)]
OVERFLOW = """slide => [...slide.querySelectorAll("p, li, pre, table, img, math, .course-explorer")]
    .map(part => part.getBoundingClientRect())
    .some(b => b.left < 0 || b.top < 0 || b.right > innerWidth || b.bottom > innerHeight)"""
PROSE = """slide => [...slide.querySelectorAll(":scope > div > :is(h2, .words, [data-kind=text])")]
    .map(part => part.textContent).join(" ")"""
WITH_NOTES = """slide => [...slide.querySelectorAll("h2, .words, .notes")]
    .map(part => part.textContent).join(" ")"""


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


def present(page, folder, lesson):
    page.goto((folder / f"{lesson}-slides.html").as_uri())
    page.wait_for_selector(".reveal.ready")
    return page.locator("section.present")


@pytest.mark.parametrize("lesson", IN_BOTH_EDITIONS)
def test_every_slide_has_a_headline_and_few_words_and_fits(folder, page, lesson):
    slide, headlines, words = present(page, folder, lesson), [], []
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number})")
        if slide.locator("[data-kind=explorer]").count():
            expect(slide.get_by_role("status")).not_to_be_empty()
        assert not slide.evaluate(OVERFLOW), number
        # None is shrunk with our fonts, but a browser may have wider ones.
        assert float(slide.evaluate("e => e.firstChild.style.scale")) >= 0.85, number
        assert not re.search(r"\$|\\[a-z]{3}", slide.inner_text()), "a formula was not set"
        assert not ABOUT_JUPYTER.search(slide.evaluate(WITH_NOTES)), number
        assert number == 0 or slide.locator(".notes").text_content().strip(), number
        headlines.append(slide.locator("> div > h2").inner_text())
        words.append(len(slide.evaluate(PROSE).split()))
    assert 10 <= len(set(headlines)) == len(headlines) <= 30 and median(words) <= 30
    asks = "**Predict" in (INSTALLED / f"notebooks/{lesson.removeprefix('zh/')}.ipynb").read_text(
        "utf-8"
    )
    assert bool(page.locator(".slide.prediction").count()) == asks
    assert page.locator(".slide.prediction + .prediction, .prediction:last-child").count() == 0


def test_both_editions_show_the_same_things_in_the_same_order(folder):
    for lesson in LESSONS:
        pages = [(folder / f"{zh}{lesson}-slides.html").read_text("utf-8") for zh in ("", "zh/")]
        english, chinese = (
            re.findall(r'<section class="slide.*?>|<div data-kind.*?>', p) for p in pages
        )
        assert english == chinese, lesson


@pytest.mark.parametrize("touch", ["click", "escape", "button", "remote"])
def test_an_explorer_is_live_and_gives_the_keys_back(folder, page, touch):
    slide = present(page, folder, LESSONS[3])
    while not slide.locator("[data-kind=explorer]").count():
        page.keyboard.press("ArrowRight")
    number, slider = (
        page.evaluate("Reveal.getIndices().h"),
        slide.get_by_role("slider", name="rate"),
    )
    type_in(slide, "rate", "0.6135")
    expect(slide.get_by_role("status")).to_contain_text("Oscillating")
    if touch == "click":
        slider.click()
    elif touch == "escape":
        page.keyboard.type("0.62\n")
        expect(slide.get_by_role("status")).to_contain_text("Diverged")
        slide.get_by_role("button").first.press("Shift+ArrowRight")
        page.keyboard.press("Escape")
        assert not page.evaluate("Reveal.isPaused() || Reveal.isOverview()")
    elif touch == "button":
        slide.get_by_role("button").first.click()
    elif touch == "remote":
        slider.press("ArrowRight")
        expect(slide.get_by_role("status")).to_contain_text("Diverged")
    page.wait_for_timeout(50)
    page.keyboard.press("PageDown" if touch == "remote" else "ArrowRight")
    assert page.evaluate("Reveal.getIndices().h") == number + 1


def test_the_first_slide_names_the_keys_and_leads_to_the_lesson(folder, page):
    slide = present(page, folder, LESSONS[3])
    expect(slide).to_contain_text("S to open the speaker's notes")
    with page.expect_popup() as opening:
        slide.get_by_role("link", name="Read the whole lesson").click()
    expect(opening.value.locator("h1")).to_have_text(slide.locator("> div > h2").inner_text())


def test_the_speaker_sees_the_lessons_prose(folder, page):
    slide = present(page, folder, LESSONS[3])
    page.keyboard.press("ArrowRight")
    with page.expect_popup() as opening:
        page.keyboard.press("s")
    first = slide.locator(".notes p").first.text_content()[:30]
    expect(opening.value.locator(".speaker-controls-notes")).to_contain_text(first)
    assert first not in slide.inner_text()


@pytest.mark.parametrize("lesson", IN_BOTH_EDITIONS)
def test_printed_notes_fit_a4_and_have_their_answers_last(folder, page, lesson):
    page.goto((folder / f"{lesson}-handout.html").as_uri())
    assert page.evaluate("document.body.scrollWidth <= document.body.clientWidth")
    assert page.locator("script, details, img:not([alt]), img[alt='']").count() == 0
    assert page.locator("[data-kind=answer]").count() == 0
    for question in page.locator("[data-kind=prediction]").all():
        assert question.evaluate("e => getComputedStyle(e.parentNode).breakAfter") == "page"
    later = "[data-kind=prediction] ~ :not([data-kind=prediction], [data-kind=pointer])"
    assert page.locator(later).count() == 0
    assert re.search(rb"/MediaBox \[0 0 59[45]\S* 84[12]", page.pdf(prefer_css_page_size=True))
