"""The record: which file a typed mark stays with, adjustments, and `explain`."""

import json
import random
from datetime import datetime

import pytest

from regression_course.course import read_course
from regression_course.grading.gradebook.roster import Gradebook, Student, System
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.kept import Kept
from regression_course.grading.options import Options
from regression_course.grading.places import Places
from regression_course.grading.record.adjustments import read_adjustments
from regression_course.grading.record.assemble import assemble
from regression_course.grading.record.downloads import gather
from regression_course.grading.record.inputs import read_inputs
from regression_course.grading.record.model import Adjustment, Entry
from regression_course.grading.record.storage import read_record, write_record
from regression_course.grading.record.typed_marks import mark_from, merged, opinions_in
from regression_course.grading.results import Mark, Result, Status
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download, File
from regression_course.tasks.sheets import load_sheets
from tests.support import made_up_class as made_up
from tests.support.classroom import SOLVED, Graded, cells_of, hand_in
from tests.support.command import SAMPLE, course_command
from tests.support.made_up_class import as_csv, number_of, report, rows_of

SHEETS = {"lab_report": load_sheets(read_course(SAMPLE))["lab_report"]}


class Recogniser:
    """Takes each file for a lab report, and its text for the hash of its contents."""

    version = ""

    def identify(self, name, path):
        return HandedInNotebook(
            name, path, Status.GRADED, list(SHEETS), content_hash=path.read_text()
        )


def recorded(folder, files, export):
    """`files` has a made-up hash for each name. Only running the notebooks is left out."""
    hand_in(folder, {text: text for text in files.values()})
    download = Download({name: File(folder / text, 0) for name, text in files.items()})
    settings = Settings(no_isolation=True, gradebook=export, assignment=export and "Lab")
    places = Places(folder / "grades.csv")
    earlier, kept = (
        read_record(places.record) if places.record.exists() else None,
        Kept(places.kept),
    )
    gathered = gather(download, earlier, Recogniser(), kept, settings, Options())
    inputs = read_inputs(gathered, earlier, places, settings, Options())
    marks = {"slope": Mark(0, 1, "")}
    results = {
        name: [Result(name, Status.GRADED, "lab_report", "en", marks, attempted=True)]
        for name in gathered.notebooks
    }
    record = assemble(inputs, results, SHEETS, {})
    kept.save({each.file_hash: each.path for each in gathered.notebooks.values()})
    write_record(places.record, record)
    return record


def type_marks(folder, points_by_submission):
    entries = [
        vars(Entry(each.key("lab_report", number), "M", "points", points, 1))
        for each, points in points_by_submission
        for number in "1234"
    ]
    (folder / "grades-marks-M.json").write_text(json.dumps({"format": 2, "entries": entries}))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("system", ["canvas", "moodle", "blackboard", "roster"])
def test_no_renaming_reordering_or_duplicating_moves_a_mark(tmp_path, system, seed):
    draw, name = random.Random(seed), getattr(made_up, f"{system}_name")
    (export := tmp_path / "export.csv").write_text(
        as_csv(getattr(made_up, f"{system}_export")(12)), "utf-8"
    )
    work = {i: f"work {i // 2 if i < 4 else i}" for i in range(9)}  # two pairs hand in the same
    first = recorded(
        tmp_path, {name(i, "a.ipynb"): content_hash for i, content_hash in work.items()}, export
    )
    type_marks(tmp_path, [(first.files_of(first.book.students[i])[0], (i + 1) / 4) for i in work])

    def any_name(i):
        other = draw.randrange(12)
        misleading = [f"{other + 1}_a", f"{500 + other}_9_a", "03_exercises (1)", "报告"]
        misleading += [name(other, "a").replace("/", "_")] * (system != "roster")
        return name(i, f"{draw.choice(misleading)}.ipynb", upload=draw.choice([9000, 18000]))

    for _round in range(4):
        present = work | {i: work[draw.randrange(9)] for i in (9, 10)}  # late copies
        present.pop(draw.randrange(9))
        files = [
            (any_name(i), content_hash)
            for i, content_hash in present.items()
            for _ in range(draw.randint(1, 3))
        ]
        record = recorded(tmp_path, dict(draw.sample(files, len(files))), export)
        points = {i: total.points for i, total in enumerate(record.totals) if total.mark}
        assert points == {i: i + 1 for i in work}


