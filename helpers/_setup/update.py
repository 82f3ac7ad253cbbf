"""Bring a folder up to date with the course, and never replace what a student has changed.

run.py calls this before anything is installed, so it uses only the standard library.
"""

import hashlib
import json
import os
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from helpers._setup.safe_files import write_whole
from helpers.language import _

RECORD = ".course-files.json"  # the fingerprint of each file, as it was handed out
FORMAT = 1
LARGEST_HANDOUT = 1_000_000_000  # bytes, unpacked


class Fingerprint(NamedTuple):
    written: str  # of a notebook, only what stands in its cells: running it changes nothing
    whole: str


NOTHING = Fingerprint("", "")
Files = Mapping[str, bytes]  # by their path within the folder
Record = Mapping[str, Fingerprint]


@dataclass
class Report:
    folder: Path
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    beside: dict[str, str] = field(default_factory=dict)  # a changed file, and its new version
    removed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        sections = {
            _("Replaced, as you had not changed them:"): self.replaced,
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
        return "\n".join(lines)


def update(folder: Path, files: Files, *, assumed: Record, tidy: str | None) -> Report:
    """`assumed` stands in for a missing record. Unchanged files that are no longer wanted are
    removed if their path starts with `tidy`.
    """
    if folder.exists() and not folder.is_dir():
        raise ValueError(_("{folder} is a file. Choose another name.").format(folder=folder))
    record = read_record(folder / RECORD) if (folder / RECORD).exists() else dict(assumed)
    report = Report(folder)

    def is_as_handed_out(name: str) -> bool:
        return name in record and _fingerprint_of(folder / name).written == record[name].written

    def write(name: str, content: bytes) -> None:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, content)

    for name, content in files.items():
        old, now = record.get(name, NOTHING), _fingerprint_of(folder / name)
        new = fingerprint(name, content)
        if not os.path.lexists(folder / name):
            write(name, content)
            report.added.append(name)
        elif new in (old, now):
            pass  # there is nothing new in it
        elif is_as_handed_out(name):
            write(name, content)
            report.replaced.append(name)
        elif new.written not in (old.written, now.written):
            spares = (_spare_name(name, number) for number in count(1))
            spare = next(
                s for s in spares if not os.path.lexists(folder / s) or is_as_handed_out(s)
            )
            write(spare, content)
            report.beside[name], record[spare] = spare, new
        record[name] = new

    for name in sorted(set(record) - set(files) - set(report.beside.values())):
        if tidy is not None and name.startswith(tidy) and is_as_handed_out(name):
            (folder / name).unlink()
            report.removed.append(name)
    write(RECORD, as_record(record))
    return report


def update_from_zip(folder: Path, handout: Path) -> Report:
    try:
        with zipfile.ZipFile(handout) as archive:
            archive.getinfo(RECORD)
            members = [m for m in archive.infolist() if not m.is_dir() and m.filename != RECORD]
            fits = sum(member.file_size for member in members) <= LARGEST_HANDOUT
            if not fits or not all(_stays_inside(member.filename) for member in members):
                raise zipfile.BadZipFile
            files = {member.filename: archive.read(member) for member in members}
    except (OSError, KeyError, zipfile.BadZipFile):
        message = _("{path} is not a handout. Give the zip file as it came from your instructor.")
        raise ValueError(message.format(path=handout)) from None
    # An earlier handout may have had other lessons, which the student still wants.
    return update(folder, files, assumed={}, tidy="helpers/")


def fingerprint(name: str, content: bytes) -> Fingerprint:
    written = content
    if name.endswith(".ipynb"):
        with suppress(ValueError, KeyError, TypeError):
            sources = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
            written = json.dumps([source for source in sources if source]).encode()
    return Fingerprint(*(hashlib.sha256(part).hexdigest()[:24] for part in (written, content)))


def as_record(fingerprints: Record) -> bytes:
    files = {name: " ".join(mark) for name, mark in fingerprints.items()}
    return json.dumps({"format": FORMAT, "files": files}, indent=1).encode() + b"\n"


def read_record(path: Path) -> dict[str, Fingerprint]:
    with suppress(ValueError, KeyError, TypeError, AttributeError):
        stored = json.loads(path.read_bytes())
        if stored["format"] == FORMAT:
            files = stored["files"].items()
            return {name: Fingerprint(*mark.split()) for name, mark in files if _stays_inside(name)}
    message = _("{path} is damaged, or from a newer release. Delete it, and update again.")
    raise ValueError(message.format(path=path))


def _fingerprint_of(path: Path) -> Fingerprint:
    if path.is_symlink() or not path.is_file():
        return NOTHING
    return fingerprint(path.name, path.read_bytes())


def _spare_name(name: str, number: int) -> str:
    path = PurePosixPath(name)
    return str(path.with_stem(f"{path.stem}-new" if number == 1 else f"{path.stem}-new{number}"))


def _stays_inside(name: str) -> bool:
    parts = name.replace("\\", "/").split("/")
    return not any(part in ("", "..") or ":" in part for part in parts)
