"""A cell that fails leaves its old results behind, and no later cell may go on with those."""

import ast
import re
from typing import Any

from IPython.core.error import InputRejected
from IPython.display import Javascript, display

from helpers._course.checking import stumbles
from helpers.language import _

ASSIGNED = re.compile(r"^ *([\w, ]+?) = ", re.MULTILINE)  # it must work on a syntax error too
# After Run All, JupyterLab shows the end of the notebook, far from the message.
SCROLL_HERE = "setTimeout(() => element.scrollIntoView({block: 'center'}), 700)"


class StoppedAbove(InputRejected):
    """Raised in place of running a cell that needs the result of a failed cell."""

    def _render_traceback_(self) -> list[str]:
        return [
            _("Not run, because a cell above stopped. Mend that, and run all cells:"),
            str(self),
        ]


class Guard:
    """Keeps track of which variables a failed cell has left out of date."""

    def __init__(self) -> None:
        self.causes: dict[str, str] = {}  # why each stale name was not renewed
        self.sources: dict[str, set[str]] = {}  # the words of the cell that gave each name

    def visit(self, cell: ast.Module) -> ast.Module:
        """Refuse a cell that reads an out-of-date variable. IPython calls this before each cell."""
        names = [node for node in ast.walk(cell) if isinstance(node, ast.Name)]
        renewed = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        for name in names:
            if name.id in self.causes and name.id not in renewed:
                raise StoppedAbove(self.causes[name.id])
        return cell

    def after_cell(self, result: Any) -> None:
        error, cell = result.error_before_exec or result.error_in_exec, result.info.raw_cell
        assigned = set(re.findall(r"\w+", " ".join(ASSIGNED.findall(cell)))) - {"_"}
        for name in assigned:
            self.causes.pop(name, None)
            self.sources[name] = set(re.findall(r"\w+", cell)) - assigned
        while error and assigned:
            self.causes |= dict.fromkeys(assigned, str(error))
            assigned = {n for n, used in self.sources.items() if used & assigned} - {*self.causes}
        if error and not isinstance(error, StoppedAbove):
            display(Javascript(SCROLL_HERE))


def stop_at_errors() -> None:
    """From now on, do not run a cell that needs the result of a cell that has failed.

    Such a cell shows the failed cell's message instead. Outside a notebook, this does nothing.

    Examples
    --------
    >>> from helpers import stop_at_errors
    >>> stop_at_errors()
    """
    shell = stumbles.notebook_shell()
    if shell and not any(isinstance(other, Guard) for other in shell.ast_transformers):
        stumbles.install()
        shell.ast_transformers.append(guard := Guard())
        shell.events.register("post_run_cell", guard.after_cell)
