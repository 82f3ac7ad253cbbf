"""Right answers to sheet 7: uncertainty and diagnostics."""

import math

import numpy as np


def fit(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def residuals_of(A, y):
    return y - A @ fit(A, y)


def residual_deviation(A, y):
    return np.sqrt(np.sum(residuals_of(A, y) ** 2) / (len(y) - A.shape[1]))


def leverages(A):
    return np.diag(A @ np.linalg.inv(A.T @ A) @ A.T)


def middle_share(values, level):
    return np.quantile(values, 0.5 - level / 2), np.quantile(values, 0.5 + level / 2)


def residual_deviation__vectorised(A, y):
    m, p = A.shape
    residuals = y - A @ np.linalg.solve(A.T @ A, A.T @ y)
    return np.sqrt(residuals @ residuals / (m - p))


def residual_deviation__loop(A, y):
    theta = np.linalg.inv(A.T @ A) @ A.T @ y
    rss = 0
    for i in range(len(y)):
        rss += (y[i] - np.dot(A[i], theta)) ** 2
    return math.sqrt(rss / (len(y) - len(theta)))


def residual_deviation__helper(A, y):
    rss = sum(residual**2 for residual in residuals_of(A, y))
    return (rss / (A.shape[0] - A.shape[1])) ** 0.5


def residual_deviation__ddof(A, y):
    return np.std(y - A @ fit(A, y), ddof=A.shape[1])


def leverages__hat_matrix(A):
    hat = A @ np.linalg.inv(A.T @ A) @ A.T
    return np.diag(hat)


def leverages__vectorised(A):
    return np.sum(A * np.linalg.solve(A.T @ A, A.T).T, axis=1)


def leverages__comprehension(A):
    inverse = np.linalg.inv(A.T.dot(A))
    return np.array([row @ inverse @ row for row in A])


def leverages__loop(A):
    m, p = A.shape
    inverse = np.linalg.inv(A.T @ A)
    h = np.zeros(m)
    for i in range(m):
        for j in range(p):
            for k in range(p):
                h[i] += A[i, j] * inverse[j, k] * A[i, k]
    return h


def vif__c_(X, column):
    target = X[:, column]
    A = np.c_[np.ones(len(X)), np.delete(X, column, axis=1)]
    theta = np.linalg.solve(A.T @ A, A.T @ target)
    r2 = 1 - np.sum((target - A @ theta) ** 2) / np.sum((target - target.mean()) ** 2)
    return 1 / (1 - r2)


def vif__helper(X, column):
    A = X.copy()
    A[:, column] = 1
    return np.var(X[:, column]) / np.mean(residuals_of(A, X[:, column]) ** 2)


def vif__loop(X, column):
    columns = [np.ones(X.shape[0])]
    for j in range(X.shape[1]):
        if j == column:
            target = X[:, j]
        else:
            columns.append(X[:, j])
    A = np.column_stack(columns)
    errors = A @ fit(A, target) - target
    return sum((target - np.mean(target)) ** 2) / sum(errors**2)


def vif__correlations(X, column):
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.linalg.inv(Z.T @ Z / len(Z))[column, column]


def standard_errors__vectorised(A, y):
    m, p = A.shape
    inverse = np.linalg.inv(A.T @ A)
    residuals = y - A @ inverse @ A.T @ y
    variance = np.sum(residuals**2) / (m - p)
    return np.sqrt(variance * np.diag(inverse))


def standard_errors__helper(A, y):
    return residual_deviation(A, y) * np.sqrt(np.linalg.inv(A.T @ A).diagonal())


def standard_errors__loop(A, y):
    s = residual_deviation(A, y)
    inverse = np.linalg.inv(np.dot(A.T, A))
    errors = []
    for j in range(A.shape[1]):
        errors.append(s * math.sqrt(inverse[j][j]))
    return np.array(errors)


def standard_errors__comprehension(A, y):
    B = np.linalg.solve(A.T @ A, A.T)
    variance = sum(r * r for r in y - A @ (B @ y)) / (len(A) - len(B))
    return np.array([(variance * row.dot(row)) ** 0.5 for row in B])


def bootstrap_interval__percentile(thetas, level):
    tail = 100 * (1 - level) / 2
    low = np.percentile(thetas, tail, axis=0)
    high = np.percentile(thetas, 100 - tail, axis=0)
    return low, high


def bootstrap_interval__quantile(thetas, level):
    low, high = np.quantile(thetas, [(1 - level) / 2, (1 + level) / 2], axis=0)
    return low, high


def bootstrap_interval__loop(thetas, level):
    lows = []
    highs = []
    for j in range(thetas.shape[1]):
        lows.append(np.percentile(thetas[:, j], 50 - 50 * level))
        highs.append(np.percentile(thetas[:, j], 50 + 50 * level))
    return np.array(lows), np.array(highs)


def bootstrap_interval__helper(thetas, level):
    ends = np.array([middle_share(column, level) for column in thetas.T])
    return ends[:, 0], ends[:, 1]


def leave_one_out_mse__delete(A, y):
    total = 0
    for i in range(len(y)):
        A_rest = np.delete(A, i, axis=0)
        y_rest = np.delete(y, i)
        theta = np.linalg.solve(A_rest.T @ A_rest, A_rest.T @ y_rest)
        total += (y[i] - A[i] @ theta) ** 2
    return total / len(y)


def leave_one_out_mse__r_(A, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        rest = np.r_[0:i, i + 1 : len(y)]
        predictions[i] = A[i] @ fit(A[rest], y[rest])
    return np.mean((y - predictions) ** 2)


def leave_one_out_mse__comprehension(A, y):
    rows = np.arange(len(y))
    errors = [A[i] @ fit(A[rows != i], y[rows != i]) - y[i] for i in rows]
    return np.mean(np.square(errors))


def leave_one_out_mse__helper(A, y):
    return np.mean((residuals_of(A, y) / (1 - leverages(A))) ** 2)


def leave_one_out_mse__vectorised(A, y):
    hat = A @ np.linalg.solve(A.T @ A, A.T)
    left_out = (y - hat @ y) / (1 - np.diag(hat))
    return left_out @ left_out / len(y)
