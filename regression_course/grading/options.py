"""The options of `grade` that belong to an assignment, and so are kept in its record."""

from dataclasses import dataclass, field
from datetime import datetime


@dataclass(frozen=True)
class Options:
    """An assignment's options, with their defaults. Each holds until a later run gives another."""

    timeout: int = 10
    memory: int = 1024
    seed: int = 7919  # any but the seed that check() practises with
    sheet: list[str] = field(default_factory=list)
    id_column: str | None = None
    encoding: str = "utf-8"
    attempt: str = "latest"
    due: datetime | None = None
    late_penalty: float = 0
    own_sheets: list[str] = field(default_factory=list)  # files of tasks, from the record's folder
