"""Right answers to sheet 2: least squares in closed form."""

import numpy as np


def predict(x, slope, intercept):
    return slope * x + intercept


def normal_equations(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def fit_line(x, y):
    dx = x - x.mean()
    slope = np.sum(dx * (y - y.mean())) / np.sum(dx**2)
    return slope, y.mean() - slope * x.mean()


def line_residuals__vectorised(x, y, slope, intercept):
    return y - (slope * x + intercept)


def line_residuals__loop(x, y, slope, intercept):
    residuals = []
    for i in range(len(x)):
        prediction = intercept + slope * x[i]
        residuals.append(y[i] - prediction)
    return np.array(residuals)


def line_residuals__helper(x, y, slope, intercept):
    return y - predict(x, slope, intercept)


def line_residuals__column_stack(x, y, slope, intercept):
    A = np.column_stack([x, np.ones_like(x)])
    return y - A.dot([slope, intercept])


def fit_line__vectorised(x, y):
    dx = x - x.mean()
    dy = y - y.mean()
    slope = (dx @ dy) / (dx @ dx)
    return slope, y.mean() - slope * x.mean()


def fit_line__loop(x, y):
    x_mean = sum(x) / len(x)
    y_mean = sum(y) / len(y)
    top = 0
    bottom = 0
    for i in range(len(x)):
        top += (x[i] - x_mean) * (y[i] - y_mean)
        bottom += (x[i] - x_mean) ** 2
    slope = top / bottom
    intercept = y_mean - slope * x_mean
    return slope, intercept


def fit_line__c_(x, y):
    A = np.c_[np.ones(len(x)), x]
    theta = np.linalg.solve(A.T @ A, A.T @ y)
    return theta[1], theta[0]


def fit_line__covariance(x, y):
    slope = np.cov(x, y)[0, 1] / np.var(x, ddof=1)
    return slope, np.mean(y - slope * x)


def fit_line__sums(x, y):
    m = len(x)
    sum_xy = sum(x[i] * y[i] for i in range(m))
    sum_xx = sum(value**2 for value in x)
    slope = (m * sum_xy - sum(x) * sum(y)) / (m * sum_xx - sum(x) ** 2)
    return slope, (sum(y) - slope * sum(x)) / m


def normal_equations__vectorised(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def normal_equations__inverse(A, y):
    inverse = np.linalg.inv(np.dot(A.T, A))
    return inverse.dot(A.T).dot(y)


def normal_equations__loop(A, y):
    m, n = A.shape
    left = np.zeros((n, n))
    right = np.zeros(n)
    for i in range(m):
        left += np.outer(A[i], A[i])
        right += A[i] * y[i]
    return np.linalg.solve(left, right)


def normal_equations__comprehension(A, y):
    left = [[np.sum(a * b) for b in A.T] for a in A.T]
    right = [np.sum(column * y) for column in A.T]
    return np.linalg.solve(left, right)


def fit_through_origin__vectorised(x, y):
    return np.sum(x * y) / np.sum(x**2)


def fit_through_origin__while(x, y):
    top = 0
    bottom = 0
    i = 0
    while i < len(x):
        top += x[i] * y[i]
        bottom += x[i] * x[i]
        i += 1
    return top / bottom


def fit_through_origin__comprehension(x, y):
    return sum(a * b for a, b in zip(x, y, strict=True)) / sum(a * a for a in x)


def fit_through_origin__helper(x, y):
    return normal_equations(x.reshape(-1, 1), y)[0]


def fit_counted_line__vectorised(x, y, counts):
    x_mean = np.average(x, weights=counts)
    y_mean = np.average(y, weights=counts)
    slope = np.sum(counts * (x - x_mean) * (y - y_mean)) / np.sum(counts * (x - x_mean) ** 2)
    return slope, y_mean - slope * x_mean


def fit_counted_line__helper(x, y, counts):
    return fit_line(np.repeat(x, counts), np.repeat(y, counts))


def fit_counted_line__column_stack(x, y, counts):
    A = np.column_stack((np.ones(len(x)), x))
    W = np.diag(counts)
    intercept, slope = np.linalg.solve(A.T @ W @ A, A.T @ W @ y)
    return slope, intercept


def fit_counted_line__loop(x, y, counts):
    m = sum_x = sum_y = sum_xx = sum_xy = 0
    for i, count in enumerate(counts):
        m += count
        sum_x += count * x[i]
        sum_y += count * y[i]
        sum_xx += count * x[i] ** 2
        sum_xy += count * x[i] * y[i]
    slope = (sum_xy - sum_x * sum_y / m) / (sum_xx - sum_x**2 / m)
    return slope, (sum_y - slope * sum_x) / m
