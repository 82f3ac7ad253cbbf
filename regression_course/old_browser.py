"""The oldest browsers that our pages support, and the notice for a reader whose browser is older.

They are the first with AbortSignal.any, which anywidget needs to show an explorer in a notebook.
Our own code, reveal.js and Pyodide need nothing newer.
"""

from html import escape
from pathlib import Path

from helpers.language import _

OLDEST = {"safari": "17.4", "chrome": "116", "firefox": "124"}
NOTICE_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
STYLE = (
    "display: none; position: fixed; z-index: 1000; left: 0; right: 0; bottom: 0; padding: 12px; "
    "border-top: 2px solid #222; background: #fff3cd; color: #222; font: 16px/1.4 sans-serif"
)


def old_browser_notice() -> str:
    """Return the HTML of a notice that only an old browser shows, in the language in use."""
    words = _(
        "This browser lacks a feature that the course uses, so some parts may not work. Please use "
        "at least Safari {safari}, Chrome or Edge {chrome}, or Firefox {firefox}. On an iPhone or "
        "iPad, update to iOS {safari} or later."
    ).format(**OLDEST)
    close = _("Close this notice")
    return (
        f'<div id="old-browser" role="alert" style="{STYLE}">{escape(words)} '
        f'<button type="button">{escape(close)}</button></div><script>{NOTICE_SCRIPT}</script>'
    )
