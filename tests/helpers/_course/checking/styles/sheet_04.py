"""Right answers to sheet 4: the learning rate."""

import math

import numpy as np


def distance_after(learning_rate, curvature, steps):
    return (1 - learning_rate * curvature) ** steps


def hessian(A):
    return np.dot(A.T, A) / A.shape[0]


def distance_after__formula(learning_rate, curvature, steps):
    return (1 - learning_rate * curvature) ** steps


def distance_after__loop(learning_rate, curvature, steps):
    distance = 1
    for _ in range(steps):
        slope = curvature * distance
        distance -= learning_rate * slope
    return distance


def distance_after__while(learning_rate, curvature, steps):
    factor = 1 - learning_rate * curvature
    distance = 1.0
    while steps > 0:
        distance *= factor
        steps -= 1
    return distance


def distance_after__vectorised(learning_rate, curvature, steps):
    return np.prod(np.full(steps, 1 - curvature * learning_rate))


def max_stable_rate__vectorised(A):
    H = A.T @ A / len(A)
    return 2 / np.linalg.eigvalsh(H).max()


def max_stable_rate__helper(A):
    eigenvalues = np.linalg.eigvalsh(hessian(A))
    return 2 / eigenvalues[-1]


def max_stable_rate__loop(A):
    m, n = A.shape
    H = np.zeros((n, n))
    for row in A:
        H += np.outer(row, row) / m
    largest = 0
    for value in np.linalg.eigvalsh(H):
        if value > largest:
            largest = value
    return 2 / largest


def max_stable_rate__singular_values(A):
    singular = np.linalg.svd(A, compute_uv=False)
    return 2 * len(A) / singular[0] ** 2


def choose_rate__mask(learning_rates, validation_mse):
    finite = np.isfinite(validation_mse)
    return learning_rates[finite][np.argmin(validation_mse[finite])]


def choose_rate__where(learning_rates, validation_mse):
    scores = np.where(np.isnan(validation_mse), np.inf, validation_mse)
    return learning_rates[scores.argmin()]


def choose_rate__loop(learning_rates, validation_mse):
    best_rate = None
    best_mse = math.inf
    for i in range(len(learning_rates)):
        if validation_mse[i] < best_mse:
            best_mse = validation_mse[i]
            best_rate = learning_rates[i]
    return best_rate


def choose_rate__comprehension(learning_rates, validation_mse):
    runs = [(mse, learning_rates[i]) for i, mse in enumerate(validation_mse) if math.isfinite(mse)]
    return min(runs)[1]


def steps_needed__while(learning_rate, curvature, share):
    distance = 1
    steps = 0
    while abs(distance) > share:
        distance *= 1 - learning_rate * curvature
        steps += 1
    return steps


def steps_needed__helper(learning_rate, curvature, share):
    steps = 0
    while abs(distance_after(learning_rate, curvature, steps)) > share:
        steps += 1
    return steps


def steps_needed__formula(learning_rate, curvature, share):
    factor = abs(1 - learning_rate * curvature)
    if factor == 0:
        return int(share < 1)
    return math.ceil(round(np.log(share) / np.log(factor), 9))


def steps_needed__history(learning_rate, curvature, share):
    distances = [1.0]
    while True:
        last = distances[-1]
        if -share <= last <= share:
            return len(distances) - 1
        distances.append(last - learning_rate * curvature * last)
