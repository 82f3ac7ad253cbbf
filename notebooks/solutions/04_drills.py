"""Lesson 4: the learning rate."""

import math
from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, Plot, drill


def _hessian(random: Random) -> Inputs:
    half, b = random.choice([(0, 1), (0, 2), (0, 3), (3, 4), (4, 3), (1.5, 2), (2.5, 6), (6, 8)])
    middle = math.ceil(math.hypot(half, b)) + random.randint(1, 12) + half % 1
    a, d = random.sample([middle + half, middle - half], 2)
    return a, b * random.choice([-1, 1]), d


@drill(
    draw=_hessian,
    ask="A loss has the Hessian\n\n"
    "$$H = \\begin{pmatrix} {{a}} & {{b}} \\\\ {{b}} & {{d}} \\end{pmatrix}.$$\n\n"
    "Above which learning rate does descent diverge? The eigenvalues solve ({a} − λ)({d} − λ) "
    "= {b}².",
    working="The eigenvalues are {middle} ± {root}, which is {largest} and {smallest}. The largest "
    "sets the limit: 2 / {largest} = {answer}.",
    mistakes=[
        Mistake(
            "the smallest eigenvalue",
            "The distance must shrink in every direction, including the most curved one.",
            lambda smallest: 2 / smallest,
        ),
        Mistake(
            "the diagonal taken for the eigenvalues",
            "The other two entries make the bowl steeper in one direction.",
            lambda a, d: 2 / max(a, d),
        ),
        Mistake(
            "the rate that lands on the bottom",
            "Descent may overshoot, if each step ends nearer to the minimum than it began.",
            lambda largest: 1 / largest,
        ),
    ],
    minutes=5,
    points=2,
)
def limit_from_a_hessian(a: float, b: float, d: float) -> float:
    middle, root = (a + d) / 2, math.hypot((a - d) / 2, b)
    largest, smallest = middle + root, middle - root
    return 2 / largest


def _rate_and_curvature(random: Random, factors: list[float]) -> tuple[float, int]:
    curvature = random.choice([2, 4, 5, 10, 20])
    return round((1 - random.choice(factors)) / curvature, 6), curvature


@drill(
    draw=lambda r: (
        *_rate_and_curvature(r, [-1.2, -0.8, -0.6, -0.4, 0.4, 0.6, 0.8]),
        r.randint(2, 5),
        r.randint(6, 15),
        r.randint(2, 3),
    ),
    ask="A loss in one parameter has the curvature λ = {curvature}, and its minimum at θ = {best}. "
    "Descent starts at θ = {start}, with α = {rate}. Where is θ after {steps} steps?",
    working="Each step multiplies the distance by 1 − {rate} × {curvature} = {factor}. It starts "
    "at {distance}, and after {steps} steps it is {left}. So θ = {best} + {left} = "
    "{answer}.",
    mistakes=[
        Mistake(
            "the distance itself",
            "That is the distance from the minimum. Add the value of θ at the minimum.",
            lambda left: left,
        ),
        Mistake(
            "θ shrunk towards zero",
            "The factor multiplies the distance from the minimum, and not θ itself.",
            lambda start, factor, steps: start * factor**steps,
        ),
        Mistake(
            "steps of equal length",
            "The steps are not equally long. Each step multiplies the current distance by the "
            "factor.",
            lambda start, steps, rate, curvature, distance: (
                start - steps * rate * curvature * distance
            ),
        ),
    ],
)
def position_after_some_steps(
    rate: float, curvature: int, best: int, start: int, steps: int
) -> float:
    factor, distance = 1 - rate * curvature, start - best
    left = distance * factor**steps
    return best + left


def _four_rates(random: Random) -> Inputs:
    curvature = random.choice([2, 4, 5, 10, 20])
    factors = [random.choice([0.9, 0.92, -0.9]), random.choice([0.5, -0.4, 0.3]), -1, -1.04]
    rates = [round((1 - factor) / curvature, 6) for factor in random.sample(factors, 4)]
    return curvature, rates, sorted(rates), random.choice(rates)


