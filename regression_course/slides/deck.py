"""Make a lesson's slides.

A `<!-- slide -->` comment in a cell gives a slide's words, and the prose near it becomes the
speaker's notes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from helpers.language import _
from regression_course.notebook.asides import SLIDE, for_reading
from regression_course.notebook.rendering import rendered
from regression_course.slides.blocks import PICTURE, PREDICTION, Block, BlockKind, blocks_of
from regression_course.slides.speakers_notes import Topic, notes_for

PART = re.compile(
    r"(?:(last|next) (code|output|table|figure|explorer)|(formula|table|list|figure))( \d+)?"
)
OF_THE_CELL = {
    "formula": "math[display=block]",
    "table": "table",
    "list": ":is(ul, ol):not(li *)",
    "figure": PICTURE,
}
FIRST_SENTENCE = re.compile(r"(?s)<p>(.*?(?:[.?!](?= )|[。？！]|(?=</p>)))")


@dataclass
class Slide:
    cell: int
    headline: str
    words: str = ""
    shown: list[Block] = field(default_factory=list)
    notes: str = ""
    kind: str = ""

    def __post_init__(self) -> None:
        self.kind = self.kind or ("prediction" if PREDICTION.match(self.headline) else "")

    def as_topic(self) -> Topic:
        shown = [block.html for block in self.shown]
        return Topic(self.cell, f"{self.headline} {self.words}", shown, self.kind == "prediction")

    def as_section(self) -> str:
        shown = "".join(block.as_div() for block in self.shown)
        return (
            f'<section class="slide {self.kind}"><div><h2>{self.headline}</h2>{shown}'
            f'<div class="words">{self.words}</div></div>'
            f'<aside class="notes">{self.notes}</aside></section>\n'
        )


def slides_of(lesson: NotebookNode, address: str = "") -> list[Slide]:
    """Return a lesson's slides. The first one links to `address`, where the lesson can be read."""
    cells = [c for c in lesson.cells if c.metadata.get("slideshow", {}).get("slide_type") != "skip"]
    blocks = [blocks_of(cell) for cell in cells]
    prose = [
        str(rendered(for_reading(cell.source))) if own and cell.cell_type == "markdown" else ""
        for cell, own in zip(cells, blocks, strict=True)
    ]
    opening = BeautifulSoup(prose[0], "html.parser")
    title = opening.h1.decode_contents() if opening.h1 else ""
    slides = [Slide(0, title, str(opening.p or "") + _directions(address), kind="title")]

    starts = [0, *(n for n, html in enumerate(prose) if n and "<h2" in html), len(cells)]
    for start, end in pairwise(starts):
        section = range(start, end)
        # The title slide stands for the opening, if the lesson has slides' words at all.
        if not any(
            SLIDE.search(cells[n].source) for n in (section if start else range(len(cells)))
        ):
            # An instructor's section has no slides' words, so its own must do.
            own = [(n, block) for n in section for block in blocks[n]]
            slides += _guessed(own, slides[-1].headline if start else title, is_opening=not start)
            continue
        for n in section:
            comments = [found for found in SLIDE.finditer(cells[n].source) if found[2]]
            slides += (_written(found, prose[n], blocks, n) for found in comments)
    topics = [slide.as_topic() for slide in slides]
    for slide, notes in zip(slides, notes_for(topics, prose), strict=True):
        slide.notes = notes
    return slides


def _directions(address: str) -> str:
    """Return the small print of the first slide, which names the keys and links to the lesson."""
    keys = _(
        "Press ← or → to change the slide, F to fill the screen, and S to open the speaker's notes."
        " After you use a slider or a box, press Esc to change slides again."
    )
    words = _("Read the whole lesson")
    link = f'<br><a href="{escape(address)}" target="_blank">{words}</a>' if address else ""
    return f'<p class="directions">{keys}{link}</p>'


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
    return Slide(cell, title.decode_contents() if title else headline, str(rendered(words)), shown)


def _guessed(blocks: list[tuple[int, Block]], heading: str, is_opening: bool) -> Iterator[Slide]:
    """Yield slides for a section that has no slide comments.

    Each thing to look at gets a slide, with the section's heading and one sentence of its prose.
    """
    sentences, last, cell_of_text = list[str](), list[Block](), 0
    for cell, block in [*blocks, (0, Block(BlockKind.HEADING, ""))]:
        if block.kind is BlockKind.HEADING:
            if sentences and not is_opening:
                yield Slide(cell_of_text, heading, "".join(sentences[:3]))
            heading, sentences = re.sub(r"</?h\d.*?>", "", block.html), []
            is_opening = block.html.startswith("<h1")
        elif block.kind is BlockKind.TEXT and (first := FIRST_SENTENCE.match(block.html)):
            sentences.append(f"<p>{BeautifulSoup(first[1], 'html.parser')}</p>")
            cell_of_text = cell
        elif block.kind is BlockKind.PREDICTION:
            yield Slide(cell, _("Predict"), block.html, last, kind="prediction")
            sentences = []
        elif block.kind is BlockKind.ANSWER:
            yield Slide(cell, block.title, block.html)
        elif block.kind is not BlockKind.CODE or "def</span>" in block.html:
            yield Slide(cell, heading, "".join(sentences[-1:]), [block])
            sentences = []
            last = (
                [block]
                if block.kind in (BlockKind.FIGURE, BlockKind.TABLE, BlockKind.OUTPUT)
                else last
            )
