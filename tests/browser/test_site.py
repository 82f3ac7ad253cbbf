"""The website, as a student with nothing installed uses it."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import nbformat
import openpyxl
import pytest
from playwright.sync_api import expect

from harness.lab import PANEL, run_command, show_cell, wait_until_idle
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.site.lite import address_of
from regression_course.tasks.blank_sheet import ANSWER
from tests.browser.hosting import hosted, visitor
from tests.support.classroom import Graded
from tests.support.tools import AXE, require
from tests.support.wording import ABOUT_JUPYTER

NOTEBOOKS = INSTALLED / "notebooks"
COURSE = read_course(INSTALLED)
LESSONS = [Path(name).stem for name in COURSE.lessons_in("en")]
EDITIONS = ["" if language == "en" else f"{language}/" for language in COURSE.editions]
PAGES = [edition + name for edition in EDITIONS for name in ["index", *LESSONS, "glossary", "data"]]
require("myst-nb", "axe-core")


@pytest.fixture(scope="module")
def phone(browser, tmp_path_factory):
    window = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
    with visitor(browser, tmp_path_factory.mktemp("phone"), **window) as context:
        yield context


@pytest.mark.parametrize("name", PAGES)
def test_a_page_on_a_phone(phone, folder, address, name):
    page, sizes, faults = phone.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("response", lambda got: sizes.append(int(got.headers.get("content-length", 0))))
    page.on("response", lambda got: got.status < 400 or faults.append(got.url))
    phone.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{address}{name}.html")
    for explorer in page.locator(".course-copy").all():
        expect(explorer.get_by_role("status")).not_to_be_empty()
        before = explorer.get_by_role("status").inner_text()
        explorer.get_by_role("slider").last.press("End")
        expect(explorer.get_by_role("status")).not_to_have_text(before)
    explorers = name.endswith("index") + str(cells_of(name)).count("nbval-ignore")
    assert page.locator(".course-explorer").count() == explorers
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert not re.search(r"\$|\\[a-z]{3}", " ".join(page.locator("article p").all_inner_texts()))
    other = name.removeprefix("zh/") if name.startswith("zh/") else f"zh/{name}"
    switches = page.locator(".other-edition").evaluate_all("all => all.map(link => link.href)")
    assert switches == ([f"{address}{other}.html"] if len(EDITIONS) > 1 else [])
    assert sum(sizes) < 2_000_000 and faults == [] and phone.outside == []

    for link in page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)"):
        if link.startswith("http://127"):
            assert link.startswith(address)
            parts = urlsplit(unquote(link.removeprefix(address)))
            content = (folder / parts.path).read_bytes()
            assert not parts.fragment or f'id="{parts.fragment}"'.encode() in content, link
            for notebook in parse_qs(parts.query).get("path", []):
                assert (folder / "lite/files" / notebook).is_file()

    page.add_script_tag(path=AXE)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme, reduced_motion="reduce")
        page.wait_for_timeout(400)
        found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(theme, each["id"], each["nodes"][0]["html"][:150]) for each in serious] == []
    page.close()


@pytest.mark.shipped
@pytest.mark.parametrize("name", [edition + name for edition in EDITIONS for name in LESSONS])
def test_all_of_a_lesson_can_be_read_on_a_phone(phone, address, name):
    page = phone.new_page()
    page.goto(f"{address}{name}.html")
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    cut_off = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
    assert page.locator("article pre").evaluate_all(cut_off) == []
    shrunk = "all => all.map(e => e.clientWidth / e.previousSibling.width).filter(s => !(s > 0.75))"
    assert page.locator("picture img:visible").evaluate_all(shrunk) == []
    prose = page.locator("article :is(p, li):visible").all_inner_texts()
    assert [text for text in prose if ABOUT_JUPYTER.search(text)] == []
    page.close()


@pytest.mark.shipped
@pytest.mark.parametrize("name", PAGES)
def test_a_table_fits_a_phone_or_shows_that_it_scrolls(phone, address, name):
    with phone.new_page() as page:
        page.goto(f"{address}{name}.html")
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        page.evaluate(
            "async () => { for (const _ of '123') await new Promise(requestAnimationFrame) }"
        )
        for table in page.locator("article table:visible").all():
            box = table.locator("xpath=ancestor::*[@tabindex='0'][1]")
            hint = box.evaluate("box => getComputedStyle(box, '::before').content")
            if box.evaluate("box => box.scrollWidth <= box.clientWidth + 1"):
                assert hint == "none"
                assert table.evaluate("table => table.getBoundingClientRect().right") <= 390
                continue
            assert "10_" not in name, "its questions compare the first columns with the last"
            assert ("滑动" if name.startswith("zh/") else "Scroll sideways") in hint
            box.press("ArrowRight")
            page.wait_for_function("box => box.scrollLeft > 0", arg=box.element_handle())
            box.evaluate("box => box.scrollTo({left: box.scrollWidth, behavior: 'instant'})")
            cells = table.locator("tr").last.locator("> *")
            first, last = cells.first.bounding_box(), cells.last.bounding_box()
            assert first["x"] >= 0 and first["x"] + first["width"] <= last["x"] + 1
            assert last["x"] + last["width"] <= 390


@pytest.mark.shipped
@pytest.mark.parametrize("name", [edition + name for edition in EDITIONS for name in LESSONS[1:]])
def test_our_answer_is_folded_and_named(phone, address, name):
    with phone.new_page() as page:
        page.goto(f"{address}{name}.html")
        answer = page.locator(".tag_hide-cell").first
        assert answer.inner_text().strip() in ("Show our answer", "显示参考答案")
        answer.locator("summary").press("Enter")
        expect(answer.locator(".cell_output")).to_be_visible()
        assert not re.search("Click|点击", answer.inner_text())


@pytest.mark.parametrize("name", PAGES)
def test_back_to_top_covers_nothing(phone, address, name):
    with phone.new_page() as page:
        page.goto(f"{address}{name}.html")
        # The theme sets this class when the reader scrolls up.
        page.evaluate("document.documentElement.classList.add('show-back-to-top')")
        link = page.get_by_role("link", name=re.compile("Back to top|顶部"))
        content = page.locator("article > section").last.bounding_box()
        assert link.bounding_box()["y"] >= content["y"] + content["height"]


@pytest.mark.shipped
@pytest.mark.parametrize("edition", EDITIONS)
def test_slider_picture_and_verdict_share_a_phones_screen(phone, address, edition):
    page = phone.new_page()
    page.goto(f"{address}{edition}{LESSONS[4]}.html")
    explorer = page.locator(".course-explorer")
    explorer.get_by_role("slider").first.press("End")
    # All in one frame, since the page is still scrolling to the slider.
    height = """explorer => {
        const boxes = [...explorer.querySelectorAll("[type=range], [role=status], .course-panel")]
            .filter(part => part.checkVisibility()).map(part => part.getBoundingClientRect());
        return Math.max(...boxes.map(b => b.bottom)) - Math.min(...boxes.map(b => b.top));
    }"""
    expect(explorer.locator(".course-panel svg").first).to_be_visible()
    assert 400 < explorer.evaluate(height) < 700
    page.close()


@pytest.mark.shipped
@pytest.mark.parametrize("edition", EDITIONS)
def test_the_download_runs_on_a_laptop(folder, tmp_path, edition):
    shutil.unpack_archive(folder / edition / "course.zip", tmp_path)
    course = next(tmp_path.rglob("run.py")).parent
    code = "import helpers; print(helpers.__file__, len(helpers.load_iris()))"
    run = subprocess.run([sys.executable, "-c", code], cwd=course, capture_output=True, text=True)
    assert run.stdout.startswith(str(course)) and run.stdout.endswith(" 150\n")
    assert (course / "notebooks" / edition / f"{LESSONS[4]}.ipynb").exists()
    assert not list(course.rglob("solutions"))


def cells_of(name):
    path = NOTEBOOKS / f"{name}.ipynb"
    return nbformat.read(path, 4).cells if path.exists() else []


@pytest.mark.parametrize(
    ("search", "found", "not_found"),
    [
        ("search.html?q=Hessian", "4. The learning rate", "8. Your own data"),
        ("zh/search.html?q=黑塞矩阵", "第 4 课", "第 8 课"),
        ("zh/search.html?q=学习率扫描", "第 4 课", "第 1 课"),
        ("zh/search.html?q=岭", "第 6 课", "第 1 课"),
        ("zh/search.html?q=Bonferroni校正", "第 9 课", "第 4 课"),
    ],
)
@pytest.mark.shipped
def test_search_finds_a_lesson(phone, address, search, found, not_found):
    page = phone.new_page()
    page.goto(address + search)
    titles = page.locator("#search-results li > a")
    expect(titles.filter(has_text=found).first).to_be_visible()
    expect(page.locator(".search-summary")).to_contain_text(re.compile(r"\d|one page"))
    assert titles.filter(has_text=not_found).count() == 0


@pytest.mark.shipped
@pytest.mark.parametrize(
    ("search", "first"),
    [("search.html?q=learning+rate", "4. The learning"), ("zh/search.html?q=学习率", "第 4 课")],
)
def test_search_puts_the_lesson_about_it_first_with_a_sentence(phone, address, search, first):
    page = phone.new_page()
    page.goto(address + search)
    result = page.locator("#search-results li").first
    expect(result.locator("> a")).to_contain_text(first)
    expect(result.locator(".context")).to_have_text(re.compile(r"^[^#$\\{]{10,300}[.?。？]\s*$"))


@pytest.mark.shipped
def test_it_holds_no_solution(folder):
    solutions = [
        cell.source
        for path in NOTEBOOKS.glob("solutions/*.ipynb")
        for cell in cells_of(f"solutions/{path.stem}")
    ]
    lessons = "".join(cell.source for name in LESSONS for cell in cells_of(name))
    lines = {
        line.strip() for s in solutions for m in ANSWER.finditer(s) for line in m[0].splitlines()
    }
    secrets = [line for line in lines if len(line) > 45 and line not in lessons]
    texts = [path.read_text("utf-8") for path in folder.rglob("*.ipynb")]
    with zipfile.ZipFile(next(folder.rglob("course-*.whl"))) as wheel:
        assert not any("solutions" in name for name in wheel.namelist())
    assert len(secrets) > 20 and not any(json.dumps(s)[1:-1] in t for s in secrets for t in texts)
    licences = (folder / "licences.txt").read_text("utf-8")
    assert all(name in licences for name in ("Mozilla Public", "numpy", "furo", "Open Font"))


def open_in_lite(context, address, notebook):
    page = context.new_page()
    page.goto(address + address_of(f"notebooks/{notebook}", "en"))
    wait_until_idle(page)
    return page


def outputs(page):
    cells = page.evaluate(f"{PANEL}.model.toJSON().cells")
    return [output for cell in cells for output in cell.get("outputs", [])]


def said(page):
    return [
        "".join(o.get("text") or o.get("traceback") or o["data"]["text/plain"])
        for o in outputs(page)
    ]


def type_over(page, start, source):
    sources = page.evaluate(f"{PANEL}.model.toJSON().cells.map(cell => cell.source)")
    cell = show_cell(page, next(i for i, old in enumerate(sources) if old.startswith(start)))
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(source)
    return cell


def test_every_sheet_says_what_it_says_on_a_laptop(browser, folder, address, tmp_path):
    """The Website workflow relies on this for an edited course too, so it takes the site's list."""
    published = sorted(folder.glob("lite/files/notebooks/exercises/[0-9]*.ipynb"))
    names = [path.name for path in published if (NOTEBOOKS / "solutions" / path.name).exists()]
    assert len(names) == 11 or not os.environ.get("COURSE_AS_SHIPPED")
    if not names:
        pytest.skip("the site has no sheet")
    with visitor(browser, tmp_path, online=bool(os.environ.get("COURSE_ONLINE"))) as context:
        page = open_in_lite(context, address, f"exercises/{names[0]}")
        for name in names:
            solution = nbformat.read(NOTEBOOKS / "solutions" / name, 4)
            expected = [
                o.get("text") or o.data["text/plain"]
                for c in solution.cells
                for o in c.get("outputs", [])
            ]
            cells = [
                {"cell_type": "code", "source": c.source}
                for c in solution.cells
                if c.cell_type == "code"
            ]
            cells[0]["source"] = "%reset -f\n" + cells[0]["source"]  # progress() sees one sheet
            page.evaluate(
                f"""cells => {{ const model = {PANEL}.model.sharedModel;
                    model.deleteCellRange(0, model.cells.length); model.insertCells(0, cells) }}""",
                cells,
            )
            run_command(page, "notebook:run-all-cells")
            assert "".join(said(page)).splitlines() == "".join(expected).splitlines()
        assert context.outside == [] or os.environ.get("COURSE_ONLINE")


