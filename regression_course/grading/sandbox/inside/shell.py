"""IPython itself, with no screen, which hands each statement to a supervisor before it runs."""

import ast
import linecache
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")

RunStatement = Callable[[ast.stmt], Awaitable[BaseException | None]]


async def _unsupervised(statements: list[ast.stmt], run: RunStatement, _lines: object) -> None:
    for statement in statements:
        await run(statement)


class GradingShell(InteractiveShell):
    """An IPython shell that displays nothing, and lets `supervisor` run each statement."""

    system = InteractiveShell.system_raw  # the usual way needs a terminal

    def __init__(self) -> None:
        super().__init__(config=Config(HistoryManager={"enabled": False}))
        self.supervisor: Callable[..., Awaitable[None]] = _unsupervised
        vars(self.displayhook)["compute_format_data"] = lambda result: ({}, {})
        for name in INSTALLERS:
            self.register_magic_function(_do_nothing, "line", name)

    def transform_cell(self, raw_cell: str) -> str:
        """Turn a cell into Python, skipping the slow search for magics if it is Python already."""
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            if "(" in raw_cell and ast.parse(raw_cell):
                return raw_cell + "\n"
        return str(super().transform_cell(raw_cell))

    def warm_up(self) -> None:
        """Run a small cell, so that IPython's own late imports happen once, before any fork."""
        self.run_cell("'a', 1  # b\npass", silent=True)

    def skip_shell_commands(self) -> None:
        """Make `!command` and the shell magics do nothing."""
        vars(self).update(system=_do_nothing, getoutput=_do_nothing)
        for name in ("script", "bash", "sh", "cmd", "!", "sx", "system"):
            self.register_magic_function(_do_nothing, "line_cell", name)

    async def run_ast_nodes(  # type: ignore[override]
        self, nodelist: list[ast.stmt], cell_name: str, *, compiler: Any, **_options: Any
    ) -> bool:
        run_nodes = super().run_ast_nodes

        async def run(statement: ast.stmt) -> BaseException | None:
            outcome = ExecutionResult(None)
            shown = "last_expr" if statement is nodelist[-1] else "none"  # which sets _
            await run_nodes([statement], cell_name, shown, compiler, outcome)
            return outcome.error_before_exec or outcome.error_in_exec

        await self.supervisor(nodelist, run, linecache.getlines(cell_name))
        return False

    def enable_matplotlib(self, gui: object = None) -> tuple[None, str]:
        return None, "agg"

    def enable_gui(self, gui: object = None) -> None:
        """Do nothing, since there is no window to open."""

    def ask_exit(self) -> None:
        """Ignore exit(), since the rest of the notebook is still to be marked."""

    def showtraceback(self, *_arguments: Any, **_options: Any) -> None:
        """Show nothing, since nobody would read a traceback, and formatting one is slow."""


def _do_nothing(*_arguments: object, **_options: object) -> None:
    pass
