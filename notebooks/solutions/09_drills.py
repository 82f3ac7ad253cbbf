"""Lesson 9: tests."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Mistake, drill

CONTAINS = N_("The 95% confidence interval of the weight contains zero.")
EXCLUDES = N_("The 95% confidence interval of the weight does not contain zero.")
NEAR = N_("The estimate is less than two standard errors away from zero.")
FAR = N_("The estimate is more than two standard errors away from zero.")
DEFINITION = N_(
    "If the true weight is zero, an estimate at least this far from zero has the probability {p}."
)
REVERSED = N_(
    "If an estimate is at least this far from zero, a true weight of zero has the probability {p}."
)
BY_CHANCE = N_("Of 1000 useless features, about {count} would get a p-value of {p} or less.")
FORECAST = N_("Of 1000 new samples, about {count} would give an estimate with the other sign.")
REASONS = [
    N_("That is the definition of a p-value."),
    N_("The interval contains zero if p is above 0.05, and otherwise it does not."),
    N_(
        "With many rows, p is below 0.05 if the estimate is more than about two standard errors "
        "from zero, and otherwise p is above 0.05."
    ),
    N_("A useless feature has a true weight of zero, which is just what a p-value assumes."),
]


@drill(
    draw=lambda r: (
        r.randint(11, 95) / 10,
        r.choice([0.004, 0.01, 0.02, 0.03, 0.12, 0.2, 0.3, 0.4]),
        r.randrange(4),
    ),
    ask="In a large sample, a weight is estimated as {weight}, with p = {p}. Which statement "
    "follows from this?",
    options=[
        (
            "{claims[0]}",
            "the condition reversed",
            "A p-value assumes that there is no effect. It cannot say how likely that "
            "assumption is.",
        ),
        (
            "{claims[1]}",
            "the interval misjudged",
            "Compare p with 0.05. Only a significant weight has an interval without zero.",
        ),
        (
            "{claims[2]}",
            "the distance from zero misjudged",
            "An estimate that is two standard errors from zero has a p-value of about 0.05. The "
            "further it is from zero, the smaller the p-value is.",
        ),
        (
            "{claims[3]}",
            "a p-value taken for a forecast",
            "The results of new samples depend on the true weight, which we do not know.",
        ),
    ],
    working="{right} {reason}",
    minutes=2,
)
def what_a_p_value_says(weight: float, p: float, case: int) -> int:
    count = round(1000 * p)
    small, large = [EXCLUDES, FAR], [CONTAINS, NEAR]
    fitting, unfitting = (small, large) if p < 0.05 else (large, small)
    right, reason = [DEFINITION, *fitting, BY_CHANCE][case], REASONS[case]
    claims = [REVERSED, *unfitting, FORECAST]
    claims[case] = right
    return case


def _shuffles(random: Random) -> Inputs:
    sizes = random.sample(range(1, 30), 10)
    return sizes[0] / 10, [random.choice([-1, 1]) * size / 10 for size in sizes[1:]]


@drill(
    draw=_shuffles,
    ask="The real data gives a slope of {slope}. Nine shuffles of the target give the "
    "slopes {shuffled}. What is the p-value? Count slopes on both sides of zero, and "
    "count the real data as one more shuffle.",
    working="The number of shuffled slopes that are at least {slope} away from zero is "
    "{extreme}. The real data counts as one more, so p = ({extreme} + 1) / (9 + 1) = "
    "{answer}.",
    mistakes=[
        Mistake(
            "one side only",
            "Count the negative slopes too, if they are at least as far from zero.",
            lambda shuffled, slope: (sum(s >= slope for s in shuffled) + 1) / 10,
        ),
        Mistake(
            "the data not counted",
            "The real data counts as one more shuffle. Add one to the count, and one to the "
            "number of shuffles.",
            lambda extreme: extreme / 9,
        ),
    ],
    decimals=2,
)
def p_value_from_shuffles(slope: float, shuffled: list[float]) -> float:
    extreme = sum(abs(each) >= slope for each in shuffled)
    return (extreme + 1) / 10


@drill(
    draw=lambda r: (
        n := r.randint(4, 6),
        n + 1 + (free := r.choice([10, 12, 15, 20])),
        q := r.randint(2, 3),
        large := free * r.randint(2, 6),
        large + q * r.randint(4, 30),
    ),
    ask="A model with an intercept is fitted to {m} rows. You add {q} features, so that "
    "it has {n} features in total. Its RSS falls from {small} to {large}. What is the "
    "F statistic?",
    working="For each added feature, the RSS falls by ({small} − {large}) / {q} = {gain}. The "
    "large model's s² is {large} / ({m} − {n} − 1) = {noise}. So F = {gain} / "
    "{noise} = {answer}.",
    mistakes=[
        Mistake(
            "the gain not shared out",
            "Divide the fall in the RSS by the number of added features.",
            lambda answer, q: answer * q,
        ),
        Mistake(
            "the noise from the small model",
            "Compute s² from the RSS of the large model.",
            lambda gain, small, m, n: gain / (small / (m - n - 1)),
        ),
        Mistake(
            "m for the degrees of freedom",
            "The degrees of freedom are the number of rows minus the number of parameters.",
            lambda gain, large, m: gain / (large / m),
        ),
    ],
    minutes=5,
    decimals=2,
    rubric=[
        "1 point: finds that the large model's s² is {noise}.",
        "1 point: divides {gain}, the fall in the RSS for each added feature, by s², even if s² "
        "was wrong.",
    ],
)
def f_for_a_group(n: int, m: int, q: int, large: int, small: int) -> float:
    gain, noise = (small - large) / q, large / (m - n - 1)
    return gain / noise


def _two_slopes(random: Random) -> Inputs | None:
    b, d = random.randint(2, 9) / 10, random.choice([-0.3, -0.2, -0.1, 0.1, 0.2, 0.4])
    shift = random.choice([-2, -1, 1, 2])
    return (random.randint(1, 5), b, shift, d, random.randint(2, 4)) if b + d > 0 else None


@drill(
    draw=_two_slopes,
    ask="A model is ŷ = {a} + {b} × x + {c} × red + {d} × red × x, where red is 1 for a "
    "red wine and 0 for a white wine. Two red wines differ by {step} in x. What is "
    "the prediction for the wine with the larger x, minus the prediction for the "
    "other wine?",
    working="For red wines, the slope is {b} + {d} = {slope}. The other terms are the same "
    "for both wines, so the difference is {step} × {slope} = {answer}.",
    mistakes=[
        Mistake(
            "the white wines' slope",
            "You used the slope for white wines. For red wines, add the weight of the "
            "interaction to that slope.",
            lambda step, b: step * b,
        ),
        Mistake(
            "the interaction taken for the slope",
            "The weight of the interaction is not the red slope. It is the red slope minus "
            "the white slope.",
            lambda step, d: step * d,
        ),
        Mistake(
            "the shift for red added",
            "Both wines are red, so the weight of red is in both predictions, and it cancels "
            "in the difference.",
            lambda answer, c: answer + c,
        ),
    ],
    decimals=1,
)
def slope_with_an_interaction(a: int, b: float, c: int, d: float, step: int) -> float:
    slope = b + d
    return step * slope


@drill(
    draw=lambda r: (r.randint(6, 80), r.choice([0.01, 0.02, 0.05])),
    ask="You test {count} features, and none of them has any effect. You call a result "
    "significant if p < {level}. If the tests are independent, what is the "
    "probability that at least one result is significant?",
    working="One result is not significant with the probability {quiet}. The probability that "
    "no result is significant is {quiet} to the power {count}, which is {none}. So "
    "the answer is 1 − {none} = {answer}.",
    mistakes=[
        Mistake(
            "the chances added",
            "Your result is the average number of significant results, and not a probability.",
            lambda count, level: count * level,
        ),
        Mistake(
            "the chance of none",
            "Your result is the probability that no result is significant. Subtract it from one.",
            lambda none: none,
        ),
        Mistake(
            "a single test",
            "Your result is the probability for one test. Any of the tests can be significant "
            "by chance.",
            lambda level: level,
        ),
    ],
    decimals=3,
)
def chance_of_a_false_alarm(count: int, level: float) -> float:
    quiet = 1 - level
    none = quiet**count
    return 1 - none


def _lowest(scores: list[int]) -> int | None:
    """Return the position of the lowest score, or None if there is a tie for it."""
    return scores.index(min(scores)) if scores.count(min(scores)) == 1 else None


def _three_models(random: Random) -> Inputs | None:
    """Draw residuals whose squares, absolute values and sum each favour another model."""
    sizes = [
        [random.randint(2, 5) for _row in range(3)],
        [random.randint(0, 1), random.randint(0, 2), random.randint(5, 8)],
        [first := random.randint(2, 4), second := random.randint(2, 5), first + second],
    ]
    signed = [[random.choice([-1, 1]) * size for size in each] for each in sizes]
    models = random.sample([random.sample(each, 3) for each in signed], 3)
    rss = [sum(r * r for r in each) for each in models]
    by_size = _lowest([sum(map(abs, each)) for each in models])
    by_sum = _lowest([abs(sum(each)) for each in models])
    is_clear = sorted(rss)[1] - min(rss) >= 3
    return tuple(models) if is_clear and {_lowest(rss), by_size, by_sum} == {0, 1, 2} else None


@drill(
    draw=_three_models,
    ask="Three models predict the same three rows. Assume that the noise is Gaussian and "
    "independent, with the same σ for every row and every model. Which model has the largest "
    "likelihood?\n\n"
    "| Model | Residual of row 1 | Residual of row 2 | Residual of row 3 |\n|:--|--:|--:|--:|\n"
    "| A | {a[0]} | {a[1]} | {a[2]} |\n"
    "| B | {b[0]} | {b[1]} | {b[2]} |\n"
    "| C | {c[0]} | {c[1]} | {c[2]} |",
    options=["Model A.", "Model B.", "Model C."],
    shuffle=False,
    working="With Gaussian noise, the model with the smallest RSS has the largest likelihood. "
    "The RSS is {rss[0]} for A, {rss[1]} for B and {rss[2]} for C.",
    mistakes=[
        Mistake(
            "absolute values for squares",
            "The formula of the bell curve contains the square of the residual.",
            lambda a, b, c: _lowest([sum(map(abs, each)) for each in (a, b, c)]),
        ),
        Mistake(
            "residuals that cancel",
            "A large residual makes the likelihood small, whether it is positive or negative.",
            lambda a, b, c: _lowest([abs(sum(each)) for each in (a, b, c)]),
        ),
    ],
    minutes=2,
)
def the_most_likely_model(a: list[int], b: list[int], c: list[int]) -> int:
    rss = [sum(r * r for r in each) for each in (a, b, c)]
    return rss.index(min(rss))


def _smallest_p_values(random: Random) -> Inputs:
    count, passing = random.choice([20, 25, 50, 100]), random.randint(1, 3)
    limit, near = 500 // count, random.randint(1, 2)  # in units of 0.0001, as are the p-values
    p_values = [
        *random.sample(range(1, limit - 1), passing),
        *random.sample(range(limit + 5, 75), near),
        *random.sample(range(110, 450, 10), 6 - passing - near),
    ]
    return count, [p / 10_000 for p in sorted(p_values)]


@drill(
    draw=_smallest_p_values,
    ask="You test {count} features. The six smallest p-values are {p_values}. You apply the "
    "Bonferroni correction to the significance level 0.05. How many features are then significant?",
    working="The correction divides the level by the number of tests: 0.05 / {count} = {limit}. "
    "The number of p-values below {limit} is {answer}.",
    mistakes=[
        Mistake(
            "no correction",
            "You compared the p-values with 0.05. With many tests, the limit must be lower.",
            lambda p_values: sum(p < 0.05 for p in p_values),
        ),
        Mistake(
            "only the listed tests counted",
            "Divide the level by the number of all the tests, including those that are not listed.",
            lambda p_values: sum(p < 0.05 / 6 for p in p_values),
        ),
    ],
    minutes=2,
)
def significant_after_correction(count: int, p_values: list[float]) -> int:
    limit = 0.05 / count
    return sum(p < limit for p in p_values)
