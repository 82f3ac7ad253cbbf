"""From each system's download and export, to the files that it takes back."""

import io
import zipfile
from datetime import datetime

import nbformat
import openpyxl
import pytest

from regression_course.grading.gradebook.exports import read_gradebook
from regression_course.grading.gradebook.owners import match_files
from tests.support import made_up_class as made_up
from tests.support.classroom import (
    BLANK,
    SOLVED,
    TITLE,
    Graded,
    answer,
    cells_of,
    notebook,
    with_body,
)
from tests.support.command import course_command
from tests.support.made_up_class import as_csv, name_of, number_of, rows_of, zipped

SYSTEMS = ["canvas", "moodle", "blackboard", "roster"]
FILES = {made_up.roster_name(1, "a.ipynb"): ""}
FIVE, FOUR = notebook(SOLVED, TITLE), notebook(with_body("return 0"), TITLE)


def grade(folder, system, files, *options, export=None):
    rows = export or getattr(made_up, f"{system}_export")(6)
    (folder / "export.csv").write_text(as_csv(rows), "utf-8")
    (folder / "download.zip").write_bytes(zipped(files))
    options += ("--gradebook", "export.csv", "--assignment", "lab")
    graded = Graded("download.zip", *options, cwd=folder)
    if (folder / "grades-students.csv").exists():
        header, *rows = rows_of(folder / "grades-students.csv")
        graded.students = [dict(zip(header, row, strict=True)) for row in rows]
    return graded


def letter_in(name, content):
    """Canvas shows it under the name of the student's own file, so it must open as that kind."""
    if name.endswith(".ipynb"):
        nbformat.validate(opened := nbformat.reads(content.decode(), 4))
        return opened.cells[0].source
    if name.endswith(".zip"):
        content = zipfile.ZipFile(io.BytesIO(content)).read("feedback.txt")
    return content.decode()


def marks(graded):
    return [student["mark"] for student in graded.students]


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_round_trip(tmp_path, system):
    name = getattr(made_up, f"{system}_name")
    whole_folder = {"课程/03.ipynb": FOUR, "课程/04.ipynb": notebook(cells_of("exercises", 4))}
    whole_folder["课程/solutions/03.ipynb"] = notebook([*SOLVED, "# END SOLUTION"])
    files = {
        name(0, "sheet.ipynb"): FIVE,
        name(1, "作业.zip", late=True): zipped(whole_folder | {"__MACOSX/课程/._03.ipynb": "x"}),
        name(2, "sheet.ipynb"): notebook(BLANK),
        name(3, "sheet.ipynb"): FOUR,  # who has the same name as the first
        name(4, "sheet.ipynb"): "not a notebook",
        name(77, "stranger.ipynb"): FIVE,
    }
    graded = grade(
        tmp_path, system, files, *(["--due", "2027-03-15 23:59"] if system == "blackboard" else [])
    )
    expected = ["5", "4", "", "4", "", ""] if system == "roster" else ["20", "16", "", "16", "", ""]
    assert marks(graded) == expected
    assert [student["late"] for student in graded.students[:2]] == [
        "",
        "late" * (system != "roster"),
    ]
    assert f"as they are missing:\n  {name_of(5)} ({number_of(5)})\n" in graded.summary
    assert f"could not be graded:\n  {name_of(4)}" in graded.summary
    assert f"nobody in the gradebook:\n  {name(77, 'stranger.ipynb')}\n" in graded.summary

    header, *rows = rows_of(tmp_path / "grades-import.csv")
    column = {"canvas": "Lab (78)", "moodle": "Grade", "roster": "lab"}.get(
        system, header[3 % len(header)]
    )
    rows, top = (rows[1:], rows[0]) if system == "canvas" else (rows, None)
    uploaded = {
        i: row[header.index(column)] for i in range(6) for row in rows if number_of(i) in row
    }
    assert uploaded == {i: mark for i, mark in enumerate(expected) if mark or system == "roster"}
    assert len(rows) == len(uploaded) and "Feedback comments" not in header
    assert not any("Quiz" in cell or "Score" in cell for cell in header if cell != column)

    if system == "blackboard":
        assert column == "Lab [Total Pts: 20 Score] |3"
        letters = [row[header.index("Feedback to Learner")] for row in rows if row[3]]
    else:
        with zipfile.ZipFile(tmp_path / "grades-feedback.zip") as archive:
            letters = [letter_in(member, archive.read(member)) for member in archive.namelist()]
            assert (
                archive.namelist()[1]
                == {
                    "canvas": "学生甲_LATE_501_9001_feedback.zip",
                    "moodle": "学生 甲_501_assignsubmission_file_/feedback.txt",
                    "roster": f"{number_of(1)}_feedback.txt",
                }[system]
            )
    for mark, letter in zip(filter(None, expected), letters, strict=True):
        assert letter.count("Your mark") == 1 and f"Your mark: {mark} of" in letter
        assert not any(name_of(index) in letter for index in range(6))
    if system == "canvas":
        assert top == ["Points Possible", "", "", "", "", "20"]


