"""Store versions of the drills for students to practise on.

They are stored as data, so students need neither the files of drills nor Python to use them.
"""

import gzip
import json
from collections.abc import Iterator
from typing import Any

from helpers._course.drills.practice import FORMAT, SUFFIX
from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import COURSE_CHECKS
from helpers._course.shared.update import Files
from helpers.language import LOCALE_FOLDER, speaking
from regression_course.cache import remembered
from regression_course.course import Course, read_folder
from regression_course.exam.bank import bank_files, load_bank
from regression_course.exam.markup import as_html, question_html, rubric_html
from regression_course.exam.versions import Version, draws, in_words
from regression_course.notebook.files import save

VERSIONS = 40  # of each drill


def practice_files(course: Course) -> Files:
    """Return a compressed file of practice questions for each lesson, by its path in the course."""

    def inputs() -> object:
        sources = [(p.name, p.read_bytes(), ours) for p, ours in bank_files(course).items()]
        return (
            sources,
            course.editions,
            course.lessons,
            sorted(course.numbers),
            read_folder(LOCALE_FOLDER),
        )

    files = {}
    for lesson, content in remembered(inputs, lambda: _lessons(course)).items():
        name = f"{COURSE_CHECKS}/{lesson:02}{SUFFIX}"
        stored = (course.root / name).read_bytes() if course.has(name) else b""
        # Another zlib packs the same text into other bytes.
        is_same = stored.endswith((packed := gzip.compress(content, mtime=0))[-8:])
        files[name] = stored if is_same else packed
    return files


def save_practice(course: Course) -> Iterator[str]:
    """Save the practice files in the course, with a line for each, and delete outdated ones."""
    files, record = practice_files(course), FileRecord(course.root)
    for path in course.root.glob(f"{COURSE_CHECKS}/*{SUFFIX}"):
        if (name := f"{COURSE_CHECKS}/{path.name}") not in files and course.uses(name):
            path.unlink()
    yield from (save(record, name, content) for name, content in files.items())


def _lessons(course: Course) -> dict[int, bytes]:
    lessons: dict[int, dict[str, Any]] = {}
    for drill in (drill for drill in load_bank(course) if drill.practice):
        drawn = draws(drill, VERSIONS)
        for language in course.editions:
            with speaking(language):
                versions = [_for_the_page(in_words(drill, draw)) for draw in drawn]
            lessons.setdefault(drill.lesson, {"format": FORMAT}).setdefault(language, []).append(
                versions
            )
    return {n: json.dumps(stored, ensure_ascii=False).encode() for n, stored in lessons.items()}


def _for_the_page(version: Version) -> dict[str, Any]:
    texts = {"ask": question_html(version), "working": as_html(version.working)}
    if version.is_written:
        return texts | {"rubric": rubric_html(version)}
    return texts | {
        "options": [as_html(option, inline=True) for option in version.options],
        "answer": [version.answer, version.margin],
        "wrong": [[w.value, w.margin, as_html(w.words, inline=True)] for w in version.wrong],
        "hint": as_html(version.hint, inline=True),
    }
