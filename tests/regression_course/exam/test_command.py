"""An instructor's own drills, from the page in the docs to an exam and a handout."""

import gzip
import json
import re
import shlex
import shutil

import pytest
from bs4 import BeautifulSoup

import helpers
from helpers._course.drills.practice import questions_in
from helpers._course.shared.locations import COURSE_VARIABLE, INSTALLED
from tests.support.command import STORED, edit, refusal_in, run_in

MORE = """
from regression_course.tasks import Plot

@drill(
    draw=lambda r: (r.randint(1, 400),),
    ask="Is $\\\\frac{{n}}{n} < x$ for <b>x</b> in R&D?",
    figure=lambda n: Plot("a <b>", "y", [([0, 1], [0, n])]),
    options=["Yes", ("No", "too shy", "Try {n}."), "Maybe"],
    working="Kept for the exam.",
    practice=False,
)
def secret_choice(n):
    return 0

@drill(draw=lambda r: (r.randint(1, 400),), ask="{n} − {n}?", working="Zero.", minutes=9)
def nothing_left(n):
    return 0.0
"""


@pytest.fixture
def course(course):
    page = (INSTALLED / "docs/own-drills.md").read_text("utf-8")
    example = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    (course / "notebooks/solutions/03_drills.py").write_text(example + MORE, "utf-8")
    return course


def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_keys_command_names_the_folder_of_private_drills(course, tmp_path):
    (tmp_path / "my drills").mkdir()
    (course / "notebooks/solutions/03_drills.py").rename(tmp_path / "my drills/03_drills.py")
    run_in(course, "exam", "../a", "--tasks=../my drills")
    command = page(tmp_path / "a/key-A.html").code.text.replace("FOLDER", "../b")
    run_in(course, *shlex.split(command)[1:])
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


def test_papers_keys_and_a_seed_that_gives_them_again(course, tmp_path):
    run_in(course, "exam", "../a/final", "--versions", "3", "--title=<R&D>/1")
    folder, asked = tmp_path / "a/final", set()
    for letter in "ABC":
        paper, key = (page(folder / f"{kind}-{letter}.html") for kind in ("paper", "key"))
        first = paper.section.p.text
        curvature = float(re.search(r"λ\xa0=\xa0([\d.]+\d|\d)", first)[1])
        assert "to 3 decimal places" in paper.section.text
        assert float(key.select_one(".solution b").text) == pytest.approx(2 / curvature, abs=5.1e-4)
        assert first == key.section.p.text and "seed" not in str(paper) and "Kept" not in str(paper)
        options = [option.text for option in paper.select(".options li")]
        assert f"3.\xa0({'abc'[options.index('Yes')]})" in key.select_one(".at-a-glance").text
        asked.add(first)
    assert len(asked) == 3

    again = shlex.split(key.code.text.replace("FOLDER", "../b/resit"))[1:]
    run_in(course, *again)
    assert contents(tmp_path / "b/resit") == (before := contents(folder))
    assert "Choose a new folder" in refusal_in(course, "exam", folder)
    assert contents(folder) == before


def test_choosing_by_name_and_by_time(course):
    assert re.search("Questions: 2. Points: 2,.* Minutes: 6", run_in(course, "exam", "--minutes=7"))
    listed = run_in(course, "exam", "--questions", "nothing_left, own_limit")
    assert listed.index("nothing_left") < listed.index("own_limit") and "secret" not in listed
    assert "no nope" in refusal_in(course, "exam", "../b", "--questions=nope")
    assert "No question fits" in refusal_in(course, "exam", "../b", "--lessons=4")


def asked_in(folder):
    """The first question of each paper and each quiz version, by its one random number."""
    texts = [path.read_text("utf-8") for path in [*folder.glob("paper*"), folder / "moodle.xml"]]
    # The stored exams have ordinary spaces, and new exams have no-break spaces.
    return set(re.findall(r"λ(?: = |\xa0=\xa0)([\d.]+)\. Above", "".join(texts)))


