"""Find the written answers and their figures in a saved notebook, by the headings."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from helpers._course.checking.figures import (
    BASE64,
    Figure,
    figures_shown_by,
    hash_of_figure,
    taken_apart,
)

# Handed-in reports have these words, in English or in Chinese, so they never change.
PLACEHOLDER = "*Double-click here, and write your answer.*"
UNANSWERED = re.compile(re.escape(PLACEHOLDER) + "|（双击这里，写下你的回答。）")
HEADING = re.compile(r"^#[#*_ ]{0,20}(?:Write[- ]?up|书面题) *(\d{1,3})", re.I | re.MULTILINE)

Cell = dict[str, Any]


class Piece(NamedTuple):
    """A cell, or the part of one that follows a heading."""

    text: str  # without its pictures
    is_code: bool
    is_given: bool  # it came with the sheet, though a student may have added to it
    figures: list[Figure]
    printed: str
    source: str = ""  # as it was typed
    missing: Collection[str] = ()  # the addresses of pictures that the notebook does not hold

    def own_figures(self, given: Collection[str]) -> list[Figure]:
        """Return the student's figures. `given` has the hashes of the sheet's own."""
        return [figure for figure in self.figures if hash_of_figure(figure) not in given]


class WriteUp(NamedTuple):
    """The cells that make up one written answer."""

    pieces: list[Piece]  # from its heading to the sheet's next one
    above: list[Piece]  # those before its heading that belong to no other write-up


def write_ups_in(cells: list[Cell], is_given: Callable[[Cell], bool]) -> dict[str, WriteUp]:
    """Return the write-ups by number. Every cell goes to one, so no added cell is lost."""
    return write_ups_among([piece for cell in cells for piece in pieces_of(cell, is_given)])


def write_ups_among(pieces: list[Piece]) -> dict[str, WriteUp]:
    found: dict[str, WriteUp] = {}
    current, strays, headings = None, list[Piece](), set[str]()
    for piece in pieces:
        first_line = "" if piece.is_code else piece.text.partition("\n")[0]
        if heading := HEADING.match(first_line):
            if heading[1] not in found:  # students repeat headings
                found[heading[1]], strays = WriteUp([], strays), []
            current = found[heading[1]]
        elif piece.is_given and first_line.startswith("#") and first_line not in headings:
            current = None
            headings.add(first_line)
        (current.pieces if current else strays).append(piece)
    if found:
        list(found.values())[-1].pieces.extend(strays)
    return found


def source_of(cell: Cell) -> str:
    return "".join(cell.get("source", "")).strip()


def pieces_of(cell: Cell, is_given: Callable[[Cell], bool]) -> Iterator[Piece]:
    """Yield a cell's pieces: one, and one more for each write-up heading inside it."""
    source, is_code = source_of(cell), cell["cell_type"] == "code"
    if is_code:
        drawn, texts = (
            list[Figure](),
            [output.get("text", "") for output in cell.get("outputs", [])],
        )
        for bundle in (output.get("data", {}) for output in cell.get("outputs", [])):
            drawn += (shown := figures_shown_by(bundle))
            texts.append("" if shown else bundle.get("text/plain", ""))
        printed = "\n".join(filter(None, ("".join(text).rstrip() for text in texts)))
        yield Piece(BASE64.sub("data:…", source), True, False, drawn, printed, source)
        return
    cuts, given = [found.start() for found in HEADING.finditer(source, 1)], is_given(cell)
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        typed = UNANSWERED.sub("", source[start:end]).strip()
        words, figures, missing = taken_apart(typed, cell.get("attachments") or {})
        yield Piece(words.strip(), False, given, figures, "", typed, missing)
