"""Right answers to sheet 6: powers, ridge and cross-validation."""

import math

import numpy as np


def fit(A, y):
    return np.linalg.solve(A.T @ A, A.T @ y)


def held_out_mse(A, y, held_out):
    theta = fit(A[~held_out], y[~held_out])
    return np.mean((A[held_out] @ theta - y[held_out]) ** 2)


def occurs_in(row, table):
    return any(np.array_equal(row, other) for other in table)


def powers__vectorised(x, degree):
    return x[:, None] ** np.arange(1, degree + 1)


def powers__column_stack(x, degree):
    return np.column_stack([x**k for k in range(1, degree + 1)])


def powers__loop(x, degree):
    table = np.zeros((len(x), degree))
    for i in range(len(x)):
        for j in range(degree):
            table[i, j] = x[i] ** (j + 1)
    return table


def powers__c_(x, degree):
    table = x.reshape(-1, 1)
    while table.shape[1] < degree:
        table = np.c_[table, table[:, -1] * x]
    return table


def powers__cumprod(x, degree):
    return np.cumprod(np.tile(x, (degree, 1)), axis=0).T


def fit_ridge__eye(A, y, penalty):
    D = np.eye(A.shape[1])
    D[0, 0] = 0
    return np.linalg.solve(A.T @ A + penalty * D, A.T @ y)


def fit_ridge__r_(A, y, penalty):
    penalties = np.r_[0, np.full(A.shape[1] - 1, penalty)]
    return np.linalg.inv(A.T @ A + np.diag(penalties)) @ A.T @ y


def fit_ridge__loop(A, y, penalty):
    left = np.dot(A.T, A).astype(float)
    for j in range(1, len(left)):
        left[j, j] += penalty
    return np.linalg.solve(left, np.dot(A.T, y))


def fit_ridge__vstack(A, y, penalty):
    n = A.shape[1]
    extra_rows = math.sqrt(penalty) * np.eye(n)[1:]
    return fit(np.vstack([A, extra_rows]), np.concatenate([y, np.zeros(n - 1)]))


def fit_ridge__centred(A, y, penalty):
    means = A[:, 1:].mean(axis=0)
    X = A[:, 1:] - means
    weights = np.linalg.solve(X.T @ X + penalty * np.identity(len(means)), X.T @ y)
    return np.insert(weights, 0, y.mean() - means @ weights)


def count_leaked_rows__vectorised(X_train, X_test):
    same = X_test[:, None, :] == X_train[None, :, :]
    return same.all(axis=2).any(axis=1).sum()


def count_leaked_rows__loop(X_train, X_test):
    count = 0
    for test_row in X_test:
        for train_row in X_train:
            if np.all(test_row == train_row):
                count += 1
                break
    return count


def count_leaked_rows__set(X_train, X_test):
    seen = {tuple(row) for row in X_train}
    return sum(tuple(row) in seen for row in X_test)


def count_leaked_rows__helper(X_train, X_test):
    return len([row for row in X_test if occurs_in(row, X_train)])


def cross_validated_mse__masks(A, y, folds):
    scores = []
    for fold in np.unique(folds):
        A_train, y_train = A[folds != fold], y[folds != fold]
        theta = np.linalg.solve(A_train.T @ A_train, A_train.T @ y_train)
        errors = A[folds == fold] @ theta - y[folds == fold]
        scores.append(np.mean(errors**2))
    return np.mean(scores)


def cross_validated_mse__helper(A, y, folds):
    return np.mean([held_out_mse(A, y, folds == fold) for fold in np.unique(folds)])


def cross_validated_mse__accumulator(A, y, folds):
    total = 0
    for fold in set(folds):
        train = [i for i in range(len(y)) if folds[i] != fold]
        theta = fit(A[train], y[train])
        for i in range(len(y)):
            if folds[i] == fold:
                total += (y[i] - A[i] @ theta) ** 2
    return total / len(y)


def cross_validated_mse__vectorised(A, y, folds):
    held_out = np.unique(folds)[:, None] == folds
    kept = A.T * ~held_out[:, None, :]
    thetas = np.linalg.solve(kept @ A, kept @ y[:, None])[:, :, 0]
    squares = (thetas @ A.T - y) ** 2
    return np.mean(np.sum(squares * held_out, axis=1) / held_out.sum(axis=1))
