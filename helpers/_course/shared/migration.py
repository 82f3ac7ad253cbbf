"""Files of releases 1.0.0 and 1.1.0 that no record lists. Each joins one when it is replaced."""

import json
from contextlib import suppress
from pathlib import Path

from helpers._course.shared.hashes import digest

RELEASE_1 = Path(__file__).with_name("release_1_files.json")  # what its `start` wrote
SITE_LIST = ".course-site"  # after its first line, the files of a built site


def carries_its_own_proof(path: Path, written: str) -> bool:
    """Return whether a file itself shows that an earlier release wrote it as it now is.

    Sheets and Chinese notebooks held their own hash, slides named their generator, and a saved
    table had a receipt beside it.
    """
    content = path.read_bytes()
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        if path.suffix == ".ipynb":
            about = json.loads(content)["metadata"]
            return written[:16] == (about.get("blank_sheet") or about["course_edition"]["cells"])
        if path.suffix == ".html":
            return b'<meta name="generator" content="regression-course">' in content
        receipt = json.loads(path.with_name(f".{path.name}.receipt").read_bytes())
        return receipt["sha256"] == digest(content)
    return False
