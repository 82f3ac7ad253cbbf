"""Small edits that undo the slips people make. Each expression's edits are written as text."""

import ast
import copy
import re
from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from helpers._course.checking.findings import Repair

RELATED = """sum mean|mean median|min max|argmin argmax nanargmin min|zeros ones|floor ceil round
    |zeros_like ones_like|std var|any all|abs square sqrt|log exp|log log10 log2|hstack vstack
    |hstack column_stack|minimum maximum|median nanmedian nanmean|mean nanmean|min nanmin
    |percentile quantile|append extend|dot outer multiply|diag trace|isnan isfinite isinf
    |max maximum|min minimum|max nanmax|eig eigvalsh|inv pinv|len sum"""
FAMILIES = [family.split() for family in RELATED.split("|")]
SIGN_OF = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.MatMult: "@", ast.Pow: "**"}
SIGN_OF |= {ast.FloorDiv: "//", ast.BitAnd: "&", ast.BitOr: "|"}
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
WRAPPED = """-{0}; {0} + 1; {0} - 1; {0} * 2; {0} / 2; {0} ** 2; {0}.T; 1 - {0}; 1 / {0}
    ; _np.abs({0}); _np.sqrt({0}); _np.mean({0}); _np.sum({0}); _np.max({0}); _np.min({0})
    ; _np.array({0}); _np.sort({0}); _np.diag({0}); _np.ravel({0}); _np.linalg.inv({0}); len({0})
    ; int({0}); {0}[1:]; {0}[0]; {0}[-1]; {0}[:, None]; {0}[:, 1:]; {0} * 100; {0} / 100
    ; {0} - _np.mean({0}); _np.mean({0}, axis=0); _np.any({0}, axis=1); _np.maximum({0}, 0)"""
WRAPPERS = [each.strip() for each in WRAPPED.split(";")]
WITH_A_NAME = ["{0} * {1}", "{0} / {1}", "{0} - {1}", "{0} + {1}", "{0}[{1}]", "{1} @ {0}"]
WITH_A_NAME += ["{0} * _np.sign({1})", "{1}[{0}]"]


class Edit(NamedTuple):
    """One small change to a function."""

    node: ast.stmt | ast.expr  # the part to show
    change: str = ""  # the code that takes its place
    block: tuple[ast.AST, ast.AST] | None = None  # or else the node around it, old and new
    repair: Repair = Repair.CHANGE_ONE

    def replacement(self) -> tuple[ast.AST, ast.AST]:
        """Return the node that is replaced, and the node that takes its place."""
        if self.block:
            return self.block
        new: Any = ast.parse(self.change).body[0]
        return self.node, new if isinstance(self.node, ast.stmt) else new.value


