"""Translate an English notebook into its Chinese counterpart, without running it."""

import ast
import base64
import os
import posixpath
import re
from contextlib import suppress
from html import escape
from pathlib import Path
from urllib.parse import unquote

from babel.messages import Catalog
from nbformat import NotebookNode

import helpers
from helpers._course.checking.figures import (
    BASE64,
    SRC,
    Figure,
    address_in,
    data_address,
    figure_at,
    figure_in,
)
from helpers._course.shared.hashes import digest
from helpers._course.shared.locations import in_edition
from helpers.language import CHINESE
from regression_course.course import Course
from regression_course.notebook.code import string_literals
from regression_course.notebook.files import read_notebook
from regression_course.notebook.markdown import Link, with_links
from regression_course.notebook.pictures import with_pictures, with_tags
from regression_course.translation import po_files
from regression_course.translation.passages import Context, translated

FORMAT = 1
DATA_NOTES, CHINESE_DATA_NOTES = "data/README.md", f"data/README.{CHINESE}.md"
SWITCH = f'from helpers import use_language\n\nuse_language("{CHINESE}")'
SWITCH += "  # 让图表和课程给出的提示使用中文"


def picture_name(figure: Figure) -> str:
    """Return the name of a picture's Chinese version, which is a hash of the English picture.

    When the English picture changes, its outdated Chinese version is therefore no longer found.
    """
    encoded = data_address(figure).partition(",")[2]
    with suppress(ValueError):  # a damaged picture has no Chinese version
        return f"pictures/{digest(base64.b64decode(encoded))[:12]}.png"
    return "pictures"


class Mirror:
    """Translates a course's files, and notes each passage that it meets or leaves in English."""

    def __init__(self, course: Course) -> None:
        self.course, self.folder = course, course.material(po_files.FOLDER)
        self.catalogue = po_files.read_catalogue(self.folder / po_files.NOTEBOOKS)
        self.template = Catalog()  # every passage that has been met
        self.counterparts = {name: in_edition(name, CHINESE) for name in course.notebooks()}
        self.counterparts[DATA_NOTES] = CHINESE_DATA_NOTES
        self.in_english: dict[str, dict[int, str]] = {}  # by file and cell: why part of it is
        self._columns: set[str] = set()  # of the tables that the notebook in hand reads

    def notebook(self, name: str) -> NotebookNode:
        notebook = read_notebook(self.course.root / name)
        self.in_english[name] = {}
        code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
        self._columns = _columns_read_by(code, (self.course.root / name).parent)
        for number, cell in enumerate(notebook.cells, start=1):
            cell.source = self._text(name, number, cell.cell_type, cell.source)
            if cell.cell_type == "markdown":
                self._swap_pictures(name, number, cell)
        _switch_language(notebook)
        notebook.metadata["course_edition"] = {"format": FORMAT, "language": CHINESE}
        return notebook

    def document(self, name: str) -> str:
        """Translate a Markdown file, which is treated as a single cell."""
        self.in_english[name] = {}
        return self._text(name, 1, "markdown", self.course.material(name).read_text("utf-8"))

    def _text(self, name: str, number: int, cell_type: str, source: str) -> str:
        def translate(context: Context, english: str) -> str:
            if context is Context.STRING and english in self._columns:
                return english
            self.template.add(english, context=context.value, locations=[(name, 0)])
            entry = self.catalogue.get(english, context.value)
            if trouble := po_files.trouble_with(entry):
                self.in_english[name][number] = trouble
            return english if trouble or not entry else po_files.chinese_of(entry)

        def relink(link: Link) -> str:
            if not link.file_from(name):
                return link.text
            path, sign, anchor = link.target.partition("#")
            return link.to(self._from_chinese(name, path) + sign + anchor)

        def retag(tag: str) -> str:
            address = address_in(tag)
            path = (self.course.root / name).parent / unquote(address.partition("?")[0])
            if os.path.isabs(address) or not os.path.isfile(path):
                return tag
            # The quotation marks stay, since the tag may be inside a string of Python.
            old, new = address, self._from_chinese(name, address)
            old, new = (old, new) if old in tag else (escape(old), escape(new))
            return SRC.sub(lambda found: found[0].replace(old, new), tag, count=1)

        if cell_type == "code":
            code = translated(cell_type, self._with_paths_moved(name, source), translate)
            return with_tags(code, retag)
        text = with_pictures(translated(cell_type, source, translate), relink)
        text = with_links(text, lambda link: link.text if link.text[0] == "!" else relink(link))
        return with_tags(text, retag)

    def _with_paths_moved(self, name: str, code: str) -> str:
        """Adjust the relative paths in code, since a Chinese notebook stands one folder deeper."""
        for start, text in sorted(string_literals(code), reverse=True):
            is_nearby = os.path.isfile((self.course.root / name).parent / text)
            if text.startswith("../") or (is_nearby and not os.path.isabs(text)):
                code = code[:start] + self._from_chinese(name, text) + code[start + len(text) :]
        return code

    def _from_chinese(self, name: str, path: str) -> str:
        """Rewrite a relative path in the file `name`, for use in that file's Chinese counterpart.

        The new path leads to the target's own Chinese counterpart, if the target has one.
        """
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), path))
        here = self.course.root / self.counterparts[name]
        moved = os.path.relpath(
            self.course.root / self.counterparts.get(target, target), here.parent
        )
        return moved.replace(os.sep, "/") + ("/" if path.endswith("/") else "")

    def _swap_pictures(self, name: str, number: int, cell: NotebookNode) -> None:
        """Replace each picture that a cell holds with its Chinese version, if there is one."""

        def chinese_of(figure: Figure | None) -> str:
            if figure and (path := self.folder / picture_name(figure)).is_file():
                return base64.b64encode(path.read_bytes()).decode()
            self.in_english[name][number] = "its picture has no translation"
            return ""

        def swap(address: re.Match[str]) -> str:
            chinese = chinese_of(figure_at(address[0], {}))
            return data_address(("image/png", chinese)) if chinese else address[0]

        cell.source = BASE64.sub(swap, cell.source)
        for key, bundle in cell.get("attachments", {}).items():
            if chinese := chinese_of(figure_in(bundle)):
                cell.attachments[key] = {"image/png": chinese}


def _columns_read_by(code: list[str], folder: Path) -> set[str]:
    """Return the column names of the tables that this code reads.

    Those must stay as they are: an instructor's column "floor" is not the word to be translated.
    """
    columns: set[str] = set()
    for _start, text in (literal for source in code for literal in string_literals(source)):
        if text.lower().endswith((".csv", ".tsv", ".xlsx", ".xls")):
            with suppress(ValueError):
                columns.update(helpers.read_table(folder / text, as_typed=True).columns)
    return columns


def _switch_language(notebook: NotebookNode) -> None:
    """Add a call of `use_language` to a notebook's code, so that it works wherever it is opened."""
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        with suppress(SyntaxError):
            imports = [s for s in ast.parse(cell.source).body if _imports_helpers(s)]
            if imports:
                lines = cell.source.split("\n")
                lines.insert(imports[-1].end_lineno or 0, SWITCH)
                cell.source = "\n".join(lines)
                return


def _imports_helpers(statement: ast.stmt) -> bool:
    return bool(re.match(r"(from|import) helpers\b", ast.unparse(statement)))
