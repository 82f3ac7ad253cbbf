"""What the independent answers share."""

import numpy as np


def least_squares(*columns, y):
    return np.linalg.lstsq(np.column_stack(columns), y, rcond=None)[0]


def derivative(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def descend(theta, gradient, rate, steps):
    for _step in range(steps):
        theta = theta - rate * gradient(theta)
    return theta


def only(flags):
    (position,) = np.flatnonzero(list(flags))
    return position


def by_words(name, *words):
    return lambda v: only(word in getattr(v, name) for word in words)
