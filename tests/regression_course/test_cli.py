"""link, and the command line's manners."""

import subprocess
from urllib.parse import parse_qs, urlsplit

import pytest

from regression_course.course import Course
from regression_course.link import link
from tests.support.command import SAMPLE, course_command
from tests.support.tools import require


def links(url, ref, hub):
    return "\n".join(link(Course(SAMPLE, was_found=False), url, ref, hub, "en"))


@pytest.mark.parametrize("command", [[], ["handout"], ["start"], ["link"], ["grade"], ["refresh"]])
def test_help_and_version(command):
    assert course_command(*command, "--help").stdout.startswith("usage: regression-course")
    assert course_command(*command, "--version").stdout.startswith("regression-course 1.")


@pytest.mark.parametrize(
    "arguments",
    ["", "dance", "start", "start file", "link", "link nonsense", "grade nowhere", "grade ."]
    + [
        "grade . --jobs 0",
        "grade . --out a/b.csv",
        "refresh",
        "refresh file",
        "handout file",
        "handout a/b.zip",
    ]
    + ["handout a.zip --lessons 4-1", "handout a.zip --lessons 12"],
)
def test_errors_are_one_line(arguments, tmp_path):
    (tmp_path / "file").write_text("[]")
    run = course_command(*arguments.split(), course=None, cwd=tmp_path)
    assert run.returncode != 0 and len(run.stderr.splitlines()) == 1


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com/owner/course",
        "https://GitHub.com/owner/course.git/",
        "github.com/owner/course",
        "git@github.com:owner/course.git",
        "ssh://git@github.com:22/owner/course.git",
        "https://user:SECRET@github.com/owner/course.git",
        "https://user:a@SECRET#1@github.com/owner/course?token=SECRET",
    ],
)
def test_links_for_every_way_of_writing_a_remote(url):
    text = links(url, ref=None, hub="https://me:SECRET@hub.example/jupyter/hub/home?token=SECRET")
    binder, badge, *_, hub = (line.split(maxsplit=1)[1] for line in text.splitlines())
    assert binder.startswith("https://mybinder.org/v2/gh/owner/course/HEAD?urlpath=lab%2Ftree%2F")
    assert binder in badge and "SECRET" not in text
    assert hub.startswith("https://hub.example/jupyter/hub/user-redirect/git-pull?")
    (repository,) = parse_qs(urlsplit(hub).query)["repo"]
    assert repository in ("https://github.com/owner/course", "https://github.com/owner/course.git")


def test_links_for_other_hosts():
    assert "/v2/gl/a%2Fb%2Fc/fall%2F26?" in links(
        "git@gitlab.com:a/b/c.git", ref="fall/26", hub=None
    )
    text = links("https://git.example:8443/a/b.git", ref=None, hub=None)
    assert "/v2/git/https%3A%2F%2Fgit.example%3A8443%2Fa%2Fb.git/HEAD?" in text


@pytest.mark.parametrize(
    "url", ["https://u:SECRET/x@github.com/a/b", "https://u.v:SECRET/x?@h.org/a/b", "/home/SECRET"]
)
def test_a_url_that_cannot_be_read_is_not_repeated(url):
    run = course_command("link", url)
    assert run.returncode == 1 and "SECRET" not in run.stdout + run.stderr


def test_link_uses_origin(tmp_path):
    require("Git")
    for words in ("init -q", "remote add origin https://SECRET@github.com/owner/course.git"):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True)
    output = course_command("link", course=None, cwd=tmp_path).stdout
    assert "/v2/gh/owner/course/HEAD" in output and "SECRET" not in output


def test_a_tag_is_refused_for_a_hub_and_colab_gets_a_branch(tmp_path):
    require("Git")
    author = "-c user.name=Test -c user.email=test@example.invalid"
    for words in ("init -q -b term", f"{author} commit -q --allow-empty -m start", "tag v1"):
        subprocess.run(["git", *words.split()], cwd=tmp_path, check=True)
    words = ("link", "github.com/owner/course")
    run = course_command(*words, "--hub=hub.example", "--ref=v1", course=None, cwd=tmp_path)
    assert run.returncode == 1 and "second visit" in run.stderr
    output = course_command(*words, course=None, cwd=tmp_path).stdout
    assert "/github/owner/course/blob/term/notebooks/00_start_here.ipynb" in output
    assert "%pip install -q git+https://github.com/owner/course@term" in output
