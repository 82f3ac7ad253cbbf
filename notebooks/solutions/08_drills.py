"""Lesson 8: your own data."""

import math
from random import Random
from statistics import fmean, mean, median

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill

USES = [
    (
        N_(
            "A fault erased some records, scattered over all the shops and days. You want to "
            "estimate those sales."
        ),
        N_(
            "The erased records are scattered among the known ones. Test rows that are chosen at "
            "random are scattered in the same way."
        ),
    ),
    (
        N_("You want to predict next month's sales in the same shops."),
        N_(
            "The model will be used on later days, so the test days must come after the "
            "training days."
        ),
    ),
    (
        N_("You want to estimate the sales on the same days in shops that are not in the table."),
        N_(
            "The rows of one shop are similar to each other. To imitate new shops, the test must "
            "use shops that have no training rows."
        ),
    ),
]


@drill(
    draw=lambda r: (r.randrange(3), 5 * r.randint(4, 16), 10 * r.randint(15, 60)),
    ask="A table has the daily sales of {shops} shops over {days} days. Each row is one shop on "
    "one day. {use} Which rows should be the test set?",
    options=[
        (
            "A fifth of the rows, chosen at random.",
            "related rows overlooked",
            "The model would be trained on the same shops and the same days as it is tested on, "
            "so the test would be easier than the real task.",
        ),
        (
            "All the rows of the last fifth of the days.",
            "time blamed",
            "Will this model be used to predict the future?",
        ),
        (
            "All the rows of a fifth of the shops.",
            "groups blamed",
            "Will this model be used for shops that it has never seen?",
        ),
    ],
    working="{reason}",
    minutes=2,
)
def choose_a_split(case: int, shops: int, days: int) -> int:
    use, reason = USES[case]
    return case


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


COLUMNS = [
    (
        N_("the distance to the nearest station, in metres"),
        N_("A distance is an amount, so the model can multiply it by one weight."),
    ),
    (
        N_("the postcode of the district"),
        N_(
            "A postcode names a place, and is not an amount. Many rows share each postcode, so "
            "the column is a category."
        ),
    ),
    (
        N_("the serial number of the electricity meter"),
        N_(
            "A serial number is not an amount, and each row has its own. The column is an "
            "identifier, so the model has nothing to learn from it."
        ),
    ),
]


def _column_of_numbers(random: Random) -> Inputs:
    case, rows = random.randrange(3), 10 * random.randint(30, 60)
    distinct = [rows - random.randint(20, 45), random.randint(6, 12), rows][case]
    return case, rows, distinct, random.sample(range(1010, 3990), 3)


@drill(
    draw=_column_of_numbers,
    ask="You want to predict rents from a table of {rows} apartments. One column holds {column}. "
    "It has {distinct} different values, such as {examples}. How should you treat this column?",
    options=["As an amount.", "As a category.", "As an identifier."],
    hint="Is each value an amount, the name of a group of rows, or the name of a single row?",
    working="{reason}",
    minutes=2,
)
def role_of_a_column(case: int, rows: int, distinct: int, examples: list[int]) -> int:
    column, reason = COLUMNS[case]
    return case


def _ages(random: Random) -> Inputs:
    train = [*random.sample(range(18, 60), 4), 999]
    return random.sample(train, 5), random.sample(range(30, 80), 3)


@drill(
    draw=_ages,
    ask="In a column of ages, 999 means unknown. The five training rows have the ages {train}. "
    "Three test rows have the ages {test}. The fourth test row has a gap (a missing value), which "
    "you want to fill with a median. Which value should fill this gap?",
    working="Use the training rows only, and leave out 999: {known}. Their median is halfway "
    "between the two middle values, so it is {answer}.",
    decimals=1,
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
            "all the rows used",
            "Find the median from the training rows only.",
            lambda known, test: median(known + test),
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
    draw=lambda r: (10 * r.randint(20, 40), 5 * r.randint(-12, -2), 5 * r.randint(2, 12)),
    ask="A model predicts a price from one category, the district. With the centre as the "
    "reference, it predicts {intercept} for the centre, {in_north} for north, and {in_south} for "
    "south. You fit again, with north as the reference. What is the weight of south now?",
    working="The predictions do not change. The new weight is the prediction for south minus "
    "the prediction for north, the new reference: {in_south} − {in_north} = {answer}.",
    mistakes=[
        Mistake(
            "the weight left as it was",
            "That weight compares south with the centre. The new weight must compare south "
            "with north.",
            lambda south: south,
        ),
        Mistake(
            "the sign reversed",
            "Subtract the prediction for the reference from the prediction for south.",
            lambda answer: -answer,
        ),
        Mistake(
            "a prediction for a weight",
            "That is the prediction for south. A weight is the difference between two predictions.",
            lambda in_south: in_south,
        ),
    ],
)
def another_reference(intercept: int, north: int, south: int) -> int:
    in_north, in_south = intercept + north, intercept + south
    return in_south - in_north


