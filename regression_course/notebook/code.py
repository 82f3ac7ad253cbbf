"""Find the comments and the strings in a code cell, each with its position in the source."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

QUOTED = re.compile(r"""([a-zA-Z]*("{3}|'{3}|"|'))(.*)\2""", re.DOTALL)


def comments(source: str) -> Iterator[tuple[int, str]]:
    """Yield the position and the text of each comment, without its # sign."""
    with suppress(SyntaxError, tokenize.TokenError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                text = token.string.lstrip("# ")
                yield _line_start(source, token.end[0]) + token.end[1] - len(text), text


def string_literals(source: str) -> Iterator[tuple[int, str]]:
    """Yield the position and the text of each string, as typed, with an f-string's placeholders."""
    try:
        # A line of IPython's own becomes a comment of the same length.
        waiting: list[ast.AST] = [ast.parse(re.sub("^[%!]", "#", source, flags=re.MULTILINE))]
    except SyntaxError:
        return
    while waiting:
        node = waiting.pop()
        if not isinstance(node, ast.JoinedStr | ast.Constant):
            waiting += ast.iter_child_nodes(node)
        elif found := QUOTED.fullmatch(ast.get_source_segment(source, node) or ""):
            line = _line_start(source, node.lineno)
            before = source[line:].encode()[: node.col_offset].decode()  # ast counts bytes
            yield line + len(before) + len(found[1]), found[3]


def _line_start(source: str, number: int) -> int:
    return sum(len(line) + 1 for line in source.split("\n")[: number - 1])
