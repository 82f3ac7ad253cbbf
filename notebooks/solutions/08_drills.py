"""Lesson 8: your own data."""

import math
from random import Random
from statistics import mean, median

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill


@drill(
    draw=lambda r: (r.randint(2, 9), r.randint(3, 12), r.randint(3, 8)),
    ask="A table has a target, an identifier, {numbers} columns of numbers, and two "
    "category columns. The district has {districts} labels, and the kind of heating "
    "has {kinds} labels. No label is rare. How many features does the model get? Do "
    "not count the intercept.",
    working="The identifier gives no feature. Each category gives a column for every label "
    "except its reference: {numbers} + ({districts} − 1) + ({kinds} − 1) = {answer}.",
    mistakes=[
        Mistake(
            "no reference left out",
            "In each category, one label is the reference, and it gets no column.",
            lambda answer: answer + 2,
        ),
        Mistake(
            "one column too many",
            "The identifier gives no feature, and the reference of each category gets no column.",
            lambda answer: answer + 1,
        ),
        Mistake(
            "labels taken as numbers",
            "A category does not become a single feature. Every label except the reference "
            "gets a column of its own.",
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
    ask="In a column of ages, 999 means unknown. The training rows have {train}. The test "
    "rows have {test} and one gap (a missing value). Gaps are filled with a median. "
    "Which value should fill this gap?",
    working="Use the training rows only, and leave out 999: {known}. Their median is halfway "
    "between the two middle values, so it is {answer}.",
    mistakes=[
        Mistake(
            "the code taken for an age",
            "999 is not a real age. Remove it before you find the median.",
            lambda train: median(train),
        ),
        Mistake(
            "the test rows used",
            "Find the median from the training rows only.",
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
    working="The logarithm of the price is {intercept} + {weight} × {area} = {logarithm}. So "
    "the price is exp({logarithm}) = {answer}.",
    mistakes=[
        Mistake(
            "the logarithm itself",
            "That is the logarithm of the price. One more step gives the price itself.",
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
    ask="A model has one category, the district, with the labels centre, north and south. "
    "With the centre as the reference, the intercept is {intercept}, the weight of "
    "north is {north}, and the weight of south is {south}. You fit again, with north "
    "as the reference. What is the weight of south now?",
    working="The predictions do not change. The new weight is the prediction for south minus "
    "the prediction for north, the new reference: {south} − {north} = {answer}.",
    mistakes=[
        Mistake(
            "the weight left as it was",
            "That weight compares south with the centre. The new weight must compare south "
            "with north.",
            lambda south: south,
        ),
        Mistake(
            "the weights added",
            "You need the difference between the predictions for south and for north.",
            lambda south, north: south + north,
        ),
        Mistake(
            "a prediction for a weight",
            "That is the prediction for south. A weight is the difference between two predictions.",
            lambda intercept, south: intercept + south,
        ),
    ],
)
def another_reference(intercept: int, north: int, south: int) -> float:
    return float(south - north)


TABLES = [
    (
        N_(
            "You have {count} unrelated wines, and each was tasted once. You want to predict "
            "the ratings of more wines of the same kind."
        ),
        N_("The rows are unrelated, so randomly chosen rows are similar to new wines."),
    ),
    (
        N_(
            "You have a shop's sales for {count} consecutive days. You want to predict next "
            "month's sales."
        ),
        N_(
            "The model will be used on later days, so the test days must come after the "
            "training days."
        ),
    ),
    (
        N_(
            "You have ten measurements from each of {count} patients. You want to predict for "
            "new patients."
        ),
        N_(
            "The rows of one patient are similar to each other. To imitate new patients, the "
            "test must use patients who have no training rows."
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
            "Each test row would then be very similar to some training rows, so the test "
            "would be too easy.",
        ),
        (
            "The latest fifth, by date.",
            "time blamed",
            "Will this model be used to predict the future?",
        ),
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
