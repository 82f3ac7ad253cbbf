"""Right answers to sheet 3: gradient descent."""

import numpy as np


def gradient(A, y, theta):
    return A.T @ (A @ theta - y) / len(y)


def scale(X, reference):
    return (X - np.mean(reference, axis=0)) / np.std(reference, axis=0, ddof=1)


def add_ones__c_(X):
    return np.c_[np.ones(len(X)), X]


def add_ones__hstack(X):
    ones = np.ones((X.shape[0], 1))
    return np.hstack([ones, X])


def add_ones__insert(X):
    return np.insert(X, 0, 1, axis=1)


def add_ones__loop(X):
    m, n = X.shape
    A = np.ones((m, n + 1))
    for i in range(m):
        for j in range(n):
            A[i, j + 1] = X[i, j]
    return A


def add_ones__comprehension(X):
    return np.array([[1] + list(row) for row in X])


def standardize__vectorised(X_train, X_test):
    mean = X_train.mean(axis=0)
    std = X_train.std(axis=0)
    return (X_train - mean) / std, (X_test - mean) / std


def standardize__loop(X_train, X_test):
    Z_train = np.zeros(X_train.shape)
    Z_test = np.zeros(X_test.shape)
    for j in range(X_train.shape[1]):
        mean = np.mean(X_train[:, j])
        std = np.std(X_train[:, j])
        Z_train[:, j] = (X_train[:, j] - mean) / std
        Z_test[:, j] = (X_test[:, j] - mean) / std
    return Z_train, Z_test


def standardize__helper(X_train, X_test):
    return scale(X_train, X_train), scale(X_test, X_train)


def standardize__concatenate(X_train, X_test):
    m = len(X_train)
    centred = np.concatenate([X_train, X_test]) - X_train.sum(axis=0) / m
    Z = centred / np.sqrt(np.sum(centred[:m] ** 2, axis=0) / m)
    return Z[:m], Z[m:]


def gradient__vectorised(A, y, theta):
    return A.T @ (A @ theta - y) / len(y)


def gradient__loop(A, y, theta):
    m, n = A.shape
    slopes = np.zeros(n)
    for i in range(m):
        error = np.dot(A[i], theta) - y[i]
        for j in range(n):
            slopes[j] += error * A[i, j]
    return slopes / m


def gradient__comprehension(A, y, theta):
    errors = A.dot(theta) - y
    return np.array([np.mean(errors * A[:, j]) for j in range(len(theta))])


def gradient__r_(A, y, theta):
    X = A[:, 1:]
    errors = theta[0] + X @ theta[1:] - y
    return np.r_[errors.mean(), errors @ X / len(y)]


def gradient__broadcast(A, y, theta):
    residuals = y - A @ theta
    return -np.mean(A * residuals[:, None], axis=0)


def descend__vectorised(A, y, learning_rate, steps):
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta = theta - learning_rate * A.T @ (A @ theta - y) / len(y)
    return theta


def descend__helper(A, y, learning_rate, steps):
    theta = np.zeros(A.shape[1])
    for _ in range(steps):
        theta -= learning_rate * gradient(A, y, theta)
    return theta


def descend__while(A, y, learning_rate, steps):
    m, n = A.shape
    theta = np.zeros(n)
    step = 0
    while step < steps:
        residuals = y - np.dot(A, theta)
        theta += (learning_rate / m) * np.dot(residuals, A)
        step += 1
    return theta


def descend__comprehension(A, y, learning_rate, steps):
    theta = [0.0] * len(A[0])
    for _ in range(steps):
        errors = [row @ theta - y[i] for i, row in enumerate(A)]
        theta = [t - learning_rate * np.mean(A[:, j] * errors) for j, t in enumerate(theta)]
    return np.array(theta)


def original_units__r_(theta, mean, std):
    weights = theta[1:] / std
    return np.r_[theta[0] - weights @ mean, weights]


def original_units__concatenate(theta, mean, std):
    intercept = theta[0] - np.sum(theta[1:] * mean / std)
    return np.concatenate(([intercept], theta[1:] / std))


def original_units__loop(theta, mean, std):
    raw = np.zeros(len(theta))
    raw[0] = theta[0]
    for j in range(1, len(theta)):
        raw[j] = theta[j] / std[j - 1]
        raw[0] -= raw[j] * mean[j - 1]
    return raw


def original_units__comprehension(theta, mean, std):
    weights = [theta[j + 1] / std[j] for j in range(len(std))]
    shift = sum(weights[j] * mean[j] for j in range(len(mean)))
    return np.array([theta[0] - shift] + weights)


def original_units__append(theta, mean, std):
    raw = theta / np.append(1, std)
    raw[0] -= np.dot(raw[1:], mean)
    return raw
