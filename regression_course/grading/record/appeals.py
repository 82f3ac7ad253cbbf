"""Apply the adjustments that name one answer, in that answer's own points."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from helpers.language import _, speaking
from regression_course.grading.record.model import Adjustment, Submission, Total
from regression_course.grading.results import Mark
from regression_course.tasks.model import Sheet


def with_full_names(
    adjustments: Mapping[str, list[Adjustment]], sheets: Collection[Sheet]
) -> dict[str, list[Adjustment]]:
    """Return the adjustments with each answer as "sheet name", or raise ValueError."""
    points = {f"{sheet.name} {a.name}": a.points for sheet in sheets for a in sheet.answers}

    def resolved(row: Adjustment) -> Adjustment:
        found = [name for name in points if row.answer in (name, name.rpartition(" ")[2])]
        found = found or [n for n in points if row.answer.casefold() == n.split()[-1].casefold()]
        if len(found) > 1:
            raise ValueError(
                f"The adjustments name {row.answer!r}, which is on several sheets. Write "
                f"{' or '.join(map(repr, found))}."
            )
        if not found:
            names = ", ".join(dict.fromkeys(name.split()[-1] for name in points))
            raise ValueError(
                f"The adjustments name the answer {row.answer!r}, which this assignment does not "
                f"have. Write one of: {names}. If the column is for your own notes, rename it."
            )
        most = points[found[0]]
        if not (0 <= (row.mark or 0) <= most and abs(row.change or 0) <= most):
            raise ValueError(
                f"The adjustments give {row.mark or row.change:g} for {row.answer}, but that "
                f"answer is out of {most:g}. Correct that row, in the answer's own points."
            )
        return replace(row, answer=found[0])

    by_id = {id: [resolved(r) if r.answer else r for r in rows] for id, rows in adjustments.items()}
    for rows in by_id.values():
        marks = [(r.answer, r.is_for_all) for r in rows if r.answer and r.mark is not None]
        for answer, _is_for_all in (each for each in marks if marks.count(each) > 1):
            raise ValueError(f"Two rows of the adjustments set the mark for {answer}. Keep one.")
    return by_id


def with_appeals(file: Submission, adjustments: list[Adjustment]) -> Submission:
    """Return a file with its owner's adjustments applied to the marks of its answers."""
    if not any(row.answer for row in adjustments):
        return file
    results = []
    for result in file.results:
        marks = dict(result.marks)
        for name, mark in result.marks.items() if result.attempted else []:
            if rows := [row for row in adjustments if row.answer == f"{result.sheet} {name}"]:
                with speaking(result.language):
                    marks[name] = _adjusted(name, mark, rows)
        results.append(replace(result, marks=marks))
    return replace(file, results=results)


def require_applied(total: Total) -> None:
    """Raise ValueError for a student's own adjustment to a sheet for which no file counts."""
    counted = {sheet for _file, sheet in total.counted}
    for row in (row for row in total.adjustments if row.answer and not row.is_for_all):
        if (sheet := row.answer.rpartition(" ")[0]) not in counted:
            raise ValueError(
                f"The adjustments change an answer on {sheet} for {total.student.label}, who has "
                "no graded work on that sheet. Leave the answer out of that row, and give a mark "
                "or a change for the whole assignment."
            )


def _adjusted(name: str, mark: Mark, rows: list[Adjustment]) -> Mark:
    """Return an answer's mark after these rows. The last mark that they set counts."""
    points = [mark.points, *(row.mark for row in rows if row.mark is not None)][-1]
    if points is None:  # a change has to wait for the marker
        return mark
    points += sum(row.change or 0 for row in rows)
    points = round(min(max(points, 0), mark.maximum), 10)
    if points == mark.points and all(row.is_for_all for row in rows):
        return mark
    said = _("{task}: your instructor has adjusted this answer to {points:g} of {maximum:g}.")
    lines = [said.format(task=name, points=points, maximum=mark.maximum)]
    lines += [_("Reason: {reason}").format(reason=row.reason) for row in rows if row.reason]
    if mark.points is None:
        return replace(mark, points=points, words="\n".join(lines), flags=[])
    lines += [_("The feedback below was written before that adjustment."), mark.words]
    return replace(mark, points=points, words="\n".join(lines))
