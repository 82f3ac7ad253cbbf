import numpy as np

import helpers as h
from tests.regression_course.exam.independent.tools import derivative, descend


def the_faulty_line(v):
    """Only the first faulty line leaves its own variable wrong after the first step from θ ≠ 0."""
    A, y, theta = np.array([[1, -1], [1, 0.5], [1, 2]]), np.array([3.0, -1, 2]), np.array([0.5, -2])
    rate = float(v.code.split()[2])
    errors = A @ theta - y
    right = [A @ theta, errors, errors @ A / 3, theta - rate * errors @ A / 3]
    names = {"np": np, "A": A, "y": y, "theta": theta, "rate": rate}
    for position, line in enumerate(v.code.splitlines()[3:]):
        try:
            exec(line.strip(), names)
        except ValueError:
            return position
        found = names[line.split()[0]]
        if np.shape(found) != right[position].shape or not np.allclose(found, right[position]):
            return position


def which_way_each_weight_moves(v):
    rises = descend(np.zeros(2), lambda _: np.array([v.first, v.second]), 0.01, 1) > 0
    return [(True, True), (True, False), (False, True), (False, False)].index(tuple(rises))


def one_step_of_descent(v):
    return v.theta - v.rate * derivative(lambda t: h.mse(v.y, np.multiply(t, v.x)) / 2, v.theta)


def standardise_a_test_value(v):
    return h.standardize(v.mean + np.array([[-1], [1]]) * v.variance**0.5, [[v.x]])[1][0, 0]


def gradient_by_nudging(v):
    return np.polyfit([v.below, v.above], [v.down, v.up], 1)[0]
