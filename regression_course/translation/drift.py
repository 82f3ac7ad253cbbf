"""Find where the Chinese edition has fallen behind the English. Nothing is run or written."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten

from nbformat import NotebookNode

from helpers._setup.launch import in_edition
from helpers.language import CHINESE
from regression_course.notebook.files import read_notebook
from regression_course.translation import po_files
from regression_course.translation.faults import NUMBER
from regression_course.translation.mirror import DATA_NOTES, EDITION, Mirror

REMEDY = "The English edition does not depend on it. See docs/chinese-edition.md."
NOT_REBUILT = "`regression-course refresh` brings the change over"


def report_on(course: Path, names: list[str]) -> Iterator[str]:
    """For an instructor, on these English notebooks and the messages. Nothing if all is well."""
    if not (course / EDITION).is_dir():
        return
    if lines := [*cells_behind(Mirror(course), names), *messages_behind(course)]:
        yield "The Chinese edition has fallen behind the English:"
        yield from (f"  {line}" for line in lines)
        yield REMEDY


def cells_behind(mirror: Mirror, names: list[str] | None = None) -> Iterator[str]:
    for name in mirror.notebooks if names is None else names:
        chinese_name = in_edition(name, CHINESE)
        if not (mirror.course / chinese_name).is_file():
            yield f"{chinese_name} has not been made"
            continue
        english, saved = (read_notebook(mirror.course / each) for each in (name, chinese_name))
        wanted, by_id = mirror.notebook(name), {cell.get("id"): cell for cell in saved.cells}
        for number, (theirs, ours) in enumerate(zip(english.cells, wanted.cells, strict=True), 1):
            cell, why = by_id.get(ours.get("id")), mirror.in_english[name].get(number)
            if cell is None or cell.source != ours.source:
                part = "code" if ours.cell_type == "code" else "text"
                why = f"its {part} is out of date, and {NOT_REBUILT}"
            elif not why and printed_numbers(cell) != printed_numbers(theirs):
                why = "it prints other numbers than the English"
            if why:
                yield f"{chinese_name}, cell {number} ({_start_of(theirs.source)}): {why}"
        if len(saved.cells) > len(wanted.cells):
            yield f"{chinese_name} has cells that the English has not"
    for name, chinese_name in DATA_NOTES.items() if names is None else []:
        path = mirror.course / chinese_name
        if not path.is_file() or path.read_text("utf-8") != mirror.document(name):
            yield f"{chinese_name} is out of date, and `regression-course translate` rewrites it"
        elif troubles := mirror.in_english[name]:
            yield f"{chinese_name}: {troubles[1]}"


def messages_behind(course: Path) -> Iterator[str]:
    catalogue = po_files.read_catalogue(po_files.catalogues_of(course) / po_files.MESSAGES)
    for wanted in po_files.message_template():
        if wanted.id and (why := po_files.trouble_with(entry := catalogue.get(wanted.id))):
            place = f"{po_files.MESSAGES}, line {entry.lineno}" if entry else wanted.locations[0][0]
            yield f"{place} ({_start_of(po_files.english_of(wanted))}): {why}"


def printed_numbers(cell: NotebookNode) -> Counter[str]:
    """A table's HTML is read, since its plain text is wrapped to suit the width of its words."""
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        html = re.sub("<[^>]*>|&#?\\w+;", " ", data.get("text/html", ""))
        texts.append(output.get("text") or html or data.get("text/plain", ""))
    return Counter(NUMBER.findall(" ".join(texts)))


def _start_of(text: str) -> str:
    return repr(shorten(text, 50, placeholder="…"))
