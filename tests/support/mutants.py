"""Mutation testing of check: make every one-slip variant of many right answers, and check each.

    python -m tests.support.mutants               all of them, which takes about 45 minutes
    python -m tests.support.mutants --sample 200  a seeded sample

check must finish each within the limits, and any that gets a tick must pass on further inputs.
The slips are written here afresh, so that they do not merely undo the edits that check tries.
"""

import argparse
import ast
import copy
import multiprocessing
import random
import resource
import signal
import sys
import time
import warnings
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import psutil

from helpers import check
from helpers._course.checking.observation import observe
from regression_course.tasks.compiler import on_inputs
from tests.support.answers import TASKS, run_cell
from tests.support.styles import right_answers

MOST_SECONDS, MOST_BYTES, FURTHER_INPUTS = 3, 10**9, 200
CONFUSED = """zeros ones|zeros_like ones_like|sum mean|mean median|min max|argmin argmax|std var
    |any all|hstack vstack|column_stack vstack|c_ r_|maximum max|minimum min|maximum minimum
    |nanmedian median|nanargmin argmin|percentile quantile|ceil floor|append extend|sqrt square
    |log log10|isnan isfinite|solve dot"""
PAIRS = [pair.split() for pair in CONFUSED.split("|")]
OTHER_SIGNS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Pow],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.MatMult: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt],
}


def changed(node, **fields):
    new = copy.copy(node)
    vars(new).update(fields)
    return new


def slips(node, names):
    """Yield what a student might write in place of this node. A list is several statements."""
    match node:
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other) for other in names if other != name)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.parse(f"{value - 1}", mode="eval").body)
            yield from (ast.Call(ast.Name("int"), [ast.Name(n)], []) for n in names if not value)
        case ast.BinOp(left, op, right):
            yield from (changed(node, op=other()) for other in OTHER_SIGNS.get(type(op), []))
            yield from (left, right)
            if not isinstance(op, ast.Add | ast.Mult):
                yield changed(node, left=right, right=left)
            if isinstance(right, ast.BinOp):  # forgotten brackets
                yield changed(right, left=changed(node, right=right.left))
            if isinstance(left, ast.BinOp):
                yield changed(left, right=changed(node, left=left.right))
        case ast.BoolOp(op):
            yield from (changed(node, op=other()) for other in OTHER_SIGNS[type(op)])
        case ast.Compare(_, [op]):
            yield from (changed(node, ops=[other()]) for other in OTHER_SIGNS.get(type(op), []))
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Attribute(value, name):
            others = [pair[1 - pair.index(name)] for pair in PAIRS if name in pair]
            yield from (changed(node, attr=other) for other in others)
            yield from [value] * (name == "T")
        case ast.Subscript(value, index, ast.Load()):
            yield from (value, ast.Call(value, [index], []))
        case ast.Slice(lower, upper):
            yield from [changed(node, lower=upper, upper=lower)] * bool(lower or upper)
        case ast.Call(function, arguments, options):
            yield from arguments[:1] or [function]
            yield from [changed(node, args=arguments[::-1])] * (len(arguments) > 1)
            yield from (changed(node, keywords=[o for o in options if o is not k]) for k in options)
        case ast.Tuple(parts, ast.Load()) | ast.List(parts, ast.Load()) if len(parts) > 1:
            yield from (changed(node, elts=parts[::-1]), parts[0])
        case ast.AugAssign(target, op, value):
            yield from (changed(node, op=other()) for other in OTHER_SIGNS.get(type(op), []))
            yield from (ast.Assign([target], value, lineno=0), ast.Pass())
        case ast.Assign() | ast.Expr() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Return(value) if value:
            yield ast.Expr(value)
        case ast.For(body=body) | ast.While(body=body) | ast.If(body=body) if len(body) > 1:
            yield [changed(node, body=body[:-1]), body[-1]]  # the last line is not indented


