"""Write an exam: papers with their keys, and the same questions for Moodle and Canvas."""

import secrets
import shlex
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

from helpers._course.shared.file_record import RECORD
from helpers._course.shared.hashes import digest
from helpers._course.shared.safe_files import write_whole
from helpers._course.shared.update import Files
from helpers.language import ENGLISH, _, speaking
from regression_course.course import Course
from regression_course.exam.bank import load_bank
from regression_course.exam.canvas import qti_files, steps_in_canvas
from regression_course.exam.moodle import moodle_xml, steps_in_moodle
from regression_course.exam.paper import key, paper
from regression_course.exam.quizzes import Pools
from regression_course.exam.record import LABEL, RECORD_OF_EXAM, ExamRecord, read_record
from regression_course.exam.selection import chosen, named, total_points, written_points
from regression_course.exam.versions import draws, in_words
from regression_course.tasks.drills import Drill
from regression_course.zip_files import zipped

MOST_IN_A_POOL = 200


def exam(
    course: Course,
    folder: Path | None,
    versions: int,
    pool: int,
    seed: int | None,
    questions: str,
    minutes: int | None,
    points: int | None,
    resit_of: list[Path],
    avoid: list[Path],
    language: str,
    title: str,
) -> Iterator[str]:
    names = list(filter(None, map(str.strip, questions.split(","))))
    # A resit asks what its exam asked, whichever lessons are in use by now.
    bank = load_bank(replace(course, lessons=None) if resit_of else course)
    earlier = [read_record(place, bank) for place in resit_of]
    if earlier and (names or minutes or points or avoid):
        raise ValueError(
            "A resit has the questions of its exam. Leave out --questions, --minutes, --points "
            "and --avoid."
        )
    names = list(earlier[0].versions) if earlier else names
    asked = {name for place in avoid for name in read_record(place, bank).versions}
    drills = [drill for drill in named(bank, names) or bank if drill.name not in asked]
    drills = chosen(drills, minutes, points)
    if folder is None:
        yield from map(_listed, drills)
        yield f"{_totals(drills)} Name a FOLDER to write an exam with these."
        return
    if versions > len(ascii_uppercase) or pool > MOST_IN_A_POOL:
        raise ValueError(
            f"The limits are --versions {len(ascii_uppercase)} and --pool {MOST_IN_A_POOL}."
        )
    course.require_edition(language)
    _require_private(course, folder)

    seed = secrets.randbelow(10**12) if seed is None else seed
    used = {d.name: [v for old in earlier for v in old.versions.get(d.name, [])] for d in drills}
    drawn = [draws(drill, versions + pool, seed, used[drill.name]) for drill in drills]
    for drill, each in zip(drills, drawn, strict=True):
        used[drill.name] += [draw.fingerprint for draw in each]
    options = ["--seed", seed, "--versions", versions, "--pool", pool, "--language", language]
    options += [word for place in resit_of for word in ("--resit-of", place.resolve())]
    options += [] if resit_of else ["--lessons", "all", "--questions", ",".join(used)]
    options += ["--title", title] * bool(title)
    for place in dict.fromkeys(path.resolve() for path in course.own_sheets):
        options += ["--tasks", place]
    command = f"regression-course exam FOLDER {shlex.join(map(str, options))}"
    with speaking(language):
        banks = [(d, [in_words(d, x) for x in each]) for d, each in zip(drills, drawn, strict=True)]
        heading = " · ".join(filter(None, [_(course.title), title]))
        files = _papers(banks, versions, heading, language, command)
        # Two quizzes must not mix, so each has a part of its seed's hash in its name.
        files |= _quizzes(banks, versions, f"{title or 'Exam'} {digest(str(seed).encode())[:4]}")
        english = [
            d.name for d in drills if language != ENGLISH and not any(_(w) != w for w in d.words())
        ]
    _write(folder, files | {RECORD_OF_EXAM: ExamRecord(used).as_json(), ".gitignore": b"*\n"})

    for drill, each in zip(drills, drawn, strict=True):
        if len(each) < versions + pool:
            yield f"{drill.name} has only {len(each)} of the {versions + pool} versions asked for."
    if english:
        yield f"These have no translation, and stand as they were written: {', '.join(english)}"
    if not all(record.is_exact for record in earlier):
        yield (
            "An earlier release made that exam, and did not record its numbers. A drill that has "
            "changed since then may repeat them, so compare the papers."
        )
    yield f"{_totals(drills)} Each key has the seed."
    yield f"Wrote {folder}: a paper and a key for each version, moodle.xml and qti.zip."
    yield from steps_in_canvas(drills)
    yield from steps_in_moodle(drills)


def _listed(drill: Drill) -> str:
    kind = "written" if drill.written else "choice" if drill.options else "number"
    size = f"{drill.minutes:g} min  {drill.points:g} pt"
    return f"lesson {drill.lesson:2}  {size}  {kind:7}  {drill.name}"


def _totals(drills: list[Drill]) -> str:
    return (
        f"Questions: {len(drills)}. Points: {total_points(drills):g}, of which "
        f"{written_points(drills):g} are for written answers. "
        f"Minutes: {sum(drill.minutes for drill in drills):g}."
    )


def _papers(banks: Pools, count: int, heading: str, language: str, command: str) -> Files:
    """Return a paper and its key for each of the first `count` versions."""
    files = {}
    for n, letter in enumerate(ascii_uppercase[:count]):
        own = [(drill, each[n % len(each)]) for drill, each in banks]
        files[f"paper-{letter}.html"] = _labelled(paper(own, letter, heading, language))
        files[f"key-{letter}.html"] = _labelled(key(own, letter, heading, language, command))
    return files


def _quizzes(banks: Pools, printed: int, name: str) -> Files:
    # Someone who has seen a paper must not meet it again, if there are versions to spare.
    pools = [(drill, each[printed:] or each) for drill, each in banks]
    return {
        "moodle.xml": _labelled(moodle_xml(pools, name)),
        "qti.zip": zipped(qti_files(pools, name), comment=LABEL),
    }


def _labelled(markup: str) -> bytes:
    """Add the label by which `handout` and `site` recognise a file of an exam."""
    return markup.encode() + b"\n<!-- %s -->\n" % LABEL


def _require_private(course: Course, folder: Path) -> None:
    """Refuse a folder that is inside the course's material, or inside what goes to students."""
    course.require_outside(folder)
    for place in (folder.resolve(), *folder.resolve().parents):
        if (
            (place / RECORD).exists()
            and place != course.root
            and not (place / "solutions").exists()
        ):
            raise ValueError(
                f"{folder} is inside {place}, which goes to students. Choose another folder."
            )


def _write(folder: Path, files: Files) -> None:
    """Write an exam's files, but never over different ones: that exam may have been printed."""
    for name, content in files.items():
        if (folder / name).exists() and (folder / name).read_bytes() != content:
            raise ValueError(
                f"{folder} already has another {name}. Choose a new folder, or delete that one."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        write_whole(folder / name, content)
