"""Lesson 7: questions to answer in sentences."""

from random import Random
from statistics import NormalDist, linear_regression

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

ASSIGNED = N_("A lottery decided how many hours each pupil took.")
ABOVE_ZERO = N_(
    "The interval for tutoring, {low} to {high}, lies above zero, so we can be fairly sure that "
    "the true weight is positive."
)
# Each case has the design of the study, what the interval says, and the conclusion.
STUDIES = [
    (
        N_("Each pupil decided how many hours to take."),
        ABOVE_ZERO,
        N_(
            "The claim is not established, because the pupils chose their own hours: a "
            "confounder, such as motivation, could raise both the hours and the marks."
        ),
    ),
    (
        ASSIGNED,
        ABOVE_ZERO,
        N_(
            "The study supports the claim, because the hours were chosen at random, so no "
            "confounder decided who got more tutoring."
        ),
    ),
    (
        ASSIGNED,
        N_(
            "The interval for tutoring, {low} to {high}, contains zero, so we cannot be sure "
            "whether the true weight is positive or negative."
        ),
        N_(
            "The claim is not established: a random choice of hours can show a cause, but this "
            "estimate is too uncertain, although tutoring may still help."
        ),
    ),
]


def _tutoring_study(random: Random) -> Inputs:
    case, pupils, noise = random.randrange(3), 10 * random.randint(6, 15), random.randint(7, 10)
    # The hours have a standard deviation of 3, and last year's marks have one of 12.
    reach, other_reach = (2 * noise / (spread * pupils**0.5) for spread in (3, 12))
    weight = round(reach * (random.uniform(0.4, 0.7) if case == 2 else random.uniform(1.5, 2.3)), 2)
    other = random.randint(55, 85) / 100
    rows = [
        [round(middle + side * round(half, 2), 2) for side in (0, -1, 1)]
        for middle, half in [(weight, reach), (other, other_reach)]
    ]
    return case, pupils, *rows


@drill(
    draw=_tutoring_study,
    ask="A school offered up to 10 hours of tutoring (extra teaching) to {pupils} pupils. "
    "{design} A model predicts their exam marks, out of 100, and its residual plots show no "
    "problem.\n\n"
    "| Feature | Weight | 95% confidence interval |\n"
    "|---|---|---|\n"
    "| hours of tutoring | {tutoring[0]} | {tutoring[1]} to {tutoring[2]} |\n"
    "| last year's mark | {earlier[0]} | {earlier[1]} to {earlier[2]} |\n\n"
    "The head teacher claims: “This shows that tutoring raises marks.” What does the interval "
    "for tutoring tell you? Does the study support the claim, and why?",
    working="{reading} {conclusion}",
    written=True,
    rubric=[
        "1 point: reads the interval in this way, in any words. {reading}",
        "1 point: gives this verdict with its reason, in any words. {conclusion}",
    ],
    minutes=5,
)
def does_the_weight_show_a_cause(
    case: int, pupils: int, tutoring: list[float], earlier: list[float]
) -> None:
    design, reading, conclusion = STUDIES[case]
    _weight, low, high = tutoring


# Each case has what the plot shows, what that means for the promise, and the advice.
PATTERNS = [
    (
        N_(
            "The residuals form a curve, so the predictions are too low at both ends and too "
            "high in the middle, and the range of ±{reach} euros is often centred wrongly."
        ),
        N_("She should let the model bend, for example by adding area² as a feature."),
    ),
    (
        N_(
            "The residuals spread out to the right, so the range of ±{reach} euros is too wide "
            "for cheap apartments and too narrow for expensive ones."
        ),
        N_(
            "She should make the range grow with the prediction, for example by predicting the "
            "logarithm of the rent."
        ),
    ),
    (
        N_(
            "The residuals form a horizontal band with the same spread everywhere, so the range "
            "of ±{reach} euros suits both cheap and expensive apartments."
        ),
        N_("The plot gives her no reason to change the model."),
    ),
]


def _fitted_line(areas: list[int], rents: list[int]) -> tuple[list[int], list[int], int]:
    """Return the predictions, the residuals, and two times s, rounded to tens."""
    slope, intercept = linear_regression(areas, rents)
    predictions = [round(intercept + slope * area) for area in areas]
    residuals = [rent - prediction for rent, prediction in zip(rents, predictions, strict=True)]
    s = (sum(residual**2 for residual in residuals) / (len(rents) - 2)) ** 0.5
    return predictions, residuals, 10 * round(2 * s / 10)


def _rents(random: Random) -> Inputs | None:
    case, price, size = random.randrange(3), random.randint(8, 11), random.randint(40, 70)
    areas = [25 + 3 * n + random.randrange(3) for n in range(40)]
    # Every stretch of eight points has one value from each eighth of the normal distribution, so
    # that no pattern comes by chance.
    eighths = [eighth for _stretch in range(5) for eighth in random.sample(range(8), 8)]
    noise = [NormalDist().inv_cdf((n + random.uniform(0.35, 0.65)) / 8) for n in eighths]
    exact = [
        [
            price * area + size * (((area - 85) / 28) ** 2 + e / 2),
            price * area * (1 + size * e / 350),
            price * area + size * e,
        ][case]
        for area, e in zip(areas, noise, strict=True)
    ]
    rents = [round(rent) for rent in exact]
    _predictions, residuals, reach = _fitted_line(areas, rents)
    # In a funnel, the plot itself must show that the range is too narrow on the right.
    outside = sum(abs(residual) > reach for residual in residuals[-12:])
    return None if case == 1 and outside < 2 else (case, areas, rents)


@drill(
    draw=_rents,
    ask="A colleague fits a line that predicts rent from area, and draws its residual plot. She "
    "wants to tell every owner: “The rent will very likely be within {reach} euros of our "
    "prediction.” What does the plot show, and does this one range suit both cheap and expensive "
    "apartments? What should she change, if anything?",
    figure=lambda predictions, residuals: Plot(
        N_("predicted rent (euros)"), N_("residual (euros)"), [(predictions, residuals)], dots=True
    ),
    working="{finding} {advice}",
    written=True,
    rubric=[
        "1 point: describes the shape, and says what it means for the predictions or the range, "
        "in any words. {finding}",
        "1 point: gives this advice, or other advice with the same effect. {advice}",
    ],
    minutes=5,
)
def advise_from_the_residuals(case: int, areas: list[int], rents: list[int]) -> None:
    predictions, residuals, reach = _fitted_line(areas, rents)
    finding, advice = PATTERNS[case]
