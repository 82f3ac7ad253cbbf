"""Links that open an instructor's fork on Binder, on Colab or on a JupyterHub."""

import os
import re
import shutil
import subprocess
from urllib.parse import quote, urlencode, urlsplit

from helpers._course.shared.locations import START_PAGE, in_edition
from regression_course.course import Course

BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com/github"


def link(
    course: Course, git_url: str | None, ref: str | None, hub: str | None, language: str
) -> list[str]:
    course.require_edition(language)
    if course.was_found:
        os.chdir(course.root)  # it is the course's repository that git is asked about
    start_page = in_edition(START_PAGE, language)
    host, path = _host_and_path(git_url or _origin())
    name = path.removesuffix(".git")
    repository = f"https://{host}/{path}"
    if host == "github.com":
        if name.count("/") != 1:
            raise ValueError("Give the repository's own address: github.com/OWNER/REPOSITORY.")
        source = f"gh/{name}"
    elif host == "gitlab.com":
        source = f"gl/{quote(name, safe='')}"
    else:
        source = f"git/{quote(repository, safe='')}"
    page = urlencode({"urlpath": f"lab/tree/{start_page}"})
    binder = f"{BINDER}/v2/{source}/{quote(ref or 'HEAD', safe='')}?{page}"
    lines = [f"Binder: {binder}", f"Badge:  [![Binder]({BINDER}/badge_logo.svg)]({binder})"]
    if host == "github.com":
        branch = quote(ref or _default_branch())
        lines.append(f"Colab:  {COLAB}/{name}/blob/{branch}/{start_page}")
        lines.append(
            f"        First run this in a new cell: %pip install -q git+{repository}@{branch}"
        )
    if hub:
        lines.append(f"Hub:    {hub_link(hub, repository, ref, start_page)}")
        if ref and not _git("branch", "--all", "--list", ref, f"origin/{ref}"):
            lines.append(f"        {ref} must be a branch. With a tag, the link works only once.")
    return lines


def hub_link(hub: str, repository: str, ref: str | None, start_page: str = START_PAGE) -> str:
    """Return an nbgitpuller link, which copies the repository to a student's JupyterHub account."""
    address = urlsplit(hub if "://" in hub else f"https://{hub}")
    if address.scheme not in ("http", "https") or "@" in address.path or not address.hostname:
        raise ValueError("--hub needs the web address of your JupyterHub.")
    if ref and _git("tag", "--list", ref):
        raise ValueError(
            f"{ref} is a tag, from which nbgitpuller fails on a student's second visit. Make it a "
            f"branch, with `git push origin {ref}^{{}}:refs/heads/class`, and use --ref class."
        )
    # Left to itself, nbgitpuller would name the folder course.git for some addresses.
    folder = repository.rpartition("/")[2].removesuffix(".git")
    query = {"repo": repository, "targetPath": folder, "urlpath": f"lab/tree/{folder}/{start_page}"}
    query |= {"branch": ref} if ref else {}
    base = re.sub(r"/(hub|user)(/.*)?$", "", address.path).rstrip("/")
    server = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{base}"
    return f"{server}/hub/user-redirect/git-pull?{urlencode(query)}"


def _git(*words: str) -> str:
    """Return what a git command prints, or "" if there is no repository here or no git."""
    if not shutil.which("git"):
        return ""
    return subprocess.run(["git", *words], capture_output=True, text=True).stdout.strip()


def _origin() -> str:
    if url := _git("remote", "get-url", "origin"):
        return url
    raise ValueError("This folder has no git remote called origin. Give your fork's URL.")


def _default_branch() -> str:
    remote = _git("symbolic-ref", "--short", "refs/remotes/origin/HEAD").removeprefix("origin/")
    return remote or _git("branch", "--show-current") or "main"


def _host_and_path(url: str) -> tuple[str, str]:
    """Return the host and the path of a repository's URL.

    The URL may hold a password, so the rest of it is dropped, and no error message repeats it.
    """
    parts = re.fullmatch(
        r"(?:(?P<web>https?://)|(?:git\+)?(?:ssh|git|https)://)?"
        r"(?:[^/]*@)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?P<port>:\d+(?=/))?"
        r"[:/]/?(?P<path>[\w.~%+-]+(?:/[\w.~%+-]+)*)/?(?:[?#][^@]*)?",
        url.strip(),
    )
    if not parts:
        raise ValueError(
            "That is not the address of a hosted repository. "
            "Give one such as https://github.com/OWNER/REPOSITORY."
        )
    host, path = parts["host"].lower().removeprefix("www."), parts["path"]
    if parts["port"] and "://" not in url:  # in git@host:2026/course, the number is the owner
        return host, f"{parts['port'][1:]}/{path}"
    if parts["port"] and parts["web"]:  # an SSH port is of no use in a web address
        return host + parts["port"], path
    return host, path
