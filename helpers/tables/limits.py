"""The largest tables that we take on. Anything larger is refused before the slow work starts."""

MAX_BYTES = 200_000_000  # for a workbook, its size once unpacked
MAX_FILE_COLUMNS = 2000
MAX_FEATURES = 500  # after text columns are encoded
MAX_CELLS = 100_000_000  # rows times columns, both as read and as encoded


def require_at_most(limit: int, found: int, what: str, remedy: str) -> None:
    if found > limit:
        raise ValueError(f"There are {found:,} {what}, and the limit is {limit:,}. {remedy}")
