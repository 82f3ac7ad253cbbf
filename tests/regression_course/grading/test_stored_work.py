"""Sheets that were answered, and graded, with earlier releases. Never regenerate tests/stored."""

import copy
import json
import shutil

import nbformat
import pytest

from helpers._course.shared.file_record import RECORD
from helpers._course.shared.hashes import hashes_at
from helpers._course.shared.locations import INSTALLED
from regression_course.grading.record.storage import read_record
from regression_course.grading.record.typed_marks import merged, opinions_in, read_entries
from tests.support.classroom import Graded, hand_in, read_grades
from tests.support.command import STORED, course_command, edit, execute, refusal_in
from tests.support.made_up_class import moodle_name, number_of, report, rows_of


@pytest.mark.shipped
def test_sheets_of_format_1_keep_their_marks(tmp_path):
    before, now = (
        read_grades(STORED / "format_1_grades.csv"),
        Graded(STORED / "format_1", course=INSTALLED, cwd=tmp_path),
    )
    assert list(now.rows) == list(before)
    for name, old in before.items():
        new = now.rows[name]
        assert list(new)[: len(old)] == list(old), "the columns keep their places"
        # Format 1 put a zero under the tasks of other sheets.
        assert {column: new[column] or "0" for column in old} == {
            c: v or "0" for c, v in old.items()
        }


@pytest.mark.shipped
def test_sheets_of_format_1_show_the_same_ticks_from_any_folder(tmp_path):
    def signs(cells):
        outputs = [output for cell in cells for output in cell.get("outputs", [])]
        pages = [output.get("data", {}).get("text/html", "") for output in outputs]
        return [sign for page in pages for sign in "✓✗○" if sign in page]

    cells = [
        cell for path in sorted(STORED.glob("format_1/*")) for cell in nbformat.read(path, 4).cells
    ]
    rerun = nbformat.v4.new_notebook()
    rerun.cells = copy.deepcopy(cells)
    execute(rerun, tmp_path)
    assert signs(rerun.cells) == signs(cells) and len(signs(cells)) == 38


def test_a_lab_report_and_its_typed_marks_of_release_1_1_give_the_same_row(tmp_path):
    shutil.copy(STORED / "release_1_1/grades-marks.json", tmp_path)
    folder = hand_in(tmp_path / "in", {"a.ipynb": report(number_of(0))})
    rows = {name: row | {"flags": ""} for name, row in Graded(folder, cwd=tmp_path).rows.items()}
    assert rows == read_grades(STORED / "release_1_1/grades.csv")

    # The record now holds them, and a later copy inherits nothing.
    (tmp_path / "grades-marks.json").unlink()
    graded = Graded(hand_in(folder, {"0 copy.ipynb": report(number_of(0))}), cwd=tmp_path)
    assert [row["total"] for row in graded.rows.values()] == ["14 (incomplete)", "24"]
    assert graded.feedback("a.ipynb").count("Made up.") == 4


@pytest.mark.shipped
def test_a_course_folder_of_release_1_1_still_marks_the_whole_lab_report(course, tmp_path):
    """As `start --solutions` wrote it: with no settings, and no numbers in its file of tasks."""
    (course / "course.toml").unlink()
    tasks = "notebooks/solutions/lab_report_tasks.py"
    shutil.copy(STORED / "release_1_1/lab_report_tasks.py.txt", course / tasks)
    shutil.copy(STORED / "release_1_1/lab_report.tasks.json", course / "notebooks/exercises/checks")
    files = {tasks: " ".join(hashes_at(course / tasks)[:2])}
    (course / RECORD).write_text(json.dumps({"format": 1, "files": files}))
    folder = hand_in(tmp_path / "in", {"a.ipynb": report(number_of(0))})
    assert Graded(folder, course=course, cwd=tmp_path).score("a.ipynb") == ("14 (incomplete)", "30")

    edit(course / tasks, "points=3", "points=4")
    assert "Declare each with @number" in refusal_in(course, "grade", folder)


@pytest.mark.parametrize(
    ("kept", "options"),
    [
        (["record", "marks"], []),
        (["record"], []),
        (["marks"], ["--due=2027-03-15 23:59", "--late-penalty=10%"]),
    ],
)
def test_the_record_typed_marks_and_adjustments_of_release_1_2_still_count(tmp_path, kept, options):
    """The record holds the late rule and the typed marks, and the marker's file the marks alone."""
    release = STORED / "release_1_2"
    for kind in [*kept, "adjustments"]:
        (stored,) = release.glob(f"grades-{kind}*")
        shutil.copy(stored, tmp_path)
    files = {moodle_name(i, "lab.ipynb"): report(number_of(i)) for i in (0, 1)}
    options = [*options, f"--gradebook={release / 'export.csv'}"]
    graded = Graded(hand_in(tmp_path / "in", files), *options, cwd=tmp_path)

    # Out of 20: 22 of 30 points plus an adjustment of 1.5, then 24 of 30 less 10% for a day late.
    marks = [row[3] for row in rows_of(tmp_path / "grades-students.csv")[1:]]
    assert marks == ["16.17", "14", ""]
    assert "Write-up 1: 2 of 3.\nMade up." in graded.feedback(moodle_name(0, "lab.ipynb"))


def test_a_record_of_format_1_opens_whole_and_loses_nobody_to_a_late_download(tmp_path):
    release = STORED / "release_1_2"
    shutil.copy(release / "grades-record.json", tmp_path)
    account = course_command("explain", number_of(0), cwd=tmp_path, check=True).stdout
    assert "2027-01-02 19:48  16.17 of 20" in account and "Marker gave 2" in account

    book = f"--gradebook={release / 'export.csv'}"
    late, first = (
        hand_in(
            tmp_path / str(indices),
            {moodle_name(i, "lab.ipynb"): report(number_of(i)) for i in indices},
        )
        for indices in ([2], [0, 1])
    )
    refusal = course_command("grade", late, book, cwd=tmp_path).stderr
    assert "Grade the earlier download once more" in refusal
    Graded(first, cwd=tmp_path)
    Graded(late, book, cwd=tmp_path)
    assert [row[3] for row in rows_of(tmp_path / "grades-students.csv")[1:]] == ["14.67", "14", ""]
    account = course_command("explain", number_of(0), cwd=tmp_path, check=True).stdout
    assert "14.67 of 20\n    An adjustment was removed: change +1.5, Appeal." in account


@pytest.mark.parametrize("in_a_record", [False, True])
def test_what_was_deleted_on_the_first_marking_page_stays_deleted(tmp_path, in_a_record):
    """That page saved an answer's points and comment together, and the later save counted."""
    earlier = STORED / "release_1_1/grades-marks.json"
    later = json.loads(earlier.read_bytes())
    first, second, *_ = later["marks"].values()
    first.update(comment="", time=2)
    second.update(points=None, time=2)
    (tmp_path / "later.json").write_text(json.dumps(later))
    entries = read_entries([earlier, tmp_path / "later.json"])[1]
    if in_a_record:  # of format 1, which left out the blanks
        record = json.loads((STORED / "release_1_2/grades-record.json").read_bytes())
        record["released"] = [vars(entry) for entry in entries if entry.value]
        (tmp_path / "record.json").write_text(json.dumps(record))
        entries = read_record(tmp_path / "record.json").released
    assert [opinions_in(merged(entries))[key][""] for key in list(later["marks"])[:2]] == [
        {"points": 1, "comment": ""},
        {"points": None, "comment": "Made up."},
    ]
