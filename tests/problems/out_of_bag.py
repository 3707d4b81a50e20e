import numpy as np
from scipy.stats import binom


def expected(m, d, bags, row, y, answers, more):
    jurors = [answer for bag, answer in zip(bags, answers, strict=True) if row not in bag]
    predicted = np.mean([[1 - p, p] for p in jurors], axis=0).argmax()
    return {
        "share": binom.pmf(0, d, 1 / m),
        "never": binom.pmf(0, d * more, 1 / m),
        "jury": len(jurors),
        "mean": np.mean(jurors),
        "outcome": "right" if predicted == y else "wrong",
    }
