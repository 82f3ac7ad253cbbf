"""Right answers to sheet 11: Huber's loss and logistic regression."""

import math

import numpy as np


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def huber_of(error, threshold):
    if abs(error) > threshold:
        return threshold * abs(error) - threshold**2 / 2
    return error**2 / 2


def capped(error, threshold):
    return max(-threshold, min(threshold, error))


def log_loss_gradient(A, y, theta):
    return A.T @ (sigmoid(A @ theta) - y) / len(y)


def mean_huber_loss__where(errors, threshold):
    size = np.abs(errors)
    return np.mean(np.where(size <= threshold, errors**2 / 2, threshold * (size - threshold / 2)))


def mean_huber_loss__branches(errors, threshold):
    total = 0
    for error in errors:
        if error > threshold:
            total += threshold * (error - 0.5 * threshold)
        elif error < -threshold:
            total += threshold * (-error - 0.5 * threshold)
        else:
            total += 0.5 * error**2
    return total / len(errors)


def mean_huber_loss__helper(errors, threshold):
    return np.mean([huber_of(error, threshold) for error in errors])


def mean_huber_loss__concatenate(errors, threshold):
    small = np.abs(errors) <= threshold
    inner = 0.5 * errors[small] ** 2
    outer = threshold * np.abs(errors[~small]) - 0.5 * threshold**2
    return np.concatenate([inner, outer]).mean()


def capped_gradient__clip(A, y, theta, threshold):
    return A.T @ np.clip(A @ theta - y, -threshold, threshold) / len(y)


def capped_gradient__branches(A, y, theta, threshold):
    total = np.zeros(len(theta))
    for i in range(len(y)):
        error = A[i] @ theta - y[i]
        if error > threshold:
            error = threshold
        elif error < -threshold:
            error = -threshold
        total += error * A[i]
    return total / len(y)


def capped_gradient__where(A, y, theta, threshold):
    errors = A.dot(theta) - y
    pulls = np.where(np.abs(errors) <= threshold, errors, threshold * np.sign(errors))
    return np.mean(A * pulls[:, None], axis=0)


def capped_gradient__helper(A, y, theta, threshold):
    pulls = [capped(error, threshold) for error in A @ theta - y]
    return np.array([np.mean(column * pulls) for column in A.T])


def mean_log_loss__vectorised(A, y, theta):
    p = 1 / (1 + np.exp(-A @ theta))
    return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))


def mean_log_loss__branches(A, y, theta):
    total = 0
    for i in range(len(y)):
        p = 1 / (1 + math.exp(-np.dot(A[i], theta)))
        if y[i] == 1:
            total -= math.log(p)
        else:
            total -= math.log(1 - p)
    return total / len(y)


def mean_log_loss__helper(A, y, theta):
    p = sigmoid(A @ theta)
    return np.mean(-np.log(np.where(y == 1, p, 1 - p)))


def mean_log_loss__logaddexp(A, y, theta):
    z = A @ theta
    return np.mean(np.logaddexp(0, z) - y * z)


def mean_log_loss__r_(A, y, theta):
    scores = A.dot(theta)
    margins = np.r_[scores[y == 1], -scores[y == 0]]
    return sum(math.log(1 + math.exp(-margin)) for margin in margins) / len(y)


def logistic_descend__vectorised(A, y, learning_rate, steps):
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        p = 1 / (1 + np.exp(-(A @ theta)))
        theta = theta - learning_rate * A.T @ (p - y) / len(y)
    return theta


def logistic_descend__helper(A, y, learning_rate, steps):
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta -= learning_rate * log_loss_gradient(A, y, theta)
    return theta


def logistic_descend__loop(A, y, learning_rate, steps):
    m, n = A.shape
    theta = np.zeros(n)
    for _ in range(steps):
        total = np.zeros(n)
        for i in range(m):
            p = 1 / (1 + math.exp(-np.dot(A[i], theta)))
            total += (p - y[i]) * A[i]
        theta -= learning_rate * total / m
    return theta


def logistic_descend__while(A, y, learning_rate, steps):
    theta = np.zeros(len(A[0]))
    done = 0
    while done < steps:
        residuals = y - sigmoid(A.dot(theta))
        theta += learning_rate * np.array([np.mean(residuals * column) for column in A.T])
        done += 1
    return theta


def newton_fit__vectorised(A, y, steps):
    m, n = A.shape
    theta = np.zeros(n)
    for _ in range(steps):
        p = 1 / (1 + np.exp(-A @ theta))
        B = A * (p * (1 - p))[:, None]
        theta = theta - np.linalg.solve(A.T @ B / m, A.T @ (p - y) / m)
    return theta


def newton_fit__helper(A, y, steps):
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        p = sigmoid(A @ theta)
        H = A.T @ np.diag(p * (1 - p)) @ A / len(y)
        theta -= np.linalg.inv(H) @ log_loss_gradient(A, y, theta)
    return theta


def newton_fit__loop(A, y, steps):
    m, n = A.shape
    theta = np.zeros(n)
    for _ in range(steps):
        H = np.zeros((n, n))
        slopes = np.zeros(n)
        for i in range(m):
            p = sigmoid(A[i] @ theta)
            H += p * (1 - p) * np.outer(A[i], A[i])
            slopes += (p - y[i]) * A[i]
        theta -= np.linalg.solve(H, slopes)
    return theta


def newton_fit__while(A, y, steps):
    theta = np.zeros(len(A[0]))
    while steps > 0:
        p = sigmoid(np.dot(A, theta))
        B = np.vstack([row * (p[i] - p[i] ** 2) for i, row in enumerate(A)])
        theta = theta + np.linalg.solve(np.dot(A.T, B), np.dot(y - p, A))
        steps -= 1
    return theta


def to_probability__vectorised(scores):
    return 1 / (1 + np.exp(-scores))


def to_probability__comprehension(scores):
    return [math.exp(score) / (1 + math.exp(score)) for score in scores]
