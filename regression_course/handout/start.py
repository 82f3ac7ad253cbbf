"""The `start` command: write the course to the user's own folder, and open it in JupyterLab."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.hashes import Hashes, hashes_of
from helpers._course.shared.launch import open_lab
from helpers._course.shared.locations import SETTINGS
from helpers._course.shared.update import update
from helpers.language import use_language
from regression_course.course import Course, is_generated
from regression_course.handout.contents import students_files
from regression_course.handout.omissions import mend_links

PYTEST_SETTINGS = b"""[pytest]
testpaths = notebooks
addopts = -p regression_course.pytest_plugin --nbval-current-env --nbval-cell-timeout=300
    -n logical --dist loadscope
"""
OWN_SHEETS = re.compile(r"^own_sheets *= *\[.*?\]", re.MULTILINE | re.DOTALL)


def start(
    course: Course, folder: Path, language: str, no_launch: bool, with_solutions: bool, graded: str
) -> Iterator[str]:
    course.require_edition(language)
    course.require_outside(folder)
    use_language(language)
    files, held_back = students_files(course, folder, "", graded)
    record = FileRecord(folder)
    is_a_course = (folder / SETTINGS).exists()
    with_solutions |= is_a_course
    if with_solutions:
        files = course.files() | files
    else:
        yield from held_back
    if with_solutions and course.has(SETTINGS):  # whose paths start from another folder
        paths = json.dumps([path.resolve().as_posix() for path in course.own_sheets])
        settings = (course.root / SETTINGS).read_text("utf-8-sig")
        files[SETTINGS] = OWN_SHEETS.sub(lambda _: f"own_sheets = {paths}", settings).encode()
    list(mend_links(course, files))
    if is_a_course:
        files = {name: data for name, data in files.items() if _is_wanted(record, name, data)}
    report = update(
        record,
        files | {"pytest.ini": PYTEST_SETTINGS},
        tidy=None,
        is_for_a_student=not with_solutions,
    )
    yield str(report)
    if is_a_course and (report.replaced or report.merged):
        yield "Now run this in that folder: regression-course refresh"
    if not no_launch:
        sys.exit(open_lab(Path(sys.executable), folder, language, []))


def _is_wanted(record: FileRecord, name: str, content: bytes) -> bool:
    """Return whether to write this file to an instructor's existing course.

    That course makes its own sheets and outputs, so it takes only missing files and new sources.
    """
    is_new = hashes_of(name, content).written != record.files.get(name, Hashes()).written
    path = record.folder / name
    return not path.exists() or (is_new and not is_generated(record.folder, path))
