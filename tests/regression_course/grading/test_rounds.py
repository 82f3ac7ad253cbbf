"""Grading an assignment again: late downloads, appeals, changed keys, and the next week."""

import json
import os
import random
import re
import shutil
import subprocess
from contextlib import nullcontext
from dataclasses import replace
from datetime import datetime

import pytest

from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.grading import command
from regression_course.grading.explain import explain
from regression_course.grading.places import Places
from regression_course.grading.record.storage import read_record
from regression_course.grading.results import Mark
from regression_course.grading.sandbox.limits import GraderFailure, NotFinished
from regression_course.grading.scoring import observations
from regression_course.grading.scoring.observer import Observed
from regression_course.grading.settings import Settings
from tests.regression_course.tasks.test_own_sheet import TASKS, write_lab
from tests.support import made_up_class as made_up
from tests.support.classroom import BLANK, SOLVED, TITLE, Graded, hand_in, notebook, read_grades
from tests.support.command import CAN_CONFINE, SAMPLE, course_command, edit
from tests.support.made_up_class import as_csv, canvas_name, moodle_name, number_of, rows_of

SYSTEMS = ["canvas", "moodle", "blackboard", "roster"]
DUE = datetime(2027, 3, 15, 23, 59, 59)
HEADER = "student,answer,mark,change,due,reason\n"


def lab(right="largest_error hurt_most", wrong="", words="Words."):
    """A notebook for the sheet in docs/own-sheets.md, which tells the pretender how it does."""
    cells = [
        {"cell_type": "markdown", "source": "# Lab"},
        {"cell_type": "code", "source": f"# right: {right}\n# wrong: {wrong}"},
        {"cell_type": "markdown", "source": "### Write-up 1: the worst miss (4 points)"},
        {"cell_type": "markdown", "source": words},
    ]
    return json.dumps({"cells": cells})


def sheet_3(right="add_ones"):
    return notebook([f"# right: {right}"], TITLE)


class Desk:
    """A lecturer's folder. Unless `really`, each notebook says how it does, and none is run."""

    def __init__(self, folder, monkeypatch, really=False):
        self.folder, self.places, self.run = folder, Places(folder / "grades.csv"), []
        self.course = replace(read_course(SAMPLE), own_sheets=[write_lab(folder / "lab")])
        self.downloads, self.trouble = 0, {}
        if not really:
            monkeypatch.setattr(observations, "runners_for", lambda *_: nullcontext())
            monkeypatch.setattr(observations, "Examiner", self._pretender)

    def _pretender(self, sheets, _seed, _readable):
        def observed(code, sheet):
            right, wrong = (" ".join(re.findall(f"# {k}: (.*)", code)) for k in ("right", "wrong"))
            return Observed(
                {
                    t.name: Mark(t.points * (t.name in right), t.points, "Said.", attempted=tried)
                    for t in sheet.tasks
                    for tried in [t.name in right + wrong]
                }
            )

        def examine_all(notebooks, _runners):
            self.run += [each.name for each in notebooks]
            return {
                each.name: self.trouble.get(each.name)
                or [observed("\n".join(each.contents().code), sheets[n]) for n in each.sheets]
                for each in notebooks
            }

        return type("Pretender", (), {"examine_all": staticmethod(examine_all)})

    def download(self, files):
        """Each download is saved a day after the last."""
        self.downloads += 1
        folder = hand_in(self.folder / f"download {self.downloads}", files)
        for name in files:
            os.utime(folder / name, (self.downloads * 86400,) * 2)
        return folder

    def grade(self, files=None, export=None, **options):
        if export:
            rows = getattr(made_up, f"{export}_export")(6) if isinstance(export, str) else export
            (self.folder / "export.csv").write_text(as_csv(rows), "utf-8")
            options = {"gradebook": self.folder / "export.csv", "assignment": "Lab"} | options
        self.run, download = [], self.download(files) if isinstance(files, dict) else files
        settings = Settings(no_isolation=not CAN_CONFINE, **options)
        self.said = command.write_reports(self.course, download, self.places, settings)
        self.record = read_record(self.places.record)
        return [total.mark for total in self.record.totals]

    def adjust(self, *rows):
        self.places.adjustments.write_text(HEADER + "\n".join(rows), "utf-8")

    def type_marks(self, points_by_file, marker="M", time=1):
        ids = {each.file: each.id for each in self.record.submissions}
        entries = [
            dict(key=f"{ids[file]} lab 1", marker=marker, field="points", value=points, time=time)
            for file, points in points_by_file.items()
        ]
        saved = self.places.beside(f"marks-{marker}-{time}.json")
        saved.write_text(json.dumps({"format": 2, "entries": entries}))

    def letter(self, file):
        row = read_grades(self.places.grades)[file]
        return (self.places.feedback / row["feedback"]).read_text("utf-8")

    def explain(self, student):
        return explain(self.course, student, self.places.grades)[0]

    def reports(self):
        """All but the record, which has the time, and the zip file, which has the same letters."""
        paths = [*self.places.files, *self.places.feedback.iterdir()]
        skipped = (self.places.record, self.places.feedback_archive)
        return {p.name: p.read_bytes() for p in paths if p.exists() and p not in skipped}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    return Desk(tmp_path, monkeypatch)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system", [*SYSTEMS, None])