def test_with_no_gradebook_marks_follow_a_renamed_file_but_not_a_copy(tmp_path):
    def marked(files):
        return [total.student.id for total in recorded(tmp_path, files, None).totals if total.mark]

    type_marks(tmp_path, [(recorded(tmp_path, {"b": "work"}, None).submissions[0], 1)])
    assert marked({"c": "work"}) == ["c"]
    assert marked({"a": "work", "c": "work"}) == ["c"]
    assert marked({"c": "changed"}) == []
    assert marked({"c": "work", "d": "other"}) == []  # the very file that "changed" replaced


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ([("A", "points", 1), ("B", "comment", "Hm")], 1),
        ([("A", "points", 1), ("A", "points", 2)], 2),
        ([("A", "points", 1), ("B", "points", 1)], 1),
        ([("A", "points", 1), ("B", "points", 2)], None),
        ([("A", "points", 1), ("B", "points", 2), ("A", "overrules", {"B": 2})], 1),
        ([("A", "points", 1), ("A", "overrules", {"B": 2}), ("B", "points", 3)], None),
        (
            [
                ("A", "points", 1),
                ("B", "points", 2),
                ("A", "overrules", {"B": 2}),
                ("B", "overrules", {"A": 1}),
            ],
            None,
        ),
        ([("A", "points", 3.5)], None),
    ],
)
def test_no_marker_wins_silently(typed, points):
    entries = merged(Entry("key", *each, time) for time, each in enumerate(typed))
    mark = mark_from(opinions_in(entries)["key"], SHEETS["lab_report"].write_ups[0], "en")
    assert (mark.points, bool(mark.flags)) == (points, points is None)


BOOK = Gradebook(
    System.ROSTER, [Student("007", "007", "Student Twin"), Student("8", "8", "Student Twin")]
)
HEADER = "student,mark,change,due,reason\n"


def adjustments(tmp_path, text):
    (tmp_path / "a.csv").write_text(text, "utf-8-sig")
    return read_adjustments(tmp_path / "a.csv", BOOK)


@pytest.mark.parametrize(
    "text",
    [
        HEADER + '007,,-1.5,2027-03-18 23:59,"Ill, 病假"',
        "Title\r\n\r\nReason;Student;Due;Change\r\nIll, 病假;7;18.03.2027 23:59;-1,5\r\n;;;\r\n",
        HEADER.upper() + '7,,−1.50,3/18/27 11:59 PM,"Ill, 病假"',
        HEADER.replace(",", "\t") + "7\t\t-1.5\t2027/3/18\tIll, 病假",
        "Name," + HEADER + 'A,7,,-1.5,2027年3月18日,"Ill, 病假"',
    ],
)
def test_adjustments_read_as_excel_saves_them(tmp_path, text):
    due = datetime(2027, 3, 18, 23, 59, 59)
    assert adjustments(tmp_path, text) == {"007": [Adjustment(None, -1.5, due, "Ill, 病假")]}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEADER + "9,1", "no student '9'"),
        (HEADER + ",1", "no student ''"),
        (HEADER + "student twin,1", "more than one student"),
        (HEADER + "7,,,4/5/2027", "day or the month first.*2027-03-18T23:59"),
        (HEADER + "7,,,18-Mar", "with its year"),
        (HEADER + "7,,,2027-03-18T23:59+08:00", "has a time zone"),
        (HEADER + "7,,,2027-03-18 23:59Z", "has a time zone"),
        (HEADER + "7,,,2027-03-18 23:59 CST", "has a time zone"),
        (HEADER + "7,,,46464", "with its year"),
        (HEADER + "7,1,5", "both a mark and a change"),
        (HEADER + "7,,10%", "not a number of points"),
        (HEADER + "7,,,,Late", "no mark, change or due"),
        (HEADER + "7,1,,,Ill, twice", "too many cells"),
        (HEADER + "7,1\n007,2", "has a mark too"),
        ("student,marks\n7,1", "'marks' is none of its columns"),
        ("student,Question,mark\n7,gradient,1", "'Question' is none of its columns"),
        ("7,1", "first row must be"),
    ],
)
def test_a_doubtful_adjustment_is_refused(tmp_path, text, words):
    with pytest.raises(ValueError, match=words):
        adjustments(tmp_path, text)


