"""Fill in a blank sheet as a student would who has given every answer but one.

If that sheet earns the points for the open answer too, the blank sheet gives that answer away.
"""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from nbformat import NotebookNode

from regression_course.tasks.blank_sheet import is_left_out
from regression_course.tasks.model import Sheet
from regression_course.tasks.rubrics import ANSWER


class SolvedCell(NamedTuple):
    """A code cell of a solution, and the numbers of the lines that students do not get."""

    source: str
    secret: set[int]

    def hides(self, statement: ast.stmt) -> bool:
        """Return whether students lack any line of this statement."""
        last = statement.end_lineno or statement.lineno
        return not self.secret.isdisjoint(range(statement.lineno, last + 1))


class SolvedCode:
    """The code of a solution notebook, from which partly answered sheets are made."""

    def __init__(self, solution: NotebookNode, sheet: Sheet) -> None:
        self.sheet, self.cells = sheet, list(_solved_cells(solution))
        self.uses: dict[str, set[str]] = {}  # the names that each function mentions
        self.has_markers: set[str] = set()
        self.variables = {number.name: {number.name} for number in sheet.numbers}
        for cell in self.cells:
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.stmt) and (name := _function_defined_by(node)):
                    self.uses.setdefault(name, set()).update(_names_in(node, ast.Load))
                    self.has_markers |= {name} if cell.hides(node) else set()
                match node:
                    case ast.keyword(arg=str(name), value=ast.Name(id=variable)):
                        self.variables.get(name, set()).add(variable)  # as in record(slope=m)

    @property
    def in_doubt(self) -> list[str]:
        """The answers that may be given away: all numbers, and the functions with no markers."""
        functions = [t.name for t in self.sheet.functions if t.name not in self.has_markers]
        return [*functions, *self.variables]

    def without(self, answer: str, numbers: Mapping[str, float]) -> list[str]:
        """Return the blank sheet's code, with all but this answer filled in.

        The student number and the term's code stay as in the solution, whose `numbers` are given.
        """
        functions: set[str] = set()
        needed = {task.name for task in self.sheet.checked}
        while needed := (needed & self.uses.keys()) - functions - {answer}:
            functions |= needed
            needed = {name for function in needed for name in self.uses[function]}
        values = {
            variable: value
            for name, value in numbers.items()
            for variable in self.variables[name] - self.variables.get(answer, set())
        }
        return [
            ast.unparse(Blanker(cell, functions, values).generic_visit(ast.parse(cell.source)))
            for cell in self.cells
        ]


class Blanker(ast.NodeTransformer):
    """Takes out a cell's secret statements, except for these functions and these bare values."""

    def __init__(self, cell: SolvedCell, functions: set[str], values: Mapping[str, float]) -> None:
        self.cell, self.functions, self.values = cell, functions, values

    def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
        if not isinstance(node, ast.stmt):
            return self.generic_visit(node)
        is_an_import = isinstance(node, ast.Import | ast.ImportFrom)
        if is_an_import or _function_defined_by(node) in self.functions:
            return node
        if not self.cell.hides(node) or (
            hasattr(node, "body") and node.lineno not in self.cell.secret
        ):
            return self.generic_visit(node)
        known = sorted(_names_in(node, ast.Store) & self.values.keys())
        return ast.parse("\n".join(f"{n} = {self.values[n]!r}" for n in known) or "pass").body


def _solved_cells(solution: NotebookNode) -> Iterator[SolvedCell]:
    from IPython.core.inputtransformer2 import TransformerManager  # slow to import

    for cell in (cell for cell in solution.cells if cell.cell_type == "code"):
        source = TransformerManager().transform_cell(cell.source)  # a magic is not Python
        try:
            ast.parse(source)
        except SyntaxError:  # it runs for nobody
            continue
        spans = [(0, len(source))] if is_left_out(cell) else []
        spans += [block.span() for block in ANSWER.finditer(source)]
        ends = [[source.count("\n", 0, place) + 1 for place in span] for span in spans]
        yield SolvedCell(source, {line for first, last in ends for line in range(first, last + 1)})


def _function_defined_by(statement: ast.stmt) -> str:
    match statement:
        case ast.FunctionDef(name=name) | ast.Assign([ast.Name(id=name)], ast.Lambda()):
            return name
    return ""


def _names_in(statement: ast.stmt, use: type[ast.expr_context]) -> set[str]:
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {name.id for name in names if isinstance(name.ctx, use)}
