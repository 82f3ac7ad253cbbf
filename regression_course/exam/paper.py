"""Write an exam paper and its answer key, as web pages to print."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from helpers._course.checking.choices import LETTERS
from helpers.language import TAGS, _, ngettext
from regression_course.exam.markup import as_html, question_html
from regression_course.exam.versions import Version, shown
from regression_course.tasks.drills import Drill

Questions = Sequence[tuple[Drill, Version]]


def paper(questions: Questions, letter: str, title: str, language: str) -> str:
    rules = _(
        "You may use a scientific calculator. Show your working, and write each answer in its box, "
        "exactly or to three significant digits."
    )
    name, student, answer = _("Name"), _("Student number"), _("Answer")
    parts = [
        f'<p class="names"><span>{name}</span><span>{student}</span></p>',
        f"<p>{_totals(questions)} {rules}</p>",
    ]
    for number, (drill, version) in enumerate(questions, 1):
        room = 0 if version.options else 8 * min(drill.minutes, 6)
        box = f'<p class="answer" style="margin-top: {room}mm">{answer}<span></span></p>'
        parts.append(_section(number, drill, version, box))
    return _page(title, _("Paper {letter}").format(letter=letter), language, parts)


def key(questions: Questions, letter: str, title: str, language: str, command: str) -> str:
    again, caption = _("To make this exam again:"), _("Wrong answers to expect")
    answers = [
        f"<b>{n}.</b>&nbsp;{_value(v, v.answer)}" for n, (_drill, v) in enumerate(questions, 1)
    ]
    parts = [
        f"<p>{_totals(questions)} {again}<br><code>{escape(command)}</code></p>",
        f'<p class="at-a-glance"><span>{"</span> <span>".join(answers)}</span></p>',
    ]
    for number, (drill, version) in enumerate(questions, 1):
        answer = f"<b>{_value(version, version.answer)}</b>"
        if version.margin:
            low, high = (f"{version.answer + side * version.margin:.6g}" for side in (-1, 1))
            answer += " " + _("(accept {low} to {high})").format(low=low, high=high).replace(
                "-", "−"
            )
        wrong = "".join(
            f"<tr><th>{_value(version, value)}</th><td>{as_html(words, inline=True)}</td></tr>"
            for value, _margin, words in sorted(version.wrong)
        )
        expect = f"<table><caption>{caption}</caption>{wrong}</table>" * bool(wrong)
        solution = f"<p>{answer} <code>{drill.name}</code></p>{as_html(version.working)}{expect}"
        parts.append(_section(number, drill, version, f'<div class="solution">{solution}</div>'))
    return _page(title, _("Key to paper {letter}").format(letter=letter), language, parts)


def _value(version: Version, value: float) -> str:
    return f"({LETTERS[int(value)]})" if version.options else shown(value)


def _totals(questions: Questions) -> str:
    return _("Questions: {count}. Points: {points:g}. Time: about {minutes:g} minutes.").format(
        count=len(questions),
        points=sum(drill.points for drill, _version in questions),
        minutes=sum(drill.minutes for drill, _version in questions),
    )


def _section(number: int, drill: Drill, version: Version, end: str) -> str:
    points = ngettext("{points:g} point", "{points:g} points", 1 if drill.points == 1 else 2)
    options = "".join(f"<li>{as_html(option, inline=True)}</li>" for option in version.options)
    return (
        f"<section><h2>{number}. <small>{points.format(points=drill.points)}</small></h2>"
        f"{question_html(version)}{options and f'<ol class=options>{options}</ol>'}{end}</section>"
    )


def _page(title: str, heading: str, language: str, parts: list[str]) -> str:
    style = Path(__file__).with_name("paper.css").read_text("utf-8")
    return (
        f'<!doctype html>\n<html lang="{TAGS[language]}"><head><meta charset="utf-8">'
        f"<title>{heading} · {escape(title)}</title>"
        f'<style>:root {{ --paper: "{heading}" }}{style}</style>'
        f"</head><body><p>{escape(title)}</p><h1>{heading}</h1>{''.join(parts)}</body></html>\n"
    )
