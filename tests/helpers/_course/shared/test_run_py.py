"""run.py, and the install that it makes."""

import importlib.util
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from helpers._course.shared.locations import INSTALLED


@pytest.fixture
def run_py(tmp_path, monkeypatch):
    """run.py in a folder of its own, with venv and pip played by a stand-in."""
    for name in ("run.py", "requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_bytes((INSTALLED / name).read_bytes())
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.steps, module.exit_codes = [], []

    def pretend(command, cwd):
        module.steps.append(command[2])
        if command[2] == "venv":
            python = module.python_in(Path(command[3]))
            python.parent.mkdir()
            python.touch()
        return module.exit_codes.pop(0) if module.exit_codes else 0

    monkeypatch.setattr(subprocess, "call", pretend)
    return module


@pytest.mark.parametrize(
    ("version", "words"), [((3, 10, 9), "needs Python 3.11"), ((3, 16, 0), "3.11 to 3.15")]
)
def test_a_python_that_is_too_old_or_too_new_is_named(run_py, monkeypatch, version, words):
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(SystemExit, match=words):
        run_py.main([])
    assert run_py.steps == []


def test_it_starts_afresh_after_a_failed_install_and_then_installs_no_more(run_py):
    run_py.exit_codes = [0, 1]
    with pytest.raises(SystemExit, match="install failed"):
        run_py.set_up()
    (half := run_py.ROOT / ".venv/half a package").touch()
    run_py.set_up()
    run_py.set_up()
    assert run_py.steps == ["venv", "pip", "venv", "pip"] and not half.exists()
    (run_py.ROOT / "requirements.txt").write_text("changed")
    run_py.set_up()
    assert run_py.steps[4:] == ["pip"]


@pytest.mark.parametrize("linked", [False, True])
def test_an_environment_that_it_did_not_make_is_left_alone(run_py, linked):
    if linked and os.name != "posix":
        pytest.skip("needs links")
    theirs = run_py.ROOT / ("shared" if linked else ".venv")
    theirs.mkdir()
    (theirs / "pyvenv.cfg").touch()
    if linked:
        (theirs / run_py.RECEIPT).touch()
        (run_py.ROOT / ".venv").symlink_to(theirs)
    before = sorted(theirs.iterdir())
    assert ".venv-course" in run_py.set_up().parts and sorted(theirs.iterdir()) == before


def test_a_path_that_is_too_long_is_named(run_py, monkeypatch):
    monkeypatch.setattr(run_py, "LONGEST_NAME", 5000)
    with pytest.raises(SystemExit, match="too long"):
        run_py.set_up()


def test_the_install_needs_no_pth_file_and_holds_only_ascii():
    site_packages = Path(sysconfig.get_path("purelib"))
    if not (site_packages / "helpers.py").exists():
        pytest.skip("the course is not installed in place")
    code = f"import sys; sys.path.append({str(site_packages)!a}); import helpers.language"
    subprocess.run([sys.executable, "-S", "-P", "-c", code], check=True)
    ours = [site_packages / "helpers.py", *site_packages.glob("*regression_course*.pth")]
    assert all(path.read_bytes().isascii() for path in ours)
    assert not any(path.read_bytes().strip() for path in ours[1:])


def test_a_slow_scan_of_the_fonts_prints_nothing(tmp_path):
    code = (
        "import threading, helpers\n"
        "class AtOnce(threading.Timer):\n"
        "    def start(self): print('announced'); self.function()\n"
        "threading.Timer = AtOnce\n"
        "import helpers.plots"
    )
    environment = os.environ | {"MPLCONFIGDIR": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )
    assert (run.stdout, run.stderr) == ("announced\n", "")
