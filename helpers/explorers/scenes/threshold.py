"""The scene for a classifier's decision threshold, with its confusion matrix."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from helpers.explorers.scenes.parts import Axis, Colour, Control, Panel, Scene, Shape, View
from helpers.explorers.scenes.shapes import few_of, linear_axis
from helpers.language import _
from helpers.numerics.inputs import Floats, as_vector, require_same_length

START, NOTCHES = 0.5, 100
MOST_ROWS = 100_000  # the page counts all of them again in every frame
LONGEST_NAME = 12  # characters; a longer name would leave no room for the plots
LEFT, RIGHT = -0.04, 1.04  # the ends of an axis of probabilities
BOTTOM, TOP = -0.5, 1.5  # the ends of an axis of classes


def threshold_scene(y: ArrayLike, probabilities: ArrayLike, names: Sequence[str]) -> Scene:
    """Build the scene of `threshold_explorer`."""
    classes, p = _checked_rows(y, probabilities)
    no, yes = _checked_names(names)
    # Class 0 is above class 1, as in scikit-learn's confusion matrix.
    actual = Axis(_("actual class"), BOTTOM, TOP, "linear", [(0, yes), (1, no)])
    predicted = Axis(_("predicted class"), BOTTOM, TOP, "linear", [(0, no), (1, yes)])
    drawn_p, drawn_classes = few_of(p, classes)
    heights = 1 - drawn_classes + np.random.default_rng(0).uniform(-0.33, 0.33, len(drawn_p))

    panels = [
        Panel(
            _("One point for each row"),
            linear_axis(_("probability of {name}").format(name=yes), LEFT, RIGHT),
            actual,
            _points_and_threshold(drawn_p, drawn_classes, heights, yes),
        ),
        Panel(_("Confusion matrix"), predicted, actual, _matrix(_counts(classes, p, START))),
        Panel(
            _("Precision and recall"),
            linear_axis(_("threshold"), LEFT, RIGHT),
            Axis("", LEFT, RIGHT, "linear", [(0, "0%"), (0.5, "50%"), (1, "100%")]),
            _curves(classes, p),
        ),
    ]
    facts = {
        "negatives": p[classes == 0],
        "positives": p[classes == 1],
        "drawn": {"x": drawn_p, "y": heights, "classes": drawn_classes},
        "box": {"right": RIGHT, "bottom": BOTTOM, "top": TOP},
        "cells": {"x": panels[1].shapes[-1].x, "y": panels[1].shapes[-1].y},
    }
    words = {
        "both": _("Precision is {precision}, and recall is {recall}."),
        "no_precision": _("Precision has no value, and recall is {recall}."),
        "predicted": _("Predicted positives that are correct: {found} of {predicted}."),
        "none_predicted": _("No row is predicted to be positive."),
        "found": _("Actual positives that are found: {found} of {positives}."),
        "accuracy": _("Accuracy at the threshold {threshold}: {accuracy}."),
    }
    description = _(
        "Each row's predicted probability, with a decision threshold that you move. The confusion "
        "matrix, the precision and the recall at that threshold are shown too."
    )
    control = Control("threshold", _("threshold"), START, 0, 1, NOTCHES)
    return Scene("threshold", description, [control], [View(panels, facts)], words)


def _checked_rows(y: ArrayLike, probabilities: ArrayLike) -> tuple[Floats, Floats]:
    """Return the classes and the probabilities as arrays, or say what is wrong with them."""
    classes, p = as_vector(y), as_vector(probabilities, "probabilities")
    require_same_length(y=classes, probabilities=p)
    if len(p) > MOST_ROWS:
        message = _("This explorer takes at most {most:,} rows. Give it a random sample of them.")
        raise ValueError(message.format(most=MOST_ROWS))
    if len(others := classes[(classes != 0) & (classes != 1)]):
        message = _(
            "y must hold only 0 and 1, but it holds {value}. Give the actual classes first, and "
            "the probabilities second."
        )
        raise ValueError(message.format(value=float(others[0])))
    if np.ptp(classes) == 0:
        raise ValueError(_("y holds only one class. It needs at least one 0 and at least one 1."))
    if len(outside := p[(p < 0) | (p > 1)]):
        message = _(
            "probabilities must be between 0 and 1, but one of them is {value}. If these are "
            "values of z, apply the sigmoid to them first."
        )
        raise ValueError(message.format(value=float(outside[0])))
    return classes, p


def _checked_names(names: Sequence[str]) -> list[str]:
    """Return the names of class 0 and class 1, shortened if they are too long to draw."""
    is_a_list = np.iterable(names) and not isinstance(names, str | set | dict)
    texts = [str(name) for name in names] if is_a_list else []
    if len(texts) != 2 or texts[0] == texts[1]:
        message = _("names must be two different names, for class 0 and class 1, not {value}.")
        raise ValueError(message.format(value=repr(names)[:60]))
    return [text if len(text) <= LONGEST_NAME else f"{text[: LONGEST_NAME - 1]}…" for text in texts]


def _counts(classes: Floats, p: Floats, threshold: float) -> list[int]:
    """Count the true negatives, false positives, false negatives and true positives."""
    cells = 2 * classes.astype(int) + (p >= threshold)
    return [int(count) for count in np.bincount(cells, minlength=4)]


def _points_and_threshold(p: Floats, classes: Floats, heights: Floats, yes: str) -> list[Shape]:
    """Return the points, marked as correct or wrong, and the threshold that divides them."""
    ok, size = (p >= START) == classes, 7 if len(p) < 200 else 4
    side = [START, RIGHT, RIGHT, START], [BOTTOM, BOTTOM, TOP, TOP]
    side_label = _("predicted: {name}").format(name=yes)
    return [
        Shape("area", *side, "grey", opacity=0.18, label=side_label, name="side"),
        Shape("dot", p[ok], heights[ok], "blue", size, 0.75, _("correct prediction"), "correct"),
        Shape("triangle", p[~ok], heights[~ok], "red", size + 1, 1, _("wrong prediction"), "wrong"),
        Shape("line", [START, START], [BOTTOM, TOP], name="line"),
        Shape("diamond", [START], [0.5], "orange", 13, label=_("drag it"), name="handle"),
    ]


def _matrix(counts: list[int]) -> list[Shape]:
    """Return the four cells of the confusion matrix, their names, and last of all their counts."""
    x, y = np.array([0.0, 1, 0, 1]), np.array([1.0, 1, 0, 0])
    colours: list[Colour] = ["blue", "red", "red", "blue"]
    across, up = 0.49 * np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])
    kinds = [_("true negatives"), _("false positives"), _("false negatives"), _("true positives")]
    return [
        *(Shape("area", x[k] + across, y[k] + up, colours[k], opacity=0.18) for k in range(4)),
        Shape("text", x, y - 0.25, size=11, texts=kinds),
        Shape("text", x, y + 0.12, size=22, name="counts", texts=[str(n) for n in counts]),
    ]


def _curves(classes: Floats, p: Floats) -> list[Shape]:
    """Return precision and recall at every notch of the slider, with a marker on each curve."""
    thresholds = np.arange(NOTCHES + 1) / NOTCHES
    _rest, false_alarms, missed, found = np.array([_counts(classes, p, t) for t in thresholds]).T
    predicted = found + false_alarms
    precision = found / np.where(predicted > 0, predicted, np.nan)
    recall, start = found / (found + missed), thresholds == START
    return [
        Shape("line", [START, START], [LEFT, RIGHT], "grey", 1, name="guide"),
        Shape("line", thresholds, precision, "green", label=_("precision")),
        Shape("dashed", thresholds, recall, label=_("recall")),
        Shape("dot", [START], precision[start], "green", 10, name="precision"),
        Shape("square", [START], recall[start], size=8, name="recall"),
    ]
