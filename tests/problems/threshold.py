from scipy.stats import logistic
from sklearn.metrics import confusion_matrix, precision_score, recall_score


def expected(base, months, fee, calls, p, actual, at, n):
    score = base + months + fee + calls
    return {
        "score": score,
        "probability": logistic.cdf(score),
        "found": confusion_matrix(actual, p >= at)[1, 1],
        "recall": recall_score(actual, p >= at),
        "precision": precision_score(actual, p >= at),
        "top": recall_score(actual, p >= sorted(p)[-n]),
    }
