"""Tell a lecturer why a notebook's cell failed under nbval, and what to do next."""

import re
from collections.abc import Sequence
from textwrap import indent

from nbformat import NotebookNode

MOST_LINES = 20  # of each piece of code or output
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
IF_IT_DIFFERS = (
    "If the new output is right, save it by running: regression-course refresh\n"
    "Then read the text around the cell, which may quote the old output.\n"
    "If you have changed nothing, install the pinned versions: pip install -r requirements.txt"
)
IF_IT_STOPPED = (
    "Mend the cell, and run: regression-course refresh\n"
    "The later cells of this notebook were not run."
)
IF_IT_IS_GENERATED = (
    "This notebook is generated. Make any change in the English lesson or in the sheet's solution."
)


def account_of(
    name: str,
    notebook: NotebookNode,
    cell: NotebookNode,
    outputs: Sequence[NotebookNode],
    *,
    is_generated: bool,
) -> str:
    """Return the whole message for a cell that gave these outputs in place of its saved ones."""
    has_stopped = stopped_with_an_error(cell, outputs)
    happened = "stopped with an error" if has_stopped else "gave another output than the saved one"
    saved, new = _text_of(cell.outputs), _text_of(outputs)
    if saved == new:  # a table's plain text can leave out the part that differs
        saved, new = (_text_of(each, "text/html") for each in (cell.outputs, outputs))
    # Show both from just above their first difference.
    same = next((at for at, (a, b) in enumerate(zip(saved, new, strict=False)) if a != b), None)
    start = max(0, (min(len(saved), len(new)) if same is None else same) - MOST_LINES // 2)
    parts = [f"In {name}, {_place_of(cell, notebook)} {happened}."]
    parts.append(_block("The cell:", cell.source.splitlines()))
    if cell.execution_count is not None:
        parts.append(_block("What was saved:", saved, start))
    parts.append(_block("What came out:", new, 0 if has_stopped else start))
    parts.append(IF_IT_STOPPED if has_stopped else IF_IT_DIFFERS)
    return "\n\n".join([*parts, IF_IT_IS_GENERATED] if is_generated else parts)


def stopped_with_an_error(cell: NotebookNode, outputs: Sequence[NotebookNode]) -> bool:
    """Return whether the cell raised an error, although its saved outputs have none."""
    was_saved, came_out = (
        any(output.output_type == "error" for output in each) for each in (cell.outputs, outputs)
    )
    return came_out and not was_saved


def _place_of(cell: NotebookNode, notebook: NotebookNode) -> str:
    at = next(at for at, each in enumerate(notebook.cells) if each is cell)
    prose = "\n".join(each.source for each in notebook.cells[:at] if each.cell_type == "markdown")
    clues = [f"marked [{cell.execution_count}]"] if cell.execution_count else []
    clues += [f"under “{heading}”" for heading in HEADING.findall(prose)[-1:]]
    return f"cell {at + 1} ({', '.join(clues)})" if clues else f"cell {at + 1}"


def _text_of(outputs: Sequence[NotebookNode], kind: str = "text/plain") -> list[str]:
    pieces = []
    for output in outputs:
        if output.output_type == "error":
            pieces.append(f"{output.ename}: {output.evalue}\n")
        elif output.output_type == "stream":
            pieces.append(output.text)
        elif kind in output.data:
            pieces.append(output.data[kind] + "\n")
    return COLOUR.sub("", "".join(pieces)).splitlines()


def _block(title: str, lines: list[str], start: int = 0) -> str:
    shown = [line[:200] for line in lines[start : start + MOST_LINES]] or ["(nothing)"]
    shown = ["…"] * (start > 0) + shown + ["…"] * (len(lines) > start + MOST_LINES)
    return title + "\n" + indent("\n".join(shown), "    ")
