"""Take out the links that lead to what a handout leaves out."""

import json
import posixpath
import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

LINK = re.compile(r"!?\[([^\]]*)\]\((?![a-z]+:|#)<?([^)#>]+?)>?(?:#[^)]*| \"[^)]*)?\)")


def mend_links(files: dict[str, bytes]) -> Iterator[str]:
    """Changes `files`, and yields a line for each file that had such links."""
    for name, content in files.items():
        dead: list[str] = []
        if name.endswith(".md"):
            mended = _mend(content.decode("utf-8", "surrogateescape"), name, files, dead)
            content = mended.encode("utf-8", "surrogateescape")
        elif name.endswith(".ipynb"):
            try:
                notebook = json.loads(content)
                for cell in notebook["cells"]:
                    if cell["cell_type"] == "markdown":
                        mended = _mend("".join(cell["source"]), name, files, dead)
                        cell["source"] = mended.splitlines(keepends=True)
            except (ValueError, KeyError, TypeError):
                raise ValueError(f"{name} is not a readable notebook. Mend or remove it.") from None
            content = (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
        if dead:
            files[name] = content
            yield f"{name}: took out its links to {', '.join(dict.fromkeys(dead))}"


def _mend(text: str, name: str, present: Collection[str], dead: list[str]) -> str:
    def is_dead(link: re.Match[str]) -> bool:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(link[2])))
        return target not in present and not any(
            other.startswith(f"{target}/") for other in present
        )

    kept = []
    for line in text.splitlines(keepends=True):
        # Code such as `fits[0](x)` only looks like a link.
        links = [k for k in LINK.finditer(line) if line[: k.start()].count("`") % 2 == 0]
        gone = [link for link in links if is_dead(link) and re.search(r"\.\w+$|/", link[2])]
        dead += [link[2] for link in gone]
        if gone and line.startswith("|") and len(gone) == len(links):
            continue  # the start page's row for a lesson that is left out
        for link in gone:
            line = line.replace(link[0], link[1])
        kept.append(line)
    return "".join(kept)
