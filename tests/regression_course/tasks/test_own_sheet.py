"""An instructor's own sheet, made from the very text of the manual, outside the checkout."""

import json
import re
import shutil
from dataclasses import replace

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from helpers import choose
from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.feedback import Feedback
from helpers._course.checking.judge import judge
from helpers._course.checking.observation import observe
from helpers._course.shared.locations import INSTALLED
from regression_course.course import read_course
from regression_course.refresh import refresh
from regression_course.tasks.blank_sheet import BLANK
from regression_course.tasks.checks_file import checks_as_json
from regression_course.tasks.sheets import load_sheet
from tests.support.classroom import SOLVED, Graded, hand_in
from tests.support.command import SAMPLE, course_command, edit, execute, refusal_in, run_in

MANUAL = (INSTALLED / "docs/own-sheets.md").read_text("utf-8")
(_, TASKS), *CELLS = re.findall(r"```(python|markdown)\n(.*?)\n```", MANUAL, re.DOTALL)
PRECISION = "worst_miss: within 0.1% of the exact value. 4 significant digits are enough."
DOTS = BLANK.removeprefix(r"\1")


def changed(old, new):
    assert any(re.search(old, source) for _kind, source in CELLS)
    return [(kind, re.sub(old, new, source)) for kind, source in CELLS]


def write_lab(folder, tasks=TASKS, cells=CELLS, name="lab"):
    notebook = new_notebook(cells=[new_markdown_cell("# Lab")])
    for kind, source in cells:
        notebook.cells.append(
            new_code_cell(source) if kind == "python" else new_markdown_cell(source)
        )
        if source.startswith("It rests"):
            notebook.cells[-1].metadata.tags = ["answer"]
    files = {f"{name}_tasks.py": tasks, f"{name}.ipynb": nbformat.writes(notebook)}
    return hand_in(folder / "solutions", files).parent


def answered(desk, number, body, letter, miss="largest_error(report.alcohol, 12)"):
    """The sheet as a student saves it, and what it showed them."""
    sheet = nbformat.read(desk / "lab.ipynb", 4)
    sheet.cells = [cell for cell in sheet.cells if cell.id != "it-is-graded"]
    for at, old, new in [
        (1, 'NUMBER = ""', f'NUMBER = "{number}"'),
        (1, 'CODE = ""', 'CODE = "spring"'),
        (2, DOTS, body),
        (3, '"?"', f'"{letter}"'),
        (4, DOTS, f"worst_miss = {miss}"),
    ]:
        sheet.cells[at].source = sheet.cells[at].source.replace(old, new)
    sheet.cells[6].source = f"Words of {number}."
    nbformat.write(sheet, desk / f"{number}.ipynb")
    execute(sheet, desk)
    outputs = [cell.outputs[0] for cell in sheet.cells if cell.get("outputs")]
    return nbformat.writes(sheet), [o.get("text") or o.data["text/plain"] for o in outputs]


def test_it_is_built_checked_and_graded(tmp_path):
    write_lab(tmp_path / "my-lab")
    course_command("refresh", "my-lab", cwd=tmp_path, check=True)
    desk = shutil.copytree(tmp_path / "my-lab/exercises", tmp_path / "student")
    assert not any(re.search(rb"abs\(|It rests", path.read_bytes()) for path in desk.rglob("*.*"))

    right, shown = answered(desk, "101", "return abs(y - y_pred).max()", "b")
    assert "correct" in shown[1] and "correct" in shown[2] and "Nothing is missing" in shown[4]
    wrong, told = answered(desk, "102", "return (y - y_pred).max()", "a")
    assert "A miss can be negative." in told[1] and "MAE taken for RMSE" in told[2]
    copied = answered(desk, "103", "return abs(y - y_pred).max()", "b", "1.234")[0]
    files = {"a.ipynb": right, "b.ipynb": wrong, "c.ipynb": copied, "three.ipynb": SOLVED}

    forgotten = Graded(hand_in(tmp_path / "submissions", files), cwd=tmp_path)
    assert forgotten.score("a.ipynb") == ("", "") and "--tasks" in forgotten.summary
    graded = Graded("submissions", "--tasks=my-lab", "--force", cwd=tmp_path)
    totals = [("6 (incomplete)", "10"), ("2 (incomplete)", "10"), ("4 (incomplete)", "10")]
    assert [graded.score(name) for name in files] == [*totals, ("5", "8")]
    assert told[1].partition("\nStuck?")[0].replace("not yet", "not correct") in graded.feedback(
        "b.ipynb"
    ) and "follows" in graded.feedback("b.ipynb")
    assert "Words of 102." in (tmp_path / "grades-marking.html").read_text("utf-8")

    for old, new in [
        ("return max", "return min"),
        ("own_rows(30", "own_rows(31"),
        ("points=2", "points=2, tolerance=0.1"),
        ('right="b"', 'right=["b", "c"]'),
    ]:
        write_lab(tmp_path / "my-lab", TASKS.replace(old, new))
        stale = course_command("grade", "submissions", "--tasks=my-lab", "--force", cwd=tmp_path)
        assert stale.returncode == 1 and "differ from the students' ticks" in stale.stderr


