"""Decide which graded sheets leave: those that are named, and those that have left already."""

import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import SETTINGS
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import sheets_called


def graded_to_send(
    sheets: Mapping[str, Sheet], graded: str, solutions: str, target: Path
) -> list[str]:
    """Return the graded sheets that go to `target`, given the options --graded and --solutions."""
    asked = sheets_called(graded, dict(sheets))
    for sheet in (sheet for sheet in asked if not sheet.is_graded):
        raise ValueError(
            f"{sheet.name} is not listed as graded in {SETTINGS}, so it would go out with its key. "
            "List it there and run refresh, or leave it out of --graded."
        )
    spelt_out = [part.strip().removesuffix(".ipynb") for part in solutions.split(",")]
    for sheet in sheets_called(solutions, dict(sheets)):
        if sheet.is_graded and sheet.name not in spelt_out:  # a range takes it in too easily
            raise ValueError(
                f"{sheet.name} is graded. Leave it out of --solutions or, once its deadline has "
                "passed, give that name in place of its number."
            )
    wanted = {*(sheet.name for sheet in asked), *spelt_out, *_notebooks_in(target)}
    return [name for name, sheet in sheets.items() if sheet.is_graded and name in wanted]


def report_on_graded(sheets: Mapping[str, Sheet], sent: list[str], target: Path) -> Iterator[str]:
    """Yield lines that say which graded sheets go out, and how to send the others."""
    if sent:
        yield f"Graded sheets that go out: {', '.join(sent)}. Later builds of {target} keep them."
    if held := [name for name, sheet in sheets.items() if sheet.is_graded and name not in sent]:
        yield f"Graded sheets that are held back: {', '.join(held)}."
        yield f"  To send one, add --graded {held[0]}. Students who have it already keep it."


def _notebooks_in(target: Path) -> set[str]:
    """Return the names, without .ipynb, of the notebooks that an earlier build left at `target`."""
    if zipfile.is_zipfile(target):
        with zipfile.ZipFile(target) as archive:
            names = archive.namelist()
    else:
        names = [name for name in FileRecord(target).files if (target / name).exists()]
    return {PurePosixPath(name).stem for name in names if name.endswith(".ipynb")}
