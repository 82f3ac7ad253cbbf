"""The table of grades and the class summary: the instructor's view of the results."""

from collections import Counter
from collections.abc import Iterator

from helpers.checking.explanations import name_of
from regression_course.grading.marks.scores import Limit, Mark, Result, Standing, Status
from regression_course.grading.sandbox.inside.notebook_file import (
    MAX_CODE_CHARACTERS,
    MAX_FILE_BYTES,
)
from regression_course.grading.submissions import Download
from regression_course.tasks.declarations import GRADE_COLUMNS

MOST_LISTED = 40
STATUSES = {
    Status.GRADED: "graded",
    Status.CORRUPT: "corrupt: this is a damaged notebook, or an export such as HTML. Ask again.",
    Status.TOO_LARGE: f"too large: over {MAX_FILE_BYTES // 10**6} MB, or over "
    f"{MAX_CODE_CHARACTERS:,} characters of code. Ask for it with its outputs cleared.",
    Status.TOO_SLOW_TO_READ: "too large: reading it passed --timeout or --memory.",
    Status.CANNOT_OPEN: "cannot be opened: a broken link, or a file that you may not read.",
    Status.NOT_A_SHEET: "not a sheet: it is a lesson, or answers no task. Ask for the sheet.",
    Status.UNKNOWN_SHEET: "unknown sheet: list its folder in course.toml, or give it with --tasks.",
    Status.OTHER_SHEET: "another sheet: it is not the one chosen with --sheet.",
    Status.NOT_FINISHED: "not finished: it kept passing the limits. Mark it by hand.",
}
INCOMPLETE = "incomplete: its write-ups are still to be marked, on the marking page."
STOPS = {
    Limit.TIME: "it ran out of time",
    Limit.MEMORY: "it ran out of memory",
    Limit.CRASH: "it crashed or quit Python",
}


def grade_rows(results: dict[str, Result], tasks: list[str]) -> Iterator[list[object]]:
    """`results` is keyed by feedback file. What was not marked is empty, never zero."""
    yield [GRADE_COLUMNS[0], *tasks, *GRADE_COLUMNS[1:]]
    for feedback, result in results.items():
        parts = result.parts
        points = [parts[task].points if task in parts else None for task in tasks]
        total, status = _number(result.points), STATUSES[result.status]
        if not result.is_complete:
            total, status = f"{total} (incomplete)", INCOMPLETE
        yield [
            result.student,
            *map(_number, points),
            total,
            status,
            "; ".join(_flags(result)),
            feedback,
            result.sheet,
            _number(result.maximum),
        ]


def summarise(
    results: list[Result], tasks: list[str], download: Download, more: dict[str, list[str]]
) -> str:
    marks = [(task, mark) for result in results for task, mark in result.marks.items()]
    parts = [(task, part) for result in results for task, part in result.parts.items()]
    passes = Counter(task for task, part in parts if part.points == part.maximum)
    mistakes = Counter(f"{task}: {cause}" for task, mark in marks for cause in _causes(mark))
    ungraded = [result for result in results if result.status is not Status.GRADED]
    sections = {
        "Passed:": [
            f"{passes[task]:3}  {task}" for task in tasks if not task.startswith("write_up_")
        ],
        "Most common mistakes:": [f"{n:3}  {mistake}" for mistake, n in mistakes.most_common(15)],
        "Flagged, for you to decide:": [
            f"{result.student}: {flag}" for result in results for flag in _flags(result)
        ],
        "Not graded:": [f"{result.student}: {STATUSES[result.status]}" for result in ungraded],
        "Zip files that were not opened (ask for the notebook alone):": [
            f"{name} {cause}" for name, cause in download.refused.items()
        ],
        "Not notebooks or zip files, so left out:": _shortened(download.other_files),
        **more,
        "Links and closed folders, not looked into (put a real copy in their place):": (
            download.unopened
        ),
    }
    total = len(download.notebooks)
    lines = [f"{total - len(ungraded)} of {total} submissions graded."]
    for heading, entries in sections.items():
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    # Students choose their file names, and a control character in one must not steer a terminal.
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _shortened(names: list[str]) -> list[str]:
    """Someone who zips their whole folder adds hundreds. Show the outermost."""
    shown = sorted(names, key=lambda name: name.count("/"))[:MOST_LISTED]
    return [*shown, f"and {len(names) - len(shown)} more"] if len(names) > len(shown) else shown


def _number(points: float | None) -> str:
    return "" if points is None else f"{points:.10g}"


def _flags(result: Result) -> Iterator[str]:
    yield from result.flags
    if result.has_solution_markers:
        yield "has the markers of the solution notebook"
    for task, mark in result.marks.items():
        if mark.ready_made and mark.standing is Standing.IMPORTED:
            yield f"{task} is only imported from {mark.ready_made[0]}"
        elif mark.ready_made:
            yield f"{task} uses {mark.ready_made[1]} from {mark.ready_made[0]}"
        if mark.may_be_unfair:
            yield f"{task} may have failed for lack of a library, a file or input()"
        if mark.standing is Standing.FAILS_HIDDEN:
            yield f"{task} passes check but fails the hidden inputs"


def _causes(mark: Mark) -> list[str]:
    if mark.passed or mark.standing is Standing.NOT_ATTEMPTED:
        return []
    if mark.stop:
        return [STOPS[mark.stop.limit]]
    if mark.standing is Standing.SYNTAX_ERROR:
        return ["a syntax error"]
    return [name_of(finding) for finding in mark.findings] or ["a wrong result, cause unknown"]