def test_however_the_work_is_spread_over_runs_it_ends_as_in_one(
    tmp_path, monkeypatch, system, seed
):
    draw = random.Random(f"{system} {seed}")
    name = getattr(made_up, f"{system}_name", lambda i, file, **_: f"{i} {file}")
    answers = ["largest_error", "hurt_most", "largest_error hurt_most"]
    files = {
        name(i, "a.ipynb", late=i == 1): lab(draw.choice(answers), words=f"Of {i}.")
        for i in range(5)
    }
    files[name(0, "b.ipynb", upload=18000)] = lab(draw.choice(answers), words="Again.")
    files[name(2, "damaged.ipynb", upload=0)] = "{"
    files[name(3, "stray.ipynb")] = sheet_3()
    if system:  # without one, a copy in a later download cannot be told from a new name
        files[name(5, "a.ipynb")] = files[name(4, "a.ipynb")]
    options = {"attempt": draw.choice(["latest", "best"])} if system else {}
    options |= {"due": DUE, "late_penalty": 10} if system in ("moodle", "blackboard") else {}
    who = number_of if system else lambda i: name(i, "a.ipynb")
    rows = ["all,hurt_most,1,,,Faulty", f"{who(1)},largest_error,,-0.5,,", f"{who(4)},,,1,,"]
    typed = {file: draw.randrange(5) for file in files if "Write-up" in files[file]}

    def download(desk, names):
        folder = desk.download({file: files[file] for file in names})
        for file in names:
            os.utime(folder / file, (86400 * (2 if "b.ipynb" in file else 1),) * 2)
        return folder

    many = Desk(tmp_path / "many", monkeypatch)
    # A download of strays alone would rightly be refused, so they come with their owners' work.
    groups = [[file] for file in typed]
    groups[2].append(name(2, "damaged.ipynb", upload=0))
    first, *groups = [groups.pop(1) + groups.pop(2) + [name(3, "stray.ipynb")], *groups]
    draw.shuffle(groups)
    many.grade(download(many, first), system, **options, sheet=["lab"], timeout=7)
    arrived, told = list(first), set()
    for time in range(1, 4):
        new = [file for group in groups[time - 1 :: 3] for file in group]
        many.type_marks(
            {f: typed[f] for f in arrived if f in typed and draw.random() < 0.5}, time=time
        )
        told |= {row for row in rows[:2] if draw.random() < 0.5}
        many.adjust(*sorted(told))
        many.grade(download(many, new + draw.sample(arrived, draw.randrange(3))), system)
        assert set(many.run) <= set(new)
        arrived += new
    many.type_marks(typed, time=9)
    many.adjust(*rows)
    marks = many.grade()

    one = Desk(tmp_path / "one", monkeypatch)
    for path in [*many.places.typed_marks, many.places.adjustments]:
        shutil.copy(path, one.folder)
    assert one.grade(download(one, files), system, **options, sheet=["lab"]) == marks
    assert len(list(filter(None, marks))) == 6
    # The page numbers the files in the order of their arrival.
    assert one.reports() | {"grades-marking.html": b""} == many.reports() | {
        "grades-marking.html": b""
    }


