"""Run edited code. Each operation is charged before it is done, so none can get out of hand."""

import ast
import copy
import math
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from types import CodeType
from typing import Any

import numpy as np

from helpers._course.checking.search.program import JOINERS, Program

MOST_NUMBERS = 4_000_000  # that one operation can give, and that one call can make in all
LARGEST_VALUE, LARGEST_INTEGER = 5_000, 2**64
# For these, a number among the arguments is a size.
SIZED = {"arange", "empty", "eye", "full", "identity", "linspace", "ones", "range", "repeat"}
SIZED |= {"tile", "vander", "zeros", "polyfit", "round", "diag", "diff", "array_split"}
SQUARE = {"diag", "eye", "identity"}  # the size is that of each side
# Given an infinity, their compiled code prints a complaint or never returns.
NEED_FINITE = {"lstsq", "pinv", "polyfit", "norm", "eig", "eigh", "eigvalsh", "least_squares"}
NEED_FINITE |= {"cond", "svd"}
LAZY = (map, filter, zip, enumerate)
OPERATORS = {"Add": "add", "Sub": "sub", "Mult": "mul", "Div": "truediv", "FloorDiv": "floordiv"}
OPERATORS |= {"Mod": "mod", "Pow": "pow", "MatMult": "matmul", "LShift": "lshift"}
OPERATORS |= {"RShift": "rshift", "BitAnd": "and_", "BitOr": "or_", "BitXor": "xor"}
HERE: dict[str, Any] = {"lineno": 1, "col_offset": 0}


class OverBudget(Exception):
    """The edited code has taken too many steps, or is about to make too large a value."""


def size(value: Any) -> int:
    """Count the numbers in a value. A list with more than LARGEST_VALUE counts as too large."""
    kind = type(value)
    if kind is np.ndarray:
        return int(value.size) or math.prod(length or 1 for length in value.shape)
    if kind in (range, str):
        return len(value) or 1
    if kind not in (list, tuple):
        return 1
    count, waiting = 0, [value]
    while waiting and count <= LARGEST_VALUE:
        count += len(parts := waiting.pop())
        for part in parts[:LARGEST_VALUE]:
            if type(part) in (list, tuple):
                waiting.append(part)
            elif type(part) in (np.ndarray, range):
                count += size(part) - 1
    # The count was cut short, so the list may be of any size. It may even contain itself.
    return MOST_NUMBERS + 1 if count > LARGEST_VALUE else count or 1


def size_as_a_count(value: Any) -> float:
    """Return how many numbers a value could ask for, as the 5 does in np.zeros(5)."""
    if type(value) in (list, tuple):
        return math.prod(map(size_as_a_count, value))
    if isinstance(value, int | float | np.number) and value:
        return max(count := abs(float(value)), 1 / count)  # a small one may be a range's step
    return size(value)


class Joiner:
    """A stand-in for np.c_ or np.r_. Python would iterate over either of those for ever."""

    __iter__ = None

    def __init__(self, budget: "Budget", joiner: Any) -> None:
        self.budget, self.joiner = budget, joiner

    def __getitem__(self, key: Any) -> Any:
        for part in key if type(key) is tuple else [key]:
            is_a_range = type(part) is slice  # such as np.r_[0:5]
            if (
                is_a_range
                and not size_as_a_count((part.start, part.stop, part.step)) < MOST_NUMBERS
            ):
                raise OverBudget
        return self.budget.step(self.joiner[self.budget.step(key)])


