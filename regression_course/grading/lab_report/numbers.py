"""The numbers that a report should have, from its own data and from its own earlier answers."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

import numpy as np

from helpers.lab.lab_report import NUMBERS, RATE, SHARES, STEPS
from helpers.lab.own_data import OwnData
from helpers.numerics.inputs import Floats
from helpers.numerics.model import add_ones
from helpers.numerics.surface import surface_of

TOLERANCE = 1e-3  # four significant digits are always enough
TIE = 1e-4  # rates whose validation MSEs are this close are equally good
# Few of these agree by chance, so two that are a classmate's are no accident.
TELLING = ("slope", "intercept", "line_mse", "final_mse", "limit", "validation_mse")
MSES = ("line_mse", "final_mse", "validation_mse")
NOT_THE_MSE: list[Callable[[float], float]] = [lambda mse: mse / 2, math.sqrt]  # J, and the RMSE

Descent = Callable[[float], Floats]  # from a rate to the first θ and the last
Numbers = Mapping[str, float | None]


class Grade(Enum):
    RIGHT = auto()
    FOLLOWS = auto()  # from an earlier slip, which has been charged
    WRONG = auto()
    MISSING = auto()


@dataclass
class OwnResults:
    """From the student's functions, if those were wrong."""

    line: list[float] = field(default_factory=list)
    thetas: dict[float, Floats] = field(default_factory=dict)


def agree(given: float | None, wanted: float) -> bool:
    return given is not None and math.isclose(given, wanted, rel_tol=TOLERANCE)


def right_numbers(data: OwnData) -> dict[str, float]:
    """Where several are right, the best."""
    right: dict[str, float] = {}
    descent = _right_descent(data)
    for name in NUMBERS:
        right[name] = next(_following(name, data, right, descent))
    return right


def grade_numbers(data: OwnData, given: Numbers, own: OwnResults) -> dict[str, Grade]:
    right, descent = right_numbers(data), _right_descent(data)
    earlier = right | {name: value for name, value in given.items() if value is not None}

    def own_descent(rate: float) -> Floats:
        return own.thetas.get(rate, np.full((2, data.X_train.shape[1] + 1), np.nan))

    def grade(name: str) -> Grade:
        value = given.get(name)
        if any(agree(value, wanted) for wanted in _following(name, data, right, descent)):
            return Grade.RIGHT
        from_own = list(_following(name, data, earlier, own_descent))
        if own.thetas and given.get("limit") and not any(map(math.isfinite, from_own)):
            return Grade.FOLLOWS  # their runs all overflow, which leaves nothing to record
        if value is None:
            return Grade.MISSING
        following = [*_following(name, data, earlier, descent), *from_own]
        if name in ("slope", "intercept"):  # in either order, as the function may have swapped them
            following += own.line
        for before in MSES[: MSES.index(name)] if name in MSES else []:
            for mistake in NOT_THE_MSE:
                if agree(
                    given.get(before), mistake(next(_following(before, data, earlier, descent)))
                ):
                    following += [mistake(wanted) for wanted in following]
        return Grade.FOLLOWS if any(agree(value, wanted) for wanted in following) else Grade.WRONG

    with np.errstate(all="ignore"):  # some of the runs diverge
        return {name: grade(name) for name in NUMBERS}


def _right_descent(data: OwnData) -> Descent:
    surface = surface_of(data.X_train, data.y_train)
    return lambda rate: surface.thetas(rate, [0, STEPS])


def _following(
    name: str, data: OwnData, earlier: Mapping[str, float], descent: Descent
) -> Iterator[float]:
    """The values of one number that follow from these earlier ones."""

    def mse(rate: float, X: Floats = data.X_train, y: Floats = data.y_train, at: int = -1) -> float:
        return float(np.mean((add_ones(X) @ descent(rate)[at] - y) ** 2))

    def validation_mse(rate: float) -> float:
        return mse(rate, data.X_valid, data.y_valid)

    rates = [share * earlier.get("limit", 0) for share in SHARES]
    match name:
        case "slope" | "intercept":
            yield float(np.polyfit(data.x, data.y, 1)[int(name == "intercept")])
        case "line_mse":
            yield float(np.mean((earlier["intercept"] + earlier["slope"] * data.x - data.y) ** 2))
        case "final_mse":
            yield mse(RATE)
        case "limit":
            yield surface_of(data.X_train, data.y_train).limit
        case "largest_stable_rate":
            yield from [rate for rate in rates if mse(rate) < mse(rate, at=0)][-1:]
        case "best_rate":
            scores = sorted((s, rate) for rate in rates if math.isfinite(s := validation_mse(rate)))
            yield from (rate for score, rate in scores if score <= (1 + TIE) * scores[0][0])
        case "validation_mse":
            yield validation_mse(earlier["best_rate"])
