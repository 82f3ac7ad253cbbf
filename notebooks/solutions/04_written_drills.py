"""Lesson 4: questions on the learning rate that are answered in sentences."""

from itertools import pairwise
from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

# For each kind of sweep: the model answer, and what earns each of its two points.
RAW = (
    N_(
        "No: the best MSE, {lowest}, is worse than the baseline of {baseline}. The next larger "
        "rate diverges, and the feature's mean of {mean} shows that it is not standardised, so "
        "the loss is a narrow valley. My colleague should standardise the feature, and repeat "
        "the sweep with larger rates."
    ),
    N_("is poor, because {lowest} is above the baseline of {baseline} or far above the floor"),
    N_("standardising the feature. Other rates or more steps alone earn nothing"),
)
TOO_SMALL = (
    N_(
        "No: the best MSE, {lowest}, is worse than the baseline of {baseline}. The feature is "
        "standardised and no run diverged, so all of these rates are too small for 100 steps. "
        "My colleague should try rates above {best}."
    ),
    N_("is poor, because {lowest} is above the baseline of {baseline} or far above the floor"),
    N_("rates above {best}. More steps alone earn nothing"),
)
SOUND = (
    N_(
        "Yes: the best MSE, {lowest}, equals the floor, and is well below the baseline of "
        "{baseline}. No other rate could give a lower training MSE. My colleague should keep "
        "α = {best}, and check the model on rows that it has not seen."
    ),
    N_("is well trained, because {lowest} equals the floor"),
    N_("keeping this run. Checking it on other rows also counts"),
)


def _sweep(random: Random) -> Inputs:
    features_and_rates = [
        (5 * random.randint(30, 36), random.randint(40, 55), [1e-7, 1e-6, 1e-5, 1e-4]),
        (0, 1, [1e-5, 1e-4, 1e-3, 1e-2]),
        (0, 1, [0.003, 0.03, 0.3, 3]),
    ]
    price, baseline, floor = random.randint(14, 19), random.randint(20, 30), random.randint(7, 13)
    return *random.choice(features_and_rates), price, baseline, floor


def _mse_after_100_steps(
    mean: int, deviation: int, rate: float, price: int, baseline: int, floor: int
) -> float:
    """Run descent from θ = 0, for a feature with which the price falls."""
    slope = -((baseline - floor) ** 0.5) / deviation
    u_0, u_1 = slope * mean - price, -slope
    for _step in range(100):
        error = u_0 + mean * u_1
        u_0, u_1 = u_0 - rate * error, u_1 - rate * (mean * error + deviation**2 * u_1)
    return round(floor + (u_0 + mean * u_1) ** 2 + (deviation * u_1) ** 2, 1)


@drill(
    draw=_sweep,
    ask="A colleague predicts a used car's price, in thousands of euros, from the distance that "
    "it has been driven. As it is given to the model, this feature has the mean {mean} and the "
    "standard deviation {deviation}. The baseline is {baseline}, and the floor is {floor}. After "
    "the sweep below, your colleague chooses α = {best}. Is that model well trained, and how can "
    "you tell? What should your colleague do next, if they must use descent with at most 100 "
    "steps in each run?\n\n"
    "| α | Training MSE after 100 steps |\n|---|--:|\n| {rates[0]} | {results[0]} |\n"
    "| {rates[1]} | {results[1]} |\n| {rates[2]} | {results[2]} |\n| {rates[3]} | {results[3]} |",
    working="{model}",
    rubric=["1 point: says that the model {verdict}.", "1 point: advises {advice}."],
    written=True,
    minutes=5,
)
def review_a_sweep(
    mean: int, deviation: int, rates: list[float], price: int, baseline: int, floor: int
) -> None:
    mses = [_mse_after_100_steps(mean, deviation, rate, price, baseline, floor) for rate in rates]
    results = [N_("diverged") if mse > price**2 + baseline else mse for mse in mses]
    lowest, best = min(zip(mses, rates, strict=True))
    model, verdict, advice = RAW if mean else TOO_SMALL if lowest > baseline else SOUND


