"""Decide which graded sheets leave: those that are named, and those that have left already."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath

from helpers._course.shared.file_record import FileRecord
from helpers._course.shared.locations import SETTINGS
from helpers._course.shared.update import Files
from regression_course.notebook.files import read_notebook
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import files_beside, sheets_called, solution_of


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


def data_of_held_sheets(
    sheets: Mapping[str, Sheet], sent: list[str], files: Files
) -> dict[str, str]:
    """Return the files that only a held-back sheet names, each with the name of that sheet.

    The files beside an instructor's sheets go out with any sheet of the same folder.
    """
    held_by: dict[str, str] = {}
    for sheet in sheets.values():
        solution = solution_of(sheet.path)
        if sheet.is_own and sheet.is_graded and sheet.name not in sent and solution.is_file():
            beside = files.keys() & {f"notebooks/exercises/{n}" for n in files_beside(sheet)}
            named = _named_in(solution, solution.read_bytes(), beside)
            held_by |= dict.fromkeys(named, sheet.name)
    for name, content in files.items():
        if held_by and name.endswith(".ipynb"):
            for needed in _named_in(Path(name), content, held_by):
                del held_by[needed]
    return held_by


def _named_in(notebook: Path, content: bytes, paths: Iterable[str]) -> list[str]:
    """Return those of the paths whose file name stands in the notebook's code or prose."""
    text = "\n".join(cell.source for cell in read_notebook(notebook, content).cells)
    return sorted(
        path
        for path in paths
        if re.search(rf"(?<![\w.-]){re.escape(PurePosixPath(path).name)}(?!\w)", text, re.ASCII)
    )


def _notebooks_in(target: Path) -> set[str]:
    """Return the names, without .ipynb, of the notebooks that an earlier build left at `target`."""
    if zipfile.is_zipfile(target):
        with zipfile.ZipFile(target) as archive:
            names = archive.namelist()
    else:
        names = [name for name in FileRecord(target).files if (target / name).exists()]
    return {PurePosixPath(name).stem for name in names if name.endswith(".ipynb")}