def ordinary_edits(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Yield the edits that replace, regroup, remove or move something."""
    names = _names_in(tree)
    for node in _parts_of(tree):
        yield from (Edit(node, text) for text in _rewritten(node, names))
    yield from moved_lines(tree)


def moved_lines(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Yield the edits that move or remove a whole line."""
    for block in ast.walk(tree):
        yield from _moves(block)


def adding_edits(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Yield the edits that put in something that was forgotten, or mend two names at once."""
    names = _names_in(tree)
    for node in _values_in(tree):
        yield from (Edit(node, form.format(bracketed(node))) for form in WRAPPERS)
        yield from (Edit(node, text) for text in _renamed(node, names))


def forgotten_lines(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Yield the edits that add a line to a block, such as one that keeps the best so far."""
    names = _names_in(tree)
    lines = ["break", *(f"return {name}" for name in names), *(f"{name} += 1" for name in names)]
    lines += [f"{name} = {value}" for name in names for value in ["0", *names] if value != name]
    for block in ast.walk(tree):
        if isinstance(block, ast.FunctionDef | ast.For | ast.While | ast.If):
            last = block.body[-1]
            for line in [] if isinstance(last, ast.Return) else lines:
                longer = _with(block, [*block.body, *ast.parse(line).body])
                yield Edit(last, block=(block, longer), repair=Repair.ADD_A_LINE)


def restored_in_each_round(tree: ast.FunctionDef) -> Iterator[list[Edit]]:
    """Undo lines such as `A = A[:size]` in a loop, which leave less of A for the next round."""
    for loop in (node for node in ast.walk(tree) if isinstance(node, ast.For)):
        lines, names = [], set[str]()
        for line in (line for line in loop.body if isinstance(line, ast.Assign)):
            targets, read = (
                {node.id for node in ast.walk(side) if isinstance(node, ast.Name)}
                for side in (line.targets[0], line.value)
            )
            parts = line.value.elts if isinstance(line.value, ast.Tuple) else [line.value]
            if targets & read and all(isinstance(p, ast.Subscript | ast.Call) for p in parts):
                lines.append(line)
                names |= targets & read
        if lines:
            listed = ", ".join(sorted(names))
            around, restore = ast.parse(f"if True: _kept = {listed}\n{listed} = _kept").body
            assert isinstance(around, ast.If)
            around.body.append(_with(loop, [restore, *loop.body]))
            yield [Edit(line, block=(loop, around), repair=Repair.RESTORE) for line in lines]


def edits_with_a_name(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Yield the edits that bring in another variable or a length, as in dividing by len(y)."""
    names, arguments = _names_in(tree), [each.arg for each in tree.args.args]
    counts = [f"len({name})" for name in arguments] + [f"{name}.shape[1]" for name in arguments[:1]]
    for constant in (node for node in _parts_of(tree) if isinstance(node, ast.Constant)):
        yield from (Edit(constant, count) for count in counts)
    for node in _values_in(tree):
        code = bracketed(node)
        yield from (Edit(node, f"{code} {sign} {count}") for sign in "/*" for count in counts)
        yield from (Edit(node, other) for other in [*counts, *names])
    for call in (node for node in _values_in(tree) if isinstance(node, ast.Call)):
        for name in names:  # a forgotten last argument, such as the step of a range
            yield Edit(call, ast.unparse(ast.Call(call.func, [*call.args, ast.Name(name)], [])))
    for node in _values_in(tree):
        for form in WITH_A_NAME:
            yield from (Edit(node, form.format(bracketed(node), name)) for name in names)


def _rewritten(node: ast.AST, names: list[str]) -> Iterator[str]:
    """Yield the source of each thing that the student may have meant in place of this node."""
    match node:
        case ast.Name(name):
            yield from (other for other in names if other != name)
        case ast.Constant(bool(value)):
            yield str(not value)
        case ast.Constant(int(value) | float(value)):
            yield from map(str, [value + 1, value - 1, 0, -value, value * 2, value / 2, *names])
            yield from ["_np.inf", f"{value:.1f}", *(["0.9999"] if 0.5 < value < 1 else [])]
        case ast.BinOp():
            yield from _arithmetic(node)
        case ast.UnaryOp(_, operand):
            yield bracketed(operand)
        case ast.BoolOp(op, values):
            yield (" and " if isinstance(op, ast.Or) else " or ").join(map(bracketed, values))
            yield from map(bracketed, values)
        case ast.Compare(left, [_], [right]):
            yield from (f"{bracketed(left)} {sign} {bracketed(right)}" for sign in COMPARISONS)
        case ast.Call():
            yield from _calls(node)
        case ast.Attribute(value, _):
            yield from [bracketed(value), f"{bracketed(node)}()"]
        case ast.Subscript(value, index):
            yield bracketed(value)
            for part in index.elts if isinstance(index, ast.Tuple) else [index]:
                inner = ast.unparse(part)
                ends = [f"{inner}:", f":{inner}", f":, {inner}", f"{inner}, :", inner.strip(":")]
                yield from (f"{bracketed(value)}[{each}]" for each in [inner, *ends])
        case ast.Tuple(parts) | ast.List(parts):
            brackets = "[{}]" if isinstance(node, ast.List) else "({},)"
            yield from map(brackets.format, _rearranged([*map(bracketed, parts)]))
            yield from map(bracketed, parts)
        case ast.Assign([target], value):
            yield from (f"{ast.unparse(target)} {sign}= {bracketed(value)}" for sign in "+-*")
            yield from (f"{name} = {bracketed(value)}" for name in names)
        case ast.Assign(targets, value):
            yield "if True: " + "; ".join(f"{ast.unparse(t)} = {bracketed(value)}" for t in targets)
        case ast.AugAssign(target, op, value):
            name = ast.unparse(target)
            yield from (f"{name} {sign}= {bracketed(value)}" for sign in ["", *"+-*/"])
            yield f"{name} = {name} {SIGN_OF.get(type(op), '+')} {bracketed(value)}"
        case ast.Expr(ast.Call(_, arguments) as value):
            yield f"return {ast.unparse(value)}"
            yield f"return {', '.join(map(ast.unparse, arguments[-1:]))}"
            yield from (f"{name} = {ast.unparse(value)}" for name in names)
            yield re.sub(r"^(\w+)\.sort\(\)", r"\1 = _np.sort(\1)", ast.unparse(value))
        case ast.Expr(value):
            yield f"return {ast.unparse(value)}"
        case ast.Break() | ast.Continue():
            yield from ["break", "continue"]


def _arithmetic(node: ast.BinOp) -> Iterator[str]:
    a, sign, b = bracketed(node.left), SIGN_OF.get(type(node.op), "**"), bracketed(node.right)
    yield from (f"{a} {other} {b}" for other in SIGN_OF.values())
    yield from [f"{b} {sign} {a}", a, b, f"_np.append({a}, {b})"]
    # The brackets, moved or forgotten.
    match node.left:
        case ast.BinOp(first, op, second):
            inner = SIGN_OF.get(type(op), "**")
            yield f"{bracketed(first)} {inner} ({bracketed(second)} {sign} {b})"
            yield f"({bracketed(first)} {sign} {b}) {inner} {bracketed(second)}"
            yield f"{bracketed(first)} {inner} {b}"
            yield f"({bracketed(first)} {inner} {b}) {sign} {bracketed(second)}"
        case ast.Call(function, [only], []):
            yield f"{ast.unparse(function)}({bracketed(only)} {sign} {b})"
        case ast.UnaryOp(ast.USub(), operand):
            yield f"-({bracketed(operand)} {sign} {b})"
    match node.right:
        case ast.Call(function, [only], []):
            for first_part in [node.left, *getattr(node.left, "args", [])[:1]]:
                yield f"{ast.unparse(function)}({bracketed(first_part)} {sign} {bracketed(only)})"
        case ast.BinOp(first, op, second):
            inner = SIGN_OF.get(type(op), "**")
            yield f"({a} {sign} {bracketed(first)}) {inner} {bracketed(second)}"


def _calls(node: ast.Call) -> Iterator[str]:
    function, arguments = ast.unparse(node.func), [ast.unparse(each) for each in node.args]
    options = [ast.unparse(each) for each in node.keywords]
    owner, dot, name = function.rpartition(".")

    def call(*given: str, function: str = function) -> str:
        return f"{function}({', '.join(filter(None, given))})"

    for other in (other for family in FAMILIES if name in family for other in family):
        yield call(*arguments, *options, function=f"{owner or '_np'}.{other}")
    yield from (call(each, *options) for each in _rearranged(arguments))
    yield from (call(*arguments, each) for each in _rearranged(options))
    for option in ("axis=0", "axis=1", "ddof=1", "dtype=float") if dot else ():
        yield call(*arguments, *options, option)
    yield from [*arguments, owner]
    match node.args:
        case [ast.BinOp(left, op, right)]:
            sign = SIGN_OF.get(type(op), "**")
            yield f"{call(bracketed(left), *options)} {sign} {bracketed(right)}"
            yield f"{call(bracketed(left), *options)} {sign} {call(bracketed(right), *options)}"
        case [ast.Call(inner, [only], [])]:
            yield f"{ast.unparse(inner)}({call(bracketed(only), *options)})"
    first = "".join(arguments[:1])
    others = {"range": call("1", *arguments), "len": f"{first}.shape[1]"}
    others["exp"] = call(f"-({first})")
    others["ones"] = f"_np.eye(len({ast.unparse(node)}))"
    if name in others:
        yield others[name]


def _renamed(node: ast.expr, names: list[str]) -> Iterator[str]:
    """Yield a node's source with two names swapped, or changed alike, as A, y to A_fit, y_fit."""
    words = re.split(r"(\w+)", ast.unparse(node))
    for first, second in combinations([name for name in names if name in words], 2):
        alike = [(new, new.replace(first, second, 1)) for new in names if first in new]
        for pair in [(second, first), *(each for each in alike if each[1] in names)]:
            change = dict(zip((first, second), pair, strict=True))
            yield "".join(change.get(word, word) for word in words)


def _rearranged(parts: list[str]) -> Iterator[str]:
    """Yield the parts joined by commas, with one left out or with two swapped."""
    for at in range(len(parts)):
        yield ", ".join(parts[:at] + parts[at + 1 :])
    for first, second in combinations(range(len(parts)), 2):
        swapped = list(parts)
        swapped[first], swapped[second] = parts[second], parts[first]
        yield ", ".join(swapped)


def _moves(node: Any) -> Iterator[Edit]:
    body = node.body if isinstance(node, ast.stmt) and hasattr(node, "body") else []

    def moved(line: ast.stmt, start: int, stop: int, *new: ast.stmt) -> Edit:
        return Edit(line, block=(node, _with(node, [*body[:start], *new, *body[stop:]])))

    for at, line in enumerate(body):
        if not (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)):
            yield moved(line, at, at + 1, ast.Pass())
        if isinstance(line, ast.For | ast.While | ast.If):
            first, last = line.body[0], line.body[-1]
            yield moved(last, at, at + 1, _with(line, line.body[:-1]), last)
            yield moved(first, at, at + 1, first, _with(line, line.body[1:]))
            for after in body[at + 1 : at + 2]:
                yield moved(after, at, at + 2, _with(line, [*line.body, after]))
            for start, before in enumerate(body[:at]):
                inside = _with(line, [before, *line.body])
                yield moved(before, start, at + 1, *body[start + 1 : at], inside)
        elif at + 1 < len(body) and not isinstance(body[at + 1], ast.Return):
            yield moved(line, at, at + 2, body[at + 1], line)


def _with(block: Any, body: list[ast.stmt]) -> Any:
    """Return a copy of a block that has another body."""
    changed = copy.copy(block)
    changed.body = body or [ast.Pass()]
    return changed


def bracketed(node: ast.AST) -> str:
    """Return a node's source, in brackets unless it is already one piece."""
    is_one_piece = isinstance(node, ast.Name | ast.Call | ast.Attribute | ast.Subscript)
    return ast.unparse(node) if is_one_piece else f"({ast.unparse(node)})"


def _names_in(tree: ast.FunctionDef) -> list[str]:
    stored = [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
    return list(dict.fromkeys([*(each.arg for each in tree.args.args), *stored]))


def _parts_of(tree: ast.FunctionDef) -> list[ast.stmt | ast.expr]:
    """Return a function's statements and values, but not the `np` or `np.sum` of a call."""
    nodes, names = [node for line in tree.body for node in ast.walk(line)], _names_in(tree)
    skipped: set[ast.AST] = {node.func for node in nodes if isinstance(node, ast.Call)}
    for node in nodes:
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) in ("np", "np.linalg"):
            skipped |= set() if "np" in names else {node.value}
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "print":
            skipped |= set(ast.walk(node))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            skipped.add(node)
    return [
        node
        for node in nodes
        if isinstance(node, ast.stmt | ast.expr) and node not in skipped
        if not isinstance(getattr(node, "ctx", None), ast.Store)
    ]


def _values_in(tree: ast.FunctionDef) -> list[ast.expr]:
    kinds = (ast.Name, ast.BinOp, ast.Call, ast.Subscript, ast.Attribute, ast.Compare, ast.UnaryOp)
    return [node for node in _parts_of(tree) if isinstance(node, (*kinds, ast.List, ast.ListComp))]
