"""Match each file to a student, by the id in the file's name, before any code is run."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from helpers._course.checking.own_draws import standard_form
from regression_course.grading.gradebook.moodle import NO_GROUPS
from regression_course.grading.gradebook.roster import Gradebook, Student, System, words_of

# Each matches the part of a name that the system has put in front of the student's own.
PREFIXES = {
    System.CANVAS: re.compile(r"(?:.*?_)??(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<upload>\d+)_"),
    System.MOODLE: re.compile(r"(?P<name>[^_]*)_(?P<id>\d+)_assignsubmission_[a-z]+"),
    System.BLACKBOARD: re.compile(r"(?P<id>.+?)_(?:attempt|尝试)_(?P<time>\d{4}(?:-\d\d){5})"),
}
BRIGHTSPACE = re.compile(r"\d+-\d+ - (?P<rest>.*) - (?P<time>\w{3} \d\d?, \d{4} \d{3,4} [AP]M)")
NOT_AN_ID = re.compile(r"\d\d_exercises|\(\d\)|\d{4}-\d\d-\d\d(?:-\d\d){0,3}")
LONG_ID = 5  # a shorter one could be any number, so it must begin a file's or a folder's name
BY_NAME, BY_TYPED_NUMBER = "the id in its name", "the student number that is typed in it"


@dataclass(frozen=True)
class Upload:
    """Who handed a file in and when, and how we know."""

    student: str  # their id in the gradebook
    spelling: str  # of that id in the file's name, with any zeros that Excel took from the export
    how: str = BY_NAME
    prefix: str = ""  # feedback goes back under this name
    order: float = 0  # a later upload has a larger one
    time: datetime | None = None
    late: bool = False  # by the system's own word


def match_files(book: Gradebook, files: Mapping[str, str]) -> dict[str, Upload]:
    """Return the Upload of each file that matches a student, by the file's name.

    `files` maps each file's name to the student number that is typed in it.
    """
    if book.system is System.NONE:
        return {student.id: Upload(student.id, student.id) for student in book.students}
    students = {standard_form(student.id): student for student in book.students}
    if book.system is not System.ROSTER:
        return dict(_by_prefix(book.system, files, students))
    uploads = {}
    for name, id, how in match_by_number(files, students):
        named = (
            [key for key, each in students.items() if set() < words_of(each.name) <= words_of(name)]
            if how == BY_TYPED_NUMBER
            else []
        )
        if named and standard_form(id) not in named:
            continue  # it is named after another student, who may have mistyped their number
        time = _brightspace_time(name)
        order = time.timestamp() if time else 0
        uploads[name] = Upload(students[standard_form(id)].id, id, how, order=order, time=time)
    return uploads


def match_by_number(files: Mapping[str, str], ids: Collection[str]) -> Iterator[tuple[str, ...]]:
    """Yield each file that matches one of `ids`, with that id and how it was matched.

    A file with two students' ids in its name matches nobody.
    """
    uses = Counter(map(standard_form, files.values()))
    for name, typed in files.items():
        found = {standard_form(id): id for id in _possible_ids(name) if standard_form(id) in ids}
        if len(found) == 1:
            yield name, *found.values(), BY_NAME
        # Of two files with one number inside, either could be a classmate's copy.
        elif not found and standard_form(typed) in ids and uses[standard_form(typed)] == 1:
            yield name, typed, BY_TYPED_NUMBER


def _by_prefix(
    system: System, files: Collection[str], students: Mapping[str, Student]
) -> Iterator[tuple[str, Upload]]:
    """Yield each file with its Upload, read from the prefix that the system put in its name."""
    prefixes = {name: prefix for name in files if (prefix := _prefix_of(name, system))}
    title = _blackboard_title(prefixes, students) if system is System.BLACKBOARD else ""
    if system is System.MOODLE:
        _refuse_groups(prefixes, students)
    for name, prefix in prefixes.items():
        parts, id = prefix.groupdict(), prefix["id"].removeprefix(title)
        if prefix["id"].startswith(title) and (student := students.get(standard_form(id))):
            order, time = float(parts.get("upload", 0)), student.time
            if "time" in parts:
                time = datetime.strptime(parts["time"], "%Y-%m-%d-%H-%M-%S")
                order = time.timestamp()
            late = bool(parts.get("late")) or student.late
            yield name, Upload(student.id, id, BY_NAME, prefix[0], order, time, late)


def _refuse_groups(prefixes: Mapping[str, re.Match[str]], students: Mapping[str, Student]) -> None:
    """Raise ValueError if Moodle's folders seem to belong to groups.

    A folder's name has an id and a name. If most names disagree with the worksheet, the ids are not
    students' ids.
    """
    pairs = {
        (prefix["name"], student.name)
        for prefix in prefixes.values()
        if (student := students.get(standard_form(prefix["id"]))) and student.name
    }
    strangers = sorted(pair for pair in pairs if not _are_one_name(*pair))
    if 2 * len(strangers) > len(pairs):
        raise ValueError(
            f"The folder of {strangers[0][0]!r} has the id of {strangers[0][1]!r} in the "
            "worksheet. Use the download and the worksheet of one assignment. Is it handed in by "
            f"groups? {NO_GROUPS}"
        )


def _are_one_name(one: str, other: str) -> bool:
    """Return whether two names share a word, or have the same letters in any order.

    In Chinese, Moodle writes "Ada Full" as "FullAda".
    """
    words = [words_of(one), words_of(other)]
    letters = [sorted("".join(each)) for each in words]
    return any(map(str.isalpha, words[0] & words[1])) or letters[0] == letters[1]


def _prefix_of(name: str, system: System) -> re.Match[str] | None:
    """Return the system's prefix in a file's path, or None.

    The outermost one counts, since a student chooses every name inside their own upload.
    """
    return next(filter(None, map(PREFIXES[system].match, name.split("/"))), None)


def _blackboard_title(
    prefixes: Mapping[str, re.Match[str]], students: Mapping[str, Student]
) -> str:
    """Return the assignment's title, with which Blackboard starts each file's name.

    Both the title and a username may hold underscores, so the split that fits most students wins.
    """
    titles = Counter(
        text[: gap.end()]
        for text in sorted({prefix["id"] for prefix in prefixes.values()})
        for gap in re.finditer("_", text)
        if standard_form(text[gap.end() :]) in students
    )
    return max(titles, key=titles.__getitem__, default="")


def _brightspace_time(name: str) -> datetime | None:
    if found := next(filter(None, map(BRIGHTSPACE.match, name.split("/"))), None):
        date, clock, half = found["time"].rsplit(" ", 2)
        with suppress(ValueError):
            return datetime.strptime(f"{date} {clock:0>4} {half}", "%b %d, %Y %I%M %p")
    return None


def _possible_ids(name: str) -> Iterator[str]:
    """Yield each part of a file's path that could be a student's id."""
    for part in unicodedata.normalize("NFKC", name).split("/"):
        if moodle := PREFIXES[System.MOODLE].match(part):
            part = part[moodle.end() :]  # Moodle's own id is no student number
        part = NOT_AN_ID.sub("_", BRIGHTSPACE.sub(r"\g<rest> ", part))
        for pattern in (r"[0-9]+", r"[A-Za-z0-9]+", r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)+"):
            for word in re.finditer(pattern, part):
                if len(word[0]) >= LONG_ID or word.start() == 0:
                    yield word[0]
