"""Bring a folder up to date, and never replace what someone has changed there.

run.py calls this before anything is installed, so it uses only the standard library.
"""

import os
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count, takewhile
from pathlib import Path, PurePosixPath

from helpers._course.shared.baseline import baseline_of, with_baseline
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
    moved: dict[str, str] = field(default_factory=dict)  # a sheet's earlier path, and its new one
    doubled: dict[str, str] = field(default_factory=dict)  # the same, where both hold work
    is_for_a_student: bool = False

    def __str__(self) -> str:
        sections = {
            _("Replaced, as you had not changed them:"): self.replaced,
            _("Brought up to date, with your own changes kept:"): self.merged,
            _("You have changed these, so the new version is beside yours:"): [
                f"{name} -> {PurePosixPath(new).name}" for name, new in self.beside.items()
            ],
            _("These sheets have moved to another folder, with your work in them:"): [
                f"{earlier} -> {name}" for earlier, name in self.moved.items()
            ],
            _(
                "These sheets have moved, and you have changed both copies. Copy your answers from "
                "the first to the second, and then delete the first:"
            ): [f"{earlier} -> {name}" for earlier, name in self.doubled.items()],
            _("Removed, as they are no longer part of it:"): self.removed,
        }
        heading = _("{folder} now has the course's current files. New files: {count}.")
        lines = [heading.format(folder=self.folder, count=len(self.added))]
        for title, names in sections.items():
            if names:
                lines += [title, *(f"  {name}" for name in names)]
        if any(
            b'"course_sheet"' in (self.folder / new).read_bytes() for new in self.beside.values()
        ):
            lines.append(_("Keep all your answers to a sheet in one file, and hand in only that."))
        rewritten = [*self.replaced, *self.merged, *self.moved]
        if self.is_for_a_student and any(name.endswith(".ipynb") for name in rewritten):
            lines.append(
                _(
                    "If one of these notebooks is open in JupyterLab, its tab still shows the old "
                    "version. Close the tab, and open the notebook again. If the tab has unsaved "
                    "work, first save it and choose Overwrite, and then run this command again."
                )
            )
        return "\n".join(lines)


def update(
    record: FileRecord, files: Files, *, tidy: str | None, is_for_a_student: bool = False
) -> UpdateSummary:
    """Bring these files into the record's folder, keeping whatever someone has changed there.

    Unchanged files that are no longer wanted are removed, if their path starts with `tidy`. In a
    student's folder, sheets follow their moves, and notebooks note their version: see baseline.py.
    """
    folder = record.folder
    summary = UpdateSummary(folder, is_for_a_student=is_for_a_student)
    if folder.exists() and not folder.is_dir():
        raise ValueError(_("{folder} is a file. Choose another name.").format(folder=folder))
    for name, content in files.items():
        if is_for_a_student and name.endswith(".ipynb") and b'"course_sheet"' in content:
            _follow_move(record, name, files, summary)
        _update_file(record, name, content, summary)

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
    return update(record, files, tidy="helpers/", is_for_a_student=True)


def spare_names(name: str) -> Iterator[str]:
    """Yield names for a new version beside a file: NAME-new, NAME-new2, and so on."""
    path = PurePosixPath(name)
    yield str(path.with_stem(f"{path.stem}-new"))
    yield from (str(path.with_stem(f"{path.stem}-new{number}")) for number in count(2))


def _update_file(record: FileRecord, name: str, content: bytes, summary: UpdateSummary) -> None:
    path, cells = record.folder / name, hashes_of(name, content).cells
    old, now = record.files.get(name, Hashes()), hashes_at(path)
    first = old.cells if summary.is_for_a_student and old.cells and cells else cells

    def labelled(notebook: bytes) -> bytes:
        is_plain = baseline_of(notebook, first) == cells
        return notebook if is_plain else with_baseline(notebook, cells, first)

    content = labelled(content) if cells and summary.is_for_a_student else content
    new = hashes_of(name, content)
    baseline = baseline_of(path.read_bytes(), old.cells) if now.cells else ""
    is_behind = bool(baseline) and _without_ids(baseline) != _without_ids(cells)
    if not os.path.lexists(path):
        record.write(name, content)
        summary.added.append(name)
    elif new.whole == now.whole or (new.whole == old.whole and not is_behind):
        pass  # there is nothing new in it
    elif record.is_ours(name) or (baseline and now.cells == baseline):
        record.write(name, content)
        summary.replaced.append(name)
    elif new.written != now.written and (is_behind or new.written != old.written):
        given = [record.files[spare] for spare in _recorded_spares(record, name)]
        # With a copy beside it, nobody can tell which of the two holds the work.
        is_alone = now.cells and not os.path.lexists(record.folder / next(spare_names(name)))
        declined = given[-1].cells if given else ""
        was_given = any(_without_ids(each.cells) == _without_ids(cells) for each in given)
        if is_alone and (merged := merge_cells(baseline, path.read_bytes(), content, declined)):
            write_whole(path, labelled(merged))
            summary.merged.append(name)
        elif new.written != old.written or not was_given:
            summary.beside[name] = _write_beside(record, name, content)
    record.files[name] = new._replace(cells=first)


def _without_ids(cells: str) -> list[str]:
    """Return only the hashes from a list of cells."""
    return [cell.rpartition(":")[2] for cell in cells.split()]


def _recorded_spares(record: FileRecord, name: str) -> list[str]:
    return list(takewhile(record.files.__contains__, spare_names(name)))


def _follow_move(record: FileRecord, name: str, files: Files, summary: UpdateSummary) -> None:
    """Move the student's copy of a sheet, if the sheet has moved into or out of exercises/."""
    place, folder = PurePosixPath(name), record.folder
    other = place.parent.parent if place.parent.name == "exercises" else place.parent / "exercises"
    earlier = str(other / place.name)
    if earlier in files or earlier not in record.files or not (folder / earlier).is_file():
        return
    spares = zip(_recorded_spares(record, earlier), spare_names(name), strict=False)
    for source, target in [(earlier, name), *spares]:
        if not (folder / source).is_file():
            continue
        if record.is_ours(source):
            (folder / source).unlink()
            summary.removed.append(source)
        elif os.path.lexists(folder / target) and not record.is_ours(target):
            summary.doubled[source] = target
        else:
            (folder / target).parent.mkdir(parents=True, exist_ok=True)
            (folder / source).replace(folder / target)
            # The earlier name stays in the record, since an open tab can save the sheet there.
            record.files[target] = record.files[source]
            record.save()
            summary.moved[source] = target


def _write_beside(record: FileRecord, name: str, content: bytes) -> str:
    spare = next(
        spare
        for spare in spare_names(name)
        if not os.path.lexists(record.folder / spare) or record.is_ours(spare)
    )
    record.write(spare, content)
    return spare
