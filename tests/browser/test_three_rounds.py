"""A made-up class of 180, with its accidents: graded, marked by two, and graded again."""

import json
import re
import zipfile
from decimal import ROUND_HALF_UP, Decimal

import pytest
from playwright.sync_api import expect

from tests.regression_course.tasks.test_own_sheet import write_lab
from tests.support import made_up_class as made_up
from tests.support.classroom import Graded
from tests.support.command import course_command, edit
from tests.support.made_up_class import as_csv, number_of, rows_of, zipped

DAYS_LATE = {170: 1, 171: 3, 172: 2, 173: 1}  # 172 has an extension, and 173 copies 3's file
TWO_ATTEMPTS, DUPLICATED, NO_MARK, TYPED_BY_HAND, DISPUTED, COMMENTED, ABSENT = (
    14,
    11,
    12,
    13,
    20,
    21,
    174,
)
ADJUSTMENTS = f"""student;mark;change;due;reason
{int(number_of(ABSENT))};7,5;;;Oral exam
{number_of(30)};;-1,25;;=Wrong file first
{number_of(31)};;+0,5;;Found our error
;;;;
{number_of(172)};;;16.03.2027 23:59;Ill
"""


def work_of(model, i, function_is_right):
    text = model.replace(r"NUMBER = \"model", rf"NUMBER = \"{number_of(i)}").replace(
        " SOLUTION", ""
    )
    text = re.sub(r"It rests[^\"]*", f"Words of {i}.", text)
    text = text if function_is_right else text.replace("np.abs(y - y_pred)", "y - y_pred")
    return text if i % 5 else text.replace(r"choose(\"b\")", r"choose(\"a\")")


def expected(system, students, typed, final):
    """Worked out by hand, from what each student did and each marker typed."""
    out_of, marks = 10 if system == "roster" else 20, {}
    for i in students:
        points = Decimal(3 * (i % 7 > 0 or (final and i == TWO_ATTEMPTS)) + (i % 5 > 0) + 2)
        # Student 3's numbers are not 173's, but the choice that came with them is right.
        mark = ((4 if i == 173 else points) + Decimal(typed[i])) * out_of / 10
        if system in ("moodle", "blackboard"):
            mark = max(0, mark - (DAYS_LATE.get(i, 0) - (i == 172)) * Decimal("0.125") * out_of)
        mark += Decimal({30: "-1.25", 31: "0.5"}.get(i, 0) if final else 0)
        marks[i] = Decimal(mark).quantize(Decimal("0.01"), ROUND_HALF_UP)
    if system in ("canvas", "moodle"):
        del marks[NO_MARK]  # excused in one, and a draft in the other
    return {
        number_of(i): mark
        for i, mark in (marks | ({ABSENT: Decimal("7.5")} if final else {})).items()
    }


def uploaded(folder, system):
    header, *rows = rows_of(folder / "grades-import.csv")
    at = next(at for at, name in enumerate(header) if name.lower().startswith(("lab", "grade")))
    pairs = [
        (cell, row[at]) for row in rows for cell in dict.fromkeys(row) if cell.startswith("00271")
    ]
    assert system == "roster" or all(mark for _number, mark in pairs)
    return {number: Decimal(mark) for number, mark in pairs if mark}


def export_for(system):
    rows = getattr(made_up, f"{system}_export")(180)
    students = rows[-180:]
    if system == "canvas":
        students[NO_MARK][6], students[TYPED_BY_HAND][6] = "EX", "1.00"
    if system == "blackboard":
        students[TYPED_BY_HAND][-1] = "1.00"
    if system == "moodle":
        students[NO_MARK][3], students[TYPED_BY_HAND][4] = "Draft (not submitted)", "1.00"
        for i, row in enumerate(students):
            row[6] = made_up.moodle_time(15 + DAYS_LATE.get(i, 0))
    return as_csv(rows)


class Marker:
    def __init__(self, browser, folder, name, part):
        self.page, self.folder = browser.new_context().new_page(), folder
        self.page.goto((folder / "grades-marking.html").as_uri())
        self.page.get_by_label("Your name").fill(name)
        self.share(part, 2)

    def share(self, part, parts):
        for id, value in [("part", part), ("parts", parts)]:
            self.page.locator(f"#{id}").fill(str(value))
            self.page.locator(f"#{id}").blur()

    def students(self):
        names = self.page.locator("article h2").all_inner_texts()
        return [int(re.search(r"\(00271(\d+)\)", name)[1]) for name in names]

    def card(self, i):
        return self.page.locator("article").nth(self.students().index(i))

    def save(self):
        with self.page.expect_download() as saving:
            self.page.get_by_role("button", name="Save marks").click()
        saving.value.save_as(self.folder / saving.value.suggested_filename)


