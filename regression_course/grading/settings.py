"""The options of `grade`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from regression_course.grading.sandbox.runner import CannotConfine

CONFINABLE = ("linux", "darwin")


@dataclass(frozen=True)
class Settings:
    """The command-line options of `grade`, checked against each other."""

    timeout: int
    memory: int
    seed: int
    jobs: int
    force: bool
    no_isolation: bool
    sheet: Sequence[str] = ()
    marks: Sequence[Path] = ()
    gradebook: Path | None = None
    assignment: str | None = None
    id_column: str | None = None
    attempt: str | None = None
    due: datetime | None = None
    late_penalty: float | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        for name in ("assignment", "id_column", "attempt", "due", "late_penalty"):
            if getattr(self, name) and not self.gradebook:
                raise ValueError(f"--{name.replace('_', '-')} needs --gradebook. Add it.")
        if not self.no_isolation and sys.platform not in CONFINABLE:
            raise CannotConfine("there is no way to do it on this system")
