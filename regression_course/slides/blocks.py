"""Turn a lesson that has been run into blocks of HTML, for its slides and its printed notes."""

import re
from collections.abc import Iterator
from enum import StrEnum, auto
from html import escape
from typing import NamedTuple

from bs4 import Tag
from nbconvert.filters.highlight import Highlight2HTML
from nbformat import NotebookNode

from regression_course.notebook.asides import for_reading
from regression_course.notebook.files import STILL
from regression_course.notebook.prose import DESCRIPTION, is_a_description
from regression_course.notebook.rendering import rendered

SET_UP = re.compile(r"^(?:(?:import|from) \w|use_language\().*\n*", re.MULTILINE)
PICTURE = "img, .missing-picture"
PREDICTION = re.compile(r"Predict|Find\b|先预测|找出")


class BlockKind(StrEnum):
    HEADING = auto()
    TEXT = auto()
    PREDICTION = auto()
    ANSWER = auto()
    POINTER = auto()  # in printed notes, it says where an answer is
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


def blocks_of(cell: NotebookNode) -> list[Block]:
    if "remove-cell" in cell.metadata.get("tags", []):  # it is only about Jupyter
        return []
    make = {"markdown": _from_markdown, "code": _from_code}.get(cell.cell_type)
    return list(make(cell)) if make else []


def _from_markdown(cell: NotebookNode) -> Iterator[Block]:
    for part in rendered(for_reading(cell.source)).find_all(recursive=False):
        if part.name == "details":
            title = part.summary.extract().decode_contents() if part.summary else ""
            yield Block(BlockKind.ANSWER, part.decode_contents(), title)
        elif part.name == "p" and kind_of(part) is BlockKind.FIGURE:
            # A figure fills its slide, so it cannot share a block with words or with another.
            pictures = [picture.extract() for picture in part.select(PICTURE)]
            if part.text.strip():
                yield Block(BlockKind.TEXT, str(part))
            yield from (Block(BlockKind.FIGURE, str(picture)) for picture in pictures)
        elif part.name != "hr":
            yield Block(kind_of(part), str(part))


def kind_of(part: Tag) -> BlockKind:
    if re.fullmatch(r"h\d", part.name):
        return BlockKind.HEADING
    if any(PREDICTION.match(bold.text) for bold in part.select("strong")):
        return BlockKind.PREDICTION
    if part.name == "math" or part.select("math[display=block]"):
        return BlockKind.FORMULA
    if part.name == "table":
        return BlockKind.TABLE
    return BlockKind.FIGURE if part.css.match(PICTURE) or part.select(PICTURE) else BlockKind.TEXT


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
        other = (
            BlockKind.FIGURE if re.search("<img|<svg|missing-picture", html) else BlockKind.OUTPUT
        )
        yield Block(BlockKind.TABLE if "<table" in html else other, html)
    elif text := output.get("text") or data.get("text/plain"):
        yield Block(BlockKind.OUTPUT, f"<pre>{escape(text.rstrip())}</pre>")