SHARED = re.sub(r"own_rows\(30.*", "given(alcohol=np.array([9.25, 13]))", TASKS)
SHARED = "import numpy as np\n" + SHARED.replace("own_rows", "given, slip")
SHARED += "\nslip('signs kept', 'Take sizes.', largest_error=lambda y, p: max(y - p))"
RECORDED_PROGRESS = "from helpers import choose\nhurt_most = choose('a')\nprogress()"
TRY_EACH = """for letter in "ab":
    hurt_most = choose(letter)
    if check(hurt_most):
        break
    hurt_most = choose("a")"""


def test_a_practice_sheet_says_whether_a_shared_number_is_right(tmp_path):
    course_command("refresh", write_lab(tmp_path, SHARED), check=True)
    numbers = ("2.75", "1", "7.001", "2.8")
    shown = [answered(tmp_path / "exercises", "1", DOTS, "?", n)[1][2] for n in numbers]
    assert [text.splitlines()[0] for text in shown] == [
        "✓ worst_miss: 2.75 is right.",
        "✗ worst_miss: not yet. The number matches a known mistake: signs kept. Take sizes.",
        "✗ worst_miss: not yet.",
        "✗ worst_miss: not yet.",
    ]
    assert [PRECISION in text for text in shown] == [False, True, True, True]
    assert ["fewer than 4 significant" in text for text in shown] == [False, True, False, True]


def test_a_graded_sheet_goes_out_with_no_key(course, tmp_path):
    write_lab(tmp_path / "my-lab", SHARED)
    (course / "course.toml").write_text('editions = ["en"]\nown_sheets = ["../my-lab"]')
    run_in(course, "refresh", "../my-lab")
    edit(course / "course.toml", "editions", 'graded = ["lab", 3]\neditions')
    assert "Whether course.toml lists as graded" in refusal_in(
        course, "handout", "../a.zip", "--graded=lab"
    )
    run_in(course, "refresh", "../my-lab", "notebooks/solutions/03_exercises.ipynb")
    run_in(course, "handout", "../out", "--graded=lab,3")
    everything = b"".join(
        path.read_bytes() for path in (tmp_path / "out").rglob("*.*") if path.is_file()
    )
    for secret in (
        "Squaring makes",
        "MAE taken",
        "signs kept",
        "[2.75]",
        "stepping with the gradient",
    ):
        assert secret.encode() not in everything
    desk = tmp_path / "out/notebooks/exercises"
    a, b, c = (
        answered(desk, "1", DOTS, *pair) for pair in [("a", "1"), ("b", "2.75"), ("c", "[]")]
    )
    assert a[1][1].replace(", a,", ", b,") == b[1][1] and "is recorded" in b[1][1]
    assert a[1][2].replace("= 1\n", "= 2.75\n") == b[1][2] and PRECISION in b[1][2]
    done = new_code_cell(
        "from helpers import progress\nlargest_error = lambda y, p: max(abs(y - p))"
    )
    sheet = new_notebook(cells=[done, new_code_cell(RECORDED_PROGRESS)])
    execute(sheet, desk)
    said = sheet.cells[1].outputs[0].data["text/html"]
    assert "<b>● 2 of 2 done" in said and "may be right or wrong" in said
    assert "The options are a, b." in c[1][1] and "one finite number" in c[1][2]

    asks_the_grader = a[0].replace('"check(hurt_most)"', json.dumps(TRY_EACH))
    files = {"a.ipynb": asks_the_grader, "b.ipynb": b[0]}
    graded = Graded(hand_in(tmp_path / "in", files), course=course, cwd=tmp_path)
    assert [(row["hurt_most"], row["worst_miss"]) for row in graded.rows.values()] == [
        ("0", "0"),
        ("1", "2"),
    ]


