"""Write an exam paper and its answer key, as web pages to print."""

from collections.abc import Callable, Iterator, Sequence
from html import escape
from importlib import metadata
from pathlib import Path

from helpers._course.checking.choices import LETTERS
from helpers.language import TAGS, _, ngettext
from regression_course.exam.markup import as_html, question_html, rubric_html
from regression_course.exam.precision import plain
from regression_course.exam.versions import Version
from regression_course.tasks.drills import Drill

Questions = Sequence[tuple[Drill, Version]]
WRITING_LINES = 5


def paper(questions: Questions, letter: str, title: str, language: str) -> str:
    rules = _(
        "You may use a scientific calculator. Show your working, since it can earn part of the "
        "points. Keep at least four significant digits in your steps, and write each final answer "
        "in its box."
    )
    name, student = _("Name"), _("Student number")
    parts = [
        f'<p class="names"><span>{name}</span><span>{student}</span></p>',
        f"<p>{_totals(questions)} {rules}</p>",
    ]
    parts += _sections(questions, letter, _room_to_answer)
    return _page(title, _("Paper {letter}").format(letter=letter), language, parts)


def key(questions: Questions, letter: str, title: str, language: str, command: str) -> str:
    again = _("To make this exam again with version {version} of the course:")
    written = _("(written answer)")
    answers = [
        f"<b>{n}.</b>&nbsp;{written if v.is_written else _value(v, v.answer)}"
        for n, (_drill, v) in enumerate(questions, 1)
    ]
    parts = [
        f"<p>{_totals(questions)} {again.format(version=metadata.version('regression-course'))}"
        f"<br><code>{escape(command)}</code></p>",
        f'<p class="at-a-glance"><span>{"</span> <span>".join(answers)}</span></p>',
    ]
    parts += _sections(questions, letter, _solution)
    return _page(title, _("Key to paper {letter}").format(letter=letter), language, parts)


def _room_to_answer(drill: Drill, version: Version) -> str:
    if version.is_written:
        return f'<div class="lines">{"<div></div>" * WRITING_LINES}</div>'
    room, label = 0 if version.options else 8 * min(drill.minutes, 6), _("Answer")
    return f'<p class="answer" style="margin-top: {room}mm">{label}<span></span></p>'


def _solution(drill: Drill, version: Version) -> str:
    answer = _("Model answer") if version.is_written else _value(version, version.answer)
    caption = _("Wrong answers to expect")
    wrong = "".join(
        f"<tr><th>{_value(version, value)}</th><td>{as_html(words, inline=True)}</td></tr>"
        for value, _margin, words in sorted(version.wrong)
    )
    expected = f"<table><caption>{caption}</caption>{wrong}</table>" * bool(wrong)
    return (
        f'<div class="solution"><p><b>{answer}</b> {_accepted(version)} <code>{drill.name}</code>'
        f"</p>{as_html(version.working)}{rubric_html(version)}{expected}</div>"
    )


def _accepted(version: Version) -> str:
    """Return the range of numbers that earn the points, if it holds other rounded answers."""
    if not version.precision or not version.margin:
        return ""
    ends = [plain(version.answer + side * version.margin) for side in (-1, 1)]
    if version.precision.decimals and round(ends[0], version.precision.decimals) != ends[0]:
        return _("(exact)")
    low, high = (_value(version, end) for end in ends)
    return _("(accept {low} to {high})").format(low=low, high=high)


def _value(version: Version, value: float) -> str:
    if version.precision:
        return version.precision.written(value).replace("-", "−")
    return f"({LETTERS[int(value)]})"


def _totals(questions: Questions) -> str:
    return _("Questions: {count}. Points: {points:g}. Time: about {minutes:g} minutes.").format(
        count=len(questions),
        points=sum(drill.points for drill, _version in questions),
        minutes=sum(drill.minutes for drill, _version in questions),
    )


def _sections(
    questions: Questions, letter: str, ending: Callable[[Drill, Version], str]
) -> Iterator[str]:
    for number, (drill, version) in enumerate(questions, 1):
        # Only some browsers print a page's footer, so each question also says where it belongs.
        place = _("Paper {letter}, question {number} of {count}").format(
            letter=letter, number=number, count=len(questions)
        )
        points = ngettext("{points:g} point", "{points:g} points", 1 if drill.points == 1 else 2)
        options = "".join(f"<li>{as_html(option, inline=True)}</li>" for option in version.options)
        yield (
            f"<section><h2>{number}. <span>{points.format(points=drill.points)}</span>"
            f"<small>{place}</small></h2>{question_html(version)}"
            f"{options and f'<ol class=options>{options}</ol>'}{ending(drill, version)}</section>"
        )


def _page(title: str, heading: str, language: str, parts: list[str]) -> str:
    style = Path(__file__).with_name("paper.css").read_text("utf-8")
    return (
        f'<!doctype html>\n<html lang="{TAGS[language]}"><head><meta charset="utf-8">'
        f"<title>{heading} · {escape(title)}</title>"
        f'<style>:root {{ --paper: "{heading}" }}{style}</style>'
        f"</head><body><p>{escape(title)}</p><h1>{heading}</h1>{''.join(parts)}</body></html>\n"
    )