# What to do with a row whose rent is unknown, whose age is unknown, or whose building is very old.
UNUSUAL_ROWS = [
    N_("The target is unknown, so this row has no right answer for the model to learn from."),
    N_(
        "Only one feature is unknown. A typical value in its place lets the model learn from "
        "the rest of the row."
    ),
    N_("The row is unusual, but it is a real example, so it should stay as it is."),
]


def _unusual_rows(random: Random) -> Inputs:
    """Draw two rows. Knowing that a feature's gap can be filled never decides both of them."""
    useful = random.sample([1, 2], 2)
    kinds = random.choice([useful, [0, useful[0]], [useful[0], 0], [0, 0]])
    areas = random.sample(range(35, 121), 2)
    ages = [[random.randint(5, 60), 9999, random.randint(210, 390)][kind] for kind in kinds]
    rents = [
        10 * round(area * random.uniform(1, 1.5)) if kind else 9999
        for kind, area in zip(kinds, areas, strict=True)
    ]
    return kinds, areas, ages, rents


@drill(
    draw=_unusual_rows,
    ask="You want to predict the rent of any apartment in a town, and to lose no useful "
    "information. In these two training rows, 9999 means unknown, and the owners have confirmed "
    "all the other values. Which of the rows should you remove?\n\n"
    "| Row | Area (m²) | Age of the building (years) | Rent (euros) |\n"
    "|---|---|---|---|\n"
    "| 1 | {areas[0]} | {ages[0]} | {rents[0]} |\n"
    "| 2 | {areas[1]} | {ages[1]} | {rents[1]} |",
    options=["Neither row.", "Only row 1.", "Only row 2.", "Both rows."],
    shuffle=False,
    hint="For each row, ask whether the model can still learn something true from it.",
    working="Row 1: {first} Row 2: {second}",
    minutes=2,
)
def handle_an_unusual_row(
    kinds: list[int], areas: list[int], ages: list[int], rents: list[int]
) -> int:
    first, second = (UNUSUAL_ROWS[kind] for kind in kinds)
    return (kinds[0] == 0) + 2 * (kinds[1] == 0)