@pytest.mark.parametrize("system", [*SYSTEMS, None])
@pytest.mark.parametrize("first_options", [{}, {"sheet": ["3"]}])
def test_the_next_week_is_refused_despite_a_file_of_the_last(desk, system, first_options):
    name = getattr(made_up, f"{system}_name", lambda i, file: f"{i} {file}")
    desk.grade({name(i, "3.ipynb"): sheet_3() for i in range(3)}, system, **first_options)
    before = desk.reports(), desk.places.record.read_bytes(), sorted(desk.places.kept.iterdir())
    week_2 = {name(i, "lab.ipynb"): lab() for i in range(3)} | {name(0, "3.ipynb"): sheet_3()}
    for options in ({}, {"force": True}, {"sheet": ["lab"]}, {"sheet": ["3", "lab"]}):
        with pytest.raises(ValueError, match=r"another assignment \(03_exercises\).*own --out"):
            desk.grade(week_2, system, **options)
    after = desk.reports(), desk.places.record.read_bytes(), sorted(desk.places.kept.iterdir())
    assert after == before


def test_the_next_week_is_refused_while_the_sheets_are_in_doubt(desk):
    fourth = json.dumps({"cells": [], "metadata": {"course_sheet": {"name": "next_week"}}})
    desk.grade({canvas_name(0, "a.ipynb"): sheet_3(), canvas_name(1, "a.ipynb"): lab()}, "canvas")
    assert "not clear which sheets" in desk.said
    with pytest.raises(ValueError, match="another assignment"):
        desk.grade({canvas_name(0, "b.ipynb"): fourth})
    assert desk.grade(sheet=["3"])[:2] == ["4", ""]


def test_the_same_sheet_for_another_column_is_refused(desk):
    files = {canvas_name(0, "a.ipynb"): sheet_3()}
    desk.grade(files, "canvas")
    with pytest.raises(ValueError, match=r"\(Lab \(78\)\), and this one is Quiz \(77\)"):
        desk.grade(files, "canvas", assignment="Quiz")
    renamed = made_up.canvas_export(6)
    renamed[0][6] = "Lab 1 (78)"
    assert desk.grade(files, renamed, assignment="Lab 1")[0] == "4"


def test_moodles_next_assignment_is_known_by_its_participants_ids(desk):
    desk.grade({moodle_name(0, "a.ipynb"): sheet_3()}, "moodle", due=DUE, late_penalty=10)
    resit = [
        [cell.replace("Participant 5", "Participant 6") for cell in row]
        for row in made_up.moodle_export(6)
    ]
    with pytest.raises(ValueError, match="another assignment.*own --out"):
        desk.grade({moodle_name(0, "a.ipynb").replace("_500_", "_600_"): sheet_3()}, resit)


def test_a_late_download_adds_its_student_under_the_remembered_options(desk):
    on_time = {moodle_name(i, "a.ipynb"): sheet_3() for i in (0, 2)}
    desk.grade(on_time, "moodle", due=DUE, late_penalty=10, timeout=30, memory=500, seed=3)
    letters = desk.reports()
    late = {moodle_name(1, "a.ipynb"): sheet_3("add_ones gradient")}
    with pytest.raises(ValueError, match="its time is not known.*--gradebook"):
        desk.grade(late)
    assert desk.grade(late, "moodle")[:4] == ["4", "6", "4", ""]
    assert desk.run == list(late) and "kept from earlier downloads: 2" in desk.said
    assert all(desk.reports()[name] == letters[name] for name in letters if "_500_" in name)
    assert "--seed 3, --timeout 30, --memory 500" in desk.explain(number_of(1))


def test_a_late_student_with_the_wrong_sheet_can_be_added(desk):
    desk.grade({canvas_name(0, "a.ipynb"): sheet_3()}, "canvas")
    with pytest.raises(ValueError, match="add --sheet 03_exercises"):
        desk.grade({canvas_name(1, "a.ipynb"): lab()})
    assert desk.grade({canvas_name(1, "a.ipynb"): lab()}, sheet=["3"])[:2] == ["4", ""]


def test_own_sheets_are_remembered_and_may_be_forgotten_at_first(desk):
    own, desk.course = desk.course, read_course(SAMPLE)
    claimed = json.dumps(json.loads(lab()) | {"metadata": {"course_sheet": {"name": "lab"}}})
    files = {canvas_name(i, "a.ipynb"): claimed for i in (0, 1)}
    assert desk.grade(files | {canvas_name(2, "a.ipynb"): sheet_3()}, "canvas") == []
    assert "lab, which is unknown. Give it with --tasks" in desk.said
    desk.course = own
    desk.grade()
    desk.course = read_course(SAMPLE)
    desk.grade()
    assert [total.points for total in desk.record.totals[:3]] == [4, 4, 0]
    (desk.folder / "lab").rename(desk.folder / "moved")
    with pytest.raises(ValueError, match="Give its new place with --tasks"):
        desk.grade()


