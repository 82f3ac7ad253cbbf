"""Add a download to the files of earlier ones, and find the student who handed in each."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook.exports import read_gradebook
from regression_course.grading.gradebook.owners import BY_NAME, Upload, match_files
from regression_course.grading.gradebook.roster import Gradebook, Student, System
from regression_course.grading.handed_in.identifier import HandedInNotebook, Identifier
from regression_course.grading.kept import Kept, hash_of
from regression_course.grading.options import Options
from regression_course.grading.record.assignment import require_same_column
from regression_course.grading.record.model import GradingRecord, Submission
from regression_course.grading.results import Status
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download, File

NEVER_COPIED = (Status.TOO_LARGE, Status.CANNOT_OPEN)
FRESH_WORKSHEET = "Download the grading worksheet again, and give it with --gradebook."


@dataclass(frozen=True)
class ClassFiles:
    """Every file that has been handed in for an assignment, in this download or an earlier one."""

    book: Gradebook
    download: Download  # as if they had all come in one
    notebooks: dict[str, HandedInNotebook]
    submissions: list[Submission]  # with their owners, but with no results, ids or seats yet
    carried: list[str]  # the names of those that only an earlier download had

    @property
    def uploads(self) -> dict[str, Upload]:
        """Who handed in each file, by its name. Files that match no student are left out."""
        return {each.file: each.upload for each in self.submissions if each.upload}


def gather(
    download: Download,
    earlier: GradingRecord | None,
    identifier: Identifier,
    kept: Kept,
    settings: Settings,
    options: Options,
) -> ClassFiles:
    """Return the files of a download, with those from earlier runs that it does not replace."""
    identify = partial(_identified, identifier, kept)
    notebooks = {name: identify(name, file.path) for name, file in download.notebooks.items()}
    book = _gradebook(earlier, notebooks, settings, options)
    arrived = _matched(book, download, notebooks)[1] if notebooks else []
    if book and notebooks and not any(each.upload for each in arrived if each.file in notebooks):
        raise ValueError(
            f"No file, such as {next(iter(notebooks))!r}, has the id of a student in this export "
            f"from {book.system}. Use the download and the export of one assignment, keep the "
            "files' names, and turn off anonymous grading and group submission."
        )

    carried = list(_carried(earlier, arrived, kept, settings.forget))
    files, others, refused = dict(download.notebooks), [*download.other_files], {**download.refused}
    for each in carried:
        if each.results:
            files[each.file] = file = File(kept.folder / each.file_hash, each.saved)
            notebooks[each.file] = (
                identify(each.file, file.path)
                if each.file_hash
                else HandedInNotebook(each.file, file.path, each.results[0].status)
            )
        elif each.is_unopened:
            refused[each.file] = "was not opened when an earlier download had it"
        else:
            others.append(each.file)
    if not files:
        raise ValueError("There is nothing to grade. Give the download: a zip file or a folder.")
    names = sorted(files, key=lambda name: name.split("/"))
    whole = Download({name: files[name] for name in names}, others, download.unopened, refused)
    notebooks = {name: notebooks[name] for name in names}
    book, submissions = _matched(book, whole, notebooks)
    if earlier and earlier.book.system is System.MOODLE:
        _require_a_fresh_worksheet(earlier, book, submissions, bool(settings.gradebook))
    return ClassFiles(book, whole, notebooks, submissions, [each.file for each in carried])


def _identified(identifier: Identifier, kept: Kept, name: str, path: Path) -> HandedInNotebook:
    """Return what a notebook is, reading its cells only if the file is new."""
    if not (file_hash := hash_of(path)):
        return identifier.identify(name, path)
    inputs = ["identified", file_hash, identifier.version]
    found = kept.once(
        inputs, HandedInNotebook, lambda: replace(identifier.identify("", path), path=Path())
    )
    return replace(found, name=name, path=path, file_hash=file_hash)


def _gradebook(
    earlier: GradingRecord | None,
    notebooks: Mapping[str, HandedInNotebook],
    settings: Settings,
    options: Options,
) -> Gradebook | None:
    """Return the export that was given, or else the one in the record, or else None."""
    recorded = earlier.book if earlier and earlier.book.system is not System.NONE else None
    if not settings.gradebook:
        needing = ["assignment", "id_column", *["attempt", "due", "late_penalty"] * (not recorded)]
        for name in (name for name in needing if getattr(settings, name)):
            raise ValueError(f"--{name.replace('_', '-')} needs --gradebook. Add it.")
        return recorded
    typed = {name: notebook.typed_number for name, notebook in notebooks.items()}
    if earlier and (earlier.book.system is System.ROSTER or not typed):
        # A roster's column of ids is found from the files, and a few late ones may not show it.
        for each in (each for each in earlier.submissions if each.results):
            typed.setdefault(each.file, each.upload.spelling if each.upload else "")
    assignment = settings.assignment or (recorded.heading if recorded else None)
    book = read_gradebook(
        settings.gradebook, typed, assignment, options.id_column, options.encoding
    )
    if settings.id_column and book.system is not System.ROSTER:
        raise ValueError(f"{book.system} has its own ids. Leave out --id-column.")
    if recorded:
        require_same_column(recorded, book)
    return book


def _matched(
    book: Gradebook | None, download: Download, notebooks: Mapping[str, HandedInNotebook]
) -> tuple[Gradebook, list[Submission]]:
    """Return the gradebook, and a Submission for each notebook and each student's other files."""
    typed = {name: notebook.typed_number for name, notebook in notebooks.items()}
    owners = {s.id: standard_form(s.number or s.id) for s in (book.students if book else [])}
    book = book or Gradebook(System.NONE, [Student(name, number) for name, number in typed.items()])
    others = dict.fromkeys([*download.other_files, *download.refused], "")
    uploads = match_files(book, typed | others)
    return book, [
        Submission(
            name,
            download.notebooks[name].saved if name in notebooks else 0,
            notebooks[name].content_hash if name in notebooks else "",
            upload := uploads.get(name),
            owners.get(upload.student, "") if upload else "",
            is_unopened=name in download.refused,
            file_hash=notebooks[name].file_hash if name in notebooks else "",
        )
        for name in typed | others
        if name in notebooks or name in uploads
    ]


