"""practice() in a browser: on a plain page, and in JupyterLab."""

import gzip
import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from harness.lab import PANEL, open_lab, show_cell
from helpers._course.drills.practice import Practice, questions_in
from helpers._course.shared.locations import INSTALLED, PACKAGE
from regression_course.exam.bank import drills_in
from regression_course.exam.practice import _for_the_page
from regression_course.exam.versions import draws, in_words


def stored(number):
    text = (INSTALLED / f"tests/stored/practice_format_{number}.json").read_bytes()
    return [versions[0] for versions in questions_in(gzip.compress(text))]


NUMBER = {"ask": "<p>?</p>", "options": [], "answer": [0.5, 0.005], "hint": "", "working": "Halve."}
NUMBER |= {"wrong": [[2, 0.02, "Upside down."]]}
SIXTH, CHOICE, WRITTEN = stored(2)
TYPED = {
    "0,5": [0.5], "1/2": [0.5], "−3": [-3], "1e-3": [0.001],
    " = .5 ": [0.5], "－０。５": [-0.5], "½": [0.5], "1 1/2": [1.5], "-1½": [-1.5], "-½": [-0.5],
    "50%": [0.5], "1,250": [1.25, 1250], "12 500": [12500], "2 × 10^-3": [0.002], "- 3/0,5": [-6],
    "6 steps": [6], "6 Steps.": [6], "1 step": [1], "12 batches": [12], "80 training rows": [80],
    "3kg": [3], "4 g/L": [4], "60 m²": [60], "60m2": [60], "2 points per degree": [2],
    "20 °C": [20],
    "4 times": [4], "9 points squared": [9], "50 per cent": [0.5], "1e3 steps": [1000],
    "α = 0.167": [0.167], "θ₁=-2": [-2], "R² ≈ 0.8": [0.8], "J(θ) = 1/2": [0.5], "ŷ = 3": [3],
    "∂J/∂θ₀ = 4": [4], "learning rate: 0.1": [0.1], "about 6": [6], "The answer is 6.": [6],
    "2.875×10⁻¹": [0.2875], "2·10³": [2000], "2*10**(-3)": [0.002], "-10⁻²": [-0.01], "0·5": [0.5],
    "$5": [5], "-£5.50": [-5.5], "$-5": [-5], "5 €": [5], "￥12": [12], "0.5.": [0.5],
    "6步": [6], "６ 步。": [6], "α＝0。167": [0.167], "答案是负3": [-3], "约12个样本": [12],
    "5元": [5],
}  # fmt: skip
NOT_ONE_NUMBER = [
    "", "1/0", "1/2/3", "1 2", "0x10", "a", "2 or 3", "3k", "3 K", "2x", "1-2", "1–2 steps", "2, 4",
    "3m", "3 million", "3 thousand steps", "3 tenths", "2π", "2e", "2²", "2₁", "5 squared", "2·3",
    "6 or more", "6 steps or more", "6 steps 2", "not 6", "x < 3", "x != 3", "2x = 4", "±2", "3!",
    "x = 2 or x = 3", "1/2×10³", "210³", "2 times 3", "1:2", "1.2.3", "--2", "$3k", "1~2",
    "6 pounds 2",
    "3万", "3千", "2或3", "1、2", "不是6", "6步以上", "3分之1", "6个半",
]  # fmt: skip
OWN_DRILL = """
from regression_course.tasks import drill

@drill(
    draw=lambda random: (random.randint(2, 99),),
    ask="The loss is multiplied by {factor} at each step. What do you advise?",
    working="A factor of {factor} means that each step overshoots.",
    written=True,
    rubric=["1 point: says that {factor} is above 1.", "1 point: lowers the rate."],
)
def advice(factor):
    pass
"""


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def show(page, *versions):
    page.set_content(Practice({n: [[each]] for n, each in enumerate(versions, 1)})._repr_html_())


def answer(page, text):
    page.get_by_role("textbox").fill(text)
    page.get_by_role("textbox").press("Control+Enter")
    return page.get_by_role("status")


def test_numbers_are_read_as_people_type_them(page):
    source = json.dumps((PACKAGE / "_course/drills/typed_number.js").read_text("utf-8"))
    read = f"""async texts => {{
      const module = await import("data:text/javascript," + encodeURIComponent({source}));
      return texts.map(module.readings) }}"""
    expected = TYPED | {text: [] for text in NOT_ONE_NUMBER}
    assert dict(zip(expected, page.evaluate(read, list(expected)), strict=True)) == expected


def test_no_pattern_looks_behind_which_older_iphones_cannot_parse():
    assert not re.search(r"\(\?<[=!]", Practice({1: [[NUMBER]]})._repr_html_())


@pytest.mark.parametrize(
    ("key", "rounded", "otherwise_wrong"),
    [
        ([0.167, 0.001], ["0.17", "α = 0,17"], ["0.170", "0.169", "0.16", "0.2", "0", "-0.17"]),
        ([40, 0], [], ["39", "41", "40.1", "39.9"]),
        ([1344, 0], [], ["1340"]),
        ([12.5, 0.05], ["13"], ["12.4", "12.6", "25/3"]),
    ],
)
def test_rounding_is_blamed_only_for_the_rounded_answer(page, key, rounded, otherwise_wrong):
    show(page, NUMBER | {"answer": key})
    for text in rounded + otherwise_wrong:
        said = "too few decimal places" if text in rounded else "Check your working"
        assert said in answer(page, text).inner_text(), text


def test_format_1_states_the_precision_to_which_it_is_marked(page):
    show(page, *stored(1))
    expect(page.locator(".ask")).to_contain_text("three significant digits")
    expect(answer(page, "2")).to_contain_text("Upside down")
    expect(answer(page, "0.501")).to_contain_text("Right")


