"""A real JupyterLab server on loopback."""

import json
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers._course.shared.launch import lab_environment
from helpers.language import ENGLISH

PATIENCE_MS = 180_000


@contextmanager
def jupyter_server(folder: Path, language: str = ENGLISH) -> Iterator[tuple[str, str]]:
    """Serve a folder as run.py would, with none of the user's settings. Gives address and token."""
    token = secrets.token_hex(16)
    with tempfile.TemporaryDirectory() as home:
        places = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        _decline_news(Path(home))
        environment = lab_environment(language) | dict.fromkeys(places, home)
        environment["JUPYTER_TOKEN"] = token
        subprocess.run(
            [sys.executable, "-m", "helpers._course.shared.trust"], cwd=folder, env=environment
        )
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", "--ip=127.0.0.1"]
            + ["--expose-app-in-browser", "--LabApp.extension_manager=readonly"]
            + ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"],
            cwd=folder,
            env=environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            yield wait_for_address(Path(home), server), token
        finally:
            server.terminate()
            server.wait()


def _decline_news(settings: Path) -> None:
    """Otherwise a pop-up asks about it, on top of the notebook."""
    folder = settings / "lab/user-settings/@jupyterlab/apputils-extension"
    folder.mkdir(parents=True)
    (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')


def wait_for_address(runtime: Path, server: subprocess.Popen[bytes]) -> str:
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while server.poll() is None and time.monotonic() < deadline:
        for file in runtime.glob("jpserver-*.json"):
            if text := file.read_text("utf-8"):
                return str(json.loads(text)["url"])
        time.sleep(0.1)
    raise RuntimeError("JupyterLab did not start. Run `jupyter lab` to see why.")