@pytest.mark.parametrize("system", ["canvas", "blackboard"])
def test_the_latest_attempt_counts_or_the_best(tmp_path, system):
    name = getattr(made_up, f"{system}_name")
    files = {name(0, "z.ipynb"): FIVE, name(0, "a.ipynb", upload=18000): FOUR}
    files |= {name(1, "a.ipynb"): FOUR, name(1, "b.ipynb", upload=18000): "damaged"}
    files |= {name(2, "a.ipynb"): FOUR, name(2, "a.ipynb.html", upload=18000): "<html>"}
    assert marks(grade(tmp_path, system, files))[:3] == ["16", "", "16"]
    assert marks(grade(tmp_path, system, files, "--attempt", "best"))[0] == "20"


def test_sheets_add_up_out_of_the_same_total(tmp_path):
    name, other = made_up.canvas_name, notebook(cells_of("solutions", 4))
    files = {name(index, "3.ipynb"): FIVE for index in range(3)} | {name(0, "4.ipynb"): other}
    files |= {name(3, "wrong sheet.ipynb"): notebook(cells_of("solutions", 5))}
    graded = grade(tmp_path, "canvas", files)
    assert (
        "not clear which sheets" in graded.summary and not (tmp_path / "grades-import.csv").exists()
    )
    assert marks(grade(tmp_path, "canvas", files, "--sheet", "3"))[:4] == ["20", "20", "20", ""]
    (tmp_path / "both").mkdir()
    graded = grade(tmp_path / "both", "canvas", files | {name(1, "4.ipynb"): other})
    assert marks(graded)[:4] == ["15", "15", f"{20 * 5 / 12:.2f}", ""]


def test_an_excused_student_stays_so_and_every_change_is_listed(tmp_path):
    export = made_up.canvas_export(5)
    for row, mark in zip(export[3:], ["EX", "17.50", "20.00", "12", ""], strict=True):
        row[6] = mark
    files = {made_up.canvas_name(i, "a.ipynb"): FIVE for i in (0, 1, 2, 4)}
    graded = grade(tmp_path, "canvas", files, export=export)
    uploaded = [(row[1], row[-1]) for row in rows_of(tmp_path / "grades-import.csv")[2:]]
    assert uploaded == [("501", "20"), ("502", "20"), ("504", "20")]
    assert f"will change:\n  {name_of(1)} ({number_of(1)}): 17.50 becomes 20\n\n" in graded.summary


def test_moodles_drafts_get_no_mark_and_its_zeros_are_listed(tmp_path):
    export = made_up.moodle_export(2)
    export[1][3] = "Draft (not submitted)"
    nothing = notebook([answer("add_ones", "X", "return X")], TITLE)
    files = {made_up.moodle_name(0, "a.ipynb"): FIVE, made_up.moodle_name(1, "a.ipynb"): nothing}
    graded = grade(tmp_path, "moodle", files, export=export)
    assert marks(graded) == ["", "0"] and f"never submitted:\n  {name_of(0)}" in graded.summary
    assert f"Type them in yourself:\n  {name_of(1)}" in graded.summary


@pytest.mark.parametrize(
    "content",
    [
        "标识符,全名,状态,成绩,最高分,上次修改（提交）,上次修改（评分）\n"
        "参与人7,学生甲,已提交 - 迟2小时,,20.00,2027年03月16日 星期二 14:05,-",
        "ID;Status;Bewertung;Bestwertung;Zuletzt geändert (Abgabe);Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in7;Abgegeben - 2 Stunden zu spät;;20,00;Dienstag, 16. März 2027, 14:05;-",
    ],
)
def test_moodle_in_other_languages(tmp_path, content):
    (tmp_path / "export.csv").write_text(content, "utf-8")
    (student,) = read_gradebook(tmp_path / "export.csv", {}).students
    assert (student.id, student.late, student.time) == ("7", True, datetime(2027, 3, 16, 14, 5))