def test_resits_ask_the_same_things_and_repeat_no_version(course, tmp_path):
    run_in(course, "exam", "../a", "--seed=1", "--questions=nothing_left,own_limit", "--pool=40")
    run_in(course, "exam", "../b", "--seed=1", "--resit-of=../a", "--pool=40")
    run_in(course, "exam", "../c", "--seed=1", "--resit-of=../b", "--pool=40")
    a, b, c = (asked_in(tmp_path / name) for name in "abc")
    assert len(a | b | c) == 3 * 42
    key = page(tmp_path / "c/key-A.html")
    assert [code.text for code in key.select(".solution code")] == ["nothing_left", "own_limit"]
    run_in(course, *shlex.split(key.code.text.replace("FOLDER", "../d"))[1:])
    assert contents(tmp_path / "c") == contents(tmp_path / "d")

    assert "Leave out" in refusal_in(course, "exam", "../e", "--resit-of=../a", "--points=1")
    assert "no readable exam.json" in refusal_in(course, "exam", "../e", "--resit-of=notebooks")
    run_in(course, "exam", "../all", "--pool=200", "--versions=26", "--questions=own_limit")
    assert "used every version" in refusal_in(course, "exam", "../e", "--resit-of=../all")


@pytest.mark.parametrize("stored", ["release_1_2/exam", "exam_format_2"])
def test_a_stored_exam_can_have_a_resit(course, tmp_path, stored):
    said = run_in(course, "exam", "../resit", "--seed=1", "--resit-of", STORED / stored)
    assert "Questions: 1." in said and ("earlier release" in said) == ("1_2" in stored)
    before = asked_in(STORED / stored)
    assert len(before) == 3 and not before & asked_in(tmp_path / "resit")
    shutil.copy(STORED / stored / "key-A.html", course / "notebooks/extra.bin")
    assert "part of an exam" in refusal_in(course, "handout", "../other.zip")


def test_a_later_exam_can_avoid_the_questions_of_an_earlier_one(course):
    run_in(course, "exam", "../a", "--questions=own_limit")
    listed = run_in(course, "exam", "--avoid=../a")
    assert "own_limit" not in listed and "nothing_left" in listed


def test_a_written_question_has_room_on_the_paper_and_its_rubric_only_in_the_key(course, tmp_path):
    run_in(course, "exam", "../a", "--questions=own_advice")
    paper, key = (page(tmp_path / f"a/{kind}-B.html") for kind in ("paper", "key"))
    assert "two or three sentences" in paper.text and paper.select(".lines")
    assert "2 points" in paper.h2.text and "Paper B, question 1 of 1" in paper.h2.text
    assert "1 point:" not in paper.text and len(key.select(".solution li")) == 2
    limit = 2 / float(re.search(r"curvature ([\d.]+\d|\d)", paper.text)[1])
    assert f"{limit:.4g}" in key.select_one(".solution").text


@pytest.mark.parametrize("text", ["x<y and y>0", "a <b>b</b> &", "It costs $5.", r"\$5 or \$6"])
def test_signs_in_a_question_stay_text(course, tmp_path, text):
    edit(course / "notebooks/solutions/03_drills.py", '"{n} − {n}?"', repr(text))
    run_in(course, "exam", "../a", "--questions=nothing_left")
    assert page(tmp_path / "a/paper-A.html").section.p.text == text.replace("\\", "")


