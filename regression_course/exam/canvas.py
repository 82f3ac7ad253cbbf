"""Write a quiz for Canvas, as a QTI package.

Each drill becomes a group of questions, from which Canvas gives each student one version.
"""

import io
import math
import re
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from textwrap import indent

from text2qti.config import Config
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from helpers._course.checking.choices import LETTERS
from helpers._course.shared.update import Files
from helpers.language import _
from regression_course.exam.moodle import Pools
from regression_course.exam.texts import shown
from regression_course.exam.versions import Version
from regression_course.notebook.markdown import as_text
from regression_course.tasks.drills import Drill

DATE = re.compile(rb"(?<=<imsmd:dateTime>)[\d-]+")


def qti_files(pools: Pools, name: str) -> Files:
    with tempfile.TemporaryDirectory() as folder:
        lines = [f"Quiz title: {' '.join(name.split())}"]
        for drill, versions in pools:
            if drill.points % 0.5:
                raise ValueError(f"For Canvas, give {drill.name} whole or half points.")
            lines += ["GROUP", "pick: 1", f"points per question: {drill.points:g}"]
            for number, version in enumerate(versions, 1):
                lines += _question(drill, version, Path(folder, f"{drill.name}-{number}.svg"))
            lines.append("END_GROUP")
        package = QTI(Quiz("\n".join(lines), config=Config())).zip_bytes()
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        files = {n: archive.read(n) for n in archive.namelist() if not n.endswith("/")}
    # The same seed must give the same files on another day.
    return files | {"imsmanifest.xml": DATE.sub(b"2000-01-01", files["imsmanifest.xml"])}


def _question(drill: Drill, version: Version, picture: Path) -> Iterator[str]:
    """Yield the lines of one question, in text2qti's format."""
    ask = version.ask
    if version.figure:
        picture.write_text(version.figure.svg, "utf-8")
        ask += f"\n\n![{as_text(version.figure.description)}](<{picture.as_posix()}>)"
    # text2qti refuses two questions of one text, and some differ only in their options.
    yield _item("1.", f'{ask}\n\n<span title="{zlib.crc32(repr(version).encode())}"></span>')
    yield _item("...", version.working)
    if version.options:
        for position, option in enumerate(version.options):
            yield _item("*" * (position == version.answer) + f"{LETTERS[position]})", option)
            if feedback := version.feedback_on(position):
                yield _item("...", feedback)
        return
    # Canvas gives full marks for every number that is listed, so the mistakes share one comment.
    line = _("If you got {value}: {cause}")
    causes_in_words = [line.format(value=shown(w.value), cause=w.words) for w in version.wrong]
    if feedback := "\n\n".join([*causes_in_words, version.hint]).strip():
        yield _item("-", feedback)
    # A range, since Canvas takes some margins for a number of digits. It has four decimals.
    low = math.floor(round((version.answer - version.margin) * 1e4, 6)) / 1e4
    high = math.ceil(round((version.answer + version.margin) * 1e4, 6)) / 1e4
    if 0 < abs(version.answer) < 0.005:
        raise ValueError(f"For Canvas, ask {drill.name} in units that make it 0.005 or more.")
    yield f"= [{low or -0.0001}, {high or 0.0001}]"


def _item(sign: str, markdown: str) -> str:
    text = re.sub(r"\$\$(.+?)\$\$", lambda f: f"${' '.join(f[1].split())}$", markdown, flags=re.S)
    return sign.ljust(4) + indent(text.strip(), " " * 4).lstrip()
