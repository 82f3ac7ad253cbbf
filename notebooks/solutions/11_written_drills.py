"""Lesson 11, written questions: the decision threshold, and the limits of Huber's loss."""

import math
from random import Random
from statistics import NormalDist, linear_regression

from helpers.language import N_
from regression_course.tasks import Inputs, Plot, drill

# Each use of the model: its story, the model answer, and what earns each of the two points.
USES = [
    (
        N_(
            "A flagged part only gets a quick second check. A cracked part that is not flagged "
            "can cause an accident."
        ),
        N_(
            "I advise 0.2, because a missed crack does much more harm than a needless check. This "
            "threshold has the highest recall: the model finds {recall[0]}% of the cracked parts. "
            "But the precision falls to {precision[0]}%, so more good parts are checked again."
        ),
        N_(
            "advises 0.2, because its recall is highest ({recall[0]}%), because it misses the "
            "fewest cracks, or because a missed crack costs more than a needless check."
        ),
        N_(
            "says that more good parts are then flagged, or that only {precision[0]}% of the "
            "flagged parts are cracked. Only naming the precision earns nothing."
        ),
    ),
    (
        N_(
            "The parts are expensive, and a flagged part is thrown away. A cracked part that is "
            "not flagged is found later, at almost no cost."
        ),
        N_(
            "I advise 0.8, because throwing away a good part does much more harm than a missed "
            "crack. This threshold has the highest precision: {precision[2]}% of the flagged parts "
            "are really cracked. But the recall falls to {recall[2]}%, so more cracked parts are "
            "missed."
        ),
        N_(
            "advises 0.8, because its precision is highest ({precision[2]}%), because it flags "
            "the fewest good parts, or because losing a good part costs more than a missed crack."
        ),
        N_(
            "says that more cracked parts are then missed, or that only {recall[2]}% of them are "
            "flagged. Only naming the recall earns nothing."
        ),
    ),
]


def _counts_by_threshold(random: Random) -> Inputs:
    """Draw how many cracked and good parts a well-fitted model flags at each threshold."""
    cracked, good = 10 * random.randint(25, 40), 100 * random.randint(6, 9)
    distance = random.uniform(1.7, 2.2)  # between the classes, in standard deviations

    def flagged(count: int, side: int) -> list[int]:
        z = NormalDist(math.log(cracked / good) + side * distance**2 / 2, distance)
        return [round(count * (1 - z.cdf(math.log(p / (1 - p))))) for p in (0.2, 0.5, 0.8)]

    return random.randrange(2), cracked, good, flagged(cracked, 1), flagged(good, -1)


@drill(
    draw=_counts_by_threshold,
    ask="A factory's model flags parts that may be cracked (class 1). {use} The table shows the "
    "model's scores on {rows} validation parts, of which {cracked} are cracked. A colleague "
    "chooses the decision threshold 0.5, for its accuracy. Which of the three thresholds do you "
    "advise, and why? Say also which parts the model then gets wrong more often.\n\n"
    "| Threshold | Accuracy | Precision | Recall |\n"
    "|---|---|---|---|\n"
    "| 0.2 | {accuracy[0]}% | {precision[0]}% | {recall[0]}% |\n"
    "| 0.5 | {accuracy[1]}% | {precision[1]}% | {recall[1]}% |\n"
    "| 0.8 | {accuracy[2]}% | {precision[2]}% | {recall[2]}% |",
    working="{model}",
    rubric=["1 point: {advice}", "1 point: {price}"],
    written=True,
    minutes=5,
)
def advice_on_a_threshold(
    case: int, cracked: int, good: int, found: list[int], alarms: list[int]
) -> None:
    use, model, advice, price = USES[case]
    rows, counts = cracked + good, list(zip(found, alarms, strict=True))
    accuracy = [round(100 * (true + good - false) / rows) for true, false in counts]
    precision = [round(100 * true / (true + false)) for true, false in counts]
    recall = [round(100 * true / cracked) for true in found]


# Each kind of outlier: the model answer, and what earns each of the two points.
OUTLIERS = [
    (
        N_(
            "Yes, because the trip is an outlier in the target: its distance of {far} km is "
            "ordinary, but its duration of {long} minutes is not. Huber's loss limits the size of "
            "its pull to δ, however large its error is. So it adds little to the gradient, and the "
            "other trips decide the slope."
        ),
        N_(
            "says yes, and that the trip is unusual in its target, the duration (about {long} "
            "minutes)."
        ),
        N_(
            "explains that Huber's loss limits the trip's pull (to δ), so that its large error no "
            "longer dominates the gradient."
        ),
    ),
    (
        N_(
            "No, because the trip is an outlier in the feature: its duration of {long} minutes is "
            "ordinary, but its distance of {far} km is not. Huber's loss limits the size of its "
            "pull to δ, but the gradient multiplies that pull by the distance. So this one trip "
            "still turns the line towards itself."
        ),
        N_("says no, and that the trip is unusual in its feature, the distance (about {far} km)."),
        N_(
            "explains that the gradient multiplies the limited pull by the feature, so that the "
            "large distance still dominates it."
        ),
    ),
]


def _trips_with_a_typing_mistake(random: Random) -> Inputs:
    """Draw 11 trips, of which the last has an hour too much, or ten times its distance."""
    case, start, pace = random.randrange(2), random.randint(8, 12), random.uniform(2, 4)
    distances = [*range(1, 11), random.randint(5, 7) if case else random.randint(8, 10)]
    durations = [round(start + pace * x + random.uniform(-2, 2)) for x in distances]
    if case == 0:
        durations[-1] += 60
    else:
        distances[-1] *= 10
    return case, distances, durations


def _trips_and_their_line(distances: list[int], durations: list[int]) -> Plot:
    slope, intercept = linear_regression(distances, durations)
    xs, ys = zip(*sorted(zip(distances, durations, strict=True)), strict=True)
    line = [round(intercept + slope * x, 2) for x in xs]
    names = [N_("trips"), N_("least-squares line")]
    return Plot(N_("distance (km)"), N_("duration (min)"), [(xs, ys, line)], dots=True, names=names)


@drill(
    draw=_trips_with_a_typing_mistake,
    ask="One of these 11 taxi trips was typed wrongly. The least-squares slope is {slope} minutes "
    "per km, and without that trip it is {clean}. A colleague wants to keep all the trips, and use "
    "Huber's loss with δ = 2. Will that bring the slope close to {clean}? Say which kind of "
    "outlier the trip is, and explain what it then adds to the gradient.",
    figure=_trips_and_their_line,
    working="{model}",
    rubric=["1 point: {verdict}", "1 point: {reason}"],
    written=True,
    minutes=5,
)
def will_hubers_loss_help(case: int, distances: list[int], durations: list[int]) -> None:
    model, verdict, reason = OUTLIERS[case]
    far, long = distances[-1], durations[-1]
    # Adding a little rounds an exact half upwards, whatever its last binary digit is.
    slope = round(linear_regression(distances, durations).slope + 1e-9, 1)
    clean = round(linear_regression(distances[:-1], durations[:-1]).slope + 1e-9, 1)
