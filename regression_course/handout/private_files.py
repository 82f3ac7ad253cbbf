"""Refuse to hand out marks, exams, solutions or students' work, also from inside a zip file."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress

from helpers._course.shared.update import Files
from regression_course.course import EXAM_LABEL
from regression_course.handout.marks import holds_marks

ANSWER_KEY = re.compile(rb"(?i)# *BEGIN SOLUTION|from regression_course\.tasks")
BYTES_READ = 50_000_000  # of each file in a zip file, which may be a very large table of data


def refuse_private_files(files: Files) -> None:
    """Raise ValueError if any of these files is one that students must not get."""
    if marks := [name for name, content in files.items() if holds_marks(name, content)]:
        shown = dict.fromkeys(re.sub("(?<=-record-files/).*", "", name) for name in marks)
        raise ValueError(
            f"Each of these holds students' marks: {', '.join(shown)}. Move them elsewhere, with "
            "any reports beside them. If a table is data for the course, take out or rename the "
            "columns that identify students."
        )
    for name, content in files.items():
        for member, packed in _members(content) if name.lower().endswith(".zip") else []:
            if b'"course_sheet"' in packed:
                raise ValueError(
                    f"{name} holds the sheet {member}, which may have a student's answers. Move "
                    "the zip file out of the course."
                )
            refuse_private_files({f"{name}/{member}": packed})
        if EXAM_LABEL in content:
            raise ValueError(f"{name} is part of an exam. Move it out of the course.")
        if ANSWER_KEY.search(content):
            raise ValueError(f"{name} holds solutions. Move it into a folder called solutions.")


def _members(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file in a zip file, unless it is damaged or encrypted."""
    with (
        suppress(zipfile.BadZipFile, zlib.error, RuntimeError),
        zipfile.ZipFile(io.BytesIO(content)) as archive,
    ):
        for member in archive.infolist():
            with archive.open(member) as file:
                yield member.filename, file.read(BYTES_READ)
