"""Keep the catalogues in step with the English, and rebuild the Chinese from them."""

from collections.abc import Iterator
from pathlib import Path

from helpers._course.shared.locations import in_edition
from helpers.language import CHINESE
from regression_course.course import Course
from regression_course.translation import po_files
from regression_course.translation.edition import rebuild
from regression_course.translation.mirror import DATA_NOTES, Mirror


def translate(course: Course, paths: list[Path]) -> Iterator[str]:
    """Add new English to the catalogues, and rebuild these notebooks in Chinese, or all of them."""
    course.require_own()
    if not (course.root / po_files.FOLDER).is_dir() or CHINESE not in course.editions:
        raise ValueError(f'This needs {po_files.FOLDER}, from the clone, and "zh" under editions.')
    names = [_english_name(course, path) for path in paths]
    mirror = Mirror(course)
    for name in course.notebooks():
        mirror.notebook(name)
    mirror.document(DATA_NOTES)
    po_files.merge(mirror.template, mirror.folder / po_files.NOTEBOOKS)
    po_files.merge(po_files.message_template(course), mirror.folder / po_files.MESSAGES)
    yield from rebuild(course, names or None)


def _english_name(course: Course, path: Path) -> str:
    for name in course.notebooks():
        if path.resolve() in (course.root / name, course.root / in_edition(name, CHINESE)):
            return name
    raise ValueError(f"{path} is not one of the course's notebooks. Name one, or none for all.")
