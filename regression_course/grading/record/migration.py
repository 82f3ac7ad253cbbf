"""Carry over typed marks of format 1, whose keys are hashes of the answers that they were for."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from helpers._course.checking.own_draws import standard_form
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
            answers = answers_in(notebooks[each.file].contents().cells, sheet)
            for number in (rubric.number for rubric in sheet.write_ups):
                words, figures = answers[number].under[:2] if number in answers else ([], [])
                for writer in [each.file, *[typed[each.file]] * is_theirs]:
                    text = json.dumps([writer, number, words, figures])
                    yield (
                        hashlib.sha256(text.encode()).hexdigest()[:20],
                        each.key(sheet.name, number),
                    )