def variants_of(source):
    """Return the source of every variant that Python can read, each once."""
    tree, found = ast.parse(source), {}
    for function in tree.body[1:]:
        nodes = list(ast.walk(function))
        stored = [n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store]
        names = list(dict.fromkeys([*(each.arg for each in function.args.args), *stored]))
        for parent in nodes:
            for field, old in list(ast.iter_fields(parent)):
                for new in _replacements(old, names):
                    setattr(parent, field, new)
                    found[ast.unparse(tree)] = None
                    setattr(parent, field, old)
    return [each for each in found if each != source and _compiles(each)]


def _replacements(old, names):
    if not isinstance(old, list):
        yield from slips(old, names)
        return
    for at, node in enumerate(old):
        for new in slips(node, names):
            yield [*old[:at], *(new if isinstance(new, list) else [new]), *old[at + 1 :]]
        if isinstance(node, ast.For | ast.While):  # the line after or before it is indented
            for after in old[at + 1 : at + 2]:
                yield [*old[:at], changed(node, body=[*node.body, after]), *old[at + 2 :]]
            for before in old[at - 1 : at] if at else []:
                yield [*old[: at - 1], changed(node, body=[before, *node.body]), *old[at + 1 :]]


def _compiles(source):
    try:
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            return bool(compile(source, "variant", "exec"))
    except SyntaxError:
        return False


@cache
def further_inputs(name):
    """The task on inputs that check does not have, with every number of rows from 4 to 31."""
    task = TASKS[name]

    def any_size(generator, _rows):
        return task.make_inputs(generator, int(generator.integers(4, 32)))

    return on_inputs(replace(task, make_inputs=any_size), seed=2027, rounds=FURTHER_INPUTS // 6 + 1)


def limit_this_process():
    # Twice the limit, so that a breach shows in the peak and is not hidden by a MemoryError.
    most = psutil.Process().memory_info().vms + 2 * MOST_BYTES
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def examine(variant):
    """Return what check made of it, its CPU time, the peak memory so far, and any fault."""
    name, source = variant
    earlier_peak = _peak()
    signal.setitimer(signal.ITIMER_PROF, 20 * MOST_SECONDS)  # ends the run if check never does
    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):  # wrong code warns
        function, started = run_cell(source)[name], time.process_time()
        feedback = check(function)
        seconds, further = time.process_time() - started, further_inputs(name)
        is_false_tick = feedback.passed and not further.accepts(observe(function, further).results)
    signal.setitimer(signal.ITIMER_PROF, 0)
    peak = _peak()
    is_too_large = peak > max(MOST_BYTES, earlier_peak)  # a peak stays, so blame only its cause
    faults = ["a false tick"] * is_false_tick + ["too slow"] * (seconds > MOST_SECONDS)
    faults += ["too much memory"] * (is_too_large or "MemoryError" in feedback.message)
    is_explained = bool(feedback.verdict.causes or feedback.lines)
    result = "ticks" if feedback.passed else "a cause or a line" if is_explained else "an example"
    return result, seconds, peak, faults


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sample", type=int, help="how many to draw")
    sample, chance = parser.parse_args().sample, random.Random(0)
    answers = list(right_answers())
    if sample:
        drawn = chance.choices(answers, k=sample)
        variants = [(name, chance.choice(variants_of(source))) for name, source in drawn]
    else:
        variants = [(name, each) for name, source in answers for each in variants_of(source)]
    counts, longest, largest, failed = Counter(), 0, 0, 0
    forking = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(1 if sample else None, forking, limit_this_process) as pool:
        outcomes = pool.map(examine, variants, chunksize=20)
        for (_name, source), (result, seconds, peak, faults) in zip(
            variants, outcomes, strict=True
        ):
            counts[result] += 1
            longest, largest = max(longest, seconds), max(largest, peak)
            if faults:
                failed += 1
                print(f"{', '.join(faults)} ({seconds:.1f} s):\n{source}\n", flush=True)
    print(f"{len(variants)} variants of {len(answers)} right answers: {dict(counts)}")
    print(
        f"The longest took {longest:.2f} s, the peak was {largest / 1e6:.0f} MB; {failed} failed."
    )
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
