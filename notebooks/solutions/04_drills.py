"""Lesson 4: the learning rate."""

import math
from random import Random

import numpy as np

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, Plot, drill

MOVES = [
    N_("This factor is between 0 and 1, so the distance shrinks and keeps its sign."),
    N_("So no distance is left after the first step."),
    N_("This factor is between −1 and 0, so the distance changes its sign and shrinks."),
    N_("This factor is below −1, so the distance changes its sign and grows."),
]


def _rate_and_curvature(random: Random, factors: list[float]) -> tuple[float, int]:
    curvature = random.choice([2, 4, 5, 10, 20])
    return round((1 - random.choice(factors)) / curvature, 6), curvature


@drill(
    draw=lambda r: (
        *_rate_and_curvature(r, r.choice([[0.4, 0.6], [0], [-0.4, -0.6], [-1.4, -1.6]])),
        r.randint(2, 15),
    ),
    ask="A loss is a parabola with the curvature λ = {curvature}. Descent starts at a distance of "
    "{distance} from the minimum, with α = {rate}. What does it do?",
    options=[
        "It approaches the minimum gradually, from one side.",
        "It arrives exactly at the minimum in its first step.",
        "It jumps from side to side, and comes closer each time.",
        "It jumps from side to side, and ends further away each time.",
    ],
    hint="By which factor does each step multiply the distance from the minimum?",
    working="Each step multiplies the distance by 1 − αλ = 1 − {rate} × {curvature} = {factor}. "
    "{move}",
    minutes=2,
)
def how_descent_moves(rate: float, curvature: int, distance: int) -> int:
    factor = round(1 - rate * curvature, 9)
    case = (factor <= 0) + (factor < 0) + (factor < -1)
    move = MOVES[case]
    return case


def _hessian(random: Random, steep: tuple[int, int]) -> tuple[int, int, int]:
    """Return the entries a, b and d of a Hessian whose most curved direction is `steep`."""
    smallest, extra, (p, q) = random.randint(1, 12), random.randint(1, 3), steep
    return smallest + extra * p * p, extra * p * q, smallest + extra * q * q


def _hessian_and_eigenvectors(random: Random) -> Inputs:
    pair = random.choice([[(1, 2), (2, -1)], [(2, 1), (1, -2)]])
    return *_hessian(random, random.choice(pair)), *pair


