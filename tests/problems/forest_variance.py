import numpy as np


def covariances(variance, rho, trees):
    return variance * np.where(np.eye(trees), 1, rho)


def expected(var_a, rho_a, var_b, rho_b, K):
    a, b = covariances(var_a, rho_a, K), covariances(var_b, rho_b, K)
    weights = np.full(K, 1 / K)
    # With endless trees, the cells off the diagonal are all that count.
    return {
        "mean_a": weights @ a @ weights,
        "floor": a[0, 1],
        "mean_b": weights @ b @ weights,
        "winner": "a" if a[0, 1] < b[0, 1] else "b",
    }