class Budget:
    """The steps and the numbers that one run may still use. Edited code calls its methods."""

    def __init__(self) -> None:
        self.steps = self.numbers = 0

    def step(self, value: Any = None) -> Any:
        """Charge for one step and for a value's size, and return the value."""
        self.steps -= 1
        self.numbers -= (count := size(value))
        if self.steps < 0 or self.numbers < 0 or count > LARGEST_VALUE:
            raise OverBudget
        if type(value) is int and abs(value) > LARGEST_INTEGER:
            raise OverBudget
        return value

    def each(self, values: Iterable[Any]) -> Iterator[Any]:
        return map(self.step, values)

    def joiner(self, joiner: Any) -> Joiner:
        return Joiner(self, joiner)

    def allow(self, name: str, left: Any, right: Any) -> Any:
        """Refuse an operation whose result could be too large, and return its right operand.

        No result has more numbers than the sizes of the operands, multiplied together.
        """
        is_repeat = name == "mul" and {type(left), type(right)} & {list, tuple, str}
        counts = [size(left), size(right)]
        if is_repeat or (name in ("pow", "lshift") and type(left) is type(right) is int):
            counts += [
                abs(int(n)) * 1000 for n in (left, right) if isinstance(n, int | np.integer)
            ][-1:]
        if math.prod(counts) > MOST_NUMBERS:
            raise OverBudget
        return self.step(right)

    def operate(self, name: str, left: Any, right: Any) -> Any:
        return self.step(getattr(operator, name)(left, self.allow(name, left, right)))

    def call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Call a function, unless its arguments show that the result could be too large."""
        name, values = getattr(function, "__name__", ""), [*arguments, *options.values()]
        if name == "pow" and len(arguments) == 2:
            return self.operate("pow", *arguments)
        if not hasattr(function, "is_budgeted"):
            sizes = [*map(size_as_a_count if name in SIZED else size, values)]
            sizes *= 2 if name in SQUARE else 1
            if not size(getattr(function, "__self__", 1)) * math.prod(sizes) <= MOST_NUMBERS:
                raise OverBudget
        if name in NEED_FINITE and not all(np.isfinite(value).all() for value in arguments):
            raise OverBudget
        result = function(*arguments, **options)
        # Without this, a.extend(map(abs, a)) would never end.
        return self.each(result) if type(result) in LAZY else self.step(result)


class Copier:
    """Compiles and runs edited copies of a program. Unedited parts are prepared only once."""

    def __init__(self, program: Program) -> None:
        self.program, self.budget = program, Budget()
        self.trees = [each.tree for each in program.definitions.values()]
        nodes = [node for tree in self.trees for node in ast.walk(tree)]
        self.parents = {child: node for node in nodes for child in ast.iter_child_nodes(node)}
        self.prepared: dict[ast.AST, ast.AST] = {}

    def compiled(self, replacements: Mapping[ast.AST, ast.AST]) -> CodeType:
        """Return the program's code, with these nodes replaced and every operation charged."""
        touched: set[ast.AST | None] = set()
        for node in replacements:
            above: ast.AST | None = node
            while above:
                touched.add(above)
                above = self.parents.get(above)

        def prepare(node: Any) -> Any:
            if type(node) is list:
                return [prepare(part) for part in node]
            if not isinstance(node, ast.AST) or not (node._fields or node._attributes):
                return node
            if node in touched or node not in self.prepared:
                new = replacements.get(node, node)
                parts = {name: prepare(getattr(new, name, None)) for name in new._fields}
                made = _charged(type(new)(**parts, **(HERE if new._attributes else {})))
                if node in touched or node not in self.parents:
                    return made
                self.prepared[node] = made
            return self.prepared[node]

        return compile(ast.Module(prepare(self.trees), []), "<edited>", "exec")

    def run(self, code: CodeType, name: str, arguments: Any, steps: int) -> Any:
        """Call one function of the code, with its own copies of any variables that it reads."""
        self.budget.steps, self.budget.numbers = steps, MOST_NUMBERS
        silent = {"print": lambda *_values, **_options: None, "__import__": __import__}
        namespace = {"__builtins__": silent, "_budget": self.budget, "_np": np}
        namespace |= self.program.tools | copy.deepcopy(self.program.data)
        exec(code, namespace)
        made: dict[str, Any] = dict(namespace)
        for alias, definition in self.program.definitions.items():
            function = namespace[alias] = made[definition.tree.name]
            function.__defaults__ = copy.deepcopy(definition.function.__defaults__)
            function.__kwdefaults__ = copy.deepcopy(definition.function.__kwdefaults__)
            function.is_budgeted = True
        return made[self.program.definitions[name].tree.name](*arguments)


def _charged(node: Any) -> Any:
    """Return a node that does the same work, but asks the budget first."""
    match node:
        case ast.BinOp(left, op, right):
            return _ask("operate", _name_of(op), left, right)
        case ast.AugAssign(target, op, value):
            before = copy.copy(target)
            before.ctx = ast.Load()
            node.value = _ask("allow", _name_of(op), before, value)
            return ast.If(ast.Constant(1, **HERE), [node, _spend(before)], [], **HERE)
        case ast.Call(function, arguments, keywords):
            return _ask("call", function, *arguments, keywords=keywords)
        case ast.Compare() | ast.Subscript(ctx=ast.Load()):
            return _ask("step", node)
        case ast.List(parts, ast.Load()) | ast.Tuple(parts, ast.Load()) if parts:
            is_an_index = any(isinstance(part, ast.Slice) for part in parts)
            return node if is_an_index else _ask("step", node)
        case ast.Attribute(attr=name) if name in JOINERS:
            return _ask("joiner", node)
        case ast.For() | ast.comprehension():
            node.iter = _ask("each", node.iter)
        case ast.While():
            node.test = _ask("step", node.test)
        case ast.FunctionDef():
            node.returns = None
        case ast.arg():
            node.annotation = None
    return node


def _ask(method: str, *arguments: ast.expr, keywords: Iterable[ast.keyword] = ()) -> ast.Call:
    """Return the syntax tree of a call of one of the budget's methods."""
    function = ast.Attribute(ast.Name("_budget", ast.Load(), **HERE), method, ast.Load(), **HERE)
    return ast.Call(function, list(arguments), list(keywords), **HERE)


def _spend(value: ast.expr) -> ast.stmt:
    return ast.Expr(_ask("step", value), **HERE)


def _name_of(op: ast.operator) -> ast.expr:
    return ast.Constant(OPERATORS[type(op).__name__], **HERE)
