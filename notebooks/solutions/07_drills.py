"""Lesson 7: diagnostics and uncertainty."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, Plot, drill

FINDINGS = [
    N_("has missed a curve"),
    N_("has noise that grows with the prediction"),
    N_("has one outlier"),
    N_("shows no problem"),
]


def _residual_plots(random: Random) -> Inputs:
    # Every stretch of eight points gets the whole bell curve, so that no pattern comes by chance.
    sizes = [-1.5, -0.9, -0.5, -0.15, 0.15, 0.5, 0.9, 1.5]
    noise = [
        [size for _stretch in range(4) for size in random.sample(sizes, 8)] for _plot in range(4)
    ]
    wild, side = random.randint(8, 23), random.choice([-1, 1])
    patterns = [
        [side * (((n - 15.5) / 6) ** 2 - 2.4) + e / 2 for n, e in enumerate(noise[0])],
        [e * (0.1 + (n / 16) ** 2) for n, e in enumerate(noise[1])],
        [5.5 * side if n == wild else 0.7 * e for n, e in enumerate(noise[2])],
        [1.4 * e for e in noise[3]],
    ]
    order, asked = random.sample(range(4), 4), random.randrange(4)
    return [[round(r, 1) for r in patterns[n]] for n in order], order, asked, FINDINGS[asked]


@drill(
    draw=_residual_plots,
    ask="These are the residuals of four models. Which model {finding}?",
    figure=lambda residuals: Plot(
        N_("prediction"), N_("residual"), [(range(32), each) for each in residuals], dots=True
    ),
    options=["Plot 1", "Plot 2", "Plot 3", "Plot 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "a bend taken for something else",
            "In that plot, the mean of the residuals changes from left to right. That model "
            "has missed a curve.",
            lambda order: order.index(0),
        ),
        Mistake(
            "a funnel taken for something else",
            "In that plot, the spread grows from left to right. That model's noise grows with "
            "the prediction.",
            lambda order: order.index(1),
        ),
        Mistake(
            "a lone point taken for something else",
            "In that plot, one point lies far from all the others. That point is an outlier.",
            lambda order: order.index(2),
        ),
        Mistake(
            "a pattern seen in noise",
            "That plot shows a band around zero with the same spread everywhere, so it shows "
            "no problem.",
            lambda order: order.index(3),
        ),
    ],
    working="A bend means a missed curve. A funnel means that the noise grows. One point far "
    "from the rest is an outlier. An even band shows no problem. So the answer is "
    "plot {plot}.",
    minutes=2,
)
def read_a_residual_plot(
    residuals: list[list[float]], order: list[int], asked: int, finding: str
) -> int:
    plot = order.index(asked) + 1
    return plot - 1


FEATURES = [N_("area"), N_("age"), N_("rooms")]


def _table_of_weights(random: Random) -> Inputs:
    weights = [random.choice([-1, 1]) * random.randint(10, 60) / 10 for _row in FEATURES]
    errors = [n / 10 for n in random.sample([*range(3, 10), *range(11, 16)], 3)]
    return weights, errors, FEATURES, FEATURES[random.randrange(3)], random.choice([2.1, 2.2, 2.3])


@drill(
    draw=_table_of_weights,
    ask="What is the lower end of the 95% confidence interval for the weight of {name}? Use t = "
    "{t}.\n\n"
    "| Feature | Weight | Standard error |\n"
    "|---|---|---|\n"
    "| {names[0]} | {weights[0]} | {errors[0]} |\n"
    "| {names[1]} | {weights[1]} | {errors[1]} |\n"
    "| {names[2]} | {weights[2]} | {errors[2]} |",
    working="The interval extends {t} × {error} = {reach} on each side of {weight}. Its lower "
    "end is {answer}.",
    decimals=2,
    mistakes=[
        Mistake(
            "the upper end",
            "To get the lower end, subtract from the weight, even if the weight is negative.",
            lambda weight, reach: weight + reach,
        ),
        Mistake(
            "one standard error",
            "Multiply the standard error by t before you subtract it.",
            lambda weight, error: weight - error,
        ),
        Mistake(
            "half the reach",
            "Do not divide by 2. The interval extends t standard errors on each side.",
            lambda weight, reach: weight - reach / 2,
        ),
    ],
)
def interval_from_a_table(
    weights: list[float], errors: list[float], names: list[str], name: str, t: float
) -> float:
    weight, error = weights[names.index(name)], errors[names.index(name)]
    reach = t * error
    return weight - reach


WISHES = [
    (
        N_("An owner wants a range for the rent of one particular apartment of {area} m²."),
        N_(
            "The interval must allow for the uncertain line, and also for the noise of this "
            "one apartment."
        ),
    ),
    (
        N_("The city wants a range for the mean rent of all apartments of {area} m²."),
        N_(
            "In the mean of many apartments, positive and negative noise cancel. So the "
            "interval must allow only for the uncertain line."
        ),
    ),
    (
        N_("An owner wants a range for the rent of a hall of {area}0 m²."),
        N_(
            "That area is far outside the range of the data. Both intervals assume that the "
            "line is still right there, and we cannot know that."
        ),
    ),
]


@drill(
    draw=lambda r: (
        case := r.randrange(3),
        *WISHES[case],
        r.randint(45, 95),
        20 * r.randint(5, 20),
    ),
    ask="A line predicts rent from area. It was fitted to {rows} apartments of 30 to 120 "
    "m², and its residual plots show no problem. {wish} What should you give?",
    options=[
        (
            "The prediction interval.",
            "an interval that does not fit the case",
            "A prediction interval is for one apartment, with an area inside the range of the "
            "data.",
        ),
        (
            "The confidence interval.",
            "an interval that does not fit the case",
            "A confidence interval is for a mean, at an area inside the range of the data.",
        ),
        (
            "Neither of the intervals.",
            "too much caution",
            "This area lies well within the data.",
        ),
    ],
    shuffle=False,
    working="{reason}",
    minutes=2,
)
def which_interval(case: int, wish: str, reason: str, area: int, rows: int) -> int:
    return case


def _four_apartments(random: Random) -> Inputs:
    mean, side = random.randint(62, 85), random.choice([-1, 1])
    far = random.randint(28, 38)
    # The first is furthest from the mean, the second is at the other end, and the third has the
    # largest residual.
    offsets = [far, random.randint(6, 12) - far, random.randint(3, 12), -random.randint(3, 12)]
    sizes = random.sample(range(10, 90, 5), 4)
    sizes[2] = 5 * random.randint(30, 44)
    order = random.sample(range(4), 4)
    residuals = [random.choice([-1, 1]) * sizes[n] for n in order]
    return mean, [mean + side * offsets[n] for n in order], residuals


@drill(
    draw=_four_apartments,
    ask="A line predicts rent from area. It was fitted to 50 apartments, whose mean area is "
    "{mean} m². Here are four of them. Which of the four has the highest leverage?\n\n"
    "| Apartment | Area (m²) | Residual (euros) |\n"
    "|---|---|---|\n"
    "| 1 | {areas[0]} | {residuals[0]} |\n"
    "| 2 | {areas[1]} | {residuals[1]} |\n"
    "| 3 | {areas[2]} | {residuals[2]} |\n"
    "| 4 | {areas[3]} | {residuals[3]} |",
    options=["Apartment 1", "Apartment 2", "Apartment 3", "Apartment 4"],
    shuffle=False,
    mistakes=[
        Mistake(
            "the largest residual",
            "Leverage depends only on the features, and not on the target or the residual.",
            lambda residuals: residuals.index(max(residuals, key=abs)),
        ),
    ],
    hint="Find how far each area is from the mean. Look on both sides of the mean.",
    working="With one feature, the leverage grows with the distance from that feature's mean. "
    "The distances are {distances} m², so apartment {apartment} has the highest leverage. The "
    "residuals do not matter.",
    minutes=2,
)
def the_highest_leverage(mean: int, areas: list[int], residuals: list[int]) -> int:
    distances = [abs(area - mean) for area in areas]
    apartment = distances.index(max(distances)) + 1
    return apartment - 1


@drill(
    draw=lambda r: (
        r.choice([0.75, 0.84, 0.96, 0.99]),
        r.choice([n / 10 for n in range(11, 100) if n % 10]),
    ),
    ask="Predicting one feature from the other features gives R² = {r2}. If this feature "
    "were unrelated to the others, and nothing else changed, the standard error of "
    "its weight would be {error}. What is its actual standard error?",
    working="The VIF is 1 / (1 − {r2}) = {vif}. The variance is multiplied by the VIF, so the "
    "standard error is multiplied by its square root, {root}: {error} × {root} = "
    "{answer}.",
    decimals=2,
    mistakes=[
        Mistake(
            "no square root",
            "The VIF multiplies the variance, which is the square of the standard error.",
            lambda error, vif: error * vif,
        ),
        Mistake(
            "the change reversed",
            "Collinearity makes a weight less certain.",
            lambda error, root: error / root,
        ),
    ],
)
def error_with_collinearity(r2: float, error: float) -> float:
    vif = 1 / (1 - r2)
    root = float(vif**0.5)
    return error * root


@drill(
    draw=lambda r: (
        r.randint(30, 60),
        r.randint(4, 9),
        r.choice([0.12, 0.14, 0.15, 0.18, 0.22, 0.24, 0.26, 0.28]),
        2.1,
    ),
    ask="A line predicts the time of a delivery from its distance. The estimate of the noise's "
    "standard deviation is s = {s} minutes. At one distance, the prediction is {prediction} "
    "minutes, and the leverage is h = {h}. What is the upper end of the 95% prediction interval "
    "at that distance, in minutes? Use t = {t}.",
    working="The interval must allow for the uncertain line and for the noise. Together, they "
    "have the standard deviation s × √(1 + h) = {s} × √(1 + {h}) = {spread}. So the upper end is "
    "{prediction} + {t} × {spread} = {answer}.",
    decimals=1,
    rubric=[
        "1 point: finds s × √(1 + h) = {spread}, or writes that expression with these numbers.",
        "1 point: multiplies it by {t} and adds {prediction}, which gives {answer}. Give this "
        "point even if the standard deviation was wrong.",
    ],
    mistakes=[
        Mistake(
            "the confidence interval",
            "That allows only for the uncertain line. A prediction interval allows for the "
            "noise too.",
            lambda prediction, t, s, h: prediction + t * s * h**0.5,
        ),
        Mistake(
            "the leverage left out",
            "That allows only for the noise. The line is uncertain too.",
            lambda prediction, t, s: prediction + t * s,
        ),
        Mistake(
            "no square root",
            "The variance is multiplied by 1 + h, so s is multiplied by the square root of that.",
            lambda prediction, t, s, h: prediction + t * s * (1 + h),
        ),
    ],
    minutes=4,
)
def end_of_a_prediction_interval(prediction: int, s: int, h: float, t: float) -> float:
    spread = s * float((1 + h) ** 0.5)
    return prediction + t * spread


def _sum_of_squares(random: Random) -> Inputs | None:
    m, n, variance = random.randint(8, 12), random.randint(2, 4), random.randint(2, 30)
    return None if variance in (4, 9, 16, 25) else (m, n, (m - n - 1) * variance)


@drill(
    draw=_sum_of_squares,
    ask="A model with {n} features and an intercept is fitted to {m} rows. Its squared residuals "
    "add up to {rss}. What is s, the estimate of the noise's standard deviation?",
    working="The model has {used} parameters, so there are {m} − {used} = {free} degrees of "
    "freedom. So s = √({rss} / {free}) = {answer}.",
    decimals=2,
    mistakes=[
        Mistake(
            "the training RMSE",
            "The residuals tend to be smaller than the noise, so divide by the degrees of "
            "freedom instead of m.",
            lambda rss, m: (rss / m) ** 0.5,
        ),
        Mistake(
            "the intercept not counted",
            "The intercept is a parameter too.",
            lambda rss, m, n: (rss / (m - n)) ** 0.5,
        ),
        Mistake("no square root", "That is the variance.", lambda rss, free: rss / free),
    ],
)
def noise_from_the_residuals(m: int, n: int, rss: int) -> float:
    used = n + 1
    free = m - used
    return float((rss / free) ** 0.5)
