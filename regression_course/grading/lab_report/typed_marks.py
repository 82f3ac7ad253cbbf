"""The marks that a person has typed. The page saves them to a file, and grading reads that."""

import glob
import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from helpers._setup.safe_files import write_whole
from helpers.lab.write_ups import WriteUp, write_ups_in
from regression_course.notebook.prose import BY_HAND
from regression_course.tasks.sheets import editions_of

FORMAT = 1
POINTS = re.compile(r"\((\d+(?:\.\d+)?) points?\)")


@dataclass(frozen=True)
class Rubric:
    number: str
    brief: str
    points: float
    lines: frozenset[str]  # of the brief, in each edition

    @property
    def column(self) -> str:
        return f"write_up_{self.number}"


class Typed(NamedTuple):
    points: float | None
    comment: str
    time: float  # of two for one answer, the later counts


def rubrics_in(model_report: Path) -> list[Rubric]:
    rubrics = []
    editions = [
        write_ups_in(json.loads(path.read_bytes())["cells"])
        for path in editions_of(model_report).values()
    ]
    for number, write_up in editions[0].items():
        points = POINTS.search(write_up.brief.partition("\n")[0])
        if not points:
            raise ValueError(
                f'In {model_report}, end the heading of write-up {number} with "(3 points)".'
            )
        briefs = "\n".join(edition[number].brief for edition in editions if number in edition)
        lines = frozenset(briefs.splitlines())
        rubrics.append(Rubric(number, BY_HAND.sub("", write_up.brief), float(points[1]), lines))
    return rubrics


def key_of(author: str, number: str, write_up: WriteUp) -> str:
    """A mark belongs to an answer. It follows a renamed file, and not a changed answer."""
    answer = json.dumps([author, number, write_up.words, write_up.figures])
    return hashlib.sha256(answer.encode()).hexdigest()[:20]


def marks_beside(stored: Path) -> list[Path]:
    """That file, and those that the page has saved, which have the time in their names."""
    return sorted(stored.parent.glob(f"{glob.escape(stored.stem)}*.json"))


def read_typed(paths: Iterable[Path]) -> dict[str, Typed]:
    """Several files are merged, so that several people can mark."""
    merged: dict[str, Typed] = {}
    for path in paths:
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] != FORMAT:
                raise ValueError
            for key, entry in stored["marks"].items():
                points = None if entry["points"] is None else float(entry["points"])
                typed = Typed(points, str(entry["comment"]), float(entry["time"]))
                if key not in merged or typed.time > merged[key].time:
                    merged[key] = typed
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(
                f"{path} is not a file of marks that this release can read. Move it away, and "
                "press Save marks on the marking page again."
            ) from None
    return merged


def as_stored(marks: dict[str, Typed]) -> dict[str, object]:
    return {"format": FORMAT, "marks": {key: typed._asdict() for key, typed in marks.items()}}


def write_typed(path: Path, marks: dict[str, Typed]) -> None:
    write_whole(path, json.dumps(as_stored(marks), indent=1).encode())
