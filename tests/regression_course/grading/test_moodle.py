"""Moodle's due dates and time zones, on made-up worksheets and on those of a real Moodle."""

import os
import shutil
from datetime import UTC, datetime

import pytest

from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from tests.regression_course.grading.test_rounds import DUE, Desk, sheet_3
from tests.support import made_up_class as made_up
from tests.support.made_up_class import moodle_name, moodle_time, number_of, rows_of

RIGHT = {7: 100, 6: 100, 10: 100, 2: 90, 4: 80, 13: 87.5, 8: 87.5, 11: 75, 3: 62.5, 12: 50, 1: 0}
FILES = {
    moodle_name(i, "a.ipynb"): sheet_3("add_ones standardize gradient descend") for i in range(4)
}


def worksheet(handed_in=(10, 16, 16, 16), due=(15, 15, 17, None)):
    """Each list has a day in March for each student. The third has an override, and the fourth's
    takes the due date away."""
    header, *rows = made_up.moodle_export(4)
    for row, day, due_day in zip(rows, handed_in, due, strict=True):
        row[3], row[6] = "Submitted for grading", moodle_time(day) if day else "-"
        row.append(moodle_time(due_day) if due_day else "")
    return [[*header, "Due date"], *rows]


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)


def test_each_row_has_its_own_due_date(desk):
    with pytest.raises(ValueError, match='Give --due "2027-03-15 12:00"'):
        desk.grade(FILES, worksheet(), due=DUE, late_penalty=10)
    noon = DUE.replace(hour=12, minute=0)
    assert desk.grade(FILES, worksheet(), due=noon, late_penalty=10) == ["16", "14", "16", "16"]
    assert desk.grade(None, worksheet(due=(14, 14, 15, 14))) == ["16", "12", "14", "12"]
    assert "The late penalty went from 2 to 4." in desk.explain(number_of(1))


def test_a_later_deadline_for_all_shortens_nobodys(desk):
    desk.adjust("all,,,,2027-03-16 12:00,The server was down")
    marks = desk.grade(FILES, worksheet(handed_in=(16, 17, 17, 20)), late_penalty=10)
    assert marks == ["16", "14", "16", "16"]
    assert ["was moved" in desk.letter(file) for file in FILES] == [True, True, False, False]
    desk.adjust("all,,,,2027-03-14 12:00,")
    with pytest.raises(ValueError, match="before the deadline"):
        desk.grade()


def test_an_old_worksheet_lets_nobody_off(desk):
    assert desk.grade(FILES, worksheet(handed_in=(None, 16, 16, 16)), late_penalty=10)[0] == ""
    assert "has no time for them" in desk.said
    desk.adjust(f"{number_of(0)},,,,2027-03-20,By email")
    assert desk.grade()[0] == "16"
    for day in (12, None):
        with pytest.raises(ValueError, match="older than the last one"):
            desk.grade(None, worksheet(handed_in=(10, day, 16, 16)))


def test_a_typed_deadline_is_not_read_in_another_zone(desk):
    desk.adjust(f"{number_of(1)},,,,2027-03-16 12:00,Ill")
    desk.grade(FILES, worksheet(), late_penalty=10)
    elsewhere = [[cell.replace("12:00 PM", "8:00 PM") for cell in row] for row in worksheet()]
    with pytest.raises(ValueError, match="another time zone.*Make it 2027-03-16 20:00"):
        desk.grade(None, elsewhere)
    desk.adjust(f"{number_of(1)},,,,2027-03-16 20:00,Ill")
    assert desk.grade(None, elsewhere) == ["16"] * 4


@pytest.mark.shipped
def test_every_worksheet_of_a_real_moodle_gives_the_right_marks(
    tmp_path, monkeypatch, reference_data
):
    desk, folder = Desk(tmp_path, monkeypatch, really=True), reference_data / "moodle"
    desk.course, export = read_course(INSTALLED), tmp_path / "export.csv"
    downloaded = datetime(2027, 1, 3, 9, 30, tzinfo=UTC)
    worksheets = [folder / "worksheet-en.csv", *sorted(folder.glob("graded-*.csv"))]
    assert len(worksheets) == 7
    for path, language in [*((path, "en") for path in worksheets), (worksheets[0], "zh")]:
        shutil.copyfile(path, export)
        os.utime(export, (downloaded.timestamp(),) * 2)
        desk.grade(folder / f"download-{language}.zip", gradebook=export, late_penalty=10)
        totals = desk.record.totals
        assert {int(t.student.id): float(t.mark) for t in totals if t.mark} == RIGHT, path.name
        assert len(desk.record.submissions) == 12
        # Moodle skips a row unless it can read this time, whatever its language and zone.
        times = {row[-1] for row in rows_of(desk.places.upload)[1:]}
        assert times == {"2027-01-03T09:30:00+00:00" if "graded" in path.name else "-"}

    shanghai = datetime(2026, 12, 28, 23, 59, 59)
    with pytest.raises(ValueError, match="the worksheet's due date is 2026-12-28 15:59"):
        desk.grade(gradebook=folder / "graded-en-london.csv", due=shanghai)
    with pytest.raises(ValueError, match="another assignment"):
        desk.grade(folder / "download-flat.zip", gradebook=folder / "worksheet-flat.csv")
