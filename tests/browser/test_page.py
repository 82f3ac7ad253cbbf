"""What every explorer does alike, on a plain web page."""

import re

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

import helpers as h
from helpers.explorers.web_page import as_html
from tests.browser.mounted import CLIPPED_LABELS, box_of, centre, drag, type_in
from tests.support.by_hand import x, y
from tests.support.every_explorer import EXPLORERS


@pytest.mark.parametrize("name", EXPLORERS)
def test_it_starts_as_its_still_picture_and_works_at_both_ends(mount, name):
    page = mount(EXPLORERS[name]())
    for shape in (shape for panel in page.scene.views[-1].panels for shape in panel.shapes):
        if shape.name and shape.name != "zigzag":  # the page joins fewer of the steps
            still = np.array([shape.x, shape.y], dtype=float).T
            assert_allclose(page.shape(shape.name)[:1], still[:1], rtol=1e-6, atol=1e-7)

    for control in page.scene.controls:
        slider = page.root.get_by_role("slider", name=control.label)
        for key, end in [("End", control.high), ("Home", control.low), ("End", control.high)]:
            slider.press(key)
            assert page.values[control.key] == pytest.approx(end, rel=1e-12)
            page.move()
            assert not re.search("NaN|Infinity|undefined", page.root.inner_html())


@pytest.mark.parametrize(
    ("typed", "value"), [("−0.37", -0.37), (" 0,125", 0.125), ("１。５", 1.5), ("1e-3", 0.001)]
)
def test_a_number_as_people_type_it(mount, typed, value):
    page = mount(h.line_fitter(x, y))
    type_in(page.root, "slope", typed)
    assert page.values["slope"] == value and f"slope {value} " in page.move()


@pytest.mark.parametrize("typed", ["", "ten", "1,000", "2.5", "1001", "0"])
def test_what_cannot_be_used_is_explained(mount, typed):
    page = mount(h.learning_rate_explorer(x, y))
    type_in(page.root, "steps", typed)
    problem = page.root.get_by_role("alert").first
    expect(problem).to_have_text("Type a whole number from 1 to 1000. It is still 100.")
    assert "At step 7 " in page.move(steps=7) and problem.inner_text() == ""


def test_a_click_selects_the_value_unless_it_is_half_typed(mount):
    page = mount(h.line_fitter(x, y))
    box, keyboard = box_of(page.root, "slope"), page.page.keyboard
    for typed in ("0.6", "ten", "0.62"):
        box.click()
        keyboard.type(f"{typed}\n")
        assert box.input_value() == typed
    keyboard.type("0.7")
    box.click(position={"x": 3, "y": 10})
    keyboard.type("-\n")
    assert page.values["slope"] == -0.7


LONG_NAMES = pd.Series(1e5 * x, name="Floor area of the apartment, without its balcony (m²)")
LABELLED = EXPLORERS | {"long names": lambda: h.line_fitter(LONG_NAMES, LONG_NAMES / 1e9)}


@pytest.mark.parametrize("name", LABELLED)
def test_no_axis_label_is_clipped_at_any_width_or_font_size(mount, name):
    page = mount(LABELLED[name]())
    for size, width in [(12, 300), (14, 600), (18, 900)]:
        font = f"svg {{ font: {size}px 'DejaVu Sans', Verdana !important }}"
        page.page.add_style_tag(content=font)
        page.page.set_viewport_size({"width": width, "height": 1200})
        for view in page.scene.views:
            page.move(view=view.name if len(page.scene.views) > 1 else None)
            assert page.page.evaluate(CLIPPED_LABELS) == [], (size, width, view.name)
    page.page.close()


def test_the_ruler_lines_up_with_the_handle(mount, wine):
    for width in (340, 900):
        page = mount(h.learning_rate_explorer(wine.X, wine.y), width=width)
        level = centre(page.root.get_by_role("slider", name="rate"))[1]
        for view, limit in [("raw", 8.882e-5), ("standardised", 0.6136)]:
            page.move(view=view)
            drag(page.page, [centre(page.root.locator(".course-limit"))[0], level])
            assert page.values["rate"] == pytest.approx(limit, rel=0.06)


def test_names_for_a_screen_reader_and_ink_for_a_dark_page(mount):
    page = mount(h.learning_rate_explorer(x, y))
    page.move(view="raw", rate=0.123)
    outline = page.root.aria_snapshot()
    assert 'button "raw" [pressed]' in outline and 'img "Training MSE"' in outline
    assert not re.search(r"- (slider|img|button|textbox|group)(:|$)", outline, re.MULTILINE)
    expect(page.root.get_by_role("slider", name="rate")).to_have_attribute(
        "aria-valuetext", "0.123"
    )
    page.page.add_style_tag(content="body { color: white; background: black }")
    expect(page.root.locator("text").first).to_have_css("fill", "rgb(255, 255, 255)")


def test_play_pauses_for_a_step_and_stops_at_the_end(mount):
    page = mount(h.descent_stepper(x, y, learning_rate=0.1, steps=9))
    page.page.clock.install(time=0)
    page.page.clock.pause_at(1)
    for button, waited, step in [
        ("Play", 450, "2"),
        ("Step forward", 1000, "3"),
        ("Play", 250, "4"),
        ("Pause", 1000, "4"),
        ("Step back", 1000, "3"),
        ("Play", 5000, "9"),
        ("Play", 250, "1"),
        ("Back to the start", 1000, "0"),
    ]:
        page.root.get_by_role("button", name=button).dispatch_event("click")
        page.page.clock.run_for(waited)
        assert box_of(page.root, "step").input_value() == step


def test_a_columns_name_stays_text(browser):
    name = '</script><img src=x onerror="window.hit=1"> $a$ {mse}'
    page = browser.new_page()
    page.set_content(as_html(h.line_fitter(pd.Series(x, name=name), y).prepared, "here"))
    expect(page.locator(".course-explorer")).to_contain_text(name)
    assert page.locator("img").count() == 0 and page.evaluate("window.hit") is None


def test_a_second_copy_of_an_explorer_does_not_reset_the_first(browser):
    page = browser.new_page()
    copy = as_html(h.line_fitter(x, y).prepared, "here")
    page.set_content(copy)
    box = page.locator("[data-key=slope] [type=text]")
    box.fill("0.12")
    box.press("Enter")
    add = "html => document.body.append(document.createRange().createContextualFragment(html))"
    page.evaluate(add, copy)
    expect(box).to_have_count(2)
    expect(page.locator(".course-verdict").first).to_contain_text("slope 0.12 ")
