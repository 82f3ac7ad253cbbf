"""After each cell of a notebook: explain its error, and note which answers it failed to renew."""

import re
import sys
from inspect import signature
from pathlib import Path
from typing import Any

import helpers
from helpers._course.checking.error_advice import advice_on_error
from helpers.language import CHINESE, _, speaking

FROM_THE_FIRST_CELL = {"np", "pd", "helpers", "plots", "check", "choose", "hint", "progress"}
DEFINED = re.compile(r"^ *def +(\w+)|^(\w+) *=", re.MULTILINE)  # it must work on a syntax error
SETTING = r"[A-Z][A-Z_]{2,} *= *"  # the start of a line such as TARGET = "price"

# Names whose cell stopped before it defined them, so that any value they have is an older one.
not_renewed = set[str]()
_last_defined: dict[str, object] = {}


def notebook_shell() -> Any:
    """Return IPython's shell, or None in a script. It never imports IPython, which is slow."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def install() -> None:
    """Have IPython call `after_cell` after each cell, if this is a notebook."""
    shell = notebook_shell()
    if shell and after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", after_cell)


def after_cell(result: Any) -> None:
    if not result:
        return
    error = result.error_before_exec or result.error_in_exec
    _note_definitions(result.info.raw_cell, has_failed=error is not None)
    if error is None:
        return
    # It is the first cell that chooses the language, and that cell may have been skipped.
    if CHINESE in Path.cwd().parts[-2:]:
        with speaking(CHINESE):
            sentence = sentence_for(error, result.info.raw_cell)
    else:
        sentence = sentence_for(error, result.info.raw_cell)
    if sentence:
        print(sentence)


def _note_definitions(cell: str, *, has_failed: bool) -> None:
    """Note each name that a cell defines, and whether the cell failed before it did so."""
    for name in {"".join(found) for found in DEFINED.findall(cell)}:
        value = notebook_shell().user_ns.get(name)
        answer = value if callable(value) else None  # never keep a student's data alive
        if has_failed and answer is _last_defined.get(name):
            not_renewed.add(name)
        else:
            not_renewed.discard(name)
        _last_defined[name] = answer


def sentence_for(error: BaseException, cell: str) -> str:
    """Return a sentence to print under this cell's traceback, or "" if we have none."""
    if str(error).startswith("read_table() got an unexpected keyword"):
        options = list(signature(helpers.read_table).parameters)[1:]
        return _("The options for reading are {options}.").format(options=", ".join(options))
    if _lacks_quotes(error, cell):
        return _('Put the name of a column or a file in quotes, as in TARGET = "price".')
    if type(error) is NameError and error.name:
        if re.search(rf"\bchoose\( *{error.name} *\)", cell):
            return _('Put your letter in quotes, as in choose("b").')
        if error.name in FROM_THE_FIRST_CELL and not {"np", "check"} <= {*notebook_shell().user_ns}:
            return _("Run this notebook's first code cell, and then run this one again.")
    return advice_on_error(f"{type(error).__name__}: {error}")


def _lacks_quotes(error: BaseException, cell: str) -> bool:
    """Return whether the error comes from bare words in a setting, as in TARGET = price."""
    if isinstance(error, SyntaxError):
        return bool(re.match(rf"{SETTING}[\w .]+(#|$)", error.text or ""))
    name = getattr(error, "name", None) if type(error) is NameError else None
    if not name or name.isupper() or name.lower() in ("true", "false", "none"):
        return False
    return bool(re.search(rf"(?m)^{SETTING}[^#\n]*\b{name}\b(?![.\w]*\()", cell))