def test_adjustments_and_explain_need_no_gradebook(tmp_path):
    folder = hand_in(tmp_path / "in", {"a.ipynb": SOLVED, "b.ipynb": SOLVED})
    hand_in(tmp_path, {"grades-adjustments.csv": HEADER + "a.ipynb,,9,,Bonus"})
    graded = Graded(folder, cwd=tmp_path)
    assert [row[3] for row in rows_of(tmp_path / "grades-students.csv")[1:]] == ["8", "5"]
    assert "Your mark: 8 of 8.\n" in graded.feedback("a.ipynb")
    account = course_command("explain", "a.ipynb", cwd=tmp_path, check=True).stdout
    for words in (
        "a.ipynb: 8 of 8",
        "+9.\n  Reason: Bonus",
        "above 8",
        "1/1  descend",
        "--seed 7919",
    ):
        assert words in account
    assert "no student 'c'" in course_command("explain", "c", cwd=tmp_path).stderr

    next_week = hand_in(tmp_path / "week 2", {"a.ipynb": cells_of("solutions", 4)})
    refusal = course_command("grade", next_week, "--force", cwd=tmp_path).stderr
    assert "another assignment (03_exercises)" in refusal and "own --out" in refusal


@pytest.mark.parametrize(
    ("content", "words"), [("{", "is damaged"), ('{"format": 3}', "newer release")]
)
def test_a_record_that_cannot_be_read_is_never_replaced(tmp_path, content, words):
    hand_in(tmp_path, {"in/a.ipynb": report(number_of(0)), "grades-record.json": content})
    assert words in course_command("grade", "in", "--force", cwd=tmp_path).stderr
    assert (tmp_path / "grades-record.json").read_text() == content


def test_grading_again_forgets_no_rule_and_overlooks_no_adjustment(tmp_path):
    export = as_csv(made_up.canvas_export(1))
    hand_in(tmp_path, {f"in/{made_up.canvas_name(0, 'a.ipynb')}": SOLVED, "export.csv": export})
    book, out = ["--gradebook=export.csv", "--assignment=Lab"], tmp_path / "marks"

    def refusal(*options):
        words = ["grade", "in", "--out=marks/lab.csv", "--force", *options]
        run = course_command(*words, cwd=tmp_path)
        return run.stderr if run.returncode else ""

    assert refusal(*book, "--attempt=best") == ""
    hand_in(out, {"Grades-Adjustments.csv": f"{HEADER}{number_of(0)},,1,,Appeal"})
    assert "Rename it lab-adjustments.csv" in refusal(*book)
    (out / "Grades-Adjustments.csv").rename(out / "lab-adjustments.csv")
    assert refusal() == ""
    assert rows_of(out / "lab-import.csv")[2][-1] == "13.5"
    assert json.loads((out / "lab-record.json").read_text())["rules"]["best"] is True


def test_a_late_rule_needs_times(tmp_path):
    export = as_csv(made_up.canvas_export(1))
    hand_in(tmp_path, {f"in/{made_up.canvas_name(0, 'a.ipynb')}": SOLVED, "export.csv": export})
    options = ["--gradebook=export.csv", "--assignment=Lab", "--due=2027-03-15 23:59"]
    run = course_command("grade", "in", *options, "--late-penalty=10%", cwd=tmp_path)
    assert "no late rule can be applied" in run.stderr
