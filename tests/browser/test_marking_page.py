"""A made-up class of 180, from Canvas's download through the marking page and back."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.classroom import Graded
from tests.support.made_up_class import (
    as_csv,
    canvas_export,
    canvas_name,
    number_of,
    report,
    rows_of,
    zipped,
)

ATTACK = '</script><img src="https://example.invalid/" onerror="window.hit=1"><b>bold</b>'
SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="top.hit=1"><script>top.hit=1</script></svg>'
MOST = [3, 4, 4, 5]


def hostile(number):
    notebook = json.loads(report(number, ("The slope is", ATTACK)))
    cell = next(cell for cell in notebook["cells"] if "plt.plot(report.x" in cell["source"])
    bundles = [{"image/svg+xml": SVG}, {"text/html": ATTACK}, {"image/png": '" onerror="hit=1'}]
    cell["outputs"] = [{"output_type": "display_data", "data": data} for data in bundles]
    return json.dumps(notebook)


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    slips = {i: [("limit = 2 /", "limit = 1 /")] for i in range(9, 179, 10)}
    files = {
        canvas_name(i, "lab.ipynb"): report(number_of(i), *slips.get(i, [])) for i in range(1, 179)
    }
    files[canvas_name(0, "lab.zip")] = zipped({f"{ATTACK[9:18]}.ipynb": hostile(number_of(0))})
    (folder / "download.zip").write_bytes(zipped(files))
    (folder / "export.csv").write_text(as_csv(canvas_export(180)), "utf-8")
    options = ["--gradebook", "export.csv", "--assignment", "Lab", "--force"]
    return lambda: Graded("download.zip", *options, cwd=folder)


def test_a_whole_class_is_marked_by_keyboard_and_goes_back(browser, grade):
    graded = grade()
    folder = graded.folder
    assert {row[-1] for row in rows_of(folder / "grades-import.csv")[2:]} == {""}
    assert "Flagged" not in graded.summary and "716 write-ups are still" in graded.summary

    page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
    page.goto((folder / "grades-marking.html").as_uri())
    card = page.locator("article").filter(has_text=number_of(0))
    card.scroll_into_view_if_needed()
    expect(card).to_contain_text(ATTACK)
    expect(card.get_by_role("row", name="slope")).to_contain_text("right")
    assert card.locator("b, script").count() == 0 and card.locator("img").count() == 2
    page.get_by_label("Hide names").check()
    assert "Student Twin" not in page.locator("body").inner_text()

    page.get_by_role("button", name="First unmarked").click()
    page.keyboard.type("9\n")
    expect(page.locator("article").first).to_contain_text("from 0 to 3")
    page.keyboard.press("Backspace")
    page.keyboard.type("1,5")
    page.keyboard.press("Tab")
    page.keyboard.type("Say what <x> means.")
    page.keyboard.press("Control+Enter")
    page.keyboard.type("3\n")
    page.reload()
    expect(page.get_by_label("Hide names")).to_be_checked()
    expect(page.locator("article input").first).to_have_value("1.5")
    expect(page.locator("article input").nth(2)).to_be_focused()
    page.keyboard.type("3\n" * 177)
    for number, most in enumerate(MOST[1:], 2):
        page.keyboard.press(f"Alt+Digit{number}")
        page.keyboard.type(f"{most}\n" * 179)
    expect(page.get_by_role("status")).to_have_text("Not yet in the totals: 716")
    with page.expect_download() as saving:
        page.keyboard.press("Control+s")
    saving.value.save_as(folder / saving.value.suggested_filename)
    assert page.evaluate("window.hit") is None and faults == []

    graded = grade()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("Not yet in the totals: 0")
    with zipfile.ZipFile(folder / "grades-feedback.zip") as archive:
        letters = {name: archive.read(name).decode() for name in archive.namelist()}
    (commented,) = [name for name, letter in letters.items() if "Say what <x> means." in letter]
    totals = [29 if i % 10 == 9 else 30 for i in range(179)]
    totals = [full - 1.5 if f"_{500 + i}_" in commented else full for i, full in enumerate(totals)]
    expected = [f"{round(total / 30 * 20, 2):g}" for total in totals]
    assert [row[-1] for row in rows_of(folder / "grades-import.csv")[2:]] == [*expected, ""]
    assert len(letters) == 179

    elsewhere = browser.new_page()
    elsewhere.goto((folder / "grades-marking.html").as_uri())
    expect(elsewhere.locator("article input").first).to_have_value("1.5")
