"""Lesson 3: questions on gradient descent that are answered in sentences."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

# For each kind of run: the model answer, and what earns each of its two points.
DIVERGING = (
    N_(
        "The MSE grows from about {start} to about {end}, so the run diverges. The learning rate "
        "is too large, and the steps overshoot by more each time. My colleague should start "
        "again with a smaller learning rate."
    ),
    N_("the run diverges, because the MSE grows (from about {start} to about {end})"),
    N_("a smaller learning rate. More steps alone earn nothing"),
)
SLOW = (
    N_(
        "The MSE is still falling, and at about {end} it is far above the floor of {floor}. So "
        "the run has not converged. My colleague should try a larger learning rate, or take "
        "many more steps."
    ),
    N_(
        "the run is slow or has not converged, because the MSE is still falling, or is above the "
        "baseline or the floor"
    ),
    N_(
        "a larger learning rate, or more steps. A smaller rate counts only with the reason that "
        "a rate just below the stability limit is slow too"
    ),
)
FINISHED = (
    N_(
        "The MSE has reached the floor of {floor}, well below the baseline of {baseline}. No "
        "parameters give a lower training MSE, so more steps or another learning rate would not "
        "help. My colleague should now score the model on test rows."
    ),
    N_("the run has worked, because the MSE has reached the floor of {floor}"),
    N_("keeping this run. Scoring it on test rows, or checking its weights, also counts"),
)


@drill(
    draw=lambda r: (
        r.randint(5, 7),
        r.randint(28, 40),
        r.randint(8, 16),
        r.choice(r.choice([[-1.015, -1.02], [0.985, 0.99], [0.7, 0.75]])),
    ),
    ask="A colleague uses gradient descent to predict a train's delay in minutes from "
    "standardised features. Their code is correct. The baseline is {baseline}, and the floor is "
    "{floor}. What does the curve show about the run, and how can you tell? What should your "
    "colleague do next?",
    figure=lambda mses, baseline, floor: Plot(
        N_("step"),
        N_("MSE"),
        [(range(21), mses, [baseline] * 21, [floor] * 21)],
        names=[N_("training MSE"), N_("baseline"), N_("floor")],
    ),
    working="{model}",
    rubric=["1 point: says that {finding}.", "1 point: advises {advice}."],
    written=True,
    minutes=5,
)
def advise_on_a_training_curve(mean: int, baseline: int, floor: int, factor: float) -> None:
    # At θ = 0, the MSE is the mean of y². Every direction has the same factor here.
    gap = mean**2 + baseline - floor
    mses = [round(floor + gap * factor ** (2 * step), 2) for step in range(21)]
    start, end = round(mses[0]), round(mses[-1])
    model, finding, advice = DIVERGING if factor < -1 else SLOW if factor > 0.9 else FINISHED


TO_EXPLAIN = N_("wants to report the weight of each feature")
TO_PREDICT = N_("wants only accurate predictions")
STILL_MOVING = (
    N_(
        "No, the later steps were needed. The MSE hardly changes after step 20, but the weight "
        "of height moves from {height[0]} to {height[2]}. The weights had not converged, so a "
        "report at step 20 would be misleading."
    ),
    N_("a weight still changes a lot (height from {height[0]} to {height[2]}, or leg length)"),
    N_("the later steps were needed"),
)
SETTLED = (
    N_(
        "Yes, 20 steps were enough. The weight of height is {height[0]} at step 20 and "
        "{height[2]} at the end, and the other weight changes just as little. So the weights "
        "had almost converged, and the report would be nearly the same."
    ),
    N_("the weights hardly change (height from {height[0]} to {height[2]})"),
    N_("20 steps were enough"),
)
GOOD_PREDICTIONS = (
    N_(
        "Yes, 20 steps were enough. The MSE only falls from {mses[0]} to {mses[2]} after that, "
        "so the predictions are already almost as accurate. The weights still change, but the "
        "effects of their changes mostly cancel."
    ),
    N_("the MSE hardly changes (from {mses[0]} to {mses[2]})"),
    N_("20 steps were enough"),
)


def _two_weights(random: Random) -> Inputs:
    cases = [(0.99, TO_EXPLAIN), (0.6, TO_EXPLAIN), (0.99, TO_PREDICT)]
    return (
        *random.choices(cases, [2, 1, 1])[0],
        random.randint(26, 36) / 10,
        random.randint(15, 22) / 10,
        random.randint(120, 190) / 10,
    )


@drill(
    draw=_two_weights,
    ask="A colleague predicts a person's arm span in cm from two standardised features, and "
    "{aim}. The table shows their run of gradient descent. Would 20 steps have been enough for "
    "this purpose? Say which numbers decide your answer.\n\n"
    "| Step | Training MSE | Weight of height | Weight of leg length |\n|--:|--:|--:|--:|\n"
    "| 20 | {mses[0]} | {height[0]} | {leg[0]} |\n"
    "| 200 | {mses[1]} | {height[1]} | {leg[1]} |\n"
    "| 2000 | {mses[2]} | {height[2]} | {leg[2]} |",
    working="{model}",
    rubric=[
        "1 point: notes that after step 20 {evidence}.",
        "1 point: concludes that {conclusion}, and gives a reason from the table.",
    ],
    written=True,
    minutes=5,
)
def were_the_later_steps_needed(
    correlation: float, aim: str, middle: float, half_gap: float, floor: float
) -> None:
    # The best weights are middle ± half_gap. At α = 0.5, their sum and the intercept are right
    # long before step 20. Only their difference, which has the curvature below, is still wrong.
    curvature = 1 - correlation
    left = [half_gap * (1 - 0.5 * curvature) ** step for step in (20, 200, 2000)]
    height = [round(middle + half_gap - each, 2) for each in left]
    leg = [round(middle - half_gap + each, 2) for each in left]
    mses = [round(floor + 2 * curvature * each**2, 2) for each in left]
    on_weights = STILL_MOVING if correlation > 0.9 else SETTLED
    model, evidence, conclusion = on_weights if aim == TO_EXPLAIN else GOOD_PREDICTIONS


TOO_LARGE = (
    N_(
        "Each entry is {rows} times the measured one, so the function probably adds over the "
        "rows and does not divide by their number. Every step would be {rows} times too long. "
        "That is like a learning rate far above the stability limit, so the run would diverge."
    ),
    N_("the function's entries are {rows} times too large, or are sums in place of means"),
    N_("the run diverges, because the steps are too long"),
)
REVERSED = (
    N_(
        "Each entry has the right size but the wrong sign, such as {coded[0]} for "
        "{measured[0]}. The function probably uses y − ŷ in place of ŷ − y. Every step would go "
        "uphill, so the loss would grow and the run would diverge."
    ),
    N_("the function's entries have the wrong sign"),
    N_("the loss grows, because the steps go uphill"),
)
AGREEING = (
    N_(
        "Each entry agrees with the measured one, such as {coded[0]} for the intercept, so the "
        "function passes the check. The steps would go downhill, and the learning rate is below "
        "the stability limit. So the run would converge to the minimum."
    ),
    N_("the two columns agree, so the function passes the check"),
    N_("the run converges, because the steps go downhill or the learning rate is safe"),
)


def _two_gradients(random: Random) -> Inputs:
    rows = random.choice([20, 40, 50, 200])
    measured = [random.randint(*limits) / 10 for limits in [(-390, -210), (-89, -41), (11, 39)]]
    return rows, measured, random.choice([rows, -1, 1])


@drill(
    draw=_two_gradients,
    ask="A colleague predicts the time of a delivery in minutes, from {rows} training rows. They "
    "wrote a function for the gradient of J, and checked it with finite differences at several "
    "values of θ. The table is for θ = 0, and the other values show the same pattern. "
    "What does the check show? They will use this function for descent, with a learning rate "
    "that is half of the stability limit of J. What will happen, and why?\n\n"
    "| Parameter | Finite difference | Their function |\n|---|--:|--:|\n"
    "| Intercept | {measured[0]} | {coded[0]} |\n"
    "| Weight of distance | {measured[1]} | {coded[1]} |\n"
    "| Weight of the driver's experience | {measured[2]} | {coded[2]} |",
    working="{model}",
    rubric=["1 point: says that {finding}.", "1 point: predicts that {outcome}."],
    written=True,
    minutes=5,
)
def read_a_gradient_check(rows: int, measured: list[float], ratio: int) -> None:
    coded = [ratio * each for each in measured]
    model, finding, outcome = {rows: TOO_LARGE, -1: REVERSED, 1: AGREEING}[ratio]
