"""Lesson 9: written questions on tests."""

from random import Random
from statistics import NormalDist

import numpy as np
from scipy.special import stdtr

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

EVIDENCE = N_("There is evidence of an effect, because p = {p} is below 0.05.")
NO_EVIDENCE = N_("There is no clear evidence of an effect, because p = {p} is above 0.05.")
ADVICE = [
    N_(
        "The whole interval, from {low} to {high} euros, is above {need} euros, so the shop "
        "should use the voucher."
    ),
    N_(
        "The whole interval, from {low} to {high} euros, is below {need} euros, so the effect is "
        "too small, and the shop should not use the voucher."
    ),
    N_(
        "The interval, from {low} to {high} euros, contains both zero and gains above {need} "
        "euros, so the shop needs a larger trial to decide."
    ),
]


def _trial(random: Random) -> Inputs:
    case = random.randrange(3)
    while True:
        need, rows = random.randint(5, 14), 100 * random.randint(5, 60)
        error = 100 / rows**0.5  # two equal groups, with a standard deviation of 50 euros
        t = random.uniform(0.5, 1.5) if case == 2 else random.uniform(2.4, 5)
        weight = round(t * error, 1)
        low, high = round(weight - 1.96 * error, 1), round(weight + 1.96 * error, 1)
        if [low > need + 1, high < need - 1, high > need + 1][case]:
            return rows, need, weight, round(2 * NormalDist().cdf(-weight / error), 3), low, high


@drill(
    draw=_trial,
    ask="A shop sends a voucher to a random half of {rows} customers. It then predicts each "
    "customer's spending, in euros, from a feature that is 1 with a voucher and 0 without. The "
    "voucher is worth its cost only if it raises the mean spending by at least {need} euros.\n\n"
    "| Feature | Weight | p-value | 95% confidence interval |\n|:--|--:|--:|--:|\n"
    "| voucher | {weight} | {p} | {low} to {high} |\n\n"
    "Is there evidence that the voucher has an effect? What do you advise the shop to do? "
    "Support both answers with numbers from the table, and allow for the uncertainty of the "
    "weight.",
    working="{evidence} {advice}",
    rubric=[
        "1 point: judges the evidence, by the p-value or by whether the interval contains zero. "
        "For example: “{evidence}”",
        "1 point: gives advice that follows from comparing the interval, and not only the weight, "
        "with the gain that is needed. For example: “{advice}”",
    ],
    written=True,
    minutes=5,
)
def advise_from_a_trial(
    rows: int, need: int, weight: float, p_value: float, low: float, high: float
) -> None:
    p = f"{p_value:.3f}"
    evidence = EVIDENCE if p_value < 0.05 else NO_EVIDENCE
    advice = ADVICE[0 if low > need else 1 if high < need else 2]


INFLUENTIAL = N_(
    "The café is influential: its Cook's distance is {distance}, and without it the slope changes "
    "from {slopes[0]} to {slopes[1]}."
)
HARMLESS = N_(
    "The café is not influential: its Cook's distance is only {distance}, and the slope is "
    "{slopes[0]} with it and {slopes[1]} without it."
)
REPORTS = [
    N_(
        "The report should give both fits, and say that the link is significant only because of "
        "this one café."
    ),
    N_(
        "The report should give both fits, and say that the link is significant among the other "
        "cafés, but not when this one is included."
    ),
    N_(
        "The report can say that cafés with more seats have significantly higher sales, since "
        "that is so in both fits."
    ),
]


def _line(x: list[int], y: list[int]) -> tuple[np.ndarray, float, float, np.ndarray]:
    """Return the line's intercept and slope, the slope's p-value, s², and the leverages."""
    dx, freedom = np.array(x) - np.mean(x), len(x) - 2
    slope = dx @ y / (dx @ dx)
    noise = np.sum((np.array(y) - np.mean(y) - slope * dx) ** 2) / freedom
    p_value = 2 * stdtr(freedom, -abs(slope) / np.sqrt(noise / (dx @ dx)))
    theta = np.array([np.mean(y) - slope * np.mean(x), slope])
    return theta, p_value, noise, 1 / len(x) + dx**2 / (dx @ dx)


def _cooks_distances(x: list[int], y: list[int]) -> np.ndarray:
    (intercept, slope), _p_value, noise, h = _line(x, y)
    return (y - (intercept + slope * np.array(x))) ** 2 / (2 * noise) * h / (1 - h) ** 2


def _cafes(random: Random) -> Inputs:
    case = random.randrange(3)
    while True:
        seats = [*sorted(random.sample(range(10, 51, 2), 14)), random.randint(85, 99)]
        slope = 0 if case == 0 else random.randint(8, 12)
        sales = [round(600 + slope * (x - 30) + random.gauss(0, 90)) for x in seats]
        sales[-1] += [700, -700, 0][case]
        with_it, without = _line(seats, sales)[1], _line(seats[:-1], sales[:-1])[1]
        *others, distance = _cooks_distances(seats, sales)
        is_clear = [
            with_it < 0.02 and without > 0.2 and distance > 2,
            with_it > 0.2 and without < 0.02 and distance > 2,
            with_it < 0.02 and without < 0.02 and 0.02 < distance < min(0.3, max(others)),
        ][case]
        if is_clear and max(others) < 0.6:
            return seats, sales, case


def _two_fits(seats: list[int], sales: list[int], lines: list[np.ndarray]) -> Plot:
    curves = [(intercept + slope * np.array(seats)).round(1).tolist() for intercept, slope in lines]
    names = [N_("a café"), N_("with all the cafés"), N_("without the largest")]
    return Plot(N_("seats"), N_("sales (euros)"), [(seats, sales, *curves)], True, names)


@drill(
    draw=_cafes,
    ask="You predict the daily sales of 15 cafés from their numbers of seats. The largest café "
    "has {seats[14]} seats, and its numbers are recorded correctly. Its Cook's distance is "
    "{distance}, and no other café has more than {others}.\n\n"
    "| Fit | Slope (euros per seat) | p-value |\n|:--|--:|--:|\n"
    "| all the cafés | {slopes[0]} | {p[0]} |\n"
    "| without the largest | {slopes[1]} | {p[1]} |\n\n"
    "Is the largest café an influential point, and which numbers show that? What should your "
    "report say about the link between seats and sales?",
    figure=_two_fits,
    working="{influence} {report}",
    rubric=[
        "1 point: decides whether the café is influential, by its Cook's distance or by comparing "
        "the two fits. For example: “{influence}”",
        "1 point: says whether the link depends on this café, and hides no fit that disagrees. "
        "For example: “{report}”",
    ],
    written=True,
    minutes=5,
)
def report_on_an_unusual_row(seats: list[int], sales: list[int], case: int) -> None:
    fits = [_line(seats, sales), _line(seats[:-1], sales[:-1])]
    lines = [fit[0] for fit in fits]
    slopes = [round(line[1] + 1e-9, 1) for line in lines]  # a tie rounds alike on every computer
    p = [f"{fit[1]:.3f}" for fit in fits]
    distances = _cooks_distances(seats, sales)
    distance, others = round(distances[-1], 2), np.ceil(100 * max(distances[:-1])) / 100
    influence, report = INFLUENTIAL if distance > 1 else HARMLESS, REPORTS[case]
