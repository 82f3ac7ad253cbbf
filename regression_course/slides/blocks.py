"""Turn a lesson that has been run into blocks of HTML, for its slides and its printed notes."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from html import escape
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from regression_course.notebook.asides import for_reading
from regression_course.notebook.files import STILL
from regression_course.notebook.mathml import as_mathml
from regression_course.notebook.prose import DESCRIPTION, is_a_description

SET_UP = re.compile(r"^(?:(?:import|from) \w|use_language\().*\n*", re.MULTILINE)
PREDICTION = re.compile(r"Predict|Find\b|先预测|找出")


class BlockKind(StrEnum):
    HEADING = auto()
    TEXT = auto()
    PREDICTION = auto()
    ANSWER = auto()
    FORMULA = auto()
    CODE = auto()
    OUTPUT = auto()
    TABLE = auto()
    FIGURE = auto()
    EXPLORER = auto()


class Block(NamedTuple):
    """One part of a cell as HTML, such as a paragraph, a piece of code or a figure."""

    kind: BlockKind
    html: str
    title: str = ""  # of an answer
    is_folded: bool = False  # an output that the reader is to predict, or an exercise's answer

    def as_div(self) -> str:
        return f'<div data-kind="{self.kind}">{self.html}</div>\n'


class WithMathML(IPythonRenderer):
    """Renders formulas as MathML, which a browser shows with no script and no network."""

    def block_math(self, body: str) -> str:
        return as_mathml(body, is_block=True)

    def inline_math(self, body: str) -> str:
        return as_mathml(body, is_block=False)


def blocks_of(cell: NotebookNode) -> list[Block]:
    if "remove-cell" in cell.metadata.get("tags", []):  # it is only about Jupyter
        return []
    make = {"markdown": _from_markdown, "code": _from_code}.get(cell.cell_type)
    return list(make(cell)) if make else []


def rendered(markdown: str, attachments: dict | None = None) -> BeautifulSoup:
    renderer = WithMathML(escape=False, exclude_anchor_links=True, attachments=attachments)
    page = BeautifulSoup(MarkdownWithMath(renderer).render(markdown), "html.parser")
    for link in page.select("a:not([href^=http])"):
        link.unwrap()  # it leads to a notebook
    return page


def _from_markdown(cell: NotebookNode) -> Iterator[Block]:
    for part in rendered(for_reading(cell.source), cell.get("attachments")).find_all(
        recursive=False
    ):
        if part.name == "details":
            title = part.summary.extract().decode_contents() if part.summary else ""
            yield Block(BlockKind.ANSWER, part.decode_contents(), title)
        elif part.name != "hr":
            yield Block(_kind_of(part), str(part))


def _kind_of(part: Tag) -> BlockKind:
    if re.fullmatch(r"h\d", part.name):
        return BlockKind.HEADING
    if any(PREDICTION.match(bold.text) for bold in part.select("strong")):
        return BlockKind.PREDICTION
    if part.name == "math" or part.select("math[display=block]"):
        return BlockKind.FORMULA
    return (
        BlockKind.TABLE
        if part.name == "table"
        else BlockKind.FIGURE
        if part.img
        else BlockKind.TEXT
    )


def _from_code(cell: NotebookNode) -> Iterator[Block]:
    folds = cell.metadata.get("jupyter", {})
    code = DESCRIPTION.sub("", SET_UP.sub("", cell.source)).strip()
    is_an_answer = "hide-cell" in cell.metadata.get("tags", [])
    if code and (is_an_answer or not folds.get("source_hidden")):
        yield Block(BlockKind.CODE, Highlight2HTML()(code, "python"), is_folded=is_an_answer)
    for block in (block for output in cell.outputs for block in _from_output(output)):
        yield block._replace(is_folded=bool(folds.get("outputs_hidden")))


def _from_output(output: NotebookNode) -> Iterator[Block]:
    data = output.get("data", {})
    html = data.get("text/html", "")
    if is_a_description(output):
        return
    if "image/png" in data:
        alt = escape(output.metadata.get("image/png", {}).get("alt", ""))
        source = f"data:image/png;base64,{data['image/png']}"
        yield Block(BlockKind.FIGURE, f'<img alt="{alt}" src="{source}">')
    elif STILL.search(html):
        yield Block(BlockKind.EXPLORER, html)
    elif html:
        yield Block(BlockKind.TABLE if "<table" in html else BlockKind.OUTPUT, html)
    elif text := output.get("text") or data.get("text/plain"):
        yield Block(BlockKind.OUTPUT, f"<pre>{escape(text.rstrip())}</pre>")
