"""Choose an exam's questions. The choice depends on the options, and never on the seed."""

import math
from collections.abc import Collection, Sequence

from regression_course.tasks.drills import Drill


def named(bank: list[Drill], names: Sequence[str]) -> list[Drill]:
    """Return the drills that have these names, in the order of the names."""
    by_name = {drill.name: drill for drill in bank}
    if unknown := [name for name in names if name not in by_name]:
        raise ValueError(
            f"These lessons have no {unknown[0]}. Leave out FOLDER to list their questions. "
            "Add --lessons for other lessons, or --tasks for a folder of your own drills."
        )
    return [by_name[name] for name in dict.fromkeys(names)]


def chosen(drills: list[Drill], minutes: float | None, points: float | None) -> list[Drill]:
    """Return those of the drills that fill at most `minutes`, and give exactly `points`.

    The lessons get equal shares of the points, and written questions get about a third.
    """
    limit = minutes or math.inf
    needed = _least_minutes(drills, points or 0)
    if needed == math.inf:
        raise ValueError(
            f"No choice of these questions gives exactly {points:g} points. All of them together "
            f"give {total_points(drills):g}. Change --points, or add --lessons."
        )
    if needed > limit:
        raise ValueError(
            f"{points:g} points take {needed:g} minutes or more. Change --minutes or --points."
        )

    def fits(drill: Drill) -> bool:
        time = sum(each.minutes for each in [*taken, drill])
        if points:
            rest = [other for other in left if other is not drill]
            time += _least_minutes(rest, points - total_points([*taken, drill]))
        return time <= limit and time < math.inf

    def rank(drill: Drill) -> tuple[bool, float, float]:
        """Prefer the kind that is due, and then the lesson that has had the least of it."""
        is_writing_due = 3 * written_points(taken) + 2 <= total_points(taken)
        lesson = [other for other in taken if other.lesson == drill.lesson]
        writing = written_points(lesson) if drill.written else 0
        return drill.written != is_writing_due, writing, total_points(lesson)

    taken, left = list[Drill](), list(drills)
    while drill := next(filter(fits, sorted(left, key=rank)), None):
        taken.append(drill)
        left = [other for other in left if other is not drill]
    if not taken:
        raise ValueError("No question fits. Allow more --minutes or --lessons, or add some drills.")
    names = {drill.name for drill in taken}
    return [drill for drill in drills if drill.name in names]


def total_points(drills: Collection[Drill]) -> float:
    return round(sum(drill.points for drill in drills), 6)


def written_points(drills: Collection[Drill]) -> float:
    return total_points([drill for drill in drills if drill.written])


def _least_minutes(drills: list[Drill], points: float) -> float:
    """Return the least time in which some of these drills give exactly these points, or inf."""
    least = {0.0: 0.0}
    for drill in drills:
        for earned, time in list(least.items()):
            if (more := round(earned + drill.points, 6)) <= points + 1e-6:
                least[more] = min(least.get(more, math.inf), time + drill.minutes)
    return least.get(round(points, 6), math.inf)
