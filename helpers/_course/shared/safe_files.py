"""Writing files safely: whole or not at all, and with text that stays text in a spreadsheet."""

import csv
import io
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

# Excel in much of Europe starts a new cell at each semicolon, even inside our quotes.
FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]{0,50}[-=+@－＝＋＠]|(?<![^;])[\t\r\n\0])""")
GUARD = re.compile(r"""'(?<![^,;\t\n"]')(?=[\s"]{0,50}[-=+@－＝＋＠])""")  # as write_csv leaves it
SIGNED_NUMBER = re.compile(r"-|[-+][0-9.,]+(?:[eE][-+]?[0-9]+)?%?")


def write_whole(path: Path, content: bytes) -> None:
    """Write beside the file and then rename, so that an interruption leaves the old one intact."""
    path = path.resolve()  # a link stays a link
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            if path.exists():
                shutil.copymode(path, draft)  # a private file stays private
            file.write(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def stays_inside(name: str) -> bool:
    """Return whether a path from a record or a zip file leads to a place within its folder."""
    parts = name.replace("\\", "/").split("/")
    return not any(part in ("", "..") or ":" in part for part in parts)


def write_csv(path: Path, rows: Iterable[Iterable[object]], **dialect: Any) -> None:
    """Write a CSV file that Excel opens properly, and in which no text runs as a formula."""
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(_as_inert_cell, row) for row in rows)
    # Excel needs the byte-order mark to recognise UTF-8, and so to show Chinese.
    write_whole(path, text.getvalue().encode("utf-8-sig", "backslashreplace"))


def _as_inert_cell(cell: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and not SIGNED_NUMBER.fullmatch(cell):
        return FORMULA_START.sub(r"\1'", cell)
    return cell