def test_students_get_the_practice_versions_and_nothing_of_an_exam(course, tmp_path, monkeypatch):
    run_in(course, "exam", "final", "--seed=1", "--versions=20")
    run_in(course, "handout", "../out")
    handed_out = b"".join(p.read_bytes() for p in (tmp_path / "out").rglob("*") if p.is_file())
    packed = (tmp_path / "out/notebooks/exercises/checks/03_practice.json.gz").read_bytes()
    assert b"Kept for the exam" not in handed_out + gzip.decompress(packed)
    practised = {version["ask"] for version in questions_in(packed)[0]}
    papers = {str(page(path).section.p) for path in course.glob("final/paper*")}
    assert len(practised) == 40 and len(papers) == 20 and not papers & practised

    monkeypatch.chdir(tmp_path / "out/notebooks")
    monkeypatch.delenv(COURSE_VARIABLE, raising=False)
    assert len(helpers.practice(3).questions[3]) == 3
    with pytest.raises(ValueError, match=r"from these: \[3\]"):
        helpers.practice(4)

    assert "part of the course" in refusal_in(course, "exam", "notebooks/final")
    assert "goes to students" in refusal_in(course, "exam", "../out/final")
    assert "holds the exam" in refusal_in(course, "handout", "final")
    for name in ("key-A.html", "moodle.xml", "qti.zip", "exam.json"):
        shutil.copy(course / "final" / name, course / "notebooks/extra.bin")
        assert "part of an exam" in refusal_in(course, "handout", "../other.zip")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("λ = {curvature}", "λ = {curvatur}", "{curvatur} is none of the variables"),
        ("lambda curvature: 1 /", "lambda curvature: 2 /", "no usable version"),
        ("lambda curvature: 1 / curvature", "lambda c: 1 / c", "no variable c"),
        ("λ = {curvature}", "λ = {curvature:.2f}", "{curvature:.2f} is none"),
        ("λ = {curvature}", r"$\theta$", "Put an r"),
        ("    return 0\n", "    return n > 9\n", "position of an option"),
        ("(random.randint(2", "(__import__('random').randint(2", "only the Random"),
        ("minutes=9", "tolerance=5", "0.05 for 5%"),
        ("minutes=9", "decimals=0.01", "whole number from 1"),
        ("minutes=9", "decimals=2, tolerance=0.1", "only one of"),
        ("minutes=9", "written=True", "begin with their points"),
        ("minutes=9", "rubric='1 point: all of it'", "must be a list"),
        ("minutes=9", "points=3, rubric=['1 point: a', '1 point: b']", "adds up to 2"),
        ("    return 0.0", "    pass", "must return its answer"),
        ("{n} − {n}?", "From ${n} take ${n}.", "For a dollar sign"),
        ("{n} − {n}?", "${n}-${n}?", "For a dollar sign"),
        ("{n} − {n}?", "{n}*0*{n}?", "Write ×"),
        ("def nothing_left", "def own_limit", "Rename one"),
        ("    return 0\n", "    return 3\n", "position of an option"),
    ],
)
def test_a_fault_in_a_drill_is_named_with_its_file(course, old, new, message):
    edit(course / "notebooks/solutions/03_drills.py", old, new)
    said = refusal_in(course, "exam", "../a")
    assert message in said and "03_drills.py" in said


def test_a_folder_of_ones_own_can_hold_only_drills(course, tmp_path):
    (tmp_path / "mine").mkdir()
    (course / "notebooks/solutions/03_drills.py").rename(tmp_path / "mine/03_private_drills.py")
    assert "secret_choice" in run_in(course, "exam", "--tasks", "../mine")
    assert "practise" not in run_in(course, "handout", "../out.zip", "--tasks", "../mine")
    edit(tmp_path / "mine/03_private_drills.py", "minutes=9", "practice=True")
    assert "practise" in run_in(course, "handout", "../out.zip", "--tasks", "../mine")


def test_format_1_of_the_practice_versions_is_read():
    stored = json.loads((STORED / "practice_format_1.json").read_bytes())
    assert questions_in(gzip.compress(json.dumps(stored).encode()))[0][0]["answer"] == [0.5, 0.005]
    with pytest.raises(ValueError, match="newer release"):
        questions_in(gzip.compress(json.dumps(stored | {"format": 99}).encode()))
