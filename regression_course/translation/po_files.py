"""Read, update and compile the two PO files: one for the notebooks, and one for messages."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from helpers._course.shared.locations import INSTALLED, PACKAGE, SETTINGS
from helpers._course.shared.safe_files import write_whole
from regression_course.course import DRILLS_SUFFIX, SOLUTIONS, Course
from regression_course.exam.bank import drills_in, figure_words_in
from regression_course.tasks.sheets import load_sheet
from regression_course.translation.faults import faults

FOLDER = "translations/zh"
NOTEBOOKS, MESSAGES = "notebooks.po", "messages.po"
WELL_FORMED = re.compile(r'|#.*|(msg(ctxt|id|id_plural|str|str\[0\]) +)?"([^"\\]|\\.)*"')


def read_catalogue(path: Path) -> Catalog:
    """Read a PO file, and refuse a malformed one, from which Babel would silently drop parts."""
    try:
        lines = path.read_text("utf-8-sig").split("\n")
    except UnicodeError:
        raise ValueError(f"{path} is not in UTF-8. Save it in that encoding.") from None
    for number, line in enumerate(lines, start=1):
        if not WELL_FORMED.fullmatch(line.strip()):
            raise ValueError(
                f'{path}, line {number}, should read like msgstr "…", with any " inside it '
                'written as \\". Mend that line.'
            )
    try:
        catalogue = read_po(lines, abort_invalid=True)
    except PoFileError as error:
        raise ValueError(f"{path}, line {error.lineno + 1}, is out of place. Mend it.") from None
    starts = {number for number, line in enumerate(lines, start=1) if line.startswith("msgid ")}
    if repeats := sorted(starts - {entry.lineno for entry in catalogue})[1:]:  # not the header
        raise ValueError(f"{path}, line {repeats[0]}, repeats another entry. Keep one of them.")
    return catalogue


def english_of(entry: Message) -> str:
    """Return an entry's English. Of a singular and a plural, return the plural."""
    return entry.id if isinstance(entry.id, str) else entry.id[-1]


def chinese_of(entry: Message) -> str:
    return entry.string[0] if isinstance(entry.string, list | tuple) else entry.string or ""


def trouble_with(entry: Message | None) -> str:
    """Return why an entry's translation cannot be used, or "" if it can."""
    if entry is None or not chinese_of(entry):
        return "it has no translation"
    if entry.fuzzy:
        return "its translation is marked as needing work"
    return "; ".join(faults(entry.context, english_of(entry), chinese_of(entry)))


def merge(template: Catalog, path: Path) -> None:
    """Add the new English to a PO file. A changed passage keeps its translation, flagged fuzzy."""
    catalogue = read_catalogue(path)
    catalogue.update(template, update_creation_date=False)
    for entry in catalogue:
        # Babel takes "1% of" for a format, and a PO editor would then reject the translation.
        entry.flags -= {"python-format", "python-brace-format"}
    write_po(written := io.BytesIO(), catalogue, width=0)
    write_whole(path, written.getvalue())


def compiled(catalogue: Catalog) -> bytes:
    """Return the content of an MO file that holds the catalogue's usable translations."""
    usable = Catalog(catalogue.locale, header_comment="", fuzzy=False)
    usable.mime_headers = catalogue.mime_headers
    for entry in catalogue:
        if entry.id and not trouble_with(entry):
            usable[entry.id] = entry
    write_mo(written := io.BytesIO(), usable)
    return written.getvalue()


def message_template(course: Course) -> Catalog:
    """Return a catalogue of every message to translate, from the programs, tasks and drills."""
    template = Catalog()
    for place, message in [*_in_programs(course), *_in_tasks(course), (SETTINGS, course.title)]:
        template.add(message, locations=[(place, 0)])
    return template


def _in_programs(course: Course) -> Iterator[tuple[str, str | tuple[str, ...]]]:
    figures = f"{SOLUTIONS}/question_figures.py"
    files = {"run.py": INSTALLED / "run.py", figures: course.material(figures)}
    for package in (PACKAGE, Path(__file__).parents[1]):
        paths = sorted(package.rglob("*.py"))
        files |= {path.relative_to(package.parent).as_posix(): path for path in paths}
    for place, path in files.items():
        for _line, message, *_rest in extract_from_file("python", path, DEFAULT_KEYWORDS):
            yield place, message


def _in_tasks(course: Course) -> Iterator[tuple[str, str]]:
    for path in sorted(course.task_files(), key=lambda path: path.name):
        yield from ((f"{SOLUTIONS}/{path.name}", text) for text in load_sheet(course, path).hints())
    for path in sorted(course.task_files(DRILLS_SUFFIX)):
        # The catalogue goes to students, so a drill that is kept for exams stays out of it.
        practised = [drill for drill in drills_in(path) if drill.practice]
        words = [text for drill in practised for text in drill.words()]
        words += figure_words_in(path) if practised else []
        yield from ((f"{SOLUTIONS}/{path.name}", text) for text in words)
