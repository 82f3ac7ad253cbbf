"""Read what markers typed on the marking page, and combine it into one mark for each write-up.

No marker's work replaces another's.
"""

import json
import math
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from helpers.language import ENGLISH, _
from regression_course.grading.record.model import Entry
from regression_course.grading.results import Mark
from regression_course.tasks.model import Rubric

FORMAT = 2  # format 1 has no markers, and keys of another kind
KINDS: dict[str, Any] = {
    "points": int | float | None,
    "comment": str,
    "ticks": list,
    "overrules": dict,
}
Opinions = dict[str, dict[str, Any]]  # on one answer: by marker, and then by field


def read_entries(paths: Iterable[Path]) -> tuple[list[Entry], list[Entry]]:
    """Return the entries in the markers' saved files: those of format 2, and those of format 1."""
    entries, released = list[Entry](), list[Entry]()
    for path in paths:
        try:
            stored = json.loads(path.read_bytes())
            if stored["format"] == FORMAT:
                entries += (_checked(Entry(**entry)) for entry in stored["entries"])
            elif stored["format"] == 1:
                released += (
                    _checked(Entry(key, "", field, typed[field], typed["time"]))
                    for key, typed in stored["marks"].items()
                    for field in ("points", "comment")
                )
            else:
                raise ValueError
        except (ValueError, KeyError, TypeError, AttributeError):
            raise ValueError(
                f"{path} is not a file of marks that this release can read. Move it away, and "
                "press Save marks on the marking page again."
            ) from None
    return entries, released


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries without duplicates, the earliest first."""
    distinct = {(e.time, e.key, e.marker, e.field, json.dumps(e.value)): e for e in entries}
    return [distinct[key] for key in sorted(distinct)]


def opinions_in(entries: list[Entry]) -> dict[str, Opinions]:
    """Return each marker's latest values, by the answer's key. `entries` must be in time order.

    Names that differ only in capitals or spaces are one marker's, who keeps the first spelling.
    """
    spellings: dict[str, str] = {}

    def spelt(name: str) -> str:
        plain = " ".join(unicodedata.normalize("NFKC", name).lower().split())
        return spellings.setdefault(plain, name)

    found: dict[str, Opinions] = {}
    for entry in entries:
        marker, value = spelt(entry.marker), entry.value
        if entry.field == "overrules":
            value = {spelt(other): points for other, points in value.items()}
        found.setdefault(entry.key, {}).setdefault(marker, {})[entry.field] = value
    return found


def points_in(opinions: Opinions) -> dict[str, float]:
    """Return the points that each marker gave to one answer."""
    return {m: said["points"] for m, said in opinions.items() if said.get("points") is not None}


def mark_from(opinions: Opinions, rubric: Rubric, language: str) -> Mark:
    """Return the mark for one write-up, from its markers' points and comments.

    If markers differ, it stays unmarked until one has seen the others' points and overruled them.
    """
    given = points_in(opinions)
    standing = {
        points
        for marker, points in given.items()
        if all(
            theirs in (points, opinions[marker].get("overrules", {}).get(other))
            for other, theirs in given.items()
        )
    }
    if len(standing) != 1 or not 0 <= (points := min(standing)) <= rubric.points:
        listed = ", ".join(f"{named(marker)} {points:g}" for marker, points in given.items())
        why = "markers differ" if len(standing) != 1 else f"a mark is above {rubric.points:g}"
        flags = [f"{why} on write-up {rubric.number}: {listed}"] if given else []
        words = _("Write-up {number}: not marked yet.").format(number=rubric.number)
        return Mark(None, rubric.points, words, flags=flags)
    heard = [said for marker, said in opinions.items() if given.get(marker, points) == points]
    heading = _("Write-up {number}: {points:g} of {maximum:g}.").format(
        number=rubric.number, points=points, maximum=rubric.points
    )
    comments = dict.fromkeys(filter(None, (said.get("comment", "").strip() for said in heard)))
    lines = [heading, *_ticked_lines(heard, points, rubric, language), *comments]
    return Mark(points, rubric.points, "\n".join(lines))


def named(marker: str) -> str:
    """Return a marker's name for display."""
    return marker or "(no name)"


def _ticked_lines(
    heard: list[dict[str, Any]], points: float, rubric: Rubric, language: str
) -> Iterator[str]:
    """Yield the rubric's lines with ticks and crosses, if the ticked ones add up to the mark."""
    for ticks in (said["ticks"] for said in heard if "ticks" in said):
        lines = list(zip(rubric.lines, ticks, strict=False))
        ticked = sum(line.points for line, tick in lines if tick)
        if len(ticks) == len(rubric.lines) and math.isclose(ticked, points):
            for line, tick in lines:
                yield f"{'✓' if tick else '✗'} {line.texts.get(language, line.texts[ENGLISH])}"
            return


def _checked(entry: Entry) -> Entry:
    """Return the entry, or raise ValueError if one of its fields has the wrong type."""
    is_sound = isinstance(entry.value, KINDS[entry.field]) and math.isfinite(entry.time)
    if not (is_sound and isinstance(entry.key, str) and isinstance(entry.marker, str)):
        raise ValueError
    return entry
