"""Lesson 9: tests."""

from random import Random

from regression_course.tasks import Inputs, Mistake, drill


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
    points=2,
)
def f_for_a_group(n: int, m: int, q: int, large: int, small: int) -> float:
    gain, noise = (small - large) / q, large / (m - n - 1)
    return gain / noise


@drill(
    draw=lambda r: (
        r.randint(1, 5),
        r.randint(2, 9) / 10,
        r.choice([-2, -1, 1, 2]),
        r.choice([-0.3, -0.2, -0.1, 0.1, 0.2, 0.4]),
        r.randint(2, 4),
    ),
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
)
def chance_of_a_false_alarm(count: int, level: float) -> float:
    quiet = 1 - level
    none = quiet**count
    return 1 - none


@drill(
    draw=lambda r: (r.randint(11, 95) / 10, r.choice([0.002, 0.01, 0.02, 0.03, 0.04, 0.2, 0.3])),
    ask="A weight is estimated as {weight}, with p = {p}. What does that p-value say?",
    options=[
        "If the true weight were zero, an estimate at least this far from zero would have the "
        "probability {p}.",
        (
            "Given an estimate at least this far from zero, the true weight is zero with the "
            "probability {p}.",
            "the condition reversed",
            "A p-value assumes that there is no effect. It cannot say how likely that "
            "assumption is.",
        ),
        (
            "The feature removes a fraction {p} of the squared error.",
            "a p-value taken for a size",
            "With enough rows, a tiny effect has a tiny p-value.",
        ),
        (
            "If a second study were run in just the same way, its estimate would have the other "
            "sign with the probability {p}.",
            "a p-value taken for a forecast",
            "That depends on the true weight, which we do not know.",
        ),
    ],
    working="A p-value assumes that the true weight is zero. It is the probability, under "
    "that assumption, of an estimate at least as far from zero as {weight}.",
    minutes=2,
)
def what_a_p_value_says(weight: float, p: float) -> int:
    return 0
