"""Write a quiz for Canvas, as a QTI 1.2 package in the form that Canvas itself exports.

Each drill becomes a group of questions, from which Canvas gives each student one version.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from helpers._course.shared.hashes import digest
from helpers._course.shared.update import Files
from helpers.language import _
from regression_course.exam.figures import Figure
from regression_course.exam.markup import as_html
from regression_course.exam.precision import Precision
from regression_course.exam.quizzes import Pools, marking_guide, protected, question_text
from regression_course.exam.versions import Version
from regression_course.tasks.drills import Drill

TYPED_DECIMALS = 4  # Canvas rounds what a student types to this many places
HASH_LENGTH = 20
RESPONSE = "response1"
# Canvas tells the kind of a comment from its name.
FOR_EVERYONE, IF_WRONG = "general_fb", "general_incorrect_fb"


def qti_files(pools: Pools, name: str) -> Files:
    # An import replaces whatever has the same identifier, so each different quiz needs its own.
    content = [name, *((drill.name, drill.points, versions) for drill, versions in pools)]
    ident = f"quiz_{digest(repr(content).encode())[:HASH_LENGTH]}"
    title = " ".join(name.split())
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    figures = [version.figure for _drill, versions in pools for version in versions]
    pictures = {_path_of(figure): figure.svg.encode() for figure in figures if figure}
    return {
        "imsmanifest.xml": _xml(_manifest(ident, questions, settings, list(pictures))),
        questions: _xml(_assessment(ident, title, pools)),
        settings: _xml(_settings(ident, title, [drill for drill, _versions in pools])),
        **pictures,
    }


def steps_in_canvas(drills: Sequence[Drill]) -> Iterator[str]:
    """Yield what the instructor must do by hand, so that students get their results."""
    if _hides_results(drills):
        yield (
            "In Canvas, students cannot see their results, since those show the model answers. "
            'After marking, tick "Let Students See Their Quiz Responses" in the quiz\'s settings.'
        )


def _hides_results(drills: Sequence[Drill]) -> bool:
    # Canvas has no place for a model answer that only a marker sees.
    return any(drill.written for drill in drills)


def _manifest(ident: str, questions: str, settings: str, pictures: list[str]) -> Element:
    namespace = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
    manifest = Element("manifest", identifier=f"{ident}_manifest", xmlns=namespace)
    _add_texts(_add(manifest, "metadata"), schema="IMS Content", schemaversion="1.1.3")
    _add(manifest, "organizations")
    resources = _add(manifest, "resources")

    def resource(identifier: str, kind: str, path: str) -> Element:
        element = _add(resources, "resource", identifier=identifier, type=kind, href=path)
        _add(element, "file", href=path)
        return element

    _add(resource(ident, "imsqti_xmlv1p2", questions), "dependency", identifierref=f"{ident}_meta")
    kind = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
    resource(f"{ident}_meta", kind, settings)
    for number, path in enumerate(pictures, 1):
        resource(f"{ident}_picture_{number}", "webcontent", path)
    return manifest


def _settings(ident: str, title: str, drills: Sequence[Drill]) -> Element:
    quiz = Element("quiz", identifier=ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
    _add_texts(
        quiz,
        title=title,
        quiz_type="assignment",
        points_possible=f"{sum(drill.points for drill in drills):g}",
        allowed_attempts="1",
        shuffle_answers="false",  # each version has its own order
        show_correct_answers="true",
        available="false",
    )
    if _hides_results(drills):
        _add_texts(quiz, hide_results="always")
    return quiz


def _assessment(ident: str, title: str, pools: Pools) -> Element:
    root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
    assessment = _add(root, "assessment", ident=ident, title=title)
    groups = _add(assessment, "section", ident="root_section")
    for number, (drill, versions) in enumerate(pools, 1):
        group = _add(groups, "section", ident=f"{ident}_{number}")
        group.set("title", f"{number:02} {drill.name}")
        selection = _add(group, "selection_ordering/selection")
        _add_texts(selection, selection_number="1")
        _add_texts(_add(selection, "selection_extension"), points_per_item=f"{drill.points:g}")
        for n, version in enumerate(versions, 1):
            item = _add(group, "item", ident=f"{ident}_{number}_{n}", title=f"{drill.name} {n}")
            if version.precision:
                _make_numerical(item, drill, version, version.precision)
            elif version.options:
                _make_choice(item, drill, version)
            else:
                _make_essay(item, drill, version)
    return root


def _make_essay(item: Element, drill: Drill, version: Version) -> None:
    presentation, rules = _begin(item, "essay_question", drill, version)
    _add_box(presentation, "String")
    _add_comment(item, rules, FOR_EVERYONE, marking_guide(version, _as_picture))


def _make_choice(item: Element, drill: Drill, version: Version) -> None:
    presentation, rules = _begin(item, "multiple_choice_question", drill, version)
    response = _add(presentation, "response_lid", ident=RESPONSE, rcardinality="Single")
    choices = _add(response, "render_choice")
    _add_comment(item, rules, FOR_EVERYONE, as_html(version.working, _as_picture))
    for position, option in enumerate(version.options):
        label = f"option_{position}"
        html = as_html(option, _as_picture, inline=True)
        _add_html(_add(choices, "response_label", ident=label), html)
        comment = as_html(version.feedback_on(position), _as_picture)
        _add_comment(item, rules, f"{label}_fb", comment, option=label)
    _add_test(_add_right_answer(rules), "varequal", f"option_{version.answer}")


def _make_numerical(item: Element, drill: Drill, version: Version, precision: Precision) -> None:
    factor, value, margin = _as_typed(version, precision)
    note = _("This box keeps only four decimal places, so type your answer multiplied by {factor}.")
    note = as_html(f"**{note.format(factor=factor)}**") if factor > 1 else ""
    presentation, rules = _begin(item, "numerical_question", drill, version, note)
    _add_box(presentation, "Decimal")
    _add_comment(item, rules, FOR_EVERYONE, as_html(version.working, _as_picture))

    either = _add(_add_right_answer(rules), "or")
    _add_test(either, "varequal", f"{value:f}")
    both = _add(either, "and")
    _add_test(both, "vargte", f"{value - margin:f}")
    _add_test(both, "varlte", f"{value + margin:f}")

    # Canvas gives full marks for every number that is listed, so the mistakes share one comment.
    line = _("If you got {value}: {cause}")
    causes = [
        line.format(value=precision.written(wrong.value).replace("-", "−"), cause=wrong.words)
        for wrong in version.wrong
    ]
    _add_comment(item, rules, IF_WRONG, as_html("\n\n".join([*causes, version.hint]), _as_picture))


def _as_typed(version: Version, precision: Precision) -> tuple[int, Decimal, Decimal]:
    """Return a power of ten that lets Canvas's box hold the answer, and both numbers times that.

    The numbers are the answer and its margin. They are decimals, as in Canvas's own comparison.
    """
    is_estimate = bool(precision.share and version.margin)
    places = 1 - math.floor(math.log10(version.margin)) if is_estimate else precision.decimals
    factor: int = 10 ** max(0, places - TYPED_DECIMALS)
    value, margin = (Decimal(str(number)) * factor for number in (version.answer, version.margin))
    if is_estimate:
        # An end of this range may have more places, and must still count once Canvas rounds it.
        ends = (round(value + side * margin, TYPED_DECIMALS) for side in (-1, 1))
        margin = max(margin, *(abs(end - value) for end in ends))
    return factor, value, margin


def _begin(
    item: Element, kind: str, drill: Drill, version: Version, note: str = ""
) -> tuple[Element, Element]:
    """Add what every question has, and return the elements for its input and for its rules."""
    fields = _add(item, "itemmetadata/qtimetadata")
    for label, entry in [("question_type", kind), ("points_possible", f"{drill.points:g}")]:
        _add_texts(_add(fields, "qtimetadatafield"), fieldlabel=label, fieldentry=entry)
    picture = quote(f"$IMS-CC-FILEBASE$/{_path_of(version.figure)}") if version.figure else ""
    presentation = _add(item, "presentation")
    _add_html(presentation, question_text(version, _as_picture, picture) + note)
    rules = _add(item, "resprocessing")
    _add(rules, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    return presentation, rules


def _add_box(presentation: Element, kind: str) -> None:
    response = _add(presentation, "response_str", ident=RESPONSE, rcardinality="Single")
    _add(_add(response, "render_fib", fibtype=kind), "response_label", ident="answer1")


def _add_right_answer(rules: Element) -> Element:
    """Add the rule that gives full marks, and return the element for its condition."""
    rule = SubElement(rules, "respcondition", {"continue": "No"})
    condition = _add(rule, "conditionvar")
    _add(rule, "setvar", action="Set", varname="SCORE").text = "100"
    return condition


def _add_comment(item: Element, rules: Element, name: str, html: str, option: str = "") -> None:
    """Add a comment for whoever chose `option`, or else for everyone who reaches this rule."""
    if not html:
        return
    rule = SubElement(rules, "respcondition", {"continue": "Yes"})
    if option:
        _add_test(_add(rule, "conditionvar"), "varequal", option)
    else:
        _add(rule, "conditionvar/other")
    _add(rule, "displayfeedback", feedbacktype="Response", linkrefid=name)
    _add_html(_add(_add(item, "itemfeedback", ident=name), "flow_mat"), html)


def _add_test(condition: Element, comparison: str, value: str) -> None:
    _add(condition, comparison, respident=RESPONSE).text = value


def _add_html(parent: Element, html: str) -> None:
    _add(parent, "material/mattext", texttype="text/html").text = protected(html)


def _add_texts(parent: Element, **texts: str) -> None:
    for tag, text in texts.items():
        SubElement(parent, tag).text = text


def _add(parent: Element, path: str, **attributes: str) -> Element:
    """Add nested elements, such as "material/mattext". The last one gets the attributes."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.attrib.update(attributes)
    return parent


def _xml(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode()


def _path_of(figure: Figure) -> str:
    return f"images/{digest(figure.svg.encode())[:HASH_LENGTH]}.svg"


def _as_picture(latex: str, is_block: bool) -> str:
    """Return a formula as Canvas's own equation editor writes it."""
    latex = " ".join(latex.split())
    address = quote(quote(latex, safe=""))  # the editor escapes it twice
    picture = (
        f'<img class="equation_image" src="/equation_images/{address}?scale=1" '
        f'alt="LaTeX: {escape(latex)}" data-equation-content="{escape(latex)}">'
    )
    return f'<span style="display:block;margin:0.5em 2em">{picture}</span>' if is_block else picture
