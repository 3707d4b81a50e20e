import numpy as np
from sklearn.linear_model import LinearRegression


def expected(X, y, epsilon):
    """Tries all six moves, and takes the one that leaves the least squared error."""
    moves = {
        f"{feature}_{way}": (sign * epsilon, x)
        for feature, x in zip("ABC", X.T, strict=True)
        for way, sign in (("up", 1), ("down", -1))
    }

    def best(residuals):
        return min(moves, key=lambda name: np.sum((residuals - np.multiply(*moves[name])) ** 2))

    alpha, x = moves[best(y)]
    return {
        "slope": LinearRegression().fit(X[:, :1], y).coef_[0],
        "first": best(y),
        "alpha": alpha,
        "residual": (y - alpha * x)[0],
        "second": best(y - alpha * x),
    }