def test_zeros_that_excel_took_from_an_id_come_back(tmp_path):
    export = [[cell.lstrip("0") for cell in row] for row in made_up.blackboard_export(1)]
    grade(tmp_path, "blackboard", {made_up.blackboard_name(0, "a.ipynb"): FIVE}, export=export)
    assert rows_of(tmp_path / "grades-import.csv")[1][2:4] == [number_of(0), "20"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_as_excel_saves_it_reads_the_same(tmp_path, system):
    def read(name, content=None, encoding="utf-8"):
        if content:
            (tmp_path / name).write_bytes(content.encode(encoding, "replace"))
        book = read_gradebook(tmp_path / name, FILES, "Lab", encoding=encoding)
        return book.system, book.maximum, [(s.id, s.number, s.late, s.time) for s in book.students]

    rows = getattr(made_up, f"{system}_export")(6)
    clean = read("clean.csv", as_csv(rows))
    european = as_csv(rows, delimiter=";").replace(".00", ",00")
    padded = [["Class list"], [], *([*row, ""] for row in rows), [""] * 5]
    assert read("a.csv", "\ufeff" + european) == read("b.csv", as_csv(padded)) == clean
    assert read("c.xls", as_csv(rows, delimiter="\t"), "utf-16") == clean
    assert read("d.csv", as_csv(rows), "gbk") == clean
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append([float(c) if c in ("500", "20.00") else c for c in row])
    workbook.save(tmp_path / "e.xlsx")
    assert read("e.xlsx") == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (as_csv(made_up.canvas_export(2)), "--assignment with one of these names: 'Quiz', 'Lab'"),
        ("number,name\n2.02701E+11,A", "Excel has rounded"),
        ("number,name\n7,A\n007,B", r"A \(7\) has no id, or shares it"),
        ("First name,ID number,Last downloaded from this course\nA,1,2", "grading worksheet"),
        ("Identifier,Group,Grade\nParticipant 7,Team 1,", "handed in by groups"),
        ("Identifier,Grade,Scale\nParticipant 7,,Poor", "grade type to Point"),
        ("Identifier,Grade,Maximum grade\nParticipant 7,,9", r"Last modified \(grade\)"),
        ("Username,A [Total Pts: 9 Percentage] |3\nu,", "Primary Display to Score"),
        ("Username,A [Total Pts: 1 Complete/Incomplete] |3\nu,", "Primary Display to Score"),
        ("Student,ID,Section,A (1)\nPoints Possible,,,1\nS,7,A,complete", "not marked in points"),
        ("number,name\n20270001,A", "No file, such as '7.ipynb', has a student's id"),
        ("No.,Matric,Name\n7,U2700111,A\n8,U2700222,B\nTotal,,2", "--id-column with one of"),
        ("7,A\n8,B", "'number' and 'name'"),
        ("number,name\n7,\udcff", "CSV UTF-8"),
    ],
)
def test_an_export_that_cannot_be_used(tmp_path, content, words):
    (tmp_path / "export.csv").write_bytes(content.encode("utf-8", "surrogateescape"))
    with pytest.raises(ValueError, match=words):
        read_gradebook(tmp_path / "export.csv", {"7.ipynb": ""})


def owners(tmp_path, rows, names, **options):
    (tmp_path / "export.csv").write_text(as_csv(rows), "utf-8")
    files = names if isinstance(names, dict) else dict.fromkeys(names, "")
    uploads = match_files(read_gradebook(tmp_path / "export.csv", files, "Lab", **options), files)
    return [uploads[name].student if name in uploads else None for name in names]


@pytest.mark.parametrize(
    ("header", "row", "name"),
    [
        ("No.,Matric,Name", "{n},U270{n}222,S", "1_U2702222.ipynb"),
        ("序号,学号/工号,学生姓名", "{n},U270{n}222,学生", "1-U2702222-学生.ipynb"),
        (
            "First Name,Last Name,SID,Email,Role",
            "S,T,U270{n}222,s{n}@example.invalid,Student",
            "u2702222.ipynb",
        ),
        (
            "OrgDefinedId,Last Name,First Name,End-of-Line Indicator",
            "#U270{n}222,S,T,#",
            "2701222-1 - U2702222 T S - Mar 16, 2027 935 PM/a.ipynb",
        ),
    ],
)
def test_a_rosters_id_is_the_column_that_the_names_bear_out(tmp_path, header, row, name):
    rows = [line.split(",") for line in [header, *(row.format(n=n) for n in (1, 2, 3))]]
    assert owners(tmp_path, rows, [name, "3.ipynb"]) == ["U2702222", None]


