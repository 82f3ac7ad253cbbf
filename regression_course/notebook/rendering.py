"""Render an instructor's Markdown as HTML, once pictures.py has put its pictures inside it."""

import re
from html import escape

from bs4 import BeautifulSoup
from latex2mathml.converter import convert
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

# latex2mathml lays out `aligned` only under the name that it has outside a formula.
ALIGNED = re.compile(r"(\\(?:begin|end))\{aligned\}")


def _as_mathml(latex: str, display: str) -> str:
    return convert(ALIGNED.sub(r"\1{align*}", latex), display=display)


class WithMathML(IPythonRenderer):
    """Renders formulas as MathML, which a browser shows with no script and no network."""

    def block_math(self, body: str) -> str:
        return _as_mathml(body, "block")

    def inline_math(self, body: str) -> str:
        return _as_mathml(body, "inline")

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def image(self, text: str, url: str, title: str | None = None) -> str:
        # nbconvert would raise an error for an attachment that pictures.py has not seen.
        return f'<img src="{escape(url)}" alt="{escape(text)}">'


def rendered(markdown: str) -> BeautifulSoup:
    renderer = WithMathML(escape=False, exclude_anchor_links=True)
    page = BeautifulSoup(MarkdownWithMath(renderer).render(markdown), "html.parser")
    for link in page.select("a:not([href^=http])"):
        link.unwrap()  # it leads to a notebook
    return page
