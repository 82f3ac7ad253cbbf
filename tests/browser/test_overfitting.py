"""What the polynomial explorer draws and says, against scikit-learn."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose

import helpers as h
from tests.support.by_hand import polynomial

generator = np.random.default_rng(2)
x, x_valid = np.linspace(0, 3, 9), generator.uniform(0, 3, 60)
y = (x - 1) ** 2 + generator.normal(0, 0.4, len(x))
y_valid = (x_valid - 1) ** 2 + generator.normal(0, 0.4, len(x_valid))
DEGREES = range(1, len(x))


@pytest.fixture(scope="module")
def page(mount):
    return mount(h.polynomial_explorer(x, y, x_valid, y_valid))


@cache
def errors(degree, penalty):
    curve = polynomial(x, y, degree, penalty)
    return np.mean((curve(x) - y) ** 2), np.mean((curve(x_valid) - y_valid) ** 2)


@pytest.mark.parametrize(
    ("degree", "penalty", "headline"),
    [
        (1, 0.0, "Underfitting"),
        (2, 0.0, "A good fit"),
        (7, 0.0, "Overfitting"),
        (4, 0.1, "Overfitting"),  # its validation MSE is just over 15% above the best
        (4, 1.0, "A good fit"),  # and this one's is just under
        (7, 1000.0, "Underfitting"),
    ],
)
def test_the_verdict(page, degree, penalty, headline):
    training, validation = errors(degree, penalty)
    assert page.move(degree=degree, penalty=penalty) == (
        f"{headline}. The training MSE is {training:.4g}, the validation MSE {validation:.4g}."
    )


@pytest.mark.parametrize("penalty", [0.0, 0.1, 3.7])
def test_the_picture(page, penalty):
    page.move(degree=5, penalty=penalty)
    assert_allclose(page.still("training"), np.c_[x, y])
    assert_allclose(page.still("validation"), np.c_[x_valid, y_valid])
    grid, heights = page.shape("curve").T
    assert_allclose(heights, polynomial(x, y, 5, penalty)(grid))

    training, validation = np.transpose([errors(degree, penalty) for degree in DEGREES])
    assert_allclose(page.shape("training"), np.c_[DEGREES, training], atol=1e-9)
    assert_allclose(page.shape("validation"), np.c_[DEGREES, validation])
    assert list(page.shape("cursor")[:, 0]) == [5, 5]


@pytest.mark.parametrize("far", [30, 1e3, 1e6])
def test_one_far_x_leaves_the_degrees_that_can_be_fitted(mount, far):
    xs, ys = np.append(x, far), np.append(y, 2.0)
    page = mount(h.polynomial_explorer(xs, ys, x_valid, y_valid))
    highest = page.scene.controls[0].high
    page.move(degree=highest, penalty=0)
    peer = np.polynomial.Chebyshev.fit(xs, ys, highest, full=True)[0]
    assert highest >= 2
    assert page.shape("training")[-1, 1] == pytest.approx(np.mean((peer(xs) - ys) ** 2), rel=1e-3)
