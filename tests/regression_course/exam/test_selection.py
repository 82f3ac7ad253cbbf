from itertools import combinations
from random import Random
from types import SimpleNamespace

import pytest

from regression_course.exam.selection import chosen


def bank(seed):
    r = Random(seed)
    return [
        SimpleNamespace(
            name=n,
            lesson=n % 3,
            points=r.choice([1, 1.5, 2, 3]),
            minutes=r.randint(2, 9),
            written=n % 4 == 0,
        )
        for n in range(9)
    ]


def size(drills):
    return sum(d.points for d in drills), sum(d.minutes for d in drills)


@pytest.mark.parametrize("seed", range(10))
def test_points_are_exact_whenever_any_choice_can_give_them(seed):
    drills = bank(seed)
    sizes = {size(some) for count in range(10) for some in combinations(drills, count)}
    for points, minutes in [(5, 10), (7, 20), (10, 25), (12, None), (40, None)]:
        if any(p == points and m <= (minutes or 999) for p, m in sizes):
            earned, time = size(chosen(drills, minutes, points))
            assert earned == points and time <= (minutes or 999)
        else:
            with pytest.raises(ValueError, match=r"take \d+ minutes or more|No choice"):
                chosen(drills, minutes, points)