@pytest.mark.shipped
def test_a_fault_is_marked_and_an_error_explained_as_on_a_laptop(browser, address, tmp_path):
    with visitor(browser, tmp_path) as context:
        page = open_in_lite(context, address, "exercises/02_exercises.ipynb")
        wrong = "def fit_through_origin(x, y):\n    return x @ y / sum(x) ** 2\n"
        imports = "from helpers import check, choose\n"
        cell = type_over(page, "progress()", f"{imports}{wrong}check(fit_through_origin)")
        page.keyboard.press("Control+Enter")
        expect(cell.locator("mark")).to_have_text("sum(x) ** 2")
        cell = type_over(page, imports, "choose(b)")
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text("Put your letter in quotes")
        assert context.outside == []


@pytest.mark.shipped
def test_a_sheet_is_solved_kept_downloaded_and_graded(browser, folder, tmp_path):
    sheet = "exercises/03_exercises.ipynb"
    site = shutil.copytree(folder, tmp_path / "www/course")
    right = "def add_ones(X):\n    return np.c_[np.ones(len(X)), X]\ncheck(add_ones)"
    wrong = "def gradient(A, y, theta):\n    return A.T @ (A @ theta - y)\ncheck(gradient)"
    with hosted(site) as address:
        with visitor(browser, tmp_path / "profile") as context:
            page = context.new_page()
            page.goto(f"{address}03_gradient_descent_wine.html")
            page.get_by_role("link", name="Do the sheet").click()
            wait_until_idle(page)
            expect(page.get_by_text("only in this browser").last).to_be_visible()
            type_over(page, "def add_ones", right)
            type_over(page, "def gradient", wrong)
            type_over(
                page,
                "which_way_to_step",
                'which_way_to_step = choose("a")\ncheck(which_way_to_step)',
            )
            cell = type_over(page, "def descend", "while True: pass")
            page.keyboard.press("Control+Enter")
            expect(cell.locator(".jp-InputPrompt")).to_contain_text("*")
            page.get_by_title("Stop Python").first.click()
            page.get_by_role("dialog").get_by_role("button", name="Confirm").click()
            type_over(page, "while True", "# Later.")
            page.wait_for_function(f"() => !{PANEL}.model.dirty")
            page.reload()
            wait_until_idle(page)
            assert right in str(page.evaluate(f"{PANEL}.model.toJSON().cells")).replace("\\n", "\n")

        # The browser has been closed, and a new release has changed this very sheet.
        released = site / "lite/files/notebooks" / sheet
        released.write_text(released.read_text("utf-8").replace("Task 1.", "Task one."), "utf-8")
        with visitor(browser, tmp_path / "profile") as context:
            page = open_in_lite(context, address, sheet)
            run_command(page, "notebook:run-all-cells")
            shown = "\n".join(said(page))
            ticks = sum("✓" in str(output.get("data")) for output in outputs(page)[:-1])
            assert "gradient: not yet. Its results match" in shown and ticks == 2
            assert "2 of 8 done." in shown
            page.wait_for_function(f"() => !{PANEL}.model.dirty")
            with page.expect_download() as saving:
                page.get_by_text("File", exact=True).click()
                page.locator(".lm-Menu").get_by_text("Download", exact=True).click()
            saving.value.save_as(tmp_path / "in/sheet.ipynb")
            assert context.outside == []
    graded = Graded(tmp_path / "in", course=None, cwd=tmp_path)
    assert graded.score("sheet.ipynb") == ("2", "8")
    cause = "Its results match a known mistake: a missing 1/m."
    assert cause in shown and cause in graded.feedback("sheet.ipynb")


