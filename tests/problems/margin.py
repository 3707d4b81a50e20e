import numpy as np
from sklearn.tree import DecisionTreeClassifier

from tests.problems.adaboost_vote import library_vote


def expected(y, answers, alphas):
    X = np.arange(len(y))[:, None]
    model = library_vote([DecisionTreeClassifier().fit(X, tree) for tree in answers], alphas)
    margins = y * model.decision_function(X) / 2
    return dict(zip("abcd", margins, strict=True)) | {"least": margins.min()}
