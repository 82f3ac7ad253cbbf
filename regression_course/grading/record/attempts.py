"""Recognise files from earlier downloads, and decide which of a student's files may count."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from helpers._course.shared.hashes import digest
from regression_course.grading.gradebook.owners import BY_NAME
from regression_course.grading.record.model import Submission

SAME_TIME = 120  # seconds; files saved closer together than this were only copied in that order


def no_longer_there(current: list[Submission], earlier: list[Submission]) -> list[Submission]:
    """Return the files of earlier downloads that have since been forgotten, renamed or changed."""
    here = {(each.file, each.digest) for each in current}
    return [each for each in earlier if (each.file, each.digest) not in here]


def with_ids(current: list[Submission], earlier: list[Submission]) -> list[Submission]:
    """Return the current files, each with the id under which its typed marks are stored.

    A file keeps the id that it had in an earlier download, even if it has been renamed. Changed
    work gets a new id, and so does a classmate's copy, so that neither inherits a typed mark.
    """
    absent = no_longer_there(current, earlier)
    by_file = {(each.file, each.digest): each.id for each in earlier}
    by_owner = {(each.owner, each.digest): each.id for each in absent if each.owner}
    ids = {each.file: by_file.get((each.file, each.digest), "") for each in current}
    for each in current:
        if ids[each.file] and each.owner:
            by_owner[each.owner, each.digest] = ids[each.file]
    new = sorted((each for each in current if not ids[each.file]), key=lambda each: each.file)
    in_use = set(ids.values())
    renamed = {
        successor.file: old.id
        for old in absent
        if old.id not in in_use and len(heirs := successors(old, new)) == 1
        for successor in heirs
    }
    for each in new:
        id = renamed.get(each.file) or digest(f"{each.file!a} {each.digest}".encode())
        if each.owner:
            id = by_owner.setdefault((each.owner, each.digest), id)
        ids[each.file] = id
    return [replace(each, id=ids[each.file]) for each in current]


def successors(old: Submission, new: list[Submission]) -> list[Submission]:
    """Return the new files that may be an earlier one under another name, one for each student.

    If an identical copy has come too, the original is the one that still has its time, its folder
    or its own name. Several are returned if none of those tells them apart.
    """
    is_surely_owned = old.owner and old.upload and old.upload.how == BY_NAME
    alike = [e for e in new if e.digest == old.digest and not (is_surely_owned and e.owner)]
    signs: list[Callable[[Submission], object]] = [
        lambda each: each.owner or each.file,
        lambda each: each.saved,
        lambda each: each.file.rpartition("/")[0],
        lambda each: each.file.rpartition("/")[2],
    ]
    for sign in signs:
        alike = [each for each in alike if sign(each) == sign(old)] or alike
    return list({each.owner or each.file: each for each in alike}.values())


def with_seats(current: list[Submission], earlier: list[Submission]) -> list[Submission]:
    """Return the current files, each with the serial number by which markers divide the class.

    New attempts are numbered after the earlier ones, so no file moves to another marker.
    """
    seats = {each.id: each.seat for each in earlier}
    for id in sorted({each.id for each in current if any(r.attempted for r in each.results)}):
        seats[id] = seats.get(id) or max(seats.values(), default=0) + 1
    return [replace(each, seat=seats.get(each.id, 0)) for each in current]


def sheets_attempted(submissions: Iterable[Submission]) -> set[str]:
    """Return the sheets on which any of these files has real work."""
    return {result.sheet for each in submissions for result in each.results if result.attempted}


def contenders(files: list[Submission], sheet: str, best: bool) -> list[Submission]:
    """Return those of one student's files that may count for a sheet.

    With `best`, all attempts may. Otherwise only the latest may, with any that are too close to it
    in time to tell apart. Of identical files, only the first is returned.
    """
    attempts = sorted((each for each in files if sheet in sheets_attempted([each])), key=when)
    firsts = {each.id: each for each in reversed(attempts)}
    latest = [each for each in attempts if best or not is_later(attempts[-1], each)]
    return [firsts[id] for id in dict.fromkeys(each.id for each in latest)]


def when(submission: Submission) -> tuple[float, float, str]:
    """Return a key that sorts files by their time of upload, and then by when they were saved."""
    return submission.upload.order if submission.upload else 0, submission.saved, submission.file


def is_later(one: Submission, other: Submission) -> bool:
    """Return whether `one` was clearly handed in after `other`."""
    order, saved, _file = when(other)
    return when(one)[:2] > (order, saved + SAME_TIME)
