"""Lesson 2: written questions on correlations, slopes and least-squares fits."""

from random import Random
from statistics import correlation

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

TEMPERATURES = range(31)


def _electricity(random: Random) -> Inputs | None:
    level, bend = random.randint(22, 40) * 10, [(degrees - 15) ** 2 for degrees in TEMPERATURES]
    if random.random() < 0.5:
        use = [level + each + random.randint(-25, 25) for each in bend]
        verdict = N_(
            "The points follow a clear U-shaped curve, so the temperature can help to predict "
            "the use, and the colleague is wrong."
        )
    else:
        use = [level + random.randint(-20, 220) for _day in bend]
        # Draw again within this case, so that both cases stay equally common.
        while max(abs(correlation(each, use)) for each in (bend, TEMPERATURES)) > 0.08:
            random.shuffle(use)
        verdict = N_(
            "The points show no curve or other pattern either, so the plot supports the "
            "colleague's conclusion."
        )
    found = round(correlation(TEMPERATURES, use), 2)
    return (use, found, verdict) if 0 < abs(found) <= 0.08 else None


@drill(
    draw=_electricity,
    ask="The plot shows a building's use of electricity on 31 days, against the temperature "
    "outside. The correlation is {found}. A colleague sees only this number, and concludes that "
    "the temperature alone is of no help in predicting the use. Say what a correlation of this "
    "size shows by itself. Then say whether the plot supports that conclusion, and why.",
    figure=lambda use: Plot(
        N_("temperature (°C)"), N_("use (kWh)"), [(TEMPERATURES, use)], dots=True
    ),
    working="The correlation of {found} is close to zero, which shows only that a straight line "
    "would be of almost no help. It does not exclude a curve, so we must look at the plot. "
    "{verdict}",
    rubric=[
        "1 point: says that a correlation of {found} shows only that there is almost no "
        "straight-line (linear) relationship, or that it does not exclude a curve.",
        "1 point: reaches this conclusion from the plot, in any words: {verdict}",
    ],
    written=True,
    minutes=5,
)
def judge_a_correlation_near_zero(use: list[int], found: float, verdict: str) -> None:
    """The draw gives everything that the texts name."""


def _two_programs(random: Random) -> Inputs:
    # Weights are in tenths. Moving weight from both parts to their total changes no prediction.
    town, country = random.randint(26, 38), random.randint(11, 17)
    intercept, floor = random.randint(60, 95), random.randint(60, 140)
    fits = [
        [intercept, town - moved, country - moved, moved, floor]
        for moved in random.sample([random.randint(2, 8), random.randint(19, 24)], 2)
    ]
    if random.random() < 0.5:
        verdict = N_(
            "Both programs have the same training MSE, so the table does not show that either "
            "has failed."
        )
        return *[[each / 10 for each in fit] for fit in fits], "", verdict
    # The distances in town have the mean 8 km, and their mean squared distance from it is 20 km².
    failed, excess = random.randrange(2), random.randint(4, 7)
    fits[failed][0] -= 8 * excess
    fits[failed][1] += excess
    fits[failed][4] += 2 * excess**2
    verdict = N_(
        "Program {failed} has failed, because its training MSE is higher, and every "
        "least-squares fit has the lowest possible training MSE."
    )
    return *[[each / 10 for each in fit] for fit in fits], "AB"[failed], verdict


@drill(
    draw=_two_programs,
    ask="Two programs should each fit a least-squares model to the same bus journeys. The target "
    "is the time in minutes. The three features are the distance inside the town, the distance "
    "outside it, and the total distance, all in km.\n\n"
    "| Result | Program A | Program B |\n|---|---|---|\n"
    "| Intercept | {a[0]} | {b[0]} |\n| Weight: inside | {a[1]} | {b[1]} |\n"
    "| Weight: outside | {a[2]} | {b[2]} |\n| Weight: total | {a[3]} | {b[3]} |\n"
    "| Training MSE | {a[4]} | {b[4]} |\n\n"
    "Explain whether two correct programs could give different weights for these features. Then "
    "say whether the table shows that a program has failed, and how you know.",
    working="The total distance is the sum of the other two features, so the columns are "
    "linearly dependent, and correct programs can give different weights. We must therefore "
    "compare the training MSEs, which are {a[4]} and {b[4]}. {verdict}",
    rubric=[
        "1 point: says that correct programs can differ, because the total is the sum of the "
        "other two distances (or because the columns are linearly dependent).",
        "1 point: reaches this conclusion, in any words: {verdict} Comparing the two programs' "
        "predictions as well is allowed, but not needed.",
    ],
    written=True,
    minutes=5,
)
def compare_two_programs(a: list[float], b: list[float], failed: str, verdict: str) -> None:
    """The draw gives everything that the texts name."""


def _slope(points: list[tuple[int, int]]) -> float:
    """Return the least-squares slope. Its sums are whole numbers, so every computer agrees."""
    m, x_sum = len(points), sum(x for x, _y in points)
    centred = [(m * x - x_sum, y) for x, y in points]
    return round(m * sum(x * y for x, y in centred) / sum(x * x for x, _y in centred), 1)


def _two_districts(random: Random) -> Inputs | None:
    effect = random.choice([-1, 1]) * random.randint(6, 10)
    districts = []
    for age, price in [(random.randint(75, 90), 5000), (random.randint(22, 30), 3000)]:
        steps = [random.randint(-20, 20) for _row in range(30)]
        districts.append([(age + s, price + effect * s + random.randint(-200, 200)) for s in steps])
    groups = [*districts, districts[0] + districts[1]]
    ages = [round(sum(x for x, _y in group) / len(group)) for group in groups]
    prices = [round(sum(y for _x, y in group) / len(group)) for group in groups]
    slopes = [_slope(group) for group in groups]
    if any(slope / effect < 0.5 for slope in slopes[:2]):
        return None
    if effect > 0:
        verdict = N_(
            "The table supports the claim, because both districts have a positive slope "
            "({slopes[0]} and {slopes[1]})."
        )
    else:
        verdict = N_(
            "The table contradicts the claim, because both districts have a negative slope "
            "({slopes[0]} and {slopes[1]})."
        )
    return ages, prices, slopes, verdict


@drill(
    draw=_two_districts,
    ask="Three least-squares lines predict an apartment's price, in euros per m², from its age "
    "in years. There is one line for each of two districts, and one for both together.\n\n"
    "| District | Mean age | Mean price | Slope |\n|---|---|---|---|\n"
    "| Centre | {ages[0]} | {prices[0]} | {slopes[0]} |\n"
    "| Suburb | {ages[1]} | {prices[1]} | {slopes[1]} |\n"
    "| Both together | {ages[2]} | {prices[2]} | {slopes[2]} |\n\n"
    "A colleague claims: “Within a district, older apartments tend to cost more per m².” Use the "
    "table to judge this claim. Then explain why the slope for both districts together is so "
    "different from the other two slopes.",
    working="{verdict} Apartments in the centre are both older and more expensive than those in "
    "the suburb. So the line for both districts must rise from one group to the other, and its "
    "slope of {slopes[2]} mostly shows the difference between the districts.",
    rubric=[
        "1 point: reaches this conclusion from the districts' own slopes, in any words: {verdict}",
        "1 point: explains the slope of {slopes[2]} by the centre being both older and more "
        "expensive than the suburb. The name “Simpson's paradox” is neither needed nor enough.",
    ],
    written=True,
    minutes=5,
)
def slopes_in_mixed_groups(
    ages: list[int], prices: list[int], slopes: list[float], verdict: str
) -> None:
    """The draw gives everything that the texts name."""
