"""What a file holds, in a few characters."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Fingerprint(NamedTuple):
    written: str = ""  # of a notebook, only what stands in its cells: running it changes nothing
    whole: str = ""
    cells: str = ""  # of a notebook, "id:digest" for each cell, parted by spaces


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint(name: str, content: bytes) -> Fingerprint:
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
            return Fingerprint(digest(written)[:24], whole, " ".join(each))
    return Fingerprint(whole, whole)


def fingerprint_at(path: Path) -> Fingerprint:
    if path.is_symlink() or not path.is_file():
        return Fingerprint()
    return fingerprint(path.name, path.read_bytes())
