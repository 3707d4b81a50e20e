import numpy as np
from sklearn.ensemble import GradientBoostingRegressor


def expected(y, rate, row):
    X = np.arange(1, 7)[:, None]
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=rate, max_depth=1).fit(X, y)
    start, tree = model.init_.predict(X)[0], model.estimators_[0, 0].tree_
    _, left, right = tree.value.ravel()
    return {
        "start": start,
        "residual": y[row - 1] - start,
        "cut": tree.threshold[0],
        "left": left,
        "right": right,
        "after": model.predict(X)[row - 1],
    }
