"""An exam's quizzes, read and marked by the rules that Moodle and Canvas follow."""

import base64
import re
import zipfile
from decimal import Decimal
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup

from tests.support.command import copy_of_sample, run_in

DRILLS = r'''
from regression_course.tasks import Mistake, Plot, drill

def a_number(r):
    return (r.randint(3, 4000),)

@drill(
    draw=a_number,
    ask="With λ = {n}, what is −λ / 7?",
    working="It is {answer}.",
    mistakes=[Mistake("the sign", "Keep the minus.", lambda n: n / 7)],
    hint="Divide by 7.",
    decimals=2,
    points=2,
)
def rounded(n):
    return -n / 7

@drill(
    draw=a_number,
    ask=r"""Is $\frac{{n}}{n} < x$ for <b>x</b> in R&D, at \$5, \$\$ or `\(a\)`?

With $\left\{x\right.$ and $y^{2}$, is `len(y)` (n) &lt; 5 $ :) at www.example.org?

| weight | error |
|--:|---|
| −2.9 | 1 |
""",
    figure=lambda n: Plot("a <b>", "f(y)", [([0, 1], [0, n])]),
    options=["Yes", (r"No: a<b & \$1", "too shy", "Try x<y & (y)."), "$x^2$"],
    hint="Is p<q?",
    working="Since a<b & c>d.",
)
def choice(n):
    return 0

@drill(
    draw=a_number,
    ask="The test error is {n}. Advise.",
    working="An error of {n} shows overfitting.",
    rubric=["1 point: names the cause.", "1.25 points: gives a remedy."],
    written=True,
)
def advice(n):
    pass

@drill(draw=a_number, ask="With λ = {n}, what is λ − λ?", working="Zero.")
def zero(n):
    return 0.0

@drill(draw=a_number, ask="With λ = {n}, what is 3λ?", working="Multiply.", points=2)
def whole(n):
    return 3 * n

@drill(draw=a_number, ask="With λ = {n}, what is λ / 8?", working="Divide.", decimals=3)
def exact(n):
    return n / 8

@drill(draw=a_number, ask="With λ = {n}, what is 0.1 / λ?", working="Divide.", decimals=7)
def tiny(n):
    return 0.1 / n

@drill(draw=a_number, ask="With λ = {n}, estimate 1 / √λ.", working="Guess.", tolerance=0.05)
def estimate(n):
    return n**-0.5
'''
NAMES = re.findall(r"\)\ndef (\w+)\(n\)", DRILLS)
POINTS = [2, 1, 2.25, 1, 2, 1, 1, 1]
POOL = 12
OPTIONS = ["--seed=1", "--versions=1", f"--pool={POOL}", "--title=/<R&D>/1"]
# For each calculation: its result, and the unit of the last place that it asks for.
CALCULATIONS = {
    "rounded": (lambda n: -n / 7, "0.01"),
    "zero": (lambda n: n - n, "0.01"),
    "whole": (lambda n: 3 * n, "1"),
    "exact": (lambda n: n / 8, "0.001"),
    "tiny": (lambda n: 1 / (10 * n), "0.0000001"),
}


class Exam:
    """The files of one exam, with each drill's questions in Moodle and in Canvas."""

    def __init__(self, course, name, *options):
        (course / "notebooks/solutions/03_drills.py").write_text(DRILLS, "utf-8")
        self.course, self.folder = course, course.parent / name
        self.printed = run_in(course, "exam", self.folder, *OPTIONS, *options)
        self.categories, self.moodle = [], {}
        for question in ElementTree.parse(self.folder / "moodle.xml").getroot():
            if question.get("type") == "category":
                self.categories.append(question.findtext("category/text"))
            else:
                name = question.findtext("name/text").split()[0]
                self.moodle.setdefault(name, []).append(question)
        with zipfile.ZipFile(self.folder / "qti.zip") as package:
            self.files = {name: package.read(name) for name in package.namelist()}
        self.assessment = self._xml_with(b"<questestinterop")[0]
        self.settings = self._xml_with(b"<quiz ")
        self.groups = self.assessment.findall("{*}section/{*}section")
        self.canvas = {g.get("title")[3:]: g.findall("{*}item") for g in self.groups}

    def _xml_with(self, start):
        (content,) = (content for content in self.files.values() if start in content)
        return ElementTree.fromstring(content)


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    return Exam(copy_of_sample(tmp_path_factory.mktemp("quizzes") / "course"), "a")


def soup(html):
    return BeautifulSoup(html, "html.parser")


def moodle_text(element, tag="questiontext"):
    return soup(element.findtext(f"{tag}/text"))


def canvas_text(element):
    return soup(element.findtext(".//{*}mattext"))


def comments(item):
    return {each.get("ident"): canvas_text(each).text for each in item.iterfind("{*}itemfeedback")}


def number_in(text):
    return Decimal(re.search(r"λ\xa0=\xa0(\d+)", text.text)[1])


