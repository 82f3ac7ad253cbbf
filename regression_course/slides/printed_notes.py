"""Make a lesson's printed notes.

A printed page cannot hide an answer. So the folded answers come last, and a question to predict
ends its page, since the code, figure or prose that follows it may give the answer away.
"""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

from helpers.language import _
from regression_course.notebook.asides import SLIDE
from regression_course.notebook.files import STILL
from regression_course.slides.blocks import PREDICTION, Block, BlockKind, blocks_of
from regression_course.slides.wide_tables import fitted_to_paper

NEXT_PICTURE = re.compile(r"next (figure|explorer)\s*(?:,|$)")
DISPLAYS = (BlockKind.FIGURE, BlockKind.TABLE, BlockKind.FORMULA)
LONGEST_LEAD_IN = 7  # blocks; more than these might not fit on one page with their question


def printed_notes_of(lesson: NotebookNode) -> str:
    parts, answers, folded = list[Block](), list[str](), ""

    def set_aside(title: str, html: str) -> None:
        answers.append(f"<h3>{len(answers) + 1}. {title}</h3>{html}")
        pointer = _("{title}: see answer {number}, at the end.")
        words = pointer.format(title=title, number=len(answers))
        parts.append(Block(BlockKind.POINTER, f"<p><em>{words}</em></p>"))

    for block in [*map(_on_paper, _with_whole_questions(lesson)), Block(BlockKind.TEXT, "")]:
        if block.is_folded:
            folded += block.as_div()
        elif block.kind is BlockKind.ANSWER:
            set_aside(block.title, folded + block.html)
            folded = ""
        else:
            if folded and block.kind is not BlockKind.CODE:
                set_aside(_("The result"), folded)
                folded = ""
            parts.append(block)
    heading = ['<h2 id="answers">', _("Answers"), "</h2>"] if answers else []
    return "".join([*_with_page_breaks(parts[:-1]), *heading, *answers])


def _on_paper(block: Block) -> Block:
    if still := STILL.search(block.html):
        return block._replace(kind=BlockKind.FIGURE, html=re.sub("<p>.*</p>", "", still[0]))
    return block._replace(html=fitted_to_paper(block.html)) if "<table" in block.html else block


def _with_whole_questions(lesson: NotebookNode) -> Iterator[Block]:
    """Yield the lesson's blocks, with whatever completes a question made a part of that question.

    That is a list, formula, table or picture directly below the question in its cell. It is also
    the next cell's figure or explorer, if the lesson shows that on the slide of the question.
    """
    cells = [blocks_of(cell) for cell in lesson.cells]
    for cell, blocks, following in zip(lesson.cells, cells, [*cells[1:], []], strict=True):
        wanted = [
            kind
            for shown, words in SLIDE.findall(cell.source)
            if PREDICTION.match(words.strip())
            for kind in NEXT_PICTURE.findall(shown)
        ]
        while blocks:
            block = blocks.pop(0)
            if block.kind is BlockKind.PREDICTION:
                while blocks and (blocks[0].kind in DISPLAYS or re.match("<[ou]l", blocks[0].html)):
                    block = block._replace(html=block.html + blocks.pop(0).html)
                pictures = [b for b in following if b.kind in wanted and not b.is_folded]
                if pictures and not blocks:
                    following.remove(pictures[0])
                    yield pictures[0]
            yield block


def _with_page_breaks(blocks: list[Block]) -> Iterator[str]:
    """Yield the blocks as HTML, with each question and its lead-in in a group that ends a page."""
    done = 0
    for number, block in enumerate(blocks):
        if block.kind is not BlockKind.PREDICTION or number < done:
            continue
        near = range(max(done, number - LONGEST_LEAD_IN), number)
        # The group starts at a figure or table that is near, or else just before the question.
        pictured = [n for n in near if blocks[n].kind in (BlockKind.FIGURE, BlockKind.TABLE)]
        start = max(pictured, default=max(done, number - 2))
        # Another question, or a line that says where the answer is, needs no page of its own.
        end = number
        while end < len(blocks) and blocks[end].kind in (BlockKind.PREDICTION, BlockKind.POINTER):
            end += 1
        yield from (each.as_div() for each in blocks[done:start])
        yield f'<div class="ends-page">{"".join(each.as_div() for each in blocks[start:end])}</div>'
        done = end
    yield from (each.as_div() for each in blocks[done:])
