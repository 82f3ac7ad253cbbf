"""Rounding in a known direction."""

import pytest

from helpers import round_down, round_up


@pytest.mark.parametrize(
    ("value", "digits", "down", "up"),
    [(8.88e-5, 1, 8e-5, 9e-5), (0.6136, 2, 0.61, 0.62), (0.3, 1, 0.3, 0.3), (995, 2, 990, 1000)],
)
def test_a_number_is_rounded_to_each_side_and_a_round_one_stays(value, digits, down, up):
    assert (round_down(value, digits), round_up(value, digits)) == (down, up)


@pytest.mark.parametrize(("value", "digits"), [(0, 1), (float("nan"), 1), ("0.3", 1), (0.3, 0)])
def test_a_bad_argument_is_named(value, digits):
    with pytest.raises(ValueError, match=r"(value|digits) must be"):
        round_down(value, digits)