def test_format_2_states_only_its_own_precision(page):
    show(page, SIXTH)
    expect(page.get_by_role("textbox")).to_have_accessible_name("Your answer")
    assert "significant" not in page.locator("form").inner_text()
    expect(answer(page, "α = 0.167")).to_contain_text("Right")
    show(page, CHOICE)
    page.get_by_label("A half").check()
    page.get_by_role("button", name="Check").click()
    expect(page.get_by_role("status")).to_contain_text("Right")


def test_a_written_answer_is_compared_and_not_scored(page, tmp_path):
    (path := tmp_path / "04_drills.py").write_text(OWN_DRILL)
    [drill] = drills_in(path)
    [draw] = draws(drill, 1)
    show(page, _for_the_page(in_words(drill, draw)), NUMBER)
    page.get_by_role("checkbox", name="2").uncheck()
    page.locator("textarea").wait_for()
    expect(answer(page, " ")).to_contain_text("Write your own answer first")
    expect(page.locator(".working")).to_be_empty()

    page.get_by_role("textbox").press_sequentially("<b>Too fast.\nSlow down.")
    page.get_by_role("checkbox", name="2").check()
    page.get_by_role("button", name="Compare").click()
    expect(page.get_by_role("textbox")).to_have_value(re.compile(r"<b>Too fast.\nSlow down."))
    expect(page.locator(".working")).to_contain_text(f"A factor of {draw.inputs[0]} means")
    expect(page.get_by_role("listitem").first).to_contain_text(f"{draw.inputs[0]} is above 1")
    expect(page.locator(".score")).to_be_empty()

    page.get_by_role("checkbox", name="1").uncheck()
    expect(page.get_by_role("heading")).to_have_text("Question 2, from lesson 2")
    answer(page, "0.5")
    expect(page.locator(".score")).to_contain_text("1 of 1")


@pytest.mark.parametrize(("version", "text"), [(NUMBER, "7"), (NUMBER, "0.5"), (WRITTEN, "No.")])
def test_the_verdict_and_the_next_question_come_into_view_on_a_phone(page, version, text):
    page.set_viewport_size({"width": 390, "height": 664})
    show(page, version | {"ask": "<p>Long.</p>" * 30, "working": "<p>Longer.</p>" * 40})
    box = page.get_by_role("textbox")
    box.fill(text)
    box.evaluate("box => box.scrollIntoView({block: 'end'})")
    assert box.evaluate("box => parseFloat(getComputedStyle(box).fontSize)") >= 16
    page.keyboard.press("Shift+Enter")
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=0.99)
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("heading")).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("edition", ["en", "zh"])
def test_each_drills_table_fits_a_phone(page, edition):
    page.set_viewport_size({"width": 390, "height": 664})
    files = INSTALLED.glob("notebooks/exercises/checks/*_practice.json.gz")
    drills = [d for path in files for d in json.loads(gzip.decompress(path.read_bytes()))[edition]]
    with_table = [versions[0] for versions in drills if "<table>" in versions[0]["ask"]]
    assert with_table
    for version in with_table:
        show(page, version)
        table, room = (page.locator(s).first.bounding_box() for s in (".ask table", ".ask"))
        assert table["width"] <= room["width"], version["ask"]


def test_the_right_bar_is_blue_and_the_wrong_bar_is_orange(page):
    show(page, NUMBER)
    for text, strongest in [("7", 0), ("0.5", 2)]:
        bar = answer(page, text).locator("p").evaluate("p => getComputedStyle(p).borderLeftColor")
        channels = [int(each) for each in re.findall(r"\d+", bar)]
        assert channels[strongest] - channels[2 - strongest] > 150


def test_no_key_runs_or_changes_the_cell_in_jupyterlab(browser, tmp_path):
    start = "from helpers._course.drills.practice import Practice\n"
    cells = [
        nbformat.v4.new_code_cell(f"{start}Practice({ {1: [[v]]} })") for v in (SIXTH, WRITTEN)
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "p.ipynb")
    counts = f"{PANEL}.content.widgets.map(cell => cell.model.executionCount)"
    with open_lab(browser, tmp_path) as lab, lab.run_notebook("p.ipynb") as page:
        address, cell = page.url, show_cell(page, 0)
        for number, key in enumerate(["Shift+Enter", "Control+Enter", "Alt+Enter"], 1):
            cell.get_by_label("Your answer").fill("0.167")
            page.keyboard.press(key)
            cell.get_by_role("button", name="Check").click()
            expect(cell.locator(".score")).to_contain_text(f"{number} of {number}")
            page.keyboard.press("Enter")
            page.keyboard.type("1dd")  # outside a box, these are JupyterLab's commands
        cell = show_cell(page, 1)
        cell.get_by_label("Your answer").fill("Lower the rate.")
        for key in ["Shift+Enter", "Control+Enter"]:
            page.keyboard.press(key)
            expect(cell.locator(".working")).to_contain_text("gives the remedy")
        expect(cell.get_by_label("Your answer")).to_have_value("Lower the rate.")
        assert page.evaluate(counts) == [1, 2] and page.url == address


def test_a_question_by_keyboard_alone(page):
    page.set_content(Practice({4: [[NUMBER]]})._repr_html_())
    status, working = page.get_by_role("status"), page.get_by_text("Halve.")
    show = page.get_by_role("button", name="Show the working")
    page.get_by_role("textbox").wait_for()
    page.keyboard.press("Tab")
    for typed, said in [
        ("two", "one number"),
        ("2", "Upside down"),
        ("0.51", "Check"),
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
