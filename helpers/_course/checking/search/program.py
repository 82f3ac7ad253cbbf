"""A function and those that it calls, as syntax trees. Only code that merely computes is taken."""

import ast
import builtins
import dis
import inspect
import textwrap
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

import numpy as np

from helpers._course.checking.observation import Function

BUILTINS = """abs all any bool dict enumerate filter float int isinstance len list map max min next
    pow range reversed round set sorted str sum tuple zip divmod slice
    AssertionError TypeError ValueError"""
# Of NumPy, math, arrays, lists and the helpers. None touches a file, a setting or a random seed.
ATTRIBUTES = """T add all allclose amax amin any append arange argmax argmin argsort argwhere array
    array_equal array_split asarray astype atleast_2d average clip column_stack concatenate cond
    copy corrcoef count count_nonzero cov cumprod cumsum delete det diag diagonal diff dot dtype e
    eig eigh eigvals eigvalsh einsum empty empty_like expand_dims extend eye fill fill_diagonal
    flatnonzero flatten flip float64 full full_like get hstack identity in1d index inf inner insert
    int64 intercept inv isclose isin item items keys least_squares linalg linspace lstsq max mean
    median min mse nan nan_to_num nanargmax nanargmin nanmax nanmean nanmedian nanmin nansum ndim
    newaxis nonzero norm ones ones_like outer percentile pi pinv polyfit polyval pop pow predict
    prod ptp qr quantile r2 ravel real remove repeat reshape reverse round select setdiff1d shape
    size solve sort squeeze stack std sum svd theta tile tolist trace transpose unique values vander
    var vstack weights where zeros zeros_like"""
JOINERS = {"c_", "r_"}  # to Python these are endless sequences, so the budget stands in for them
PURE = {*ATTRIBUTES.split(), *(n for n, value in vars(np).items() if type(value) is np.ufunc)}
MODULES = {"numpy", "numpy.linalg", "math", "helpers"}
# A handler could swallow the end of the budget, and the others reach outside the function.
NOT_COMPUTING = (ast.Try, ast.TryStar, ast.With, ast.Global, ast.Nonlocal, ast.ClassDef)
MOST_FUNCTIONS, MOST_NODES = 8, 800  # the second is for one function's syntax tree
MOST_VALUES = 5_000  # in one variable of the notebook
UNDEFINED = object()


class NotSearchable(Exception):
    """We cannot make a copy of this function that is safe to edit and behaves as it does."""


@dataclass(eq=False)
class Definition:
    """One of the student's functions, with its source."""

    function: Function
    tree: ast.FunctionDef  # its def is on line 1
    lines: list[str]


@dataclass
class Program:
    """The student's function, and all that it needs in order to run."""

    definitions: dict[str, Definition] = field(default_factory=dict)  # by the name that calls it
    tools: dict[str, Any] = field(default_factory=dict)  # modules, and their functions
    data: dict[str, Any] = field(default_factory=dict)  # variables of the notebook that it reads


def program_of(function: Function, name: str) -> Program:
    """Return the function as a program, or raise NotSearchable."""
    program = Program(tools={each: getattr(builtins, each) for each in BUILTINS.split()})
    _add(program, name, function)
    return program


def _add(program: Program, name: str, function: Function) -> None:
    definition = program.definitions[name] = _definition_of(function, name)
    if len(program.definitions) > MOST_FUNCTIONS:
        raise NotSearchable
    outside = inspect.getclosurevars(function).nonlocals
    known = vars(builtins) | function.__globals__ | dict(outside)
    for used in [*_global_names(function.__code__), *outside]:
        value = known.get(used, UNDEFINED)
        if used in program.definitions or value is UNDEFINED or value is print:
            continue
        if inspect.isfunction(value) and value.__globals__ is function.__globals__:
            _add(program, used, value)
        elif _is_data(value):
            program.data[used] = value
        elif _is_a_tool(value) or value is program.tools.get(used):
            program.tools[used] = value
        else:
            raise NotSearchable
    defaults = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    if not all(_is_data(value) or _is_a_tool(value) for value in defaults):
        raise NotSearchable
    if not all(map(_only_computes, ast.walk(definition.tree))):
        raise NotSearchable


def _global_names(code: CodeType) -> list[str]:
    """Return the global names that it reads, in its comprehensions and inner functions too."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = [part for part in code.co_consts if inspect.iscode(part)]
    return list(dict.fromkeys([*names, *(name for part in inner for name in _global_names(part))]))


def _definition_of(function: Function, name: str) -> Definition:
    source = textwrap.dedent(inspect.getsource(function))
    tree = ast.parse(source).body[0]
    if isinstance(tree, ast.Assign) and isinstance(tree.value, ast.Lambda):
        formula, tree = tree.value, ast.parse(f"def {name}(): pass").body[0]
        assert isinstance(tree, ast.FunctionDef)
        tree.args = formula.args
        tree.body = [ast.copy_location(ast.Return(formula.body), formula.body)]
    if not (inspect.isfunction(function) and isinstance(tree, ast.FunctionDef)):
        raise NotSearchable
    if tree.decorator_list or len(list(ast.walk(tree))) > MOST_NODES:
        raise NotSearchable
    # Defaults were worked out when the def ran, so the copy is given their values.
    tree.args.defaults, tree.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
    return Definition(function, tree, source.splitlines())


def _only_computes(node: ast.AST) -> bool:
    """Return whether a node of the syntax tree can do nothing but compute."""
    match node:
        case ast.Attribute(attr=name, ctx=use):
            return (name in PURE or name in JOINERS) and isinstance(use, ast.Load)
        case ast.Import(names=names):
            return all(alias.name in MODULES for alias in names)
        case ast.ImportFrom(module=module, names=names):
            return module in MODULES and all(alias.name in PURE for alias in names)
    return not isinstance(node, NOT_COMPUTING)


def _is_a_tool(value: Any) -> bool:
    """Return whether a value is a module or a library function that only computes."""
    if inspect.ismodule(value):
        return value.__name__ in MODULES
    name, home = getattr(value, "__name__", ""), str(getattr(value, "__module__", "numpy"))
    return name in PURE and home.partition(".")[0] in MODULES


def _is_data(value: Any) -> bool:
    """Return whether a value is small, is made of numbers and text, and can be copied."""
    waiting = [value]
    for _ in range(MOST_VALUES):  # a list may contain itself
        if not waiting:
            return True
        part = waiting.pop()
        if type(part) in (list, tuple):
            waiting += part[:MOST_VALUES]
        elif type(part) is np.ndarray:
            if part.size > MOST_VALUES or part.dtype.hasobject:
                return False
        elif not isinstance(part, int | float | str | np.number | None):
            return False
    return False
