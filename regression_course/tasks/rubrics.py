"""Read a sheet's wording, and the rubrics of its write-ups, from its solution notebook."""

import html
import json
import re
from collections.abc import Mapping
from pathlib import Path

from helpers._course.checking.figures import hash_of_figure
from helpers._course.checking.write_ups import (
    HEADING,
    Cell,
    Piece,
    pieces_of,
    source_of,
    write_ups_in,
)
from helpers.language import ENGLISH
from regression_course.notebook.pictures import Pictures, reader_of
from regression_course.tasks.model import Criterion, Rubric, Wording

POINTS = re.compile(r"\((\d+(?:\.\d+)?) (?:point|mark)s?\)", re.IGNORECASE)
BULLET = re.compile(r"^[-*] +(.*)", re.MULTILINE)
LINE_POINTS = re.compile(r"\W*(\d+(?:\.\d+)?) (?:point|mark)", re.IGNORECASE)
ANSWER = re.compile(
    r"^([ \t]*)#+ *BEGIN SOLUTION *\n.*?# *END SOLUTION *$",
    re.MULTILINE | re.DOTALL | re.IGNORECASE,
)
TITLE = re.compile(r"^# +(.{1,200})", re.MULTILINE)
HIDDEN_NOTE = re.compile(
    r"(?P<code>^ *(?P<fence>```|~~~).*?^ *(?P=fence)|(?P<ticks>`+)[^`\n]+(?P=ticks))"  # is shown
    r"|\s*(?:<!--.*?-->|^ *<!--.*)"  # a comment that starts a line needs no end
    r"|\s*^\[[^]\n]*\]: *(?:#|<>) +[^\n]*",  # such as [//]: # (a note)
    re.DOTALL | re.MULTILINE,
)
EXAMPLE = '"### Write-up 1: its subject (3 points)"'


def read_solution(editions: Mapping[str, Path]) -> tuple[Wording, list[Rubric]]:
    notebooks = {language: _cells_of(path) for language, path in editions.items() if path.is_file()}
    wording = Wording()
    for cells in notebooks.values():
        given = [cell for cell in cells if cell["cell_type"] == "markdown" and not _is_answer(cell)]
        pieces = [piece for cell in given for piece in pieces_of(cell, bool)]
        # Both with and without their pictures, since marks of format 1 hashed lines as typed.
        texts = [text for piece in pieces for text in (piece.text, piece.source)]
        prose = "\n".join([*map(without_notes, texts), *texts])  # in the blank, and in the solution
        wording.pictures += [hash_of_figure(each) for piece in pieces for each in piece.figures]
        wording.pictures += [address for piece in pieces for address in piece.missing]
        wording.titles += titles_in(prose)[:1]
        code = "\n".join(source_of(cell) for cell in cells if cell["cell_type"] == "code")
        wording.lines |= {line.strip() for line in f"{prose}\n{ANSWER.sub('', code)}".splitlines()}
        wording.cells = wording.cells or [cell["id"] for cell in given if "id" in cell]
    return wording, _rubrics(notebooks, editions[ENGLISH]) if notebooks else []


def without_notes(markdown: str) -> str:
    """Return Markdown without its comments, which Jupyter hides but any editor shows."""
    return HIDDEN_NOTE.sub(lambda found: found["code"] or "", markdown)


def titles_in(prose: str) -> list[str]:
    return [title.strip() for title in TITLE.findall(prose)[:100]]


def points_of(line: str) -> float | None:
    """Return the points with which a line of a rubric begins, as in "1 point: the axes…"."""
    return float(found[1]) if (found := LINE_POINTS.match(line)) else None


def _rubrics(notebooks: dict[str, list[Cell]], solution: Path) -> list[Rubric]:
    editions = {
        language: write_ups_in(cells, lambda cell: not _is_answer(cell))
        for language, cells in notebooks.items()
    }
    # A question's picture may stand beside the blank sheet, since that is where students need it.
    folders = solution.parent, solution.resolve().parents[1] / "exercises"
    pictures = Pictures(solution.name, reader_of(*folders))
    questions = {
        heading[1]: pictures.in_markdown(without_notes(piece.source), cell.get("attachments") or {})
        for cell in notebooks[ENGLISH]
        if cell["cell_type"] == "markdown" and not _is_answer(cell)
        for piece in pieces_of(cell, bool)
        if (heading := HEADING.match(piece.text))
    }
    return [
        _rubric(
            number,
            questions.get(number, ""),
            {k: found[number].pieces for k, found in editions.items() if number in found},
        )
        for number in editions[ENGLISH]
    ]


def _rubric(number: str, question: str, editions: dict[str, list[Piece]]) -> Rubric:
    briefs = [p.text for p in editions[ENGLISH] if p.is_given and HEADING.match(p.text)]
    if not (points := len(briefs) == 1 and POINTS.search(briefs[0].partition("\n")[0])):
        raise ValueError(f"write-up {number} needs one heading of its own, like {EXAMPLE}.")
    answers = [
        [p.text for p in each if not (p.is_code or p.is_given)] for each in editions.values()
    ]
    if not answers[0]:
        raise ValueError(
            f"write-up {number} has no place for its answer. Put your own below it, in a Markdown "
            "cell with the tag `answer`, which is emptied for students."
        )
    bullets = {k: BULLET.findall(without_notes(pieces[0].text)) for k, pieces in editions.items()}
    bullets = {k: lines for k, lines in bullets.items() if len(lines) == len(bullets[ENGLISH])}
    lines = [
        Criterion(worth, {k: _plain(v[at]) for k, v in bullets.items()})
        for at, line in enumerate(bullets[ENGLISH])
        if (worth := points_of(line)) is not None
    ]
    models = [without_notes("\n\n".join(texts)) for texts in answers]
    return Rubric(number, float(points[1]), without_notes(briefs[0]), models, lines, question)


def _plain(line: str) -> str:
    """Turn a line of Markdown with formulas into plain text, for a student's letter of feedback."""

    def symbol(command: re.Match[str]) -> str:
        return html.unescape(f"&{command[1]};").strip("&;")  # HTML has TeX's names for letters

    return re.sub(r"\*\*|\$", "", re.sub(r"\\([a-zA-Z]+)", symbol, line))


def _is_answer(cell: Cell) -> bool:
    return "answer" in cell.get("metadata", {}).get("tags", [])


def _cells_of(path: Path) -> list[Cell]:
    try:
        return list(json.loads(path.read_bytes())["cells"])
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path.name} is not a readable notebook. Mend or remove it.") from None
