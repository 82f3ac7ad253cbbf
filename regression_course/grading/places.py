"""The paths of the files that grading writes and reads, which are all named after --out."""

import glob
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Places:
    """The paths of one assignment's files, which lie beside its table of grades."""

    grades: Path

    def beside(self, ending: str) -> Path:
        """Return the path with this ending, such as grades-summary.txt for "summary.txt"."""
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
    def record(self) -> Path:
        return self.beside("record.json")

    @property
    def kept(self) -> Path:
        """The folder that goes with the record: the notebooks, and what running them showed."""
        return self.beside("record-files")

    # These two are people's work, and not reports. They are only ever read.
    @property
    def typed_marks(self) -> list[Path]:
        """The files saved from the marking page, whose names end with a marker and a time."""
        return sorted(self.grades.parent.glob(f"{glob.escape(self.beside('marks').name)}*.json"))

    @property
    def adjustments(self) -> Path:
        return self.beside("adjustments.csv")

    @property
    def files(self) -> list[Path]:
        """Every file that grading writes, apart from those in the two folders."""
        for_a_gradebook = [self.students, self.upload, self.feedback_archive]
        return [self.grades, self.record, self.summary, self.marking_page, *for_a_gradebook]

    @property
    def all(self) -> list[Path]:
        return [*self.files, self.feedback, self.kept]
