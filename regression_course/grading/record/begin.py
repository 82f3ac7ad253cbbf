"""Open the record: whose each file is, the rules, and all that earlier runs and markers left."""

from collections.abc import Mapping
from datetime import datetime
from importlib.metadata import version

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook.exports import read_gradebook
from regression_course.grading.gradebook.owners import match_files
from regression_course.grading.gradebook.roster import Gradebook, Student, System
from regression_course.grading.handed_in.identifier import Paper
from regression_course.grading.record.model import Record, Rules, Submission, read_record
from regression_course.grading.record.typed_marks import read_entries
from regression_course.grading.reports.letters import minute
from regression_course.grading.reports.places import Places
from regression_course.grading.settings import Settings
from regression_course.grading.submissions import Download
from regression_course.tasks.model import Sheet


def begin_record(
    download: Download,
    papers: Mapping[str, Paper],
    sheets: Mapping[str, Sheet],
    places: Places,
    settings: Settings,
) -> Record:
    book, submissions = _class_in(download, papers, settings)
    method = {"at": minute(datetime.now()), "by release": version("regression-course")}
    method |= {f"--{name}": str(getattr(settings, name)) for name in ("seed", "timeout", "memory")}
    record = Record(book, Rules(), method, submissions)
    record.entries, record.released = read_entries([*places.typed_marks, *settings.marks])
    if places.record.exists():
        earlier = read_record(places.record)
        if _is_the_same_assignment(earlier, record, sheets):
            had_a_scale = earlier.book.system is not System.NONE and places.adjustments.exists()
            if had_a_scale and not settings.gradebook:
                raise ValueError(
                    f"{places.adjustments} goes with the export from {earlier.book.system}, and "
                    "its scale. Add --gradebook, as before."
                )
            record.rules, record.absent = earlier.rules, [*earlier.absent, *earlier.submissions]
            record.entries += earlier.entries
            record.released += earlier.released
            record.released_to = earlier.released_to
        elif (
            earlier.entries
            or places.adjustments.exists()
            or (earlier.rules.due and not settings.due)
        ):
            raise ValueError(
                f"{places.record} seems to be the record of another assignment "
                f"({' + '.join(earlier.sheets)}), with typed marks, adjustments or a deadline. "
                "Give this one its own --out, such as week2.csv. If it is the same one, give its "
                "whole download."
            )
    record.rules = _rules(record, settings)
    return record


def _class_in(
    download: Download, papers: Mapping[str, Paper], settings: Settings
) -> tuple[Gradebook, list[Submission]]:
    typed = {name: paper.typed_number for name, paper in papers.items()}
    if not settings.gradebook:
        book = Gradebook(System.NONE, [Student(name, number) for name, number in typed.items()])
    else:
        options = settings.assignment, settings.id_column, settings.encoding
        book = read_gradebook(settings.gradebook, typed, *options)
    others = dict.fromkeys([*download.other_files, *download.refused], "")
    uploads = match_files(book, typed | others)
    if not uploads.keys() & papers.keys():
        raise ValueError(
            f"No file, such as {next(iter(papers))!r}, has the id of a student in this export from "
            f"{book.system}. Use the download and the export of one assignment, keep the files' "
            "names, and turn off anonymous grading and group submission."
        )
    owners = {s.id: standard_form(s.number or s.id) for s in book.students if settings.gradebook}
    return book, [
        Submission(
            name,
            download.notebooks[name].saved if name in papers else 0,
            papers[name].digest if name in papers else "",
            upload := uploads.get(name),
            owners.get(upload.student, "") if upload else "",
            is_unopened=name in download.refused,
        )
        for name in typed | others
        if name in papers or name in uploads
    ]


def _is_the_same_assignment(earlier: Record, now: Record, sheets: Mapping[str, Sheet]) -> bool:
    """It has the same sheets, and some of the same files, or files that were still to come."""
    if earlier.sheets and sheets and not sheets.keys() & earlier.sheets:
        return False
    files = [{each.digest for each in record.submissions} - {""} for record in (earlier, now)]
    books = earlier.book, now.book
    if files[0] & files[1] or any(book.system is System.NONE for book in books):
        return True
    if all(book.system in (System.CANVAS, System.BLACKBOARD) for book in books):
        return len({book.top[0][book.mark_column] for book in books}) == 1  # which has its id
    students = [{standard_form(each.number or each.id) for each in book.students} for book in books]
    before, here = ({each.owner for each in r.submissions} - {""} for r in (earlier, now))
    return bool(students[0] & students[1]) and 2 * len(before & here) <= len(here)


def _rules(record: Record, settings: Settings) -> Rules:
    """Each rule holds until another is given."""
    penalty = record.rules.late_penalty if settings.late_penalty is None else settings.late_penalty
    best = settings.attempt == "best" if settings.attempt else record.rules.best
    rules = Rules(best, settings.due or record.rules.due, penalty)
    has_times = any(each.upload and each.upload.time for each in record.submissions)
    if (settings.due or penalty) and not has_times:
        raise ValueError(
            "Nothing here says when each file was handed in, so no late rule can be applied. Give "
            "the export of Moodle or Blackboard. Or leave out --due, set --late-penalty 0, and "
            "take points off in the adjustments."
        )
    if penalty and not rules.due:
        raise ValueError("--late-penalty needs the deadline. Add --due.")
    return rules
