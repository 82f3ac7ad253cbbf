"""Run a drill's function as a student would, who rounds the result of every step."""

import ast
from functools import cache
from pathlib import Path

import numpy as np


class _RoundEachStep(ast.NodeTransformer):
    def _rounded(self, node):
        return ast.Call(ast.Name("_step", ast.Load()), [self.generic_visit(node)], [])

    visit_BinOp = visit_Call = _rounded


@cache
def with_rounded_steps(function, digits, decimals):
    """Each step keeps `digits` significant digits, and at least `decimals` decimal places."""

    def rounded(number):
        if not number or not np.isfinite(number):
            return number
        return round(number, max(decimals, digits - 1 - int(np.floor(np.log10(abs(number))))))

    def step(value):
        if isinstance(value, np.ndarray) and value.dtype.kind == "f":
            return np.vectorize(rounded, otypes=[float])(value)
        return rounded(value) if isinstance(value, float) else value

    module = ast.parse(Path(function.__code__.co_filename).read_text("utf-8"))
    (definition,) = (n for n in module.body if getattr(n, "name", "") == function.__name__)
    definition.decorator_list = []
    module.body = [_RoundEachStep().visit(definition)]
    names = function.__globals__ | {"_step": step}
    exec(compile(ast.fix_missing_locations(module), "by hand", "exec"), names)
    return names[function.__name__]
