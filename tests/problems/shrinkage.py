import numpy as np
from sklearn.ensemble import GradientBoostingClassifier


def expected(m, ones, corrections, rate, trees, slow):
    X, y = np.zeros((m, 1)), np.arange(m) < ones
    model = GradientBoostingClassifier(n_estimators=len(corrections), learning_rate=rate).fit(X, y)
    start = model.decision_function(X)[0]  # with nothing to split on, every tree answers 0
    for tree, correction in zip(model.estimators_.ravel(), corrections, strict=True):
        tree.tree_.value[:] = correction
    first, *_, last = (scores.item() for scores in model.staged_decision_function(X[:1]))
    return {
        "start": start,
        "first": first,
        "last": last,
        "probability": model.predict_proba(X)[0, 1],
        "rounds": trees * round(rate / slow),
    }
