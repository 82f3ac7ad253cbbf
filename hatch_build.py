"""How pip installs the course: what a wheel holds, and how an install in place finds a clone."""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ["helpers", "regression_course"]
# These go outside site-packages, all of which a submission may read while it is graded.
MATERIAL = ["notebooks", "data", "translations", "binder", "course.toml", ".course-files.json"]
MATERIAL += ["run.py", "hatch_build.py", "pyproject.toml", "requirements.txt", "LICENSE"]

# The usual way is a .pth file. Python skips one that iCloud has hidden and, on Windows, misreads
# one whose path is not ASCII. A module has neither trouble.
SIGNPOST = '''"""Stands for the package in the course's folder."""

import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = package = module_from_spec(spec)
spec.loader.exec_module(package)
'''


class CourseFiles(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        packages = [root / name for name in PACKAGES if (root / name).is_dir()]
        if version == "editable":
            self.scratch = tempfile.TemporaryDirectory()
            for package in packages:
                signpost = Path(self.scratch.name, f"{package.name}.py")
                signpost.write_text(SIGNPOST.format(path=str(package / "__init__.py")), "ascii")
                build_data["force_include_editable"][str(signpost)] = signpost.name
            return
        build_data["force_include"] |= {str(package): package.name for package in packages}
        for name in MATERIAL:
            for path in [root / name, *(root / name).rglob("*")]:
                place = path.relative_to(root)
                within = place.relative_to(name).parts
                if path.is_file() and not any(part.startswith((".", "__")) for part in within):
                    build_data["shared_data"][str(path)] = f"share/regression-course/{place}"
