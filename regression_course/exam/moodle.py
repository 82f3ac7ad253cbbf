"""Write a quiz for Moodle, as Moodle XML.

Each drill becomes a category, from which a quiz gives each student one version at random.
"""

import base64
from collections.abc import Iterator, Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from regression_course.exam.markup import as_html
from regression_course.exam.quizzes import (
    Pools,
    marking_guide,
    protected,
    question_text,
    unfiltered,
)
from regression_course.exam.versions import Version
from regression_course.tasks.drills import Drill

# Moodle gives every random question this mark, and nothing in an imported file can change that.
RANDOM_MARK = 1


def moodle_xml(pools: Pools, name: str) -> str:
    # In a category's path, a single slash starts a subcategory, and a < starts a tag to remove.
    parent = name.lstrip("/").replace("/", "//").replace("<", "&lt;")
    quiz = Element("quiz")
    for number, (drill, versions) in enumerate(pools, 1):
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        reminder = "" if drill.points == RANDOM_MARK else f" (SET ITS MARK TO {drill.points:g})"
        path = f"$course$/top/{parent}/{number:02} {drill.name}{reminder}"
        SubElement(category, "text").text = path
        quiz.extend(_question(drill, n, version) for n, version in enumerate(versions, 1))
    indent(quiz)
    return tostring(quiz, "unicode", xml_declaration=False)


def steps_in_moodle(drills: Sequence[Drill]) -> Iterator[str]:
    """Yield what the instructor must do by hand, so that the quiz has the paper's points."""
    marks = sorted({drill.points for drill in drills} - {RANDOM_MARK})
    if marks:
        total = sum(drill.points for drill in drills)
        yield (
            f"In Moodle, you must set marks by hand, since it gives each random question "
            f"{RANDOM_MARK} mark. Change these on the quiz's Questions page, and check that "
            f'"Total of marks" is then {total:g}:'
        )
    for mark in marks:
        numbers = [f"{n:02}" for n, drill in enumerate(drills, 1) if drill.points == mark]
        yield f"  {mark:g} marks for {', '.join(numbers)}"


def _question(drill: Drill, number: int, version: Version) -> Element:
    question = Element("question")
    SubElement(SubElement(question, "name"), "text").text = f"{drill.name} {number}"
    html = question_text(version, _for_mathjax, "@@PLUGINFILE@@/figure.svg")
    text = _html(question, "questiontext", html)
    if version.figure:
        file = SubElement(text, "file", name="figure.svg", path="/", encoding="base64")
        file.text = base64.b64encode(version.figure.svg.encode()).decode()
    SubElement(question, "defaultgrade").text = f"{drill.points:g}"
    if version.is_written:
        _make_essay(question, version)
    elif version.options:
        _make_choice(question, version)
    else:
        _make_numerical(question, version)
    return question


def _make_essay(question: Element, version: Version) -> None:
    question.set("type", "essay")
    SubElement(question, "responseformat").text = "plain"
    SubElement(question, "responsefieldlines").text = "5"
    # Only a marker sees this, whereas a student may see general feedback straight after the quiz.
    _html(question, "graderinfo", marking_guide(version, _for_mathjax))


def _make_choice(question: Element, version: Version) -> None:
    question.set("type", "multichoice")
    _html(question, "generalfeedback", as_html(version.working, _for_mathjax))
    SubElement(question, "single").text = "true"
    SubElement(question, "shuffleanswers").text = "false"  # each version has its own order
    for position, option in enumerate(version.options):
        answer = _html(question, "answer", as_html(option, _for_mathjax, inline=True))
        _mark(answer, position == version.answer, version.feedback_on(position))


def _make_numerical(question: Element, version: Version) -> None:
    question.set("type", "numerical")
    _html(question, "generalfeedback", as_html(version.working, _for_mathjax))
    # Moodle takes the first answer that fits, and * fits any. It widens each tolerance by 1e-14
    # of the answer, so the ends of a range are inside it despite the rounding errors of floats.
    wrong = [*version.wrong, ("*", 0, version.hint)]
    for value, margin, words in [(version.answer, version.margin, ""), *wrong]:
        answer = SubElement(question, "answer")
        SubElement(answer, "text").text = str(value).removesuffix(".0")
        SubElement(answer, "tolerance").text = str(margin)
        _mark(answer, value == version.answer, words)


def _mark(answer: Element, is_right: bool, feedback: str) -> None:
    answer.set("fraction", "100" if is_right else "0")
    _html(answer, "feedback", as_html(feedback, _for_mathjax))


def _html(parent: Element, tag: str, html: str) -> Element:
    element = SubElement(parent, tag, format="html")
    # Moodle's MathJax filter turns every tag between a { and the next } into visible text.
    SubElement(element, "text").text = protected(html).replace("{", "&#123;")
    return element


def _for_mathjax(latex: str, is_block: bool) -> str:
    return unfiltered(rf"\[{escape(latex)}\]" if is_block else rf"\({escape(latex)}\)")