def moodle_marks(question, typed):
    """Return the mark and the feedback of the first answer that fits, in floats as in Moodle."""
    for answer in question.iter("answer"):
        if answer.findtext("text") != "*":
            value, margin = float(answer.findtext("text")), float(answer.findtext("tolerance"))
            margin += 1e-14 * max(margin, abs(value), 1e-14)
            if not value - margin <= float(typed) <= value + margin:
                continue
        return answer.get("fraction"), moodle_text(answer, "feedback").text


def canvas_accepts(item, answer):
    """Type an answer as the question says. Canvas rounds it, and then compares decimals."""
    factor = re.search(r"multiplied by (\d+)", canvas_text(item).text)
    typed = Decimal(f"{float(answer * int(factor[1] if factor else 1)):.4f}")
    value, low, high = (
        Decimal(item.findtext(f".//{{*}}or//{{*}}{test}"))
        for test in ("varequal", "vargte", "varlte")
    )
    assert value - low == high - value  # the importer keeps only the upper margin
    return low <= typed <= high


def numerical_questions(exam, name):
    """Yield each version's number, and a function that says whether a system accepts an answer."""
    assert len(exam.moodle[name]) == len(exam.canvas[name]) == POOL
    for question, item in zip(exam.moodle[name], exam.canvas[name], strict=True):
        yield number_in(moodle_text(question)), lambda x, q=question: moodle_marks(q, x)[0] == "100"
        yield number_in(canvas_text(item)), lambda x, i=item: canvas_accepts(i, x)


@pytest.mark.parametrize("name", CALCULATIONS)
def test_both_accept_the_rounded_answer_and_one_unit_of_rounding_error(exam, name):
    result, unit = CALCULATIONS[name][0], Decimal(CALCULATIONS[name][1])
    for n, accepts in numerical_questions(exam, name):
        answer = result(n).quantize(unit, "ROUND_HALF_UP")
        steps = [step for step in range(-3, 4) if accepts(answer + step * unit)]
        assert steps == ([0] if answer == result(n) else [-1, 0, 1])
        assert not accepts(answer + unit * Decimal("1.6"))


def test_both_accept_the_ends_of_an_estimates_range(exam):
    for n, accepts in numerical_questions(exam, "estimate"):
        for percent, is_right in [(94, False), ("95.01", True), ("104.99", True), (106, False)]:
            assert accepts(Decimal(percent) / 100 / n.sqrt()) == is_right


def test_both_show_the_rounded_answer_and_say_how_to_type_it(exam):
    for question, item in zip(exam.moodle["rounded"], exam.canvas["rounded"], strict=True):
        answer = round(-number_in(canvas_text(item)) / 7, 2)
        assert Decimal(question.findtext("answer/text")) == answer
        assert Decimal(item.findtext(".//{*}varequal")) == answer
        for text in (moodle_text(question).text, canvas_text(item).text):
            assert "2 decimal places" in text and "decimal point" in text
            assert "multiplied" not in text
    for name in ("choice", "advice"):
        assert "decimal point" not in moodle_text(exam.moodle[name][0]).text
        assert "decimal point" not in canvas_text(exam.canvas[name][0]).text


def test_a_wrong_number_gets_its_cause(exam):
    for question, item in zip(exam.moodle["rounded"], exam.canvas["rounded"], strict=True):
        wrong = round(number_in(canvas_text(item)) / 7, 2)
        assert moodle_marks(question, wrong) == ("0", "Likely cause: the sign. Keep the minus.")
        assert moodle_marks(question, 9999) == ("0", "Divide by 7.")
        assert not canvas_accepts(item, wrong)
        assert f"If you got {wrong}: Likely cause" in comments(item)["general_incorrect_fb"]


def test_options_keep_their_text_their_marks_and_their_feedback(exam):
    cause = "Likely cause: too shy. Try x<y & (y)."
    for question, item in zip(exam.moodle["choice"], exam.canvas["choice"], strict=True):
        assert question.get("type") == "multichoice"
        assert {
            soup(a.findtext("text")).text: (a.get("fraction"), moodle_text(a, "feedback").text)
            for a in question.iter("answer")
        } == {"Yes": ("100", ""), "No: a<b & $1": ("0", cause), r"\(x^2\)": ("0", "Is p<q?")}

        labels = item.iterfind(".//{*}response_label")
        options = {label.get("ident"): canvas_text(label).text for label in labels}
        effects = {}
        for rule in item.iterfind(".//{*}respcondition"):
            link = rule.find("{*}displayfeedback")
            effect = rule.findtext("{*}setvar") or comments(item)[link.get("linkrefid")]
            effects[options.get(rule.findtext(".//{*}varequal"))] = effect
        working = "Since a<b & c>d."
        assert effects == {"Yes": "100", "No: a<b & $1": cause, "": "Is p<q?", None: working}


