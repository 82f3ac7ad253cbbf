"""Store a notebook's outputs with what its run read, and reuse them while all of that is the same.

A path within the course is stored relative to the course, so copies of a course share their runs.
"""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from nbformat import NotebookNode

from helpers._course.checking.lookup import stored_sheets, stored_tasks
from helpers._course.shared.locations import INSTALLED
from regression_course import cache
from regression_course.course import Course
from regression_course.notebook.watcher import CONTENT, PRESENCE, UNKNOWN, answer, time_of_change

MOST_RUNS = 8  # of the same code, on different files
Outputs = list[Any]


class Note(NamedTuple):
    """A line of the watcher's log."""

    question: str
    path: str  # as the notebook gave it
    time_of_change: int | None
    answer: str
    is_written: bool


class StoredRun(NamedTuple):
    """What one run of some code depended on."""

    notes: list[Note]
    bases: list[Path]  # where it took place: see StoredRuns.bases
    names_a_base: bool  # in its code or its outputs, so that a copy elsewhere would differ
    checks: str  # a hash of the tasks and forms that it could look up


@dataclass
class StoredRuns:
    """The stored runs of some code cells, as they would run in a notebook at this path."""

    course: Course
    cells: list[NotebookNode]
    path: Path

    @property
    def here(self) -> Path:
        return self.path.parent.resolve()

    @property
    def bases(self) -> list[Path]:
        """The folders from which a notebook can work out an absolute path."""
        return [self.course.root, self.here, INSTALLED]

    def outputs(self, execute: Callable[[], tuple[Outputs, str]]) -> Outputs:
        """Return stored outputs, or else call `execute` for new ones and the watcher's log."""
        code = [[cell.source, cell.metadata.get("tags")] for cell in self.cells]
        key = cache.key_of(code)
        for run in cache.load(key) or []:
            if self._still_holds(run):
                stored: Outputs | None = cache.load(cache.key_of([key, repr(run)]))
                if stored is not None:
                    return stored

        before = self._all_checks()
        outputs, log = execute()
        notes = [Note(*json.loads(line)) for line in log.splitlines()]
        if self._is_complete(notes) and before == self._all_checks():
            text = json.dumps([code, outputs])
            names_a_base = any(json.dumps(str(base))[1:-1] in text for base in self.bases)
            notes = [note for note in notes if not self._is_of_a_folder_above(note)]
            run = StoredRun(notes, self.bases, names_a_base, self._checks(notes))
            # A run that changed a file is not stored, since it has to change that file again.
            if self._still_holds(run):
                cache.store(cache.key_of([key, repr(run)]), outputs)
                cache.store(key, [run, *(cache.load(key) or [])][:MOST_RUNS])
        return outputs

    def _is_complete(self, notes: list[Note]) -> bool:
        """Return whether the notes cover the whole run, and nobody else saved a file under it."""
        written = {os.path.normpath(self.here / note.path) for note in notes if note.is_written}
        return bool(notes) and not any(
            UNKNOWN in (note.question, note.answer)
            or (
                note.question == CONTENT
                and (path := os.path.normpath(self.here / note.path)) not in written
                and note.time_of_change != time_of_change(path)
            )
            for note in notes
        )

    def _is_of_a_folder_above(self, note: Note) -> bool:
        """Return whether the note only says that a base's parent exists, as `resolve` asks."""
        is_above = any(Path(note.path) in base.parents for base in self.bases)
        return is_above and note.question == PRESENCE

    def _still_holds(self, run: StoredRun) -> bool:
        if run.names_a_base and run.bases != self.bases:
            return False
        for note in run.notes:
            path = self._in_this_copy(note.path, run.bases)
            if answer(note.question, path) != note.answer:
                return False
            # An absolute path may be fixed, and lead to the other copy from here too.
            is_moved = os.path.isabs(note.path) and path != note.path
            if is_moved and answer(note.question, note.path) not in ("", note.answer):
                return False
        moved = [note._replace(path=self._in_this_copy(note.path, run.bases)) for note in run.notes]
        return run.checks == self._checks(moved)

    def _in_this_copy(self, path: str, bases: list[Path]) -> str:
        for theirs, ours in zip(bases, self.bases, strict=True):
            if (path + os.sep).startswith(f"{theirs}{os.sep}"):
                return f"{ours}{path.removeprefix(str(theirs))}"
        return os.path.join(self.here, path)

    def _all_checks(self) -> object:
        return self._checks([]), list(stored_sheets(self.here, self.course.root))

    def _checks(self, notes: list[Note]) -> str:
        """Return a hash of what `check` and a report look up for this code and its own modules.

        They search every sheet's file, so the watcher leaves those searches out. Otherwise, an
        edit to one task would have every sheet run again.
        """
        read = [self.here / note.path for note in notes if note.question == CONTENT]
        modules = [path for path in read if path.suffix == ".py" and path.is_file()]
        texts = [cell.source for cell in self.cells]
        texts += [path.read_text("utf-8", "replace") for path in modules]
        words = set(re.findall(r"\w+", " ".join(texts)))
        tasks = stored_tasks(self.here, self.course.root)
        found: list[object] = [{name: task for name, task in tasks.items() if name in words}]
        if any(word.endswith("Report") for word in words):
            found += [stored.get("form") for stored in stored_sheets(self.here, self.course.root)]
            found.append(answer(CONTENT, str(self.path)))  # its self-check reads the saved notebook
        return cache.digest_of(found)
