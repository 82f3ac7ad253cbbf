"""The marking page, on lab reports."""

import json

from playwright.sync_api import expect

from tests.regression_course.grading.test_rounds import Desk, lab
from tests.support.classroom import Graded, hand_in
from tests.support.made_up_class import number_of, report

ATTACK = '</script><img src="https://example.invalid/" onerror="window.hit=1"><b>bold</b>'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="top.hit=1"><script>top.hit=1</script></svg>'


def hostile(number):
    notebook = json.loads(report(number, ("The slope is", ATTACK)))
    cell = next(cell for cell in notebook["cells"] if "plt.plot(report.x" in cell["source"])
    bundles = [{"image/svg+xml": SVG}, {"text/html": ATTACK}, {"image/png": '" onerror="hit=1'}]
    cell["outputs"] = [{"output_type": "display_data", "data": data} for data in bundles]
    return json.dumps(notebook)


def test_a_class_is_marked_by_keyboard(browser, tmp_path):
    files = {f"{i}.ipynb": report(number_of(i)) for i in (1, 2)}
    folder = hand_in(tmp_path / "in", files | {"<b>.ipynb": hostile(number_of(0))})
    assert "marking.html: 12." in Graded(folder, cwd=tmp_path).summary

    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    page.goto((tmp_path / "grades-marking.html").as_uri())
    card = page.locator("article").filter(has_text="<b>.ipynb")
    card.scroll_into_view_if_needed()
    expect(card).to_contain_text("</script><b>bold</b>")
    expect(card).to_contain_text("does not hold the picture https://example.invalid/")
    expect(card.locator("tr.right").first).to_contain_text("slope")
    assert card.locator("b, script").count() == 0 and card.locator("img").count() == 2
    expect(card.locator(".copy")).to_contain_text("Shared with the model answer")
    passage = page.locator(".copy tr").filter(has_text="The points lie on both sides").first
    assert len(set(passage.locator("td").all_inner_texts())) == 1
    expect(card.get_by_label("Mark, out of")).to_be_disabled()

    page.keyboard.type("Marker One\n")
    page.keyboard.type("9\n")
    expect(page.locator("article").first).to_contain_text("from 0 to 3")
    page.keyboard.press("Backspace")
    page.keyboard.type("1,5")
    page.keyboard.press("Tab")
    page.keyboard.type("Say what <x> means.")
    page.keyboard.press("Control+Enter")
    second = page.locator("article").nth(1)
    second.get_by_label("the figure shows").check()
    second.get_by_label("the fit is judged").check()
    second.get_by_label("Use a comment again").focus()
    second.get_by_label("Use a comment again").select_option("Say what <x> means.")
    page.get_by_label("Hide names").check()
    page.reload()
    assert ".ipynb" not in page.locator("main").inner_text()
    assert [each.input_value() for each in page.locator(".mark").all()] == ["1.5", "2", ""]
    page.keyboard.type("3\n")
    expect(page.get_by_label("Each marker's mean")).to_have_text("Marker One: mean 2.17, from 3")
    for number in (2, 3, 4):
        page.keyboard.press(f"Alt+Digit{number}")
        page.keyboard.type("4\n" * 3)
    expect(page.get_by_role("status")).to_have_text("Not yet in the totals: 12")
    with page.expect_download() as saving:
        page.keyboard.press("Control+s")
    saving.value.save_as(tmp_path / saving.value.suggested_filename)
    assert page.evaluate("window.hit") is None and faults == []

    graded = Graded(folder, cwd=tmp_path)
    letters = {row["total"]: graded.feedback(name) for name, row in graded.rows.items()}
    assert sorted(letters) == ["27.5", "28", "29"] and "Say what" not in letters["29"]
    assert "Write-up 1: 1.5 of 3.\nSay what <x> means." in letters["27.5"]
    assert "✗ 1 point: the slope is explained" in letters["28"] and "Say what" in letters["28"]
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Not yet in the totals: 0")


def test_a_marker_who_uses_the_mouse_and_has_a_share(browser, tmp_path, monkeypatch):
    desk, files = Desk(tmp_path, monkeypatch), {f"{i}.ipynb": lab(words=f"{i}") for i in range(4)}
    desk.grade(files)
    outside = next(each.file for each in desk.record.submissions if each.seat == 2)
    desk.type_marks({outside: 1}, "Anna")
    desk.type_marks({outside: 2}, "Ben")
    desk.grade()
    page = browser.new_context(viewport={"width": 1400, "height": 900}).new_page()
    page.goto(desk.places.marking_page.as_uri())
    marks = page.locator(".mark")

    def click_and_type(field, text):
        """With the mouse itself, since a locator would wait for a redraw and aim again."""
        box = field.bounding_box()
        page.mouse.click(box["x"] + 8, box["y"] + 8)
        page.keyboard.press("Control+a")
        page.keyboard.type(text)

    click_and_type(page.get_by_label("Your name"), "anna")
    click_and_type(marks.first, "3")
    expect(page.get_by_label("Each marker's mean")).to_contain_text("Anna: mean 2.00, from 2")
    click_and_type(page.locator("#parts"), "2")
    click_and_type(marks.first, "4")
    expect(page.get_by_label("Each marker's mean")).to_contain_text("Anna: mean 2.50, from 2")

    expect(marks).to_have_count(3)
    disputed = page.locator("article").filter(has_text=outside)
    expect(disputed).to_contain_text("The markers differ")
    disputed.get_by_label("My mark stands").check()
    click_and_type(page.locator("#part"), "3")
    expect(page.locator("main")).to_contain_text("There is no part 3 of 2.")
    with page.expect_download() as saving:
        page.keyboard.press("Control+s")
    saving.value.save_as(tmp_path / saving.value.suggested_filename)
    assert sorted(desk.grade()) == ["", "", "5", "8"]
