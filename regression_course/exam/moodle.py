"""Write a quiz for Moodle, as Moodle XML.

Each drill becomes a category, from which a quiz gives each student one version at random.
"""

import base64
from collections.abc import Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from regression_course.exam.markup import as_html, question_html
from regression_course.exam.versions import Version
from regression_course.tasks.drills import Drill

Pools = Sequence[tuple[Drill, list[Version]]]


def moodle_xml(pools: Pools, name: str) -> str:
    quiz = Element("quiz")
    for number, (drill, versions) in enumerate(pools, 1):
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        # A slash starts a subcategory, unless it is doubled.
        path = f"$course$/top/{name.replace('/', '//')}/{number:02} {drill.name}"
        SubElement(category, "text").text = path
        quiz.extend(_question(drill, n, version) for n, version in enumerate(versions, 1))
    indent(quiz)
    return tostring(quiz, "unicode", xml_declaration=False)


def _question(drill: Drill, number: int, version: Version) -> Element:
    question = Element("question", type="multichoice" if version.options else "numerical")
    SubElement(SubElement(question, "name"), "text").text = f"{drill.name} {number}"
    text = _html(
        question, "questiontext", question_html(version, _for_mathjax, "@@PLUGINFILE@@/figure.svg")
    )
    if version.figure:
        file = SubElement(text, "file", name="figure.svg", path="/", encoding="base64")
        file.text = base64.b64encode(version.figure.svg.encode()).decode()
    _html(question, "generalfeedback", as_html(version.working, _for_mathjax))
    SubElement(question, "defaultgrade").text = f"{drill.points:g}"

    if version.options:
        SubElement(question, "single").text = "true"
        SubElement(question, "shuffleanswers").text = "false"  # each version has its own order
        for position, option in enumerate(version.options):
            html = as_html(option, _for_mathjax, inline=True)
            _answer(question, html, position == version.answer, version.feedback_on(position))
    else:
        # Moodle takes the first answer that fits, and * fits any.
        for value, margin, words in [(version.answer, version.margin, ""), *version.wrong]:
            answer = _answer(question, f"{value:.10g}", value == version.answer, words)
            SubElement(answer, "tolerance").text = f"{margin:.10g}"
        SubElement(_answer(question, "*", False, version.hint), "tolerance").text = "0"
    return question


def _answer(question: Element, text: str, is_right: bool, feedback: str) -> Element:
    answer = _html(question, "answer", text)
    answer.set("fraction", "100" if is_right else "0")
    _html(answer, "feedback", as_html(feedback, _for_mathjax))
    return answer


def _html(parent: Element, tag: str, html: str) -> Element:
    element = SubElement(parent, tag, format="html")
    SubElement(element, "text").text = html
    return element


def _for_mathjax(latex: str, is_block: bool) -> str:
    return rf"\[{escape(latex)}\]" if is_block else rf"\({escape(latex)}\)"
