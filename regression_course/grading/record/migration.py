"""Carry over typed marks of format 1, whose keys are hashes of the answers that they were for."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from helpers._course.checking.own_draws import standard_form
from helpers._course.checking.write_ups import Cell, Piece, pieces_of
from regression_course.grading.handed_in.identifier import HandedInNotebook
from regression_course.grading.handed_in.written import answers_in
from regression_course.grading.record.attempts import when
from regression_course.grading.record.model import Entry, Submission
from regression_course.tasks.model import Sheet


def place_released(
    released: list[Entry],
    placed: Mapping[str, list[str]],
    submissions: list[Submission],
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
) -> dict[str, list[str]]:
    """Return the current keys that each key of format 1 stands for, with those `placed` before.

    A mark is placed only once, so that no later copy of its answer can inherit it.
    """
    found: dict[str, list[str]] = {}
    if waiting := {entry.key for entry in released} - set(placed):
        for old, new in _keys(submissions, notebooks, sheets):
            if old in waiting:
                found.setdefault(old, []).append(new)
    return {**placed, **found}


def migrated(released: list[Entry], placed: Mapping[str, list[str]]) -> list[Entry]:
    """Return the entries of format 1 under the current keys of their answers."""
    return [replace(entry, key=key) for entry in released for key in placed.get(entry.key, [])]


def _pieces_as_hashed(cell: Cell, is_given: Callable[[Cell], bool]) -> list[Piece]:
    """Return a cell's pieces as format 1 hashed them, with each picture's address in the text."""
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    figures = []
    with suppress(AttributeError, TypeError):  # format 1 had no marks for so damaged a file
        figures = [
            (kinds[0], "".join(bundle[kinds[0]]))
            for bundle in [*bundles, *(cell.get("attachments") or {}).values()]
            if (kinds := [k for k in ("image/png", "image/jpeg", "image/svg+xml") if k in bundle])
        ]
    pieces = [piece._replace(text=piece.source, figures=[]) for piece in pieces_of(cell, is_given)]
    return [*pieces[:-1], pieces[-1]._replace(figures=figures)]


def _keys(
    submissions: list[Submission],
    notebooks: Mapping[str, HandedInNotebook],
    sheets: Mapping[str, Sheet],
) -> Iterator[tuple[str, str]]:
    """Yield each key that format 1 could have given an answer, with the answer's current key."""
    files = sorted((each for each in submissions if each.file in notebooks), key=when)
    typed = {each.file: standard_form(notebooks[each.file].typed_number) for each in files}
    # A number is its owner's or, if it has none, that of whoever used it first.
    users = {typed[each.file]: each.owner or each.file for each in reversed(files)}
    users |= {each.owner: each.owner for each in files if typed[each.file] == each.owner}
    for each in files:
        is_theirs = users[typed[each.file]] == (each.owner or each.file)
        for sheet in (sheets[result.sheet] for result in each.results if result.attempted):
            # Format 1 took the sheet's own pictures for the student's.
            as_then = replace(sheet, wording=replace(sheet.wording, pictures=[]))
            answers = answers_in(notebooks[each.file].contents().cells, as_then, _pieces_as_hashed)
            for number in (rubric.number for rubric in sheet.write_ups):
                words, figures = answers[number].under[:2] if number in answers else ([], [])
                for writer in [each.file, *[typed[each.file]] * is_theirs]:
                    text = json.dumps([writer, number, words, figures])
                    yield (
                        hashlib.sha256(text.encode()).hexdigest()[:20],
                        each.key(sheet.name, number),
                    )
