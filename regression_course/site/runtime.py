"""Python for the browser: Pyodide, with the course as one more package in its lock file.

The site serves all that the sheets need. The lessons' large libraries stay at Pyodide's own
address, and are fetched when a cell first needs them.
"""

import io
import json
import re
import tarfile
import zipfile
from pathlib import Path
from typing import Any

from regression_course.course import files_under
from regression_course.site import downloads

CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK = "pyodide-lock.json"
FULL_DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{downloads.PYODIDE_VERSION}/full/"
COURSE, LOADER, START_UP = "course", "in_the_browser.py", "start_up.py"
# What the lock file does not know of.
MORE_DEPENDS = {
    "ipython": ["ipython-pygments-lexers"],
    "ipywidgets": ["comm", "ipython"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}
NATIVE = ["numpy", "pandas", "matplotlib", "scipy", "scikit-learn", "statsmodels", "pillow"]
NATIVE += ["ipython", "matplotlib-inline"]


def write_runtime(student_copy: Path, folder: Path) -> None:
    folder.mkdir(parents=True)
    for name in CORE:
        (folder / name).write_bytes(_from_core(name))
    lock = json.loads(_from_core(LOCK))
    packages: dict[str, dict[str, Any]] = lock["packages"]
    for package in packages.values():
        package["file_name"] = FULL_DISTRIBUTION + package["file_name"]

    own = {path.name: path.read_bytes() for path in downloads.wheels()}
    own[f"{COURSE}-1-py3-none-any.whl"] = _course_wheel(student_copy)
    for file_name, content in own.items():
        module, version = file_name.split("-")[:2]
        name = module.replace("_", "-")
        new = {"name": name, "version": version, "imports": [module], "depends": []}
        package = packages.setdefault(
            name, new | {"install_dir": "site", "package_type": "package"}
        )
        package["depends"] += MORE_DEPENDS.get(name, [])
        package |= {"file_name": file_name, "sha256": downloads.sha256(content)}
        (folder / file_name).write_bytes(content)
    (folder / LOCK).write_text(json.dumps(lock), "utf-8")


def kernel_settings() -> dict[str, Any]:
    start_up = f"/lib/python3.14/site-packages/{START_UP}"
    options = {"packages": [COURSE, "numpy", "comm"], "env": {"PYTHONSTARTUP": start_up}}
    return {"disablePyPIFallback": True, "loadPyodideOptions": options}


def _course_wheel(student_copy: Path) -> bytes:
    """The data and the checks go beside helpers/, where it looks for them."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as wheel:

        def add(name: str, content: bytes) -> None:
            wheel.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)

        for part in ("helpers", "data", "notebooks/exercises/checks"):
            for path in files_under(student_copy / part):
                add(path.relative_to(student_copy).as_posix(), path.read_bytes())
        add(LOADER, Path(__file__).with_name(LOADER).read_bytes())
        add(START_UP, b"__import__('in_the_browser').install(get_ipython())")
        add(f"{COURSE}-1.dist-info/METADATA", f"Name: {COURSE}\nVersion: 1\n".encode())
    return packed.getvalue()


def _from_core(name: str) -> bytes:
    with tarfile.open(downloads.pyodide()) as core:
        member = core.extractfile(f"package/{name}")
        assert member
        return member.read()


if __name__ == "__main__":  # pins, for running the lessons outside a browser on the same versions
    locked = json.loads(_from_core(LOCK))["packages"]
    versions = {name: locked[name]["version"] for name in NATIVE}
    versions |= dict(re.findall(r"^(numpy)==(\S+)", downloads.WHEELS.read_text("utf-8"), re.M))
    print(*(f"{name}=={version}" for name, version in versions.items()), sep="\n")
