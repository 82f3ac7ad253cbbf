"""The class summary: what the instructor should know before uploading."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from statistics import mean

from regression_course.grading.gradebook.owners import BY_TYPED_NUMBER
from regression_course.grading.gradebook.roster import System
from regression_course.grading.places import Places
from regression_course.grading.record.history import in_words
from regression_course.grading.record.model import GradingRecord, State, Total, minute
from regression_course.grading.record.typed_marks import named, opinions_in, points_in
from regression_course.grading.reports.letters import steps_to
from regression_course.grading.reports.tables import STATUSES
from regression_course.grading.results import Mark, Status
from regression_course.grading.submissions import Download
from regression_course.tasks.model import Number, Rubric, Task

MOST_LISTED, MOST_CAUSES, MOST_EXTRAS = 40, 3, 5
OWN_FOLDER = re.compile(r".*?\.zip(?=/)|.*?(?=/notebooks/)", re.IGNORECASE)
HOW_TO_UPLOAD = {
    System.CANVAS: "Import {marks} in Grades, and give {feedback} to Re-Upload Submissions. The "
    "assignment must not be Complete/Incomplete, or any mark above 0 gives full points.",
    System.MOODLE: "First upload {marks} as the grading worksheet, and only then {feedback} as "
    "feedback files. Before you upload again, grade with a fresh worksheet: Moodle skips a row "
    "whose mark has changed there since the worksheet was downloaded.",
    System.BLACKBOARD: "Upload {marks} under Work Offline. It holds the feedback too.",
    System.ROSTER: "The marks are in {marks}, and a letter for each student is in {feedback}.",
}
Sections = dict[str, list[str]]
Answers = Mapping[str, Task | Number | Rubric]


def summarise(record: GradingRecord, answers: Answers, download: Download, places: Places) -> str:
    """Return the text of the class summary, leaving out any section that is empty."""
    extras, left_in_folders = _beside_the_work(record, download)
    results = [result for result in record.results if result.file not in extras]
    marks = [(name, mark) for result in results for name, mark in result.marks.items()]
    passes = Counter(name for name, mark in marks if mark.points == mark.maximum)
    ungraded = [result for result in results if result.status is not Status.GRADED]
    asked = {name for name, _mark in marks if not _is_written(name)}
    for_all = {row: None for t in record.totals for row in t.adjustments if row.is_for_all}
    sections = {
        "Passed:": [f"{passes[name]:3}  {name}" for name in answers if name in asked],
        "Most common mistakes:": list(_to_go_over(marks, answers)),
        "Flagged, for you to decide:": [
            f"{result.file}: {flag}" for result in results for flag in result.all_flags
        ],
        "Not graded:": [f"{result.file}: {STATUSES[result.status]}" for result in ungraded],
        "Zip files that were not opened (ask for the notebook alone):": [
            f"{name} {cause}" for name, cause in download.refused.items()
        ],
        "Not notebooks or zip files, so left out:": _shortened(
            [name for name in download.other_files if name not in extras]
        ),
        "Other files that came with the work, as in a whole course folder:": left_in_folders,
        "Write-ups:": list(_on_write_ups(record, places)),
        f"Adjusted, as {places.students.name} shows:": [
            *(f"Everyone: {in_words(row)}" for row in for_all),
            *(_on_adjustments(t) for t in record.totals if {*t.adjustments} - for_all.keys()),
        ],
        **(
            _on_the_gradebook(record, places, extras)
            if record.book.system is not System.NONE
            else {}
        ),
        "Links and closed folders, not looked into (put a real copy in their place):": (
            download.unopened
        ),
    }
    count = len(download.notebooks.keys() - extras)
    lines = [f"{count - len(ungraded)} of {count} submissions graded."]
    for heading, entries in sections.items():
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    return printable(lines)


def what_is_new(
    record: GradingRecord, earlier: GradingRecord, run: int, carried: list[str], is_old_export: bool
) -> str:
    """Return what a later run has added to the record. It is printed, and is in no report."""
    lines = [f"Notebooks that were run: {run}."]
    digests = {each.file: each.digest for each in earlier.submissions}
    replaced = [e.file for e in record.submissions if digests.get(e.file, e.digest) != e.digest]
    for heading, files in [
        ("Files that were kept from earlier downloads", carried),
        ("Files that were replaced by new ones of the same name", replaced),
    ]:
        names = f" ({', '.join(files)})" * (len(files) <= MOST_EXTRAS)
        lines += [f"{heading}: {len(files)}{names}."] * bool(files)
    if is_old_export:
        lines.append("The export is that of an earlier run. Give a fresh one with --gradebook.")
    for change in record.key_changes[len(earlier.key_changes) :]:
        lines.append(f"The key of {change.answer} was {change.before}. It is now {change.after}.")
    changed = [
        f"{total.student.label}: {before[-1].mark or 'no mark'} becomes {now[-1].mark or 'no mark'}"
        for total in record.totals
        if (before := earlier.history.get(total.student.id))
        if (now := record.history[total.student.id]) != before
    ]
    lines += _shortened(changed) or ["No earlier mark has changed."]
    return printable(["Since the last run:", *(f"  {line}" for line in lines)])


def printable(lines: Iterable[str]) -> str:
    """Join lines, with "?" for control characters, so that no file name can steer a terminal."""
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


def _beside_the_work(record: GradingRecord, download: Download) -> tuple[set[str], list[str]]:
    """Return the files that only came along with a student's work, and a line for each student.

    A few such files are not returned, since the summary has room to list them.
    """
    has_a_gradebook = record.book.system is not System.NONE
    labels = {student.id: student.label for student in record.book.students}
    owners = {e.file: labels[e.upload.student] for e in record.submissions if e.upload}

    def owner_of(file: str) -> str:
        folder = OWN_FOLDER.match(file)
        return owners[file] if has_a_gradebook and file in owners else folder[0] if folder else file

    work = {r.file for r in record.results if r.attempted and r.sheet in record.sheets}
    needed = work | {result.file for result in record.results if result.is_unreadable}
    by_owner: dict[str, list[str]] = {owner_of(file): [] for file in sorted(work)}
    for file in [*download.notebooks, *download.other_files]:
        if file not in needed and owner_of(file) in by_owner:
            by_owner[owner_of(file)].append(file)
    many = {owner: files for owner, files in by_owner.items() if len(files) > MOST_EXTRAS}
    lines = [f"{owner}: {len(files)} files" for owner, files in many.items()]
    return {file for files in many.values() for file in files}, lines


def _on_adjustments(total: Total) -> str:
    """Return one line with a student's mark, and the adjustments that led to it."""
    appeals = [
        f"{in_words(row)}." for row in total.adjustments if row.answer and not row.is_for_all
    ]
    steps = " ".join([*appeals, *steps_to(total)])
    return f"{total.student.label}: {total.mark or total.state}. {steps}"


