"""Turn the Markdown and the formulas of a drill's version into HTML."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import quote

from regression_course.exam.versions import Version
from regression_course.notebook.markdown import new_parser
from regression_course.notebook.mathml import as_mathml

PARSER = new_parser(with_html=False).disable("autolink")  # so that a<b and c>d stays text
EQUALS_A_NUMBER = re.compile(r" = (?=[-−]?\d)")
Typesetter = Callable[[str, bool], str]  # from LaTeX, and whether it stands on its own line


def as_html(markdown: str, typeset: Typesetter = as_mathml, *, inline: bool = False) -> str:
    tokens = PARSER.parseInline(markdown) if inline else PARSER.parse(markdown)
    for piece in (piece for token in tokens for piece in token.children or []):
        if piece.type == "formula":
            latex, is_block = piece.content.strip("$"), piece.content.startswith("$$")
            piece.type, piece.content = "html_inline", typeset(latex, is_block)
        elif piece.type == "text":  # "y = 12" is hard to read if a line ends inside it
            piece.content = EQUALS_A_NUMBER.sub(
                "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}", piece.content
            )
    return str(PARSER.renderer.render(tokens, PARSER.options, {})).strip()


def rubric_html(version: Version, typeset: Typesetter = as_mathml) -> str:
    """Return what earns each point as a list, or "" if the question has no rubric."""
    return as_html("\n".join(f"- {line}" for line in version.rubric), typeset)


def question_html(version: Version, typeset: Typesetter = as_mathml, source: str = "") -> str:
    """Return a question with its figure, which is embedded unless `source` gives its address."""
    html = as_html(version.ask, typeset)
    if figure := version.figure:
        source = source or "data:image/svg+xml," + quote(figure.svg, safe=" /:=(),")
        html += f'<p><img src="{source}" alt="{escape(figure.description)}"></p>'
    return html + as_html(version.instruction)