@pytest.mark.shipped
def test_a_sheet_has_the_width_of_a_phone_and_leads_back_to_its_lesson(phone, address):
    page, lesson = phone.new_page(), f"{address}{LESSONS[1]}.html"
    page.goto(lesson)
    page.get_by_role("link", name="Do the sheet").click()
    wait_until_idle(page)
    page.wait_for_function(f"() => {PANEL}.node.clientWidth > 300", timeout=10_000)
    expect(page.get_by_role("heading", name="Sheet 1")).to_be_in_viewport()
    expect(page.locator("#back-to-the-lesson")).to_have_js_property("href", lesson)
    page.go_back()
    expect(page).to_have_url(lesson)
    page.close()


@pytest.mark.shipped
def test_a_chinese_sheet_has_chinese_menus_and_feedback(browser, address, tmp_path):
    with visitor(browser, tmp_path) as context:
        page = context.new_page()
        page.goto(f"{address}zh/03_gradient_descent_wine.html")
        page.locator(".course-links a").first.click()
        wait_until_idle(page)
        type_over(page, "def gradient", "def gradient(A, y, theta):\n    return 0\ncheck(gradient)")
        run_command(page, "notebook:run-all-cells")
        assert "gradient：还不对" in "".join(said(page))
        page.wait_for_function(f"() => !{PANEL}.model.dirty")
        page.reload()
        wait_until_idle(page)
        assert "gradient：还不对" in "".join(said(page)) and context.outside == []
        page.get_by_role("menuitem", name="文件").click()
        expect(page.locator(".lm-Menu").get_by_text("下载", exact=True)).to_be_visible()
        expect(page.locator(".lm-Menu")).not_to_contain_text("Download")
        english = open_in_lite(context, address, "exercises/03_exercises.ipynb")
        expect(english.get_by_role("menuitem", name="File")).to_be_visible()


