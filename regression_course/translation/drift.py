"""Find where the Chinese edition has fallen behind the English. Nothing is run or written."""

import re
from collections import Counter
from collections.abc import Iterator
from textwrap import shorten

from nbformat import NotebookNode

from helpers.language import CHINESE
from regression_course.cache import remembered
from regression_course.course import Course, read_folder
from regression_course.notebook.files import read_notebook
from regression_course.translation import po_files
from regression_course.translation.faults import NUMBER
from regression_course.translation.mirror import CHINESE_DATA_NOTES, DATA_NOTES, Mirror

REMEDY = 'See docs/chinese-edition.md, or set editions = ["en"] in course.toml to do without it.'
NOT_REBUILT = "`regression-course refresh` brings the change over, for a lesson in use"


def report_on(course: Course, names: list[str]) -> list[str]:
    """Return lines that say where the Chinese of these notebooks, or of a message, is outdated.

    The list is empty if the Chinese agrees with the English.
    """
    if CHINESE not in course.editions:
        return []

    def inputs() -> object:
        catalogues = read_folder(course.material(po_files.FOLDER))
        return names, course.title, course.files(), catalogues

    lines = remembered(inputs, lambda: [*_cells_behind(course, names), *_messages_behind(course)])
    heading = "The Chinese edition has fallen behind the English:"
    return [heading, *(f"  {line}" for line in lines), REMEDY] if lines else []


def _cells_behind(course: Course, names: list[str]) -> Iterator[str]:
    mirror = Mirror(course)
    for name in names:
        chinese_name = mirror.counterparts[name]
        if not course.has(chinese_name):
            yield f"{chinese_name} has not been made"
            continue
        english, saved = (read_notebook(course.root / each) for each in (name, chinese_name))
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
    if course.material(CHINESE_DATA_NOTES).read_text("utf-8") != mirror.document(DATA_NOTES):
        yield f"{CHINESE_DATA_NOTES} is out of date, and {NOT_REBUILT}"
    elif troubles := mirror.in_english[DATA_NOTES]:
        yield f"{CHINESE_DATA_NOTES}: {troubles[1]}"


def _messages_behind(course: Course) -> Iterator[str]:
    catalogue = po_files.read_catalogue(course.material(po_files.FOLDER) / po_files.MESSAGES)
    for wanted in po_files.message_template(course):
        if wanted.id and (why := po_files.trouble_with(entry := catalogue.get(wanted.id))):
            place = f"{po_files.MESSAGES}, line {entry.lineno}" if entry else wanted.locations[0][0]
            yield f"{place} ({_start_of(po_files.english_of(wanted))}): {why}"


def printed_numbers(cell: NotebookNode) -> Counter[str]:
    """Count the numbers in a cell's outputs.

    A table is read from its HTML, since its plain text is wrapped differently in each language.
    """
    texts = []
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        html = re.sub("<[^>]*>|&#?\\w+;", " ", data.get("text/html", ""))
        texts.append(output.get("text") or html or data.get("text/plain", ""))
    return Counter(NUMBER.findall(" ".join(texts)))


def _start_of(text: str) -> str:
    return repr(shorten(text, 50, placeholder="…"))
