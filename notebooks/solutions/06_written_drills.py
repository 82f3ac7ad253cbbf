"""Lesson 6, written questions: the choice of a penalty, and what the folds show."""

from random import Random

from helpers.language import N_
from regression_course.tasks import Inputs, drill

PENALTIES = [0.01, 0.1, 1, 10, 100, 1000]
# Each fault: the model answer, and what earns each of the two points.
FAULTS = [
    (
        N_(
            "The model overfits: its training MSE is only {own_train}, but its cross-validated MSE "
            "is {own_folded}. I would use γ = {best}, which has the lowest cross-validated MSE, "
            "{lowest}. This larger penalty makes the weights smaller, so the model follows the "
            "noise less."
        ),
        N_(
            "says that the model overfits, because its cross-validated MSE ({own_folded}) is far "
            "above its training MSE ({own_train}), or because a larger γ lowers the "
            "cross-validated MSE."
        ),
        N_("advises γ = {best} (or a value near it), and says that the weights become smaller."),
    ),
    (
        N_(
            "The model underfits: its training MSE of {own_train} and its cross-validated MSE of "
            "{own_folded} are both high. I would use γ = {best}, which has the lowest "
            "cross-validated MSE, {lowest}. This smaller penalty lets the weights become larger, "
            "so the model can follow the real pattern."
        ),
        N_(
            "says that the model underfits, because both its MSEs are high ({own_train} and "
            "{own_folded}), or because a smaller γ lowers both."
        ),
        N_("advises γ = {best} (or a value near it), and says that the weights become larger."),
    ),
]


def _ridge_errors(rows: int, noise: int, signal: int, penalty: float) -> tuple[int, int]:
    """Return ridge's expected MSE on its training rows, and on new targets for the same rows.

    The 20 features are strongly correlated: each eigenvalue of their AᵀA is 0.7 times the one
    before it. The real pattern lies along the first three eigenvectors.
    """
    eigenvalues = [6 * rows * 0.7**k for k in range(20)]
    kept = [value / (value + penalty) for value in eigenvalues]
    missed = signal * sum((1 - share) ** 2 for share in kept[:3]) / 3
    new = missed + noise * (1 + (1 + sum(share**2 for share in kept)) / rows)
    optimism = 2 * noise * (1 + sum(kept)) / rows
    return round(new - optimism), round(new)


def _errors_by_penalty(random: Random) -> Inputs | None:
    rows, noise = random.randint(26, 34), random.randint(100, 300)
    signal = noise * random.choice([3, 4, 5, 30, 40, 50])
    errors = [_ridge_errors(rows, noise, signal, penalty) for penalty in PENALTIES]
    train, folded = map(list, zip(*errors, strict=True))
    lowest, second = sorted(folded)[:2]
    is_clear = second > 1.04 * lowest and folded[0] > 1.1 * lowest
    return (random.randrange(2), rows, train, folded) if is_clear else None


@drill(
    draw=_errors_by_penalty,
    ask="A ridge model predicts the harvest of {rows} fields from 20 standardised features. "
    "The table shows its MSEs in kg². A colleague has chosen γ = {chosen}. Does her model overfit "
    "or underfit, and how does the table show this? Say which γ you would use, and what that "
    "change does to the weights.\n\n"
    "| γ | Training MSE | Cross-validated MSE |\n"
    "|---|---|---|\n"
    "| 0.01 | {train[0]} | {folded[0]} |\n"
    "| 0.1 | {train[1]} | {folded[1]} |\n"
    "| 1 | {train[2]} | {folded[2]} |\n"
    "| 10 | {train[3]} | {folded[3]} |\n"
    "| 100 | {train[4]} | {folded[4]} |\n"
    "| 1000 | {train[5]} | {folded[5]} |",
    working="{model}",
    rubric=["1 point: {verdict}", "1 point: {advice}"],
    written=True,
    minutes=5,
)
def advice_on_a_penalty(case: int, rows: int, train: list[int], folded: list[int]) -> None:
    model, verdict, advice = FAULTS[case]
    row = (0, -1)[case]
    chosen, own_train, own_folded = PENALTIES[row], train[row], folded[row]
    lowest = min(folded)
    best = PENALTIES[folded.index(lowest)]


