"""Read what the record is built from, besides the files: the rules, and what people have typed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from importlib.metadata import version

from regression_course.grading.gradebook.roster import Gradebook
from regression_course.grading.options import Options
from regression_course.grading.places import Places
from regression_course.grading.record.adjustments import read_adjustments
from regression_course.grading.record.downloads import ClassFiles
from regression_course.grading.record.model import Adjustment, Entry, GradingRecord, Rules, minute
from regression_course.grading.record.typed_marks import read_entries
from regression_course.grading.settings import Settings


@dataclass(frozen=True)
class RecordInputs:
    """All that the record needs and that can be read before any student's code is run."""

    files: ClassFiles
    earlier: GradingRecord  # in a first run, one with no files and no marks
    entries: list[Entry]  # from the markers' saved files
    released: list[Entry]  # from those of format 1
    options: Options
    named: Sequence[str]  # the sheets that --sheet names in this very run
    rules: Rules
    adjustments: dict[str, list[Adjustment]]  # by the student's id
    method: dict[str, str]  # as in GradingRecord


def read_inputs(
    files: ClassFiles,
    earlier: GradingRecord | None,
    places: Places,
    settings: Settings,
    options: Options,
) -> RecordInputs:
    """Read the typed marks and the adjustments, and work out the rules."""
    method = {"at": minute(datetime.now()), "by release": version("regression-course")}
    method |= {f"--{name}": str(getattr(options, name)) for name in ("seed", "timeout", "memory")}
    entries, released = read_entries([*places.typed_marks, *settings.marks])
    options = _without_a_second_deadline(options, files.book)
    rules = _rules(options, files, settings)
    deadline = min(files.book.usual_due_dates, default=rules.due)
    adjustments = read_adjustments(places.adjustments, files.book, deadline)
    if earlier:
        _require_one_zone(earlier, files.book, options, adjustments)
    return RecordInputs(
        *(files, earlier or GradingRecord(files.book, rules, method, []), entries, released),
        *(options, options.sheet if settings.sheet else [], rules),
        adjustments,
        method,
    )


def _without_a_second_deadline(options: Options, book: Gradebook) -> Options:
    """Drop --due if the worksheet has due dates, or raise ValueError if the two differ.

    A worksheet's times are in the zone of whoever downloaded it, so only its own dates fit them.
    """
    if not (options.due and (usual := book.usual_due_dates)):
        return options
    if options.due not in usual:
        raise ValueError(
            f"--due is {minute(options.due)}, in this run or an earlier one, but the worksheet's "
            f"due date is {minute(usual[0])}. All its times are in the zone of whoever downloaded "
            f'it. Give --due "{minute(usual[0])}" to use the worksheet\'s due dates. To give '
            "everyone more time, add a row for `all` to the adjustments."
        )
    return replace(options, due=None)


def _require_one_zone(
    earlier: GradingRecord,
    book: Gradebook,
    options: Options,
    adjustments: Mapping[str, list[Adjustment]],
) -> None:
    """Raise ValueError if the worksheet's time zone has changed, and a typed deadline has not."""
    before = {student.id: student.time for student in earlier.book.students}
    shifts = Counter(s.time - was for s in book.students if s.time and (was := before.get(s.id)))
    old = {earlier.options.due, *(row.due for t in earlier.totals for row in t.adjustments)}
    typed = {options.due, *(row.due for rows in adjustments.values() for row in rows)}
    stale = [due for due in old & typed if due]
    for shift, count in shifts.most_common(1):
        if shift and count > 1 and stale:
            raise ValueError(
                "This worksheet is in another time zone than the last one, but the deadline "
                f"{minute(min(stale))} in the adjustments or --due is unchanged. Make it "
                f"{minute(min(stale) + shift)}, or download the worksheet in the earlier zone."
            )


def _rules(options: Options, files: ClassFiles, settings: Settings) -> Rules:
    """Return the rules for attempts and late work, or raise ValueError if one cannot apply."""
    has_times = any(upload.time for upload in files.uploads.values())
    if (settings.due or options.late_penalty) and not has_times:
        raise ValueError(
            "Nothing here says when each file was handed in, so no late rule can be applied. Give "
            "the export of Moodle or Blackboard. Or leave out --due, set --late-penalty 0, and "
            "take points off in the adjustments."
        )
    if options.late_penalty and not (options.due or files.book.usual_due_dates):
        raise ValueError("--late-penalty needs the deadline, and the export has none. Add --due.")
    return Rules(options.attempt == "best", options.due, options.late_penalty)