@drill(
    draw=_four_rates,
    ask="A loss in one parameter has the curvature λ = {curvature}. The plots show descent at the "
    "rates {listed}, in some order. Which has α = {rate}?",
    figure=lambda rates, curvature: Plot(
        N_("step"),
        N_("MSE"),
        [(range(9), [1 + 4 * (1 - a * curvature) ** (2 * t) for t in range(9)]) for a in rates],
    ),
    options=["Plot 1", "Plot 2", "Plot 3", "Plot 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "the limit itself",
            "That plot has αλ = 2.",
            lambda rates, listed: rates.index(listed[2]),
        ),
        Mistake(
            "a rate over the limit",
            "That plot has αλ > 2.",
            lambda rates, listed: rates.index(listed[3]),
        ),
    ],
    hint="Calculate 1 − αλ for each rate, and compare the absolute values.",
    working="For the rates {listed}, the factors 1 − αλ are {factors}. The MSE falls fastest "
    "for the factor nearest to zero. It stays constant if the factor is −1, and grows "
    "if the factor is lower. So α = {rate} is plot {plot}.",
    minutes=5,
)
def which_curve_has_this_rate(
    curvature: int, rates: list[float], listed: list[float], rate: float
) -> int:
    factors, plot = [1 - each * curvature for each in listed], rates.index(rate) + 1
    return plot - 1


@drill(
    draw=lambda r: (
        r.choice([0.1, 0.2, 0.25]),
        r.choice([1, 1.2, 1.5, 1.6, 2]),
        r.choice([5, 5.5, 6]),
        r.choice([20, 30, 40, 50, 60, 80]),
        r.choice([3, 5, 7, 9]),
    ),
    ask="A Hessian has the eigenvalues {flat} and {steep}, and α = {rate}. Along each "
    "eigenvector, descent starts at a distance of {start} from the minimum. How many steps "
    "are needed until both distances are under {goal}, ignoring their signs?",
    working="The factors 1 − αλ are {slow} and {fast}. The factor with the larger absolute "
    "value is the slower one: {start} × {slow}ᵏ is {before} after {earlier} steps, and "
    "{after} after {answer}.",
    mistakes=[
        Mistake(
            "one step too few",
            "The distance must be under the goal, so round up.",
            lambda earlier: earlier,
        ),
        Mistake(
            "the most curved direction",
            "The most curved direction sets the limit. But here the distance shrinks more "
            "slowly in the flattest direction.",
            lambda fast, start, goal: (
                math.ceil(math.log(goal / start) / math.log(abs(fast))) if fast else 1
            ),
        ),
    ],
    minutes=5,
)
def steps_to_come_near(rate: float, flat: float, steep: float, start: int, goal: int) -> int:
    slow, fast = 1 - rate * flat, round(1 - rate * steep, 9)
    earlier = math.floor(math.log(goal / start) / math.log(max(slow, abs(fast))) + 1e-9)
    before, after = start * slow**earlier, start * slow ** (earlier + 1)
    return earlier + 1


@drill(
    draw=lambda r: (r.randint(2, 60) / 10, r.choice([0.1, 0.5, 2, 4, 5])),
    ask="For the model ŷ = θx, descent diverges above α = {limit}. You multiply every x by "
    "{factor}. Above which rate does it diverge now?",
    working="The curvature is the mean of x², so it is multiplied by {factor}² = {square}. The "
    "limit is 2 divided by the curvature: {limit} / {square} = {answer}.",
    mistakes=[
        Mistake(
            "the factor not squared",
            "The curvature is the mean of x².",
            lambda limit, factor: limit / factor,
        ),
        Mistake(
            "the change reversed",
            "The larger the curvature, the smaller the limit.",
            lambda limit, square: limit * square,
        ),
        Mistake(
            "a limit that never moves",
            "The limit depends on the features' scale.",
            lambda limit: limit,
        ),
    ],
)
def limit_after_rescaling(limit: float, factor: float) -> float:
    square = factor**2
    return limit / square
