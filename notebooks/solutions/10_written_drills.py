"""Lesson 10: written questions on bias and variance."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill


def _expected_errors(limit: float, parameters: float, rows: int) -> tuple[float, float]:
    """Return the usual training and validation MSE of least squares, which both tend to `limit`."""
    return limit * (1 - parameters / rows), limit * (1 + parameters / (rows - parameters - 1))


WIDE_GAP = N_(
    "The gap between {train[4]} and {validation[4]} is large, which is a sign of variance."
)
NARROW_GAP = N_(
    "The gap between {train[4]} and {validation[4]} is small, so the variance is small, and the "
    "MSE is mostly bias or noise."
)
CAN_REACH = N_(
    "With more rows, the curves should meet between these two values, so they may well reach the "
    "goal of {goal}. I advise collecting more rows."
)
CANNOT_REACH = N_(
    "More rows cannot reach the goal of {goal}, because even the training MSE is above it, and "
    "will not fall. I advise trying new features or a more flexible model."
)


def _learning_curves(random: Random) -> Inputs:
    case, limit, step = random.randrange(3), random.randint(60, 150), random.choice([50, 100])
    sizes = [step * k for k in range(2, 7)]
    parameters = step * (0.1 if case == 1 else 1)
    errors = [_expected_errors(limit * random.uniform(0.99, 1.01), parameters, m) for m in sizes]
    train, validation = ([round(each) for each in curve] for curve in zip(*errors, strict=True))
    goal = round(limit * (1.08 if case == 0 else random.uniform(0.55, 0.65)))
    return sizes, train, validation, goal


def _curves_and_goal(sizes: list[int], train: list[int], validation: list[int], goal: int) -> Plot:
    panel = sizes, validation, train, [goal] * len(sizes)
    names = [N_("validation MSE"), N_("training MSE"), N_("goal")]
    return Plot(N_("training rows"), N_("MSE (minutes²)"), [panel], names=names)


@drill(
    draw=_learning_curves,
    ask="A model predicts the time of a delivery, in minutes. The figure shows its learning "
    "curves. With all {sizes[4]} training rows, the training MSE is {train[4]}, and the validation "
    "MSE is {validation[4]}. The goal is a validation MSE of at most {goal}.\n\n"
    "What does the gap between the curves say about the model's variance? Explain whether many "
    "more rows could be enough to reach the goal, and advise what to try next.",
    figure=_curves_and_goal,
    working="{gap} {advice}",
    rubric=[
        "1 point: judges the variance by the size of the gap. For example: “{gap}”",
        "1 point: says with a reason whether more rows could reach the goal, and gives advice that "
        "fits. For example: “{advice}”",
    ],
    written=True,
    minutes=5,
)
def advise_from_learning_curves(
    sizes: list[int], train: list[int], validation: list[int], goal: int
) -> None:
    gap = WIDE_GAP if validation[-1] > 1.2 * train[-1] else NARROW_GAP
    advice = CAN_REACH if goal > train[-1] else CANNOT_REACH


SIZES = [40, 60, 100, 200, 400, 800]
CHOICES = [
    N_(
        "I advise degree 1, because its validation MSE is lower at both {ends[0]} and {ends[1]} "
        "rows: {simple_near}, against {flexible_near}."
    ),
    N_(
        "I advise degree 2, because its validation MSE is lower at both {ends[0]} and {ends[1]} "
        "rows: {flexible_near}, against {simple_near}."
    ),
]
TRADE_OFFS = [
    N_(
        "Degree 2 has less bias, but with so few rows its variance is large, and costs more than "
        "the lower bias gains."
    ),
    N_(
        "Degree 2 has more variance, but with so many rows that variance is small, and costs less "
        "than its lower bias gains."
    ),
]


def _two_degrees(random: Random) -> Inputs:
    noise, extra = random.randint(50, 200), random.uniform(0.2, 0.3)
    # Six features give 7 parameters at degree 1, and 28 at degree 2.
    simple, flexible = (
        [round(_expected_errors(limit, count, m)[1] * random.uniform(0.995, 1.005)) for m in SIZES]
        for limit, count in [(noise * (1 + extra), 7), (noise, 28)]
    )
    return simple, flexible, random.choice([random.randint(42, 58), random.randrange(220, 390, 10)])


@drill(
    draw=_two_degrees,
    ask="Two polynomial models predict a house's daily use of energy, in kWh, from six features. "
    "The table gives their validation MSE, as a mean over many splits.\n\n"
    "| Training rows | Degree 1 | Degree 2 |\n|--:|--:|--:|\n"
    "| 40 | {simple[0]} | {flexible[0]} |\n"
    "| 60 | {simple[1]} | {flexible[1]} |\n"
    "| 100 | {simple[2]} | {flexible[2]} |\n"
    "| 200 | {simple[3]} | {flexible[3]} |\n"
    "| 400 | {simple[4]} | {flexible[4]} |\n"
    "| 800 | {simple[5]} | {flexible[5]} |\n\n"
    "A colleague will train a model on {rows} houses of a similar town. Which degree do you "
    "advise, and which numbers support that? Use both bias and variance to explain why that "
    "degree is better with this number of rows.",
    working="{choice} {trade_off}",
    rubric=[
        "1 point: advises degree {degree}, and compares the two models at {ends[0]} or {ends[1]} "
        "rows.",
        "1 point: weighs the bias against the variance for this number of rows, from the side of "
        "either model. For example: “{trade_off}”",
    ],
    written=True,
    minutes=5,
)
def a_model_for_this_many_rows(simple: list[int], flexible: list[int], rows: int) -> None:
    above = sum(size < rows for size in SIZES)
    ends, simple_near, flexible_near = (v[above - 1 : above + 1] for v in (SIZES, simple, flexible))
    degree = 1 if simple[above] < flexible[above] else 2
    choice, trade_off = CHOICES[degree - 1], TRADE_OFFS[degree - 1]
