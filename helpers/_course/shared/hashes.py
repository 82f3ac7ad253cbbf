"""What a file holds, in a few characters."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Hashes(NamedTuple):
    written: str = ""  # of a notebook, only what stands in its cells: running it changes nothing
    whole: str = ""
    cells: str = ""  # of a notebook, "id:digest" for each cell, parted by spaces


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def hashes_of(name: str, content: bytes) -> Hashes:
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
    if path.is_symlink() or not path.is_file():
        return Hashes()
    return hashes_of(path.name, path.read_bytes())