@drill(
    draw=_hessian_and_eigenvectors,
    ask="A loss has the Hessian\n\n"
    "$$H = \\begin{pmatrix} {{a}} & {{b}} \\\\ {{b}} & {{d}} \\end{pmatrix}.$$\n\n"
    "Its eigenvectors are ({v[0]}, {v[1]}) and ({w[0]}, {w[1]}). Above which learning rate does "
    "descent diverge?",
    working="Multiplying the eigenvectors by H gives ({hv[0]}, {hv[1]}) and ({hw[0]}, {hw[1]}). "
    "So the eigenvalues are {eigenvalues}. The larger one sets the limit: 2 / {largest} = "
    "{answer}.",
    rubric=[
        "1 point: finds the larger eigenvalue, {largest}, by any valid method.",
        "1 point: divides 2 by the larger eigenvalue, even if the eigenvalues were wrong.",
    ],
    mistakes=[
        Mistake(
            "the smallest eigenvalue",
            "The distance must shrink in every direction, including the most curved one.",
            lambda eigenvalues: 2 / min(eigenvalues),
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
    decimals=3,
    minutes=5,
)
def limit_from_a_hessian(a: int, b: int, d: int, v: tuple[int, int], w: tuple[int, int]) -> float:
    hv, hw = np.array([v, w]) @ [[a, b], [b, d]]
    eigenvalues = [hv[0] / v[0], hw[0] / w[0]]
    largest = max(eigenvalues)
    return float(2 / largest)


def _three_scores(random: Random) -> Inputs:
    rates = random.choice([[0.1, 0.2, 0.4], [0.1, 0.3, 0.5], [0.2, 0.3, 0.4]])
    level, (chosen, lucky, other) = random.randint(120, 480), random.sample(range(3), 3)
    harder = level + random.randint(12, 30)
    validation = {chosen: level, lucky: level + 3, other: level + random.randint(5, 8)}
    test = {lucky: harder, chosen: harder + 4, other: harder + random.choice([1, 2, 6, 7])}
    return rates, *([scores[row] for row in range(3)] for scores in (validation, test))


@drill(
    draw=_three_scores,
    ask="You ran descent for 20 steps with each of three learning rates. You must choose one of "
    "the runs, and report a fair estimate of its MSE on new rows. Which number from the table "
    "should you report?\n\n| α | Validation MSE | Test MSE |\n|--:|--:|--:|\n"
    "| {rates[0]} | {validation[0]} | {test[0]} |\n"
    "| {rates[1]} | {validation[1]} | {test[1]} |\n"
    "| {rates[2]} | {validation[2]} | {test[2]} |",
    working="Choose the run with the lowest validation MSE, which has α = {rate}. The test rows "
    "had no effect on that choice, so its test MSE of {answer} is a fair estimate.",
    mistakes=[
        Mistake(
            "a choice made on the test rows",
            "The best of several test scores is partly luck. Choose on the validation rows.",
            lambda test: min(test),
        ),
        Mistake(
            "the score that made the choice",
            "The best validation score is partly luck. Report a score from other rows.",
            lambda validation: min(validation),
        ),
    ],
    minutes=2,
)
def score_to_report_after_a_sweep(
    rates: list[float], validation: list[int], test: list[int]
) -> int:
    row = validation.index(min(validation))
    rate = rates[row]
    return test[row]


@drill(
    draw=lambda r: (
        *_rate_and_curvature(r, [-0.8, -0.6, -0.4]),
        r.randint(2, 5),
        r.randint(7, 14),
    ),
    ask="A loss is a parabola with the curvature λ = {curvature}, and its minimum is at "
    "θ = {best}. Descent starts at θ = {start}, with α = {rate}. Where is θ after 3 steps?",
    working="Each step multiplies the distance from the minimum by 1 − {rate} × {curvature} = "
    "{factor}. The distance starts at {distance}, and after 3 steps it is {distance} × {factor}³ "
    "= {left}. So θ = {best} + {left} = {answer}.",
    mistakes=[
        Mistake(
            "the distance itself",
            "That is the distance from the minimum. Add the value of θ at the minimum.",
            lambda left: left,
        ),
        Mistake(
            "θ shrunk towards zero",
            "The factor multiplies the distance from the minimum, and not θ itself.",
            lambda start, factor: start * factor**3,
        ),
        Mistake(
            "steps of equal length",
            "The steps are not equally long. Each step multiplies the current distance by the "
            "factor.",
            lambda start, rate, curvature, distance: start - 3 * rate * curvature * distance,
        ),
    ],
    decimals=2,
)
def position_after_some_steps(rate: float, curvature: int, best: int, start: int) -> float:
    factor, distance = 1 - rate * curvature, start - best
    left = distance * factor**3
    return best + left


@drill(
    draw=lambda r: (r.randint(2, 60) / 10, r.choice([2, 3, 4, 5])),
    ask="For the model ŷ = θx, descent diverges above α = {limit}. You multiply every x by "
    "{factor}. Above which rate does it diverge now?",
    working="The curvature is the mean of x², so it is multiplied by {factor}² = {square}. The "
    "limit is 2 divided by the curvature, so it becomes {limit} / {square} = {answer}.",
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
    decimals=3,
)
def limit_after_rescaling(limit: float, factor: int) -> float:
    square = factor**2
    return limit / square


def _four_rates(random: Random) -> Inputs | None:
    curvature, signs = random.choice([2, 4, 5, 10, 20]), random.sample([1, 1, -1, -1], 4)
    sizes = random.sample([0.2, 0.6, 0.8, 0.96], 4)
    rates = [round((1 - s * size) / curvature, 6) for s, size in zip(signs, sizes, strict=True)]
    asked = random.randrange(4)
    # The belief that a larger rate is always faster must not give the right plot.
    is_telling = sorted(rates).index(rates[asked]) != sorted(sizes)[::-1].index(sizes[asked])
    return (curvature, rates, rates[asked]) if is_telling else None


@drill(
    draw=_four_rates,
    ask="A loss is a parabola with the curvature λ = {curvature}. The plots show descent at the "
    "learning rates {listed}, in some order. Which plot has α = {rate}?",
    figure=lambda rates, curvature: Plot(
        N_("step"),
        N_("MSE"),
        [(range(7), [1 + 4 * (1 - a * curvature) ** (2 * t) for t in range(7)]) for a in rates],
    ),
    options=["Plot 1", "Plot 2", "Plot 3", "Plot 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "a larger rate taken for a faster one",
            "A rate near the stability limit is slow too. Compare the absolute values of 1 − αλ.",
            lambda rates, listed, rate, curvature: rates.index(
                sorted(rates, key=lambda a: -abs(1 - a * curvature))[listed.index(rate)]
            ),
        ),
    ],
    hint="Calculate 1 − αλ for each rate, and compare the absolute values.",
    working="For the rates {listed}, the factors 1 − αλ are {factors}. The nearer a factor is to "
    "zero, the faster the MSE falls, whatever the factor's sign. So α = {rate} is plot {plot}.",
    minutes=4,
)
def which_curve_has_this_rate(curvature: int, rates: list[float], rate: float) -> int:
    listed = sorted(rates)
    factors, plot = [1 - each * curvature for each in listed], rates.index(rate) + 1
    return plot - 1


VECTORS = [(1, 2), (2, 1), (1, 3), (3, 1)]


def _hessian_with_a_listed_eigenvector(random: Random) -> Inputs:
    p, q = random.choice(VECTORS)
    return _hessian(random, random.choice([(p, q), (q, -p)]))


@drill(
    draw=_hessian_with_a_listed_eigenvector,
    ask="Which of these vectors is an eigenvector of the Hessian below?\n\n"
    "$$H = \\begin{pmatrix} {{a}} & {{b}} \\\\ {{b}} & {{d}} \\end{pmatrix}$$",
    options=[f"({p}, {q})" for p, q in VECTORS],
    hint="Multiply each vector by H. Is the result a multiple of that vector?",
    working="Multiplying ({v[0]}, {v[1]}) by H gives ({hv[0]}, {hv[1]}), which is {eigenvalue} "
    "times the same vector. H changes the direction of each of the other vectors.",
)
def find_an_eigenvector(a: int, b: int, d: int) -> int:
    images = np.array(VECTORS) @ [[a, b], [b, d]]
    position = next(n for n, (p, q) in enumerate(VECTORS) if images[n, 0] * q == images[n, 1] * p)
    v, hv = VECTORS[position], images[position]
    eigenvalue = hv[0] / v[0]
    return position


@drill(
    draw=lambda r: tuple([r.randint(1, 6) for _row in range(4)] for _column in range(2)),
    ask="The model is ŷ = θ₁x₁ + θ₂x₂, with no intercept, and J = MSE/2. The table shows all four "
    "training rows. Which number is in the first row and second column of the Hessian?\n\n"
    "| x₁ | x₂ |\n|--:|--:|\n| {first[0]} | {second[0]} |\n| {first[1]} | {second[1]} |\n"
    "| {first[2]} | {second[2]} |\n| {first[3]} | {second[3]} |",
    working="The Hessian is AᵀA/m. This entry of AᵀA is the dot product of the two columns, which "
    "is {product}. There are 4 rows, so the entry of the Hessian is {product} / 4 = {answer}.",
    mistakes=[
        Mistake("a sum for a mean", "Divide by the number of rows.", lambda product: product),
        Mistake(
            "an entry on the diagonal",
            "Multiply the first column by the second column, and not by itself.",
            lambda first: np.dot(first, first) / 4,
        ),
    ],
    decimals=2,
    minutes=2,
)
def entry_of_a_hessian(first: list[int], second: list[int]) -> float:
    product = np.dot(first, second)
    return float(product / 4)


def _two_directions(random: Random) -> Inputs | None:
    rate, flat = random.choice([0.1, 0.2]), random.choice([1, 1.5, 2])
    steep = round(random.choice([1.2, 1.4, 1.6]) / rate)
    start, goal = 10 * random.randint(2, 9), random.randint(2, 9)
    crossing = math.log(goal / start) / math.log(1 - rate * flat)
    # Far from a whole number, rounding on the way cannot change the count.
    is_clear = 6 < crossing < 14 and 0.25 < crossing % 1 < 0.75
    return (rate, flat, steep, start, goal) if is_clear else None


@drill(
    draw=_two_directions,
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
            lambda fast, start, goal: math.ceil(math.log(goal / start) / math.log(-fast)),
        ),
    ],
    minutes=4,
)
def steps_to_come_near(rate: float, flat: float, steep: int, start: int, goal: int) -> int:
    slow, fast = 1 - rate * flat, 1 - rate * steep
    earlier = math.floor(math.log(goal / start) / math.log(slow))
    before, after = start * slow**earlier, start * slow ** (earlier + 1)
    return earlier + 1


