from scipy.stats import binom


def expected(p):
    majority = binom.sf(1, 3, p)
    return {
        "three": binom.pmf(3, 3, p),
        "two": binom.pmf(2, 3, p),
        "majority": majority,
        "more": "higher" if binom.sf(5, 11, p) > majority else "lower",
    }
