"""Write the reports as drafts and then put them in place, so that no marks are ever lost."""

import os
import shutil
import signal
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from regression_course.grading.git_ignore import ignore_folder, ignore_marks
from regression_course.grading.places import Places
from regression_course.grading.reports.letters import FILE_NAME

ENDING_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def require_writable(places: Places, force: bool) -> None:
    """Raise ValueError if the reports cannot be saved, before anybody waits for the grading."""
    out = places.grades
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise ValueError(f"--out must name a .csv file, not {out}.")
    out.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(out.parent, os.W_OK):
        raise ValueError(f"Cannot write to the folder {out.parent}. Change --out.")
    for path in filter(Path.exists, places.all):
        if not (force or places.record.exists() or path == places.kept):
            raise ValueError(
                f"{path} exists already, with no {places.record.name} to add to. Choose another "
                "--out, or add --force to replace it."
            )
        try:
            if path in (places.feedback, places.kept):
                tempfile.TemporaryFile(dir=path).close()
            else:
                path.open("r+b").close()  # Windows refuses this while Excel has the file open
        except OSError as error:
            raise ValueError(
                f"Cannot replace {path} ({error.strerror}). Close any program that has it open, "
                "make it writable, or change --out."
            ) from None


@contextmanager
def drafts_for(places: Places) -> Iterator[Places]:
    """Yield paths in a private folder, whose files replace the reports if the block succeeds."""
    # A run that is killed leaves this folder behind. Its dot keeps it out of any handout.
    folder = Path(tempfile.mkdtemp(prefix=f".{places.grades.stem}-new-", dir=places.grades.parent))
    drafts = Places(folder / places.grades.name)
    try:
        ignore_folder(folder)
        drafts.feedback.mkdir()
        yield drafts
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    try:
        ignore_marks(places)
        _replace(drafts, places)
    except OSError as error:
        raise ValueError(
            f"The reports could not be put in place ({error}). No mark is lost: the earlier "
            f"ones are as they were, and the new set is in {folder}."
        ) from None
    shutil.rmtree(folder)


def write_text(path: Path, text: str) -> None:
    path.write_bytes((text + "\n").encode("utf-8", "backslashreplace"))


def _replace(drafts: Places, places: Places) -> None:
    """Replace all the reports with their drafts, or else none.

    Files are only renamed, so that even a full disk cannot stop this halfway.
    """
    pairs = dict(zip(places.files, drafts.files, strict=True))
    # Only files that we could have named: the instructor may keep notes here too.
    letters = [*drafts.feedback.iterdir(), *places.feedback.glob("*.txt")]
    names = {path.name for path in letters if FILE_NAME.fullmatch(path.name)}
    pairs |= {places.feedback / name: drafts.feedback / name for name in sorted(names)}
    with _undisturbed(), ExitStack() as undo:
        places.feedback.mkdir(exist_ok=True)
        for place, draft in pairs.items():
            place, old = place.resolve(), draft.with_name(f"old {draft.name}")  # a link stays one
            if place.exists():  # one with no successor goes too: it would disagree with the rest
                _move(place, old)
                undo.callback(_move, old, place)
                if draft.exists():
                    shutil.copymode(old, draft)  # a private file stays private
            if draft.exists():
                _move(draft, place)
                undo.callback(_move, place, draft)
        undo.pop_all()


def _move(source: Path, target: Path) -> None:
    if source.stat().st_dev == target.parent.stat().st_dev:
        source.rename(target)  # shutil would copy a locked file, and then fail to remove it
    else:
        shutil.move(source, target)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """Ignore Ctrl-C and other signals to stop, during a block that takes only a moment."""
    earlier = {number: signal.signal(number, signal.SIG_IGN) for number in ENDING_SIGNALS}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
