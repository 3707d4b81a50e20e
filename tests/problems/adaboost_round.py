import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier


def expected(y, weights, cut, left, right, missed, hit):
    fitted_to = []

    class NotingTree(DecisionTreeClassifier):
        def fit(self, X, y, sample_weight=None):
            fitted_to.append(sample_weight.copy())
            return super().fit(X, y, sample_weight)

    answers = np.where(np.arange(1, len(y) + 1) < cut, left, right)[:, None]
    model = AdaBoostClassifier(NotingTree(), n_estimators=2).fit(answers, y, weights)
    error = model.estimator_errors_[0]
    return {
        "error": error,
        "alpha": model.estimator_weights_[0] / 2,
        "z": 2 * np.sqrt(error * (1 - error)),
        "heavier": fitted_to[1][missed - 1],
        "lighter": fitted_to[1][hit - 1],
    }