# Every accident is among the first 32 students or the last 10, so one full class is enough.
@pytest.mark.parametrize(
    ("system", "punctual"), [("canvas", 36), ("moodle", 170), ("blackboard", 36), ("roster", 36)]
)
def test_every_upload_equals_a_calculation_by_hand(browser, tmp_path, system, punctual):
    course_command("refresh", write_lab(tmp_path / "lab"), check=True)
    solution, name = tmp_path / "lab/solutions/lab.ipynb", getattr(made_up, f"{system}_name")
    model, on_time = solution.read_text("utf-8"), range(punctual)
    (tmp_path / "export.csv").write_text(export_for(system), "utf-8")
    files = {name(i, "lab.ipynb"): work_of(model, i, i % 7) for i in on_time}

    def grade(*options):
        dated = {
            zipfile.ZipInfo(n, (2027, 3, 10 + (n.endswith(" 2.ipynb")), 0, 0, 0)): c
            for n, c in files.items()
        }
        (tmp_path / "in.zip").write_bytes(zipped(dated))
        options += ("--gradebook=export.csv", "--assignment=Lab", "--tasks=lab")
        return Graded("in.zip", *options, cwd=tmp_path)

    has_times = system in ("moodle", "blackboard")
    grade(*["--due=2027-03-15 23:59", "--late-penalty=12.5%"] * has_times)
    assert uploaded(tmp_path, system) == {}

    one, two = (Marker(browser, tmp_path, f"Marker {part}", part) for part in (1, 2))
    assert (
        sorted(one.students() + two.students()) == list(on_time)
        and len(one.students()) == punctual / 2
    )
    typed = {i: str(i % 8 / 2) for i in on_time}
    for marker in (one, two):
        marker.page.get_by_role("button", name="First unmarked").click()
        marker.page.keyboard.type("".join(f"{typed[i]}\n" for i in marker.students()))
    third = Marker(browser, tmp_path, "Marker 3", 1)
    third.share(1, 1)
    third.card(DISPUTED).get_by_label("Mark, out of").fill("4")
    for i in (COMMENTED, 3):
        third.card(i).get_by_label("Comment for").fill(f"Only for {i}.")
    for marker in (one, two, third):
        marker.save()
    graded = grade()
    assert uploaded(tmp_path, system) == expected(system, set(on_time) - {DISPUTED}, typed, False)
    assert re.search(r"markers differ on write-up 1: Marker \d 2, Marker 3 4", graded.summary)
    assert system == "roster" or f"({number_of(TYPED_BY_HAND)}): 1.00 becomes 17" in graded.summary

    edit(solution, "Is the worst miss a good measure of a model?", "Judge it as a measure.")
    for saved in tmp_path.glob("grades-marks*.json"):
        saved.unlink()
    files |= {
        name(i, "lab.ipynb", late=days): work_of(model, i, i % 7) for i, days in DAYS_LATE.items()
    }
    files[name(173, "lab.ipynb", late=1)] = files[name(3, "lab.ipynb")]
    files[name(DUPLICATED, "lab 2.ipynb", upload=18000)] = files[name(DUPLICATED, "lab.ipynb")]
    files[name(TWO_ATTEMPTS, "lab 2.ipynb", upload=18000)] = work_of(model, TWO_ATTEMPTS, True)
    (tmp_path / "grades-adjustments.csv").write_text(ADJUSTMENTS, "utf-8-sig")
    grade()
    unmarked = [TWO_ATTEMPTS, *DAYS_LATE]
    students = set(on_time) - {DISPUTED, TWO_ATTEMPTS}
    assert uploaded(tmp_path, system) == expected(system, students, typed, True)

    third.page.reload()
    expect(third.card(DISPUTED)).to_contain_text("The markers differ")
    third.card(DISPUTED).get_by_label("My mark stands").check()
    for i in unmarked:
        third.card(i).get_by_label("Mark, out of").fill("0.25")
    third.save()
    graded = grade()
    typed |= dict.fromkeys(unmarked, "0.25") | {DISPUTED: "4"}
    assert uploaded(tmp_path, system) == expected(system, [*on_time, *DAYS_LATE], typed, True)
    told = [file for file in graded.rows if "Only for 3." in graded.feedback(file)]
    assert told == [name(3, "lab.ipynb")]
    assert "-1.25.\nReason: =Wrong file first" in graded.feedback(name(30, "lab.ipynb"))
    assert not has_times or "3 days begun take off 7.5" in graded.feedback(
        name(171, "lab.ipynb", late=3)
    )
    assert (tmp_path / "grades-adjustments.csv").read_text("utf-8-sig") == ADJUSTMENTS
    assert json.loads((tmp_path / "grades-record.json").read_bytes())["format"] == 2

    account = course_command("explain", number_of(DISPUTED), cwd=tmp_path, check=True).stdout
    for words in (
        "MAE taken for RMSE",
        " gave 2\n",
        "Marker 3 gave 4",
        "Marker 3 overruled Marker",
    ):
        assert words in account