def test_an_old_download_does_not_undo_a_later_one_and_a_file_can_be_forgotten(desk):
    name = made_up.roster_name(0, "a.ipynb")
    old = desk.download({name: sheet_3(), made_up.roster_name(1, "b.ipynb"): sheet_3()})
    desk.grade(old, "roster")
    assert desk.grade({name: sheet_3("add_ones gradient")})[:2] == ["2", "1"]
    assert f"of the same name: 1 ({name})" in desk.said
    assert desk.grade(old)[:2] == ["2", "1"]
    for forget, words in [("b", "no file 'b'"), (made_up.roster_name(1, "b.ipynb"), "Remove it")]:
        with pytest.raises(ValueError, match=words):
            desk.grade(old, forget=[forget])
    assert desk.grade(old, forget=[name])[:2] == ["1", "1"]
    assert desk.grade(forget=[made_up.roster_name(1, "b.ipynb")])[:2] == ["1", ""]
    assert "no mark\n    The mark was withdrawn (missing)" in desk.explain(number_of(1))


def test_a_file_whose_id_is_corrected_leaves_the_wrong_student(desk):
    download = desk.download({f"{number_of(0)}.ipynb": sheet_3()})
    desk.grade(download, "roster")
    (download / f"{number_of(0)}.ipynb").rename(download / f"{number_of(1)}.ipynb")
    assert desk.grade(download)[:3] == ["", "1", ""]
    assert desk.grade({f"{number_of(2)}.ipynb": sheet_3()})[:3] == ["", "1", "1"]


def test_a_classmates_file_of_the_same_name_replaces_nothing(desk):
    first, second = (
        notebook([f'STUDENT_NUMBER = "{number_of(i)}"\n# right: add_ones'], TITLE) for i in (0, 1)
    )
    desk.grade({"sheet.ipynb": first}, "roster")
    with pytest.raises(ValueError, match="another student's file.*Rename"):
        desk.grade({"sheet.ipynb": second})
    assert desk.grade({"late.ipynb": second})[:2] == ["1", "1"]


def test_a_lost_copy_stops_the_run_until_its_download_comes_again(desk):
    first = desk.download({"a.ipynb": sheet_3()})
    desk.grade(first)
    (desk.places.kept / desk.record.submissions[0].file_hash).write_text("{}")
    (desk.places.kept / "results.json").write_text("{")
    with pytest.raises(ValueError, match="has no copy.*earlier download once more"):
        desk.grade({"b.ipynb": sheet_3("gradient")})
    desk.grade(first)
    assert desk.grade({"b.ipynb": sheet_3("gradient")}) == ["1", "1"]


def test_only_what_has_changed_is_run_again(desk, monkeypatch):
    files = {"a.ipynb": lab(), "b.ipynb": lab("hurt_most"), "c.ipynb": lab("", "hurt_most")}
    files["3.ipynb"], labs = sheet_3(), ["a.ipynb", "b.ipynb", "c.ipynb"]

    def run(changed=None, **options):
        desk.grade(changed, **options)
        return sorted(desk.run)

    desk.trouble = {"b.ipynb": GraderFailure("no room"), "c.ipynb": NotFinished()}
    assert run(files) == sorted(files)
    desk.trouble = {}
    assert run(files) == labs[1:]
    reports = desk.reports()
    assert run(files) == run() == [] and desk.reports() == reports
    assert run({"a.ipynb": lab(words="Other words.")}) == ["a.ipynb"]
    assert b"Other words." in desk.reports()["grades-marking.html"]
    edit(desk.folder / "lab/solutions/lab.ipynb", "a good measure", "a fair measure")
    assert run() == [] and b"a fair measure" in desk.reports()["grades-marking.html"]
    edit(desk.folder / "lab/solutions/lab_tasks.py", "points=3", "points=2")
    assert run() == labs
    hand_in(desk.folder, {"lab/exercises/data.csv": "1"})
    assert run() == labs
    for option in ({"timeout": 11}, {"memory": 999}, {"seed": 2}):
        assert run(**option) == sorted(files)
    assert run() == []
    monkeypatch.setattr("regression_course.grading.kept.programs", lambda: "other helpers")
    assert run() == sorted(files)