@pytest.mark.shipped
def test_a_lesson_asks_for_pyodides_libraries_and_says_so_if_it_cannot_get_them(
    browser, address, tmp_path
):
    with visitor(browser, tmp_path) as context:
        page = open_in_lite(context, address, f"{LESSONS[0]}.ipynb")
        cell = type_over(page, "from helpers import line", "from helpers import line_fitter")
        run_command(page, "notebook:run-cell")
        expect(cell).to_contain_text("could not be fetched")
        asked = {url.rpartition("/")[2].partition("-")[0] for url in context.outside}
        assert {"pandas", "matplotlib", "scipy", "scikit_learn"} <= asked
        assert all(url.startswith("https://cdn.jsdelivr.net/pyodide/") for url in context.outside)

        # What the explorers need besides those is served by the site itself.
        widget = (
            "import anywidget, ipywidgets\nclass W(anywidget.AnyWidget):\n"
            "    _esm = 'export default {render({el}) { el.append(6 * 7 + \"!\") }}'\n"
            "display(W(), ipywidgets.IntSlider())"
        )
        cell = type_over(page, "from helpers import line", widget)
        run_command(page, "notebook:run-cell")
        expect(cell.locator(".jp-OutputArea")).to_contain_text("42!")
        expect(cell.locator(".noUi-handle")).to_be_visible()


