import numpy as np
from sklearn.linear_model import LinearRegression, orthogonal_mp


def expected(X, y, epsilon):
    """Matching pursuit's first pick is the feature that best explains the residuals."""

    def best(residuals):
        slopes = orthogonal_mp(X / np.linalg.norm(X, axis=0), residuals, n_nonzero_coefs=1)
        (k,) = np.flatnonzero(slopes)
        way = "up" if slopes[k] > 0 else "down"
        return f"{'ABC'[k]}_{way}", epsilon * np.sign(slopes[k]), X[:, k]

    first, alpha, x = best(y)
    return {
        "slope": LinearRegression().fit(X[:, :1], y).coef_[0],
        "first": first,
        "alpha": alpha,
        "residual": (y - alpha * x)[0],
        "second": best(y - alpha * x)[0],
    }
