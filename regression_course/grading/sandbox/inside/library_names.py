"""Which of the libraries' functions and classes a notebook's code uses, under whatever name."""

import ast
import re
from contextlib import suppress

from helpers._course.checking.calls import LIBRARIES

TIMED = re.compile(r"^(\s*)%time(?:it)? +", re.MULTILINE)
NOT_PYTHON = re.compile(r"^(\s*)[%!].*", re.MULTILINE)


def library_names(cells: list[str]) -> list[tuple[str, str]]:
    """Return (library, name) for each library function or class that the cells use.

    An import alone does not count, and nor does the student's own function of the same name.
    """
    nodes: list[ast.AST] = []
    for cell in cells:
        with suppress(SyntaxError, ValueError, RecursionError):
            nodes += ast.walk(ast.parse(NOT_PYTHON.sub(r"\1pass", TIMED.sub(r"\1", cell))))
    imported = {
        alias.asname or alias.name.partition(".")[0]: (
            (getattr(node, "module", None) or alias.name).partition(".")[0],
            alias.name,
        )
        for node in nodes
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    used = set()
    for node in nodes:
        match node:
            case ast.Attribute(attr=name) if (root := _root_of(node)) in imported:
                used.add((imported[root][0], name))
            case ast.Name(name, ast.Load()) if name in imported and name not in own:
                used.add(imported[name])
            case ast.Call(ast.Name(name)) if "*" in imported and name not in own:
                used.add((imported["*"][0], name))
    return sorted(pair for pair in used if pair[0] in LIBRARIES)


def _root_of(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute):
        node = node.value
    return getattr(node, "id", "")
