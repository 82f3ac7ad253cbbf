"""Note what a notebook asks of the file system. This runs in each kernel that we start.

Each note is a line of JSON in a log, which stored_runs.py reads. It holds a question about a path,
and the answer just before the notebook first asked it.
"""

import hashlib
import json
import os
import site
import sys
import sysconfig
import threading
from collections.abc import Callable
from functools import wraps
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

VARIABLE = "REGRESSION_COURSE_WATCH"  # holds the arguments of Watcher, as JSON
CONTENT, PRESENCE, MODULE = "content", "presence", "module"  # the questions
UNKNOWN = "unknown"  # in place of a question, when the run did something that we cannot follow

READS = {"open", "os.listdir", "os.scandir"}
WRITING = os.O_WRONLY | os.O_RDWR
# Each of these audit events changes the paths in so many of its first arguments.
WRITES = {"os.rename": 2, "os.link": 2, "os.symlink": 2, "_winapi.CopyFile2": 2}
WRITES |= dict.fromkeys(["os.remove", "os.rmdir", "os.truncate", "shutil.rmtree"], 1)
OUT_OF_SIGHT = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork"),
    *("os.forkpty", "os.startfile", "_winapi.CreateProcess", "sqlite3.connect"),
    *("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"),
}
# Compiled code can open a file without an audit event. These packages leave that to Python...
OPEN_THROUGH_PYTHON = {
    *("numpy", "pandas", "scipy", "sklearn", "statsmodels", "matplotlib", "PIL", "contourpy"),
    *("kiwisolver", "fontTools", "rapidfuzz", "markupsafe", "psutil", "psygnal", "rpds", "yaml"),
    *("charset_normalizer", "pydantic_core", "wrapt", "zmq", "tornado"),
}
# ...except in these modules. The last two start processes without an audit event.
UNSEEN_MODULES = (
    *("scipy.io._fast_matrix_market._fmm_core", "PIL._imagingcms", "PIL._imagingft"),
    *("_dbm", "_gdbm"),
    *("multiprocessing.popen_", "joblib.externals.loky.backend.popen_"),
)
# These go through many files to find one thing. We record that thing, so the rest may change.
SEARCHES = {
    ("helpers._course.checking.lookup", "stored_sheets"),
    ("helpers._course.checking.report", "_saved"),
    ("importlib._bootstrap_external", "_fill_cache"),
    ("importlib.metadata", "search"),
}
NOT_LISTED = {"__pycache__", ".ipynb_checkpoints", ".DS_Store"}


def answer(question: str, path: str) -> str:
    """Return a short text that changes when the answer to this question about the path does."""
    if question == MODULE:
        endings = [".py", "", "/__init__.py"]
        return " ".join(f"*{ending}" for ending in endings if os.path.exists(path + ending))
    try:
        if os.path.isdir(path):
            if question == PRESENCE:
                return "folder"
            names = sorted(set(os.listdir(path)) - NOT_LISTED)
            listing = [(name, os.path.isdir(os.path.join(path, name))) for name in names]
            return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
        size = os.path.getsize(path)
        if question == PRESENCE:
            return f"{size} bytes"
        if not os.path.isfile(path):
            return UNKNOWN  # a pipe, which we must not read in the notebook's place
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return ""
    except OSError as error:
        return type(error).__name__


def time_of_change(path: str) -> int | None:
    """Return when a file was last written, or None if there is no such file."""
    return os.stat(path).st_mtime_ns if os.path.isfile(path) else None


