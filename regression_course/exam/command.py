"""Write an exam: papers with their keys, and the same questions for Moodle and Canvas."""

import secrets
import shlex
from collections.abc import Iterator
from itertools import chain, zip_longest
from pathlib import Path
from random import Random
from string import ascii_uppercase

from helpers._course.shared.file_record import RECORD
from helpers._course.shared.hashes import digest
from helpers._course.shared.safe_files import write_whole
from helpers._course.shared.update import Files
from helpers.language import ENGLISH, _, speaking
from regression_course.course import EXAM_LABEL, Course
from regression_course.exam.bank import load_bank
from regression_course.exam.canvas import qti_files
from regression_course.exam.moodle import moodle_xml
from regression_course.exam.paper import key, paper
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
    language: str,
    title: str,
) -> Iterator[str]:
    seed = secrets.randbelow(10**12) if seed is None else seed
    drills = _chosen(load_bank(course), questions, minutes, seed)
    if folder is None:
        yield from (
            f"lesson {d.lesson:2}  {d.minutes:g} min  {d.points:g} pt  {d.name}" for d in drills
        )
        yield "Name a FOLDER to write an exam with these."
        return
    if versions > len(ascii_uppercase) or pool > MOST_IN_A_POOL:
        raise ValueError(
            f"The limits are --versions {len(ascii_uppercase)} and --pool {MOST_IN_A_POOL}."
        )
    course.require_edition(language)
    _require_private(course, folder)

    names = ",".join(drill.name for drill in drills)
    options = f"--versions {versions} --pool {pool} --language {language} --questions {names}"
    options += f" --title {shlex.quote(title)}" if title else ""
    for place in dict.fromkeys(path.resolve() for path in course.own_sheets):
        options += f" --tasks {shlex.quote(str(place))}"
    command = f"regression-course exam FOLDER --seed {seed} --lessons all {options}"
    with speaking(language):
        drawn = [[in_words(d, draw) for draw in draws(d, versions + pool, seed)] for d in drills]
        english = [
            d.name for d in drills if language != ENGLISH and not any(_(w) != w for w in d.words())
        ]
        heading, texts = " · ".join(filter(None, [_(course.title), title])), {}
        for n, letter in enumerate(ascii_uppercase[:versions]):
            own = [(drill, each[n % len(each)]) for drill, each in zip(drills, drawn, strict=True)]
            texts[f"paper-{letter}.html"] = paper(own, letter, heading, language)
            texts[f"key-{letter}.html"] = key(own, letter, heading, language, command)
        # Someone who has seen a paper must not meet it again, if there are versions to spare.
        pools = [
            (drill, each[versions:] or each) for drill, each in zip(drills, drawn, strict=True)
        ]
        name = f"{title or 'Exam'} {digest(str(seed).encode())[:4]}"  # two quizzes must not mix
        texts["moodle.xml"] = moodle_xml(pools, name)
        package = zipped(qti_files(pools, name), comment=EXAM_LABEL)
    files = {file: text.encode() + b"\n<!-- %s -->\n" % EXAM_LABEL for file, text in texts.items()}
    _write(folder, files | {"qti.zip": package, ".gitignore": b"*\n"})

    for drill, each in zip(drills, drawn, strict=True):
        if len(each) < versions + pool:
            yield f"{drill.name} has only {len(each)} of the {versions + pool} versions asked for."
    if english:
        yield f"These have no translation, and stand as they were written: {', '.join(english)}"
    points, time = sum(d.points for d in drills), sum(d.minutes for d in drills)
    yield f"Questions: {len(drills)}. Points: {points:g}. Minutes: {time:g}. Each key has the seed."
    yield f"Wrote {folder}: a paper and a key for each version, moodle.xml and qti.zip."


def _chosen(bank: list[Drill], names: str, minutes: int | None, seed: int) -> list[Drill]:
    """Return the drills for an exam: those that are named, or all, cut down to fit the minutes."""
    by_name = {drill.name: drill for drill in bank}
    wanted = dict.fromkeys(filter(None, map(str.strip, names.split(","))))
    if unknown := [name for name in wanted if name not in by_name]:
        raise ValueError(
            f"These lessons have no {unknown[0]}. Leave out FOLDER to list them, or add --tasks."
        )
    drills = [by_name[name] for name in wanted] or bank
    if minutes:
        # The lessons take turns, so that each gets its share of the time.
        shuffled, taken = Random(seed).sample(drills, len(drills)), list[Drill]()
        lessons = dict.fromkeys(drill.lesson for drill in shuffled)
        turns = zip_longest(*([d for d in shuffled if d.lesson == n] for n in lessons))
        for drill in filter(None, chain(*turns)):
            if sum(each.minutes for each in [*taken, drill]) <= minutes:
                taken.append(drill)
        drills = [drill for drill in drills if drill in taken]
    if not drills:
        raise ValueError("No question fits. Allow more --minutes or --lessons, or add some drills.")
    return drills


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
