"""Bring a folder up to date, and never replace what someone has changed there.

run.py calls this before anything is installed, so it uses only the standard library.
"""

import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from helpers._course.shared.cell_merge import merge_cells
from helpers._course.shared.file_record import RECORD, FileRecord, parse
from helpers._course.shared.hashes import Hashes, hashes_at, hashes_of
from helpers._course.shared.safe_files import stays_inside, write_whole
from helpers.language import _

LARGEST_HANDOUT = 1_000_000_000  # bytes, unpacked
Files = dict[str, bytes]  # by their path within a folder


@dataclass
class UpdateSummary:
    """What an update did to each file. Printing it gives the message for the user."""

    folder: Path
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    merged: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # a changed file, and its new version
    removed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        sections = {
            _("Replaced, as you had not changed them:"): self.replaced,
            _("Brought up to date, with your own changes kept:"): self.merged,
            _("You have changed these, so the new version is beside yours:"): [
                f"{name} -> {PurePosixPath(new).name}" for name, new in self.beside.items()
            ],
            _("Removed, as they are no longer part of it:"): self.removed,
        }
        heading = _("{folder} is up to date. New files: {count}.")
        lines = [heading.format(folder=self.folder, count=len(self.added))]
        for title, names in sections.items():
            if names:
                lines += [title, *(f"  {name}" for name in names)]
        if any(
            b'"course_sheet"' in (self.folder / new).read_bytes() for new in self.beside.values()
        ):
            lines.append(_("Keep all your answers to a sheet in one file, and hand in only that."))
        return "\n".join(lines)


def update(record: FileRecord, files: Files, *, tidy: str | None) -> UpdateSummary:
    """Bring these files into the record's folder, keeping whatever someone has changed there.

    Unchanged files that are no longer wanted are removed, if their path starts with `tidy`.
    """
    folder, summary = record.folder, UpdateSummary(record.folder)
    if folder.exists() and not folder.is_dir():
        raise ValueError(_("{folder} is a file. Choose another name.").format(folder=folder))
    for name, content in files.items():
        path, new = folder / name, hashes_of(name, content)
        old, now = record.files.get(name, Hashes()), hashes_at(path)
        if not os.path.lexists(path):
            record.write(name, content)
            summary.added.append(name)
        elif new.whole in (old.whole, now.whole):
            pass  # there is nothing new in it
        elif record.is_ours(name):
            record.write(name, content)
            summary.replaced.append(name)
        elif new.written not in (old.written, now.written):
            # With a copy beside it, nobody can tell which of the two holds the work.
            is_alone = now.cells and not os.path.lexists(folder / next(spare_names(name)))
            if is_alone and (merged := merge_cells(old, path.read_bytes(), content)):
                write_whole(path, merged)
                summary.merged.append(name)
            else:
                summary.beside[name] = _write_beside(record, name, content)
        record.files[name] = new

    for name in sorted(set(record.files) - set(files) - set(summary.beside.values())):
        if tidy is not None and name.startswith(tidy) and record.is_ours(name):
            (folder / name).unlink()
            del record.files[name]
            summary.removed.append(name)
    record.save()
    return summary


def update_from_zip(folder: Path, handout: Path) -> UpdateSummary:
    """Update a student's folder from a newer handout."""
    try:
        with zipfile.ZipFile(handout) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            fits = sum(member.file_size for member in members) <= LARGEST_HANDOUT
            if not fits or not all(stays_inside(member.filename) for member in members):
                raise zipfile.BadZipFile
            files = {member.filename: archive.read(member) for member in members}
            made = parse(files.pop(RECORD), handout)[0]
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        message = _("{path} is not a handout. Give the zip file as it came from your instructor.")
        raise ValueError(message.format(path=handout)) from None
    record = FileRecord(folder)
    if made < record.made:
        message = _(
            "{path} is older than the handout that this folder has, so it would undo later fixes. "
            "Nothing was changed. Use the newest one from your instructor."
        )
        raise ValueError(message.format(path=handout))
    record.made = made
    # An earlier handout may have had other lessons, which the student still wants.
    return update(record, files, tidy="helpers/")


def spare_names(name: str) -> Iterator[str]:
    """Yield names for a new version beside a file: NAME-new, NAME-new2, and so on."""
    path = PurePosixPath(name)
    yield str(path.with_stem(f"{path.stem}-new"))
    yield from (str(path.with_stem(f"{path.stem}-new{number}")) for number in count(2))


def _write_beside(record: FileRecord, name: str, content: bytes) -> str:
    spare = next(
        spare
        for spare in spare_names(name)
        if not os.path.lexists(record.folder / spare) or record.is_ours(spare)
    )
    record.write(spare, content)
    return spare
