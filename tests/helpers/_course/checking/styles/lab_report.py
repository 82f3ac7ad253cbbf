"""Right answers to the lab report's two functions."""

import numpy as np


def gradient(A, y, theta):
    return A.T @ (A @ theta - y) / len(y)


def covariance(a, b):
    return np.mean((a - np.mean(a)) * (b - np.mean(b)))


def least_squares_line__vectorised(x, y):
    dx = x - x.mean()
    slope = np.sum(dx * (y - y.mean())) / np.sum(dx**2)
    return slope, y.mean() - slope * x.mean()


def least_squares_line__loop(x, y):
    m = len(x)
    sum_x = sum_y = sum_xx = sum_xy = 0
    for i in range(m):
        sum_x += x[i]
        sum_y += y[i]
        sum_xx += x[i] * x[i]
        sum_xy += x[i] * y[i]
    slope = (m * sum_xy - sum_x * sum_y) / (m * sum_xx - sum_x**2)
    return slope, (sum_y - slope * sum_x) / m


def least_squares_line__c_(x, y):
    A = np.c_[x, np.ones(len(x))]
    slope, intercept = np.linalg.solve(A.T @ A, A.T @ y)
    return slope, intercept


def least_squares_line__helper(x, y):
    slope = covariance(x, y) / covariance(x, x)
    intercept = np.mean(y) - slope * np.mean(x)
    return slope, intercept


def descent_path__list(A, y, learning_rate, steps):
    theta = np.zeros(A.shape[1])
    path = [theta]
    for _ in range(steps):
        theta = theta - learning_rate * A.T @ (A @ theta - y) / len(y)
        path.append(theta)
    return np.array(path)


def descent_path__helper(A, y, learning_rate, steps):
    path = np.zeros((steps + 1, A.shape[1]))
    for step in range(steps):
        path[step + 1] = path[step] - learning_rate * gradient(A, y, path[step])
    return path


def descent_path__vstack(A, y, learning_rate, steps):
    path = np.zeros((1, A.shape[1]))
    while len(path) <= steps:
        errors = A.dot(path[-1]) - y
        path = np.vstack([path, path[-1] - learning_rate * errors.dot(A) / len(A)])
    return path


def descent_path__loop(A, y, learning_rate, steps):
    m, n = A.shape
    theta = np.zeros(n)
    path = [theta.copy()]
    for _ in range(steps):
        errors = [np.dot(A[i], theta) - y[i] for i in range(m)]
        for j in range(n):
            theta[j] -= learning_rate * sum(errors[i] * A[i, j] for i in range(m)) / m
        path.append(theta.copy())
    return np.array(path)


def mse_between__vectorised(y, y_pred):
    return np.mean((y - y_pred) ** 2)


def mse_between__loop(y, y_pred):
    total = 0
    for i in range(len(y)):
        total += (y[i] - y_pred[i]) ** 2
    return total / len(y)