def test_adjustments_to_one_answer_are_in_its_own_points(desk):
    work = [lab("largest_error", "hurt_most"), lab("hurt_most", "largest_error"), lab()]
    files = {canvas_name(i, "a.ipynb"): each for i, each in enumerate(work)}
    desk.grade(files, "canvas")
    desk.type_marks(dict.fromkeys(list(files)[:2], 2))
    assert desk.grade()[:4] == ["10", "6", "", ""]
    desk.adjust(
        "ALL,hurt_most,1,,,The question was faulty",
        f"{number_of(1)},Largest_Error,,+1.5,,Half right",
        f"{number_of(2)},lab write_up_1,4,,,",
        f"{number_of(2)},hurt_most,0,,,",
        f"{number_of(2)},largest_error,,1,,",
    )
    assert desk.grade()[:4] == ["12", "9", "14", ""] and desk.run == []
    assert read_grades(desk.places.grades)[canvas_name(1, "a.ipynb")]["largest_error"] == "1.5"
    assert "answer to 1.5 of 3.\nReason: Half right" in desk.letter(canvas_name(1, "a.ipynb"))
    assert "not marked yet" not in desk.letter(canvas_name(2, "a.ipynb"))
    assert desk.said.count("The question was faulty") == 1 and "10 of 20 becomes 12" in desk.said
    assert re.search(
        r"\d\d:\d\d  6 of 20\n    The first mark.\n  20.*  9 of 20\n(.*added.*\n){2}"
        r"    largest_error went from 0 to 1.5, as it was adjusted",
        desk.explain(number_of(1)),
    )


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (["all,hurt,1"], "does not have. Write one of: largest_error, hurt_most"),
        (["all,hurt_most,2"], "out of 1"),
        (["all,hurt_most,,-2"], "out of 1"),
        (["all,,1"], "whole assignment. Name the answer"),
        (["all,hurt_most,1", "all,lab hurt_most,0"], "Two rows"),
        (["all,hurt_most,,,2027-03-18"], "a row of its own"),
        ([f"{number_of(1)},hurt_most,1"], "no graded work on that sheet"),
    ],
)
def test_a_doubtful_appeal_is_refused(desk, rows, words):
    desk.adjust(*rows)
    with pytest.raises(ValueError, match=words):
        desk.grade({canvas_name(0, "a.ipynb"): lab()}, "canvas")


def test_a_changed_key_is_on_the_record(tmp_path, monkeypatch):
    desk, tasks = Desk(tmp_path, monkeypatch, really=True), tmp_path / "lab/solutions/lab_tasks.py"
    model = (tmp_path / "lab/solutions/lab.ipynb").read_text("utf-8")
    desk.course = replace(desk.course, graded=["lab"])
    files = {f"{c}.ipynb": model.replace(r"choose(\"b", rf"choose(\"{c}") for c in "abc"}
    desk.grade(files)
    desk.type_marks(dict.fromkeys(files, 4))
    assert desk.grade() == ["9", "10", "9"] and "were run: 0." in desk.said
    assert "yet" not in desk.letter("a.ipynb") and "not correct" in desk.letter("a.ipynb")

    wrong = re.search("wrong=.*", TASKS)[0]
    tasks.write_text(TASKS.replace('right="b"', 'right="a"').replace('{"a":', '{"b":'), "utf-8")
    with pytest.raises(ValueError, match="does not accept 'b', which its solution chooses"):
        desk.grade()
    both = TASKS.replace('right="b"', 'right=["b", "a"]').replace(wrong, "wrong={},")
    tasks.write_text(both.replace("points=2", "points=2, tolerance=0.01"), "utf-8")
    assert desk.grade() == ["10", "10", "9"] and "The options are a, b." in desk.letter("c.ipynb")
    desk.grade()
    for words in (
        "9 of 10\n    The first mark.",
        "10 of 10\n    hurt_most went from 0 to 1, as its key was changed.",
        "lab hurt_most: option b, worth 1; now option a or b, worth 1",
        "within 0.1%, worth 2; now the value #",
    ):
        assert desk.explain("a.ipynb").count(words) == 1


def test_answers_in_a_file_that_does_not_count_are_pointed_out(desk):
    old, new = canvas_name(0, "lab.ipynb"), canvas_name(0, "lab-new.ipynb", upload=18000)
    alone = canvas_name(1, "lab.ipynb")
    files = {old: lab("largest_error"), new: lab("hurt_most", words=""), alone: lab()}
    desk.grade(files, "canvas")
    assert f"{new}: has no answer to largest_error, write_up_1, but {old} has" in desk.said
    assert all("The file that counts is lab-new.ipynb." in desk.letter(f) for f in (old, new))
    assert "only in lab.ipynb, which does not count: largest_error, write_up_1" in desk.letter(new)
    assert "more than once" not in desk.letter(alone)


