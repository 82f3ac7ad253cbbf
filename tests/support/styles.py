"""Read the right answers that tests/helpers/_course/checking/styles holds."""

import ast
from pathlib import Path

STYLES = Path(__file__).parents[1] / "helpers/_course/checking/styles"


def right_answers():
    """Yield each task's name, with the source of an answer and of the helpers that it calls."""
    for path in sorted(STYLES.glob("[a-z]*.py")):
        tree = ast.parse(path.read_bytes())
        functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
        for name in (name for name in functions if "__" in name):
            used = [name]
            for each in used:
                named = {n.id for n in ast.walk(functions[each]) if isinstance(n, ast.Name)}
                used += sorted(named & functions.keys() - {*used})
            source = "\n".join(ast.unparse(functions[each]) for each in reversed(used))
            task = name.partition("__")[0]
            yield task, "import math\n" + source.replace(name, task)
