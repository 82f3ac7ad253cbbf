"""Read the files of tasks and drills that instructors saved with release 1.2 or earlier."""

import ast

# Our own files imported from these modules, and instructors' files are copied from ours.
MOVED = {
    "helpers.checking.compiled": "helpers._course.checking.compiled",
    "helpers.checking.observation": "helpers._course.checking.observation",
    "helpers.lab.own_data": "helpers._course.lab.own_data",
}


def with_current_imports(tree: ast.Module) -> ast.Module:
    """Point each import from a module that has moved to its new place. The file stays as it is."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module in MOVED:
            node.module = MOVED[node.module]
    return tree
