"""What the mini-batch explorer draws and says, against a plain loop."""

import math
from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from tests.browser.mounted import digits
from tests.support.by_hand import descend, floor_of, limit_of, mse_of

ROWS = 250
generator = np.random.default_rng(1)
X = generator.normal(1, 1, (ROWS, 2))
y = 2 + X @ [1, -1] + generator.normal(size=ROWS)
FLOOR, LIMIT = floor_of(X, y), limit_of(X)


@pytest.fixture(scope="module")
def page(mount):
    return mount(h.stochastic_explorer(X, y))


def gaps_of(rate, passes, batch_size=None, momentum=0.0):
    return mse_of(descend(X, y, rate, passes, batch_size, momentum), X, y) - FLOOR


@pytest.mark.parametrize(
    ("share", "batch_size", "momentum", "headline"),
    [
        (0.1, ROWS, 0.0, "Not there yet"),
        (0.5, ROWS, 0.0, "Within 1% of the floor"),
        (0.2, ROWS, 0.8, "Within 1% of the floor"),  # it swings, but not from noise
        (0.001, 64, 0.0, "Not there yet"),  # random batches, but a steady fall
        (0.1, 16, 0.5, "Noisy"),
        (0.02, 1, 0.0, "Noisy"),
        (0.05, 7, 0.3, "Noisy"),  # typed: the slider has no such size
    ],
)
def test_a_stable_run(page, share, batch_size, momentum, headline):
    gaps = gaps_of(share * LIMIT, 50, batch_size, momentum)
    steps = 50 * math.ceil(ROWS / batch_size)
    expected = f"{headline}. After 50 passes ({steps:,} steps) the gap is {digits(gaps[-1], 2)}."
    if headline == "Noisy":
        expected += f" In the second half it jitters around {digits(np.median(gaps[25:]), 2)}."
    else:
        assert (gaps[-1] <= 0.01 * FLOOR) == (headline == "Within 1% of the floor")

    assert page.move(rate=share * LIMIT, momentum=momentum, batch_size=batch_size) == expected
    assert_allclose(page.shape("run"), np.c_[range(51), gaps], rtol=1e-6)
    assert "blue" in page.colour("run")


@pytest.mark.parametrize("batch_size", [1, 16, ROWS])
def test_it_diverges_just_where_the_helper_says(page, batch_size):
    for share, momentum in product([0.1, 0.5, 0.99, 1.01, 1.6, 2.5], [0, 0.5, 0.9]):
        settings = {"batch_size": batch_size, "momentum": momentum}
        run = h.stochastic_descent(X, y, learning_rate=share * LIMIT, passes=50, **settings)
        assert page.move(rate=share * LIMIT, **settings).startswith("Diverged") == run.diverged
        assert ("red" in page.colour("run")) == run.diverged


def test_a_gap_too_small_to_draw_is_given_as_a_bound(page):
    verdict = page.move(batch_size=ROWS, rate=0.9 * LIMIT, momentum=0.5)
    assert verdict.startswith("Within 1% of the floor.")
    bound = float(verdict.split("the gap is under ")[1].removesuffix("."))
    assert gaps_of(0.9 * LIMIT, 50, momentum=0.5)[-1] < bound < 1e-6 * FLOOR


def test_the_remedy_for_a_diverging_run_works(mount, wine):
    page = mount(h.stochastic_explorer(wine.Z, wine.y))
    assert "More momentum raises" in page.move(batch_size=len(wine.y), rate=1, momentum=0.62)
    assert "Diverged" not in page.move(momentum=0.63)
    assert page.move(rate=1.5).endswith("Lower the rate.")
    assert page.move(batch_size=1, rate=0.5).endswith("Lower the rate or the momentum.")


def test_the_reference_is_plain_descent_at_half_the_limit(page):
    reference = page.still(f"plain batch descent, α = {LIMIT / 2:.2g}")
    assert_allclose(reference, np.c_[range(51), gaps_of(LIMIT / 2, 50)], atol=1e-12)
    assert page.still("within 1%")[:, 1].max() == pytest.approx(0.01 * FLOOR)


def test_a_large_table_is_sampled_and_says_so(mount):
    page = mount(h.stochastic_explorer(np.tile(X, (1000, 1)), np.tile(y, 1000)))
    assert "of the 250,000 rows" in page.root.inner_text()
    assert page.shape("run")[-1, 1] < 0.1 * FLOOR
