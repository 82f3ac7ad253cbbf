"""Merge two edited versions of a notebook, cell by cell, so that neither side's edit is lost.

Outputs never count as a change. Whatever needs a person's choice is marked in the notebook.
"""

import json
import subprocess
import tempfile
from difflib import SequenceMatcher
from itertools import combinations, count
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

YOURS, DIVIDER, RELEASE = "<<<<<<< yours", "=======", ">>>>>>> release"
ALIKE = 0.6  # the share of their words that two versions of one cell have in common, at least
# Jupyter sets these when a notebook is run or viewed.
INCIDENTAL = {"collapsed", "execution", "scrolled", "kernelspec", "language_info", "widgets"}
Cells = dict[int, NotebookNode]  # in order, by a key that is the same in every version


class Clash(Exception):
    """Both sides have changed one setting, in different ways."""


def merged(base: NotebookNode, ours: NotebookNode, theirs: NotebookNode) -> NotebookNode:
    """Return a notebook with the changes that both sides have made since `base`."""
    old = dict(enumerate(base.cells))
    mine = _keyed(ours.cells, old, first_new=len(old))
    new = _keyed(theirs.cells, old, first_new=len(old) + len(mine))
    new = _with_shared_additions(old, mine, new)
    order = _order(old, mine, new)
    misplaced = _misplaced(order, old, mine, new)
    cells = []
    for key in order:
        if key in misplaced:
            cells.append(note("You put the next cell here.", _place_of(key, new)))
        cells += _merged_cell(old.get(key), mine.get(key), new.get(key))
    try:
        metadata = _merged_metadata(base, ours, theirs)
    except Clash:
        metadata = ours.metadata
        settings = (f"Notebook metadata: {json.dumps(_settings(n))}" for n in (ours, theirs))
        cells.insert(0, note(*settings))
    _give_ids(cells)
    return nbformat.from_dict(
        {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}
    )


def note(yours: str, release: str) -> NotebookNode:
    """Return a cell that shows both sides of a conflict that is not within one cell's text."""
    return _raw(_marked(yours, release))


def has_conflicts(notebook: NotebookNode) -> bool:
    return any(YOURS in cell.source for cell in notebook.cells)


def is_edited(base: NotebookNode, notebook: NotebookNode) -> bool:
    """Return whether a notebook differs from `base` in more than running it would change."""
    before, after = ([_settings(n), *map(_written, n.cells)] for n in (base, notebook))
    return before != after


def likeness(first: str, second: str) -> float:
    """Return the share of their words that two texts have in common, in the same order."""
    return SequenceMatcher(None, first.split(), second.split(), autojunk=False).ratio()


def _raw(source: str) -> NotebookNode:
    return NotebookNode(cell_type="raw", metadata={}, source=source)  # Markdown would hide markers


def _marked(yours: str, release: str) -> str:
    return "\n".join([YOURS, yours, DIVIDER, release, RELEASE])


def _settings(node: NotebookNode) -> dict[str, Any]:
    return {k: v for k, v in node.metadata.items() if k not in INCIDENTAL and v not in ([], {})}


def _written(cell: NotebookNode) -> tuple[object, ...]:
    """Return all that a person has put in a cell."""
    return cell.cell_type, cell.source, _settings(cell), cell.get("attachments", {})


def _closeness(first: NotebookNode, second: NotebookNode) -> float:
    """Return how surely these are versions of one cell. An id is surer than any text."""
    if first.get("id") and first.get("id") == second.get("id"):
        return 2
    return likeness(first.source, second.source)


def _pairs(candidates: list[tuple[float, int, int]]) -> dict[int, int]:
    """Pair keys one to one, the closest first, given each possible pair with its closeness."""
    pairs: dict[int, int] = {}
    for closeness, key, other in sorted(candidates, key=lambda each: -each[0]):
        if closeness >= ALIKE and key not in pairs and other not in pairs.values():
            pairs[key] = other
    return pairs


def _keyed(cells: list[NotebookNode], old: Cells, first_new: int) -> Cells:
    """Give each cell the key of the old cell that it comes from, or else a new key."""
    keys = _pairs([(_closeness(c, old[k]), at, k) for at, c in enumerate(cells) for k in old])
    return {keys.get(at, first_new + at): cell for at, cell in enumerate(cells)}


def _with_shared_additions(old: Cells, mine: Cells, new: Cells) -> Cells:
    """Return `new`, with our key for each cell that both sides have added at one place."""

    def additions(cells: Cells) -> dict[int, int | None]:
        places: dict[int, int | None] = {}
        above = None
        for key in cells:
            if key not in old:
                places[key] = above
            elif key in mine and key in new:
                above = key
        return places

    keys = _pairs(
        [
            (closeness, key, ours)
            for key, place in additions(new).items()
            for ours, our_place in additions(mine).items()
            if (closeness := _closeness(new[key], mine[ours])) > 1 or place == our_place
        ]
    )
    return {keys.get(key, key): cell for key, cell in new.items()}


def _moved(old: Cells, cells: Cells) -> set[int]:
    kept = [key for key in cells if key in old]
    blocks = SequenceMatcher(None, kept, sorted(kept), autojunk=False).get_matching_blocks()
    return set(kept) - {key for at, _, size in blocks for key in kept[at : at + size]}


def _order(old: Cells, mine: Cells, new: Cells) -> list[int]:
    """Return our order of the cells, with the release's additions and moves made in it."""
    we_moved, they_moved = _moved(old, mine), _moved(old, new)
    order, theirs = [key for key in mine if key not in they_moved - we_moved], list(new)
    for at, key in enumerate(theirs):
        if key not in order:
            # A new cell follows the cell above it to wherever we have moved that one.
            above = [each for each in theirs[:at] if key not in old or each not in we_moved]
            position = order.index(above[-1]) + 1 if above else 0
            while position < len(order) and order[position] not in old | new:
                position += 1  # what we have added at this place stays in one piece
            order.insert(position, key)
    return order


