"""Right answers to sheet 10: bias, variance and the lasso."""

import math

import numpy as np


def mse(y, y_pred):
    return np.mean((y - y_pred) ** 2)


def fit(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def squared_bias(curves, truth):
    return np.mean((np.mean(curves, axis=0) - truth) ** 2)


def shrink(weight, penalty):
    if abs(weight) <= penalty:
        return 0.0
    return weight - math.copysign(penalty, weight)


def expected_error(factor, true_weight, variance):
    return (factor * true_weight - true_weight) ** 2 + factor**2 * variance


def squared_bias__vectorised(curves, truth):
    return np.mean((curves.mean(axis=0) - truth) ** 2)


def squared_bias__loop(curves, truth):
    researchers, wines = curves.shape
    total = 0
    for j in range(wines):
        mean = 0
        for i in range(researchers):
            mean += curves[i, j] / researchers
        total += (mean - truth[j]) ** 2
    return total / wines


def squared_bias__comprehension(curves, truth):
    biases = [np.mean(curves[:, j] - truth[j]) for j in range(len(truth))]
    return sum(bias**2 for bias in biases) / len(biases)


def squared_bias__helper(curves, truth):
    return mse(truth, np.sum(curves, axis=0) / len(curves))


def refit_variance__vectorised(curves):
    return np.mean((curves - curves.mean(axis=0)) ** 2)


def refit_variance__var(curves):
    return curves.var(axis=0).mean()


def refit_variance__loop(curves):
    total = 0
    for column in curves.T:
        mean = sum(column) / len(column)
        for value in column:
            total += (value - mean) ** 2
    return total / curves.size


def refit_variance__helper(curves):
    return np.mean([squared_bias(curves, curve) for curve in curves])


def validation_by_size__loop(A, y, A_valid, y_valid, sizes):
    scores = []
    for size in sizes:
        A_part, y_part = A[:size], y[:size]
        theta = np.linalg.solve(A_part.T @ A_part, A_part.T @ y_part)
        scores.append(np.mean((A_valid @ theta - y_valid) ** 2))
    return scores


def validation_by_size__helper(A, y, A_valid, y_valid, sizes):
    return [mse(y_valid, A_valid @ fit(A[:size], y[:size])) for size in sizes]


def validation_by_size__column_stack(A, y, A_valid, y_valid, sizes):
    thetas = np.column_stack([fit(A[0:size, :], y[0:size]) for size in sizes])
    errors = A_valid @ thetas - y_valid.reshape(-1, 1)
    return np.sum(errors**2, axis=0) / len(y_valid)


def validation_by_size__vectorised(A, y, A_valid, y_valid, sizes):
    last = np.array(sizes) - 1
    left = np.cumsum(A[:, :, None] * A[:, None, :], axis=0)[last]
    right = np.cumsum(A * y[:, None], axis=0)[last]
    thetas = np.linalg.solve(left, right[:, :, None])[:, :, 0]
    return np.mean((thetas @ A_valid.T - y_valid) ** 2, axis=1)


def lasso_weights__vectorised(weights, penalty):
    return np.sign(weights) * np.maximum(np.abs(weights) - penalty, 0)


def lasso_weights__branches(weights, penalty):
    result = []
    for weight in weights:
        if weight > penalty:
            result.append(weight - penalty)
        elif weight < -penalty:
            result.append(weight + penalty)
        else:
            result.append(0)
    return np.array(result)


def lasso_weights__masks(weights, penalty):
    theta = np.zeros(len(weights))
    above = weights > penalty
    below = weights < -penalty
    theta[above] = weights[above] - penalty
    theta[below] = weights[below] + penalty
    return theta


def lasso_weights__helper(weights, penalty):
    return np.array([shrink(weight, penalty) for weight in weights])


def lasso_weights__clip(weights, penalty):
    return weights - np.clip(weights, -penalty, penalty)


def best_shrinkage__formula(true_weight, variance):
    return true_weight**2 / (true_weight**2 + variance)


def best_shrinkage__bisection(true_weight, variance):
    low, high = 0, 1
    for _ in range(60):
        factor = (low + high) / 2
        if (factor - 1) * true_weight**2 + factor * variance > 0:
            high = factor
        else:
            low = factor
    return factor


def best_shrinkage__helper(true_weight, variance):
    left, middle, right = [expected_error(c, true_weight, variance) for c in (-1, 0, 1)]
    return (left - right) / (2 * (left - 2 * middle + right))


def best_shrinkage__vectorised(true_weight, variance):
    parts = np.r_[true_weight * true_weight, variance]
    return parts[0] / parts.sum()
