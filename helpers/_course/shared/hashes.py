"""Content hashes, used to tell whether a file has changed."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Hashes(NamedTuple):
    """The hashes of one file. For a missing file, all are empty."""

    written: str = ""  # of a notebook, only what stands in its cells: running it changes nothing
    whole: str = ""
    cells: str = ""  # of a notebook, "id:hash" for each cell, separated by spaces


def digest(content: bytes) -> str:
    """Return the SHA-256 hash, in hexadecimal."""
    return hashlib.sha256(content).hexdigest()


def hashes_of(name: str, content: bytes) -> Hashes:
    """Return the hashes of a file that has this name and this content."""
    whole = digest(content)[:24]
    if name.endswith(".ipynb"):
        with suppress(ValueError, KeyError, TypeError):
            cells = json.loads(content)["cells"]
            sources = ["".join(cell["source"]) for cell in cells]
            written = json.dumps([source for source in sources if source]).encode()
            each = [
                f"{cell.get('id', '')}:{digest(json.dumps(source).encode())[:10]}"
                for cell, source in zip(cells, sources, strict=True)
            ]
            return Hashes(digest(written)[:24], whole, " ".join(each))
    return Hashes(whole, whole)


def hashes_at(path: Path) -> Hashes:
    """Return the hashes of the file at this path. A link counts as missing."""
    if path.is_symlink() or not path.is_file():
        return Hashes()
    return hashes_of(path.name, path.read_bytes())
