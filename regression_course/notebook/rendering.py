"""Render an instructor's Markdown as HTML, once pictures.py has put its pictures inside it."""

from html import escape

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from regression_course.notebook.mathml import as_mathml


class WithMathML(IPythonRenderer):
    """Renders formulas as MathML, which a browser shows with no script and no network."""

    def block_math(self, body: str) -> str:
        return as_mathml(body, is_block=True)

    def inline_math(self, body: str) -> str:
        return as_mathml(body, is_block=False)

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
