"""Try each edit. One that passes on all of check's inputs shows where the fault is."""

import ast
import re
import time
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from types import CodeType
from typing import Any

import numpy as np

from helpers._course.checking.compiled import CompiledTask
from helpers._course.checking.findings import Located, Outcome, Repair, Suspect
from helpers._course.checking.judge import outcome_of
from helpers._course.checking.lookup import stored_tasks
from helpers._course.checking.observation import (
    Function,
    Observation,
    copy_of,
    first_change,
    namespace_of,
    observe,
)
from helpers._course.checking.results import all_match, as_plain, matches
from helpers._course.checking.search.budget import Copier
from helpers._course.checking.search.edits import (
    Edit,
    adding_edits,
    edits_with_a_name,
    forgotten_lines,
    moved_lines,
    ordinary_edits,
    restored_in_each_round,
)
from helpers._course.checking.search.program import Definition, NotSearchable, program_of
from helpers._course.shared.locations import course_in_use

FEWEST_STEPS, MOST_STEPS = 2_000, 100_000
Stage = Callable[[ast.FunctionDef], Iterable[Edit | list[Edit]]]
MOST_LINES = 3  # to show; if edits on more would do, the first of them are enough


def locate(function: Function, task: CompiledTask, seen: Observation, end: float) -> Located:
    """Look for the fault of a wrong function, in its own lines and in those that it called."""
    stored = stored_tasks(Path(), course_in_use()) if seen.own_calls else {}
    others = {
        name: CompiledTask.from_stored(other | {"mistakes": []})
        for name, other in stored.items()
        if name != task.name and not other.get("is_question")
    }
    with np.errstate(all="ignore"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they would be about our edits, not the student's code
        return _locate(function, task, seen, others, end)


def _locate(
    function: Function,
    task: CompiledTask,
    seen: Observation,
    others: dict[str, CompiledTask],
    end: float,
) -> Located:
    # On another sheet, a task's name may well mean something else.
    answers = [
        name for name in seen.own_calls if name in others and others[name].sheet == task.sheet
    ]
    for name in reversed(answers):
        helper = namespace_of(function)[name]
        its_own = observe(helper, others[name])
        if outcome_of(others[name], its_own) is not Outcome.PASSED:
            rest = {other: others[other] for other in others if other != name}
            found = _locate(helper, others[name], its_own, rest, end)
            return replace(found, failing_helper=found.failing_helper or name)

    # The search only adds to the feedback. Whatever stops it, the student must still get the rest.
    with suppress(Exception):
        search = Search(function, task, end)
        search.require_the_same_as(seen)
        definitions = search.copier.program.definitions
        # A helper that would pass one of the course's tasks is sound, whatever its name.
        suspected = [
            each
            for name, each in reversed(definitions.items())
            if name not in answers
            if name == task.name or not _answers_one_of(others.values(), each.function, end)
        ]
        is_known = any(all_match(seen.results, m.results, task.tolerance) for m in task.mistakes)
        for stage in STAGES_FOR_A_KNOWN_MISTAKE if is_known else [*STAGES, search.second_edits]:
            for definition in suspected:
                if located := search.among(stage(definition.tree), definition):
                    return located
    return Located()


def _answers_one_of(tasks: Iterable[CompiledTask], function: Function, end: float) -> bool:
    count = function.__code__.co_argcount
    return any(Search(function, t, end).passes([]) for t in tasks if len(t.parameters) == count)


class Search:
    """Runs edited copies of one function on a task's inputs, until the time `end`."""

    def __init__(self, function: Function, task: CompiledTask, end: float) -> None:
        self.task, self.end = task, end
        self.copier = Copier(program_of(function, task.name))
        self.steps = [MOST_STEPS] * len(task.trials)  # that a copy may take on each input
        # Edits that leave a known mistake, by that mistake. A second edit may then mend it.
        self.half_way: dict[int, list[Edit]] = {}

    def require_the_same_as(self, seen: Observation) -> None:
        """Refuse to go on unless the unedited copy does just what the original did."""
        code, results, exception = self.copier.compiled({}), [], None
        for trial in range(len(self.steps)):
            try:
                results.append(self._run(code, trial)[0])
            except Exception as error:
                exception = type(error).__name__
                break
            finally:
                # An edit may take some times as many steps as the function does now.
                used = MOST_STEPS - self.copier.budget.steps
                self.steps[trial] = min(MOST_STEPS, FEWEST_STEPS * trial + 300 + 5 * used)
        if (repr(results), exception) != (
            repr(seen.results),
            seen.failure and seen.failure.exception,
        ):
            raise NotSearchable

    def _run(self, code: CodeType, trial: int) -> tuple[Any, bool]:
        """Return the copy's result on one input, and whether it modified that input."""
        if time.monotonic() > self.end:
            raise TimeoutError
        inputs = self.task.trials[trial]
        arguments = copy_of(inputs)
        result = self.copier.run(code, self.task.name, arguments, self.steps[trial])
        return as_plain(result), first_change(trial, inputs, arguments) is not None

    def passes(self, edits: Sequence[Edit]) -> bool:
        """Return whether the copy with all of these edits is right on every input."""
        task, conventions = self.task, self.task.accepted
        if time.monotonic() > self.end:
            return False
        try:
            code = self.copier.compiled(dict(edit.replacement() for edit in edits))
            for trial in range(len(task.trials)):
                result, has_modified = self._run(code, trial)
                conventions = [c for c in conventions if matches(result, c[trial], task.tolerance)]
                if not conventions or has_modified:
                    if trial == 0 and len(edits) == 1:
                        self._note_if_half_way(edits[0], result)
                    return False
        except Exception:  # most edits are nonsense. An interrupt is not an Exception
            return False
        return True

    def _note_if_half_way(self, edit: Edit, result: Any) -> None:
        for at, (causes, results) in enumerate(self.task.mistakes):
            if len(causes) == 1 and matches(result, results[0], self.task.tolerance):
                self.half_way.setdefault(at, []).append(edit)

    def second_edits(self, tree: ast.FunctionDef) -> Iterator[list[Edit]]:
        """Undo two slips, by adding another edit to one that got half way."""
        nodes = set(ast.walk(tree))
        firsts = [edit for edits in self.half_way.values() for edit in edits[:2]]
        for second in chain(ordinary_edits(tree), adding_edits(tree)):
            yield from ([first, second] for first in firsts if first.node in nodes)

    def among(self, tries: Iterable[Edit | list[Edit]], where: Definition) -> Located | None:
        """Return the places of the edits that pass, if there are any."""
        found: dict[int, Edit] = {}
        tries = iter(tries)
        while time.monotonic() < self.end and (edits := next(tries, None)) is not None:
            if isinstance(edits, list):
                if edits and self.passes(edits):
                    needed = [e for e in edits if not self.passes([o for o in edits if o is not e])]
                    needed = needed if self.passes(needed) else edits
                    return _located(needed, where, are_all_needed=True)
            elif edits.node.lineno not in found and self.passes([edits]):
                found[edits.node.lineno] = edits
        shown = [self._widened(found[line], where.tree) for line in sorted(found)[:MOST_LINES]]
        return _located(shown, where, are_all_needed=False) if found else None

    def _widened(self, edit: Edit, tree: ast.FunctionDef) -> Edit:
        """Widen an edit's node to every part of its line where some edit passes."""
        part: Any = edit.node
        for other in [] if edit.block else chain(ordinary_edits(tree), adding_edits(tree)):
            is_in_its_line = other.node.lineno == edit.node.lineno and not other.block
            if is_in_its_line and other.node not in ast.walk(part) and self.passes([other]):
                while other.node not in ast.walk(part):
                    part = self.copier.parents[part]
        return edit._replace(node=part)


def _repeated_edits(tree: ast.FunctionDef) -> Iterator[list[Edit]]:
    """Undo one slip that was made in several places, as by copying a line."""
    groups: dict[tuple[str, int], dict[ast.AST, Edit]] = {}
    for edit in chain(ordinary_edits(tree), adding_edits(tree)):
        if isinstance(edit.node, ast.expr):
            pattern = _pattern_of(edit)
            for line in (edit.node.lineno, 0):  # within one line, and everywhere
                groups.setdefault((pattern, line), {})[edit.node] = edit
        yield []  # nothing to try yet, but the search can look at its clock
    for group in (group.values() for group in groups.values() if 1 < len(group) <= 12):
        apart = [e for e in group if not any(_holds(e, other) for other in group if other is not e)]
        yield apart if 1 < len(apart) <= 4 else []


# A known mistake is often a sign or a factor, which an edit to a right line can cancel as well.
# So in that case we look only for lines that stand in the wrong place.
STAGES_FOR_A_KNOWN_MISTAKE: list[Stage] = [restored_in_each_round, moved_lines]
STAGES: list[Stage] = [
    restored_in_each_round,
    ordinary_edits,
    adding_edits,
    _repeated_edits,
    forgotten_lines,
    edits_with_a_name,
]


def _pattern_of(edit: Edit) -> str:
    """Describe an edit with its variables numbered, such as "#0 - #1 → #1 - #0"."""
    old = ast.unparse(edit.node)
    variables = [node.id for node in ast.walk(edit.node) if isinstance(node, ast.Name)]
    kept = [name for name in variables if name in re.findall(r"\w+", edit.change)]
    if kept == [old]:
        return f"{old} → {edit.change}"
    words = re.split(r"(\w+)", f"{old} → {edit.change}")
    return "".join(f"#{kept.index(word)}" if word in kept else word for word in words)


def _holds(outer: Edit, inner: Edit) -> bool:
    return inner.node in ast.walk(outer.node)


def _located(edits: list[Edit], where: Definition, *, are_all_needed: bool) -> Located:
    repair = edits[0].repair
    if repair is Repair.CHANGE_ONE and are_all_needed and len(edits) > 1:
        repair = Repair.CHANGE_ALL
    return Located(where.tree.name, sorted(_suspect(edit.node, where) for edit in edits), repair)


def _suspect(part: ast.stmt | ast.expr, where: Definition) -> Suspect:
    lines = [line.encode() for line in where.lines[part.lineno - 1 : part.end_lineno]]
    text = b"\n".join(lines)  # the columns count bytes
    indent = lines[0].removesuffix(lines[0].lstrip())
    ends = part.col_offset, len(text) - len(lines[-1]) + (part.end_col_offset or 0)

    def without_indent(start: bytes) -> str:
        return start.removeprefix(indent).replace(b"\n" + indent, b"\n").decode()

    start, stop = (len(without_indent(text[:end])) for end in ends)
    return Suspect(part.lineno, without_indent(text), (start, stop))
