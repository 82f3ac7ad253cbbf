"""Build JupyterLite, which is JupyterLab in the browser, with the handout's notebooks in it."""

import json
import re
from html import escape
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from helpers._course.shared.locations import COURSE_CHECKS
from helpers._course.shared.update import Files
from helpers.language import CHINESE, ENGLISH, LOCALE_FOLDER, N_, _, speaking
from regression_course.course import Course
from regression_course.notebook.files import read_notebook, with_note
from regression_course.old_browser import old_browser_notice
from regression_course.site.runtime import kernel_settings, runtime_files
from regression_course.site.tools import OUTPUT, run_tool
from regression_course.slides.command import title_of

HERE = Path(__file__).parent
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
]
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
WHERE_IT_IS_KEPT = N_(
    "> **On the course's website,** your work is saved as you type, but only in this "
    "browser on this device. Clearing its data, or closing a private window, erases it. "
    "Use **File → Download** to keep a copy, and to hand it in. Python cannot be "
    "interrupted here, so ■ restarts it: your code stays, and you then run the first cell "
    "again."
)
CHINESE_WORDS = "api/translations/zh_CN.json"
APPS = {ENGLISH: "lab", CHINESE: "lab-zh"}  # JupyterLite opens a ?path= only under /lab…


def address_of(notebook: str, language: str) -> str:
    """Return the address, from the site's top folder, that opens a notebook in JupyterLite."""
    # In one shared workspace, every notebook ever opened would reopen, each with its own Python.
    workspace = re.sub(r"\W+", "-", notebook)
    return f"lite/{APPS[language]}/index.html?path={notebook}&workspace={workspace}"


def lite_files(course: Course, copy: Files) -> Files:
    """Return the files of JupyterLite. `copy` holds the files of the handout."""
    sources = {
        f"files/{name}": _for_the_browser(name, content) if name.endswith(".ipynb") else content
        for name, content in copy.items()
        # A copy of the checks in a student's browser could only fall behind the site's own.
        if name.startswith(("notebooks/", "data/")) and not name.startswith(COURSE_CHECKS)
    }
    sources |= {f"static/pyodide/{name}": data for name, data in runtime_files(copy).items()}
    page = {
        "appName": course.title,
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{EXTENSIONS[0]}:kernel": kernel_settings()},
    }
    build = {"apps": ["lab"], "no_sourcemaps": True, "ignore_sys_prefix": ["federated_extensions"]}
    build["federated_extensions"] = [str(_installed(name)) for name in EXTENSIONS]
    for name, settings in [
        ("jupyter-lite.json", {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}),
        ("jupyter_lite_config.json", {"LiteBuildConfig": build}),
        ("overrides.json", _settings()),
    ]:
        sources[name] = json.dumps(settings).encode()
    files = run_tool(["jupyterlite_core", "build", f"--output-dir={OUTPUT}"], sources)[0]
    if CHINESE in course.editions:
        files |= _chinese_app(files, course.title)
    pages = _pages(course, copy)
    for language, app in APPS.items():
        if (name := f"{app}/index.html") in files:
            with speaking(language):
                files[name] = files[name].replace(b"</body>", _additions(pages) + b"</body>")
    return files


def _additions(pages: dict[str, tuple[str, str]]) -> bytes:
    """Return the HTML that we add to JupyterLite's page, in the current language."""
    words = {
        "pages": json.dumps(pages),
        "only_here": _(
            "Your work is only in this browser. Safari may erase it after a week without a visit."
        ),
        "download": _("Download a copy"),
        "two_versions": _("This file has two versions"),
        "what_happened": _(
            "The saved file has changed, perhaps in another tab. This tab now shows the saved "
            "version. The version that was here is kept in the same folder, as {copy}."
        ),
        "what_to_do": _(
            "If an answer is missing here, take it from that copy. Then work in one tab only."
        ),
        "open_copy": _("Open the copy"),
        "carry_on": _("Continue here"),
    }
    parts = {name: escape(text) for name, text in words.items()}
    parts["what_happened"] = parts["what_happened"].format(copy="<b></b>")
    parts["style"] = (HERE / "in_jupyterlite.css").read_text("utf-8")
    parts["script"] = (HERE / "in_jupyterlite.js").read_text("utf-8")
    parts["saving"] = (HERE / "safe_saving.js").read_text("utf-8")
    html = (HERE / "in_jupyterlite.txt").read_text("utf-8").format(**parts)
    return (html + old_browser_notice()).encode()


def _pages(course: Course, copy: Files) -> dict[str, tuple[str, str]]:
    """Return the address and the title of the lesson's page that each notebook goes with."""
    pages = {"": ("index.html", course.title)}
    for language in course.editions:
        for name in course.lessons_in(language):
            page = name.removeprefix("notebooks/").replace(".ipynb", ".html")
            folder, _slash, file = name.rpartition("/")
            pages[name] = page, title_of(read_notebook(Path(name), copy[name]))
            for kind in ("exercises", "solutions"):
                pages.setdefault(f"{folder}/{kind}/{file[:2]}_exercises.ipynb", pages[name])
    return pages


def _settings() -> dict[str, Any]:
    # Python in a browser cannot be interrupted, so the stop button restarts it.
    stop = {"name": "stop", "command": "notebook:restart-kernel", "rank": 31}
    stop |= {"icon": "ui-components:stop", "caption": _("Stop Python, and start it again")}
    toolbar = [{"name": "interrupt", "disabled": True}, stop]
    return {
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 1},
        "@jupyterlab/notebook-extension:panel": {"toolbar": toolbar},
    }


def _chinese_app(lite: Files, title: str) -> Files:
    """Return a second, Chinese page for JupyterLite, which shares the first one's notebooks."""
    english, chinese = f"{APPS[ENGLISH]}/", f"{APPS[CHINESE]}/"
    app = {
        name.replace(english, chinese, 1): lite[name] for name in lite if name.startswith(english)
    }
    menus = (LOCALE_FOLDER / CHINESE / "labconfig/default_setting_overrides.json").read_bytes()
    config = json.loads(app[f"{chinese}jupyter-lite.json"])
    with speaking(CHINESE):
        config["jupyter-config-data"] |= {
            "appUrl": f"/{APPS[CHINESE]}",
            "appName": _(title),
            "settingsOverrides": _settings() | json.loads(menus),
        }
    # JupyterLite's own commands, such as Download, have no catalogue. JupyterLab's has their words.
    words = json.loads(lite[CHINESE_WORDS])
    words["data"]["jupyterlite"] = {
        key: words["data"]["jupyterlab"][key] for key in ("", "Download")
    }
    own = {f"{chinese}jupyter-lite.json": config, CHINESE_WORDS: words}
    return app | {name: json.dumps(content).encode() for name, content in own.items()}


def _installed(extension: str) -> Path:
    return next(
        p for folder in jupyter_path("labextensions") if (p := Path(folder, extension)).is_dir()
    )


def _for_the_browser(name: str, content: bytes) -> bytes:
    notebook = with_note(name, content, "where-it-is-kept", WHERE_IT_IS_KEPT)
    notebook.metadata.kernelspec = KERNEL
    return json.dumps(notebook).encode()
