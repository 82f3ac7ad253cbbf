"""How reading and preparing a table grow with its size."""

import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.timing import seconds
from helpers import load_wine, prepare, read_table


def load(path: Path) -> None:
    prepare(read_table(path), "quality")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for suffix, copies in [("csv", 1), ("csv", 10), ("csv", 100), ("xlsx", 1), ("xlsx", 10)]:
            path, table = Path(folder) / f"wine.{suffix}", pd.concat([load_wine()] * copies)
            (table.to_csv if suffix == "csv" else table.to_excel)(path, index=False)
            elapsed = seconds(partial(load, path))
            tracemalloc.start()  # in a second run, because tracing is slow
            load(path)
            peak = tracemalloc.get_traced_memory()[1] / 2**20
            tracemalloc.stop()
            work = f"read_table and prepare, {copies}× wine as {suffix}"
            print(f"{work:46} {elapsed:5.2f} s {peak:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
