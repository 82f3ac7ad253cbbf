"""Write the HTML of a quiz's texts, in a form that Moodle and Canvas both leave as it is."""

import re
from collections.abc import Sequence

from helpers.language import _
from regression_course.exam.markup import Typesetter, as_html, question_html, rubric_html
from regression_course.exam.versions import Version
from regression_course.tasks.drills import Drill

Pools = Sequence[tuple[Drill, list[Version]]]

CELL = re.compile(r'<(t[dh])(?: style="([^"]*)")?>')
CELL_STYLE = "padding:0.2em 0.8em;border:1px solid #999;"
# Our Markdown allows no HTML, so every < starts a tag, and every span is a typeset formula.
PIECE = re.compile(
    r"""(?P<markup> <span.*?</span> | <(?!img)[^>]*> | (?<=>)\n(?=<) )
    | <img[^>]*>
    | [^<$\\]*[$\\] | [^<]+  # text stops at $ and \, so that MathJax finds no $$ or \( in it
    """,
    re.DOTALL | re.VERBOSE,
)


def question_text(version: Version, typeset: Typesetter, picture: str) -> str:
    """Return a question, with the figure at the address `picture`, and how to type a number."""
    html = question_html(version, typeset, picture)
    if version.precision:
        how_to_type = _(
            "Type only the number, with no unit. Use a decimal point, and no comma or fraction. "
            "For a negative number, use the minus sign on your keyboard (-)."
        )
        html += as_html(how_to_type)
    return html


def marking_guide(version: Version, typeset: Typesetter) -> str:
    """Return the model answer and the rubric of a written question."""
    heading = _("Model answer")
    model = as_html(version.working, typeset)
    return f"<p><strong>{heading}</strong></p>{model}{rubric_html(version, typeset)}"


def protected(html: str) -> str:
    """Pad the cells of tables, and put each piece of text and each picture in a span of its own.

    Moodle's filters for emoticons and links skip a span of the class nolink, but only as far as
    the next </span>, so one span around everything is not enough. Canvas's importer takes a
    comment that has no such element for plain text, and would then show a < as &lt;.
    """
    html = CELL.sub(rf'<\1 style="{CELL_STYLE}\2">', html)
    return PIECE.sub(lambda piece: piece["markup"] or unfiltered(piece[0]), html)


def unfiltered(html: str) -> str:
    return f'<span class="nolink">{html}</span>'