def test_the_grader_has_the_files_beside_a_sheet(tmp_path):
    hand_in(tmp_path, {"exercises/level.txt": "12"})
    cells = changed(r"alcohol, 12\)", 'alcohol, np.loadtxt("../exercises/level.txt"))')
    course_command("refresh", write_lab(tmp_path, cells=cells), check=True)
    sheet = (tmp_path / "solutions/lab.ipynb").read_text("utf-8")
    sheet = sheet.replace("report.record(", "open('../../data/README.md'); report.record(")
    folder = hand_in(tmp_path / "in", {"a.ipynb": sheet})
    graded = Graded(folder, "--tasks", tmp_path, cwd=tmp_path)
    assert graded.rows["a.ipynb"]["worst_miss"] == "2" and "Skipped" not in graded.feedback(
        "a.ipynb"
    )


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (changed(r"alcohol, 12\)", "alcohol, 11)"), "disagree.*worst_miss is .* there"),
        (changed(r"report.record\(.*", ""), "worst_miss is not recorded"),
        (changed(r"\(4 points\)", ""), "needs one heading of its own"),
        (changed("### Write-up 1", "### Essay"), "written answers would go unmarked"),
        (changed("It rests", "Untagged, it rests"), "has no place for its answer"),
        (
            changed("worst_miss=worst_miss", "worst_miss=abs(report.alcohol - 12).max()"),
            "give away the answer to worst_miss",
        ),
    ],
)
def test_a_notebook_that_disagrees_with_its_tasks_is_not_handed_out(tmp_path, cells, message):
    with pytest.raises(ValueError, match=message):
        list(refresh(read_course(SAMPLE), [write_lab(tmp_path, cells=cells)]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


@pytest.mark.parametrize(
    ("tasks", "message"),
    [
        (TASKS + "\n" + TASKS, r"line \d+: Two tasks are called largest_error"),
        (TASKS.replace("largest_error", "gradient"), "both have a task called gradient"),
        (TASKS.replace("points=3", "points=-3"), "points must be a positive number"),
        (TASKS.replace("points=3", "marks=3"), r"line \d+: .*'marks'"),
        (TASKS.replace("max(y - y_pred)", "max(abs(y - y_pred))"), "results of the right answer"),
        (
            TASKS.replace("max(y - y_pred)", "max(y - p)"),
            "'no absolute value' of largest_error raised NameError",
        ),
        (TASKS.replace("largest_error", "total"), "has a column called total"),
        (TASKS.replace("points=3", "ready_made='max'"), "must be a list"),
        (
            "from random import random\n"
            + TASKS.replace("=two_vectors", "=lambda *_: (random(), 1)"),
            "only from the generator",
        ),
        (TASKS.replace("=two_vectors", "=lambda g, rows: g.random(rows)"), "must return a tuple"),
        (TASKS.replace("=two_vectors", "=lambda g, rows: ({}, {})"), "is a dict"),
        (TASKS.replace("return max(", "return str("), "must return a number"),
        (TASKS + "\n(", "SyntaxError"),
        (TASKS.replace("data, largest_error", "data, largest"), "takes largest, which is none of"),
        (TASKS.replace("own_rows(30", "own_rows(30000"), "columns of one length that is above"),
        (TASKS.replace("alcohol=", "check="), "has its own check"),
        (SHARED.replace("largest_error=", "mean="), "other values for parameters"),
        (TASKS.partition("@number")[0], "no number called worst_miss"),
    ],
)
def test_a_fault_in_the_tasks_is_named(tmp_path, tasks, message):
    with pytest.raises(ValueError, match=message):
        list(refresh(read_course(SAMPLE), [write_lab(tmp_path, tasks)]))


def test_a_solution_that_fails_its_own_task_is_not_handed_out(tmp_path):
    write_lab(tmp_path, cells=changed("np.max", "np.min"))
    with pytest.raises(ValueError, match=r"check\(largest_error\) passing"):
        list(refresh(read_course(SAMPLE), [tmp_path]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


def test_an_answer_without_markers_is_not_handed_out(tmp_path):
    write_lab(tmp_path, cells=changed(r" *# \w+ SOLUTION\n", ""))
    with pytest.raises(ValueError, match="give away the answer to largest_error"):
        list(refresh(read_course(SAMPLE), [tmp_path]))
    assert not (tmp_path / "exercises/lab.ipynb").exists()


def test_a_renamed_sheet_leaves_no_stale_checks(tmp_path):
    hand_in(
        tmp_path,
        {"exercises/checks/a.tasks.json": '{"format": 1, "tasks": [{"name": "largest_error"}]}'},
    )
    list(refresh(read_course(SAMPLE), [write_lab(tmp_path)]))
    assert [path.name for path in (tmp_path / "exercises/checks").iterdir()] == ["lab.tasks.json"]


def test_a_sheet_of_write_ups_alone_loses_no_answer(tmp_path):
    first, answer = CELLS[4:6]
    second = ("markdown", "### Write-up 2: causes (2 points)\n\nDoes alcohol cause a high rating?")
    course_command("refresh", write_lab(tmp_path, "", [first, answer, second, answer]), check=True)
    blank = nbformat.read(tmp_path / "exercises/lab.ipynb", 4)
    printing = new_code_cell("print(1)", outputs=[new_output("stream", text="Printed words.")])
    files = {
        "blank.ipynb": nbformat.writes(blank),
        "no headings.ipynb": nbformat.writes(
            new_notebook(cells=[blank.cells[0], new_markdown_cell("Mine")])
        ),
        "no title.ipynb": nbformat.writes(new_notebook(cells=[*blank.cells[1:], printing])),
    }
    graded = Graded(hand_in(tmp_path / "in", files), "--tasks=.", cwd=tmp_path)
    assert [row["total"] for row in graded.rows.values()] == ["0", *["0 (incomplete)"] * 2]
    assert "Printed words." in (tmp_path / "grades-marking.html").read_text("utf-8")

    (tmp_path / "in/no headings.ipynb").unlink()
    write_lab(tmp_path, "", [("markdown", second[1].replace("up 2", "up 1")), answer])
    refusal = course_command("grade", "in", "--tasks=.", "--force", cwd=tmp_path).stderr
    assert "Write-up 1 of lab is write-up 2 in what was handed in" in refusal


def test_a_question_accepts_several_options_and_a_graded_sheet_shows_none(course, tmp_path):
    write_lab(tmp_path, TASKS.replace('right="b"', 'right=["c", "b"]'))
    sheet = load_sheet(read_course(course), tmp_path / "solutions/lab_tasks.py")
    for is_graded, outcomes in [
        (False, "wrong passed passed wrong"),
        (True, "recorded " * 3 + "wrong"),
    ]:
        stored = json.loads(checks_as_json(replace(sheet, is_graded=is_graded)))
        question = CompiledTask.from_stored(stored["tasks"][1])
        verdicts = [judge(question, observe(choose(letter), question)) for letter in "abcd"]
        assert [verdict.outcome.name.lower() for verdict in verdicts] == outcomes.split()
        assert "The options are a, b, c." in Feedback(verdicts[3]).message
        assert bool(question.accepted) != is_graded


def test_a_misspelt_graded_sheet_is_not_built_with_its_key(course, tmp_path):
    (course / "course.toml").write_text('graded = ["Lab"]')
    assert "lists Lab as graded" in refusal_in(course, "refresh", write_lab(tmp_path / "my-lab"))
    assert not (tmp_path / "my-lab/exercises").exists()


def test_a_graded_sheet_has_hints_only_if_the_course_says_so(course, tmp_path):
    checks = write_lab(tmp_path / "my-lab") / "exercises/checks/lab.tasks.json"
    settings = 'editions = ["en"]\nown_sheets = ["../my-lab"]\ngraded = ["lab"]\n'
    (course / "course.toml").write_text(settings)
    run_in(course, "refresh", "../my-lab")
    assert json.loads(checks.read_bytes())["tasks"][0]["hints"] == []
    assert b"Which residual" not in checks.read_bytes()
    (course / "course.toml").write_text(settings + "graded_hints = true")
    assert "refresh" in refusal_in(course, "handout", "../a.zip", "--graded=lab")
    run_in(course, "refresh", "../my-lab")
    _idea, example = json.loads(checks.read_bytes())["tasks"][0]["hints"]
    assert example["result"] == 3
