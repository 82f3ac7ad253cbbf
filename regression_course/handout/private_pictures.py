"""Find the pictures that lie in a handed-out folder, but that only a solution shows."""

import mimetypes
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from helpers._course.shared.update import Files
from regression_course.course import SOLUTIONS, Course
from regression_course.notebook.files import read_notebook
from regression_course.notebook.markdown import Link, links_in
from regression_course.tasks.blank_sheet import sheet_path_of
from regression_course.tasks.model import Sheet
from regression_course.tasks.sheets import solution_of

HTML_LINK = re.compile(r"""\b(?:src|href) *= *(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
COMMENT_SIGN = re.compile("<!--|-->")


def private_pictures(course: Course, sheets: Iterable[Sheet], files: Files) -> list[str]:
    """Return the pictures and PDFs among `files` that a solution links to, and no student's page.

    They belong to a model answer, or to a sheet that is not handed out yet.
    """
    private: set[str] = set()
    places: dict[str, list[str]] = {}  # by notebook, the paths that its links may start from
    for sheet in sheets:
        if (solution := solution_of(sheet.path)).is_file():
            released = Path(SOLUTIONS, solution.name)
            names = [released.as_posix(), sheet_path_of(released, sheet).as_posix()]
            if solution.resolve().drive == course.root.drive:
                names.append(Path(os.path.relpath(solution.resolve(), course.root)).as_posix())
            places[solution.name] = names
            for cell in read_notebook(solution).cells:
                if cell.cell_type != "code":
                    private.update(_linked(course, COMMENT_SIGN.sub("\n\n", cell.source), names))
    private = set(filter(_is_a_picture, private & files.keys()))
    for name, content in files.items():
        names = [name, *places.get(Path(name).name, [])]
        if private and name.endswith(".md"):
            private -= set(_linked(course, content.decode(errors="replace"), names))
        elif private and name.endswith(".ipynb"):
            for cell in read_notebook(Path(name), content).cells:
                if cell.cell_type == "code":
                    private = {each for each in private if Path(each).name not in cell.source}
                else:
                    private -= set(_linked(course, cell.source, names))
    return sorted(private)


def _linked(course: Course, text: str, names: list[str]) -> Iterator[str]:
    """Yield the paths from the course's folder that a text links to, from each of these files."""
    links = [*links_in(text), *(Link(0, "", "", "".join(t)) for t in HTML_LINK.findall(text))]
    for target in {link.file_from(name) for link in links for name in names} - {""}:
        path = Path(os.path.normpath(course.root / target))  # it may leave the folder and return
        if path.is_relative_to(course.root):
            yield path.relative_to(course.root).as_posix()


def _is_a_picture(name: str) -> bool:
    return (mimetypes.guess_type(name)[0] or "").startswith(("image/", "application/pdf"))
