import numpy as np
from sklearn._loss import AbsoluteError, HalfBinomialLoss, HalfSquaredError
from sklearn.ensemble import GradientBoostingRegressor


def target(loss, y, f):
    return -loss.gradient(np.array([y], dtype=float), np.array([f], dtype=float))[0]


def expected(y, f, first, second, label, score):
    # Starting from zero on y - f is the same as starting from f on y.
    one_leaf = GradientBoostingRegressor(
        loss="absolute_error", init="zero", n_estimators=1, learning_rate=1
    ).fit(np.zeros((len(y), 1)), y - f)
    return {
        "squared": target(HalfSquaredError(), y[first - 1], f[first - 1]),
        "absolute": target(AbsoluteError(), y[second - 1], f[second - 1]),
        "leaf": one_leaf.predict([[0]])[0],
        "p": HalfBinomialLoss().predict_proba(np.array([score]))[0, 1],
        "log": target(HalfBinomialLoss(), label, score),
    }