def _to_go_over(marks: list[tuple[str, Mark]], answers: Answers) -> Iterator[str]:
    """Yield the commonest mistakes, starting with the answer that went wrong most often."""
    for name, _count in Counter(name for name, mark in marks if mark.causes).most_common():
        causes = Counter(cause for each, mark in marks if each == name for cause in mark.causes)
        section = getattr(answers.get(name), "section", None)
        where = "  (lesson {}, “{}”)".format(*section) if section else ""
        for cause, count in causes.most_common(MOST_CAUSES):
            yield f"{count:3}  {name}: {cause}{where}"


def _on_write_ups(record: GradingRecord, places: Places) -> Iterator[str]:
    """Yield lines on the marking of write-ups: how many are left, and each marker's average."""
    marks = {
        each.key(result.sheet, name.removeprefix("write_up_")): (result.sheet, name, mark)
        for each in record.submissions
        for result in each.results
        for name, mark in result.marks.items()
        if _is_written(name) and result.sheet in each.contends_for
    }
    if marks:
        waiting = sum(mark.points is None for _sheet, _name, mark in marks.values())
        yield f"Still to be marked, in {places.marking_page.name}: {waiting}."
    opinions, given = opinions_in(record.entries), dict[tuple[str, str, str], list[float]]()
    for key in marks.keys() & opinions.keys():
        for marker, points in points_in(opinions[key]).items():
            given.setdefault((*marks[key][:2], marker), []).append(points)
    for (sheet, name, marker), each in sorted(given.items()):
        yield (
            f"{sheet}, {name}: {named(marker)} has marked {len(each)}, "
            f"with a mean of {mean(each):.2f} points."
        )
    unplaced = {entry.key for entry in record.released} - record.released_to.keys()
    if unused := len(opinions.keys() - marks.keys()) + len(unplaced):
        yield f"{unused} typed marks are kept but not used: their files changed, or do not count."


