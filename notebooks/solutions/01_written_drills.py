"""Lesson 1: written questions on what a line and its scores say."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, drill


def _rent_line(random: Random) -> Inputs:
    smallest, largest = random.randint(25, 40), random.randint(85, 110)
    inside = N_(
        "The expectation is justified, because {area} m² is well inside the range of the data, "
        "which is {smallest} to {largest} m²."
    )
    outside = N_(
        "The expectation is not justified, because {area} m² is far outside the range of the "
        "data, which is {smallest} to {largest} m²."
    )
    area, verdict = random.choice(
        [(random.randint(55, 75), inside), (random.randint(210, 280), outside)]
    )
    line = random.randint(120, 290), random.randint(85, 165) / 10
    return *line, random.randint(55, 110), smallest, largest, area, verdict


@drill(
    draw=_rent_line,
    ask="A line predicts an apartment's monthly rent in euros from its area in m². The data was "
    "split at random into training rows and test rows.\n\n"
    "| Intercept | Slope | Test RMSE | Smallest area | Largest area |\n|---|---|---|---|---|\n"
    "| {intercept} | {slope} | {rmse} | {smallest} | {largest} |\n\n"
    "A colleague uses the line for an apartment of {area} m² in the same town, and expects it "
    "to be about as accurate as on the test rows. Say what the slope means, with its units. "
    "Then explain whether the colleague's expectation is justified.",
    working="If one apartment is 1 m² larger than another, its predicted monthly rent is {slope} "
    "euros higher. {verdict} The test RMSE of {rmse} euros tells us only about apartments like "
    "those in the data, and not about extrapolation.",
    rubric=[
        "1 point: says that the predicted (or average) rent is {slope} euros higher for each "
        "extra m². Both units are needed.",
        "1 point: reaches this conclusion from the range of the areas, in any words: {verdict}",
    ],
    written=True,
    minutes=5,
)
def explain_and_use_a_line(
    intercept: int, slope: float, rmse: int, smallest: int, largest: int, area: int, verdict: str
) -> None:
    """The draw gives everything that the texts name."""


def _two_towns(random: Random) -> Inputs:
    r2 = random.sample([random.randint(78, 89) / 100, random.randint(41, 59) / 100], 2)
    rmse = random.sample([random.randint(55, 75), random.randint(105, 135)], 2)
    return r2, rmse, "AB"[r2.index(max(r2))], "AB"[rmse.index(min(rmse))], *sorted(rmse)


@drill(
    draw=_two_towns,
    ask="Two towns each have their own line, which predicts monthly rent in euros from area. "
    "These are the scores on each town's test rows.\n\n"
    "| Town | R² | RMSE |\n|---|---|---|\n"
    "| A | {r2[0]} | {rmse[0]} |\n| B | {r2[1]} | {rmse[1]} |\n\n"
    "A colleague says: “R² is higher in town {claimed}, so the predictions there are closer to "
    "the actual rents, in euros.” Use the table to say in which town they are closer. Then "
    "explain whether a higher R² is enough to show that.",
    working="The predictions are closer in town {closer}, where the RMSE is {low} euros, against "
    "{high} euros in the other town. A higher R² is not enough to show this, because R² compares "
    "a line with predicting the mean rent of its own town. Where rents vary more, the same "
    "residuals give a higher R².",
    rubric=[
        "1 point: chooses town {closer}, because its RMSE is lower ({low} against {high} euros).",
        "1 point: says that R² is not enough, because it also depends on how much the rents vary "
        "in each town. It is equally good to say that each town has its own TSS, or that R² is "
        "measured against each town's own mean.",
    ],
    written=True,
    minutes=5,
)
def compare_r2_in_two_towns(
    r2: list[float], rmse: list[int], claimed: str, closer: str, low: int, high: int
) -> None:
    """The draw gives everything that the texts name."""


def _two_models(random: Random) -> Inputs | None:
    similar = [random.randint(3, 10) for _row in range(40)]
    mixed = [random.randint(20, 40) if row < 4 else random.randint(0, 3) for row in range(40)]
    sizes = random.sample([similar, mixed], 2)
    mae = [round(sum(each) / 40, 1) for each in sizes]
    rmse = [round((sum(size**2 for size in each) / 40) ** 0.5, 1) for each in sizes]
    uneven, even = sizes.index(mixed), sizes.index(similar)
    if mae[even] - mae[uneven] < 1 or rmse[uneven] - rmse[even] < 1:
        return None
    if random.random() < 0.5:
        cost = N_(
            "One prediction that is wrong by 20 minutes costs the company the same as four that "
            "are each wrong by 5 minutes."
        )
        reason = N_("every minute costs the same, so the lower MAE matters")
        best = uneven
    else:
        cost = N_(
            "One prediction that is wrong by 20 minutes costs the company far more than four "
            "that are each wrong by 5 minutes."
        )
        reason = N_("large residuals cost much more, so the lower RMSE matters")
        best = even
    return mae, rmse, "AB"[uneven], cost, "AB"[best], reason


@drill(
    draw=_two_models,
    ask="A company has two models that predict how many minutes a delivery takes. These are "
    "their scores on the same 40 test deliveries.\n\n"
    "| Model | MAE | RMSE |\n|---|---|---|\n"
    "| A | {mae[0]} | {rmse[0]} |\n| B | {mae[1]} | {rmse[1]} |\n\n"
    "{cost} Explain how model {uneven} can have the lower MAE but the higher RMSE. Then say "
    "which model the company should use, and why.",
    working="Model {uneven} is close for most deliveries, but it has a few large residuals. The "
    "RMSE squares the residuals, so those few raise it much more than they raise the MAE. The "
    "company should use model {best}: {reason}.",
    rubric=[
        "1 point: says that model {uneven} has some large residuals among smaller ones, and that "
        "large residuals have more influence on the RMSE (or are squared).",
        "1 point: chooses model {best}, with this reason in any words: {reason}.",
    ],
    written=True,
    minutes=5,
)
def choose_by_mae_or_rmse(
    mae: list[float], rmse: list[float], uneven: str, cost: str, best: str, reason: str
) -> None:
    """The draw gives everything that the texts name."""