def _components(random: Random) -> Inputs:
    along, across = sorted(random.sample(range(1, 8), 2), reverse=True)
    return *random.sample(range(1, 10), 2), along + across, along - across


@drill(
    draw=_components,
    ask="A Hessian has the eigenvector (1, 1) with the eigenvalue {first}, and the eigenvector "
    "(1, −1) with the eigenvalue {second}. The vector from the minimum to the current θ is "
    "u = ({u_1}, {u_2}). What is the first entry of u after one step of descent with α = 0.1?",
    working="The components of u are {along} and {across}, because u = {along} × (1, 1) + "
    "{across} × (1, −1). The step multiplies them by their factors 1 − αλ, which are {factors}. "
    "Both eigenvectors have the first entry 1, so the first entry of u becomes "
    "{along} × {factors[0]} + {across} × {factors[1]} = {answer}.",
    rubric=[
        "1 point: finds the components, {along} and {across}. Finding H also counts.",
        "1 point: multiplies them by {factors} and adds the results, even if the components were "
        "wrong. A correct step with H also counts.",
    ],
    mistakes=[
        Mistake(
            "an entry taken for a component",
            "First write u as a sum of multiples of the two eigenvectors.",
            lambda u_1, factors: u_1 * factors[0],
        ),
        Mistake(
            "only one component",
            "Both components contribute to the first entry of u.",
            lambda along, factors: along * factors[0],
        ),
        Mistake(
            "the factors swapped",
            "Each component has the factor of its own eigenvalue.",
            lambda along, across, factors: along * factors[1] + across * factors[0],
        ),
    ],
    decimals=1,
    minutes=5,
)
def one_step_by_components(first: int, second: int, u_1: int, u_2: int) -> float:
    along, across = (u_1 + u_2) / 2, (u_1 - u_2) / 2
    factors = [1 - 0.1 * first, 1 - 0.1 * second]
    return along * factors[0] + across * factors[1]