def test_an_instructors_signs_arrive_as_text_and_tables_have_padding(exam):
    moodle, canvas = moodle_text(exam.moodle["choice"][0]), canvas_text(exam.canvas["choice"][0])
    paper = soup((exam.folder / "paper-A.html").read_text("utf-8"))
    for text in (paper, moodle, canvas):
        assert r"for <b>x</b> in R&D, at $5, $$ or \(a\)?" in text.text
        assert "is len(y) (n) < 5 $ :) at www.example.org?" in text.text
    # MathJax looks for its delimiters within one piece of text.
    assert len(moodle.find_all(string=re.compile(r"\$\$|\\\("))) == 3
    assert not canvas.find_all(string=re.compile(r"\$\$|\\\("))
    assert re.search(r"\\\(\\frac\{\d+\}\{n\} < x\\\)", moodle.text)
    formula = canvas.select_one(".equation_image")
    assert re.fullmatch(r"\\frac\{\d+\}\{n\} < x", formula["data-equation-content"])
    assert formula["data-equation-content"] in unquote(unquote(formula["src"]))
    for text in (moodle, canvas):
        cells = text.select("th, td")
        assert len(cells) == 4 and all("padding:" in cell["style"] for cell in cells)
        assert cells[2]["style"].endswith(";text-align:right")


def test_moodles_filters_have_nothing_to_work_on(exam):
    questions = [each[0] for each in exam.moodle.values()]
    texts = [e.findtext("text") for q in questions for e in q.iterfind(".//*[@format='html']")]
    assert any("len(y)" in html for html in texts)
    for html in texts:
        # The filters skip from a nolink span to the first end of any span.
        exposed = soup(re.sub(r'<span class="nolink">.*?</span>', "", html, flags=re.DOTALL))
        assert not exposed.text.strip() and not exposed.select("img, span")
        assert not re.search(r"\{[^}]*<", html)  # the MathJax filter would escape that tag


def test_figures_are_packed_with_their_questions(exam):
    manifest = ElementTree.fromstring(exam.files["imsmanifest.xml"])
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    assert listed == exam.files.keys() - {"imsmanifest.xml"}
    for question, item in zip(exam.moodle["choice"], exam.canvas["choice"], strict=True):
        file = question.find("questiontext/file")
        assert moodle_text(question).img["src"] == f"@@PLUGINFILE@@/{file.get('name')}"
        picture = base64.b64decode(file.text)
        assert "a <b>" in "".join(ElementTree.fromstring(picture).itertext())
        address = unquote(canvas_text(item).select("img")[-1]["src"])
        assert exam.files[address.removeprefix("$IMS-CC-FILEBASE$/")] == picture


def test_only_a_marker_sees_the_model_answer_and_the_rubric(exam):
    for question, item in zip(exam.moodle["advice"], exam.canvas["advice"], strict=True):
        n = re.search(r"\d+", moodle_text(question).text)[0]
        for guide in (moodle_text(question, "graderinfo").text, comments(item)["general_fb"]):
            assert f"An error of {n} shows" in guide and "1.25 points: gives a remedy." in guide
        assert question.get("type") == "essay"
        assert item.findtext(".//{*}fieldentry") == "essay_question"
        elsewhere = [text for e in question if e.tag != "graderinfo" for text in e.itertext()]
        assert not re.search("overfitting|remedy", "".join(elsewhere) + canvas_text(item).text)
    assert exam.settings.findtext("{*}hide_results") == "always"
    assert "Let Students See Their Quiz Responses" in exam.printed


def test_the_instructor_is_told_each_mark_that_moodle_needs(exam):
    parent = r"\$course\$/top/&lt;R&D>//1 \w{4}/"
    assert [re.sub(parent, "", path) for path in exam.categories[:3]] == [
        "01 rounded (SET ITS MARK TO 2)",
        "02 choice",
        "03 advice (SET ITS MARK TO 2.25)",
    ]
    assert [float(each[0].findtext("defaultgrade")) for each in exam.moodle.values()] == POINTS
    assert "is then 11.25:\n  2 marks for 01, 05\n  2.25 marks for 03" in exam.printed


def test_canvas_has_the_papers_points_and_the_drills_names(exam):
    assert float(exam.settings.findtext("{*}points_possible")) == sum(POINTS)
    assert [float(group.findtext(".//{*}points_per_item")) for group in exam.groups] == POINTS
    assert {group.findtext(".//{*}selection_number") for group in exam.groups} == {"1"}
    assert list(exam.canvas) == NAMES
    assert [item.get("title") for item in exam.canvas["zero"][:2]] == ["zero 1", "zero 2"]
    assert exam.settings.findtext("{*}title").startswith("/<R&D>/1 ")
    # The importer finds a quiz's settings by this path.
    assert f"{exam.assessment.get('ident')}/assessment_meta.xml" in exam.files


def test_a_seed_gives_the_same_bytes_and_another_quiz_does_not_replace_this_one(exam):
    again, other = Exam(exam.course, "b"), Exam(exam.course, "c", "--questions=zero,choice")
    for name in ("moodle.xml", "qti.zip"):
        assert (again.folder / name).read_bytes() == (exam.folder / name).read_bytes()
    first, second = (
        {e.get("ident") for e in [each.assessment, *each.groups, *each.canvas["zero"]]}
        for each in (exam, other)
    )
    assert not first & second
    assert other.settings.find("{*}hide_results") is None
    assert "In Canvas" not in other.printed and "In Moodle" not in other.printed