def _on_the_gradebook(record: GradingRecord, places: Places, extras: set[str]) -> Sections:
    """Return the sections on unmatched files, students with no mark, late work and uploading."""

    def labels(totals: Iterable[Total]) -> list[str]:
        return [total.student.label for total in totals]

    def where(state: State) -> list[str]:
        return labels(total for total in record.totals if total.state is state)

    nobodys = [each.file for each in record.submissions if each.results and not each.upload]
    names = {student.id: student.label for student in record.book.students}
    sections = {
        "Matching nobody in the gradebook:": nobodys,
        "Matched only by the number typed inside, so see that each is theirs:": [
            f"{each.file}: {names[each.upload.student]}"
            for each in record.submissions
            if each.upload and each.upload.how == BY_TYPED_NUMBER
        ],
    }
    if record.doubt:
        return sections | {f"{places.upload.name} was not written:": [record.doubt]}
    counted = {pair for total in record.totals for pair in total.counted}
    marked, system = [total for total in record.totals if total.mark], record.book.system
    incomplete = len(where(State.INCOMPLETE))
    files = {"marks": places.upload.name, "feedback": places.feedback_archive.name}
    return sections | {
        "Not counted, being another attempt or another sheet:": [
            result.file
            for result in record.results
            if result.attempted and (result.file, result.sheet) not in counted
            if result.file not in nobodys and result.file not in extras
        ],
        "No mark until their write-ups are marked:": [f"Students: {incomplete}"] * (incomplete > 0),
        "No mark, as they are missing:": where(State.MISSING),
        "No mark, as a file could not be graded:": where(State.UNREADABLE),
        "No mark, as their files are blank or not this assignment:": where(State.NOTHING_COUNTS),
        "No mark, as their draft was never submitted:": where(State.DRAFT),
        "No mark, as the worksheet has no time for them (give a fresh one or, for work that came "
        "in another way, a `due` in the adjustments):": where(State.NO_TIME),
        "Excused in the gradebook, which is kept:": where(State.EXCUSED),
        f"Late{_late_rule(record)}:": [
            f"{total.student.label}: {f'{total.deduction:g}' if total.deduction else 'nothing'} off"
            for total in record.totals
            if total.late
        ],
        "Without one of the sheets, which counts as zero:": labels(
            total for total in record.totals if 0 < len(total.counted) < len(record.sheets)
        ),
        "Marks that the upload will change:": [
            f"{total.student.label}: {total.student.previous} becomes {total.mark}"
            for total in marked
            if _changes(total)
        ],
        "Zeros, which a recent Moodle ignores in a worksheet. Type them in yourself:": labels(
            total for total in marked if total.mark == "0" and system is System.MOODLE
        ),
        f"For {system}:": [
            f"{len(marked)} of {len(record.totals)} students have a mark, for "
            f"{' + '.join(record.sheets)}.",
            HOW_TO_UPLOAD[system].format(**files),
        ],
    }


def _late_rule(record: GradingRecord) -> str:
    share = record.rules.late_penalty
    due = minute(record.rules.due) or "the due date in the worksheet"
    return f", at {share:g}% for each day begun after {due}" if share else ""


def _changes(total: Total) -> bool:
    """Return whether uploading would replace a different mark that the gradebook already has."""
    try:
        return float(total.student.previous.replace(",", ".")) != float(total.mark)
    except ValueError:
        return total.student.previous not in ("", "-")


def _is_written(answer: str) -> bool:
    return answer.startswith("write_up_")


def _shortened(names: list[str]) -> list[str]:
    """Return the outermost of these paths, since a student's zipped folder can add hundreds."""
    shown = sorted(names, key=lambda name: name.count("/"))[:MOST_LISTED]
    return [*shown, f"and {len(names) - len(shown)} more"] if len(names) > len(shown) else shown
