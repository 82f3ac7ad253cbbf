"""Make a lesson's slides.

A `<!-- slide -->` comment in a cell gives a slide's words, and the cell's prose becomes the
speaker's notes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from helpers.language import _
from regression_course.notebook.asides import SLIDE, for_reading
from regression_course.notebook.rendering import rendered
from regression_course.slides.blocks import PICTURE, PREDICTION, Block, BlockKind, blocks_of

PART = re.compile(
    r"(?:(last|next) (code|output|table|figure|explorer)|(formula|table|list|figure))( \d+)?"
)
OF_THE_CELL = {"formula": "math[display=block]", "table": "table", "list": "ul", "figure": PICTURE}
FIRST_SENTENCE = re.compile(r"(?s)<p>(.*?(?:[.?!](?= )|[。？！]|(?=</p>)))")


@dataclass
class Slide:
    headline: str
    words: str = ""
    shown: list[Block] = field(default_factory=list)
    notes: str = ""
    kind: str = ""

    def as_section(self) -> str:
        kind = self.kind or ("prediction" if PREDICTION.match(self.headline) else "")
        shown = "".join(block.as_div() for block in self.shown)
        return (
            f'<section class="slide {kind}"><div><h2>{self.headline}</h2>{shown}'
            f'<div class="words">{self.words}</div></div>'
            f'<aside class="notes">{self.notes}</aside></section>\n'
        )


def slides_of(lesson: NotebookNode) -> list[Slide]:
    cells = [c for c in lesson.cells if c.metadata.get("slideshow", {}).get("slide_type") != "skip"]
    blocks = [blocks_of(cell) for cell in cells]
    prose = [
        str(rendered(for_reading(cell.source))) if own and cell.cell_type == "markdown" else ""
        for cell, own in zip(cells, blocks, strict=True)
    ]
    opening = BeautifulSoup(prose[0], "html.parser")
    title = opening.h1.decode_contents() if opening.h1 else ""
    slides = [Slide(title, str(opening.p or ""), notes=prose[0], kind="title")]

    starts = [0, *(n for n, html in enumerate(prose) if n and "<h2" in html), len(cells)]
    for start, end in pairwise(starts):
        section = range(start, end)
        # The title slide stands for the opening, if the lesson has slides' words at all.
        if not any(
            SLIDE.search(cells[n].source) for n in (section if start else range(len(cells)))
        ):
            # An instructor's section has no slides' words, so its own must do.
            own = [block for n in section for block in blocks[n]]
            slides += _guessed(own, slides[-1].headline if start else title, is_opening=not start)
            continue
        for n in section:
            comments = [found for found in SLIDE.finditer(cells[n].source) if found[2]]
            slides += (_written(found, prose[n], blocks, n) for found in comments)
            if not comments and n:
                slides[-1].notes += prose[n]
    return slides


def _written(comment: re.Match[str], prose: str, blocks: list[list[Block]], cell: int) -> Slide:
    """Return the slide that a comment describes, with the figures and other parts that it names."""
    headline, _break, words = comment[2].strip().partition("\n")
    shown = []
    for name in filter(None, map(str.strip, comment[1].split(","))):
        found, count = [], 1
        if part := PART.fullmatch(name):
            side, kind, own, count = part[1], part[2], part[3], int(part[4] or 1)
            if own:
                tags = BeautifulSoup(prose, "html.parser").select(OF_THE_CELL[own])
                found = [
                    Block(BlockKind.TEXT if own == "list" else BlockKind(own), str(t)) for t in tags
                ]
            else:
                cells = (
                    blocks[cell + 1 :] if side == "next" else [b[::-1] for b in blocks[:cell][::-1]]
                )
                found = [block for each in cells for block in each if block.kind == kind]
        if not 0 < count <= len(found):
            raise ValueError(
                f"the slide {headline!r} cannot show {name!r}. Write such as last figure, next "
                "table 2, figure 1 or formula 1, of something that is there."
            )
        shown.append(found[count - 1])
    title = rendered(headline).p
    return Slide(title.decode_contents() if title else headline, str(rendered(words)), shown, prose)


def _guessed(blocks: list[Block], heading: str, is_opening: bool) -> Iterator[Slide]:
    """Yield slides for a section that has no slide comments.

    Each thing to look at gets a slide, with the section's heading and one sentence of its prose.
    """
    sentences, notes, last = list[str](), "", list[Block]()
    for block in [*blocks, Block(BlockKind.HEADING, "")]:
        if block.kind is BlockKind.HEADING:
            if sentences and not is_opening:
                yield Slide(heading, "".join(sentences[:3]), notes=notes)
            heading, sentences, notes = re.sub(r"</?h\d.*?>", "", block.html), [], ""
            is_opening = block.html.startswith("<h1")
        elif block.kind is BlockKind.TEXT and (first := FIRST_SENTENCE.match(block.html)):
            sentences.append(f"<p>{BeautifulSoup(first[1], 'html.parser')}</p>")
            notes += block.html
        elif block.kind is BlockKind.PREDICTION:
            yield Slide(_("Predict"), block.html, last, notes, kind="prediction")
            sentences, notes = [], ""
        elif block.kind is BlockKind.ANSWER:
            yield Slide(block.title, block.html)
        elif block.kind is not BlockKind.CODE or "def</span>" in block.html:
            yield Slide(heading, "".join(sentences[-1:]), [block], notes)
            sentences, notes = [], ""
            last = (
                [block]
                if block.kind in (BlockKind.FIGURE, BlockKind.TABLE, BlockKind.OUTPUT)
                else last
            )
