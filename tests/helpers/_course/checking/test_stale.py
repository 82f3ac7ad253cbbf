"""Nothing is saved unless it comes from the current settings, whichever cells ran before."""

from types import ModuleType

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers._course.checking import stale

CELLS = {
    "first": "from helpers import require_up_to_date, save_table, stop_at_errors; stop_at_errors()",
    "settings": "FILE = 'a'; SAVE_AS = 'out.csv'",
    "other": "FILE = 'b'; SAVE_AS = 'out.csv'",
    "rename": "FILE = 'a'; SAVE_AS = 'new.csv'",
    "unquoted": "FILE = b c",
    "read": "import pandas as pd; table = pd.DataFrame({'file': [FILE]})",
    "fails": "table['no such column']",
    "fit": "X = table.copy(); results = X.copy()",
    "save": "require_up_to_date(table, results); save_table(results, SAVE_AS, overwrite=True)",
    "locked": "save_table(results, 'no/folder.csv')",
}


@pytest.mark.parametrize(
    ("cells", "saved"),
    [
        ("", "a"),
        ("first other read fit", "b"),
        ("other read fit", "b"),
        ("settings", "a"),
        ("rename", "a"),
        ("locked", "a"),
        ("fails first other read fit", "b"),
        ("other", None),
        ("other read", None),
        ("other fit", None),
        ("other fit read", None),
        ("first other read fails", None),
        ("first other read fails fit", None),
        ("first unquoted read fit", None),
    ],
)
def test_after_a_whole_run(cells, saved, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name in ("__IPYTHON__", "display"):  # a shell adds these, and they must go again
        monkeypatch.setattr(f"builtins.{name}", None, raising=False)
    config = Config({"HistoryManager": {"enabled": False}})
    shell = InteractiveShell(config=config, user_module=ModuleType("a_notebook"))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr(stale, "_log", None)
    monkeypatch.setattr("IPython.display.display", lambda _script: None)
    for name in f"first settings read fit {cells} save".split():
        shell.run_cell(CELLS[name])
    assert [path.read_text("utf-8-sig").split()[1] for path in tmp_path.glob("*.csv")] == (
        [saved] if saved else []
    )
    assert ("Nothing was saved" in capsys.readouterr().out) == (saved is None)
