"""Save the grading record, and read it in any format that has been released."""

import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from regression_course.grading.kept import converter
from regression_course.grading.options import Options
from regression_course.grading.record.model import DatedMark, Entry, GradingRecord
from regression_course.grading.results import Status

FORMAT = 2  # format 1 has no options, keys or history, and no copies of the notebooks


def write_record(path: Path, record: GradingRecord) -> None:
    """Save the record as JSON."""

    def as_data(value: Any) -> Any:
        return value.isoformat() if isinstance(value, datetime) else vars(value)

    path.write_text(json.dumps({"format": FORMAT, **vars(record)}, default=as_data), "ascii")


def read_record(path: Path) -> GradingRecord:
    """Load a saved record. Raise ValueError if it is damaged, or from a newer release."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] <= FORMAT:
            record: GradingRecord = converter().structure(stored, GradingRecord)
            return _from_format_1(record) if stored["format"] == 1 else record
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ValueError(
            f"{path} is damaged. Put back a copy of it. Or move it away, and grade every download "
            "again with --force, the markers' saved files and the first run's options."
        ) from None
    raise ValueError(f"{path} was made by a newer release of the course. Install that.")


def _from_format_1(record: GradingRecord) -> GradingRecord:
    """Return a record of format 1, with the options and the history that its other fields show."""
    was_chosen = any(result.status is Status.OTHER_SHEET for result in record.results)
    timeout, memory, seed = (int(record.method[f"--{n}"]) for n in ("timeout", "memory", "seed"))
    options = Options(
        *(timeout, memory, seed),
        sheet=record.sheets if was_chosen else [],
        attempt="best" if record.rules.best else "latest",
        due=record.rules.due,
        late_penalty=record.rules.late_penalty,
    )
    cause = f"Graded by release {record.method['by release']}, which kept no history."
    history = {
        total.student.id: [DatedMark(record.method["at"], total.on_its_scale, [cause])]
        for total in record.totals
        if total.mark
    }
    # The earliest marking page saved points and comment together, and this record left out blanks.
    typed = {(entry.key, entry.time, entry.field) for entry in record.released}
    blanks = [
        Entry(entry.key, "", field, blank, entry.time)
        for entry in record.released
        for field, blank in [("points", None), ("comment", "")]
        if (entry.key, entry.time, field) not in typed
    ]
    return replace(record, options=options, history=history, released=[*record.released, *blanks])
