"""Right answers to sheet 9: tests, interactions and influence."""

import numpy as np


def fit(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def rss(A, y):
    return np.sum((y - A @ fit(A, y)) ** 2)


def slope_of(x, y):
    dx = x - x.mean()
    return dx @ y / (dx @ dx)


def permutation_p_value__vectorised(shuffled, observed):
    return (np.sum(np.abs(shuffled) >= abs(observed)) + 1) / (len(shuffled) + 1)


def permutation_p_value__loop(shuffled, observed):
    size = abs(observed)
    count = 1
    for slope in shuffled:
        if slope >= size or slope <= -size:
            count += 1
    return count / (len(shuffled) + 1)


def permutation_p_value__comprehension(shuffled, observed):
    extreme = [slope for slope in shuffled if abs(slope) >= abs(observed)]
    return (1 + len(extreme)) / (1 + len(shuffled))


def permutation_p_value__append(shuffled, observed):
    sizes = np.abs(np.append(shuffled, observed))
    return np.mean(sizes >= sizes[-1])


def adjusted_r2__vectorised(A, y):
    m, p = A.shape
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    r2 = 1 - np.sum((y - A @ theta) ** 2) / np.sum((y - y.mean()) ** 2)
    return 1 - (1 - r2) * (m - 1) / (m - p)


def adjusted_r2__helper(A, y):
    noise = rss(A, y) / (len(y) - A.shape[1])
    return 1 - noise / np.var(y, ddof=1)


def adjusted_r2__loop(A, y):
    m = len(y)
    n = len(A[0]) - 1
    theta = fit(A, y)
    mean = sum(y) / m
    unexplained = 0
    total = 0
    for i in range(m):
        unexplained += (y[i] - A[i] @ theta) ** 2
        total += (y[i] - mean) ** 2
    return 1 - (unexplained / (m - n - 1)) / (total / (m - 1))


def f_statistic__helper(A_small, A_large, y):
    added = A_large.shape[1] - A_small.shape[1]
    gain = (rss(A_small, y) - rss(A_large, y)) / added
    noise = rss(A_large, y) / (len(y) - A_large.shape[1])
    return gain / noise


def f_statistic__vectorised(A_small, A_large, y):
    m, p = A_large.shape
    q = p - A_small.shape[1]
    small = y - A_small @ np.linalg.solve(A_small.T @ A_small, A_small.T @ y)
    large = y - A_large @ np.linalg.solve(A_large.T @ A_large, A_large.T @ y)
    return (small @ small / (large @ large) - 1) * (m - p) / q


def f_statistic__loop(A_small, A_large, y):
    sums = []
    freedom = []
    for A in (A_small, A_large):
        theta = np.linalg.inv(A.T @ A) @ A.T @ y
        sums.append(sum((y[i] - A[i] @ theta) ** 2 for i in range(len(y))))
        freedom.append(len(y) - len(theta))
    return ((sums[0] - sums[1]) / (freedom[0] - freedom[1])) / (sums[1] / freedom[1])


def slope_difference__c_(x, group, y):
    A = np.c_[np.ones(len(x)), x, group, x * group]
    return np.linalg.solve(A.T @ A, A.T @ y)[3]


def slope_difference__column_stack(x, group, y):
    A = np.column_stack([np.ones_like(x), group, x, group * x])
    theta = fit(A, y)
    return theta[-1]


def slope_difference__branches(x, group, y):
    rows = []
    for i in range(len(x)):
        if group[i] == 1:
            rows.append([1, x[i], 1, x[i]])
        else:
            rows.append([1, x[i], 0, 0])
    return fit(np.array(rows), y)[3]


def slope_difference__helper(x, group, y):
    return slope_of(x[group == 1], y[group == 1]) - slope_of(x[group == 0], y[group == 0])


def cooks_distances__vectorised(A, y):
    m, p = A.shape
    hat = A @ np.linalg.inv(A.T @ A) @ A.T
    h = np.diag(hat)
    residuals = y - hat @ y
    s = np.sqrt(np.sum(residuals**2) / (m - p))
    standardised = residuals / (s * np.sqrt(1 - h))
    return standardised**2 / p * h / (1 - h)


def cooks_distances__loop(A, y):
    m, p = A.shape
    inverse = np.linalg.inv(A.T @ A)
    residuals = y - A @ fit(A, y)
    variance = residuals @ residuals / (m - p)
    distances = np.zeros(m)
    for i in range(m):
        h = A[i] @ inverse @ A[i]
        distances[i] = residuals[i] ** 2 * h / (p * variance * (1 - h) ** 2)
    return distances


def cooks_distances__refit(A, y):
    m, p = A.shape
    theta = fit(A, y)
    moves = [A @ (theta - fit(np.delete(A, i, axis=0), np.delete(y, i))) for i in range(m)]
    return np.array([move @ move for move in moves]) / (p * rss(A, y) / (m - p))


def cooks_distances__helper(A, y):
    h = np.array([row @ np.linalg.solve(A.T @ A, row) for row in A])
    variance = rss(A, y) / (len(y) - A.shape[1])
    left_out = (y - A @ fit(A, y)) / (1 - h)
    return h * left_out**2 / (A.shape[1] * variance)
