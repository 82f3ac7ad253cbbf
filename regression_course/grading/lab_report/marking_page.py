"""The page on which a person marks the write-ups. It is one file, and fetches nothing."""

import base64
import hashlib
import json
from pathlib import Path

from nbconvert.filters.markdown_mistune import MarkdownWithMath

from regression_course.grading.lab_report.assessor import Answer
from regression_course.grading.lab_report.typed_marks import Typed, as_stored
from regression_course.slides.blocks import WithMathML

HERE = Path(__file__).parent
# Which numbers a marker needs beside each write-up. Any other gets them all.
RELEVANT = {
    "1": ("slope", "intercept", "line_mse"),
    "2": ("final_mse",),
    "3": ("limit", "largest_stable_rate"),
}


def marking_page(answers: list[Answer], typed: dict[str, Typed], marks_file: Path) -> str:
    """Students' work travels as JSON, and marking.js sets it only as text and as images."""
    rubrics = dict.fromkeys(answer.rubric for answer in answers)
    questions = [
        {
            "number": rubric.number,
            "points": rubric.points,
            "rubric": MarkdownWithMath(WithMathML(exclude_anchor_links=True)).render(rubric.brief),
            # In the order of the keys, which says nothing about the names.
            "answers": [
                _as_data(a) for a in sorted(answers, key=lambda a: a.key) if a.rubric == rubric
            ],
        }
        for rubric in rubrics
    ]
    data = {"questions": questions, "saved": as_stored(typed), "fileName": marks_file.stem}
    inert = json.dumps(data).replace("<", "\\u003c")
    script = (HERE / "marking.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{digest}'"
    style = (HERE / "marking.css").read_text("utf-8")
    template = (HERE / "marking.txt").read_text("utf-8")
    return template.format(policy=policy, style=style, data=inert, script=script)


def _as_data(answer: Answer) -> dict[str, object]:
    write_up, relevant = answer.write_up, RELEVANT.get(answer.rubric.number)
    return {
        "key": answer.key,
        "author": answer.author,
        "found": write_up is not None,
        "words": "\n\n".join(write_up.words) if write_up else "",
        "code": "\n\n".join(write_up.code) if write_up else "",
        "figures": [_address(*figure) for figure in write_up.figures] if write_up else [],
        "numbers": [
            [name, "" if given is None else f"{given:.5g}", f"{right:.5g}", grade.name.lower()]
            for name, given, right, grade in answer.numbers
            if relevant is None or name in relevant
        ],
    }


def _address(kind: str, content: str) -> str:
    """As the source of an image, even an SVG file cannot run a script."""
    if content.lstrip().startswith("<"):
        content = base64.b64encode(content.encode("utf-8", "replace")).decode()
    return f"data:{kind};base64,{''.join(content.split())}"
