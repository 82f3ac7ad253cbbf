"""Timing two ways of doing the same work, in turn, so that both meet the same load."""

import time
from collections.abc import Callable
from statistics import median

Work = Callable[[], object]


def seconds(work: Work) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(ours: Work, baseline: Work, rounds: int) -> tuple[float, float]:
    ours()  # imports and caches are not part of the work
    pairs = [(seconds(ours), seconds(baseline)) for _ in range(rounds)]
    return median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)


def report(work: str, ours: float, baseline: float, target: str) -> None:
    times = f"{1000 * ours:8.2f} ms against {1000 * baseline:9.2f} ms"
    print(f"{work:46} {times} {baseline / ours:7.2f}×  (target: {target})", flush=True)
