"""Extract a student's answers to the write-ups, leaving out the sheet's own words."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from rapidfuzz import fuzz, process

from helpers._course.checking.figures import Figure
from helpers._course.checking.write_ups import Cell, Piece, pieces_of, source_of, write_ups_among
from regression_course.tasks.model import Rubric, Sheet, Wording

MOST_FIGURES, MAX_FIGURE_BYTES, MAX_WORDS = 8, 1_000_000, 20_000  # in one write-up
MAX_PRINTED = 2000
LEFT_TO_FILL = re.compile(r"""^ *\.\.\.|"\??" *(\)|#)""")
STILL_OURS = 85  # a line this alike is one of the sheet's, which has been corrected since

CellReader = Callable[[Cell, Callable[[Cell], bool]], Iterable[Piece]]


class Written(NamedTuple):
    """The words, figures, code and printed output that a student put in some cells."""

    words: list[str]  # any that were typed into the sheet's own cells, and then the rest
    figures: list[Figure]
    code: str
    printed: str
    missing: list[str]  # the addresses of pictures that the notebook does not hold


class Answer(NamedTuple):
    """A student's answer to one write-up."""

    under: Written  # what stands under the write-up's heading
    above: Written  # what stands just above the heading, which may be part of the answer
    brief: str  # the question, as this copy has it
    is_blank: bool


def answers_in(cells: list[Cell], sheet: Sheet, read: CellReader = pieces_of) -> dict[str, Answer]:
    """Return the answer to each write-up by its number, unless its heading has been deleted."""

    def is_given(cell: Cell) -> bool:
        first_line = source_of(cell).partition("\n")[0].strip()
        return cell.get("id") in sheet.wording.cells or first_line in sheet.wording.lines - {""}

    answers = {}
    write_ups = write_ups_among([piece for cell in cells for piece in read(cell, is_given)])
    for number, (pieces, above) in write_ups.items():
        under, before = _written(pieces, sheet.wording), _written(above, sheet.wording)
        code = [line.strip() for line in under.code.splitlines() if not LEFT_TO_FILL.search(line)]
        has_code = not all(_is_ours(line, sheet.wording) for line in code)
        is_blank = not (under.words or under.figures or under.missing or has_code)
        answers[number] = Answer(under, before, pieces[0].text[:MAX_WORDS], is_blank)
    return answers


def number_as_handed_out(rubric: Rubric, answers: dict[str, Answer]) -> str:
    """Return the number that this write-up's question has in the student's copy of the sheet."""
    briefs = {number: answer.brief for number, answer in answers.items()}
    alike = process.extract(rubric.brief, briefs, scorer=fuzz.ratio, score_cutoff=STILL_OURS)
    numbers = [str(number) for _brief, _score, number in alike]
    return rubric.number if rubric.number in numbers or not numbers else numbers[0]


def _written(pieces: list[Piece], wording: Wording) -> Written:
    """Return the student's own part of these pieces of cells.

    It is cut short, since one report must not make the marking page too large to open.
    """
    given = "\n".join(piece.text for piece in pieces if piece.is_given)[: 2 * MAX_WORDS]
    added = "\n".join(line for line in given.splitlines() if not _is_ours(line.strip(), wording))
    own = "\n\n".join(p.text for p in pieces if p.text and not (p.is_code or p.is_given))
    words = [text[:MAX_WORDS] for text in (added, own) if text]
    figures = [figure for piece in pieces for figure in piece.own_figures(wording.pictures)]
    missing = [name for piece in pieces for name in piece.missing if name not in wording.pictures]
    shown = [figure for figure in figures if len(figure[1]) <= MAX_FIGURE_BYTES * 4 / 3]
    if min(len(shown), MOST_FIGURES) < len(figures) or MAX_WORDS in map(len, words):
        words.append("[There is more than this page can show. Open the notebook itself.]")
    code = "\n\n".join(piece.text for piece in pieces if piece.is_code and piece.text)
    printed = "\n".join(piece.printed for piece in pieces if piece.printed)
    return Written(
        words, shown[:MOST_FIGURES], code[:MAX_WORDS], printed[:MAX_PRINTED], missing[:MOST_FIGURES]
    )


def _is_ours(line: str, wording: Wording) -> bool:
    """Return whether a line is empty, or is nearly the same as a line of the blank sheet."""
    if not line or line in wording.lines:
        return True
    return bool(process.extractOne(line, wording.lines, scorer=fuzz.ratio, score_cutoff=STILL_OURS))
