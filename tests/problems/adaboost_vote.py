import numpy as np
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier


def library_vote(trees, alphas):
    """scikit-learn's AdaBoost, with these trees in place of its own."""
    model = AdaBoostClassifier()
    model.estimators_, model.estimator_weights_ = trees, 2 * alphas
    model.classes_, model.n_classes_ = np.array([-1, 1]), 2
    return model


def library_stump(feature, cut, below):
    X = np.zeros((2, 2))
    X[:, feature] = cut - 1, cut + 1
    return DecisionTreeClassifier().fit(X, [below, -below])


def expected(stumps, alphas, a, b):
    model = library_vote([library_stump(*stump) for stump in stumps], alphas)
    score_a, score_b = model.decision_function([a, b]) / 2 * alphas.sum()
    class_a, class_b = ("plus" if label > 0 else "minus" for label in model.predict([a, b]))
    return {"score_a": score_a, "class_a": class_a, "score_b": score_b, "class_b": class_b}
