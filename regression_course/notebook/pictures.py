"""Put an instructor's pictures inside the text that shows them, so that it can be shown anywhere.

This reads files, so a student's work must never come here. helpers' figures.py reads that.
"""

from __future__ import annotations

import base64
import copy
import posixpath
import re
from collections.abc import Callable, Mapping
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote

from helpers._course.checking.figures import (
    IMG,
    SRC,
    Bundle,
    Figure,
    address_in,
    data_address,
    figure_at,
    figure_in,
    short_name,
)
from helpers.language import _
from regression_course.notebook.asides import SLIDE
from regression_course.notebook.markdown import Link, with_links

if TYPE_CHECKING:  # the grader comes here too, and nbformat is slow to import
    from nbformat import NotebookNode

KIND_OF_FILE = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".svg": "image/svg+xml",
}
# Code and comments are matched only so that a tag inside them is left alone.
TAG_OR_CODE = re.compile(
    rf"(?P<tag>{IMG})|^ *(?P<fence>```+|~~~+).*?^ *(?P=fence)|`[^`\n]+`"
    r"|<script\b.*?</script>|<!--(?! slide\b).*?-->",
    re.MULTILINE | re.DOTALL,
)
ON_THE_WEB = re.compile(r"https?:|//", re.IGNORECASE)
Reader = Callable[[str], bytes | None]  # from a file's path to its content, if there is the file


def reader_of(*folders: Path) -> Reader:
    """Return a function that reads a file from the first of these folders that has it."""

    def read(name: str) -> bytes | None:
        for folder in folders:
            try:
                return (folder / name).read_bytes()
            except (OSError, ValueError):
                continue
        return None

    return read


def with_tags(text: str, rewrite: Callable[[str], str]) -> str:
    """Return Markdown or HTML with each <img> tag replaced by what `rewrite` returns for it."""
    return TAG_OR_CODE.sub(lambda found: rewrite(found[0]) if found["tag"] else found[0], text)


def with_pictures(text: str, rewrite: Callable[[Link], str]) -> str:
    """Like `with_links`, for a cell's Markdown pictures, including those in a slide's words."""

    def picture(link: Link) -> str:
        return rewrite(link) if link.text.startswith("!") else link.text

    def slide(comment: re.Match[str]) -> str:
        words = comment[2] or ""
        return comment[0].replace(words, with_links(words, picture), 1)

    return with_links(SLIDE.sub(slide, text), picture)


class Pictures:
    """The pictures of one notebook. Those that cannot be found are listed in `missing`."""

    def __init__(self, name: str, read: Reader) -> None:
        """Take the notebook's path, and a function that reads the files at such paths."""
        self.name, self._read = name, read
        self.missing: dict[str, None] = {}

    def in_notebook(self, notebook: NotebookNode) -> NotebookNode:
        """Return a copy of the notebook in which every picture is an <img> tag or a PNG output."""
        notebook = copy.deepcopy(notebook)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                cell.source = self.in_markdown(cell.source, cell.pop("attachments", {}))
            for output in cell.get("outputs", []):
                data = output.get("data", {})
                if (figure := figure_in(data)) and "image/png" not in data:
                    alt = output.metadata.get(figure[0], {}).get("alt", "")
                    output.data = {"text/html": _tag(data_address(figure), alt)}
                elif "text/html" in data:
                    data["text/html"] = self._in_html(data["text/html"], {})
        return notebook

    def in_markdown(self, text: str, attachments: Mapping[str, Bundle]) -> str:
        """Return a cell's Markdown with each picture as an <img> tag that holds its content."""

        def as_tag(link: Link) -> str:
            # Alone on a line, a tag would stop the lines below it from being read as Markdown.
            return f"<span>{_tag(link.target, link.words)}</span>"

        return self._in_html(with_pictures(text, as_tag), attachments)

    def warnings(self) -> list[str]:
        return [
            f"{self.name} shows the picture {address}, which was not found, so a note stands in "
            "its place. Paste it again, or link to a PNG, JPEG, GIF, WebP or SVG file that is "
            "inside notebooks/."
            for address in self.missing
        ]

    def _in_html(self, text: str, attachments: Mapping[str, Bundle]) -> str:
        def filled(tag: str) -> str:
            address = address_in(tag)
            if not address or address.startswith("data:") or ON_THE_WEB.match(address):
                return tag
            if figure := figure_at(address, attachments) or self._file_at(address):
                return SRC.sub(lambda old: f' src="{escape(data_address(figure))}"', tag, count=1)
            self.missing[name := short_name(address)] = None
            note = _("The picture {name} was not found.").format(name=name)
            return f'<mark class="missing-picture">{_literal(note)}</mark>'

        return with_tags(text, filled)

    def _file_at(self, address: str) -> Figure | None:
        path = unquote(re.split("[?#]", address)[0])
        name = posixpath.normpath(posixpath.join(posixpath.dirname(self.name), path))
        kind = KIND_OF_FILE.get(posixpath.splitext(name)[1].lower())
        content = self._read(name) if kind else None
        return (kind, base64.b64encode(content).decode()) if kind and content else None


def _tag(address: str, description: str) -> str:
    return f'<img src="{escape(address)}" alt="{_literal(description)}">'


def _literal(words: str) -> str:
    """Escape words for HTML that stands inside Markdown, so that neither gives them a meaning."""
    return re.sub(r"[$|*_`\[\]\\\n]", lambda sign: f"&#{ord(sign[0])};", escape(words))
