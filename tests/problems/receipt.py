import numpy as np


def expected(X, row, intercept, w1, w2, w3, a, b, c, d, e):
    """The rules as the statement prints them. Importance is the spread of what a rule adds."""
    R = np.array([[x1 > a and x2 <= b, x1 <= c and x2 > d, x1 > e] for x1, x2 in X])
    return {
        "holding": "r" + "".join(k for k, is_met in zip("123", R[row - 1], strict=True) if is_met),
        "prediction": intercept + R[row - 1] @ [w1, w2, w3],
        "support": R[:, 0].mean(),
        "importance": np.std(w1 * R[:, 0]),
    }
