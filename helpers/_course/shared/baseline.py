"""Which handed-out version a student's notebook comes from, as the notebook itself shows.

A file record cannot know that, since a tab that was open during an update can save the earlier
version again. So the record keeps the cells of the first version that the folder got, and each
later version lists its own cells in its metadata. A tab saves those together with its text.
"""

import json
from contextlib import suppress

from helpers._course.shared.hashes import digest

KEY, FORMAT = "course_baseline", 1


def with_baseline(content: bytes, cells: str, first: str) -> bytes:
    """Return a notebook that says that it comes from the version with these hashes of cells."""
    notebook = json.loads(content)
    baseline = {"format": FORMAT, "first": digest(first.encode())[:10], "cells": cells}
    notebook.setdefault("metadata", {})[KEY] = baseline
    return (json.dumps(notebook, indent=1) + "\n").encode()


def baseline_of(content: bytes, first: str) -> str:
    """Return the hashes of the cells of the version that this notebook comes from."""
    with suppress(ValueError, KeyError, TypeError):
        baseline = json.loads(content)["metadata"][KEY]
        # One that came with the notebook from another folder says nothing about this folder.
        if baseline["format"] <= FORMAT and baseline["first"] == digest(first.encode())[:10]:
            return str(baseline["cells"])
    return first
