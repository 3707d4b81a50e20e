from itertools import accumulate
from statistics import fmean


def expected(eta, tried, nu_a, nu_b, start, y, trees_a, trees_b, intercept, alphas):
    """No library has ISLE, so this runs its loop a round at a time."""

    def running(trees, nu):
        return list(accumulate(trees, lambda f, tree: f + nu * tree, initial=start))

    def predicted(trees, nu):
        return running(trees, nu)[-1] if nu else fmean(start + tree for tree in trees)

    methods = {  # by whether it boosts, draws rows, and draws features
        (False, True, False): "bagging",
        (False, True, True): "forest",
        (True, True, False): "stochastic",
        (True, False, False): "gbdt",
    }
    return {
        "method": methods[nu_a > 0, eta < 1, tried < 10],
        "residual": y - running(trees_a, nu_a)[1],
        "plain_a": predicted(trees_a, nu_a),
        "plain_b": predicted(trees_b, nu_b),
        "lasso": sum(alphas * trees_a, intercept),
    }
