"""Keep each change of an answer's key, and each mark that a student has had, with its cause."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace

from helpers._course.checking.compiled import pack
from regression_course.cache import digest_of
from regression_course.grading.record.model import (
    Adjustment,
    DatedMark,
    GradingRecord,
    KeyChange,
    Total,
    minute,
)
from regression_course.tasks.checks_file import right_letters
from regression_course.tasks.compiler import PRACTICE_SEED, on_inputs
from regression_course.tasks.model import Sheet
from regression_course.tasks.numbers import Working
from regression_course.tasks.sheets import errors_located_in


def keys_of(sheet: Sheet) -> dict[str, str]:
    """Return what each of a sheet's answers accepts and is worth, in words, by "sheet name"."""
    accepts = {rubric.name: "a marker's mark" for rubric in sheet.write_ups}
    with errors_located_in(sheet.path):
        for task in sheet.tasks:
            if task.is_question:
                accepts[task.name] = f"option {' or '.join(right_letters(task))}"
            else:
                results = _short_hash(pack(on_inputs(task, PRACTICE_SEED).accepted))
                accepts[task.name] = f"the results #{results}, to within {task.tolerance:g}"
        right = Working(sheet, "", "").right if sheet.numbers else {}
    for number in sheet.numbers:
        value = _short_hash(right[number.name])
        accepts[number.name] = f"the value #{value}, to within {100 * number.tolerance:g}%"
    return {
        f"{sheet.name} {a.name}": f"{accepts[a.name]}, worth {a.points:g}" for a in sheet.answers
    }


def with_history(record: GradingRecord, earlier: GradingRecord) -> GradingRecord:
    """Return the record with the earlier one's history, and with what has changed since."""
    at = record.method["at"]
    both = _sheets_in(record.keys) & _sheets_in(earlier.keys)
    changes = [
        KeyChange(at, name, *(each.keys.get(name, "not asked") for each in (earlier, record)))
        for name in earlier.keys | record.keys
        if name.rpartition(" ")[0] in both and earlier.keys.get(name) != record.keys.get(name)
    ]
    history, before = dict(earlier.history), {total.student.id: total for total in earlier.totals}
    for total in record.totals:
        marks = history.get(total.student.id, [])
        if total.on_its_scale != (marks[-1].mark if marks else ""):
            was = before.get(total.student.id) if marks else None
            causes = list(_causes(earlier, was, record, total)) if was else []
            causes = causes or ["Graded again." if marks else "The first mark."]
            history[total.student.id] = [*marks, DatedMark(at, total.on_its_scale, causes)]
    keys = {n: key for n, key in earlier.keys.items() if n.rpartition(" ")[0] not in both}
    return replace(
        record,
        keys=keys | record.keys,
        key_changes=[*earlier.key_changes, *changes],
        history=history,
    )


def in_words(row: Adjustment) -> str:
    """Return one row of the adjustments as the instructor reads it."""
    parts = [row.answer.rpartition(" ")[2]]
    parts += [f"mark {row.mark:g}" if row.mark is not None else ""]
    parts += [f"change {row.change:+g}" if row.change is not None else ""]
    parts += [f"due {minute(row.due)}" if row.due else "", row.reason]
    return ", ".join(filter(None, parts))


def _causes(earlier: GradingRecord, was: Total, record: GradingRecord, now: Total) -> Iterator[str]:
    """Yield a sentence for each difference between two totals of one student."""
    if not now.mark:
        yield f"The mark was withdrawn ({now.state})."
    for rows, others, verb in [(now, was, "added"), (was, now, "removed")]:
        for row in (row for row in rows.adjustments if row not in others.adjustments):
            yield f"An adjustment was {verb}{' for everyone' * row.is_for_all}: {in_words(row)}."
    appealed = {row.answer for row in {*was.adjustments} ^ {*now.adjustments}}
    ids = [{e.file: e.id for e in each.submissions} for each in (earlier, record)]
    old = {result.sheet: result for result in earlier.counted(was)}
    for result in record.counted(now):
        previous = old.pop(result.sheet, None)
        if not previous or ids[0][previous.file] != ids[1][result.file]:
            yield f"New work counts for {result.sheet}: {result.file}."
            continue
        for name, mark in result.marks.items():
            points = previous.marks[name].points if name in previous.marks else None
            if points != mark.points:
                answer = f"{result.sheet} {name}"
                why = "it was adjusted" if answer in appealed else _why(answer, earlier, record)
                yield f"{name} went from {_shown(points)} to {_shown(mark.points)}, as {why}."
    yield from (f"{result.file} no longer counts." for result in old.values())
    lateness = (
        (was.days_late, earlier.rules.late_penalty),
        (now.days_late, record.rules.late_penalty),
    )
    if lateness[0] != lateness[1] and was.deduction != now.deduction:
        yield f"The late penalty went from {was.deduction:g} to {now.deduction:g}."
    if (was.maximum, was.out_of) != (now.maximum, now.out_of):
        yield f"The work is now out of {now.maximum:g} points, scaled to {now.out_of:g}."


def _why(answer: str, earlier: GradingRecord, record: GradingRecord) -> str:
    """Return why the points for an answer in an unchanged file have changed."""
    if earlier.keys.get(answer, record.keys[answer]) != record.keys[answer]:
        return "its key was changed"
    if " write_up_" in answer:
        return "the markers' marks changed"
    method = [f"{k} {v}" for k, v in record.method.items() if k != "at" and v != earlier.method[k]]
    return f"it was graded again ({', '.join(method)})" if method else "it was graded again"


def _sheets_in(answers: Iterable[str]) -> set[str]:
    return {name.rpartition(" ")[0] for name in answers}


def _shown(points: float | None) -> str:
    return "no mark" if points is None else f"{points:g}"


def _short_hash(numbers: object) -> str:
    """Return six characters that stand for these numbers, whatever processor worked them out."""
    rounded = json.loads(json.dumps(numbers), parse_float=lambda text: f"{float(text):.6g}")
    return digest_of(rounded)[:6]
