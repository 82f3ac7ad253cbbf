"""Store which questions and versions an exam has, so that a later exam can avoid them."""

import argparse
import html
import json
import re
import shlex
from pathlib import Path
from typing import NamedTuple

from regression_course.course import EXAM_LABEL
from regression_course.exam.versions import draws
from regression_course.tasks.drills import Drill

RECORD_OF_EXAM, FORMAT = "exam.json", 2
LABEL = b"%s %d" % (EXAM_LABEL, FORMAT)


class ExamRecord(NamedTuple):
    """An exam's questions in their order, each with the fingerprints of the versions in use.

    The record of a resit also has the versions of the exams before it.
    """

    versions: dict[str, list[str]]
    is_exact: bool = True  # or else the versions were drawn again from the exam's seed

    def as_json(self) -> bytes:
        stored = {"label": LABEL.decode(), "format": FORMAT, "versions": self.versions}
        return json.dumps(stored, indent=1).encode()


def read_record(folder: Path, bank: list[Drill]) -> ExamRecord:
    try:
        if not (folder / RECORD_OF_EXAM).exists():
            return _from_format_1(folder / "key-A.html", bank)
        stored = json.loads((folder / RECORD_OF_EXAM).read_bytes())
        if stored["format"] <= FORMAT:
            return ExamRecord({name: list(used) for name, used in stored["versions"].items()})
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        raise ValueError(
            f"{folder} has no readable {RECORD_OF_EXAM}. Name a folder that `exam` wrote."
        ) from None
    raise ValueError(f"{folder} is from a newer release. Update the course, and try again.")


def _from_format_1(key: Path, bank: list[Drill]) -> ExamRecord:
    """Make the record of an exam of format 1, which kept only the command in its keys."""
    command = re.findall("<code>(regression-course exam .*?)</code>", key.read_text("utf-8"))[0]
    parser = argparse.ArgumentParser()
    for option in ("--seed", "--versions", "--pool"):
        parser.add_argument(option, type=int)
    parser.add_argument("--questions")
    given = parser.parse_known_args(shlex.split(html.unescape(command)))[0]
    versions = {name: list[str]() for name in given.questions.split(",")}
    for drill in (drill for drill in bank if drill.name in versions):
        drawn = draws(drill, given.versions + given.pool, given.seed)
        versions[drill.name] = [draw.fingerprint for draw in drawn]
    return ExamRecord(versions, is_exact=False)
