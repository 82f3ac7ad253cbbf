"""Find the written answers and their figures in a saved notebook, by the headings."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

# Handed-in reports have these words, in English or in Chinese, so they never change.
PLACEHOLDER = "*Double-click here, and write your answer.*"
UNANSWERED = re.compile(re.escape(PLACEHOLDER) + "|（双击这里，写下你的回答。）")
HEADING = re.compile(r"^#[#*_ ]{0,20}(?:Write[- ]?up|书面题) *(\d{1,3})", re.I | re.MULTILINE)
PICTURES = ("image/png", "image/jpeg", "image/svg+xml")

Cell = dict[str, Any]
Figure = tuple[str, str]  # the media type, and the content as the notebook has it


class Piece(NamedTuple):
    """A cell, or the part of one that follows a heading."""

    text: str
    is_code: bool
    is_given: bool  # it came with the sheet, though a student may have added to it
    figures: list[Figure]
    printed: str


class WriteUp(NamedTuple):
    """The cells that make up one written answer."""

    pieces: list[Piece]  # from its heading to the sheet's next one
    above: list[Piece]  # those before its heading that belong to no other write-up


def write_ups_in(cells: list[Cell], is_given: Callable[[Cell], bool]) -> dict[str, WriteUp]:
    """Return the write-ups by number. Every cell goes to one, so no added cell is lost."""
    found: dict[str, WriteUp] = {}
    current, strays, headings = None, list[Piece](), set[str]()
    for piece in (piece for cell in cells for piece in pieces_of(cell, is_given)):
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
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    figures = [
        (kinds[0], "".join(bundle[kinds[0]]))
        for bundle in [*bundles, *(cell.get("attachments") or {}).values()]
        if (kinds := [kind for kind in PICTURES if kind in bundle])
    ]
    texts = [output.get("text", "") for output in cell.get("outputs", [])]
    texts += [bundle.get("text/plain", "") for bundle in bundles if not bundle.keys() & PICTURES]
    printed = "\n".join(filter(None, ("".join(text).rstrip() for text in texts)))
    cuts = [] if is_code else [found.start() for found in HEADING.finditer(source, 1)]
    given = not is_code and is_given(cell)
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        text = UNANSWERED.sub("", source[start:end]).strip()
        yield Piece(text, is_code, given, figures if end is None else [], printed)