def _misplaced(order: list[int], old: Cells, mine: Cells, new: Cells) -> set[int]:
    """Return the moved cells for which this order undoes a side's move."""
    misplaced, moved = set(), _moved(old, mine) | _moved(old, new)
    for side in (mine, new):
        kept = [key for key in side if key in old and key in mine and key in new]
        for first, second in combinations(kept, 2):
            if first > second and order.index(first) > order.index(second):
                misplaced |= {first, second} & moved
    return misplaced


def _place_of(key: int, cells: Cells) -> str:
    if not (at := list(cells).index(key)):
        return "The release has it at the top."
    return f"The release has it below the cell that starts: {[*cells.values()][at - 1].source[:60]}"


def _merged_cell(
    base: NotebookNode | None, ours: NotebookNode | None, theirs: NotebookNode | None
) -> list[NotebookNode]:
    """Return the cells that take the place of one cell. None means that a version lacks it."""
    if ours is None or theirs is None:
        (cell,) = filter(None, [ours, theirs])
        if base is None:
            return [cell]
        if _written(cell) == _written(base):
            return []
        sides = [side.source if side else "(This cell was deleted.)" for side in (ours, theirs)]
        return [NotebookNode(cell, source=_marked(*sides))]
    name = {"id": ours.id} if "id" in ours else {}  # by which students' copies know the cell
    if base and _written(ours) == _written(base):
        return [NotebookNode(theirs, **name)]
    if _written(theirs) in (_written(ours), base and _written(base)):
        return [ours]
    base = base or _raw("")
    try:
        if ours.cell_type != theirs.cell_type:
            raise Clash
        metadata = _merged_metadata(base, ours, theirs)
    except Clash:
        start = _raw(f"{YOURS}\nThe two versions of this cell differ in their type or metadata.")
        return [start, ours, _raw(DIVIDER), theirs, _raw(RELEASE)]
    cell = NotebookNode(ours, metadata=metadata)
    sources, pictures = _with_pictures(base, ours, theirs)
    cell.source = _merged_text(base.source, *sources)
    cell.pop("attachments", None)
    in_both = ours.get("attachments", {}).keys() & theirs.get("attachments", {}).keys()
    removed = {name for name in base.get("attachments", {}) if name not in in_both}
    if kept := {n: p for n, p in pictures.items() if n not in removed or n in cell.source}:
        cell.attachments = kept
    return [cell]


def _with_pictures(
    base: NotebookNode, ours: NotebookNode, theirs: NotebookNode
) -> tuple[list[str], dict[str, Any]]:
    """Return both sides' text and all their attachments, renaming two that share a name."""
    old, mine, new = (cell.get("attachments", {}) for cell in (base, ours, theirs))
    sources, pictures = [ours.source, theirs.source], {}
    for name in {**mine, **new}:
        changed = [
            side[name] for side in (mine, new) if side.get(name) not in (None, old.get(name))
        ]
        if len(changed) == 2 and changed[0] != changed[1]:  # Jupyter calls each one image.png
            for at, side in enumerate(["yours", "release"]):
                pictures[f"{side}-{name}"] = changed[at]
                sources[at] = sources[at].replace(f"attachment:{name}", f"attachment:{side}-{name}")
        elif changed:
            pictures[name] = changed[0]
            if name in old and not (name in mine and name in new):
                # One side has removed what the other has redrawn. A new name makes that a conflict.
                pictures[f"new-{name}"] = pictures.pop(name)
                sources = [
                    s.replace(f"attachment:{name}", f"attachment:new-{name}") for s in sources
                ]
        else:
            pictures[name] = old[name]
    return sources, pictures


def _merged_text(base: str, ours: str, theirs: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {"yours": ours, "base": base, "release": theirs}.items():
            Path(folder, name).write_bytes(f"{text}\n".encode())
        command = ["git", "merge-file", "--stdout", "yours", "base", "release"]
        run = subprocess.run(command, cwd=folder, capture_output=True)
    if not 0 <= run.returncode <= 127:  # up to that, it is the number of conflicts
        return _marked(ours, theirs)
    return run.stdout.decode().removesuffix("\n")


def _merged_metadata(base: NotebookNode, ours: NotebookNode, theirs: NotebookNode) -> Any:
    incidental = {key: value for key, value in ours.metadata.items() if key in INCIDENTAL}
    return incidental | _merged_value(_settings(base), _settings(ours), _settings(theirs))


def _merged_value(base: Any, ours: Any, theirs: Any, name: str = "") -> Any:
    """Return the merged value of a setting, in which None means that it is not set."""
    if ours == base or theirs in (base, ours):
        return theirs if ours == base else ours
    if name == "tags":
        base, ours, theirs = (tags or [] for tags in (base, ours, theirs))
        either = dict.fromkeys([*ours, *theirs])
        return [tag for tag in either if tag not in base or (tag in ours and tag in theirs)]
    if not all(isinstance(each, dict) for each in (base or {}, ours, theirs)):
        raise Clash
    values = {
        key: _merged_value((base or {}).get(key), ours.get(key), theirs.get(key), key)
        for key in {**ours, **theirs}
    }
    return {key: value for key, value in values.items() if value is not None}


def _give_ids(cells: list[NotebookNode]) -> None:
    """Give an id to each cell that has none, or has the same as an earlier cell."""
    taken, seen = {cell.get("id") for cell in cells}, {None}
    spare = (name for number in count(1) if (name := f"merged-{number}") not in taken)
    for cell in cells:
        if cell.get("id") in seen:
            cell["id"] = next(spare)
        seen.add(cell["id"])
