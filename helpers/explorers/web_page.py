"""Turn a scene into HTML that works without a kernel, widgets or a server."""

import base64
import html
import json
from pathlib import Path

from helpers.explorers.scenes.parts import Scene
from helpers.explorers.still import WIDTH, still_png
from helpers.language import _

MODULES = Path(__file__).with_name("js")
STYLE = (MODULES / "explorer.css").read_text("utf-8")
# Reopened on a new kernel, the widget above this copy can only say "model not found".
HIDE_DEAD_WIDGET = """
.jp-OutputArea-child:has(+ * .course-copy):has(.jupyter-widgets):not(:has(.course-explorer)) {
  display: none;
}"""


def importing(entry: str) -> str:
    """Return JavaScript that contains every module in js/, and imports the one named `entry`.

    Code that is appended to the result finds that module in the constant `entry`.
    """
    sources = {path.name: path.read_text("utf-8") for path in sorted(MODULES.glob("*.js"))}
    loader = sources.pop("load.js")
    return f"{loader}\nconst entry = await load({_inert(json.dumps(sources))}, '{entry}');\n"


def as_html(scene: Scene, class_name: str) -> str:
    """Return HTML with a still picture, and a script that replaces it with the live explorer."""
    script = f"""{importing("in_page.js")}
const scene = {_inert(scene.as_json())};
for (const place of document.querySelectorAll(".{class_name}")) entry.mountWhenShown(place, scene);
"""
    return (
        f'<div class="course-copy {class_name}">{_still(scene)}</div>'
        f'<style>{STYLE}{HIDE_DEAD_WIDGET}</style><script type="module">{script}</script>'
    )


def instruction() -> str:
    """Return the caption that tells a reader how to make a still picture interactive."""
    return _(
        "This is a still picture. To move it, click it, choose Run → Run All Above Selected Cell, "
        "and then press Shift+Enter."
    )


def _still(scene: Scene) -> str:
    """Return the HTML of the still picture and its caption."""
    source = "data:image/png;base64," + base64.b64encode(still_png(scene)).decode()
    picture = f'<img src="{source}" width="{WIDTH}" alt="{html.escape(scene.description)}">'
    return f'<div class="course-still">{picture}<p><em>{html.escape(instruction())}</em></p></div>'


def _inert(json_text: str) -> str:
    """Escape < in JSON, so that a column called </script> cannot end the script element."""
    return json_text.replace("<", r"\u003c")
