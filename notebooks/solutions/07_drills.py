"""Lesson 7: diagnostics and uncertainty."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, Plot, drill

FEATURES = [N_("area"), N_("age"), N_("rooms")]


def _table_of_weights(random: Random) -> Inputs:
    weights = [random.choice([-1, 1]) * random.randint(10, 60) / 10 for _row in FEATURES]
    errors = [n / 10 for n in random.sample(range(3, 16), 3)]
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


@drill(
    draw=lambda r: (
        r.choice([0.36, 0.51, 0.64, 0.75, 0.84, 0.91, 0.96, 0.99]),
        r.randint(2, 40) / 10,
    ),
    ask="Predicting one feature from the other features gives R² = {r2}. If this feature "
    "were unrelated to the others, and nothing else changed, the standard error of "
    "its weight would be {error}. What is its actual standard error?",
    working="The VIF is 1 / (1 − {r2}) = {vif}. The variance is multiplied by the VIF, so the "
    "standard error is multiplied by its square root, {root}: {error} × {root} = "
    "{answer}.",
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
    draw=lambda r: (m := r.randint(8, 12), n := r.randint(2, 4), (m - n - 1) * r.randint(2, 30)),
    ask="A model with {n} features and an intercept is fitted to {m} rows. Its squared residuals "
    "add up to {rss}. What is s, the estimate of the noise's standard deviation?",
    working="The model has {used} parameters, so there are {m} − {used} = {free} degrees of "
    "freedom. So s = √({rss} / {free}) = {answer}.",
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
            "The confidence interval for the mean.",
            "an interval that does not fit the case",
            "A confidence interval is for a mean, at an area inside the range of the data.",
        ),
        (
            "Neither: this model cannot say.",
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