ROWS_IN_A_FOLD = 40
# Each cause of a high MSE: the model answer, and what earns each of the two points.
CAUSES = [
    (
        N_(
            "No: degree 2 is better in four of the five folds. Its high mean comes from one trip "
            "in fold {fold}, which has a residual of size {worst}, probably because the model had "
            "to extrapolate. I would look at that trip's features, cap the predictions to a "
            "possible range, and compare again."
        ),
        N_(
            "says no, because degree 2 is better in every fold except fold {fold}, where one huge "
            "residual ({worst}) raises the MSE."
        ),
        N_(
            "advises a step that deals with this one trip, such as inspecting it, capping the "
            "predictions, adding a penalty or comparing the models by their MAE. Only deleting the "
            "trip, without a check, earns nothing."
        ),
    ),
    (
        N_(
            "Yes: degree 2 is worse in all five folds. Its largest residual has the size {worst}, "
            "and the other folds have similar ones, so no single trip explains its high mean. It "
            "probably overfits, so I would keep degree 1, or try degree 2 with a ridge penalty."
        ),
        N_(
            "says yes, because degree 2 is worse in every fold, or because no residual stands out "
            "(the largest is {worst})."
        ),
        N_(
            "advises a step against overfitting, such as keeping degree 1, adding a penalty or "
            "collecting more trips."
        ),
    ),
]


def _errors_by_fold(random: Random) -> Inputs:
    """Draw both models' MSEs, and degree 2's largest residual, for each of five folds."""
    case, level = random.randrange(2), random.randint(30, 70)
    straight = [round(level * random.uniform(0.85, 1.15)) for _fold in range(5)]
    ratios = [(0.7, 0.85), (1.3, 1.7)][case]
    curved = [round(error * random.uniform(*ratios)) for error in straight]
    largest = [round(error**0.5 * random.uniform(2.2, 2.8)) for error in curved]
    if case == 0:
        fold = random.randrange(5)
        largest[fold] = round(level**0.5 * random.uniform(11, 14))
        curved[fold] += round((largest[fold] ** 2 - curved[fold]) / ROWS_IN_A_FOLD)
    return case, straight, curved, largest


@drill(
    draw=_errors_by_fold,
    ask="Two least-squares models predict the duration of {rows} taxi trips, in minutes, from 10 "
    "features. The cross-validated MSE is {mean_1} for degree 1, and {mean_2} for degree 2. A "
    "colleague concludes that degree 2 predicts a typical trip worse. Do the folds support this? "
    "Give your evidence, and say what you would do next.\n\n"
    "| Fold | MSE, degree 1 | MSE, degree 2 | Size of degree 2's largest residual |\n"
    "|---|---|---|---|\n"
    "| 1 | {straight[0]} | {curved[0]} | {largest[0]} |\n"
    "| 2 | {straight[1]} | {curved[1]} | {largest[1]} |\n"
    "| 3 | {straight[2]} | {curved[2]} | {largest[2]} |\n"
    "| 4 | {straight[3]} | {curved[3]} | {largest[3]} |\n"
    "| 5 | {straight[4]} | {curved[4]} | {largest[4]} |",
    working="{model}",
    rubric=["1 point: {verdict}", "1 point: {advice}"],
    written=True,
    minutes=5,
)
def what_the_folds_show(
    case: int, straight: list[int], curved: list[int], largest: list[int]
) -> None:
    model, verdict, advice = CAUSES[case]
    rows, mean_1, mean_2 = 5 * ROWS_IN_A_FOLD, sum(straight) / 5, sum(curved) / 5
    worst = max(largest)
    fold = largest.index(worst) + 1
