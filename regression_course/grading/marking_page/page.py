"""The page on which people mark the write-ups. It is one file, and fetches nothing."""

import base64
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from helpers._course.checking.figures import data_address
from helpers.language import ENGLISH
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.handed_in.written import Written, answers_in
from regression_course.grading.kept import Kept
from regression_course.grading.places import Places
from regression_course.grading.record.model import GradingRecord
from regression_course.grading.record.typed_marks import FORMAT
from regression_course.grading.scoring.class_results import ClassResults
from regression_course.old_browser import NOTICE_SCRIPT, old_browser_notice
from regression_course.tasks.model import Rubric, Sheet

HERE = Path(__file__).parent
IMPORTS = re.compile(r"^import .*?;$", re.MULTILINE | re.DOTALL)


def write_marking_page(
    places: Places,
    record: GradingRecord,
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
    scored: ClassResults,
    kept: Kept,
) -> None:
    """Write the marking page, with the script, the style and every answer inside it.

    `sheets` are those to be marked. Students' work is embedded as JSON, and the script shows
    it only as text and as images.
    """
    parts = [(HERE / name).read_text("utf-8") for name in ("entries.js", "card.js", "marking.js")]
    script = IMPORTS.sub("", "".join(parts))
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src {_allowed(script)} {_allowed(NOTICE_SCRIPT)}"
    style, template = ((HERE / name).read_text("utf-8") for name in ("marking.css", "marking.txt"))
    before, after = template.split("{data}")

    def content() -> Iterator[str]:
        yield _inert(
            [_question(r, s, len(sheets) > 1) for s in sheets.values() for r in s.write_ups]
        )
        yield from map(_inert, _answers(record, notebooks, sheets, scored))

    shown = [
        [each.file, each.id, each.seat, each.contends_for, [r.flags for r in each.results]]
        for each in record.submissions
    ]
    saved = {"format": FORMAT, "entries": [vars(entry) for entry in record.entries]}
    head = {"saved": saved, "fileName": places.beside("marks").name}
    with places.marking_page.open("w", encoding="utf-8", newline="") as page:
        page.write(f"{before.format(policy=policy, style=style)}[{_inert(head)}")
        for line in kept.lines("marking-page.txt", [scored.version, list(sheets), shown], content):
            page.write(f",{line}")  # one at a time, for memory
        page.write(f"]{after.format(script=script, old_browser=old_browser_notice())}")


def _allowed(script: str) -> str:
    """Return the entry by which a Content Security Policy lets exactly this script run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _question(rubric: Rubric, sheet: Sheet, one_of_several: bool) -> dict[str, Any]:
    """Return the data for one write-up's question: the Question of card.js."""
    # This takes most of a second to import, and would treble the grader's memory.
    from regression_course.notebook.rendering import rendered

    return {
        "id": f"{sheet.name} {rubric.number}",
        "title": f"{sheet.name} {rubric.number}" if one_of_several else f"Write-up {rubric.number}",
        "points": rubric.points,
        "needsFigure": rubric.figure,
        "rubric": str(rendered(rubric.question)),
        "lines": [[line.points, line.texts[ENGLISH]] for line in rubric.lines],
    }


def _answers(
    record: GradingRecord,
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
    scored: ClassResults,
) -> Iterator[dict[str, Any]]:
    """Yield the data for each answer that needs a mark: the Answer of card.js.

    They come in the order of their seats, which says nothing about the students' names.
    """
    labels = {student.id: student.label for student in record.book.students}
    for each in sorted(record.submissions, key=lambda each: each.seat):
        author = dict.fromkeys(
            [labels[each.upload.student] if each.upload else each.file, each.file]
        )
        for result in (r for r in each.results if r.sheet in sheets.keys() & each.contends_for):
            sheet, (numbers, copies) = (
                sheets[result.sheet],
                scored.evidence[each.file][result.sheet],
            )
            found = answers_in(notebooks[each.file].contents().cells, sheet)
            for rubric in sheet.write_ups:
                yield {
                    "key": each.key(sheet.name, rubric.number),
                    "question": f"{sheet.name} {rubric.number}",
                    "seat": each.seat,
                    "author": "; ".join([*author, *result.flags]),
                    "parts": [_as_data(part) for part in found.get(rubric.number, ())[:2]],
                    "copies": copies.get(rubric.number, []),
                    "numbers": [
                        [
                            name,
                            "" if n.given is None else f"{n.given:.5g}",
                            f"{n.right:.5g}",
                            n.correctness,
                        ]
                        for name, n in numbers.items()
                        if rubric.numbers is None or name in rubric.numbers
                    ],
                }


def _as_data(part: Written) -> dict[str, Any]:
    return {
        "words": "\n\n".join(part.words),
        "figures": [data_address(figure) for figure in part.figures],
        "missing": part.missing,
        "code": part.code,
        "printed": part.printed,
    }


def _inert(data: object) -> str:
    """Return JSON with "<" escaped, so that it cannot end the script element that holds it."""
    return json.dumps(data).replace("<", "\\u003c")