UNSAFE = (
    N_(
        "The stability limit is 2 / {largest} ≈ {limit}, and α = {rate} is above it, so the run "
        "will diverge. The falling MSE does not prove that the rate is safe. One component is "
        "already growing, but the shrinking components still hide it."
    ),
    N_("the run will diverge"),
)
SAFE = (
    N_(
        "The stability limit is 2 / {largest} ≈ {limit}, and α = {rate} is below it, so the run "
        "will converge. But the falling MSE alone does not prove this. In the first steps, "
        "shrinking components could hide one that grows."
    ),
    N_("the run will converge"),
)


def _first_steps(random: Random) -> Inputs | None:
    smallest, largest = random.randint(5, 30) / 100, random.randint(36, 52) / 10
    rate = round(random.choice([0.92, 1.06]) * 2 / largest, 2)
    floor, mean = random.randint(6, 12), random.randint(24, 36)
    # Each curvature, with what its component adds to the first MSE. The intercept's is 1.
    parts = [(smallest, random.randint(1, 3)), (1, mean**2), (largest, random.randint(5, 9))]
    mses = [
        round(floor + sum(part * (1 - rate * each) ** (2 * step) for each, part in parts), 1)
        for step in range(4)
    ]
    is_falling = all(later < 0.9 * earlier for earlier, later in pairwise(mses))
    return (smallest, largest, rate, mses) if is_falling else None


@drill(
    draw=_first_steps,
    ask="A colleague predicts a home's daily use of electricity in kWh, from eight standardised "
    "features. The eigenvalues of the Hessian range from {smallest} to {largest}. The table "
    "shows the first steps of descent with α = {rate}. Your colleague says: “The MSE is falling, "
    "so this rate is safe.” Will a long run converge? Support your answer with a calculation, "
    "and explain whether your colleague's reason is a good one.\n\n"
    "| Step | Training MSE |\n|--:|--:|\n| 0 | {mses[0]} |\n| 1 | {mses[1]} |\n"
    "| 2 | {mses[2]} |\n| 3 | {mses[3]} |",
    working="{model}",
    rubric=[
        "1 point: compares {rate} with the limit of about {limit}, or finds the factor {factor}, "
        "and concludes that {outcome}.",
        "1 point: says that an early fall is no proof, because shrinking components can hide "
        "one that grows.",
    ],
    written=True,
    minutes=5,
)
def is_a_falling_run_safe(smallest: float, largest: float, rate: float, mses: list[float]) -> None:
    limit, factor = round(2 / largest, 3), 1 - rate * largest
    model, outcome = UNSAFE if factor < -1 else SAFE


ZIGZAG = (
    N_(
        "θ jumps from one side of about {best} to the other, so every step overshoots, and the "
        "rate is already near the stability limit. With α = {doubled}, the run would diverge. "
        "My colleague should lower the rate, to about {halved}."
    ),
    N_("θ overshoots or zigzags, so the rate is large (above half of the stability limit)"),
    N_("the run would diverge, and advises a rate below {rate}"),
)
CREEPING = (
    N_(
        "θ approaches about {best} slowly from one side, so no step overshoots, and the rate is "
        "well below half of the stability limit. With α = {doubled}, the run would still "
        "converge, and faster. My colleague should double the rate, and could raise it further."
    ),
    N_("θ never overshoots, so the rate is small (below half of the stability limit)"),
    N_("the run would converge faster, and advises a rate above {rate}"),
)


@drill(
    draw=lambda r: (
        r.randint(15, 40) / 10,
        r.randint(4, 9) / 500,
        r.choice([-1, 1]) * r.choice([0.8, 0.85]),
    ),
    ask="A colleague predicts a taxi fare in euros from the distance in km, with the model "
    "ŷ = θx. The plot shows descent with α = {rate}. Your colleague finds it slow, and wants to "
    "double the learning rate. What does the path of θ tell you about the present rate? Say what "
    "would happen at the doubled rate, and which rate you advise for a faster run.",
    figure=lambda best, factor: Plot(
        N_("step"), "θ", [(range(16), [round(best * (1 - factor**k), 3) for k in range(16)])]
    ),
    working="{model}",
    rubric=["1 point: says that {finding}.", "1 point: says that at the doubled rate {outcome}."],
    written=True,
    minutes=5,
)
def should_the_rate_be_doubled(best: float, rate: float, factor: float) -> None:
    doubled, halved = 2 * rate, rate / 2
    model, finding, outcome = ZIGZAG if factor < 0 else CREEPING