def test_of_two_columns_that_disagree_the_instructor_chooses(tmp_path):
    rows = [["Name", "Old", "New"], ["A", "70001", "70002"], ["B", "70002", "70003"]]
    with pytest.raises(ValueError, match="both 'Old' and 'New'.*--id-column"):
        owners(tmp_path, rows, ["70002.ipynb"])
    assert owners(tmp_path, rows, ["70003.ipynb", "70001.ipynb"], id_column="new") == [
        "70003",
        None,
    ]


def test_a_groups_id_is_not_taken_for_a_participants(tmp_path):
    with pytest.raises(ValueError, match="'Team 1' has the id of.*groups"):
        owners(tmp_path, made_up.moodle_export(9), ["Team 1_507_assignsubmission_file/a.ipynb"])


def test_a_name_that_moodle_has_turned_round_is_no_groups(tmp_path):
    names = ["TwinStudent_500_assignsubmission_file/a.ipynb"]
    assert owners(tmp_path, made_up.moodle_export(1), names) == ["500"]


def test_only_an_id_in_its_proper_place_matches(tmp_path):
    names = ["x_500_1_501_2_a.ipynb", "x_500_1_a.zip/y_501_2_b.ipynb", "x_9_500_a.ipynb"]
    assert owners(tmp_path, made_up.canvas_export(2), names) == ["500", "500", None]

    rows = [["Username", "Lab [Total Pts: 1 Score] |3"], ["b", ""], ["a_b", ""], ["c", ""]]
    names = [
        f"Lab_1_{user}_attempt_2027-03-01-12-00-00_x.ipynb" for user in ("b", "a_b", "c", "z_b")
    ]
    assert owners(tmp_path, rows, names) == ["b", "a_b", "c", None]
    assert owners(tmp_path, rows, ["实验_c_尝试_2027-03-01-12-00-00_x.ipynb"]) == ["c"]

    rows = [["学号", "姓名"], ["3", "A"], ["20270001", "B"], ["20270002", "C"]]
    names = ["3_hw.ipynb", "B/03_exercises.ipynb", "hw 3 20270001.ipynb", "20270001 20270002.ipynb"]
    assert owners(tmp_path, rows, names) == ["3", None, "20270001", None]


def test_a_download_from_another_system_is_refused_before_grading(tmp_path):
    (tmp_path / "export.csv").write_text(as_csv(made_up.moodle_export(2)), "utf-8")
    (tmp_path / "in.zip").write_bytes(zipped({made_up.canvas_name(0, "a.ipynb"): FIVE}))
    run = course_command("grade", "in.zip", "--gradebook", "export.csv", cwd=tmp_path)
    assert "export from Moodle" in run.stderr and "Grading" not in run.stderr


def test_a_number_inside_a_report_places_it_only_if_no_other_has_it(tmp_path):
    typed = {"a.ipynb": number_of(0), "copy.ipynb": number_of(0), "b.ipynb": number_of(1)}
    assert owners(tmp_path, made_up.roster_export(2), typed) == [None, None, number_of(1)]


def test_a_mistyped_number_does_not_give_a_named_file_to_a_classmate(tmp_path):
    typed = {"deux_étudiante.ipynb": number_of(1), "report.ipynb": number_of(0)}
    assert owners(tmp_path, made_up.roster_export(3), typed) == [None, number_of(0)]


def test_blackboards_files_must_be_those_of_the_chosen_column(tmp_path):
    with pytest.raises(ValueError, match="named after 'Quiz', and not 'Lab'"):
        owners(
            tmp_path, made_up.blackboard_export(1), ["Quiz_u_attempt_2027-03-01-12-00-00_x.ipynb"]
        )


def test_without_an_order_in_the_names_the_files_times_count(tmp_path):
    def at(day, index, name):
        return zipfile.ZipInfo(made_up.roster_name(index, name), (2027, 3, day, 12, 0, 0))

    files = {at(1, 0, "z.ipynb"): FIVE, at(2, 0, "a.ipynb"): FOUR}
    files |= {at(1, 1, "a.ipynb"): FIVE, at(2, 1, "b.ipynb"): "damaged"}
    files |= {at(1, 2, "a.ipynb"): FIVE, at(1, 2, "b.ipynb"): FOUR}
    assert marks(grade(tmp_path, "roster", files))[:3] == ["4", "", "5"]
