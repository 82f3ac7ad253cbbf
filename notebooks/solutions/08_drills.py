"""Lesson 8: your own data."""

import math
from random import Random
from statistics import mean, median

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (r.randint(2, 9), r.randint(3, 12), r.randint(3, 8)),
    ask="Besides its target, a table has an id, {numbers} columns of numbers, a district with "
    "{districts} labels, and a kind of heating with {kinds}. No label is rare. How many "
    "features does the model get, not counting the intercept?",
    working="The id gives none. Each category gives a column for every label but its reference: "
    "{numbers} + ({districts} − 1) + ({kinds} − 1) = {answer}.",
    mistakes=[
        Mistake(
            "no reference left out",
            "A full set of columns would add up to the column of ones.",
            lambda answer: answer + 2,
        ),
        Mistake(
            "one column too many",
            "The id gives none, and each category loses one.",
            lambda answer: answer + 1,
        ),
        Mistake(
            "labels taken as numbers",
            "Each label needs a weight of its own.",
            lambda numbers: numbers + 2,
        ),
    ],
    minutes=2,
)
def count_the_features(numbers: int, districts: int, kinds: int) -> int:
    return numbers + districts - 1 + kinds - 1


def _ages(random: Random) -> Inputs:
    return random.sample([*random.sample(range(18, 60), 4), 999], 5), random.sample(
        range(30, 80), 3
    )


@drill(
    draw=_ages,
    ask="In a column of ages, 999 stands for unknown. The training rows have {train}. The test "
    "rows have {test} and a gap. Which value should fill that gap, if gaps get the median?",
    working="Use the training rows only, without the code: {known}. Their median lies halfway "
    "between the middle two, at {answer}.",
    mistakes=[
        Mistake("the code taken for an age", "Take it out first.", lambda train: median(train)),
        Mistake(
            "the test rows used",
            "Learn everything from the training rows.",
            lambda test: median(test),
        ),
        Mistake(
            "the mean for the median",
            "Sort the values, and take the middle.",
            lambda known: mean(known),
        ),
    ],
)
def fill_a_gap(train: list[int], test: list[int]) -> float:
    known = sorted(age for age in train if age != 999)
    return (known[1] + known[2]) / 2


@drill(
    draw=lambda r: (r.randint(15, 35) / 10, r.choice([0.01, 0.02, 0.025]), 10 * r.randint(3, 10)),
    ask="A model predicts ln(price) = {intercept} + {weight} × area, with the natural logarithm. "
    "What price does it predict for an area of {area}?",
    working="The logarithm is {intercept} + {weight} × {area} = {logarithm}. Undo it: "
    "exp({logarithm}) = {answer}.",
    mistakes=[
        Mistake(
            "the logarithm itself",
            "Turn it back into the target's unit.",
            lambda logarithm: logarithm,
        ),
        Mistake(
            "base ten", "The natural logarithm is undone by exp.", lambda logarithm: 10**logarithm
        ),
        Mistake(
            "each term undone by itself",
            "Add first, and then take exp.",
            lambda intercept, weight, area: math.exp(intercept) + math.exp(weight * area),
        ),
    ],
    minutes=2,
)
def back_from_a_logarithm(intercept: float, weight: float, area: int) -> float:
    logarithm = intercept + weight * area
    return math.exp(logarithm)


@drill(
    draw=lambda r: (10 * r.randint(20, 40), 5 * r.randint(-12, -2), 5 * r.randint(2, 12)),
    ask="A district is centre, north or south. With the centre as the reference, the intercept is "
    "{intercept}, north has the weight {north}, and south has {south}. You fit again, with "
    "north as the reference. What is south's weight now?",
    working="A weight is the difference from the reference, and the predictions do not change. "
    "South lies {south} − {north} = {answer} above north.",
    mistakes=[
        Mistake(
            "the weight left as it was", "It was measured from the centre.", lambda south: south
        ),
        Mistake(
            "the weights added",
            "You need the distance from north to south.",
            lambda south, north: south + north,
        ),
        Mistake(
            "a prediction for a weight",
            "The intercept belongs to the reference.",
            lambda intercept, south: intercept + south,
        ),
    ],
)
def another_reference(intercept: int, north: int, south: int) -> float:
    return float(south - north)


TABLES = [
    (
        N_(
            "You have {count} unrelated wines, each tasted once, and want to rate more wines like "
            "them."
        ),
        N_("The rows are unrelated, so a random part of them stands for new wines."),
    ),
    (
        N_("You have a shop's sales on {count} days in a row, and want to predict next month's."),
        N_(
            "The model will be used on later days, so it must be tested on days after those that "
            "it learned from."
        ),
    ),
    (
        N_(
            "You have ten readings from each of {count} patients, and want to predict for new "
            "patients."
        ),
        N_(
            "Rows of one patient resemble each other. Only patients whom the model has never seen "
            "stand for new ones."
        ),
    ),
]


@drill(
    draw=lambda r: (case := r.randrange(3), *TABLES[case], 10 * r.randint(12, 90)),
    ask="{table} Which rows should be the test set?",
    options=[
        (
            "A random fifth of the rows.",
            "related rows overlooked",
            "A test row would then have close relatives in training.",
        ),
        ("The latest fifth, by date.", "time blamed", "Is the model meant for a later time?"),
        (
            "All the rows of some of the people or things measured.",
            "groups blamed",
            "Do several rows come from one person or thing?",
        ),
        (
            "The fifth with the highest targets.",
            "a split by the target",
            "The test rows must resemble those that the model is meant for.",
        ),
    ],
    working="{reason}",
    minutes=2,
)
def choose_a_split(case: int, table: str, reason: str, count: int) -> int:
    return case
