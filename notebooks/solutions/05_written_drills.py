"""Lesson 5, written questions: the noise floor, and when momentum helps."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

# Each outcome of a smaller rate: the model answer, and what earns each of the two points.
SMALLER_RATES = [
    (
        N_(
            "The change helped: the MSE was jumping around {before}, and then settled near "
            "{after}. Each batch's gradient is noisy, so the large rate kept θ moving around the "
            "minimum. Shorter steps keep θ closer to the minimum, so the noise floor is lower."
        ),
        N_(
            "says that the change helped, because the MSE had stopped falling (near {before}), and "
            "then dropped (to about {after})."
        ),
        N_(
            "explains that the noise in the batches' gradients kept θ away from the minimum, and "
            "that shorter steps reduce its effect (a lower noise floor)."
        ),
    ),
    (
        N_(
            "The change did harm: the MSE was still falling quickly, but afterwards it fell only "
            "from about {before} to {after}. θ was still far from the minimum, so noise was not "
            "yet the problem. The shorter steps only made the progress slower."
        ),
        N_(
            "says that the change did harm, because the MSE was still falling quickly (near "
            "{before}), and then fell much more slowly (to about {after})."
        ),
        N_(
            "explains that θ was still far from the minimum (or that the noise floor had not been "
            "reached), so that shorter steps only slow the descent."
        ),
    ),
    (
        N_(
            "The change made almost no difference: the MSE stayed near {after}. It was already "
            "steady, so θ was very close to the minimum, with almost no jitter to remove. The MSE "
            "seems to be at the floor, and no learning rate can go below that."
        ),
        N_(
            "says that the change made little or no difference, because the MSE is steady (near "
            "{after}) both before and after it."
        ),
        N_(
            "explains that θ was already at the minimum (or the MSE at its floor, or the noise "
            "floor already tiny), so that shorter steps have nothing to gain."
        ),
    ),
]


def _run_with_a_smaller_rate(random: Random) -> Inputs:
    """Draw the MSE of 20 passes: the floor, a shrinking gap, and jitter that follows the rate."""
    case, floor = random.randrange(3), random.randint(20, 60)
    if case == 1:  # an almost straight fall, so that nobody takes the bend for convergence
        gap, removed = random.uniform(150, 200), random.uniform(0.025, 0.035)
    else:
        gap, removed = random.uniform(50, 80), random.uniform(0.6, 0.7)
    jitter = random.uniform(12, 18) if case == 0 else 0.3
    errors = [round(floor + gap, 1)]
    for share_of_rate in [1.0] * 10 + [0.1] * 10:
        gap *= 1 - share_of_rate * removed
        errors.append(round(floor + gap + share_of_rate * jitter * random.uniform(0.6, 1.4), 1))
    return case, random.choice([16, 32, 64]), random.choice([0.02, 0.03, 0.05]), errors


@drill(
    draw=_run_with_a_smaller_rate,
    ask="A colleague trains a linear model of delivery times, with batches of {size} rows. After "
    "pass 10, she lowers the learning rate from {rate} to {smaller}. Did this change help, do harm "
    "or make no difference? Say how the figure shows this, and explain why the smaller rate had "
    "this effect.",
    figure=lambda errors: Plot(N_("pass"), N_("training MSE (min²)"), [(range(21), errors)]),
    working="{model}",
    rubric=["1 point: {verdict} The numbers are not needed.", "1 point: {reason}"],
    written=True,
    minutes=5,
)
def did_a_smaller_rate_help(case: int, size: int, rate: float, errors: list[float]) -> None:
    model, verdict, reason = SMALLER_RATES[case]
    smaller = rate / 10
    before = round(errors[10] if case == 1 else sum(errors[5:11]) / 6)
    after = round(errors[20])


# Each kind of run: its batches, the model answer, and what earns each of the two points.
MOMENTUM_RUNS = [
    (
        N_("Each step uses all {rows} training rows."),
        N_(
            "Momentum helps here: after 400 passes, the MSE is {rolling[3]} with it and {plain[3]} "
            "without it. Plain descent is moving slowly along a narrow valley, and its gradients "
            "have no noise. Momentum adds a part of the previous step, so steps in the same "
            "direction become longer."
        ),
        N_(
            "says that momentum helps, and compares the two runs with numbers from the table, such "
            "as {rolling[3]} and {plain[3]}."
        ),
        N_(
            "explains that the steps keep the same direction (along a valley), so that momentum "
            "adds them up into longer steps towards the minimum."
        ),
    ),
    (
        N_("Each step uses {size} of the {rows} training rows."),
        N_(
            "Momentum does harm here: after 400 passes, the MSE is {rolling[3]} with it and "
            "{plain[3]} without it. Both runs have stopped improving, and only jitter, because "
            "each batch's gradient is noisy. Momentum adds a part of the previous step, so it acts "
            "like a larger learning rate, and raises the noise floor."
        ),
        N_(
            "says that momentum does harm, and compares the two runs with numbers from the table, "
            "such as {rolling[3]} and {plain[3]}."
        ),
        N_(
            "explains that momentum makes the noisy steps of small batches add up (or acts like a "
            "larger rate), so that θ jitters further from the minimum (a higher noise floor)."
        ),
    ),
]


def _runs_with_and_without_momentum(random: Random) -> Inputs:
    """Draw two training logs. A momentum of 0.9 acts like a rate that is ten times larger."""
    case, floor, rows = random.randrange(2), random.randint(200, 600), 500 * random.randint(4, 16)
    if case == 0:
        gap, removed = random.randint(150, 300), random.uniform(0.0003, 0.0006)
        gaps = [[gap * (1 - k * removed) ** (200 * n) for n in range(1, 5)] for k in (1, 10)]
    else:
        jitter = random.uniform(4, 9)
        gaps = [[k * jitter * random.uniform(0.6, 1.4) for _pass in range(4)] for k in (1, 10)]
        # The values go up and down in turn, so that nobody takes the jitter for a trend.
        gaps = [[sorted(run)[rank] for rank in (1, 3, 0, 2)] for run in gaps]
    plain, rolling = ([floor + round(gap) for gap in run] for run in gaps)
    return case, rows, random.choice([16, 32]) if case else rows, floor, plain, rolling


@drill(
    draw=_runs_with_and_without_momentum,
    ask="A linear model predicts daily electricity use. A colleague trains it twice, at the same "
    "constant learning rate. {batches} The table shows the training MSE in kWh², and the floor is "
    "{floor}. He says that momentum always helps. Does it help here? Quote the table, and explain "
    "why momentum has this effect on these runs.\n\n"
    "| Passes | Without momentum | With β = 0.9 |\n"
    "|---|---|---|\n"
    "| 100 | {plain[0]} | {rolling[0]} |\n"
    "| 200 | {plain[1]} | {rolling[1]} |\n"
    "| 300 | {plain[2]} | {rolling[2]} |\n"
    "| 400 | {plain[3]} | {rolling[3]} |",
    working="{model}",
    rubric=["1 point: {verdict}", "1 point: {reason}"],
    written=True,
    minutes=5,
)
def does_momentum_help(
    case: int, rows: int, size: int, floor: int, plain: list[int], rolling: list[int]
) -> None:
    batches, model, verdict, reason = MOMENTUM_RUNS[case]
