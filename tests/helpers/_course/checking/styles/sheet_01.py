"""Right answers to sheet 1: predictions and their errors."""

import numpy as np


def mean_squared_error(y, y_pred):
    return np.mean((y - y_pred) ** 2)


def average(values):
    return sum(values) / len(values)


def predict_line__vectorised(x, slope, intercept):
    return slope * x + intercept


def predict_line__loop(x, slope, intercept):
    predictions = np.zeros(len(x))
    for i in range(len(x)):
        predictions[i] = intercept + slope * x[i]
    return predictions


def predict_line__comprehension(x, slope, intercept):
    return np.array([value * slope + intercept for value in x])


def predict_line__c_(x, slope, intercept):
    A = np.c_[np.ones(len(x)), x]
    return A @ np.r_[intercept, slope]


def mean_squared_error__vectorised(y, y_pred):
    return np.mean((y - y_pred) ** 2)


def mean_squared_error__dot(y, y_pred):
    errors = y_pred - y
    return np.dot(errors, errors) / errors.size


def mean_squared_error__loop(y, y_pred):
    total = 0
    for i in range(len(y)):
        error = y[i] - y_pred[i]
        total += error * error
    return total / len(y)


def mean_squared_error__helper(y, y_pred):
    return average([(actual - guess) ** 2 for actual, guess in zip(y, y_pred, strict=True)])


def mean_absolute_error__vectorised(y, y_pred):
    return np.abs(y - y_pred).mean()


def mean_absolute_error__branches(y, y_pred):
    total = 0
    for i in range(len(y)):
        if y[i] > y_pred[i]:
            total += y[i] - y_pred[i]
        else:
            total += y_pred[i] - y[i]
    return total / len(y)


def mean_absolute_error__helper(y, y_pred):
    return average([abs(y[i] - y_pred[i]) for i in range(len(y))])


def mean_absolute_error__where(y, y_pred):
    errors = y - y_pred
    sizes = np.where(errors < 0, -errors, errors)
    return np.sum(sizes) / len(sizes)


def r_squared__vectorised(y, y_pred):
    rss = np.sum((y - y_pred) ** 2)
    tss = np.sum((y - np.mean(y)) ** 2)
    return 1 - rss / tss


def r_squared__loop(y, y_pred):
    mean = sum(y) / len(y)
    rss = 0
    tss = 0
    for i in range(len(y)):
        rss += (y[i] - y_pred[i]) ** 2
        tss += (y[i] - mean) ** 2
    return (tss - rss) / tss


def r_squared__helper(y, y_pred):
    baseline = np.full(len(y), y.mean())
    return 1 - mean_squared_error(y, y_pred) / mean_squared_error(y, baseline)


def r_squared__variance(y, y_pred):
    return 1 - np.square(y - y_pred).mean() / np.var(y)


def best_constant_for_mae__sorted(y):
    ordered = sorted(y)
    middle = len(ordered) // 2
    return ordered[middle]


def best_constant_for_mae__loop(y):
    best = None
    lowest = np.inf
    for guess in y:
        error = np.mean(np.abs(y - guess))
        if error < lowest:
            best = guess
            lowest = error
    return best


def best_constant_for_mae__vectorised(y):
    errors = np.abs(y[:, None] - y).sum(axis=1)
    return y[np.argmin(errors)]


def best_constant_for_mae__while(y):
    values = list(y)
    while len(values) > 1:
        values.remove(min(values))
        values.remove(max(values))
    return values[0]
