"""Keep a notebook from saving results that do not come from its current settings.

A variable keeps its value when a cell fails or is skipped. So after each cell we look at the
variables themselves, and note when each one last changed.
"""

from typing import Any

from helpers._course.checking import stumbles
from helpers.language import _

# After Run All, JupyterLab shows the end of the notebook, far from the message.
SCROLL_HERE = "setTimeout(() => element.scrollIntoView({block: 'center'}), 700)"
# JupyterLab sends the cells of Run All one by one. The kernel skips those that reach it within
# this many seconds of an error, and by default only those that have already arrived.
SKIP_CELLS_FOR = 0.5
NO_SETTING = "SAVE_AS"  # it changes where the results go, and not what they are


class NotSaved(ValueError):
    """Raised in place of saving results that may be out of date."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class CellLog:
    """What has happened in a notebook since `stop_at_errors` was last called."""

    def __init__(self) -> None:
        self.cells = 0  # how many have been run
        self.has_failed = False
        self.is_saving = False  # whether the running cell has tried to save
        self.settings: dict[str, str] = {}
        self.settings_changed = 0  # in which cell
        self.values: dict[str, object] = {}
        self.renewed: dict[str, int] = {}  # the cell that gave each variable its value

    def origin_of(self, result: object) -> tuple[int, str]:
        """Return the cell that first put this object in a variable, and that variable's name."""
        names = [name for name, value in self.values.items() if value is result]
        return min(((self.renewed[name], name) for name in names), default=(self.cells, ""))

    def after_cell(self, result: Any) -> None:
        variables = stumbles.notebook_shell().user_ns
        for name, value in variables.items():
            if name not in self.values or self.values[name] is not value:
                self.renewed[name] = self.cells
        if (settings := _settings_in(variables)) != self.settings:
            self.settings, self.settings_changed = settings, self.cells
        self.values, self.cells = dict(variables), self.cells + 1

        if result and not result.success and not self.is_saving:
            from IPython.display import Javascript, display

            self.has_failed = True
            display(Javascript(SCROLL_HERE))
        self.is_saving = False


_log: CellLog | None = None


def stop_at_errors() -> None:
    """From now on, make an error stop Run All, and keep `save_table` from saving after one.

    Call this in a notebook's first cell. Running that cell again starts afresh. Outside a
    notebook, this does nothing.

    Examples
    --------
    >>> from helpers import stop_at_errors
    >>> stop_at_errors()
    """
    global _log
    if shell := stumbles.notebook_shell():
        stumbles.install()
        if _log is None:
            _log = CellLog()
            shell.events.register("post_run_cell", _log.after_cell)
        _log.has_failed = False
        if kernel := getattr(shell, "kernel", None):
            kernel.stop_on_error_timeout = SKIP_CELLS_FOR


def require_up_to_date(*results: object) -> None:
    """Stop unless these results were worked out in this order, after the settings last changed.

    The settings are the variables with names in capitals, such as FILE. This needs
    `stop_at_errors()` in an earlier cell, and does nothing without it.

    Parameters
    ----------
    *results
        Variables from earlier cells. Each is worked out from those before it.

    Examples
    --------
    >>> from helpers import least_squares, load_nine_points, require_up_to_date
    >>> table = load_nine_points()
    >>> model = least_squares(table["x"], table["y"])
    >>> require_up_to_date(table, model)
    """
    if _log is None:
        return
    require_no_error()
    latest = _log.settings_changed
    for result in results:
        cell, name = _log.origin_of(result)
        if cell < latest:
            message = _(
                "Nothing was saved, because `{name}` has not been worked out since the settings or "
                "an earlier result changed. Choose Run → Run All Cells."
            )
            raise NotSaved(message.format(name=name))
        latest = cell


def require_no_error() -> None:
    """Raise NotSaved if a cell has failed since `stop_at_errors` was called."""
    if _log is None:
        return
    _log.is_saving = True  # a failed save spoils no result, so it may be tried again
    if _log.has_failed:
        message = _(
            "Nothing was saved, because a cell has stopped with an error, so some results may be "
            "old. When no cell has an error any more, choose Run → Run All Cells."
        )
        raise NotSaved(message)


def _settings_in(variables: dict[str, object]) -> dict[str, str]:
    """Return the value of each setting, as text. A single capital, such as X, is a matrix."""
    names = [name for name in variables if name.isupper() and len(name) > 2 and name != NO_SETTING]
    return {name: repr(variables[name]) for name in names}
