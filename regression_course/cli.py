"""Read the command line, find the course, and pass the course to one subcommand."""

import argparse
import errno
import os
import re
import sys
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

from helpers._course.shared.locations import COURSE_VARIABLE, INSTALLED, SETTINGS, course_around
from helpers.language import ENGLISH, LANGUAGES
from regression_course import JOBS
from regression_course.course import Course, find_course, lesson_numbers, read_course
from regression_course.grading.options import Options

PROGRAM = "regression-course"
VERSION = f"{PROGRAM} {version(PROGRAM)}"


class Parser(argparse.ArgumentParser):
    """An argument parser that has --version and --course, and reports an error in one line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_argument("--version", action="version", version=VERSION)
        about = f"the folder with {SETTINGS} (default: this one or above, or the installed course)"
        self.add_argument("--course", type=Path, default=argparse.SUPPRESS, help=about)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return parse


def moment(text: str) -> datetime:
    """Parse a deadline, which lasts to the end of its minute."""
    try:
        return datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M").replace(second=59)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like '2027-03-15 23:59'") from None


def percent(text: str) -> float:
    """Parse a percentage. It needs its % sign, since 0.1 could mean 10% or 0.1%."""
    if not re.fullmatch(r"0|(100|\d\d?(\.\d+)?) ?%", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not like 10%, with the sign")
    return float(text.rstrip("%"))


def build_parser() -> Parser:
    parser = Parser(prog=PROGRAM, description="Hand out, grade and maintain the course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, module: str, about: str) -> Callable[..., object]:
        """Add a subcommand, and return the function that adds its arguments.

        The subcommand is run by the function called `name` in `module`, which is given the course
        and the options, and yields the lines to print.
        """
        subparser = commands.add_parser(name, help=about, description=about)
        subparser.set_defaults(run=f"regression_course.{module}:{name}")
        return subparser.add_argument

    repeatable: dict[str, Any] = {"action": "append", "default": []}
    own_sheets = repeatable | {"type": Path, "metavar": "PATH", "help": "more sheets of your own"}
    language = {"choices": LANGUAGES, "default": ENGLISH, "help": "zh for the Chinese edition"}
    lessons = {"help": f"such as 1-4,8 (default: those in {SETTINGS})"}
    solutions = {"default": "", "metavar": "SHEETS", "help": "to release, such as 1-2,lab_report"}
    force = {"action": "store_true", "dest": "afresh", "help": "run all again, without the cache"}
    graded = {"default": "", "metavar": "SHEETS", "help": "graded sheets to send, such as 3,my_lab"}

    add = command("handout", "handout.command", "Build the students' copy: a zip file or a folder.")
    add("target", type=Path, metavar="NAME.zip|FOLDER")
    add("--language", **language | {"help": "the edition that it opens in"})
    add("--lessons", **lessons)
    add("--solutions", **solutions)
    add("--graded", **graded)
    add("--tasks", **own_sheets)
    add("--reissue", **repeatable, type=Path, metavar="NOTEBOOK", help="again, under a new name")

    add = command("start", "handout.start", "Write or update the course in a folder, and open it.")
    add("folder", type=Path, metavar="FOLDER")
    add("--language", **language)
    add("--no-launch", action="store_true", help="only write the files")
    add("--solutions", action="store_true", dest="with_solutions", help="write the solutions too")
    add("--graded", **graded)

    add = command("slides", "slides.command", "Build slides and printed notes for each lesson.")
    add("folder", type=Path, nargs="?", default=Path("slides"), help="default: %(default)s")
    add("--language", **language)
    add("--lessons", **lessons)
    add("--force", **force)

    add = command("site", "site.command", "Build a website, to read the lessons and do the sheets.")
    add("folder", type=Path, metavar="FOLDER")
    add("--lessons", **lessons)
    add("--solutions", **solutions)
    add("--graded", **graded)
    add("--tasks", **own_sheets)
    add("--force", **force)

    add = command("exam", "exam.command", "Write papers, keys, and a quiz for Moodle and Canvas.")
    add("folder", type=Path, nargs="?", metavar="FOLDER", help="leave it out to list the questions")
    add("--lessons", **lessons)
    add("--questions", default="", metavar="NAMES", help="only these, in this order, with commas")
    add("--minutes", type=whole_number(1), help="as many questions as fit in this time")
    add("--points", type=whole_number(1), help="questions that give exactly this total")
    earlier_exam = repeatable | {"type": Path, "metavar": "FOLDER"}
    add("--avoid", **earlier_exam, help="an earlier exam, whose questions are left out")
    add("--resit-of", **earlier_exam, help="an earlier exam, to ask again with other numbers")
    add("--versions", type=whole_number(1), default=2, help="papers (default: %(default)s)")
    add("--pool", type=whole_number(1), default=20, help="versions for a quiz (default: 20)")
    add("--title", default="", help="on each paper, such as 'Midterm, 3 March'")
    add("--seed", type=whole_number(0), help="default: a secret one, which the keys record")
    add("--language", **language)
    add("--tasks", **own_sheets | {"help": "a folder with more drills of your own"})

    add = command("link", "link", "Print the Binder and Colab links for your fork.")
    add("git_url", nargs="?", metavar="GIT_URL", help="default: this folder's origin")
    add("--language", **language)
    add("--hub", metavar="URL", help="also print an nbgitpuller link for this JupyterHub")
    add(
        "--ref",
        help="a branch or, except for a hub, a tag (default: the repository's default branch)",
    )

    add = command("grade", "grading.command", "Grade a download, running each notebook confined.")
    about = "a zip file or a folder; leave it out to grade again what is in the record"
    add("submissions", type=Path, nargs="?", metavar="DOWNLOAD", help=about)
    add("--out", type=Path, default=Path("grades.csv"), help="default: %(default)s")
    add("--force", action="store_true", help="replace files at --out that have no record")
    add("--forget", **repeatable, metavar="NAME", help="leave out a file of an earlier download")
    add(
        "--gradebook",
        type=Path,
        metavar="EXPORT",
        help="from Canvas, Moodle or Blackboard; or a roster",
    )
    add("--assignment", metavar="NAME", help="its column in that export, if there are several")
    add("--id-column", metavar="NAME", help="of a plain roster, if the files' names leave a doubt")
    add("--attempt", choices=["latest", "best"], help="which one counts (default: latest)")
    add("--due", type=moment, metavar="TIME", help="the deadline, if the export has none")
    add(
        "--late-penalty", type=percent, metavar="PERCENT", help="of the maximum, for each day begun"
    )
    add("--encoding", help=f"of the export (default: {Options.encoding})")
    add("--marks", **repeatable, type=Path, metavar="FILE", help="saved by the marking page")
    add("--sheet", **repeatable, help="grade only this number or name; may be repeated")
    add("--tasks", **own_sheets)
    add("--no-isolation", action="store_true", help="run students' code with all your permissions")
    add("--jobs", type=whole_number(1), default=JOBS, help=f"files at a time (default: {JOBS})")
    for name, least, about in [
        ("timeout", 1, "seconds of a processor, for each task and each statement"),
        ("memory", 300, "megabytes for each submission"),
        ("seed", 1, "chooses the hidden inputs"),
    ]:
        about += f" (default: as in the last run, or {getattr(Options, name)})"
        add(f"--{name}", type=whole_number(least), help=about)

    add = command("explain", "grading.explain", "Say how one student's mark came about.")
    add(
        "student", metavar="STUDENT", help="their number, id or name; or, with no gradebook, a file"
    )
    add("--out", type=Path, default=Path("grades.csv"), help="as for grade (default: %(default)s)")

    add = command("refresh", "refresh", "Re-run the notebooks, and rebuild all that is generated.")
    add("paths", nargs="*", type=Path, metavar="PATH", help="default: all")
    add("--force", **force)

    add = command("translate", "translation.command", "Add new English to the catalogues.")
    add("paths", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all")

    add = command("pull", "pull", "Merge a later release into your course, and rebuild it.")
    add("source", nargs="*", metavar="REMOTE [BRANCH]", help="as for git pull")
    return parser


def course_for(options: dict[str, Any]) -> Course:
    """Return the course to work on, and remove from `options` those that describe the course."""
    named = options.pop("course", None)
    if not named and options.get("paths"):  # a notebook belongs to the course that holds it
        named = course_around(options["paths"][0].resolve())
    course = find_course(named)
    is_start = "with_solutions" in options and not named
    if is_start and (not course.has(SETTINGS) or course.root == options["folder"].resolve()):
        # `start` must not copy from a folder that it wrote, with someone's work in it.
        course = read_course(INSTALLED, was_found=False)
    download = options.get("submissions")
    if download and not named and course.root.is_relative_to(download.resolve()):
        raise ValueError(f"{course.root} is among the submissions. Give your own with --course.")
    course = replace(course, own_sheets=[*course.own_sheets, *options.pop("tasks", [])])
    lessons = options.pop("lessons", None)
    return course if lessons is None else replace(course, lessons=lesson_numbers(lessons))


def main() -> None:
    options = vars(build_parser().parse_args())
    stdout: Any = sys.stdout
    stdout.reconfigure(errors="backslashreplace")  # a console may lack a student's characters
    try:
        course = course_for(options)
        if course.is_a_clone and not course.root.samefile(Path(__file__).parents[1]):
            return _hand_over_to(course)
        os.environ[COURSE_VARIABLE] = str(course.root)
        if options.pop("afresh", False):
            import_module("regression_course.cache").start_afresh()
        place = course.root if course.was_found else f"the installed one, in {course.root}"
        title = course.title if course.has(SETTINGS) else f"with no {SETTINGS}"
        print(f"Course: {title} ({place})", flush=True)
        for line in resolve_name(options.pop("run"))(course, **options):
            print(line, flush=True)
    except (ValueError, OSError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            sys.exit(f"{PROGRAM}: a disk is full. Make room, and run this again. ({error})")
        sys.exit(f"{PROGRAM}: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(f"{PROGRAM}: interrupted. No file was left half written.")


def _hand_over_to(course: Course) -> None:
    """Run the command again with a clone's own code, in place of the installed code.

    The clone's students get the clone's helpers, so their work must be graded with those too.
    """
    os.environ["PYTHONPATH"] = course.python_path
    sys.path.insert(0, str(course.root))
    for name in [n for n in sys.modules if n.partition(".")[0] in ("helpers", __package__)]:
        del sys.modules[name]
    import_module("regression_course.cli").main()


if __name__ == "__main__":
    main()
