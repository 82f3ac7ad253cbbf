"""The notice for an old browser. Chromium stands in for one, with a feature taken away."""

import re

import pytest
from playwright.sync_api import expect

from helpers.language import speaking
from regression_course.old_browser import old_browser_notice
from tests.support.classroom import Graded, hand_in
from tests.support.made_up_class import number_of, report

OLD_BROWSERS = {"old": "delete AbortSignal.any", "very old": "delete window.AbortSignal"}


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_a_recent_browser_shows_nothing(page):
    page.set_content(old_browser_notice())
    assert page.locator("#old-browser").count() == 1 and page.inner_text("body") == ""


@pytest.mark.parametrize("name", OLD_BROWSERS)
def test_an_old_browser_shows_a_notice_that_can_be_closed(page, name):
    page.set_content(f"<script>{OLD_BROWSERS[name]}</script>{old_browser_notice()}")
    expect(page.get_by_role("alert")).to_contain_text("Safari 17.4, Chrome or Edge 116")
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.shipped
def test_the_notice_is_in_the_pages_language():
    with speaking("zh"):
        assert re.search("浏览器.*Safari 17.4", old_browser_notice())


def test_the_marking_pages_security_policy_lets_the_notice_appear(page, tmp_path):
    Graded(hand_in(tmp_path / "in", {"one.ipynb": report(number_of(1))}), cwd=tmp_path)
    page.add_init_script(OLD_BROWSERS["old"])
    page.goto((tmp_path / "grades-marking.html").as_uri())
    expect(page.locator("#old-browser")).to_be_in_viewport()
