"""A lesson that has been run, as HTML blocks that slides and paper each lay out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from html import escape

from bs4 import BeautifulSoup, Tag
from latex2mathml.converter import convert
from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode

from regression_course.notebook.files import STILL
from regression_course.notebook.prose import DESCRIPTION, is_a_description

SET_UP = re.compile(r"^(?:(?:import|from) \w|use_language\().*\n*", re.MULTILINE)
PREDICTION = re.compile(r"Predict|Find\b|先预测|找出")


class Kind(StrEnum):
    HEADING = auto()
    TEXT = auto()
    PREDICTION = auto()
    ANSWER = auto()
    FORMULA = auto()
    CODE = auto()
    DRAWING = auto()  # code that only makes a picture
    OUTPUT = auto()
    FIGURE = auto()
    EXPLORER = auto()


@dataclass(frozen=True)
class Block:
    kind: Kind
    html: str
    title: str = ""  # of an answer
    for_slides: bool = True


class WithMathML(IPythonRenderer):
    """Browsers set MathML by themselves, so formulas need no script and no network."""

    def block_math(self, body: str) -> str:
        return convert(body, display="block")

    def inline_math(self, body: str) -> str:
        return convert(body)


def blocks_of(lesson: NotebookNode) -> Iterator[Block]:
    for cell in lesson.cells:
        is_skipped = cell.metadata.get("slideshow", {}).get("slide_type") in ("skip", "notes")
        make = {"markdown": _from_markdown, "code": _from_code}.get(cell.cell_type)
        for block in make(cell) if make else []:
            yield Block(block.kind, block.html, block.title, for_slides=not is_skipped)


def _from_markdown(cell: NotebookNode) -> Iterator[Block]:
    renderer = WithMathML(
        escape=False, exclude_anchor_links=True, attachments=cell.get("attachments")
    )
    page = BeautifulSoup(MarkdownWithMath(renderer).render(cell.source), "html.parser")
    for link in page.select("a:not([href^=http])"):
        link.unwrap()  # it leads to a notebook
    for part in page.find_all(recursive=False):
        if part.name == "details":
            title = part.summary.extract().decode_contents() if part.summary else ""
            yield Block(Kind.ANSWER, part.decode_contents(), title)
        elif part.name != "hr":
            yield Block(_kind_of(part), str(part))


def _kind_of(part: Tag) -> Kind:
    if re.fullmatch(r"h\d", part.name):
        return Kind.HEADING
    if any(PREDICTION.match(bold.text) for bold in part.select("strong")):
        return Kind.PREDICTION
    is_formula = part.name == "math" or part.select("math[display=block]")
    return Kind.FORMULA if is_formula else Kind.TEXT


def _from_code(cell: NotebookNode) -> Iterator[Block]:
    outputs = [block for output in cell.outputs for block in _from_output(output)]
    draws = any(block.kind in (Kind.FIGURE, Kind.EXPLORER) for block in outputs)
    if code := DESCRIPTION.sub("", SET_UP.sub("", cell.source)).strip():
        kind = Kind.DRAWING if draws and "def " not in code else Kind.CODE
        yield Block(kind, Highlight2HTML()(code, "python"))
    yield from outputs


def _from_output(output: NotebookNode) -> Iterator[Block]:
    data = output.get("data", {})
    html = data.get("text/html", "")
    if is_a_description(output):
        return
    if "image/png" in data:
        alt = escape(output.metadata.get("image/png", {}).get("alt", ""))
        yield Block(
            Kind.FIGURE, f'<img alt="{alt}" src="data:image/png;base64,{data["image/png"]}">'
        )
    elif html:
        yield Block(Kind.EXPLORER if STILL.search(html) else Kind.OUTPUT, html)
    elif text := output.get("text") or data.get("text/plain"):
        yield Block(Kind.OUTPUT, f"<pre>{escape(text.rstrip())}</pre>")
