"""Find the answers that marks of format 1 were for. Their keys are hashes of those answers."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import replace

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.handed_in.identifier import Paper
from regression_course.grading.handed_in.written import answers_in
from regression_course.grading.record.attempts import when
from regression_course.grading.record.model import Entry, Record
from regression_course.tasks.model import Sheet


def migrated(
    record: Record, papers: Mapping[str, Paper], sheets: Mapping[str, Sheet]
) -> list[Entry]:
    """A mark is placed once, so that no later copy of its answer can inherit it."""
    if waiting := {entry.key for entry in record.released} - set(record.released_to):
        for old, new in _keys(record, papers, sheets):
            if old in waiting:
                record.released_to.setdefault(old, []).append(new)
    return [
        replace(e, key=key) for e in record.released for key in record.released_to.get(e.key, [])
    ]


def _keys(
    record: Record, papers: Mapping[str, Paper], sheets: Mapping[str, Sheet]
) -> Iterator[tuple[str, str]]:
    files = sorted((each for each in record.submissions if each.file in papers), key=when)
    typed = {each.file: standard_form(papers[each.file].typed_number) for each in files}
    # A number is its owner's or, if it has none, that of whoever used it first.
    users = {typed[each.file]: each.owner or each.file for each in reversed(files)}
    users |= {each.owner: each.owner for each in files if typed[each.file] == each.owner}
    for each in files:
        is_theirs = users[typed[each.file]] == (each.owner or each.file)
        for sheet in (sheets[result.sheet] for result in each.results if result.attempted):
            answers = answers_in(papers[each.file].contents().cells, sheet)
            for number in (rubric.number for rubric in sheet.write_ups):
                words, figures = answers[number].under[:2] if number in answers else ([], [])
                for writer in [each.file, *[typed[each.file]] * is_theirs]:
                    text = json.dumps([writer, number, words, figures])
                    yield (
                        hashlib.sha256(text.encode()).hexdigest()[:20],
                        each.key(sheet.name, number),
                    )
