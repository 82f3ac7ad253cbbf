"""The `regression-course` command. Each subcommand imports only what it needs."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Callable
from datetime import datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from helpers.language import ENGLISH, LANGUAGES, use_language

PROGRAM = "regression-course"
GRADING_SEED = 7919  # any but the seed that check() practises with


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.add_argument("--version", action="version", version=f"{PROGRAM} {version(PROGRAM)}")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See --help.\n")


def start(options: argparse.Namespace) -> None:
    from regression_course.handout.start import launch, write_course

    use_language(options.language)
    print(write_course(options.folder, solutions=options.solutions), flush=True)
    if not options.no_launch:
        sys.exit(launch(options.folder, options.language))


def handout(options: argparse.Namespace) -> None:
    from regression_course.handout.command import hand_out

    choices = {"lessons": options.lessons, "tasks": options.tasks, "language": options.language}
    print(*hand_out(options.target, **choices), sep="\n")


def slides(options: argparse.Namespace) -> None:
    from regression_course.slides.command import build_slides

    for line in build_slides(options.folder, options.lessons, options.language):
        print(line, flush=True)


def site(options: argparse.Namespace) -> None:
    from regression_course.site.command import build_site

    for line in build_site(options.folder, lessons=options.lessons, tasks=options.tasks):
        print(line, flush=True)


def link(options: argparse.Namespace) -> None:
    from regression_course.link import links

    print(links(options.git_url, ref=options.ref, hub=options.hub, language=options.language))


def grade(options: argparse.Namespace) -> None:
    from regression_course.grading import command as batch
    from regression_course.grading.gradebook.exports import read_gradebook
    from regression_course.grading.gradebook.round_trip import Rules
    from regression_course.grading.sandbox import runner

    rules = None
    if options.gradebook:
        book = read_gradebook(options.gradebook, options.assignment, options.encoding)
        rules = Rules(book, options.attempt == "best", options.due)
    elif options.assignment or options.attempt or options.due:
        raise ValueError("--assignment, --attempt and --due need --gradebook. Add it.")

    for name in ("SIGTERM", "SIGHUP"):  # clean up as after Ctrl-C, unless nohup says to go on
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    settings = batch.Settings(
        limits=runner.Limits(options.timeout, options.memory),
        seed=options.seed,
        jobs=options.jobs,
        sheets=options.sheet,
        tasks=options.tasks,
        confined=not options.no_isolation,
        force=options.force,
        rules=rules,
        marks=options.marks,
    )
    summary = batch.grade(options.submissions, options.out, settings)
    print(f"{summary}\n\nMarks are in {options.out}, with feedback and this summary beside it.")


def refresh(options: argparse.Namespace) -> None:
    from regression_course.refresh import refresh

    for line in refresh(options.paths or [Path("notebooks")]):
        print(line, flush=True)


def translate(options: argparse.Namespace) -> None:
    from regression_course.translation.command import translate

    for line in translate(Path.cwd(), options.paths):
        print(line, flush=True)


def whole_number(least: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return parse


def moment(text: str) -> datetime:
    try:
        return datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M").replace(second=59)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like '2027-03-15 23:59'") from None


def lesson_numbers(text: str) -> list[int]:
    numbers: list[int] = []
    for part in text.split(","):
        ends = re.fullmatch(r" *(\d\d?)(?:-(\d\d?))? *", part)
        if not ends or int(ends[2] or ends[1]) < int(ends[1]):
            raise argparse.ArgumentTypeError(f"{text!r} is not a list of lessons, such as 1-4,8")
        numbers += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    return numbers


def build_parser() -> Parser:
    parser = Parser(prog=PROGRAM, description="Hand out, grade and maintain the course.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], None], about: str) -> Callable[..., object]:
        subparser = commands.add_parser(run.__name__, help=about, description=about)
        subparser.set_defaults(run=run)
        return subparser.add_argument

    repeatable: dict[str, Any] = {"action": "append", "default": []}
    own_sheets = {"type": Path, "metavar": "PATH", "help": "the solutions of your own sheets"}
    language = {"choices": LANGUAGES, "default": ENGLISH, "help": "zh for the Chinese edition"}

    add = command(handout, "Build the students' copy, with no answers, as a zip file or a folder.")
    add("target", type=Path, metavar="NAME.zip|FOLDER")
    add("--language", **language | {"help": "the one it opens in; it holds both editions"})
    add("--lessons", type=lesson_numbers, help="such as 1-4,8 (default: all), with their sheets")
    add("--tasks", **repeatable, **own_sheets)

    add = command(start, "Write or update the course in a folder, keeping your work, and open it.")
    add("folder", type=Path, metavar="FOLDER")
    add("--language", **language)
    add("--no-launch", action="store_true", help="only write the files")
    add("--solutions", action="store_true", help="write the solutions too")

    add = command(slides, "Build slides and a printable handout from each lesson.")
    add("folder", type=Path, nargs="?", default=Path("slides"), help="default: %(default)s")
    add("--language", **language)
    add("--lessons", type=lesson_numbers, help="such as 1-4,8 (default: all)")

    add = command(site, "Build a website on which students read the lessons and do the sheets.")
    add("folder", type=Path, metavar="FOLDER")
    add("--lessons", type=lesson_numbers, help="such as 1-4,8 (default: all), with their sheets")
    add("--tasks", **repeatable, **own_sheets)

    add = command(link, "Print the Binder and Colab links for your fork.")
    add("git_url", nargs="?", metavar="GIT_URL", help="default: this folder's origin")
    add("--language", **language)
    add("--hub", metavar="URL", help="also print an nbgitpuller link for this JupyterHub")
    add(
        "--ref",
        help="a branch or, except for a hub, a tag (default: the repository's default branch)",
    )

    add = command(grade, "Grade a download of notebooks, running each one confined.")
    add("submissions", type=Path, metavar="DOWNLOAD", help="a zip file or a folder")
    add("--out", type=Path, default=Path("grades.csv"), help="default: %(default)s")
    add("--force", action="store_true", help="replace earlier grades of the same name")
    add(
        "--gradebook",
        type=Path,
        metavar="EXPORT",
        help="from Canvas, Moodle or Blackboard; or a roster",
    )
    add("--assignment", metavar="NAME", help="its column in that export, if there are several")
    add("--attempt", choices=["latest", "best"], help="which one counts (default: latest)")
    add("--due", type=moment, metavar="TIME", help="to show late work from Blackboard")
    add("--encoding", default="utf-8", help="of the export (default: %(default)s)")
    add("--marks", **repeatable, type=Path, metavar="FILE", help="saved by the marking page")
    add("--sheet", **repeatable, help="grade only this number or name; may be repeated")
    add("--tasks", **repeatable, **own_sheets)
    add("--no-isolation", action="store_true", help="run students' code with all your permissions")
    for flag, least, default, about in [
        ("--timeout", 1, 10, "seconds for each task and each statement"),
        ("--memory", 300, 1024, "megabytes for each submission"),
        ("--jobs", 1, min(4, os.cpu_count() or 1), "submissions at a time"),
        ("--seed", 1, GRADING_SEED, "chooses the hidden inputs"),
    ]:
        add(flag, type=whole_number(least), default=default, help=f"{about} (default: {default})")

    add = command(refresh, "Re-run and re-save notebooks, and regenerate the exercise sheets.")
    add("paths", nargs="*", type=Path, metavar="PATH", help="default: notebooks")

    add = command(translate, "Add new English to the catalogues, and rebuild the Chinese edition.")
    add("paths", nargs="*", type=Path, metavar="NOTEBOOK", help="default: all")
    return parser


def main() -> None:
    options = build_parser().parse_args()
    stdout: Any = sys.stdout
    stdout.reconfigure(errors="backslashreplace")  # a console may lack a student's characters
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(f"{PROGRAM}: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(f"{PROGRAM}: interrupted. No file was left half written.")