class Watcher:
    """Writes the notes of one kernel. `ours` are the folders of the course's own packages."""

    def __init__(self, log: str, ours: list[str]) -> None:
        self.log = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        self.start = os.getcwd()
        standard = map(sysconfig.get_path, ("stdlib", "platstdlib"))
        libraries = [*site.getsitepackages(), site.getusersitepackages(), *standard]
        # The cache's key covers the programs. The other folders describe the computer.
        places = [*libraries, *ours, "/proc", "/sys", "/dev"]
        self.left_out = tuple(os.path.join(place, "") for place in places)
        self.above_left_out = {str(above) for place in places for above in Path(place).parents}
        self.noted: set[tuple[str, str]] = set()
        self.written: set[str] = set()
        self.has_lost_track = False
        self.thread = threading.local()

    def begin(self) -> None:
        """Start to watch, until the kernel ends."""
        # Asking whether a file exists raises no audit event.
        for name in ("stat", "lstat", "access"):
            plain, watched = getattr(os, name), self._watched(getattr(os, name))
            setattr(os, name, watched)
            for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
                if plain in able:
                    able.add(watched)
        for name in ("exists", "lexists", "isfile", "isdir"):  # on Windows, they bypass os.stat
            setattr(os.path, name, self._watched(getattr(os.path, name)))
        sys.meta_path.insert(0, self)
        sys.addaudithook(self._on_event)
        self._write(PRESENCE, ".", found="folder")  # an empty log means that nothing watched

    def find_spec(self, name: str, folders: Any = None, target: Any = None) -> None:
        """Note each place where an import may look, and leave the finding to Python."""
        if name.startswith(UNSEEN_MODULES):
            self._write(UNKNOWN, name)
        for folder in sys.path if folders is None else folders:
            self._note(MODULE, os.path.join(folder, name.rpartition(".")[2]))

    def _watched(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def watched(*arguments: Any, **options: Any) -> Any:
            if options.get("dir_fd") is None:
                self._note(PRESENCE, arguments[0] if arguments else options.get("path"))
            return function(*arguments, **options)

        return watched

    def _on_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in READS:
            path = "." if arguments[0] is None else arguments[0]
            is_written = event == "open" and bool(arguments[2] & WRITING)
            is_compiled = isinstance(path, str) and path.endswith(".pyc") and "__pycache__" in path
            if is_compiled and not is_written and not path.startswith(self.left_out):
                # Python then reads the source, which a compiled copy can lag behind.
                raise FileNotFoundError(path)
            self._note(CONTENT, path, is_written)
        elif event in WRITES:
            for path in arguments[: WRITES[event]]:
                self._note(CONTENT, path, is_written=True)
        elif event == "os.mkdir":
            self._note(PRESENCE, arguments[0], is_written=not os.path.exists(arguments[0]))
        elif event in OUT_OF_SIGHT and arguments[:1] != (":memory:",):
            self._write(UNKNOWN, event)
        elif event == "ctypes.dlopen" and arguments[0] and not _is_within({"threadpoolctl"}):
            if not str(arguments[0]).startswith((*self.left_out, "kernel32")):
                self._write(UNKNOWN, event)
        elif event == "import" and str(arguments[1]).endswith(tuple(EXTENSION_SUFFIXES)):
            package = arguments[0].partition(".")[0]
            is_python = package in sys.stdlib_module_names or package.endswith("__mypyc")
            if not is_python and package not in OPEN_THROUGH_PYTHON:
                self._write(UNKNOWN, arguments[0])

    def _note(self, question: str, given: object, is_written: bool = False) -> None:
        """Write a note, unless the path is left out, is the run's own work, or has been noted."""
        if self.has_lost_track or getattr(self.thread, "is_busy", False):
            return
        if not isinstance(given, str | bytes | os.PathLike):
            return  # a file that is open already
        self.thread.is_busy = True
        try:
            path, folder = os.fsdecode(given), os.getcwd()
            whole = os.path.abspath(path)
            if (whole + os.sep).startswith(self.left_out) or "__pycache__" in whole:
                return
            if question == PRESENCE and whole in self.above_left_out:
                return
            if folder != self.start:
                path = os.path.join(folder, path)
            if (question, path) in self.noted and not is_written:
                return
            if self.written & {whole, *map(str, Path(whole).parents)} or _is_within(SEARCHES):
                return
            self.noted.add((question, path))
            if is_written:
                self.written.add(whole)
            self._write(question, path, time_of_change(path), answer(question, path), is_written)
        except Exception as error:  # the notebook must run as it would without us
            self._write(UNKNOWN, repr(error))
        finally:
            self.thread.is_busy = False

    def _write(
        self, question: str, path: str, time: int | None = None, found: str = "", own: bool = False
    ) -> None:
        # One such note settles it. A forked process, which may close the log, must not write.
        if self.has_lost_track:
            return
        self.has_lost_track = question == UNKNOWN
        os.write(self.log, json.dumps([question, path, time, found, own]).encode() + b"\n")


def _is_within(callers: set[Any]) -> bool:
    """Return whether one of these modules, or (module, function) pairs, has called us."""
    frame: Any = sys._getframe()
    while frame:
        module = frame.f_globals.get("__name__")
        if module in callers or (module, frame.f_code.co_name) in callers:
            return True
        frame = frame.f_back
    return False


if __name__ == "in_the_kernel":
    Watcher(*json.loads(os.environ.pop(VARIABLE))).begin()
