"""Right answers to sheet 8: preparing a table."""

import math

import numpy as np


def filled(values, filler):
    return np.array([filler if math.isnan(value) else value for value in values])


def indicator(values, category):
    return [int(value == category) for value in values]


def is_outside(value, column):
    return not min(column) <= value <= max(column)


def unit_length(values):
    centred = values - np.mean(values)
    return centred / np.linalg.norm(centred)


def fill_missing__where(train, test):
    median = np.nanmedian(train)
    return np.where(np.isnan(train), median, train), np.where(np.isnan(test), median, test)


def fill_missing__mask(train, test):
    median = np.median(train[~np.isnan(train)])
    train = train.copy()
    test = test.copy()
    train[np.isnan(train)] = median
    test[np.isnan(test)] = median
    return train, test


def fill_missing__helper(train, test):
    median = np.median([value for value in train if not math.isnan(value)])
    return filled(train, median), filled(test, median)


def fill_missing__concatenate(train, test):
    median = np.nanmedian(train)
    both = np.concatenate([train, test])
    for i in range(len(both)):
        if np.isnan(both[i]):
            both[i] = median
    return both[: len(train)], both[len(train) :]


def one_hot__vectorised(values, categories):
    return (np.array(values)[:, None] == np.array(categories))[:, 1:].astype(int)


def one_hot__loop(values, categories):
    table = np.zeros((len(values), len(categories) - 1))
    for i in range(len(values)):
        for j in range(1, len(categories)):
            if values[i] == categories[j]:
                table[i, j - 1] = 1
    return table


def one_hot__comprehension(values, categories):
    return np.array([[1 if value == name else 0 for name in categories[1:]] for value in values])


def one_hot__index(values, categories):
    kept = categories[1:]
    rows = []
    for value in values:
        row = [0] * len(kept)
        if value in kept:
            row[kept.index(value)] = 1
        rows.append(row)
    return np.array(rows)


def one_hot__column_stack(values, categories):
    table = np.column_stack([indicator(values, category) for category in categories])
    return np.delete(table, 0, axis=1)


def is_extrapolation__vectorised(X_train, X_new):
    low = X_train.min(axis=0)
    high = X_train.max(axis=0)
    return ((X_new < low) | (X_new > high)).any(axis=1)


def is_extrapolation__inside(X_train, X_new):
    inside = np.logical_and(X_new >= np.min(X_train, axis=0), X_new <= np.max(X_train, axis=0))
    return ~np.all(inside, axis=1)


def is_extrapolation__loop(X_train, X_new):
    flags = []
    for row in X_new:
        outside = False
        for j in range(len(row)):
            if row[j] < X_train[:, j].min() or row[j] > X_train[:, j].max():
                outside = True
        flags.append(outside)
    return np.array(flags)


def is_extrapolation__helper(X_train, X_new):
    return [any(is_outside(value, X_train[:, j]) for j, value in enumerate(row)) for row in X_new]


def copies_target__vectorised(X, y):
    dX = X - X.mean(axis=0)
    dy = y - y.mean()
    return (dy @ dX) ** 2 > 0.9999 * np.sum(dX**2, axis=0) * np.sum(dy**2)


def copies_target__comprehension(X, y):
    return [np.ptp(column) > 0 and abs(np.corrcoef(column, y)[0, 1]) > 0.99995 for column in X.T]


def copies_target__loop(X, y):
    dy = y - np.mean(y)
    flags = []
    for j in range(X.shape[1]):
        dx = X[:, j] - np.mean(X[:, j])
        slope = np.dot(dx, dy) / np.dot(dy, dy)
        rss = np.sum((dx - slope * dy) ** 2)
        flags.append(rss < 1e-4 * np.sum(dx**2))
    return np.array(flags)


def copies_target__helper(X, y):
    flags = np.zeros(X.shape[1], dtype=bool)
    for j, column in enumerate(X.T):
        if column.min() < column.max():
            flags[j] = (unit_length(column) @ unit_length(y)) ** 2 > 0.9999
    return flags
