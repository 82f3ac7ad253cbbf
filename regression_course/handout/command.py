"""Build the students' copy, as a zip file or a folder."""

import zipfile
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from helpers._course.shared.file_record import RECORD, FileRecord, as_stored
from helpers._course.shared.hashes import hashes_of
from helpers._course.shared.locations import in_edition
from helpers._course.shared.safe_files import write_whole
from helpers._course.shared.update import Files, spare_names, update
from helpers.language import N_
from regression_course.course import EXAM_LABEL, SOLUTIONS, Course
from regression_course.handout.contents import listing, students_files
from regression_course.handout.kit import kit
from regression_course.handout.omissions import mend_links
from regression_course.notebook.files import as_bytes, with_note
from regression_course.translation.drift import report_on
from regression_course.zip_files import zipped

IT_IS_GRADED = N_(
    "> **This sheet counts for marks.** `check` tests your functions as usual, but it only "
    "records your choices and numbers, and does not say whether they are right. `hint` may give "
    "only a link to the lesson. When you have finished, save this notebook and hand it in."
)


def handout(
    course: Course, target: Path, language: str, solutions: str, graded: str, reissue: list[Path]
) -> Iterator[str]:
    course.require_edition(language)
    course.require_outside(target)
    is_a_zip = target.suffix.lower() == ".zip"
    if (target / SOLUTIONS).exists() and not FileRecord(target).made:
        raise ValueError(f"{target} is a course with solutions. Choose a new name beside it.")
    if exams := [path for path in target.rglob("key-A.html") if EXAM_LABEL in path.read_bytes()]:
        raise ValueError(f"{target} holds the exam {exams[0].parent}. Move that elsewhere.")
    files, lines = students_copy(course, target, language, solutions, graded)
    fixed = []
    for path in reissue:
        named = [name for name in files if f"/{name}".endswith(f"/{path.as_posix()}")]
        if is_a_zip or not named:
            raise ValueError(f"To reissue {path}, name it as listed, and hand out to a folder.")
        fixed += named
    yield from lines

    made = now()
    if is_a_zip:
        _write_zip(target, files, made)
        yield f"Wrote {target}. Students unzip it, and run: python run.py"
        yield f"To update an earlier one, they run: python run.py update {target.name}"
        return
    record = FileRecord(target)
    record.made = made
    report = update(record, files, tidy="")
    (target / "binder/postBuild").chmod(0o755)
    yield str(report)
    for name in {in_edition(name, each) for name in fixed for each in course.editions} & set(files):
        # A pull merges lines in the student's favour, but a new file always arrives whole.
        spare = next(spare for spare in spare_names(name) if not (target / spare).exists())
        write_whole(target / spare, files[name])
        yield f"Reissued {name} as {spare}. Tell your students."
    if (target / ".git").exists() and report.replaced and not reissue:
        yield "A hub's pull may drop a fix where a student has typed. To be sure, use --reissue."


def students_copy(
    course: Course, target: Path, language: str, solutions: str, graded: str
) -> tuple[Files, list[str]]:
    """Return the files of a handout, and lines that tell the instructor what is in it."""
    files, held_back = students_files(course, target, solutions, graded)
    lines = ["Students get:", *listing(files)]
    for name, content in files.items():
        is_a_blank = name.endswith(".ipynb") and "/solutions/" not in name
        if is_a_blank and Path(name).stem in course.graded:
            files[name] = as_bytes(with_note(name, content, "it-is-graded", IT_IS_GRADED))
    files |= kit(course, language)
    lines += mend_links(course, files)
    lines += report_on(course, [name for name in course.notebooks() if name in files])
    return files, lines + held_back


def _write_zip(target: Path, files: Files, made: str) -> None:
    if not target.parent.is_dir():
        raise ValueError(f"There is no folder {target.parent}. Make it first.")
    is_a_handout = zipfile.is_zipfile(target) and zipfile.Path(target, RECORD).exists()
    if target.exists() and not is_a_handout:
        raise ValueError(f"{target} exists, and is not an earlier handout. Choose another name.")
    write_whole(target, as_handout(files, made))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")


def as_handout(files: Files, made: str) -> bytes:
    """Return these files as a zip file, with the hashes that `run.py update` needs."""
    record = as_stored(made, {name: hashes_of(name, content) for name, content in files.items()})
    return zipped(files | {RECORD: record})
