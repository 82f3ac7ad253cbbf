"""The options that were typed for one run of `grade`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from regression_course.grading.options import Options
from regression_course.grading.sandbox.runner import CannotConfine

CONFINABLE = ("linux", "darwin")


@dataclass(frozen=True)
class Settings:
    """The command-line options of `grade`. One that was not given is None, or empty."""

    timeout: int | None = None
    memory: int | None = None
    seed: int | None = None
    jobs: int = 1
    force: bool = False
    no_isolation: bool = False
    sheet: Sequence[str] = ()
    marks: Sequence[Path] = ()
    forget: Sequence[str] = ()
    gradebook: Path | None = None
    assignment: str | None = None
    id_column: str | None = None
    attempt: str | None = None
    due: datetime | None = None
    late_penalty: float | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if not self.no_isolation and sys.platform not in CONFINABLE:
            raise CannotConfine("there is no way to do it on this system")

    def over(self, earlier: Options) -> Options:
        """Return the assignment's options: those given now, and the earlier ones for the rest."""
        given = {name: getattr(self, name, None) for name in vars(earlier)}
        return replace(earlier, **{k: v for k, v in given.items() if v not in (None, (), [])})