@pytest.mark.shipped
def test_a_workbook_is_read_in_the_browser(browser, address, tmp_path):
    book = openpyxl.Workbook()
    for row in [["dose", "面积"], [10, 52.5], [None, "#DIV/0!"]]:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(tmp_path / "a.xlsx")
    # pandas would come from Pyodide's own host, so a stand-in lets our code be imported.
    source = f"""import importlib, pathlib, sys, unittest.mock, python_calamine
sys.modules["pandas"] = unittest.mock.Mock(DataFrame=object, Series=object)
(path := pathlib.Path("/tmp/a.xlsx")).write_bytes({(tmp_path / "a.xlsx").read_bytes()!r})
module = importlib.import_module(".tables.workbooks", "helpers")
[row.cells for row in module.Worksheet(path, None).rows]"""
    with visitor(browser, tmp_path / "profile") as context:
        page = open_in_lite(context, address, "exercises/01_exercises.ipynb")
        cell = type_over(page, "def ", source)
        run_command(page, "notebook:run-cell")
        assert said(page) == ["[['dose', '面积'], [10, 52.5], [10, '#DIV/0!']]"], cell.inner_text()
        assert context.outside == []


@pytest.mark.skipif(not os.environ.get("COURSE_ONLINE"), reason="it needs Pyodide's own host")
@pytest.mark.parametrize("name", [*LESSONS, *(["lab_report"] if not COURSE.leaves_out(4) else [])])
def test_a_lesson_runs_in_the_browser(browser, address, tmp_path, name):
    with visitor(browser, tmp_path, online=True) as context:
        page = open_in_lite(context, address, f"{name}.ipynb")
        run_command(page, "notebook:run-all-cells")
        assert [output["evalue"] for output in outputs(page) if "evalue" in output] == []
        for index, cell in enumerate(cells_of(name)):
            if "nbval-ignore-output" in cell.metadata.get("tags", []):
                expect(show_cell(page, index + 1).locator(".noUi-handle").first).to_be_visible()


