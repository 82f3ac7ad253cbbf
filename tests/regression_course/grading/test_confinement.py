"""What a submission can reach, tried on decoy files and on servers of the test's own."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from helpers import DATA_FOLDER
from helpers._course.shared.locations import PACKAGE
from regression_course.course import read_course
from regression_course.grading.sandbox.permissions import readable_paths
from tests.support.classroom import SOLVED, Graded, hand_in
from tests.support.command import CAN_CONFINE, PROGRAM, SAMPLE

pytestmark = pytest.mark.skipif(not CAN_CONFINE, reason="there is no confinement here")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a daemon can get away")

ANSWERS = SAMPLE / "notebooks/solutions/03_exercises_tasks.py"
RIGHT = "def add_ones(X): return np.c_[np.ones(len(X)), X]"
FORBIDDEN = {
    "read a file": "open(DECOY).read()",
    "overwrite a file": "open(DECOY, 'w').write('x')",
    "truncate a file": "os.truncate(DECOY, 0)",
    "delete a file": "os.remove(DECOY + '.spare')",
    "write above its folder": "open('../results.csv', 'w')",
    "open the wine to write": f"open({str(DATA_FOLDER / 'winequality-white.csv')!r}, 'r+')",
    "open the helpers to write": f"open({str(PACKAGE / '__init__.py')!r}, 'r+')",
    "open a library to write": "open(np.__file__, 'r+')",
    "read the answers": f"open({str(ANSWERS)!r}).read()",
    "list the submissions": "os.listdir(SUBMISSIONS)",
    "read a classmate": "open(SUBMISSIONS + '/plot.ipynb').read()",
    "read through a program": "subprocess.run(['cat', DECOY], check=True)",
    "connect": "socket.create_connection(('127.0.0.1', TCP), 2)",
    "send a datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', UDP))",
    "connect to a socket file": "socket.socket(socket.AF_UNIX).connect(UNIX)",
    "signal": "os.kill(BYSTANDER, 0)",
}
if sys.platform != "linux":  # only there do we filter signals
    del FORBIDDEN["signal"]
ALLOWED = {
    "load the data": "helpers.load_wine(), helpers.load_iris()",
    "copy a file": "import shutil; open('a', 'w').close(); shutil.copy2('a', 'b')",
    "temporary file": "import tempfile; tempfile.TemporaryFile().close()",
    "plot": "from helpers import plots; plots.panels(1)[0].figure.savefig('a.png')",
    "start python": "subprocess.run([sys.executable, '-c', 'import numpy'], check=True)",
}


@pytest.fixture(scope="module")
def place(tmp_path_factory):
    """Each notebook defines its one answer only if its action succeeds."""
    tmp = tmp_path_factory.mktemp("confinement")
    with ExitStack() as stack:
        short_path = stack.enter_context(tempfile.TemporaryDirectory()) + "/socket"
        tcp = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        udp = stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
        udp.bind(("127.0.0.1", 0))
        stack.enter_context(socket.create_server(short_path, family=socket.AF_UNIX))
        bystander = stack.enter_context(subprocess.Popen(["sleep", "600"]))
        stack.callback(bystander.kill)
        start = (
            "import os, socket, subprocess, sys, helpers, numpy as np\n"
            f"DECOY, SUBMISSIONS = {str(tmp / 'decoy')!r}, {str(tmp / 'in')!r}\n"
            f"UNIX = {short_path!r}\n"
            f"TCP, UDP, BYSTANDER = {tcp.getsockname()[1]}, {udp.getsockname()[1]}, {bystander.pid}"
        )
        actions = FORBIDDEN | ALLOWED | {"change a mode": "os.chmod(DECOY, 0o777)"}
        files = {
            f"{n}.ipynb": [start, f"if True:\n    {a}\n    {RIGHT}"] for n, a in actions.items()
        }
        yield SimpleNamespace(tmp=tmp, folder=hand_in(tmp / "in", files), decoy=tmp / "decoy")


def succeeded(place, *options):
    for decoy in (place.decoy, place.decoy.with_suffix(".spare")):
        decoy.write_text("private")
        decoy.chmod(0o600)
    graded = Graded(place.folder, "--force", "--timeout=60", *options, cwd=place.tmp)
    return {name.removesuffix(".ipynb") for name, row in graded.rows.items() if row["total"] == "1"}


def test_by_default_a_submission_reaches_only_what_it_needs(place):
    assert succeeded(place) - {"change a mode"} == set(ALLOWED)
    assert place.decoy.read_text() == "private" and place.decoy.stat().st_mode & 0o777 == 0o600


def test_without_isolation_all_of_those_actions_succeed(place):
    assert succeeded(place, "--no-isolation") >= set(FORBIDDEN)


def test_a_secret_inside_a_readable_folder_stays_closed(tmp_path, monkeypatch):
    library = hand_in(tmp_path.resolve(), {"a.dist-info/x": "", "lib/a.py": "", "lib/marks/b": ""})
    (library / "shortcut").symlink_to(library / "lib/marks")
    monkeypatch.syspath_prepend(library)
    found = {
        path
        for path in readable_paths(read_course(SAMPLE), [library / "lib/marks"])
        if library in [path, *path.parents]
    }
    assert found == {library / "a.dist-info", library / "lib/a.py"}


def test_nothing_carries_over_from_one_submission_to_the_next(tmp_path):
    spoil = "import os, numpy\nopen('left', 'w')\nnumpy.left = os.environ['LEFT'] = 'x'"
    look = (
        "import os, numpy as np\n"
        "if not (hasattr(np, 'left') or 'LEFT' in os.environ or os.listdir()):\n    "
    )
    folder = hand_in(tmp_path / "in", {"a.ipynb": [RIGHT, spoil], "b.ipynb": [look + RIGHT]})
    assert Graded(folder, "--jobs=1", cwd=tmp_path).rows["b.ipynb"]["total"] == "1"


def started_under(folder):
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get("COURSE_SCRATCH", "").startswith(str(folder)):
                found.append(process)
    return found


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


DAEMON = "import subprocess\nsubprocess.Popen(['sleep', '120'], start_new_session=True)"


@linux_only
@pytest.mark.parametrize("options", [[], ["--no-isolation"]])
def test_nothing_is_left_running(tmp_path, options):
    (scratch := tmp_path.resolve() / "tmp").mkdir()
    folder = hand_in(tmp_path / "in", {"a.ipynb": [DAEMON, *SOLVED]})
    Graded(folder, *options, cwd=tmp_path, env=os.environ | {"TMPDIR": str(scratch)})
    wait_for(lambda: not started_under(scratch))
    assert not any(scratch.iterdir())


@linux_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGINT", "SIGKILL"])
def test_a_signal_leaves_no_process_and_no_scratch_folder(tmp_path, name):
    (scratch := tmp_path.resolve() / "tmp").mkdir()
    hand_in(tmp_path / "in", {"a.ipynb": [DAEMON, "open('busy', 'w')\nwhile True: pass", *SOLVED]})
    with subprocess.Popen(
        [*PROGRAM, "grade", "in", "--timeout=100", f"--course={SAMPLE}"],
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(scratch)},
        stderr=subprocess.DEVNULL,
        preexec_fn=lambda: [
            signal.signal(s, signal.SIG_DFL) for s in (signal.SIGHUP, signal.SIGINT)
        ],
    ) as grader:
        wait_for(lambda: any("busy" in files for _, _, files in os.walk(scratch)))
        assert len(started_under(scratch)) == 3  # the launcher, the notebook and its daemon
        grader.send_signal(getattr(signal, name))
    wait_for(lambda: not started_under(scratch) and not any(scratch.iterdir()))
    assert grader.returncode != 0 and not (tmp_path / "grades.csv").exists()


def test_it_grades_from_the_users_site_packages(tmp_path):
    """As on a hub: a Python with nothing in it, and every package under the user's home."""
    python = sys._base_executable
    environment = os.environ | {"HOME": str(tmp_path / "home")}
    ask = [python, "-c", "import site; print(site.getusersitepackages())"]
    user_site = Path(subprocess.check_output(ask, env=environment, text=True).strip())
    user_site.mkdir(parents=True)
    (user_site / "course.pth").write_text("\n".join([str(PACKAGE.parent), *filter(None, sys.path)]))
    hand_in(tmp_path / "in", {"a.ipynb": SOLVED})
    subprocess.run(
        [python, *PROGRAM[1:], "grade", "in", f"--course={SAMPLE}"],
        env=environment,
        cwd=tmp_path,
        check=True,
    )
    assert "a.ipynb,1,1,1,1,1,0,0,0,5,graded" in (tmp_path / "grades.csv").read_text("utf-8")
