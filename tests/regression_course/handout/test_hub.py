"""The hub's link, followed twice through the real nbgitpuller, with a local repository."""

import json
import os
import re
import subprocess
from urllib.parse import unquote, urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

from harness.server import jupyter_server
from helpers._course.shared.locations import START_PAGE
from regression_course.link import hub_link
from tests.support.classroom import hand_in
from tests.support.command import edit, run_in
from tests.support.tools import require

require("nbgitpuller", "Git")

HOST = "https://git.example/owner/"


def commit(repository, files):
    hand_in(repository, files)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for words in ("init -q -b class", "add .", "commit -q -m lessons"):
        subprocess.run(["git", *author, *words.split()], cwd=repository, check=True)


def visit(address, token, link):
    """Do what nbgitpuller's page does, and give the path that it then opens."""

    def get(path):
        request = Request(address + path, headers={"Authorization": f"token {token}"})
        with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
            return response.read().decode()

    page = get(f"git-pull?{urlsplit(link).query}")
    given = {key: unquote(value) for key, value in re.findall(r'data-(\w+)="([^"]*)"', page)}
    query = {key: given[key] for key in ("repo", "targetpath", "branch") if given.get(key)}
    last_event = get(f"git-pull/api?{urlencode(query)}").strip().splitlines()[-1]
    assert json.loads(last_event.removeprefix("data: "))["phase"] == "finished"
    return given["path"].removeprefix("lab/tree/")


def test_a_first_and_a_second_visit(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{tmp_path.as_uri()}/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", HOST)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    os.mkdir(home := tmp_path / "home")
    with jupyter_server(home) as (address, token):
        for name, ref in [("dotted.git", None), ("plain", "class")]:
            commit(tmp_path / name, {START_PAGE: "first", "sheet": "blank"})
            link = hub_link("hub.example", HOST + name, ref)
            page = home / visit(address, token, link)
            assert page.read_text() == "first"

            (sheet := page.parents[1] / "sheet").write_text("my work")
            commit(tmp_path / name, {START_PAGE: "mended"})
            assert (home / visit(address, token, link)).read_text() == "mended"
            assert sheet.read_text() == "my work"


def test_a_fix_that_a_pull_drops_arrives_when_it_is_reissued(course, tmp_path):
    from nbgitpuller import GitPuller

    def publish(*options):
        told = run_in(course, "handout", "../public", *options)
        commit(tmp_path / "public", {})
        list(GitPuller((tmp_path / "public").as_uri(), str(tmp_path / "home")).pull())
        return told

    lesson, theirs = "notebooks/01_means.ipynb", tmp_path / "home/notebooks/01_means.ipynb"
    publish()
    edit(theirs, "nine_points()", "my_points()")
    edit(course / lesson, "y.max()", "mended")
    assert "--reissue" in publish() and b"mended" not in theirs.read_bytes()
    publish(f"--reissue={lesson}")
    publish()
    assert b"mended" in theirs.with_stem("01_means-new").read_bytes()
    assert b"my_points" in theirs.read_bytes()
