"""An instructor's own drills, from the page in the docs to an exam and a handout."""

import base64
import gzip
import json
import re
import shlex
import shutil
import zipfile
from xml.etree import ElementTree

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
    page = (INSTALLED / "docs/exams.md").read_text("utf-8")
    example = re.search(r"```python\n(from regression_course.*?)```", page, re.DOTALL)[1]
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
        curvature = float(re.search(r"λ = ([\d.]+\d|\d)", first)[1])
        assert float(key.select_one(".solution b").text) == pytest.approx(2 / curvature, 1e-3)
        assert first == key.section.p.text and "seed" not in str(paper) and "Kept" not in str(paper)
        options = [option.text for option in paper.select(".options li")]
        assert f"2.\xa0({'abc'[options.index('Yes')]})" in key.select_one(".at-a-glance").text
        asked.add(first)
    assert len(asked) == 3

    again = shlex.split(key.code.text.replace("FOLDER", "../b/resit"))[1:]
    run_in(course, *again)
    assert contents(tmp_path / "b/resit") == (before := contents(folder))
    assert "Choose a new folder" in refusal_in(course, "exam", folder)
    assert contents(folder) == before


def test_choosing_by_name_and_by_time(course):
    assert "Questions: 2. Points: 2. Minutes: 6" in run_in(course, "exam", "../a", "--minutes=8")
    listed = run_in(course, "exam", "--questions", "nothing_left, own_limit")
    assert listed.index("nothing_left") < listed.index("own_limit") and "secret" not in listed
    assert "no nope" in refusal_in(course, "exam", "../b", "--questions=nope")
    assert "No question fits" in refusal_in(course, "exam", "../b", "--lessons=4")


def test_moodle_marks_as_its_importer_reads(course, tmp_path):
    run_in(course, "exam", "../a", "--pool=5", "--seed=1")
    quiz = ElementTree.parse(tmp_path / "a/moodle.xml").getroot()
    kinds = ["numerical", "multichoice", "numerical"]
    assert [q.get("type") for q in quiz] == [t for kind in kinds for t in ["category", *[kind] * 5]]
    assert re.fullmatch(r"\$course\$/top/Exam \w+/01 own_limit", quiz[0].findtext("category/text"))

    def marked(question, value):  # Moodle takes the first answer that fits
        for answer in question.iter("answer"):
            text = answer.findtext("text")
            if text == "*" or abs(float(text) - value) <= float(answer.findtext("tolerance")):
                return answer.get("fraction"), answer.findtext("feedback/text")

    for question in quiz[1:6]:
        curvature = float(
            re.search(r"λ = ([\d.]+\d|\d)", question.findtext("questiontext/text"))[1]
        )
        assert marked(question, float(f"{2 / curvature:.3g}"))[0] == "100"
        fraction, feedback = marked(question, 1 / curvature)
        assert fraction == "0" and "lands on the bottom" in feedback
        assert marked(question, 99)[0] == "0"
    choice = quiz[7]
    text, file = choice.findtext("questiontext/text"), choice.find("questiontext/file")
    assert re.search(r"\\\(\\frac\{\d+\}\{n\} &lt; x\\\)", text)
    assert f"@@PLUGINFILE@@/{file.get('name')}" in text
    assert "a <b>" in "".join(ElementTree.fromstring(base64.b64decode(file.text)).itertext())
    answers = {a.findtext("text"): a for a in choice.iter("answer")}
    assert [text for text, a in answers.items() if a.get("fraction") == "100"] == ["Yes"]
    assert "too shy" in answers["No"].findtext("feedback/text")


def test_canvas_gets_groups_ranges_and_figures(course, tmp_path):
    run_in(course, "exam", "../a", "--pool=5", "--seed=1")
    with zipfile.ZipFile(tmp_path / "a/qti.zip") as package:
        files = {name: package.read(name) for name in package.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == files.keys() - {"imsmanifest.xml"}
    (quiz,) = (
        ElementTree.fromstring(data) for data in files.values() if b"<questestinterop" in data
    )
    groups = quiz.findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [5, 5, 5]
    assert {group.findtext(".//{*}selection_number") for group in groups} == {"1"}

    def accepts(item, value):
        low, high = (float(item.findtext(f".//{{*}}{end}")) for end in ("vargte", "varlte"))
        return low <= value <= high

    for item in groups[0].iterfind("{*}item"):
        curvature = float(re.search(r"λ = ([\d.]+\d|\d)", item.findtext(".//{*}mattext"))[1])
        assert accepts(item, float(f"{2 / curvature:.3g}")) and not accepts(item, 1 / curvature)
        assert "lands on the bottom" in "".join(item.itertext())
    assert accepts(groups[2].find("{*}item"), 0)
    html = BeautifulSoup(groups[1].findtext(".//{*}mattext"), "html.parser")
    formula, figure = html.select("img")
    assert formula["data-equation-content"].startswith(r"\frac{")
    assert figure["src"].partition("/")[2] in files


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
    assert len(helpers.practice(3).questions[3]) == 2
    with pytest.raises(ValueError, match=r"from these: \[3\]"):
        helpers.practice(4)

    assert "part of the course" in refusal_in(course, "exam", "notebooks/final")
    assert "goes to students" in refusal_in(course, "exam", "../out/final")
    assert "holds the exam" in refusal_in(course, "handout", "final")
    for name in ("key-A.html", "moodle.xml", "qti.zip"):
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
