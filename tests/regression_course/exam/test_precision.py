import pytest

from regression_course.exam.precision import Precision


@pytest.mark.parametrize(
    ("precision", "exact", "right", "wrong"),
    [
        (Precision(1), 110, [110], [109, 109.9, 110.1]),
        (Precision(1), 40, [40], [39]),
        (Precision(1), 1344, [1344], [1340, 1343]),
        (Precision(), 12, [12], [11, 12.1]),
        (Precision(2), 1 / 6, [0.16, 0.1667, 0.17, 0.18], [0.15, 0.2]),
        (Precision(2), -0.125, [-0.12, -0.125, -0.13], [-0.11, 0.13]),
        (Precision(2), 0.1 + 0.2, [0.3], [0.29, 0.31]),
        (Precision(share=0.05), 200, [190, 210], [189, 211]),
    ],
)
def test_what_is_accepted(precision, exact, right, wrong):
    value, margin = precision.around(exact)
    assert [n for n in right + wrong if abs(n - value) <= margin + 1e-9] == right


def test_a_version_is_unfair_if_a_wrong_whole_number_or_a_guess_of_zero_would_pass():
    assert not Precision(1).is_fair_to(39.92) and not Precision(2).is_fair_to(0.001)
    assert all(map(Precision(1).is_fair_to, [39.96, 39.9, 39.8, 0]))


def test_the_key_shows_every_place_that_was_asked_for():
    assert [Precision(n).written(12) for n in (0, 1, 3)] == ["12", "12.0", "12.000"]
