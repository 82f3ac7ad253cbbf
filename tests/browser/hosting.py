"""The built site on loopback, under a sub-path, in a browser that can reach no other host."""

import os
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.command import course_command


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def built_site(scratch):
    """COURSE_SITE names one that has been built already."""
    if given := os.environ.get("COURSE_SITE"):
        return Path(given).resolve()
    run = course_command("site", "course", course=None, cwd=scratch)
    assert run.returncode == 0 and "WARNING" not in run.stdout, run.stdout + run.stderr
    return scratch / "course"


@contextmanager
def hosted(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


@contextmanager
def visitor(browser, profile, *, online=False, **window):
    """A browser that keeps its data in `profile`. Its `.outside` lists requests to other hosts."""
    from harness.lab import find_chromium

    closed = [] if online else ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with browser.browser_type.launch_persistent_context(
        profile, executable_path=find_chromium(), args=closed, **window
    ) as context:
        context.outside = []
        context.set_default_timeout(120_000)
        own = ("http://127.0.0.1", "blob:", "data:", "attachment:")
        context.on("request", lambda r: r.url.startswith(own) or context.outside.append(r.url))
        yield context
