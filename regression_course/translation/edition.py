"""Write the Chinese edition, from the English and the catalogues."""

from collections.abc import Iterator

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import in_edition
from helpers.language import CHINESE, catalogue_of
from regression_course.cache import programs
from regression_course.course import EDITION, Course
from regression_course.exam.practice import save_practice
from regression_course.notebook.files import as_bytes, has_been_run, save
from regression_course.notebook.kernel import run_notebooks
from regression_course.translation import drift, po_files
from regression_course.translation.mirror import CHINESE_DATA_NOTES, DATA_NOTES, Mirror


def rebuild(course: Course, names: list[str] | None) -> Iterator[str]:
    """Translate, run and save these notebooks, or all that are in use. Yield a line for each file.

    A Chinese notebook that cannot be made is left as it was, so that it never holds up the English.
    """
    mirror = Mirror(course)
    if (course.root / po_files.FOLDER).is_dir():
        yield compile_messages(course)
        yield from (line for line in save_practice(course) if not line.startswith("unchanged"))
    record = FileRecord(course.root)
    if course.has(DATA_NOTES):
        yield save(record, CHINESE_DATA_NOTES, mirror.document(DATA_NOTES).encode())

    names = names or list(filter(course.uses, course.notebooks()))
    notebooks = {in_edition(name, CHINESE): mirror.notebook(name) for name in names}
    with_outputs = {
        course.root / name: notebook
        for name, notebook in notebooks.items()
        if has_been_run(notebook)
    }
    faults = run_notebooks(course, with_outputs)
    for name, notebook in notebooks.items():
        try:
            if fault := faults.get(course.root / name):
                raise ValueError(fault)
            yield save(record, name, as_bytes(notebook))
        except ValueError as error:
            yield f"left       {name}: {error}"
    for name in filter(record.is_ours, orphans(course)):
        (course.root / name).unlink()
        yield f"removed    {name}"
    yield from drift.report_on(course, names) or ["The Chinese agrees with the English."]


def compile_messages(course: Course) -> str:
    """Compile the course's catalogue of messages, and return a line that says if it changed."""
    messages = po_files.read_catalogue(course.root / po_files.FOLDER / po_files.MESSAGES)
    name = f"helpers/locale/{CHINESE}/messages.mo"
    line = save(FileRecord(course.root), name, po_files.compiled(messages))
    catalogue_of.cache_clear()
    programs.cache_clear()  # the compiled catalogue is one of the helpers' files
    return line


def orphans(course: Course) -> list[str]:
    """Return the Chinese notebooks whose English notebook has been renamed or removed."""
    paths = [*course.root.glob(f"{EDITION}/*.ipynb"), *course.root.glob(f"{EDITION}/[!.]*/*.ipynb")]
    counterparts = {in_edition(name, CHINESE) for name in course.notebooks()}
    return sorted({path.relative_to(course.root).as_posix() for path in paths} - counterparts)
