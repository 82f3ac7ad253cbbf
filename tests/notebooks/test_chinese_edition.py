"""The saved Chinese edition, against the English and its catalogues."""

import io
import os
import re
import subprocess
from gettext import GNUTranslations
from itertools import pairwise
from unicodedata import east_asian_width

import nbformat
import pytest

from helpers._course.shared.locations import INSTALLED, in_edition
from helpers.language import LOCALE_FOLDER
from regression_course.course import EDITION, read_course
from regression_course.grading.handed_in.written import answers_in
from regression_course.translation import drift, po_files
from regression_course.translation.edition import orphans
from regression_course.translation.faults import NUMBER, faults
from tests.support.answers import SHEETS
from tests.support.tools import require

COURSE, FOLDER = read_course(INSTALLED), INSTALLED / po_files.FOLDER
pytestmark = pytest.mark.chinese


def require_none(behind):
    """An instructor who edits only the English is told, and their tests still pass."""
    if lines := "\n".join(map(str, behind)):
        (pytest.fail if os.environ.get("COURSE_AS_SHIPPED") else pytest.xfail)(lines)


def both_editions():
    for name in COURSE.notebooks():
        paths = [INSTALLED / name, INSTALLED / in_edition(name, "zh")]
        if paths[1].is_file():
            yield paths[1], *(nbformat.read(path, 4) for path in paths)


def test_nothing_has_fallen_behind():
    in_use = list(filter(COURSE.uses, COURSE.notebooks()))
    require_none([*drift.report_on(COURSE, in_use), *orphans(COURSE)])


@pytest.mark.parametrize("name", [po_files.NOTEBOOKS, po_files.MESSAGES])
@pytest.mark.shipped
def test_no_translation_has_a_fault(name):
    entries = [e for e in po_files.read_catalogue(FOLDER / name) if e.id and not e.fuzzy]
    pairs = [(e.context, po_files.english_of(e), po_files.chinese_of(e)) for e in entries]
    assert len(pairs) > 900
    assert [(pair[1], *faults(*pair)) for pair in pairs if pair[2] and any(faults(*pair))] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [po_files.NOTEBOOKS, po_files.MESSAGES])
def test_a_catalogue_passes_the_check_that_po_editors_make(name, tmp_path):
    require("msgfmt")
    command = ["msgfmt", "--check", "-o", tmp_path / "out.mo", FOLDER / name]
    assert subprocess.run(command).returncode == 0


def test_the_helpers_have_the_catalogue_as_it_now_is():
    wanted = po_files.compiled(po_files.read_catalogue(FOLDER / po_files.MESSAGES))
    ours, theirs = (
        GNUTranslations(io.BytesIO(content))._catalog | {"": ""}  # the header has Babel's version
        for content in ((LOCALE_FOLDER / "zh/messages.mo").read_bytes(), wanted)
    )
    assert ours == theirs, "run: regression-course translate"


def widths_before_numbers(line):
    """Of the text up to each number's end: its narrow and its wide characters."""
    for number in NUMBER.finditer(line):
        wide = sum(east_asian_width(character) in "WF" for character in line[: number.end()])
        yield number[0], (number.end() - wide, wide)


def lined_up(cell):
    """Pairs of numbers, on neighbouring printed lines, that end at one place in any font."""
    lines = "".join(output.get("text", "") for output in cell.get("outputs", [])).splitlines()
    return {
        (first, second)
        for upper, lower in pairwise(lines)
        for first, place in widths_before_numbers(upper)
        for second, other in widths_before_numbers(lower)
        if place == other
    }


@pytest.mark.shipped
def test_printed_columns_line_up_as_they_do_in_english():
    cells = [
        (path, theirs, ours)
        for path, english, chinese in both_editions()
        for theirs, ours in zip(english.cells, chinese.cells, strict=False)
        if any(
            re.search(r"\S  +\S", output.get("text", "")) for output in theirs.get("outputs", [])
        )
    ]
    assert sum(bool(lined_up(theirs)) for _path, theirs, _ours in cells) > 10
    require_none(
        f"{p.name}, cell {ours.id}" for p, en, ours in cells if lined_up(en) - lined_up(ours)
    )


@pytest.mark.shipped
def test_links_lead_somewhere_and_stay_in_chinese():
    links = {
        (path.parent / link).resolve()
        for path, _english, chinese in both_editions()
        for cell in chinese.cells
        for link in re.findall(r"\]\((?!https?:|attachment:|data:)([^)#]+)", cell.source)
    }
    assert len(links) > 15
    require_none(link for link in links if not (link.exists() and "zh" in link.as_posix()))


@pytest.mark.shipped
def test_the_glossarys_terms_are_the_ones_in_use():
    start_page = nbformat.read(INSTALLED / "notebooks/00_start_here.ipynb", 4).cells[-1].source
    rows = re.findall(r"^\| [^|]+ \| ([^|]*[一-鿿][^|]*) \|", start_page, re.MULTILINE)
    terms = [term for row in rows for term in row.split("，")]
    lessons = "".join(
        p.read_text("utf-8") for p in sorted((INSTALLED / EDITION).glob("[01]*.ipynb"))[1:]
    )
    lessons = lessons.replace("$", "")
    assert len(terms) > 50
    require_none(f"no lesson uses {term}" for term in terms if term not in lessons)


@pytest.mark.shipped
def test_the_blank_lab_report_has_four_empty_write_ups():
    found = answers_in(
        nbformat.read(INSTALLED / EDITION / "lab_report.ipynb", 4).cells, SHEETS["lab_report"]
    )
    assert {number: write_up.under.words for number, write_up in found.items()} == dict.fromkeys(
        "1234", []
    )
