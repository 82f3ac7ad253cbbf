"""An English notebook's Chinese counterpart, before it has been run."""

import ast
import base64
import hashlib
import posixpath
import re
from contextlib import suppress
from pathlib import Path

from babel.messages import Catalog
from nbformat import NotebookNode

from helpers._setup.launch import in_edition
from helpers.language import CHINESE
from regression_course.notebook.files import read_notebook
from regression_course.tasks.blank_sheet import fingerprint_of
from regression_course.translation import po_files
from regression_course.translation.passages import Context, translated

FORMAT = 1
EDITION = f"notebooks/{CHINESE}"
DATA_NOTES = {"data/README.md": f"data/README.{CHINESE}.md"}
LINK_TARGET = re.compile(r"(?<=\]\()(?![a-z]+:|#|/)[^)#\s]+")
SWITCH = f'from helpers import use_language\n\nuse_language("{CHINESE}")'
SWITCH += "  # 让图表和课程给出的提示使用中文"


def english_notebooks(course: Path) -> list[str]:
    """In the order of reading, as paths from the course's top folder."""
    folders = [course / "notebooks" / name for name in ("", "solutions", "exercises")]
    paths = [path for folder in folders for path in sorted(folder.glob("[!.]*.ipynb"))]
    return [path.relative_to(course).as_posix() for path in paths]


def picture_name(encoded: str) -> str:
    """A Chinese picture is named after the English one, and so is lost when that changes."""
    return f"pictures/{hashlib.sha256(base64.b64decode(encoded)).hexdigest()[:12]}.png"


def is_as_made(chinese: NotebookNode) -> bool:
    return chinese.metadata.get("course_edition", {}).get("cells") == fingerprint_of(chinese)


class Mirror:
    def __init__(self, course: Path) -> None:
        self.course, self.folder = course, po_files.catalogues_of(course)
        self.catalogue = po_files.read_catalogue(self.folder / po_files.NOTEBOOKS)
        self.template = Catalog()  # every passage that has been met
        self.notebooks = english_notebooks(course)
        self.in_english: dict[str, dict[int, str]] = {}  # by file and cell: why part of it is

    def notebook(self, name: str) -> NotebookNode:
        notebook = read_notebook(self.course / name)
        self.in_english[name] = {}
        for number, cell in enumerate(notebook.cells, start=1):
            cell.source = self._text(name, number, cell.cell_type, cell.source)
            for bundle in cell.get("attachments", {}).values():
                self._swap_picture(name, number, bundle)
        _switch_language(notebook)
        record = {"format": FORMAT, "language": CHINESE, "cells": fingerprint_of(notebook)}
        notebook.metadata["course_edition"] = record
        if "blank_sheet" in notebook.metadata:
            notebook.metadata["blank_sheet"] = record["cells"]
        return notebook

    def document(self, name: str) -> str:
        """A Markdown file, which counts as one cell."""
        self.in_english[name] = {}
        return self._text(name, 1, "markdown", (self.course / name).read_text("utf-8"))

    def _text(self, name: str, number: int, cell_type: str, source: str) -> str:
        def translate(context: Context, english: str) -> str:
            self.template.add(english, context=context.value, locations=[(name, 0)])
            entry = self.catalogue.get(english, context.value)
            if trouble := po_files.trouble_with(entry):
                self.in_english[name][number] = trouble
            return english if trouble or not entry else po_files.chinese_of(entry)

        text = translated(cell_type, source, translate)
        if cell_type == "code":
            return text
        return LINK_TARGET.sub(lambda target: self._link(name, target[0]), text)

    def _link(self, name: str, target: str) -> str:
        """To the Chinese counterpart if there is one, and otherwise to the same file."""
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
        if target in self.notebooks:
            target = in_edition(target, CHINESE)
        here = posixpath.dirname(in_edition(name, CHINESE))
        return posixpath.relpath(DATA_NOTES.get(target, target), here)

    def _swap_picture(self, name: str, number: int, bundle: dict[str, str]) -> None:
        picture = self.folder / picture_name(bundle.get("image/png", ""))
        if picture.is_file():
            bundle["image/png"] = base64.b64encode(picture.read_bytes()).decode()
        else:
            self.in_english[name][number] = "its picture has no translation"


def _switch_language(notebook: NotebookNode) -> None:
    """In the notebook's own code, so that it holds wherever the notebook is opened."""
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
