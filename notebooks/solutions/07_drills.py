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
    working="The interval reaches {t} × {error} = {reach} to each side of {weight}. Its lower end "
    "is {answer}.",
    mistakes=[
        Mistake(
            "the upper end",
            "Subtract, whatever the weight's sign.",
            lambda weight, reach: weight + reach,
        ),
        Mistake("one standard error", "Multiply it by t.", lambda weight, error: weight - error),
        Mistake(
            "half the reach",
            "The interval reaches that far on each side.",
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
    ask="Regressing one feature on the others gives R² = {r2}. If it were unrelated to them, its "
    "weight's standard error would be {error}, other things being equal. What is it in fact?",
    working="The VIF is 1 / (1 − {r2}) = {vif}. It multiplies the variance, so the standard error "
    "grows by its root, {root}: {error} × {root} = {answer}.",
    mistakes=[
        Mistake(
            "no square root", "The VIF multiplies the variance.", lambda error, vif: error * vif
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
    working="The fit has used up {used} parameters, which leaves {m} − {used} = {free} degrees of "
    "freedom. So s = √({rss} / {free}) = {answer}.",
    mistakes=[
        Mistake(
            "the training RMSE",
            "Residuals are smaller than the noise, so divide by less than m.",
            lambda rss, m: (rss / m) ** 0.5,
        ),
        Mistake(
            "the intercept not counted",
            "It is a parameter too.",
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
    N_("has one wild target"),
    N_("shows no sign of trouble"),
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
            "There the residuals' average changes from left to right: a missed curve.",
            lambda order: order.index(0),
        ),
        Mistake(
            "a funnel taken for something else",
            "There the spread grows from left to right: uneven noise.",
            lambda order: order.index(1),
        ),
        Mistake(
            "a lone point taken for something else",
            "There one point stands far from an even band.",
            lambda order: order.index(2),
        ),
        Mistake(
            "a pattern seen in noise",
            "An even band around zero is what a sound model leaves.",
            lambda order: order.index(3),
        ),
    ],
    working="A bend is a missed curve, a funnel is uneven noise, a lone point is a wild target, "
    "and an even band is healthy. So it is plot {plot}.",
    minutes=2,
)
def read_a_residual_plot(
    residuals: list[list[float]], order: list[int], asked: int, finding: str
) -> int:
    plot = order.index(asked) + 1
    return plot - 1


WISHES = [
    (
        N_("A landlord wants a range for the rent of one particular flat of {area} m²."),
        N_("One flat has its own noise, on top of our doubt about the line."),
    ),
    (
        N_("The council wants a range for the mean rent of all flats of {area} m²."),
        N_("The noise averages out over many flats, so only our doubt about the line is left."),
    ),
    (
        N_("A landlord wants a range for the rent of a hall of {area}0 m²."),
        N_("That is far outside the data. Both intervals assume that the line still holds there."),
    ),
]


@drill(
    draw=lambda r: (
        case := r.randrange(3),
        *WISHES[case],
        r.randint(45, 95),
        20 * r.randint(5, 20),
    ),
    ask="A line predicts rent from area. It was fitted to {rows} flats of 30 to 120 m², and its "
    "residuals look healthy. {wish} What should you give?",
    options=[
        (
            "The prediction interval.",
            "an interval that does not fit the case",
            "That is for one case, within the range of the data.",
        ),
        (
            "The confidence interval for the mean.",
            "an interval that does not fit the case",
            "That is for an average, within the range of the data.",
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