def _carried(
    earlier: GradingRecord | None, arrived: list[Submission], kept: Kept, forget: Collection[str]
) -> Iterator[Submission]:
    """Yield the earlier files that still count: all but the forgotten, replaced and renamed."""
    before, here = earlier.submissions if earlier else [], {each.file: each for each in arrived}
    _require_forgettable(forget, before, here)
    names, digests = {each.file for each in before}, {each.digest for each in arrived}
    new = [each for each in arrived if each.file not in names]
    before = [each for each in before if each.file not in forget]
    is_whole = all(each.file in here or each.digest in digests for each in before if each.digest)
    superseded = {(e.file, e.digest, e.saved) for e in (earlier.absent if earlier else [])}
    students = {each.owner for each in arrived} - {""}

    for old in before:
        if same := here.get(old.file):
            if old.owner and same.owner and old.owner != same.owner and old.digest != same.digest:
                raise ValueError(
                    f"{old.file!r} was another student's file in an earlier download. Rename the "
                    "new one. Or, if it is meant to replace that file, add --forget with its name."
                )
            # Grading an old download again must not undo a later one.
            is_outdated = (same.file, same.digest, same.saved) in superseded
            if is_outdated and same.digest != old.digest and kept.notebook(old.file_hash):
                yield old
        elif any(_is_renamed(old, each, is_whole) for each in new):
            continue
        elif (
            not old.results or old.results[0].status in NEVER_COPIED or kept.notebook(old.file_hash)
        ):
            yield old
        elif old.owner not in students or old.file_hash:
            raise ValueError(
                f"{old.file!r} was graded before, but this download lacks it, and {kept.folder} "
                "has no copy: release 1.3 and earlier kept none. Grade the earlier download once "
                "more, and then this one. Or leave that file out, with --forget and its name."
            )


def _is_renamed(old: Submission, new: Submission, is_whole: bool) -> bool:
    """Return whether a new file takes the place of an earlier one that the download lacks.

    Otherwise it is a classmate's copy, or a later upload of the same work. `is_whole` says that the
    download has all the earlier work, so that what it lacks by name must have been renamed.
    """
    if old.digest != new.digest or (old.is_unopened and not new.is_unopened):
        return False
    if old.upload and new.upload and old.owner and old.owner == new.owner:
        return old.upload.order == new.upload.order
    if old.owner and old.upload and old.upload.how == BY_NAME:
        # Where people name the files, a wrong id gets corrected. The file then keeps its time.
        is_corrected = not old.upload.prefix and old.saved == new.saved > 0
        return is_whole and is_corrected
    return bool(old.digest) and (is_whole or not old.upload)


def _require_forgettable(
    forget: Collection[str], before: list[Submission], here: Mapping[str, Submission]
) -> None:
    """Raise ValueError for a name given with --forget that would have no effect."""
    digests = {each.file: each.digest for each in before}
    for name in forget:
        if name not in digests:
            raise ValueError(
                f"The record has no file {name!r} to forget. Give its whole name, as `explain` "
                "shows it. A file that is already forgotten needs no --forget."
            )
        if name in here and here[name].digest == digests[name]:
            raise ValueError(f"{name!r} is still in the download. Remove it there too.")


def _require_a_fresh_worksheet(
    earlier: GradingRecord, book: Gradebook, submissions: list[Submission], is_given: bool
) -> None:
    """Raise ValueError if Moodle's times may be those of earlier uploads than these files."""
    known = {(each.owner, each.digest) for each in [*earlier.absent, *earlier.submissions]}
    for each in (each for each in submissions if each.upload and not is_given):
        if (each.owner, each.digest) not in known:
            raise ValueError(f"{each.file!r} is new, and its time is not known. {FRESH_WORKSHEET}")
    before = {student.id: student for student in earlier.book.students}
    with_files = {each.upload.student for each in submissions if each.upload}
    for now in (student for student in book.students if student.id in with_files):
        if not ((was := before.get(now.id)) and was.time):
            continue
        # With the same due date, the two worksheets are in the same time zone.
        if not now.time or (now.due and now.due == was.due and now.time < was.time):
            raise ValueError(
                f"This worksheet is older than the last one: {now.label} has handed in since. "
                f"{FRESH_WORKSHEET} If their work was removed in Moodle, give --forget for it."
            )
