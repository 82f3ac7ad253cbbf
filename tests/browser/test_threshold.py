"""The explorer of the decision threshold, against scikit-learn's metrics."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import metrics

import helpers as h
from tests.browser.mounted import centre, digits, drag, swipe

GENERATOR = np.random.default_rng(0)
P = GENERATOR.uniform(0.02, 0.95, 2000).round(2)  # rounded, so that some rows equal a threshold
Y = GENERATOR.uniform(size=len(P)) < P**2


@pytest.fixture(scope="module")
def page(mount):
    return mount(h.threshold_explorer(Y, P))


def counts_shown(page):
    return [int(text) for text in page.root.locator("[data-shape=counts] text").all_text_contents()]


def counts_at(threshold):
    return metrics.confusion_matrix(Y, threshold <= P).ravel().tolist()


@pytest.mark.parametrize("threshold", [0, 0.07, 0.29, 0.5, 0.5001, 0.57, 0.95])
def test_the_numbers_are_scikit_learns_although_only_some_rows_are_drawn(page, threshold):
    scorers = metrics.precision_score, metrics.recall_score, metrics.accuracy_score
    precision, recall, accuracy = (score(Y, threshold <= P) for score in scorers)
    verdict = page.move(threshold=threshold)
    assert counts_shown(page) == counts_at(threshold)
    assert f"is {digits(100 * precision, 3)}%, and recall is {digits(100 * recall, 3)}%." in verdict
    assert verdict.endswith(f": {digits(100 * accuracy, 3)}%.")
    for name, value in [("precision", precision), ("recall", recall)]:
        assert_allclose(page.shape(name), [[threshold, value]])
        if threshold != 0.5001:  # the curves have a point at each notch
            assert_allclose(page.still(name)[round(100 * threshold)], [threshold, value])
    for name, is_correct in [("correct", True), ("wrong", False)]:
        probability, height = page.shape(name).T
        assert np.all(((probability >= threshold) == (height < 0.5)) == is_correct)


@pytest.mark.parametrize("threshold", [0.96, 1])
def test_precision_has_no_value_when_no_row_is_predicted_positive(page, threshold):
    assert np.isnan(metrics.precision_score(Y, threshold <= P, zero_division=np.nan))
    verdict = page.move(threshold=threshold)
    assert verdict.startswith("Precision has no value, and recall is 0%. No row is predicted")
    assert counts_shown(page) == counts_at(threshold)
    assert page.root.locator("[data-shape=precision]").get_attribute("d") == ""
    assert np.isnan(page.still("precision")[96:, 1]).all()


def test_a_key_changes_the_matrix_in_the_next_frame(page):
    page.move(threshold=0.5)
    script = """async slider => {
        slider.stepUp();
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
        return [...document.querySelectorAll("[data-shape=counts] text")].map(t => +t.textContent);
    }"""
    slider = page.root.get_by_role("slider")
    assert slider.evaluate(script) == counts_at(0.51)
    slider.press("ArrowRight")
    page.move()
    assert counts_shown(page) == counts_at(0.52)


@pytest.mark.parametrize(("width", "move"), [(800, drag), (390, swipe), (340, swipe)])
def test_the_line_follows_a_mouse_or_a_finger_and_the_words_fit(mount, width, move):
    page = mount(h.threshold_explorer(Y, P, names=("female", "male")), width=width, has_touch=True)
    line = page.root.locator("[data-shape=line]")
    across, up = centre(line)
    move(page.page, [across, up - 30], [across - 50, up - 20])
    assert centre(line) == pytest.approx([across - 50, up], abs=2)
    assert counts_shown(page) == counts_at(page.values["threshold"])
    move(page.page, centre(line), [width - 5, up])
    assert page.values["threshold"] == 1

    assert page.root.evaluate("e => e.scrollWidth <= e.clientWidth")
    matrix = page.root.get_by_role("img", name="Confusion matrix")
    cell = matrix.locator(".course-area").first.bounding_box()["width"]
    assert all(
        text.bounding_box()["width"] < cell for text in matrix.locator(".course-text text").all()
    )
