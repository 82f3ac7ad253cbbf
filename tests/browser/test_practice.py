"""practice(), and the papers, in a browser."""

import json

import pytest
from playwright.sync_api import expect

from helpers._course.drills.practice import Practice
from helpers._course.shared.locations import PACKAGE

NUMBER = {"ask": "<p>?</p>", "options": [], "answer": [0.5, 0.005], "hint": "", "working": "Halve."}
NUMBER |= {"wrong": [[2, 0.02, "Upside down."]]}
TYPED = {
    "0,5": [0.5], "1/2": [0.5], "−3": [-3], "1e-3": [0.001],
    " = .5 ": [0.5], "－０。５": [-0.5], "½": [0.5], "1 1/2": [1.5], "-1½": [-1.5],
    "50%": [0.5], "1,250": [1.25, 1250], "12 500": [12500], "2 × 10^-3": [0.002], "- 3/0,5": [-6],
    "": [], "1/0": [], "1/2/3": [], "1 2": [], "0x10": [], "a": [],
}  # fmt: skip


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def test_numbers_are_read_as_people_type_them(page):
    source = json.dumps((PACKAGE / "_course/drills/practice.js").read_text("utf-8"))
    read = f"""async texts => {{
      const module = await import("data:text/javascript," + encodeURIComponent({source}));
      return texts.map(module.readings) }}"""
    assert dict(zip(TYPED, page.evaluate(read, list(TYPED)), strict=True)) == TYPED


def test_a_question_by_keyboard_alone(page):
    page.set_content(Practice({4: [[NUMBER]]})._repr_html_())
    status, working = page.get_by_role("status"), page.get_by_text("Halve.")
    show = page.get_by_role("button", name="Show the working")
    page.get_by_role("textbox").wait_for()
    page.keyboard.press("Tab")
    for typed, said in [
        ("two", "one number"),
        ("2", "Upside down"),
        ("0.51", "close"),
        ("7", "Check"),
    ]:
        expect(show).to_be_visible(visible=typed not in ("two", "2"))
        page.keyboard.press("Control+a")
        page.keyboard.type(typed + "\n")
        expect(status).to_contain_text(said)
        expect(working).to_be_hidden()
    page.keyboard.press("Control+a")
    page.keyboard.type("1/2\n")
    expect(working).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Question 2, from lesson 4")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.type("0,5\n")
    expect(page.get_by_text("first try: 1 of 2")).to_be_visible()
