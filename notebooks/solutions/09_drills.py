"""Lesson 9: tests."""

from random import Random

from regression_course.tasks import Inputs, Mistake, drill


def _shuffles(random: Random) -> Inputs:
    sizes = random.sample(range(1, 30), 10)
    return sizes[0] / 10, [random.choice([-1, 1]) * size / 10 for size in sizes[1:]]


@drill(
    draw=_shuffles,
    ask="The data gives a slope of {slope}. Nine shuffles of the target give {shuffled}. What is "
    "the two-sided p-value, if the data itself counts as one more shuffle?",
    working="Of the shuffled slopes, {extreme} are at least {slope} in size. With the data itself, "
    "p = ({extreme} + 1) / (9 + 1) = {answer}.",
    mistakes=[
        Mistake(
            "one side only",
            "A large negative slope is just as extreme.",
            lambda shuffled, slope: (sum(s >= slope for s in shuffled) + 1) / 10,
        ),
        Mistake(
            "the data not counted",
            "Add one above the line, and one below.",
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
    ask="A model with an intercept is fitted to {m} rows. Adding {q} features, which makes {n} in "
    "all, lowers its RSS from {small} to {large}. What is the F statistic?",
    working="The gain for each added feature is ({small} − {large}) / {q} = {gain}. The noise is "
    "{large} / ({m} − {n} − 1) = {noise}. So F = {gain} / {noise} = {answer}.",
    mistakes=[
        Mistake(
            "the gain not shared out",
            "Divide it by the number of added features.",
            lambda answer, q: answer * q,
        ),
        Mistake(
            "the noise from the small model",
            "Estimate it from the large one.",
            lambda gain, small, m, n: gain / (small / (m - n - 1)),
        ),
        Mistake(
            "m for the degrees of freedom",
            "Take off one for each parameter.",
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
    ask="A model is ŷ = {a} + {b} × x + {c} × red + {d} × red × x, where red is 1 for a red wine "
    "and 0 for a white. Two red wines differ by {step} in x. By how much is the prediction "
    "higher for the one with the larger x?",
    working="For red wines, the slope is {b} + {d} = {slope}. The other terms are the same for "
    "both, so the difference is {step} × {slope} = {answer}.",
    mistakes=[
        Mistake(
            "the white wines' slope",
            "The interaction changes it for red ones.",
            lambda step, b: step * b,
        ),
        Mistake(
            "the interaction taken for the slope",
            "It is the difference between the two slopes.",
            lambda step, d: step * d,
        ),
        Mistake(
            "the shift for red added",
            "Both wines are red, so it cancels.",
            lambda answer, c: answer + c,
        ),
    ],
)
def slope_with_an_interaction(a: int, b: float, c: int, d: float, step: int) -> float:
    slope = b + d
    return step * slope


@drill(
    draw=lambda r: (r.randint(6, 80), r.choice([0.01, 0.02, 0.05])),
    ask="You test {count} features, none of which has any effect, and call p < {level} "
    "significant. If the tests are independent, what is the probability that at least one is "
    "significant?",
    working="Each test stays quiet with probability {quiet}, and all of them with {quiet} to the "
    "power {count}, which is {none}. So it is 1 − {none} = {answer}.",
    mistakes=[
        Mistake(
            "the chances added",
            "That is the expected number of false alarms.",
            lambda count, level: count * level,
        ),
        Mistake("the chance of none", "Subtract it from one.", lambda none: none),
        Mistake("a single test", "Each test is another chance.", lambda level: level),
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
            "A p-value assumes that there is no effect. It cannot say how likely that is.",
        ),
        (
            "The feature explains a share {p} of the target's variance.",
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
    working="A p-value is worked out on the assumption that the true weight is zero. It is the "
    "chance, on that assumption, of an estimate at least as far from zero as {weight}.",
    minutes=2,
)
def what_a_p_value_says(weight: float, p: float) -> int:
    return 0
