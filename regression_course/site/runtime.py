"""Python for the browser: Pyodide, with the course as one more package in its lock file.

The site serves all that the sheets need. The lessons' large libraries stay at Pyodide's own
address, and are fetched when a cell first needs them.
"""

import json
import re
import tarfile
from pathlib import Path
from typing import Any

from helpers._course.shared.hashes import digest
from helpers._course.shared.locations import COURSE_CHECKS, COURSE_VARIABLE
from helpers._course.shared.update import Files
from regression_course.site import downloads
from regression_course.zip_files import zipped

CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
LOCK = "pyodide-lock.json"
FULL_DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{downloads.PYODIDE_VERSION}/full/"
COURSE, LOADER, START_UP = "course", "in_the_browser.py", "start_up.py"
SITE_PACKAGES = "/lib/python3.14/site-packages"
# What the lock file does not know of.
MORE_DEPENDS = {
    "ipython": ["ipython-pygments-lexers"],
    "ipywidgets": ["comm", "ipython"],
    "anywidget": ["ipywidgets", "psygnal", "typing-extensions"],
}
NATIVE = ["numpy", "pandas", "matplotlib", "scipy", "scikit-learn", "statsmodels", "pillow"]
NATIVE += ["ipython", "matplotlib-inline"]


def runtime_files(copy: Files) -> Files:
    core = _core()
    lock = json.loads(core[LOCK])
    packages: dict[str, dict[str, Any]] = lock["packages"]
    for package in packages.values():
        package["file_name"] = FULL_DISTRIBUTION + package["file_name"]
    del packages["python-calamine"]  # ours is newer, and needs no other package

    own = {path.name: path.read_bytes() for path in downloads.wheels()}
    own[f"{COURSE}-1-py3-none-any.whl"] = _course_wheel(copy)
    for file_name, content in own.items():
        module, version = file_name.split("-")[:2]
        name = module.replace("_", "-")
        new = {"name": name, "version": version, "imports": [module], "depends": []}
        package = packages.setdefault(
            name, new | {"install_dir": "site", "package_type": "package"}
        )
        package["depends"] += MORE_DEPENDS.get(name, [])
        package |= {"file_name": file_name, "sha256": digest(content), "version": version}
    return core | own | {LOCK: json.dumps(lock).encode()}


def kernel_settings() -> dict[str, Any]:
    environment = {"PYTHONSTARTUP": f"{SITE_PACKAGES}/{START_UP}", COURSE_VARIABLE: SITE_PACKAGES}
    options = {"packages": [COURSE, "numpy", "comm"], "env": environment}
    return {"disablePyPIFallback": True, "loadPyodideOptions": options}


def _course_wheel(copy: Files) -> bytes:
    """Return a wheel with helpers/, and the data and the checks where the helpers look for them."""
    files = {
        n: data for n, data in copy.items() if n.startswith(("helpers/", "data/", COURSE_CHECKS))
    }
    files[LOADER] = Path(__file__).with_name(LOADER).read_bytes()
    files[START_UP] = b"__import__('in_the_browser').install(get_ipython())"
    files[f"{COURSE}-1.dist-info/METADATA"] = f"Name: {COURSE}\nVersion: 1\n".encode()
    return zipped(files)


def _core() -> Files:
    with tarfile.open(downloads.pyodide()) as core:
        members = {name: core.extractfile(f"package/{name}") for name in [*CORE, LOCK]}
        return {name: member.read() for name, member in members.items() if member}


if __name__ == "__main__":  # pins, for running the lessons outside a browser on the same versions
    locked = json.loads(_core()[LOCK])["packages"]
    versions = {name: locked[name]["version"] for name in NATIVE}
    versions |= dict(re.findall(r"^(numpy)==(\S+)", downloads.WHEELS.read_text("utf-8"), re.M))
    print(*(f"{name}=={version}" for name, version in versions.items()), sep="\n")
