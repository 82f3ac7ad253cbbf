"""Bring an instructor's changes into a notebook that a student has worked in."""

import json

from helpers._course.shared.hashes import hashes_of


def merge_cells(baseline: str, students: bytes, newer: bytes, declined: str) -> bytes | None:
    """Return the student's notebook with the newer cells in it.

    Return None if that would take a guess, as when both sides have changed the same cell.
    `baseline` has the hashes of the cells that the student started from. `declined` has those of a
    version that they were given and have deleted: their own edit stands against each of its cells.
    """
    versions = [baseline, *(hashes_of(".ipynb", each).cells for each in (students, newer))]
    pairs = [[cell.rpartition(":")[::2] for cell in version.split()] for version in versions]
    old, now, new = map(dict, pairs)
    has_ids = all(len(dict(cells)) == len(cells) for cells in pairs) and old.keys() & now.keys()
    is_in_order = [key for key in old if key in new] == [key for key in new if key in old]
    changed = {key for key in old | new if new.get(key) not in (old.get(key), now.get(key))}
    seen = dict(cell.rpartition(":")[::2] for cell in declined.split())
    if seen:
        changed -= {k for k in changed if now.get(k) != old.get(k) and new.get(k) == seen.get(k)}
    if not (has_ids and is_in_order) or any(now.get(key) != old.get(key) for key in changed):
        return None

    order, position = [key for key in now if key in new or key not in changed], 0
    for key in new:
        if key in changed and key not in now:
            order.insert(position, key)
        if key in order:
            position = order.index(key) + 1
    notebook, theirs = json.loads(students), json.loads(newer)
    cells = dict(zip(now, notebook["cells"], strict=True))
    cells |= {key: cell for key, cell in zip(new, theirs["cells"], strict=True) if key in changed}
    notebook["cells"] = [cells[key] for key in order]
    return (json.dumps(notebook, indent=1) + "\n").encode()
