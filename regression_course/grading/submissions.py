"""Find the notebooks in a download: a folder or a zip file, with more zip files inside."""

import errno
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

CLUTTER = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", ".venv", ".venv-course"}
CLUTTER |= {".git", ".gitignore"}
BLACKBOARD_RECEIPT = re.compile(r".*_(attempt|尝试)_[\d-]{19}\.txt")
MOST_LEVELS = 4  # of zip files within zip files, the download included
UTF_8_NAMES = 0x800  # a flag in a zip file


@dataclass
class Allowance:
    """How many more bytes and files may be unpacked. Only notebooks and zip files are unpacked."""

    bytes: int
    files: int

    def spend(self, members: list[zipfile.ZipInfo]) -> bool:
        """Subtract these members of a zip file if they fit, and return whether they did."""
        size = sum(member.file_size for member in members)
        if size > self.bytes or len(members) > self.files:
            return False
        self.bytes, self.files = self.bytes - size, self.files - len(members)
        return True


FOR_THE_DOWNLOAD, FOR_A_STUDENT = (4_000_000_000, 20_000), (200_000_000, 200)


class File(NamedTuple):
    """Where a notebook is on disk, and when it was last saved."""

    path: Path
    saved: float  # seconds since 1970


@dataclass
class Download:
    """The files that were found in a download, each by its path within the download."""

    notebooks: dict[str, File] = field(default_factory=dict)
    other_files: list[str] = field(default_factory=list)
    unopened: list[str] = field(default_factory=list)  # linked or closed folders, and broken links
    refused: dict[str, str] = field(default_factory=dict)  # zip files, and why


def find_submissions(place: Path, own_reports: Collection[Path], scratch: Path) -> Download:
    """Return the files in a folder or zip file, unpacking zip files into `scratch`."""
    finder = Finder(own_reports, scratch)
    if place.is_dir():
        finder.search(place, "")
    elif not zipfile.is_zipfile(place):
        raise ValueError(f"{place} is not a folder or a whole zip file. Give the download itself.")
    elif cause := finder.unpack(place, "", [finder.allowance]):
        raise ValueError(f"{place} {cause}. Unpack it yourself, and give the folder.")
    download = finder.download
    if not download.notebooks:
        causes = [f" {name} {cause}." for name, cause in download.refused.items()]
        if download.unopened:
            causes.append(f" It has links, which are not followed: {download.unopened}.")
        raise ValueError(
            f"There is no notebook in {place}.{''.join(causes)} Give the download that holds the "
            ".ipynb files."
        )
    return download


class Finder:
    """Walks through folders and zip files, and collects their files in `download`."""

    def __init__(self, own_reports: Collection[Path], scratch: Path) -> None:
        self.reports = {os.path.abspath(path) for path in own_reports}
        self.scratch, self.unpacked = scratch, 0
        self.download, self.allowance = Download(), Allowance(*FOR_THE_DOWNLOAD)

    def search(self, folder: Path, within: str) -> None:
        """Collect the files below a folder. `within` is its path within the download."""
        for path in sorted(folder.iterdir()):
            name = within + path.name
            if _is_clutter(path.name) or os.path.abspath(path) in self.reports:
                continue
            if os.path.isdir(path):
                if path.is_symlink() or not os.access(path, os.R_OK | os.X_OK):
                    self.download.unopened.append(name)
                else:
                    self.search(path, f"{name}/")
            elif _is_wanted(name):
                saved = path.stat().st_mtime if os.path.exists(path) else 0
                self._take(name, File(path, saved), [self.allowance])
            elif os.path.exists(path):
                self.download.other_files.append(name)
            else:
                self.download.unopened.append(name)

    def unpack(self, path: Path, within: str, allowances: list[Allowance]) -> str:
        """Collect the files in a zip file. Return why it cannot be unpacked, or else "".

        Unpacked files are named by numbers, so a name that a student chose never reaches the disk.
        """
        try:
            with zipfile.ZipFile(path) as archive:
                members = [(within + _name_of(m), m) for m in archive.infolist() if not m.is_dir()]
                members = [m for m in members if not any(map(_is_clutter, m[0].split("/")))]
                wanted = [(name, member) for name, member in members if _is_wanted(name)]
                # zipfile stops at a member's stated size, so a false size gains nothing.
                if not all(a.spend([member for _, member in wanted]) for a in reversed(allowances)):
                    size, count = FOR_A_STUDENT if within else FOR_THE_DOWNLOAD
                    return f"holds over {size // 10**6:,} MB or {count:,} notebooks and zip files"
                self.download.other_files += [name for name, _ in members if not _is_wanted(name)]
                for name, member in sorted(wanted, key=lambda pair: pair[0]):
                    self.unpacked += 1
                    copy = self.scratch / str(self.unpacked)
                    with archive.open(member) as source, copy.open("wb") as target:
                        shutil.copyfileobj(source, target)
                    self._take(name, File(copy, _time_of(member)), allowances)
        except (
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            RuntimeError,
            ValueError,
            OSError,
        ) as error:
            if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
                raise  # the fault is our disk's, and not this file's
            return f"is damaged, or has a password ({type(error).__name__})"
        return ""

    def _take(self, name: str, file: File, allowances: list[Allowance]) -> None:
        """Add a notebook to the download, or unpack a zip file."""
        if not name.lower().endswith(".zip"):
            while name in self.download.notebooks:
                name += " (again)"
            self.download.notebooks[name] = file
        elif len(allowances) >= MOST_LEVELS:
            self.download.refused[name] = f"is inside {MOST_LEVELS - 1} other zip files"
        elif not file.path.is_file():
            self.download.unopened.append(name)
        elif cause := self.unpack(file.path, f"{name}/", [*allowances, Allowance(*FOR_A_STUDENT)]):
            self.download.refused[name] = cause


def _is_clutter(name: str) -> bool:
    return name in CLUTTER or name.startswith("._") or bool(BLACKBOARD_RECEIPT.fullmatch(name))


def _is_wanted(name: str) -> bool:
    """Return whether a file is a notebook or a zip file, by its name.

    Downloads produce names like `hw.ipynb (1).json`, so .ipynb may stand anywhere in a name.
    """
    last = name.rpartition("/")[2].lower()
    return ".ipynb" in last or last.endswith(".zip")


def _name_of(member: zipfile.ZipInfo) -> str:
    """Return the name of a zip file's member, read as UTF-8.

    Many programs write UTF-8 without saying so. Ids are ASCII, so they survive other encodings.
    """
    name = member.filename
    if not member.flag_bits & UTF_8_NAMES:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8", "replace")
    return name.replace("\\", "/")


def _time_of(member: zipfile.ZipInfo) -> float:
    with suppress(ValueError):
        return datetime(*member.date_time).timestamp()
    return 0
