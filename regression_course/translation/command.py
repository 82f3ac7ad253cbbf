"""Write notebooks/zh/, and keep the catalogues in step with the English."""

from collections.abc import Iterator
from pathlib import Path

from helpers._setup.launch import in_edition
from helpers._setup.safe_files import write_whole
from helpers.language import CHINESE
from regression_course.notebook.files import bytes_of, read_notebook, run_notebook, save, write_text
from regression_course.translation import drift, po_files
from regression_course.translation.mirror import DATA_NOTES, EDITION, Mirror, is_as_made


def translate(course: Path, paths: list[Path]) -> Iterator[str]:
    """Rebuild the counterparts of these notebooks, or of all."""
    folder = course / po_files.FOLDER
    if not folder.is_dir():
        raise ValueError(f"There is no {po_files.FOLDER} here. Run this in the course's clone.")
    mirror = Mirror(course)
    names = [_english_name(path, mirror) for path in paths]
    for name in mirror.notebooks:
        mirror.notebook(name)
    documents = {chinese: mirror.document(name) for name, chinese in DATA_NOTES.items()}
    mirror.catalogue = po_files.merge(mirror.template, folder / po_files.NOTEBOOKS)
    messages = po_files.merge(po_files.message_template(), folder / po_files.MESSAGES)
    write_whole(course / f"helpers/locale/{CHINESE}/messages.mo", po_files.compiled(messages))

    yield from (write_text(course / name, text) for name, text in documents.items())
    yield from rebuild(mirror, names or mirror.notebooks)
    for path in orphans(course):
        if is_as_made(read_notebook(path)):
            path.unlink()
            yield f"removed    {path.relative_to(course).as_posix()}"
    if lines := [*drift.cells_behind(mirror), *drift.messages_behind(course)]:
        yield f"These need work, in the PO files in {po_files.FOLDER}. Then run this again."
        yield from (f"  {line}" for line in lines)
    else:
        yield "The Chinese edition is complete, and agrees with the English."


def rebuild(mirror: Mirror, names: list[str]) -> Iterator[str]:
    """One that cannot be made is left as it was, since the English must not wait for it."""
    for name in names:
        chinese_name = in_edition(name, CHINESE)
        path = mirror.course / chinese_name
        try:
            before = bytes_of(path)
            if before and not is_as_made(read_notebook(path)):
                raise ValueError(
                    "it has been edited. Move it away, and edit the catalogue instead."
                )
            path.parent.mkdir(parents=True, exist_ok=True)
            notebook = mirror.notebook(name)
            if any(cell.get("execution_count") for cell in notebook.cells):  # not a blank sheet
                run_notebook(notebook, path)
            yield f"{save(notebook, path, before).split()[0]:10} {chinese_name}"
        except ValueError as error:
            yield f"left       {chinese_name}: {error}"


def orphans(course: Path) -> list[Path]:
    """Chinese notebooks whose English has been renamed or removed."""
    edition = course / EDITION
    paths = [*edition.glob("*.ipynb"), *edition.glob("[!.]*/*.ipynb")]
    return [path for path in paths if not (edition.parent / path.relative_to(edition)).exists()]


def _english_name(path: Path, mirror: Mirror) -> str:
    for name in mirror.notebooks:
        editions = [mirror.course / each for each in (name, in_edition(name, CHINESE))]
        if path.resolve() in map(Path.resolve, editions):
            return name
    raise ValueError(f"{path} is not one of the course's notebooks. Name one, or none for all.")