@pytest.mark.shipped
@pytest.mark.parametrize("edition", EDITIONS)
def test_every_drill_works_on_a_phone_without_python(phone, folder, address, edition):
    page = phone.new_page()
    page.set_viewport_size({"width": 390, "height": 664})
    page.goto(f"{address}{edition}04_learning_rate_sweep.html")
    page.locator(".course-links a[href^=practice]").click()
    expect(page.locator(".lessons :checked")).to_have_count(1)
    for box in page.locator(".lessons input").all():
        box.check()
    page.wait_for_load_state("networkidle")
    page.add_script_tag(path=AXE)
    seen = set()
    drills = sum(len(json.loads(p.read_bytes())) for p in folder.glob(f"{edition}practice/*.json"))
    for _question in range(1 + drills):  # the first was dealt before the other lessons were ticked
        seen.add(re.findall(r"\d+", page.locator(".course-practice .heading").inner_text())[1])
        given = page.locator("[name=given]").first
        given.check() if given.get_attribute("type") else given.fill("12345")
        given.press("Control+Enter")
        expect(page.get_by_role("status")).to_be_in_viewport(ratio=0.99)
        page.locator(".course-practice .show").dispatch_event("click")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        found = page.evaluate("axe.run('.course-practice')")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
        page.locator(".course-practice .next").click()
    assert len(seen) == 11
    page.close()


@pytest.mark.shipped
def test_the_lessons_to_practise_survive_a_reload_and_a_change_of_language(phone, address):
    with phone.new_page() as page:
        page.goto(f"{address}practice.html")
        page.get_by_role("checkbox", name="1", exact=True).uncheck()
        ticked = "all => all.map(box => box.checked)"
        chosen = page.get_by_role("checkbox").evaluate_all(ticked)
        assert chosen[:2] == [False, True]
        for leave in [page.reload, *[page.locator(".other-edition").click] * 2]:
            with page.expect_navigation():
                leave()
            assert page.get_by_role("checkbox").evaluate_all(ticked) == chosen
