"""Make a lesson's printed notes. A printed page cannot hide an answer, so the answers come last."""

import re

from nbformat import NotebookNode

from helpers.language import _
from regression_course.notebook.files import STILL
from regression_course.slides.blocks import Block, BlockKind, blocks_of


def printed_notes_of(lesson: NotebookNode) -> str:
    parts, answers, folded = list[str](), list[str](), ""

    def set_aside(title: str, html: str) -> None:
        answers.append(f"<h3>{len(answers) + 1}. {title}</h3>{html}")
        pointer = _("{title}: see answer {number}, at the end.")
        parts.append(f"<p><em>{pointer.format(title=title, number=len(answers))}</em></p>")

    for block in [
        *(b for cell in lesson.cells for b in blocks_of(cell)),
        Block(BlockKind.TEXT, ""),
    ]:
        if still := STILL.search(block.html):
            block = block._replace(kind=BlockKind.FIGURE, html=re.sub("<p>.*</p>", "", still[0]))
        if block.is_folded:
            folded += block.as_div()
        elif block.kind is BlockKind.ANSWER:
            set_aside(block.title, folded + block.html)
            folded = ""
        else:
            if folded and block.kind is not BlockKind.CODE:
                set_aside(_("The result"), folded)
                folded = ""
            parts.append(block.as_div())
    heading = ['<h2 id="answers">', _("Answers"), "</h2>"] if answers else []
    return "".join([*parts, *heading, *answers])
