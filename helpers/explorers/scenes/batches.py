"""The scene for mini-batches and momentum. The browser runs the descent, so it gets the rows."""

import base64

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import (
    Control,
    Scene,
    Shape,
    View,
    list_control,
    random_seed,
    rate_control,
)
from helpers.explorers.scenes.rates import bowl_facts, gap_panel
from helpers.explorers.scenes.shapes import count_axis
from helpers.language import _
from helpers.numerics.inputs import as_data
from helpers.numerics.model import add_ones
from helpers.numerics.stochastic import DIVERGED_GROWTH, stochastic_descent
from helpers.numerics.surface import surface_of

MOST_PASSES = 50
MOST_CELLS = 250_000  # of a larger table, the page gets a random part
WORK_FOR_A_MOVE = 2_600_000  # cells times passes: about one frame's worth
MOST_MOMENTUM = 0.99


def batch_scene(X: ArrayLike, y: ArrayLike) -> Scene:
    """Build the scene of `stochastic_explorer`, with few enough rows and passes to redraw fast."""
    features, target = as_data(X, y)
    table = np.column_stack([add_ones(features), target])
    all_rows, columns = table.shape
    rows = min(all_rows, max(MOST_CELLS // columns, 2 * columns))
    if rows < all_rows:
        table = table[np.random.default_rng(0).choice(all_rows, rows, replace=False)]
    features, target = table[:, 1:-1], table[:, -1]
    passes = min(MOST_PASSES, max(4, WORK_FOR_A_MOVE // max(table.size, 13 * rows)))
    surface, counts = surface_of(features, target), np.arange(passes + 1)

    limit = surface.limit
    rate = rate_control(limit / 20, limit / 3000, limit * 3)
    sizes = [min(2**power, rows) for power in range((rows - 1).bit_length() + 1)]
    size = list_control("batch_size", _("batch size"), min(64, rows), sizes, whole=True)
    momentum = Control("momentum", _("momentum β"), 0, 0, MOST_MOMENTUM, notches=99)

    reference = surface.gaps([limit / 2], counts)[0]
    smallest = 1e-5 * surface.near_gap
    largest = 30 * max(reference[0], smallest)
    run = stochastic_descent(
        features, target, learning_rate=rate.value, batch_size=min(64, rows), passes=passes
    )
    gaps = np.clip(run.mse - surface.floor, smallest, 1e6 * largest)
    panel = gap_panel(surface, count_axis(_("passes over the data"), passes), smallest, largest)
    label = _("plain batch descent, α = {rate:.2g}").format(rate=limit / 2)
    panel.shapes += [
        Shape("dashed", counts, reference, "grey", label=label),
        Shape("line", counts[: len(gaps)], gaps, "blue", label=_("your run"), name="run"),
    ]
    if rows < all_rows:
        title = _("Gap: MSE − floor, on a random {rows:,} of the {all_rows:,} rows")
        panel.title = title.format(rows=rows, all_rows=all_rows)

    facts = bowl_facts(surface) | {
        "axes": surface.axes,
        "table": base64.b64encode(table.astype("<f8").tobytes()).decode(),
        "rows": rows,
        "passes": passes,
        "seed": random_seed(0),
        "smallestGap": smallest,
        "divergedGrowth": DIVERGED_GROWTH,
        "mostMomentum": MOST_MOMENTUM,
    }
    description = _(
        "The gap between the MSE and the floor after each pass, for the rate, batch size and "
        "momentum that you set, beside plain batch descent."
    )
    return Scene("batches", description, [rate, size, momentum], [View([panel], facts)], _words())


def _words() -> dict[str, str]:
    """Return the sentences from which js/batches.js builds its verdict."""
    return {
        "diverged": _("Diverged."),
        "noisy": _("Noisy."),
        "arrived": _("Within {near} of the floor."),
        "not_yet": _("Not there yet."),
        "over_limit": _("With this momentum the limit is {limit}, and α = {rate} is above it."),
        "more_momentum": _("More momentum raises the limit. A lower rate would work too."),
        "lower_rate": _("No momentum on this slider raises the limit that far. Lower the rate."),
        "too_long": _("These steps are too long for this batch size. Lower the rate."),
        "too_long_with_momentum": _(
            "These steps are too long for this batch size. Lower the rate or the momentum."
        ),
        "gap": _("After {passes} passes ({steps} steps) the gap is {gap}."),
        "tiny_gap": _("After {passes} passes ({steps} steps) the gap is under {gap}."),
        "jitters": _("In the second half it jitters around {typical}."),
    }
