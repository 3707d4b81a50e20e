import numpy as np
from sklearn.linear_model import Lasso, Ridge, lars_path

X = np.array([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])


def expected(slopes, penalty):
    y = X @ slopes
    lasso, ridge = (model.fit(X, y).coef_ for model in (Lasso(penalty), Ridge(2 * 4 * penalty)))
    return {f"lasso_{feature}": alpha for feature, alpha in zip("ABC", lasso, strict=True)} | {
        "ridge": min(ridge, key=abs),
        "empty": lars_path(X, y, method="lasso")[0][0],
    }