@pytest.mark.parametrize("system", ["canvas", None])
def test_a_whole_course_folder_takes_one_line_of_the_summary(desk, system):
    names = [
        "lab_report",
        *(f"exercises/0{n}_exercises" for n in (3, 4, 5)),
        "01_means",
        "02_lines",
    ]
    folder = {
        f"notebooks/{n}.ipynb": (SAMPLE / f"notebooks/{n}.ipynb").read_text("utf-8") for n in names
    }
    folder |= {"notebooks/exercises/03_exercises.ipynb": sheet_3(), "run.py": "", "data/a.csv": ""}
    download = desk.download({canvas_name(1, "a.ipynb"): sheet_3()})
    (download / canvas_name(0, "course.zip")).write_bytes(made_up.zipped(folder))
    desk.grade(download, system)
    assert re.search(r"course folder:\n  .*: 7 files", desk.said) and "2 of 2 sub" in desk.said
    assert not re.search("least_squares|01_means|run.py|04_ex", desk.said)
    assert not desk.places.marking_page.exists()


@pytest.mark.parametrize("sign", ["time", "folder", None])
def test_marks_follow_a_file_that_is_renamed_as_its_copy_arrives(desk, sign):
    desk.grade({"x/old.ipynb": lab()})
    desk.type_marks({"x/old.ipynb": 4})
    renamed = "x/new.ipynb" if sign == "folder" else "y/new.ipynb"
    download = desk.download({"a/copy.ipynb": lab(), renamed: lab()})
    if sign == "time":
        os.utime(download / renamed, (86400, 86400))
    assert desk.grade(download) == ["", "8" if sign else ""]
    if not sign:
        assert "Give the original that name again" in desk.said
        assert desk.grade({"a/copy.ipynb": lab(), "x/old.ipynb": lab()}) == ["", "8"]


def test_two_spellings_of_a_name_are_one_marker(desk):
    desk.grade({"a.ipynb": lab()})
    desk.type_marks({"a.ipynb": 1}, "Anna Li", 1)
    desk.type_marks({"a.ipynb": 3}, "anna  li", 2)
    assert desk.grade() == ["7"]
    assert "Anna Li has marked 1, with a mean of 3.00 points." in desk.said


def test_what_is_kept_is_closed_to_git_and_to_submissions(tmp_path, course):
    """Even in the folder of data, which submissions can read."""
    if not (CAN_CONFINE and shutil.which("git")):
        pytest.skip("needs confinement and Git")
    shutil.copytree(INSTALLED / "data", course / "data")
    kept, out = course / "data/grades-record-files", "--out=grades.csv"
    tries = [f"open({str(kept / 'results.json')!r})", f"open({str(kept / 'new')!r}, 'w')"]
    late = {
        f"{at}.ipynb": [*BLANK, f"if {each}:\n    exec({SOLVED[1]!r})"]
        for at, each in enumerate([*tries, "True"])
    }
    Graded(hand_in(tmp_path / "in", {"a.ipynb": SOLVED}), course=course, cwd=course / "data")
    graded = Graded(hand_in(tmp_path / "late", late), out, course=course, cwd=course / "data")
    assert [row["total"] for row in graded.rows.values()] == ["0", "0", "1", "5"]

    subprocess.run(["git", "init", "-q"], cwd=course, check=True)
    status = subprocess.check_output(["git", "status", "-s", "-uall"], cwd=course, text=True)
    assert "course.toml" in status and "record-files" not in status
    beside_the_sheets = f"--out={course / 'notebooks/exercises/a.csv'}"
    refusal = course_command("grade", "in", beside_the_sheets, course=course, cwd=tmp_path).stderr
    assert "Students' code can read every file in" in refusal


def test_the_command_grades_again_with_no_download_and_no_options(tmp_path):
    assert "Give the download" in course_command("grade", cwd=tmp_path).stderr
    hand_in(tmp_path, {"class.csv": as_csv(made_up.roster_export(1))})
    folder = hand_in(tmp_path / "in", {made_up.roster_name(0, "a.ipynb"): SOLVED})
    Graded(folder, "--gradebook=class.csv", "--timeout=20", cwd=tmp_path)
    shutil.rmtree(folder)
    hand_in(tmp_path, {"grades-adjustments.csv": HEADER + "all,gradient,0.5"})
    assert "were run: 0." in course_command("grade", cwd=tmp_path, check=True).stdout
    assert rows_of(tmp_path / "grades-import.csv")[1][2] == "4.5"