@drill(
    draw=lambda r: (
        r.randint(35, 49) / 10,
        r.choice([0.008, 0.012, 0.014, 0.016]),
        10 * r.randint(3, 9),
    ),
    ask="A model predicts ln(price) = {intercept} + {weight} × area, with the natural logarithm. "
    "The price is in thousands of euros, and the area is in m². What price does the model "
    "predict for {area} m², in thousands of euros?",
    working="The logarithm of the price is {intercept} + {weight} × {area} = {logarithm}. So "
    "the price is exp({logarithm}) = {answer}.",
    decimals=1,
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


KNOWN_ON_ARRIVAL = [N_("the number of earlier stays"), N_("the body temperature on arrival")]
KNOWN_LATER = [N_("the total cost of the stay"), N_("the number of meals served to the patient")]
CLEARLY_BETTER = N_(
    "Even the upper end of the interval, {high} days, is below the baseline's {baseline} days, so "
    "the model is clearly better on the test rows."
)
# Each case has the size of the model's errors as a share of the baseline's, the comparison with
# the baseline, and the advice.
REPORTS = [
    (
        0.65,
        CLEARLY_BETTER,
        N_(
            "All its features are known on arrival, so the hospital can use it, if an average "
            "error of {error} days is acceptable."
        ),
    ),
    (
        0.08,
        CLEARLY_BETTER,
        N_(
            "The hospital should not use it, because {feature} is not known on arrival: this is "
            "leakage, so they should fit again without that feature."
        ),
    ),
    (
        0.97,
        N_(
            "The interval, {low} to {high} days, contains the baseline's {baseline} days, so the "
            "model is not clearly better on the test rows."
        ),
        N_(
            "The hospital should not rely on it yet, because it may be no better than predicting "
            "the mean: they need better features or more rows."
        ),
    ),
]


def _hospital_report(random: Random) -> Inputs | None:
    case, rows, spread = random.randrange(3), 10 * random.randint(6, 9), random.uniform(2.5, 4)
    share = REPORTS[case][0]
    errors = [random.gauss(0, share * spread) for _row in range(rows)]
    # Each stay is measured from the training mean, which is what the baseline predicts.
    stays = [error + random.gauss(0, spread * (1 - share**2) ** 0.5) for error in errors]
    sizes = [abs(error) for error in errors]
    error, baseline = fmean(sizes), fmean(map(abs, stays))
    # The bootstrap's interval for a mean is very near to this one, which is quicker to find.
    reach = 1.96 * float(np.std(sizes)) / rows**0.5
    lead = (baseline - error) / reach
    if not (0.1 < lead < 0.5 if case == 2 else lead > 2):
        return None
    r2 = 1 - float(np.mean(np.square(errors)) / np.var(stays))
    feature = random.choice(KNOWN_LATER if case == 1 else KNOWN_ON_ARRIVAL)
    scores = [round(score, 2) for score in (baseline, error, error - reach, error + reach, r2)]
    return case, rows, feature, scores


@drill(
    draw=_hospital_report,
    ask="When a patient arrives, a hospital wants to predict how many days the patient will stay. "
    "Its model has three features: the age, the blood pressure on arrival, and {feature}. These "
    "are the scores on {rows} test patients.\n\n"
    "| Score | Value |\n"
    "|---|---|\n"
    "| MAE of the baseline (days) | {baseline} |\n"
    "| MAE of the model (days) | {error} |\n"
    "| 95% interval for the model's MAE (days) | {low} to {high} |\n"
    "| R² of the model | {r2} |\n\n"
    "Use the interval to say whether the model is clearly better than the baseline on the test "
    "rows. Should the hospital use this model, and why?",
    working="{comparison} {advice}",
    written=True,
    rubric=[
        "1 point: compares the interval with the baseline in this way, in any words. {comparison}",
        "1 point: gives this verdict, with this reason or another valid one. Further advice is "
        "not needed. {advice}",
    ],
    minutes=5,
)
def is_the_model_ready(case: int, rows: int, feature: str, scores: list[float]) -> None:
    baseline, error, low, high, r2 = scores
    _share, comparison, advice = REPORTS[case]


# Each case has what the VIFs say, and the verdict on the claim.
AGES = [
    (
        N_(
            "The VIFs of the two ages, {vif}, are far above 10, so these features are collinear: "
            "an older building nearly always has an older roof."
        ),
        N_(
            "The colleague is wrong, because the roof's weight, {roof}, almost cancels the "
            "building's weight, {building}."
        ),
    ),
    (
        N_(
            "No VIF is above {vif}, so there is little collinearity: the age of a building says "
            "little about its other features."
        ),
        N_(
            "The colleague is right, because the building's weight, {building}, is large, and no "
            "related feature cancels it."
        ),
    ),
]


def _weights_of_two_ages(random: Random) -> Inputs:
    case, building = random.randrange(2), -random.randint(70, 110)
    roof = [-building - random.randint(2, 7), random.randint(2, 9)][case]
    vif = [random.randint(180, 420), random.randint(11, 14) / 10][case]
    return case, building, roof, vif, random.randint(40, 60), -random.randint(12, 30)


@drill(
    draw=_weights_of_two_ages,
    ask="A model predicts the price of a house, in thousands of euros, from four standardised "
    "features.\n\n"
    "| Feature | Weight | VIF |\n"
    "|---|---|---|\n"
    "| age of the building | {building} | {vif} |\n"
    "| age of the roof | {roof} | {vif} |\n"
    "| area | {area} | 1.0 |\n"
    "| distance to the centre | {distance} | 1.0 |\n\n"
    "A colleague says: “The first weight is large and negative. So this model predicts much lower "
    "prices for the older buildings in our data than for the newer ones.” What do the VIFs tell "
    "you? Is the colleague right, and why?",
    working="{reading} {verdict}",
    written=True,
    rubric=[
        "1 point: reads the VIFs in this way, in any words. {reading}",
        "1 point: gives this verdict with its reason, in any words. {verdict}",
    ],
    minutes=5,
)
def is_a_large_weight_important(
    case: int, building: int, roof: int, vif: float, area: int, distance: int
) -> None:
    reading, verdict = AGES[case]
