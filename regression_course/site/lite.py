"""JupyterLite, with the student's notebooks in it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import nbformat
from jupyter_core.paths import jupyter_path

from helpers.language import CHINESE, ENGLISH, LOCALE_FOLDER, _, speaking
from regression_course.course import files_under
from regression_course.site.runtime import kernel_settings, write_runtime

EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
APPS = {ENGLISH: "lab", CHINESE: "lab-zh"}  # JupyterLite opens a ?path= only under /lab…


def address_of(notebook: str, language: str) -> str:
    """From the site's top folder, for a path from the course's."""
    # In one shared workspace, every notebook ever opened would reopen, each with its own Python.
    workspace = re.sub(r"\W+", "-", notebook)
    return f"lite/{APPS[language]}/index.html?path={notebook}&workspace={workspace}"


def build_lite(student_copy: Path, scratch: Path, target: Path) -> None:
    write_runtime(student_copy, scratch / "static/pyodide")
    for path in [*files_under(student_copy / "notebooks"), *files_under(student_copy / "data")]:
        # A copy of the checks in a student's browser could only fall behind the site's own.
        if path.parent.name != "checks":
            copy = scratch / "files" / path.relative_to(student_copy)
            copy.parent.mkdir(parents=True, exist_ok=True)
            (_copy_with_note if path.suffix == ".ipynb" else shutil.copyfile)(path, copy)
    page = {
        "appName": _("The Linear Regression Course"),
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{EXTENSIONS[0]}:kernel": kernel_settings()},
    }
    build = {"apps": ["lab"], "no_sourcemaps": True, "ignore_sys_prefix": ["federated_extensions"]}
    build["federated_extensions"] = [str(_installed(name)) for name in EXTENSIONS]
    for name, content in [
        ("jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}),
        ("jupyter_lite_config.json", {"LiteBuildConfig": build}),
        ("overrides.json", _settings()),
    ]:
        (scratch / name).write_text(json.dumps(content), "utf-8")
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--output-dir={target}"]
    run = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if run.returncode != 0:
        raise ValueError(f"JupyterLite could not be built: {run.stderr[-600:]}")
    app = target / APPS[ENGLISH] / "index.html"
    script = Path(__file__).with_name("narrow_screens.js").read_text("utf-8")
    ending = f'<script type="module">{script}</script></body>'
    app.write_text(app.read_text("utf-8").replace("</body>", ending), "utf-8")
    _add_chinese_menus(target)


def _settings() -> dict[str, Any]:
    # Python in a browser cannot be interrupted, so the stop button restarts it.
    stop = {"name": "stop", "command": "notebook:restart-kernel", "rank": 31}
    stop |= {"icon": "ui-components:stop", "caption": _("Stop Python, and start it again")}
    toolbar = [{"name": "interrupt", "disabled": True}, stop]
    return {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
        "@jupyterlab/notebook-extension:panel": {"toolbar": toolbar},
    }


def _add_chinese_menus(lite: Path) -> None:
    """A second page for the same JupyterLite, with the same files, and settings of its own."""
    path = shutil.copytree(lite / APPS[ENGLISH], lite / APPS[CHINESE]) / "jupyter-lite.json"
    menus = (LOCALE_FOLDER / CHINESE / "labconfig/default_setting_overrides.json").read_bytes()
    config = json.loads(path.read_bytes())
    with speaking(CHINESE):
        config["jupyter-config-data"] |= {
            "appUrl": f"/{APPS[CHINESE]}",
            "appName": _("The Linear Regression Course"),
            "settingsOverrides": _settings() | json.loads(menus),
        }
    path.write_text(json.dumps(config), "utf-8")


def _installed(extension: str) -> Path:
    return next(
        p for folder in jupyter_path("labextensions") if (p := Path(folder, extension)).is_dir()
    )


def _copy_with_note(source: Path, target: Path) -> None:
    notebook = nbformat.read(source, 4)
    with speaking(notebook.metadata.get("course_edition", {}).get("language", ENGLISH)):
        note = _(
            "> **On the course's website,** your work is saved as you type, but only in this "
            "browser on this device. Clearing its data, or closing a private window, erases it. "
            "Use **File → Download** to keep a copy, and to hand it in. Python cannot be "
            "interrupted here, so ■ restarts it: your code stays, and you then run the first cell "
            "again."
        )
    notebook.cells.insert(1, nbformat.v4.new_markdown_cell(note))
    notebook.cells[1].id = "where-it-is-kept"
    notebook.metadata.kernelspec = KERNEL
    nbformat.write(notebook, target)
