"""Put the reports in place, so that marks which have been worked out are never lost."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from helpers._setup.safe_files import write_whole
from regression_course.grading.reports.letters import FILE_NAME


@dataclass(frozen=True)
class Places:
    grades: Path

    def beside(self, ending: str) -> Path:
        return self.grades.with_name(f"{self.grades.stem}-{ending}")

    @property
    def feedback(self) -> Path:
        return self.beside("feedback")

    @property
    def summary(self) -> Path:
        return self.beside("summary.txt")

    @property
    def marking_page(self) -> Path:
        return self.beside("marking.html")

    @property
    def students(self) -> Path:
        return self.beside("students.csv")

    @property
    def upload(self) -> Path:
        return self.beside("import.csv")

    @property
    def feedback_archive(self) -> Path:
        return self.beside("feedback.zip")

    @property
    def typed_marks(self) -> Path:
        """A person's work, and not a report: it is only ever added to."""
        return self.beside("marks.json")

    @property
    def files(self) -> list[Path]:
        for_a_gradebook = [self.students, self.upload, self.feedback_archive]
        return [self.grades, self.summary, self.marking_page, *for_a_gradebook]

    @property
    def all(self) -> list[Path]:
        return [*self.files, self.feedback]


def require_writable(places: Places, force: bool) -> None:
    """Tried first, so that nobody waits for marks that cannot be saved."""
    out = places.grades
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise ValueError(f"--out must name a .csv file, not {out}.")
    if not out.parent.is_dir() or not os.access(out.parent, os.W_OK):
        raise ValueError(f"Cannot write to the folder {out.parent}. Make it, or change --out.")
    for path in filter(Path.exists, places.all):
        if not force:
            raise ValueError(f"{path} exists already. Choose another --out, or add --force.")
        try:
            if path == places.feedback:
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
    """Reports are written to a private folder, and replace the earlier ones only when complete."""
    folder = Path(tempfile.mkdtemp(prefix=f"{places.grades.stem}-new-", dir=places.grades.parent))
    drafts = Places(folder / places.grades.name)
    try:
        drafts.feedback.mkdir()
        yield drafts
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    try:
        _replace(drafts, places)
    except OSError as error:
        raise ValueError(
            f"The reports could not all be put in place ({error}). No mark is lost: the whole "
            f"new set is in {folder}."
        ) from None
    shutil.rmtree(folder)


def write_text(path: Path, text: str) -> None:
    path.write_bytes((text + "\n").encode("utf-8", "backslashreplace"))


def _replace(drafts: Places, places: Places) -> None:
    for draft, place in zip(drafts.files, places.files, strict=True):
        if draft.exists():
            write_whole(place, draft.read_bytes())
        else:
            place.unlink(missing_ok=True)  # it would disagree with the new marks
    places.feedback.mkdir(exist_ok=True)
    for draft in drafts.feedback.iterdir():
        write_whole(places.feedback / draft.name, draft.read_bytes())
    for old in places.feedback.iterdir():
        # Only files that we could have named: the instructor may keep notes here too.
        if FILE_NAME.fullmatch(old.name) and not (drafts.feedback / old.name).exists():
            old.unlink()
