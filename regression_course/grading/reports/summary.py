"""The class summary: what the instructor should know before uploading."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from statistics import mean

from regression_course.grading.gradebook.owners import BY_TYPED_NUMBER
from regression_course.grading.gradebook.roster import System
from regression_course.grading.places import Places
from regression_course.grading.record.model import GradingRecord, State, Total, minute
from regression_course.grading.record.typed_marks import named, opinions_in, points_in
from regression_course.grading.reports.letters import steps_to
from regression_course.grading.reports.tables import STATUSES
from regression_course.grading.results import Mark, Status
from regression_course.grading.submissions import Download
from regression_course.tasks.model import Number, Rubric, Task

MOST_LISTED, MOST_CAUSES = 40, 3
HOW_TO_UPLOAD = {
    System.CANVAS: "Import {marks} in Grades, and give {feedback} to Re-Upload Submissions. The "
    "assignment must not be Complete/Incomplete, or any mark above 0 gives full points.",
    System.MOODLE: "First upload {marks} as the grading worksheet, and only then {feedback} as "
    "feedback files. To upload again, start from a fresh worksheet.",
    System.BLACKBOARD: "Upload {marks} under Work Offline. It holds the feedback too.",
    System.ROSTER: "The marks are in {marks}, and a letter for each student is in {feedback}.",
}
Sections = dict[str, list[str]]
Answers = Mapping[str, Task | Number | Rubric]


def summarise(record: GradingRecord, answers: Answers, download: Download, places: Places) -> str:
    """Return the text of the class summary, leaving out any section that is empty."""
    results = record.results
    marks = [(name, mark) for result in results for name, mark in result.marks.items()]
    passes = Counter(name for name, mark in marks if mark.points == mark.maximum)
    ungraded = [result for result in results if result.status is not Status.GRADED]
    sections = {
        "Passed:": [f"{passes[name]:3}  {name}" for name in answers if not _is_written(name)],
        "Most common mistakes:": list(_to_go_over(marks, answers)),
        "Flagged, for you to decide:": [
            f"{result.file}: {flag}" for result in results for flag in result.all_flags
        ],
        "Not graded:": [f"{result.file}: {STATUSES[result.status]}" for result in ungraded],
        "Zip files that were not opened (ask for the notebook alone):": [
            f"{name} {cause}" for name, cause in download.refused.items()
        ],
        "Not notebooks or zip files, so left out:": _shortened(download.other_files),
        "Write-ups:": list(_on_write_ups(record, places)),
        f"Adjusted, as {places.students.name} shows:": [
            f"{total.student.label}: {total.mark or total.state}. {' '.join(steps_to(total))}"
            for total in record.totals
            if total.adjustments
        ],
        **(_on_the_gradebook(record, places) if record.book.system is not System.NONE else {}),
        "Links and closed folders, not looked into (put a real copy in their place):": (
            download.unopened
        ),
    }
    count = len(download.notebooks)
    lines = [f"{count - len(ungraded)} of {count} submissions graded."]
    for heading, entries in sections.items():
        if entries:
            lines += ["", heading, *(f"  {entry}" for entry in entries)]
    return printable(lines)


def printable(lines: Iterable[str]) -> str:
    """Join lines, with "?" for control characters, so that no file name can steer a terminal."""
    return "\n".join("".join(c if c.isprintable() else "?" for c in line) for line in lines)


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
        yield f"{waiting} write-ups are still to be marked, in {places.marking_page.name}."
    opinions, given = opinions_in(record.entries), dict[tuple[str, str, str], list[float]]()
    for key in marks.keys() & opinions.keys():
        for marker, points in points_in(opinions[key]).items():
            given.setdefault((*marks[key][:2], marker), []).append(points)
    for (sheet, name, marker), each in sorted(given.items()):
        yield f"{sheet}, {name}: {named(marker)} gave {mean(each):.2f} on average, to {len(each)}."
    unplaced = {entry.key for entry in record.released} - record.released_to.keys()
    if unused := len(opinions.keys() - marks.keys()) + len(unplaced):
        yield f"{unused} typed marks are kept but not used: their files changed, or do not count."


def _on_the_gradebook(record: GradingRecord, places: Places) -> Sections:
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
            if result.file not in nobodys
        ],
        "No mark until their write-ups are marked:": [f"{incomplete} students"] * (incomplete > 0),
        "No mark, as they are missing:": where(State.MISSING),
        "No mark, as a file could not be graded:": where(State.UNREADABLE),
        "No mark, as their files are blank or not this assignment:": where(State.NOTHING_COUNTS),
        "No mark, as their draft was never submitted:": where(State.DRAFT),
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
    return f", at {share:g}% for each day begun after {minute(record.rules.due)}" if share else ""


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
