"""Right answers to sheet 5: stochastic descent and momentum."""

import math

import numpy as np


def gradient(A, y, theta):
    return A.T @ (A @ theta - y) / len(y)


def curvatures(A):
    return np.linalg.eigvalsh(np.dot(A.T, A) / A.shape[0])


def bowl_condition__vectorised(A):
    eigenvalues = np.linalg.eigvalsh(A.T @ A / len(A))
    return eigenvalues.max() / eigenvalues.min()


def bowl_condition__helper(A):
    values = curvatures(A)
    return values[-1] / values[0]


def bowl_condition__comprehension(A):
    n = A.shape[1]
    H = [[np.mean(A[:, i] * A[:, j]) for j in range(n)] for i in range(n)]
    eigenvalues = np.linalg.eigvalsh(H)
    return max(eigenvalues) / min(eigenvalues)


def bowl_condition__singular_values(A):
    singular = np.linalg.svd(A, compute_uv=False)
    return (singular[0] / singular[-1]) ** 2


def one_pass__slices(A, y, theta, learning_rate, batch_size):
    for start in range(0, len(y), batch_size):
        A_batch = A[start : start + batch_size]
        y_batch = y[start : start + batch_size]
        theta = theta - learning_rate * A_batch.T @ (A_batch @ theta - y_batch) / len(y_batch)
    return theta


def one_pass__helper(A, y, theta, learning_rate, batch_size):
    for batch in range(math.ceil(len(y) / batch_size)):
        rows = slice(batch * batch_size, (batch + 1) * batch_size)
        theta = theta - learning_rate * gradient(A[rows], y[rows], theta)
    return theta


def one_pass__while(A, y, theta, learning_rate, batch_size):
    theta = theta.astype(float)
    start = 0
    while start < len(y):
        end = min(start + batch_size, len(y))
        errors = A[start:end].dot(theta) - y[start:end]
        theta -= learning_rate / (end - start) * errors.dot(A[start:end])
        start = end
    return theta


def one_pass__accumulator(A, y, theta, learning_rate, batch_size):
    total = np.zeros(len(theta))
    count = 0
    for i in range(len(y)):
        total += (A[i] @ theta - y[i]) * A[i]
        count += 1
        if count == batch_size or i == len(y) - 1:
            theta = theta - learning_rate * total / count
            total = np.zeros(len(theta))
            count = 0
    return theta


def momentum_descend__vectorised(A, y, learning_rate, steps, momentum):
    theta = np.zeros(A.shape[1])
    velocity = np.zeros(A.shape[1])
    for _ in range(steps):
        velocity = momentum * velocity - learning_rate * A.T @ (A @ theta - y) / len(y)
        theta = theta + velocity
    return theta


def momentum_descend__helper(A, y, learning_rate, steps, momentum):
    theta = np.zeros(A.shape[1])
    velocity = np.zeros_like(theta)
    for _ in range(steps):
        velocity *= momentum
        velocity -= learning_rate * gradient(A, y, theta)
        theta += velocity
    return theta


def momentum_descend__loop(A, y, learning_rate, steps, momentum):
    m, n = A.shape
    theta = [0.0] * n
    velocity = [0.0] * n
    for _ in range(steps):
        errors = np.dot(A, theta) - y
        for j in range(n):
            slope = sum(errors[i] * A[i, j] for i in range(m)) / m
            velocity[j] = momentum * velocity[j] - learning_rate * slope
            theta[j] += velocity[j]
    return np.array(theta)


def momentum_descend__previous(A, y, learning_rate, steps, momentum):
    theta = previous = np.zeros(len(A[0]))
    while steps > 0:
        step = momentum * (theta - previous) - learning_rate * gradient(A, y, theta)
        previous, theta = theta, theta + step
        steps -= 1
    return theta


def early_stop__counter(validation_mse, patience):
    best = 0
    waited = 0
    for i in range(1, len(validation_mse)):
        if validation_mse[i] < validation_mse[best]:
            best = i
            waited = 0
        else:
            waited += 1
            if waited == patience:
                break
    return best


def early_stop__branches(validation_mse, patience):
    lowest = np.inf
    best = 0
    for i, mse in enumerate(validation_mse):
        if mse < lowest:
            lowest = mse
            best = i
        elif i - best >= patience:
            return best
    return best


def early_stop__while(validation_mse, patience):
    best = 0
    i = 1
    while i < len(validation_mse) and i <= best + patience:
        if validation_mse[i] < validation_mse[best]:
            best = i
        i += 1
    return best


def early_stop__vectorised(validation_mse, patience):
    lowest = np.minimum.accumulate(validation_mse)
    records = np.flatnonzero(np.r_[True, lowest[1:] < lowest[:-1]])
    waits = np.append(np.diff(records), np.inf)
    return records[np.argmax(waits > patience)]


def terminal_velocity__formula(slope, learning_rate, momentum):
    return -learning_rate * slope / (1 - momentum)


def terminal_velocity__loop(slope, learning_rate, momentum):
    velocity = 0
    for _ in range(200):
        velocity = momentum * velocity - learning_rate * slope
    return velocity


def terminal_velocity__while(slope, learning_rate, momentum):
    push = -learning_rate * slope
    velocity = 0
    while abs(push) > 1e-9 * abs(velocity):
        velocity += push
        push *= momentum
    return velocity


def terminal_velocity__vectorised(slope, learning_rate, momentum):
    return -slope * learning_rate * np.sum(momentum ** np.arange(500))
