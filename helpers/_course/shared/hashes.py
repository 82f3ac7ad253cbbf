"""Content hashes, used to tell whether a file has changed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple


class Hashes(NamedTuple):
    """The hashes of one file. For a missing file, all are empty."""

    written: str = ""  # of a notebook, only the text of its cells: running it changes nothing
    whole: str = ""
    cells: str = ""  # of a notebook, "id:hash" for each cell, separated by spaces


def digest(content: bytes) -> str:
    """Return the SHA-256 hash, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()


def hashes_of(name: str, content: bytes) -> Hashes:
    """Return the hashes of a file that has this name and this content."""
    whole = digest(content)[:24]
    if name.endswith(".ipynb"):
        with suppress(ValueError, KeyError, TypeError, AttributeError):
            cells = json.loads(content)["cells"]
            sources = ["".join(cell["source"]) for cell in cells]
            written = json.dumps([source for source in sources if source]).encode()
            each = [f"{cell.get('id', '')}:{_hash_of_cell(cell)}" for cell in cells]
            return Hashes(digest(written)[:24], whole, " ".join(each))
    return Hashes(whole, whole)


def pictures_in(cell: dict[str, Any]) -> list[str]:
    """Return the pictures that are pasted into a cell, without the line breaks that editors add."""
    bundles = (cell.get("attachments") or {}).values()
    return sorted("".join("".join(each).split()) for bundle in bundles for each in bundle.values())


def _hash_of_cell(cell: dict[str, Any]) -> str:
    # Some editors call every pasted picture image.png, so a new picture need not change the text.
    shown = "".join([*cell["source"], *pictures_in(cell)])
    return digest(json.dumps(shown).encode())[:10]


def hashes_at(path: Path) -> Hashes:
    """Return the hashes of the file at this path. A link counts as missing."""
    if path.is_symlink() or not path.is_file():
        return Hashes()
    return hashes_of(path.name, path.read_bytes())
